//! The character's vitals, attributes, skills, effects, titles, contracts and notes.

mod effects;
mod journal;
mod order;
mod records;
mod stats;
mod vitals;

pub(super) use self::stats::{explain, skill_icon};
use super::{Desk, Hud, Window};
use crate::game::Game;

#[derive(Default)]
pub struct Panels {
    effects: effects::Page,
    titles: records::Titles,
    contracts: records::Contracts,
    journal: journal::Journal,
}

impl Panels {
    pub fn show(&mut self, desk: &mut Desk, game: &Game) {
        desk.hud(Hud::Vitals, |ui, desk| vitals::show(ui, desk, game));
        effects::hud(desk, game);
        desk.window(Window::Attributes, |ui, desk| stats::attributes(ui, desk, game));
        desk.window(Window::Skills, |ui, desk| stats::skills(ui, desk, game));
        desk.window(Window::Enchantments, |ui, desk| self.effects.show(ui, desk, game));
        desk.window(Window::Titles, |ui, desk| self.titles.show(ui, desk, game));
        desk.window(Window::Contracts, |ui, desk| self.contracts.show(ui, desk, game));
        desk.window(Window::Journal, |ui, desk| self.journal.show(ui, desk, game));
    }
}
