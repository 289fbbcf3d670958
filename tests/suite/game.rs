//! Logging in, typing and moving, on the virtual clock.

use acdream::codec::ObjectId;
use acdream::entity::{Controls, PortalTiming};
use acdream::game::{Command, Event, Failure, Game, LineKind, Link, Options, SUBJECTS, Stage, Typed, login, selection};
use acdream::protocol::*;
use acdream::space::CellId;

use crate::harness::{Harness, character_list, interrogation};

#[test]
fn aces_recorded_first_login_leads_into_the_world() {
    let mut harness = Harness::in_world();
    let sent = harness.take_sent();
    assert_eq!(sent[..5], ["DddInterrogationResponse", "DddEnd", "CharacterCreate", "EnterWorldRequest", "EnterWorld"]);
    assert_eq!(sent.iter().filter(|name| **name == "LoginComplete").count(), 1);
    assert!(harness.events.iter().any(|event| matches!(event,
        Event::EnteredWorld { character, position, .. } if character == "Alpha" && position.cell == CellId(0xA9B4_0019))));
    assert!(harness.game.entities().iter().any(|entity| entity.name() == "Test Door"));
}

#[test]
fn a_character_is_created_only_on_an_empty_account_and_only_by_name() {
    let mut unnamed = Harness::greeted(None, false, &[]);
    assert_eq!(unnamed.failure(), &Failure::NoCharacters("lower".into()));
    let mut mistyped = Harness::greeted(Some("Wern"), true, &["Wren"]);
    assert!(mistyped.failure().to_string().ends_with("one of: Wren"));
    assert!(unnamed.take_sent().is_empty() && mistyped.take_sent().is_empty());

    let accented = Harness::greeted(Some("José"), true, &[]);
    assert!(accented.sent.is_empty() && accented.failure().to_string().contains("A to Z"));

    let named = Harness::greeted(Some("Wren"), true, &[]);
    assert!(matches!(&named.sent[..],
        [ClientMessage::Character(CharacterRequest::CharacterCreate { account, .. })] if &**account == "lower"));
}

#[test]
fn nothing_is_created_before_the_files_are_accepted() {
    let mut harness = Harness::new(Some("Wren"), false);
    harness.receive(interrogation());
    harness.receive(character_list(&[]));
    assert_eq!(harness.take_sent(), ["DddInterrogationResponse"]);
}

#[test]
fn a_name_matches_in_any_case_and_without_an_admins_plus() {
    let mut harness = Harness::greeted(Some("old WREN"), false, &["Ash", "+Old Wren"]);
    harness.receive(LoginMessage::EnterWorldServerReady);
    let expected = CharacterRequest::EnterWorld { character: ObjectId(2), account: "lower".into() };
    assert_eq!(harness.sent.last(), Some(&expected.into()));
}

#[test]
fn several_characters_need_a_choice() {
    assert!(matches!(Harness::greeted(None, false, &["Ash", "Wren"]).failure(), Failure::SeveralCharacters(_)));
    let mut harness = Harness::greeted(None, true, &["Ash", "Wren"]);
    harness.wait(300.0);
    assert!(matches!(harness.game.stage(), Stage::Choosing(lobby) if lobby.characters.len() == 2));
    harness.command(login::Command::Choose(ObjectId(2)));
    assert_eq!((harness.game.stage(), harness.game.character()), (Stage::Entering, Some("Wren")));
}

#[test]
fn a_boot_gives_the_servers_words_and_the_remedy_for_its_step() {
    let boot = |mut harness: Harness| {
        harness.receive(LoginMessage::AccountBoot { reason: Some(" because\nof this".into()) });
        harness.failure().to_string()
    };
    let mut checking = Harness::new(None, false);
    checking.receive(interrogation());
    let steps = [(Harness::new(None, false), "password"), (checking, "--dat-dir"), (Harness::in_world(), "admin")];
    for (harness, remedy) in steps {
        let line = boot(harness);
        assert!(line.contains(" because of this; ") && line.contains(remedy), "{line}");
    }
}

#[test]
fn an_offer_to_patch_is_explained() {
    let mut harness = Harness::new(None, false);
    harness.receive(PatchMessage::DddBegin { bytes: 1, revisions: vec![].into() });
    assert!(matches!(harness.failure(), Failure::PatchOffered(_)));
}

