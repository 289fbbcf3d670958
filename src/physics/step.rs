//! One step of time for one body: where it would go, how far it gets, and what that does to its velocity.

use glam::{Quat, Vec3};

use super::{Body, BodyId, Physics, Support, Transition, sweep};
use crate::codec::PhysicsState;
use crate::space::{EPSILON, Frame, Position, heading_of, rotation_to_heading};

/// In metres a second squared.
const GRAVITY: Vec3 = Vec3::new(0.0, 0.0, -9.8);
/// In metres a second.
pub(super) const MAX_SPEED: f32 = 50.0;
/// Anything slower stops, in metres a second.
const MIN_SPEED: f32 = 0.25;
/// A body that has gathered this much speed without moving has hung for two seconds.
const HANGING_SPEED: f32 = 20.0;
const MAX_ELASTICITY: f32 = 0.1;

/// What a body does of its own accord in one step.
#[derive(Debug, Clone, Copy, Default)]
pub struct Drive {
    /// Its movement, in its own axes.
    pub offset: Frame,
    /// The velocity, in its own axes, that it takes on if the step carries it off walkable ground.
    pub launch: Option<Vec3>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum GroundChange {
    Landed,
    Left,
}

impl Physics {
    /// Advances a body by `dt` seconds. A body that is in no cell, static or frozen stays as it is.
    pub fn step(&mut self, id: BodyId, dt: f32, drive: Drive) -> Option<GroundChange> {
        if self.bodies.get(id)?.solidifying {
            self.set_ethereal(id, false);
        }
        let body = &mut self.bodies[id];
        let from = *body.placed().filter(|_| !body.state().intersects(PhysicsState::STATIC | PhysicsState::FROZEN))?;
        let was_standing = body.on_walkable();
        let to = Position { cell: from.cell, frame: body.intended_frame(&from.frame, &drive.offset, dt) };
        body.achieved_velocity = Vec3::ZERO;
        let moves = !body.spec.shape.spheres.is_empty() && !to.frame.origin.abs_diff_eq(from.frame.origin, EPSILON);
        if !(moves && self.advance(id, &from, &to, dt, drive.launch))
            && to.frame.rotation != from.frame.rotation
            && to.frame.rotation.is_finite()
        {
            self.set_rotation(id, to.frame.rotation);
        }
        self.age_collisions(id, dt);
        match (was_standing, self.bodies[id].on_walkable()) {
            (false, true) => Some(GroundChange::Landed),
            (true, false) => Some(GroundChange::Left),
            _ => None,
        }
    }

    /// Takes a body as far towards `to` as it gets. False if it stays where it is.
    #[inline(always)]
    fn advance(&mut self, id: BodyId, from: &Position, to: &Position, dt: f32, launch: Option<Vec3>) -> bool {
        let end = self.observed_transition(id, to);
        let Some(end) = end.as_ref().filter(|end| end.in_cell) else {
            self.come_up_short(id, end.as_ref());
            return false;
        };
        self.bodies[id].achieved_velocity = from.offset_to(&end.position) * dt.recip();
        self.conclude(id, end, launch);
        true
    }

    /// The body stays where it is, because its move was refused or would `end` outside every cell.
    fn come_up_short(&mut self, id: BodyId, end: Option<&Transition>) {
        let kinetics = &mut self.bodies[id].kinetics;
        match end {
            // Only a move forgets a wall, so a walker who faces one squarely would not notice a door opening.
            None if kinetics.support.is_standing() => kinetics.sliding_normal = None,
            // A steep slope and a wall can leave only a level crease, along which gravity never moves a body.
            None if kinetics.velocity.z < -HANGING_SPEED => {
                (kinetics.sliding_normal, kinetics.velocity) = (None, Vec3::ZERO)
            }
            // The edge of what is loaded is a wall, or a jump at it would hang in the air.
            Some(end) if end.position.cell.is_outdoor() => kinetics.velocity *= Vec3::Z,
            _ => {}
        }
    }

