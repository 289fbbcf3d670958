use super::kit::{self, MAGIC, SITTING, SWING, Shown, WAVE};
use crate::codec::MotionCommand as C;
use crate::dat::{HookAction, HookDirection};
use crate::motion::interpreter::Interpreter;
use crate::motion::repertoire::key;
use crate::motion::{Controls, Intent, Motion, Refusal};

const DT: f32 = 1.0 / 30.0;

fn body() -> Interpreter {
    let mut body = Interpreter::default();
    body.set_repertoire(kit::repertoire(&kit::table(), &[]));
    body
}

fn doing(command: C) -> Intent {
    Intent { forward: Motion::new(command), ..Intent::default() }
}

/// Asserts which clips show, in order, over the next three seconds.
#[track_caller]
fn assert_plays(body: &mut Interpreter, expected: &[Shown]) {
    let mut shown: Vec<u32> = (0..90)
        .map(|_| {
            let (clip, _) = kit::read(body.pose(0.0).unwrap());
            body.advance(DT, &mut |_| {});
            clip
        })
        .collect();
    shown.dedup();
    assert_eq!(shown, expected.iter().map(|&shown| shown as u32).collect::<Vec<_>>(), "expected {expected:?}");
}

#[test]
fn an_action_plays_once_and_a_runner_stops_for_it() {
    let mut body = body();
    body.act(Motion::new(WAVE)).unwrap();
    assert_plays(&mut body, &[Shown::Wave, Shown::Idle]);
    body.set_intent(doing(C::RUN_FORWARD));
    assert_plays(&mut body, &[Shown::Start, Shown::Run]);
    body.act(Motion::new(WAVE)).unwrap();
    assert_plays(&mut body, &[Shown::Stop, Shown::Wave, Shown::Start, Shown::Run]);
}

#[test]
fn stances_with_no_link_between_them_go_by_way_of_the_default_one() {
    let mut body = body();
    body.set_intent(Intent::resting(C::HAND_COMBAT));
    assert_plays(&mut body, &[Shown::RaiseFists, Shown::Guard]);
    body.set_intent(Intent::resting(MAGIC));
    assert_plays(&mut body, &[Shown::LowerFists, Shown::RaiseWand, Shown::Chant]);
}

#[test]
fn a_swing_given_as_the_forward_command_ends_a_run_and_is_not_repeated_on_landing() {
    let mut body = body();
    body.set_intent(Intent { stance: C::HAND_COMBAT, ..doing(C::RUN_FORWARD) });
    body.skip_transitions();
    body.set_intent(Intent { stance: C::HAND_COMBAT, ..doing(SWING) });
    assert_plays(&mut body, &[Shown::Swing, Shown::Guard]);
    body.set_airborne(true);
    assert_plays(&mut body, &[Shown::Fall]);
    body.set_airborne(false);
    assert_plays(&mut body, &[Shown::Guard]);
}

#[test]
fn tapping_a_key_does_not_pile_up_starts_and_stops() {
    let mut body = body();
    for command in [C::RUN_FORWARD, C::READY].repeat(5).into_iter().chain([C::RUN_FORWARD]) {
        body.set_intent(doing(command));
    }
    assert_plays(&mut body, &[Shown::Start, Shown::Run]);
}

#[test]
fn death_interrupts_an_action_but_a_corpse_appears_already_dead() {
    let mut body = body();
    body.act(Motion::new(WAVE)).unwrap();
    body.set_intent(doing(C::DEAD));
    body.set_intent(Intent { turn: Some(1.0), ..doing(C::DEAD) });
    body.set_intent(doing(C::DEAD));
    assert_plays(&mut body, &[Shown::Collapse, Shown::Corpse]);

    let mut corpse = Interpreter::default();
    corpse.set_intent(doing(C::DEAD));
    corpse.set_repertoire(kit::repertoire(&kit::table(), &[]));
    assert_plays(&mut corpse, &[Shown::Corpse]);
}

