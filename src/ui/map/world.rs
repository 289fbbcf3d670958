//! The map of the world, with the player's place and their mark.

use std::sync::Arc;

use egui::{Align2, Color32, Key, Rect, Stroke, StrokeKind, TextEdit, Ui, pos2, vec2};
use glam::Vec2;

use super::chart::{Chart, DRAFTING, drafted};
use super::viewport::{Projection, Scales, Viewport};
use super::{symbols, terrain};
use crate::game::radar::{self, Command, Coordinates, world_metres};
use crate::game::{Game, Refusal};
use crate::ui::theme::{TEXT, WELL};
use crate::ui::{Desk, Hue, widgets};

const SCALES: Scales = Scales { first: 0.0, most: 1.0 };
/// From this many points to a metre, each building is drawn.
const BUILDINGS_SHOW: f32 = 0.04;
/// The choices of units between the lines of the grid, and the fewest points between them.
const GRID_STEPS: [f32; 7] = [0.5, 1.0, 2.0, 5.0, 10.0, 20.0, 50.0];
const GRID_SPACING: f32 = 70.0;

struct Atlas {
    chart: Chart,
    buildings: Vec<Vec2>,
}

#[derive(Default)]
pub struct WorldMap {
    viewport: Viewport,
    typed: String,
    /// What was wrong with the last coordinates.
    mistake: Option<Refusal>,
}

impl WorldMap {
    pub fn show(&mut self, ui: &mut Ui, desk: &mut Desk, game: &Game) {
        ui.horizontal(|ui| {
            self.mark_controls(ui, desk, game);
            self.viewport.buttons(ui);
        });
        let Some(library) = desk.library().cloned() else { return };
        let atlas = drafted(desk.context(), Arc::as_ptr(&library) as usize, move |context| {
            let terrain::Survey { picture, extent, buildings } = terrain::survey(&library)?;
            Some(Atlas { chart: Chart::new(context, picture, extent), buildings })
        });
        match atlas.as_deref() {
            None => widgets::note(ui, DRAFTING),
            Some(None) => widgets::note(ui, "These game files hold no open country."),
            Some(Some(atlas)) => self.chart(ui, desk, game, atlas),
        }
    }

    fn mark_controls(&mut self, ui: &mut Ui, desk: &mut Desk, game: &Game) {
        let entry = ui.add(TextEdit::singleline(&mut self.typed).hint_text("42.1N, 33.6E").desired_width(120.0));
        let entered = entry.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter));
        self.mistake.take_if(|_| entry.changed());
        if ui.button("Mark").clicked() || entered {
            let place = self.typed.parse().map(Coordinates::metres);
            if let Ok(place) = place {
                desk.send(Command::Mark(Some(place)));
                self.viewport.look_at(place);
            }
            self.mistake = place.err();
        }
        let mark = game.radar().mark();
        if mark.is_some() && ui.button("Clear").clicked() {
            desk.send(Command::Mark(None));
        }
        _ = match (&self.mistake, mark, radar::course(game)) {
            (Some(mistake), ..) => ui.colored_label(desk.hue(Hue::Red), mistake.to_string()),
            (_, Some(mark), Some(course)) => ui.label(format!("{mark} is {course}")),
            (_, Some(mark), None) => ui.label(mark.to_string()),
            (_, None, _) => ui.weak("or double-click a place"),
        };
    }

    fn chart(&mut self, ui: &mut Ui, desk: &mut Desk, game: &Game, atlas: &Atlas) {
        let here = radar::surface_position(game);
        let view = self.viewport.show(ui, atlas.chart.extent, here.as_ref().map(world_metres), SCALES);
        atlas.chart.paint(&view);
        buildings(&view, &atlas.buildings);
        grid(&view);
        if let Some(mark) = game.radar().mark() {
            symbols::mark(&view.painter, view.point(mark.metres()), desk);
        }
        if let Some(here) = here {
            symbols::player(&view.painter, view.point(world_metres(&here)), here.frame.heading(), 9.0);
        }
        let pointed = view.response.hover_pos().map(|point| Coordinates::at(view.metres(point)));
        if let Some(place) = pointed.filter(|place| place.is_in_world()) {
            let corner = view.response.rect.right_bottom() - vec2(8.0, 6.0);
            widgets::outlined(&view.painter, corner, Align2::RIGHT_BOTTOM, &place.to_string(), 14.5, TEXT);
            if view.response.double_clicked() {
                desk.send(Command::Mark(Some(place.metres())));
                self.mistake = None;
            }
        }
    }
}

fn buildings(view: &Projection, places: &[Vec2]) {
    let side = egui::Vec2::splat((12.0 * view.scale).max(2.0));
    let points = places.iter().filter(|_| view.scale >= BUILDINGS_SHOW).map(|&place| view.point(place));
    for point in points.filter(|&point| view.response.rect.contains(point)) {
        view.painter.rect(Rect::from_center_size(point, side), 0, TEXT, Stroke::new(1.0, WELL), StrokeKind::Outside);
    }
}

/// Lines at round coordinates, named along the top and the left.
fn grid(view: &Projection) {
    let rect = view.response.rect;
    let [low, high] = [rect.left_bottom(), rect.right_top()].map(|corner| Coordinates::at(view.metres(corner)));
    let is_wide = |step: &f32| step / (high.east - low.east) * rect.width() >= GRID_SPACING;
    let Some(step) = GRID_STEPS.into_iter().find(is_wide) else { return };
    let lines =
        |from: f32, to: f32| ((from / step).ceil() as i32..=(to / step).floor() as i32).map(|n| n as f32 * step);
    let name = |at, anchor, units: f32, [plus, minus]: [char; 2]| {
        let text = format!("{}{}", units.abs(), if units < 0.0 { minus } else { plus });
        widgets::outlined(&view.painter, at, anchor, &text, 11.5, TEXT);
    };
    let stroke = Stroke::new(1.0, Color32::from_white_alpha(22));
    for place in lines(low.east, high.east).map(|east| Coordinates { north: 0.0, east }).filter(|at| at.is_in_world()) {
        let x = view.point(place.metres()).x;
        view.painter.vline(x, rect.y_range(), stroke);
        name(pos2(x, rect.top() + 3.0), Align2::CENTER_TOP, place.east, ['E', 'W']);
    }
    for place in
        lines(low.north, high.north).map(|north| Coordinates { north, east: 0.0 }).filter(|at| at.is_in_world())
    {
        let y = view.point(place.metres()).y;
        view.painter.hline(rect.x_range(), y, stroke);
        name(pos2(rect.left() + 4.0, y), Align2::LEFT_CENTER, place.north, ['N', 'S']);
    }
}
