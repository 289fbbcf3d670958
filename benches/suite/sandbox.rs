//! What the built-in world adds to each start.

use acdream::sandbox::world::World;

pub fn benches(criterion: &mut criterion::Criterion) {
    criterion
        .bench_function("sandbox/build", |bencher| bencher.iter(|| World::build().expect("the description is valid")));
}
