//! The command lines for items. Two names on a line have a comma between them, since names hold spaces.

use super::belongings::is_portable;
use super::{Command, Destination, Edit, MAIN_HAND, Shown, obey, stacking_room, using};
use crate::game::verb::verb;
use crate::game::{Game, Outcome, Verb};
use crate::protocol::{ObjectFlags, Slots};

pub(in crate::game) const VERBS: &[Verb] = &[
    verb(&["use"], "NAME", "use the nearest fixture whose name holds NAME, or a thing of yours", using::use_named),
    verb(&["useon"], "ITEM, TARGET", "use one thing on another, or on me", use_on),
    verb(&["get", "pickup"], "[N] ITEM", "pick up from the ground or the opened container", get),
    verb(&["loot"], "", "take everything from the opened container", |game, _| obey(game, Command::LootAll)),
    verb(&["close"], "", "close the opened container", |game, _| obey(game, Command::Close(Shown::Container))),
    verb(&["put"], "[N] ITEM, CONTAINER[, PLACE]", "move into a pack or chest; me is the main pack", put),
    verb(&["split"], "N ITEM", "make a new stack of N", split),
    verb(&["merge"], "[N] ITEM[, STACK]", "add to another stack", merge),
    verb(&["equip", "wield"], "[N] ITEM[, left|right]", "wear or wield, and put away what is in the way", equip),
    verb(&["unequip"], "ITEM", "put back in your packs", unequip),
    verb(&["drop"], "[N] ITEM", "drop on the ground", |game, text| move_owned(game, text, Destination::Ground)),
    verb(&["give"], "[N] ITEM, RECIPIENT", "give to a player or another creature", give),
    verb(&["examine", "appraise", "x"], "[NAME]", "appraise a thing, a creature or a player", |game, name| {
        obey(game, Command::Examine(game.find_anywhere(name, |_| true)?))
    }),
    verb(&["inscribe"], "ITEM[, TEXT]", "inscribe, or rub out the inscription", |game, text| {
        let (item, text) = pair(text);
        obey(game, Command::Inscribe { object: game.find_owned(item)?, text: text.into() })
    }),
    verb(&["mana"], "ITEM", "say how much mana it has left", |game, name| {
        obey(game, Command::GaugeMana(game.find_owned(name)?))
    }),
    verb(&["read"], "BOOK", "open a book, letter or sign", |game, name| {
        let book = game.find_among(name, |it| it.weenie().flags.contains(ObjectFlags::BOOK))?;
        using::send_use(book, &mut game.outbox);
        Ok(())
    }),
    verb(&["addpage"], "", "add a page to the open book", |game, _| obey(game, Command::EditBook(Edit::Add))),
    verb(&["write"], "PAGE, TEXT", "replace the text of a page of yours", |game, text| {
        let (page, text) = pair(text);
        obey(game, Command::EditBook(Edit::Write { page: ordinal(page)? as usize, text: text.into() }))
    }),
    verb(&["deletepage"], "PAGE", "tear out a page of yours", |game, page| {
        obey(game, Command::EditBook(Edit::Remove { page: ordinal(page)? as usize }))
    }),
    verb(&["salvage"], "ITEM[, ITEM]...", "destroy things for their materials; it needs an Ust", salvage),
    verb(&["shortcut"], "1-18[, ITEM|none]", "use a shortcut, or set or clear it", shortcut),
    verb(&["yes"], "", "say yes to the question", |game, _| obey(game, Command::Answer(true))),
    verb(&["no"], "", "say no to the question", |game, _| obey(game, Command::Answer(false))),
];

/// Takes an amount off the front, as in "5 arrow".
pub(in crate::game) fn counted(text: &str) -> (Option<u32>, &str) {
    let text = text.trim();
    let (first, rest) = text.split_once(char::is_whitespace).unwrap_or((text, ""));
    first.parse().map_or((None, text), |amount| (Some(amount), rest.trim_start()))
}

/// The second is empty if there is no comma. One in brackets belongs to a name, as in "Trade Note (5,000)".
fn pair(text: &str) -> (&str, &str) {
    let mut bracketed = false;
    let parts = text.split_once(|letter| {
        bracketed = letter == '(' || bracketed && letter != ')';
        letter == ',' && !bracketed
    });
    parts.map_or((text, ""), |(first, second)| (first.trim(), second.trim()))
}

fn move_owned(game: &mut Game, text: &str, to: Destination) -> Outcome {
    let (amount, name) = counted(text);
    let object = game.find_owned(name)?;
    obey(game, Command::Move { object, amount, to })
}

fn use_on(game: &mut Game, text: &str) -> Outcome {
    let (item, target) = pair(text);
    let (object, target) = (game.find_owned(item)?, game.find_anywhere(target, |_| true)?);
    obey(game, Command::UseOn { object, target })
}

