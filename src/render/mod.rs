//! Draws a borrowed view of the world. `docs/rendering.md` describes the method.
//!
//! In each frame `landscape` asks `assets` for what is near, `view` works out what can be seen, `canvas`, `figures`
//! and `sky` fill the `draw_list`, and `gpu` runs it.

mod assets;
mod camera;
mod canvas;
mod daylight;
mod draw_list;
mod effects;
mod figures;
mod gpu;
mod landscape;
mod memo;
mod performance;
mod picking;
mod portrait;
mod renderer;
mod reporter;
mod scene;
mod sky;
mod view;

pub use camera::{Camera, CameraMode};
pub use daylight::time_of_day;
pub use gpu::memory::MemoryUse;
pub use gpu::{Gpu, GpuError, Screen};
pub(crate) use memo::Memo;
pub use portrait::{Framing, Portrait};
pub use renderer::{Capture, Renderer};
pub use scene::{NO_OBJECTS, Object, Scene, Settings, Stats, Viewpoint, object, veil};
