//! Choosing, deleting, restoring and changing characters.

use acdream::codec::ObjectId;
use acdream::game::{Command, Event, Failure, QUERIES, Stage};
use acdream::protocol::*;
use serde_json::json;

use super::*;
use crate::harness::interrogation;

fn entry(id: u32, name: &str) -> LoginMessage {
    let entry = CharacterEntry { id: ObjectId(id), name: name.into(), seconds_deleted: 0 };
    LoginMessage::CharacterCreateResponse(Creation::Created(entry))
}

fn error(error: CharacterError) -> LoginMessage {
    LoginMessage::CharacterError { error }
}

fn is_idle(harness: &Harness) -> bool {
    matches!(harness.game.stage(), Stage::Choosing(_)) && harness.game.is_caught_up()
}

#[test]
fn an_empty_account_opens_the_lobby_with_a_warning() {
    let harness = in_lobby(&[]);
    assert!(is_idle(&harness) && harness.last_line().contains("\"lower\" has no characters. If it should have, check"));
    assert_eq!(
        json!(harness.events.last()),
        json!({ "event": "lobby", "characters": [], "slots": 3, "problem": null })
    );
}

#[test]
fn deleting_needs_the_whole_name_and_a_confirmation_and_counts_deleted_places() {
    let mut harness = in_lobby(&["Ash", "Bay", "+Cob"]);
    harness.receive(list_with_deleted(&["Ash", "Bay", "+Cob"], 0));
    for line in
        ["/deletechar cob", "/deletechar co, confirm", "/deletechar ash, confirm", "/enter ash", "/restorechar bay"]
    {
        harness.type_line(line);
        assert!(harness.sent.is_empty(), "{line}");
    }
    harness.type_line("/deletechar cob, confirm");
    assert_eq!(harness.sent, [CharacterRequest::CharacterDelete { account: "lower".into(), slot: 2 }.into()]);
    harness.receive(LoginMessage::CharacterDelete);
    assert!(!is_idle(&harness));
    harness.receive(list_with_deleted(&["Ash", "Bay", "+Cob"], 2));
    assert!(is_idle(&harness) && harness.events.iter().any(|event| json!(event)["event"] == "character_deleted"));

    harness.type_line("/restorechar cob");
    harness.receive(entry(3, "+Cob"));
    assert!(is_idle(&harness));
    assert_eq!(harness.query("characters")["characters"][2]["deleted"], false);
}

#[test]
fn a_character_is_not_hidden_by_a_deleted_one_of_the_same_name() {
    let sent_for = |line, deleted| {
        let mut harness = in_lobby(&[]);
        harness.receive(list_with_deleted(&["+Wren", "Wren"], deleted));
        harness.type_line(line);
        harness.take_sent()
    };
    assert_eq!(sent_for("/enter wren", 0), ["EnterWorldRequest"]);
    assert_eq!(sent_for("/deletechar wren, confirm", 0), ["CharacterDelete"]);
    assert_eq!(sent_for("/restorechar wren", 1), ["CharacterRestore"]);
}

#[test]
fn a_name_that_is_refused_twice_does_not_spoil_the_next() {
    let mut harness = in_lobby(&[]);
    harness.type_line("/newchar Wren");
    refuse_creation(&mut harness, Refusal::NAME_IN_USE);
    assert!(!is_idle(&harness));
    refuse_creation(&mut harness, Refusal::NAME_IN_USE);
    assert!(is_idle(&harness) && harness.last_line() == "The name is taken; choose another.");
    harness.type_line("/newchar Lark");
    harness.receive(entry(9, "Lark"));
    assert_eq!((harness.game.stage(), harness.game.character()), (Stage::Entering, Some("Lark")));
}

#[test]
fn no_request_in_the_lobby_can_stick() {
    let mishaps: [fn(&mut Harness); 2] = [|it| it.wait(21.0), |it| it.receive(error(CharacterError::SERVER_FULL))];
    for line in ["/newchar Wren", "/deletechar Bay, confirm", "/restorechar Ash"] {
        for mishap in mishaps {
            let mut harness = in_lobby(&["Ash", "Bay"]);
            harness.receive(list_with_deleted(&["Ash", "Bay"], 0));
            let before = harness.query("characters")["characters"].clone();
            (0..2).for_each(|_| harness.type_line(line));
            assert!(harness.sent.len() == 1 && harness.game.login_awaits().is_some(), "{line}");
            mishap(&mut harness);
            assert!(is_idle(&harness) && harness.last_line().starts_with("The server "), "{line}");
            assert_eq!(harness.query("characters")["characters"], before);
        }
    }
}

