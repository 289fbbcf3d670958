//! What the renderer is told, and what it tells back.

use std::sync::Arc;

use glam::Vec3;

use super::Gpu;
use crate::codec::{Appearance, ObjectId};
use crate::content::Model;
use crate::entity::{Figure, PortalSpace};
use crate::space::{CellId, Frame, Position};

#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Settings {
    /// How many landblocks of 192 m are drawn in each direction, up to 16.
    pub view_distance: u8,
    /// Multisampling: 1 for none, or 4.
    pub samples: u32,
    /// From 1 to 16.
    pub anisotropy: u16,
    /// Vertical, in degrees.
    pub field_of_view: f32,
    /// The least light indoors. The original has 0.2.
    pub indoor_ambient: f32,
    /// Grain on the ground nearby, and ripples on water. The original has neither.
    pub fine_ground: bool,
    /// Off, every connected cell and every object is drawn. That is the reference which tests compare against.
    pub culling: bool,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            view_distance: 8,
            samples: 4,
            anisotropy: 16,
            field_of_view: 60.0,
            indoor_ambient: 0.35,
            fine_ground: true,
            culling: true,
        }
    }
}

impl Settings {
    /// The defaults, scaled down if a CPU has to do the drawing.
    pub fn for_gpu(gpu: &Gpu) -> Self {
        match gpu.is_software() {
            true => Self { view_distance: 3, samples: 1, anisotropy: 1, ..Self::default() },
            false => Self::default(),
        }
    }

    pub(super) fn within_limits(self) -> Self {
        Self {
            view_distance: self.view_distance.clamp(1, 16),
            // Four is the one count above 1 that every device supports.
            samples: if self.samples > 1 { 4 } else { 1 },
            anisotropy: self.anisotropy.clamp(1, 16),
            field_of_view: self.field_of_view.clamp(10.0, 150.0),
            ..self
        }
    }
}

/// Where a frame is seen from. Points are in the frame of the cell's landblock.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Viewpoint {
    /// The cell that holds the eye.
    pub cell: CellId,
    pub eye: Vec3,
    pub target: Vec3,
    /// The light that the viewer carries, which shows only indoors.
    pub lamp: Vec3,
}

impl Viewpoint {
    pub fn new(cell: CellId, eye: Vec3, target: Vec3) -> Self {
        Self { cell, eye, target, lamp: eye }
    }
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Scene {
    pub viewpoint: Viewpoint,
    /// The server's clock, in seconds.
    pub time: f64,
    /// From 0, which shows the world, to 1, which shows only portal space.
    pub veil: f32,
    pub selected: Option<ObjectId>,
    /// The sun stays at noon, while all else keeps time.
    pub always_day: bool,
}

impl Scene {
    pub fn new(viewpoint: Viewpoint, time: f64) -> Self {
        Self { viewpoint, time, veil: 0.0, selected: None, always_day: false }
    }
}

/// Something that the server has put in the world.
#[derive(Clone, Copy)]
pub struct Object<'a, P = fn(usize) -> Frame> {
    pub id: ObjectId,
    /// This and `appearance` are compared by address, so a change needs a new `Arc`.
    pub model: &'a Arc<Model>,
    pub appearance: &'a Arc<Appearance>,
    pub position: Position,
    pub scale: f32,
    pub translucency: f32,
    /// Gives a part's unscaled frame relative to `position`. It is called only if the object may be in sight.
    pub pose: P,
}

pub const NO_OBJECTS: [Object<'static>; 0] = [];

/// An entity, as the renderer takes it.
pub fn object(figure: Figure<'_>) -> Object<'_, impl Fn(usize) -> Frame> {
    let Figure { id, model, appearance, position, scale, translucency, .. } = figure;
    Object { id, model, appearance, position, scale, translucency, pose: move |part| figure.part(part) }
}

/// A scene's veil for a stage of portal space.
pub fn veil(stage: Option<PortalSpace>) -> f32 {
    match stage {
        None => 0.0,
        Some(PortalSpace::FadingIn(progress)) => 1.0 - progress,
        Some(_) => 1.0,
    }
}

/// What one frame took.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Stats {
    pub draw_calls: u32,
    /// The instanced draws inside those calls.
    pub indirect_draws: u32,
    /// Interior cells.
    pub cells_drawn: u32,
    /// Whether any landscape or sky may show. `Renderer::capture` settles it to the pixel.
    pub outside_drawn: bool,
    /// The main thread's CPU time in our own code, and then in wgpu and the driver.
    pub own_time: std::time::Duration,
    pub driver_time: std::time::Duration,
}
