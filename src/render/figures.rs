//! Draws the objects that move: their parts, their lamps, and what is needed to pick them afterwards.

use std::collections::hash_map::Entry;
use std::ops::Range;
use std::sync::Arc;

use glam::{Affine3A, Vec3};
use rustc_hash::FxHashMap;

use super::assets::{Job, Look, Workshop};
use super::canvas::Canvas;
use super::gpu::layout::{Instance, Lamp, unorm};
use super::view::{Showing, enclose, transformed};
use super::{Object, Scene};
use crate::codec::{Appearance, ObjectId};
use crate::content::Model;
use crate::space::{Frame, LandblockId, Sphere};

/// How much brighter the selected object is.
const SELECTED_GLOW: f32 = 0.2;

/// What is kept for an object from frame to frame.
struct Outfit {
    model: Arc<Model>,
    appearance: Arc<Appearance>,
    look: Job<Look>,
    /// Worn until the new one is ready, so that changing clothes does not flicker.
    old_look: Option<Job<Look>>,
    last_frame: u64,
}

impl Outfit {
    fn look(&self) -> Option<&Look> {
        self.look.get().or_else(|| self.old_look.as_ref()?.get())
    }
}

/// An object in the last frame.
pub struct Drawn {
    pub id: ObjectId,
    pub block: LandblockId,
    /// In its own landblock's frame, as are its parts.
    pub bounds: Sphere,
    pub showing: Showing,
    parts: Range<usize>,
}

#[derive(Default)]
pub struct Figures {
    outfits: FxHashMap<ObjectId, Outfit>,
    frame: u64,
    drawn: Vec<Drawn>,
    /// The transform and bounds of each part of what was drawn.
    parts: Vec<(Affine3A, Sphere)>,
    /// Of objects indoors, in the frame of the viewer's landblock.
    lamps: Vec<Lamp>,
}

impl Figures {
    pub fn draw<'a, P: Fn(usize) -> Frame>(
        &mut self,
        objects: impl IntoIterator<Item = Object<'a, P>>,
        scene: &Scene,
        workshop: &Workshop,
        canvas: &mut Canvas,
    ) {
        self.frame += 1;
        self.drawn.clear();
        self.parts.clear();
        self.lamps.clear();
        let mut present = 0;
        for object in objects {
            let outfit = dress(self.outfits.entry(object.id), &object, workshop);
            present += usize::from(std::mem::replace(&mut outfit.last_frame, self.frame) != self.frame);
            let Some(look) = outfit.look().filter(|_| object.position.frame.is_valid()) else { continue };
            let block = object.position.cell.landblock();
            if !object.position.cell.is_outdoor() && block == scene.viewpoint.cell.landblock() {
                self.lamps.extend(look.lamps.iter().map(|lamp| lamp.placed(&object.position.frame)));
            }
            if let Some(drawn) = pose(&object, look, canvas, &mut self.parts) {
                let glow = if scene.selected == Some(object.id) { SELECTED_GLOW } else { 0.0 };
                let mut instance = canvas.confine(Instance::new(block, &Affine3A::IDENTITY), drawn.showing);
                (instance.opacity, instance.glow) = (unorm(1.0 - object.translucency), unorm(glow));
                instance.palette = look.first_color();
                let eye = canvas.eye_in(block);
                for (part, (transform, bounds)) in look.parts.iter().zip(&self.parts[drawn.parts.clone()]) {
                    let distance = eye.distance(bounds.center);
                    if let Some(mesh) = part.detail.mesh_at(distance) {
                        canvas.mesh(mesh, &instance.moved(transform), drawn.showing, distance);
                    }
                }
                self.drawn.push(drawn);
            }
        }
        if present < self.outfits.len() {
            self.outfits.retain(|_, outfit| outfit.last_frame == self.frame);
        }
    }

    pub fn drawn(&self) -> &[Drawn] {
        &self.drawn
    }

    /// The look of an object in the last frame, with the transform and bounds of each part.
    pub fn parts(&self, drawn: &Drawn) -> Option<(&Look, &[(Affine3A, Sphere)])> {
        Some((self.outfits.get(&drawn.id)?.look()?, &self.parts[drawn.parts.clone()]))
    }

    /// The lamps that objects carry, nearest to `point` first.
    pub fn lamps_near(&mut self, point: Vec3) -> &[Lamp] {
        self.lamps.sort_unstable_by_key(|lamp| lamp.position.distance_squared(point).to_bits());
        &self.lamps
    }
}

/// The object's outfit, with a new look on its way if it needs one.
fn dress<'a, P>(entry: Entry<'a, ObjectId, Outfit>, object: &Object<P>, workshop: &Workshop) -> &'a mut Outfit {
    let order = || {
        let (model, appearance) = (object.model.clone(), object.appearance.clone());
        let look = workshop.start(move |assets| Some(assets.look(&model, &appearance)));
        Outfit {
            model: object.model.clone(),
            appearance: object.appearance.clone(),
            look,
            old_look: None,
            last_frame: 0,
        }
    };
    let outfit = entry.or_insert_with(order);
    if !Arc::ptr_eq(&outfit.model, object.model) {
        *outfit = order();
    } else if !Arc::ptr_eq(&outfit.appearance, object.appearance) {
        let old = std::mem::replace(outfit, order());
        outfit.old_look = if old.look.is_finished() { Some(old.look) } else { old.old_look };
    }
    outfit.old_look.take_if(|_| outfit.look.is_finished());
    outfit
}

/// Appends the object's parts, if it shows.
fn pose<P: Fn(usize) -> Frame>(
    object: &Object<P>,
    look: &Look,
    canvas: &Canvas,
    parts: &mut Vec<(Affine3A, Sphere)>,
) -> Option<Drawn> {
    let Object { id, position, scale, .. } = *object;
    let showing = |bounds| canvas.sight.showing(position.cell, bounds, |block| canvas.landscape.rooms(block));
    // Room for any animation, so that what is plainly out of sight need not be posed.
    let leeway = (2.0 * (look.bounds.center.length() + look.bounds.radius) + 2.0) * scale;
    if object.translucency >= 1.0 || !showing(Sphere { center: position.frame.origin, radius: leeway }).is_anywhere() {
        return None;
    }
    let start = parts.len();
    parts.extend(look.parts.iter().enumerate().map(|(index, part)| {
        let transform = part.transform(&position.frame, scale, (object.pose)(index));
        (transform, transformed(part.detail.bounds, &transform))
    }));
    let bounds = enclose(parts[start..].iter().map(|&(_, bounds)| bounds).filter(|bounds| bounds.radius > 0.0));
    let drawn =
        Drawn { id, block: position.cell.landblock(), bounds, showing: showing(bounds), parts: start..parts.len() };
    drawn.showing.is_anywhere().then_some(drawn)
}
