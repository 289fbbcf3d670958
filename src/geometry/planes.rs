//! A set of planes, laid out so that four are measured at once.

use glam::{Vec3, Vec4};
use serde::{Deserialize, Serialize};
use smallvec::SmallVec;

use crate::space::Plane;

#[derive(Debug, Clone, Default, Serialize, Deserialize)]
#[serde(from = "Vec<Plane>", into = "Vec<Plane>")]
pub struct Planes {
    /// The last is padded with copies of its final plane, which change no minimum.
    quads: SmallVec<[Quad; 2]>,
    len: usize,
}

#[derive(Debug, Clone, Copy)]
struct Quad {
    x: Vec4,
    y: Vec4,
    z: Vec4,
    d: Vec4,
}

impl Quad {
    #[inline]
    fn distances(&self, point: Vec3) -> Vec4 {
        self.x * point.x + self.y * point.y + self.z * point.z + self.d
    }
}

impl Planes {
    fn new(planes: &[Plane]) -> Self {
        let quads = planes.chunks(4).map(|chunk| {
            let lanes = |part: fn(&Plane) -> f32| {
                Vec4::from_array(std::array::from_fn(|lane| part(&chunk[lane.min(chunk.len() - 1)])))
            };
            Quad { x: lanes(|p| p.normal.x), y: lanes(|p| p.normal.y), z: lanes(|p| p.normal.z), d: lanes(|p| p.d) }
        });
        Self { quads: quads.collect(), len: planes.len() }
    }

    pub fn iter(&self) -> impl Iterator<Item = Plane> {
        (0..self.len).map(|index| {
            let (Quad { x, y, z, d }, lane) = (&self.quads[index / 4], index % 4);
            Plane { normal: Vec3::new(x[lane], y[lane], z[lane]), d: d[lane] }
        })
    }

    /// Whether `point` is in front of every plane, or at most `slack` behind it.
    #[inline]
    pub fn enclose(&self, point: Vec3, slack: f32) -> bool {
        self.quads.iter().all(|quad| quad.distances(point).cmpge(Vec4::splat(-slack)).all())
    }

    /// Whether `point` is in front of some plane, or at most `slack` behind it.
    #[inline]
    pub fn any_faces(&self, point: Vec3, slack: f32) -> bool {
        self.quads.iter().any(|quad| quad.distances(point).cmpge(Vec4::splat(-slack)).any())
    }

    /// Whether some plane passes within `reach` of `point`.
    #[inline]
    pub fn any_within(&self, point: Vec3, reach: f32) -> bool {
        self.quads.iter().any(|quad| quad.distances(point).abs().cmple(Vec4::splat(reach)).any())
    }
}

impl FromIterator<Plane> for Planes {
    fn from_iter<I: IntoIterator<Item = Plane>>(planes: I) -> Self {
        Self::new(&planes.into_iter().collect::<SmallVec<[_; 16]>>())
    }
}

impl From<Vec<Plane>> for Planes {
    fn from(planes: Vec<Plane>) -> Self {
        Self::new(&planes)
    }
}

impl From<Planes> for Vec<Plane> {
    fn from(planes: Planes) -> Self {
        planes.iter().collect()
    }
}
