//! The window's events, cut down to what play needs. Unlike winit's, they can be made without a window.

use glam::Vec2;
use winit::event::{KeyEvent, MouseScrollDelta, WindowEvent};
use winit::keyboard::PhysicalKey;

use super::Button;

/// A touchpad scrolls by pixels; this many make one step of a wheel.
const PIXELS_PER_STEP: f32 = 40.0;

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Stimulus {
    Press(Button),
    /// The keyboard says again that a key is down.
    Repeat(Button),
    Release(Button),
    /// To this pixel.
    Moved(Vec2),
    /// By so many pixels, while the pointer is held in place.
    Nudged(Vec2),
    /// In steps; positive is away from the player.
    Wheel(f32),
    FocusLost,
}

impl Stimulus {
    pub fn of(event: &WindowEvent) -> Option<Self> {
        let change = |button, is_down| if is_down { Self::Press(button) } else { Self::Release(button) };
        Some(match *event {
            WindowEvent::KeyboardInput {
                event: KeyEvent { physical_key: PhysicalKey::Code(key), state, repeat, .. },
                is_synthetic,
                ..
            } => match state.is_pressed() {
                // Keys found down as the window gains focus were pressed for another window.
                true if is_synthetic => return None,
                true if repeat => Self::Repeat(Button::Key(key)),
                is_down => change(Button::Key(key), is_down),
            },
            WindowEvent::MouseInput { state, button, .. } => change(Button::Mouse(button), state.is_pressed()),
            WindowEvent::CursorMoved { position, .. } => Self::Moved(Vec2::new(position.x as f32, position.y as f32)),
            WindowEvent::MouseWheel { delta: MouseScrollDelta::LineDelta(_, steps), .. } => Self::Wheel(steps),
            WindowEvent::MouseWheel { delta: MouseScrollDelta::PixelDelta(pixels), .. } => {
                Self::Wheel(pixels.y as f32 / PIXELS_PER_STEP)
            }
            WindowEvent::Focused(false) => Self::FocusLost,
            _ => return None,
        })
    }
}
