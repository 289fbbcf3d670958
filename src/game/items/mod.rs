//! What the character carries, wears and uses.

mod using;

use serde::{Deserialize, Serialize};

use super::{Game, Line, News, Outcome, Query, Terms, Verb};
use crate::protocol::{GameEvent, ItemEvent};

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Command {
    UseSelected,
    UseSelectedOrNearest,
}

#[derive(Debug, Clone, PartialEq, Serialize)]
#[serde(tag = "event", rename_all = "snake_case")]
pub enum Event {}

#[derive(Debug, Clone, Copy, PartialEq, Eq, strum::EnumIter)]
pub enum Wait {
    Use,
}

impl Wait {
    pub(super) fn terms(self) -> Terms {
        match self {
            // ACE gives up a walk to an object after 15 s.
            Self::Use => Terms { awaited: "finish using it", seconds: 20 },
        }
    }
}

#[derive(Default)]
pub struct Items {}

pub(super) const VERBS: &[Verb] = &[Verb {
    names: &["use"],
    usage: "NAME",
    help: "use the nearest object whose name holds NAME",
    run: using::use_nearest,
}];

pub(super) const QUERIES: &[Query] = &[];

pub(super) fn obey(game: &mut Game, command: Command) -> Outcome {
    match (command, game.selected().map(|object| object.id())) {
        (_, Some(object)) => using::send_use(object, &mut game.outbox),
        (Command::UseSelectedOrNearest, None) => using::use_nearest(game, "")?,
        (Command::UseSelected, None) => {}
    }
    Ok(())
}

pub(super) fn hear(game: &mut Game, news: &News) {
    if let News::Event(GameEvent::Item(ItemEvent::UseDone { error })) = news {
        game.outbox.answered(Wait::Use);
        game.outbox.show(Line::of_error(*error, ""));
    }
}
