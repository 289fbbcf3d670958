//! The selected object: its name, distance and health.

use egui::{Align, Button, Label, Layout, RichText, Ui, vec2};

use super::key_button;
use crate::entity::EntityView;
use crate::game::selection::Kind;
use crate::game::{Game, items};
use crate::input::Action;
use crate::ui::{Desk, Hud, Hue, theme, widgets};

const WIDTH: f32 = 270.0;
const HEALTH_HEIGHT: f32 = 16.0;

pub(super) fn show(desk: &mut Desk, game: &Game) {
    let Some(target) = game.selected() else { return };
    desk.hud(Hud::Target, |ui, desk| {
        ui.set_width(WIDTH);
        ui.horizontal(|ui| ui.with_layout(Layout::right_to_left(Align::Center), |ui| name(ui, game, target)));
        ui.horizontal(|ui| ui.with_layout(Layout::right_to_left(Align::Center), |ui| state(ui, desk, game, target)));
    });
}

fn name(ui: &mut Ui, game: &Game, target: EntityView) {
    if let Some(metres) = game.distance_to(target).filter(|&metres| metres > 0.0) {
        ui.label(RichText::new(format!("{metres:.0} m")).color(theme::FAINT));
    }
    ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
        let name = RichText::new(items::title(target.weenie())).font(theme::title(15.0)).color(theme::BRASS);
        ui.add(Label::new(name).truncate());
    });
}

fn state(ui: &mut Ui, desk: &mut Desk, game: &Game, target: EntityView) {
    let kind = Kind::of(target.weenie());
    let mut offer = |label: &str, action, command: items::Command| {
        if key_button(ui, desk, Button::new(label).small(), action).clicked() {
            desk.send(command);
        }
    };
    offer("Examine", Action::Examine, items::Command::ExamineSelected);
    if !matches!(kind, Kind::Monster | Kind::Player | Kind::Pet) {
        offer("Use", Action::Use, items::Command::UseSelected);
    }
    if kind == Kind::Item && !game.belongings().owns(target.id()) {
        offer("Pick up", Action::PickUp, items::Command::PickUpSelected);
    }
    if let Some(health) = game.selection().health(target) {
        // Whatever still stands shows at least 1%.
        let text = format!("{}%", (health * 100.0).round().max(health.ceil()));
        widgets::bar(ui, vec2(ui.available_width(), HEALTH_HEIGHT), health, desk.hue(Hue::Red), &text);
    }
}
