//! The graphics device, the memory on it and the passes that it runs. Nothing here knows the game's files.

mod device;
pub(super) mod layout;
pub(super) mod memory;
pub(super) mod painter;
mod pipelines;
mod pool;
mod readback;
mod screen;

pub(super) use device::lock;
pub use device::{Gpu, GpuError};
pub(super) use pool::{Full, Lease};
pub(super) use readback::{Offscreen, attachment};
pub use screen::Screen;