#[test]
fn no_step_waits_for_ever() {
    let mut leaving = Harness::in_world();
    leaving.command(Command::LogOut);
    let (creating, entering) = (Harness::greeted(Some("Ash"), false, &[]), Harness::greeted(None, false, &["Ash"]));
    for mut harness in [Harness::new(None, false), creating, entering, leaving] {
        harness.wait(40.0);
        assert_ne!(harness.game.stage(), Stage::Over);
        harness.wait(6.0);
        assert!(matches!(harness.failure(), Failure::NoAnswer(_)));
    }
}

#[test]
fn a_logout_waits_for_the_server_unless_asked_twice() {
    let ends: [fn(&mut Harness); 2] = [|h| h.receive(LoginMessage::CharacterLogOff), |h| h.command(Command::LogOut)];
    for end in ends {
        let mut harness = Harness::in_world();
        harness.command(Command::LogOut);
        assert_eq!((harness.take_sent().pop(), harness.game.stage()), (Some("CharacterLogOff"), Stage::LoggingOut));
        end(&mut harness);
        assert_eq!(harness.events.last(), Some(&Event::LoggedOut));
    }
}

#[test]
fn a_script_waits_for_the_answer_to_a_command_and_after_a_burst_of_speech() {
    for (lines, round_trips) in [(&["/acehelp"][..], 2), (&["hello"; 16], 1)] {
        let mut harness = Harness::in_world();
        for &line in lines {
            assert!(harness.game.is_caught_up());
            harness.command(Command::Type(line.into()));
        }
        for _ in 0..round_trips {
            assert_eq!((harness.game.is_caught_up(), harness.take_sent().contains(&"PingRequest")), (false, true));
            harness.event(PlayerEvent::PingResponse);
            assert!(harness.sent.is_empty(), "a ping at once would keep ACE from sending anything else");
            harness.wait(0.1);
        }
        assert!(harness.game.is_caught_up());
    }
}

#[test]
fn a_reply_goes_to_the_last_teller_and_never_aloud() {
    let mut harness = Harness::in_world();
    harness.take_sent();
    harness.command(Command::Type("/r a secret".into()));
    assert!(harness.sent.is_empty() && harness.game.chat().lines().back().unwrap().kind == LineKind::Notice);

    let (sender, target, kind) = (ObjectId(0x5000_0007), ObjectId(1), ChatKind::TELL);
    harness.event(ChatEvent::Tell { text: "hi".into(), sender_name: "Ash".into(), sender, target, kind, flags: 0 });
    harness.command(Command::Type("/r a secret".into()));
    let expected = GameAction::from(ChatAction::Tell { text: "a secret".into(), target_name: "Ash".into() });
    assert!(matches!(&harness.sent[..], [ClientMessage::Action(OrderedAction { action, .. })] if *action == expected));
}

#[test]
fn a_tap_of_the_jump_key_between_two_ticks_still_jumps() {
    let mut harness = Harness::in_world();
    harness.wait(1.0);
    harness.command(Command::Hold(Controls { jump: true, ..Controls::default() }));
    harness.command(Command::Hold(Controls::default()));
    harness.wait(0.2);
    assert!(harness.take_sent().contains(&"Jump"));
}

#[test]
fn a_raised_run_skill_and_a_heavy_load_change_the_pace() {
    let metres_run = |change: Option<PropertyMessage>| {
        let mut harness = Harness::in_world();
        change.into_iter().for_each(|change| harness.receive(change));
        let position = |harness: &Harness| harness.game.entities().player().unwrap().position().unwrap();
        let start = position(&harness);
        harness.command(Command::Turn(180.0 - start.frame.heading()));
        harness.command(Command::Hold(Controls { forward: 1, run: true, ..Controls::default() }));
        harness.wait(1.5);
        start.distance(&position(&harness))
    };
    let value = SkillLevel { ranks: 300, ..Default::default() };
    let skilled = metres_run(Some(PropertyMessage::PrivateUpdateSkill { sequence: 1, key: Skill::RUN, value }));
    let laden =
        metres_run(Some(PropertyMessage::PrivateUpdateInt { sequence: 1, key: IntProperty::BURDEN, value: 99_999 }));
    let usual = metres_run(None);
    assert!(laden + 0.5 < usual && usual + 0.5 < skilled, "{laden} {usual} {skilled}");
}

#[test]
fn a_teleport_drops_the_selection() {
    let mut harness = Harness::in_world();
    harness.command(selection::Command::Select(Some(ObjectId(0x7A9B_4000))));
    assert_eq!(harness.game.selected().map(|door| door.name()), Some("Test Door"));
    harness.receive(ObjectMessage::PlayerTeleport { teleport: 1 });
    assert!(harness.game.selected().is_none());
}