    /// Commits a sweep, reports what it hit, and bounces the body off that.
    #[inline(always)]
    pub(super) fn conclude(&mut self, id: BodyId, transition: &Transition, launch: Option<Vec3>) {
        let (was_standing, standing) = (self.bodies[id].on_walkable(), transition.support.is_standing());
        self.commit(id, transition);
        if transition.halted {
            self.bodies[id].kinetics.velocity = Vec3::ZERO;
        }
        if let Some(launch) = launch.filter(|_| was_standing && !standing) {
            self.set_velocity(id, transition.position.frame.rotation * launch);
        }
        self.note_collisions(id, transition, standing && !was_standing);
        self.bodies[id].rebound(transition, was_standing && standing);
    }
}

impl Body {
    /// Where it would be after `dt` seconds with nothing in the way. Its velocity is advanced to then.
    #[inline]
    fn intended_frame(&mut self, from: &Frame, offset: &Frame, dt: f32) -> Frame {
        let mut to = Frame { origin: from.to_parent(offset.origin), rotation: from.rotation };
        if offset.rotation != Quat::IDENTITY {
            to.rotation = (to.rotation * offset.rotation).normalize();
        }
        if self.state().contains(PhysicsState::HIDDEN) {
            return to;
        }
        to.origin += self.coast(dt);
        if self.omega != Vec3::ZERO {
            to.rotation = (Quat::from_scaled_axis(self.omega * dt) * to.rotation).normalize();
        }
        if self.state().contains(PhysicsState::ALIGN_PATH) {
            to.rotation = facing(to.origin - from.origin).unwrap_or(to.rotation);
        } else if self.state().contains(PhysicsState::SLEDDING) {
            to.rotation = facing(self.kinetics.velocity.with_z(0.0)).unwrap_or(to.rotation);
        }
        to
    }

    /// Applies gravity and friction, and returns the distance that the velocity carries it.
    /// A body at rest only gathers speed in its first step, and starts to move in the next.
    #[inline]
    fn coast(&mut self, dt: f32) -> Vec3 {
        let held_up = self.on_walkable() && !self.state().contains(PhysicsState::SLEDDING);
        let acceleration = if self.state().contains(PhysicsState::GRAVITY) && !held_up { GRAVITY } else { Vec3::ZERO };
        let (speed_squared, mut travel) = (self.kinetics.velocity.length_squared(), Vec3::ZERO);
        if speed_squared > 0.0 {
            let velocity = if speed_squared - MIN_SPEED * MIN_SPEED < EPSILON {
                Vec3::ZERO
            } else {
                self.after_friction(self.kinetics.velocity.clamp_length_max(MAX_SPEED), dt)
            };
            travel = acceleration * 0.5 * dt * dt + velocity * dt;
            self.kinetics.velocity = velocity;
        }
        self.kinetics.velocity += acceleration * dt;
        travel
    }

    /// Ground takes away any speed into it and some of the speed along it, unless the body is leaving it.
    fn after_friction(&self, velocity: Vec3, dt: f32) -> Vec3 {
        let Support::Standing(contact) = self.kinetics.support else { return velocity };
        let (normal, rising) = (contact.plane.normal, velocity.dot(contact.plane.normal));
        if rising >= MIN_SPEED {
            return velocity;
        }
        (velocity - normal * rising) * (1.0 - self.friction(velocity.length(), normal)).powf(dt)
    }

    /// A sled stops dead when slow, and runs freely when fast on a slope of more than 10 degrees.
    fn friction(&self, speed: f32, normal: Vec3) -> f32 {
        const COS_10_DEGREES: f32 = 0.984_807_7;
        match self.state().contains(PhysicsState::SLEDDING) {
            true if speed < 1.25 => 1.0,
            true if speed >= 2.5 && normal.z < COS_10_DEGREES => 0.2,
            _ => self.spec.friction.clamp(0.0, 1.0),
        }
    }

    /// `walking` says that it stood both before and after, in which case a wall does not throw it back.
    #[inline]
    fn rebound(&mut self, transition: &Transition, walking: bool) {
        let (state, kinetics) = (self.spec.state, &mut self.kinetics);
        let bounces = !walking || state.contains(PhysicsState::SLEDDING);
        match transition.collision_normal.filter(|_| bounces) {
            _ if transition.stalls > 1 => kinetics.velocity = Vec3::ZERO,
            Some(_) if state.contains(PhysicsState::INELASTIC) => kinetics.velocity = Vec3::ZERO,
            Some(normal) => {
                let restitution = 1.0 + self.spec.elasticity.clamp(0.0, MAX_ELASTICITY);
                kinetics.velocity -= normal * (kinetics.velocity.dot(normal).min(0.0) * restitution);
            }
            None => {}
        }
        // A body that has been given a floor to rest on starts its count again.
        kinetics.stalls = transition.stalls % sweep::WEDGED;
        if kinetics.support.is_standing() {
            self.omega = Vec3::ZERO;
        }
    }
}

/// The rotation, without roll, that points a body along `direction`.
fn facing(direction: Vec3) -> Option<Quat> {
    let direction = Vec3::from(sweep::direction(direction.into())?);
    Some(rotation_to_heading(heading_of(direction)) * Quat::from_rotation_x(direction.z.clamp(-1.0, 1.0).asin()))
}
