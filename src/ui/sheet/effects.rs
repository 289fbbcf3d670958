//! The spells on the player: the most pressing beside the radar, and all of them on a page.

use arrayvec::ArrayVec;
use egui::{Align, Align2, Label, Layout, Rect, Response, RichText, Role, Sense, Stroke, StrokeKind, Ui, Vec2};
use egui::{WidgetInfo, vec2};

use super::order::Order;
use crate::codec::DataId;
use crate::game::Game;
use crate::game::sheet::{Effect, Recovery};
use crate::ui::{Desk, Hud, Hue, Window, theme, widgets};

/// An icon, with its time under it.
const BADGE: Vec2 = vec2(28.0, 42.0);

/// How many show beside the radar.
const BADGES: usize = 8;

/// In seconds.
const RUNNING_OUT: f64 = 60.0;

pub(super) fn hud(desk: &mut Desk, game: &Game) {
    let (effects, more) = most_pressing(game.sheet().effects().filter(|it| !it.surpassed));
    let (recovery, load) = (game.figures().recovery(), game.figures().load());
    let is_laden = load > 1.0 && game.sheet().burden() > 0;
    if effects.is_empty() && recovery.is_none() && !is_laden {
        return;
    }
    desk.hud(Hud::Effects, |ui, desk| {
        let (size, layout) = (vec2(ui.available_width(), 0.0), Layout::right_to_left(Align::Min));
        ui.allocate_ui_with_layout(size, layout, |ui| {
            ui.spacing_mut().item_spacing.x = 2.0;
            effects.iter().for_each(|effect| badge(ui, desk, game, effect));
            if more > 0 {
                tag(ui, desk, format!("+{more}"), Hue::White, Window::Enchantments);
            }
        });
        ui.allocate_ui_with_layout(size, layout, |ui| {
            if let Some(recovery) = recovery {
                let words = format!("Vitae {}%", recovery.percent);
                tag(ui, desk, words, Hue::Red, Window::Attributes).on_hover_text(vitae_words(recovery));
            }
            if is_laden {
                tag(ui, desk, format!("Burden {:.0}%", 100.0 * load), Hue::Orange, Window::Attributes)
                    .on_hover_text("Above 100% you slow down, and at 200% you cannot jump.");
            }
        });
    });
}

/// The harmful ones and then those that end soonest, as many as have a badge, and how many more there are.
fn most_pressing(effects: impl Iterator<Item = Effect>) -> (ArrayVec<Effect, BADGES>, usize) {
    let (mut pressing, mut more) = (ArrayVec::<Effect, BADGES>::new(), 0);
    for effect in effects {
        let place =
            pressing.partition_point(|it| (it.beneficial, seconds(it)) <= (effect.beneficial, seconds(&effect)));
        more += usize::from(pressing.is_full());
        if place < BADGES {
            pressing.truncate(BADGES - 1);
            pressing.insert(place, effect);
        }
    }
    (pressing, more)
}

pub(super) fn vitae_words(Recovery { percent, experience }: Recovery) -> String {
    let experience = widgets::number(experience);
    format!("Dying has taken {percent}% off your vitals and skills. Earn {experience} experience to regain 1%.")
}

fn badge(ui: &mut Ui, desk: &mut Desk, game: &Game, effect: &Effect) {
    let (rect, response) = ui.allocate_exact_size(BADGE, Sense::CLICK);
    response.widget_info(|| WidgetInfo::labeled(Role::Button, true, effect.name(game.tables())));
    let picture = Rect::from_min_size(rect.min, Vec2::splat(BADGE.x));
    desk.paint_icon(ui.painter(), picture, icon(game, effect).into());
    let edge = if effect.beneficial { Stroke::new(1.0, theme::BRONZE) } else { Stroke::new(2.0, desk.hue(Hue::Red)) };
    ui.painter().rect_stroke(picture, 2, edge, StrokeKind::Inside);
    let left = match effect.time.map(|time| time.left.ceil() as u64) {
        None => String::new(),
        Some(seconds @ ..60) => format!("{seconds}s"),
        Some(seconds @ ..6000) => format!("{}m", seconds / 60),
        Some(seconds) => format!("{}h", seconds / 3600),
    };
    widgets::outlined(ui.painter(), rect.center_bottom(), Align2::CENTER_BOTTOM, &left, 11.5, urgency(desk, effect));
    if response.on_hover_ui(|ui| describe(ui, game, effect)).clicked() {
        desk.toggle(Window::Enchantments);
    }
}

/// A few words that open a window.
fn tag(ui: &mut Ui, desk: &mut Desk, words: String, hue: Hue, window: Window) -> Response {
    let button = egui::Button::new(RichText::new(words).small().color(desk.hue(hue)));
    let response = ui.add(button.fill(theme::glass().fill));
    if response.clicked() {
        desk.toggle(window);
    }
    response
}

#[derive(Default)]
pub(super) struct Page(Order<(bool, bool, u32)>);

impl Page {
    pub fn show(&mut self, ui: &mut Ui, desk: &mut Desk, game: &Game) {
        if let Some(recovery) = game.figures().recovery() {
            ui.add(Label::new(RichText::new(vitae_words(recovery)).color(desk.hue(Hue::Red))).wrap());
        }
        let effects: Vec<_> = game.sheet().effects().collect();
        let key = |effect: &Effect| (effect.beneficial, effect.surpassed, effect.spell);
        let order =
            self.0.of(&effects, key, |effect| (effect.beneficial, effect.surpassed, effect.name(game.tables())));
        if effects.is_empty() {
            widgets::note(ui, "No spells are on you.");
        }
        widgets::rows(ui, "effects", 28.0, effects.len(), |ui, index| row(ui, desk, game, &effects[order[index]]));
    }
}

fn row(ui: &mut Ui, desk: &mut Desk, game: &Game, effect: &Effect) {
    desk.icon(ui, icon(game, effect), 24.0);
    ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
        ui.add_space(3.0);
        ui.label(RichText::new(time_left(effect)).color(urgency(desk, effect)));
        let (remark, colour) = match effect {
            Effect { surpassed: true, .. } => ("surpassed", theme::FAINT),
            Effect { beneficial: false, .. } => ("harmful", desk.hue(Hue::Red)),
            _ => ("", theme::TEXT),
        };
        ui.label(RichText::new(remark).small().color(colour));
        ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
            let name = Label::new(RichText::new(effect.name(game.tables())).color(colour)).truncate();
            ui.add(name).on_hover_ui(|ui| describe(ui, game, effect));
        });
    });
}

fn describe(ui: &mut Ui, game: &Game, effect: &Effect) {
    ui.label(RichText::new(effect.name(game.tables())).color(theme::BRASS));
    if let Some(spell) = game.tables().spells.spells.get(&effect.spell) {
        ui.add(Label::new(&spell.description).wrap());
    }
    ui.weak(time_left(effect));
}

fn icon(game: &Game, effect: &Effect) -> DataId {
    game.tables().spells.spells.get(&effect.spell).map(|spell| spell.icon).unwrap_or_default()
}

fn seconds(effect: &Effect) -> f64 {
    effect.time.map_or(f64::INFINITY, |time| time.left)
}

fn time_left(effect: &Effect) -> String {
    effect.time.map_or("while worn".into(), |time| widgets::duration(time.left))
}

fn urgency(desk: &Desk, effect: &Effect) -> egui::Color32 {
    if effect.beneficial && seconds(effect) < RUNNING_OUT { desk.hue(Hue::Orange) } else { theme::TEXT }
}
