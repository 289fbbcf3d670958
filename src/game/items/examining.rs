//! Asks the server about objects, at a pace that it can bear, and inscribes them.

use super::appraisal::Report;
use super::{Event, Wait};
use crate::codec::ObjectId;
use crate::game::chat::Topic;
use crate::game::{self, Game, Line, News, Outcome};
use crate::protocol::{Appraisal, GameEvent, ItemAction, ItemEvent, ObjectFlags};

/// The least time between two appraisals: five a second.
const REST_TICKS: u32 = 6;

/// In characters.
pub const LONGEST_INSCRIPTION: usize = 1000;

#[derive(Default)]
pub(super) struct Examining {
    /// Of several that are wanted during a rest, only the last is asked for.
    unsent: Option<ObjectId>,
    /// Ticks until the next can be sent.
    rest: u32,
    pub report: Option<Box<Report>>,
}

pub(super) fn examine(game: &mut Game, object: ObjectId) -> Outcome {
    game.description(object).ok_or("That is no longer there.")?;
    game.outbox.expect(Wait::Appraise, Some(object));
    game.items.examining.unsent = Some(object);
    send_if_rested(game);
    Ok(())
}

fn send_if_rested(game: &mut Game) {
    let examining = &mut game.items.examining;
    if let Some(object) = examining.unsent.take_if(|_| examining.rest == 0) {
        examining.rest = REST_TICKS;
        game.outbox.act(ItemAction::IdentifyObject { object });
    }
}

/// The server does not answer, so the thing is examined to show what became of it.
pub(super) fn inscribe(game: &mut Game, object: ObjectId, text: &str) -> Outcome {
    let weenie = game.belongings().describe_owned(object)?;
    if !weenie.flags.contains(ObjectFlags::INSCRIBABLE) {
        return Err(format!("The {} cannot be inscribed.", weenie.name).into());
    }
    if text.chars().nth(LONGEST_INSCRIPTION).is_some() {
        return Err("An inscription can hold 1,000 characters at most.".into());
    }
    game.outbox.act(ItemAction::SetInscription { object, text: text.into() });
    examine(game, object)
}

pub(super) fn gauge_mana(game: &mut Game, object: ObjectId) -> Outcome {
    game.belongings().describe_owned(object)?;
    game.outbox.ask(ItemAction::QueryItemMana { object }, Wait::Mana, Some(object));
    // Until it is told otherwise, ACE aims an admin's @delete at this thing, and not at the one last examined.
    game.outbox.act(ItemAction::QueryItemMana { object: ObjectId::NONE });
    Ok(())
}

pub(super) fn hear(game: &mut Game, news: &News) {
    match *news {
        News::Tick => {
            game.items.examining.rest = game.items.examining.rest.saturating_sub(1);
            send_if_rested(game);
        }
        News::GaveUp(game::Wait::Items(Wait::Appraise)) => game.items.examining.unsent = None,
        News::Event(GameEvent::Item(ItemEvent::IdentifyObjectResponse(appraisal))) => appraised(game, appraisal),
        News::Event(&GameEvent::Item(ItemEvent::QueryItemManaResponse { object, mana, success })) => {
            gauged(game, object, success.then_some(mana));
        }
        News::Removed(object) => _ = game.items.examining.report.take_if(|report| report.object == object),
        _ => {}
    }
}

fn appraised(game: &mut Game, appraisal: &Appraisal) {
    let wanted = game.outbox.awaits(Wait::Appraise).and_then(|pending| pending.subject);
    let fresh = wanted == Some(appraisal.object) && game.items.examining.unsent.is_none();
    let Some(weenie) = game.description(appraisal.object).filter(|_| fresh) else { return };
    let report = Box::new(Report::new(appraisal, weenie, &game.tables));
    game.outbox.answered(Wait::Appraise);
    if report.success || !report.sections.is_empty() {
        game.outbox.emit(Event::Appraisal(report.clone()));
        game.items.examining.report = Some(report);
    } else {
        game.outbox.show(Line::refusal(format_args!("You can learn nothing about {}.", report.name)));
    }
}

fn gauged(game: &mut Game, object: ObjectId, mana: Option<f32>) {
    let Some(item) = game.entities.get(object).filter(|_| game.outbox.answered(Wait::Mana).is_some()) else { return };
    let share = mana.map_or("no mana".into(), |mana| format!("{:.0}% of its mana", mana * 100.0));
    game.outbox.show(Line::about(Topic::Appraisal, format_args!("The {} has {share}.", item.name())));
    game.outbox.emit(Event::ItemMana { object, mana });
}
