//! What the client has to say for itself: what it awaits, what was refused, and how the connection is doing.

use egui::{Align2, Area, Color32, Id, Label, Order, PointerState, Pos2, RichText, Ui, Vec2, vec2};

use super::theme::{self, BRASS, FAINT, TEXT};
use super::{Desk, Hud, Hue, is_in_world, widgets};
use crate::audio::{Caption, Side};
use crate::codec::ObjectId;
use crate::game::{Game, Link, Stage};
use crate::input::Action;

/// A wait is named once this share of its time is up. A swing or a spell takes seconds even when all is well.
const PATIENCE: f32 = 1.0 / 3.0;

/// An alert stays for so many seconds, and one more for each so many letters.
const READING_TIME: (f32, f32) = (2.5, 25.0);

/// An object is named once the pointer has rested on it for so many seconds, and looked up again as often.
const REST: f32 = 0.25;

const MOST_ALERTS: usize = 3;

#[derive(Default)]
pub struct Status {
    /// Oldest first, each with the seconds that it has left.
    alerts: Vec<(String, f32)>,
    has_moved: bool,
    /// Smoothed, in seconds.
    frame_time: f32,
    /// The object under the resting pointer, and when that was looked up.
    pointed_at: Option<(Option<ObjectId>, f64)>,
}

impl Status {
    /// Shows a refusal or a fault where the player is looking.
    pub fn alert(&mut self, text: String) {
        self.alerts.retain(|(shown, _)| *shown != text);
        self.alerts.drain(..self.alerts.len().saturating_sub(MOST_ALERTS - 1));
        let seconds = READING_TIME.0 + text.len() as f32 / READING_TIME.1;
        self.alerts.push((text, seconds));
    }

    /// Somebody who has found the keys needs no more telling.
    pub fn note_movement(&mut self) {
        self.has_moved = true;
    }

    pub(super) fn show(&mut self, desk: &mut Desk, game: Option<&Game>) {
        let seconds = desk.context().input(|input| input.unstable_dt);
        self.frame_time += (seconds - self.frame_time) * (2.0 * seconds).min(1.0);
        self.show_alerts(desk, seconds);
        let Some(game) = game.filter(|game| is_in_world(game)) else { return };
        self.show_figures(desk, game.link());
        let above_bars = vec2(0.0, Hud::Combat.site().offset.y - Hud::Combat.site().size.y - 8.0);
        if let Some(charge) = game.entities().jump_charge() {
            notice(desk, "jump", Align2::CENTER_BOTTOM, above_bars, |ui| {
                widgets::bar(ui, vec2(200.0, 14.0), charge, BRASS, "Jump");
            });
        } else if let Some(text) = awaited(desk, game) {
            notice(desk, "awaited", Align2::CENTER_BOTTOM, above_bars, |ui| plaque(ui, &text, TEXT));
        } else if !self.has_moved && desk.options.interface.hints && !desk.has_windows() {
            notice(desk, "hint", Align2::CENTER_TOP, vec2(0.0, 96.0), |ui| plaque(ui, &hint(desk), TEXT));
        }
    }

    pub(super) fn name_pointed_at(&mut self, desk: &Desk, game: &Game, pick: impl Fn(Pos2) -> Option<ObjectId>) {
        let is_resting = |pointer: &PointerState| pointer.time_since_last_movement() > REST && !pointer.any_down();
        let (resting_at, now) =
            desk.context().input(|it| (it.pointer.hover_pos().filter(|_| is_resting(&it.pointer)), it.time));
        let Some(point) = resting_at.filter(|&point| !desk.covers(point)) else {
            return self.pointed_at = None;
        };
        self.pointed_at.take_if(|(_, then)| now - *then > f64::from(REST));
        let (object, _) = *self.pointed_at.get_or_insert_with(|| (pick(point), now));
        if let Some(entity) = object.and_then(|object| game.entities().get(object)) {
            notice(desk, "name", Align2::LEFT_TOP, point.to_vec2() + vec2(14.0, 18.0), |ui| {
                plaque(ui, entity.name(), TEXT)
            });
        }
    }

