//! The window of friends, and of those who are squelched.

use egui::{RichText, Ui};

use super::{ROW_HEIGHT, field, on_the_right, person, switch, type_line};
use crate::game::Game;
use crate::game::sheet::Switch;
use crate::game::society::Command;
use crate::ui::{Desk, theme, widgets};

#[derive(Default)]
pub struct Panel {
    shows_squelches: bool,
    name: String,
}

impl Panel {
    pub fn show(&mut self, ui: &mut Ui, desk: &mut Desk, game: &Game) {
        widgets::tabs(ui, &mut self.shows_squelches, [(false, "Your friends"), (true, "Squelched")]);
        let (button, command) = if self.shows_squelches { ("Squelch", "/squelch") } else { ("Add", "/friends add") };
        if let Some(name) = field(ui, &mut self.name, "A player's name", button) {
            type_line(desk, format!("{command} {name}"));
        }
        if self.shows_squelches { show_squelches(ui, desk, game) } else { show_friends(ui, desk, game) }
    }
}

fn show_friends(ui: &mut Ui, desk: &mut Desk, game: &Game) {
    let friends = game.society().friends();
    switch(ui, desk, game, Switch::AppearOffline);
    ui.separator();
    if friends.is_empty() {
        widgets::note(ui, "Add a friend, and you are told when they come and go.");
    }
    widgets::rows(ui, "friends", ROW_HEIGHT, friends.len(), |ui, index| {
        let friend = &friends[index];
        person(ui, desk, &friend.name, friend.online);
        if on_the_right(ui, |ui| ui.small_button("Remove")).clicked() {
            desk.send(Command::Unfriend(friend.id));
        }
    });
}

fn show_squelches(ui: &mut Ui, desk: &mut Desk, game: &Game) {
    let squelches = game.chat().squelches();
    widgets::note(ui, format!("Filtered from everybody, with /filter: {}.", squelches.filtered));
    ui.separator();
    widgets::rows(ui, "squelches", ROW_HEIGHT, squelches.players.len(), |ui, index| {
        let player = &squelches.players[index];
        ui.label(&player.name);
        on_the_right(ui, |ui| {
            if ui.small_button("Hear again").clicked() {
                let flag = if player.whole_account { "-account " } else { "" };
                type_line(desk, format!("/unsquelch {flag}{}", player.name));
            }
            let what = if player.whole_account { "whole account".into() } else { player.types.to_string() };
            ui.add(egui::Label::new(RichText::new(what).small().color(theme::FAINT)).truncate());
        });
    });
}
