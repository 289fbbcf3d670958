//! The inventory and all that things are dragged to and from.

mod bar;
mod book;
mod cell;
mod doll;
mod examine;
mod salvage;
mod shelves;
mod split;
mod world;

use egui::{Align, CursorIcon, Layout, Ui, vec2};

pub(super) use self::cell::{Dragged, icon};
use self::shelves::Shelves;
use super::{Desk, Hue, Window, widgets};
use crate::game::items::{Command, Shown};
use crate::game::{Game, number};
use crate::input::{Action, Gesture};

#[derive(Default)]
pub struct Panels {
    packs: Shelves,
    container: Shelves,
    split: split::Splitter,
    examine: examine::Examiner,
    book: book::Reader,
    salvage: salvage::Tray,
}

impl Panels {
    pub fn show(&mut self, desk: &mut Desk, game: &Game) {
        bar::show(desk, game);
        desk.window(Window::Inventory, |ui, desk| self.inventory(ui, desk, game));
        self.opened_container(desk, game);
        self.examine.show(desk, game);
        self.book.show(desk, game);
        self.salvage.show(desk, game);
        self.split.show(desk, game);
        world::take_drop(desk, game);
        if let Some(answer) = game.items().question().and_then(|question| desk.question(&question.text)) {
            desk.send(Command::Answer(answer));
        }
        if let Some(tool) = game.items().aiming().and_then(|tool| game.entities().get(tool)) {
            desk.context().set_cursor_icon(CursorIcon::Crosshair);
            desk.paint_at_pointer(cell::icon(tool.weenie()));
        }
    }

    pub fn act(&mut self, gesture: Gesture, desk: &mut Desk, game: &Game) -> bool {
        if let Gesture::Click(_) = gesture {
            desk.last_click_aimed = game.items().aiming().is_some();
        }
        let command = match (gesture, game.items().aiming()) {
            (Gesture::Click(Some(target)), Some(object)) => Command::UseOn { object, target },
            (Gesture::Click(None) | Gesture::Press(Action::Cancel), Some(_)) => Command::Close(Shown::Aim),
            (Gesture::DoubleClick(_), _) if desk.last_click_aimed => return true,
            (Gesture::DoubleClick(object), _) => Command::Use(object),
            (Gesture::RightClick(object), _) => Command::Examine(object),
            (Gesture::Press(Action::Use), _) => Command::UseSelectedOrNearest,
            (Gesture::Press(Action::Examine), _) => Command::ExamineSelected,
            (Gesture::Press(Action::PickUp), _) => Command::PickUpSelected,
            (Gesture::Press(Action::MakeShortcut), _) => Command::MakeShortcut,
            (Gesture::Press(Action::Shortcut(index)), _) => Command::Shortcut(index.into()),
            (Gesture::Press(Action::Split), _) => {
                self.split.begin(desk, game);
                return true;
            }
            _ => return false,
        };
        desk.send(command);
        true
    }

    fn inventory(&mut self, ui: &mut Ui, desk: &mut Desk, game: &Game) {
        doll::show(ui, desk, game);
        burden(ui, desk, game);
        self.packs.show(ui, desk, game, game.belongings().main_pack());
    }

    fn opened_container(&mut self, desk: &mut Desk, game: &Game) {
        let belongings = game.belongings();
        let Some(container) = belongings.opened().and_then(|opened| game.entities().get(opened)) else { return };
        let count = belongings.items_in(container.id()).len() + belongings.packs_in(container.id()).len();
        let closed = desk.dialog(Window::Container, container.name(), |ui, desk| {
            ui.horizontal(|ui| {
                widgets::note(ui, if count == 0 { "It is empty.".into() } else { format!("{count} inside") });
                ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                    if ui.add_enabled_ui(count > 0, |ui| widgets::primary(ui, "Take all")).inner.clicked() {
                        desk.send(Command::LootAll);
                    }
                });
            });
            self.container.show(ui, desk, game, container.id());
        });
        if closed {
            desk.send(Command::Close(Shown::Container));
        }
    }
}

/// The bar is full at three times what can be carried with ease, which is all that can be carried.
fn burden(ui: &mut Ui, desk: &Desk, game: &Game) {
    let (figures, sheet) = (game.figures(), game.sheet());
    let hue = match figures.load() {
        ..=1.0 => Hue::Green,
        ..=2.0 => Hue::Orange,
        _ => Hue::Red,
    };
    ui.horizontal(|ui| {
        let text = format!("Burden {:.0}%", figures.load() * 100.0);
        let bar = widgets::bar(ui, vec2(150.0, 17.0), figures.load() / 3.0, desk.hue(hue), text);
        bar.on_hover_text(format!("{} of {}", number(sheet.burden()), number(figures.capacity())));
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            ui.colored_label(desk.hue(Hue::Gold), format!("{} pyreals", number(sheet.pyreals())));
        });
    });
}
