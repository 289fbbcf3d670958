//! Where a moving entity is drawn between two ticks.
//!
//! A body walks in whole frames of animation, so at a steady pace it covers one frame's distance in some ticks and two
//! in others. Drawing it up to a frame behind evens that out. It is only ever drawn on its way to where it really is.

use glam::Quat;

use super::TICK;
use crate::space::{Frame, Position};

/// The stretch that is drawn during one tick.
#[derive(Debug, Clone, Copy)]
pub(super) struct Trail {
    from: Position,
    pub to: Position,
}

/// In `to`'s cell, though `from` may be in another landblock.
fn between(from: &Position, to: &Position, fraction: f32) -> Position {
    let start = Frame { origin: to.frame.origin + to.offset_to(from), ..from.frame };
    Position { frame: start.blend(&to.frame, fraction), ..*to }
}

impl Trail {
    /// It would reach the body `wait` seconds after the tick ends, which is when the body moves next.
    pub fn towards(from: Position, body: &Position, wait: f32) -> Self {
        Self { from, to: if wait > 0.0 { between(&from, body, TICK / (TICK + wait)) } else { *body } }
    }

    pub fn at(&self, blend: f32) -> Position {
        between(&self.from, &self.to, blend)
    }

    pub fn turn(&mut self, by: Quat) {
        for end in [&mut self.from, &mut self.to] {
            end.frame.rotation = by * end.frame.rotation;
        }
    }
}
