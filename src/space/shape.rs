//! The two shapes that files, physics and drawing all use.

use binrw::binrw;
use glam::Vec3;
use serde::{Deserialize, Serialize};

#[binrw]
#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
pub struct Sphere {
    #[br(map = Vec3::from_array)]
    #[bw(map = Vec3::to_array)]
    pub center: Vec3,
    pub radius: f32,
}

/// The points where `normal . point + d = 0`.
#[binrw]
#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
pub struct Plane {
    #[br(map = Vec3::from_array)]
    #[bw(map = Vec3::to_array)]
    pub normal: Vec3,
    pub d: f32,
}

impl Plane {
    #[inline]
    pub fn through(point: Vec3, normal: Vec3) -> Self {
        Self { normal, d: -normal.dot(point) }
    }

    /// Positive on the side that the normal points to.
    #[inline]
    pub fn distance(&self, point: Vec3) -> f32 {
        self.normal.dot(point) + self.d
    }
}
