//! Draws the frames of windows and fixed panels, and lets the player move and resize them.

use egui::{
    Align, Align2, Area, AreaState, CursorIcon, FontId, Frame, Id, Label, LayerId, Order, Rect, Response, RichText,
    Role, Sense, Stroke, Ui, UiBuilder, Vec2, WidgetInfo, vec2,
};

use super::{Desk, Hud, Window};
use crate::ui::theme::{self, BRASS, BRONZE, FAINT};
use crate::ui::widgets;

/// In points.
const TITLE_HEIGHT: f32 = 28.0;
const PADDING: Vec2 = vec2(10.0, 9.0);
const GRIP: f32 = 13.0;

pub(super) fn layer(window: Window) -> LayerId {
    LayerId::new(Order::Middle, Id::unique(("window", window.head())))
}

impl Desk {
    /// A window that the player opens and closes. `contents` runs only while it is open.
    pub fn window<R>(&mut self, window: Window, contents: impl FnOnce(&mut Ui, &mut Self) -> R) -> Option<R> {
        let (result, closed) = self.is_open(window).then(|| self.framed(window, &window.title(), contents))?;
        if closed {
            self.close(window);
        }
        Some(result)
    }

    /// A window that shows for as long as this is called. Returns whether the player closed it.
    pub fn dialog(&mut self, window: Window, title: &str, contents: impl FnOnce(&mut Ui, &mut Self)) -> bool {
        if !self.shown_before.windows.contains(&window) {
            self.layout.make_room(window, self.context.content_rect());
        }
        self.framed(window, title, contents).1
    }

    pub(in crate::ui) fn hud<R>(&mut self, hud: Hud, contents: impl FnOnce(&mut Ui, &mut Self) -> R) -> R {
        let (context, site) = (self.context.clone(), self.layout.hud(hud));
        let frame = if hud.has_frame() { theme::glass() } else { Frame::NONE };
        let area = Area::new(Id::unique(("hud", hud))).anchor(site.anchor, site.offset).fade_in(false);
        let measured = context.memory(|memory| memory.area_rect(area.layer().id));
        let shown = area.sense(Sense::DRAG).show(&context, |ui| {
            ui.set_max_size(site.size);
            frame.show(ui, |ui| contents(ui, self)).inner
        });
        // It was placed by the size that it had before.
        if measured.is_some_and(|rect| (rect.size() - shown.response.rect.size()).length() > 1.0) {
            context.request_discard("a panel changed its size");
        }
        if let Some(moved) = self.dragged(&shown.response, shown.response.rect) {
            self.layout.move_hud(hud, moved, context.content_rect());
        }
        shown.inner
    }

    fn framed<R>(&mut self, window: Window, title: &str, contents: impl FnOnce(&mut Ui, &mut Self) -> R) -> (R, bool) {
        let (context, layer) = (self.context.clone(), layer(window));
        let rect = self.layout.window(window).on(context.content_rect());
        self.shown.windows.push(window);
        if AreaState::load(&context, layer.id).is_none() {
            // The size is known, so egui need not spend the first frame measuring it unseen.
            let state = AreaState { size: Some(rect.size()), pivot_pos: Some(rect.min), ..AreaState::default() };
            context.memory_mut(|memory| memory.areas_mut().set_state(layer, state));
        }
        let area = Area::new(layer.id).fixed_pos(rect.min).constrain(false).fade_in(false);
        let shown = area.show(&context, |ui| {
            ui.advance_cursor_after_rect(rect);
            let (body, closed) = self.chrome(ui, window, title, rect);
            let mut inside = ui.new_child(UiBuilder::new().id_salt(window).max_rect(body.shrink2(PADDING)));
            inside.set_clip_rect(body.shrink2(PADDING - Vec2::splat(3.0)));
            let result = contents(&mut inside, self);
            self.grip(ui, window, rect);
            (result, closed)
        });
        let (result, closed) = shown.inner;
        (result, closed || self.dismissed == Some(super::Dismissed::Window(window)))
    }

