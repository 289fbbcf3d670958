//! The paper doll: a slot for each place on the body, on either side of the character.

use egui::{DragAndDrop, Response, Role, Sense, Ui, Vec2, WidgetInfo, vec2};

use super::cell::{self, Dragged};
use crate::game::Game;
use crate::game::items::{self, Destination, MAIN_HAND, Slots};
use crate::render::{Framing, Portrait};
use crate::ui::{Desk, Slot, widgets};

const GAP: f32 = 3.0;

/// A place's name, the word in its empty slot, and its slots.
type Place = (&'static str, &'static str, Slots);

const GARMENTS: [[Place; 3]; 4] = [
    [
        ("Shirt", "Shirt", Slots::CHEST.union(Slots::UPPER_ARMS)),
        ("Head", "Head", Slots::HEAD),
        ("Cloak", "Cloak", Slots::CLOAK),
    ],
    [
        ("Upper arms", "Upper\narms", Slots::UPPER_ARM_ARMOUR),
        ("Chest", "Chest", Slots::CHEST_ARMOUR),
        ("Lower arms", "Lower\narms", Slots::LOWER_ARM_ARMOUR),
    ],
    [
        ("Hands", "Hands", Slots::HANDS),
        ("Abdomen", "Waist", Slots::ABDOMEN_ARMOUR),
        ("Upper legs", "Upper\nlegs", Slots::UPPER_LEG_ARMOUR),
    ],
    [
        ("Trousers", "Legs", Slots::UPPER_LEGS),
        ("Feet", "Feet", Slots::FEET),
        ("Lower legs", "Lower\nlegs", Slots::LOWER_LEG_ARMOUR),
    ],
];

const GEAR: [[Place; 3]; 4] = [
    [("Neck", "Neck", Slots::NECK), ("Trinket", "Trinket", Slots::TRINKET), ("Blue sigil", "Sigil", Slots::BLUE_SIGIL)],
    [
        ("Right wrist", "Wrist", Slots::RIGHT_WRIST),
        ("Left wrist", "Wrist", Slots::LEFT_WRIST),
        ("Yellow sigil", "Sigil", Slots::YELLOW_SIGIL),
    ],
    [
        ("Right finger", "Ring", Slots::RIGHT_FINGER),
        ("Left finger", "Ring", Slots::LEFT_FINGER),
        ("Red sigil", "Sigil", Slots::RED_SIGIL),
    ],
    [
        ("Right hand", "Right\nhand", MAIN_HAND),
        ("Left hand", "Left\nhand", Slots::SHIELD),
        ("Ammunition", "Ammo", Slots::AMMUNITION),
    ],
];

pub fn show(ui: &mut Ui, desk: &mut Desk, game: &Game) {
    let step = Slot::SIZE + GAP;
    let middle = vec2((ui.available_width() - 6.0 * step).max(0.0), 4.0 * step - GAP);
    ui.horizontal_top(|ui| {
        ui.spacing_mut().item_spacing = Vec2::splat(GAP);
        block(ui, desk, game, &GARMENTS);
        figure(ui, desk, game, middle);
        block(ui, desk, game, &GEAR);
    });
}

fn block(ui: &mut Ui, desk: &mut Desk, game: &Game, rows: &[[Place; 3]]) {
    ui.vertical(|ui| {
        for row in rows {
            ui.horizontal(|ui| row.iter().for_each(|&it| place(ui, desk, game, it)));
        }
    });
}

/// It lights up while something that fits it is being dragged.
fn place(ui: &mut Ui, desk: &mut Desk, game: &Game, (name, caption, slots): Place) {
    let carried = DragAndDrop::payload::<Dragged>(ui.ctx()).and_then(|dragged| game.entities().get(dragged.object));
    let fits = carried.is_some_and(|item| items::possible_slots(item.weenie()).intersects(slots));
    let worn = game.belongings().wielded(slots);
    let look = Slot { name, selected: fits, ..Slot::default() };
    let response = match worn {
        Some(worn) => cell::item(ui, desk, game, worn, look),
        None => cell::vacancy(ui, desk, caption, look).on_hover_text(name),
    };
    if worn.map(|it| it.id()) != carried.map(|it| it.id()) {
        take_drop(&response, desk, game, fits.then_some(slots));
    }
}

/// It stands for the player, as a target too.
fn figure(ui: &mut Ui, desk: &mut Desk, game: &Game, size: Vec2) {
    let rect = match game.entities().player().and_then(|player| Some((player.figure(0.0)?, player.motion_table()))) {
        Some((figure, motion_table)) => {
            let (model, appearance) = (figure.model.id, (**figure.appearance).clone());
            let portrait = Portrait { model, motion_table, appearance, turn: 0.0, framing: Framing::Body };
            desk.portrait(ui, size, portrait).rect
        }
        None => ui.allocate_space(size).1,
    };
    let response = ui.interact(rect, ui.scope_id().with("figure"), Sense::click());
    response.widget_info(|| WidgetInfo::labeled(Role::Button, true, "Yourself"));
    cell::point_at(&response, desk, game, game.belongings().main_pack());
    take_drop(&response, desk, game, None);
}

/// What misses its own slot still goes on.
fn take_drop(response: &Response, desk: &mut Desk, game: &Game, slots: Option<Slots>) {
    let is_a_change = |dragged: &Dragged| slots.is_some() || !game.belongings().is_worn(dragged.object);
    if let Some(dragged) = widgets::dropped(response).filter(is_a_change) {
        desk.send(dragged.to(Destination::Body(slots)));
    }
}
