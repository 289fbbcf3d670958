//! What real ACE was recorded sending to one of two players, played back at its own pace.

use std::path::Path;
use std::sync::LazyLock;

use serde_json::Value;

use super::stage::*;
use crate::content::Library;
use crate::dat::Dats;

const DUMMY: ObjectId = ObjectId(0x8000_0014);
const BETA: ObjectId = ObjectId(0x5000_0002);

fn data(name: &str) -> std::path::PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/data/ace").join(name)
}

static FILES: LazyLock<Library> = LazyLock::new(|| Library::new(Dats::open(&data("dats")).unwrap()).unwrap());

/// Plays the recording's first `seconds`.
fn watch(seconds: f64) -> Stage {
    let mut stage = Stage::bare(Some(&FILES));
    stage.load(TOWN.within(1));
    let recording = std::fs::read_to_string(data("captures/2-two-players.messages.jsonl")).unwrap();
    let lines = recording.lines().map(|line| serde_json::from_str::<Value>(line).unwrap());
    let mut lines = lines.filter(|line| line["dir"] == "s2c" && line["client_port"] == 50002).peekable();
    for tick in 0..(seconds * 30.0) as u32 {
        while let Some(line) = lines.next_if(|line| line["t"].as_f64().unwrap() * 30.0 <= f64::from(tick)) {
            let hex = line["hex"].as_str().unwrap().as_bytes().chunks(2);
            let bytes: Vec<_> =
                hex.map(|pair| u8::from_str_radix(str::from_utf8(pair).unwrap(), 16).unwrap()).collect();
            if let ServerMessage::Object(message) = ServerMessage::decode(&bytes).unwrap() {
                stage.send(message);
            }
        }
        stage.tick();
    }
    stage
}

#[test]
fn another_player_is_seen_to_run_and_jump() {
    let running = watch(5.2);
    assert_eq!(running.mover(BETA).intent().forward.command, MotionCommand::RUN_FORWARD);
    assert!(running.position(BETA).distance(&at(84.0, 7.1)) > 3.0);
    assert!(watch(6.4).position(BETA).frame.origin.z > 95.0);
    assert_near(watch(8.0).position(BETA), at(92.0, 3.0), 0.06);
}

#[test]
fn a_creature_and_a_player_are_seen_to_teleport_and_nothing_is_refused() {
    let mut stage = watch(13.0);
    stage.assert_drawn_at(DUMMY, at(78.0, 5.333));
    stage.assert_drawn_at(BETA, at(90.0, 7.0));
    let log: Vec<_> = stage.take_log().into_iter().filter(|line| !line.starts_with("[cell-transit]")).collect();
    let line = |guid| format!("[remote-teleport] guid={guid} cause=teleport-ts hookRan=true placement=committed");
    assert_eq!(log, [line(DUMMY), line(BETA)]);
}
