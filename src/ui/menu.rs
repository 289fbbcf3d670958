//! The row of buttons that open the windows.

use egui::{Align2, Color32, FontId, Role, Sense, StrokeKind, Ui, Vec2, WidgetInfo, vec2};

use super::theme::BRASS;
use super::{Desk, Hud, Window, widgets};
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
        if button(ui, desk, symbol, Some(action), || action.label(), desk.is_open(window)) {
            desk.toggle(window);
        }
    }
    if button(ui, desk, '\u{F0AC}', None, || "Servers".into(), false) {
        desk.confirm("Log out, and go to the list of servers?", Command::Type("/servers".into()));
    }
    if button(ui, desk, '\u{F08B}', Some(Action::LogOut), || "Log out".into(), false) {
        ask_to_log_out(desk);
    }
}

/// Returns whether it was clicked. These show in every frame, and egui's own button costs several times as much.
fn button(
    ui: &mut Ui,
    desk: &Desk,
    symbol: char,
    key: Option<Action>,
    name: impl Fn() -> String,
    is_down: bool,
) -> bool {
    let (rect, response) = ui.allocate_exact_size(BUTTON, Sense::click());
    let look = ui.style().interact_selectable(&response, is_down);
    ui.painter().rect(rect, look.corner_radius, look.weak_bg_fill, look.bg_stroke, StrokeKind::Inside);
    let ink = if is_down { Color32::WHITE } else { BRASS };
    ui.painter().text(rect.center(), Align2::CENTER_CENTER, symbol, FontId::proportional(16.0), ink);
    response.widget_info(|| WidgetInfo::selected(Role::Button, true, is_down, format!("Menu: {}", name())));
    let words = || key.and_then(|action| desk.key_for(action)).map_or(name(), |key| format!("{} ({key})", name()));
    widgets::tip(response, words).clicked()
}
