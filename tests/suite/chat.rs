//! What typed lines put on the wire, and how what comes back reads.

use std::sync::Arc;

use acdream::codec::ObjectId;
use acdream::content::Library;
use acdream::dat::{ChatPoseTable, EmoteText};
use acdream::game::chat::{self, Pose, Topic};
use acdream::game::{Command, Event, Line};
use acdream::protocol::*;
use acdream::sandbox::world::World;
use serde_json::json;
use strum::IntoEnumIterator;

use crate::harness::Harness;

pub const WREN: ObjectId = ObjectId(0x5000_0077);

/// Every number in ACE's two lists of notices, and those in the list that comes with a string.
const NOTICES: &str = "0-10 12-54 3E9-446 44C-463 465-46B 474 47E-482 488-4BA 4BD-53B 53E-594";
const NOTICES_WITH_TEXT: &str = "1E 2B 4E-54 3EF 413 416 46A 488-489 48B-48C 4BF-4C0 4C6 4C9-4CB 4CE-4CF 4D1-4DA \
    4DE-4DF 4E8-4EA 4F4-4FB 4FF 509-50E 510 514-515 517-518 51B-51C 51E-51F 521-522 525 52C-531 533-534 536-53B \
    53E-53F 541-544 547 549 54B 54D 551 55A-55C 55E 562 56A 56D-56E 574-578 57A-57B 57F-580 582-583 58A";

/// The rooms' ids here differ from their kinds, as an allegiance's does on ACE.
pub fn open_rooms(harness: &mut Harness, allegiance: u32) {
    harness.event(ChatEvent::SetTurbineChatChannels {
        allegiance,
        general: 102,
        trade: 103,
        looking_for_group: 104,
        roleplay: 105,
        olthoi: 110,
        society: 107,
        celestial_hand: 7,
        eldrytch_web: 8,
        radiant_blood: 9,
    });
    ["allegiance", "general", "trade", "lfg", "roleplay", "society"]
        .iter()
        .for_each(|room| harness.type_line(&format!("/join {room}")));
    harness.sent.clear();
}

pub fn tell_from(harness: &mut Harness, sender: ObjectId, name: &str, text: &str) {
    let (target, kind) = (harness.player(), ChatKind::TELL);
    harness.event(ChatEvent::Tell { text: text.into(), sender_name: name.into(), sender, target, kind, flags: 0 });
}

pub fn speech(sender: ObjectId, name: &str, text: &str) -> ChatMessage {
    ChatMessage::HearSpeech { text: text.into(), sender_name: name.into(), sender, kind: ChatKind::SPEECH }
}

pub fn room_line(sender: ObjectId, name: &str, kind: RoomKind, text: &str) -> ChatMessage {
    let line = RoomLine { text: text.into(), sender, result: 0, kind };
    let call = RoomCall::Heard { room: 999, sender_name: name.into(), line };
    ChatMessage::TurbineChat(RoomMessage { method: 1, routing: [0; 5], call }.into())
}

/// Everything sent since the last call, but for movement and pings, in short.
pub fn take_said(harness: &mut Harness) -> Vec<String> {
    let in_short = |message| match message {
        ClientMessage::Control(ControlRequest::TurbineChat(message)) => match message.call {
            RoomCall::Say { room, line, .. } => Some(format!("room {room} of kind {}: {}", line.kind.0, &*line.text)),
            other => panic!("{other:?}"),
        },
        ClientMessage::Action(OrderedAction { action, .. }) => match action {
            GameAction::Movement(_) | GameAction::Player(PlayerAction::PingRequest) => None,
            GameAction::Chat(ChatAction::Talk { text }) => Some(format!("aloud: {}", &*text)),
            GameAction::Chat(ChatAction::Tell { text, target_name }) => Some(format!("to {target_name}: {}", &*text)),
            GameAction::Chat(ChatAction::TalkDirect { text, target }) => Some(format!("to {target}: {}", &*text)),
            GameAction::Chat(ChatAction::ChatChannel { channel, text }) => {
                Some(format!("channel {:#X}: {}", channel.0, &*text))
            }
            action => {
                let fields = json!(action);
                let values = fields.as_object().into_iter().flat_map(|fields| fields.values());
                Some(values.fold(action.name().to_owned(), |all, value| format!("{all} {value}").replace('"', "")))
            }
        },
        other => Some(other.name().to_owned()),
    };
    harness.sent.drain(..).filter_map(in_short).collect()
}

