//! Models: single meshes, their detail levels, and the setups that join them into objects.

use binrw::{BinRead, BinResult, binrw};
use glam::Vec3;
use serde::{Deserialize, Serialize};

use super::bsp::Purpose;
use super::frames::placed;
use super::mesh::{read_polygons, read_vertices, write_numbered, write_vertices};
use super::{AnimationFrame, BspTree, Polygon, Vertex};
use crate::codec::{Count, DataId, PackedCount, open_enum, read_exactly};
use crate::dat::layout::{Color, List, Map, PackedList, bit_if, or_zero};
use crate::space::{Frame, Sphere};

/// One rigid mesh. A vertex's or a polygon's id is its index.
#[binrw]
#[derive(Debug, Clone, Default, PartialEq, Serialize)]
pub struct GfxObj {
    #[bw(calc = bit_if(physics.is_some(), 0x1) | bit_if(drawing.is_some(), 0x2) | bit_if(degrade.is_some(), 0x8))]
    flags: u32,
    pub surfaces: PackedList<DataId>,
    #[br(parse_with = read_vertices)]
    #[bw(write_with = write_vertices)]
    pub vertices: Vec<Vertex>,
    #[br(if(flags & 0x1 != 0), args(Purpose::Physics, vertices.len()))]
    #[bw(args(Purpose::Physics))]
    pub physics: Option<Mesh>,
    #[br(map = Vec3::from_array)]
    #[bw(map = Vec3::to_array)]
    pub sort_center: Vec3,
    #[br(if(flags & 0x2 != 0), args(Purpose::Drawing, vertices.len()))]
    #[bw(args(Purpose::Drawing))]
    pub drawing: Option<Mesh>,
    /// Its [`DegradeInfo`].
    #[br(if(flags & 0x8 != 0))]
    pub degrade: Option<DataId>,
}

#[binrw]
#[derive(Debug, Clone, Default, PartialEq, Serialize)]
#[br(import(purpose: Purpose, vertex_count: usize))]
#[bw(import(purpose: Purpose))]
pub struct Mesh {
    #[bw(calc = PackedCount(polygons.len() as u32))]
    count: PackedCount,
    #[br(parse_with = read_polygons, args(count.to_length(), vertex_count))]
    #[bw(write_with = write_numbered)]
    pub polygons: Vec<Polygon>,
    #[brw(args(purpose))]
    pub tree: BspTree,
}

/// What to draw for a mesh at each distance, nearest first.
#[binrw]
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct DegradeInfo {
    pub levels: List<DegradeLevel>,
}

#[binrw]
#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct DegradeLevel {
    /// `None` draws nothing.
    #[br(map = DataId::some)]
    #[bw(map = or_zero)]
    pub model: Option<DataId>,
    pub facing: Facing,
    pub min_distance: f32,
    pub ideal_distance: f32,
    pub max_distance: f32,
}

open_enum! {
    /// How a mesh turns towards the viewer.
    pub struct Facing(u32) {
        FIXED = 1,
        VIEWER = 2,
        ABOUT_X = 3,
        ABOUT_Y = 4,
        ABOUT_Z = 5,
    }
}

/// An object made of parts, with the shapes that it collides by.
#[binrw]
#[derive(Debug, Clone, Default, PartialEq, Serialize)]
#[bw(assert([parents.len(), scales.len()].iter().all(|&n| n == 0 || n == parts.len())
    && placements.values().all(|pose| pose.parts.len() == parts.len()), "a setup's lists must cover all of its parts"))]
pub struct Setup {
    #[bw(calc = bit_if(!parents.is_empty(), 0x1)
        | bit_if(!scales.is_empty(), 0x2)
        | bit_if(*free_heading, 0x4)
        | bit_if(*has_physics_bsp, 0x8))]
    flags: u32,
    #[br(calc = flags & 0x4 != 0)]
    #[bw(ignore)]
    pub free_heading: bool,
    /// Only a hint: the original client looks at the parts instead.
    #[br(calc = flags & 0x8 != 0)]
    #[bw(ignore)]
    pub has_physics_bsp: bool,
    #[bw(calc = parts.len() as u32)]
    part_count: u32,
    /// Each is a [`GfxObj`].
    #[br(parse_with = read_exactly, args(part_count))]
    pub parts: Vec<DataId>,
    /// One for each part, or empty. A part with no parent has `u32::MAX`.
    #[br(if(flags & 0x1 != 0), parse_with = read_exactly, args(part_count))]
    pub parents: Vec<u32>,
    /// One for each part, or empty.
    #[br(if(flags & 0x2 != 0), parse_with = read_scales, args(part_count))]
    #[bw(map = |scales| scales.iter().map(Vec3::to_array).collect::<Vec<_>>())]
    pub scales: Vec<Vec3>,
    /// Where it holds other objects, by the server's parent location.
    pub holding_locations: Map<u32, Attachment>,
    pub connection_points: Map<u32, Attachment>,
    /// Still poses, by the server's placement number.
    #[br(parse_with = read_placements, args(part_count))]
    pub placements: Map<u32, AnimationFrame>,
    pub cylinders: List<Cylinder>,
    pub spheres: List<Sphere>,
    pub height: f32,
    pub radius: f32,
    pub step_up: f32,
    pub step_down: f32,
    pub sorting_sphere: Sphere,
    pub selection_sphere: Sphere,
    pub lights: Map<u32, Light>,
    #[br(map = DataId::some)]
    #[bw(map = or_zero)]
    pub default_animation: Option<DataId>,
    #[br(map = DataId::some)]
    #[bw(map = or_zero)]
    pub default_script: Option<DataId>,
    #[br(map = DataId::some)]
    #[bw(map = or_zero)]
    pub default_motion_table: Option<DataId>,
    #[br(map = DataId::some)]
    #[bw(map = or_zero)]
    pub default_sound_table: Option<DataId>,
    #[br(map = DataId::some)]
    #[bw(map = or_zero)]
    pub default_script_table: Option<DataId>,
}

#[binrw::parser(reader, endian)]
fn read_scales(part_count: u32) -> BinResult<Vec<Vec3>> {
    Ok(read_exactly(reader, endian, (part_count,))?.into_iter().map(Vec3::from_array).collect())
}

#[binrw::parser(reader)]
fn read_placements(part_count: u32) -> BinResult<Map<u32, AnimationFrame>> {
    Map::read_with(reader, |reader| AnimationFrame::read_le_args(reader, (part_count,)))
}

#[binrw]
#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Attachment {
    /// The part that `frame` is measured from; negative for the object itself.
    pub part: i32,
    #[br(map = placed)]
    pub frame: Frame,
}

/// Upright.
#[binrw]
#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Cylinder {
    /// The centre of its lower end.
    #[br(map = Vec3::from_array)]
    #[bw(map = Vec3::to_array)]
    pub base: Vec3,
    pub radius: f32,
    pub height: f32,
}

#[binrw]
#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Light {
    #[br(map = placed)]
    pub frame: Frame,
    pub color: Color,
    pub intensity: f32,
    /// In metres.
    pub falloff: f32,
    /// Uninitialised memory in the retail files.
    pub cone_angle: f32,
}
