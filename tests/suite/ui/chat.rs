//! The chat window under real keys and clicks: what is sent where, and what is shown.

use acdream::codec::ObjectId;
use acdream::game::chat::Topic;
use acdream::game::{Command, selection};
use acdream::protocol::*;
use acdream::ui::Window;
use acdream::ui::chat::{Log, Look};
use egui::{Pos2, vec2};
use winit::keyboard::KeyCode;

use super::Rig;
use crate::allocations;
use crate::chat::{WREN, motions, open_rooms, room_line, speech, take_said, tell_from};
use crate::harness::Harness;
use crate::society::{ASH, allegiance, fellowship, meet};

const VENDOR: ObjectId = ObjectId(0x7A9B_4002);
const DOOR: ObjectId = ObjectId(0x7A9B_4000);

fn in_company() -> Rig {
    let mut rig = Rig::in_world();
    meet(&mut rig, ASH, "Ash");
    fellowship(&mut rig, WREN, &[(WREN, "Wren")]);
    allegiance(&mut rig);
    tell_from(&mut rig, WREN, "Wren", "hi");
    open_rooms(&mut rig, 101);
    rig
}

fn select(rig: &mut Rig, object: Option<ObjectId>) {
    rig.command(selection::Command::Select(object));
}

fn finish(rig: &mut Rig, text: &str) -> Vec<String> {
    rig.type_text(text);
    rig.key(KeyCode::Enter);
    take_said(rig)
}

fn say(rig: &mut Rig, text: &str) -> Vec<String> {
    rig.key(KeyCode::Enter);
    finish(rig, text)
}

/// It leaves the keys with the box.
fn pick(rig: &mut Rig, from: &str, to: &str) {
    rig.click(from);
    rig.click(to);
}

fn announce(rig: &mut Rig, kind: ChatKind, text: &str) {
    rig.receive(ChatMessage::SystemChat { text: text.into(), kind });
}

#[test]
fn every_destination_gets_its_line_whatever_is_selected() {
    let mut rig = in_company();
    let selections = [None, Some(ASH), Some(VENDOR), Some(DOOR), Some(rig.player())];
    let mut current = "Say";
    for (label, selected_to_pick, expected) in [
        ("Tell Ash", Some(ASH), "to Ash"),
        ("Tell Test Vendor", Some(VENDOR), "to 0x7A9B4002"),
        ("Tell Wren", None, "to Wren"),
        ("Fellowship", None, "channel 0x800"),
        ("Allegiance", None, "room 101 of kind 1"),
        ("To monarch", None, "channel 0x4000"),
        ("To patron", None, "channel 0x2000"),
        ("To vassals", None, "channel 0x1000"),
        ("Co-vassals", None, "channel 0x1000000"),
        ("General", None, "room 102 of kind 2"),
        ("Trade", None, "room 103 of kind 3"),
        ("LFG", None, "room 104 of kind 4"),
        ("Roleplay", None, "room 105 of kind 5"),
        ("Society", None, "room 107 of kind 6"),
        ("Say", None, "aloud"),
    ] {
        select(&mut rig, selected_to_pick);
        pick(&mut rig, std::mem::replace(&mut current, label), label);
        rig.key(KeyCode::Escape);
        for selected in selections {
            rig.key(KeyCode::Enter);
            rig.type_text("was ");
            select(&mut rig, selected);
            rig.sent.clear();
            rig.take_commands();
            assert_eq!(finish(&mut rig, "here"), [format!("{expected}: was here")], "{label} with {selected:?}");
            assert!(matches!(rig.take_commands()[..], [Command::Type(_)]));
        }
        assert_eq!(say(&mut rig, "/t Yew, psst"), ["to Yew: psst"], "a command under {label}");
    }
}

#[test]
fn a_destination_that_has_gone_never_becomes_speech() {
    let mut rig = in_company();
    meet(&mut rig, ObjectId(0x8000_5000), "Guard");
    select(&mut rig, Some(ObjectId(0x8000_5000)));
    pick(&mut rig, "Say", "Tell Guard");
    rig.delete(ObjectId(0x8000_5000));
    rig.sent.clear();
    assert!(finish(&mut rig, "secret").is_empty() && rig.shows("they have gone"));

    pick(&mut rig, "Tell Guard", "Allegiance");
    open_rooms(&mut rig, 0);
    assert!(finish(&mut rig, "secret").is_empty() && rig.shows("not open to you"));

    pick(&mut rig, "Allegiance", "Fellowship");
    rig.event(FellowshipEvent::FellowshipDisband);
    assert_eq!(finish(&mut rig, "secret"), ["channel 0x800: secret"]);
}

