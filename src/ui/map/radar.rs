//! The radar, with the compass round it and the coordinates under it. Up is the way that the player faces.

use egui::{Align2, Color32, FontId, Painter, Pos2, Response, Role, Sense, Stroke, Ui, WidgetInfo, vec2};
use glam::{Vec2, Vec3};

use super::symbols::{self, towards};
use crate::game::radar::{self, Blip, Coordinates};
use crate::game::{Game, selection};
use crate::space::Position;
use crate::ui::theme::{self, BRASS, BRONZE, FAINT, TEXT, WELL};
use crate::ui::{Desk, Hue, Window};

/// In points: the radar's range, and the outside of the compass.
const RADIUS: f32 = 68.0;
const RIM: f32 = 84.0;
const LINE: f32 = 17.0;
/// A click this many points from a blip is meant for it.
const AIM: f32 = 9.0;

struct Dial {
    centre: Pos2,
    heading: f32,
    /// Points to a metre.
    scale: f32,
}

impl Dial {
    fn point(&self, offset: Vec3) -> Pos2 {
        let ahead = Vec2::from_angle(self.heading.to_radians()).rotate(offset.truncate()) * self.scale;
        self.centre + vec2(ahead.x, -ahead.y)
    }

    fn on_bearing(&self, bearing: f32, points: f32) -> Pos2 {
        self.centre + towards(bearing - self.heading) * points
    }
}

pub fn show(ui: &mut Ui, desk: &mut Desk, game: &Game) {
    let Some(here) = game.entities().player().and_then(|player| player.position()) else { return };
    ui.spacing_mut().item_spacing.y = 0.0;
    let (response, painter) = ui.allocate_painter(egui::Vec2::splat(2.0 * RIM), Sense::CLICK);
    response.widget_info(|| WidgetInfo::labeled(Role::Image, true, "Radar"));
    let dial =
        Dial { centre: response.rect.center(), heading: here.frame.heading(), scale: RADIUS / radar::range(here.cell) };
    compass(&painter, &dial);
    if let Some(course) = radar::course(game) {
        symbols::mark(&painter, dial.on_bearing(course.bearing, (course.metres * dial.scale).min(RADIUS)), desk);
    }
    symbols::player(&painter, dial.centre, 0.0, 7.0);
    radar::blips(game).for_each(|blip| symbols::blip(&painter, dial.point(blip.offset), &blip, desk, game));
    point_at_blips(response, &dial, desk, game);
    readout(ui, desk, game, &here);
}

fn compass(painter: &Painter, dial: &Dial) {
    let band = RADIUS.midpoint(RIM - 1.0);
    painter.circle(dial.centre, RIM - 2.0, WELL.gamma_multiply(0.88), Stroke::new(1.5, BRONZE));
    painter.circle(dial.centre, RADIUS, Color32::from_white_alpha(9), Stroke::new(1.0, BRONZE));
    for part in [1.0, 2.0] {
        painter.circle_stroke(dial.centre, RADIUS * part / 3.0, Stroke::new(1.0, BRONZE.gamma_multiply(0.35)));
    }
    for (bearing, letter, colour) in [(0.0, "N", BRASS), (90.0, "E", FAINT), (180.0, "S", FAINT), (270.0, "W", FAINT)] {
        painter.text(dial.on_bearing(bearing, band), Align2::CENTER_CENTER, letter, FontId::proportional(12.5), colour);
        theme::paint_diamond(painter, dial.on_bearing(bearing + 45.0, band), 2.0, BRONZE);
    }
}

/// The pointer names the blip nearest to it, and a click selects that.
fn point_at_blips(response: Response, dial: &Dial, desk: &mut Desk, game: &Game) {
    let Some(pointer) = response.hover_pos().or(response.interact_pointer_pos()) else { return };
    let miss = |blip: &Blip| dial.point(blip.offset).distance(pointer);
    let nearest = radar::blips(game).filter(|blip| miss(blip) <= AIM).min_by(|a, b| miss(a).total_cmp(&miss(b)));
    let Some(object) = nearest.and_then(|blip| game.entities().get(blip.object)) else { return };
    if response.clicked() {
        desk.send(selection::Command::Select(Some(object.id())));
    }
    response.on_hover_text_at_pointer(object.name());
}

/// A click on either line opens the map.
fn readout(ui: &mut Ui, desk: &mut Desk, game: &Game, here: &Position) {
    let place = Coordinates::of(here).map_or("Indoors".to_owned(), |place| place.to_string());
    let course = radar::course(game).map(|course| (course.to_string(), 12.0, desk.hue(Hue::Orange)));
    for (text, size, colour) in std::iter::once((place, 14.5, TEXT)).chain(course) {
        let (rect, response) = ui.allocate_exact_size(vec2(2.0 * RIM, LINE), Sense::CLICK);
        response.widget_info(|| WidgetInfo::labeled(Role::Button, true, &text));
        let words = ui.painter().layout_no_wrap(text, FontId::proportional(size), colour);
        let place = Align2::CENTER_CENTER.anchor_size(rect.center(), words.size());
        ui.painter().rect_filled(
            rect.with_min_x(place.left() - 6.0).with_max_x(place.right() + 6.0),
            4,
            WELL.gamma_multiply(0.88),
        );
        ui.painter().galley(place.min, words, colour);
        if response.clicked() {
            desk.toggle(Window::Map);
        }
    }
}
