//! One landblock as collision sees it: its cells, how they join, and what stands in each.

use glam::Vec3A;
use serde::{Deserialize, Serialize};

use super::terrain::Terrain;
use super::{Ball, Collider, Fixture, Fixtures, Mesh, Picked, Planes, shift};
use crate::codec::ObjectId;
use crate::space::{CellId, EPSILON, LandblockId, Plane};

const OUTDOOR_CELLS: usize = 64;
/// A sphere this near a room already counts as reaching into it, in metres.
const ROOM_SLACK: f32 = 0.01;

#[derive(Debug, Clone)]
pub struct Block {
    pub terrain: Terrain,
    /// The outdoor cells, then the interior ones, each at the place that its id gives.
    cells: Vec<Option<Cell>>,
    /// Fixtures that reach into an outdoor cell of another landblock, in that landblock's frame.
    overhangs: Vec<(CellId, Fixture)>,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Cell {
    pub id: CellId,
    #[serde(flatten)]
    pub kind: CellKind,
    pub fixtures: Fixtures,
    /// The house that decides which players may enter.
    pub barrier: Option<ObjectId>,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum CellKind {
    /// An outdoor square, with the buildings whose origins lie in it.
    Land(Vec<Building>),
    Room(Box<Room>),
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Building {
    pub shell: Option<Fixture>,
    /// The rooms behind its doors and windows.
    pub entrances: Vec<CellId>,
}

/// An interior cell. Its planes are in the landblock's axes but measured from the room's own origin, because a
/// dungeon's rooms can lie so far from their landblock that `f32` would blur the seams between them.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Room {
    pub walls: Mesh,
    /// The convex space that it fills, facing inwards.
    pub hull: Planes,
    pub portals: Vec<Portal>,
    /// The low halves of the cells that can be seen from it.
    pub visible: Vec<u16>,
    pub seen_outside: bool,
    /// For each portal, a plane that a sphere must reach if it is to reach what lies beyond. [`Block::new`] fills it.
    #[serde(skip)]
    pub gates: Planes<1>,
}

#[derive(Debug, Clone, Copy, Serialize, Deserialize)]
pub struct Portal {
    /// Faces out of the room.
    pub plane: Plane,
    /// `None` for the outdoors.
    pub to: Option<CellId>,
}

/// A cell together with its landblock.
#[derive(Debug, Clone, Copy)]
pub struct CellRef<'a> {
    pub block: &'a Block,
    cell: &'a Cell,
}

/// Some landblocks, by id.
pub trait Blocks {
    fn block(&self, id: LandblockId) -> Option<&Block>;

    #[inline]
    fn cell(&self, id: CellId) -> Option<CellRef<'_>> {
        self.block(id.landblock())?.get(id)
    }
}

impl Blocks for Block {
    fn block(&self, id: LandblockId) -> Option<&Block> {
        (id == self.id()).then_some(self)
    }
}

#[inline]
fn slot(id: CellId) -> Option<usize> {
    match id.interior_index() {
        Some(index) => Some(OUTDOOR_CELLS + index),
        None => Some(usize::from(id.index().wrapping_sub(1))).filter(|&index| index < OUTDOOR_CELLS),
    }
}

impl Block {
    /// Outdoor cells that are not among `cells` are bare ground.
    pub fn new(terrain: Terrain, cells: impl IntoIterator<Item = Cell>) -> Self {
        let id = terrain.block();
        let bare = |index| Some(Cell::new(id.cell(index as u16), CellKind::Land(Vec::new())));
        let mut block = Self { terrain, cells: (1..=OUTDOOR_CELLS).map(bare).collect(), overhangs: Vec::new() };
        for cell in cells {
            let Some(slot) = slot(cell.id) else { continue };
            block.cells.resize_with(block.cells.len().max(slot + 1), || None);
            block.cells[slot] = Some(cell);
        }
        for slot in OUTDOOR_CELLS..block.cells.len() {
            let gates = block.cells[slot].as_ref().and_then(Cell::room).map(|room| block.gates_of(room));
            if let (Some(gates), Some(Cell { kind: CellKind::Room(room), .. })) = (gates, &mut block.cells[slot]) {
                room.gates = gates;
            }
        }
        block
    }

    #[inline]
    pub fn id(&self) -> LandblockId {
        self.terrain.block()
    }

