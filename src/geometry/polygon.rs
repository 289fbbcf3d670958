//! A convex polygon, and how a sphere meets it.

use glam::{Vec3, Vec3A, Vec4};
use smallvec::SmallVec;

use super::{Ball, SLACK, Span, Vectors};
use crate::space::{EPSILON, Plane};

/// Its corners run anticlockwise about its normal.
#[derive(Debug, Clone)]
pub struct Polygon {
    pub normal: Vec3A,
    d: f32,
    /// The edge that ends at the first corner comes first. The order decides which edge a body slides along.
    edges: Box<[Edges]>,
    corner_count: usize,
}

/// Four edges.
#[derive(Debug, Clone, Copy)]
struct Edges {
    start: Vectors,
    /// In the polygon's plane, towards its inside, and as long as the edge.
    inward: Vectors,
    along: Vectors,
    length_squared: Vec4,
}

impl Polygon {
    /// `None` if the corners enclose no area.
    pub fn new(corners: &[Vec3]) -> Option<Self> {
        let (Plane { normal, d }, last) = (Self::plane_of(corners)?, corners.last()?);
        let edges = |ends: &[(&Vec3, &Vec3)]| {
            let along = Vectors::of(ends, |&(start, end)| (end - start).into());
            Edges {
                start: Vectors::of(ends, |&(&start, _)| start.into()),
                inward: Vectors::of(ends, |&(start, end)| normal.cross(end - start).into()),
                along,
                length_squared: along.dot(&along),
            }
        };
        let ends: SmallVec<[_; 8]> = std::iter::once(last).chain(corners).zip(corners).collect();
        Some(Self { normal: normal.into(), d, edges: ends.chunks(4).map(edges).collect(), corner_count: corners.len() })
    }

    pub fn plane_of(corners: &[Vec3]) -> Option<Plane> {
        let (&first, rest) = corners.split_first()?;
        let fan: Vec3 = rest.windows(2).map(|pair| (pair[0] - first).cross(pair[1] - first)).sum();
        let normal = fan.try_normalize()?;
        // Corners in the files are only roughly coplanar, so the plane goes through their mean.
        Some(Plane { normal, d: -corners.iter().map(|&corner| normal.dot(corner)).sum::<f32>() / corners.len() as f32 })
    }

    pub fn corners(&self) -> impl Iterator<Item = Vec3> {
        (1..self.corner_count).chain([0]).map(|edge| self.edges[edge / 4].start.get(edge % 4).into())
    }

    /// A box around it, as it lies in its plane.
    pub(super) fn span(&self) -> Span {
        let flat = |corner| Span::about(corner, self.height(corner).abs() + SLACK);
        self.corners().map(Vec3A::from).map(flat).fold(Span::EMPTY, Span::union)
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
        // The plane cuts a circle from the ball.
        let (height, radius) = (self.height(ball.center), ball.radius - EPSILON);
        height.abs() <= radius
            && self.meets_circle(ball.center - self.normal * height, radius * radius - height * height)
    }

    /// Whether a circle of `radius` about the point directly below `center` lies at least partly on the polygon.
    #[inline]
    pub fn supports(&self, center: Vec3A, radius: f32, up: Vec3A) -> bool {
        self.below(center, up).is_some_and(|point| self.meets_circle(point, radius * radius))
    }

    /// The inward unit normal of the first edge that `center`, seen from above, lies beyond.
    pub fn edge_crossed(&self, center: Vec3A, up: Vec3A) -> Option<Vec3A> {
        let point = self.below(center, up)?;
        let crossed = |edges: &Edges| {
            let beyond = edges.start.to(point).dot(&edges.inward).cmplt(Vec4::ZERO);
            beyond.any().then(|| edges.inward.get(beyond.bitmask().trailing_zeros() as usize))
        };
        self.edges.iter().find_map(crossed)?.try_normalize()
    }

    /// The point of the plane directly below or above `point`. A wall has none.
    fn below(&self, point: Vec3A, up: Vec3A) -> Option<Vec3A> {
        let facing = self.normal.dot(up);
        (facing.abs() >= EPSILON).then(|| point - up * (self.height(point) / facing))
    }

    /// Whether a circle in the polygon's plane overlaps it: by its centre, across an edge, or around a corner.
    #[inline(always)]
    fn meets_circle(&self, center: Vec3A, radius_squared: f32) -> bool {
        let mut center_inside = true;
        for edges in &self.edges {
            let offset = edges.start.to(center);
            let depth = offset.dot(&edges.inward);
            let beyond = depth.cmplt(Vec4::ZERO);
            if beyond.any() {
                let (along, far) =
                    (offset.dot(&edges.along), (depth * depth).cmpgt(edges.length_squared * radius_squared));
                let beside = along.cmpge(Vec4::ZERO) & along.cmple(edges.length_squared);
                // The first edge that the centre is far beyond, or beyond and beside, decides.
                let deciding = (beyond & (far | beside)).bitmask();
                if deciding != 0 {
                    return far.bitmask() >> deciding.trailing_zeros() & 1 == 0;
                }
                center_inside = false;
            }
        }
        center_inside || self.has_corner_within(center, radius_squared)
    }

    #[cold]
    fn has_corner_within(&self, center: Vec3A, radius_squared: f32) -> bool {
        let mut offsets = self.edges.iter().map(|edges| edges.start.to(center));
        offsets.any(|offset| offset.dot(&offset).cmple(Vec4::splat(radius_squared)).any())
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
