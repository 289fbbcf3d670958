//! The fellowship, allegiance, friends and house windows.

mod allegiance;
mod fellowship;
mod friends;
mod house;

use egui::{Align, Button, Key, Layout, RichText, TextEdit, Ui};

use super::{Desk, Hue, Window, theme};
use crate::entity::EntityView;
use crate::game::sheet::{self, Switch};
use crate::game::{Command, Game, society};

/// Of a row that names one person, in points.
const ROW_HEIGHT: f32 = 26.0;

#[derive(Default)]
pub struct Panels {
    fellowship: fellowship::Panel,
    allegiance: allegiance::Panel,
    friends: friends::Panel,
    house: house::Panel,
    /// Whether the allegiance and house windows showed in the last frame.
    was_shown: [bool; 2],
    signs_read: u32,
}

impl Panels {
    pub fn show(&mut self, desk: &mut Desk, game: &Game) {
        let signs_read = game.society().housing().signs_read;
        if std::mem::replace(&mut self.signs_read, signs_read) != signs_read {
            desk.open(Window::House);
        }
        self.refresh_on_opening(desk);
        desk.window(Window::Fellowship, |ui, desk| self.fellowship.show(ui, desk, game));
        desk.window(Window::Allegiance, |ui, desk| self.allegiance.show(ui, desk, game));
        desk.window(Window::Friends, |ui, desk| self.friends.show(ui, desk, game));
        desk.window(Window::House, |ui, desk| self.house.show(ui, desk, game));
    }

    fn refresh_on_opening(&mut self, desk: &mut Desk) {
        let asks = [
            (Window::Allegiance, society::Command::RefreshAllegiance),
            (Window::House, society::Command::RefreshHouse),
        ];
        for ((window, refresh), was_shown) in asks.into_iter().zip(&mut self.was_shown) {
            if !std::mem::replace(was_shown, desk.is_open(window)) && desk.is_open(window) {
                desk.send(refresh);
            }
        }
    }
}

fn type_line(desk: &mut Desk, line: impl Into<String>) {
    desk.send(Command::Type(line.into().into()));
}

/// A button that stands for a typed command.
fn command_button(ui: &mut Ui, desk: &mut Desk, label: &str, line: &str) {
    if ui.button(label).on_hover_text(line).clicked() {
        type_line(desk, line);
    }
}

/// A box with a button after it. Gives what was typed, once, at the button or at Enter.
fn field(ui: &mut Ui, text: &mut String, hint: &str, button: &str) -> Option<String> {
    let row = |ui: &mut Ui| {
        let clicked = ui.add_enabled(!text.trim().is_empty(), Button::new(button)).clicked();
        let edit = TextEdit::singleline(text).hint_text(RichText::new(hint).color(theme::FAINT));
        let response = ui.add(edit.desired_width(f32::INFINITY));
        ui.ctx().accesskit_node_builder(response.id, |node| node.set_label(hint));
        clicked || (response.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter)))
    };
    let is_done = ui.horizontal(|ui| on_the_right(ui, row)).inner;
    is_done.then(|| std::mem::take(text).trim().to_owned()).filter(|text| !text.is_empty())
}

fn on_the_right<R>(ui: &mut Ui, contents: impl FnOnce(&mut Ui) -> R) -> R {
    ui.with_layout(Layout::right_to_left(Align::Center), contents).inner
}

fn switch(ui: &mut Ui, desk: &mut Desk, game: &Game, switch: Switch) {
    let mut is_on = game.sheet().is_on(switch);
    if ui.checkbox(&mut is_on, switch.label()).changed() {
        desk.send(sheet::Command::SetSwitch(switch, is_on));
    }
}

/// A filled or hollow dot, and a name that starts a tell if its owner is online.
fn person(ui: &mut Ui, desk: &Desk, name: &str, online: bool) {
    let centre = ui.allocate_space(egui::vec2(12.0, 12.0)).1.center();
    if !online {
        ui.painter().circle_stroke(centre, 3.5, (1.0, theme::FAINT));
        ui.label(RichText::new(name).color(theme::FAINT)).on_hover_text("Offline");
        return;
    }
    ui.painter().circle_filled(centre, 4.0, desk.hue(Hue::BrightGreen));
    if ui.link(RichText::new(name).color(theme::TEXT)).on_hover_text("Online. Click to send a tell.").clicked() {
        super::chat::start_tell(ui.ctx(), name);
    }
}

/// The selection, if it is another player.
fn selected_player(game: &Game) -> Option<EntityView<'_>> {
    let player = game.entities().player()?.id();
    game.selected().filter(|selected| selected.id().is_player() && selected.id() != player)
}

/// A button that names the selected player, and gives them when it is clicked.
fn act_on<'a>(ui: &mut Ui, verb: &str, player: Option<EntityView<'a>>) -> Option<EntityView<'a>> {
    let label = format!("{verb} {}", player.map_or("the selected player", EntityView::name));
    let response = ui.add_enabled(player.is_some(), Button::new(label));
    player.filter(|_| response.on_disabled_hover_text("Select another player first.").clicked())
}
