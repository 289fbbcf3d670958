//! The kinds of case that take one call to answer.

use anyhow::Result;
use arrayvec::ArrayVec;
use glam::Vec3;
use serde::Deserialize;
use smallvec::SmallVec;

use super::answer::{Answer, Ground, Grown, Resting};
use super::{motion, walk};
use crate::codec::{DataId, PhysicsState};
use crate::content::Library;
use crate::geometry::{CellList, terrain};
use crate::physics::{BodyId, Capture, Kinetics, Physics, PlaceError, PlaceFlags, Placement};
use crate::space::{CellId, Position, Sphere};

#[derive(Deserialize)]
pub struct Case {
    pub id: String,
    #[serde(flatten)]
    pub(super) question: Question,
}

impl Case {
    /// A capture brings its own world.
    pub fn needs_game_files(&self) -> bool {
        !matches!(self.question, Question::Captured(_))
    }
}

#[derive(Deserialize)]
#[serde(tag = "kind", content = "input", rename_all = "snake_case")]
pub(super) enum Question {
    CellList(CellListInput),
    Transition(TransitionInput),
    Place(PlaceInput),
    Terrain(TerrainInput),
    Scenery(SceneryInput),
    Walk(walk::Input),
    Motion(motion::Input),
    Captured(Box<Capture>),
}

/// A creature that is not a player.
#[derive(Deserialize)]
pub(super) struct Mover {
    pub setup: DataId,
    pub scale: f32,
    pub state: PhysicsState,
}

#[derive(Deserialize)]
pub(super) struct CellListInput {
    pub position: Position,
    #[serde(deserialize_with = "few_spheres")]
    spheres: Vec<Sphere>,
}

/// As many as the original lists cells for.
const MAX_SPHERES: usize = 10;

fn few_spheres<'de, D: serde::Deserializer<'de>>(deserializer: D) -> Result<Vec<Sphere>, D::Error> {
    let spheres = Vec::deserialize(deserializer)?;
    let too_many = || serde::de::Error::invalid_length(spheres.len(), &"at most 10 spheres");
    if spheres.len() > MAX_SPHERES { Err(too_many()) } else { Ok(spheres) }
}

impl CellListInput {
    #[inline]
    pub fn answer(&self, physics: &Physics) -> Answer {
        let place = |sphere: &Sphere| Sphere { center: self.position.frame.to_parent(sphere.center), ..*sphere }.into();
        let mut spheres = ArrayVec::<_, MAX_SPHERES>::new();
        self.spheres.iter().for_each(|sphere| spheres.push(place(sphere)));
        let mut list = CellList::default();
        let containing = physics.find_cells(self.position.cell, &spheres, &mut list);
        let mut cells = SmallVec::new();
        list.ids().for_each(|id| cells.push(id));
        Answer::CellList { cells, containing }
    }
}

#[derive(Deserialize)]
pub(super) struct TransitionInput {
    #[serde(flatten)]
    pub mover: Mover,
    #[serde(flatten)]
    kinetics: Kinetics,
    pub from: Position,
    to: Position,
}

impl TransitionInput {
    #[inline]
    pub fn answer(&self, physics: &Physics, body: BodyId) -> Answer {
        physics.transition_from(body, &self.from, &self.kinetics, &self.to).into()
    }
}

#[derive(Deserialize)]
pub(super) struct PlaceInput {
    #[serde(flatten)]
    pub mover: Mover,
    pub position: Position,
    flags: PlaceFlags,
}

impl PlaceInput {
    #[inline]
    pub fn answer(&self, physics: &mut Physics, body: BodyId) -> Result<Answer> {
        let placed = physics.place(body, self.position, self.flags);
        let position = physics[body].position().filter(|_| placed == Ok(Placement::Committed));
        let resting = position.map(|&position| Resting { position, contact: physics[body].kinetics().support });
        self.mover.reset(physics, body);
        // The original's numbers.
        let error = match placed {
            Ok(_) => 0,
            Err(PlaceError::NoValidPosition) => 2,
            Err(PlaceError::Collided) => 4,
            Err(error @ PlaceError::NoBody) => return Err(error.into()),
        };
        Ok(Answer::Place { error, in_cell: resting.is_some(), resting })
    }
}

impl Mover {
    /// Takes the body out of the world, and undoes what a collision may have done to its state.
    #[inline]
    pub fn reset(&self, physics: &mut Physics, body: BodyId) {
        physics.leave_world(body);
        physics.set_state(body, self.state);
        physics.drain_collisions().for_each(drop);
    }
}

#[derive(Deserialize)]
pub(super) struct TerrainInput {
    cell: CellId,
    x: f32,
    y: f32,
}

impl TerrainInput {
    pub fn answer(&self, library: &Library) -> Result<Answer> {
        let (cell, point) = (self.cell, Vec3::new(self.x, self.y, 0.0));
        let landblock = library.landblock(cell.landblock())?.filter(|_| cell.is_valid() && cell.is_outdoor());
        let ground = landblock.and_then(|landblock| {
            let terrain = &landblock.outdoors.terrain;
            let plane = terrain.ground(cell, point)?;
            Some(Ground { z: terrain::height_on(&plane, point), plane, water_depth: terrain.water_depth(cell, point) })
        });
        Ok(Answer::Terrain { found: ground.is_some(), ground })
    }
}

#[derive(Deserialize)]
pub(super) struct SceneryInput {
    landblock: CellId,
}

impl SceneryInput {
    pub fn answer(&self, library: &Library) -> Result<Answer> {
        let scenery = library.outdoors(self.landblock.landblock())?.into_iter().flat_map(|outdoors| outdoors.scenery);
        let objects =
            scenery.map(|placed| Grown { object: placed.model.id, position: placed.position, scale: placed.scale });
        Ok(Answer::Scenery { objects: objects.collect() })
    }
}
