//! An original world, described in `assets/sandbox` and built into real DAT files.

mod population;

pub use population::{Behaviour, Look, Population, Role, Spawn};
