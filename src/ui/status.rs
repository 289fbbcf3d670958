//! The small panels that say where the player is and what the game is waiting for.

use egui::{Align2, Context, Label, RichText};
use glam::Vec2;

use super::theme::{self, panel};
use crate::codec::ObjectId;
use crate::game::{Command, Game, Link, Stage};
use crate::space::{BLOCK_SIZE, Position};

/// Players' coordinates count in these, in metres, from the middle of the map.
const MAP_UNIT: f32 = 240.0;
const MAP_MIDDLE: f32 = 102.0;

pub fn banner(context: &Context, game: &Game) {
    let text = match game.stage() {
        Stage::Connecting => "Connecting…",
        Stage::Entering => "Entering the world…",
        Stage::LoggingOut => "Logging out… Close the window again to leave at once.",
        _ if game.link().quiet => "The server has stopped answering…",
        _ => return,
    };
    panel(context, "banner", Align2::CENTER_TOP, |ui| ui.add(Label::new(RichText::new(text).heading()).extend()));
}

pub fn choose_character(context: &Context, characters: &[(ObjectId, String)]) -> Option<Command> {
    panel(context, "characters", Align2::CENTER_CENTER, |ui| {
        ui.heading("Choose a character");
        let mut chosen = None;
        for (id, name) in characters {
            if ui.add_sized([260.0, 32.0], egui::Button::new(name)).clicked() {
                chosen = Some(crate::game::login::Command::Choose(*id).into());
            }
        }
        chosen
    })
}

pub fn location(context: &Context, game: &Game) {
    let Some(position) = game.entities().player().and_then(|player| player.position()) else { return };
    let place = if position.cell.is_outdoor() { coordinates(&position) } else { "Indoors".to_owned() };
    panel(context, "location", Align2::RIGHT_TOP, |ui| {
        ui.add(Label::new(place).extend().selectable(false));
        if let Link { round_trip: Some(round_trip), loss, .. } = game.link() {
            let quality = format!("{} ms, {:.0}% loss", round_trip.as_millis(), loss * 100.0);
            ui.add(Label::new(RichText::new(quality).small().color(theme::FAINT)).extend().selectable(false));
        }
    });
}

pub fn selection(context: &Context, game: &Game) {
    if let Some(selected) = game.selected() {
        let name = Label::new(RichText::new(selected.name()).color(theme::BRASS)).extend().selectable(false);
        panel(context, "selection", Align2::LEFT_TOP, |ui| ui.add(name));
    }
}

pub fn jump_bar(context: &Context, game: &Game) {
    if let Some(charge) = game.entities().jump_charge() {
        let bar = egui::ProgressBar::new(charge).desired_width(180.0).desired_height(10.0).fill(theme::BRASS);
        panel(context, "jump", Align2::CENTER_BOTTOM, |ui| ui.add(bar));
    }
}

pub fn key_hints(context: &Context) {
    const HINTS: &str = "W run   X back   A D turn   Z C sidestep\nSpace jump   R use   Right-drag look   Wheel zoom";
    let hints = Label::new(RichText::new(HINTS).small().color(theme::FAINT)).extend().selectable(false);
    panel(context, "hints", Align2::RIGHT_BOTTOM, |ui| ui.add(hints));
}

/// As players write them: `42.1N, 33.6E`.
fn coordinates(position: &Position) -> String {
    let metres = position.cell.landblock().coords().as_vec2() * BLOCK_SIZE + position.frame.origin.truncate();
    let Vec2 { x: east, y: north } = metres / MAP_UNIT - MAP_MIDDLE;
    let (ns, ew) = (if north < 0.0 { 'S' } else { 'N' }, if east < 0.0 { 'W' } else { 'E' });
    format!("{:.1}{ns}, {:.1}{ew}", north.abs(), east.abs())
}

#[cfg(test)]
mod tests {
    use glam::{Quat, vec3};

    use super::*;
    use crate::space::CellId;

    #[test]
    fn coordinates_read_north_or_south_first() {
        let at = |cell| coordinates(&Position::new(CellId(cell), vec3(96.0, 24.0, 0.0), Quat::IDENTITY));
        assert_eq!([at(0xA9B4_0022), at(0x1020_0022)], ["42.1N, 33.6E", "76.3S, 88.8W"]);
    }
}
