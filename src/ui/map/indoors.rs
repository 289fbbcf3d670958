//! The map of the dungeon or the building that the player is in.

use std::sync::Arc;

use egui::{Button, Ui};

use super::chart::{Chart, DRAFTING, drafted};
use super::floors::Plan;
use super::symbols;
use super::viewport::{Scales, Viewport};
use crate::game::{Game, radar};
use crate::space::{CellId, Position};
use crate::ui::{Desk, widgets};

const SCALES: Scales = Scales { first: 4.0, most: 16.0 };

#[derive(Default)]
pub struct IndoorMap {
    /// The cell that the plan was drawn from.
    start: CellId,
    viewport: Viewport,
    /// The player's level, and the one that they chose while on it.
    chosen: Option<(usize, usize)>,
}

impl IndoorMap {
    pub fn show(&mut self, ui: &mut Ui, desk: &mut Desk, game: &Game) {
        let (entities, here) = (game.entities(), game.entities().player().and_then(|player| player.position()));
        let Some(here) = here.filter(|here| entities.world().cell(here.cell).is_some()) else {
            return widgets::note(ui, "In a dungeon or a building, its floors are drawn here.");
        };
        let Some(plan) = self.plan(desk, game, here.cell) else { return widgets::note(ui, DRAFTING) };
        let level = ui.horizontal(|ui| self.controls(ui, &plan, &here)).inner;
        let view = self.viewport.show(ui, plan.extent, Some(here.frame.origin.truncate()), SCALES);
        let draw = move |context: &_| Chart::new(context, plan.draw(level), plan.extent);
        match drafted(desk.context(), (self.start, level), draw) {
            Some(chart) => chart.paint(&view),
            None => _ = ui.put(view.response.rect, egui::Label::new(DRAFTING)),
        }
        for blip in radar::blips(game) {
            symbols::blip(&view.painter, view.point((here.frame.origin + blip.offset).truncate()), &blip, desk, game);
        }
        symbols::player(&view.painter, view.point(here.frame.origin.truncate()), here.frame.heading(), 8.0);
    }

    fn plan(&mut self, desk: &Desk, game: &Game, cell: CellId) -> Option<Arc<Plan>> {
        if self.start.landblock() != cell.landblock() || self.start.is_outdoor() {
            *self = Self { start: cell, ..Self::default() };
        }
        let (block, start) = (game.entities().world().get(cell.landblock())?.clone(), self.start);
        let plan = drafted(desk.context(), start, move |_| Plan::around(&block, start))?;
        if !plan.holds(cell) {
            *self = Self { start: cell, ..Self::default() };
            return None;
        }
        Some(plan)
    }

    /// Returns the level to show. It is the player's own again as soon as they reach another.
    fn controls(&mut self, ui: &mut Ui, plan: &Plan, here: &Position) -> usize {
        let (own, count) = (plan.level_at(here.frame.origin.z), plan.levels.len());
        self.chosen.take_if(|&mut (then, _)| then != own);
        let level = self.chosen.map_or(own, |(_, level)| level);
        for (label, next) in [("Up", level.checked_sub(1)), ("Down", Some(level + 1).filter(|&next| next < count))] {
            if ui.add_enabled(next.is_some(), Button::new(label)).clicked() {
                self.chosen = next.map(|next| (own, next));
            }
        }
        ui.label(format!("Level {} of {count}", level + 1));
        ui.weak(match plan.levels[level] - plan.levels[own] {
            0.0 => "where you are".to_owned(),
            rise => format!("{:.0} m {} you", rise.abs(), if rise > 0.0 { "above" } else { "below" }),
        });
        self.viewport.buttons(ui);
        level
    }
}
