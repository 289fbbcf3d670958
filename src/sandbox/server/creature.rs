//! Creatures that wander, chase or teleport.

use super::realm::{Realm, TICK};
use super::thing::Thing;
use super::using::origin_of;
use crate::codec::{MotionCommand, ObjectId};
use crate::motion::ApproachFlags;
use crate::protocol::{MoveParameters, MovementKind, ObjectMessage};
use crate::sandbox::world::Behaviour;
use crate::space::{Position, heading_of, rotation_to_heading};

/// The gap, in metres, that its quarry must open before a chaser that has caught up runs again.
const LETS_GO_UNTIL: f32 = 1.5;
/// How far from its home, in metres, a chaser goes after a player who has attacked it.
const LEASH: f32 = 45.0;

/// Speeds are in metres a tick, and `next` indexes the list beside it.
pub enum Creature {
    Wanderer { route: Vec<Position>, next: usize, speed: f32 },
    Teleporter { spots: Vec<Position>, next: usize, pause_ticks: u32, waited: u32 },
    Chaser(Chaser),
}

pub struct Chaser {
    home: Position,
    range: f32,
    speed: f32,
    doing: Pursuit,
}

#[derive(Clone, Copy, PartialEq)]
enum Pursuit {
    Waiting,
    Chasing(ObjectId),
    Beside(ObjectId),
    Returning,
}

/// A player that a chaser could go after.
struct Quarry {
    id: ObjectId,
    position: Position,
    /// From the chaser's edge to its own.
    gap: f32,
}

impl Realm {
    pub fn move_creatures(&mut self) {
        let mut creatures = std::mem::take(&mut self.creatures);
        for (&id, creature) in &mut creatures {
            match creature {
                Creature::Wanderer { route, next, speed } => {
                    self.change(id, |thing| thing.move_to(follow(route, next, thing.position, *speed), true));
                }
                Creature::Teleporter { spots, next, pause_ticks, waited } => {
                    *waited = (*waited + 1) % *pause_ticks;
                    if *waited == 0 {
                        self.change(id, |thing| {
                            thing.begin_teleport();
                            thing.move_to(spots[*next], true)
                        });
                        *next = (*next + 1) % spots.len();
                    }
                }
                Creature::Chaser(chaser) => {
                    let quarry = self.quarry_of(chaser, &self.things[&id]);
                    if quarry.is_none() {
                        self.foes.entry(id).and_modify(|foe| foe.grudge = None);
                    }
                    let news = self.things.get_mut(&id).and_then(|thing| chaser.pursue(thing, quarry));
                    news.into_iter().for_each(|news| self.show(id, news));
                    if let Pursuit::Beside(quarry) = chaser.doing {
                        self.harry(id, quarry);
                    }
                }
            }
        }
        self.creatures = creatures;
    }

    /// The nearest player on its ground.
    fn quarry_of(&self, chaser: &Chaser, body: &Thing) -> Option<Quarry> {
        let grudge = self.foes.get(&body.id()).and_then(|foe| foe.grudge);
        let range = |player: &Thing| if grudge == Some(player.id()) { LEASH } else { chaser.range };
        let players = self.players.keys().map(|id| &self.things[id]);
        players
            .filter(|player| player.position.distance(&chaser.home) < range(player))
            .filter(|player| player.position.cell.is_outdoor() == chaser.home.cell.is_outdoor())
            .filter(|player| !player.is_hidden() && !self.sheets[&player.id()].is_dead())
            .map(|player| Quarry { id: player.id(), position: player.position, gap: body.gap(player) })
            .min_by(|a, b| a.gap.total_cmp(&b.gap))
    }
}

impl Creature {
    /// `None` for one that only stands. Speeds are in metres a second.
    pub fn new(thing: &mut Thing, behaviour: Behaviour, walk_speed: f32, run_speed: f32) -> Option<Self> {
        let tick = TICK.as_secs_f32();
        match behaviour {
            Behaviour::Wander { route } if !route.is_empty() => {
                thing.hold(MotionCommand::WALK_FORWARD);
                Some(Self::Wanderer { route, next: 0, speed: walk_speed * tick })
            }
            Behaviour::Teleport { spots, seconds } if !spots.is_empty() => {
                let next = spots.iter().position(|spot| *spot != thing.position).unwrap_or(0);
                Some(Self::Teleporter { spots, next, pause_ticks: ((seconds / tick).round() as u32).max(1), waited: 0 })
            }
            Behaviour::Chase { range } => Some(Self::Chaser(Chaser {
                home: thing.position,
                range,
                speed: run_speed * tick,
                doing: Pursuit::Waiting,
            })),
            _ => None,
        }
    }
}

impl Chaser {
    /// One tick, which either changes its mind or moves it.
    fn pursue(&mut self, thing: &mut Thing, quarry: Option<Quarry>) -> Option<ObjectMessage> {
        let mut parameters = MoveParameters::default();
        parameters.flags |= ApproachFlags::CHARGE.bits();
        match (self.doing, quarry) {
            (Pursuit::Waiting, None) => None,
            (Pursuit::Beside(id), Some(quarry)) if id == quarry.id && quarry.gap < LETS_GO_UNTIL => None,
            (Pursuit::Chasing(id), Some(quarry)) if id == quarry.id => {
                let left = quarry.gap - parameters.distance_to_object;
                self.run(thing, &quarry.position, left, Pursuit::Beside(id))
            }
            (Pursuit::Returning, None) => {
                self.run(thing, &self.home.clone(), thing.position.distance(&self.home), Pursuit::Waiting)
            }
            (_, Some(Quarry { id, position, .. })) => {
                self.doing = Pursuit::Chasing(id);
                Some(thing.order(MovementKind::MoveToObject {
                    target: id,
                    origin: origin_of(&position),
                    parameters,
                    run_rate: 1.0,
                }))
            }
            (_, None) => {
                self.doing = Pursuit::Returning;
                Some(thing.order(MovementKind::MoveToPosition {
                    origin: origin_of(&self.home),
                    parameters,
                    run_rate: 1.0,
                }))
            }
        }
    }

    /// Covers up to `left` metres towards `goal` over level ground, and when none is left goes on to `then`.
    fn run(&mut self, thing: &mut Thing, goal: &Position, left: f32, then: Pursuit) -> Option<ObjectMessage> {
        if left <= self.speed {
            self.doing = then;
        }
        let direction = thing.position.offset_to(goal).with_z(0.0).try_normalize()?;
        let origin = thing.position.frame.origin + direction * left.clamp(0.0, self.speed);
        let position = Position::new(thing.position.cell, origin, rotation_to_heading(heading_of(direction)));
        Some(thing.move_to(relocated(position), true))
    }
}

/// Goes `distance` metres along a closed route, from `at` and by way of the point `next`.
fn follow(route: &[Position], next: &mut usize, mut at: Position, mut distance: f32) -> Position {
    for _ in route {
        let leg = at.offset_to(&route[*next]);
        if leg.length() > distance {
            at.frame.origin += leg.normalize() * distance;
            break;
        }
        distance -= leg.length();
        at = route[*next];
        *next = (*next + 1) % route.len();
    }
    relocated(at)
}

/// In the outdoor cell that it has come to. Indoors the cell lags, which a client corrects as it does ACE's own slips.
fn relocated(at: Position) -> Position {
    Some(at).filter(|at| at.cell.is_outdoor()).and_then(|at| at.to_outdoors()).unwrap_or(at)
}
