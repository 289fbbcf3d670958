//! Spells: the book, the bars, components and casting.

use serde::{Deserialize, Serialize};

use super::{Game, News, Outcome, Query, Terms, Verb};

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Command {}

#[derive(Debug, Clone, PartialEq, Serialize)]
#[serde(tag = "event", rename_all = "snake_case")]
pub enum Event {}

#[derive(Debug, Clone, Copy, PartialEq, Eq, strum::EnumIter)]
pub enum Wait {}

impl Wait {
    pub(super) fn terms(self) -> Terms {
        match self {}
    }
}

#[derive(Default)]
pub struct Magic {}

pub(super) const VERBS: &[Verb] = &[];

pub(super) const QUERIES: &[Query] = &[];

pub(super) fn obey(_: &mut Game, command: Command) -> Outcome {
    match command {}
}

pub(super) fn hear(_: &mut Game, _: &News) {}
