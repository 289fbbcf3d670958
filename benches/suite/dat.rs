//! Benchmarks of `dat`.

pub fn benches(_: &mut criterion::Criterion) {}
