//! Tests of `render`. Those that draw need a GPU, for which a software Vulkan driver will do.

mod budgets;
mod camera;
mod effects;
mod entities;
mod ground;
mod kit;
mod objects;
mod pictures;
mod portrait;
mod rig;
mod scenes;
mod visibility;
