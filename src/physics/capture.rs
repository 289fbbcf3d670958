//! Watching sweeps: a line of log for each, or a capture that holds all that is needed to run it again.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::body::Solid;
use super::sweep::{Request, Trail};
use super::{BodyId, BodySpec, Physics, Support, Transition};
use crate::codec::ObjectId;
use crate::geometry::terrain::Terrain;
use crate::geometry::{Block, Cell, CellRef};
use crate::space::{CellId, Frame, Position};

#[derive(Debug, Default)]
pub(super) struct Watch {
    log: bool,
    captures: Option<Vec<(Capture, Option<Transition>)>>,
}

/// One sweep, with the cells, fixtures and bodies that it met. It needs no game files.
#[derive(Debug, Serialize, Deserialize)]
pub struct Capture {
    version: Version,
    #[serde(flatten)]
    request: Request,
    mover: CapturedBody,
    others: Vec<CapturedBody>,
    terrain: Vec<Terrain>,
    cells: Vec<Cell>,
}

#[derive(Debug, Serialize, Deserialize)]
#[serde(try_from = "u32")]
struct Version(u32);

impl Version {
    const CURRENT: Self = Self(1);
}

impl TryFrom<u32> for Version {
    type Error = String;

    fn try_from(version: u32) -> Result<Self, String> {
        if version == Self::CURRENT.0 {
            return Ok(Self::CURRENT);
        }
        Err(format!("the capture has version {version}, and this acdream reads only {}", Self::CURRENT.0))
    }
}

/// A body, as far as a sweep can tell.
#[derive(Debug, Serialize, Deserialize)]
struct CapturedBody {
    #[serde(flatten)]
    spec: BodySpec,
    position: Option<Position>,
    cells: Vec<CellId>,
    part_frames: Vec<Frame>,
    missile_target: Option<ObjectId>,
    guests: Option<Vec<ObjectId>>,
}

impl Physics {
    /// `log` prints a `[resolve]` line for every move and placement. `capture` keeps each for [`Self::drain_captures`].
    pub fn watch_sweeps(&mut self, log: bool, capture: bool) {
        self.watch = (log || capture).then(|| Watch { log, captures: capture.then(Vec::new) });
    }

    /// The sweeps since the last call, each with its result, which is `None` if it was refused.
    pub fn drain_captures(&mut self) -> impl Iterator<Item = (Capture, Option<Transition>)> {
        self.watch.iter_mut().flat_map(|watch| &mut watch.captures).flat_map(|captures| captures.drain(..))
    }

    #[inline]
    pub(super) fn observed_transition(&mut self, id: BodyId, to: &Position) -> Option<Transition> {
        if self.watch.is_some() {
            let (from, kinetics) = (*self[id].placed()?, self[id].kinetics);
            self.record(id, Request::Move { from, kinetics, to: *to });
        }
        self.transition(id, to)
    }

    #[inline]
    pub(super) fn observe(&mut self, id: BodyId, request: impl FnOnce() -> Request) {
        if self.watch.is_some() {
            self.record(id, request());
        }
    }

    /// A watched sweep runs twice, so that one that is not watched carries nothing extra.
    #[cold]
    fn record(&mut self, id: BodyId, request: Request) {
        let Some(mut watch) = self.watch.take() else { return };
        let (result, trail) = request.trace(self, id);
        crate::probe!(watch.log, "[resolve] guid={} {}", self[id].object(), describe(&request, result.as_ref()));
        if let Some(captures) = &mut watch.captures {
            captures.push((self.capture(id, request, &trail), result));
        }
        self.watch = Some(watch);
    }