#[test]
fn a_reply_goes_to_whoever_it_was_begun_for() {
    let mut rig = in_company();
    for begun in ["/r ", " /RP "] {
        tell_from(&mut rig, WREN, "Wren", "well?");
        rig.key(KeyCode::Enter);
        rig.type_text(begun);
        tell_from(&mut rig, ASH, "Ash", "me too");
        assert_eq!(finish(&mut rig, "secret"), ["to Wren: secret"]);
    }
    rig.chord(KeyCode::ControlLeft, KeyCode::KeyR);
    assert_eq!(finish(&mut rig, "yes"), ["to Ash: yes"]);
}

#[test]
fn pasted_lines_never_say_a_tell_aloud() {
    let mut rig = in_company();
    for (pasted, expected) in [
        ("/t Wren, one\ntwo", &["to Wren: one two"][..]),
        ("\n/t Wren, one", &["to Wren: one"]),
        ("hello\n/t Wren, secret\n", &[]),
        ("hello\r\n/r secret", &[]),
    ] {
        rig.key(KeyCode::Enter);
        rig.paste(pasted);
        assert!(take_said(&mut rig).is_empty(), "pasting sends nothing");
        assert_eq!(finish(&mut rig, ""), expected, "{pasted:?}");
    }
}

#[test]
fn a_recalled_tell_is_still_a_tell_and_a_password_is_gone() {
    let mut rig = in_company();
    pick(&mut rig, "Say", "Tell Wren");
    finish(&mut rig, "secret");
    assert_eq!(say(&mut rig, "@passwd old hunter2"), ["aloud: @passwd old hunter2"]);
    pick(&mut rig, "Tell Wren", "Say");
    rig.chord(KeyCode::ControlLeft, KeyCode::KeyZ);
    assert!(!rig.shows("hunter2"));
    rig.key(KeyCode::ArrowUp);
    assert_eq!(finish(&mut rig, "s"), ["to Wren: secrets"]);

    rig.key(KeyCode::Enter);
    rig.type_text("never mind");
    rig.key(KeyCode::Escape);
    assert_eq!(say(&mut rig, "hello"), ["aloud: hello"]);
}

#[test]
fn a_name_starts_a_tell_and_text_can_be_copied() {
    let mut rig = Rig::in_world();
    rig.receive(speech(WREN, "Old Wren", "good evening to you"));
    let line = rig.rect("Old Wren says, \"good evening to you\"");
    rig.click(line.center());
    rig.key(KeyCode::Enter);
    assert_eq!(finish(&mut rig, "all"), ["aloud: all"]);
    rig.click(line.left_center() + vec2(20.0, 0.0));
    assert_eq!(finish(&mut rig, "psst"), ["to Old Wren: psst"]);

    announce(&mut rig, ChatKind::SYSTEM, "Hear ye.");
    let line = rig.rect("Hear ye.");
    rig.drag(line.left_center() + vec2(1.0, 0.0), line.center());
    assert_eq!(rig.copied(), "Hear ye.");
    rig.right_click("Old Wren says, \"good evening to you\"");
    rig.click("Squelch Old Wren");
    assert_eq!(take_said(&mut rig), ["ModifyCharacterSquelch true 0x00000000 Old Wren ALL"]);
    rig.right_click("Hear ye.");
    rig.click("Copy all");
    assert!(rig.clipboard.ends_with("to you\"\nHear ye."), "{}", rig.clipboard);
}

#[test]
fn the_posture_keys_move_the_body_and_say_nothing() {
    let mut rig = Rig::in_world();
    rig.wait(1.0);
    rig.sent.clear();
    [KeyCode::KeyG, KeyCode::KeyH, KeyCode::KeyB].into_iter().for_each(|key| rig.key(key));
    assert_eq!(motions(&rig), [0x13, 0x12, 0x14]);
    rig.key(KeyCode::KeyY);
    assert_eq!(rig.game.entities().player().unwrap().intent().forward.command.index(), 0x03);
    assert!(take_said(&mut rig).is_empty());
    rig.take_commands();
    [KeyCode::KeyU, KeyCode::KeyI, KeyCode::KeyO, KeyCode::KeyJ, KeyCode::KeyK]
        .into_iter()
        .for_each(|key| rig.key(key));
    let poses = ["cry", "laugh", "cheer", "wave", "point"].map(|pose| serde_json::json!({ "chat": { "pose": pose } }));
    assert_eq!(serde_json::json!(rig.take_commands()), serde_json::json!(poses));
}

