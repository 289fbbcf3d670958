//! Decides which landblocks to load and which to let go as a character moves.

use super::World;
use crate::space::{CellId, LandblockId};

/// Loads under way at once. A short queue means that after a teleport the new place waits for few stale ones.
const MAX_LOADING: usize = 8;

/// What the owner of the [`World`] must do.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Step {
    /// Start loading it, and insert the outcome into the world when that is done.
    Load(LandblockId),
    /// Remove it now.
    Release(LandblockId),
}

#[derive(Debug)]
pub struct Streaming {
    radius: u8,
    loading: Vec<LandblockId>,
    /// The cell and the world's revision for which there was nothing left to do.
    settled: Option<(CellId, u64)>,
}

impl Streaming {
    /// `radius` is in landblocks: 1 holds a square of nine.
    pub fn new(radius: u8) -> Self {
        Self { radius, loading: Vec::new(), settled: None }
    }

    /// Call it until it returns `None`, doing each step before the next call.
    pub fn next_step(&mut self, at: CellId, world: &World) -> Option<Step> {
        if self.settled == Some((at, world.revision())) {
            return None;
        }
        self.loading.retain(|&id| !world.knows(id));
        let step = self.release(at, world).or_else(|| self.load(at, world));
        self.settled = step.is_none().then_some((at, world.revision()));
        step
    }

    /// A dungeon needs no neighbours, and only the landblock itself can tell whether an interior is one.
    fn reach(&self, at: CellId, world: &World) -> u8 {
        let open_air = at.is_outdoor() || world.get(at.landblock()).is_some_and(|block| block.leads_outside);
        if open_air { self.radius } else { 0 }
    }

    /// One more ring is kept than is loaded, so that pacing over a border loads nothing twice.
    fn release(&self, at: CellId, world: &World) -> Option<Step> {
        world.known().find(|&id| at.landblock().steps_to(id) > u32::from(self.radius) + 1).map(Step::Release)
    }

    fn load(&mut self, at: CellId, world: &World) -> Option<Step> {
        let centre = at.landblock();
        let wanted = centre.within(self.reach(at, world)).filter(|id| !world.knows(*id) && !self.loading.contains(id));
        let nearest = wanted.min_by_key(|id| id.coords().distance_squared(centre.coords()))?;
        (self.loading.len() < MAX_LOADING || nearest == centre).then(|| {
            self.loading.push(nearest);
            Step::Load(nearest)
        })
    }
}
