//! The checks that keep bad numbers from the server out of physics.

use glam::Vec3;

use crate::codec::ObjectId;
use crate::space::Position;

/// In metres from its landblock's corner. The largest dungeons reach about a kilometre.
const FARTHEST: f32 = 100_000.0;
/// In m/s or radians a second. Physics then caps a velocity at 50 m/s.
const FASTEST: f32 = 1000.0;
/// As a multiple of an animation's own speed. The fastest runner's is 4.5.
const FASTEST_MOTION: f32 = 100.0;

/// Why an update, or part of a description, was refused.
#[derive(Debug, Clone, Copy, PartialEq, thiserror::Error)]
pub(super) enum Fault {
    #[error("{0} is not a valid position")]
    Position(Position),
    #[error("{0} is not a possible velocity")]
    Velocity(Vec3),
    #[error("{0} is not a possible speed for a motion")]
    Speed(f32),
    #[error("a move has a distance or heading that is not a number")]
    Parameters,
    #[error("0x{0:04X} is not a known motion")]
    Motion(u16),
    #[error("{0} cannot hold it, as that would make a loop or too long a chain")]
    Holder(ObjectId),
}

/// Logs a fault as one line.
pub(super) fn tolerate<T>(object: ObjectId, result: Result<T, Fault>) -> Option<T> {
    result.inspect_err(|fault| tracing::warn!("ignored an update of {object}: {fault}")).ok()
}

pub(super) fn check_position(position: Position) -> Result<Position, Fault> {
    let valid = position.is_valid() && position.frame.origin.abs().max_element() <= FARTHEST;
    if valid { Ok(position) } else { Err(Fault::Position(position)) }
}

pub(super) fn check_velocity(velocity: Vec3) -> Result<Vec3, Fault> {
    if velocity.length() <= FASTEST { Ok(velocity) } else { Err(Fault::Velocity(velocity)) }
}

pub(super) fn check_speed(speed: f32) -> Result<f32, Fault> {
    if speed.abs() <= FASTEST_MOTION { Ok(speed) } else { Err(Fault::Speed(speed)) }
}
