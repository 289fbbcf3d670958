//! The player's keys, reports and corrections.

use super::stage::*;
use crate::motion::Refusal;

const STILL: Controls = Controls { forward: 0, sidestep: 0, turn: 0, run: false, jump: false };
pub const RUN: Controls = Controls { forward: 1, run: true, ..STILL };
const JUMP: Controls = Controls { jump: true, ..STILL };
const ATHLETE: Abilities = Abilities { run_skill: 200, jump_skill: 300, load: 0.0 };

fn states(sent: &[(u64, MovementAction)]) -> Vec<(u64, &MoveToState)> {
    sent.iter()
        .filter_map(|(tick, action)| match action {
            MovementAction::MoveToState(state) => Some((*tick, &**state)),
            _ => None,
        })
        .collect()
}

fn positions(sent: &[(u64, MovementAction)]) -> Vec<(u64, PositionReport)> {
    let report = |(tick, action): &(u64, _)| match action {
        MovementAction::AutonomousPosition(report) => Some((*tick, *report)),
        _ => None,
    };
    sent.iter().filter_map(report).collect()
}

fn jumps(sent: &[(u64, MovementAction)]) -> Vec<Jump> {
    sent.iter()
        .filter_map(|(_, action)| if let MovementAction::Jump(jump) = action { Some(*jump) } else { None })
        .collect()
}

#[test]
fn each_change_of_keys_is_reported_once_as_raw_commands() {
    let mut stage = Stage::with_player();
    stage.entities.set_abilities(ATHLETE);
    stage.hold(RUN, 0.5);
    stage.hold(Controls { forward: -1, sidestep: -1, turn: -1, ..STILL }, 0.5);
    stage.hold(STILL, 0.5);
    let running =
        RawMotion { hold_key: Some(HoldKey::RUN), forward: Some(MotionCommand::WALK_FORWARD), ..Default::default() };
    let backing = RawMotion {
        forward: Some(MotionCommand::WALK_BACKWARDS),
        sidestep: Some(MotionCommand::SIDESTEP_LEFT),
        turn: Some(MotionCommand::TURN_LEFT),
        ..Default::default()
    };
    let sent = stage.take_sent();
    let motions: Vec<_> = states(&sent).iter().map(|(_, state)| state.motion.clone()).collect();
    assert_eq!(motions, [running, backing, RawMotion::default()]);
}

#[test]
fn a_key_that_is_let_go_while_hidden_does_not_stay_down() {
    let mut stage = Stage::with_player();
    stage.hold(RUN, 0.5);
    stage.set_state(PLAYER, SOLID | PhysicsState::HIDDEN);
    stage.hold(STILL, 0.5);
    stage.set_state(PLAYER, SOLID);
    stage.tick();
    assert_eq!(stage.mover(PLAYER).intent().forward.command, MotionCommand::READY);
}

#[test]
fn a_player_who_is_described_afresh_keeps_running() {
    let mut stage = Stage::with_player();
    stage.hold(RUN, 0.5);
    stage.send(ObjectMessage::ObjectUpdate(Box::new(creature(PLAYER, at(80.0, 5.0)))));
    stage.run(1.0);
    assert_near(stage.position(PLAYER), at(80.0, 8.5), 1.0);
}

#[test]
fn position_is_reported_each_second_and_at_each_new_cell_but_never_at_rest() {
    let mut stage = Stage::with_player();
    stage.run(3.0);
    assert_eq!(stage.take_sent(), []);
    stage.hold(RUN, 6.5);
    let reports = positions(&stage.take_sent());
    let mut cell_changes = 0;
    for pair in reports.windows(2) {
        let [(before, was), (now, is)] = pair else { unreachable!() };
        let new_cell = was.position.cell != is.position.cell;
        assert!(if new_cell { now - before < 30 } else { now - before == 30 }, "{pair:?}");
        cell_changes += usize::from(new_cell);
    }
    assert_eq!((cell_changes, reports.len() >= 7), (1, true));
    let log = stage.take_log();
    assert!(
        log.len() == 1
            && log[0].starts_with("[cell-transit] guid=0x50000001 old=0xA9B40019 new=0xA9B4001A pos=(90.000,24.")
    );
    assert!(log[0].ends_with(",94.005) reason=move"), "{log:?}");
}

