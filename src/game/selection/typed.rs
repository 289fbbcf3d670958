//! The commands and queries for selecting.

use serde_json::{Value, json};

use super::nearby::neighbours;
use super::{Command, Kind, Step, obey};
use crate::entity::EntityView;
use crate::game::verb::first_word;
use crate::game::{Game, Outcome, Query, Verb};

pub(in crate::game) const VERBS: &[Verb] = &[
    Verb {
        names: &["select"],
        usage: "NAME|me|none|previous|attacker",
        help: "select something, nothing, what was selected before, or your last attacker",
        run: select,
    },
    Verb {
        names: &["target"],
        usage: "monster|player|item|corpse|blip|fellow [nearest|previous|next]",
        help: "select one of those around you, in order of distance",
        run: target,
    },
];

pub(in crate::game) const QUERIES: &[Query] = &[
    Query {
        name: "selection",
        help: "the selected object, or null",
        run: |game, _| Ok(game.selected().map_or(Value::Null, |entity| describe(game, entity))),
    },
    Query { name: "nearby", help: "[KIND]: everything within radar range, nearest first", run: nearby },
];

fn select(game: &mut Game, text: &str) -> Outcome {
    let command = match &*text.to_lowercase() {
        "none" => Command::Select(None),
        "previous" => Command::Previous,
        "attacker" => Command::LastAttacker,
        _ => Command::Select(Some(game.find(text)?)),
    };
    obey(game, command)
}

fn target(game: &mut Game, text: &str) -> Outcome {
    let (group, step) = first_word(text);
    let group = group.parse().map_err(|_| "Say which: monster, player, item, corpse, blip or fellow.")?;
    let step = if step.is_empty() { Ok(Step::Nearest) } else { step.parse() };
    obey(game, Command::Cycle { group, step: step.map_err(|_| "Say which: nearest, previous or next.")? })
}

fn nearby(game: &Game, kind: &str) -> Outcome<Value> {
    let kind: Option<Kind> = (!kind.is_empty()).then(|| kind.parse()).transpose().map_err(
        |_| "The kinds are player, monster, pet, vendor, npc, corpse, portal, lifestone, door, fixture and item.",
    )?;
    let all = neighbours(game).into_iter().map(|neighbour| neighbour.entity);
    let wanted = all.filter(|entity| kind.is_none_or(|kind| kind == Kind::of(entity.weenie())));
    Ok(wanted.map(|entity| describe(game, entity)).collect())
}

fn describe(game: &Game, entity: EntityView) -> Value {
    json!({
        "id": entity.id(),
        "name": entity.name(),
        "class": entity.weenie().class,
        "kind": Kind::of(entity.weenie()),
        "position": entity.position(),
        "distance": game.distance_to(entity),
        "health": game.selection.health(entity),
    })
}
