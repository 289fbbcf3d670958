//! The entities, side by side in memory, found by id and stepped by index.

use std::ops::{Index, IndexMut};

use rustc_hash::FxHashMap;

use super::object::Entity;
use crate::codec::ObjectId;

/// An index is good until the next removal.
#[derive(Default)]
pub(super) struct Roster {
    entities: Vec<Entity>,
    /// Kept apart so that a tick passes over a sleeper without touching it.
    awake: Vec<bool>,
    indices: FxHashMap<ObjectId, usize>,
}

impl Roster {
    pub fn len(&self) -> usize {
        self.entities.len()
    }

    pub fn find(&self, id: ObjectId) -> Option<usize> {
        self.indices.get(&id).copied()
    }

    pub fn get(&self, id: ObjectId) -> Option<&Entity> {
        self.find(id).map(|index| &self.entities[index])
    }

    pub fn iter(&self) -> impl Iterator<Item = &Entity> {
        self.entities.iter()
    }

    /// Its id must be new.
    pub fn insert(&mut self, entity: Entity) -> usize {
        let index = self.len();
        self.indices.insert(entity.id, index);
        self.entities.push(entity);
        self.awake.push(true);
        index
    }

    /// The last entity takes its index.
    pub fn remove(&mut self, index: usize) -> Entity {
        let entity = self.entities.swap_remove(index);
        self.awake.swap_remove(index);
        self.indices.remove(&entity.id);
        if let Some(moved) = self.entities.get(index) {
            self.indices.insert(moved.id, index);
        }
        entity
    }

    pub fn wake(&mut self, index: usize) {
        self.awake[index] = true;
    }

    pub fn sleep(&mut self, index: usize) {
        self.awake[index] = false;
    }

    pub fn is_awake(&self, id: ObjectId) -> bool {
        self.find(id).is_some_and(|index| self.awake[index])
    }

    pub fn next_awake(&self, from: usize) -> Option<usize> {
        self.awake[from..].iter().position(|&awake| awake).map(|skipped| from + skipped)
    }
}

impl Index<usize> for Roster {
    type Output = Entity;

    fn index(&self, index: usize) -> &Entity {
        &self.entities[index]
    }
}

impl IndexMut<usize> for Roster {
    fn index_mut(&mut self, index: usize) -> &mut Entity {
        &mut self.entities[index]
    }
}
