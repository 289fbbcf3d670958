//! Captured sweeps, and what `acdream sim` says to bad input.

use std::path::Path;

use acdream::app::sim::CaptureFile;
use acdream::physics::{PlayerKind, Role};
use acdream::space::CellId;
use glam::Vec3;

use super::cases::{difference, simulate};
use super::stage::*;
use crate::support::{acdream, data};

/// Captures a walk past a creature to a cottage's door, around a crate, and along a door.
fn capture_a_walk(path: &Path) {
    let (mut physics, mut file) = (town(), CaptureFile::create(path).unwrap());
    let yard = CellId(0xA9B4_0031);
    spawn(&mut physics, human(1, Role::Creature), at(yard, 153.3, 18.0, 94.005));
    spawn(&mut physics, slab(2, [-1.0, -0.1, 0.0], [1.0, 0.1, 2.5]), at(yard, 84.0, 9.0, 94.0));
    physics.watch_sweeps(false, true);
    let player = human(3, Role::Player(PlayerKind::Peaceful));
    let routes = [
        (at(yard, 153.66, 19.4, 94.005), Vec3::new(0.9, -4.26, 0.0)),
        (at(yard, 128.5, 28.6, 94.005), Vec3::new(-3.3, -1.7, 0.0)),
        (at(yard, 84.0, 7.1, 94.005), Vec3::new(1.0, 4.0, 0.0)),
    ];
    for (start, velocity) in routes {
        let id = spawn(&mut physics, player.clone(), start);
        walk(&mut physics, id, velocity, 60);
        physics.jump(id, Vec3::new(1.0, 0.0, 4.0));
        walk(&mut physics, id, velocity, 20);
        file.write(physics.drain_captures()).unwrap();
    }
}

fn sim_error(cases: &Path) -> String {
    let output = acdream().arg("sim").arg(cases).output().unwrap();
    assert_eq!((output.status.code(), output.stdout.len()), (Some(1), 0));
    String::from_utf8(output.stderr).unwrap()
}

#[test]
fn a_capture_replays_exactly_with_no_game_files() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("walk.jsonl");
    capture_a_walk(&path);
    let results = simulate(&path);
    assert!(results.len() > 150 && results.iter().all(|(case, result)| case["expect"] == *result));
    let text = std::fs::read_to_string(&path).unwrap();
    assert!(
        ["\"room\"", "\"place\"", "\"0x00000001\"", "\"0x00000002\"", "\"fixtures\":[{"]
            .iter()
            .all(|part| text.contains(part))
    );
    assert!(acdream().arg("sim").arg(&path).output().unwrap().status.success());
    assert!(CaptureFile::create(&path).is_err(), "a capture is never overwritten");

    std::fs::write(&path, text.replace("\"version\":1", "\"version\":2")).unwrap();
    assert!(sim_error(&path).contains("version 2"));
}

#[test]
fn the_probe_prints_a_line_for_each_sweep_only_when_it_is_on() {
    let lines = |switch| {
        let output = acdream().args(["play", "--headless"]).env("ACDREAM_PROBE_RESOLVE", switch).output().unwrap();
        String::from_utf8(output.stderr).unwrap()
    };
    let placed = |line: &str| {
        line.starts_with("[resolve] guid=0x5") && line.contains("kind=place") && line.contains("ground=walkable")
    };
    assert!(lines("1").lines().any(placed) && !lines("0").contains("[resolve]"));
}

/// To turn a fault into a test, correct its `expect` and put the file in this folder.
#[test]
fn kept_captures_give_what_they_expect() {
    let files = std::fs::read_dir(data("captures")).unwrap();
    let results: Vec<_> = files.flat_map(|file| simulate(&file.unwrap().path())).collect();
    assert!(!results.is_empty());
    for (case, result) in results {
        assert_eq!(difference("", &case["expect"], &result), None, "{}", case["id"]);
    }
}

#[test]
fn a_line_that_is_not_a_case_is_named() {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, "\u{FEFF}\n{\"id\":\"a\",\"kind\":\"swim\",\"input\":{}}\n").unwrap();
    let error = sim_error(file.path());
    assert!(error.contains("line 2") && error.contains("swim"), "{error}");
}

#[test]
fn a_case_that_cannot_be_run_says_why() {
    let cases = std::fs::read_to_string(data("physics/motion.jsonl")).unwrap();
    let (good, file) = (cases.lines().next().unwrap(), tempfile::NamedTempFile::new().unwrap());
    let faults = [
        (good.replace("\"scale\":1,", "\"scale\":NaN,"), "line 2"),
        (good.replace("\"scale\":1,", "\"scale\":1e39,"), "too large a number"),
        (good.replace("\"dt\":0.033333335", "\"dt\":1e9"), "a tick lasts from 0 to 1 s"),
        (good.replace("\"ticks\":80", "\"ticks\":4000000000"), "at most 1000000"),
        (good[..200].to_owned(), "line 2"),
    ];
    for (bad, reason) in faults {
        std::fs::write(&file, format!("\u{FEFF}{good}\r\n{bad}\r\n")).unwrap();
        let output = acdream().arg("sim").arg("--dat-dir").arg(data("physics/dats")).arg(file.path()).output().unwrap();
        let error = String::from_utf8(output.stderr).unwrap();
        assert!(output.status.code() == Some(1) && error.contains(reason), "{reason}: {error}");
    }
}