#[test]
fn a_motion_that_the_table_lacks_leaves_the_body_at_rest() {
    let mut body = body();
    body.set_intent(doing(C::WALK_FORWARD));
    body.set_intent(doing(C::ON));
    assert_plays(&mut body, &[Shown::Idle]);
    assert_eq!(body.act(Motion::new(SWING)), Err(Refusal::Unable));
}

#[test]
fn hooks_fire_only_in_their_own_direction() {
    let sound = |sound| HookAction::SoundTable { sound };
    let hooks = [(2, HookDirection::FORWARD), (4, HookDirection::BOTH), (6, HookDirection::BACKWARD)]
        .map(|(frame, direction)| (Shown::Walk, frame, direction, sound(frame as u32)));
    for (speed, expected) in [(1.0, [2, 4]), (-1.0, [6, 4])] {
        let (mut body, mut fired) = (Interpreter::default(), Vec::new());
        body.set_repertoire(kit::repertoire(&kit::table(), &hooks));
        body.set_intent(Intent { forward: Motion { command: C::WALK_FORWARD, speed }, ..Intent::default() });
        body.advance(0.39, &mut |action| fired.push(*action));
        assert_eq!(fired, expected.map(sound));
    }
}

#[test]
fn the_drawn_pose_moves_on_between_steps_and_meets_the_next_one() {
    let mut body = body();
    body.act(Motion::new(WAVE)).unwrap();
    let drawn = |body: &Interpreter, ahead| body.pose(ahead).unwrap().part(0).unwrap().origin;
    assert!((drawn(&body, 0.02).y - 0.5).abs() < 1e-4);
    for _ in 0..30 {
        let foreseen = drawn(&body, DT);
        body.advance(DT, &mut |_| {});
        assert!(foreseen.abs_diff_eq(drawn(&body, 0.0), 1e-3));
    }
}

#[test]
fn a_player_cannot_jump_seated_or_emote_in_combat_or_in_the_air() {
    let mut body = body();
    assert_eq!((body.permits_jump(), body.permits(WAVE)), (Ok(()), Ok(())));
    body.set_intent(doing(SITTING));
    assert_eq!(body.permits_jump(), Err(Refusal::Posture));
    body.set_intent(Intent::resting(C::HAND_COMBAT));
    assert_eq!([WAVE, SITTING].map(|command| body.permits(command)), [Err(Refusal::InCombat); 2]);
    (0..6).for_each(|_| body.act(Motion::new(SWING)).unwrap());
    assert_eq!(body.permits(SWING), Err(Refusal::Busy));
    body.set_airborne(true);
    assert_eq!([body.permits_jump(), body.act(Motion::new(SWING))], [Err(Refusal::Airborne); 2]);
}

#[test]
fn a_running_sidestep_is_capped_and_a_diagonal_is_no_faster_than_a_run() {
    let keys = Controls { forward: 1, sidestep: -1, turn: -1, run: true, jump: false };
    let intent = Intent::of(keys, C::NON_COMBAT, 3.0, 1.0);
    assert_eq!((intent.forward.speed, intent.sidestep, intent.turn), (3.0, Some(-3.0), Some(-1.5)));
    assert!((intent.velocity(3.0).length() - 12.0).abs() < 1e-4);
}

#[test]
fn wild_ranges_and_rates_in_a_table_cost_bounded_work() {
    for (low_frame, high_frame, frame_rate) in [(7, 2, 1e30), (-5, 900, -1e30), (900, -1, f32::NAN), (0, 0, 1e-30)] {
        let mut table = kit::table();
        let clip = &mut table.cycles.get_mut(&key(C::NON_COMBAT, C::READY)).unwrap().clips[0];
        (clip.low_frame, clip.high_frame, clip.frame_rate) = (low_frame, high_frame, frame_rate);
        let mut body = Interpreter::default();
        body.set_repertoire(kit::repertoire(&table, &[]));
        assert!((0..10).all(|_| body.advance(DT, &mut |_| {}).is_valid() && body.pose(DT).is_some()));
    }
}

#[test]
fn a_flood_of_actions_keeps_a_short_queue() {
    let mut body = body();
    (0..1000).for_each(|_| body.act(Motion::new(WAVE)).unwrap());
    assert_eq!(body.pending().count(), 63);
}