/// Each line must send just what stands beside it. Where nothing does, it must be refused in words.
#[track_caller]
pub fn assert_lines(harness: &mut Harness, table: &[(&str, &str)]) {
    harness.sent.clear();
    for (line, expected) in table {
        harness.events.clear();
        harness.type_line(line);
        assert_eq!(take_said(harness).join("; "), *expected, "{line:?}");
        let is_refused = harness.events.iter().any(|event| matches!(event, Event::Chat(line) if line.is_refusal()));
        assert_eq!(is_refused, expected.is_empty(), "{line:?} gave {:?}", harness.events);
    }
}

fn latest(harness: &Harness) -> &Line {
    harness.events.iter().rev().find_map(|event| if let Event::Chat(line) = event { Some(line) } else { None }).unwrap()
}

fn numbers(ranges: &str) -> impl Iterator<Item = WeenieError> {
    let hex = |text| u32::from_str_radix(text, 16).unwrap();
    let ranges = ranges.split_whitespace().map(|range| range.split_once('-').unwrap_or((range, range)));
    ranges.flat_map(move |(first, last)| hex(first)..=hex(last)).map(WeenieError)
}

fn explain(error: WeenieError, subject: &str) -> Option<String> {
    Line::of_error(error, subject).map(|line| line.text)
}

#[test]
fn every_notice_has_a_sentence_with_and_without_its_text() {
    let (silent, worded): (Vec<_>, Vec<_>) = numbers(NOTICES).partition(|&it| explain(it, "").is_none());
    assert_eq!(silent, [0, 0x36, 0x3B, 0x3C, 0x436, 0x511, 0x51D].map(WeenieError));
    for sentence in worded.into_iter().map(|error| explain(error, "").unwrap()) {
        let is_whole = sentence.starts_with(char::is_uppercase) && !sentence.contains(['{', '}']);
        assert!(is_whole && !sentence.contains("0x") && !sentence.contains("  "), "{sentence}");
    }
    for error in numbers(NOTICES_WITH_TEXT) {
        assert!(explain(error, "Wren {x}").unwrap().contains("Wren {x}"), "{error:?}");
    }
    let lines = [(0x4FF, "Wren"), (0x529, ""), (0x7777, "Wren")].map(|(n, text)| Line::of_error(WeenieError(n), text));
    assert_eq!(
        lines.map(|line| line.map(|line| (line.is_refusal(), line.text)).unwrap()),
        [
            (true, "There is nothing to heal: Wren is at full health.".into()),
            (false, "The trade is done.".into()),
            (false, "The server sent notice 0x7777. Wren".into())
        ]
    );
}

#[test]
fn every_type_of_message_has_its_topic() {
    let expected = "broadcast broadcast speech tell tell system combat magic staff staff allegiance allegiance emote \
        advancement staff help appraisal spellcasting allegiance fellowship announcement defence attack recall craft \
        salvaging broadcast broadcast broadcast broadcast broadcast staff broadcast";
    let mut harness = Harness::in_world();
    for (topic, kind) in expected.split_whitespace().zip(0..) {
        harness.receive(ChatMessage::SystemChat { text: "Hear ye.\n".into(), kind: ChatKind(kind) });
        let kind = if kind == 4 { "tell" } else { "system" };
        assert_eq!(json!(latest(&harness)), json!({ "kind": kind, "topic": topic, "text": "Hear ye." }));
    }
    assert!(Topic::iter().all(|topic| topic.to_string().starts_with(char::is_uppercase)));
}

#[test]
fn channels_read_by_name() {
    let mut harness = Harness::in_world();
    for (channel, name, expected) in [
        (0x800, "Wren", "[Fellowship] Wren says, \"hi\""),
        (0x800, "", "[Fellowship] You say, \"hi\""),
        (0x400_0000, "", "[Fellowship] hi"),
        (0x2000, "Wren", "[To patron] Wren says, \"hi\""),
        (0x10, "Wren", "[Advocate] Wren says, \"hi\""),
        (0x8000, "Wren", "[Other] Wren says, \"hi\""),
    ] {
        harness.event(ChatEvent::ChannelBroadcast {
            channel: Channel(channel),
            sender_name: name.into(),
            text: "hi".into(),
        });
        assert_eq!(latest(&harness).to_string(), expected);
    }
    harness.receive(room_line(harness.player(), "Alpha", RoomKind(8), "中"));
    assert_eq!(latest(&harness).to_string(), "[Society] You say, \"中\"");
    harness.receive(room_line(WREN, "Wren", RoomKind::TRADE, "wts"));
    let expected = json!({ "kind": "channel", "topic": "trade", "channel": "trade", "sender": "Wren", "text": "wts" });
    assert_eq!(json!(latest(&harness)), expected);
    let kept = harness.game.chat().lines().back().unwrap();
    assert_eq!(&kept.text[kept.speaker()], "Wren");
}

