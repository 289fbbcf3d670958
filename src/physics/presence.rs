//! Putting a body into cells and taking it out, so that others meet it exactly where it is.

use glam::Vec3;
use smallvec::SmallVec;

use super::body::{CellIds, Solid, Whereabouts, is_upright};
use super::crowd::Crowd;
use super::{Body, BodyId, Kinetics, Physics, Transition};
use crate::geometry::{Ball, Blocks, CellList, Disc, LongCellList};
use crate::space::{CellId, Position, Sphere};

impl Physics {
    /// Takes a body out of every cell, as when it is picked up or enters portal space. It keeps its last position.
    pub fn leave_world(&mut self, id: BodyId) {
        let Some(last) = self.bodies.get(id).map(|body| body.position().copied()) else { return };
        self.end_collisions(id);
        self.withdraw(id, Whereabouts::Outside(last));
    }

    /// Puts a body back exactly as it once was, in the cell named, with no test. False if that cell is not held.
    pub fn resume(&mut self, id: BodyId, position: Position, kinetics: Kinetics) -> bool {
        let Some(body) = self.bodies.get_mut(id).filter(|_| self.atlas.cell(position.cell).is_some()) else {
            return false;
        };
        body.kinetics = kinetics;
        self.enter(id, position);
        true
    }

    /// The cells that some spheres reach, and the one that holds the first sphere's centre.
    /// The spheres are in the frame of the start cell's landblock.
    #[inline]
    pub fn find_cells<'a>(&'a self, start: CellId, spheres: &[Ball], cells: &mut CellList<'a>) -> Option<CellId> {
        cells.gather(&self.atlas, self.atlas.cell(start)?, spheres);
        cells.containing(start.landblock(), spheres.first()?.center).map(|cell| cell.id())
    }

    /// Makes a sweep's result true of its body. The cell is the one that the sweep ended in.
    #[inline(always)]
    pub(super) fn commit(&mut self, id: BodyId, transition: &Transition) {
        let body = &mut self.bodies[id];
        match &mut body.whereabouts {
            // In place, because the next step starts from it and should not wait for copies.
            Whereabouts::InCell(position) => *position = transition.position,
            elsewhere => *elsewhere = Whereabouts::InCell(transition.position),
        }
        body.kinetics.support = transition.support;
        body.kinetics.sliding_normal = transition.sliding_normal;
        if body.has_bsp() || body.spec.shape.spheres.is_empty() {
            return self.refresh(id);
        }
        if body.cells[..] != transition.cells[..] {
            body.cells.clear();
            body.cells.extend_from_slice(&transition.cells);
        }
        body.file(id, &mut self.crowd);
    }

    /// Puts a body in a cell that is held.
    pub(super) fn enter(&mut self, id: BodyId, position: Position) {
        self.bodies[id].whereabouts = Whereabouts::InCell(position);
        self.refresh(id);
    }

    pub(super) fn withdraw(&mut self, id: BodyId, whereabouts: Whereabouts) {
        let body = &mut self.bodies[id];
        body.whereabouts = whereabouts;
        body.kinetics = Kinetics { velocity: body.kinetics.velocity, ..Kinetics::default() };
        body.achieved_velocity = Vec3::ZERO;
        body.cells.clear();
        self.crowd.remove(id);
    }

    /// Works out afresh what a body covers, after anything but a sweep has changed its pose or shape.
    pub(super) fn refresh(&mut self, id: BodyId) {
        let Some((body, &position)) = self.bodies.get(id).and_then(|body| Some((body, body.placed()?))) else { return };
        let cells = self.cells_reached(body, &position);
        let body = &mut self.bodies[id];
        body.cells = cells;
        if let Solid::Meshes { frames, placed } = &mut body.solid {
            placed.clear();
            placed.extend(body.spec.shape.meshes(position.frame, body.spec.scale, frames));
        }
        body.file(id, &mut self.crowd);
    }

    fn cells_reached(&self, body: &Body, &Position { cell, frame }: &Position) -> CellIds {
        let (shape, scale, mut cells) = (&body.spec.shape, body.spec.scale, LongCellList::default());
        let Some(start) = self.atlas.cell(cell) else { return CellIds::new() };
        if let Solid::Meshes { frames, .. } = &body.solid {
            let parts: SmallVec<[_; 8]> = shape.extents(frame, scale, frames).collect();
            cells.gather_parts(&self.atlas, start, &parts);
        } else {
            let place =
                |s: &Sphere| Ball { center: frame.to_parent(s.center * scale).into(), radius: s.radius * scale };
            let mut spheres: SmallVec<[_; 12]> = shape.spheres.iter().take(2).map(place).collect();
            spheres.extend(shape.cylinder_feet(frame));
            if spheres.is_empty() {
                spheres.push(place(&shape.bounds));
            }
            cells.gather(&self.atlas, start, &spheres);
        }
        cells.ids().collect()
    }
}

impl Body {
    #[inline(always)]
    fn file(&self, id: BodyId, crowd: &mut Crowd) {
        match self.placed().zip(self.reach()) {
            Some((at, radius)) => {
                crowd.file(id, at.cell.landblock(), Disc { center: at.frame.origin.truncate(), radius })
            }
            None => crowd.remove(id),
        }
    }

    /// How far from its origin, seen from above, anything solid of it lies. `None` if nothing is solid.
    #[inline]
    pub(super) fn reach(&self) -> Option<f32> {
        let frame = self.placed()?.frame;
        match &self.solid {
            Solid::Rounds { upright, .. } if is_upright(frame.rotation) => Some(*upright),
            Solid::Rounds { tilted, .. } => Some(*tilted),
            Solid::Meshes { placed, .. } => {
                let reach = |disc: Disc| disc.center.distance(frame.origin.truncate()) + disc.radius;
                placed.iter().map(|mesh| reach(mesh.disc())).reduce(f32::max)
            }
            Solid::Nothing => None,
        }
    }
}
