//! The buttons that are down, and the movement that they add up to.

use winit::keyboard::KeyCode;

use super::{Action, Button, Chord};
use crate::entity::Controls;

/// A button that is down, with what its press came to mean.
struct Down {
    button: Button,
    action: Option<Action>,
    /// Whether the press went to the panels, which then get its repeats too.
    typed: bool,
}

#[derive(Default)]
pub(super) struct Keys {
    /// In the order that they went down.
    down: Vec<Down>,
    auto_run: bool,
}

impl Keys {
    /// What pressing this button now amounts to.
    pub fn chord(&self, button: Button) -> Chord {
        let others = self.down.iter().filter(|down| down.button != button);
        Chord { modifiers: others.map(|down| down.button.modifier()).collect(), button }
    }

    pub fn camera_arrow(&self, button: Button) -> Option<Action> {
        let action = match button {
            Button::Key(KeyCode::ArrowLeft) => Action::OrbitLeft,
            Button::Key(KeyCode::ArrowRight) => Action::OrbitRight,
            Button::Key(KeyCode::ArrowUp) => Action::OrbitUp,
            Button::Key(KeyCode::ArrowDown) => Action::OrbitDown,
            _ => return None,
        };
        self.holds(Action::OrbitWithArrows).then_some(action)
    }

    /// Whether the Windows or Command key is down, and the player has given it no job here.
    pub fn holds_system_key(&self) -> bool {
        let is_system = |button| matches!(button, Button::Key(KeyCode::SuperLeft | KeyCode::SuperRight));
        self.down.iter().any(|down| is_system(down.button) && down.action.is_none())
    }

    pub fn press(&mut self, button: Button, action: Option<Action>, typed: bool) {
        match action {
            Some(Action::Forward | Action::Backward) => self.auto_run = false,
            Some(Action::AutoRun) => self.auto_run = !self.auto_run,
            Some(Action::Stop) => {
                self.auto_run = false;
                self.down.iter_mut().for_each(|down| _ = down.action.take_if(|action| *action <= Action::StepRight));
            }
            _ => {}
        }
        self.down.push(Down { button, action, typed });
    }

    /// For a button that is down already: its action, and whether it was typed.
    pub fn meaning(&self, button: Button) -> Option<(Option<Action>, bool)> {
        self.down.iter().find(|down| down.button == button).map(|down| (down.action, down.typed))
    }

    pub fn release(&mut self, button: Button) -> Option<Action> {
        self.down.remove(self.down.iter().position(|down| down.button == button)?).action
    }

    /// Autorun goes on, since no key holds it.
    pub fn release_all(&mut self) -> impl Iterator<Item = Action> {
        self.down.drain(..).filter_map(|down| down.action)
    }

    pub fn end_auto_run(&mut self) {
        self.auto_run = false;
    }

    pub fn holds(&self, action: Action) -> bool {
        self.down.iter().any(|down| down.action == Some(action))
    }

    pub fn controls(&self) -> Controls {
        Controls {
            forward: if self.auto_run { 1 } else { self.axis(Action::Backward, Action::Forward) },
            sidestep: self.axis(Action::StepLeft, Action::StepRight),
            turn: self.axis(Action::TurnLeft, Action::TurnRight),
            run: !self.holds(Action::Walk),
            jump: self.holds(Action::Jump),
        }
    }

    /// Of two opposing keys, the later wins.
    pub fn axis(&self, less: Action, more: Action) -> i8 {
        let latest = self.down.iter().filter_map(|down| down.action).rfind(|&action| action == less || action == more);
        latest.map_or(0, |action| if action == more { 1 } else { -1 })
    }
}
