//! The bars that are always on screen.

use egui::{Ui, vec2};

use crate::game::Game;
use crate::game::sheet::{Gauge, Stat};
use crate::ui::{Desk, Hue, theme, widgets};

const WIDTH: f32 = 240.0;

pub(super) fn show(ui: &mut Ui, desk: &Desk, game: &Game) {
    ui.spacing_mut().item_spacing.y = 3.0;
    for (vital, hue) in Stat::VITALS.into_iter().zip([Hue::Red, Hue::Gold, Hue::Blue]) {
        let Gauge { current, maximum } = game.figures().vital(vital);
        let words = format!("{}  {current} / {maximum}", Stat::Vital(vital).name(game.tables()));
        widgets::bar(ui, vec2(WIDTH, 17.0), current as f32 / maximum as f32, desk.hue(hue), words);
    }
    if let Some((earned, span)) = game.figures().level_progress() {
        let bar = widgets::bar(ui, vec2(WIDTH, 6.0), earned as f32 / span as f32, theme::TEXT, "");
        widgets::tip(bar, || next_level(game).1);
    }
}

/// How far along the way it is, from 0 to 1 and in words.
pub(super) fn next_level(game: &Game) -> (f32, String) {
    game.figures().level_progress().map_or((1.0, "The highest level".into()), |(earned, span)| {
        let words = format!("{} experience to level {}", widgets::number(span - earned), game.sheet().level() + 1);
        (earned as f32 / span as f32, words)
    })
}
