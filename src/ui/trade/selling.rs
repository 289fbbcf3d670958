//! The counter on which things wait to be sold. Nothing happens to them until the button is pressed.

use egui::{Button, Ui};

use super::{ROW, goods, price, with_foot};
use crate::codec::ObjectId;
use crate::game::trade::{Command, check_sale};
use crate::game::{self, Game, items, number};
use crate::ui::{Desk, Hue, widgets};

#[derive(Default)]
pub struct Counter(Vec<ObjectId>);

impl Counter {
    /// A pack with things in it stands for those of them that the vendor takes.
    pub fn add(&mut self, desk: &mut Desk, game: &Game, object: ObjectId) {
        let inside = game.belongings().items_in(object);
        let mut refusals = Vec::new();
        for &item in if inside.is_empty() { std::slice::from_ref(&object) } else { inside } {
            match check_sale(game, item) {
                Ok(_) => self.0.extend((!self.0.contains(&item)).then_some(item)),
                Err(refusal) => refusals.push(refusal),
            }
        }
        match &refusals[..] {
            [] => {}
            [_] if inside.is_empty() => desk.send(Command::Quote(object)),
            _ => desk.send(game::Command::Note(format!("The vendor will not take {} of those.", refusals.len()))),
        }
    }

    pub fn show(&mut self, ui: &mut Ui, desk: &mut Desk, game: &Game) {
        let mut bids = Vec::new();
        self.0.retain(|&object| check_sale(game, object).map(|bid| bids.push(bid)).is_ok());
        widgets::note(ui, "Drag things or a whole pack here, then press Sell.");
        let (mut added, mut kept) = (None, None);
        let till = |ui: &mut Ui, desk: &mut Desk| {
            if ui.add_enabled_ui(!self.0.is_empty(), |ui| widgets::primary(ui, "Sell")).inner.clicked() {
                desk.send(Command::Sell(self.0.clone()));
            }
            let selected = game.selection().object().filter(|&it| game.belongings().owns(it));
            if ui.add_enabled(selected.is_some(), Button::new("Add the selection")).clicked() {
                added = selected;
            }
            ui.colored_label(desk.hue(Hue::Gold), format!("Total: {} pyreals", number(bids.iter().sum::<u64>())));
        };
        with_foot(ui, desk, till, |ui, desk| {
            widgets::rows(ui, "counter", ROW, self.0.len(), |ui, index| {
                let Some(item) = game.entities().get(self.0[index]) else { return };
                goods(ui, desk, (item.id(), item.weenie()), (&items::title(item.weenie()), false), |ui, desk| {
                    price(ui, desk, bids[index], Hue::Gold);
                    kept = kept.or(ui.button("Keep").clicked().then_some(item.id()));
                });
            });
        });
        self.0.retain(|&object| Some(object) != kept);
        added.into_iter().for_each(|object| self.add(desk, game, object));
    }
}