#[test]
fn new_ground_is_reported_at_once() {
    let mut stage = Stage::bare(None);
    stage.load(LandblockId(0xAAB3).within(1));
    stage.log_in(creature(PLAYER, place(0xAAB3_001B, [82.289, 66.595, 112.64])));
    stage.entities.turn_player(260.0);
    stage.hold(RUN, 0.5);
    let (mut seen, mut reported) = (0, 0);
    for _ in 0..200 {
        let ground =
            |stage: &Stage| (stage.position(PLAYER).cell, stage.body(PLAYER).contact().map(|on| on.plane.normal));
        let (cell, normal) = ground(&stage);
        stage.take_sent();
        stage.tick();
        if stage.body(PLAYER).on_walkable() && ground(&stage).0 == cell && ground(&stage).1 != normal {
            seen += 1;
            reported += positions(&stage.take_sent()).len();
        }
    }
    assert!(seen > 0 && reported == seen, "{reported} of {seen}");
}

#[test]
fn turning_by_mouse_shows_at_once_and_is_reported_twice_a_second() {
    let mut stage = Stage::with_player();
    stage.hold(RUN, 1.0);
    stage.take_sent();
    stage.entities.turn_player(10.0);
    assert!((stage.drawn(PLAYER, 0.0).unwrap().frame.heading() - 10.0).abs() < 1e-3);
    for _ in 0..60 {
        stage.entities.turn_player(-0.5);
        stage.tick();
    }
    let ticks: Vec<_> = states(&stage.take_sent()).iter().map(|(tick, _)| *tick).collect();
    assert!(ticks.len() == 4 && ticks.windows(2).all(|pair| pair[1] - pair[0] == 15), "{ticks:?}");
}

#[test]
fn a_jump_is_sent_once_on_release_and_nothing_is_reported_from_the_air() {
    let mut stage = Stage::with_player();
    stage.entities.set_abilities(ATHLETE);
    stage.hold(RUN, 0.5);
    stage.hold(Controls { jump: true, ..RUN }, 0.5);
    assert!((stage.entities.jump_charge().unwrap() - 0.5).abs() < 1e-4 && jumps(&stage.take_sent()).is_empty());
    stage.hold(RUN, 1.2);
    let sent = stage.take_sent();
    let [jump] = jumps(&sent)[..] else { panic!("{sent:?}") };
    assert!(
        (jump.extent - 0.5).abs() < 1e-4 && jump.velocity.abs_diff_eq(Vec3::new(0.0, 9.5, 6.425), 1e-2),
        "{jump:?}"
    );
    assert!(positions(&sent).is_empty() && !stage.body(PLAYER).on_walkable());
    stage.launch(PLAYER, Vec3::Z * 6.0);
    stage.run(0.3);
    assert!(stage.body(PLAYER).on_walkable(), "the server's echo does not launch it again");
}

#[test]
fn a_jump_charged_from_a_standstill_is_aimed_by_the_keys() {
    let mut stage = Stage::with_player();
    stage.hold(JUMP, 0.2);
    stage.hold(Controls { jump: true, ..RUN }, 2.0);
    stage.assert_drawn_at(PLAYER, at(90.0, 5.0));
    stage.hold(RUN, 0.1);
    let sent = stage.take_sent();
    assert_eq!(states(&sent).iter().map(|(_, state)| state.standing_long_jump).collect::<Vec<_>>(), [true, false]);
    assert_eq!((jumps(&sent)[0].extent, jumps(&sent)[0].velocity.y), (1.0, 4.0));
}

#[test]
fn a_tap_between_ticks_jumps_but_not_in_the_air_or_overloaded() {
    let mut stage = Stage::with_player();
    for (load, refusal) in [(2.0, Some(Refusal::Overloaded)), (0.0, None), (0.0, Some(Refusal::Airborne))] {
        stage.entities.set_abilities(Abilities { load, ..ATHLETE });
        stage.entities.set_controls(JUMP);
        stage.hold(STILL, 0.1);
        assert_eq!(jumps(&stage.take_sent()).len(), usize::from(refusal.is_none()));
        assert!(refusal.is_none_or(|refusal| stage.saw(&Event::Refused(refusal))));
    }
}

/// Runs in circles for 53 s, which at 9.5 m/s is 500 m. Returns how far the player got.
fn run_laps(stage: &mut Stage, echo: bool) -> f32 {
    stage.entities.set_abilities(ATHLETE);
    stage.teleport(PLAYER, at(78.0, 30.0));
    stage.run(4.2);
    stage.entities.set_controls(Controls { turn: 1, ..RUN });
    let step = |_| {
        let before = stage.position(PLAYER);
        stage.tick();
        let after = stage.position(PLAYER);
        for (_, report) in positions(&stage.take_sent()).into_iter().filter(|_| echo) {
            stage.report(PLAYER, report.position, true);
        }
        before.distance(&after)
    };
    (0..53 * 30).map(step).sum()
}

