//! Interiors: the cells of buildings and dungeons, and the shapes that they are copies of.

use binrw::binrw;
use serde::Serialize;
use smallvec::SmallVec;

use super::bsp::Purpose;
use super::frames::placed;
use super::mesh::{read_polygons, read_vertices, write_numbered, write_vertices};
use super::{BspTree, Polygon, StaticObject, Vertex};
use crate::codec::{DataId, ObjectId, flags};
use crate::dat::layout::{List, Map, bit_if, read_bulk, read_few, read_few_as};
use crate::space::{CellId, Frame};

const SURFACES: u32 = 0x0800_0000;
const ENVIRONMENTS: u32 = 0x0D00_0000;
/// Gaps in its numbering can make a shape far larger than it is stored. All of retail's environments hold 3,168.
const MAX_SHAPES: u32 = 4096;

/// One interior cell: a shape, placed in its landblock and given surfaces.
#[binrw]
#[derive(Debug, Clone, Default, PartialEq, Serialize)]
pub struct EnvCell {
    #[bw(calc = bit_if(*seen_outside, 0x1) | bit_if(!objects.is_empty(), 0x2) | bit_if(restriction.is_some(), 0x8))]
    flags: u32,
    /// Whether daylight reaches it.
    #[br(calc = flags & 0x1 != 0)]
    #[bw(ignore)]
    pub seen_outside: bool,
    /// A second copy of the record's id.
    pub id: CellId,
    #[bw(try_calc = u8::try_from(surfaces.len()))]
    surface_count: u8,
    #[bw(try_calc = u8::try_from(portals.len()))]
    portal_count: u8,
    #[bw(try_calc = u16::try_from(visible_cells.len()))]
    visible_count: u16,
    #[br(parse_with = read_few_as, args(surface_count, |half| whole_id(SURFACES, half)))]
    #[bw(try_map = |ids| ids.iter().map(|id| low_half(SURFACES, id)).collect::<Result<Vec<_>, _>>())]
    pub surfaces: SmallVec<[DataId; 8]>,
    #[br(map = |half| whole_id(ENVIRONMENTS, half))]
    #[bw(try_map = |id| low_half(ENVIRONMENTS, id))]
    pub environment: DataId,
    /// Which of the environment's shapes.
    pub shape: u16,
    #[br(map = placed)]
    pub frame: Frame,
    #[br(parse_with = read_few, args(portal_count))]
    #[bw(map = SmallVec::as_slice)]
    pub portals: SmallVec<[CellPortal; 4]>,
    /// The low halves of the ids of the cells that can be seen from this one.
    #[br(parse_with = read_bulk, args(visible_count))]
    pub visible_cells: Vec<u16>,
    #[brw(if(flags & 0x2 != 0))]
    pub objects: List<StaticObject>,
    /// The house whose permissions decide who may enter.
    #[br(if(flags & 0x8 != 0))]
    pub restriction: Option<ObjectId>,
}

fn whole_id(base: u32, half: u16) -> DataId {
    DataId(base | u32::from(half))
}

fn low_half(base: u32, id: &DataId) -> Result<u16, String> {
    u16::try_from(id.0.wrapping_sub(base)).map_err(|_| format!("{id} is not within 0xFFFF of {}", DataId(base)))
}

#[binrw]
#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize)]
pub struct CellPortal {
    pub flags: PortalFlags,
    /// The opening, among the polygons of the cell's shape.
    pub polygon: u16,
    /// The low half of its id, or [`Self::OUTDOORS`].
    pub other_cell: u16,
    /// Which of that cell's portals leads back.
    pub other_portal: u16,
}

impl CellPortal {
    /// What a portal to the outdoors gives as the cell beyond it, and as the portal that leads back.
    pub const OUTDOORS: u16 = 0xFFFF;

    /// The interior cell beyond a portal of `owner`; `None` for an exit.
    pub fn leads_to(&self, owner: CellId) -> Option<CellId> {
        let is_exit = self.flags.contains(PortalFlags::EXIT) || self.other_cell == Self::OUTDOORS;
        (!is_exit).then(|| owner.landblock().cell(self.other_cell))
    }
}

flags! {
    pub struct PortalFlags(u16) {
        /// The opening is the same shape on both sides.
        EXACT_MATCH = 0x1,
        /// The polygon's normal points into the cell that has this portal.
        FACES_OWNER = 0x2,
        /// It leads outdoors, whichever cell it names. Not every tool sets it.
        EXIT = 0x4,
    }
}

#[binrw]
#[derive(Debug, Clone, Default, PartialEq, Serialize)]
pub struct Environment {
    #[br(temp, restore_position, assert(count <= MAX_SHAPES, "{} shapes are past the limit of {}", count, MAX_SHAPES))]
    #[bw(ignore)]
    count: u32,
    pub shapes: Map<u32, CellShape>,
}

/// The walls of a cell, which face inwards. A vertex's or a polygon's id is its index.
#[binrw]
#[derive(Debug, Clone, Default, PartialEq, Serialize)]
pub struct CellShape {
    #[bw(calc = [polygons.len(), physics_polygons.len(), portals.len()].map(|count| count as u32))]
    counts: [u32; 3],
    #[br(parse_with = read_vertices)]
    #[bw(write_with = write_vertices)]
    pub vertices: Vec<Vertex>,
    #[br(parse_with = read_polygons, args(counts[0] as usize, vertices.len()))]
    #[bw(write_with = write_numbered)]
    pub polygons: Vec<Polygon>,
    /// The polygons that are openings.
    #[br(parse_with = read_bulk, args(counts[2]))]
    #[brw(align_after = 4)]
    pub portals: Vec<u16>,
    #[brw(args(Purpose::Cell))]
    pub cell_tree: BspTree,
    #[br(parse_with = read_polygons, args(counts[1] as usize, vertices.len()))]
    #[bw(write_with = write_numbered)]
    pub physics_polygons: Vec<Polygon>,
    #[brw(args(Purpose::Physics))]
    pub physics_tree: BspTree,
    #[bw(calc = drawing_tree.is_some().into())]
    has_drawing_tree: u32,
    #[br(if(has_drawing_tree != 0))]
    #[brw(args(Purpose::Drawing))]
    pub drawing_tree: Option<BspTree>,
    #[brw(align_before = 4)]
    #[bw(calc = ())]
    _padding: (),
}
