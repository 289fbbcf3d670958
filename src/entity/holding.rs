//! Objects held by others, such as a wielded sword.

use super::Entities;
use super::fault::Fault;
use super::object::Entity;
use crate::protocol::Attachment;
use crate::space::Position;

/// How long a chain of holders may be. An arrow in a hand is a chain of one.
const LONGEST_CHAIN: usize = 8;

impl Entities {
    /// The holder need not be known yet. The object shows once it is.
    pub(super) fn hold(&mut self, index: usize, holder: Attachment) -> Result<(), Fault> {
        let id = self.roster[index].id;
        let above = std::iter::successors(Some(holder), |link| self.roster.get(link.object)?.holder);
        if above.enumerate().any(|(depth, link)| link.object == id || depth == LONGEST_CHAIN) {
            return Err(Fault::Holder(holder.object));
        }
        self.roster[index].leave_world(&mut self.physics);
        self.roster[index].holder = Some(holder);
        self.want_assets(index);
        Ok(())
    }

    /// It stays where its holder is, in the holder's cell.
    pub(super) fn let_go(&mut self, index: usize) {
        let position = self.position_of(&self.roster[index]);
        let entity = &mut self.roster[index];
        if let (Some(_), Some(position)) = (entity.holder.take(), position) {
            self.physics.set_pose(entity.body, position);
        }
    }

    /// The top of its chain of holders, which is itself if it has none. `None` if a holder is unknown.
    pub(super) fn carrier<'a>(&'a self, entity: &'a Entity) -> Option<&'a Entity> {
        let chain = std::iter::successors(Some(entity), |link| self.roster.get(link.holder?.object));
        chain.take(LONGEST_CHAIN + 1).find(|link| link.holder.is_none())
    }

    /// `None` in a pack.
    pub(super) fn position_of(&self, entity: &Entity) -> Option<Position> {
        self.carrier(entity)?.own_position(&self.physics)
    }
}
