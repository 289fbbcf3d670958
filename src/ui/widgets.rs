//! The pieces that panels are made of.

use std::any::Any;

use egui::{
    Align, Align2, AsIdSalt, Button, Color32, Context, Direction, FontId, Label, Layout, Painter, PointerButton, Pos2,
    Response, RichText, Role, ScrollArea, Sense, Shape, Stroke, StrokeKind, TextEdit, Ui, UiBuilder, Vec2, WidgetInfo,
    vec2,
};

use super::Slot;
use super::theme::{self, BRASS, BRONZE, FAINT, TEXT, WELL};
pub use crate::game::{duration, number};

/// Between the cells of a grid of slots, in points.
const SLOT_GAP: f32 = 3.0;

/// The whole window, on a backdrop that hides the world.
pub fn screen<R>(context: &Context, contents: impl FnOnce(&mut Ui) -> R) -> R {
    context.root_ui(|root| {
        let rect = root.ctx().content_rect();
        theme::paint_backdrop(root.painter(), rect);
        contents(&mut root.new_child(UiBuilder::new().max_rect(rect.shrink(16.0))))
    })
}

/// A framed box, as large as what is in it.
pub fn card<R>(ui: &mut Ui, contents: impl FnOnce(&mut Ui) -> R) -> R {
    let shown = theme::frame().inner_margin(14).show(ui, contents);
    theme::paint_corners(ui.painter(), shown.response.rect);
    shown.inner
}

/// With a rule from its end to the panel's edge.
pub fn heading(ui: &mut Ui, text: impl Into<String>) {
    let label = ui.add(Label::new(RichText::new(text).font(theme::title(16.0)).color(BRASS)).truncate());
    let width = label.intrinsic_size().unwrap_or(label.rect.size()).x;
    let (start, end) = (label.rect.left_center() + vec2(width + 10.0, 0.0), ui.max_rect().right());
    if start.x < end && !ui.layout().is_horizontal() && ui.layout().horizontal_align() == Align::Min {
        ui.painter().hline(start.x..=end, start.y, Stroke::new(1.0, BRONZE.gamma_multiply(0.7)));
        theme::paint_diamond(ui.painter(), start, 3.0, BRONZE);
    }
}

pub fn note(ui: &mut Ui, text: impl Into<String>) {
    ui.add(Label::new(RichText::new(text).color(FAINT)).wrap());
}

/// A name on the left, and its value on the right.
pub fn fact(ui: &mut Ui, name: impl Into<String>, value: impl Into<RichText>) {
    let size = vec2(ui.available_width(), 18.0);
    ui.allocate_ui_with_layout(size, Layout::left_to_right(Align::Center), |ui| {
        ui.label(RichText::new(name).color(FAINT));
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| ui.add(Label::new(value.into()).truncate()));
    });
}

/// The button for what a panel is mainly for.
pub(super) fn primary(ui: &mut Ui, text: impl Into<String>) -> Response {
    let button = Button::new(RichText::new(text).color(Color32::WHITE)).min_size(vec2(84.0, 26.0));
    ui.add(button.fill(ui.visuals().selection.bg_fill).stroke(Stroke::new(1.0, BRASS)))
}

/// Returns whether the player chose another.
pub(super) fn tabs<T: PartialEq>(
    ui: &mut Ui,
    current: &mut T,
    tabs: impl IntoIterator<Item = (T, impl AsRef<str>)>,
) -> bool {
    let mut changed = false;
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing = Vec2::ZERO;
        for (value, label) in tabs {
            let is_current = value == *current;
            if tab(ui, label.as_ref(), FontId::proportional(14.5), is_current).clicked() && !is_current {
                (*current, changed) = (value, true);
            }
        }
    });
    changed
}

pub(super) fn tab(ui: &mut Ui, label: &str, font: FontId, is_current: bool) -> Response {
    let words = ui.painter().layout_no_wrap(label.to_owned(), font, Color32::PLACEHOLDER);
    let (rect, response) = ui.allocate_exact_size(vec2(words.size().x + 12.0, 24.0), Sense::CLICK);
    response.widget_info(|| WidgetInfo::selected(Role::Button, true, is_current, label));
    if is_current {
        ui.painter().add(Shape::gradient_rect(
            rect,
            Direction::TopDown,
            [Color32::TRANSPARENT, BRASS.gamma_multiply(0.2)],
        ));
        ui.painter().hline(rect.x_range(), rect.bottom() - 1.0, Stroke::new(2.0, BRASS));
    }
    let idle = if response.hovered() { TEXT } else { FAINT };
    ui.painter().galley(rect.center() - words.size() / 2.0, words, if is_current { BRASS } else { idle });
    response
}

