//! One thing in a slot: how it looks, and what the pointer does with it wherever it is.

use egui::{Align2, FontId, Response, Stroke, StrokeKind, Ui, Vec2};

use crate::codec::ObjectId;
use crate::entity::EntityView;
use crate::game::items::{self, Command, Destination, WeenieDescription};
use crate::game::{Game, number, selection};
use crate::ui::{Desk, Hue, Icon, Slot, theme, widgets};

/// What the pointer carries.
#[derive(Debug, Clone, Copy)]
pub struct Dragged {
    pub object: ObjectId,
    /// `None` is the whole stack.
    pub amount: Option<u32>,
}

impl Dragged {
    pub(super) fn to(self, to: Destination) -> Command {
        Command::Move { object: self.object, amount: self.amount, to }
    }
}

pub fn icon(weenie: &WeenieDescription) -> Icon {
    let (underlay, overlay) = (weenie.icon_underlay.map(|id| id.0), weenie.icon_overlay.map(|id| id.0));
    Icon {
        picture: weenie.icon,
        underlay: underlay.and_then(|id| id.some()),
        overlay: overlay.and_then(|id| id.some()),
    }
}

/// A thing's icon, count and tooltip. `look` gives the rest, and may give another name or count.
pub fn slot(ui: &mut Ui, desk: &mut Desk, weenie: &WeenieDescription, look: Slot) -> Response {
    let title = items::title(weenie);
    let name = if look.name.is_empty() { &*title } else { look.name };
    let count = look.count.or(weenie.stack_size.filter(|&size| size > 1).or(weenie.structure).map(u32::from));
    let response = desk.slot(ui, Slot { icon: Some(icon(weenie)), name, count, ..look });
    if items::is_magical(weenie) && !look.selected {
        let glow = Stroke::new(1.0, desk.hue(Hue::Blue));
        ui.painter().rect_stroke(response.rect.shrink(1.0), 3, glow, StrokeKind::Inside);
    }
    response.on_hover_ui(|ui| {
        ui.set_max_width(220.0);
        ui.colored_label(theme::BRASS, &*title);
        let figures = [("Value", weenie.value), ("Burden", weenie.burden.map(u32::from))];
        for (label, value) in figures.into_iter().filter_map(|(label, value)| Some((label, value?))) {
            widgets::fact(ui, label, number(value));
        }
    })
}

/// With a word in it for what it is for.
pub(super) fn vacancy(ui: &mut Ui, desk: &mut Desk, caption: &str, look: Slot) -> Response {
    let response = desk.slot(ui, look);
    let colour = theme::FAINT.gamma_multiply(0.8);
    let above = (caption.lines().count() as f32 - 1.0) / 2.0;
    for (index, line) in caption.lines().enumerate() {
        let at = response.rect.center() + Vec2::DOWN * (index as f32 - above) * 11.0;
        ui.painter().text(at, Align2::CENTER_CENTER, line, FontId::proportional(10.0), colour);
    }
    response
}

pub(super) fn cooldown(game: &Game, weenie: &WeenieDescription) -> f32 {
    weenie.cooldown.and_then(|shared| game.sheet().cooldown(shared)).map_or(0.0, |countdown| countdown.share())
}

/// A thing that can be selected, used, examined and dragged.
pub(super) fn item(ui: &mut Ui, desk: &mut Desk, game: &Game, item: EntityView, look: Slot) -> Response {
    let (object, weenie) = (item.id(), item.weenie());
    let selected = look.selected || game.selection().object() == Some(object);
    let response = slot(ui, desk, weenie, Slot { selected, cooldown: cooldown(game, weenie), ..look });
    widgets::drag(&response, Dragged { object, amount: None });
    match game.belongings() {
        _ if !response.double_clicked() => point_at(&response, desk, game, object),
        _ if desk.last_click_aimed => {}
        belongings if belongings.is_worn(object) => desk.send(Dragged { object, amount: None }.to(Destination::Packs)),
        belongings if belongings.owns(object) && items::is_pack(weenie) => {}
        _ => desk.send(Command::Use(object)),
    }
    response
}

/// A click selects, or chooses the target that is being asked for. A right click examines.
pub(super) fn point_at(response: &Response, desk: &mut Desk, game: &Game, target: ObjectId) {
    if response.secondary_clicked() {
        desk.send(Command::Examine(target));
    } else if response.clicked() {
        let tool = game.items().aiming().filter(|&object| object != target);
        desk.last_click_aimed = tool.is_some();
        match tool {
            Some(object) => desk.send(Command::UseOn { object, target }),
            None => desk.send(selection::Command::Select(Some(target))),
        }
    }
}
