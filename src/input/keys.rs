//! The keys, bound as in the original. They go by place on the keyboard, not by letter.

use winit::keyboard::KeyCode;

use super::Intent;
use crate::entity::Controls;
use crate::game::Command;
use crate::render::CameraMode;

/// Degrees a second.
const ORBIT_SPEED: f32 = 120.0;

/// What a key does for as long as it is down. The number is the direction.
#[derive(Debug, Clone, Copy, PartialEq)]
enum Hold {
    Forward(i8),
    Sidestep(i8),
    Turn(i8),
    OrbitRight(i8),
    OrbitUp(i8),
    Walk,
    Jump,
}

enum Binding {
    Hold(Hold),
    AutoRun,
    Stop,
    Once(Intent),
}

fn binding(key: KeyCode) -> Option<Binding> {
    use KeyCode::*;
    Some(match key {
        KeyW | ArrowUp => Binding::Hold(Hold::Forward(1)),
        KeyX | ArrowDown => Binding::Hold(Hold::Forward(-1)),
        KeyA | ArrowLeft => Binding::Hold(Hold::Turn(-1)),
        KeyD | ArrowRight => Binding::Hold(Hold::Turn(1)),
        KeyZ => Binding::Hold(Hold::Sidestep(-1)),
        KeyC => Binding::Hold(Hold::Sidestep(1)),
        ShiftLeft => Binding::Hold(Hold::Walk),
        Space => Binding::Hold(Hold::Jump),
        KeyQ => Binding::AutoRun,
        KeyS => Binding::Stop,
        KeyR => Binding::Once(Intent::Game(crate::game::items::Command::UseSelectedOrNearest.into())),
        Enter | Tab => Binding::Once(Intent::OpenChat),
        Numpad4 => Binding::Hold(Hold::OrbitRight(-1)),
        Numpad6 => Binding::Hold(Hold::OrbitRight(1)),
        Numpad8 => Binding::Hold(Hold::OrbitUp(1)),
        Numpad2 => Binding::Hold(Hold::OrbitUp(-1)),
        NumpadSubtract => Binding::Once(Intent::Zoom(1.0)),
        NumpadAdd => Binding::Once(Intent::Zoom(-1.0)),
        NumpadMultiply | PrintScreen => Binding::Once(Intent::Screenshot),
        Numpad0 => Binding::Once(Intent::ResetCamera),
        NumpadDecimal => Binding::Once(Intent::ToggleCamera(CameraMode::FirstPerson)),
        Numpad5 => Binding::Once(Intent::ToggleCamera(CameraMode::LookDown)),
        NumpadEnter => Binding::Once(Intent::ToggleCamera(CameraMode::Overhead)),
        _ => return None,
    })
}

#[derive(Default)]
pub(super) struct Keys {
    /// In the order that they went down.
    down: Vec<(KeyCode, Hold)>,
    auto_run: bool,
}

impl Keys {
    pub fn press(&mut self, key: KeyCode) -> Option<Intent> {
        match binding(key)? {
            Binding::Once(intent) => return Some(intent),
            Binding::Hold(hold) => {
                self.auto_run &= !matches!(hold, Hold::Forward(_));
                self.down.retain(|(down, _)| *down != key);
                self.down.push((key, hold));
            }
            Binding::AutoRun => self.auto_run = !self.auto_run,
            Binding::Stop => {
                self.auto_run = false;
                self.down.retain(|(_, hold)| !matches!(hold, Hold::Forward(_) | Hold::Sidestep(_) | Hold::Turn(_)));
            }
        }
        Some(Intent::Game(self.controls()))
    }

    pub fn release(&mut self, key: KeyCode) -> Option<Intent> {
        self.down.remove(self.down.iter().position(|(down, _)| *down == key)?);
        Some(Intent::Game(self.controls()))
    }

    /// Autorun goes on, since no key holds it.
    pub fn release_all(&mut self) -> Intent {
        self.down.clear();
        Intent::Game(self.controls())
    }

    pub fn end_auto_run(&mut self) -> Command {
        self.auto_run = false;
        self.controls()
    }

    pub fn orbit(&self, seconds: f32) -> Option<Intent> {
        let [right, up] =
            [Hold::OrbitRight, Hold::OrbitUp].map(|axis| f32::from(self.axis(axis)) * ORBIT_SPEED * seconds);
        (right != 0.0 || up != 0.0).then_some(Intent::Orbit { right, up })
    }

    fn controls(&self) -> Command {
        let is_down = |wanted| self.down.iter().any(|(_, hold)| *hold == wanted);
        Command::Hold(Controls {
            forward: if self.auto_run { 1 } else { self.axis(Hold::Forward) },
            sidestep: self.axis(Hold::Sidestep),
            turn: self.axis(Hold::Turn),
            run: !is_down(Hold::Walk),
            jump: is_down(Hold::Jump),
        })
    }

    /// Of two opposing keys, the later wins.
    fn axis(&self, axis: fn(i8) -> Hold) -> i8 {
        let direction = |hold| [1, -1].into_iter().find(|&direction| axis(direction) == hold);
        self.down.iter().rev().find_map(|&(_, hold)| direction(hold)).unwrap_or(0)
    }
}

#[cfg(test)]
mod tests {
    use KeyCode::*;

    use super::*;

    fn forward(intent: Option<Intent>) -> i8 {
        match intent {
            Some(Intent::Game(Command::Hold(controls))) => controls.forward,
            other => panic!("{other:?}"),
        }
    }

    #[test]
    fn the_later_of_two_opposing_keys_wins_until_it_is_released() {
        let mut keys = Keys::default();
        let steps = [keys.press(KeyW), keys.press(KeyX), keys.release(KeyX), keys.release(KeyW)];
        assert_eq!(steps.map(forward), [1, -1, 1, 0]);
    }

    #[test]
    fn autorun_outlasts_turning_and_lost_focus_but_not_a_forward_key_or_stop() {
        let mut keys = Keys::default();
        let steps = [keys.press(KeyQ), keys.press(KeyA), Some(keys.release_all()), keys.press(KeyS)];
        assert_eq!(steps.map(forward), [1, 1, 1, 0]);
        let steps = [keys.press(KeyQ), keys.press(KeyW), keys.release(KeyW)];
        assert_eq!(steps.map(forward), [1, 1, 0]);
    }

    #[test]
    fn losing_focus_releases_every_key() {
        let mut keys = Keys::default();
        for key in [KeyW, KeyA, KeyC, Space, ShiftLeft, Numpad4] {
            keys.press(key);
        }
        assert_eq!(keys.release_all(), Intent::Game(Command::Hold(Controls { run: true, ..Controls::default() })));
        assert_eq!(keys.orbit(1.0), None);
    }
}
