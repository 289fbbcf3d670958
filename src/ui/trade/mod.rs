//! Vendors and secure trade.

mod barter;
mod buying;
mod selling;

use egui::{Align, Label, Layout, Response, RichText, Role, Sense, Ui, WidgetInfo};

use super::items::{Dragged, icon};
use super::{Desk, Hue, Window, widgets};
use crate::codec::ObjectId;
use crate::entity::EntityView;
use crate::game::items::{self, WeenieDescription};
use crate::game::trade::{Command, Shop};
use crate::game::{self, Game, number};

/// In points.
const ROW: f32 = 30.0;

#[derive(Default)]
pub struct Panels {
    visit: Option<Visit>,
}

/// Nothing that was chosen at one vendor carries over to the next.
#[derive(Default)]
struct Visit {
    vendor: ObjectId,
    is_selling: bool,
    shelves: buying::Shelves,
    counter: selling::Counter,
}

impl Panels {
    pub fn show(&mut self, desk: &mut Desk, game: &Game) {
        barter::show(desk, game);
        let shop = game.trade().shop();
        self.visit.take_if(|visit| Some(visit.vendor) != shop.map(Shop::vendor));
        let Some(shop) = shop else { return };
        let visit = self.visit.get_or_insert_with(|| Visit { vendor: shop.vendor(), ..Visit::default() });
        let name = game.entities().get(shop.vendor()).map_or("Vendor", EntityView::name);
        if desk.dialog(Window::Vendor, name, |ui, desk| visit.show(ui, desk, game, shop)) {
            desk.send(Command::LeaveVendor);
        }
    }
}

impl Visit {
    fn show(&mut self, ui: &mut Ui, desk: &mut Desk, game: &Game, shop: &Shop) {
        if let Some(object) = take_whole(ui, desk, game, "Vendor's counter") {
            self.is_selling = true;
            self.counter.add(desk, game, object);
        }
        ui.horizontal(|ui| {
            if widgets::tabs(ui, &mut self.is_selling, [(false, "Buying"), (true, "Selling")]) && self.is_selling {
                desk.open(Window::Inventory);
            }
            let purse = format!("You have {} {}", number(shop.purse(game)), shop.currency());
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| ui.colored_label(desk.hue(Hue::Gold), purse));
        });
        if self.is_selling { self.counter.show(ui, desk, game) } else { self.shelves.show(ui, desk, game, shop) }
    }
}

/// Makes the panel a place to drop things on. The server deals only in whole stacks.
fn take_whole(ui: &mut Ui, desk: &mut Desk, game: &Game, label: &str) -> Option<ObjectId> {
    let panel = ui.interact(ui.max_rect(), ui.scope_id().with(label), Sense::hover());
    panel.widget_info(|| WidgetInfo::labeled(Role::Pane, true, label));
    let Dragged { object, amount } = widgets::dropped(&panel)?;
    let whole = items::amount(game.entities().get(object)?.weenie());
    if amount.is_some_and(|amount| amount != whole) {
        desk.send(game::Command::Note("Put that part of the stack in your pack first.".into()));
        return None;
    }
    Some(object)
}

/// A row's icon and name, with what `right` adds from right to left. A right click examines the thing.
fn goods(
    ui: &mut Ui,
    desk: &mut Desk,
    (object, weenie): (ObjectId, &WeenieDescription),
    (name, selected): (&str, bool),
    right: impl FnOnce(&mut Ui, &mut Desk),
) -> Response {
    let row = widgets::row(ui, name, selected);
    if row.secondary_clicked() {
        desk.send(items::Command::Examine(object));
    }
    desk.icon(ui, icon(weenie), ROW - 4.0);
    ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
        ui.add_space(4.0);
        right(ui, desk);
        ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
            ui.add(Label::new(name).truncate().selectable(false))
        });
    });
    row
}

/// In a column of its own width.
fn price(ui: &mut Ui, desk: &Desk, price: u64, hue: Hue) {
    ui.allocate_ui_with_layout(egui::vec2(64.0, ROW), Layout::right_to_left(Align::Center), |ui| {
        ui.set_min_width(64.0);
        ui.add(Label::new(RichText::new(number(price)).color(desk.hue(hue))).selectable(false));
    });
}

/// Shows `foot` at the bottom, from right to left, and `body` in the space above it.
fn with_foot(
    ui: &mut Ui,
    desk: &mut Desk,
    foot: impl FnOnce(&mut Ui, &mut Desk),
    body: impl FnOnce(&mut Ui, &mut Desk),
) {
    let rect = ui.available_rect_before_wrap();
    let (above, below) = rect.split_top_bottom_at_y(rect.bottom() - ROW);
    body(&mut ui.new_child(egui::UiBuilder::new().max_rect(above)), desk);
    foot(&mut ui.new_child(egui::UiBuilder::new().max_rect(below).layout(Layout::right_to_left(Align::Center))), desk);
}
