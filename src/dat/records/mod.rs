//! The layouts of the records, by subject.

mod advancement;
mod animation;
mod bsp;
mod char_gen;
mod clothing;
mod effects;
mod environment;
mod frames;
mod hook;
mod landblock;
mod magic;
mod mesh;
mod model;
mod names;
mod play;
mod region;
mod sky;
mod sound;
mod surface;

#[cfg(test)]
mod tests;

pub use advancement::*;
pub use animation::*;
pub use bsp::{BspLeaf, BspNode, BspPortal, BspSplit, BspTree};
pub use char_gen::*;
pub use clothing::*;
pub use effects::*;
pub use environment::*;
pub use hook::*;
pub use landblock::*;
pub use magic::*;
pub use mesh::{Polygon, Sides, Vertex, Wrap};
pub use model::*;
pub use names::*;
pub use play::*;
pub use region::*;
pub use sky::*;
pub use sound::*;
pub use surface::*;
