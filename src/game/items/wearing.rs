//! Where a thing is worn, and what cannot be worn with it.

use super::Place;
use super::belongings::Belongings;
use crate::codec::ObjectId;
use crate::game::Outcome;
use crate::protocol::{ItemType, ObjectFlags, Slots, WeenieDescription};

/// A garment takes all of these that it lists. Anything else takes one of the slots that it lists.
const BODY: Slots = Slots::from_bits_retain(Slots::NECK.bits() - 1);

pub const MAIN_HAND: Slots =
    Slots::MELEE_WEAPON.union(Slots::MISSILE_WEAPON).union(Slots::HELD).union(Slots::TWO_HANDED);

/// Where it can go. Any one-handed melee weapon can also go in the left hand.
pub fn possible_slots(weenie: &WeenieDescription) -> Slots {
    match weenie.valid_slots.unwrap_or_default() {
        Slots::MELEE_WEAPON => Slots::MELEE_WEAPON | Slots::SHIELD,
        slots => slots,
    }
}

pub(super) fn choose_slots(
    belongings: Belongings,
    object: ObjectId,
    weenie: &WeenieDescription,
    wanted: Option<Slots>,
) -> Outcome<Slots> {
    let (name, possible) = (&weenie.name, possible_slots(weenie));
    let usual = match weenie.valid_slots.unwrap_or_default() {
        Slots::MELEE_WEAPON if weenie.flags.contains(ObjectFlags::WIELD_LEFT) => Slots::SHIELD,
        listed => listed,
    };
    let choices = wanted.map_or(usual, |wanted| wanted & possible);
    let free = choices.iter().find(|&slot| belongings.wielded(slot).is_none());
    let slots = match free.or(choices.iter().next()) {
        None if possible.is_empty() => return Err(format!("The {name} cannot be equipped.").into()),
        None => return Err(format!("The {name} does not go there.").into()),
        Some(_) if possible.intersects(BODY) => possible,
        Some(slot) => slot,
    };
    match belongings.place(object) {
        Some(Place::Worn(taken)) if wanted.is_none() || taken == slots => {
            Err(format!("The {name} is equipped already.").into())
        }
        _ => Ok(slots),
    }
}

type Wearing<'a> = (&'a WeenieDescription, Slots);

pub(super) fn clash(one: Wearing, other: Wearing) -> bool {
    // The server reads the coverage of garments alone, so one that a ring or a shield is given counts for nothing.
    let layers = |(weenie, slots): Wearing| weenie.coverage.filter(|&coverage| coverage != 0 && slots.intersects(BODY));
    match (layers(one), layers(other)) {
        // A shirt and trousers share the abdomen's slot, and boots and greaves share no slot though both cover the shin.
        (Some(one), Some(other)) => one & other != 0,
        _ => one.1.intersects(other.1) || weapon_excludes(one, other) || weapon_excludes(other, one),
    }
}

fn weapon_excludes((weapon, hand): Wearing, (other, slots): Wearing) -> bool {
    let shoots = |weenie: &WeenieDescription| weenie.ammunition_type.filter(|&kind| kind != 0);
    let thrown = hand == Slots::MISSILE_WEAPON && shoots(weapon).is_none();
    match slots {
        _ if !hand.intersects(MAIN_HAND) => false,
        Slots::SHIELD if thrown => other.item_type.contains(ItemType::MELEE_WEAPON),
        Slots::SHIELD => hand != Slots::MELEE_WEAPON,
        Slots::AMMUNITION => shoots(weapon).is_some_and(|kind| Some(kind) != shoots(other)),
        _ => slots.intersects(MAIN_HAND),
    }
}
