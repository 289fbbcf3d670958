//! Models: the parts of an object, and where they sit.

use std::sync::Arc;

use glam::Vec3;

use super::collision::Shape;
use super::{Error, Library};
use crate::codec::DataId;
use crate::dat::{GfxObj, Kind, Setup};
use crate::space::{Frame, Position};

#[derive(Debug)]
pub struct Model {
    pub id: DataId,
    /// `None` for a lone GfxObj.
    pub setup: Option<Arc<Setup>>,
    pub parts: Vec<Part>,
    pub collision: Arc<Shape>,
}

#[derive(Debug)]
pub struct Part {
    pub id: DataId,
    /// `None` if it is missing or broken.
    pub mesh: Option<Arc<GfxObj>>,
    pub scale: Vec3,
    /// Its frame within the model when no animation plays.
    pub rest: Frame,
}

impl Part {
    fn alone(id: DataId, mesh: Option<Arc<GfxObj>>) -> Self {
        Self { id, mesh, scale: Vec3::ONE, rest: Frame::IDENTITY }
    }
}

/// A model that never moves.
#[derive(Debug, Clone)]
pub struct Placed {
    pub model: Arc<Model>,
    pub position: Position,
    pub scale: f32,
}

impl Model {
    /// The placement of something that lies on the ground, which an object takes until it is given another.
    pub const RESTING: u32 = 101;

    pub(super) fn load(library: &Library, id: DataId) -> Result<Self, Error> {
        match Kind::of_portal(id) {
            Kind::GfxObj => Ok(Self::new(library, id, None, vec![Part::alone(id, Some(library.record(id)?))])),
            Kind::Setup => Ok(Self::of_setup(library, id, library.record(id)?)),
            _ => Err(Error::Invalid { id, reason: "is not a model".into() }),
        }
    }

    /// Stands in for a model that is missing or broken: one part, with no mesh and nothing to collide with.
    pub fn placeholder(id: DataId) -> Self {
        Self { id, setup: None, parts: vec![Part::alone(id, None)], collision: Arc::default() }
    }

    fn of_setup(library: &Library, id: DataId, setup: Arc<Setup>) -> Self {
        let rest = placement(&setup, Self::RESTING).unwrap_or_default();
        let parts = setup.parts.iter().enumerate().map(|(index, &id)| Part {
            id,
            mesh: library.tolerate(id, library.record(id)),
            scale: setup.scales.get(index).copied().unwrap_or(Vec3::ONE),
            rest: rest.get(index).copied().unwrap_or_default(),
        });
        Self::new(library, id, Some(setup.clone()), parts.collect())
    }

    fn new(library: &Library, id: DataId, setup: Option<Arc<Setup>>, parts: Vec<Part>) -> Self {
        Self { id, collision: Arc::new(Shape::of_model(library, setup.as_deref(), &parts)), setup, parts }
    }

    /// The parts' frames for a way of holding or laying the model, or else for its default one.
    pub fn placement(&self, id: u32) -> Option<&[Frame]> {
        placement(self.setup.as_ref()?, id)
    }
}

fn placement(setup: &Setup, id: u32) -> Option<&[Frame]> {
    setup.placements.get(&id).or_else(|| setup.placements.get(&0)).map(|frame| &frame.parts[..])
}

impl Placed {
    /// `None` for the id 0, which is an empty place in a list.
    pub(super) fn load(library: &Library, id: DataId, position: Position, scale: f32) -> Option<Self> {
        let model = library.tolerate(id, library.model(id.some()?)).unwrap_or_else(|| Arc::new(Model::placeholder(id)));
        Some(Self { model, position, scale })
    }
}
