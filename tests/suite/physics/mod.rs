//! Physics: the recorded cases, the rules that they leave out, and properties of random play.

mod bodies;
mod camera;
mod capture;
mod cases;
mod membership;
mod placement;
mod properties;
mod stage;
