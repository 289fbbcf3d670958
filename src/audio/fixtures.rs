//! Things that sound of their own accord, such as fires, fountains and portals, by a script that their model names.

use std::sync::Arc;

use super::Hearing;
use super::bank::Bank;
use super::ear::Source;
use super::sound::Sound;
use super::voices::Voices;
use crate::codec::DataId;
use crate::content::{Placed, Timeline, World};
use crate::space::Position;

/// In metres. Farther off, a sound is under a hundredth as loud.
const RANGE: f32 = 50.0;
/// A hall may hold hundreds of torches. Only the nearest sound.
const MOST_FIXTURES: usize = 16;

struct Fixture {
    source: Source,
    timeline: Arc<Timeline>,
    table: Option<DataId>,
    distance: f32,
    /// Seconds into the timeline.
    age: f64,
}

#[derive(Default)]
pub(super) struct Fixtures {
    near: Vec<Fixture>,
    /// Scratch space for the survey.
    before: Vec<Fixture>,
}

impl Fixtures {
    pub fn survey(&mut self, hearing: &Hearing, bank: &mut Bank) {
        std::mem::swap(&mut self.near, &mut self.before);
        let mut consider = |source, at: &Position, timeline: Option<DataId>, table| {
            let (id, distance) = (timeline?, hearing.ear.distance(at));
            let timeline = (distance < RANGE).then(|| bank.get::<Timeline>(id))??;
            // Scenery ran its script long ago, when its landblock loaded.
            let sounds =
                !timeline.steps.is_empty() && (timeline.period.is_some() || matches!(source, Source::Object(_)));
            sounds.then(|| self.near.push(Fixture { source, timeline, table, distance, age: 0.0 }))
        };
        for Placed { model, position, .. } in scenery(hearing.entities.world()) {
            let Some(setup) = &model.setup else { continue };
            for timeline in [setup.default_script, setup.default_animation] {
                consider(Source::Fixture(*position), position, timeline, setup.default_sound_table);
            }
        }
        // An object's animation is played by the game, and arrives as cues.
        for object in hearing.entities.iter() {
            if let Some(figure) = object.figure(1.0) {
                let script = figure.model.setup.as_ref().and_then(|setup| setup.default_script);
                consider(Source::Object(figure.id), &figure.position, script, object.sound_table());
            }
        }
        self.near.sort_unstable_by(|a, b| a.distance.total_cmp(&b.distance));
        self.near.truncate(MOST_FIXTURES);
        for fixture in &mut self.near {
            let same = |old: &&Fixture| old.source == fixture.source && Arc::ptr_eq(&old.timeline, &fixture.timeline);
            fixture.age = self.before.iter().find(same).map_or_else(|| fixture.first_age(), |old| old.age);
        }
        self.before.clear();
    }

    pub fn play(&mut self, seconds: f32, voices: &mut Voices) {
        for Fixture { source, timeline, table, age, .. } in &mut self.near {
            for action in timeline.between(*age, *age + f64::from(seconds)) {
                Sound::of_hook(action, *table).into_iter().for_each(|sound| voices.ask(*source, sound));
            }
            *age += f64::from(seconds);
        }
    }
}

impl Fixture {
    /// Like pieces of scenery that are found together must not keep in step, or they would sound as one loud one.
    fn first_age(&self) -> f64 {
        match (self.source, self.timeline.period) {
            (Source::Fixture(at), Some(period)) => period * f64::from(at.frame.origin.length().fract()),
            _ => 0.0,
        }
    }
}

fn scenery(world: &World) -> impl Iterator<Item = &Placed> {
    world.landblocks().flat_map(|landblock| {
        let (outdoors, indoors) = (&landblock.outdoors, landblock.cells().flat_map(|cell| &cell.statics));
        let buildings = outdoors.buildings.iter().map(|building| &building.shell);
        outdoors.statics.iter().chain(&outdoors.scenery).chain(buildings).chain(indoors)
    })
}
