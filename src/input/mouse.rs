//! The two main buttons over the world: the left selects and uses, the right examines or swings the camera, and both run.

use std::time::{Duration, Instant};

use glam::Vec2;
use winit::event::MouseButton;

use super::Intent;

/// A pointer that goes no farther than this, in pixels, has kept still.
const STILL: f32 = 6.0;

const DOUBLE_CLICK: Duration = Duration::from_millis(400);

#[derive(Default)]
pub(super) struct Mouse {
    pub pointer: Option<Vec2>,
    /// Whether each button went down over the world, and still is.
    left: bool,
    right: bool,
    /// In pixels, since the first of them did. Once both have been down it is endless, so neither's release is a click.
    travel: f32,
    last_click: Option<(Instant, Vec2)>,
}

impl Mouse {
    pub fn press(&mut self, button: MouseButton) {
        self.travel = if self.is_held() { f32::INFINITY } else { 0.0 };
        *self.held(button) = true;
    }

    pub fn release(&mut self, button: MouseButton, now: Instant) -> Option<Intent> {
        let was_held = std::mem::take(self.held(button));
        let pointer = self.pointer.filter(|_| was_held && self.travel <= STILL)?;
        if button == MouseButton::Right {
            return Some(Intent::RightClick(pointer));
        }
        Some(match self.last_click.take() {
            Some((then, there)) if now - then <= DOUBLE_CLICK && there.distance(pointer) <= STILL => {
                Intent::DoubleClick(pointer)
            }
            _ => {
                self.last_click = Some((now, pointer));
                Intent::Click(pointer)
            }
        })
    }

    pub fn release_all(&mut self) {
        (self.left, self.right) = (false, false);
    }

    pub fn travel(&mut self, pixels: Vec2) {
        self.travel += pixels.length();
    }

    pub fn is_held(&self) -> bool {
        self.left || self.right
    }

    pub fn swings_camera(&self) -> bool {
        self.right && self.travel > STILL
    }

    pub fn runs(&self) -> bool {
        self.left && self.right
    }

    fn held(&mut self, button: MouseButton) -> &mut bool {
        if button == MouseButton::Left { &mut self.left } else { &mut self.right }
    }
}
