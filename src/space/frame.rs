//! Poses: a frame relative to some parent, and a position in the world.

use binrw::binrw;
use glam::{Affine3A, IVec2, Quat, Vec3};
use serde::{Deserialize, Serialize};

use super::{CELL_SIZE, CELLS_PER_SIDE, CellId, EPSILON};

/// An origin and a rotation. A body faces its own +Y.
#[binrw]
#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
#[serde(from = "StoredFrame", into = "StoredFrame")]
#[br(map = |stored: StoredFrame| stored.into())]
#[bw(map = |frame: &Frame| StoredFrame::from(*frame))]
pub struct Frame {
    pub origin: Vec3,
    pub rotation: Quat,
}

/// Files, messages and JSON all put the quaternion's w first.
#[binrw]
#[derive(Serialize, Deserialize)]
struct StoredFrame {
    origin: [f32; 3],
    rotation: [f32; 4],
}

impl From<StoredFrame> for Frame {
    #[inline]
    fn from(StoredFrame { origin, rotation: [w, x, y, z] }: StoredFrame) -> Self {
        Self { origin: origin.into(), rotation: Quat::from_xyzw(x, y, z, w) }
    }
}

impl From<Frame> for StoredFrame {
    fn from(Frame { origin, rotation: q }: Frame) -> Self {
        Self { origin: origin.into(), rotation: [q.w, q.x, q.y, q.z] }
    }
}

impl Frame {
    pub const IDENTITY: Self = Self::at(Vec3::ZERO);

    pub const fn at(origin: Vec3) -> Self {
        Self { origin, rotation: Quat::IDENTITY }
    }

    /// A point given in this frame, as the parent sees it.
    #[inline]
    pub fn to_parent(&self, point: Vec3) -> Vec3 {
        self.origin + self.rotation * point
    }

    /// A point given in the parent, as this frame sees it.
    #[inline]
    pub fn to_local(&self, point: Vec3) -> Vec3 {
        self.rotation.conjugate() * (point - self.origin)
    }

    /// A frame given in this one, as the parent sees it.
    #[inline]
    pub fn then(&self, child: &Self) -> Self {
        Self { origin: self.to_parent(child.origin), rotation: self.rotation * child.rotation }
    }

    /// The frame that is `fraction` of the way to `other`.
    pub fn blend(&self, other: &Self, fraction: f32) -> Self {
        Self {
            origin: self.origin.lerp(other.origin, fraction),
            rotation: self.rotation.lerp(other.rotation, fraction),
        }
    }

    /// The way that it faces, in degrees clockwise from north.
    pub fn heading(&self) -> f32 {
        heading_of(self.rotation * Vec3::Y)
    }

    pub fn to_affine(&self) -> Affine3A {
        Affine3A::from_rotation_translation(self.rotation, self.origin)
    }

    /// Whether it is finite and its rotation has unit length, as nearly as the original demands.
    pub fn is_valid(&self) -> bool {
        self.origin.is_finite() && (self.rotation.length_squared() - 1.0).abs() <= 5.0 * EPSILON
    }
}

/// A direction's compass bearing, in degrees clockwise from north.
pub fn heading_of(direction: Vec3) -> f32 {
    direction.x.atan2(direction.y).to_degrees().rem_euclid(360.0)
}

/// The upright rotation that faces a bearing in degrees.
pub fn rotation_to_heading(degrees: f32) -> Quat {
    Quat::from_rotation_z(-degrees.to_radians())
}

/// A cell, and a frame measured from the south-west corner of that cell's landblock.
#[binrw]
#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
pub struct Position {
    pub cell: CellId,
    #[serde(flatten)]
    pub frame: Frame,
}

impl Position {
    pub const fn new(cell: CellId, origin: Vec3, rotation: Quat) -> Self {
        Self { cell, frame: Frame { origin, rotation } }
    }

    pub fn is_valid(&self) -> bool {
        self.cell.is_valid() && self.frame.is_valid()
    }

    /// The vector from here to `other`, which may be in another landblock.
    #[inline]
    pub fn offset_to(&self, other: &Self) -> Vec3 {
        self.cell.landblock().offset_to(other.cell.landblock()) + other.frame.origin - self.frame.origin
    }

    #[inline]
    pub fn distance(&self, other: &Self) -> f32 {
        self.offset_to(other).length()
    }

    /// The same place, named by the outdoor cell and landblock that lie under it.
    /// `None` beyond the edge of the world, or when the cell id is not valid.
    #[inline]
    pub fn to_outdoors(&self) -> Option<Self> {
        // A hair's breadth short of the landblock's edge counts as on it; else rounding would give an origin of 192.
        let snap = |n: f32| if n.abs() < EPSILON { 0.0 } else { n };
        let origin = Vec3::new(snap(self.frame.origin.x), snap(self.frame.origin.y), self.frame.origin.z);
        let block = self.cell.landblock();
        let local: IVec2 = (origin.truncate() / CELL_SIZE).floor().as_ivec2();
        let cell =
            CellId::at(local.saturating_add(block.coords() * CELLS_PER_SIDE)).filter(|_| self.cell.is_valid())?;
        Some(Self::new(cell, origin - block.offset_to(cell.landblock()), self.frame.rotation))
    }
}

/// The form that `@teleloc` takes: `0xA9B40019 [84 7.1 94] 1 0 0 0`.
impl std::fmt::Display for Position {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        let Frame { origin: o, rotation: q } = self.frame;
        write!(f, "{} [{:.3} {:.3} {:.3}] {:.6} {:.6} {:.6} {:.6}", self.cell, o.x, o.y, o.z, q.w, q.x, q.y, q.z)
    }
}
