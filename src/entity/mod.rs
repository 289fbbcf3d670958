//! Every object that the server has told us of: who it is, where it is, and what it is doing.
//!
//! [`Entities`] is a plain value. Feed it messages, landblocks, loaded models and the player's keys; call
//! [`Entities::tick`] every [`TICK`]; then drain its events and read it through views. It never loads, sends or reads
//! a clock.

mod assets;
mod early;
mod fault;
mod holding;
mod house;
mod lifecycle;
mod object;
mod order;
mod pilot;
mod portal;
mod property;
mod receive;
mod report;
mod roster;
mod route;
mod script;
mod sequence;
mod step;
mod survey;
mod trail;
mod view;

use std::sync::Arc;

pub use assets::{AssetKey, Assets};
pub use portal::{Awaited, PortalSpace, PortalTiming};
pub use script::Script;
pub use view::{EntityView, Figure};

use crate::codec::{DataId, ObjectId};
use crate::content::{Landblock, World};
use crate::dat::HookAction;
use crate::motion::Refusal;
pub use crate::motion::{Abilities, Controls};
use crate::physics::{Capture, Physics, Transition};
use crate::probe::Probes;
use crate::protocol::MovementAction;
use crate::space::LandblockId;

pub const TICKS_PER_SECOND: u64 = 30;
/// The length of a step, in seconds.
pub const TICK: f32 = 1.0 / TICKS_PER_SECOND as f32;

#[derive(Debug, Clone, PartialEq)]
pub enum Event {
    /// A game action for the server.
    Send(MovementAction),
    /// Run [`Assets::load`], and hand the outcome to [`Entities::provide`].
    Load(AssetKey),
    /// Run [`Script::load`], and hand the outcome to [`Entities::play_script`].
    LoadScript {
        object: ObjectId,
        script: DataId,
    },
    /// A new instance of an object is `Removed` and then `Created`.
    Created(ObjectId),
    Removed(ObjectId),
    EnteredPortalSpace,
    /// The player has left portal space, and the server has been told.
    Arrived,
    /// The server has begun to walk or turn the player.
    ServerTookControl,
    /// The player's jump or emote did not happen.
    Refused(Refusal),
    /// An animation or an effect reached a hook that is for the eye or the ear.
    Hook {
        object: ObjectId,
        action: HookAction,
    },
    /// The server plays an entry of a known object's sound table.
    Sound {
        object: ObjectId,
        sound: u32,
        volume: f32,
    },
}

pub struct Entities {
    world: World,
    physics: Physics,
    roster: roster::Roster,
    early: early::EarlyUpdates,
    catalogue: assets::Catalogue,
    pilot: pilot::Pilot,
    survey: survey::Survey,
    events: Vec<Event>,
    /// Scratch space for one entity's step.
    hooks: Vec<HookAction>,
    /// Ticks so far.
    now: u64,
    /// Counts creations and teleports, so that a watcher can tell that its target has had one since.
    arrivals: u64,
    probes: Probes,
    portal_timing: PortalTiming,
}

impl Entities {
    pub fn new(probes: Probes, portal_timing: PortalTiming) -> Self {
        let mut physics = Physics::default();
        physics.watch_sweeps(probes.resolve, probes.capture_resolve);
        Self {
            world: World::default(),
            physics,
            roster: Default::default(),
            early: Default::default(),
            catalogue: Default::default(),
            pilot: Default::default(),
            survey: Default::default(),
            events: Vec::new(),
            hooks: Vec::new(),
            now: 0,
            arrivals: 0,
            probes,
            portal_timing,
        }
    }

    /// Advances everything by [`TICK`].
    pub fn tick(&mut self) {
        self.now += 1;
        self.obey_controls();
        self.step_awake();
        self.note_player_cell("move");
        self.pass_through_portal();
        self.report_position();
        self.survey_some();
        self.early.forget_stale(self.now);
        // The server decides what a collision does.
        self.physics.drain_collisions().for_each(drop);
    }

    /// `None` is a landblock that the files lack.
    pub fn add_landblock(&mut self, id: LandblockId, landblock: Option<Arc<Landblock>>) {
        match &landblock {
            Some(landblock) => self.physics.landblock_arrived(landblock.collision.clone()),
            None => self.physics.landblock_absent(id),
        }
        self.world.insert(id, landblock);
        self.note_player_cell("loaded");
        self.survey.hasten();
    }

    pub fn remove_landblock(&mut self, id: LandblockId) {
        self.physics.landblock_left(id);
        self.world.remove(id);
    }

    /// Forgets every object and the player, as at logout. The landblocks stay.
    pub fn clear(&mut self) {
        while let Some(last) = self.roster.len().checked_sub(1) {
            self.remove(last);
        }
        self.events.retain(|event| !matches!(event, Event::Send(_)));
        (self.early, self.pilot, self.survey) = Default::default();
    }

    pub fn drain_events(&mut self) -> impl Iterator<Item = Event> {
        self.events.drain(..)
    }

    /// The sweeps made since the last call, if the probes ask for them to be kept.
    pub fn drain_captures(&mut self) -> impl Iterator<Item = (Capture, Option<Transition>)> {
        self.physics.drain_captures()
    }

    pub fn world(&self) -> &World {
        &self.world
    }

    pub fn physics(&self) -> &Physics {
        &self.physics
    }
}

#[cfg(test)]
mod tests;
