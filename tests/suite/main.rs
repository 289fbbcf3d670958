//! Every integration test, in one binary so that it is linked once.

pub mod allocations;
mod audio;
pub mod chat;
mod content;
mod dat;
mod entity;
pub mod fight;
mod game;
pub mod harness;
pub mod items;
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
pub mod society;
pub mod stuck;
pub mod support;
pub mod trade;
pub mod ui;
mod window;
