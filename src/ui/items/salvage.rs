//! The tray in which things wait to be salvaged. Nothing happens to them until the button is pressed.

use egui::{Align, Button, Label, Layout, Role, Sense, Ui, WidgetInfo};

use super::cell::{self, Dragged};
use crate::codec::ObjectId;
use crate::game::items::{self, Command, Shown};
use crate::game::{self, Game};
use crate::ui::{Desk, Window, widgets};

#[derive(Default)]
pub struct Tray(Vec<ObjectId>);

impl Tray {
    pub fn show(&mut self, desk: &mut Desk, game: &Game) {
        if !game.items().is_salvaging() {
            return self.0.clear();
        }
        self.0.retain(|&object| game.belongings().owns(object));
        if desk.dialog(Window::Salvage, "Salvage", |ui, desk| self.contents(ui, desk, game)) {
            desk.send(Command::Close(Shown::Salvage));
        }
    }

    fn contents(&mut self, ui: &mut Ui, desk: &mut Desk, game: &Game) {
        let tray = ui.interact(ui.max_rect(), ui.scope_id().with("tray"), Sense::hover());
        tray.widget_info(|| WidgetInfo::labeled(Role::Pane, true, "Salvage tray"));
        widgets::note(ui, "Drag things here, or a whole pack. Salvaging destroys them for their materials.");
        let selected = game.selection().object();
        let mut added = widgets::dropped::<Dragged>(&tray).filter(|it| it.amount.is_none()).map(|it| it.object);
        ui.horizontal(|ui| {
            let label = format!("Salvage {}", self.0.len());
            if ui.add_enabled_ui(!self.0.is_empty(), |ui| widgets::primary(ui, label)).inner.clicked() {
                desk.send(Command::Salvage(self.0.clone()));
            }
            if ui.add_enabled(selected.is_some(), Button::new("Add the selection")).clicked() {
                added = selected;
            }
        });
        if let Some(object) = added {
            self.add(desk, game, object);
        }
        self.list(ui, desk, game);
    }

    fn add(&mut self, desk: &mut Desk, game: &Game, object: ObjectId) {
        let belongings = game.belongings();
        let inside = belongings.items_in(object);
        for &item in if inside.is_empty() { std::slice::from_ref(&object) } else { inside } {
            match items::check_salvage(belongings, item) {
                Ok(()) if !self.0.contains(&item) => self.0.push(item),
                Err(refusal) if inside.is_empty() => desk.send(game::Command::Note(refusal.to_string())),
                _ => {}
            }
        }
    }

    fn list(&mut self, ui: &mut Ui, desk: &mut Desk, game: &Game) {
        let mut spared = None;
        widgets::rows(ui, "tray", 30.0, self.0.len(), |ui, index| {
            let Some(item) = game.entities().get(self.0[index]) else { return };
            desk.icon(ui, cell::icon(item.weenie()), 26.0);
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                spared = spared.or(ui.button("Keep").clicked().then_some(index));
                widgets::note(ui, format!("Workmanship {:.1}", item.weenie().workmanship.unwrap_or(0.0)));
                let name = Label::new(items::title(item.weenie())).truncate();
                ui.with_layout(Layout::left_to_right(Align::Center), |ui| ui.add(name));
            });
        });
        if let Some(index) = spared {
            self.0.remove(index);
        }
    }
}
