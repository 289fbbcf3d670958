//! Trees, rocks and bushes. The files do not list them: every client derives the same ones from hashes of the grid.

use std::num::Wrapping;

use glam::{IVec2, Quat, Vec2, Vec3};

use super::outdoors::outdoors_in;
use super::{Building, Library, Placed};
use crate::codec::DataId;
use crate::dat::{Region, Scene, SceneObject};
use crate::geometry::terrain::{self, Cover, Terrain};
use crate::space::{CELL_SIZE, CELLS_PER_SIDE, EPSILON, Frame, Position, heading_of, rotation_to_heading};

/// Each grid point offers the objects of one scene. They come out in the order that the original makes them.
pub(super) fn grow(library: &Library, terrain: &Terrain, buildings: &[Building]) -> Vec<Placed> {
    let mut grown = Vec::new();
    for point in (0..=CELLS_PER_SIDE).flat_map(|x| (0..=CELLS_PER_SIDE).map(move |y| IVec2::new(x, y))) {
        let dice = Dice::at(terrain.block().coords() * CELLS_PER_SIDE + point);
        let Some(id) = pick_scene(library.region(), terrain.cover(point), dice) else { continue };
        let Some(scene) = library.tolerate(id, library.record::<Scene>(id)) else { continue };
        for (object, index) in scene.objects.iter().zip(0..) {
            let candidate = Candidate { object, index, dice };
            let Some(position) = candidate.position(point, terrain, buildings) else { continue };
            let placed = Placed::load(library, object.model, position, candidate.scale());
            grown.extend(placed.filter(|placed| placed.model.collision.fits_in_landblock(&position.frame)));
        }
    }
    grown
}

fn pick_scene(region: &Region, cover: Cover, dice: Dice) -> Option<DataId> {
    let scenes = &region.scene_type(cover.kind(), cover.scene())?.scenes;
    scenes.get((scenes.len() as f64 * dice.scene()) as usize).copied()
}

/// The hashes of one grid point, each from 0 up to 1.
#[derive(Clone, Copy)]
struct Dice {
    x: Wrapping<u32>,
    y: Wrapping<u32>,
}

/// What a roll is for. The value is mixed into its hash.
#[derive(Clone, Copy)]
enum Roll {
    Appear = 23399,
    Scale = 32593,
    ShiftX = 45773,
    Heading = 63127,
    ShiftY = 72719,
}

impl Dice {
    fn at(point: IVec2) -> Self {
        Self { x: Wrapping(point.x as u32), y: Wrapping(point.y as u32) }
    }

    /// All the hashes share their linear part, and differ in what multiplies `x * y` and in what is added.
    fn hash(self, product: Wrapping<u32>, offset: Wrapping<u32>) -> f64 {
        let linear = Wrapping(1_813_693_831) * self.y - Wrapping(1_109_124_029) * self.x;
        f64::from((linear + product * self.x * self.y + offset).0) / 4_294_967_296.0
    }

    fn scene(self) -> f64 {
        self.hash(Wrapping(712_977_289), Wrapping(2_139_937_281))
    }

    fn quarter_turns(self) -> u8 {
        (4.0 * self.hash(-Wrapping(1_870_387_557), -Wrapping(402_451_965))) as u8
    }

    fn roll(self, roll: Roll, object: u32) -> f64 {
        let salt = -(Wrapping(object) + Wrapping(roll as u32));
        self.hash(salt * Wrapping(1_360_117_743), salt * Wrapping(1_888_038_839))
    }
}

/// One object of a scene at one grid point.
struct Candidate<'a> {
    object: &'a SceneObject,
    index: u32,
    dice: Dice,
}

impl Candidate<'_> {
    fn roll(&self, roll: Roll) -> f64 {
        self.dice.roll(roll, self.index)
    }

    /// Where it stands, if it appears at all.
    fn position(&self, point: IVec2, terrain: &Terrain, buildings: &[Building]) -> Option<Position> {
        let object = self.object;
        if object.server_owned.is_on() || self.roll(Roll::Appear) >= object.frequency.into() {
            return None;
        }
        let spot = point.as_vec2() * CELL_SIZE + self.shift();
        let Position { cell, frame } = outdoors_in(terrain.block(), Frame::at(spot.extend(0.0)))?;
        let ground = terrain.ground(cell, frame.origin)?;
        let suits = (object.min_slope..=object.max_slope).contains(&ground.normal.z)
            && !terrain.is_road(cell, frame.origin)
            && !buildings.iter().any(|building| building.shell.position.cell == cell);
        let origin = frame.origin.with_z(terrain::height_on(&ground, frame.origin));
        suits.then(|| Position::new(cell, origin, self.rotation(ground.normal)))
    }

    /// Its distance from the grid point. The whole scene is turned by some quarter turns, so that it repeats less.
    fn shift(&self) -> Vec2 {
        let (base, spread) = (self.object.frame.origin, self.object.displacement.max(Vec2::ZERO));
        let along = |base: f32, spread: f32, roll| (self.roll(roll) * f64::from(spread) + f64::from(base)) as f32;
        let shift = Vec2::new(along(base.x, spread.x, Roll::ShiftX), along(base.y, spread.y, Roll::ShiftY));
        (0..self.dice.quarter_turns()).fold(shift, |shift, _| shift.perp())
    }

    fn rotation(&self, ground_normal: Vec3) -> Quat {
        let base = self.object.frame.rotation;
        let heading = if self.object.align.is_on() {
            let uphill = -ground_normal;
            if uphill.truncate().length() < EPSILON { 0.0 } else { heading_of(uphill) }
        } else if self.object.max_rotation > 0.0 {
            self.roll(Roll::Heading) as f32 * self.object.max_rotation
        } else {
            return base;
        };
        // Giving a frame a heading keeps the rise of its forward axis, and drops its roll.
        rotation_to_heading(heading) * Quat::from_rotation_x((base * Vec3::Y).z.atan())
    }

    fn scale(&self) -> f32 {
        let SceneObject { min_scale, max_scale, .. } = *self.object;
        let scale = min_scale * f64::from(max_scale / min_scale).powf(self.roll(Roll::Scale)) as f32;
        if scale.is_normal() { scale } else { 1.0 }
    }
}
