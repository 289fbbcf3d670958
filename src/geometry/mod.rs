//! Pure functions over shapes.

pub mod terrain;
