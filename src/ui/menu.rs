//! The row of buttons that open the windows.

use egui::{Button, Color32, RichText, Role, Ui, Vec2, WidgetInfo, vec2};

use super::theme::BRASS;
use super::{Desk, Hud, Window};
use crate::game::{Command, login};
use crate::input::Action;

const WINDOWS: [(char, Action); 9] = [
    ('\u{F290}', Action::Inventory),
    ('\u{F007}', Action::Attributes),
    ('\u{F005}', Action::Skills),
    ('\u{F0D0}', Action::Spellbook),
    ('\u{F0C0}', Action::Fellowship),
    ('\u{F024}', Action::Allegiance),
    ('\u{F279}', Action::Map),
    ('\u{F013}', Action::Options),
    ('\u{F128}', Action::Help),
];

/// In points. The row is then as wide as the inventory above it.
const BUTTON: Vec2 = vec2(27.6, 30.0);

pub fn show(desk: &mut Desk) {
    desk.hud(Hud::Menu, |ui, desk| {
        ui.spacing_mut().button_padding = Vec2::ZERO;
        ui.spacing_mut().item_spacing.x = 2.0;
        ui.horizontal(|ui| buttons(ui, desk));
    });
}

pub fn ask_to_log_out(desk: &mut Desk) {
    desk.confirm("Log out, and go back to your characters?", login::Command::Leave);
}

fn buttons(ui: &mut Ui, desk: &mut Desk) {
    for (symbol, action) in WINDOWS {
        let Some(window) = Window::toggled_by(action) else { continue };
        if button(ui, symbol, &action.label(), desk.key_for(action), desk.is_open(window)) {
            desk.toggle(window);
        }
    }
    if button(ui, '\u{F0AC}', "Servers", None, false) {
        desk.confirm("Log out, and go to the list of servers?", Command::Type("/servers".into()));
    }
    if button(ui, '\u{F08B}', "Log out", desk.key_for(Action::LogOut), false) {
        ask_to_log_out(desk);
    }
}

/// Returns whether it was clicked.
fn button(ui: &mut Ui, symbol: char, name: &str, key: Option<String>, is_down: bool) -> bool {
    let face = RichText::new(symbol).size(16.0).color(if is_down { Color32::WHITE } else { BRASS });
    let response = ui.add_sized(BUTTON, Button::new(face).selected(is_down));
    response.widget_info(|| WidgetInfo::selected(Role::Button, true, is_down, format!("Menu: {name}")));
    response.on_hover_text(key.map_or(name.to_owned(), |key| format!("{name} ({key})"))).clicked()
}
