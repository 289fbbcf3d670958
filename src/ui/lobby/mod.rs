//! The screens between logging in and entering the world.

use super::{Desk, widgets};
use crate::game::{Game, Stage, login};

#[derive(Default)]
pub struct Panels {}

impl Panels {
    pub fn show(&mut self, desk: &mut Desk, game: &Game) {
        desk.screen(|ui, desk| match game.stage() {
            Stage::Choosing(characters) => widgets::card(ui, |ui| {
                widgets::heading(ui, "Choose a character");
                for (id, name) in characters {
                    if widgets::primary(ui, name).clicked() {
                        desk.send(login::Command::Choose(*id));
                    }
                }
            }),
            _ => _ = ui.centered_and_justified(|ui| ui.heading("Connecting…")),
        });
    }
}
