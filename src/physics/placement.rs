//! Putting a body somewhere at once, and holding it until its landblock comes if need be.

use std::sync::Arc;

use glam::Vec3;

use super::body::Whereabouts;
use super::sweep::{Figure, Request};
use super::{BodyId, Physics};
use crate::codec::{PhysicsState, flags};
use crate::geometry::{Block, Blocks, CellRef};
use crate::space::{LandblockId, Position};

/// How far below a new body a floor is looked for, in metres.
const SETTLE_DEPTH: f32 = 0.5;

flags! {
    /// How to place a body. Only `SLIDE` and `DONT_CREATE_CELLS` change where it ends up.
    pub struct PlaceFlags(u32) {
        PLACEMENT = 0x1,
        TELEPORT = 0x2,
        /// If the spot is taken, a free one nearby will do.
        SLIDE = 0x10,
        /// From a room, the body reaches only into cells visible from that room.
        DONT_CREATE_CELLS = 0x20,
        SEND_POSITION_EVENT = 0x1000,
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Placement {
    Committed,
    /// The pose is stored, and the body will be placed when its landblock arrives.
    Waiting,
    /// The pose is stored, but there is no such cell.
    Lost,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
pub enum PlaceError {
    #[error("there is no room for the body there")]
    NoValidPosition,
    #[error("the body collides with something there")]
    Collided,
    #[error("the body has been removed")]
    NoBody,
}

/// How a waiting body is to enter its cell.
#[derive(Debug, Clone, Copy)]
pub(super) enum Arrival {
    /// It had no position of its own, so it enters even if it does not fit.
    Spawn,
    Place(PlaceFlags),
    Pose,
}

impl Physics {
    /// Places every body that was waiting for this landblock.
    pub fn landblock_arrived(&mut self, block: Arc<Block>) {
        let id = block.id();
        self.atlas.insert(block);
        self.retry_waiting(id);
    }

    /// The files have no such landblock, so bodies waiting for it are lost.
    pub fn landblock_absent(&mut self, id: LandblockId) {
        self.landblock_left(id);
        self.atlas.mark_absent(id);
        self.retry_waiting(id);
    }

    /// Its bodies keep their poses and wait for it to come back.
    pub fn landblock_left(&mut self, block: LandblockId) {
        self.atlas.remove(block);
        let inside = |position: &&Position| position.cell.landblock() == block;
        let evicted: Vec<_> =
            self.bodies.iter().filter_map(|(id, b)| Some((id, *b.placed().filter(inside)?))).collect();
        for (id, position) in evicted {
            self.withdraw(id, Whereabouts::Waiting(position, Arrival::Place(PlaceFlags::PLACEMENT)));
        }
    }

    /// Moves a body to `to`, or as near as `flags` allow, and rests it on the floor if one is within a step.
    /// The cell that it ends in may not be the one named. If it is refused, it stays where it was.
    pub fn place(&mut self, id: BodyId, to: Position, flags: PlaceFlags) -> Result<Placement, PlaceError> {
        self.body(id).ok_or(PlaceError::NoBody)?;
        if !to.frame.is_valid() {
            return Err(PlaceError::NoValidPosition);
        }
        let Some(to) = self.corrected(id, to) else { return Ok(self.park(id, to, Arrival::Place(flags))) };
        self.observe(id, || Request::Place { to, flags });
        let transition = self.fit(id, &to, flags)?;
        self.conclude(id, &transition, None);
        Ok(Placement::Committed)
    }

    /// Brings a new body into the world and settles it on the floor beneath.
    /// One that does not fit is put there all the same, since the server says that it is there.
    pub fn spawn(&mut self, id: BodyId, at: Position) -> Result<Placement, PlaceError> {
        let placed = self.place(id, at, PlaceFlags::PLACEMENT | PlaceFlags::SLIDE);
        match placed {
            Ok(Placement::Committed) => self.settle(id),
            Ok(Placement::Waiting) => _ = self.park(id, at, Arrival::Spawn),
            Ok(Placement::Lost) | Err(PlaceError::NoBody) => {}
            Err(_) => _ = self.set_pose(id, at),
        }
        placed
    }

    /// Moves a body to `to` whatever is in the way. An invalid frame leaves it where it was, and counts as lost.
    pub fn set_pose(&mut self, id: BodyId, to: Position) -> Placement {
        if !self.bodies.contains_key(id) || !to.frame.is_valid() {
            return Placement::Lost;
        }
        let Some(to) = self.corrected(id, to) else { return self.park(id, to, Arrival::Pose) };
        self.enter(id, to);
        Placement::Committed
    }

    /// Drops a body that placement left just above a floor. It takes the cell of that floor along with the pose.
    fn settle(&mut self, id: BodyId) {
        let body = &self.bodies[id];
        let falls = body.state().contains(PhysicsState::GRAVITY) && !body.state().contains(PhysicsState::MISSILE);
        let Some(mut to) = body.placed().copied().filter(|_| falls && body.contact().is_none()) else { return };
        to.frame.origin.z -= SETTLE_DEPTH;
        if let Some(landed) =
            self.observed_transition(id, &to).filter(|end| end.in_cell && end.support.contact().is_some())
        {
            self.commit(id, &landed);
        }
    }

    fn corrected(&self, id: BodyId, position: Position) -> Option<Position> {
        let spec = &self.bodies[id].spec;
        let center = position.frame.to_parent(Figure::of(&spec.shape, spec.scale).foot().center.into());
        self.resolve_cell(position, center).map(|(_, position)| position)
    }

    /// Corrects the cell that a position names. Indoors `center` decides, and outdoors the origin does.
    /// An outdoor id never leads to a room here; only a sweep finds the way in.
    pub(super) fn resolve_cell(&self, position: Position, center: Vec3) -> Option<(CellRef<'_>, Position)> {
        if !position.cell.is_outdoor() {
            let named = self.atlas.cell(position.cell)?;
            if let Some(room) = named.visible_room_containing(center.into()) {
                return Some((room, Position { cell: room.id(), ..position }));
            }
            named.room().filter(|room| room.seen_outside)?;
        }
        let outdoors = position.to_outdoors()?;
        Some((self.atlas.cell(outdoors.cell)?, outdoors))
    }

    /// Stores the pose of a body whose cell is not at hand.
    fn park(&mut self, id: BodyId, position: Position, arrival: Arrival) -> Placement {
        let position = position.to_outdoors().filter(|_| position.cell.is_outdoor()).unwrap_or(position);
        let may_arrive = position.to_outdoors().is_some() || position.cell.is_valid() && !position.cell.is_outdoor();
        if may_arrive && self.atlas.awaits(position.cell.landblock()) {
            self.withdraw(id, Whereabouts::Waiting(position, arrival));
            Placement::Waiting
        } else {
            self.withdraw(id, Whereabouts::Lost(position));
            Placement::Lost
        }
    }

    fn retry_waiting(&mut self, block: LandblockId) {
        let waiting = self.bodies.iter().filter_map(|(id, body)| match body.whereabouts {
            Whereabouts::Waiting(at, arrival) if at.cell.landblock() == block => Some((id, at, arrival)),
            _ => None,
        });
        for (id, at, arrival) in waiting.collect::<Vec<_>>() {
            let placed = match arrival {
                Arrival::Spawn => self.spawn(id, at).is_ok(),
                Arrival::Place(flags) => self.place(id, at, flags).is_ok(),
                Arrival::Pose => false,
            };
            // Its old position is gone, so a refusal cannot leave it there.
            if !placed {
                self.set_pose(id, at);
            }
        }
    }
}
