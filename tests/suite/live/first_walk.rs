//! Logging in, walking, talking and logging out.

use acdream::game::{Event, Failure, LineKind};
use acdream::space::Position;
use glam::Vec3;

use super::{ACCOUNT_RELEASE, Live};
use crate::player::Player;
use crate::support::acdream;

#[test]
#[ignore = "needs a server"]
fn live_a_second_player_sees_the_walk_to_the_cellar_and_back() {
    let live = Live::from_env();
    let (mut walker, mut watcher) = (live.log_in(0), live.log_in(1));
    let (id, mut route) = (walker.id(), live.world.cottage.route());
    walker.teleport(&route[0]);
    watcher.teleport(&route[0]);
    watcher.until("sight of the walker", |watcher| watcher.sees(id));

    for expected_cell in [live.world.cottage.cellar, route[0].cell] {
        walker.walk(&route, &mut [&mut watcher]);
        assert_eq!(walker.position().cell, expected_cell);
        watcher.until("the walker to be seen where it is", |watcher| {
            walker.update();
            watcher.sees(id).filter(|seen| seen.cell == expected_cell && seen.distance(&walker.position()) < 0.5)
        });
        route.reverse();
    }

    walker.type_line("Back from the cellar");
    assert_eq!(walker.hear("from the cellar").kind, LineKind::OwnSpeech);
    assert_eq!(watcher.hear("from the cellar").sender.as_deref(), Some(walker.name()));
    watcher.type_line(&format!("/tell {}, well walked", walker.name()));
    assert_eq!(walker.hear("well walked").kind, LineKind::Tell);

    let left_at = walker.position();
    walker.log_out();
    watcher.until("the walker to vanish", |watcher| watcher.sees(id).is_none().then_some(()));
    watcher.log_out();

    let (walker, watcher) = (live.log_in(0), live.log_in(1));
    assert!(walker.position().distance(&left_at) < 0.5, "the server did not keep where the walk ended");
    walker.log_out();
    watcher.log_out();
}

#[test]
#[ignore = "needs a server"]
fn live_a_created_object_appears_with_its_model() {
    let live = Live::from_env();
    let mut player = live.log_in(0);
    player.teleport(&live.world.cottage.route()[0]);
    let known: Vec<_> = player.entities().iter().map(|entity| entity.id()).collect();
    let class = live.world.classes["creature"];
    player.type_line(&format!("@create {class}"));
    let position = player.until("the creature", |player| {
        let new = player.entities().iter().find(|e| e.weenie().class == class && !known.contains(&e.id()))?;
        new.figure(1.0).map(|figure| figure.position)
    });
    assert!(position.distance(&player.position()) < 10.0);
    player.type_line("@smite all");
    player.log_out();
}

#[test]
#[ignore = "needs a server"]
fn live_a_scripts_next_line_waits_for_its_teleport() {
    let live = Live::from_env();
    let mut player = live.log_in(0);
    let door = live.world.cottage.route()[0];
    for metres_north in [3.0, 0.0, 3.0, 0.0] {
        let goal = Position::new(door.cell, door.frame.origin + Vec3::Y * metres_north, door.frame.rotation);
        player.type_line(&format!("@teleloc {goal}"));
        player.until("the command to be done", |player| player.client.game().is_caught_up().then_some(()));
        assert!(player.position().distance(&goal) < 0.5);
    }
    player.log_out();
}

#[test]
#[ignore = "needs a server"]
fn live_the_program_can_log_in_again_as_soon_as_it_exits() {
    let live = Live::from_env();
    let player = live.log_in(0);
    let character = player.name().to_owned();
    player.log_out();
    std::thread::sleep(ACCOUNT_RELEASE);
    for _ in 0..2 {
        let mut play = acdream();
        play.args(["play", "--headless", "--server", &live.server, "--account", &live.account(0)]);
        play.args(["--character", &character]).env("ACDREAM_DAT_DIR", &live.world.dat_dir);
        let output = play.env("ACDREAM_PASSWORD", &live.password).output().unwrap();
        assert!(output.status.success() && output.stdout.ends_with(b"Logged out.\n"), "{output:?}");
    }
}

#[test]
#[ignore = "needs a server"]
fn live_refusals_name_their_cause() {
    let live = Live::from_env();
    let mut player = live.log_in(0);
    let attempt = |password| Player::log_in(&live.server, (&live.account(0), password), None, &live.library).err();
    assert!(matches!(attempt("not the password"), Some(Failure::LoginRefused(words)) if words.contains("password")));
    let second = attempt(&live.password).unwrap();
    assert!(second.is_temporary() && second.to_string().contains("in use"), "{second}");
    let reason = player.await_event("the first connection to end", |event| match event {
        Event::Disconnected { reason } => Some(reason.clone()),
        _ => None,
    });
    assert!(reason == Failure::Replaced && !reason.is_temporary(), "{reason}");
}
