//! Turns a wish to have a thing somewhere into the next message, or into the reason why not.

use super::belongings::{Belongings, amount, is_pack, is_portable, stacking_room};
use super::moving::{Destination, Job};
use super::{Place, wearing};
use crate::codec::ObjectId;
use crate::game::Outcome;
use crate::protocol::{ItemAction, ItemType, ObjectFlags, Slots, WeenieDescription};

pub(super) struct Step {
    /// What it moves. If that is not what the job is about, it only makes way.
    pub object: ObjectId,
    pub action: ItemAction,
}

impl Step {
    /// The object that the answer names. The source of a merge can vanish, but its target always grows.
    pub fn watched(&self) -> ObjectId {
        if let ItemAction::StackableMerge { to, .. } = self.action { to } else { self.object }
    }
}

/// Some or all of a stack.
#[derive(Clone, Copy)]
struct Lot<'a> {
    belongings: Belongings<'a>,
    object: ObjectId,
    weenie: &'a WeenieDescription,
    amount: u32,
}

pub(super) fn next_step(belongings: Belongings, job: Job) -> Outcome<Step> {
    let lot = Lot::new(belongings, job.object, job.amount)?;
    match job.to {
        Destination::Packs => lot.stow(),
        Destination::Container { container, place } => lot.put(container, place),
        Destination::Stack(target) => lot.merge(target),
        Destination::Body(slots) => lot.equip(slots),
        Destination::Ground => lot.put_down(),
        Destination::Recipient(target) => lot.give(target),
    }
}

impl<'a> Lot<'a> {
    fn new(belongings: Belongings<'a>, object: ObjectId, wanted: Option<u32>) -> Outcome<Self> {
        let weenie = belongings.describe(object)?;
        let (name, all) = (&weenie.name, amount(weenie));
        match wanted.unwrap_or(all) {
            _ if !is_portable(weenie) => Err(format!("{name} cannot be picked up.").into()),
            0 => Err("The amount must be at least 1.".into()),
            amount if amount > all => Err(format!("That stack of {name} holds only {all}.").into()),
            amount => Ok(Self { belongings, object, weenie, amount }),
        }
    }

    fn is_whole(self) -> bool {
        self.amount == amount(self.weenie)
    }

    fn step(self, action: ItemAction) -> Outcome<Step> {
        Ok(Step { object: self.object, action })
    }

    /// A part of a carried stack is meant to become a stack of its own.
    fn stow(self) -> Outcome<Step> {
        let Self { belongings, weenie, .. } = self;
        let carried = belongings.owns(self.object) && !belongings.is_worn(self.object);
        if carried && self.is_whole() {
            return Err(format!("The {} is in your packs already.", weenie.name).into());
        }
        let takes_all = |target: &WeenieDescription| !carried && stacking_room(weenie, target) >= self.amount;
        if let Some(target) = belongings.carried().find(|target| takes_all(target.weenie())) {
            return self.merge(target.id());
        }
        let own = belongings.packs().filter(|&pack| belongings.place(self.object) == Some(Place::In(pack)));
        let pack = own.chain(belongings.packs()).find(|&pack| belongings.has_room(pack, weenie));
        self.put(pack.ok_or_else(|| format!("Your packs have no room for the {}.", weenie.name))?, 0)
    }

    fn put(self, container: ObjectId, place: u32) -> Outcome<Step> {
        let Self { belongings, object, weenie, amount } = self;
        let outer = belongings.describe(container)?;
        let outer_name = if container == belongings.main_pack() { "main pack" } else { &outer.name };
        let reordered = self.is_whole() && belongings.place(object) == Some(Place::In(container));
        let row = if is_pack(weenie) { belongings.packs_in(container) } else { belongings.items_in(container) };
        // ACE would keep a place beyond the end, and its order would then differ from ours.
        let place = place.min(row.len().saturating_sub(reordered.into()) as u32);
        match () {
            _ if !belongings.is_at_hand(container) => Err(format!("Open the {outer_name} first.").into()),
            _ if outer.flags.contains(ObjectFlags::CORPSE) => Err("Nothing can be put on a corpse.".into()),
            _ if !reordered && (container == object || !belongings.has_room(container, weenie)) => {
                Err(format!("The {outer_name} has no room for the {}.", weenie.name).into())
            }
            _ if self.is_whole() => self.step(ItemAction::PutItemInContainer { object, container, place }),
            _ => self.step(ItemAction::StackableSplitToContainer { stack: object, container, place, amount }),
        }
    }

    fn merge(self, to: ObjectId) -> Outcome<Step> {
        let target = self.belongings.describe(to)?;
        match stacking_room(self.weenie, target).min(self.amount) {
            _ if to == self.object || target.class != self.weenie.class || target.max_stack_size.unwrap_or(0) < 2 => {
                Err(format!("The {} does not stack on that.", self.weenie.name).into())
            }
            0 => Err(format!("That stack of {} is full.", target.name).into()),
            amount => self.step(ItemAction::StackableMerge { from: self.object, to, amount }),
        }
    }

    fn equip(self, wanted: Option<Slots>) -> Outcome<Step> {
        let Self { belongings, object, weenie, amount } = self;
        let slots = wearing::choose_slots(belongings, object, weenie, wanted)?;
        let mut others = belongings.equipment().filter(|(worn, _)| worn.id() != object);
        match others.find(|(worn, taken)| wearing::clash((weenie, slots), (worn.weenie(), *taken))) {
            Some((worn, _)) if stacking_room(weenie, worn.weenie()) > 0 => self.merge(worn.id()),
            Some((worn, taken)) if slots == Slots::AMMUNITION && taken != slots => {
                Err(format!("The {} does not shoot the {}.", worn.name(), weenie.name).into())
            }
            Some((worn, _)) => Self::new(belongings, worn.id(), None)?.stow(),
            None if self.is_whole() => self.step(ItemAction::GetAndWieldItem { object, slots }),
            None => self.step(ItemAction::StackableSplitToWield { stack: object, slots, amount }),
        }
    }

    fn put_down(self) -> Outcome<Step> {
        let Self { object, amount, .. } = self;
        self.belongings.describe_owned(object)?;
        let split = ItemAction::StackableSplitTo3D { stack: object, amount };
        self.step(if self.is_whole() { ItemAction::DropItem { object } } else { split })
    }

    fn give(self, target: ObjectId) -> Outcome<Step> {
        let Self { belongings, object, amount, .. } = self;
        belongings.describe_owned(object)?;
        let recipient = belongings.describe(target)?;
        if target == belongings.main_pack() || !recipient.item_type.contains(ItemType::CREATURE) {
            return Err(format!("You cannot give things to {}.", recipient.name).into());
        }
        self.step(ItemAction::GiveObjectRequest { target, object, amount })
    }
}
