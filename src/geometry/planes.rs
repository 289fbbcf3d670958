//! A set of planes, laid out so that four are measured at once.

use glam::{BVec4A, Vec3A, Vec3Swizzles, Vec4};
use serde::{Deserialize, Serialize};
use smallvec::SmallVec;

use super::{Picked, Vectors, lanes};
use crate::space::Plane;

/// The first `QUADS` fours are kept in place, and are measured without a loop. Two hold the sides of a box.
#[derive(Debug, Clone, Serialize, Deserialize)]
#[serde(from = "Vec<Plane>", into = "Vec<Plane>")]
pub struct Planes<const QUADS: usize = 2> {
    first: [Quad; QUADS],
    rest: Box<[Quad]>,
    len: usize,
}

#[derive(Debug, Clone, Copy)]
struct Quad {
    normals: Vectors,
    d: Vec4,
}

impl Quad {
    fn new(planes: &[Plane]) -> Self {
        Self { normals: Vectors::of(planes, |plane| plane.normal.into()), d: lanes(planes, |plane| plane.d) }
    }

    #[inline(always)]
    fn distances(&self, point: Vec3A) -> Vec4 {
        let Vectors { x, y, z } = self.normals;
        (x * point.xxxx() + y * point.yyyy()) + (z * point.zzzz() + self.d)
    }
}

impl<const QUADS: usize> Planes<QUADS> {
    pub fn iter(&self) -> impl Iterator<Item = Plane> {
        let planes = |&quad: &Quad| {
            (0..4).map(move |lane| Plane { normal: quad.normals.get(lane).into(), d: quad.d.to_array()[lane] })
        };
        self.first.iter().chain(&self.rest).flat_map(planes).take(self.len)
    }

    /// Whether `point` is in front of every plane, or at most `slack` behind it.
    #[inline(always)]
    pub fn enclose(&self, point: Vec3A, slack: f32) -> bool {
        let behind = |quad: &Quad| quad.distances(point).cmplt(Vec4::splat(-slack));
        !self.first.iter().fold(BVec4A::FALSE, |any, quad| any | behind(quad)).any()
            && self.rest.iter().all(|quad| !behind(quad).any())
    }

    /// The planes that `point` is in front of, or at most `slack` behind.
    #[inline(always)]
    pub fn faced(&self, point: Vec3A, slack: f32) -> Picked {
        let faced = |quad: &Quad| quad.distances(point).cmpge(Vec4::splat(-slack));
        let pick = |picked, quad| picked << 4 | u64::from(faced(quad).bitmask());
        Picked(self.first.iter().rfold(self.rest.iter().rfold(0, pick), pick))
    }
}

impl<const QUADS: usize> FromIterator<Plane> for Planes<QUADS> {
    fn from_iter<I: IntoIterator<Item = Plane>>(planes: I) -> Self {
        let planes: SmallVec<[_; 16]> = planes.into_iter().collect();
        let mut fours = planes.chunks(4);
        let first = std::array::from_fn(|_| Quad::new(fours.next().unwrap_or_default()));
        Self { first, rest: fours.map(Quad::new).collect(), len: planes.len() }
    }
}

impl<const QUADS: usize> Default for Planes<QUADS> {
    fn default() -> Self {
        Self::from_iter([])
    }
}

impl<const QUADS: usize> From<Vec<Plane>> for Planes<QUADS> {
    fn from(planes: Vec<Plane>) -> Self {
        planes.into_iter().collect()
    }
}

impl<const QUADS: usize> From<Planes<QUADS>> for Vec<Plane> {
    fn from(planes: Planes<QUADS>) -> Self {
        planes.iter().collect()
    }
}
