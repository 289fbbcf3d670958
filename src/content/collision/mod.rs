//! Collision data, made from DAT records once and then shared.

mod shape;

pub use shape::{Shape, ShapePart, Volume};

pub use crate::geometry::Block;
