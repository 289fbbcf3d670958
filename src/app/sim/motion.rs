//! Cases in which a body is moved by its motion table, under keys that go down and up.

use anyhow::{Result, bail};
use serde::Deserialize;

use super::walk::{Tick, Walker};
use crate::codec::{DataId, MotionCommand};
use crate::content::Library;
use crate::motion::{Controls, Mover, Repertoire};
use crate::physics::{BodyId, Physics};

#[derive(Deserialize)]
pub(super) struct Input {
    #[serde(flatten)]
    pub walker: Walker,
    motion_table: DataId,
    run_rate: f32,
    ticks: u32,
    events: Vec<Event>,
}

/// It happens just before the update numbered `tick`.
#[derive(Deserialize)]
struct Event {
    tick: u32,
    #[serde(flatten)]
    action: Action,
}

#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Action {
    HoldRun(bool),
    Press(MotionCommand),
    Release(MotionCommand),
    /// With its upward speed.
    Jump(f32),
}

/// The axis that a key works, and which way.
fn axis(keys: &mut Controls, command: MotionCommand) -> Result<(&mut i8, i8)> {
    Ok(match command {
        MotionCommand::WALK_FORWARD => (&mut keys.forward, 1),
        MotionCommand::WALK_BACKWARDS => (&mut keys.forward, -1),
        MotionCommand::SIDESTEP_RIGHT => (&mut keys.sidestep, 1),
        MotionCommand::SIDESTEP_LEFT => (&mut keys.sidestep, -1),
        MotionCommand::TURN_RIGHT => (&mut keys.turn, 1),
        MotionCommand::TURN_LEFT => (&mut keys.turn, -1),
        _ => bail!("{command} is not a key to walk, turn or sidestep with"),
    })
}

impl Input {
    pub fn run(&self, library: &Library, physics: &mut Physics, body: BodyId) -> Result<Vec<Tick>> {
        let (mut mover, mut keys) = (Mover::default(), Controls::default());
        mover.set_repertoire(Repertoire::load(library, self.motion_table)?);
        mover.set_run_rate(self.run_rate);
        mover.find_footing(&physics[body]);
        let mut events: Vec<_> = self.events.iter().collect();
        events.sort_by_key(|event| event.tick);
        let mut events = events.into_iter().peekable();
        let mut ticks = Tick::list(self.ticks.into())?;
        for tick in 0..self.ticks {
            while let Some(event) = events.next_if(|event| event.tick == tick) {
                match event.action {
                    Action::HoldRun(run) => keys.run = run,
                    Action::Press(command) => axis(&mut keys, command).map(|(axis, way)| *axis = way)?,
                    Action::Release(command) => *axis(&mut keys, command)?.0 = 0,
                    Action::Jump(speed) if physics[body].on_walkable() => _ = mover.jump(physics, body, speed),
                    Action::Jump(_) => {}
                }
                mover.intend(mover.interpret(keys));
            }
            mover.step(physics, body, self.walker.dt, None, |_| {});
            ticks.push(Tick::of(&physics[body]));
        }
        Ok(ticks)
    }
}
