//! Using things, alone or on each other.

use super::belongings::is_portable;
use super::moving::{self, Destination, Job};
use super::naming::{Likeness, likeness};
use super::{Command, Wait, ask_first, title, wearing};
use crate::codec::ObjectId;
use crate::entity::Entities;
use crate::game::sheet::Switch;
use crate::game::{Game, Line, News, Outbox, Outcome, selection};
use crate::protocol::{ItemAction, ItemType, ObjectFlags, WeenieDescription};

/// How far away an object can be picked by name or as the nearest, in metres. The server walks the player to it.
const REACH: f32 = 25.0;

// Bits of an object's `usable` field: it cannot be used; it can where it lies; it needs a target; the player can be one.
const UNUSABLE: u32 = 1;
const WHERE_IT_LIES: u32 = 0x20;
const ON_A_TARGET: u32 = 0xFFFF_0000;
const ON_ONESELF: u32 = 0x2_0000;

pub(in crate::game) fn send_use(object: ObjectId, outbox: &mut Outbox) {
    outbox.ask(ItemAction::Use { object }, Wait::Use, None);
}

/// Whether its icon glows: it has spells, or for a mana stone, a charge.
pub fn is_magical(weenie: &WeenieDescription) -> bool {
    weenie.icon_effects.is_some_and(|effects| effects & 1 != 0)
}

/// Does the plainest thing with it.
pub(super) fn use_object(game: &mut Game, object: ObjectId) -> Outcome {
    let aimed = game.items.aiming.take();
    let belongings = game.belongings();
    let weenie = belongings.describe(object)?;
    let (usable, player) = (weenie.usable.unwrap_or(0), belongings.main_pack());
    let move_to = |to| [Job { object, amount: None, to }];
    match () {
        _ if !belongings.owns(object) => {
            if is_portable(weenie) && (usable & WHERE_IT_LIES == 0 || belongings.place(object).is_some()) {
                return moving::request(game, move_to(Destination::Packs));
            }
            send_use(object, &mut game.outbox);
        }
        _ if !wearing::possible_slots(weenie).is_empty() && (!belongings.is_worn(object) || usable <= UNUSABLE) => {
            return moving::request(game, move_to(Destination::Body(None)));
        }
        _ if weenie.item_type.contains(ItemType::TINKERING_TOOL) => game.items.salvaging = Some(object),
        _ if aimed == Some(object) && usable & ON_ONESELF != 0 => return use_on(game, object, player),
        _ if usable & ON_A_TARGET != 0 => {
            game.outbox.show(Line::notice(format!("Choose what to use the {} on.", weenie.name)));
            game.items.aiming = Some(object);
        }
        _ if usable & UNUSABLE != 0 => return Err(format!("The {} cannot be used.", weenie.name).into()),
        _ => send_use(object, &mut game.outbox),
    }
    Ok(())
}

/// Asks first if the target could be destroyed with no warning from the server.
pub(super) fn use_on(game: &mut Game, object: ObjectId, target: ObjectId) -> Outcome {
    game.items.aiming = None;
    let (tool, victim) = (game.belongings().describe_owned(object)?, game.belongings().describe(target)?);
    let (name, victims) = (title(tool), title(victim));
    let warning = match tool.item_type {
        _ if tool.target_type.is_none_or(|types| !types.intersects(victim.item_type)) => {
            return Err(format!("The {name} cannot be used on {victims}.").into());
        }
        ItemType::MANA_STONE if !is_magical(tool) && !victim.item_type.contains(ItemType::CREATURE) => {
            format!("The {name} is empty. Destroy the {victims} to fill it?")
        }
        ItemType::TINKERING_MATERIAL if !game.sheet.is_on(Switch::ConfirmCrafting) => {
            let option = Switch::ConfirmCrafting.label();
            format!("A failure destroys the {victims}, and the option \"{option}\" is off. Tinker without the odds?")
        }
        _ => return use_on_now(game, object, target),
    };
    ask_first(game, warning, Command::UseOnUnasked { object, target });
    Ok(())
}

pub(super) fn use_on_now(game: &mut Game, object: ObjectId, target: ObjectId) -> Outcome {
    game.belongings().describe_owned(object)?;
    game.outbox.ask(ItemAction::UseWithTarget { object, target }, Wait::Use, None);
    Ok(())
}

pub(super) fn hear(game: &mut Game, news: &News) {
    match *news {
        News::UseDone { ends, error } => {
            if ends == Some(Wait::Use.into()) {
                game.outbox.answered(Wait::Use);
            }
            game.outbox.show(Line::of_error(error, ""));
        }
        News::Removed(object) => _ = game.items.aiming.take_if(|aimed| *aimed == object),
        News::Cancelled | News::Teleported | News::Died => game.items.aiming = None,
        _ => {}
    }
}

/// Anything but a fixed object needs its whole name or its id, since a guess could use up the wrong thing.
pub(super) fn use_named(game: &mut Game, name: &str) -> Outcome {
    let wanted = name.to_lowercase();
    if let Some(object) = nearest_usable(&game.entities, &wanted) {
        send_use(object, &mut game.outbox);
        return Ok(());
    }
    let carried = game.belongings().owned().filter_map(|it| likeness(it.weenie(), &wanted)).min();
    let by_id = || game.find(name).ok().filter(|&object| name.parse().is_ok_and(|id: ObjectId| id == object));
    let object = match carried {
        Some(Likeness::Whole | Likeness::AllButMaterial) => game.find_owned(name)?,
        Some(Likeness::Part) if !name.is_empty() => by_id().ok_or("Give the whole name of a thing that you carry.")?,
        _ => by_id().ok_or("There is nothing like that nearby to use.")?,
    };
    use_object(game, object)
}

/// Only fixed things such as doors and portals count, since using a loose item can consume it.
fn nearest_usable(entities: &Entities, name: &str) -> Option<ObjectId> {
    let here = entities.player()?.position()?;
    let usable = entities.iter().filter(|entity| {
        let weenie = entity.weenie();
        weenie.flags.contains(ObjectFlags::STUCK)
            && !entity.id().is_player()
            && selection::is_selectable(*entity)
            && weenie.usable.is_some_and(|usable| usable & UNUSABLE == 0)
            && entity.name().to_lowercase().contains(name)
    });
    let distances = usable.filter_map(|entity| Some((here.distance(&entity.position()?), entity.id())));
    distances.filter(|(distance, _)| *distance <= REACH).min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, id)| id)
}
