//! Breaking things down into their materials.

use super::{Belongings, Event, Wait, words};
use crate::codec::ObjectId;
use crate::game::chat::Topic;
use crate::game::sheet::Stat;
use crate::game::{Game, Line, News, Outcome};
use crate::protocol::{GameEvent, ItemAction, ItemEvent, ItemType, ObjectFlags, Salvage, WeenieDescription};

/// In units, unless a bag says otherwise.
const FULL_BAG: u16 = 100;

/// ACE passes over most of these without a word. It would pour a full bag into another, and spill what did not fit.
pub fn check_salvage(belongings: Belongings, object: ObjectId) -> Outcome {
    let weenie = belongings.describe_owned(object)?;
    let why_not = match () {
        _ if weenie.material.is_none() || weenie.workmanship.is_none() => "has nothing to salvage",
        _ if weenie.flags.contains(ObjectFlags::RETAINED) => "is retained",
        _ if is_bag(weenie) && weenie.structure >= weenie.max_structure.or(Some(FULL_BAG)) => "is a full bag already",
        _ if belongings.is_worn(object) => "is equipped",
        _ => return Ok(()),
    };
    Err(format!("The {} {why_not}.", weenie.name).into())
}

fn is_bag(weenie: &WeenieDescription) -> bool {
    weenie.item_type == ItemType::TINKERING_MATERIAL
}

/// Nothing is salvaged unless all of it can be.
pub(super) fn salvage(game: &mut Game, mut objects: Vec<ObjectId>) -> Outcome {
    let belongings = game.belongings();
    let tool = belongings.carried().find(|it| it.weenie().item_type.contains(ItemType::TINKERING_TOOL));
    let tool = tool.ok_or("You need an Ust to salvage with.")?.id();
    let first = *objects.first().ok_or("Choose something to salvage.")?;
    objects.iter().try_for_each(|&object| check_salvage(belongings, object))?;
    // ACE works in order. What overflows from an item starts a new bag, but what overflows from a bag is lost.
    objects.sort_by_key(|&object| !belongings.describe(object).is_ok_and(is_bag));
    // A player who squelches salvage is sent no result, and then only the loss of the thing ends the wait.
    game.outbox.ask(ItemAction::CreateTinkeringTool { tool, objects: objects.into() }, Wait::Salvage, Some(first));
    Ok(())
}

pub(super) fn hear(game: &mut Game, news: &News) {
    match *news {
        News::Event(&GameEvent::Item(ItemEvent::SalvageOperationsResult {
            skill,
            ref unsuitable,
            ref salvage,
            ..
        })) => {
            game.outbox.answered(Wait::Salvage);
            for &Salvage { material, workmanship, units } in salvage {
                let (material, skill) = (words::MATERIALS.name(material), Stat::Skill(skill).name(&game.tables));
                let text = format!("You obtain {units} {material} (workmanship {workmanship:.2}) using {skill}.");
                game.outbox.show(Line::about(Topic::Salvaging, text));
                game.outbox.emit(Event::Salvaged { material: material.into(), units, workmanship });
            }
            for spared in unsuitable.iter().filter_map(|&object| game.entities.get(object)) {
                game.outbox.show(Line::refusal(format_args!("The {} could not be salvaged.", spared.name())));
            }
        }
        News::Removed(object) => _ = game.items.salvaging.take_if(|tool| *tool == object),
        _ => {}
    }
}
