//! The sandbox server on real sockets: logins, the character screen and the command.

mod newcomer;

use std::io::{BufRead, BufReader};
use std::process::Stdio;
use std::sync::LazyLock;

use acdream::protocol::*;
use acdream::sandbox::server::Server;
use acdream::sandbox::world::{ITERATION, Population, World};

use crate::net::script::{Script, credentials};
use crate::support::{acdream, data};

pub static POPULATION: LazyLock<Population> = LazyLock::new(|| Population::build().unwrap());

pub fn start() -> Server {
    Server::start(0, POPULATION.clone()).unwrap()
}

fn log_in(server: &Server, account: &str) -> Script {
    Script::connect(&server.address().to_string(), credentials(account))
}

#[test]
fn a_session_says_only_what_ace_said_and_in_its_order() {
    let server = start();
    let mut script = log_in(&server, "Ann");
    let me = script.enter_world();
    script.act(ChatAction::Talk { text: "hello".into() });
    script.act(ChatAction::Talk { text: format!("@teleloc {}", me.physics.position.unwrap()).into() });
    script.log_off();
    script.character_list();
    let mut ours = script.heard.iter().map(|message| message.opcode()).collect::<Vec<_>>();
    // Which objects are near, and when they move, is the world's business.
    ours.retain(|opcode| ![0xF745, 0xF748].contains(&opcode.0));
    assert!(ours.len() > 10, "{ours:?}");

    let recording = std::fs::read_to_string(data("ace/captures/1-first-login.messages.jsonl")).unwrap();
    let lines = recording.lines().map(|line| serde_json::from_str::<serde_json::Value>(line).unwrap());
    let mut aces = lines.filter(|line| line["dir"] == "s2c").map(|line| line["opcode"].as_str().unwrap().to_owned());
    for opcode in &ours {
        assert!(aces.any(|theirs| theirs == format!("{:#06X}", opcode.0)), "{opcode:?} is out of place in {ours:?}");
    }
}

#[test]
fn an_account_gets_a_character_that_keeps_its_place() {
    let server = start();
    let mut first = log_in(&server, "ANN");
    let me = first.enter_world();
    assert_eq!((&*me.weenie.name, me.physics.sequences.instance), ("Ann", 1));
    let mut position = me.physics.position.unwrap();
    position.frame.origin.y += 1.0;

    // Dropping the link sends what is waiting and then the disconnect, which frees the account.
    first.act(MovementAction::AutonomousPosition(PositionReport { position, ..Default::default() }));
    drop(first);
    let again = log_in(&server, "ann").enter_world();
    assert_eq!(
        (again.object, again.physics.sequences.instance, again.physics.position),
        (me.object, 2, Some(position))
    );
}

#[test]
fn dat_versions_must_match() {
    let (server, ours) = (start(), ITERATION);
    let answer = |account, portal, cell| {
        let script = log_in(&server, account);
        script.send(PatchRequest::DddInterrogationResponse(DatVersions::complete(portal, cell, ours)));
        script
    };
    answer("same", ours, 0).until(|message| (message == PatchMessage::DddEnd.into()).then_some(()));
    assert!(answer("newer", ours, ours + 1).boot_reason().contains("newer"));
    assert!(answer("older", ours - 1, ours).boot_reason().contains("incomplete"));
}

#[test]
fn characters_have_names_of_their_own_and_belong_to_one_account() {
    let server = start();
    let mut ann = log_in(&server, "ann");
    let Creation::Created(bob) = ann.create("ann", "Bob") else { panic!("it was refused") };
    assert_eq!(ann.create("ann", "BOB"), Creation::Refused(Refusal::NAME_IN_USE));

    let mut other = log_in(&server, "bob");
    assert_eq!(&*other.character_list().characters[0].name, "Bob the Younger");
    other.send(CharacterRequest::EnterWorld { character: bob.id, account: "ann".into() });
    assert_eq!(other.character_error(), CharacterError::CHARACTER_NOT_OWNED);
}

#[test]
fn one_player_sees_another_come_and_go() {
    let server = start();
    let (mut ann, mut bob) = (log_in(&server, "ann"), log_in(&server, "bob"));
    ann.enter_world();
    let object = bob.enter_world().object;
    ann.until(|message| {
        matches!(message, ServerMessage::Object(ObjectMessage::ObjectCreate(it)) if it.object == object).then_some(())
    });
    drop(bob);
    ann.until(|message| (message == ObjectMessage::ObjectDelete { object, instance: 1 }.into()).then_some(()));
}

#[test]
fn the_command_serves_and_names_a_port_that_is_taken() {
    let mut serving = acdream().args(["sandbox", "serve", "--port", "0"]).stdout(Stdio::piped()).spawn().unwrap();
    let line = BufReader::new(serving.stdout.take().unwrap()).lines().next().unwrap().unwrap();
    let outcome = std::panic::catch_unwind(|| {
        let port = line.strip_prefix("listening on 127.0.0.1:").unwrap();
        Script::connect(&format!("localhost:{port}"), credentials("ann")).enter_world();
        let second = acdream().args(["sandbox", "serve", "--port", port]).output().unwrap();
        assert_eq!(second.status.code(), Some(1));
        assert!(String::from_utf8(second.stderr).unwrap().contains(&format!("cannot listen on UDP port {port}")));
    });
    serving.kill().unwrap();
    serving.wait().unwrap();
    outcome.unwrap();
}

#[test]
fn a_deleted_character_cannot_enter_and_frees_its_name_until_it_is_restored() {
    let server = start();
    let mut ann = log_in(&server, "ann");
    let first = ann.character_list().characters[0].id;
    let delete = |ann: &mut Script, slot| {
        ann.send(CharacterRequest::CharacterDelete { account: "ann".into(), slot });
        assert_ne!(ann.character_list().characters[slot as usize].seconds_deleted, 0);
    };
    let restore = |ann: &mut Script| {
        ann.send(CharacterRequest::CharacterRestore { character: first, name: None, account: None });
        ann.until(|message| match message {
            ServerMessage::Login(LoginMessage::CharacterCreateResponse(creation)) => Some(creation),
            _ => None,
        })
    };
    delete(&mut ann, 0);
    ann.send(CharacterRequest::EnterWorld { character: first, account: "ann".into() });
    assert_eq!(ann.character_error(), CharacterError::CHARACTER_NOT_OWNED);
    assert!(matches!(ann.create("ann", "Ann"), Creation::Created(_)));
    assert_eq!(restore(&mut ann), Creation::Refused(Refusal::NAME_IN_USE));
    delete(&mut ann, 1);
    assert!(matches!(restore(&mut ann), Creation::Created(entry) if entry.id == first));
}

#[test]
fn the_population_alone_has_the_ids_of_the_files() {
    assert!(*POPULATION == World::build().unwrap().population);
}