/// `fraction` runs from 0 to 1.
pub fn bar(ui: &mut Ui, size: Vec2, fraction: f32, colour: Color32, text: impl AsRef<str>) -> Response {
    let (rect, response) = ui.allocate_exact_size(size, Sense::hover());
    response.widget_info(|| WidgetInfo::labeled(Role::ProgressIndicator, true, text.as_ref()));
    let painter = ui.painter();
    painter.rect(rect, 2, WELL, Stroke::new(1.0, BRONZE), StrokeKind::Inside);
    if fraction > 0.0 {
        let mut filled = rect.shrink(1.5);
        filled.set_width(filled.width() * fraction.min(1.0));
        let shades = [0.2, 0.55].map(|darkness| colour.lerp_to_gamma(WELL, darkness));
        painter.add(Shape::gradient_rect(filled, Direction::TopDown, shades));
    }
    let letters = (size.y - 3.0).clamp(10.0, 13.5);
    outlined(painter, rect.center(), Align2::CENTER_CENTER, text.as_ref(), letters, Color32::WHITE);
    response
}

/// Text that can be read on any ground.
pub(super) fn outlined(painter: &Painter, at: Pos2, anchor: Align2, text: &str, size: f32, colour: Color32) {
    if text.is_empty() {
        return;
    }
    let words = painter.layout_no_wrap(text.to_owned(), FontId::proportional(size), Color32::PLACEHOLDER);
    let corner = anchor.anchor_size(at, words.size()).min;
    let edge = |way| Shape::galley(corner + way, words.clone(), Color32::from_black_alpha(170));
    let edges = [Vec2::UP, Vec2::RIGHT, Vec2::DOWN, Vec2::LEFT].map(edge);
    painter.extend(edges.into_iter().chain([Shape::galley(corner, words, colour)]));
}

/// A tooltip that costs nothing while the pointer is elsewhere, for what is always on screen.
pub(super) fn tip(response: Response, words: impl FnOnce() -> String) -> Response {
    if response.contains_pointer() { response.on_hover_text(words()) } else { response }
}

/// Lets the left button, and no other, carry something away from here.
pub(super) fn drag<P: Any + Send + Sync>(source: &Response, payload: P) {
    if source.drag_started_by(PointerButton::Primary) {
        source.dnd_set_drag_payload(payload);
    }
}

/// What has just been let go of here. egui would throw away a payload of another type, and take any button's release.
pub(super) fn dropped<P: Any + Send + Sync + Copy>(target: &Response) -> Option<P> {
    target.dnd_hover_payload::<P>().filter(|_| target.ctx.input(|input| input.pointer.primary_released()))?;
    target.dnd_release_payload().as_deref().copied()
}

pub fn search(ui: &mut Ui, text: &mut String) -> Response {
    let response = ui.add(TextEdit::singleline(text).hint_text("\u{F002}  Search").desired_width(f32::INFINITY));
    ui.ctx().accesskit_node_builder(response.id, |node| node.set_label("Search"));
    response
}

/// A list that fills the space left and scrolls. Only the rows on screen are laid out, each from left to right.
pub fn rows(ui: &mut Ui, id: impl AsIdSalt, height: f32, count: usize, mut row: impl FnMut(&mut Ui, usize)) {
    spaced_rows(ui, id, (height, 1.0), count, |ui, index| {
        if index % 2 == 1 {
            ui.painter().rect_filled(ui.max_rect(), 2, ui.visuals().faint_bg_color);
        }
        row(ui, index);
    });
}

/// Makes the whole of a row something to click or drag. It comes first, so that the row's own buttons lie over it.
pub fn row(ui: &mut Ui, label: impl AsRef<str>, selected: bool) -> Response {
    let response = ui.interact(ui.max_rect(), ui.scope_id().with("row"), Sense::click_and_drag());
    response.widget_info(|| WidgetInfo::selected(Role::Button, true, selected, label.as_ref()));
    if selected || response.hovered() {
        ui.painter().rect_filled(response.rect, 2, BRASS.gamma_multiply(if selected { 0.22 } else { 0.08 }));
    }
    ui.add_space(4.0);
    response
}

/// As [`rows`], for a grid of slots as wide as there is room for.
pub fn slots(ui: &mut Ui, id: impl AsIdSalt, count: usize, mut slot: impl FnMut(&mut Ui, usize)) {
    let room = ui.available_width() - ui.spacing().scroll.allocated_width() + SLOT_GAP;
    let across = ((room / (Slot::SIZE + SLOT_GAP)) as usize).max(1);
    spaced_rows(ui, id, (Slot::SIZE, SLOT_GAP), count.div_ceil(across), |ui, line| {
        ui.spacing_mut().item_spacing.x = SLOT_GAP;
        (line * across..count).take(across).for_each(|index| slot(ui, index));
    });
}

fn spaced_rows(
    ui: &mut Ui,
    id: impl AsIdSalt,
    (height, gap): (f32, f32),
    count: usize,
    mut row: impl FnMut(&mut Ui, usize),
) {
    let list = ui.make_persistent_id(id);
    ui.scope(|ui| {
        ui.spacing_mut().item_spacing.y = gap;
        ScrollArea::vertical().id_salt(list).auto_shrink(false).min_scrolled_height(0.0).show_rows(
            ui,
            height,
            count,
            |ui, visible| {
                for index in visible {
                    let (_, rect) = ui.allocate_space(vec2(ui.available_width(), height));
                    // A row keeps its id as others scroll by, or a drag would pass to its neighbour.
                    let builder = UiBuilder::new().scope_id(list.with(index)).max_rect(rect);
                    row(&mut ui.new_child(builder.layout(Layout::left_to_right(Align::Center))), index);
                }
            },
        );
    });
}
