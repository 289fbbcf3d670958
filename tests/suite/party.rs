//! Several characters in one program, reconnection, and bots.

use std::io::Write;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use acdream::space::Position;
use serde_json::Value;

use crate::bot::Bot;
use crate::net::Relay;
use crate::play::{Remote, run, start};
use crate::player::Player;
use crate::support::acdream;
use crate::window::{one_window_at_a_time, xdotool};

fn party(accounts: &[&str]) -> Command {
    let mut command = acdream();
    command.args(["play", "--headless", "--json"]).args(accounts.iter().flat_map(|account| ["--account", account]));
    command
}

fn spoken(events: &[Value]) -> Vec<String> {
    let own = events.iter().filter(|event| event["kind"] == "own_speech");
    let mut lines: Vec<_> =
        own.map(|event| format!("{} {}", event["account"], event["text"]).replace('"', "")).collect();
    lines.sort();
    lines
}

#[test]
fn each_line_goes_to_the_character_that_it_names_and_to_no_other() {
    let script = "one\n/as BEA, /say two\n/all /say three\n/switch 3\nfour\n/switch\nfive\n\
        /as Nobody, /say lost\n/as bea, private\n/all private\n/switch Nobody\nlost too\n/switch ann\nsix\n";
    let run = run(&mut party(&["ann", "bea", "cat"]), script);
    let expected = ["ann five", "ann one", "ann six", "ann three", "bea three", "bea two", "cat four", "cat three"];
    assert_eq!((run.status, spoken(&run.events())), (Some(0), expected.map(String::from).into()));
    assert_eq!(run.events().iter().filter(|event| event["event"] == "logged_out").count(), 3);
    assert!(run.stdout.contains("none of your characters here"));
}

#[test]
fn a_waiting_character_holds_up_no_other_and_now_jumps_its_queue() {
    let mut bot = Bot::start(&mut party(&["ann", "bea"]));
    bot.await_each("entered_world", 2);
    ["/wait 3000", "later", "/as bea, /say meanwhile"].into_iter().for_each(|line| bot.send(line));
    bot.hear("meanwhile");
    assert!(!bot.events.iter().any(|event| event["text"] == "later"));
    bot.send("/now /cancel");
    bot.hear("later");
    assert_eq!(bot.finish(), Some(0));
}

#[test]
fn the_others_follow_the_one_that_asks() {
    let mut bot = Bot::start(&mut party(&["ann", "bea"]));
    bot.await_each("entered_world", 2);
    ["/wait 1", "/followme", "/step forward 3", "/wait 2", "/say there"].into_iter().for_each(|line| bot.send(line));
    bot.hear("there");
    let [ann, bea] = ["ann", "bea"].map(|account| {
        bot.send(&format!("/as {account}, /query location"));
        serde_json::from_value::<Position>(bot.until(|event| event["event"] == "answer")["value"]["position"].clone())
            .unwrap()
    });
    assert!(ann.distance(&crate::sandbox_server::POPULATION.start) > 8.0 && ann.distance(&bea) < 4.0, "{ann} {bea}");
}

#[test]
fn one_characters_failure_leaves_the_others_playing() {
    let remote = Remote::start();
    assert_eq!(run(&mut remote.play("bea", "other"), "").status, Some(0));
    let run = run(remote.play("ann", "right").args(["--account", "bea"]), "/wait 1\nstill here\n");
    run.assert_refused(&["bea", "password"]);
    assert_eq!(spoken(&run.events()), ["ann still here"]);
    assert!(!run.stdout.contains("reconnecting"));
}

#[test]
fn a_reader_that_stops_reading_stalls_nothing_and_is_told_what_it_missed() {
    let remote = Remote::start();
    let mut deaf = start(&mut remote.play("deaf", "right"));
    let mut talker = remote.log_in("talker");
    let id = talker.until("the other to show", |it| Some(it.entities().iter().find(|it| it.name() == "Deaf")?.id()));
    // Each backslash is two bytes of JSON, so this is well past the 4 MiB that is kept.
    for _ in 0..700 {
        talker.run(&"\\".repeat(3990));
    }
    talker.run("@teleloc");
    let start = talker.sees(id).unwrap();
    writeln!(deaf.stdin.as_mut().unwrap(), "/now /step forward 2").unwrap();
    talker.until("it to move", |talker| (talker.sees(id)?.distance(&start) > 1.0).then_some(()));

    let mut bot = Bot::of(deaf);
    assert_eq!(bot.finish(), Some(0));
    let count = |kind: &str| bot.events.iter().filter(|event| event["kind"] == kind).count() as u64;
    let dropped: u64 = bot.events.iter().filter_map(|event| event["count"].as_u64()).sum();
    assert!(count("speech") < 600 && count("speech") + dropped >= 700, "{} {dropped}", count("speech"));
    assert_eq!(bot.events.last().unwrap()["event"], "logged_out");
}

#[test]
fn a_line_with_no_end_is_refused_and_the_next_is_taken() {
    let run = run(&mut party(&[]), &format!("{}\nnext\n", "x".repeat(1 << 20)));
    assert_eq!(spoken(&run.events()), ["wanderer next"]);
}

