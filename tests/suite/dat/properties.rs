//! What holds for records of every kind, starting from those of the sandbox and of the third-party files.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use acdream::codec::DataId;
use acdream::dat::{self, DatFile, Dats, Kind};
use acdream::sandbox::world::World;
use proptest::prelude::*;
use proptest::sample::Index;
use proptest::test_runner::{Config, TestRunner};

use super::THIRD_PARTY;
use crate::support::data;

struct Sample {
    id: DataId,
    bytes: Vec<u8>,
}

static SAMPLES: LazyLock<BTreeMap<Kind, Vec<Sample>>> = LazyLock::new(|| {
    let third_party = THIRD_PARTY.map(|folder| Dats::open(&data(folder)).unwrap());
    let mut samples = BTreeMap::<_, Vec<_>>::new();
    for dats in third_party.iter().chain([&World::build().unwrap().dats]) {
        for directory in dats.directories() {
            for record in directory.records().filter(|record| Kind::PARSED.contains(&record.kind)) {
                samples
                    .entry(record.kind)
                    .or_default()
                    .push(Sample { id: record.id, bytes: record.bytes().unwrap().into() });
            }
        }
    }
    samples
});

/// Runs `test` on random samples of each kind in turn.
fn for_every_kind<S: Strategy>(input: S, test: impl Fn(Kind, &Sample, S::Value) -> Result<(), TestCaseError>) {
    for &kind in Kind::PARSED {
        let samples = SAMPLES.get(&kind).unwrap_or_else(|| panic!("the sandbox has no {kind:?}"));
        let mut runner = TestRunner::new(Config { cases: 48, failure_persistence: None, ..Config::default() });
        let outcome = runner.run(&(any::<Index>(), &input), |(pick, input)| test(kind, pick.get(samples), input));
        outcome.unwrap_or_else(|error| panic!("{kind:?}: {error}"));
    }
}

/// Kinds in which DatReaderWriter's bytes differ from ours, in ways that no reader heeds.
const INEXACT: [Kind; 12] = [
    // It leaves junk in padding.
    Kind::MotionTable,
    Kind::Environment,
    Kind::Landblock,
    // It leaves out the flags for having hooks and terrain, and the second copy of the id.
    Kind::Animation,
    Kind::Region,
    Kind::CharGen,
    // Its hash tables have other numbers of buckets, and so another order.
    Kind::SkillTable,
    Kind::SpellTable,
    Kind::ComponentTable,
    Kind::Clothing,
    Kind::StringTable,
    Kind::DualIdMap,
];

#[test]
fn every_sample_is_written_back_as_it_was() {
    let mut changed = BTreeMap::new();
    for (&kind, samples) in SAMPLES.iter() {
        for Sample { id, bytes } in samples {
            let (record, used) = kind.decode(bytes).unwrap().unwrap();
            let written = record.encode(*id).unwrap();
            assert_eq!((used, written.len()), (bytes.len(), bytes.len()), "{id}");
            if written != *bytes {
                changed.insert(kind, id);
            }
        }
    }
    changed.retain(|kind, _| !INEXACT.contains(kind));
    assert!(changed.is_empty(), "{changed:?}");
}

#[test]
fn whatever_is_read_survives_a_round_trip() {
    // Small values keep counts plausible, so that many of the altered records still parse.
    let edits = prop::collection::vec((any::<Index>(), prop_oneof![0..4u8, any::<u8>()], any::<bool>()), 0..4);
    for_every_kind(edits, |kind, sample, edits| {
        let mut bytes = sample.bytes.clone();
        for (place, value, near_start) in edits {
            let place = place.index(if near_start { bytes.len().min(64) } else { bytes.len() });
            bytes[place] = value;
        }
        let Ok((record, _)) = kind.decode(&bytes).unwrap() else { return Ok(()) };
        let written = record.encode(sample.id)?;
        let (again, used) = kind.decode(&written).unwrap()?;
        prop_assert_eq!(used, written.len());
        // Printed values are compared, since a NaN does not equal itself.
        prop_assert!(format!("{record:?}") == format!("{again:?}"), "{} changed", sample.id);
        Ok(())
    });
}

#[test]
fn a_record_cut_short_is_an_error() {
    for_every_kind((any::<Index>(), any::<bool>()), |kind, Sample { id, bytes }, (length, near_end)| {
        let lost = 1 + length.index(if near_end { bytes.len().min(8) } else { bytes.len() });
        match kind.decode(&bytes[..bytes.len() - lost]).unwrap() {
            Err(error) => prop_assert!(error.offset <= bytes.len() as u64),
            // A list of patches has no count: it runs to the end of its record.
            Ok(_) if kind == Kind::Iterations => {}
            Ok((record, _)) => {
                let whole = kind.decode(bytes).unwrap()?.0;
                prop_assert!(lost < 4 && record.encode(*id)? == whole.encode(*id)?, "{id} lost more than padding");
            }
        }
        Ok(())
    });
}

proptest! {
    #![proptest_config(Config { cases: 64, failure_persistence: None, ..Config::default() })]

    #[test]
    fn damage_to_links_and_directory_is_reported_or_harmless(edits in prop::collection::vec(any::<(Index, Index)>(), 1..8)) {
        let mut bytes = std::fs::read(data("physics/dats").join(DatFile::Cell.name()))?;
        let intact = Dats::from_bytes([(DatFile::Cell, bytes.clone())])?.directories().next().unwrap().records().len();
        let blocks = bytes.len() / 256;
        for (block, target) in edits {
            let link = (target.index(blocks + 2) * 256) as u32;
            bytes[256 * block.index(blocks)..][..4].copy_from_slice(&link.to_le_bytes());
        }
        if let Ok(dats) = Dats::from_bytes([(DatFile::Cell, bytes)]) {
            let report = dat::verify(&dats, |_, _| ());
            prop_assert!(report.problem_count() > 0 || report.files[0].records == intact);
        }
    }
}