    /// All of a window but its contents. Returns the room for those, and whether it was closed.
    fn chrome(&mut self, ui: &mut Ui, window: Window, title: &str, rect: Rect) -> (Rect, bool) {
        let ground = if window.is_chat() { theme::glass().inner_margin(0) } else { theme::frame() };
        ui.painter().add(ground.paint(rect.shrink(1.0)));
        let (bar, body) = rect.split_top_bottom_at_y(rect.top() + TITLE_HEIGHT);
        let handle = ui.interact(bar, ui.scope_id().with("handle"), Sense::DRAG);
        handle.widget_info(|| WidgetInfo::labeled(Role::Pane, true, format!("Move {}", window.title())));
        if let Some(moved) = self.dragged(&handle, rect) {
            self.layout.move_window(window, moved, ui.ctx().content_rect());
        }
        if window == Window::Chat {
            return (rect, false);
        }
        theme::paint_title_bar(ui.painter(), bar);
        if !window.is_chat() {
            theme::paint_corners(ui.painter(), rect);
        }
        let (words, cross) = bar.split_left_right_at_x(bar.right() - TITLE_HEIGHT);
        let builder = UiBuilder::new().max_rect(words.shrink2(vec2(5.0, 0.0)).translate(vec2(0.0, 1.0)));
        self.titles(&mut ui.new_child(builder.layout(egui::Layout::left_to_right(Align::Center))), window, title);
        (body, close_button(ui, cross, window).clicked())
    }

    fn titles(&mut self, ui: &mut Ui, window: Window, title: &str) {
        ui.spacing_mut().item_spacing.x = 0.0;
        if window.family().is_empty() {
            ui.add_space(7.0);
            ui.add(Label::new(RichText::new(title).font(theme::title(16.0)).color(BRASS)).truncate());
        }
        for &member in window.family() {
            if widgets::tab(ui, &member.title(), theme::title(15.0), member == window).clicked() {
                // Not at once, or both would be drawn in this frame.
                self.turning_to = Some(member);
            }
        }
    }

    fn grip(&mut self, ui: &Ui, window: Window, rect: Rect) {
        if self.layout.locked {
            return;
        }
        // Chat stands on the bottom of the screen, so it grows upwards.
        let (corner, fixed) =
            if window == Window::Chat { (rect.right_top(), rect.left_bottom()) } else { (rect.max, rect.min) };
        let outwards = vec2(1.0, (corner.y - fixed.y).signum());
        let grip = Rect::from_two_pos(corner, corner - outwards * GRIP);
        let response = ui.interact(grip, ui.scope_id().with("grip"), Sense::DRAG).on_hover_cursor(CursorIcon::Move);
        response.widget_info(|| WidgetInfo::labeled(Role::Splitter, true, format!("Resize {}", window.title())));
        let stroke = Stroke::new(1.0, if response.hovered() { BRASS } else { BRONZE });
        for reach in [vec2(8.0, 3.0), vec2(12.0, 3.0)] {
            ui.painter().line_segment([corner - outwards * reach, corner - outwards * reach.yx()], stroke);
        }
        if let Some(moved) = self.dragged(&response, Rect::from_pos(corner)) {
            let size = ((moved.min - fixed) * outwards).max(window.smallest());
            self.layout.move_window(
                window,
                Rect::from_two_pos(fixed, fixed + size * outwards),
                ui.ctx().content_rect(),
            );
        }
    }

    /// Where `rect` is to be now, if the player is dragging it by `handle`.
    fn dragged(&mut self, handle: &Response, rect: Rect) -> Option<Rect> {
        if handle.drag_started() {
            self.drag_origin = rect.min;
        }
        let may_move = handle.dragged_by(egui::PointerButton::Primary) && !self.layout.locked;
        let travel = handle.total_drag_delta().filter(|&travel| may_move && travel != Vec2::ZERO)?;
        Some(Rect::from_min_size(self.drag_origin + travel, rect.size()))
    }
}

fn close_button(ui: &Ui, rect: Rect, window: Window) -> Response {
    let response = ui.interact(rect, ui.scope_id().with("close"), Sense::CLICK);
    response.widget_info(|| WidgetInfo::labeled(Role::Button, true, format!("Close {}", window.title())));
    let colour = if response.hovered() { BRASS } else { FAINT };
    ui.painter().text(rect.center(), Align2::CENTER_CENTER, '\u{F00D}', FontId::proportional(13.0), colour);
    response
}
