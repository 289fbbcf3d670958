//! Hands each object message to its entity, through the gate for its kind.

use std::sync::Arc;

use glam::Vec3;

use super::fault::{self, Fault};
use super::script::{Cue, Script};
use super::sequence::{advance, is_newer};
use super::{Entities, Event, object};
use crate::codec::{ObjectId, PhysicsState};
use crate::physics::Role;
use crate::protocol::{Attachment, ObjectFlags, ObjectMessage};

impl Entities {
    /// A message with impossible numbers in it is dropped with one line in the log.
    pub fn receive(&mut self, message: ObjectMessage) {
        use ObjectMessage as M;
        let (object, instance) = match message {
            M::ObjectCreate(description) => return self.create(*description, false),
            M::ObjectUpdate(description) => return self.create(*description, true),
            M::ObjectDelete { object, instance } => return self.delete(object, instance),
            M::PlayerCreate { object } => return self.name_player(object),
            M::PlayerTeleport { teleport } => return self.announce_teleport(teleport),
            M::PlayEffect { object, script, intensity } => return self.play_effect(object, script, intensity),
            M::PlayScriptId { object, script } => {
                return self.events.extend(self.stage_of(object).map(|_| Event::LoadScript { object, script }));
            }
            M::Sound { object, sound, volume } => {
                return self.events.extend(self.roster.find(object).map(|_| Event::Sound { object, sound, volume }));
            }
            M::AutonomousPosition { .. } => return,
            M::ParentEvent { .. } => return self.receive_parent(message),
            M::ObjDescEvent(ref update) => (update.object, update.instance),
            M::UpdatePosition(ref update) => (update.object, update.sequences.instance),
            M::MovementEvent(ref update) => (update.object, update.instance),
            M::PickupEvent { object, instance, .. }
            | M::SetState { object, instance, .. }
            | M::VectorUpdate { object, instance, .. } => (object, instance),
        };
        match self.roster.find(object).map(|index| (index, self.roster[index].sequences.instance)) {
            Some((index, stored)) if stored == instance => _ = fault::tolerate(object, self.update(index, message)),
            Some((_, stored)) if is_newer(instance, stored) => {}
            _ => self.early.keep(object, Some(instance), message, self.now),
        }
    }

    /// Follows a player's PlayerKillerStatus property, which decides whom they pass through.
    pub(super) fn set_killer_status(&mut self, object: ObjectId, status: i32) {
        let Some(entity) = self.roster.find(object).map(|index| &mut self.roster[index]) else { return };
        for (bit, flag) in
            [(0x4, ObjectFlags::PLAYER_KILLER), (0x20, ObjectFlags::FREE_PK), (0x40, ObjectFlags::PK_LITE)]
        {
            entity.weenie.flags.set(flag, status & bit != 0);
        }
        self.physics.set_role(entity.body, object::role(&entity.weenie));
    }

    /// Answers [`Event::LoadScript`].
    pub fn play_script(&mut self, object: ObjectId, script: &Script) {
        if let Some(index) = self.stage_of(object) {
            self.roster[index].programme.add_script(script);
            self.roster.wake(index);
        }
    }

    /// It waits for the object's assets if they are loading.
    fn play_effect(&mut self, object: ObjectId, number: u32, intensity: f32) {
        if let Some(index) = self.stage_of(object) {
            self.roster[index].programme.add(Cue::Effect { number, intensity });
            self.roster.wake(index);
        }
    }

    /// The object's index, if it can show effects. An item in a pack cannot.
    fn stage_of(&self, object: ObjectId) -> Option<usize> {
        self.roster.find(object).filter(|&index| self.position_of(&self.roster[index]).is_some())
    }

    /// This one names the parent's instance, and the child's position number.
    fn receive_parent(&mut self, message: ObjectMessage) {
        let ObjectMessage::ParentEvent { parent, child, parent_instance, .. } = message else { return };
        if self.roster.get(parent).is_some_and(|parent| is_newer(parent_instance, parent.sequences.instance)) {
            return;
        }
        match self.roster.find(child) {
            Some(index) => _ = fault::tolerate(child, self.update(index, message)),
            None => self.early.keep(child, None, message, self.now),
        }
    }

    fn update(&mut self, index: usize, message: ObjectMessage) -> Result<(), Fault> {
        self.roster.wake(index);
        let entity = &mut self.roster[index];
        let last = &mut entity.sequences;
        match message {
            ObjectMessage::UpdatePosition(update) => self.update_position(index, &update)?,
            ObjectMessage::MovementEvent(update) => self.update_movement(index, &update)?,
            ObjectMessage::SetState { state, sequence, .. } => self.update_state(index, state, sequence),
            ObjectMessage::VectorUpdate { velocity, omega, sequence, .. } => {
                self.update_vectors(index, velocity, omega, sequence)?;
            }
            ObjectMessage::ObjDescEvent(update) if advance(&mut last.appearance, update.sequence) => {
                entity.appearance = Arc::new(update.appearance);
            }
            ObjectMessage::PickupEvent { position, .. } if advance(&mut last.position, position) => {
                entity.leave_world(&mut self.physics);
            }
            ObjectMessage::ParentEvent { parent, location, placement, child_position, .. }
                if is_newer(last.position, child_position) =>
            {
                self.hold(index, Attachment { object: parent, location })?;
                let entity = &mut self.roster[index];
                (entity.placement, entity.sequences.position) = (Some(placement), child_position);
            }
            _ => {}
        }
        Ok(())
    }

    pub(super) fn update_state(&mut self, index: usize, state: PhysicsState, sequence: u16) {
        let entity = &mut self.roster[index];
        if advance(&mut entity.sequences.state, sequence) {
            self.physics.set_state(entity.body, state);
        }
    }

    pub(super) fn update_vectors(&mut self, index: usize, velocity: Vec3, omega: Vec3, next: u16) -> Result<(), Fault> {
        if is_newer(self.roster[index].sequences.vector, next) {
            // The player's own is the echo of a jump that is already under way.
            if !self.is_player(index) {
                self.set_vectors(index, velocity, omega)?;
            }
            self.roster[index].sequences.vector = next;
        }
        Ok(())
    }

    pub(super) fn set_vectors(&mut self, index: usize, velocity: Vec3, omega: Vec3) -> Result<(), Fault> {
        let (velocity, omega) = (fault::check_velocity(velocity)?, fault::check_velocity(omega)?);
        self.physics.set_omega(self.roster[index].body, omega);
        self.install_velocity(index, velocity);
        Ok(())
    }

    /// A creature that is sent upwards has jumped. Left to walk off the ground, it would lose its upward speed.
    pub(super) fn install_velocity(&mut self, index: usize, velocity: Vec3) {
        let id = self.roster[index].body;
        let body = &self.physics[id];
        let rising = body.contact().is_some_and(|ground| velocity.z > 0.0 && velocity.dot(ground.plane.normal) > 1.0);
        match body.position().filter(|_| rising && body.role() != Role::Thing) {
            Some(position) => self.physics.jump(id, position.frame.rotation.conjugate() * velocity),
            None => self.physics.set_velocity(id, velocity),
        }
    }

    pub(super) fn is_player(&self, index: usize) -> bool {
        self.pilot.id == Some(self.roster[index].id)
    }

    fn name_player(&mut self, object: ObjectId) {
        self.pilot.id = Some(object);
        self.enter_portal(None);
    }
}
