//! Secure trade: the two offers, one above the other.

use egui::{Align, Button, Layout, Ui, vec2};

use super::{ROW, goods, take_whole, with_foot};
use crate::entity::EntityView;
use crate::game::trade::{Barter, Command, Offer};
use crate::game::{Game, items, number};
use crate::ui::{Desk, Hue, Window, widgets};

pub fn show(desk: &mut Desk, game: &Game) {
    let Some(barter) = game.trade().barter() else { return };
    let partner = game.entities().get(barter.partner).map_or("Your partner", EntityView::name);
    let closed = desk.dialog(Window::Trade, "Secure trade", |ui, desk| {
        if let Some(object) = take_whole(ui, desk, game, "Trading table") {
            desk.send(Command::Offer(object));
        }
        let sides = [
            (format!("{partner} offers"), &barter.theirs, "Nothing yet."),
            ("You offer".into(), &barter.own, "Drag things here from your packs."),
        ];
        with_foot(
            ui,
            desk,
            |ui, desk| buttons(ui, desk, game, barter),
            |ui, desk| {
                let half = vec2(ui.available_width(), ui.available_height() / 2.0 - 6.0);
                for (index, (title, offer, if_empty)) in sides.into_iter().enumerate() {
                    ui.allocate_ui(half, |ui| {
                        ui.set_min_size(half);
                        heading(ui, desk, title, offer);
                        if offer.objects.is_empty() {
                            widgets::note(ui, if_empty)
                        } else {
                            list(ui, desk, game, index, offer)
                        }
                    });
                }
            },
        );
    });
    if closed {
        desk.send(Command::EndBarter);
    }
}

/// The count is there because a long offer scrolls.
fn heading(ui: &mut Ui, desk: &Desk, title: String, offer: &Offer) {
    ui.allocate_ui_with_layout(vec2(ui.available_width(), 22.0), Layout::right_to_left(Align::Center), |ui| {
        if offer.accepted {
            ui.colored_label(desk.hue(Hue::Green), "\u{25CF} Accepted");
        }
        let count = offer.objects.len();
        widgets::note(ui, format!("{count} {}", if count == 1 { "item" } else { "items" }));
        ui.with_layout(Layout::left_to_right(Align::Center), |ui| widgets::heading(ui, title));
    });
}

fn list(ui: &mut Ui, desk: &mut Desk, game: &Game, side: usize, offer: &Offer) {
    widgets::rows(ui, ("offer", side), ROW, offer.objects.len(), |ui, index| {
        let Some(item) = game.entities().get(offer.objects[index]) else { return widgets::note(ui, "\u{2026}") };
        goods(ui, desk, (item.id(), item.weenie()), (&items::title(item.weenie()), false), |ui, _| {
            widgets::note(ui, format!("worth {}", number(item.weenie().value.unwrap_or(0))));
        });
    });
}

fn buttons(ui: &mut Ui, desk: &mut Desk, game: &Game, barter: &Barter) {
    let any = !barter.own.objects.is_empty() || !barter.theirs.objects.is_empty();
    // Each has its own id, so that a press on one is never a click on the other.
    ui.push_id((barter.own.accepted, barter.revision), |ui| {
        if barter.own.accepted {
            if ui.add(Button::new("Take back").min_size(vec2(84.0, 26.0))).clicked() {
                desk.send(Command::Decline);
            }
        } else if ui.add_enabled_ui(any && barter.is_settled(), |ui| widgets::primary(ui, "Accept")).inner.clicked() {
            desk.send(Command::Accept { revision: barter.revision });
        }
    });
    if ui.add_enabled(any, Button::new("Clear both")).clicked() {
        desk.send(Command::ClearOffers);
    }
    let selected = game.selection().object().filter(|&it| game.belongings().owns(it));
    if any && !barter.is_settled() {
        ui.colored_label(desk.hue(Hue::Orange), "The offer has changed");
    } else if ui.add_enabled(selected.is_some(), Button::new("Offer the selection")).clicked() {
        selected.into_iter().for_each(|object| desk.send(Command::Offer(object)));
    }
}
