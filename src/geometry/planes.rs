//! A set of planes, laid out so that four are measured at once.

use glam::{Vec3, Vec3A, Vec3Swizzles, Vec4};
use serde::{Deserialize, Serialize};
use smallvec::SmallVec;

use crate::space::Plane;

#[derive(Debug, Clone, Serialize, Deserialize)]
#[serde(from = "Vec<Plane>", into = "Vec<Plane>")]
pub struct Planes {
    /// Most sets need no more than this, so it is kept in place.
    first: Quad,
    rest: Box<[Quad]>,
    len: usize,
}

/// It is filled up with planes whose distance is NaN, for which every comparison is false.
#[derive(Debug, Clone, Copy)]
struct Quad {
    x: Vec4,
    y: Vec4,
    z: Vec4,
    d: Vec4,
}

impl Quad {
    fn new(planes: &[Plane]) -> Self {
        let lanes = |part: fn(&Plane) -> f32| {
            Vec4::from_array(std::array::from_fn(|lane| planes.get(lane).map_or(f32::NAN, part)))
        };
        Self { x: lanes(|p| p.normal.x), y: lanes(|p| p.normal.y), z: lanes(|p| p.normal.z), d: lanes(|p| p.d) }
    }

    #[inline(always)]
    fn distances(&self, point: Vec3A) -> Vec4 {
        (self.x * point.xxxx() + self.y * point.yyyy()) + (self.z * point.zzzz() + self.d)
    }
}

/// Some of the first [`Picked::MOST`] members of a set. Iterating gives their indices, in order.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Picked(pub u64);

impl Picked {
    pub const MOST: usize = u64::BITS as usize;
}

impl Iterator for Picked {
    type Item = usize;

    #[inline]
    fn next(&mut self) -> Option<usize> {
        let index = (self.0 != 0).then(|| self.0.trailing_zeros() as usize)?;
        self.0 &= self.0 - 1;
        Some(index)
    }
}

impl Planes {
    pub fn iter(&self) -> impl Iterator<Item = Plane> {
        let planes = |&Quad { x, y, z, d }: &Quad| {
            (0..4).map(move |lane| Plane { normal: Vec3::new(x[lane], y[lane], z[lane]), d: d[lane] })
        };
        std::iter::once(&self.first).chain(&self.rest).flat_map(planes).take(self.len)
    }

    /// Whether `point` is in front of every plane, or at most `slack` behind it.
    #[inline(always)]
    pub fn enclose(&self, point: Vec3A, slack: f32) -> bool {
        let excludes = |quad: &Quad| quad.distances(point).cmplt(Vec4::splat(-slack)).any();
        !excludes(&self.first) && !self.rest.iter().any(excludes)
    }

    /// The planes that `point` is in front of, or at most `slack` behind.
    #[inline(always)]
    pub fn faced(&self, point: Vec3A, slack: f32) -> Picked {
        let faced = |quad: &Quad| u64::from(quad.distances(point).cmpge(Vec4::splat(-slack)).bitmask());
        Picked(self.rest.iter().rfold(0, |picked, quad| (picked | faced(quad)) << 4) | faced(&self.first))
    }
}

impl FromIterator<Plane> for Planes {
    fn from_iter<I: IntoIterator<Item = Plane>>(planes: I) -> Self {
        let planes: SmallVec<[_; 16]> = planes.into_iter().collect();
        Self { first: Quad::new(&planes), rest: planes.chunks(4).skip(1).map(Quad::new).collect(), len: planes.len() }
    }
}

impl Default for Planes {
    fn default() -> Self {
        Self::from_iter([])
    }
}

impl From<Vec<Plane>> for Planes {
    fn from(planes: Vec<Plane>) -> Self {
        planes.into_iter().collect()
    }
}

impl From<Planes> for Vec<Plane> {
    fn from(planes: Planes) -> Self {
        planes.iter().collect()
    }
}
