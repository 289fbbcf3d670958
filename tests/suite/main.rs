//! Every integration test, in one binary so that it is linked once.

pub mod allocations;
mod content;
mod dat;
mod entity;
mod game;
pub mod harness;
mod live;
mod motion;
mod net;
mod physics;
mod play;
pub mod player;
mod protocol;
mod render;
mod sandbox_server;
mod sandbox_world;
pub mod stuck;
pub mod support;
mod window;
