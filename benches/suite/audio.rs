//! What sound costs: a turn of the game loop, and mixing with every voice in use.

use std::sync::Arc;

use acdream::audio::{Audio, Hearing, RATE, Settings};
use acdream::codec::DataId;
use acdream::content::Library;
use acdream::dat::{HookAction, Wave};
use acdream::game::Cue;
use acdream::sandbox::world::World;
use criterion::{Criterion, Throughput};
use glam::Vec2;

use crate::harness::Harness;

/// As long as the sandbox's longest wave, the wind.
const SECONDS: usize = 4;

pub fn benches(criterion: &mut Criterion) {
    let dats = World::build().unwrap().dats;
    let sizes = (0x0A00_0001..).map_while(|id| Some((dats.read::<Wave>(DataId(id)).ok()?.data.len(), DataId(id))));
    let wave = sizes.max().unwrap().1;
    let harness = Harness::in_world_on(&Arc::new(Library::new(dats).unwrap()));
    let (entities, object) = (harness.game.entities(), harness.player());
    let ear = entities.player().unwrap().position().unwrap();
    let hearing = Hearing { entities, ear, settings: Settings::default(), focused: true };

    let (mut audio, mut mixer) = Audio::unplugged();
    audio.watch(Some(harness.library.clone()));
    let crowd = |audio: &mut Audio| {
        (0..64).for_each(|_| audio.cue(&Cue::Hook { object, action: HookAction::Sound { wave } }));
        audio.update(hearing, 0.0);
        while audio.is_loading() {
            audio.update(hearing, 0.0);
        }
    };
    audio.update(hearing, 1.0);

    let mut group = criterion.benchmark_group("audio");
    group.bench_function("update, 64 voices", |bencher| {
        crowd(&mut audio);
        bencher.iter(|| audio.update(hearing, 1.0 / 60.0));
    });
    group.throughput(Throughput::Elements(SECONDS as u64)).bench_function("mix seconds, 64 voices", |bencher| {
        bencher.iter(|| {
            crowd(&mut audio);
            mixer.by_ref().take(SECONDS * RATE as usize).sum::<Vec2>()
        });
    });
}
