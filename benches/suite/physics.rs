//! Benchmarks of `physics`: the recorded cases, as `acdream sim` runs them, and crowds of walkers.

use std::hint::black_box;
use std::path::{Path, PathBuf};

use acdream::app::sim::{Answer, Simulator, read_cases};
use acdream::codec::{DataId, ObjectId};
use acdream::content::Library;
use acdream::dat::Dats;
use acdream::physics::{BodySpec, Drive, Physics, Role};
use acdream::space::{CellId, Frame, Position, rotation_to_heading};
use criterion::{Criterion, Throughput};
use glam::Vec3;

const TOWN: CellId = CellId(0xA9B4_0001);

pub fn benches(criterion: &mut Criterion) {
    for kind in ["cell_list", "transition", "place", "walk"] {
        cases(criterion, kind);
    }
    for count in [100, 1000] {
        crowd(criterion, count);
    }
}

fn data(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/data/physics").join(name)
}

fn library() -> Library {
    Library::new(Dats::open(&data("dats")).unwrap()).unwrap()
}

/// One pass over a file of cases. An element is a case, or one tick of a walk.
fn cases(criterion: &mut Criterion, kind: &str) {
    let mut simulator = Simulator::new(Some(library()));
    let cases = read_cases(&data(&format!("{kind}.jsonl"))).unwrap();
    let ready: Vec<_> = cases.into_iter().map(|case| simulator.prepare(case).unwrap()).collect();
    let elements = |answer| if let Answer::Walk { ticks } = answer { ticks.len() as u64 } else { 1 };
    let total = ready.iter().map(|case| elements(simulator.run(case).unwrap())).sum();
    criterion.benchmark_group("physics").throughput(Throughput::Elements(total)).bench_function(kind, |bencher| {
        bencher.iter(|| ready.iter().for_each(|case| drop(black_box(simulator.run(case)))));
    });
}

/// One tick of creatures that run in circles all over the town's landblock, so that more of them is also denser.
fn crowd(criterion: &mut Criterion, count: u32) {
    let (library, mut physics, mut random) = (library(), Physics::default(), fastrand::Rng::with_seed(1));
    for id in TOWN.landblock().within(1) {
        physics.landblock_arrived(library.landblock(id).unwrap().unwrap().collision.clone());
    }
    let shape = &library.model(DataId(0x0200_0001)).unwrap().collision;
    let spawn = |object| {
        let id = physics.create(BodySpec { role: Role::Creature, ..BodySpec::new(ObjectId(object), shape.clone()) });
        let origin = Vec3::new(random.f32(), random.f32(), 0.0) * 192.0;
        _ = physics.spawn(id, Position::new(TOWN, origin, rotation_to_heading(random.f32() * 360.0)));
        id
    };
    let ids: Vec<_> = (0..count).map(spawn).collect();
    let stride = Frame { origin: Vec3::Y * 4.0 / 30.0, rotation: rotation_to_heading(2.0) };
    let mut group = criterion.benchmark_group("physics");
    group.throughput(Throughput::Elements(count.into())).bench_function(format!("crowd_{count}"), |bencher| {
        bencher.iter(|| {
            for &id in &ids {
                physics.step(id, 1.0 / 30.0, Drive { offset: physics[id].root_motion(stride), launch: None });
            }
            physics.drain_collisions().count()
        });
    });
}
