//! Tests of `render`. Those that draw need a GPU, for which a software Vulkan driver will do.

mod budgets;
mod camera;
mod effects;
mod entities;
mod ground;
pub mod kit;
mod objects;
mod pictures;
mod portrait;
pub mod rig;
pub mod scenes;
mod visibility;
mod window;
