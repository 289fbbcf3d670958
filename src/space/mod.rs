//! Where things are. Units are metres; +X is east, +Y is north and +Z is up.

mod cell;
mod frame;
mod shape;

pub use cell::{BLOCK_SIZE, CELL_SIZE, CELLS_PER_SIDE, CellId, LandblockId};
pub use frame::{Frame, Position, heading_of, rotation_to_heading};
pub use shape::{Plane, Sphere};

/// The original's tolerance, in metres, wherever it compares distances.
pub const EPSILON: f32 = 0.0002;

#[cfg(test)]
mod tests;
