//! Benchmarks of `entity`.

pub fn benches(_: &mut criterion::Criterion) {}
