//! Which collisions are news. Leaning on something is one collision, however many steps it lasts.

use glam::Vec3;
use smallvec::SmallVec;

use super::{BodyId, Physics, Transition};
use crate::codec::PhysicsState;

/// A collision with a solid body ends this long after the last touch, in seconds.
const LINGER: f32 = 1.0;

/// Told only of a `body` whose state asks for reports.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Collision {
    /// It hit the ground, a wall or a fixture at this velocity.
    Environment {
        body: BodyId,
        velocity: Vec3,
    },
    Began {
        body: BodyId,
        other: BodyId,
    },
    Ended {
        body: BodyId,
        other: BodyId,
    },
}

/// The collisions that a body is in the middle of.
#[derive(Debug, Clone, Default)]
pub(super) struct Touching {
    environment: bool,
    /// Each with the seconds until it ends.
    bodies: SmallVec<[(BodyId, f32); 4]>,
}

impl Physics {
    /// What has happened since the last call, in order.
    pub fn drain_collisions(&mut self) -> impl Iterator<Item = Collision> {
        self.collisions.drain(..)
    }

    /// Ends every collision that a body is in, as a teleport does.
    pub fn end_collisions(&mut self, id: BodyId) {
        let Some(body) = self.bodies.get_mut(id) else { return };
        for (other, _) in std::mem::take(&mut body.touching).bodies {
            self.report_both(id, other, |body, other| Collision::Ended { body, other });
        }
    }

    /// `landed` says that the body has just come to stand.
    #[inline(always)]
    pub(super) fn note_collisions(&mut self, id: BodyId, transition: &Transition, landed: bool) {
        let mut environment = transition.hit_environment;
        for &other in &transition.touched {
            if self.bodies[other].state().contains(PhysicsState::REPORT_COLLISIONS_AS_ENVIRONMENT) {
                environment = true;
            } else {
                self.touch(id, other);
            }
        }
        let body = &mut self.bodies[id];
        if body.touching.environment {
            body.touching.environment = environment;
        } else if environment || landed {
            body.touching.environment = true;
            if body.state().contains(PhysicsState::REPORT_COLLISIONS) {
                self.collisions.push(Collision::Environment { body: id, velocity: body.velocity() });
            }
            self.ground_missile(id);
        }
    }

    /// Ends the collisions that have not been renewed in time.
    #[inline]
    pub(super) fn age_collisions(&mut self, id: BodyId, dt: f32) {
        for index in (0..self.bodies[id].touching.bodies.len()).rev() {
            let touches = &mut self.bodies[id].touching.bodies;
            if touches[index].1 < 0.0 {
                let (other, _) = touches.remove(index);
                self.report_both(id, other, |body, other| Collision::Ended { body, other });
            } else {
                touches[index].1 -= dt;
            }
        }
    }

    fn touch(&mut self, id: BodyId, other: BodyId) {
        let state = self.bodies[other].state();
        let linger = if state.contains(PhysicsState::ETHEREAL) { 0.0 } else { LINGER };
        let touches = &mut self.bodies[id].touching.bodies;
        if let Some((_, left)) = touches.iter_mut().find(|(touched, _)| *touched == other) {
            *left = linger;
            return;
        }
        touches.push((other, linger));
        self.report_both(id, other, |body, other| Collision::Began { body, other });
        if !state.contains(PhysicsState::IGNORE_COLLISIONS) {
            self.ground_missile(id);
        }
    }

    /// Tells each of two bodies about the other, if it asks for reports and the other is not to be ignored.
    fn report_both(&mut self, a: BodyId, b: BodyId, event: impl Fn(BodyId, BodyId) -> Collision) {
        let has = |id, flag| self.bodies.get(id).is_some_and(|body| body.state().contains(flag));
        for (body, other) in [(a, b), (b, a)] {
            if has(body, PhysicsState::REPORT_COLLISIONS) && !has(other, PhysicsState::IGNORE_COLLISIONS) {
                self.collisions.push(event(body, other));
            }
        }
    }

    /// A missile that has hit something is an ordinary object from then on.
    fn ground_missile(&mut self, id: BodyId) {
        let state = &mut self.bodies[id].spec.state;
        if state.contains(PhysicsState::MISSILE) {
            state.remove(PhysicsState::MISSILE | PhysicsState::ALIGN_PATH | PhysicsState::PATH_CLIPPED);
        }
    }
}
