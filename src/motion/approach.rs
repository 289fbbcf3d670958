//! Walks and turns that the server orders (the original's move-to). They work the same controls that a player does.

use super::Controls;
use crate::codec::{ObjectId, flags};
use crate::space::{EPSILON, Position, heading_of};

/// A walker corrects its course only when it is this many degrees off.
const COURSE_TOLERANCE: f32 = 20.0;
/// In degrees. A heading survives the trip through a rotation about this well.
const HEADING_TOLERANCE: f32 = 0.01;

/// A body as others approach it: an upright cylinder.
#[derive(Debug, Clone, Copy)]
pub struct Extent {
    pub position: Position,
    pub radius: f32,
    pub height: f32,
}

impl Extent {
    /// The space between two bodies, which is negative when they overlap.
    fn gap(&self, other: &Self) -> f32 {
        let offset = self.position.offset_to(&other.position);
        let beside = offset.length() - self.radius - other.radius;
        let above = offset.z.abs() - if offset.z >= 0.0 { self.height } else { other.height };
        if above * beside > 0.0 { above.hypot(beside).copysign(beside) } else { beside }
    }

    fn bearing(&self, other: &Self) -> f32 {
        heading_of(self.position.offset_to(&other.position))
    }
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Goal {
    Reach(ObjectId),
    ReachPoint(Position),
    Face(ObjectId),
    /// Turn to [`Manner::heading`].
    FaceHeading,
}

flags! {
    pub struct ApproachFlags(u32) {
        CAN_WALK = 0x1,
        CAN_RUN = 0x2,
        /// Runs however near the goal is.
        CHARGE = 0x10,
        FINAL_HEADING = 0x40,
        /// Sticks to the object on reaching it.
        STICKY = 0x80,
        AWAY = 0x100,
        TOWARDS = 0x200,
        /// Distances are between the bodies' sides, not their centres.
        BETWEEN_EDGES = 0x400,
    }
}

/// How to go about it. Distances are in metres.
#[derive(Debug, Clone, Copy, Default)]
pub struct Manner {
    pub flags: ApproachFlags,
    /// Going towards the goal ends this near to it.
    pub near: f32,
    /// Going away from the goal ends this far from it.
    pub far: f32,
    /// It gives up this far from where it started.
    pub give_up: f32,
    /// It runs when it has more than this to go.
    pub run_beyond: f32,
    pub pace: f32,
    /// In degrees: from north, or at an object from the bearing to it.
    pub heading: f32,
}

#[derive(Debug, Clone, Copy)]
struct Travel {
    controls: Controls,
    away: bool,
}

impl Travel {
    /// The heading to hold, given the bearing of the goal. A body that backs away keeps facing it.
    fn course(self, bearing: f32) -> f32 {
        bearing + if self.away && self.controls.forward > 0 { 180.0 } else { 0.0 }
    }
}

impl Manner {
    /// `None` if the body is where it should be already.
    fn travel(&self, distance: f32) -> Option<Travel> {
        let has = |flag| self.flags.contains(flag);
        let (forward, away) = match (has(ApproachFlags::AWAY), has(ApproachFlags::TOWARDS)) {
            (true, false) => (distance < self.far).then_some((1, true))?,
            _ if distance > self.near => (1, false),
            (true, true) if distance < self.far + EPSILON => (-1, true),
            _ => return None,
        };
        let far_off = !has(ApproachFlags::CAN_WALK) || distance - self.near > self.run_beyond;
        let run = has(ApproachFlags::CHARGE) || has(ApproachFlags::CAN_RUN) && far_off;
        Some(Travel { controls: Controls { forward, run, ..Controls::default() }, away })
    }
}

#[derive(Debug, Clone, Copy)]
enum Stage {
    Starting,
    /// Turning on the spot, before any travel. `direction` is 0 until the turn begins.
    Turning {
        heading: f32,
        direction: i8,
        then: Option<Travel>,
    },
    Travelling(Travel),
}

/// What an approach asks of its body.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) enum Steering {
    Hold(Controls),
    /// A turn has gone past its heading. Set that exactly, then hold these controls.
    Snap(f32, Controls),
    /// With the heading to set, if it ended in a turn.
    Arrived(Option<f32>),
    Failed,
}

