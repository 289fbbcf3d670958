//! Building landblocks, with their collision data, once the models that they use are parsed.

use std::path::Path;

use acdream::content::{Landblock, Library};
use acdream::dat::Dats;
use acdream::space::LandblockId;
use criterion::Criterion;

pub fn benches(criterion: &mut Criterion) {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/data/physics/dats");
    let library = Library::new(Dats::open(&folder).unwrap()).unwrap();
    let mut group = criterion.benchmark_group("landblock");
    for (name, id) in [("outdoor", 0xA8B4), ("town", 0xA9B4), ("dungeon", 0x0163)] {
        group.bench_function(name, |bencher| bencher.iter(|| Landblock::load(&library, LandblockId(id)).unwrap()));
    }
}
