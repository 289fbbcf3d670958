//! Convex polygons, and the cuts that are made in them.

use glam::{Affine3A, Vec2, Vec3};

use crate::codec::DataId;
use crate::space::{Plane, Sphere};

/// How near a point must be to count as on a plane or an edge, in metres.
const ON: f32 = 0.002;

#[derive(Debug, Clone, Copy, Default)]
pub struct Corner {
    pub position: Vec3,
    pub normal: Vec3,
    pub uv: Vec2,
}

/// How a face is drawn.
#[derive(Debug, Clone, Copy)]
pub struct Finish {
    pub surface: DataId,
    /// The size at which its texture repeats, or `None` if it is stretched to fit once.
    pub metres: Option<f32>,
    pub two_sided: bool,
}

#[derive(Debug, Clone)]
pub struct Face {
    /// Anticlockwise, seen from the front.
    pub corners: Vec<Corner>,
    /// `None` if it is not drawn.
    pub finish: Option<Finish>,
    /// Whether bodies collide with it.
    pub solid: bool,
}

impl Corner {
    fn towards(&self, other: &Self, fraction: f32) -> Self {
        Self {
            position: self.position.lerp(other.position, fraction),
            normal: self.normal.lerp(other.normal, fraction),
            uv: self.uv.lerp(other.uv, fraction),
        }
    }
}

impl Face {
    /// A flat face that is neither drawn nor solid yet.
    pub fn through(points: impl IntoIterator<Item = Vec3>) -> Self {
        let corners = points.into_iter().map(|position| Corner { position, ..Corner::default() }).collect();
        Self { corners, finish: None, solid: false }.flattened()
    }

    pub fn points(&self) -> impl Iterator<Item = Vec3> + Clone {
        self.corners.iter().map(|corner| corner.position)
    }

    fn edges(&self) -> impl Iterator<Item = (&Corner, &Corner)> {
        self.corners.iter().zip(self.corners.iter().cycle().skip(1))
    }

    pub fn plane(&self) -> Plane {
        let first = self.corners[0].position;
        let area: Vec3 = self.edges().map(|(a, b)| (a.position - first).cross(b.position - first)).sum();
        Plane::through(first, area.normalize_or(Vec3::Z))
    }

    /// Shaded as one plane.
    pub fn flattened(mut self) -> Self {
        let normal = self.plane().normal;
        self.corners.iter_mut().for_each(|corner| corner.normal = normal);
        self
    }

    pub fn reversed(mut self) -> Self {
        self.corners.reverse();
        self.corners.iter_mut().for_each(|corner| corner.normal = -corner.normal);
        self
    }

    pub fn moved(mut self, transform: &Affine3A) -> Self {
        let for_normals = transform.matrix3.inverse().transpose();
        for corner in &mut self.corners {
            corner.position = transform.transform_point3(corner.position);
            corner.normal = for_normals.mul_vec3(corner.normal).normalize_or_zero();
        }
        if transform.matrix3.determinant() < 0.0 {
            self.corners.reverse();
        }
        self
    }

    /// Lays its texture on upright and by the metre, so that it runs on across neighbouring faces.
    pub fn papered(mut self) -> Self {
        let (normal, metres) = (self.plane().normal, self.finish.and_then(|finish| finish.metres).unwrap_or(1.0));
        let across = if normal.z.abs() > 0.999 { Vec3::X } else { Vec3::Z.cross(normal).normalize() };
        let down = across.cross(normal);
        for corner in &mut self.corners {
            corner.uv = Vec2::new(corner.position.dot(across), corner.position.dot(down)) / metres;
        }
        self
    }

    /// Rounded to millimetres, so that corners which were computed in different ways come out the same.
    pub fn snapped(mut self) -> Self {
        self.corners.iter_mut().for_each(|corner| corner.position = (corner.position * 1000.0).round() / 1000.0);
        self
    }

    pub fn lies_in(&self, plane: &Plane) -> bool {
        self.points().all(|point| plane.distance(point).abs() < ON)
    }

    /// The parts in front of a plane and behind it. A face that lies in the plane counts as in front.
    pub fn split(self, plane: &Plane) -> (Option<Self>, Option<Self>) {
        if self.points().all(|point| plane.distance(point) > -ON) {
            return (Some(self), None);
        }
        if self.points().all(|point| plane.distance(point) < ON) {
            return (None, Some(self));
        }
        let part = |sign: f32| {
            let mut corners = Vec::new();
            for (from, to) in self.edges() {
                let [near, far] = [from, to].map(|corner| sign * plane.distance(corner.position));
                corners.extend((near > -ON).then_some(*from));
                if near.min(far) <= -ON && near.max(far) >= ON {
                    corners.push(from.towards(to, near / (near - far)));
                }
            }
            Some(Self { corners, ..self })
        };
        (part(1.0), part(-1.0))
    }

    /// The part inside a convex space whose planes face inwards, and the pieces that are left outside.
    pub fn carve(self, space: &[Plane]) -> (Option<Self>, Vec<Self>) {
        let (mut inside, mut outside) = (self.clone(), Vec::new());
        for plane in space {
            let (Some(front), back) = inside.split(plane) else { return (None, vec![self]) };
            inside = front;
            outside.extend(back);
        }
        (Some(inside), outside)
    }

    /// Gains a corner wherever one of `points` lies along an edge. Without it, such a seam shows cracks of sky.
    pub fn welded(self, points: &[Vec3]) -> Self {
        let mut corners = Vec::new();
        for (from, to) in self.edges() {
            let (direction, length) = (to.position - from.position).normalize_and_length();
            let along = |point: Vec3| (point - from.position).dot(direction);
            let is_on_edge = |point: &Vec3| {
                (ON..length - ON).contains(&along(*point)) && (*point - from.position).cross(direction).length() < ON
            };
            let mut found: Vec<Vec3> = points.iter().copied().filter(is_on_edge).collect();
            found.sort_by(|a, b| along(*a).total_cmp(&along(*b)));
            corners.push(*from);
            corners.extend(
                found.into_iter().map(|position| Corner { position, ..from.towards(to, along(position) / length) }),
            );
        }
        Self { corners, ..self }
    }
}

/// Each corner of the faces, once.
pub fn corners<'a>(faces: impl Iterator<Item = &'a Face>) -> Vec<Vec3> {
    // Adding zero turns -0 into 0, so that the two sort together.
    let mut points: Vec<Vec3> = faces.flat_map(Face::points).map(|point| point + 0.0).collect();
    points.sort_by_key(|point| point.to_array().map(f32::to_bits));
    points.dedup();
    points
}

/// The least and greatest corner of the box around some points.
pub fn extent(points: impl Iterator<Item = Vec3>) -> (Vec3, Vec3) {
    points.map(|point| (point, point)).reduce(|a, b| (a.0.min(b.0), a.1.max(b.1))).unwrap_or_default()
}

pub fn sphere_around(points: impl Iterator<Item = Vec3> + Clone) -> Sphere {
    let (least, greatest) = extent(points.clone());
    let center = least.midpoint(greatest);
    Sphere { center, radius: points.map(|point| point.distance_squared(center)).fold(0.0, f32::max).sqrt() }
}
