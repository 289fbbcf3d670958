//! Cases that step a body many times.

use anyhow::{Result, ensure};
use glam::Vec3;
use serde::{Deserialize, Serialize};

use super::Answer;
use super::case::Mover;
use crate::physics::{Body, BodyId, Drive, Kinetics, Physics};
use crate::space::{Frame, Position};

/// Every tick is kept for printing, so a case may have no more than this: over nine hours of play.
const MAX_TICKS: u64 = 1_000_000;
/// Animation plays every frame that a tick covers, so no tick may be longer than this, in seconds.
const MAX_DT: f32 = 1.0;

/// The body of such a case, and how it starts.
#[derive(Deserialize)]
pub(super) struct Walker {
    #[serde(flatten)]
    pub mover: Mover,
    pub start: Position,
    #[serde(flatten)]
    kinetics: Kinetics,
    /// The length of a tick, in seconds.
    pub dt: f32,
}

impl Walker {
    /// Puts the body at its start for as long as `run` takes.
    pub fn walk(
        &self,
        physics: &mut Physics,
        body: BodyId,
        run: impl FnOnce(&mut Physics) -> Result<Vec<Tick>>,
    ) -> Result<Answer> {
        ensure!((0.0..=MAX_DT).contains(&self.dt), "its dt is {:?}; a tick lasts from 0 to {MAX_DT} s", self.dt);
        ensure!(physics.resume(body, self.start, self.kinetics), "there is no cell {}", self.start.cell);
        let ticks = run(physics);
        self.mover.reset(physics, body);
        Ok(Answer::Walk { ticks: ticks? })
    }
}

/// A body after one step.
#[derive(Serialize)]
pub struct Tick {
    #[serde(flatten)]
    position: Option<Position>,
    contact: bool,
    on_walkable: bool,
}

impl Tick {
    #[inline]
    pub(super) fn of(body: &Body) -> Self {
        Self { position: body.position().copied(), contact: body.contact().is_some(), on_walkable: body.on_walkable() }
    }

    /// An empty list with room for a case's ticks, unless they are too many.
    pub(super) fn list(count: u64) -> Result<Vec<Self>> {
        ensure!(count <= MAX_TICKS, "it has {count} ticks; split it into cases of at most {MAX_TICKS}");
        Ok(Vec::with_capacity(count as usize))
    }
}

#[derive(Deserialize)]
pub(super) struct Input {
    #[serde(flatten)]
    pub walker: Walker,
    segments: Vec<Segment>,
}

#[derive(Deserialize)]
struct Segment {
    ticks: u32,
    /// Stands in for an animation's movement, in metres a second.
    #[serde(default)]
    drive: Vec3,
    set_velocity: Option<Vec3>,
}

impl Input {
    pub fn run(&self, physics: &mut Physics, body: BodyId) -> Result<Vec<Tick>> {
        let dt = self.walker.dt;
        let mut ticks = Tick::list(self.segments.iter().map(|segment| u64::from(segment.ticks)).sum())?;
        for segment in &self.segments {
            if let Some(velocity) = segment.set_velocity {
                physics.set_velocity(body, velocity);
            }
            for _ in 0..segment.ticks {
                let offset = physics[body].root_motion(Frame::at(segment.drive * dt));
                physics.step(body, dt, Drive { offset, launch: None });
                ticks.push(Tick::of(&physics[body]));
            }
        }
        Ok(ticks)
    }
}