/// Cuts the link under a party for so long, and sees that it comes back by itself and repeats nothing.
pub fn outlasts_a_cut(play: impl Fn(&str) -> Command, server: &str, count: usize, cut: Duration) -> Duration {
    let relay = Relay::start(server, 0.0);
    let mut bot = Bot::start(&mut play(&relay.address()));
    let accounts = bot.await_each("entered_world", count);
    bot.send("/all /say before");
    (0..count).for_each(|_| _ = bot.until(|event| event["kind"] == "own_speech"));

    relay.set_cut(true);
    let began = Instant::now();
    bot.send("/all /say into the void");
    assert_eq!(bot.await_each("reconnecting", count), accounts);
    std::thread::sleep(cut.saturating_sub(began.elapsed()));
    relay.set_cut(false);
    let mended = Instant::now();
    assert_eq!(bot.await_each("entered_world", count), accounts);
    let delay = mended.elapsed();

    bot.send("/query chat");
    let kept = bot.until(|event| event["event"] == "answer")["value"]["lines"].to_string();
    assert!(kept.contains("before"), "{kept}");
    bot.send("/all /say after");
    assert_eq!(bot.finish(), Some(0));
    let expected = accounts.iter().flat_map(|account| [format!("{account} after"), format!("{account} before")]);
    assert_eq!(spoken(&bot.events), expected.collect::<Vec<_>>());
    for account in &accounts {
        let entries =
            bot.events.iter().filter(|event| event["event"] == "entered_world" && event["account"] == **account);
        assert!(matches!(entries.map(|entry| &entry["guid"]).collect::<Vec<_>>()[..], [a, b] if a == b));
    }
    delay
}

#[test]
#[ignore = "takes over a minute"]
fn slow_a_party_comes_back_after_its_link_is_cut() {
    let remote = Remote::start();
    let play = |relay: &str| {
        let mut command = party(&["ann", "bea"]);
        command.args(["--server", relay, "--dat-dir"]).arg(remote.files.path()).env("ACDREAM_PASSWORD", "right");
        command
    };
    outlasts_a_cut(play, &remote.server.address().to_string(), 2, Duration::ZERO);
}

#[test]
#[ignore = "needs python3"]
fn external_the_example_bot_answers_tells() {
    let remote = Remote::start();
    let mut caller: Player = remote.log_in("caller");
    let mut python = Command::new("python3");
    python.args([concat!(env!("CARGO_MANIFEST_DIR"), "/docs/greeter.py"), env!("CARGO_BIN_EXE_acdream"), "play"]);
    python.args(["--account", "greeter", "--server", &remote.server.address().to_string()]);
    python.envs(remote.play("", "right").get_envs().filter_map(|(name, value)| Some((name, value?))));
    let mut bot = start(&mut python);
    caller.hear("Send me a tell");
    caller.type_line("/tell Greeter, goodbye");
    assert_eq!(caller.hear("I am in cell 0xA9B4").sender.as_deref(), Some("Greeter"));
    assert!(caller.until("the bot to end", |_| bot.try_wait().unwrap()).success());
}

fn in_window(options: &[&str]) -> Bot {
    let mut command = acdream();
    command
        .args(["play", "--script", "--json", "--frame-cap", "10", "--view-distance", "1"])
        .args(options)
        .env_remove("WAYLAND_DISPLAY");
    Bot::of(command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap())
}

#[test]
#[ignore = "needs a GPU and an X display"]
fn gpu_a_script_gives_the_same_events_with_and_without_a_window() {
    let _turn = one_window_at_a_time();
    let gate = crate::sandbox_server::POPULATION.places["village_gate"];
    let script = format!(
        "hello\n/tell Wanderer, psst\n/nonsense\n/wait 1\n/face 90\n/equip sword\n/query inventory\n/query skills\n\
         @teleloc {gate}\n/use portal\n/loc"
    );
    let [with, without] = [in_window(&[]), Bot::start(&mut party(&[]))].map(|mut bot| {
        bot.send(&script);
        assert_eq!(bot.finish(), Some(0));
        std::mem::take(&mut bot.events)
    });
    // The test gives the window no sound device, and it says so.
    let is_of_play = |event: &Value| !event["text"].as_str().is_some_and(|text| text.starts_with("There is no sound"));
    let with: Vec<_> = with.into_iter().filter(is_of_play).collect();
    assert_eq!(with, without);
    assert_eq!(with.iter().filter(|event| event["event"] == "teleported").count(), 2);
}

#[test]
#[ignore = "needs a GPU, an X display and xdotool"]
fn gpu_a_key_switches_characters_and_a_real_key_overrides_a_script() {
    let _turn = one_window_at_a_time();
    let mut bot = in_window(&["--account", "ann", "--account", "bea"]);
    bot.await_each("entered_world", 2);
    xdotool(&["search", "--sync", "--name", "^Ann - acdream$", "windowfocus", "--sync", "key", "ctrl+Tab"]);
    xdotool(&["search", "--sync", "--name", "^Bea - acdream$"]);
    bot.send("/all /say ready");
    bot.send("/all /wait 3000");
    bot.until(|event| event["kind"] == "own_speech" && event["account"] == "bea");
    xdotool(&["sleep", "2", "keydown", "w"]);
    let ended = bot.until(|event| event["event"] == "errand_over");
    xdotool(&["keyup", "w"]);
    assert_eq!([&ended["account"], &ended["outcome"]], ["bea", "overridden"]);
    bot.send("/now /as ann, /cancel");
    assert_eq!(bot.until(|event| event["event"] == "errand_over")["outcome"], "stopped");
    assert_eq!(bot.finish(), Some(0));
}

#[test]
fn in_sentences_a_character_that_fails_says_why_while_the_others_play() {
    let remote = Remote::start();
    assert_eq!(run(&mut remote.play("bea", "other"), "").status, Some(0));
    let mut command = acdream();
    command.args(["play", "--headless", "--account", "ann", "--account", "bea", "--server"]);
    command.arg(remote.server.address().to_string());
    let run = run(command.env("ACDREAM_PASSWORD", "right").env("ACDREAM_DAT_DIR", remote.files.path()), "");
    assert!(run.stdout.lines().any(|line| line.starts_with("[bea]") && line.contains("password")), "{}", run.stdout);
}
