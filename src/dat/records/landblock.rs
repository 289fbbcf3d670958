//! The outdoors: terrain, what is built on it, and the scenes that are scattered over it.

use binrw::binrw;
use glam::Vec2;
use serde::{Deserialize, Serialize, Serializer};

use super::PortalFlags;
use super::frames::placed;
use crate::codec::{Counted, DataId, ObjectId, read_exactly};
use crate::dat::layout::{HashTable, List, Switch};
use crate::space::{CellId, Frame};

/// Nine by nine vertices, indexed by `x * 9 + y`.
#[binrw]
#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct Landblock {
    /// Whether there is a [`LandblockInfo`] too.
    #[br(map = Switch::is_on)]
    #[bw(map = |&on| Switch(on))]
    pub has_info: bool,
    #[serde(serialize_with = "as_list")]
    pub terrain: [TerrainWord; 81],
    /// Indices into the region's table of heights.
    #[brw(align_after = 4)]
    #[serde(serialize_with = "as_list")]
    pub heights: [u8; 81],
}

/// Serde knows no arrays of more than 32 items.
pub(super) fn as_list<T: Serialize, S: Serializer>(items: &[T], serializer: S) -> Result<S::Ok, S::Error> {
    items.serialize(serializer)
}

/// What the ground is at one vertex. [`Cover`](crate::geometry::terrain::Cover) reads its fields.
#[binrw]
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize)]
pub struct TerrainWord(pub u16);

impl TerrainWord {
    pub const fn new(road: u8, terrain_type: u8, scene: u8) -> Self {
        Self(road as u16 & 0x3 | (terrain_type as u16 & 0x1F) << 2 | (scene as u16) << 11)
    }
}

#[binrw]
#[derive(Debug, Clone, Default, PartialEq, Serialize)]
pub struct LandblockInfo {
    /// Interior cells are numbered from 0x100. The cell file can hold more than are counted here.
    pub cell_count: u32,
    pub objects: List<StaticObject>,
    #[bw(try_calc = u16::try_from(buildings.len()))]
    building_count: u16,
    #[bw(calc = restrictions.is_some().into())]
    flags: u16,
    #[br(parse_with = read_exactly, args(building_count))]
    pub buildings: Vec<Building>,
    /// For outdoor cells, the houses whose permissions decide who may enter.
    #[br(if(flags & 0x1 != 0))]
    pub restrictions: Option<HashTable<CellId, ObjectId>>,
}

#[binrw]
#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize)]
pub struct StaticObject {
    /// A setup or a lone mesh.
    pub model: DataId,
    /// In the landblock's frame, indoors too.
    #[br(map = placed)]
    pub frame: Frame,
}

#[binrw]
#[derive(Debug, Clone, Default, PartialEq, Serialize)]
pub struct Building {
    /// Its outer shell.
    pub model: DataId,
    #[br(map = placed)]
    pub frame: Frame,
    pub leaf_count: u32,
    pub portals: List<BuildingPortal>,
}

/// A way in. Cells are given by the low halves of their ids.
#[binrw]
#[derive(Debug, Clone, Default, PartialEq, Serialize)]
pub struct BuildingPortal {
    pub flags: PortalFlags,
    pub other_cell: u16,
    /// Which of that cell's portals leads back.
    pub other_portal: u16,
    #[brw(align_after = 4)]
    pub visible_cells: Counted<u16, u16>,
}

/// Trees, rocks and the like, which can appear around a terrain vertex.
#[binrw]
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Scene {
    pub objects: List<SceneObject>,
}

#[binrw]
#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct SceneObject {
    pub model: DataId,
    #[br(map = placed)]
    pub frame: Frame,
    /// The chance that it appears, from 0 to 1.
    pub frequency: f32,
    /// How far it can stray from `frame`.
    #[br(map = Vec2::from_array)]
    #[bw(map = Vec2::to_array)]
    pub displacement: Vec2,
    pub min_scale: f32,
    pub max_scale: f32,
    /// In degrees.
    pub max_rotation: f32,
    /// The range of the Z of the ground's normal.
    pub min_slope: f32,
    pub max_slope: f32,
    /// Whether it faces down the slope.
    pub align: Switch,
    /// Unused.
    pub orient: Switch,
    /// The server creates it, so the client leaves it out.
    pub server_owned: Switch,
}
