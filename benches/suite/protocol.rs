//! Benchmarks of `protocol`: reassembly plus decoding, in messages a second.

use std::path::Path;

use acdream::app::decode::{Capture, decode_all};
use criterion::{Criterion, Throughput};

pub fn benches(criterion: &mut Criterion) {
    let recording = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/data/ace/captures/2-two-players.pcap");
    let external = std::env::var_os("ACDREAM_TEST_EXTERNAL").into_iter().flat_map(|root| {
        ["equip-and-appraise", "session-part2-enter-world"]
            .map(|name| Path::new(&root).join(format!("captures/{name}.pcap")))
    });
    let mut group = criterion.benchmark_group("decode");
    for path in external.chain([recording]) {
        let (capture, _) = Capture::open(&path).unwrap();
        let mut messages = 0;
        capture.for_each_message(|_, _, _| messages += 1);
        group.throughput(Throughput::Elements(messages));
        group.bench_function(path.file_stem().unwrap().to_str().unwrap(), |timer| timer.iter(|| decode_all(&capture)));
    }
}
