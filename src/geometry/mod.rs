//! Pure functions over shapes: polygons, BSP trees, terrain, and which cells a shape is in.
//!
//! Nothing here moves or loads. Unless a type says otherwise, points are in the frame of a landblock.

mod ball;
mod block;
mod boxes;
mod bsp;
mod collider;
mod extent;
mod fixtures;
mod lanes;
mod membership;
mod planes;
mod polygon;
mod solid;
pub mod terrain;

pub use ball::{Ball, shift};
pub use block::{Block, Blocks, Building, Cell, CellKind, CellRef, Portal, Room};
use boxes::{Boxes, Span};
pub use bsp::{Bsp, Cut, Node, NodeKind, Overlap, Touch};
pub use collider::{Collider, Cylinder, Disc, Mesh, Pose, Round};
pub use extent::{Aabb, Extent, LongCellList};
pub use fixtures::{Fixture, Fixtures};
use lanes::{Picked, Vectors, lanes};
pub use membership::{CellList, squares_touched};
pub use planes::Planes;
pub use polygon::Polygon;

/// What a precomputed bound adds to its shape so that rounding never makes it too small, in metres.
const SLACK: f32 = 0.005;

#[cfg(test)]
mod tests;
