//! The slow round that wakes entities as the player comes near, frees a trapped player, and forgets what is out of view.
//!
//! The server sends no word when it stops telling us of an object. It forgets the object after 25 s out of view, and
//! only then would create it again, so forgetting any sooner would lose it for good.

use super::object::Entity;
use super::{Entities, TICKS_PER_SECOND};
use crate::content::{Cell, World};
use crate::physics::Presence;
use crate::space::{CellId, Position};

const EXPIRY_TICKS: u64 = 25 * TICKS_PER_SECOND;
/// Each entity is looked at once in this many ticks.
const TICKS_PER_ROUND: usize = 15;

#[derive(Debug, Default)]
pub(super) struct Survey {
    /// Entities below this index are still due in this round.
    due: usize,
    /// The view has changed, so the next tick looks at them all.
    hastened: bool,
}

impl Survey {
    pub fn hasten(&mut self) {
        self.hastened = true;
    }
}

/// A room sees itself and its own list. The outdoors, and rooms that open to it, see each other over nine landblocks.
fn is_in_view(world: &World, from: CellId, cell: CellId) -> bool {
    let steps = from.landblock().steps_to(cell.landblock());
    let lists = |room: &Cell| cell == from || room.record.visible_cells.contains(&cell.index());
    let open_air = |id| world.cell(id).is_none_or(|room| room.record.seen_outside);
    // Until the player's room has loaded, there is no telling what it sees.
    let loading = !from.is_outdoor() && world.cell(from).is_none();
    steps == 0 && (loading || world.cell(from).is_some_and(lists)) || steps <= 1 && open_air(from) && open_air(cell)
}

impl Entities {
    pub(super) fn survey_some(&mut self) {
        let (count, player) = (self.roster.len(), self.player_position());
        let hastened = std::mem::take(&mut self.survey.hastened);
        let end = if hastened || self.survey.due == 0 { count } else { self.survey.due.min(count) };
        self.survey.due = if hastened { 0 } else { end.saturating_sub(count.div_ceil(TICKS_PER_ROUND)) };
        // Going downwards, a removal moves only an entity that has been looked at.
        for index in (self.survey.due..end).rev() {
            self.look_at(index, player.as_ref());
        }
    }

    fn look_at(&mut self, index: usize, player: Option<&Position>) {
        if self.is_stepped(&self.roster[index], player) {
            self.roster.wake(index);
        }
        if self.is_player(index) {
            // Arriving, or an object arriving, can leave the player inside something with no way to sweep out.
            self.physics.make_way_for(self.roster[index].body);
        } else if self.is_kept(&self.roster[index], player) {
            self.roster[index].unseen_since = None;
        } else if self.now - *self.roster[index].unseen_since.get_or_insert(self.now) >= EXPIRY_TICKS {
            self.remove(index);
        }
    }

    /// What is in a pack, or held by a known object, is always kept. What lies in no cell of the files never is.
    fn is_kept(&self, entity: &Entity, player: Option<&Position>) -> bool {
        if entity.holder.is_some() {
            return self.carrier(entity).is_some();
        }
        let Some(position) = entity.own_position(&self.physics) else { return true };
        // The server judges by where it has the object, which is ahead of a body that is falling or catching up.
        let mut cells = [position.cell].into_iter().chain(entity.heard.map(|heard| heard.position.cell));
        self.physics[entity.body].presence() != Presence::Lost
            && player.is_none_or(|player| cells.any(|cell| is_in_view(&self.world, player.cell, cell)))
    }
}
