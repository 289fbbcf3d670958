//! Which cells a body is in, and which one of them is its own.
//!
//! Cells overlap, so a point alone does not name a cell. The answer comes from an ordered list that starts with the
//! body's present cell and grows through portals. That order is the only thing that stops a body on a threshold from
//! flickering between two cells.

use arrayvec::ArrayVec;
use glam::{IVec2, Vec2, Vec3A};

use super::{Ball, Block, Blocks, CellKind, CellRef, Picked, Portal, Room};
use crate::space::{CELL_SIZE, CELLS_PER_SIDE, CellId, EPSILON, LandblockId};

/// Cells in the order in which they were reached, each once. Cells that are not loaded are left out, and so
/// are any reached after the first `MOST`.
#[derive(Debug, Default)]
pub struct CellList<'a, const MOST: usize = 64> {
    cells: ArrayVec<CellRef<'a>, MOST>,
    has_room: bool,
    has_building: bool,
}

impl<'a, const MOST: usize> CellList<'a, MOST> {
    /// Lists every cell that the spheres reach from `start`. They are in the frame of its landblock.
    #[inline(always)]
    pub fn gather(&mut self, blocks: &'a impl Blocks, start: CellRef<'a>, spheres: &[Ball]) {
        self.clear();
        let near = start.room().map_or(Picked(0), |room| room.portals_near(spheres, Vec3A::ZERO));
        let inside = |ball: &Ball| is_well_inside(start.block.terrain.within(start.id(), ball.center), ball.radius);
        if start.room().is_some() || spheres.iter().all(inside) {
            self.push(start);
            // Nearly always they are well inside the cell that they start from.
            if near == Picked(0) && !start.cell().has_ways_without_gates() {
                return;
            }
        } else {
            self.add_squares(blocks, start.block, spheres);
        }
        self.grow(blocks, start, spheres, near);
    }

    /// Lets each cell in the list append those reached from it. The spheres are `near` these portals of `start`.
    #[inline(always)]
    fn grow(&mut self, blocks: &'a impl Blocks, start: CellRef<'a>, spheres: &[Ball], near: Picked) {
        let mut outdoors_listed = start.room().is_none();
        let mut next = 0;
        while let Some(cell) = self.get(next) {
            next += 1;
            let shift = cell.shift_from(start.id().landblock());
            match &cell.cell().kind {
                CellKind::Land(buildings) => {
                    for building in buildings {
                        self.has_building = true;
                        building.entrances.iter().for_each(|&id| self.add_if_reached(cell.block, id, spheres, shift));
                    }
                }
                CellKind::Room(room) => {
                    let near = if next == 1 { near } else { room.portals_near(spheres, shift) };
                    let at_exit = self.add_neighbours(cell, room, near, spheres, shift);
                    if at_exit && !std::mem::replace(&mut outdoors_listed, true) {
                        self.add_squares(blocks, start.block, spheres);
                    }
                }
            }
        }
    }