#[test]
fn unknown_and_broken_messages_are_skipped() {
    let mut harness = Harness::in_world();
    for bytes in [&[][..], &[0x45], &[0x45, 0xF7, 0, 0, 1], &[0xEF, 0xBE, 0, 0, 1, 2]] {
        harness.game.receive(bytes);
    }
    harness.receive(ChatMessage::SystemChat { text: "still here\n".into(), kind: ChatKind::BROADCAST });
    assert_eq!(
        (harness.game.stage(), &*harness.game.chat().lines().back().unwrap().text),
        (Stage::Playing, "still here")
    );
}

#[test]
fn a_quiet_link_is_announced_once_and_so_is_its_return() {
    let mut harness = Harness::new(None, false);
    [false, true, true, false].into_iter().for_each(|quiet| harness.game.set_link(Link { quiet, ..Link::default() }));
    harness.wait(0.0);
    assert_eq!(harness.events, [Event::LinkQuiet, Event::LinkRecovered]);
}

#[test]
fn lines_mean_what_players_expect() {
    let talk = |text: &str| ChatAction::Talk { text: text.into() };
    let table = [
        ("hello, all", talk("hello, all")),
        (":)", talk(":)")),
        (":waves", ChatAction::Emote { text: "waves".into() }),
        (
            "/T  Old Wren ,  yes, please",
            ChatAction::Tell { text: "yes, please".into(), target_name: "Old Wren".into() },
        ),
        ("@say\tthanks", talk("thanks")),
        ("/teleloc 0x01630100 10 -10 0", talk("@teleloc 0x01630100 10 -10 0")),
    ];
    let mut harness = Harness::in_world();
    harness.take_actions();
    for (line, expected) in table {
        harness.type_line(line);
        assert_eq!(harness.take_actions(), [expected.into()]);
    }
}

#[test]
fn a_slip_in_a_tell_is_never_said_aloud() {
    let mut harness = Harness::in_world();
    harness.take_actions();
    for line in ["/tell Wren a secret", "/tell , a secret", "\u{FEFF}/t", "  /tell Wren secret\r\n"] {
        harness.events.clear();
        harness.type_line(line);
        assert!(harness.take_actions().is_empty() && harness.last_line().contains("not sent"), "{line:?}");
    }
}

#[test]
fn a_line_does_not_end_in_an_accent_on_the_wire() {
    let mut harness = Harness::in_world();
    harness.take_actions();
    harness.type_line("un café");
    assert_eq!(harness.take_actions(), [ChatAction::Talk { text: "un café ".into() }.into()]);
}

#[test]
fn an_overlong_line_is_refused_whole() {
    let mut harness = Harness::in_world();
    harness.take_actions();
    for (length, sent) in [(4000, 1), (4001, 0)] {
        harness.type_line(&"é".repeat(length));
        assert_eq!(harness.take_actions().len(), sent);
    }
}

#[test]
fn a_password_is_neither_printed_nor_stored() {
    let typed = Typed::from("/passwd old hunter2");
    assert!(typed.is_secret() && !format!("{typed:?} {}", serde_json::json!(typed)).contains("hunter2"));
    assert!(!Typed::from("pass the salt").is_secret());
}

#[test]
fn no_two_commands_share_a_name_and_none_is_taken_for_a_password() {
    let mut names: Vec<_> = SUBJECTS.iter().flat_map(|(_, verbs)| *verbs).flat_map(|verb| verb.names).collect();
    names.sort();
    assert_eq!(names.windows(2).find(|pair| pair[0] == pair[1]), None);
    assert_eq!(names.iter().find(|name| Typed::from(format!("/{name}")).is_secret()), None);
}

#[test]
fn help_explains_a_command_by_any_of_its_names() {
    let mut harness = Harness::in_world();
    harness.type_line("/help /QUIT");
    assert_eq!(harness.last_line(), "/logout (/quit): leave the world");
}

#[test]
fn a_last_played_character_that_has_gone_is_never_made_again() {
    for (interactive, names) in [(true, &[][..]), (true, &["Ash"]), (false, &[])] {
        let mut harness = Harness::new(None, interactive);
        let (portals, probes) = (PortalTiming::INSTANT, Default::default());
        let options =
            Options { character: Some("Wren".into()), recalled: true, lobby: false, interactive, portals, probes };
        harness.game = Game::new(&harness.library, options);
        harness.receive(character_list(names));
        harness.receive(PatchMessage::DddEnd);
        assert_eq!(harness.take_sent(), ["DddEnd"]);
        assert_eq!(matches!(harness.game.stage(), Stage::Choosing(_)), interactive);
    }
}
