//! Benchmarks of `content`.

pub fn benches(_: &mut criterion::Criterion) {}
