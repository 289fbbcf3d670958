//! Tests of `render`. Those that draw need a GPU, for which a software Vulkan driver will do.

mod budgets;
mod camera;
mod effects;
mod kit;
mod objects;
mod pictures;
mod rig;
mod scenes;
mod visibility;
