//! The row of buttons that open the windows.

use egui::{Button, RichText, Role, Ui, WidgetInfo, vec2};

use super::theme::BRASS;
use super::{Desk, Hud, Window};
use crate::game::login;
use crate::input::Action;

const BUTTONS: [(char, Action); 10] = [
    ('\u{F290}', Action::Inventory),
    ('\u{F007}', Action::Attributes),
    ('\u{F005}', Action::Skills),
    ('\u{F0D0}', Action::Spellbook),
    ('\u{F0C0}', Action::Fellowship),
    ('\u{F024}', Action::Allegiance),
    ('\u{F279}', Action::Map),
    ('\u{F013}', Action::Options),
    ('\u{F128}', Action::Help),
    ('\u{F08B}', Action::LogOut),
];

pub fn show(desk: &mut Desk) {
    desk.hud(Hud::Menu, |ui, desk| {
        ui.spacing_mut().button_padding = vec2(0.0, 0.0);
        ui.spacing_mut().item_spacing.x = 3.0;
        ui.horizontal(|ui| BUTTONS.into_iter().for_each(|(symbol, action)| button(ui, desk, symbol, action)));
    });
}

pub fn ask_to_log_out(desk: &mut Desk) {
    desk.confirm("Log out, and go back to your characters?", login::Command::Leave);
}

fn button(ui: &mut Ui, desk: &mut Desk, symbol: char, action: Action) {
    let window = Window::toggled_by(action);
    let is_open = window.is_some_and(|window| desk.is_open(window));
    let face = RichText::new(symbol).size(16.0).color(if is_open { egui::Color32::WHITE } else { BRASS });
    let response = ui.add_sized([29.7, 30.0], Button::new(face).selected(is_open));
    response.widget_info(|| WidgetInfo::selected(Role::Button, true, is_open, format!("Menu: {}", action.label())));
    let response = response.on_hover_ui(|ui| {
        ui.label(desk.key_for(action).map_or(action.label(), |key| format!("{} ({key})", action.label())));
    });
    match window {
        _ if !response.clicked() => {}
        Some(window) => desk.toggle(window),
        None => ask_to_log_out(desk),
    }
}
