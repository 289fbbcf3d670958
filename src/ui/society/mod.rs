//! Fellowship, allegiance, friends and housing.

use super::Desk;
use crate::game::Game;
use crate::input::Gesture;

#[derive(Default)]
pub struct Panels {}

impl Panels {
    pub fn show(&mut self, _: &mut Desk, _: &Game) {}

    pub fn act(&mut self, _: Gesture, _: &mut Desk, _: &Game) -> bool {
        false
    }
}
