//! The recorded `motion` cases cover walking, turning and jumping. These cover the rest.

mod animation;
mod catching_up;
pub mod kit;
