//! Moving by command rather than by key: for scripts, and for following a friend.

use std::collections::VecDeque;

use glam::{Quat, Vec3};
use serde::Serialize;

use super::clock::TICKS_PER_SECOND;
use super::verb::first_word;
use super::{Game, Line, News, Outcome, Verb};
use crate::codec::ObjectId;
use crate::entity::{Controls, Entities, TICK};
use crate::space::{Position, heading_of};

/// How near counts as there, in metres. The fastest runner covers less than the first in a tick.
const NEAR_POINT: f32 = 0.5;
const NEAR_OBJECT: f32 = 2.0;

/// A follower steps where its leader stepped, so that it takes the same doors. It keeps this many footprints, a metre apart.
const MAX_FOOTPRINTS: usize = 256;

/// A walk is given up when it has come no nearer for this many ticks.
const PATIENCE: u32 = 4 * TICKS_PER_SECOND;

const MAX_SECONDS: f32 = 3600.0;

const RUN: Controls = Controls { forward: 1, sidestep: 0, turn: 0, run: true, jump: false };

#[derive(Debug, Clone, PartialEq, Serialize)]
#[serde(tag = "event", rename_all = "snake_case")]
pub enum Event {
    ErrandOver { outcome: Ending },
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Ending {
    Done,
    Blocked,
    OutOfSight,
    /// By `/cancel`, a teleport, death or the server walking the character.
    Stopped,
    /// By a key.
    Overridden,
}

pub(super) enum Errand {
    Hold { controls: Controls, ticks_left: u32 },
    GoTo { goal: Goal, progress: Progress },
    Follow { leader: ObjectId, footprints: VecDeque<Position>, progress: Progress },
}

#[derive(Clone, Copy)]
pub(super) enum Goal {
    Point(Position),
    Object(ObjectId),
}

#[derive(Default)]
pub(super) struct Progress {
    nearest: Option<f32>,
    ticks_no_nearer: u32,
}

impl Goal {
    fn position(self, entities: &Entities) -> Result<Position, Ending> {
        match self {
            Self::Point(position) => Ok(position),
            Self::Object(object) => entities.get(object).and_then(|object| object.position()).ok_or(Ending::OutOfSight),
        }
    }
}

impl Progress {
    /// Runs along `way`, for as long as that gets the character nearer.
    fn advance(&mut self, way: Vec3, entities: &mut Entities) -> Result<Controls, Ending> {
        self.ticks_no_nearer += 1;
        if self.nearest.is_none_or(|nearest| way.length() < nearest - 0.1) {
            *self = Self { nearest: Some(way.length()), ticks_no_nearer: 0 };
        }
        face(heading_of(way), entities);
        if self.ticks_no_nearer > PATIENCE { Err(Ending::Blocked) } else { Ok(RUN) }
    }
}

impl Errand {
    /// Whether it ends by itself, so that a script waits for it.
    pub fn is_finite(&self) -> bool {
        !matches!(self, Self::Follow { .. })
    }

    /// The keys to hold for the next tick.
    fn steer(&mut self, entities: &mut Entities) -> Result<Controls, Ending> {
        let here = here(entities).ok_or(Ending::Stopped)?;
        let way_to = |there: &Position| here.offset_to(there).with_z(0.0);
        match self {
            Self::Hold { controls, ticks_left } => {
                *ticks_left = ticks_left.checked_sub(1).ok_or(Ending::Done)?;
                Ok(*controls)
            }
            Self::GoTo { goal, progress } => {
                let way = way_to(&goal.position(entities)?);
                let near = if matches!(goal, Goal::Point(_)) { NEAR_POINT } else { NEAR_OBJECT };
                if way.length() < near { Err(Ending::Done) } else { progress.advance(way, entities) }
            }
            Self::Follow { leader, footprints, progress } => {
                let there = Goal::Object(*leader).position(entities)?;
                if footprints.back().is_none_or(|last| last.distance(&there) > 1.0) {
                    footprints.push_back(there);
                }
                let caught_up = here.distance(&there) < NEAR_OBJECT;
                while footprints.pop_front_if(|next| caught_up || way_to(next).length() < NEAR_POINT).is_some() {
                    *progress = Progress::default();
                }
                match footprints.front() {
                    _ if footprints.len() > MAX_FOOTPRINTS => Err(Ending::OutOfSight),
                    Some(next) => progress.advance(way_to(next), entities),
                    None => Ok(Controls::default()),
                }
            }
        }
    }
}

fn here(entities: &Entities) -> Option<Position> {
    entities.player()?.position()
}

fn face(heading: f32, entities: &mut Entities) {
    let turn = here(entities).map_or(0.0, |here| (heading - here.frame.heading() + 180.0).rem_euclid(360.0) - 180.0);
    // Each turn is reported to the server, so rounding errors are left alone.
    if turn.abs() > 0.5 {
        entities.turn_player(turn);
    }
}

impl Game {
    /// A key that moves the character ends any errand. Letting go of keys does not.
    pub(super) fn hold_keys(&mut self, controls: Controls) {
        if controls.is_moving() || controls.jump {
            self.end_errand(Ending::Overridden);
        }
        if self.errand.is_none() {
            self.entities.set_controls(controls);
        }
    }

