//! Teleports, portals, walks that the server orders, and its corrections.
//!
//! With `ACDREAM_PROBE_REMOTE_TELEPORT=1`, `ACDREAM_PROBE_CELL=1` and `--nocapture` they print the probe lines.

use std::time::{Duration, Instant};

use acdream::codec::{MotionCommand, ObjectId};
use acdream::entity::Controls;
use acdream::game::{Command, Event};
use acdream::protocol::{GameAction, ItemAction, OrderedAction, PlayerAction};
use acdream::space::{CellId, Position};
use glam::{Quat, Vec3};
use serde::Deserialize;

use super::Live;
use crate::player::Player;

#[derive(Deserialize)]
pub struct Places {
    /// Flat and open for 15 m around, with a portal and a lifestone in sight.
    open_ground: Spot,
    /// Where that portal leads. A portal back is in sight.
    dungeon: Spot,
}

impl Places {
    pub fn open_ground(&self) -> Position {
        self.open_ground.offset(0.0, 0.0)
    }
}

#[derive(Deserialize)]
struct Spot {
    cell: CellId,
    origin: Vec3,
}

impl Spot {
    /// So many metres east and north of it.
    fn offset(&self, east: f32, north: f32) -> Position {
        let position = Position::new(self.cell, self.origin + Vec3::new(east, north, 0.0), Quat::IDENTITY);
        position.to_outdoors().filter(|_| self.cell.is_outdoor()).unwrap_or(position)
    }
}

fn start() -> (Live, tracing::subscriber::DefaultGuard) {
    let probes = tracing_subscriber::fmt().without_time().with_level(false).with_target(false).with_test_writer();
    (Live::from_env(), tracing::subscriber::set_default(probes.finish()))
}

fn act(player: &Player, action: impl Into<GameAction>) {
    player.client.send(&OrderedAction { order: 0, action: action.into() }.into());
}

/// Keeps both clients running, and shows the first to `watch` after each turn of its loop.
fn pass(seconds: f32, first: &mut Player, second: &mut Player, mut watch: impl FnMut(&Player)) {
    let end = Instant::now() + Duration::from_secs_f32(seconds);
    first.until("time to pass", |first| {
        second.update();
        watch(first);
        (Instant::now() > end).then_some(())
    });
}

fn find(player: &mut Player, class: u32, near: &Position) -> ObjectId {
    player.until("an object of the class", |player| {
        let nearby = |position: Position| position.distance(near) < 30.0;
        let mut of_class = player.entities().iter().filter(|entity| entity.weenie().class == class);
        of_class.find(|entity| entity.figure(1.0).is_some_and(|figure| nearby(figure.position))).map(|e| e.id())
    })
}

fn drawn(player: &Player, object: ObjectId) -> Option<Position> {
    Some(player.entities().get(object)?.figure(player.client.game().blend())?.position)
}

/// The admin goes somewhere and calls the creature. Returns each place that the watcher then draws it in.
fn summon(watcher: &mut Player, admin: &mut Player, creature: ObjectId, to: &Position) -> Vec<Option<Position>> {
    let mut seen = vec![drawn(watcher, creature)];
    admin.teleport(to);
    pass(1.0, watcher, admin, |_| {});
    admin.type_line("@movetome");
    pass(2.5, watcher, admin, |watcher| seen.push(drawn(watcher, creature)));
    seen.dedup_by(|a, b| a.zip(*b).map_or(a == b, |(a, b)| a.distance(&b) < 0.01));
    seen
}

#[test]
#[ignore = "needs a server"]
fn live_a_teleported_creature_moves_in_one_step_and_then_chases_smoothly() {
    let (live, _log) = start();
    let Places { open_ground, dungeon } = &live.world.travel;
    let (mut admin, mut watcher) = (live.log_in(0), live.log_in(1));
    admin.teleport(&open_ground.offset(0.0, 0.0));
    watcher.teleport(&open_ground.offset(6.0, -6.0));
    for player in [&mut admin, &mut watcher] {
        player.type_line("@attackable off");
    }
    let class = live.world.classes["chaser"];
    admin.type_line(&format!("@create {class}"));
    let creature = find(&mut watcher, class, &open_ground.offset(0.0, 0.0));
    act(&admin, ItemAction::IdentifyObject { object: creature });
    pass(1.0, &mut watcher, &mut admin, |_| {});

    let across = open_ground.offset(-5.0, -8.0);
    let seen = summon(&mut watcher, &mut admin, creature, &across);
    assert!(matches!(seen[..], [Some(_), Some(after)] if after.distance(&across) < 3.0), "{seen:?}");
    assert_eq!(watcher.entities().get(creature).unwrap().intent().forward.command, MotionCommand::READY);

    let seen = summon(&mut watcher, &mut admin, creature, &dungeon.offset(0.0, 0.0));
    assert!(matches!(seen[..], [Some(_), None]), "{seen:?}");
    let back = open_ground.offset(0.0, 4.0);
    let seen = summon(&mut watcher, &mut admin, creature, &back);
    assert!(matches!(seen[..], [None, Some(after)] if after.distance(&back) < 3.0), "{seen:?}");

    admin.teleport(&across);
    watcher.type_line("@attackable on");
    // Monsters notice a player only when it moves.
    watcher.teleport(&open_ground.offset(5.0, -6.0));
    let mut distances = Vec::new();
    pass(8.0, &mut watcher, &mut admin, |watcher| {
        distances.extend(drawn(watcher, creature).map(|creature| creature.distance(&watcher.position())));
    });
    let mut nearest = f32::MAX;
    for &distance in &distances {
        nearest = nearest.min(distance);
        assert!(distance < nearest + 1.0, "it was pulled back: {distances:?}");
    }
    assert!(distances[0] > 8.0 && nearest < 2.5, "{distances:?}");
    watcher.type_line("@attackable off");
    admin.type_line("@smite all");
    admin.log_out();
    watcher.log_out();
}

