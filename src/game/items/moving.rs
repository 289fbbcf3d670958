//! Moves things one at a time, since the server refuses a second move while it is making the first.

use std::collections::VecDeque;

use serde::{Deserialize, Serialize};

use super::plan::{self, Step};
use super::{Event, Wait, amount, title_of};
use crate::codec::ObjectId;
use crate::game::{self, Game, Line, News, Outcome};
use crate::protocol::{GameEvent, ItemAction, ItemEvent, ItemMessage, Slots, WeenieError};

/// More than a chest full of full packs holds.
const MOST_QUEUED: usize = 4096;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Destination {
    /// Onto a stack that has room for it all, or else into the first pack that has.
    Packs,
    /// `place` counts from 0.
    Container {
        container: ObjectId,
        place: u32,
    },
    /// As much as fits is merged.
    Stack(ObjectId),
    /// Whatever is in the way goes into the packs. The slots choose a hand, finger or wrist.
    Body(Option<Slots>),
    Ground,
    Recipient(ObjectId),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) struct Job {
    pub object: ObjectId,
    /// `None` is the whole stack.
    pub amount: Option<u32>,
    pub to: Destination,
}

#[derive(Default)]
pub(super) struct Moves {
    /// Each is planned when its turn comes, from where things are by then.
    queue: VecDeque<Job>,
    /// The last that was sent, until it is answered. That can be after the wait for it has been given up.
    sent: Option<(Job, Step)>,
}

impl Moves {
    pub fn under_way(&self) -> Option<ObjectId> {
        self.sent.as_ref().map(|(_, step)| step.object)
    }

    pub fn abandon(&mut self, is_lost: impl Fn(ObjectId) -> bool) {
        self.queue.retain(|job| !is_lost(job.object));
    }
}

/// A job that is in hand already is not taken twice, so a key that repeats does no harm.
pub(super) fn request(game: &mut Game, jobs: impl IntoIterator<Item = Job>) -> Outcome {
    let moves = &mut game.items.moves;
    let current = game.outbox.awaits(Wait::Move).and(moves.sent.as_ref()).map(|(job, _)| *job);
    for job in jobs {
        if moves.queue.len() == MOST_QUEUED {
            return Err("Too many things are waiting to be moved. /cancel stops them.".into());
        }
        if current != Some(job) && !moves.queue.contains(&job) {
            moves.queue.push_back(job);
        }
    }
    proceed(game)
}

pub(super) fn loot_all(game: &mut Game) -> Outcome {
    let belongings = game.belongings();
    let container = belongings.opened().ok_or("Open a corpse or a chest first.")?;
    let loot = belongings.items_in(container).iter().chain(belongings.packs_in(container));
    let jobs: Vec<_> = loot.map(|&object| Job { object, amount: None, to: Destination::Packs }).collect();
    if jobs.is_empty() { Err("There is nothing in it.".into()) } else { request(game, jobs) }
}

/// Jobs that cannot be done are passed over, and the first reason is given.
fn proceed(game: &mut Game) -> Outcome {
    let mut outcome = Ok(());
    while game.outbox.awaits(Wait::Move).is_none()
        && let Some(job) = game.items.moves.queue.pop_front()
    {
        match plan::next_step(game.belongings(), job) {
            Ok(step) => {
                if step.object != job.object {
                    game.items.moves.queue.push_front(job);
                }
                game.outbox.ask(step.action.clone(), Wait::Move, Some(step.watched()));
                game.items.moves.sent = Some((job, step));
            }
            Err(refusal) => outcome = outcome.and(Err(refusal)),
        }
    }
    outcome
}

pub(super) fn hear(game: &mut Game, news: &News) {
    match *news {
        // By the next tick the rest of the answer has come too.
        News::Tick => {
            if let Err(refusal) = proceed(game) {
                game.outbox.show(Line::refusal(refusal));
            }
        }
        News::GaveUp(game::Wait::Items(Wait::Move)) | News::Cancelled | News::Teleported | News::Died => {
            game.items.moves.queue.clear();
        }
        News::Event(&GameEvent::Item(ItemEvent::InventoryServerSaveFailed { object, error })) => {
            refused(game, object, error);
        }
        _ if game.items.moves.sent.take_if(|(_, step)| completes(news, step)).is_some() => {
            game.outbox.answered(Wait::Move);
        }
        _ => {}
    }
}

fn completes(news: &News, step: &Step) -> bool {
    use ItemAction::{DropItem, GetAndWieldItem, PutItemInContainer};
    let whole = matches!(step.action, PutItemInContainer { .. } | GetAndWieldItem { .. } | DropItem { .. });
    match *news {
        News::Item(&ItemMessage::SetStackSize { object, .. }) => object == step.watched() && !whole,
        News::Item(&ItemMessage::InventoryRemoveObject { object })
        | News::Event(&GameEvent::Item(
            ItemEvent::InventoryPutObjInContainer { object, .. }
            | ItemEvent::WieldObject { object, .. }
            | ItemEvent::InventoryPutObjectIn3D { object },
        )) => object == step.watched(),
        _ => false,
    }
}

/// ACE often gives no code, and sometimes no text either. It names no object when a quest's timer forbids a pickup.
fn refused(game: &mut Game, object: ObjectId, error: WeenieError) {
    let mut line = Line::of_error(error, "");
    let sent =
        game.items.moves.sent.take_if(|(_, step)| [step.object, step.watched(), ObjectId::NONE].contains(&object));
    if let Some((job, step)) = sent {
        game.outbox.answered(Wait::Move);
        game.items.moves.queue.retain(|queued| *queued != job);
        let part = job.amount.filter(|_| job.object == step.object);
        let named = game.entities.get(step.object).map(|it| title_of(it.weenie(), part.unwrap_or(amount(it.weenie()))));
        let unmoved = named.map(|title| format!("The {title} did not move."));
        line = line.or(unmoved.map(Line::refusal));
        game.outbox.emit(Event::MoveRefused { object: job.object });
    }
    game.outbox.show(line);
}
