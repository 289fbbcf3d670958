//! What scripts and animations do to an object's looks: particles, fades and scrolling textures.
//!
//! Each effect is a function of its age, so one that is out of sight needs no updating.

mod particle;
mod schedule;
mod tweak;

pub use particle::Particle;
pub use schedule::{Birth, Schedule, Volley};
pub use tweak::{Tweak, scroll_after};
