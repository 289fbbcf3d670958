//! `acdream dat`, as a user runs it.

use std::fs;
use std::path::Path;
use std::process::Output;

use acdream::codec::DataId;
use acdream::dat::{self, DatFile, LandblockInfo, Wave};
use acdream::space::LandblockId;
use serde_json::{Value, json};

use super::{THIRD_PARTY, portal_record, write_files};
use crate::support::{acdream, data};

fn run(folder: &Path, args: &[&str]) -> Output {
    acdream().arg("dat").args(args).arg("--dat-dir").arg(folder).output().unwrap()
}

#[track_caller]
fn succeed(folder: &Path, args: &[&str]) -> String {
    let output = run(folder, args);
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap()
}

/// What it printed, and its one line of error.
#[track_caller]
fn fail(folder: &Path, args: &[&str]) -> (String, String) {
    let output = run(folder, args);
    let error = String::from_utf8(output.stderr).unwrap();
    assert_eq!((output.status.code(), error.lines().count()), (Some(1), 1), "{error}");
    (String::from_utf8(output.stdout).unwrap(), error)
}

#[test]
fn list_matches_the_writers_own_list() {
    let expected = fs::read_to_string(data("physics/records.jsonl")).unwrap();
    assert!(succeed(&data("physics/dats"), &["list", "--json"]).lines().eq(expected.lines()));
    assert_eq!(succeed(&data("physics/dats"), &["list", "--file", "highres"]).lines().count(), 3);
}

#[test]
fn verify_passes_the_third_party_files() {
    for folder in THIRD_PARTY {
        assert!(succeed(&data(folder), &["verify"]).ends_with(" records, 0 problems\n"));
    }
}

#[test]
fn verify_fails_bad_records_and_only_lists_unused_ones() {
    let temp = tempfile::tempdir().unwrap();
    let info = dat::encode(LandblockId(0x0102), &LandblockInfo { cell_count: 3, ..Default::default() }).unwrap();
    let records = [
        portal_record(0x0600_0001, &[0, 2, 2, 21, 4, 0]),
        portal_record(0x0600_0002, &[0, 1, 1, 77, 4, 0]),
        portal_record(0x0F00_0001, &[1, 5]),
        portal_record(0x0F00_0002, &[1, 5, 99]),
        portal_record(0x0F00_0003, &[2, 5]),
        (DatFile::Portal, 0x0F00_0004, vec![0; 8]),
        portal_record(0x3300_0001, &[1, 0, 0, 99, 0]),
        portal_record(0x4000_0001, &[7]),
        (DatFile::Cell, 0x0102_0101, Vec::new()),
        (DatFile::Cell, 0x0102_FFFE, info),
    ];
    write_files(temp.path(), &records);
    let (text, error) = fail(temp.path(), &["verify"]);
    assert!(error.contains("problems found: 6, the first in client_portal.dat: record 0x06000001"), "{error}");
    for expected in [
        "4 bytes of pixels where 16 are needed",
        "pixel format 0x0000004D is unknown",
        "record 0x0F000002: PaletteSet at file offset 0x1400: 4 bytes are left over at byte 12",
        "the data ends early at byte 12",
        "another id than its own",
        "hook type 99 is unknown",
        "2 interior cells are declared but absent",
        "no Region 0x13000000",
    ] {
        assert!(text.contains(expected), "{expected:?} is not in {text}");
    }
    let report: Value = serde_json::from_str(&fail(temp.path(), &["verify", "--json"]).0).unwrap();
    let kinds = &report["files"][0]["kinds"];
    assert_eq!(kinds["PaletteSet"], json!({"parsed": 1, "skipped": 0, "failed": 3}));
    assert_eq!(kinds["Font"], json!({"parsed": 0, "skipped": 1, "failed": 0}));
}

#[test]
fn list_goes_on_past_a_damaged_record() {
    let temp = tempfile::tempdir().unwrap();
    write_files(temp.path(), &[portal_record(0x0F00_0001, &[0]), portal_record(0x0F00_0002, &[0])]);
    let path = temp.path().join(DatFile::Portal.name());
    let mut bytes = fs::read(&path).unwrap();
    bytes[0x800..0x804].copy_from_slice(&0x800u32.to_le_bytes());
    fs::write(path, bytes).unwrap();
    let (lines, error) = fail(temp.path(), &["list"]);
    assert!(lines.contains("0x0F000002") && !lines.contains("0x0F000001"));
    assert!(error.contains("client_portal.dat: record 0x0F000001: the chain of blocks from file offset 0x800 loops"));
}

#[test]
fn show_prints_a_record_from_whichever_file_has_it() {
    let show = |args: &[&str]| serde_json::from_str::<Value>(&succeed(&data("physics/dats"), args)).unwrap();
    assert_eq!(show(&["show", "0x02000001"])["step_down"], 1.5);
    assert_eq!(show(&["show", "1630100"])["id"], "0x01630100");
    assert_eq!(show(&["show", "0xFFFF0001", "--file", "cell"])["runs"][1], 1);
    assert!(fail(&data("physics/dats"), &["show", "0x02000001", "--file", "cell"]).1.contains("no record 0x02000001"));
    assert_eq!(run(&data("physics/dats"), &["show", "human"]).status.code(), Some(2));
}

#[test]
fn export_saves_pictures_sounds_and_bytes() {
    let temp = tempfile::tempdir().unwrap();
    let wave = Wave { format: vec![1; 18], data: vec![2; 4] };
    let records = [
        portal_record(0x0400_0001, &[2, 0xFF11_2233, 0x8044_5566]),
        portal_record(0x0600_0001, &[0, 2, 1, 101, 4, 1, 0x0400_0001]),
        (DatFile::Portal, 0x0500_0001, vec![1, 0, 0, 5, 0, 0, 0, 0, 2, 2, 0, 0, 0, 9, 0, 0, 6, 1, 0, 0, 6]),
        (DatFile::Portal, 0x0A00_0001, dat::encode(DataId(0x0A00_0001), &wave).unwrap()),
    ];
    write_files(temp.path(), &records);
    let export = |args: &[&str], name: &str| {
        let mut command = acdream();
        command.current_dir(temp.path()).env("ACDREAM_DAT_DIR", ".").args(["dat", "export"]).args(args);
        assert_eq!(String::from_utf8(command.output().unwrap().stdout).unwrap().trim(), name);
        fs::read(temp.path().join(name)).unwrap()
    };
    let png = export(&["6000001"], "0x06000001.png");
    assert_eq!(image::load_from_memory(&png).unwrap().as_bytes(), [0x44, 0x55, 0x66, 0x80, 0x11, 0x22, 0x33, 0xFF]);
    assert_eq!(export(&["5000001", "--out", "wall.png"], "wall.png"), png);
    assert_eq!(export(&["A000001"], "0x0A000001.wav"), wave.to_wav());
    assert_eq!(export(&["4000001"], "0x04000001.bin"), records[0].2);
    assert_eq!(export(&["6000001", "--raw"], "0x06000001.bin"), records[1].2);

    let game_file = temp.path().join(DatFile::Cell.name());
    let (_, error) = fail(temp.path(), &["export", "4000001", "--out", game_file.to_str().unwrap()]);
    assert!(error.contains("never overwritten"));
}
