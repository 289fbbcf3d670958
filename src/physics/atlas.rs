//! The landblocks that physics has been handed.

use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};

use crate::geometry::{Block, Blocks, Fixture};
use crate::space::{CellId, LandblockId};

/// The landblocks that share the high byte of their ids, by the low byte.
type Column = [Option<Arc<Block>>; 256];

#[derive(Debug, Default)]
pub(super) struct Atlas {
    /// From the west. Every sweep starts by looking here, so nothing is hashed.
    columns: Vec<Option<Box<Column>>>,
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
        let id = block.id();
        *self.slot(id) = Some(block);
    }

    pub fn remove(&mut self, id: LandblockId) {
        self.absent.remove(&id);
        if self.slot(id).take().is_some_and(|block| !block.overhangs().is_empty()) {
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
        self.block(id).is_none() && !self.absent.contains(&id)
    }

    #[inline(always)]
    pub fn overhanging(&self, cell: CellId) -> &[(LandblockId, Fixture)] {
        if self.overhangs.is_empty() || !cell.is_outdoor() {
            return &[];
        }
        self.overhangs.get(&cell).map_or(&[], Vec::as_slice)
    }

    fn slot(&mut self, id: LandblockId) -> &mut Option<Arc<Block>> {
        let [column, row] = id.0.to_be_bytes().map(usize::from);
        self.columns.resize_with(self.columns.len().max(column + 1), || None);
        &mut self.columns[column].get_or_insert_with(|| Box::new([const { None }; _]))[row]
    }
}

impl Blocks for Atlas {
    #[inline]
    fn block(&self, id: LandblockId) -> Option<&Block> {
        let [column, row] = id.0.to_be_bytes().map(usize::from);
        self.columns.get(column)?.as_ref()?[row].as_deref()
    }
}
