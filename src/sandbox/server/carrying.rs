//! Moving things between packs, bodies, containers and the ground, and dividing and joining stacks.

use super::realm::{Realm, UNCOUNTED};
use super::signs::Sound;
use super::store::{Item, Place};
use super::thing::Thing;
use super::using::Purpose;
use crate::codec::ObjectId;
use crate::protocol::{
    ChatEvent, ContentKind, IntProperty, ItemAction, ItemEvent, ItemMessage, ItemType, ObjectIdProperty, ObjectMessage,
    PropertyMessage, WeenieError,
};

/// How many things and how many packs a player's main pack holds, as does a chest.
pub const MAIN_PACK: [u8; 2] = [102, 7];
const CANNOT_MOVE: WeenieError = WeenieError(0x20);
const STUCK: WeenieError = WeenieError(0x29);
const REFUSES_GIFTS: WeenieError = WeenieError(0x3EF);
const UNLIKE_STACKS: WeenieError = WeenieError(0x427);

/// A request to move a thing, or with an amount a part of a stack.
#[derive(Clone, Copy)]
pub struct Transfer {
    pub object: ObjectId,
    amount: Option<u32>,
    to: Goal,
}

#[derive(Clone, Copy)]
enum Goal {
    /// With the index among a container's contents.
    Place(Place, u32),
    Stack(ObjectId),
}

impl Realm {
    pub fn handle_item(&mut self, id: ObjectId, action: ItemAction) {
        use ItemAction::*;
        let (worn, ground) = (|slots| Goal::Place(Place::Worn(id, slots), 0), Goal::Place(Place::Ground, 0));
        let (object, amount, to) = match action {
            PutItemInContainer { object, container, place } => (object, None, Goal::Place(Place::In(container), place)),
            StackableSplitToContainer { stack, container, place, amount } => {
                (stack, Some(amount), Goal::Place(Place::In(container), place))
            }
            GetAndWieldItem { object, slots } => (object, None, worn(slots)),
            StackableSplitToWield { stack, slots, amount } => (stack, Some(amount), worn(slots)),
            DropItem { object } => (object, None, ground),
            StackableSplitTo3D { stack, amount } => (stack, Some(amount), ground),
            StackableMerge { from, to, amount } => (from, Some(amount), Goal::Stack(to)),
            GiveObjectRequest { target, object, .. } => return self.refuse_gift(id, target, object),
            other => return self.handle_use(id, other),
        };
        let transfer = Transfer { object, amount, to };
        match self.store.get(object).map(Item::place) {
            _ if self.sheets[&id].is_dead() => self.refuse_move(id, object, WeenieError::TOO_BUSY),
            Some(Place::Ground) => self.start_errand(id, object, Purpose::Fetch(transfer)),
            _ => self.transfer(id, transfer),
        }
    }

    pub fn refuse_move(&mut self, id: ObjectId, object: ObjectId, error: WeenieError) {
        self.notify(id, ItemEvent::InventoryServerSaveFailed { object, error });
    }

    fn refuse_gift(&mut self, id: ObjectId, target: ObjectId, object: ObjectId) {
        let text = self.things.get(&target).map_or("They", Thing::name).into();
        self.notify(id, ChatEvent::WeenieErrorWithString { error: REFUSES_GIFTS, text });
        self.refuse_move(id, object, WeenieError::NONE);
    }

    /// A thing on the ground must be within reach by now.
    pub fn transfer(&mut self, id: ObjectId, transfer: Transfer) {
        match self.try_transfer(id, transfer) {
            Ok(()) => self.tell_load(id),
            Err(error) => self.refuse_move(id, transfer.object, error),
        }
    }

    fn try_transfer(&mut self, id: ObjectId, Transfer { object, amount, to }: Transfer) -> Result<(), WeenieError> {
        let item = self.store.get(object).filter(|item| item.place() == Place::Ground || self.is_at_hand(id, object));
        let item =
            item.ok_or(if self.things.contains_key(&object) { STUCK } else { WeenieError::OBJECT_GONE })?.clone();
        let amount = u16::try_from(amount.unwrap_or(item.amount.into())).ok();
        let amount = amount.filter(|amount| (1..=item.amount).contains(amount)).ok_or(CANNOT_MOVE)?;
        match to {
            Goal::Stack(stack) => {
                let other = self.store.get(stack).filter(|_| stack != object && self.is_at_hand(id, stack));
                let total = other.filter(|other| other.goods == item.goods).ok_or(UNLIKE_STACKS)?.amount + amount;
                let total = Some(total).filter(|total| Some(*total) <= item.goods.stack).ok_or(CANNOT_MOVE)?;
                self.use_up(id, object, amount);
                self.resize(id, stack, total);
            }
            Goal::Place(place, _) if !self.admits(id, object, &item, place) => return Err(CANNOT_MOVE),
            Goal::Place(place, index) if amount == item.amount => self.move_item(id, object, place, index),
            Goal::Place(place, index) => {
                let (part, mut half) = (self.new_id(), item.clone());
                half.amount = amount;
                self.store.add(part, half, Place::In(id));
                self.describe_item(id, part);
                self.move_item(id, part, place, index);
                self.resize(id, object, item.amount - amount);
            }
        }
        Ok(())
    }