    pub(super) fn end_errand(&mut self, outcome: Ending) {
        if self.errand.take().is_none() {
            return;
        }
        self.entities.set_controls(Controls::default());
        self.outbox.show(match outcome {
            Ending::Blocked => Some(Line::refusal("You stop, since something is in the way.")),
            Ending::OutOfSight => Some(Line::refusal("You stop, since you have lost sight of where you were going.")),
            Ending::Done | Ending::Stopped | Ending::Overridden => None,
        });
        self.outbox.emit(Event::ErrandOver { outcome });
    }

    fn begin_errand(&mut self, errand: Errand) -> Outcome {
        self.end_errand(Ending::Stopped);
        self.errand = Some(errand);
        Ok(())
    }
}

pub(super) fn hear(game: &mut Game, news: &News) {
    match (news, &mut game.errand) {
        (News::Tick, Some(errand)) => match errand.steer(&mut game.entities) {
            Ok(controls) => game.entities.set_controls(controls),
            // The stop is reported on the next tick. A script's next line must follow that, or be cancelled by it.
            Err(Ending::Done) if game.entities.controls() != Controls::default() => {
                *errand = Errand::Hold { controls: Controls::default(), ticks_left: 0 };
                game.entities.set_controls(Controls::default());
            }
            Err(ending) => game.end_errand(ending),
        },
        (News::Cancelled | News::Teleported | News::Died, _) => game.end_errand(Ending::Stopped),
        _ => {}
    }
}

pub(super) const VERBS: &[Verb] = &[
    Verb { names: &["goto"], usage: "OBJECT | CELL X Y Z", help: "run straight to an object or a place", run: go_to },
    Verb { names: &["follow"], usage: "[OBJECT]", help: "run after somebody until you press a key", run: follow },
    Verb { names: &["face"], usage: "OBJECT | DEGREES", help: "turn to an object, or clockwise from north", run: turn },
    Verb {
        names: &["step"],
        usage: "forward|back|left|right SECONDS [walk]",
        help: "move for so long",
        run: |game, text| step(game, text, false),
    },
    Verb {
        names: &["jump"],
        usage: "[forward|back|left|right] SECONDS [walk]",
        help: "charge a jump for so long, and jump",
        run: |game, text| step(game, text, true),
    },
    Verb {
        names: &["wait"],
        usage: "SECONDS",
        help: "stand still, and hold a script's next line back",
        run: |game, text| game.begin_errand(Errand::Hold { controls: Controls::default(), ticks_left: ticks(text)? }),
    },
];

fn go_to(game: &mut Game, text: &str) -> Outcome {
    let goal = goal(game, text)?;
    game.begin_errand(Errand::GoTo { goal, progress: Progress::default() })
}

fn follow(game: &mut Game, text: &str) -> Outcome {
    let leader = game.find_among(text, |object| object.position().is_some() && object.id() != game.player_id())?;
    game.begin_errand(Errand::Follow { leader, footprints: VecDeque::new(), progress: Progress::default() })
}

fn turn(game: &mut Game, text: &str) -> Outcome {
    let heading = match text.parse::<f32>().ok().filter(|degrees| degrees.is_finite()) {
        Some(degrees) => degrees,
        None => {
            let ends = here(&game.entities).zip(goal(game, text)?.position(&game.entities).ok());
            ends.map(|(here, there)| heading_of(here.offset_to(&there))).ok_or("That is nowhere in sight.")?
        }
    };
    face(heading, &mut game.entities);
    game.entities.report_position_now();
    game.route_entity_events();
    Ok(())
}

fn step(game: &mut Game, text: &str, jump: bool) -> Outcome {
    let (word, after) = first_word(text);
    let (forward, sidestep, rest) = match &*word {
        "forward" => (1, 0, after),
        "back" => (-1, 0, after),
        "left" => (0, -1, after),
        "right" => (0, 1, after),
        _ if jump => (0, 0, text),
        _ => return Err("Say which way, as in /step forward 1.5".into()),
    };
    let (seconds, pace) = first_word(rest);
    let run = match &*pace.to_lowercase() {
        "" | "run" => true,
        "walk" => false,
        _ => return Err("Only \"walk\" or \"run\" can follow the time.".into()),
    };
    let controls = Controls { forward, sidestep, turn: 0, run, jump };
    game.begin_errand(Errand::Hold { controls, ticks_left: ticks(&seconds)? })
}

fn ticks(seconds: &str) -> Outcome<u32> {
    let seconds = seconds.parse().ok().filter(|seconds| (0.0..=MAX_SECONDS).contains(seconds));
    Ok((seconds.ok_or("Give the time in seconds, from 0 to 3600.")? / TICK).round() as u32)
}

/// A place is in the form that `/loc` prints, with or without its brackets and rotation.
fn goal(game: &Game, text: &str) -> Outcome<Goal> {
    let mut words = text.split([' ', '[', ']']).filter(|word| !word.is_empty());
    let cell = words.next().and_then(|cell| cell.parse().ok());
    let numbers: Vec<f32> = words.map_while(|word| word.parse().ok()).collect();
    match cell.zip(numbers.first_chunk()).map(|(cell, &origin)| Position::new(cell, origin.into(), Quat::IDENTITY)) {
        Some(place) if place.is_valid() => Ok(Goal::Point(place)),
        Some(_) => Err("There is no such place.".into()),
        None => game.find_among(text, |object| object.position().is_some()).map(Goal::Object),
    }
}
