//! The routes that a remote object's position update can take.

use super::stage::*;
use crate::physics::Collision;

fn teleport_line(cause: &str, placement: &str) -> Vec<String> {
    vec![format!("[remote-teleport] guid=0x80000001 cause={cause} hookRan=true placement={placement}")]
}

fn throw_up(stage: &mut Stage) {
    stage.launch(CREATURE, Vec3::Z * 5.0);
    stage.run(0.3);
    assert!(stage.body(CREATURE).contact().is_none());
}

fn move_player_far_off(stage: &mut Stage) {
    stage.teleport(PLAYER, at(188.0, 3.0));
    stage.take_log();
}

fn stick(stage: &mut Stage) {
    stage.create(creature(OTHER, at(80.0, 21.5)));
    stage.order(CREATURE, sticking_to(OTHER));
    stage.tick();
    assert!(stage.mover(CREATURE).is_stuck());
}

#[test]
fn a_near_update_is_walked_to_and_a_far_one_is_placed() {
    let mut stage = Stage::with_creature();
    stage.report(CREATURE, at(80.0, 23.0), true);
    stage.assert_drawn_at(CREATURE, at(80.0, 20.0));
    stage.run(0.2);
    assert_near(stage.position(CREATURE), at(80.0, 21.6), 0.01);
    stage.run(0.3);
    assert_near(stage.position(CREATURE), at(80.0, 23.0), 0.05);

    stage.report(CREATURE, at(80.0, 30.0), true);
    move_player_far_off(&mut stage);
    stage.report(CREATURE, at(80.0, 26.0), true);
    stage.assert_drawn_at(CREATURE, at(80.0, 26.0));
    assert_eq!((stage.mover(CREATURE).queued_positions(), stage.take_log()), (0, vec![]));
}

#[test]
fn a_grounded_update_lands_a_body_that_is_in_the_air() {
    let mut stage = Stage::with_creature();
    stage.report(CREATURE, at(80.0, 30.0), true);
    throw_up(&mut stage);
    stage.report(CREATURE, at(82.0, 20.0), true);
    stage.assert_drawn_at(CREATURE, at(82.0, 20.0));
    assert_eq!(stage.mover(CREATURE).queued_positions(), 0);
    stage.run(1.5);
    assert!(stage.body(CREATURE).on_walkable());
}

#[test]
fn a_blocked_body_ends_up_where_the_server_has_it() {
    let mut stage = Stage::with_player();
    stage.create(creature(CREATURE, at(147.0, 9.0)));
    let room = place(0xA9B4_0171, [153.864, 9.558, 94.025]);
    stage.report(CREATURE, room, true);
    stage.run(3.0);
    stage.assert_drawn_at(CREATURE, room);
}

#[test]
fn r1_a_teleport_wins_over_the_contact_bit_the_air_and_a_target() {
    for prepare in [|_: &mut Stage| {}, throw_up, stick, move_player_far_off] {
        for grounded in [true, false] {
            let mut stage = Stage::with_creature();
            prepare(&mut stage);
            stage.count(CREATURE, |last| &mut last.teleport);
            stage.report(CREATURE, at(85.0, 40.0), grounded);
            stage.assert_drawn_at(CREATURE, at(85.0, 40.0));
            assert_eq!(stage.take_log(), teleport_line("teleport-ts", "committed"));
        }
    }
}

#[test]
fn r1_a_stuck_creature_skips_corrections() {
    let mut stage = Stage::with_creature();
    stick(&mut stage);
    stage.report(CREATURE, at(85.0, 20.0), true);
    assert_eq!(stage.mover(CREATURE).queued_positions(), 0);
    assert_near(stage.position(CREATURE), at(80.0, 20.0), 0.5);

    move_player_far_off(&mut stage);
    stage.tick();
    assert!(!stage.mover(CREATURE).is_stuck(), "asleep, it would never let go");
}