fn an_evenings_chat(rig: &mut Rig) {
    rig.receive(room_line(
        ASH,
        "Ash",
        RoomKind::TRADE,
        "Selling a fine iron sword, hardly used. Send a tell with offers",
    ));
    announce(rig, ChatKind::COMBAT_SELF, "You slash the Drudge for 14 points.");
    announce(rig, ChatKind::COMBAT_ENEMY, "The Drudge grazes your arm for 3 points.");
    announce(rig, ChatKind::ADVANCEMENT, "You are now level 12!");
    rig.receive(speech(ASH, "Ash", "Well fought"));
    tell_from(rig, WREN, "Wren", "Meet me at the lifestone");
}

#[test]
fn tabs_and_floating_windows_filter_and_their_settings_outlast_a_restart() {
    let mut rig = in_company();
    an_evenings_chat(&mut rig);
    rig.picture("chat");
    rig.click("Say");
    rig.picture("chat-destinations");
    rig.key(KeyCode::Escape);
    rig.click("Combat");
    assert!(rig.shows("You slash") && !rig.shows("Meet me"));
    rig.click("Filters");
    ["Your attacks", "Timestamps", "Keep typing after Enter", "Chat 1 window", "Show this window"]
        .into_iter()
        .for_each(|it| rig.click(it));
    rig.picture("chat-settings");
    rig.click("Close Chat settings");
    rig.idle(10.0);

    let folder = rig.folder.clone();
    drop(rig);
    let mut rig = Rig::in_folder(Harness::in_world(), folder);
    let now = || jiff::tz::TimeZone::system().to_datetime(jiff::Timestamp::now()).strftime("%H:%M").to_string();
    let before = now();
    an_evenings_chat(&mut rig);
    rig.click("Combat");
    assert!(rig.shell.desk.is_open(Window::FloatingChat(0)) && rig.shows("Meet me") && !rig.shows("Well fought"));
    assert!(
        [before, now()].iter().any(|time| rig.shows(&format!("{time} The Drudge grazes"))) && !rig.shows("You slash")
    );
    say(&mut rig, "one");
    assert_eq!(finish(&mut rig, "two"), ["aloud: two"]);
}

#[test]
fn scrolling_back_holds_its_place_while_lines_come_and_go() {
    let mut rig = Rig::in_world();
    let add = |rig: &mut Rig, numbers: std::ops::Range<usize>| {
        numbers.for_each(|n| {
            announce(rig, ChatKind::SYSTEM, &format!("Line {n}.{}", " Some words to wrap.".repeat(n % 5)))
        });
    };
    let shown = |rig: &mut Rig| Vec::from_iter(rig.labels().into_iter().filter(|label| label.starts_with("Line ")));
    add(&mut rig, 0..101);
    let middle = rig.rect("Line 100.").center();
    rig.scroll(middle, -300.0);
    let before = shown(&mut rig);
    assert!(before.len() > 3 && !rig.shows("Line 100."));
    add(&mut rig, 101..131);
    assert_eq!(shown(&mut rig), before);
    rig.scroll(middle, -9000.0);
    assert!(shown(&mut rig)[0].starts_with("Line 31.") && shown(&mut rig).len() > 3);
    rig.scroll(middle, 9000.0);
    add(&mut rig, 131..136);
    assert!(rig.shows("Line 135."));
}

#[test]
fn lines_that_are_not_on_screen_cost_nothing() {
    let cost = |count: usize| {
        let mut harness = Harness::new(None, true);
        (0..count).for_each(|n| harness.command(Command::Note("Some words to wrap. ".repeat(1 + n % 5))));
        let (lines, topics) = (harness.game.chat().scrollback(), [Topic::Notice].into());
        assert_eq!(lines.lines().len(), count);
        let (context, mut log, laid_out) = (egui::Context::default(), Log::default(), std::cell::Cell::new(0));
        let colour = |_| {
            laid_out.set(laid_out.get() + 1);
            egui::Color32::WHITE
        };
        let mut frame = || {
            let screen_rect = Some(egui::Rect::from_min_size(Pos2::ZERO, vec2(405.0, 185.0)));
            let mut output = context.run_ui(egui::RawInput { screen_rect, ..Default::default() }, |ui| {
                log.catch_up(lines, &topics, drop);
                log.show(ui, lines, &Look { colour: &colour, stamp: &|_| None }, |_| ());
            });
            output.textures_delta.clear();
        };
        (0..3).for_each(|_| frame());
        laid_out.set(0);
        (allocations::made_by(frame), laid_out.get())
    };
    let (few, many) = (cost(100), cost(10_000));
    assert!(few == many && (5..30).contains(&many.1), "{few:?} and {many:?}");
}
