//! The shortcut bar. Dragging from it moves only the shortcut, never the thing.

use egui::{Ui, Vec2};

use super::cell::{self, Dragged};
use crate::codec::ObjectId;
use crate::game::Game;
use crate::game::items::{Command, SHORTCUTS};
use crate::input::Action;
use crate::ui::{Desk, Hud, Slot, widgets};

const ROW: usize = SHORTCUTS / 2;

#[derive(Clone, Copy)]
struct Lifted {
    index: usize,
    object: ObjectId,
}

pub fn show(desk: &mut Desk, game: &Game) {
    desk.hud(Hud::Shortcuts, |ui, desk| {
        ui.spacing_mut().item_spacing = Vec2::splat(3.0);
        for first in [0, ROW] {
            ui.horizontal(|ui| (first..first + ROW).for_each(|index| shortcut(ui, desk, game, index)));
        }
    });
    if let Some((lifted, _)) = desk.dropped_on_world::<Lifted>() {
        desk.send(Command::SetShortcut { index: lifted.index, object: None });
    }
}

fn shortcut(ui: &mut Ui, desk: &mut Desk, game: &Game, index: usize) {
    let (name, key) = (format!("Shortcut {}", index + 1), desk.key_for(Action::Shortcut(index as u8)));
    let look = Slot { name: &name, key: key.as_deref(), ..Slot::default() };
    let item = game.shortcut(index).and_then(|object| game.entities().get(object));
    let response = match item {
        Some(item) => {
            let (selected, cooldown) = (game.belongings().is_worn(item.id()), cell::cooldown(game, item.weenie()));
            cell::slot(ui, desk, item.weenie(), Slot { selected, cooldown, ..look })
        }
        None => widgets::tip(desk.slot(ui, look), || "Drag something here from your inventory.".into()),
    };
    if let Some(object) = item.map(|item| item.id()) {
        widgets::drag(&response, Lifted { index, object });
        match () {
            _ if response.secondary_clicked() => desk.send(Command::Examine(object)),
            // The habit of a double click must not drink two potions.
            _ if response.clicked() && !response.double_clicked() => desk.send(Command::Shortcut(index)),
            _ => {}
        }
    }
    let from_bar = widgets::dropped::<Lifted>(&response).map(|lifted| lifted.object);
    if let Some(object) = from_bar.or(widgets::dropped::<Dragged>(&response).map(|dragged| dragged.object)) {
        desk.send(Command::SetShortcut { index, object: Some(object) });
    }
}
