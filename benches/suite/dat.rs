//! Benchmarks of `dat`, on the files in `ACDREAM_DAT_DIR` or else on the small test world.

use std::path::{Path, PathBuf};

use acdream::dat::{self, Dats};

pub fn benches(c: &mut criterion::Criterion) {
    let small = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/data/physics/dats");
    let folder = std::env::var_os("ACDREAM_DAT_DIR").map_or(small, PathBuf::from);
    let open = || Dats::open(&folder).unwrap();
    let one_thread = rayon::ThreadPoolBuilder::new().num_threads(1).build().unwrap();

    let mut group = c.benchmark_group("dat");
    group.bench_function("open", |b| b.iter(open));
    group.sample_size(10);
    // Each pass maps the files afresh, so that it pays for its own page faults.
    group.bench_function("parse_everything", |b| b.iter(|| one_thread.install(|| dat::verify(&open(), |_, _| ()))));
}