#[test]
fn r16_echoes_keep_the_leash_slack_for_500_metres_and_silence_stops_the_player() {
    let distance = run_laps(&mut Stage::with_player(), true);
    assert!(distance > 500.0, "{distance}");

    let mut stage = Stage::with_player();
    assert!((49.0..50.1).contains(&run_laps(&mut stage, false)));
    stage.hold(JUMP, 0.1);
    stage.hold(STILL, 0.1);
    assert!(stage.saw(&Event::Refused(Refusal::Leashed)));
}

#[test]
fn r16_echoes_of_position_and_motion_never_move_the_player() {
    let mut stage = Stage::with_player();
    stage.report(PLAYER, at(90.0, 12.0), true);
    stage.relay(PLAYER, Movement { kind: doing(MotionCommand::RUN_FORWARD, 2.0), ..Default::default() }, true);
    assert!((stage.mover(PLAYER).leash().unwrap().paid_out - 7.0).abs() < 1e-3);
    stage.run(1.0);
    stage.assert_drawn_at(PLAYER, at(90.0, 5.0));
}

#[test]
fn r15_a_forced_position_keeps_heading_and_velocity_and_is_answered_at_once() {
    let mut stage = Stage::with_player();
    stage.entities.turn_player(45.0);
    stage.hold(JUMP, 0.1);
    stage.hold(STILL, 0.1);
    stage.take_sent();
    let velocity = stage.body(PLAYER).velocity();
    let to = above(at(80.0, 30.0), 5.0);
    let sequences = PositionSequences { force_position: 1, ..Default::default() };
    stage.send(ObjectMessage::UpdatePosition(PositionUpdate {
        object: PLAYER,
        position: to,
        sequences,
        ..Default::default()
    }));
    stage.assert_drawn_at(PLAYER, to);
    assert!((stage.position(PLAYER).frame.heading() - 45.0).abs() < 1e-3 && velocity.z > 1.0);
    assert_eq!((stage.body(PLAYER).velocity(), stage.leash_armings(PLAYER)), (velocity, 0));
    let [(_, answer)] = positions(&stage.take_sent())[..] else { panic!() };
    assert_eq!((answer.position, answer.sequences.force_position), (stage.position(PLAYER), 1));
}

#[test]
fn a_walk_that_the_server_orders_is_reported_by_position_alone() {
    let mut stage = Stage::with_creature();
    stage.hold(RUN, 0.1);
    stage.take_sent();
    stage.order(PLAYER, going_to(CREATURE));
    stage.run(0.5);
    stage.hold(STILL, 7.0);
    let sent = stage.take_sent();
    assert!(stage.saw(&Event::ServerTookControl) && states(&sent).is_empty());
    let (_, last) = *positions(&sent).last().unwrap();
    assert_near(last.position, at(80.0, 20.0), 2.0 * stage.body(PLAYER).radius() + 0.6);
    assert_eq!(last.sequences.server_control, 1);
}

#[test]
fn a_key_or_a_wall_ends_a_walk_that_the_server_ordered() {
    let mut stage = Stage::with_creature();
    stage.order(PLAYER, going_to(CREATURE));
    stage.run(1.0);
    stage.hold(Controls { sidestep: 1, ..STILL }, 0.1);
    assert!(!stage.mover(PLAYER).is_approaching() && states(&stage.take_sent()).len() == 1);

    stage.teleport(PLAYER, at(80.0, 18.0));
    stage.hold(STILL, 4.2);
    let parameters = MoveParameters::default();
    stage.order(PLAYER, MovementKind::MoveToPosition { origin: origin(at(80.0, 30.0)), parameters, run_rate: 1.0 });
    stage.run(9.0);
    assert!(stage.mover(PLAYER).is_approaching());
    stage.run(3.0);
    assert!(!stage.mover(PLAYER).is_approaching());
}

