//! The object that the player has picked out.

use serde::{Deserialize, Serialize};

use super::{Game, News, Outcome, Query, Verb};
use crate::codec::ObjectId;

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Command {
    Select(Option<ObjectId>),
}

#[derive(Debug, Clone, PartialEq, Serialize)]
#[serde(tag = "event", rename_all = "snake_case")]
pub enum Event {}

#[derive(Default)]
pub struct Selection {
    object: Option<ObjectId>,
}

impl Selection {
    pub fn object(&self) -> Option<ObjectId> {
        self.object
    }
}

pub(super) const VERBS: &[Verb] = &[];

pub(super) const QUERIES: &[Query] = &[];

pub(super) fn obey(game: &mut Game, Command::Select(object): Command) -> Outcome {
    game.selection.object = object;
    Ok(())
}

pub(super) fn hear(game: &mut Game, news: &News) {
    match *news {
        News::Removed(object) => _ = game.selection.object.take_if(|selected| *selected == object),
        News::Teleported => game.selection.object = None,
        _ => {}
    }
}
