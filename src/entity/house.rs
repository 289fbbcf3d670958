//! Whom a house's barrier lets in.

use super::Entities;
use crate::codec::ObjectId;
use crate::protocol::{ObjectFlags, Restrictions, WeenieDescription};

/// `None` if it is open to all. Of other players' allegiances nothing is checked: a remote body that is held up is soon
/// placed where the server has it.
fn guests(house: &WeenieDescription, player: Option<(ObjectId, &WeenieDescription)>) -> Option<Vec<ObjectId>> {
    let owner = house.house_owner.filter(|&owner| owner != ObjectId::NONE)?;
    let list = house.restrictions.as_ref().filter(|list| !list.open)?;
    let welcome = player.filter(|(_, player)| {
        let allied = list.monarch != ObjectId::NONE && player.monarch == Some(list.monarch);
        allied || player.flags.contains(ObjectFlags::IGNORES_HOUSE_BARRIERS)
    });
    Some(list.guests.iter().map(|(guest, _)| *guest).chain([owner]).chain(welcome.map(|(id, _)| id)).collect())
}

impl Entities {
    /// The server has changed a house's guest list.
    pub fn set_restrictions(&mut self, house: ObjectId, restrictions: Restrictions) {
        if let Some(index) = self.roster.find(house) {
            self.roster[index].weenie.restrictions = Some(restrictions);
            self.guard_house(index);
        }
    }

    pub(super) fn guard_house(&mut self, index: usize) {
        let guests = guests(&self.roster[index].weenie, self.player().map(|player| (player.id(), player.weenie())));
        self.physics.set_guests(self.roster[index].body, guests);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_owned_house_admits_its_owner_guests_and_allegiance_unless_it_is_open() {
        let [owner, guest, monarch, player] = [1, 2, 3, 4].map(ObjectId);
        let house = |house_owner, open| {
            let guests = [(guest, Default::default())].into_iter().collect();
            let restrictions = Some(Restrictions { open, monarch, guests });
            WeenieDescription { house_owner, restrictions, ..Default::default() }
        };
        let stranger = WeenieDescription::default();
        let vassal = WeenieDescription { monarch: Some(monarch), ..Default::default() };
        assert_eq!(guests(&house(Some(owner), false), Some((player, &stranger))), Some(vec![guest, owner]));
        assert_eq!(guests(&house(Some(owner), false), Some((player, &vassal))), Some(vec![guest, owner, player]));
        assert_eq!([house(Some(owner), true), house(None, false)].map(|house| guests(&house, None)), [None, None]);
    }
}
