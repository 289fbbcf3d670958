//! The screens between logging in and entering the world.

mod abilities;
mod form;
mod looks;
mod roster;

use egui::{Align, Label, Layout, Rect, RichText, Ui, UiBuilder, Vec2, vec2};

use self::{form::Form, roster::Roster};
use super::{Desk, Hue, theme, widgets};
use crate::game::login::Lobby;
use crate::game::{Command, Game, Stage};

#[derive(Default)]
pub struct Panels {
    roster: Roster,
    /// It outlasts a refusal, and a look back at the list.
    form: Option<Form>,
    is_creating: bool,
}

impl Panels {
    pub fn show(&mut self, desk: &mut Desk, game: &Game) {
        desk.screen(|ui, desk| match (game.stage(), &mut self.form) {
            (Stage::Choosing(lobby), Some(form)) if self.is_creating => {
                self.is_creating = form.show(ui, desk, game, lobby);
            }
            (Stage::Choosing(lobby), _) => {
                if self.roster.show(ui, desk, game, lobby) {
                    self.form = self.form.take().or_else(|| Form::new(game.tables()));
                    self.is_creating = true;
                }
            }
            _ => {
                (self.form, self.is_creating) = (None, false);
                wait(ui, desk, game);
            }
        });
    }
}

fn wait(ui: &mut Ui, desk: &mut Desk, game: &Game) {
    let Some(awaited) = game.login_awaits() else { return };
    centred_card(ui, vec2(420.0, 96.0), |ui| {
        ui.with_layout(Layout::top_down(Align::Center), |ui| {
            ui.heading(game.character().unwrap_or("Connecting"));
            ui.label(waiting_for(awaited));
            ui.add_space(10.0);
            if ui.button("Disconnect").clicked() {
                desk.send(Command::LogOut);
            }
        });
    });
}

fn waiting_for(awaited: &str) -> RichText {
    RichText::new(format!("Waiting for the server to {awaited}…")).color(theme::FAINT)
}

/// What is awaited, or else why the last request failed. Returns whether there was either.
fn report(ui: &mut Ui, desk: &Desk, game: &Game, lobby: &Lobby) -> bool {
    let problem = || lobby.problem.as_ref().map(|problem| RichText::new(problem).color(desk.hue(Hue::Orange)));
    game.login_awaits().map(waiting_for).or_else(problem).map(|words| ui.add(Label::new(words).wrap())).is_some()
}

/// `size` is that of the contents.
fn centred_card<R>(ui: &mut Ui, size: Vec2, contents: impl FnOnce(&mut Ui) -> R) -> R {
    let rect = Rect::from_center_size(ui.max_rect().center(), size + Vec2::splat(30.0));
    widgets::card(&mut ui.new_child(UiBuilder::new().max_rect(rect)), |ui| {
        ui.set_min_size(size);
        contents(ui)
    })
}