    /// Whether it is the player's own, or in the container that the player has open.
    fn is_at_hand(&self, id: ObjectId, object: ObjectId) -> bool {
        [Some(id), self.players[&id].opened].contains(&Some(self.store.owner(object)))
    }

    fn admits(&self, id: ObjectId, object: ObjectId, item: &Item, place: Place) -> bool {
        match place {
            Place::Ground => self.store.owner(object) == id,
            Place::Worn(_, slots) => self.can_wear(id, object, item, slots),
            Place::In(container) => {
                self.is_at_hand(id, container) && (item.place() == place || self.has_room(container, item.kind()))
            }
        }
    }

    fn has_room(&self, container: ObjectId, kind: ContentKind) -> bool {
        let room = self.store.get(container).map_or(MAIN_PACK, |pack| [pack.goods.capacity.unwrap_or(0), 0]);
        self.store.contents(container).filter(|content| content.kind == kind).count() < room[kind.0 as usize].into()
    }

    /// The first of a player's packs that has room.
    pub fn free_pack(&self, id: ObjectId, kind: ContentKind) -> Option<ObjectId> {
        let packs = [id].into_iter().chain(self.store.contents(id).map(|content| content.object));
        packs.into_iter().find(|&pack| self.has_room(pack, kind))
    }

    fn move_item(&mut self, id: ObjectId, object: ObjectId, place: Place, index: u32) {
        let Some(before) = self.store.get(object).cloned() else { return };
        let was_own = self.store.owner(object) == id;
        self.store.put(object, place, index as usize);
        self.leave_place(id, object, &before);
        match place {
            Place::In(container) => {
                let (sequence, key) = (UNCOUNTED, ObjectIdProperty::CONTAINER);
                self.tell(id, PropertyMessage::PublicUpdateObjectId { sequence, object, key, value: container });
                let kind = before.kind();
                self.notify(id, ItemEvent::InventoryPutObjInContainer { object, container, place: index, kind });
            }
            Place::Worn(_, slots) => self.put_on(id, object, slots),
            Place::Ground => self.drop_item(id, object),
        }
        match (was_own, self.store.owner(object) == id) {
            (true, false) => self.sound(id, Sound::Drop),
            (false, true) if before.kind() == ContentKind::PACK => self.show_contents(id, object),
            (false, true) => self.sound(id, Sound::PickUp),
            _ => {}
        }
    }

    /// Tells that a thing is no longer where it was `before`.
    fn leave_place(&mut self, id: ObjectId, object: ObjectId, before: &Item) {
        let pickup = ObjectMessage::PickupEvent { object, instance: 0, position: before.moves().wrapping_add(1) };
        match before.place() {
            Place::In(_) => {}
            Place::Worn(..) => self.take_off(id, object, before, pickup),
            Place::Ground => self.withdraw(object, pickup),
        }
    }

    fn drop_item(&mut self, id: ObjectId, object: ObjectId) {
        let Some(description) = self.item_description(object) else { return };
        self.notify(id, ItemEvent::InventoryPutObjectIn3D { object });
        self.things.insert(object, Thing::lying(description, self.things[&id].position));
        self.introduce(id, object);
    }

    /// Takes so many from a stack, and destroys one that is left empty.
    pub fn use_up(&mut self, id: ObjectId, object: ObjectId, amount: u16) {
        let Some(before) = self.store.get(object).cloned() else { return };
        if amount < before.amount {
            return self.resize(id, object, before.amount - amount);
        }
        self.store.destroy(object);
        self.leave_place(id, object, &before);
        self.tell(id, ItemMessage::InventoryRemoveObject { object });
    }

    fn resize(&mut self, id: ObjectId, object: ObjectId, amount: u16) {
        self.store.resize(object, amount);
        let Some(item) = self.store.get(object) else { return };
        let news = ItemMessage::SetStackSize { sequence: UNCOUNTED, object, size: amount.into(), value: item.value() };
        if let Some(thing) = self.things.get_mut(&object) {
            *thing = Thing::lying(item.describe(object, self.rules.sack), thing.position);
        }
        self.tell(id, news);
    }

    /// Makes a thing in a player's pack. With no room, it lies at the player's feet.
    pub fn grant(&mut self, id: ObjectId, item: Item) {
        let (object, kind) = (self.new_id(), item.kind());
        let Some(container) = self.free_pack(id, kind) else {
            self.store.add(object, item, Place::Ground);
            return self.drop_item(id, object);
        };
        self.store.add(object, item, Place::In(container));
        self.notify(id, ItemEvent::InventoryPutObjInContainer { object, container, place: 0, kind });
        self.describe_item(id, object);
    }

    pub fn pyreals(&self, id: ObjectId) -> u32 {
        let coins = self.store.all(id).filter(|(_, item)| item.goods.item_type == ItemType::MONEY);
        coins.map(|(_, item)| item.value()).sum()
    }

    pub fn load(&self, id: ObjectId) -> [(IntProperty, i32); 2] {
        let burden = self.store.all(id).map(|(_, item)| i32::from(item.burden())).sum();
        [(IntProperty::BURDEN, burden), (IntProperty::PYREALS, self.pyreals(id).cast_signed())]
    }

    pub fn tell_load(&mut self, id: ObjectId) {
        self.tell_ints(id, self.load(id));
    }
}
