//! The radar and the maps.

mod chart;
mod floors;
mod indoors;
mod radar;
mod symbols;
mod terrain;
mod viewport;
mod world;

use super::{Desk, Hud, Window, widgets};
use crate::game::Game;
use crate::game::radar::surface_position;

#[derive(Debug, Clone, Copy, Default, PartialEq)]
enum Page {
    #[default]
    World,
    Indoors,
}

#[derive(Default)]
pub struct Panels {
    page: Page,
    /// The page that suited the player's place in the last frame. Going underground or coming up turns to it.
    suited: Page,
    world: world::WorldMap,
    indoors: indoors::IndoorMap,
}

impl Panels {
    pub fn show(&mut self, desk: &mut Desk, game: &Game) {
        desk.hud(Hud::Radar, |ui, desk| radar::show(ui, desk, game));
        desk.window(Window::Map, |ui, desk| {
            let suited = if surface_position(game).is_some() { Page::World } else { Page::Indoors };
            if std::mem::replace(&mut self.suited, suited) != suited {
                self.page = suited;
            }
            widgets::tabs(ui, &mut self.page, [(Page::World, "World"), (Page::Indoors, "Indoors")]);
            match self.page {
                Page::World => self.world.show(ui, desk, game),
                Page::Indoors => self.indoors.show(ui, desk, game),
            }
        });
    }
}