#[test]
fn each_command_reaches_its_channel_and_no_other() {
    let mut harness = Harness::in_world();
    open_rooms(&mut harness, 0x8000_0123);
    assert_lines(
        &mut harness,
        &[
            ("/f hi", "channel 0x800: hi"),
            ("/v hi", "channel 0x1000: hi"),
            ("/p hi", "channel 0x2000: hi"),
            ("@M hi", "channel 0x4000: hi"),
            ("/c hi", "channel 0x1000000: hi"),
            ("/ab hi", "channel 0x2000000: hi"),
            ("/a hi", "room 2147483939 of kind 1: hi"),
            ("/general *wave* é中", "room 102 of kind 2: *wave* é中"),
            ("/trade hi", "room 103 of kind 3: hi"),
            (&format!("/trade {}", "é".repeat(255)), &format!("room 103 of kind 3: {}", "é".repeat(255))),
            (&format!("/trade {}", "a".repeat(256)), ""),
            ("/lfg hi", "room 104 of kind 4: hi"),
            ("/roleplay hi", "room 105 of kind 5: hi"),
            ("/society hi", "room 107 of kind 6: hi"),
            ("/olthoi hi", ""),
            ("/staff Admin hi", "channel 0x2: hi"),
            ("/staff advocate hi", "channel 0x8: hi"),
            ("/staff general hi", ""),
            ("/leave LFG", "SetSingleCharacterOption 37 false"),
            ("/lfg hi", ""),
            ("/join lfg", "SetSingleCharacterOption 37 true"),
            ("/join tavern", ""),
            ("/rt hi", ""),
            ("/t Old Wren, one", "to Old Wren: one"),
            ("/rt two", "to Old Wren: two"),
            ("/tell 0x7A9B4000, knock", "to 0x7A9B4000: knock"),
            ("/tell 0x7A9B4999, knock", ""),
        ],
    );
    open_rooms(&mut harness, 0);
    harness.receive(PropertyMessage::PrivateUpdateInt { sequence: 1, key: IntProperty::HERITAGE, value: 13 });
    assert_lines(&mut harness, &[("/a hi", ""), ("/olthoi hi", "room 110 of kind 10: hi")]);
    assert_eq!(harness.query("chat")["rooms"], json!(["general", "trade", "lfg", "roleplay", "society", "olthoi"]));
}

#[test]
fn a_tell_gone_wrong_is_not_sent_and_talk_of_tells_is() {
    let mut harness = Harness::in_world();
    open_rooms(&mut harness, 0);
    tell_from(&mut harness, WREN, "Wren", "hi");
    harness.type_line("/tell +élise, hi");
    let slips = [
        "\\tell Ash, secret",
        "?t Ash, secret",
        ".r secret",
        "www/tell Ash, secret",
        "tell wren, secret",
        "hello\n/tell Ash, secret",
        "hello /r secret",
        "left in the box/tell Ash, secret",
        "left in the box/r secret",
        "7t Ash, secret",
        "w/r secret",
        "hello s/r secret",
        "s/w Ash, secret",
        "wtb l/r ring /r secret",
        "tell ÉLISE, secret",
        ":t Ash, secret",
        ":tell Ash, secret",
        "/general \\t Ash, secret",
        "/f on my way @tell Ash, secret",
        ":waves /w Ash, secret",
    ];
    assert_lines(&mut harness, &slips.map(|line| (line, "")));
    assert_lines(
        &mut harness,
        &[
            ("/tel Ash, secret", "aloud: @tel Ash, secret"),
            ("/tell Ash, one\ntwo", "to Ash: one\ntwo"),
            ("tell me, where is it?", "aloud: tell me, where is it?"),
            ("see and/or hear, at 7:30", "aloud: see and/or hear, at 7:30"),
            (":tells a tale, badly", "Emote tells a tale, badly"),
            ("don't go", "aloud: don't go"),
            ("wtb l/r ring", "aloud: wtb l/r ring"),
            ("L/R ring for sale", "aloud: L/R ring for sale"),
            ("n/w of town", "aloud: n/w of town"),
            ("it is (s/w of town), hurry", "aloud: it is (s/w of town), hurry"),
            ("try \"/tell Ash, hi\"", "aloud: try \"/tell Ash, hi\""),
            ("/trade buffs! /t Alpha, help", "room 103 of kind 3: buffs! /t Alpha, help"),
            ("/trade wts, /t me", "room 103 of kind 3: wts, /t me"),
            ("/say tell Wren, please", "aloud: tell Wren, please"),
        ],
    );
}