    /// The cell that holds `point`, given in the frame of landblock `frame`: the first room in the list that contains
    /// it, or failing that the last outdoor cell that does.
    #[inline(always)]
    pub fn containing(&self, frame: LandblockId, point: Vec3A) -> Option<CellRef<'a>> {
        let mut found = None;
        for cell in self.iter() {
            if cell.contains(point + cell.shift_from(frame)) {
                if cell.room().is_some() {
                    return Some(cell);
                }
                found = Some(cell);
            }
        }
        found
    }

    /// For callers that may not load cells: from a room, keeps only that room and those visible from it.
    pub fn keep_visible_from(&mut self, start: CellRef<'a>) {
        let Some(room) = start.room() else { return };
        let visible = |id: CellId| id.landblock() == start.block.id() && room.visible.contains(&id.index());
        self.cells.retain(|cell| cell.id() == start.id() || visible(cell.id()));
    }

    /// Whether the spheres reached an interior cell.
    #[inline]
    pub fn has_room(&self) -> bool {
        self.has_room
    }

    /// Whether the same spheres at another height could reach other cells. Squares have no top or bottom.
    #[inline]
    pub fn depends_on_height(&self) -> bool {
        self.has_room || self.has_building
    }

    #[inline]
    pub fn get(&self, index: usize) -> Option<CellRef<'a>> {
        self.cells.get(index).copied()
    }

    #[inline]
    pub fn iter(&self) -> impl Iterator<Item = CellRef<'a>> {
        self.cells.iter().copied()
    }

    #[inline]
    pub fn ids(&self) -> impl Iterator<Item = CellId> {
        self.iter().map(CellRef::id)
    }

    #[inline]
    pub(super) fn clear(&mut self) {
        self.cells.clear();
        (self.has_room, self.has_building) = (false, false);
    }

    #[inline]
    pub(super) fn add(&mut self, cell: CellRef<'a>) {
        if !self.has(cell.id()) {
            self.push(cell);
        }
    }

    #[inline]
    fn has(&self, id: CellId) -> bool {
        self.ids().any(|listed| listed == id)
    }

    #[inline]
    fn push(&mut self, cell: CellRef<'a>) {
        self.has_room |= cell.room().is_some();
        _ = self.cells.try_push(cell);
    }

    #[inline(always)]
    fn add_if_reached(&mut self, block: &'a Block, id: CellId, spheres: &[Ball], shift: Vec3A) {
        if !self.has(id)
            && let Some(cell) = block.get(id)
            && cell.room().is_some_and(|room| room.is_reached_by(spheres, shift))
        {
            self.push(cell);
        }
    }

    /// Adds the rooms that the spheres reach from `room`, and says whether one lies across an exit to the outdoors.
    #[inline(always)]
    fn add_neighbours(&mut self, cell: CellRef<'a>, room: &Room, near: Picked, spheres: &[Ball], shift: Vec3A) -> bool {
        let mut at_exit = false;
        for index in near {
            at_exit |= self.cross(cell, room, &room.portals[index], spheres, shift);
        }
        for portal in room.portals.get(Picked::MOST..).unwrap_or_default() {
            std::hint::cold_path();
            at_exit |= self.cross(cell, room, portal, spheres, shift);
        }
        at_exit
    }

    /// As [`Self::add_neighbours`], for one portal.
    #[inline(always)]
    fn cross(&mut self, cell: CellRef<'a>, room: &Room, portal: &Portal, spheres: &[Ball], shift: Vec3A) -> bool {
        let Some(id) = portal.to else {
            let height = |sphere: &Ball| portal.plane.distance((sphere.center + shift - room.origin()).into());
            return spheres.iter().any(|sphere| height(sphere).abs() < sphere.radius + EPSILON);
        };
        self.add_if_reached(cell.block, id, spheres, shift);
        false
    }

    fn add_squares(&mut self, blocks: &'a impl Blocks, home: &'a Block, spheres: &[Ball]) {
        squares_touched(home.id(), spheres, |id| {
            if let Some(cell) = if id.landblock() == home.id() { home.get(id) } else { blocks.cell(id) } {
                self.add(cell);
            }
        });
    }
}

/// Visits the outdoor cell under each sphere and then those around it that the sphere overhangs, some more than once.
#[inline]
pub fn squares_touched(frame: LandblockId, spheres: &[Ball], mut visit: impl FnMut(CellId)) {
    let mut previous = None;
    for sphere in spheres {
        let (center, radius) = (sphere.center.truncate(), sphere.radius);
        // The spheres of an upright body stand one above the other.
        if previous.replace((center, radius)) == Some((center, radius)) {
            continue;
        }
        let square = square_under(center);
        let within = center - square.as_vec2() * CELL_SIZE;
        let mut visit = |x, y| {
            if let Some(id) = CellId::at(frame.coords() * CELLS_PER_SIDE + square + IVec2::new(x, y)) {
                visit(id);
            }
        };
        visit(0, 0);
        if is_well_inside((within, 0.0).into(), radius) {
            continue;
        }
        let overhung = |at: f32| {
            [(1, at > CELL_SIZE - radius), (-1, at < radius)]
                .into_iter()
                .filter_map(|(side, over)| over.then_some(side))
        };
        for x in overhung(within.x) {
            visit(x, 0);
            overhung(within.y).for_each(|y| visit(x, y));
        }
        overhung(within.y).for_each(|y| visit(0, y));
    }
}

/// Whether a circle, measured from the corner of a square, lies wholly in that square.
#[inline]
fn is_well_inside(center: Vec3A, radius: f32) -> bool {
    let off_middle = (center - CELL_SIZE / 2.0).abs();
    off_middle.cmple(Vec3A::splat(CELL_SIZE / 2.0 - radius)).bitmask() & 0b11 == 0b11
}

/// The column and row of the square under a point, counted from its landblock's corner.
#[inline]
pub(super) fn square_under(point: Vec2) -> IVec2 {
    // Rounds down without `floor`, which is a library call on baseline x86-64.
    let squares = point / CELL_SIZE;
    let truncated = IVec2::new(i32::from(squares.x as i16), i32::from(squares.y as i16));
    truncated - IVec2::from(squares.cmplt(truncated.as_vec2()))
}
