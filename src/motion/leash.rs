//! Brakes a body that has gone far with no word from the server (the original's `ConstrainTo`).

use glam::Vec3;

use crate::space::Position;

/// It only ever shortens a step: it never pulls back, and leaves turning alone.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Leash {
    /// Metres of travel, however winding, since the anchor.
    pub paid_out: f32,
    /// Braking starts here.
    slack: f32,
    /// The body stops here.
    length: f32,
}

impl Leash {
    pub(super) fn new(anchor: &Position, body: &Position) -> Self {
        let (slack, length) = if body.cell.is_outdoor() { (10.0, 50.0) } else { (5.0, 20.0) };
        Self { paid_out: anchor.distance(body), slack, length }
    }

    /// What is left of a step. Only a body with contact is braked, but every step counts.
    pub(super) fn brake(&mut self, step: Vec3, contact: bool) -> Vec3 {
        let share = (self.length - self.paid_out) / (self.length - self.slack);
        let step = if contact { step * share.clamp(0.0, 1.0) } else { step };
        self.paid_out += step.length();
        step
    }

    /// Too near its end to allow a jump.
    pub(super) fn is_taut(&self) -> bool {
        self.paid_out > 0.9 * self.length
    }
}
