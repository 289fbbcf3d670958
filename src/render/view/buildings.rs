//! The buildings that stand in the way of an outdoor emitter's particles.

use glam::Vec3;
use smallvec::SmallVec;

use super::{Rooms, shifted};
use crate::space::{CellId, LandblockId, Sphere};

/// Interior cells, each with its landblock's rooms and the shift from the emitter's frame to theirs.
pub struct Buildings<'a>(SmallVec<[(&'a Rooms, Vec3, CellId); 32]>);

impl<'a> Buildings<'a> {
    /// Those that a sphere in the frame of `block` reaches.
    #[inline]
    pub fn touching(interiors: impl Iterator<Item = &'a Rooms>, block: LandblockId, sphere: Sphere) -> Self {
        let mut cells = SmallVec::new();
        for rooms in interiors {
            let shift = rooms.block().offset_to(block);
            rooms.built_near(shifted(sphere, shift)).for_each(|cell| cells.push((rooms, shift, cell)));
        }
        Self(cells)
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Whether a wall or a roof lies on a straight line from a point outdoors.
    pub fn stop(&self, from: Vec3, to: Vec3) -> bool {
        self.0.iter().any(|&(rooms, shift, cell)| rooms.walls_off(cell, from + shift, to + shift))
    }
}
