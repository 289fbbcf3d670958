//! The entity runtime inside a whole game, after a recorded login to ACE. Its rules are tested in `src/entity/tests`.

use std::time::Duration;

use acdream::entity::Controls;
use acdream::game::Command;
use acdream::protocol::{ClientMessage, Message};
use acdream::space::Position;

use crate::allocations;
use crate::harness::Harness;

const STILL: Controls = Controls { forward: 0, sidestep: 0, turn: 0, run: true, jump: false };
const RUN: Controls = Controls { forward: 1, ..STILL };

/// Each is held for a second.
const KEYS: [Controls; 8] = [
    RUN,
    Controls { turn: 1, ..RUN },
    Controls { jump: true, ..RUN },
    Controls { turn: -1, ..RUN },
    Controls { sidestep: 1, turn: -1, ..RUN },
    Controls { forward: -1, run: false, ..STILL },
    STILL,
    STILL,
];

struct Run {
    /// Where the player is at the end of each second.
    marks: Vec<Position>,
    sent: Vec<ClientMessage>,
    /// Where it is drawn in each frame.
    drawn: Vec<Position>,
}

fn play_at(frames_a_second: u32) -> Run {
    let mut harness = Harness::in_world();
    harness.sent.clear();
    let (mut marks, mut drawn) = (Vec::new(), Vec::new());
    let time_of = |frame: u32| Duration::from_secs(frame.into()) / frames_a_second;
    for keys in KEYS {
        harness.game.command(Command::Hold(keys));
        for frame in 0..frames_a_second {
            harness.game.advance(time_of(frame + 1) - time_of(frame));
            harness.wait(0.0);
            drawn.push(harness.game.entities().player().unwrap().figure(harness.game.blend()).unwrap().position);
        }
        marks.extend(harness.game.entities().player().unwrap().position());
    }
    Run { marks, sent: harness.sent, drawn }
}

#[test]
fn movement_and_its_reports_are_the_same_at_any_frame_rate() {
    let at_30 = play_at(30);
    assert!(at_30.marks[0].distance(&at_30.marks[7]) > 5.0 && at_30.sent.iter().any(|sent| sent.name() == "Jump"));
    for run in [60, 144].map(play_at) {
        assert_eq!((&run.marks, &run.sent), (&at_30.marks, &at_30.sent));
    }
}

#[test]
fn at_144_frames_a_second_every_frame_shows_its_share_of_a_step() {
    let steps = |run: Run| run.drawn.windows(2).map(|pair| pair[0].distance(&pair[1])).collect::<Vec<_>>();
    let (by_tick, by_frame) = (steps(play_at(30)), steps(play_at(144)));
    let longest = |steps: &[f32]| steps.iter().copied().fold(0.0, f32::max);
    assert!(longest(&by_frame) < 1.25 * longest(&by_tick) * 30.0 / 144.0);
    // The jump ends against a wall, a little before the fourth second does.
    let stops = Vec::from_iter((144..4 * 144 - 36).filter(|&frame| by_frame[frame] == 0.0));
    assert!(stops.is_empty(), "a running player stood for frames {stops:?}");
}

#[test]
fn ticking_and_drawing_a_running_player_allocate_nothing() {
    let mut harness = Harness::in_world();
    harness.game.command(Command::Hold(Controls { turn: 1, ..RUN }));
    harness.wait(3.0);
    let mut allocations = 0;
    for _ in 0..90 {
        allocations += allocations::made_by(|| {
            harness.game.advance(harness.game.until_next_tick());
            assert!(harness.game.entities().figures(0.5).all(|figure| figure.part(0).is_valid()));
        });
        harness.wait(0.0);
    }
    assert_eq!(allocations, 0);
}