#[derive(Debug)]
pub struct Approach {
    goal: Goal,
    pub(super) manner: Manner,
    stage: Stage,
    start: Option<Position>,
}

/// The shorter turn from one heading to another, in degrees to the right.
fn turn_between(from: f32, to: f32) -> f32 {
    (to - from + 180.0).rem_euclid(360.0) - 180.0
}

impl Approach {
    pub fn new(goal: Goal, manner: Manner) -> Self {
        Self { goal, manner, stage: Stage::Starting, start: None }
    }

    pub(super) fn target(&self) -> Option<ObjectId> {
        match self.goal {
            Goal::Reach(object) | Goal::Face(object) => Some(object),
            Goal::ReachPoint(_) | Goal::FaceHeading => None,
        }
    }

    pub(super) fn sticks_to(&self) -> Option<ObjectId> {
        self.target().filter(|_| self.manner.flags.contains(ApproachFlags::STICKY))
    }

    /// Decides the next step. No turn starts while the body is `busy` with a transition or an action.
    pub(super) fn steer(&mut self, body: &Extent, target: Option<&Extent>, busy: bool) -> Steering {
        let goal = match (self.goal, target) {
            (Goal::ReachPoint(position), _) => Extent { position, radius: 0.0, height: 0.0 },
            (Goal::FaceHeading, _) => *body,
            (_, Some(target)) => *target,
            (_, None) => return Steering::Failed,
        };
        let between_edges = self.manner.flags.contains(ApproachFlags::BETWEEN_EDGES);
        let distance = if between_edges { body.gap(&goal) } else { body.position.distance(&goal.position) };
        let (facing, bearing) = (body.position.frame.heading(), body.bearing(&goal));
        let strayed = self.start.get_or_insert(body.position).distance(&body.position);
        match self.stage {
            Stage::Starting => self.begin(distance, bearing),
            Stage::Turning { heading, direction, then } => {
                let left = turn_between(facing, heading);
                let passed = f32::from(direction) * left < 0.0 && left.abs() < 90.0;
                if passed || left.abs() < HEADING_TOLERANCE {
                    let Some(travel) = then else { return Steering::Arrived(Some(heading)) };
                    self.stage = Stage::Travelling(travel);
                    return Steering::Snap(heading, travel.controls);
                }
                let direction = if direction == 0 && !busy { left.signum() as i8 } else { direction };
                self.stage = Stage::Turning { heading, direction, then };
                Steering::Hold(Controls { turn: direction, ..Controls::default() })
            }
            Stage::Travelling(travel) => {
                if if travel.away { distance >= self.manner.far } else { distance <= self.manner.near } {
                    return self.finish(bearing);
                }
                if strayed > self.manner.give_up {
                    return Steering::Failed;
                }
                let off = turn_between(facing, travel.course(bearing));
                let turn = if off.abs() > COURSE_TOLERANCE && !busy { off.signum() as i8 } else { 0 };
                Steering::Hold(Controls { turn, ..travel.controls })
            }
        }
    }

    fn begin(&mut self, distance: f32, bearing: f32) -> Steering {
        match (self.goal, self.manner.travel(distance)) {
            (Goal::FaceHeading, _) => self.turn_to(self.manner.heading, None),
            (Goal::Face(_), _) => self.turn_to(bearing, None),
            (_, Some(travel)) => self.turn_to(travel.course(bearing), Some(travel)),
            (_, None) => self.finish(bearing),
        }
    }

    fn finish(&mut self, bearing: f32) -> Steering {
        if !self.manner.flags.contains(ApproachFlags::FINAL_HEADING) {
            return Steering::Arrived(None);
        }
        self.turn_to(self.manner.heading + self.target().map_or(0.0, |_| bearing), None)
    }

    fn turn_to(&mut self, heading: f32, then: Option<Travel>) -> Steering {
        self.stage = Stage::Turning { heading, direction: 0, then };
        Steering::Hold(Controls::default())
    }
}
