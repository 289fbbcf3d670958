//! Draws the objects that move: their parts, their lamps, and what is needed to pick them afterwards.

use std::collections::hash_map::Entry;
use std::ops::Range;
use std::sync::Arc;

use glam::{Affine3A, Vec3};
use rustc_hash::FxHashMap;

use super::assets::{Attire, Job, Look, Workshop};
use super::canvas::Canvas;
use super::gpu::layout::{Lamp, unorm};
use super::performance::{Performance, Stance};
use super::view::{Showing, enclose};
use super::{Object, Scene};
use crate::codec::{Appearance, ObjectId};
use crate::content::Model;
use crate::dat::HookAction;
use crate::space::{Frame, LandblockId, Position, Sphere};

/// How much brighter the selected object is.
const SELECTED_GLOW: f32 = 0.2;
/// While no frames are drawn, as when the window is minimised, hooks past this many are dropped.
const MOST_CUES: usize = 1024;

/// What is kept for an object from frame to frame.
struct Outfit {
    model: Arc<Model>,
    clothes: Clothes,
    performance: Performance,
    last_frame: u64,
}

struct Clothes {
    appearance: Arc<Appearance>,
    coming: Option<Job<Attire>>,
    /// It stays until the next is ready, so that changing clothes does not flicker. The copy spares each frame a
    /// pointer to follow, and is dropped first, so that the job still frees the attire on the pool.
    worn: Option<(Attire, Job<Attire>)>,
}

impl Clothes {
    fn order<P>(object: &Object<P>, workshop: &Workshop) -> Self {
        let (model, appearance) = (object.model.clone(), object.appearance.clone());
        let coming = workshop.start(move |assets| Some(assets.attire(&model, &appearance)));
        Self { appearance: object.appearance.clone(), coming: Some(coming), worn: None }
    }

    fn follow<P>(&mut self, object: &Object<P>, workshop: &Workshop) {
        if let Some(arrived) = self.coming.take_if(|job| job.is_finished()) {
            self.worn = arrived.get().cloned().zip(Some(arrived));
        }
        if !Arc::ptr_eq(&self.appearance, object.appearance) {
            *self = Self { worn: self.worn.take(), ..Self::order(object, workshop) };
        }
    }

    #[inline]
    fn worn(&self) -> Option<&Attire> {
        self.worn.as_ref().map(|(attire, _)| attire)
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
    cues: Vec<(ObjectId, HookAction)>,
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
            let outfit = dress(self.outfits.entry(object.id), &object, scene.time, workshop);
            present += usize::from(std::mem::replace(&mut outfit.last_frame, self.frame) != self.frame);
            let Position { cell, frame } = object.position;
            let Some(Attire { look, first_color, .. }) = outfit.clothes.worn().filter(|_| frame.is_valid()) else {
                continue;
            };
            if !cell.is_outdoor() && cell.landblock() == scene.viewpoint.cell.landblock() {
                self.lamps.extend(look.lamps.iter().map(|lamp| lamp.placed(&frame)));
            }
            if let Some(drawn) = pose(&object, look, canvas, &mut self.parts) {
                let glow = if scene.selected == Some(object.id) { unorm(SELECTED_GLOW) } else { 0 };
                let (opacity, palette) = (unorm(1.0 - object.translucency), *first_color);
                let placed = self.parts[drawn.parts.clone()].iter().copied();
                canvas.parts(look, placed, drawn.block, drawn.showing, |part, instance| {
                    (instance.opacity, instance.glow, instance.palette) = (opacity, glow, palette);
                    outfit.performance.tweak(&look.script, part, scene.time, instance);
                });
                self.drawn.push(drawn);
            }
            let source = |part| look.source(part, &frame, object.scale, &object.pose);
            outfit.performance.draw_particles(&look.script, &Stance { cell, seed: object.id.0, source }, canvas);
        }
        if present < self.outfits.len() {
            self.outfits.retain(|_, outfit| outfit.last_frame == self.frame);
        }
    }

    /// Comes after the frame is submitted, since a hook can free meshes that the frame has listed.
    pub fn play_cues(&mut self, now: f64, workshop: &Workshop) {
        for (id, action) in self.cues.drain(..) {
            if let Some(outfit) = self.outfits.get_mut(&id) {
                outfit.performance.play(&action, now, workshop);
            }
        }
    }

    /// Keeps a hook for the next frame, by when a new object is known.
    pub fn cue(&mut self, id: ObjectId, action: HookAction) {
        if self.cues.len() < MOST_CUES {
            self.cues.push((id, action));
        }
    }

    pub fn drawn(&self) -> &[Drawn] {
        &self.drawn
    }

    /// The look of an object in the last frame, with the transform and bounds of each part.
    pub fn parts(&self, drawn: &Drawn) -> Option<(&Look, &[(Affine3A, Sphere)])> {
        Some((&self.outfits.get(&drawn.id)?.clothes.worn()?.look, &self.parts[drawn.parts.clone()]))
    }

    /// The lamps that objects carry, nearest to `point` first.
    pub fn lamps_near(&mut self, point: Vec3) -> &[Lamp] {
        self.lamps.sort_unstable_by_key(|lamp| lamp.position.distance_squared(point).to_bits());
        &self.lamps
    }
}

/// The object's outfit, with a new look on its way if it needs one.
fn dress<'a, P>(
    entry: Entry<'a, ObjectId, Outfit>,
    object: &Object<P>,
    now: f64,
    workshop: &Workshop,
) -> &'a mut Outfit {
    let fresh = || Outfit {
        model: object.model.clone(),
        clothes: Clothes::order(object, workshop),
        performance: Performance::new(now),
        last_frame: 0,
    };
    let outfit = entry.or_insert_with(fresh);
    if !Arc::ptr_eq(&outfit.model, object.model) {
        *outfit = fresh();
    }
    outfit.clothes.follow(object, workshop);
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
    let rough = Sphere { center: position.frame.origin, radius: leeway };
    if object.translucency >= 1.0
        || !canvas.is_in_range(position.cell.landblock(), rough)
        || !showing(rough).is_anywhere()
    {
        return None;
    }
    look.prefetch();
    let start = parts.len();
    let placed = look.parts.iter().enumerate();
    parts.extend(placed.map(|(index, part)| part.place(&position.frame, scale, (object.pose)(index))));
    let bounds = enclose(parts[start..].iter().map(|&(_, bounds)| bounds).filter(|bounds| bounds.radius > 0.0));
    let drawn =
        Drawn { id, block: position.cell.landblock(), bounds, showing: showing(bounds), parts: start..parts.len() };
    drawn.showing.is_anywhere().then_some(drawn)
}