#[test]
fn r2_the_cell_before_the_update_decides_and_being_drawn_does_not() {
    let mut stage = Stage::with_player();
    stage.create(item(CREATURE, None));
    stage.create(item(ITEM, Some(at(75.0, 5.0))));
    stage.report(CREATURE, at(80.0, 20.0), true);
    assert_eq!(stage.take_log(), teleport_line("cellless", "committed"));
    stage.assert_drawn_at(CREATURE, at(80.0, 20.0));

    stage.set_state(CREATURE, SOLID | PhysicsState::NO_DRAW);
    stage.report(CREATURE, at(80.0, 22.0), true);
    assert_eq!((stage.take_log(), stage.mover(CREATURE).queued_positions()), (vec![], 1));
}

#[test]
fn r3_the_hook_cuts_every_tie_whatever_the_placement_yields() {
    for (to, outcome) in [(at(85.0, 40.0), "committed"), (inside_a_wall(), "rejected"), (dungeon(), "deferred")] {
        let mut stage = Stage::with_creature();
        stage.create(creature(OTHER, at(80.0, 40.0)));
        stage.order(CREATURE, going_to(OTHER));
        stage.order(OTHER, going_to(CREATURE));
        stage.run(0.5);
        stage.report(CREATURE, at(80.0, 30.0), true);
        assert!(stage.mover(CREATURE).is_approaching() && stage.mover(OTHER).is_approaching());

        stage.teleport(CREATURE, to);
        assert_eq!(stage.take_log(), teleport_line("teleport-ts", outcome));
        let mover = stage.mover(CREATURE);
        assert_eq!((mover.is_approaching(), mover.target(), mover.queued_positions()), (false, None, 0));
        stage.tick();
        assert!(!stage.mover(OTHER).is_approaching(), "the watcher is told");
    }
}

#[test]
fn r3_the_hook_unsticks_and_ends_collisions() {
    let mut stage = Stage::with_creature();
    stick(&mut stage);
    stage.teleport(CREATURE, at(80.0, 19.0));
    assert!(!stage.mover(CREATURE).is_stuck());

    stage.order(CREATURE, doing(MotionCommand::WALK_FORWARD, 1.0));
    stage.run(1.0);
    stage.teleport(CREATURE, at(85.0, 40.0));
    let partner = stage.entities.roster.get(OTHER).unwrap().body;
    let mut reports = stage.entities.physics.drain_collisions();
    assert!(reports.any(|report| matches!(report, Collision::Ended { body, .. } if body == partner)));
}

#[test]
fn r4_the_leash_is_armed_once_in_every_row_but_the_airborne_one() {
    type Step = fn(&mut Stage);
    let nothing: Step = |_| {};
    let near: Step = |stage| stage.report(CREATURE, at(80.0, 25.0), true);
    let table: [(&str, Step, Step, u32); 11] = [
        ("teleport, committed", nothing, |stage| stage.teleport(CREATURE, at(85.0, 40.0)), 1),
        ("teleport, rejected", nothing, |stage| stage.teleport(CREATURE, inside_a_wall()), 1),
        ("teleport, deferred", nothing, |stage| stage.teleport(CREATURE, dungeon()), 1),
        ("teleport, lost", nothing, |stage| stage.teleport(CREATURE, place(0xA9B4_0F00, [1.0; 3])), 1),
        ("no cell", |stage| stage.teleport(CREATURE, dungeon()), near, 1),
        ("airborne", nothing, |stage| stage.report(CREATURE, at(80.0, 25.0), false), 0),
        ("land", throw_up, near, 1),
        ("interpolate", nothing, near, 1),
        ("stuck", stick, near, 1),
        ("far snap", move_player_far_off, near, 1),
        ("far snap, rejected", move_player_far_off, |stage| stage.report(CREATURE, inside_a_wall(), true), 1),
    ];
    for (row, prepare, update, armings) in table {
        let mut stage = Stage::with_creature();
        prepare(&mut stage);
        let before = stage.leash_armings(CREATURE);
        update(&mut stage);
        assert_eq!(stage.leash_armings(CREATURE) - before, armings, "{row}");
        let paid_out = stage.mover(CREATURE).leash().map(|leash| leash.paid_out);
        assert_eq!(paid_out, (armings == 1).then_some(0.0), "{row}: it is anchored at the body, after the move");
    }
}

