//! `acdream play` as people and scripts run it, against sandbox servers on loopback.

use std::io::{BufRead, BufReader, Write};
use std::process::{Child, Command, Stdio};
use std::sync::Arc;

use acdream::content::Library;
use acdream::dat::Dats;
use acdream::sandbox::server::Server;
use acdream::space::Position;
use serde_json::Value;
use tempfile::TempDir;

use crate::player::Player;
use crate::sandbox_server::{self, POPULATION};
use crate::support::{acdream, data};

pub struct Run {
    pub status: Option<i32>,
    pub stdout: String,
    pub stderr: String,
}

impl Run {
    pub fn events(&self) -> Vec<Value> {
        self.stdout.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }

    #[track_caller]
    pub fn assert_refused(&self, words: &[&str]) {
        assert_eq!((self.status, self.stderr.lines().count()), (Some(1), 1), "{}", self.stderr);
        assert!(words.iter().all(|word| self.stderr.contains(word)), "{}", self.stderr);
    }
}

pub fn start(command: &mut Command) -> Child {
    let command = command.env_remove("DISPLAY").env_remove("WAYLAND_DISPLAY").env_remove("WAYLAND_SOCKET");
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap()
}

pub fn run(command: &mut Command, input: &str) -> Run {
    let mut child = start(command);
    // A refused login may end the program before it reads anything.
    _ = child.stdin.take().unwrap().write_all(input.as_bytes());
    let output = child.wait_with_output().unwrap();
    let [stdout, stderr] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
    Run { status: output.status.code(), stdout, stderr }
}

fn in_sandbox(input: &str) -> Run {
    run(acdream().args(["play", "--headless", "--json"]).env("ACDREAM_PROBE_CELL", "1"), input)
}

#[test]
fn a_script_that_asks_for_the_lobby_gets_it_even_with_one_character() {
    let run = run(acdream().args(["play", "--headless", "--lobby"]), "/newchar Old Wren");
    assert!(run.stdout.contains("Old Wren is in the world"), "{}", run.stdout);
}

/// A server apart from its clients, with the files that they need.
pub struct Remote {
    pub server: Server,
    pub files: TempDir,
}

impl Remote {
    pub fn start() -> Self {
        let files = TempDir::new().unwrap();
        assert!(acdream().args(["sandbox", "export"]).arg(files.path()).output().unwrap().status.success());
        Self { server: sandbox_server::start(), files }
    }

    pub fn log_in(&self, account: &str) -> Player {
        let library = Arc::new(Library::new(Dats::open(self.files.path()).unwrap()).unwrap());
        Player::log_in(&self.server.address().to_string(), (account, "right"), None, &library).unwrap()
    }

    pub fn play(&self, account: &str, password: &str) -> Command {
        let mut command = acdream();
        command.args(["play", "--headless", "--json", "--account", account, "--server"]);
        command.arg(self.server.address().to_string());
        command.env("ACDREAM_PASSWORD", password).env("ACDREAM_DAT_DIR", self.files.path());
        command
    }

    /// Returns once it is in the world, with the rest of its output.
    fn stay(&self, account: &str) -> (Child, impl Iterator<Item = String> + use<>) {
        let mut child = start(&mut self.play(account, "right"));
        let mut lines = BufReader::new(child.stdout.take().unwrap()).lines().map(Result::unwrap);
        assert!(lines.any(|line| line.contains("entered_world")));
        (child, lines)
    }
}

#[test]
fn a_script_enters_speaks_and_logs_out() {
    let run = in_sandbox("\u{FEFF}hello \"world\" \\ é\r\n\r\n  /LOC\r\nlast line, unended");
    let events = run.events();
    let kinds: Vec<_> = events.iter().map(|event| event["event"].as_str().unwrap()).filter(|e| *e != "chat").collect();
    assert_eq!((run.status, kinds), (Some(0), vec!["entered_world", "logged_out"]));
    assert!(events.iter().all(|event| event["account"] == "wanderer"));

    let spoken: Vec<_> = events.iter().filter(|event| event["kind"] == "own_speech").map(|e| &e["text"]).collect();
    assert_eq!(spoken, ["hello \"world\" \\ é", "last line, unended"]);
    let entry = events.iter().find(|event| event["event"] == "entered_world").unwrap();
    let start: Position = serde_json::from_value(entry.clone()).unwrap();
    assert!(start.distance(&POPULATION.start) < 0.1);
    assert!(run.stdout.contains(&format!("You are at {}", start.cell)));
}

#[test]
fn a_line_after_a_teleport_waits_for_it_and_the_probe_tells_of_it() {
    let dungeon = POPULATION.places["dungeon"];
    let run = in_sandbox(&format!("@teleloc {dungeon}\n/loc\n"));
    assert!(run.stdout.contains(&format!("You are at {}", dungeon.cell)), "{}", run.stdout);
    let last_probe = run.stderr.lines().last().unwrap();
    assert!(
        last_probe.starts_with("[cell-transit] ") && last_probe.contains(&dungeon.cell.to_string()),
        "{last_probe}"
    );
}

