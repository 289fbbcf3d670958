//! The house window: the sign that was last used, and the player's own house.

use egui::{RichText, Ui};

use super::{ROW_HEIGHT, command_button, field, on_the_right, type_line};
use crate::game::Game;
use crate::game::society::{Bill, Charge, Command, Guest, Guests, House, Ownership, Sign};
use crate::ui::{Desk, Hue, theme, widgets};

const GUESTS_IN_VIEW: usize = 6;

#[derive(Default)]
pub struct Panel {
    guest: String,
}

impl Panel {
    pub fn show(&mut self, ui: &mut Ui, desk: &mut Desk, game: &Game) {
        let housing = game.society().housing();
        egui::ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
            if let Some(sign) = &housing.sign {
                widgets::card(ui, |ui| show_sign(ui, desk, game, sign));
                ui.add_space(6.0);
            }
            match &housing.house {
                Ownership::Owned(house) => show_own(ui, desk, house),
                Ownership::None => show_market(ui, desk, "You own no house"),
                Ownership::Unknown => show_market(ui, desk, "Houses"),
            }
            if let Some(guests) = &housing.guests {
                self.show_guests(ui, desk, guests);
            }
        });
    }

    fn show_guests(&mut self, ui: &mut Ui, desk: &mut Desk, list: &Guests) {
        ui.add_space(6.0);
        widgets::heading(ui, "Guests");
        ui.horizontal_wrapped(|ui| {
            permit(ui, desk, "Everybody", list.open_to_all, ["open", "close"]);
            permit(ui, desk, "Your allegiance", list.allegiance, ["guest add_allegiance", "guest remove_allegiance"]);
            let storage = ["storage add_allegiance", "storage remove_allegiance"];
            permit(ui, desk, "with storage", list.allegiance_storage, storage);
        });
        if let Some(name) = field(ui, &mut self.guest, "A guest's name", "Let in") {
            type_line(desk, format!("/house guest add {name}"));
        }
        let rows = list.guests.len().min(GUESTS_IN_VIEW) as f32;
        ui.allocate_ui(egui::vec2(ui.available_width(), rows * (ROW_HEIGHT + ui.spacing().item_spacing.y)), |ui| {
            widgets::rows(ui, "guests", ROW_HEIGHT, list.guests.len(), |ui, index| {
                show_guest(ui, desk, &list.guests[index])
            });
        });
    }
}

fn show_guest(ui: &mut Ui, desk: &mut Desk, Guest { name, storage }: &Guest) {
    ui.label(name);
    on_the_right(ui, |ui| {
        if ui.small_button("Remove").clicked() {
            type_line(desk, format!("/house guest remove {name}"));
        }
        permit(ui, desk, "Storage", *storage, [&format!("storage add {name}"), &format!("storage remove {name}")]);
    });
}

/// It shows what the server last said, and a click types the words that grant or withdraw it.
fn permit(ui: &mut Ui, desk: &mut Desk, label: &str, is_granted: bool, [grant, withdraw]: [&str; 2]) {
    if ui.checkbox(&mut { is_granted }, label).clicked() {
        type_line(desk, format!("/house {}", if is_granted { withdraw } else { grant }));
    }
}

fn show_sign(ui: &mut Ui, desk: &mut Desk, game: &Game, sign: &Sign) {
    match &sign.owner {
        Some(owner) => widgets::heading(ui, format!("{owner}'s {}", sign.kind)),
        None => {
            widgets::heading(ui, format!("This {} is {}for sale", sign.kind, if sign.for_sale { "" } else { "not " }))
        }
    };
    if sign.for_sale {
        if !sign.requirements.is_empty() {
            widgets::note(ui, format!("A buyer must be {}.", sign.requirements.join(" and ")));
        }
        show_charges(ui, desk, game, "Price", &sign.price);
    }
    show_charges(ui, desk, game, "Upkeep", &sign.upkeep);
    let owes = sign.owner.is_some() && sign.upkeep.iter().any(|charge| charge.owed() > 0);
    for (applies, label, bill) in [(sign.for_sale, "Buy", Bill::Price), (owes, "Pay the upkeep", Bill::Upkeep)] {
        if applies && ui.vertical_centered(|ui| widgets::primary(ui, label)).inner.clicked() {
            desk.send(Command::Pay(bill));
        }
    }
}

fn show_charges(ui: &mut Ui, desk: &Desk, game: &Game, title: &str, charges: &[Charge]) {
    for charge in charges {
        let carried = charge.carried(game.belongings());
        let (state, colour) = match charge.owed() {
            0 => ("paid".to_owned(), theme::FAINT),
            owed if carried < owed.into() => (format!("you have {}", widgets::number(carried)), desk.hue(Hue::Red)),
            _ => ("you have enough".to_owned(), desk.hue(Hue::Green)),
        };
        let count = if charge.owed() == 0 { charge.due } else { charge.owed() };
        let what = format!("{title}: {} {}", widgets::number(count), charge.name_for(count));
        widgets::fact(ui, what, RichText::new(state).color(colour));
    }
}

fn show_own(ui: &mut Ui, desk: &mut Desk, house: &House) {
    let place = house.coordinates.map(|coordinates| format!(" at {coordinates}")).unwrap_or_default();
    widgets::heading(ui, format!("Your {}{place}", house.kind));
    widgets::note(ui, house.standing());
    ui.horizontal_wrapped(|ui| {
        command_button(ui, desk, "Recall", "/house recall");
        command_button(ui, desk, "Show hooks", "/house hooks on");
        command_button(ui, desk, "Hide hooks", "/house hooks off");
        command_button(ui, desk, "Abandon", "/house abandon");
    });
}

fn show_market(ui: &mut Ui, desk: &mut Desk, title: &str) {
    widgets::heading(ui, title);
    widgets::note(ui, "To buy one, use the crystal outside it. See what is for sale:");
    ui.horizontal_wrapped(|ui| {
        for kind in ["Cottages", "Villas", "Mansions", "Apartments"] {
            command_button(ui, desk, kind, &format!("/hslist {}", kind.to_lowercase()));
        }
    });
}
