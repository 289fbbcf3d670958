//! Objects being created, described again, replaced and removed.

use std::sync::Arc;

use glam::Vec4;

use super::fault::{self, Fault};
use super::object::{self, Entity, Heard};
use super::sequence::{self, is_newer};
use super::{Entities, Event};
use crate::codec::ObjectId;
use crate::protocol::{MovementUpdate, ObjectDescription, PhysicsDescription, PositionSequences, PositionUpdate};
use crate::space::Position;

/// World databases hold rotations that are not quite of unit length, and the original shows those objects.
fn described_position(mut position: Position) -> Result<Position, Fault> {
    if let Some(unit) = Vec4::from(position.frame.rotation).try_normalize() {
        position.frame.rotation = glam::Quat::from_vec4(unit);
    }
    fault::check_position(position)
}

impl Entities {
    /// `afresh` replaces an object even with the same instance of it.
    pub(super) fn create(&mut self, description: ObjectDescription, afresh: bool) {
        let instance = description.physics.sequences.instance;
        let known = self.roster.find(description.object).map(|index| (index, self.roster[index].sequences.instance));
        match known {
            Some((_, stored)) if is_newer(instance, stored) => {}
            Some((index, stored)) if stored == instance && !afresh => self.redescribe(index, description),
            _ => {
                // Outliving the new one's creation, the old one's assets are shared with it and not loaded again.
                let _replaced = known.map(|(index, _)| self.remove(index));
                self.add(&description);
                for message in self.early.take(description.object, instance) {
                    self.receive(message);
                }
            }
        }
    }

    fn add(&mut self, description: &ObjectDescription) {
        let (id, described) = (description.object, &description.physics);
        self.arrivals += 1;
        let index = self.roster.insert(Entity::new(description, &mut self.physics, self.arrivals));
        self.events.push(Event::Created(id));
        self.guard_house(index);
        if let Some(initial) = &described.movement {
            fault::tolerate(id, self.begin_movement(index, &initial.movement));
        }
        fault::tolerate(id, self.put_as_described(index, described));
        let (velocity, omega) = (described.velocity.unwrap_or_default(), described.omega.unwrap_or_default());
        fault::tolerate(id, self.set_vectors(index, velocity, omega));
        if self.is_player(index) {
            self.pilot.retell_keys();
            self.note_player_cell("spawn");
        }
    }

    /// ACE gives a wielded item a position as well as a holder.
    fn put_as_described(&mut self, index: usize, described: &PhysicsDescription) -> Result<(), Fault> {
        self.roster[index].placement = described.placement;
        match (described.parent.filter(|parent| parent.object != ObjectId::NONE), described.position) {
            (Some(holder), _) => self.hold(index, holder)?,
            (None, Some(position)) => {
                let position = described_position(position)?;
                self.roster[index].leave_world(&mut self.physics);
                self.want_assets(index);
                self.roster[index].heard = Some(Heard { position, tick: self.now });
                self.roster[index].enter(&mut self.physics, position);
            }
            (None, None) => self.roster[index].leave_world(&mut self.physics),
        }
        Ok(())
    }

    /// The same object again, as when it is dropped or comes back into view. Each part passes its own gate.
    fn redescribe(&mut self, index: usize, description: ObjectDescription) {
        let ObjectDescription { object, appearance, physics: described, weenie } = description;
        let next = described.sequences;
        self.roster.wake(index);
        let entity = &mut self.roster[index];
        entity.unseen_since = None;
        self.physics.set_role(entity.body, object::role(&weenie));
        *entity.weenie = weenie;
        if sequence::advance(&mut entity.sequences.appearance, next.appearance) {
            entity.appearance = Arc::new(appearance);
        }
        self.guard_house(index);
        self.update_state(index, described.state, next.state);
        fault::tolerate(object, self.relocate_as_described(index, &described));
        let (velocity, omega) = (described.velocity.unwrap_or_default(), described.omega.unwrap_or_default());
        fault::tolerate(object, self.update_vectors(index, velocity, omega, next.vector));
        if let Some(initial) = described.movement {
            let (instance, sequence, server_control) = (next.instance, next.movement, next.server_control);
            let (autonomous, movement) = (initial.autonomous, initial.movement);
            let update = MovementUpdate { object, instance, sequence, server_control, autonomous, movement };
            fault::tolerate(object, self.update_movement(index, &update));
        }
    }

    fn relocate_as_described(&mut self, index: usize, described: &PhysicsDescription) -> Result<(), Fault> {
        let (entity, next) = (&mut self.roster[index], described.sequences);
        let in_world = entity.own_position(&self.physics).is_some();
        match described.position.filter(|_| described.parent.is_none() && in_world) {
            Some(position) => {
                let (instance, teleport, force_position) = (next.instance, next.teleport, next.force_position);
                let update = PositionUpdate {
                    object: entity.id,
                    position: described_position(position)?,
                    velocity: None,
                    placement: described.placement,
                    grounded: true,
                    sequences: PositionSequences { instance, position: next.position, teleport, force_position },
                };
                self.update_position(index, &update)
            }
            // A create repeats the last position number, so an item can leave a pack under the one it entered by.
            None if is_newer(next.position, entity.sequences.position) => Ok(()),
            None => {
                entity.sequences.position = next.position;
                sequence::advance(&mut entity.sequences.teleport, next.teleport);
                self.put_as_described(index, described)
            }
        }
    }

    pub(super) fn delete(&mut self, object: ObjectId, instance: u16) {
        self.early.take(object, instance);
        let doomed = |&index: &usize| self.roster[index].sequences.instance == instance && !self.is_player(index);
        if let Some(index) = self.roster.find(object).filter(doomed) {
            self.remove(index);
        }
    }

    /// Its queue, leash and target go with it, and its body takes its shadows and any pending placement.
    pub(super) fn remove(&mut self, index: usize) -> Entity {
        let entity = self.roster.remove(index);
        self.physics.remove(entity.body);
        self.events.push(Event::Removed(entity.id));
        entity
    }
}
