//! Running a sweep again to learn what it looked at.

use serde::{Deserialize, Serialize};

use super::{Sweep, Transition};
use crate::geometry::{CellRef, Fixture};
use crate::physics::{BodyId, Kinetics, Physics, PlaceFlags};
use crate::space::Position;

/// What a sweep was asked to do.
#[derive(Debug, Clone, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(in crate::physics) enum Request {
    Move {
        from: Position,
        #[serde(flatten)]
        kinetics: Kinetics,
        to: Position,
    },
    Place {
        to: Position,
        flags: PlaceFlags,
    },
}

/// Everything that had a say in a sweep, most of it many times over.
#[derive(Debug, Default)]
pub(in crate::physics) struct Trail<'a> {
    pub cells: Vec<CellRef<'a>>,
    pub fixtures: Vec<&'a Fixture>,
    pub bodies: Vec<BodyId>,
}

impl Request {
    /// The result, `None` if the sweep is refused, and its trail.
    pub fn trace<'a>(&self, world: &'a Physics, id: BodyId) -> (Option<Transition>, Trail<'a>) {
        let (Self::Move { from: start, .. } | Self::Place { to: start, .. }) = self;
        let traced = Sweep::of_body(world, id, start, |sweep| {
            sweep.trail = Some(Box::new(Trail { cells: sweep.at.cell.into_iter().collect(), ..Trail::default() }));
            let result = match self {
                Self::Move { from, kinetics, to } => sweep.travel(from, kinetics, to),
                Self::Place { to, flags } => sweep.fit(to, *flags).ok(),
            };
            Some((result, *sweep.trail.take()?))
        });
        traced.unwrap_or_default()
    }
}
