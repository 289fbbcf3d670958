//! Casting. The server checks components, mana and range, plays the gestures, and ends with `UseDone`.

use serde::Serialize;

use super::{Event, SpellId, Wait, ingredients, name};
use crate::codec::ObjectId;
use crate::game::combat::Mode;
use crate::game::{self, Game, Line, News, Outcome};
use crate::protocol::{ChatEvent, ChatMessage, GameAction, GameEvent, ItemAction, MagicAction, Slots, WeenieError};

/// The bits of a spell's flags that say it is cast on oneself: alone, or for one's whole fellowship.
const ON_ONESELF: u32 = 0x8 | 0x2000;

const MISSING_COMPONENTS: WeenieError = WeenieError(0x400);
const FIZZLED: WeenieError = WeenieError(0x402);
const TARGET_GONE: WeenieError = WeenieError(0x403);

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Ending {
    /// The server named no error. The spell may still have missed, or been resisted.
    Finished,
    Fizzled,
    Refused,
    /// The client stopped waiting.
    Unanswered,
}

#[derive(Clone, Copy)]
pub(super) struct Cast {
    pub spell: SpellId,
    /// What has been told of it before the end.
    ending: Ending,
}

/// The wielded caster, if it has a spell of its own.
pub fn wand_spell(game: &Game) -> Option<(ObjectId, SpellId)> {
    let wand = game.belongings().wielded(Slots::HELD)?;
    Some((wand.id(), SpellId(wand.weenie().spell.filter(|&spell| spell != 0)?.into())))
}

/// `named` stands in for the selection.
pub(super) fn cast(game: &mut Game, spell: SpellId, named: Option<ObjectId>) -> Outcome {
    game.magic.check_known(spell)?;
    check_ready(game)?;
    let target = aim(game, spell, named)?;
    let action = match target {
        Some(target) => MagicAction::CastTargetedSpell { target, spell: spell.0 },
        None => MagicAction::CastUntargetedSpell { spell: spell.0 },
    };
    begin(game, spell, action);
    Ok(())
}

/// A wand is always used on something, so one whose spell needs no target is used on its wielder.
pub(super) fn cast_wand(game: &mut Game, named: Option<ObjectId>) -> Outcome {
    let (object, spell) = wand_spell(game).ok_or("You wield no caster with a spell of its own.")?;
    check_ready(game)?;
    let target = aim(game, spell, named)?.unwrap_or_else(|| game.player_id());
    begin(game, spell, ItemAction::UseWithTarget { object, target });
    Ok(())
}

pub(super) fn cast_chosen(game: &mut Game) -> Outcome {
    match game.magic.bars.chosen() {
        Some(spell) => cast(game, spell, None),
        None if wand_spell(game).is_some() => cast_wand(game, None),
        None => Err("Put a spell on the bar first, from the spell book.".into()),
    }
}

fn check_ready(game: &Game) -> Outcome {
    if game.combat.mode() != Mode::Magic {
        return Err("Wield a caster and enter magic mode first, with /combat or its key.".into());
    }
    if game.magic.cast.is_some() { Err("You are still casting.".into()) } else { Ok(()) }
}

/// `None` for a spell that takes no target. One that the files lack takes one if there is one.
fn aim(game: &Game, id: SpellId, named: Option<ObjectId>) -> Outcome<Option<ObjectId>> {
    let target = named.or(game.selection.object());
    match id.look_up(&game.tables) {
        None => Ok(target),
        Some(spell) if spell.flags & ON_ONESELF != 0 => Ok(Some(game.player_id())),
        Some(spell) if spell.target_types == 0 => Ok(None),
        Some(spell) => Ok(Some(target.ok_or_else(|| format!("Select a target for {}.", spell.name))?)),
    }
}

/// The wait has no subject: the caster is busy to the end of the gesture, even if the target dies.
fn begin(game: &mut Game, spell: SpellId, action: impl Into<GameAction>) {
    game.magic.cast = Some(Cast { spell, ending: Ending::Finished });
    game.outbox.ask(action, Wait::Cast, None);
}

pub(super) fn hear(game: &mut Game, news: &News) {
    let Some(cast) = &mut game.magic.cast else { return };
    let spell = cast.spell;
    let ending = match *news {
        News::UseDone { ends: Some(game::Wait::Magic(Wait::Cast)), error } => match error {
            WeenieError::NONE => cast.ending,
            FIZZLED => Ending::Fizzled,
            MISSING_COMPONENTS => {
                name_missing_components(game, spell);
                Ending::Refused
            }
            _ => Ending::Refused,
        },
        News::GaveUp(game::Wait::Magic(Wait::Cast)) => Ending::Unanswered,
        _ => return cast.ending = failure(news).unwrap_or(cast.ending),
    };
    game.magic.cast = None;
    game.outbox.answered(Wait::Cast);
    game.outbox.emit(Event::CastEnded { spell, ending });
}

/// ACE tells of these on the way, some of them only in words, and then ends the cast with no error.
fn failure(news: &News) -> Option<Ending> {
    match news {
        News::Event(GameEvent::Chat(ChatEvent::WeenieError { error: FIZZLED })) => Some(Ending::Fizzled),
        News::Event(GameEvent::Chat(ChatEvent::WeenieError { error: TARGET_GONE })) => Some(Ending::Refused),
        News::Event(GameEvent::Chat(ChatEvent::TransientString { text })) => {
            text.contains(" cannot be cast on ").then_some(Ending::Refused)
        }
        News::Chat(ChatMessage::SystemChat { text, .. }) => {
            text.starts_with("Your movement disrupted spell casting").then_some(Ending::Fizzled)
        }
        _ => None,
    }
}

fn name_missing_components(game: &mut Game, spell: SpellId) {
    let missing: Vec<_> = ingredients(game, spell).into_iter().filter(|it| it.is_missing()).map(|it| it.name).collect();
    if !missing.is_empty() {
        let sentence = format!("For {} you lack: {}.", name(&game.tables, spell), missing.join(", "));
        game.outbox.show(Line::refusal(sentence));
    }
}
