//! Moving by command, on the virtual clock.

use acdream::codec::ObjectId;
use acdream::entity::Controls;
use acdream::game::errand::{self, Ending};
use acdream::game::{Command, Event};
use acdream::protocol::WeenieDescription;
use acdream::space::Position;
use glam::Vec3;

use crate::harness::Harness;

const FRIEND: ObjectId = ObjectId(0x5000_0042);

fn here(harness: &Harness) -> Position {
    harness.game.entities().player().unwrap().position().unwrap()
}

fn ending(harness: &Harness) -> Option<Ending> {
    harness.events.iter().rev().find_map(|event| match event {
        Event::Errand(errand::Event::ErrandOver { outcome }) => Some(*outcome),
        _ => None,
    })
}

fn following() -> Harness {
    let mut harness = Harness::in_world();
    harness.create(FRIEND, WeenieDescription { name: "Friend".into(), ..Default::default() }, Some(Vec3::X * 15.0));
    harness.type_line("/follow friend");
    harness
}

#[test]
fn a_script_waits_for_the_run_to_a_place_in_the_form_that_loc_prints() {
    let mut harness = Harness::in_world();
    let mut goal = here(&harness);
    goal.frame.origin += Vec3::new(6.0, -3.0, 0.0);
    harness.type_line(&format!("/goto {goal}"));
    assert!(!harness.game.is_caught_up());
    harness.wait(5.0);
    assert!(here(&harness).distance(&goal) < 1.0 && harness.game.is_caught_up());
    assert_eq!(ending(&harness), Some(Ending::Done));
}

#[test]
fn a_run_into_somebody_is_given_up_in_words() {
    let mut harness = following();
    harness.type_line(&format!("/goto {}", harness.game.entities().get(FRIEND).unwrap().position().unwrap()));
    harness.wait(15.0);
    assert_eq!((ending(&harness), harness.last_line().contains("in the way")), (Some(Ending::Blocked), true));
}

#[test]
fn a_follower_stops_short_of_its_leader_and_gives_up_when_that_goes() {
    let mut harness = following();
    harness.wait(8.0);
    let apart = here(&harness).distance(&harness.game.entities().get(FRIEND).unwrap().position().unwrap());
    assert!((1.0..2.1).contains(&apart) && ending(&harness).is_none(), "{apart}");
    harness.delete(FRIEND);
    harness.wait(0.1);
    assert_eq!(ending(&harness), Some(Ending::OutOfSight));
}

#[test]
fn a_key_press_overrides_an_errand_but_a_release_does_not() {
    let mut harness = following();
    harness.command(Command::Hold(Controls::default()));
    harness.wait(0.5);
    assert_eq!(ending(&harness), None);
    harness.command(Command::Hold(Controls { turn: 1, ..Controls::default() }));
    harness.wait(1.0);
    let stopped = here(&harness);
    harness.wait(1.0);
    assert!(ending(&harness) == Some(Ending::Overridden) && here(&harness).distance(&stopped) < 0.01);
}

#[test]
fn the_server_has_heard_of_a_turn_or_a_stop_before_the_next_line() {
    let mut harness = Harness::in_world();
    harness.take_sent();
    harness.type_line("/face 90");
    assert_eq!(harness.take_sent(), ["AutonomousPosition", "PingRequest"]);

    let mut harness = Harness::in_world();
    harness.type_line("/step forward 0.5");
    while !harness.game.is_caught_up() {
        harness.wait(0.02);
    }
    harness.take_sent();
    harness.wait(0.2);
    assert!(!harness.take_sent().contains(&"MoveToState"));
}

#[test]
fn nonsense_is_refused_and_moves_nobody() {
    for line in [
        "/step up 1",
        "/step back 1 wlak",
        "/step forward NaN",
        "/wait -1",
        "/wait 1e9",
        "/face inf",
        "/goto 0xA9B40019 NaN 0 0",
    ] {
        let mut harness = Harness::in_world();
        harness.events.clear();
        harness.type_line(line);
        assert!(harness.game.is_caught_up() && !harness.last_line().is_empty(), "{line}");
    }
}
