//! Takes part of a stack. The part is dragged like any other thing, or made into a stack of its own.

use egui::{Slider, Ui};

use super::cell::{self, Dragged};
use crate::entity::EntityView;
use crate::game::items::{self, Destination};
use crate::game::{self, Game};
use crate::ui::{Desk, Slot, Window, widgets};

#[derive(Default)]
pub struct Splitter {
    /// With the size that the stack had, since any change to that ends the split.
    part: Option<(Dragged, u32)>,
}

impl Splitter {
    pub fn begin(&mut self, desk: &mut Desk, game: &Game) {
        let stack = game.selected().map(|it| (it.id(), items::amount(it.weenie()))).filter(|&(_, size)| size > 1);
        self.part = stack.map(|(object, size)| (Dragged { object, amount: Some(size / 2) }, size));
        if self.part.is_none() {
            desk.send(game::Command::Note("Select a stack to split first.".into()));
        }
    }

    pub fn show(&mut self, desk: &mut Desk, game: &Game) {
        let Some((part, size)) = &mut self.part else { return };
        let stack = game.entities().get(part.object).filter(|stack| items::amount(stack.weenie()) == *size);
        let show = |stack: EntityView| {
            let title = format!("Split {}", items::title(stack.weenie()));
            desk.dialog(Window::Split, &title, |ui, desk| contents(ui, desk, stack, part))
        };
        if stack.is_none_or(show) {
            self.part = None;
        }
    }
}

fn contents(ui: &mut Ui, desk: &mut Desk, stack: EntityView, part: &mut Dragged) {
    ui.horizontal(|ui| {
        let look = Slot { name: "The part", count: part.amount, ..Slot::default() };
        widgets::drag(&cell::slot(ui, desk, stack.weenie(), look), *part);
        ui.spacing_mut().slider_width = ui.available_width() - 70.0;
        ui.add(Slider::new(part.amount.get_or_insert(1), 1..=items::amount(stack.weenie()) - 1));
    });
    ui.horizontal(|ui| {
        if widgets::primary(ui, "New stack").clicked() {
            desk.send(part.to(Destination::Packs));
        }
        widgets::note(ui, "or drag the icon anywhere.");
    });
}
