//! Shared, ready-to-use game data.

pub mod collision;