    fn capture(&self, id: BodyId, request: Request, trail: &Trail) -> Capture {
        let cells: BTreeMap<_, _> = trail.cells.iter().map(|&cell| (cell.id(), cell)).collect();
        let outdoors = cells.values().filter(|cell| cell.room().is_none());
        let terrain: BTreeMap<_, _> = outdoors.map(|cell| (cell.block.id(), &cell.block.terrain)).collect();
        let houses = cells.values().filter_map(|cell| self.by_object.get(&cell.cell().barrier?));
        let others: BTreeSet<_> = trail.bodies.iter().chain(houses).collect();
        Capture {
            version: Version::CURRENT,
            request,
            mover: CapturedBody { position: None, cells: Vec::new(), ..self.capture_body(id) },
            others: others.into_iter().map(|&other| self.capture_body(other)).collect(),
            terrain: terrain.into_values().cloned().collect(),
            cells: cells.into_values().map(|cell| self.as_met(cell, trail)).collect(),
        }
    }

    /// The cell with only those of its fixtures that the sweep came near.
    fn as_met(&self, cell: CellRef, trail: &Trail) -> Cell {
        let fixtures =
            cell.cell().fixtures.iter().chain(self.atlas.overhanging(cell.id()).iter().map(|(_, fixture)| fixture));
        let met = fixtures.filter(|&fixture| trail.fixtures.iter().any(|&near| std::ptr::eq(near, fixture)));
        Cell { fixtures: Vec::from_iter(met.cloned()).into(), ..cell.cell().clone() }
    }

    fn capture_body(&self, id: BodyId) -> CapturedBody {
        let (body, mut spec) = (&self[id], self[id].spec.clone());
        if !body.has_bsp() {
            Arc::make_mut(&mut spec.shape).parts.clear();
        }
        CapturedBody {
            spec,
            position: body.placed().copied(),
            cells: body.cells.to_vec(),
            part_frames: if let Solid::Meshes { frames, .. } = &body.solid { frames.clone() } else { Vec::new() },
            missile_target: body.missile_target,
            guests: body.guests.clone(),
        }
    }

    fn restore(&mut self, captured: &CapturedBody) -> BodyId {
        let id = self.create(captured.spec.clone());
        self.set_part_frames(id, &captured.part_frames);
        self.set_missile_target(id, captured.missile_target);
        self.set_guests(id, captured.guests.clone());
        if let Some(position) = captured.position {
            self.enter(id, position);
            self.bodies[id].cells = captured.cells[..].into();
        }
        id
    }
}

impl Capture {
    /// Builds the capture's little world and sweeps it again. `None` if the sweep is refused.
    pub fn replay(&self) -> Option<Transition> {
        let mut world = Physics::default();
        for id in self.cells.iter().map(|cell| cell.id.landblock()).collect::<BTreeSet<_>>() {
            let terrain = self.terrain.iter().find(|terrain| terrain.block() == id);
            let cells = self.cells.iter().filter(|cell| cell.id.landblock() == id).cloned();
            world.landblock_arrived(Arc::new(Block::new(
                terrain.cloned().unwrap_or_else(|| Terrain::flat(id, 0.0)),
                cells,
            )));
        }
        for other in &self.others {
            world.restore(other);
        }
        let mover = world.restore(&self.mover);
        self.request.trace(&world, mover).0
    }
}

fn describe(request: &Request, result: Option<&Transition>) -> String {
    let place = |position: &Position| format!("{}{:.3}", position.cell, position.frame.origin).replace(' ', "");
    let asked = match request {
        Request::Move { from, to, .. } => format!("kind=move from={} to={}", place(from), place(to)),
        Request::Place { to, flags } => format!("kind=place to={} flags={:#X}", place(to), flags.bits()),
    };
    let Some(end) = result else { return format!("{asked} end=refused") };
    let ground = match end.support {
        Support::Airborne => "none",
        Support::Touching(_) => "steep",
        Support::Standing(_) => "walkable",
    };
    let hit = end.collision_normal.map_or("none".into(), |normal| format!("{normal:.3}").replace(' ', ""));
    format!("{asked} end={} inCell={} ground={ground} hit={hit}", place(&end.position), end.in_cell)
}
