//! Turns keys and the mouse into what the player intends.

mod keys;
mod mouse;

use std::time::Instant;

use glam::Vec2;
use winit::event::{ElementState, KeyEvent, WindowEvent};
use winit::keyboard::PhysicalKey;

use self::{keys::Keys, mouse::Mouse};
use crate::game::Command;
use crate::render::CameraMode;

#[derive(Debug, Clone, PartialEq)]
pub enum Intent {
    Game(Command),
    /// Swing the camera round the player, in degrees.
    Orbit {
        right: f32,
        up: f32,
    },
    /// In steps; positive is nearer.
    Zoom(f32),
    ResetCamera,
    ToggleCamera(CameraMode),
    /// Whatever is under this pixel.
    Select(Vec2),
    OpenChat,
    Screenshot,
}

/// What the interface is using at the moment. It gets new presses of that; releases always reach the game too.
#[derive(Debug, Clone, Copy, Default)]
pub struct Claimed {
    pub keyboard: bool,
    pub pointer: bool,
}

#[derive(Default)]
pub struct Input {
    keys: Keys,
    mouse: Mouse,
}

impl Input {
    pub fn handle(&mut self, event: &WindowEvent, claimed: Claimed, now: Instant) -> Option<Intent> {
        match *event {
            WindowEvent::KeyboardInput {
                event: KeyEvent { physical_key: PhysicalKey::Code(key), state, repeat: false, .. },
                is_synthetic,
                ..
            } => match state {
                // Keys found down as the window gains focus were pressed for another window.
                ElementState::Pressed if claimed.keyboard || is_synthetic => None,
                ElementState::Pressed => self.keys.press(key),
                ElementState::Released => self.keys.release(key),
            },
            WindowEvent::Focused(false) => {
                self.mouse = Mouse::default();
                Some(self.keys.release_all())
            }
            _ => self.mouse.handle(event, claimed.pointer, now),
        }
    }

    pub fn end_auto_run(&mut self) -> Command {
        self.keys.end_auto_run()
    }

    /// How the held keys swing the camera over one frame.
    pub fn held_orbit(&self, seconds: f32) -> Option<Intent> {
        self.keys.orbit(seconds)
    }
}