#[test]
fn held_keys_resume_after_a_change_of_stance_and_do_nothing_in_death() {
    let mut stage = Stage::town();
    let mut player = creature(PLAYER, at(90.0, 5.0));
    player.physics.motion_table = Some(KIT);
    stage.log_in(player);
    stage.hold(RUN, 1.0);
    stage.take_sent();
    stage.relay(PLAYER, Movement { style: MotionCommand::HAND_COMBAT.index(), ..Default::default() }, false);
    stage.run(0.5);
    assert!(states(&stage.take_sent()).is_empty());
    stage.run(0.5);
    assert_eq!(states(&stage.take_sent())[0].1.motion.style, Some(MotionCommand::HAND_COMBAT));

    stage.order(PLAYER, doing(MotionCommand::DEAD, 1.0));
    stage.hold(Controls { turn: 1, ..RUN }, 2.0);
    assert!(states(&stage.take_sent()).is_empty());
    stage.teleport(PLAYER, at(80.0, 5.0));
    stage.run(5.0);
    assert_eq!(stage.mover(PLAYER).intent().forward.command, MotionCommand::RUN_FORWARD);
}

#[test]
fn an_emote_and_a_posture_play_and_are_reported() {
    let mut stage = Stage::town();
    let mut player = creature(PLAYER, at(90.0, 5.0));
    player.physics.motion_table = Some(KIT);
    stage.log_in(player);
    stage.entities.perform(kit::WAVE);
    stage.entities.perform(kit::SITTING);
    stage.run(0.1);
    assert!(stage.mover(PLAYER).is_busy());
    stage.hold(RUN, 0.1);
    let sent = stage.take_sent();
    let [(_, wave), (_, sit), (_, run)] = states(&sent)[..] else { panic!("{sent:?}") };
    assert_eq!(wave.motion.actions, [MotionAction { command: 0x87, stamp: 1, autonomous: true, speed: 1.0 }]);
    assert_eq!([sit, run].map(|state| state.motion.forward), [Some(kit::SITTING), Some(MotionCommand::WALK_FORWARD)]);
}

#[test]
fn players_pass_through_each_other_until_both_turn_killer() {
    let rival = ObjectId(0x5000_0002);
    for (statuses, blocked) in [([0x2, 0x2], false), ([0x40, 0x4], false), ([0x40, 0x40], true), ([0x2, 0x20], true)] {
        let mut stage = Stage::with_player();
        stage.create(creature(rival, at(90.0, 8.0)));
        stage.entities.set_killer_status(PLAYER, statuses[0]);
        stage.entities.set_killer_status(rival, statuses[1]);
        stage.hold(RUN, 2.0);
        assert_eq!(stage.position(PLAYER).frame.origin.y < 8.0, blocked, "{statuses:?}");
    }
}

#[test]
fn what_is_drawn_has_no_seam_between_ticks_or_landblocks() {
    let mut stage = Stage::with_player();
    stage.entities.turn_player(180.0);
    stage.entities.set_controls(RUN);
    for _ in 0..90 {
        let end = stage.drawn(PLAYER, 1.0).unwrap();
        stage.tick();
        let [start, middle] = [0.0, 0.5].map(|blend| stage.drawn(PLAYER, blend).unwrap());
        assert_near(start, end, 1e-3);
        assert!((2.0 * start.distance(&middle) - start.distance(&stage.drawn(PLAYER, 1.0).unwrap())).abs() < 1e-3);
    }
    assert_eq!(stage.position(PLAYER).cell.landblock(), LandblockId(0xA9B3));
}

#[test]
fn a_steady_run_is_drawn_at_a_steady_pace_and_stands_still_at_an_obstacle() {
    let mut stage = Stage::town();
    let mut player = creature(PLAYER, at(80.0, 5.0));
    player.physics.motion_table = Some(KIT);
    stage.log_in(player);
    stage.create(creature(CREATURE, at(80.0, 30.0)));
    stage.entities.set_abilities(Abilities { run_skill: 60, ..ATHLETE });
    // The shortest and the longest step of the next second, of the body and as drawn.
    let spans = |stage: &mut Stage| {
        let mut spans = [(f32::MAX, 0.0f32); 2];
        for _ in 0..30 {
            let places = |stage: &Stage| [stage.position(PLAYER), stage.drawn(PLAYER, 1.0).unwrap()];
            let before = places(stage);
            stage.tick();
            for ((span, before), after) in spans.iter_mut().zip(before).zip(places(stage)) {
                *span = (span.0.min(before.distance(&after)), span.1.max(before.distance(&after)));
            }
        }
        spans
    };
    stage.hold(RUN, 1.0);
    let [body, drawn] = spans(&mut stage);
    assert!(body.1 > 1.9 * body.0 && drawn.1 < 1.01 * drawn.0, "{body:?} {drawn:?}");
    stage.run(4.0);
    assert!(spans(&mut stage)[1].1 < 1e-3);
}
