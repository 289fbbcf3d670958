//! The list of an account's characters.

use egui::{Align, Button, Label, Layout, RichText, Ui, vec2};

use super::{centred_card, report};
use crate::codec::ObjectId;
use crate::game::login::{Character, Command, Design, Lobby};
use crate::game::{self, Game};
use crate::ui::{Desk, Hue, theme, widgets};

const WIDTH: f32 = 440.0;
const LIST_HEIGHT: f32 = 345.0;

#[derive(Default)]
pub(super) struct Roster {
    selected: Option<ObjectId>,
}

impl Roster {
    /// Returns whether the player wants to make a character.
    pub fn show(&mut self, ui: &mut Ui, desk: &mut Desk, game: &Game, lobby: &Lobby) -> bool {
        // The server lists the one that was played last first.
        let chosen = lobby.characters.iter().find(|it| Some(it.guid) == self.selected).or(lobby.characters.first());
        centred_card(ui, vec2(WIDTH, LIST_HEIGHT + 120.0), |ui| {
            widgets::heading(ui, if lobby.server.is_empty() { "Characters" } else { &lobby.server });
            let places = format!("{} of {} characters", lobby.characters.len(), lobby.slots);
            widgets::fact(ui, format!("Account {}", lobby.account), places);
            ui.add_space(4.0);
            let is_idle = game.login_awaits().is_none();
            ui.allocate_ui(vec2(WIDTH, LIST_HEIGHT), |ui| {
                if let Some(warning) = lobby.warning() {
                    ui.add(Label::new(RichText::new(warning).color(desk.hue(Hue::Gold))).wrap());
                }
                widgets::rows(ui, "characters", 30.0, lobby.characters.len(), |ui, index| {
                    let character = &lobby.characters[index];
                    self.row(ui, desk, character, Some(character) == chosen);
                });
            });
            ui.add_space(6.0);
            let wants_new = ui.horizontal(|ui| {
                let wants_new = ui.add_enabled_ui(is_idle, |ui| buttons(ui, desk, game, lobby, chosen)).inner;
                ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                    if ui.button("Disconnect").clicked() {
                        desk.send(game::Command::LogOut);
                    }
                });
                wants_new
            });
            report(ui, desk, game, lobby);
            wants_new.inner
        })
    }

    fn row(&mut self, ui: &mut Ui, desk: &mut Desk, character: &Character, is_chosen: bool) {
        let response = widgets::row(ui, &character.name, is_chosen);
        let colour = if character.deleted { theme::FAINT } else { theme::TEXT };
        ui.add(Label::new(RichText::new(&character.name).font(theme::title(17.0)).color(colour)).truncate());
        if character.deleted {
            ui.weak("(deleted)");
        }
        if response.clicked() {
            self.selected = Some(character.guid);
        }
        if response.double_clicked() {
            desk.send(Command::Choose(character.guid));
        }
    }
}

fn buttons(ui: &mut Ui, desk: &mut Desk, game: &Game, lobby: &Lobby, chosen: Option<&Character>) -> bool {
    match chosen {
        Some(&Character { guid, deleted: true, .. }) => {
            let restore = widgets::primary(ui, "Restore");
            if restore.clicked() {
                desk.send(Command::Restore(guid));
            }
        }
        Some(Character { guid, name, .. }) => {
            if widgets::primary(ui, "Enter world").clicked() {
                desk.send(Command::Choose(*guid));
            }
            if ui.button("Delete").clicked() {
                let question =
                    format!("Delete {name} and all that it owns? It can be restored only for a short while.");
                desk.confirm(question, Command::Delete(*guid));
            }
        }
        None => {}
    }
    let obstacle = match Design::new(game.tables()) {
        None => Some("The game files offer no heritage to choose."),
        Some(_) => (!lobby.has_room()).then_some("The account has as many characters as the server allows."),
    };
    let button = ui.add_enabled(obstacle.is_none(), Button::new("New character"));
    button.on_disabled_hover_text(obstacle.unwrap_or_default()).clicked()
}