#[test]
fn r5_a_refused_teleport_stores_the_pose_and_a_rejected_one_keeps_the_old() {
    let mut stage = Stage::with_creature();
    stage.teleport(CREATURE, inside_a_wall());
    stage.assert_drawn_at(CREATURE, at(80.0, 20.0));

    stage.teleport(CREATURE, dungeon());
    assert_eq!((stage.position(CREATURE), stage.drawn(CREATURE, 0.0)), (dungeon(), None));
    assert!(stage.body(CREATURE).cells().is_empty(), "it is not invisible but solid");

    stage.teleport(CREATURE, at(85.0, 40.0));
    stage.load([DUNGEON]);
    stage.assert_drawn_at(CREATURE, at(85.0, 40.0));
}

#[test]
fn r6_the_resolved_cell_stands_over_the_wire_cell() {
    let mut stage = Stage::with_creature();
    stage.teleport(CREATURE, place(0xA9B4_0031, [154.612, 15.571, 94.162]));
    stage.assert_drawn_at(CREATURE, place(0xA9B4_0170, [154.612, 15.571, 94.025]));
}

#[test]
fn r7_a_teleported_runner_stands_idle_with_its_velocity_untouched() {
    for order in [doing(MotionCommand::RUN_FORWARD, 2.0), going_to(PLAYER)] {
        let mut stage = Stage::with_creature();
        stage.order(CREATURE, order);
        stage.run(2.5);
        stage.report(CREATURE, at(80.0, 50.0), true);
        stage.teleport(CREATURE, at(85.0, 40.0));
        assert_eq!(stage.body(CREATURE).velocity(), Vec3::ZERO);
        stage.run(1.0);
        stage.assert_drawn_at(CREATURE, at(85.0, 40.0));
        assert_eq!(stage.mover(CREATURE).intent().forward.command, MotionCommand::READY);
    }
    let mut stage = Stage::with_creature();
    throw_up(&mut stage);
    let velocity = stage.body(CREATURE).velocity();
    stage.teleport(CREATURE, above(at(85.0, 40.0), 5.0));
    assert_eq!(stage.body(CREATURE).velocity(), velocity);
}

#[test]
fn r8_drawing_and_collision_move_with_the_body_and_its_clock_runs_on() {
    let mut stage = Stage::with_creature();
    stage.order(CREATURE, doing(MotionCommand::WALK_FORWARD, 1.0));
    stage.run(1.0);
    stage.teleport(CREATURE, at(90.0, 8.0));
    stage.assert_drawn_at(CREATURE, at(90.0, 8.0));
    stage.hold(Controls { forward: 1, ..Controls::default() }, 1.5);
    assert!(stage.position(PLAYER).frame.origin.y < 7.2, "the player walks into it");

    stage.teleport(CREATURE, inside_a_wall());
    stage.order(CREATURE, doing(MotionCommand::WALK_FORWARD, 1.0));
    stage.run(1.0);
    assert!(stage.drawn(CREATURE, 1.0).unwrap().frame.origin.y > 10.0);
}

#[test]
fn r9_an_airborne_update_is_heard_but_moves_nothing() {
    let mut stage = Stage::with_creature();
    let heard = above(at(80.0, 30.0), 2.0);
    stage.report(CREATURE, heard, false);
    stage.run(1.0);
    stage.assert_drawn_at(CREATURE, at(80.0, 20.0));
    let (position, seconds) = stage.entities.get(CREATURE).unwrap().last_heard().unwrap();
    assert!(position == heard && (seconds - 1.0).abs() < 1e-4);
}

#[test]
fn an_updates_velocity_is_installed_and_a_jumping_runner_keeps_its_rise() {
    let mut stage = Stage::with_creature();
    stage.order(CREATURE, doing(MotionCommand::RUN_FORWARD, 1.0));
    stage.run(0.5);
    let velocity = Some(Vec3::new(0.0, 4.0, 5.0));
    let update = PositionUpdate { velocity, grounded: false, ..stage.update(CREATURE, at(80.0, 22.0)) };
    stage.send(ObjectMessage::UpdatePosition(update));
    stage.run(0.5);
    assert!((stage.position(CREATURE).frame.origin.z - 95.28).abs() < 0.05, "{}", stage.position(CREATURE));
}

