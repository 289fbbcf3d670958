//! When a script's next line may follow a login, a teleport or a pickup.

use acdream::codec::PhysicsState;
use acdream::game::chat::{self, Pose};
use acdream::game::{Event, Stage};
use acdream::protocol::*;

use crate::harness::Harness;
use crate::items::kit::{blade, id};

/// With a server that answers every ping at once.
fn seconds_to_catch_up(harness: &mut Harness) -> f64 {
    let before = harness.game.server_time();
    harness.catch_up();
    harness.game.server_time() - before
}

#[test]
fn the_first_line_waits_until_the_server_has_shown_the_character_and_said_all_else() {
    let mut harness = Harness::new(Some("Alpha"), false);
    harness.hear_first_login_until("SetState");
    harness.wait(5.0);
    let player = harness.game.entities().player().unwrap();
    assert!(harness.game.stage() == Stage::Playing && player.state().contains(PhysicsState::HIDDEN));
    assert!(!harness.game.is_caught_up() && !harness.take_sent().contains(&"PingRequest"));

    let mut harness = Harness::new(Some("Alpha"), false);
    harness.hear_first_login_until("HearSpeech");
    harness.wait(5.0);
    assert!(!harness.game.is_caught_up());
    assert!(seconds_to_catch_up(&mut harness) < 0.2);
}

#[test]
fn a_line_after_a_teleport_waits_for_the_objects_that_ace_holds_back() {
    let mut harness = Harness::in_world();
    harness.receive(ObjectMessage::PlayerTeleport { teleport: 0 });
    harness.wait(0.04);
    assert!(matches!(harness.events.last(), Some(Event::Teleported(_))));
    assert!((1.0..1.3).contains(&seconds_to_catch_up(&mut harness)));
}

#[test]
fn a_line_after_a_move_waits_until_the_character_is_upright() {
    let [after_move, after_other] = ["/equip sword", "/age"].map(|line| {
        let mut harness = Harness::in_world();
        harness.stock_pack([blade("Sword")]);
        harness.wait(1.0);
        harness.type_line(line);
        harness.event(ItemEvent::WieldObject { object: id("Sword"), slots: Slots::MELEE_WEAPON });
        // A wave stands in for the stoop that the server would send.
        harness.command(chat::Command::Pose(Pose::Wave));
        harness.catch_up();
        harness.game.entities().player().unwrap().is_in_transition()
    });
    assert_eq!((after_move, after_other), (false, true));
}

#[test]
fn a_line_waits_while_the_character_is_dead_but_not_for_ever() {
    let health = |value| PropertyMessage::PrivateUpdateCurrentVital { sequence: 200, key: Vital::HEALTH, value };
    for revives in [true, false] {
        let mut harness = Harness::in_world();
        harness.receive(health(0));
        harness.wait(10.0);
        assert!(!harness.game.is_caught_up() && !harness.take_sent().contains(&"PingRequest"));
        if revives {
            harness.receive(health(5))
        } else {
            harness.wait(10.0)
        }
        assert!(seconds_to_catch_up(&mut harness) < 0.3);
    }
}
