//! One model alone in a texture, for a panel to show. It goes through the same canvas and painter as the world.

use std::sync::Arc;

use glam::{FloatExt, Quat, UVec2, Vec3};

use super::assets::{Assets, Attire, Job, Look, Workshop};
use super::canvas::Canvas;
use super::draw_list::DrawList;
use super::gpu::layout::{Globals, Lamp};
use super::landscape::Landscape;
use super::view::{Lens, Showing, Sight};
use crate::codec::{Appearance, DataId};
use crate::content::Model;
use crate::entity::{self, AssetKey};
use crate::motion::{Mover, Repertoire};
use crate::space::{CellId, Frame};

/// Vertical, in degrees. A long lens does not distort a face.
const FIELD_OF_VIEW: f32 = 24.0;
/// The share of a body's height, from the top, that is taken for its head.
const HEAD: f32 = 0.14;
/// How fast the camera glides to a new framing, per second.
const GLIDE: f32 = 9.0;
/// Lamps shine only indoors, so the sitter is in a cell that no file holds.
const ROOM: CellId = CellId(0x100);
const AMBIENT: Vec3 = Vec3::splat(0.42);
/// A warm lamp above the viewer's left and a cool one to the right: where from the focus, and their colours.
const LAMPS: [(Vec3, Vec3); 2] = [
    (Vec3::new(12.0, 20.0, 14.0), Vec3::new(1.0, 0.96, 0.88)),
    (Vec3::new(-24.0, 6.0, 2.0), Vec3::new(0.2, 0.25, 0.35)),
];

#[derive(Debug, Clone, PartialEq)]
pub struct Portrait {
    pub model: DataId,
    /// It stands in this table's resting animation. `None` leaves that to the model.
    pub motion_table: Option<DataId>,
    pub appearance: Appearance,
    /// In degrees. At 0 it faces the viewer, and more turns it towards the viewer's right.
    pub turn: f32,
    pub framing: Framing,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Framing {
    #[default]
    Body,
    Face,
}

/// An upright cylinder that the picture must hold, however the model is turned.
#[derive(Clone, Copy)]
struct Focus {
    center: Vec3,
    radius: f32,
    half_height: f32,
}

impl Focus {
    fn around(points: impl Iterator<Item = Vec3> + Clone, margin: f32) -> Self {
        let [low, high] = [Vec3::min, Vec3::max].map(|pick| points.clone().reduce(pick).unwrap_or_default());
        let center = low.midpoint(high);
        let radius = points.map(|point| (point - center).truncate().length()).fold(0.0, f32::max);
        Self { center, radius: margin * radius, half_height: margin * (high.z - center.z) }
    }

    fn lerp(self, other: Self, part: f32) -> Self {
        Self {
            center: self.center.lerp(other.center, part),
            radius: self.radius.lerp(other.radius, part),
            half_height: self.half_height.lerp(other.half_height, part),
        }
    }