fn get(game: &mut Game, text: &str) -> Outcome {
    let ((amount, name), belongings) = (counted(text), game.belongings());
    let object = game.find_among(name, |it| {
        let reachable = belongings.is_at_hand(it.id()) || it.position().is_some() && it.holder().is_none();
        reachable && !belongings.owns(it.id()) && is_portable(it.weenie())
    })?;
    obey(game, Command::Move { object, amount, to: Destination::Packs })
}

fn put(game: &mut Game, text: &str) -> Outcome {
    let (item, rest) = pair(text);
    let (container, place) = pair(rest);
    let container = game.find_among(container, |it| game.belongings().capacity(it.id()) != (0, 0))?;
    let place = if place.is_empty() { 0 } else { ordinal(place)? };
    move_owned(game, item, Destination::Container { container, place })
}

fn split(game: &mut Game, text: &str) -> Outcome {
    let (amount, name) = counted(text);
    let wanted = amount.ok_or("Say how many, as in /split 5 arrow.")?;
    let larger = game.find_among(name, |it| game.belongings().owns(it.id()) && super::amount(it.weenie()) > wanted);
    let object = larger.map_err(|_| format!("You have no stack of \"{name}\" that holds more than {wanted}."))?;
    obey(game, Command::Move { object, amount, to: Destination::Packs })
}

/// With no target, any other stack of its class will do. A full stack is never what is meant, if there is another.
fn merge(game: &mut Game, text: &str) -> Outcome {
    let ((item, stack), belongings) = (pair(text), game.belongings());
    let (amount, name) = counted(item);
    let partial = game.find_among(name, |it| belongings.owns(it.id()) && stacking_room(it.weenie(), it.weenie()) > 0);
    let object = partial.or_else(|_| game.find_owned(name))?;
    let source = belongings.describe(object)?;
    let stack = if stack.is_empty() { &source.name } else { stack };
    let other = |id| id != object && belongings.owns(id);
    let target = game.find_among(stack, |it| other(it.id()) && stacking_room(source, it.weenie()) > 0);
    let target = target.map_err(|_| format!("You have no other stack of {} with room.", source.name))?;
    obey(game, Command::Move { object, amount, to: Destination::Stack(target) })
}

/// Of two with one name, the one that is not yet worn is meant.
fn equip(game: &mut Game, text: &str) -> Outcome {
    let (item, side) = pair(text);
    let slots = match &*side.to_lowercase() {
        "" => None,
        "left" => Some(Slots::SHIELD | Slots::LEFT_FINGER | Slots::LEFT_WRIST),
        "right" => Some(MAIN_HAND | Slots::RIGHT_FINGER | Slots::RIGHT_WRIST),
        _ => return Err("After the comma say left or right.".into()),
    };
    let ((amount, name), belongings) = (counted(item), game.belongings());
    let spare = game.find_owned_among(name, |object| !belongings.is_worn(object));
    let object = spare.or_else(|_| game.find_owned(name))?;
    obey(game, Command::Move { object, amount, to: Destination::Body(slots) })
}

fn unequip(game: &mut Game, name: &str) -> Outcome {
    let object = game.find_owned_among(name, |object| game.belongings().is_worn(object))?;
    obey(game, Command::Move { object, amount: None, to: Destination::Packs })
}

fn give(game: &mut Game, text: &str) -> Outcome {
    let (item, recipient) = pair(text);
    if recipient.is_empty() {
        return Err("Say who is to have it, as in /give apple, Town Crier.".into());
    }
    let recipient = game.find_among(recipient, |it| !is_portable(it.weenie()))?;
    move_owned(game, item, Destination::Recipient(recipient))
}

/// A name that is given twice means two things.
fn salvage(game: &mut Game, names: &str) -> Outcome {
    let mut objects = Vec::new();
    for name in names.split(',').filter(|name| !name.trim().is_empty()) {
        objects.push(game.find_owned_among(name, |object| !objects.contains(&object))?);
    }
    obey(game, Command::Salvage(objects))
}

fn shortcut(game: &mut Game, text: &str) -> Outcome {
    let (number, item) = pair(text);
    let index = ordinal(number)? as usize;
    let command = match &*item.to_lowercase() {
        "" if game.shortcut(index).is_none() => return Err(format!("There is nothing on shortcut {number}.").into()),
        "" => Command::Shortcut(index),
        "none" => Command::SetShortcut { index, object: None },
        name => Command::SetShortcut { index, object: Some(game.find_owned(name)?) },
    };
    obey(game, command)
}

/// Players count from 1, and the server from 0.
fn ordinal(text: &str) -> Outcome<u32> {
    let index = text.parse::<u32>().ok().and_then(|number| number.checked_sub(1));
    index.ok_or_else(|| format!("\"{text}\" is not a number from 1 up.").into())
}
