//! The strip of all the player's characters, and the inbox for tells to those out of view.

use std::collections::VecDeque;

use egui::{Label, Rect, RichText, Sense, Ui, vec2};

use super::{Desk, Hud, Hue, theme, widgets};
use crate::game::sheet::Vital;
use crate::game::{Command, Game, Line, LineKind, Stage};

/// In points.
const WIDTH: f32 = 154.0;
const MAX_HEIGHT: f32 = 300.0;
const USUAL_CARD_HEIGHT: f32 = 31.0;
const INBOX_SIZE: egui::Vec2 = vec2(380.0, 240.0);

const MAX_TELLS: usize = 200;

/// One character, as the strip shows it.
pub struct Card<'a> {
    pub name: &'a str,
    pub game: Option<&'a Game>,
    /// What it is doing, if not playing.
    pub status: Option<String>,
}

#[derive(Default)]
pub struct Strip {
    /// Newest first.
    tells: VecDeque<Tell>,
    /// Of each card when it last showed, so that those scrolled out of sight need no laying out.
    heights: Vec<f32>,
}

struct Tell {
    member: usize,
    line: Line,
    seen: bool,
}

impl Strip {
    /// `seen` is whether that character is in view.
    pub fn hear(&mut self, member: usize, line: &Line, seen: bool) {
        if line.kind == LineKind::Tell && line.sender.is_some() {
            self.tells.push_front(Tell { member, line: line.clone(), seen });
            self.tells.truncate(MAX_TELLS);
        }
    }

    /// Returns the character to switch to.
    pub fn show(&mut self, desk: &mut Desk, cards: &[Card], current: usize) -> Option<usize> {
        let mut chosen = None;
        self.tells.iter_mut().for_each(|tell| tell.seen |= tell.member == current);
        desk.hud(Hud::Party, |ui, desk| {
            ui.set_width(WIDTH);
            egui::ScrollArea::vertical().max_height(MAX_HEIGHT).min_scrolled_height(MAX_HEIGHT).show(ui, |ui| {
                chosen = self.show_cards(ui, desk, cards, current);
            });
            ui.horizontal(|ui| {
                if ui.small_button("Follow me").clicked() {
                    desk.send(Command::Type("/followme".into()));
                }
                let inbox = ui.small_button("Inbox");
                egui::Popup::menu(&inbox).show(|ui| chosen = chosen.or(self.show_inbox(ui, cards)));
            });
            if let Some(tell) = self.tells.front().filter(|tell| !tell.seen) {
                let text = RichText::new(addressed(tell, cards)).small().color(desk.hue(Hue::Yellow));
                let mut job = egui::text::LayoutJob::default();
                text.append_to(&mut job, ui.style(), Default::default(), egui::Align::Min);
                job.wrap.max_rows = 3;
                chosen =
                    chosen.or(ui.add(Label::new(job).wrap().sense(Sense::click())).clicked().then_some(tell.member));
            }
        });
        chosen
    }

    fn show_cards(&mut self, ui: &mut Ui, desk: &Desk, cards: &[Card], current: usize) -> Option<usize> {
        let mut chosen = None;
        self.heights.resize(cards.len(), USUAL_CARD_HEIGHT);
        for (member, (card, height)) in cards.iter().zip(&mut self.heights).enumerate() {
            let size = vec2(WIDTH, *height);
            if !ui.is_rect_visible(Rect::from_min_size(ui.cursor().min, size)) {
                ui.allocate_space(size);
                continue;
            }
            let unread = self.tells.iter().filter(|tell| tell.member == member && !tell.seen).count();
            let shown = ui.push_id(member, |ui| show_card(ui, desk, card, member == current, unread));
            *height = shown.response.rect.height();
            chosen = chosen.or(shown.inner.then_some(member));
        }
        chosen
    }

    fn show_inbox(&mut self, ui: &mut Ui, cards: &[Card]) -> Option<usize> {
        ui.set_width(INBOX_SIZE.x);
        widgets::note(ui, "Tells to all your characters, newest first. Click one to switch to its character.");
        let mut chosen = None;
        egui::ScrollArea::vertical().max_height(INBOX_SIZE.y).show(ui, |ui| {
            for tell in &mut self.tells {
                tell.seen = true;
                if ui.add(Label::new(addressed(tell, cards)).wrap().sense(Sense::click())).clicked() {
                    chosen = Some(tell.member);
                }
            }
        });
        chosen
    }
}

fn addressed(tell: &Tell, cards: &[Card]) -> String {
    format!("{} to {}: {}", tell.line.sender.as_deref().unwrap_or_default(), cards[tell.member].name, tell.line.text)
}

/// Returns whether it was clicked.
fn show_card(ui: &mut Ui, desk: &Desk, card: &Card, is_current: bool, unread: usize) -> bool {
    let name = if unread > 0 { format!("{} ({unread})", card.name) } else { card.name.to_owned() };
    let clicked = ui.add(egui::Button::selectable(is_current, name).truncate().min_size(vec2(WIDTH, 0.0))).clicked();
    match (&card.status, card.game.filter(|game| game.stage() == Stage::Playing)) {
        (None, Some(game)) => {
            ui.add_space(-ui.spacing().item_spacing.y / 2.0);
            ui.allocate_ui_with_layout(vec2(WIDTH, 7.0), egui::Layout::left_to_right(egui::Align::Min), |ui| {
                ui.spacing_mut().item_spacing.x = 2.0;
                for (vital, hue) in [(Vital::HEALTH, Hue::Red), (Vital::STAMINA, Hue::Gold), (Vital::MANA, Hue::Blue)] {
                    let gauge = game.figures().vital(vital);
                    let share = gauge.current as f32 / gauge.maximum.max(1) as f32;
                    let bar = widgets::bar(ui, vec2((WIDTH - 4.0) / 3.0, 7.0), share, desk.hue(hue), "");
                    widgets::tip(bar, || format!("{} of {}", gauge.current, gauge.maximum));
                }
            });
        }
        (status, _) => {
            let status = RichText::new(status.as_deref().unwrap_or("Not in the world")).small().color(theme::FAINT);
            ui.add(Label::new(status).truncate());
        }
    }
    clicked
}

/// In place of the world, for a character that has no game. Returns whether the player has had enough of waiting.
pub fn show_absence(desk: &mut Desk, name: &str, status: &str) -> bool {
    let mut gave_up = false;
    desk.screen(|ui, _| {
        ui.vertical_centered(|ui| {
            ui.add_space(ui.available_height() * 0.38);
            ui.label(RichText::new(name).font(theme::title(28.0)).color(theme::BRASS));
            ui.label(status);
            gave_up = ui.button("Stop").clicked();
        });
    });
    gave_up
}
