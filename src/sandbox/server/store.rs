//! Every thing that can be carried, and where it is.

use std::collections::BTreeMap;
use std::sync::Arc;

use crate::codec::{DataId, ObjectId, PhysicsState};
use crate::content::Model;
use crate::protocol::{
    Attachment, Content, ContentKind, ItemType, ObjectDescription, ObjectFlags, ObjectSequences, PhysicsDescription,
    Slots, WeenieDescription,
};
use crate::sandbox::world::Goods;

use super::thing::Usable;

/// What a bow shoots, and what an arrow is.
const ARROWS: u16 = 1;

#[derive(Clone, Copy, PartialEq)]
pub enum Place {
    /// Of a player's main pack, the player.
    In(ObjectId),
    Worn(ObjectId, Slots),
    Ground,
}

#[derive(Clone)]
pub struct Item {
    pub goods: Arc<Goods>,
    pub amount: u16,
    /// A key of its clothing's dyes, and a shade.
    pub dye: (u32, f64),
    place: Place,
    /// Its position sequence. A move takes two: one for leaving, and one for arriving.
    moves: u16,
}

#[derive(Default)]
pub struct Store {
    items: BTreeMap<ObjectId, Item>,
    /// What each holder contains or wears, in order.
    held: BTreeMap<ObjectId, Vec<ObjectId>>,
}

impl Place {
    pub fn holder(self) -> Option<ObjectId> {
        match self {
            Self::In(holder) | Self::Worn(holder, _) => Some(holder),
            Self::Ground => None,
        }
    }
}

impl Item {
    pub fn new(goods: Arc<Goods>, amount: u16) -> Self {
        Self { goods, amount, dye: (1, 0.5), place: Place::Ground, moves: 0 }
    }

    pub fn place(&self) -> Place {
        self.place
    }

    pub fn moves(&self) -> u16 {
        self.moves
    }

    pub fn value(&self) -> u32 {
        self.goods.value * u32::from(self.amount)
    }

    pub fn burden(&self) -> u16 {
        self.goods.burden.saturating_mul(self.amount)
    }

    pub fn kind(&self) -> ContentKind {
        if self.goods.capacity.is_some() { ContentKind::PACK } else { ContentKind::ITEM }
    }

    pub fn worn_in(&self) -> Option<Slots> {
        if let Place::Worn(_, slots) = self.place { Some(slots) } else { None }
    }

    /// Its wielder and holding location, and its own placement frame, if it is in a hand.
    pub fn grip(&self) -> Option<(Attachment, u32)> {
        let Place::Worn(object, slots) = self.place else { return None };
        let (location, placement) = match slots {
            Slots::MELEE_WEAPON | Slots::TWO_HANDED | Slots::HELD => (1, 1),
            Slots::MISSILE_WEAPON => (2, 3),
            Slots::SHIELD => (3, 6),
            _ => return None,
        };
        Some((Attachment { object, location }, placement))
    }

    /// `sack` is the model of goods that have none.
    pub fn describe(&self, object: ObjectId, sack: DataId) -> ObjectDescription {
        let (parent, placement) = self.grip().unzip();
        let physics = PhysicsDescription {
            state: PhysicsState::GRAVITY | PhysicsState::IGNORE_COLLISIONS | PhysicsState::ETHEREAL,
            setup: self.goods.model.or(Some(sack)),
            parent,
            placement: placement.or(Some(Model::RESTING)),
            sequences: ObjectSequences { position: self.moves, teleport: self.moves, ..Default::default() },
            ..PhysicsDescription::default()
        };
        ObjectDescription { object, appearance: Default::default(), physics, weenie: self.weenie() }
    }

