//! The meter for power or accuracy, and the buttons for the three heights.

use egui::{Align, Button, Layout, Rect, RichText, Sense, Ui, pos2, vec2};

use super::{ATTACKS, BAR_WIDTH, key_button, mode_button};
use crate::game::Game;
use crate::game::combat::{Command, Height, Mode};
use crate::game::sheet::{self, Switch};
use crate::ui::{Desk, Hud, Hue, magic, theme, widgets};

const METER_HEIGHT: f32 = 18.0;
const BUTTON_HEIGHT: f32 = 24.0;
const MARKER_WIDTH: f32 = 4.0;

#[derive(Default)]
pub(super) struct AttackBar {
    /// The button that the pointer holds down, as it would a key.
    held: Option<Height>,
}

impl AttackBar {
    pub fn show(&mut self, desk: &mut Desk, game: &Game) {
        let mode = game.combat().mode();
        if !mode.uses_weapons() {
            self.held = None;
            if !magic::shows_bar(desk, game) {
                desk.hud(Hud::Combat, |ui, desk| mode_button(ui, desk, game));
            }
            return;
        }
        let (title, setting) = if mode == Mode::Missile { ("Missile", "Accuracy") } else { ("Melee", "Power") };
        desk.hud(Hud::Combat, |ui, desk| {
            ui.set_width(BAR_WIDTH);
            ui.horizontal(|ui| options(ui, desk, game, title));
            meter(ui, desk, game, setting);
            ui.horizontal(|ui| self.heights(ui, desk, game));
        });
    }

    fn heights(&mut self, ui: &mut Ui, desk: &mut Desk, game: &Game) {
        let size = vec2((BAR_WIDTH - 2.0 * ui.spacing().item_spacing.x) / 3.0, BUTTON_HEIGHT);
        for (height, action, label) in ATTACKS {
            let button = Button::new(label).min_size(size).selected(height == game.combat().height());
            let response = key_button(ui, desk, button, action);
            let down = response.is_pointer_button_down_on();
            // A quick click is over within one frame.
            if self.held.is_none() && (down || response.clicked()) {
                self.held = Some(height);
                desk.send(Command::Press(height));
            }
            if self.held.take_if(|held| *held == height && !down).is_some() {
                desk.send(Command::Release);
            }
        }
    }
}

fn options(ui: &mut Ui, desk: &mut Desk, game: &Game, title: &str) {
    ui.label(RichText::new(title).font(theme::title(15.0)).color(theme::BRASS));
    ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
        mode_button(ui, desk, game);
        for (switch, label) in [(Switch::AutoTarget, "Auto-target"), (Switch::RepeatAttacks, "Repeat")] {
            let mut on = game.sheet().is_on(switch);
            if ui.checkbox(&mut on, label).changed() {
                desk.send(sheet::Command::SetSwitch(switch, on));
            }
        }
    });
}

/// It fills with the charge. Its marker is the setting, which a click or a drag moves.
fn meter(ui: &mut Ui, desk: &mut Desk, game: &Game, setting: &str) {
    let combat = game.combat();
    let text = format!("{setting} {:.0}%", combat.power() * 100.0);
    let bar = widgets::bar(ui, vec2(BAR_WIDTH, METER_HEIGHT), combat.meter(), desk.hue(Hue::Orange), &text);
    let bar =
        bar.interact(Sense::click_and_drag()).on_hover_text("Drag the marker: left is faster, right is stronger.");
    let x = bar.rect.left() + combat.power() * bar.rect.width();
    // Two notches, which leave the words between them readable.
    for y in [bar.rect.top(), bar.rect.bottom()] {
        ui.painter().rect_filled(Rect::from_center_size(pos2(x, y), vec2(MARKER_WIDTH, 8.0)), 1.0, theme::TEXT);
    }
    if let Some(pointer) = bar.interact_pointer_pos() {
        let power = ((pointer.x - bar.rect.left()) / bar.rect.width() * 100.0).round().clamp(0.0, 100.0) / 100.0;
        if power != combat.power() {
            desk.send(Command::SetPower(power));
        }
    }
}