    /// How far from its centre the eye must be.
    fn distance(self, aspect: f32) -> f32 {
        let fit = self.half_height.max(self.radius / aspect) / (0.5 * FIELD_OF_VIEW.to_radians()).tan();
        fit + 0.5 * self.radius + Lens::NEAR
    }
}

/// A portrait's model, loaded and measured.
struct Sitter {
    attire: Attire,
    repertoire: Option<Arc<Repertoire>>,
    body: Focus,
    face: Focus,
}

impl Sitter {
    fn load(assets: &Assets, Portrait { model, motion_table, appearance, .. }: &Portrait) -> Self {
        let key = AssetKey { model: *model, motion_table: *motion_table, script_table: None };
        let (model, repertoire) = match assets.library.tolerate(*model, entity::Assets::load(&assets.library, key)) {
            Some(loaded) => (loaded.model, loaded.repertoire),
            None => (Arc::new(Model::placeholder(*model)), None),
        };
        let (attire, mover) = (assets.attire(&model, appearance), resting(repertoire.as_ref()));
        let corners = attire.look.parts.iter().enumerate().flat_map(|(index, part)| {
            let transform = part.place(&Frame::IDENTITY, 1.0, pose(&mover, &attire.look, index)).0;
            let triangles = part.detail.mesh_at(0.0).map_or(&[][..], |mesh| &mesh.triangles);
            triangles.as_flattened().iter().map(move |&corner| transform.transform_point3(corner))
        });
        let whole = Focus::around(corners.clone(), 1.0);
        let neck = whole.center.z + whole.half_height * (1.0 - 2.0 * HEAD);
        // Hats and horns may be cut off at the sides, so the head is framed by the body's height alone.
        let head = Focus::around(corners.clone().filter(|corner| corner.z >= neck), 1.0).center;
        let size = 2.0 * HEAD * whole.half_height;
        let face = Focus { center: head.with_z(neck + 0.4 * size), radius: 0.6 * size, half_height: 0.85 * size };
        Self { body: Focus::around(corners, 1.08), face, attire, repertoire }
    }
}

fn resting(repertoire: Option<&Arc<Repertoire>>) -> Mover {
    let mut mover = Mover::default();
    repertoire.into_iter().for_each(|repertoire| mover.set_repertoire(repertoire.clone()));
    mover
}

fn pose(mover: &Mover, look: &Look, part: usize) -> Frame {
    mover.pose(0.0).and_then(|pose| pose.part(part)).unwrap_or(look.parts[part].rest)
}

#[derive(Default)]
pub struct Studio {
    /// What was last asked for, and its load while that runs.
    ordered: Option<Portrait>,
    coming: Option<Job<Sitter>>,
    /// It stays until the next is ready, so that trying on looks does not flicker.
    sitter: Option<Job<Sitter>>,
    mover: Mover,
    /// Where the camera has glided to.
    focus: Option<Focus>,
    pub sight: Sight,
    pub list: DrawList,
}

impl Studio {
    /// Lists the portrait, or nothing until its model has loaded. `seconds` have passed since the last.
    pub fn compose(&mut self, portrait: &Portrait, size: UVec2, seconds: f32, workshop: &Workshop) -> Globals {
        self.seat(portrait, workshop);
        self.list.clear();
        let Some(sitter) = self.sitter.as_ref().and_then(Job::get) else { return Globals::default() };
        let seconds = if seconds > 0.0 { seconds.min(1.0) } else { 0.0 };
        self.mover.animate(seconds, &mut |_| ());
        let wanted = if portrait.framing == Framing::Face { sitter.face } else { sitter.body };
        let focus = self.focus.map_or(wanted, |focus| wanted.lerp(focus, (-GLIDE * seconds).exp()));
        self.focus = Some(focus);

        let towards_eye = Vec3::Y * focus.distance(size.x as f32 / size.y as f32);
        let lens = Lens::new(ROOM.landblock(), towards_eye, -towards_eye, FIELD_OF_VIEW, size);
        self.sight.look(lens, ROOM, true, std::iter::empty());
        let rotation = Quat::from_rotation_z(portrait.turn.to_radians());
        let (look, frame) = (&*sitter.attire.look, Frame { origin: rotation * -focus.center, rotation });
        let parts = look.parts.iter().enumerate();
        let placed = parts.map(|(index, part)| part.place(&frame, 1.0, pose(&self.mover, look, index)));
        let landscape = &Landscape::default();
        let mut canvas = Canvas { list: &mut self.list, sight: &self.sight, landscape, time: 0.0, horizon: f32::MAX };
        let showing = Showing { outdoors: false, indoors: Some((ROOM, lens.screen())) };
        canvas
            .parts(look, placed, ROOM.landblock(), showing, |_, instance| instance.palette = sitter.attire.first_color);
        self.list.finish();

        let mut globals = Globals { indoor_ambient: AMBIENT, ..Globals::seen_through(&lens) };
        globals.carry(LAMPS.map(|(position, color)| Lamp { position, color, falloff: 100.0, intensity: 40.0 }));
        globals
    }

    /// One load runs at a time, or a slider that is being dragged would cancel each before it ends.
    fn seat(&mut self, portrait: &Portrait, workshop: &Workshop) {
        if let Some(arrived) = self.coming.take_if(|job| job.is_finished()) {
            let motions = |job: &Job<Sitter>| job.get()?.repertoire.clone();
            let (before, after) = (self.sitter.as_ref().and_then(motions), motions(&arrived));
            if before.as_ref().map(Arc::as_ptr) != after.as_ref().map(Arc::as_ptr) {
                self.mover = resting(after.as_ref());
            }
            self.sitter = Some(arrived);
        }
        let looks_alike = |other: &Portrait| {
            (other.model, other.motion_table, &other.appearance)
                == (portrait.model, portrait.motion_table, &portrait.appearance)
        };
        if self.coming.is_none() && !self.ordered.as_ref().is_some_and(looks_alike) {
            let order = self.ordered.insert(portrait.clone()).clone();
            self.coming = Some(workshop.start(move |assets| Some(Sitter::load(assets, &order))));
        }
    }
}
