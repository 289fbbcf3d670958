//! Holds the pointer while the mouse turns the view, and puts it back afterwards.

use glam::Vec2;
use winit::dpi::PhysicalPosition;
use winit::window::{CursorGrabMode, Window};

use crate::input::Stimulus;

pub struct Grab {
    /// Where the pointer was, in pixels.
    origin: Vec2,
    /// Where it is now. `None` if the platform has locked it, and reports the mouse's own movement instead.
    roaming: Option<Vec2>,
}

impl Grab {
    pub fn begin(window: &Window, origin: Vec2) -> Self {
        let is_locked = window.set_cursor_grab(CursorGrabMode::Locked).is_ok();
        if !is_locked {
            _ = window.set_cursor_grab(CursorGrabMode::Confined);
        }
        Self { origin, roaming: (!is_locked).then_some(origin) }
    }

    pub fn end(self, window: &Window) {
        warp(window, self.origin);
        _ = window.set_cursor_grab(CursorGrabMode::None);
    }

    /// A pointer that cannot be locked is brought back to the middle before it meets an edge.
    pub fn pointer_moved(&mut self, window: &Window, to: Vec2) -> Option<Stimulus> {
        let from = std::mem::replace(self.roaming.as_mut()?, to);
        let size = window.inner_size().cast::<f32>();
        let middle = (Vec2::new(size.width, size.height) / 2.0).floor();
        if to.distance(middle) > middle.min_element() / 2.0 {
            warp(window, middle);
        }
        (to != middle).then_some(Stimulus::Nudged(to - from))
    }

    pub fn mouse_moved(&self, by: Vec2) -> Option<Stimulus> {
        self.roaming.is_none().then_some(Stimulus::Nudged(by))
    }
}

fn warp(window: &Window, pixel: Vec2) {
    _ = window.set_cursor_position(PhysicalPosition::new(pixel.x, pixel.y));
}