    pub fn weenie(&self) -> WeenieDescription {
        let goods = &*self.goods;
        let (usable, flags) = match goods {
            Goods { capacity: Some(_), .. } => (Usable::CarriedOrNearby, ObjectFlags::OPENABLE),
            Goods { consumed: Some(_), .. } => (Usable::Carried, ObjectFlags::empty()),
            _ => (Usable::Never, ObjectFlags::empty()),
        };
        let (container, wielder) = match self.place {
            Place::Worn(wielder, _) => (None, Some(wielder)),
            place => (place.holder(), None),
        };
        WeenieDescription {
            name: goods.name.as_str().into(),
            plural_name: goods.plural.as_deref().map(Into::into),
            class: goods.class,
            icon: goods.icon,
            item_type: goods.item_type,
            flags: flags | ObjectFlags::ATTACKABLE,
            usable: Some(usable as u32),
            item_capacity: goods.capacity,
            value: Some(self.value()),
            burden: Some(self.burden()),
            stack_size: goods.stack.and(Some(self.amount)),
            max_stack_size: goods.stack,
            ammunition_type: (goods.item_type == ItemType::MISSILE_WEAPON).then_some(ARROWS),
            combat_use: goods.slots.and_then(combat_use),
            valid_slots: goods.slots,
            wielded_slots: self.worn_in(),
            coverage: goods.coverage,
            container,
            wielder,
            ..WeenieDescription::default()
        }
    }
}

fn combat_use(slots: Slots) -> Option<u8> {
    let uses = [Slots::MELEE_WEAPON, Slots::MISSILE_WEAPON, Slots::AMMUNITION, Slots::SHIELD, Slots::TWO_HANDED];
    (1..).zip(uses).find_map(|(number, slot)| (slot == slots).then_some(number))
}

impl Store {
    pub fn get(&self, id: ObjectId) -> Option<&Item> {
        self.items.get(&id)
    }

    /// It comes first among the things in its place.
    pub fn add(&mut self, id: ObjectId, item: Item, place: Place) {
        self.items.insert(id, Item { place: Place::Ground, ..item });
        self.put(id, place, 0);
    }

    /// `index` counts only things of its own kind in a container, as packs are listed apart.
    pub fn put(&mut self, id: ObjectId, place: Place, index: usize) {
        self.unlist(id);
        let Some(item) = self.items.get_mut(&id) else { return };
        (item.place, item.moves) = (place, item.moves.wrapping_add(2));
        let (kind, Some(holder)) = (item.kind(), place.holder()) else { return };
        let next = self.contents(holder).filter(|content| content.kind == kind).nth(index);
        let list = self.held.entry(holder).or_default();
        let at = list.iter().position(|&other| next.is_some_and(|next| next.object == other));
        list.insert(at.unwrap_or(list.len()), id);
    }

    pub fn resize(&mut self, id: ObjectId, amount: u16) {
        self.items.entry(id).and_modify(|item| item.amount = amount);
    }

    /// With all that it holds. The id may be that of a holder that is no item.
    pub fn destroy(&mut self, id: ObjectId) {
        self.unlist(id);
        self.items.remove(&id);
        self.held.remove(&id).into_iter().flatten().for_each(|inner| self.destroy(inner));
    }

    fn unlist(&mut self, id: ObjectId) {
        if let Some(list) = self.items.get(&id).and_then(|item| self.held.get_mut(&item.place.holder()?)) {
            list.retain(|&other| other != id);
        }
    }

    fn held_by(&self, holder: ObjectId) -> impl Iterator<Item = (ObjectId, &Item)> {
        self.held.get(&holder).into_iter().flatten().map(|id| (*id, &self.items[id]))
    }

    pub fn contents(&self, container: ObjectId) -> impl Iterator<Item = Content> {
        let inside = self.held_by(container).filter(|(_, item)| item.worn_in().is_none());
        inside.map(|(object, item)| Content { object, kind: item.kind() })
    }

    pub fn worn(&self, wearer: ObjectId) -> impl Iterator<Item = (ObjectId, &Item)> {
        self.held_by(wearer).filter(|(_, item)| item.worn_in().is_some())
    }

    /// The first that is worn in any of the slots.
    pub fn wielded(&self, wearer: ObjectId, slots: Slots) -> Option<(ObjectId, &Item)> {
        self.held_by(wearer).find(|(_, item)| item.worn_in().is_some_and(|worn| worn.intersects(slots)))
    }

    /// All that a holder has, each pack followed by what is in it.
    pub fn all(&self, holder: ObjectId) -> impl Iterator<Item = (ObjectId, &Item)> {
        self.held_by(holder).flat_map(|outer| [outer].into_iter().chain(self.held_by(outer.0)))
    }

    /// The outermost thing that it is in or on, or else itself.
    pub fn owner(&self, id: ObjectId) -> ObjectId {
        self.items.get(&id).and_then(|item| item.place.holder()).map_or(id, |holder| self.owner(holder))
    }
}
