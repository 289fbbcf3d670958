//! How bodies move themselves: animation is the source of movement, and the server's corrections are laid over it.
//!
//! Keys or the server give an [`Intent`]. The animator finds the clips for it in a [`Repertoire`], and the sequence
//! plays them, which yields each step's root motion. A [`Mover`] holds all that for one body, and hands the step to
//! physics.

mod abilities;
mod animator;
mod approach;
mod command;
mod intent;
mod interpolation;
mod interpreter;
mod leash;
mod mover;
mod repertoire;
mod sequence;
mod sticky;

pub use abilities::{Abilities, capacity, load};
pub use approach::{Approach, ApproachFlags, Extent, Goal, Manner};
pub use command::{charge_seconds, expand};
pub use intent::{Controls, Intent, Motion};
pub use interpreter::Refusal;
pub use leash::Leash;
pub use mover::{Mover, SNAP, Step};
pub use repertoire::{Repertoire, key};
pub use sequence::Pose;

#[cfg(test)]
pub(crate) mod tests;
