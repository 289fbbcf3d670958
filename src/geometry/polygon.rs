//! A convex polygon, and how a sphere meets it.

use glam::Vec3;

use crate::space::{EPSILON, Plane, Sphere};

/// Its corners run anticlockwise about its normal.
#[derive(Debug, Clone)]
pub struct Polygon {
    pub plane: Plane,
    /// The edge that ends at the first corner comes first. The order decides which edge a body slides along.
    edges: Box<[Edge]>,
}

#[derive(Debug, Clone, Copy)]
struct Edge {
    start: Vec3,
    along: Vec3,
    /// In the polygon's plane, towards its inside, and as long as the edge.
    inward: Vec3,
    length_squared: f32,
}

impl Polygon {
    /// `None` if the corners enclose no area.
    pub fn new(corners: &[Vec3]) -> Option<Self> {
        let (plane, last) = (Self::plane_of(corners)?, corners.last()?);
        let edges = std::iter::once(last).chain(corners).zip(corners).map(|(&start, &end)| {
            let along = end - start;
            Edge { start, along, inward: plane.normal.cross(along), length_squared: along.length_squared() }
        });
        Some(Self { plane, edges: edges.collect() })
    }

    pub fn plane_of(corners: &[Vec3]) -> Option<Plane> {
        let (&first, rest) = corners.split_first()?;
        let fan: Vec3 = rest.windows(2).map(|pair| (pair[0] - first).cross(pair[1] - first)).sum();
        let normal = fan.try_normalize()?;
        // Corners in the files are only roughly coplanar, so the plane goes through their mean.
        Some(Plane { normal, d: -corners.iter().map(|&corner| normal.dot(corner)).sum::<f32>() / corners.len() as f32 })
    }

    pub fn corners(&self) -> impl Iterator<Item = Vec3> {
        self.edges[1..].iter().chain(&self.edges[..1]).map(|edge| edge.start)
    }

    /// Whether the sphere cuts into the polygon. One that merely rests on it does not.
    #[inline]
    pub fn touches(&self, sphere: &Sphere) -> bool {
        let (height, radius) = (self.plane.distance(sphere.center), sphere.radius - EPSILON);
        // The plane cuts a circle from the sphere.
        height.abs() <= radius
            && self.meets_circle(sphere.center - self.plane.normal * height, radius * radius - height * height)
    }

    /// Whether a circle of `radius` about the point directly below `center` lies at least partly on the polygon.
    pub fn supports(&self, center: Vec3, radius: f32, up: Vec3) -> bool {
        self.below(center, up).is_some_and(|point| self.meets_circle(point, radius * radius))
    }

    /// The inward unit normal of the first edge that `center`, seen from above, lies beyond.
    pub fn edge_crossed(&self, center: Vec3, up: Vec3) -> Option<Vec3> {
        let point = self.below(center, up)?;
        self.edges.iter().find(|edge| (point - edge.start).dot(edge.inward) < 0.0)?.inward.try_normalize()
    }

    /// The point of the plane directly below or above `point`. A wall has none.
    fn below(&self, point: Vec3, up: Vec3) -> Option<Vec3> {
        let facing = self.plane.normal.dot(up);
        (facing.abs() >= EPSILON).then(|| point - up * (self.plane.distance(point) / facing))
    }

    /// Whether a circle in the polygon's plane overlaps it: by its centre, across an edge, or around a corner.
    fn meets_circle(&self, center: Vec3, radius_squared: f32) -> bool {
        let mut center_inside = true;
        for edge in &self.edges {
            let offset = center - edge.start;
            let depth = offset.dot(edge.inward);
            if depth < 0.0 {
                if depth * depth > radius_squared * edge.length_squared {
                    return false;
                }
                if (0.0..=edge.length_squared).contains(&offset.dot(edge.along)) {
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
    use glam::vec3;

    use super::*;

    const CORNERS: [Vec3; 4] = [vec3(0.0, 0.0, 1.0), vec3(2.0, 0.0, 1.0), vec3(2.0, 2.0, 1.0), vec3(0.0, 2.0, 1.0)];

    #[test]
    fn a_sphere_touches_a_face_an_edge_or_a_corner() {
        let square = Polygon::new(&CORNERS).unwrap();
        let touches = |x, y, z| square.touches(&Sphere { center: vec3(x, y, z), radius: 0.5 });
        assert!(touches(1.0, 1.0, 1.49) && touches(1.0, 1.0, 0.51) && !touches(1.0, 1.0, 1.5));
        assert!(touches(2.39, 1.0, 1.3) && !touches(2.41, 1.0, 1.3));
        assert!(touches(2.35, 2.35, 1.0) && !touches(2.36, 2.36, 1.0));
    }

    #[test]
    fn the_edge_crossed_faces_inwards() {
        let square = Polygon::new(&CORNERS).unwrap();
        assert_eq!(square.edge_crossed(vec3(2.1, 1.0, 5.0), Vec3::Z), Some(-Vec3::X));
        assert_eq!(square.edge_crossed(vec3(1.9, 1.0, 5.0), Vec3::Z), None);
    }

    #[test]
    fn corners_without_area_make_no_polygon() {
        assert!(Polygon::new(&[]).is_none() && Polygon::new(&[Vec3::ZERO, Vec3::X, Vec3::X * 2.0]).is_none());
        assert!(Polygon::new(&CORNERS).unwrap().corners().eq(CORNERS));
    }
}
