//! Collision data, made from DAT records once and then shared.
//!
//! Every BSP tree is converted once and cached, so a landblock's [`Block`] holds only where each one stands.

mod landblock;
mod shape;
mod trees;

pub(super) use landblock::build_block;
pub use shape::{Shape, ShapePart, Volume};

pub use crate::geometry::Block;
