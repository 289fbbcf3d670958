//! Changes to how a part's surfaces are drawn.

use glam::{FloatExt, Vec2};

use crate::dat::{HookAction, Ramp};
use crate::render::gpu::layout::{Instance, unorm};

#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Tweak {
    /// `None` for all of them.
    part: Option<u32>,
    change: Change,
    start: f64,
}

#[derive(Debug, Clone, Copy, PartialEq)]
enum Change {
    Translucency(Ramp),
    Luminosity(Ramp),
    Diffuse(Ramp),
    /// In textures per second.
    Scroll(Vec2),
}

impl Tweak {
    /// `None` for a hook that does something else.
    pub fn new(action: &HookAction, start: f64) -> Option<Self> {
        let (part, change) = match *action {
            HookAction::Transparent { ramp } => (None, Change::Translucency(ramp)),
            HookAction::TransparentPart { part, ramp } => (Some(part), Change::Translucency(ramp)),
            HookAction::Luminous { ramp } => (None, Change::Luminosity(ramp)),
            HookAction::LuminousPart { part, ramp } => (Some(part), Change::Luminosity(ramp)),
            HookAction::Diffuse { ramp } => (None, Change::Diffuse(ramp)),
            HookAction::DiffusePart { part, ramp } => (Some(part), Change::Diffuse(ramp)),
            HookAction::TextureVelocity { velocity } => (None, Change::Scroll(velocity)),
            HookAction::TextureVelocityPart { part, velocity } => (Some(part), Change::Scroll(velocity)),
            _ => return None,
        };
        Some(Self { part, change, start })
    }

    /// Whether it leaves nothing of an earlier one.
    pub fn replaces(&self, earlier: &Self) -> bool {
        std::mem::discriminant(&self.change) == std::mem::discriminant(&earlier.change)
            && (self.part.is_none() || self.part == earlier.part)
    }

    /// Whether it repeats when its script loops. A scroll carries straight on.
    pub fn is_ramp(&self) -> bool {
        !matches!(self.change, Change::Scroll(_))
    }

    #[inline]
    pub fn apply(&self, part: usize, now: f64, instance: &mut Instance) {
        let age = now - self.start;
        if age < 0.0 || self.part.is_some_and(|only| only as usize != part) {
            return;
        }
        let value = |ramp: Ramp| {
            if age < ramp.seconds.into() { ramp.start.lerp(ramp.end, age as f32 / ramp.seconds) } else { ramp.end }
        };
        match self.change {
            Change::Translucency(ramp) => instance.opacity = unorm(1.0 - value(ramp)),
            Change::Luminosity(ramp) => instance.luminosity = unorm(value(ramp)),
            Change::Diffuse(ramp) => instance.diffuse = unorm(value(ramp)),
            Change::Scroll(velocity) => instance.scroll = scroll_after(velocity, age),
        }
    }
}

/// How far a texture has slid after some seconds, as an instance holds it.
pub fn scroll_after(velocity: Vec2, seconds: f64) -> [u16; 2] {
    velocity.to_array().map(|speed| ((f64::from(speed) * seconds).rem_euclid(1.0) * 65_535.0).ceil() as u16)
}
