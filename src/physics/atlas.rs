//! The landblocks that physics has been handed.

use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};

use crate::geometry::{Block, Blocks, Fixture};
use crate::space::{CellId, LandblockId};

#[derive(Debug, Default)]
pub(super) struct Atlas {
    blocks: FxHashMap<LandblockId, Arc<Block>>,
    /// Known not to exist, as opposed to not here yet.
    absent: FxHashSet<LandblockId>,
    /// What reaches into a cell from other landblocks, ordered by landblock so that order of arrival has no effect.
    overhangs: FxHashMap<CellId, Vec<(LandblockId, Fixture)>>,
}

impl Atlas {
    pub fn insert(&mut self, block: Arc<Block>) {
        self.remove(block.id());
        for (cell, fixture) in block.overhangs() {
            let list = self.overhangs.entry(*cell).or_default();
            list.insert(list.partition_point(|(from, _)| *from <= block.id()), (block.id(), fixture.clone()));
        }
        self.blocks.insert(block.id(), block);
    }

    pub fn remove(&mut self, id: LandblockId) {
        self.absent.remove(&id);
        if self.blocks.remove(&id).is_some_and(|block| !block.overhangs().is_empty()) {
            self.overhangs.retain(|_, list| {
                list.retain(|(from, _)| *from != id);
                !list.is_empty()
            });
        }
    }

    pub fn mark_absent(&mut self, id: LandblockId) {
        self.remove(id);
        self.absent.insert(id);
    }

    /// Whether the landblock may yet arrive.
    pub fn awaits(&self, id: LandblockId) -> bool {
        !self.blocks.contains_key(&id) && !self.absent.contains(&id)
    }

    #[inline(always)]
    pub fn overhanging(&self, cell: CellId) -> &[(LandblockId, Fixture)] {
        if self.overhangs.is_empty() || !cell.is_outdoor() {
            return &[];
        }
        self.overhangs.get(&cell).map_or(&[], Vec::as_slice)
    }
}

impl Blocks for Atlas {
    #[inline]
    fn block(&self, id: LandblockId) -> Option<&Block> {
        self.blocks.get(&id).map(Arc::as_ref)
    }
}
