//! Benchmarks of `protocol`.

pub fn benches(_: &mut criterion::Criterion) {}
