//! The object that the player has picked out, and what is known of its health.

mod nearby;
mod typed;

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

pub use nearby::{Group, Kind, Step};
pub(super) use nearby::{is_selectable, step_through};
pub(super) use typed::{QUERIES, VERBS};

use super::{Game, News, Outcome};
use crate::codec::{MotionCommand, ObjectId};
use crate::entity::EntityView;
use crate::protocol::{CombatAction, CombatEvent, GameEvent, ObjectIdProperty, PropertyMessage};

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Command {
    Select(Option<ObjectId>),
    /// What was selected before this.
    Previous,
    LastAttacker,
    Cycle {
        group: Group,
        step: Step,
    },
}

#[derive(Debug, Clone, PartialEq, Serialize)]
#[serde(tag = "event", rename_all = "snake_case")]
pub enum Event {
    Selected {
        id: Option<ObjectId>,
    },
    /// From 0 to 1.
    TargetHealth {
        id: ObjectId,
        health: f32,
    },
}

#[derive(Default)]
pub struct Selection {
    object: Option<ObjectId>,
    previous: Option<ObjectId>,
    attacker: Option<ObjectId>,
    /// The creature whose health the server has been asked to keep sending.
    watched: Option<ObjectId>,
    /// As last heard, of each creature that has been selected and is still here.
    health: BTreeMap<ObjectId, f32>,
}

impl Selection {
    pub fn object(&self) -> Option<ObjectId> {
        self.object
    }

    /// From 0 to 1. It is kept up to date only while the creature is selected.
    pub fn health(&self, creature: EntityView) -> Option<f32> {
        let fallen =
            creature.intent().forward.command == MotionCommand::DEAD && Kind::of(creature.weenie()).is_creature();
        if fallen { Some(0.0) } else { self.health.get(&creature.id()).copied() }
    }

    /// A creature stays for as long as it takes to fall, before its corpse replaces it.
    pub fn is_dying(&self, creature: EntityView) -> bool {
        self.health(creature) == Some(0.0)
    }
}

impl Game {
    /// In metres from the player. `None` for what is in a pack.
    pub fn distance_to(&self, object: EntityView) -> Option<f32> {
        Some(self.entities.player()?.position()?.distance(&object.position()?))
    }
}

pub(super) fn obey(game: &mut Game, command: Command) -> Outcome {
    let present = |object: Option<ObjectId>| object.filter(|&object| game.entities.get(object).is_some());
    let object = match command {
        Command::Select(object) => present(object),
        Command::Previous => Some(present(game.selection.previous).ok_or("There is no earlier selection here.")?),
        Command::LastAttacker => Some(present(game.selection.attacker).ok_or("Nothing here has attacked you.")?),
        Command::Cycle { group, step } => {
            Some(step_through(game, group, step).ok_or_else(|| format!("There is no {group} nearby."))?)
        }
    };
    select(game, object);
    Ok(())
}

pub(super) fn select(game: &mut Game, object: Option<ObjectId>) {
    let Game { selection, entities, outbox, .. } = game;
    if selection.object == object {
        return;
    }
    // A player who has died comes back under the same id, and no news of that reaches those who have not selected them.
    if let Some(player) = selection.object.filter(|id| id.is_player() && selection.health.get(id) == Some(&0.0)) {
        selection.health.remove(&player);
    }
    selection.previous = std::mem::replace(&mut selection.object, object).or(selection.previous);
    outbox.emit(Event::Selected { id: object });
    let creature = object.filter(|&id| entities.get(id).is_some_and(|it| Kind::of(it.weenie()).is_creature()));
    if std::mem::replace(&mut selection.watched, creature) != creature {
        outbox.act(CombatAction::QueryHealth { object: creature.unwrap_or(ObjectId::NONE) });
    }
}

pub(super) fn hear(game: &mut Game, news: &News) {
    match *news {
        News::Event(&GameEvent::Combat(CombatEvent::UpdateHealth { object, health })) => {
            note_health(game, object, health);
        }
        News::Property(&PropertyMessage::PrivateUpdateObjectId {
            key: ObjectIdProperty::CURRENT_ATTACKER,
            value,
            ..
        }) => game.selection.attacker = Some(value),
        News::Removed(object) => {
            game.selection.health.remove(&object);
            if game.selection.object == Some(object) {
                select(game, None);
            }
        }
        News::Teleported => select(game, None),
        _ => {}
    }
}

fn note_health(game: &mut Game, id: ObjectId, health: f32) {
    let health = health.clamp(0.0, 1.0);
    let believable = !health.is_nan() && game.entities.get(id).is_some();
    // The server repeats it every few seconds.
    if believable && game.selection.health.insert(id, health) != Some(health) {
        game.outbox.emit(Event::TargetHealth { id, health });
    }
}
