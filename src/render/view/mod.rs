//! What the camera can see: its frustum, and the cells that show through portals. No GPU is involved.

mod buildings;
mod lens;
mod rooms;
mod sight;

pub use buildings::Buildings;
pub use lens::{Frustum, Lens, Rect};
pub use rooms::Rooms;
pub use sight::{Showing, Sight};

use glam::{Affine3A, Vec3};

use crate::space::Sphere;

/// A sphere around all of these, centred on their box.
pub fn enclose(spheres: impl Iterator<Item = Sphere> + Clone) -> Sphere {
    let widen = |(low, high): (Vec3, Vec3), s: Sphere| (low.min(s.center - s.radius), high.max(s.center + s.radius));
    let (low, high) = spheres.clone().fold((Vec3::MAX, Vec3::MIN), widen);
    let center = low * 0.5 + high * 0.5;
    Sphere { center, radius: spheres.map(|s| s.center.distance(center) + s.radius).fold(0.0, f32::max) }
}

pub fn enclose_points(points: impl Iterator<Item = Vec3> + Clone) -> Sphere {
    enclose(points.map(|center| Sphere { center, radius: 0.0 }))
}

#[inline]
pub fn transformed(sphere: Sphere, transform: &Affine3A) -> Sphere {
    let m = &transform.matrix3;
    let stretch = m.x_axis.length_squared().max(m.y_axis.length_squared()).max(m.z_axis.length_squared());
    Sphere { center: transform.transform_point3(sphere.center), radius: sphere.radius * stretch.sqrt() }
}

#[inline]
pub fn shifted(sphere: Sphere, offset: Vec3) -> Sphere {
    Sphere { center: sphere.center + offset, ..sphere }
}

#[inline]
fn overlap(a: Sphere, b: Sphere) -> bool {
    a.center.distance_squared(b.center) < (a.radius + b.radius).powi(2)
}
