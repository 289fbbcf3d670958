//! A set of planes, laid out so that four are measured at once.

use glam::{BVec4A, Vec3, Vec3A, Vec4};
use serde::{Deserialize, Serialize};
use smallvec::SmallVec;

use crate::space::Plane;

#[derive(Debug, Clone, Default, Serialize, Deserialize)]
#[serde(from = "Vec<Plane>", into = "Vec<Plane>")]
pub struct Planes {
    /// The last is filled up with planes whose distance is NaN, for which every comparison is false.
    quads: Box<[Quad]>,
    len: usize,
}

#[derive(Debug, Clone, Copy)]
struct Quad {
    x: Vec4,
    y: Vec4,
    z: Vec4,
    d: Vec4,
}

/// Some of the first [`Picked::MOST`] planes of a set. Iterating gives their indices, in order.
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
        (0..self.len).map(|index| {
            let (Quad { x, y, z, d }, lane) = (&self.quads[index / 4], index % 4);
            Plane { normal: Vec3::new(x[lane], y[lane], z[lane]), d: d[lane] }
        })
    }

    /// Whether `point` is in front of every plane, or at most `slack` behind it.
    #[inline(always)]
    pub fn enclose(&self, point: Vec3A, slack: f32) -> bool {
        !self.distances(point).any(|distances| distances.cmplt(Vec4::splat(-slack)).any())
    }

    /// The planes that `point` is in front of, or at most `slack` behind.
    #[inline(always)]
    pub fn faced(&self, point: Vec3A, slack: f32) -> Picked {
        self.pick(point, |distances| distances.cmpge(Vec4::splat(-slack)))
    }

    /// The planes that pass within `reach` of `point`.
    #[inline(always)]
    pub fn within(&self, point: Vec3A, reach: f32) -> Picked {
        self.pick(point, |distances| distances.abs().cmple(Vec4::splat(reach)))
    }

    #[inline(always)]
    fn pick(&self, point: Vec3A, test: impl Fn(Vec4) -> BVec4A) -> Picked {
        Picked(self.distances(point).rfold(0, |picked, distances| picked << 4 | u64::from(test(distances).bitmask())))
    }

    #[inline(always)]
    fn distances(&self, point: Vec3A) -> impl DoubleEndedIterator<Item = Vec4> {
        let (x, y, z) = (Vec4::splat(point.x), Vec4::splat(point.y), Vec4::splat(point.z));
        self.quads.iter().map(move |quad| (quad.x * x + quad.y * y) + (quad.z * z + quad.d))
    }
}

impl FromIterator<Plane> for Planes {
    fn from_iter<I: IntoIterator<Item = Plane>>(planes: I) -> Self {
        let planes: SmallVec<[_; 16]> = planes.into_iter().collect();
        let quads = planes.chunks(4).map(|chunk| {
            let lanes = |part: fn(&Plane) -> f32| {
                Vec4::from_array(std::array::from_fn(|lane| chunk.get(lane).map_or(f32::NAN, part)))
            };
            Quad { x: lanes(|p| p.normal.x), y: lanes(|p| p.normal.y), z: lanes(|p| p.normal.z), d: lanes(|p| p.d) }
        });
        Self { quads: quads.collect(), len: planes.len() }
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
