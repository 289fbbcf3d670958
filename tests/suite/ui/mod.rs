//! The interface under real pointer and key events, with no window or GPU.

mod picture;
mod rig;

mod chat;

mod combat;

mod items;

mod lobby;

mod magic;

mod map;

mod sheet;

mod shell;

mod society;

mod start;

mod trade;

pub use rig::{Rig, Target, World};
