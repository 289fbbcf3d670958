//! Effects that the server plays on an object, such as a spell's glow. Each is a script of timed hooks.

use std::collections::VecDeque;
use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::TICK;
use crate::codec::DataId;
use crate::content::{self, Library};
use crate::dat::{HookAction, PhysicsScript, ScriptTable};

/// A flood of effects drops the newest beyond this many.
const MOST_WAITING: usize = 16;

/// `None` is one that cannot be read.
type ById = FxHashMap<DataId, Option<Arc<PhysicsScript>>>;

/// These scripts, and all that they call.
fn load_all(library: &Library, mut wanted: Vec<DataId>) -> ById {
    let mut by_id = ById::default();
    while let Some(id) = wanted.pop() {
        by_id.entry(id).or_insert_with(|| {
            let script = library.tolerate(id, library.record::<PhysicsScript>(id))?;
            wanted.extend(script.steps.iter().filter_map(|step| match step.hook.action {
                HookAction::CallScript { script, .. } => Some(script),
                _ => None,
            }));
            Some(script)
        });
    }
    by_id
}

/// A script table with its scripts loaded.
#[derive(Debug)]
pub(super) struct Scripts {
    pub table: Arc<ScriptTable>,
    pub by_id: ById,
}

impl Scripts {
    pub fn load(library: &Library, id: DataId) -> Result<Arc<Self>, content::Error> {
        library.cached(id, || {
            let table = library.record::<ScriptTable>(id)?;
            let wanted = table.effects.values().flat_map(|list| list.iter().map(|one| one.script));
            Ok(Self { by_id: load_all(library, wanted.collect()), table })
        })
    }

    fn find(&self, cue: Cue) -> Option<&PhysicsScript> {
        let id = match cue {
            Cue::Call { script, .. } => script,
            Cue::Effect { number, intensity } => {
                self.table.effects.get(&number)?.iter().find(|choice| intensity <= choice.intensity)?.script
            }
        };
        self.by_id.get(&id)?.as_deref()
    }
}

/// A script that the server names by its id, and so need not be in the object's table.
#[derive(Debug)]
pub struct Script {
    id: DataId,
    by_id: ById,
}

impl Script {
    /// One that cannot be read does nothing.
    pub fn load(library: &Library, id: DataId) -> Self {
        Self { id, by_id: load_all(library, vec![id]) }
    }
}

#[derive(Debug, Clone, Copy)]
pub(super) enum Cue {
    /// A key of the object's script table.
    Effect { number: u32, intensity: f32 },
    /// A script that another has called, to start after `delay` seconds.
    Call { script: DataId, delay: f32 },
}

/// One object's scripts play one after another.
#[derive(Debug, Default)]
pub(super) struct Programme {
    cues: VecDeque<Cue>,
    /// For how many seconds the front one has played, and how many of its steps are done.
    played: (f32, usize),
    /// What cues may call from outside the table.
    named: ById,
}

impl Programme {
    pub fn add(&mut self, cue: Cue) {
        if self.cues.len() < MOST_WAITING {
            self.cues.push_back(cue);
        }
    }

    pub fn add_script(&mut self, script: &Script) {
        if self.cues.is_empty() {
            self.named.clear();
        }
        self.named.extend(script.by_id.clone());
        self.add(Cue::Call { script: script.id, delay: 0.0 });
    }

    pub fn is_empty(&self) -> bool {
        self.cues.is_empty()
    }

    /// At most one script ends in a tick, so one that calls itself cannot hang it.
    pub fn tick(&mut self, scripts: Option<&Scripts>, hooks: &mut Vec<HookAction>) {
        let Some(&cue) = self.cues.front() else { return };
        let named = if let Cue::Call { script, .. } = cue { self.named.get(&script) } else { None };
        let steps =
            named.and_then(Option::as_deref).or_else(|| scripts?.find(cue)).map_or(&[][..], |script| &script.steps);
        let (seconds, done) = &mut self.played;
        *seconds += TICK;
        let clock = f64::from(*seconds - if let Cue::Call { delay, .. } = cue { delay } else { 0.0 });
        while let Some(step) = steps.get(*done).filter(|step| step.start <= clock || !step.start.is_finite()) {
            hooks.push(step.hook.action);
            *done += 1;
        }
        if *done >= steps.len() {
            self.cues.pop_front();
            self.played = (0.0, 0);
        }
    }
}
