//! Benchmarks of `physics`.

pub fn benches(_: &mut criterion::Criterion) {}