#[test]
fn a_late_creation_joins_the_list_but_enters_nobody() {
    let mut harness = in_lobby(&[]);
    harness.type_line("/newchar Wren");
    harness.wait(30.0);
    (0..2).for_each(|_| harness.receive(entry(9, "Wren")));
    assert!(is_idle(&harness));
    assert_eq!(
        harness.query("characters")["characters"],
        json!([{ "guid": "0x00000009", "name": "Wren", "deleted": false }])
    );
}

#[test]
fn a_refused_entry_leads_back_to_the_lobby() {
    let mut harness = in_lobby(&["Ash", "Bay"]);
    harness.type_line("/enter bay");
    harness.receive(LoginMessage::EnterWorldServerReady);
    harness.receive(error(CharacterError::CHARACTER_STILL_IN_WORLD));
    assert!(is_idle(&harness) && harness.last_line().contains("still in the world"));
    harness.command(Command::LogOut);
    assert_eq!(harness.events.last(), Some(&Event::LoggedOut));
}

#[test]
fn only_passing_troubles_are_worth_another_try() {
    let after = |mut harness: Harness, message: LoginMessage| {
        harness.receive(message);
        harness.failure().clone()
    };
    let (new, entering) = (|| Harness::new(None, false), || Harness::greeted(None, false, &["Ash"]));
    let boot = || LoginMessage::AccountBoot { reason: None };
    let mut checking = new();
    checking.receive(interrogation());
    let cases = [
        (after(new(), error(CharacterError::ACCOUNT_IN_USE)), true),
        (after(new(), error(CharacterError::SERVER_FULL)), true),
        (after(entering(), error(CharacterError::CHARACTER_STILL_IN_WORLD)), true),
        (after(entering(), error(CharacterError::CHARACTER_NOT_OWNED)), false),
        (after(new(), boot()), false),
        (after(checking, boot()), false),
        (after(Harness::in_world(), boot()), false),
        (after(new(), LoginMessage::AccountBanned { seconds: 60, reason: None }), false),
    ];
    for (failure, is_temporary) in cases {
        assert_eq!(failure.is_temporary(), is_temporary, "{failure}");
    }
    for harness in [Harness::in_world(), in_lobby(&[]), entering()] {
        let failure = after(harness, error(CharacterError::ACCOUNT_IN_USE));
        assert!(failure == Failure::Replaced && !failure.is_temporary());
    }
}

#[test]
fn the_next_character_finds_nothing_of_the_last() {
    let (mut fresh, mut second) = (Harness::in_world_on(&SANDBOX), veteran());
    enchant(&mut second, [spell(1, ADD_TO_SKILL, 24, 500.0), vitae(0.8), spell(0x8001, 0x100_0000, 0, 0.0)]);
    second.event(PlayerEvent::UpdateTitle { title: 4, shown: true });
    second.event(PlayerEvent::ContractTracker { contract: Contract::default(), deleted: false, shown: false });
    let (dagger, container) = (ObjectId(0x8000_0999), Some(second.player()));
    second.create(dagger, WeenieDescription { name: "Dagger".into(), container, ..Default::default() }, None);
    for line in ["/select Test Door", "/mark 1.0N, 2.0E", "/die", "/spend run", "/option show_age on", "/characters"] {
        second.type_line(line);
    }
    assert!(second.take_sent().contains(&"CharacterLogOff") && second.game.stage() == Stage::LoggingOut);
    second.receive(LoginMessage::CharacterLogOff);
    assert!(second.game.entities().iter().next().is_none());
    second.receive(character_list(&["Ash"]));
    // News of the old surroundings can trail the logout.
    second.create(ObjectId(0x8000_0998), WeenieDescription::default(), None);
    second.type_line("/newchar Alpha");
    second.hear_first_login();

    for query in QUERIES.iter().copied().flatten() {
        let [ours, theirs] = [&mut second, &mut fresh].map(|harness| {
            harness.type_line(&format!("/query {}", query.name));
            harness.events.pop()
        });
        assert_eq!(ours, theirs, "{}", query.name);
    }
    let state = |harness: &Harness| {
        let ids: Vec<_> = harness.game.entities().iter().map(|entity| entity.id()).collect();
        (ids, harness.game.figures().abilities(), harness.game.waits().len())
    };
    assert_eq!(state(&second), state(&fresh));
}
