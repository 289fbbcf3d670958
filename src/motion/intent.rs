//! What a body is trying to do, and how held keys turn into that.

use glam::Vec3;
use serde::{Deserialize, Serialize};

use crate::codec::MotionCommand;

// What the human cycles cover at speed 1, in m/s. The original uses these figures for every body.
const WALK_SPEED: f32 = 3.12;
pub(super) const RUN_SPEED: f32 = 4.0;
const SIDESTEP_SPEED: f32 = 1.25;

const BACKWARDS_FACTOR: f32 = -0.65;
/// A sidestep covers half what a walk does.
const SIDESTEP_FACTOR: f32 = 0.5 * WALK_SPEED / SIDESTEP_SPEED;
const FASTEST_SIDESTEP: f32 = 3.0;
const RUNNING_TURN_FACTOR: f32 = 1.5;

/// A command, and how fast its animation plays. Below zero it plays backwards.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Motion {
    pub command: MotionCommand,
    pub speed: f32,
}

impl Motion {
    pub const fn new(command: MotionCommand) -> Self {
        Self { command, speed: 1.0 }
    }

    pub(super) fn is_reversed(self) -> bool {
        self.speed < 0.0
    }
}

/// The movement keys that are held. Each axis is -1, 0 or 1, with forwards and right above zero.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Controls {
    pub forward: i8,
    pub sidestep: i8,
    pub turn: i8,
    pub run: bool,
    pub jump: bool,
}

impl Controls {
    pub fn axes(self) -> [i8; 3] {
        [self.forward, self.sidestep, self.turn]
    }

    pub fn is_moving(self) -> bool {
        self.axes() != [0; 3]
    }
}

/// The original's interpreted motion state. Left and backwards are right and forwards at a negative speed.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Intent {
    pub stance: MotionCommand,
    /// Walking or running, but also anything else that the whole body does: resting, sitting, a swing, death.
    pub forward: Motion,
    /// The speed of the sidestep to the right.
    pub sidestep: Option<f32>,
    /// The speed of the turn to the right.
    pub turn: Option<f32>,
}

impl Default for Intent {
    fn default() -> Self {
        Self::resting(MotionCommand::NON_COMBAT)
    }
}

impl Intent {
    pub const fn resting(stance: MotionCommand) -> Self {
        Self { stance, forward: Motion::new(MotionCommand::READY), sidestep: None, turn: None }
    }

    /// What `controls` ask for. `pace` scales every speed, and is 1 for a player's keys.
    pub fn of(controls: Controls, stance: MotionCommand, run_rate: f32, pace: f32) -> Self {
        let (stride, spin) = if controls.run { (run_rate, RUNNING_TURN_FACTOR) } else { (1.0, 1.0) };
        let along = |axis: i8, speed: f32| (axis != 0).then(|| f32::from(axis.signum()) * speed);
        let forward = match controls.forward {
            0 => Motion::new(MotionCommand::READY),
            // There is no cycle for running backwards.
            ..0 => Motion { command: MotionCommand::WALK_FORWARD, speed: pace * BACKWARDS_FACTOR * stride },
            _ if controls.run => Motion { command: MotionCommand::RUN_FORWARD, speed: pace * stride },
            _ => Motion { command: MotionCommand::WALK_FORWARD, speed: pace },
        };
        let sidestep = along(controls.sidestep, (pace * SIDESTEP_FACTOR * stride).min(FASTEST_SIDESTEP));
        Self { stance, forward, sidestep, turn: along(controls.turn, pace * spin) }
    }

    /// The velocity, in the body's axes, that it takes into the air. A diagonal is no faster than a run.
    pub(super) fn velocity(&self, run_rate: f32) -> Vec3 {
        let stride = match self.forward.command {
            MotionCommand::WALK_FORWARD => WALK_SPEED,
            MotionCommand::RUN_FORWARD => RUN_SPEED,
            _ => 0.0,
        };
        let velocity = Vec3::new(self.sidestep.unwrap_or(0.0) * SIDESTEP_SPEED, stride * self.forward.speed, 0.0);
        velocity.clamp_length_max(RUN_SPEED * run_rate.abs())
    }
}