    fn show_alerts(&mut self, desk: &Desk, seconds: f32) {
        // A long frame, as while the world loads, was not spent reading.
        self.alerts.iter_mut().for_each(|(_, left)| *left -= seconds.min(0.25));
        self.alerts.retain(|&(_, left)| left > 0.0);
        if !self.alerts.is_empty() {
            notice(desk, "alerts", Align2::CENTER_TOP, vec2(0.0, 140.0), |ui| {
                for (text, left) in &self.alerts {
                    ui.set_opacity((2.0 * left).min(1.0));
                    plaque(ui, text, desk.hue(Hue::Orange));
                }
            });
        }
    }

    fn show_figures(&self, desk: &Desk, link: Link) {
        if !desk.options.interface.frame_rate {
            return;
        }
        let mut text = format!("{:.0} fps", self.frame_time.max(1e-4).recip());
        if let Some(round_trip) = link.round_trip {
            text += &format!("\n{} ms, {:.0}% loss", round_trip.as_millis(), link.loss * 100.0);
        }
        let vitals = Hud::Vitals.site();
        notice(desk, "figures", Align2::LEFT_TOP, vitals.offset + vec2(vitals.size.x + 8.0, 0.0), |ui| {
            theme::glass().show(ui, |ui| ui.add(Label::new(RichText::new(text).small().color(FAINT)).extend()));
        });
    }
}

/// Above the menu, each with an arrow to the side that its sound came from.
pub fn show_captions(desk: &Desk, captions: &[Caption]) {
    if captions.is_empty() {
        return;
    }
    let menu = Hud::Menu.site();
    notice(desk, "captions", Align2::RIGHT_BOTTOM, menu.offset - vec2(0.0, menu.size.y + 8.0), |ui| {
        for Caption { text, side, .. } in captions {
            let line = match side {
                Side::Left => format!("← {text}"),
                Side::Centre => text.clone(),
                Side::Right => format!("{text} →"),
            };
            plaque(ui, &line, TEXT);
        }
    });
}

fn awaited(desk: &Desk, game: &Game) -> Option<String> {
    if game.stage() == Stage::LoggingOut {
        return Some("Logging out…".to_owned());
    }
    if game.link().quiet {
        return Some("The server has stopped answering…".to_owned());
    }
    let pending = game
        .waits()
        .iter()
        .find(|pending| pending.seconds_waited() >= PATIENCE * pending.wait.terms().seconds as f32)?;
    let way_out = desk.key_for(Action::Cancel).map(|key| format!("  {key} cancels.")).unwrap_or_default();
    Some(format!("Waiting for the server to {}…{way_out}", pending.wait.terms().awaited))
}

fn hint(desk: &Desk) -> String {
    let hints = [
        (Action::Forward, "runs"),
        (Action::TurnLeft, "turns left"),
        (Action::TurnRight, "turns right"),
        (Action::Use, "uses"),
        (Action::OpenChat, "chats"),
        (Action::Help, "tells more"),
    ];
    let bound = hints.into_iter().filter_map(|(action, verb)| Some(format!("{} {verb}", desk.key_for(action)?)));
    bound.collect::<Vec<_>>().join("   ·   ")
}

/// It lies over the windows, and lets clicks through.
fn notice(desk: &Desk, name: &str, anchor: Align2, offset: Vec2, contents: impl FnOnce(&mut Ui)) {
    let area = Area::new(Id::unique(("notice", name))).order(Order::Foreground).interactable(false).fade_in(false);
    area.anchor(anchor, offset).show(desk.context(), |ui| {
        // Lines can be centred, or set to the right, only in a width that is known.
        if anchor.x() != egui::Align::Min {
            ui.set_width(620.0);
        }
        ui.with_layout(egui::Layout::top_down(anchor.x()), contents);
    });
}

fn plaque(ui: &mut Ui, text: &str, colour: Color32) {
    let words = ui.painter().layout(text.to_owned(), egui::FontId::proportional(15.5), colour, 590.0);
    let (rect, response) = ui.allocate_exact_size(words.size() + vec2(26.0, 12.0), egui::Sense::hover());
    response.widget_info(|| egui::WidgetInfo::labeled(egui::Role::Label, true, text));
    ui.painter().add(theme::frame().paint(rect.shrink(1.0)));
    ui.painter().galley(rect.center() - words.size() / 2.0, words, colour);
}
