//! What a script can ask about items.

use serde_json::{Value, json};

use super::{Belongings, SHORTCUTS, amount};
use crate::entity::EntityView;
use crate::game::{Game, Query};

pub(in crate::game) const QUERIES: &[Query] = &[
    Query { name: "inventory", help: "what you carry and wear", run: |game, _| Ok(inventory(game.belongings())) },
    Query { name: "container", help: "the opened corpse or chest", run: |game, _| Ok(container(game)) },
    Query { name: "appraisal", help: "what /examine last revealed", run: |game, _| Ok(json!(game.items.report())) },
    Query { name: "book", help: "the book that is open", run: |game, _| Ok(json!(game.items.book())) },
    Query {
        name: "shortcuts",
        help: "the id on each of the 18 shortcuts",
        run: |game, _| Ok((0..SHORTCUTS).map(|index| json!(game.shortcut(index))).collect()),
    },
    Query { name: "question", help: "what /yes would agree to", run: |game, _| Ok(json!(game.items.question())) },
];

fn inventory(belongings: Belongings) -> Value {
    let carried: Value = belongings.carried().map(|it| item(belongings, it)).collect();
    let worn: Value = belongings.equipment().map(|(it, _)| item(belongings, it)).collect();
    json!({ "carried": carried, "worn": worn, "free_slots": belongings.free_slots() })
}

fn container(game: &Game) -> Value {
    let belongings = game.belongings();
    let Some(opened) = belongings.opened().and_then(|opened| game.entities.get(opened)) else { return Value::Null };
    let contents: Value = belongings.contents(opened.id()).map(|it| item(belongings, it)).collect();
    json!({ "id": opened.id(), "name": opened.name(), "contents": contents })
}

fn item(belongings: Belongings, item: EntityView) -> Value {
    let weenie = item.weenie();
    json!({
        "id": item.id(),
        "name": item.name(),
        "class": weenie.class,
        "type": weenie.item_type,
        "amount": amount(weenie),
        "value": weenie.value,
        "burden": weenie.burden,
        "uses": weenie.structure,
        "place": belongings.place(item.id()),
    })
}
