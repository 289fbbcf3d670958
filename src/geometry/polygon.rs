//! A convex polygon, and how a sphere meets it.

use glam::{Vec3, Vec3A};

use super::{Ball, Planes, SLACK, Span};
use crate::space::{EPSILON, Plane};

/// Its corners run anticlockwise about its normal.
#[derive(Debug, Clone)]
pub struct Polygon {
    pub normal: Vec3A,
    d: f32,
    /// The edge that ends at the first corner comes first. The order decides which edge a body slides along.
    edges: Box<[Edge]>,
    /// A plane through each edge, square to the polygon and facing inwards.
    fence: Planes,
}

#[derive(Debug, Clone, Copy)]
struct Edge {
    start: Vec3A,
    along: Vec3A,
    /// In the polygon's plane, towards its inside, and as long as the edge.
    inward: Vec3A,
}

impl Polygon {
    /// `None` if the corners enclose no area.
    pub fn new(corners: &[Vec3]) -> Option<Self> {
        let (Plane { normal, d }, last) = (Self::plane_of(corners)?, corners.last()?);
        let edge = |(&start, &end): (&Vec3, &Vec3)| Edge {
            start: start.into(),
            along: (end - start).into(),
            inward: normal.cross(end - start).into(),
        };
        let edges: Box<[_]> = std::iter::once(last).chain(corners).zip(corners).map(edge).collect();
        let fence = edges.iter().map(|edge| Plane::through(edge.start.into(), edge.inward.normalize_or_zero().into()));
        Some(Self { normal: normal.into(), d, fence: fence.collect(), edges })
    }

    pub fn plane_of(corners: &[Vec3]) -> Option<Plane> {
        let (&first, rest) = corners.split_first()?;
        let fan: Vec3 = rest.windows(2).map(|pair| (pair[0] - first).cross(pair[1] - first)).sum();
        let normal = fan.try_normalize()?;
        // Corners in the files are only roughly coplanar, so the plane goes through their mean.
        Some(Plane { normal, d: -corners.iter().map(|&corner| normal.dot(corner)).sum::<f32>() / corners.len() as f32 })
    }

    pub fn corners(&self) -> impl Iterator<Item = Vec3> {
        self.edges[1..].iter().chain(&self.edges[..1]).map(|edge| edge.start.into())
    }

    /// A box around it, as it lies in its plane.
    pub(super) fn span(&self) -> Span {
        let flat = |edge: &Edge| Span::about(edge.start, self.height(edge.start).abs() + SLACK);
        self.edges.iter().map(flat).fold(Span::EMPTY, Span::union)
    }

    #[inline]
    pub fn plane(&self) -> Plane {
        Plane { normal: self.normal.into(), d: self.d }
    }

    /// How far in front of its plane a point is.
    #[inline]
    pub fn height(&self, point: Vec3A) -> f32 {
        self.normal.dot(point) + self.d
    }

    /// Whether the ball cuts into the polygon. One that merely rests on it does not.
    #[inline(always)]
    pub fn touches(&self, ball: &Ball) -> bool {
        self.height(ball.center).abs() <= ball.radius - EPSILON
            && (self.fence.enclose(ball.center, 0.0) || self.rim_touches(ball))
    }

    #[inline(never)]
    fn rim_touches(&self, ball: &Ball) -> bool {
        // The plane cuts a circle from the ball.
        let (height, radius) = (self.height(ball.center), ball.radius - EPSILON);
        self.fence.enclose(ball.center, ball.radius)
            && self.meets_circle(ball.center - self.normal * height, radius * radius - height * height)
    }

    /// Whether a circle of `radius` about the point directly below `center` lies at least partly on the polygon.
    pub fn supports(&self, center: Vec3A, radius: f32, up: Vec3A) -> bool {
        self.below(center, up).is_some_and(|point| self.meets_circle(point, radius * radius))
    }

    /// The inward unit normal of the first edge that `center`, seen from above, lies beyond.
    pub fn edge_crossed(&self, center: Vec3A, up: Vec3A) -> Option<Vec3A> {
        let point = self.below(center, up)?;
        self.edges.iter().find(|edge| (point - edge.start).dot(edge.inward) < 0.0)?.inward.try_normalize()
    }

    /// The point of the plane directly below or above `point`. A wall has none.
    fn below(&self, point: Vec3A, up: Vec3A) -> Option<Vec3A> {
        let facing = self.normal.dot(up);
        (facing.abs() >= EPSILON).then(|| point - up * (self.height(point) / facing))
    }

    /// Whether a circle in the polygon's plane overlaps it: by its centre, across an edge, or around a corner.
    fn meets_circle(&self, center: Vec3A, radius_squared: f32) -> bool {
        let mut center_inside = true;
        for edge in &self.edges {
            let offset = center - edge.start;
            let depth = offset.dot(edge.inward);
            if depth < 0.0 {
                let length_squared = edge.along.length_squared();
                if depth * depth > radius_squared * length_squared {
                    return false;
                }
                if (0.0..=length_squared).contains(&offset.dot(edge.along)) {
                    return true;
                }
                center_inside = false;
            }
        }
        center_inside || self.edges.iter().any(|edge| center.distance_squared(edge.start) <= radius_squared)
    }
}

#[cfg(test)]
mod tests {
    use glam::{vec3, vec3a};

    use super::*;

    const CORNERS: [Vec3; 4] = [vec3(0.0, 0.0, 1.0), vec3(2.0, 0.0, 1.0), vec3(2.0, 2.0, 1.0), vec3(0.0, 2.0, 1.0)];

    #[test]
    fn a_sphere_touches_a_face_an_edge_or_a_corner() {
        let square = Polygon::new(&CORNERS).unwrap();
        let touches = |x, y, z| square.touches(&Ball { center: vec3a(x, y, z), radius: 0.5 });
        assert!(touches(1.0, 1.0, 1.49) && touches(1.0, 1.0, 0.51) && !touches(1.0, 1.0, 1.5));
        assert!(touches(2.39, 1.0, 1.3) && !touches(2.41, 1.0, 1.3));
        assert!(touches(2.35, 2.35, 1.0) && !touches(2.36, 2.36, 1.0));
    }

    #[test]
    fn the_edge_crossed_faces_inwards() {
        let square = Polygon::new(&CORNERS).unwrap();
        assert_eq!(square.edge_crossed(vec3a(2.1, 1.0, 5.0), Vec3A::Z), Some(-Vec3A::X));
        assert_eq!(square.edge_crossed(vec3a(1.9, 1.0, 5.0), Vec3A::Z), None);
    }

    #[test]
    fn corners_without_area_make_no_polygon() {
        assert!(Polygon::new(&[]).is_none() && Polygon::new(&[Vec3::ZERO, Vec3::X, Vec3::X * 2.0]).is_none());
        assert!(Polygon::new(&CORNERS).unwrap().corners().eq(CORNERS));
    }
}
