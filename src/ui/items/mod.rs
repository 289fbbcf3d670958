//! The inventory, containers and shortcuts.

use super::Desk;
use crate::game::Game;
use crate::game::items::Command;
use crate::input::{Action, Gesture};

#[derive(Default)]
pub struct Panels {}

impl Panels {
    pub fn show(&mut self, _: &mut Desk, _: &Game) {}

    pub fn act(&mut self, gesture: Gesture, desk: &mut Desk, _: &Game) -> bool {
        match gesture {
            Gesture::Press(Action::Use) => desk.send(Command::UseSelectedOrNearest),
            Gesture::DoubleClick(_) => desk.send(Command::UseSelected),
            _ => return false,
        }
        true
    }
}