    /// Only the low half of `id` is read.
    #[inline]
    pub fn get(&self, id: CellId) -> Option<CellRef<'_>> {
        Some(CellRef { block: self, cell: self.cells.get(slot(id)?)?.as_ref()? })
    }

    /// Only the low half of `id` is read.
    pub fn get_mut(&mut self, id: CellId) -> Option<&mut Cell> {
        self.cells.get_mut(slot(id)?)?.as_mut()
    }

    /// Makes a shape, given in this landblock's frame, solid in a cell of this landblock or another.
    pub fn add_fixture(&mut self, cell: CellId, collider: Collider) {
        if cell.landblock() != self.id() {
            self.overhangs.push((cell, collider.shifted(cell.landblock().offset_to(self.id())).into()));
        } else if let Some(cell) = self.get_mut(cell) {
            cell.fixtures.push(collider.into());
        }
    }

    pub fn overhangs(&self) -> &[(CellId, Fixture)] {
        &self.overhangs
    }

    /// A sphere that reaches a neighbouring room reaches every plane of that room's hull, so any of them would do as
    /// a gate. The one most nearly in line with the portal turns the most spheres away.
    fn gates_of(&self, room: &Room) -> Planes<1> {
        let gate = |portal: &Portal| {
            let Some(next) = portal.to.and_then(|id| self.get(id)?.room()) else { return portal.plane };
            let alignment = |plane: &Plane| plane.normal.dot(portal.plane.normal);
            let best = next.hull.iter().max_by(|a, b| alignment(a).total_cmp(&alignment(b))).unwrap_or_default();
            Plane { normal: best.normal, d: best.distance((room.origin() - next.origin()).into()) }
        };
        room.portals.iter().map(gate).collect()
    }
}

impl Cell {
    pub fn new(id: CellId, kind: CellKind) -> Self {
        Self { id, kind, fixtures: Fixtures::default(), barrier: None }
    }

    #[inline]
    pub fn room(&self) -> Option<&Room> {
        match &self.kind {
            CellKind::Room(room) => Some(room),
            CellKind::Land(_) => None,
        }
    }

    /// Whether it leads to cells that [`Room::portals_near`] does not tell of.
    #[inline]
    pub(super) fn has_ways_without_gates(&self) -> bool {
        match &self.kind {
            CellKind::Room(room) => room.portals.len() > Picked::MOST,
            CellKind::Land(buildings) => !buildings.is_empty(),
        }
    }
}

impl<'a> CellRef<'a> {
    #[inline]
    pub fn cell(self) -> &'a Cell {
        self.cell
    }

    #[inline]
    pub fn id(self) -> CellId {
        self.cell.id
    }

    #[inline]
    pub fn room(self) -> Option<&'a Room> {
        self.cell.room()
    }

    /// What to add to a point in the frame of landblock `from` to have it in this cell's.
    #[inline]
    pub fn shift_from(self, from: LandblockId) -> Vec3A {
        shift(from, self.id().landblock())
    }

    /// An outdoor cell holds everything above and below its square.
    #[inline(always)]
    pub fn contains(self, point: Vec3A) -> bool {
        match self.room() {
            Some(room) => room.hull.enclose(point - room.origin(), EPSILON),
            None => self.block.terrain.is_over(self.id(), point),
        }
    }

    /// This room if it contains `point`, or else the first one visible from it that does.
    pub fn visible_room_containing(self, point: Vec3A) -> Option<Self> {
        let visible = self.room()?.visible.iter().filter_map(|&index| self.block.get(self.block.id().cell(index)));
        std::iter::once(self).chain(visible).find(|cell| cell.room().is_some() && cell.contains(point))
    }
}

impl Room {
    #[inline]
    pub fn origin(&self) -> Vec3A {
        self.walls.pose.origin()
    }

    /// Whether one of the balls, moved by `shift`, reaches into the room.
    #[inline(always)]
    pub fn is_reached_by(&self, balls: &[Ball], shift: Vec3A) -> bool {
        let shift = shift - self.origin();
        balls.iter().any(|ball| self.hull.enclose(ball.center + shift, ball.radius + ROOM_SLACK))
    }

    /// Those of the first [`Picked::MOST`] portals through which the balls, moved by `shift`, may reach something.
    #[inline(always)]
    pub(super) fn portals_near(&self, balls: &[Ball], shift: Vec3A) -> Picked {
        let shift = shift - self.origin();
        let near = |ball: &Ball| self.gates.faced(ball.center + shift, ball.radius + 2.0 * ROOM_SLACK).0;
        Picked(balls.iter().fold(0, |picked, ball| picked | near(ball)))
    }
}
