//! Physics: the recorded cases, the rules that they leave out, and properties of random play.

mod bodies;
mod camera;
mod capture;
pub mod cases;
mod coasting;
mod membership;
mod placement;
mod properties;
mod stage;