#[test]
fn r10_nothing_of_an_update_reaches_the_instance_that_replaces_its_object() {
    let mut stage = Stage::with_creature();
    stage.report(CREATURE, at(80.0, 30.0), true);
    let mut successor = creature(CREATURE, at(85.0, 20.0));
    successor.physics.sequences = ObjectSequences { instance: 1, position: 9, teleport: 9, ..Default::default() };
    stage.create(successor);
    assert_eq!((stage.leash_armings(CREATURE), stage.mover(CREATURE).leash()), (0, None));
    stage.run(1.0);
    stage.assert_drawn_at(CREATURE, at(85.0, 20.0));
    assert_eq!(stage.take_log(), [""; 0]);
}

#[test]
fn r11_with_no_player_an_update_catches_up_and_arms_the_leash() {
    let mut stage = Stage::town();
    stage.create(creature(CREATURE, at(80.0, 20.0)));
    stage.report(CREATURE, at(80.0, 23.0), true);
    assert_eq!((stage.mover(CREATURE).queued_positions(), stage.leash_armings(CREATURE)), (1, 1));
    stage.run(1.0);
    assert_near(stage.position(CREATURE), at(80.0, 23.0), 0.05);
}

#[test]
fn r12_a_dropped_item_has_its_holders_cell() {
    let mut stage = Stage::with_creature();
    stage.create(item(ITEM, None));
    stage.wield(CREATURE, ITEM);
    stage.teleport(CREATURE, at(85.0, 40.0));
    assert_eq!(stage.position(ITEM).cell, at(85.0, 40.0).cell);
    stage.take_log();
    stage.report(ITEM, at(85.0, 42.0), true);
    assert_eq!((stage.take_log(), stage.entities.get(ITEM).unwrap().holder()), (vec![], None));
    stage.assert_drawn_at(ITEM, at(85.0, 42.0));
}

#[test]
fn r13_teardown_with_teleports_in_flight_leaves_nothing_behind() {
    let mut stage = Stage::with_creature();
    stage.create(creature(OTHER, at(90.0, 8.0)));
    stage.teleport(CREATURE, dungeon());
    stage.delete(CREATURE);
    stage.delete(OTHER);
    assert_eq!(stage.entities.physics.len(), 1);
    stage.hold(Controls { forward: 1, ..Controls::default() }, 2.0);
    assert!(stage.position(PLAYER).frame.origin.y > 9.0, "no shadow blocks the way");

    stage.teleport(PLAYER, dungeon());
    stage.report(ITEM, at(75.0, 5.0), true);
    stage.entities.clear();
    stage.load([DUNGEON]);
    assert!(stage.entities.physics.is_empty() && stage.entities.iter().count() == 0);
    assert_eq!(stage.entities.portal_space(), None);
    stage.create(item(ITEM, None));
    assert_eq!(stage.entities.get(ITEM).unwrap().position(), None, "the early update is forgotten too");
}

#[test]
fn r15_a_projectile_flies_by_itself_and_is_placed_with_no_hook_or_leash() {
    let mut stage = Stage::with_player();
    let mut bolt = item(ITEM, Some(above(at(80.0, 5.0), 0.3)));
    bolt.physics.setup = Some(DataId(0x0200_0003));
    bolt.physics.state = PhysicsState::from_bits_retain(0x2_0348);
    bolt.physics.velocity = Some(Vec3::Y * 15.0);
    stage.create(creature(CREATURE, at(80.0, 45.0)));
    stage.create(bolt);
    stage.run(1.0);
    assert_near(stage.position(ITEM), above(at(80.0, 20.0), 0.3), 0.01);

    stage.count(ITEM, |last| &mut last.teleport);
    stage.report(ITEM, above(at(80.0, 30.0), 0.5), false);
    stage.assert_drawn_at(ITEM, above(at(80.0, 30.0), 0.5));
    assert_eq!((stage.take_log(), stage.leash_armings(ITEM)), (vec![], 0));
    stage.run(2.0);
    assert_near(stage.position(ITEM), above(at(80.0, 44.4), 0.5), 0.5);
    assert_eq!(stage.body(ITEM).velocity(), Vec3::ZERO);
}
