//! Recordings, bug reports and replays.

use std::path::Path;
use std::sync::LazyLock;

use acdream::game::{Command, QUERIES};
use serde_json::{Value, json};
use tempfile::TempDir;

use crate::bot::Bot;
use crate::play::{Run, run};
use crate::sandbox_server::POPULATION;
use crate::support::{acdream, data};

/// It ends by asking every query, so the events hold the whole of the final state.
pub fn script() -> String {
    let queries = QUERIES.iter().copied().flatten().map(|query| format!("/query {}\n", query.name));
    let gate = POPULATION.places["village_gate"];
    format!(
        "hello\n/tell Wanderer, a confidence\n@passwd sandbox hunter2\n@passwdhunter3\n/say @sudo accountcreate x hunter4\n\\passwd a hunter5\n/as x @psswd hunter6, /loc\n/step forward 0.5\n/face 33\n\
         /jump forward 0.3\n/wait 1\n@teleloc {gate}\n/use portal\n/step left 0.4\n{}",
        queries.collect::<String>()
    )
}

pub static RECORDED: LazyLock<(Run, Vec<u8>)> = LazyLock::new(|| {
    let folder = TempDir::new().unwrap();
    let file = folder.path().join("play.acrec");
    let run = run(acdream().args(["play", "--headless", "--json", "--record"]).arg(&file), &script());
    assert_eq!(run.status, Some(0), "{}", run.stderr);
    (run, std::fs::read(file).unwrap())
});

fn replay_file(file: &Path, options: &[&str]) -> Run {
    run(acdream().args(["replay", "--headless", "--json"]).arg(file).args(options), "")
}

fn replay(bytes: &[u8], options: &[&str]) -> Run {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, bytes).unwrap();
    replay_file(file.path(), options)
}

fn holds(bytes: &[u8], text: &str) -> bool {
    bytes.windows(text.len()).any(|window| window == text.as_bytes())
}

/// Each frame's place in the file, without its length and checksum.
pub fn frames(bytes: &[u8]) -> Vec<std::ops::Range<usize>> {
    let at = |start: usize| {
        let length = u32::from_le_bytes(*bytes.get(start..)?.first_chunk()?) as usize;
        Some(start + 8..start + 8 + length)
    };
    std::iter::successors(at(12), |frame| at(frame.end)).collect()
}

#[test]
fn a_replay_gives_the_live_runs_events_and_state_and_holds_no_password() {
    let (live, bytes) = &*RECORDED;
    let replayed = replay(bytes, &[]);
    assert_eq!((replayed.status, &*replayed.stderr), (Some(0), ""));
    assert_eq!(replayed.stdout, live.stdout);
    assert!(live.events().iter().filter(|event| event["event"] == "answer").count() > 5);
    assert!(holds(bytes, "a confidence") && !holds(bytes, "hunter") && !live.stdout.contains("hunter"));
}

#[test]
fn what_was_recorded_without_images_replays_on_the_whole_sandbox() {
    let files = TempDir::new().unwrap();
    assert!(acdream().args(["sandbox", "export"]).arg(files.path()).output().unwrap().status.success());
    let replayed = replay(&RECORDED.1, &["--dat-dir", files.path().to_str().unwrap()]);
    assert_eq!((&*replayed.stderr, &replayed.stdout), ("", &RECORDED.0.stdout));
}

#[test]
fn a_replay_that_goes_differently_says_so() {
    let mut bytes = RECORDED.1.clone();
    // The last frame is the final check. The one before ends with the last turn's length, which is put out by 1 µs.
    let frame = frames(&bytes).into_iter().nth_back(1).unwrap();
    bytes[frame.end - 4] ^= 1;
    let crc = crc32fast::hash(&bytes[frame.clone()]);
    bytes[frame.start - 4..frame.start].copy_from_slice(&crc.to_le_bytes());
    assert!(replay(&bytes, &[]).stderr.contains("differs"));
}

