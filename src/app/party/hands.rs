//! Whether the player is at a character's controls, in which case its script waits.

use std::time::{Duration, Instant};

use crate::game::Command;

/// A script's lines wait this long after the player last did something.
const PAUSE: Duration = Duration::from_secs(3);

pub(super) enum Hands {
    Off,
    /// A key that moves the character is down.
    Holding,
    LastActed(Instant),
}

impl Hands {
    pub fn note(&mut self, command: &Command, now: Instant) {
        let was_holding = matches!(self, Self::Holding);
        match command {
            Command::Hold(controls) if controls.is_moving() || controls.jump => *self = Self::Holding,
            Command::Hold(_) if was_holding => *self = Self::LastActed(now),
            // The window also reports keys that move nothing.
            Command::Hold(_) => {}
            _ if was_holding => {}
            _ => *self = Self::LastActed(now),
        }
    }

    pub fn are_on(&self, now: Instant) -> bool {
        match *self {
            Self::Off => false,
            Self::Holding => true,
            Self::LastActed(then) => now < then + PAUSE,
        }
    }
}
