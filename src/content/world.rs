//! The landblocks that one character holds.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::{Cell, Error, Landblock, Library, Step, Streaming};
use crate::space::{CellId, LandblockId};

/// Holding a landblock here keeps it, and all that it uses, out of reach of the cache's eviction.
#[derive(Debug, Clone, Default)]
pub struct World {
    /// `None` is a landblock that the files lack. One with no entry is still loading, or too far away.
    landblocks: BTreeMap<LandblockId, Option<Arc<Landblock>>>,
    revision: u64,
}

impl World {
    /// Loads, on this thread, all that [`Streaming`] would around a cell.
    pub fn load(library: &Library, centre: CellId, radius: u8) -> Result<Self, Error> {
        let (mut world, mut streaming) = (Self::default(), Streaming::new(radius));
        while let Some(Step::Load(id)) = streaming.next_step(centre, &world) {
            world.insert(id, library.landblock(id)?);
        }
        Ok(world)
    }

    pub fn get(&self, id: LandblockId) -> Option<&Arc<Landblock>> {
        self.landblocks.get(&id)?.as_ref()
    }

    /// An interior cell.
    pub fn cell(&self, id: CellId) -> Option<&Cell> {
        self.get(id.landblock())?.cell(id)
    }

    /// Whether it is outdoors, or a room from which the outdoors can be seen.
    pub fn is_open_air(&self, id: CellId) -> bool {
        id.is_outdoor() || self.cell(id).is_some_and(|cell| cell.record.seen_outside)
    }

    /// Whether its load has finished, with the landblock or without.
    pub fn knows(&self, id: LandblockId) -> bool {
        self.landblocks.contains_key(&id)
    }

    /// In order of id.
    pub fn landblocks(&self) -> impl Iterator<Item = &Arc<Landblock>> {
        self.landblocks.values().flatten()
    }

    pub(super) fn known(&self) -> impl Iterator<Item = LandblockId> {
        self.landblocks.keys().copied()
    }

    pub fn insert(&mut self, id: LandblockId, landblock: Option<Arc<Landblock>>) {
        self.landblocks.insert(id, landblock);
        self.revision += 1;
    }

    pub fn remove(&mut self, id: LandblockId) {
        self.landblocks.remove(&id);
        self.revision += 1;
    }

    /// Rises whenever a landblock arrives or leaves.
    pub fn revision(&self) -> u64 {
        self.revision
    }
}