#[test]
fn the_sweeps_captured_in_play_replay_without_the_game_files() {
    let folder = TempDir::new().unwrap();
    let file = folder.path().join("sweeps.jsonl");
    let played = run(acdream().args(["play", "--headless"]).env("ACDREAM_CAPTURE_RESOLVE", &file), "");
    let replayed = run(acdream().arg("sim").arg(&file), "").events();
    let captured: Vec<Value> = std::fs::read_to_string(file).unwrap().lines().flat_map(serde_json::from_str).collect();
    assert!(played.status == Some(0) && !captured.is_empty(), "{}", played.stderr);
    assert!(captured.iter().map(|case| &case["expect"]).eq(replayed.iter().map(|answer| &answer["result"])));
}

#[test]
fn a_script_waits_for_the_walk_to_a_portal_and_the_trip_through_it() {
    let run = in_sandbox(&format!("@teleloc {}\n/use portal\n/loc\n", POPULATION.places["village_gate"]));
    assert!(run.stdout.contains(&format!("You are at {}", POPULATION.places["dungeon"].cell)), "{}", run.stdout);
}

#[test]
fn a_long_script_loses_no_line() {
    let run = in_sandbox(&(0..2000).map(|n| format!("{n}\n")).collect::<String>());
    let spoken = run.events().into_iter().filter(|event| event["kind"] == "own_speech");
    assert!(spoken.map(|event| event["text"].as_str().unwrap().parse::<u32>().unwrap()).eq(0..2000));
}

#[test]
fn with_no_display_the_sandbox_plays_in_the_terminal_but_play_refuses() {
    if cfg!(target_os = "linux") {
        let fallback = run(&mut acdream(), "hello\n");
        assert!(fallback.stderr.contains("no display") && fallback.stdout.contains("You say, \"hello\""));
        assert_eq!(fallback.status, Some(0));
        run(acdream().arg("play"), "").assert_refused(&["no display", "--headless"]);
    }
}

#[test]
fn a_wrong_password_is_refused_and_no_password_is_ever_printed() {
    let remote = Remote::start();
    let probed = run(remote.play("ash", "hunter2").env("ACDREAM_PROBE_NET", "1"), "@passwd hunter2 hunter3\n");
    let refused = run(&mut remote.play("ash", "hunter4"), "");
    refused.assert_refused(&["password"]);
    assert_eq!((probed.status, &refused.events()[0]["event"]), (Some(0), &Value::from("disconnected")));
    assert!(![probed.stdout, probed.stderr, refused.stdout, refused.stderr].concat().contains("hunter"));
    run(&mut remote.play("ash", ""), "").assert_refused(&["ACDREAM_PASSWORD"]);
    run(&mut remote.play("ash", "пароль"), "").assert_refused(&["Windows-1252"]);
}

#[test]
fn an_account_in_use_ends_both_connections() {
    let remote = Remote::start();
    let (mut first, lines) = remote.stay("ash");
    run(&mut remote.play("ASH", "right"), "").assert_refused(&["in use", "wait"]);
    assert!(lines.last().unwrap().contains("disconnected"));
    assert_eq!(first.wait().unwrap().code(), Some(1));
}

#[test]
fn other_missing_or_incomplete_files_are_refused() {
    let remote = Remote::start();
    let with_files = |folder: &std::path::Path| run(remote.play("ash", "right").arg("--dat-dir").arg(folder), "");
    with_files(&data("physics/dats")).assert_refused(&["DAT", "--dat-dir"]);
    with_files(&remote.files.path().join("nowhere")).assert_refused(&["nowhere"]);
    std::fs::remove_file(remote.files.path().join("client_cell_1.dat")).unwrap();
    with_files(remote.files.path()).assert_refused(&["client_cell_1.dat"]);
}

#[cfg(unix)]
#[test]
fn ctrl_c_logs_out() {
    let remote = Remote::start();
    let (mut child, lines) = remote.stay("ash");
    assert!(Command::new("sh").arg("-c").arg(format!("kill -INT {}", child.id())).status().unwrap().success());
    assert!(lines.last().unwrap().contains("logged_out"));
    assert_eq!(child.wait().unwrap().code(), Some(0));
}

#[test]
fn wrong_usage_exits_with_2() {
    let wrong: [&[&str]; 6] = [
        &["--account", "a", "--account", "A"],
        &["--account", "a", "--account", "b", "--character", "c"],
        &["--json"],
        &["--server", "localhost"],
        &["--server", "localhost:x", "--account", "a"],
        &["--account", "名"],
    ];
    for arguments in wrong {
        assert_eq!(run(acdream().arg("play").args(arguments), "").status, Some(2), "{arguments:?}");
    }
}