#[test]
fn a_vendors_tell_does_not_take_the_reply() {
    let mut harness = Harness::in_world();
    tell_from(&mut harness, WREN, "Wren^", "hi");
    tell_from(&mut harness, ObjectId(0x8000_0001), "Grocer", "Welcome.");
    assert_lines(&mut harness, &[("/r secret", "to Wren: secret")]);
}

#[test]
fn lines_outlast_a_lost_connection_and_a_failed_try_but_reach_no_other_character() {
    let lose = |mut harness: Harness| {
        harness.game.connection_lost("the link is cut".into());
        harness.game.take_transcript()
    };
    for (teller_to, is_kept) in [("Alpha", true), ("Beta", false)] {
        let mut first = Harness::greeted(None, false, &[teller_to]);
        first.command(Command::Note("unread".into()));
        let [mut failed, mut next] = [(); 2].map(|()| Harness::new(Some("Alpha"), false));
        failed.game.inherit(lose(first));
        next.game.inherit(lose(failed));
        next.hear_first_login();
        let lines = next.game.chat().lines();
        assert_eq!((&*lines[0].text == "unread", lines.len() > 1), (is_kept, true), "{lines:?}");
    }
}

#[test]
fn bug_reports_can_blank_every_tell() {
    for (line, expected) in [
        ("/T Old Wren, secret, really", Some("/t Old Wren, [private]")),
        ("@r secret", Some("/r [private]")),
        ("/rt secret, Wren", Some("/rt [private]")),
        ("/tell Wren secret", Some("/tell [private]")),
        ("/tlel Wren, secret", Some("/tel [private]")),
        ("\\t Wren, secret", Some("\\tell [private]")),
        ("tell Wren, secret", Some("tell Wren, [private]")),
        ("/f hi /t Wren, secret", Some("/f \\tell [private]")),
        ("/tWren,secret", Some("/tel [private]")),
        ("/wisper wren, secret", Some("/tel [private]")),
        ("/ell Wren, secret", Some("/tel [private]")),
        ("/repl secret", Some("/tel [private]")),
        ("/write 1, Dear diary", None),
        ("/tele 42.1N, 33.6E", None),
        ("hello, all", None),
    ] {
        assert_eq!(chat::blank_typed(line).as_deref(), expected);
    }
    let (text, kind) = ("secret".into(), ChatKind::TELL);
    let event = ChatEvent::Tell { text, sender_name: "Wren".into(), sender: WREN, target: WREN, kind, flags: 0 }.into();
    let echo =
        ChatMessage::SystemChat { text: "You tell Wren, \"a, \"secret\"\"".into(), kind: ChatKind::OUTGOING_TELL };
    for mut message in [ServerMessage::from(OrderedEvent { recipient: WREN, order: 1, event }), echo.into()] {
        assert!(chat::blank_tell(&mut message));
        assert!(format!("{message:?}").contains("Wren") && !format!("{message:?}").contains("secret"));
    }
    assert!(!chat::blank_tell(&mut speech(WREN, "Wren", "hi").into()));
}

#[test]
fn squelches_are_asked_for_and_hold_once_the_server_has_them() {
    let mut harness = Harness::in_world();
    tell_from(&mut harness, WREN, "Wren", "spam");
    assert_lines(
        &mut harness,
        &[
            ("/squelch Old Ash", "ModifyCharacterSquelch true 0x00000000 Old Ash ALL"),
            ("/squelch -Emote -reply", "ModifyCharacterSquelch true 0x00000000 Wren EMOTE"),
            ("/unsquelch -account Ash", "ModifyAccountSquelch false Ash"),
            ("/squelch -gossip Ash", ""),
            ("/filter -combat_self craft", "ModifyGlobalSquelch true COMBAT_SELF; ModifyGlobalSquelch true CRAFT"),
            ("/unfilter magic gossip", ""),
            ("/chat off", "ModifyGlobalSquelch true SPEECH"),
            ("/notell off", "ModifyGlobalSquelch false TELL"),
        ],
    );
    let wave = || ChatMessage::SoulEmote { sender: WREN, sender_name: "Wren".into(), text: "waves.".into() };
    harness.receive(wave());
    assert_eq!(harness.last_line(), "waves.");

    let squelch = |bits, name: &str| Squelch { kinds: vec![bits].into(), name: name.into(), whole_account: false };
    let (characters, everyone) = ([(WREN, squelch(0x1000, "Wren"))].into_iter().collect(), squelch(0x84, "").into());
    harness.event(SocialEvent::SetSquelchDb { accounts: Table::default(), characters, everyone });
    harness.receive(speech(harness.player(), "Alpha", "mine"));
    harness.receive(speech(ObjectId(0x5000_0099), "Ash", "theirs"));
    harness.receive(wave());
    assert_eq!(harness.last_line(), "mine");
    harness.type_line("/squelch");
    assert_eq!(harness.last_line(), "Squelched from Wren: emote.\nFiltered from everybody: speech, magic.");
}

