//! What the radar and the maps draw for the player, the mark and each blip.

use egui::{Color32, Painter, Pos2, Rect, Stroke, StrokeKind, Vec2, vec2};

use crate::game::Game;
use crate::game::radar::{Blip, Colour, Shape};
use crate::ui::theme::{self, TEXT, WELL};
use crate::ui::{Desk, Hue};

/// From the middle of a blip to its edge, in points.
const BLIP: f32 = 3.5;
/// The brightness of a blip on another level.
const DIMMED: f32 = 0.55;

fn hue(colour: Colour) -> Hue {
    match colour {
        Colour::Blue => Hue::Blue,
        Colour::Gold => Hue::Gold,
        Colour::White => Hue::White,
        Colour::Purple => Hue::Purple,
        Colour::Red => Hue::Red,
        Colour::Pink => Hue::Pink,
        Colour::Green => Hue::Green,
        Colour::Yellow => Hue::Yellow,
        Colour::Cyan => Hue::Cyan,
        Colour::BrightGreen => Hue::BrightGreen,
    }
}

/// The way on the screen that is so many degrees clockwise from up.
pub fn towards(degrees: f32) -> Vec2 {
    Vec2::angled((degrees - 90.0).to_radians())
}

pub fn blip(painter: &Painter, at: Pos2, blip: &Blip, desk: &Desk, game: &Game) {
    let colour = desk.hue(hue(blip.colour)).gamma_multiply(if blip.dimmed { DIMMED } else { 1.0 });
    let cross = |ways: [Vec2; 2]| {
        for way in ways {
            painter.line_segment([at - way * BLIP, at + way * BLIP], Stroke::new(2.0, colour));
        }
    };
    let triangle = |turn: f32| {
        let corners = [0.0, 120.0, 240.0].map(|corner| at + towards(corner + turn) * 1.4 * BLIP);
        painter.add(egui::Shape::convex_polygon(corners.to_vec(), colour, Stroke::NONE));
    };
    let square = |reach: f32| Rect::from_center_size(at, Vec2::splat(2.0 * reach));
    match blip.shape {
        Shape::Plus => cross([Vec2::X, Vec2::Y]),
        Shape::Cross => cross([vec2(1.0, 1.0), vec2(1.0, -1.0)]),
        Shape::Square => _ = painter.rect_stroke(square(BLIP), 0, Stroke::new(1.7, colour), StrokeKind::Inside),
        Shape::TriangleUp => triangle(0.0),
        Shape::TriangleDown => triangle(180.0),
    }
    if game.selection().object() == Some(blip.object) {
        painter.rect_stroke(square(2.0 * BLIP), 1, Stroke::new(1.0, TEXT), StrokeKind::Inside);
    }
}

/// An arrowhead of this many points from its middle to its tip.
pub fn player(painter: &Painter, at: Pos2, heading: f32, size: f32) {
    let corners =
        [(0.0, 1.0), (145.0, 0.85), (215.0, 0.85)].map(|(turn, out)| at + towards(heading + turn) * out * size);
    painter.add(egui::Shape::convex_polygon(corners.to_vec(), Color32::WHITE, Stroke::new(1.2, WELL)));
}

pub fn mark(painter: &Painter, at: Pos2, desk: &Desk) {
    theme::paint_diamond(painter, at, 7.5, WELL);
    theme::paint_diamond(painter, at, 5.5, desk.hue(Hue::Orange));
}
