//! The vendor's wares, and the shopping list. Nothing is bought until the button is pressed.

use egui::{Button, ComboBox, DragValue, Ui, vec2};

use super::{ROW, goods, price, with_foot};
use crate::game::trade::{Command, Order, Shop, Ware, category};
use crate::game::{Game, items, number};
use crate::ui::{Desk, Hue, widgets};

/// The shopping list scrolls beyond this many rows.
const LISTED_ROWS: usize = 4;
const MOST_OF_ONE: u32 = 100_000;

#[derive(Default)]
pub struct Shelves {
    category: Option<&'static str>,
    search: String,
}

impl Shelves {
    pub fn show(&mut self, ui: &mut Ui, desk: &mut Desk, game: &Game, shop: &Shop) {
        self.filters(ui, shop);
        let listed = shop.shopping_list().len().min(LISTED_ROWS);
        with_foot(
            ui,
            desk,
            |ui, desk| till(ui, desk, game, shop),
            |ui, desk| {
                let height = ui.available_height() - 32.0 - listed as f32 * (ROW + 1.0);
                ui.allocate_ui(vec2(ui.available_width(), height.max(ROW)), |ui| self.wares(ui, desk, game, shop));
                if listed == 0 {
                    widgets::note(ui, "Click a ware to put it on your list. Right-click to examine it.");
                } else {
                    widgets::heading(ui, "Shopping list");
                    shopping_list(ui, desk, shop);
                }
            },
        );
    }

    fn filters(&mut self, ui: &mut Ui, shop: &Shop) {
        ui.horizontal(|ui| {
            let menu = ComboBox::from_id_salt("category").selected_text(self.category.unwrap_or("All wares"));
            menu.width(150.0).show_ui(ui, |ui| {
                ui.selectable_value(&mut self.category, None, "All wares");
                for shelf in shop.wares().chunk_by(|a, b| category(&a.weenie) == category(&b.weenie)) {
                    let name = category(&shelf[0].weenie);
                    ui.selectable_value(&mut self.category, Some(name), name);
                }
            });
            widgets::search(ui, &mut self.search);
        });
    }

    fn wares(&self, ui: &mut Ui, desk: &mut Desk, game: &Game, shop: &Shop) {
        let search = self.search.to_lowercase();
        let is_shown = |ware: &&Ware| {
            self.category.is_none_or(|wanted| wanted == category(&ware.weenie))
                && (search.is_empty() || ware.weenie.name.to_lowercase().contains(&search))
        };
        let (shown, purse): (Vec<_>, _) = (shop.wares().iter().filter(is_shown).collect(), shop.purse(game));
        widgets::rows(ui, ("wares", self.category), ROW, shown.len(), |ui, index| {
            let ware = shown[index];
            let listed = shop.shopping_list().iter().find(|order| order.ware == ware.object);
            let name = items::title_of(&ware.weenie, 1);
            let row = goods(ui, desk, (ware.object, &ware.weenie), (&name, listed.is_some()), |ui, desk| {
                let each = shop.price(ware, 1);
                price(ui, desk, each, if each > purse { Hue::Red } else { Hue::Gold });
                ware.stock.into_iter().for_each(|stock| widgets::note(ui, format!("{} left", number(stock))));
            });
            if row.clicked() {
                let amount = listed.map_or(1, |order| order.amount.saturating_add(1));
                desk.send(Command::List(Order { ware: ware.object, amount }));
            }
        });
    }
}

fn shopping_list(ui: &mut Ui, desk: &mut Desk, shop: &Shop) {
    widgets::rows(ui, "shopping list", ROW, shop.shopping_list().len(), |ui, index| {
        let order = shop.shopping_list()[index];
        let (Some(ware), mut amount) = (shop.ware(order.ware), order.amount) else { return };
        let name = items::title_of(&ware.weenie, order.amount);
        goods(ui, desk, (ware.object, &ware.weenie), (&name, false), |ui, desk| {
            price(ui, desk, shop.price(ware, order.amount), Hue::Gold);
            let removed = ui.button("Remove").clicked();
            let most = ware.stock.unwrap_or(MOST_OF_ONE).max(order.amount);
            ui.add_sized([56.0, 22.0], DragValue::new(&mut amount).range(1..=most).prefix("\u{D7} "));
            if removed || amount != order.amount {
                desk.send(Command::List(Order { amount: if removed { 0 } else { amount }, ..order }));
            }
        });
    });
}

fn till(ui: &mut Ui, desk: &mut Desk, game: &Game, shop: &Shop) {
    let (orders, total) = (shop.shopping_list(), shop.total(shop.shopping_list()));
    if ui.add_enabled_ui(!orders.is_empty(), |ui| widgets::primary(ui, "Buy")).inner.clicked() {
        desk.send(Command::Buy(orders.to_vec()));
    }
    if shop.wares().iter().any(|ware| ware.weenie.item_type.contains(items::ItemType::SPELL_COMPONENT)) {
        let restock = ui.add(Button::new("Restock")).on_hover_text("List the spell components that you are short of");
        if restock.clicked() {
            desk.send(Command::ListComponents);
        }
    }
    let hue = if total > shop.purse(game) { Hue::Red } else { Hue::Gold };
    ui.colored_label(desk.hue(hue), format!("Total: {} {}", number(total), shop.currency()));
}