#[test]
fn away_is_what_the_server_says() {
    let mut harness = Harness::in_world();
    assert_lines(&mut harness, &[("/afk msg at tea", "SetAfkMessage at tea"), ("/afk", "SetAfkMode true")]);
    assert_lines(&mut harness, &[("/afk at tea", "SetAfkMessage at tea; SetAfkMode true")]);
    assert!(!harness.game.chat().is_away());
    harness.receive(PropertyMessage::PrivateUpdateBool { sequence: 1, key: BoolProperty(110), value: true });
    assert_lines(&mut harness, &[("/afk", "SetAfkMode false")]);
}

/// The motions that have been reported: actions, and a posture.
pub fn motions(harness: &Harness) -> Vec<u16> {
    let motions = harness.sent.iter().filter_map(|message| match message {
        ClientMessage::Action(OrderedAction {
            action: GameAction::Movement(MovementAction::MoveToState(it)), ..
        }) => Some(it.motion.actions.iter().map(|action| action.command).chain(it.motion.forward.map(|it| it.index()))),
        _ => None,
    });
    motions.flatten().collect()
}

#[test]
fn an_emote_between_asterisks_is_acted_and_the_rest_is_said() {
    let library = Arc::new(Library::new(World::build().unwrap().dats).unwrap());
    let words = EmoteText { to_self: "scratch your head.".into(), to_others: "scratches %p head.".into() };
    let table = ChatPoseTable {
        poses: [("Huh what".into(), "ScratchHeadState".into())].into(),
        emotes: [("ScratchHeadState".into(), words)].into(),
    };
    library.cached(ChatPoseTable::ID, || Ok(table)).unwrap();
    let mut harness = Harness::in_world_on(&library);
    harness.wait(1.0);
    harness.receive(PropertyMessage::PrivateUpdateInt { sequence: 1, key: IntProperty::GENDER, value: 2 });
    harness.sent.clear();
    harness.type_line("2 * 3? *huh WHAT* six");
    assert_eq!(motions(&harness), [0xF4]);
    assert_eq!(take_said(&mut harness), ["SoulEmote scratches her head.", "aloud: 2 * 3? six"]);
    assert_lines(
        &mut harness,
        &[
            ("*huh what*", "SoulEmote scratches her head."),
            ("*sighs* oh", "aloud: *sighs* oh"),
            ("*huh what* @die", "aloud: *huh what* @die"),
        ],
    );
    assert_eq!(harness.query("emotes"), json!(["Huh what"]));
    harness.sent.clear();
    harness.command(chat::Command::Pose(Pose::Sit));
    harness.type_line("/pose LIE");
    harness.type_line("/pose point");
    assert_eq!(motions(&harness), [0x13, 0x14, 0xF0]);
}

#[test]
fn the_scrollback_is_bounded_and_its_numbers_hold() {
    for (interactive, length, kept) in [(true, 60, 10_000), (false, 60, 100), (true, 4096, 512)] {
        let mut harness = Harness::new(None, interactive);
        (0..10_050).for_each(|n| harness.command(Command::Note(format!("{n:length$}"))));
        let scrollback = harness.game.chat().scrollback();
        assert_eq!(scrollback.numbers(), 10_050 - kept..10_050);
        assert_eq!(scrollback.get(10_000).unwrap().text.trim(), "10000");
    }
    assert!(size_of::<chat::Kept>() <= 32);
    let mut harness = Harness::in_world();
    harness.type_line("/version");
    assert!(harness.last_line().contains(env!("CARGO_PKG_VERSION")));
    harness.type_line("/clear");
    assert!(harness.game.chat().lines().is_empty());
}
