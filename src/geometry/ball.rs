//! The forms that the inner loops of collision work in, which fit SIMD registers.

use glam::Vec3A;

use crate::space::{LandblockId, Sphere};

/// A [`Sphere`] on the move.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Ball {
    pub center: Vec3A,
    pub radius: f32,
}

impl From<Sphere> for Ball {
    #[inline]
    fn from(sphere: Sphere) -> Self {
        Self { center: sphere.center.into(), radius: sphere.radius }
    }
}

/// What to add to a point in the frame of landblock `from` to have it in the frame of `to`.
#[inline]
pub fn shift(from: LandblockId, to: LandblockId) -> Vec3A {
    if from == to {
        return Vec3A::ZERO;
    }
    std::hint::cold_path();
    to.offset_to(from).into()
}
