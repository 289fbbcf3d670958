//! What the character has, for reading: the ledger's places joined to the entities' descriptions.

use super::ledger::{Ledger, Place};
use crate::codec::ObjectId;
use crate::entity::{Entities, EntityView};
use crate::game::{Game, Outcome};
use crate::protocol::{ItemType, ObjectFlags, Slots, WeenieDescription};

#[derive(Clone, Copy)]
pub struct Belongings<'a> {
    ledger: &'a Ledger,
    entities: &'a Entities,
    player: ObjectId,
    opened: Option<ObjectId>,
}

impl Game {
    pub fn belongings(&self) -> Belongings<'_> {
        let player = self.player_id();
        Belongings { ledger: &self.items.ledger, entities: &self.entities, player, opened: self.items.opened }
    }
}

impl<'a> Belongings<'a> {
    /// The player's own id.
    pub fn main_pack(self) -> ObjectId {
        self.player
    }

    /// The corpse, chest or hook that the player is looking into.
    pub fn opened(self) -> Option<ObjectId> {
        self.opened
    }

    pub fn place(self, object: ObjectId) -> Option<Place> {
        self.ledger.place(object)
    }

    /// It is carried or worn.
    pub fn owns(self, object: ObjectId) -> bool {
        self.is_worn(object) || self.ledger.is_within(object, self.player)
    }

    pub fn is_worn(self, object: ObjectId) -> bool {
        matches!(self.place(object), Some(Place::Worn(_)))
    }

    /// In order. The last to arrive may not be described yet.
    pub fn items_in(self, container: ObjectId) -> &'a [ObjectId] {
        self.ledger.items_in(container)
    }

    /// Foci are among them.
    pub fn packs_in(self, container: ObjectId) -> &'a [ObjectId] {
        self.ledger.packs_in(container)
    }

    /// Its items, then each pack followed by that pack's items.
    pub fn contents(self, container: ObjectId) -> impl Iterator<Item = EntityView<'a>> {
        let packs = self.packs_in(container).iter();
        let packed = packs.flat_map(move |pack| std::iter::once(pack).chain(self.items_in(*pack)));
        self.items_in(container).iter().chain(packed).filter_map(move |&object| self.entities.get(object))
    }

    /// All that is in the packs, and the side packs themselves.
    pub fn carried(self) -> impl Iterator<Item = EntityView<'a>> {
        self.contents(self.player)
    }

    pub fn equipment(self) -> impl Iterator<Item = (EntityView<'a>, Slots)> {
        self.ledger.worn().iter().filter_map(move |&object| match self.place(object)? {
            Place::Worn(slots) => Some((self.entities.get(object)?, slots)),
            Place::In(_) => None,
        })
    }

    pub fn owned(self) -> impl Iterator<Item = EntityView<'a>> {
        self.carried().chain(self.equipment().map(|(worn, _)| worn))
    }

    /// The first thing in any of these slots. A weapon in the left hand is in `SHIELD`.
    pub fn wielded(self, slots: Slots) -> Option<EntityView<'a>> {
        self.equipment().find(|(_, taken)| taken.intersects(slots)).map(|(worn, _)| worn)
    }

    /// How many of a class are carried, in all stacks.
    pub fn count(self, class: u32) -> u32 {
        let stacks = self.carried().map(EntityView::weenie).filter(|weenie| weenie.class == class);
        stacks.map(amount).fold(0, u32::saturating_add)
    }

    /// How many items, and how many packs, it can hold.
    pub fn capacity(self, container: ObjectId) -> (usize, usize) {
        let Some(weenie) = self.entities.get(container).map(EntityView::weenie) else { return (0, 0) };
        (weenie.item_capacity.unwrap_or(0).into(), weenie.container_capacity.unwrap_or(0).into())
    }

    /// How many more items would fit, in all packs.
    pub fn free_slots(self) -> u32 {
        self.packs().map(|pack| self.capacity(pack).0.saturating_sub(self.items_in(pack).len()) as u32).sum()
    }

    /// The main pack, then the side packs.
    pub fn packs(self) -> impl Iterator<Item = ObjectId> {
        std::iter::once(self.player).chain(self.packs_in(self.player).iter().copied())
    }

    pub(super) fn has_room(self, container: ObjectId, weenie: &WeenieDescription) -> bool {
        let (items, packs) = self.capacity(container);
        if is_pack(weenie) { self.packs_in(container).len() < packs } else { self.items_in(container).len() < items }
    }

    /// It is owned, or is the opened container or inside it.
    pub(super) fn is_at_hand(self, object: ObjectId) -> bool {
        let in_view = |opened| opened == object || self.ledger.is_within(object, opened);
        object == self.player || self.owns(object) || self.opened.is_some_and(in_view)
    }

    pub(super) fn describe(self, object: ObjectId) -> Outcome<&'a WeenieDescription> {
        Ok(self.entities.get(object).ok_or("That is no longer there.")?.weenie())
    }

    pub(super) fn describe_owned(self, object: ObjectId) -> Outcome<&'a WeenieDescription> {
        let weenie = self.describe(object)?;
        if self.owns(object) { Ok(weenie) } else { Err(format!("Pick up the {} first.", weenie.name).into()) }
    }
}

/// How many it is a stack of.
pub fn amount(weenie: &WeenieDescription) -> u32 {
    weenie.stack_size.unwrap_or(1).max(1).into()
}

/// It takes a pack's slot and not an item's, as a focus does too.
pub fn is_pack(weenie: &WeenieDescription) -> bool {
    weenie.item_type.contains(ItemType::CONTAINER) || weenie.flags.contains(ObjectFlags::NEEDS_PACK_SLOT)
}

pub(in crate::game) fn is_note(weenie: &WeenieDescription) -> bool {
    weenie.item_type == ItemType::TRADE_NOTE
}

/// It is neither fixed nor alive.
pub(super) fn is_portable(weenie: &WeenieDescription) -> bool {
    !weenie.flags.contains(ObjectFlags::STUCK) && !weenie.item_type.contains(ItemType::CREATURE)
}

/// How many of `source` could join the stack `target`.
pub fn stacking_room(source: &WeenieDescription, target: &WeenieDescription) -> u32 {
    let most = target.max_stack_size.filter(|_| source.class == target.class).unwrap_or(0);
    u32::from(most).saturating_sub(amount(target))
}
