//! A container as a row of its packs, over a grid of what is in the chosen one.

use egui::{Response, Ui, Vec2};

use super::cell::{self, Dragged};
use crate::codec::ObjectId;
use crate::game::Game;
use crate::game::items::{self, Destination, ObjectFlags};
use crate::ui::{Desk, Slot, widgets};

#[derive(Default)]
pub struct Shelves {
    /// A side pack. Without one, the grid shows the container itself.
    chosen: Option<ObjectId>,
}

impl Shelves {
    pub fn show(&mut self, ui: &mut Ui, desk: &mut Desk, game: &Game, container: ObjectId) {
        let packs = game.belongings().packs_in(container);
        self.chosen = self.chosen.filter(|pack| packs.contains(pack));
        if container == game.belongings().main_pack() || !packs.is_empty() {
            ui.horizontal_wrapped(|ui| {
                ui.spacing_mut().item_spacing = Vec2::splat(3.0);
                self.pack_row(ui, desk, game, container);
            });
        }
        grid(ui, desk, game, self.chosen.unwrap_or(container), container);
    }

    fn pack_row(&mut self, ui: &mut Ui, desk: &mut Desk, game: &Game, container: ObjectId) {
        let belongings = game.belongings();
        let is_mine = container == belongings.main_pack();
        let name = if is_mine { "Main pack" } else { "Main compartment" };
        let main = cell::vacancy(ui, desk, "Main", Slot { name, selected: self.chosen.is_none(), ..Slot::default() });
        self.chosen.take_if(|_| main.clicked());
        take_drop(&main, desk, game, Spot { container, root: container, place: 0, occupant: None });
        let packs = belongings.packs_in(container);
        for place in 0..packs.len().max(if is_mine { belongings.capacity(container).1 } else { 0 }) {
            let pack = packs.get(place).and_then(|&pack| game.entities().get(pack));
            let response = match pack {
                Some(pack) => {
                    let holds = belongings.capacity(pack.id()).0 > 0;
                    let count = holds.then(|| belongings.items_in(pack.id()).len() as u32);
                    let look = Slot { count, selected: self.chosen == Some(pack.id()), ..Slot::default() };
                    let response = cell::item(ui, desk, game, pack, look);
                    if holds && response.clicked() {
                        self.chosen = Some(pack.id());
                    }
                    response
                }
                None => cell::vacancy(ui, desk, "Pack", Slot { name: "No pack", ..Slot::default() }),
            };
            let Some(dragged) = widgets::dropped::<Dragged>(&response) else { continue };
            match pack.map(|pack| pack.id()) {
                Some(pack) if pack == dragged.object => {}
                _ if is_pack(game, dragged.object) => desk.send(dragged.to(at(container, place))),
                Some(pack) => desk.send(dragged.to(at(pack, 0))),
                None => {}
            }
        }
    }
}

fn grid(ui: &mut Ui, desk: &mut Desk, game: &Game, container: ObjectId, root: ObjectId) {
    let (belongings, Some(outer)) = (game.belongings(), game.entities().get(container)) else { return };
    let contents = belongings.items_in(container);
    let room = if outer.weenie().flags.contains(ObjectFlags::CORPSE) { 0 } else { belongings.capacity(container).0 };
    let is_mine = root == belongings.main_pack();
    if is_mine {
        let name = if container == root { "Main pack" } else { outer.name() };
        widgets::heading(ui, format!("{name}: {} of {room}", contents.len()));
    }
    widgets::slots(ui, container, contents.len().max(room), |ui, place| {
        let occupant = contents.get(place).and_then(|&object| game.entities().get(object));
        let response = match occupant {
            Some(item) => cell::item(ui, desk, game, item, Slot::default()),
            None => desk.slot(ui, Slot { name: if is_mine { "Empty slot" } else { "Empty space" }, ..Slot::default() }),
        };
        take_drop(&response, desk, game, Spot { container, root, place, occupant: occupant.map(|item| item.id()) });
    });
}

/// A place among a container's items.
struct Spot {
    container: ObjectId,
    /// The player or the chest, which is where a pack goes.
    root: ObjectId,
    place: usize,
    occupant: Option<ObjectId>,
}

fn take_drop(response: &Response, desk: &mut Desk, game: &Game, spot: Spot) {
    let Some(dragged) = widgets::dropped::<Dragged>(response) else { return };
    let weenie = |object| game.entities().get(object).map(|it| it.weenie());
    let stacks = |other| weenie(dragged.object).zip(weenie(other)).is_some_and(|(a, b)| items::stacking_room(a, b) > 0);
    let to = match spot.occupant {
        Some(other) if other == dragged.object && dragged.amount.is_none() => return,
        Some(other) if other != dragged.object && stacks(other) => Destination::Stack(other),
        _ if is_pack(game, dragged.object) => at(spot.root, game.belongings().packs_in(spot.root).len()),
        _ => at(spot.container, spot.place),
    };
    desk.send(dragged.to(to));
}

fn at(container: ObjectId, place: usize) -> Destination {
    Destination::Container { container, place: place as u32 }
}

fn is_pack(game: &Game, object: ObjectId) -> bool {
    game.entities().get(object).is_some_and(|it| items::is_pack(it.weenie()))
}
