//! Benchmarks of `render`.

pub fn benches(_: &mut criterion::Criterion) {}
