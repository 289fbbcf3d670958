//! The part of a map that shows, which the player drags and zooms.

use egui::{Painter, Pos2, Response, Role, Sense, Stroke, StrokeKind, Ui, WidgetInfo, vec2};
use glam::Vec2;

use super::chart::Extent;
use crate::ui::theme::{BRONZE, WELL};

/// A press of a zoom button changes the scale by this factor.
const ZOOM_STEP: f32 = 1.6;
/// Scrolling by this many points doubles the scale.
const SCROLL_TO_DOUBLE: f32 = 120.0;

/// Scales are points to a metre. The least is the one at which the whole map fits.
pub struct Scales {
    pub first: f32,
    pub most: f32,
}

#[derive(Default)]
pub struct Viewport {
    /// In metres. `None` keeps the player in the middle.
    centre: Option<Vec2>,
    /// `None` until it is first shown.
    scale: Option<f32>,
}

/// Where metres lie on the screen in this frame.
pub struct Projection {
    pub painter: Painter,
    pub response: Response,
    pub scale: f32,
    centre: Vec2,
}

impl Projection {
    pub fn point(&self, metres: Vec2) -> Pos2 {
        let offset = (metres - self.centre) * self.scale;
        self.response.rect.center() + vec2(offset.x, -offset.y)
    }

    pub fn metres(&self, point: Pos2) -> Vec2 {
        self.centre + northwards(point - self.response.rect.center()) / self.scale
    }
}

fn northwards(on_screen: egui::Vec2) -> Vec2 {
    Vec2::new(on_screen.x, -on_screen.y)
}

impl Viewport {
    pub fn look_at(&mut self, metres: Vec2) {
        self.centre = Some(metres);
    }

    /// At the right end of a row.
    pub fn buttons(&mut self, ui: &mut Ui) {
        ui.with_layout(egui::Layout::right_to_left(egui::Align::Center), |ui| {
            for (label, factor) in [("+", ZOOM_STEP), ("−", 1.0 / ZOOM_STEP)] {
                if ui.add_sized([26.0, 22.0], egui::Button::new(label)).clicked() {
                    self.scale = self.scale.map(|scale| scale * factor);
                }
            }
            if ui.add_enabled(self.centre.is_some(), egui::Button::new("Find me")).clicked() {
                self.centre = None;
            }
        });
    }

    /// Fills the room that is left. The map's edges come no further in than they must.
    pub fn show(&mut self, ui: &mut Ui, extent: Extent, player: Option<Vec2>, scales: Scales) -> Projection {
        let room = ui.available_size().max(vec2(1.0, 1.0));
        let (response, painter) = ui.allocate_painter(room, Sense::click_and_drag());
        response.widget_info(|| WidgetInfo::labeled(Role::Image, true, "Chart"));
        painter.rect(response.rect, 2, WELL, Stroke::new(1.0, BRONZE), StrokeKind::Inside);
        let room = Vec2::new(room.x, room.y);
        let least = (room / extent.size()).min_element().min(scales.most);
        let middle = extent.south_west.midpoint(extent.north_east);
        let held = |centre: Vec2, scale: f32| {
            let play = (extent.size() - room / scale).max(Vec2::ZERO) / 2.0;
            centre.max(middle - play).min(middle + play)
        };

        let before = self.scale.unwrap_or(scales.first).max(least).min(scales.most);
        let mut centre = held(self.centre.or(player).unwrap_or(middle), before);
        let turned = ui.input(|input| input.zoom_delta() * (input.smooth_scroll_delta.y / SCROLL_TO_DOUBLE).exp2());
        let scale = if response.hovered() { (before * turned).max(least).min(scales.most) } else { before };
        let pointed = northwards(response.hover_pos().map_or(egui::Vec2::ZERO, |at| at - response.rect.center()));
        // What is under the pointer stays there.
        let moved = pointed / before - pointed / scale - northwards(response.drag_delta()) / scale;
        if moved != Vec2::ZERO {
            centre = held(centre + moved, scale);
            self.centre = Some(centre);
        }
        self.scale = Some(scale);
        Projection { painter: painter.with_clip_rect(response.rect.shrink(1.0)), response, scale, centre }
    }
}
