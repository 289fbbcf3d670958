//! The target and the attack bar.

use super::{Desk, Hud};
use crate::game::{Game, selection};
use crate::input::Gesture;

#[derive(Default)]
pub struct Panels {}

impl Panels {
    pub fn show(&mut self, desk: &mut Desk, game: &Game) {
        if let Some(selected) = game.selected() {
            desk.hud(Hud::Target, |ui, _| ui.label(selected.name()));
        }
    }

    pub fn act(&mut self, gesture: Gesture, desk: &mut Desk, _: &Game) -> bool {
        let Gesture::Click(object) = gesture else { return false };
        desk.send(selection::Command::Select(object));
        true
    }
}
