//! What the built-in world adds to each start.

use acdream::sandbox::world::{Population, World};

pub fn benches(criterion: &mut criterion::Criterion) {
    const VALID: &str = "the description is valid";
    criterion.bench_function("sandbox/build", |bencher| bencher.iter(|| World::build().expect(VALID)));
    criterion.bench_function("sandbox/headless", |bencher| bencher.iter(|| World::build_headless().expect(VALID)));
    criterion.bench_function("sandbox/population", |bencher| bencher.iter(|| Population::build().expect(VALID)));
}
