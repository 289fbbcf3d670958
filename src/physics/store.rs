//! The store of bodies, and the changes to one that do not move it.

use std::sync::Arc;

use glam::{Quat, Vec3};
use rustc_hash::FxHashMap;
use slotmap::SlotMap;

use super::atlas::Atlas;
use super::body::{Solid, Whereabouts};
use super::capture::Watch;
use super::crowd::Crowd;
use super::step::MAX_SPEED;
use super::{Body, BodySpec, Collision, Role, Support};
use crate::codec::{ObjectId, PhysicsState};
use crate::content::collision::Shape;
use crate::space::Frame;

slotmap::new_key_type! {
    /// Calls with the id of a removed body do nothing.
    pub struct BodyId;
}

#[derive(Debug, Default)]
pub struct Physics {
    pub(super) atlas: Atlas,
    pub(super) bodies: SlotMap<BodyId, Body>,
    /// Every body that is in a cell and has something solid about it.
    pub(super) crowd: Crowd,
    /// How a cell's barrier finds its house.
    pub(super) by_object: FxHashMap<ObjectId, BodyId>,
    pub(super) collisions: Vec<Collision>,
    pub(super) watch: Option<Watch>,
}

impl std::ops::Index<BodyId> for Physics {
    type Output = Body;

    #[inline]
    fn index(&self, id: BodyId) -> &Body {
        &self.bodies[id]
    }
}

impl Physics {
    /// The body is outside the world until it is placed.
    pub fn create(&mut self, spec: BodySpec) -> BodyId {
        let object = spec.object;
        let id = self.bodies.insert(Body::new(spec));
        self.by_object.insert(object, id);
        id
    }

    pub fn remove(&mut self, id: BodyId) {
        self.leave_world(id);
        if let Some(body) = self.bodies.remove(id)
            && self.by_object.get(&body.object()) == Some(&id)
        {
            self.by_object.remove(&body.object());
        }
    }

    #[inline]
    pub fn body(&self, id: BodyId) -> Option<&Body> {
        self.bodies.get(id)
    }

    pub fn len(&self) -> usize {
        self.bodies.len()
    }

    pub fn is_empty(&self) -> bool {
        self.bodies.is_empty()
    }

    /// In the world's axes. One that is not finite is ignored.
    pub fn set_velocity(&mut self, id: BodyId, velocity: Vec3) {
        if velocity.is_finite() {
            self.change(id, |body| body.kinetics.velocity = velocity.clamp_length_max(MAX_SPEED));
        }
    }

    /// Leaves walkable ground at once, with a velocity given in the body's own axes.
    pub fn jump(&mut self, id: BodyId, velocity: Vec3) {
        let Some(body) = self.bodies.get_mut(id) else { return };
        if let Support::Standing(contact) = body.kinetics.support {
            body.kinetics.support = Support::Touching(contact);
        }
        let rotation = body.position().map_or(Quat::IDENTITY, |position| position.frame.rotation);
        self.set_velocity(id, rotation * velocity);
    }

    /// Spins the body, in radians a second about the world's axes, until it stands on the ground.
    pub fn set_omega(&mut self, id: BodyId, omega: Vec3) {
        if omega.is_finite() {
            self.change(id, |body| body.omega = omega);
        }
    }

    pub fn set_rotation(&mut self, id: BodyId, rotation: Quat) {
        let Some(body) = self.bodies.get_mut(id) else { return };
        match &mut body.whereabouts {
            Whereabouts::Outside(None) => return,
            Whereabouts::Outside(Some(position))
            | Whereabouts::InCell(position)
            | Whereabouts::Waiting(position, _)
            | Whereabouts::Lost(position) => position.frame.rotation = rotation,
        }
        if body.has_bsp() {
            self.refresh(id);
        }
    }

    pub fn set_state(&mut self, id: BodyId, state: PhysicsState) {
        let Some(body) = self.bodies.get_mut(id) else { return };
        let ethereal = body.spec.state & PhysicsState::ETHEREAL;
        let changed = body.spec.state ^ state;
        body.spec.state = state.difference(PhysicsState::ETHEREAL) | ethereal;
        if changed.contains(PhysicsState::HAS_PHYSICS_BSP) {
            body.solid = Solid::of(&body.spec);
            self.refresh(id);
        }
        self.set_ethereal(id, state.contains(PhysicsState::ETHEREAL));
    }

    /// A body does not turn solid around somebody: a door shut on a player stays ethereal until they step out.
    pub fn set_ethereal(&mut self, id: BodyId, ethereal: bool) {
        let Some(body) = self.bodies.get(id) else { return };
        let occupied = !ethereal && body.state().contains(PhysicsState::ETHEREAL) && self.is_occupied(id);
        self.change(id, |body| {
            body.spec.state.set(PhysicsState::ETHEREAL, ethereal || occupied);
            body.solidifying = occupied;
        });
    }

    pub fn set_role(&mut self, id: BodyId, role: Role) {
        self.change(id, |body| body.spec.role = role);
    }

    pub fn set_scale(&mut self, id: BodyId, scale: f32) {
        self.change(id, |body| {
            body.spec.scale = scale;
            if !body.has_bsp() {
                body.solid = Solid::of(&body.spec);
            }
        });
        self.refresh(id);
    }

    pub fn set_shape(&mut self, id: BodyId, shape: Arc<Shape>) {
        self.change(id, |body| {
            body.spec.shape = shape;
            body.solid = Solid::of(&body.spec);
        });
        self.refresh(id);
    }

    /// Poses the parts of a body that collides by its meshes. The frames are unscaled, as an animation holds them.
    pub fn set_part_frames(&mut self, id: BodyId, posed: &[Frame]) {
        if let Some(Body { solid: Solid::Meshes { frames, .. }, .. }) = self.bodies.get_mut(id)
            && frames != posed
        {
            posed.clone_into(frames);
            self.refresh(id);
        }
    }

    /// A missile with a target passes through other creatures.
    pub fn set_missile_target(&mut self, id: BodyId, target: Option<ObjectId>) {
        self.change(id, |body| body.missile_target = target);
    }

    /// Says which players may enter the cells that a house guards. `None` opens it to all.
    pub fn set_guests(&mut self, house: BodyId, guests: Option<Vec<ObjectId>>) {
        self.change(house, |body| body.guests = guests);
    }

    fn change(&mut self, id: BodyId, change: impl FnOnce(&mut Body)) {
        self.bodies.get_mut(id).map(change);
    }
}
