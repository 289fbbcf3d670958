//! The hooks of a script or an animation that plays by itself, laid out in time.

use super::Library;
use crate::codec::DataId;
use crate::dat::{Animation, HookAction, HookDirection, PhysicsScript};

/// Calls between scripts can multiply without end.
const MOST_CALLS: usize = 16;
/// In seconds.
const SHORTEST_PERIOD: f64 = 0.1;

/// Times are seconds since its start.
#[derive(Debug, Default)]
pub struct Timeline {
    pub steps: Vec<(f64, HookAction)>,
    /// How often it starts again.
    pub period: Option<f64>,
    /// Steps before this are not repeated.
    pub repeats_from: f64,
}

/// One run of a script.
#[derive(Clone, Copy)]
struct Call {
    script: DataId,
    begin: f64,
    /// An index into the list of calls.
    caller: Option<usize>,
}

impl Timeline {
    /// With the scripts that it calls. One that cannot be read is left out.
    pub fn of_script(library: &Library, id: DataId) -> Self {
        let mut timeline = Self::default();
        let (mut calls, mut next) = (vec![Call { script: id, begin: 0.0, caller: None }], 0);
        while let Some(&call) = calls.get(next) {
            let Call { script: id, begin, .. } = call;
            let record = library.tolerate(id, library.record::<PhysicsScript>(id));
            for step in record.iter().flat_map(|record| record.steps.iter()) {
                let HookAction::CallScript { script, pause } = step.hook.action else {
                    timeline.steps.push((begin + step.start, step.hook.action));
                    continue;
                };
                // The pause is random up to this.
                let time = begin + step.start + 0.5 * f64::from(pause);
                // Only a call back to one of its own callers is a loop.
                let mut callers = std::iter::successors(Some(call), |call| Some(calls[call.caller?]));
                match callers.find(|caller| caller.script == script) {
                    Some(Call { begin: from, .. }) => {
                        timeline.repeats_from = timeline.period.map_or(from, |_| from.min(timeline.repeats_from));
                        timeline.period = Some((time - from).max(SHORTEST_PERIOD));
                    }
                    None if calls.len() < MOST_CALLS => calls.push(Call { script, begin: time, caller: Some(next) }),
                    None => {}
                }
            }
            next += 1;
        }
        timeline
    }

    /// Played forwards, round and round.
    pub fn of_animation(animation: &Animation) -> Self {
        let time = |frame: usize| frame as f64 / f64::from(Animation::DEFAULT_FRAME_RATE);
        let steps = animation.frames.iter().enumerate().flat_map(|(number, frame)| {
            let hooks = frame.hooks.iter().filter(|hook| hook.direction != HookDirection::BACKWARD);
            hooks.map(move |hook| (time(number), hook.action))
        });
        let period = Some(time(animation.frames.len()).max(SHORTEST_PERIOD));
        Self { steps: steps.collect(), period, repeats_from: 0.0 }
    }

    /// Each step that is due from one time up to another, once however long that is.
    pub fn between(&self, from: f64, to: f64) -> impl Iterator<Item = &HookAction> {
        let next_time = move |time: f64| match self.period {
            Some(period) if (self.repeats_from..from).contains(&time) => from + (time - from).rem_euclid(period),
            _ => time,
        };
        self.steps.iter().filter(move |(time, _)| (from..to).contains(&next_time(*time))).map(|(_, action)| action)
    }
}
