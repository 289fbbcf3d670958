//! Keeps an attacker at its target's side, and facing it, for the length of a swing.

use super::Extent;
use crate::codec::ObjectId;
use crate::space::{Frame, heading_of, rotation_to_heading};

const SECONDS: f32 = 1.0;
/// In metres, between the two bodies' sides.
const GAP: f32 = 0.3;
/// In m/s, for a body whose top speed is unknown.
const DEFAULT_SPEED: f32 = 15.0;

#[derive(Debug)]
pub(super) struct Sticky {
    pub target: ObjectId,
    seconds_left: f32,
}

impl Sticky {
    pub fn new(target: ObjectId) -> Self {
        Self { target, seconds_left: SECONDS }
    }

    /// The step to take, in the body's axes. `None` once the time is up.
    pub fn step(&mut self, body: &Extent, target: &Extent, top_speed: Option<f32>, dt: f32) -> Option<Frame> {
        if self.seconds_left <= 0.0 {
            return None;
        }
        self.seconds_left -= dt;
        let offset = body.position.offset_to(&target.position).with_z(0.0);
        let Some(direction) = (body.position.frame.rotation.conjugate() * offset).try_normalize() else {
            return Some(Frame::IDENTITY);
        };
        let reach = top_speed.map_or(DEFAULT_SPEED, |speed| 5.0 * speed) * dt;
        let excess = offset.length() - body.radius - target.radius - GAP;
        Some(Frame {
            origin: direction * excess.clamp(-reach, reach),
            rotation: rotation_to_heading(heading_of(direction)),
        })
    }
}