#[test]
fn a_recording_that_is_cut_or_damaged_replays_up_to_there() {
    let (live, bytes) = &*RECORDED;
    let frame = frames(bytes).into_iter().find(|frame| holds(&bytes[frame.clone()], "/use portal")).unwrap();
    let mut damaged = bytes.clone();
    damaged[frame.start + 1] ^= 1;
    for (bytes, flaw) in
        [(&bytes[..frame.start + 1], "cut short"), (&bytes[..frame.start - 3], "cut short"), (&damaged, "damaged")]
    {
        let replayed = replay(bytes, &[]);
        assert!(replayed.status == Some(0) && replayed.stderr.contains(flaw), "{}", replayed.stderr);
        assert!(replayed.stdout.contains("teleported") && !replayed.stdout.contains("logged_out"));
        assert!(live.stdout.starts_with(&replayed.stdout));
    }
}

#[test]
fn other_files_another_format_and_no_recording_are_each_named() {
    let bytes = &RECORDED.1;
    assert!(replay(bytes, &["--dat-dir", data("ace/dats").to_str().unwrap()]).stderr.contains("other DAT files"));
    replay(&[&bytes[..8], &[2, 0, 0, 0], &bytes[12..]].concat(), &[]).assert_refused(&["format 2", "newer"]);
    replay(b"[settings]\n", &[]).assert_refused(&["not a recording"]);
    replay(&bytes[..20], &[]).assert_refused(&["before its start"]);
}

#[test]
fn an_existing_file_is_never_recorded_over() {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, "mine").unwrap();
    run(acdream().args(["play", "--headless", "--record"]).arg(file.path()), "").assert_refused(&["new file"]);
    assert_eq!(std::fs::read(&file).unwrap(), b"mine");
}

#[test]
fn a_bug_report_replays_and_holds_no_tell_and_no_password() {
    let settings = TempDir::new().unwrap();
    let mut command = acdream();
    command.args(["play", "--headless", "--json", "--account", "ann", "--account", "bea"]);
    let mut bot = Bot::start(command.env("ACDREAM_CONFIG_DIR", settings.path()));
    bot.await_each("entered_world", 2);
    bot.send("/as bea, /tell Ann, a confidence");
    bot.until(|event| event["account"] == "ann" && event["text"] == "a confidence");
    ["aloud", "/r a confession", "/all @passwd sandbox hunter2", "/bugreport"].into_iter().for_each(|it| bot.send(it));
    let note = bot.hear("A recording");
    assert_eq!(bot.finish(), Some(0));

    let reports: Vec<_> = settings.path().join("reports").read_dir().unwrap().map(|it| it.unwrap().path()).collect();
    assert!(reports.len() == 1 && note["text"].as_str().unwrap().ends_with(reports[0].to_str().unwrap()));
    let bytes = std::fs::read(&reports[0]).unwrap();
    assert!(holds(&bytes, "aloud") && !["confidence", "confession", "hunter"].iter().any(|it| holds(&bytes, it)));
    let replayed = replay_file(&reports[0], &[]);
    let is_tell = |event: &Value| event["kind"] == "tell" && event["sender"] == "Bea";
    assert!(replayed.stderr.is_empty() && replayed.events().iter().any(is_tell), "{}", replayed.stderr);
}

/// It was made on real ACE by release 0.2.0.
#[test]
fn a_recording_of_format_1_still_opens_whole() {
    let replayed = replay_file(&data("format-1.acrec"), &["--dat-dir", data("ace/dats").to_str().unwrap()]);
    assert!(
        !["does not know", "damaged", "cut short"].iter().any(|it| replayed.stderr.contains(it)),
        "{}",
        replayed.stderr
    );
    assert!(["entered_world", "Test Sword", "logged_out"].iter().all(|it| replayed.stdout.contains(it)));
}

/// Recordings hold commands by name. Each line of the file is a system, and its released commands.
#[test]
fn no_released_command_has_lost_its_name() {
    for line in std::fs::read_to_string(data("format-1-commands.txt")).unwrap().lines() {
        let (system, names) = line.split_once(": ").unwrap();
        for name in names.split(' ') {
            let json = if system == "game" { json!({ name: 0 }) } else { json!({ system: { name: 0 } }) };
            let complaint =
                serde_json::from_value::<Command>(json).map_or_else(|error| error.to_string(), |_| String::new());
            assert!(
                ![system, name].iter().any(|it| complaint.contains(&format!("unknown variant `{it}`"))),
                "{complaint}"
            );
        }
    }
}
