//! A native Asheron's Call client for ACE servers.
//!
//! Modules are listed from the top down, and each imports only from those below it. `docs/design.md` has the reasons.

pub mod app;

pub mod sandbox;

pub mod input;
pub mod ui;

pub mod audio;
pub mod render;

pub mod game;

pub mod entity;

pub mod motion;

pub mod physics;

pub mod content;

pub mod geometry;

pub mod net;

pub mod dat;
pub mod protocol;

pub mod codec;
pub mod probe;
pub mod space;
