//! What cases answer, shaped as their `expect` is.

use serde::Serialize;
use smallvec::SmallVec;

use super::walk::Tick;
use crate::codec::DataId;
use crate::physics::{Support, Transition};
use crate::space::{CellId, Plane, Position};

#[derive(Serialize)]
#[serde(untagged)]
pub enum Answer {
    CellList {
        cells: SmallVec<[CellId; 12]>,
        containing: Option<CellId>,
    },
    Transition {
        ok: bool,
        #[serde(flatten)]
        end: Option<Transition>,
    },
    Place {
        error: u8,
        in_cell: bool,
        #[serde(flatten)]
        resting: Option<Resting>,
    },
    Terrain {
        found: bool,
        #[serde(flatten)]
        ground: Option<Ground>,
    },
    Scenery {
        objects: Vec<Grown>,
    },
    Walk {
        ticks: Vec<Tick>,
    },
}

impl From<Option<Transition>> for Answer {
    #[inline]
    fn from(end: Option<Transition>) -> Self {
        Self::Transition { ok: end.is_some(), end }
    }
}

#[derive(Serialize)]
pub struct Resting {
    pub position: Position,
    pub contact: Support,
}

#[derive(Serialize)]
pub struct Ground {
    pub z: f32,
    #[serde(flatten)]
    pub plane: Plane,
    pub water_depth: f32,
}

#[derive(Serialize)]
pub struct Grown {
    pub object: DataId,
    pub position: Position,
    pub scale: f32,
}
