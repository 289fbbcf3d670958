//! Static objects, placed in their landblock.

use std::sync::Arc;

use glam::{Affine3A, Quat, Vec3};
use rustc_hash::FxHashMap;

use super::{Assets, Detail, Look};
use crate::codec::DataId;
use crate::content::{Model, Placed};
use crate::dat::{Animation, HookAction};
use crate::render::view::enclose;
use crate::space::{Frame, Position, Sphere};

const FRAME_RATE: f64 = Animation::DEFAULT_FRAME_RATE as f64;

/// One part of a static object that keeps still.
#[derive(Clone)]
pub struct Prop {
    pub detail: Detail,
    pub transform: Affine3A,
    pub bounds: Sphere,
}

/// A static object with an animation or a script of its own, such as a windmill or a torch.
pub struct Ornament {
    pub look: Arc<Look>,
    pub position: Position,
    pub scale: f32,
    animation: Option<Arc<Animation>>,
    /// How fast its animation turns it, in radians a frame.
    spin: Vec3,
    /// Around all its poses and particles.
    bounds: Sphere,
}

impl Ornament {
    /// Its own frame at a time in seconds.
    pub fn frame(&self, time: f64) -> Frame {
        let (frame, Some(axis)) = (self.position.frame, self.spin.try_normalize()) else { return self.position.frame };
        let angle = (f64::from(self.spin.length()) * FRAME_RATE * time).rem_euclid(std::f64::consts::TAU);
        Frame { rotation: Quat::from_axis_angle(axis, angle as f32) * frame.rotation, ..frame }
    }

    /// A part's frame at a time in seconds.
    pub fn pose(&self, part: usize, time: f64) -> Frame {
        let animated = self.animation.as_ref().and_then(|animation| {
            let at = (time * FRAME_RATE).rem_euclid(animation.frames.len() as f64);
            let frame = |step: usize| {
                animation.frames.get((at as usize + step).checked_rem(animation.frames.len())?)?.parts.get(part)
            };
            Some(frame(0)?.blend(frame(1)?, at.fract() as f32))
        });
        animated.or(self.look.parts.get(part).map(|part| part.rest)).unwrap_or_default()
    }
}

pub enum Static {
    Prop(Prop),
    Ornament(Ornament),
}

impl Static {
    #[inline]
    pub fn bounds(&self) -> Sphere {
        match self {
            Self::Prop(Prop { bounds, .. }) | Self::Ornament(Ornament { bounds, .. }) => *bounds,
        }
    }
}

/// Places static objects, finding each model's look once.
pub struct Placer<'a> {
    assets: &'a Assets,
    looks: FxHashMap<DataId, Arc<Look>>,
}

impl<'a> Placer<'a> {
    pub fn new(assets: &'a Assets) -> Self {
        Self { assets, looks: FxHashMap::default() }
    }

    pub fn look(&mut self, model: &Model) -> &Arc<Look> {
        self.looks.entry(model.id).or_insert_with(|| self.assets.look(model))
    }

    pub fn place(&mut self, placed: &Placed) -> Vec<Static> {
        let (assets, look) = (self.assets, self.look(&placed.model));
        let animation = placed.model.setup.as_ref().and_then(|setup| setup.default_animation);
        let animation = animation
            .and_then(|id| assets.or_report(format_args!("animation {id}"), assets.library.record::<Animation>(id)));
        if animation.is_none() && look.script.is_empty() {
            return props(look, placed).map(Static::Prop).collect();
        }
        let Placed { position, scale, .. } = *placed;
        let at_rest = look.parts.iter().map(|part| (part, part.rest));
        let frames = animation.iter().flat_map(|animation| &animation.frames);
        let poses = at_rest.chain(frames.flat_map(|frame| look.parts.iter().zip(frame.parts.iter().copied())));
        let reach = look.script.emitters.iter().map(|emitter| emitter.reach).fold(0.0, f32::max);
        let spheres = poses.flat_map(|(part, pose)| {
            let (transform, bounds) = part.place(&position.frame, scale, pose);
            [bounds, Sphere { center: transform.translation.into(), radius: reach }]
        });
        let mut bounds = enclose(spheres.chain([Sphere { center: position.frame.origin, radius: reach }]));
        let mut hooks = animation.iter().flat_map(|animation| &animation.frames).flat_map(|frame| frame.hooks.iter());
        let spin =
            hooks.find_map(|hook| if let HookAction::SetOmega { omega } = hook.action { Some(omega) } else { None });
        if spin.is_some() {
            let center = position.frame.origin;
            bounds = Sphere { center, radius: center.distance(bounds.center) + bounds.radius };
        }
        vec![Static::Ornament(Ornament {
            look: look.clone(),
            position,
            scale,
            animation,
            spin: spin.unwrap_or_default(),
            bounds,
        })]
    }
}

/// The parts of a static object at rest.
pub fn props(look: &Look, placed: &Placed) -> impl Iterator<Item = Prop> {
    look.parts.iter().map(|part| {
        let (transform, bounds) = part.place(&placed.position.frame, placed.scale, part.rest);
        Prop { detail: part.detail.clone(), bounds, transform }
    })
}
