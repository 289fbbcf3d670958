//! Bodies, the cells that they are in, and how they move and collide.
//!
//! [`Physics`] holds the bodies and the collision data of the landblocks handed to it. A body enters the world by
//! [`Physics::place`] or [`Physics::spawn`] and then moves by [`Physics::step`]. Both go through the `sweep` module,
//! which reads the world and changes nothing; the result is committed, cell and frame together, in one place.
//! `docs/physics.md` walks through the rules.

mod atlas;
mod body;
mod capture;
mod collisions;
mod crowd;
mod placement;
mod presence;
mod step;
mod store;
mod sweep;

pub use body::{Body, BodySpec, Contact, Kinetics, PlayerKind, Presence, Role, Support};
pub use capture::Capture;
pub use collisions::Collision;
pub use placement::{PlaceError, PlaceFlags, Placement};
pub use step::{Drive, GroundChange};
pub use store::{BodyId, Physics};
pub use sweep::Transition;