#[test]
#[ignore = "needs a server"]
fn live_the_server_walks_the_player_to_a_lifestone_and_through_a_portal_and_back() {
    let (live, _log) = start();
    let Places { open_ground, dungeon } = &live.world.travel;
    let mut player = live.log_in(0);
    let from = player.teleport(&open_ground.offset(0.0, 0.0));
    let walk_to = |player: &mut Player, class| {
        let object = find(player, live.world.classes[class], &player.position());
        act(player, ItemAction::Use { object });
        player.await_event("the server's order", |event| (*event == Event::ServerTookControl).then_some(()));
        object
    };

    let lifestone = walk_to(&mut player, "lifestone");
    player.events.clear();
    player.await_event("the lifestone's message", |event| {
        matches!(event, Event::Chat(line) if line.sender.is_none()).then_some(())
    });
    assert!(from.distance(&player.position()) > 10.0);
    assert!(player.sees(lifestone).unwrap().distance(&player.position()) < 5.0);

    player.teleport(&from);
    walk_to(&mut player, "portal");
    assert!(player.await_teleport().distance(&dungeon.offset(0.0, 0.0)) < 1.0);
    // ACE refuses a portal for 3.5 s after the last one.
    let allowed = Instant::now() + Duration::from_secs(4);
    player.until("the portal to be usable", |_| (Instant::now() > allowed).then_some(()));
    walk_to(&mut player, "portal_back");
    assert!(player.await_teleport().cell.is_outdoor());
    player.log_out();
}

#[test]
#[ignore = "needs a server"]
fn live_the_servers_echoes_keep_the_leash_slack_after_a_teleport() {
    let (live, _log) = start();
    let mut player = live.log_in(0);
    let mut last = player.teleport(&live.world.travel.open_ground.offset(-4.0, 0.0));
    player.client.command(Command::Hold(Controls { forward: 1, turn: 1, run: true, ..Controls::default() }));
    let mut distance = 0.0;
    player.until("three times the leash's length", |player| {
        distance += std::mem::replace(&mut last, player.position()).distance(&last);
        (distance > 150.0).then_some(())
    });
    player.log_out();
}

/// Two players may stand in one spot until both can fight, and then ACE pushes the second aside.
#[test]
#[ignore = "needs a server"]
fn live_a_forced_position_moves_the_player_and_play_goes_on() {
    let (live, _log) = start();
    let spot = live.world.travel.open_ground.offset(0.0, 0.0);
    let (mut first, mut second) = (live.log_in(0), live.log_in(1));
    first.teleport(&spot);
    second.teleport(&spot);
    pass(2.0, &mut second, &mut first, |_| {});
    second.client.command(Command::Turn(70.0));
    act(&first, PlayerAction::EnterPkLite);
    pass(4.0, &mut second, &mut first, |_| {});
    assert!(second.position().distance(&spot) < 0.1);

    act(&second, PlayerAction::EnterPkLite);
    let pushed_to = second.until("the correction", |second| {
        first.update();
        Some(second.position()).filter(|position| position.distance(&spot) > 0.5)
    });
    assert!((pushed_to.frame.heading() - 70.0).abs() < 0.1 && second.entities().portal_space().is_none());

    let mut away = pushed_to;
    away.frame.origin += spot.offset_to(&pushed_to).normalize() * 5.0;
    second.walk(&[away], &mut [&mut first]);
    pass(2.5, &mut first, &mut second, |_| {});
    assert!(first.sees(second.id()).unwrap().distance(&second.position()) < 0.5);
    first.log_out();
    second.log_out();
}
