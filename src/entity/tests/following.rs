//! One client plays at random, and another follows it from the reports alone, relayed late as ACE relays them.

use std::collections::VecDeque;

use super::stage::*;
use crate::motion::Intent;

const SEEN: ObjectId = ObjectId(0x5000_0002);
const ABILITIES: Abilities = Abilities { run_skill: 150, jump_skill: 150, load: 0.0 };

fn relay(watcher: &mut Stage, action: MovementAction, keys: Controls, facing: Quat) {
    match action {
        MovementAction::MoveToState(state) => {
            let Intent { forward, sidestep, turn, .. } =
                Intent::of(keys, MotionCommand::NON_COMBAT, ABILITIES.run_rate(), 1.0);
            let motion = InterpretedMotion {
                forward: Some(forward.command.index()),
                forward_speed: Some(forward.speed),
                sidestep: sidestep.map(|_| MotionCommand::SIDESTEP_RIGHT.index()),
                sidestep_speed: sidestep,
                turn: turn.map(|_| MotionCommand::TURN_RIGHT.index()),
                turn_speed: turn,
                ..Default::default()
            };
            let kind = MovementKind::Interpreted { state: motion, stick_to: None };
            watcher.relay(SEEN, Movement { kind, standing_long_jump: state.standing_long_jump, style: 0 }, true);
            watcher.report(SEEN, state.position, state.contact);
        }
        MovementAction::AutonomousPosition(report) => watcher.report(SEEN, report.position, report.contact),
        MovementAction::Jump(jump) => watcher.launch(SEEN, facing * jump.velocity),
        _ => {}
    }
}

#[test]
fn a_remote_body_converges_on_where_its_player_stops() {
    let starts = [at(84.0, 30.0), at(140.0, 40.0), place(0xA9B4_0171, [157.5, 12.0, 94.025]), dungeon()];
    for seed in 0..24 {
        let (mut random, start) = (fastrand::Rng::with_seed(seed), starts[seed as usize % starts.len()]);
        let [mut player, mut watcher] = [Stage::town(), Stage::town()];
        player.load([DUNGEON]);
        watcher.load([DUNGEON]);
        player.log_in(creature(PLAYER, start));
        player.entities.set_abilities(ABILITIES);
        watcher.create(creature(SEEN, start));

        let (mut in_flight, mut keys, delay) = (VecDeque::new(), Controls::default(), random.u32(0..12));
        for tick in 0..26 * 30 {
            if tick >= 20 * 30 {
                keys = Controls::default();
            } else if random.u8(..20) == 0 {
                let [forward, sidestep, turn] = [random.i8(-1..=2).min(1), random.i8(-1..=1), random.i8(-1..=1)];
                keys = Controls { forward, sidestep, turn, run: random.bool(), jump: random.u8(..5) == 0 };
            }
            player.hold(keys, TICK);
            let here = player.position(PLAYER);
            in_flight.extend(player.take_sent().into_iter().map(|(_, action)| (tick + delay, action, keys, here)));
            while let Some((_, action, keys, sent_from)) = in_flight.pop_front_if(|(due, ..)| *due <= tick) {
                player.report(PLAYER, sent_from, true);
                relay(&mut watcher, action, keys, sent_from.frame.rotation);
            }
            watcher.tick();
        }
        let (truth, seen) = (player.position(PLAYER), watcher.position(SEEN));
        assert!(player.body(PLAYER).on_walkable() && watcher.body(SEEN).on_walkable(), "seed {seed}");
        assert!(truth.distance(&seen) < 0.21, "seed {seed}: {seen} is not {truth}");
    }
}
