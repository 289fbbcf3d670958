//! Letting go of a thing over the world. A slip of the hand must never lose it, so parting with it takes a yes, or Ctrl.

use super::cell::Dragged;
use crate::codec::ObjectId;
use crate::game::items::{self, Destination, ItemType};
use crate::game::sheet::Switch;
use crate::game::{Game, trade};
use crate::ui::Desk;

pub fn take_drop(desk: &mut Desk, game: &Game) {
    let Some((dragged, target)) = desk.dropped_on_world::<Dragged>() else { return };
    let (belongings, Some(item)) = (game.belongings(), game.entities().get(dragged.object)) else { return };
    let what = items::title_of(item.weenie(), dragged.amount.unwrap_or(items::amount(item.weenie())));
    let owned = belongings.owns(item.id());
    let (question, to) = match target.and_then(|target| game.entities().get(target)) {
        Some(me) if me.id() == belongings.main_pack() => {
            let wearable = owned && !items::possible_slots(item.weenie()).is_empty();
            return desk.send(dragged.to(if wearable { Destination::Body(None) } else { Destination::Packs }));
        }
        _ if !owned => return,
        Some(other) if other.id().is_player() && dragged.amount.is_none() && is_for_barter(game, other.id()) => {
            return desk.send(trade::Command::Barter { partner: other.id(), offering: Some(item.id()) });
        }
        Some(other) if other.weenie().item_type.contains(ItemType::CREATURE) => {
            (format!("Give the {what} to {}?", other.name()), Destination::Recipient(other.id()))
        }
        Some(chest) if belongings.opened() == Some(chest.id()) => (
            format!("Put the {what} in the {}?", chest.name()),
            Destination::Container { container: chest.id(), place: 0 },
        ),
        _ => (format!("Drop the {what} on the ground?"), Destination::Ground),
    };
    if desk.context().input(|input| input.modifiers.ctrl) {
        desk.send(dragged.to(to));
    } else {
        desk.confirm(format!("{question}\nHold Ctrl as you let go, and you will not be asked."), dragged.to(to));
    }
}

/// A thing that is meant for the trade must not be given outright.
fn is_for_barter(game: &Game, player: ObjectId) -> bool {
    game.sheet().is_on(Switch::DragOpensTrade) || game.trade().barter().is_some_and(|barter| barter.partner == player)
}
