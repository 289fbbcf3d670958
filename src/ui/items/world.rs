//! Letting go of a thing over the world. A slip of the hand must never lose it, so parting with it takes a yes, or Ctrl.

use super::cell::Dragged;
use crate::game::Game;
use crate::game::items::{self, Destination, ItemType};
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
