//! Where each thing is that the character has, or can see into. It holds ids alone, since the server names an object
//! before it describes it.

use rustc_hash::FxHashMap;
use serde::Serialize;

use crate::codec::ObjectId;
use crate::protocol::{Content, ContentKind, Slots};

/// A thing is in a pack, which is on the player or in a chest. The bound also ends a loop that a server has made up.
const DEEPEST: usize = 4;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Place {
    /// The main pack goes by the player's own id.
    In(ObjectId),
    Worn(Slots),
}

/// Packs have their own row of a container, with its own order and limit.
#[derive(Default)]
struct Rows {
    items: Vec<ObjectId>,
    packs: Vec<ObjectId>,
}

#[derive(Default)]
pub(super) struct Ledger {
    places: FxHashMap<ObjectId, Place>,
    containers: FxHashMap<ObjectId, Rows>,
    worn: Vec<ObjectId>,
}

impl Ledger {
    pub fn place(&self, object: ObjectId) -> Option<Place> {
        self.places.get(&object).copied()
    }

    pub fn items_in(&self, container: ObjectId) -> &[ObjectId] {
        self.containers.get(&container).map_or(&[], |rows| &rows.items)
    }

    pub fn packs_in(&self, container: ObjectId) -> &[ObjectId] {
        self.containers.get(&container).map_or(&[], |rows| &rows.packs)
    }

    pub fn worn(&self) -> &[ObjectId] {
        &self.worn
    }

    /// Whether it is in the container, or in a pack that is.
    pub fn is_within(&self, object: ObjectId, container: ObjectId) -> bool {
        let outer = |object: &ObjectId| match self.place(*object)? {
            Place::In(outer) => Some(outer),
            Place::Worn(_) => None,
        };
        std::iter::successors(outer(&object), outer).take(DEEPEST).any(|outer| outer == container)
    }

    /// Those that have a list of contents, in no order.
    pub fn containers(&self) -> impl Iterator<Item = ObjectId> {
        self.containers.keys().copied()
    }

    /// What was at `index` and after moves along by one.
    pub fn put(&mut self, Content { object, kind }: Content, container: ObjectId, index: usize) {
        self.take_out(object);
        let rows = self.containers.entry(container).or_default();
        let row = if kind == ContentKind::ITEM { &mut rows.items } else { &mut rows.packs };
        row.insert(index.min(row.len()), object);
        self.places.insert(object, Place::In(container));
    }

    pub fn wear(&mut self, object: ObjectId, slots: Slots) {
        self.take_out(object);
        self.worn.push(object);
        self.places.insert(object, Place::Worn(slots));
    }

    /// The list takes the place of what the container held.
    pub fn fill(&mut self, container: ObjectId, contents: &[Content]) {
        self.unlist(container);
        contents.iter().for_each(|&content| self.put(content, container, usize::MAX));
    }

    /// A pack keeps its contents.
    pub fn take_out(&mut self, object: ObjectId) {
        let other = |other: &ObjectId| *other != object;
        match self.places.remove(&object) {
            Some(Place::In(container)) => {
                if let Some(rows) = self.containers.get_mut(&container) {
                    rows.items.retain(other);
                    rows.packs.retain(other);
                }
            }
            Some(Place::Worn(_)) => self.worn.retain(other),
            None => {}
        }
    }

    /// Returns all that was in it, and in its packs.
    pub fn empty(&mut self, container: ObjectId) -> Vec<ObjectId> {
        let mut inside = self.unlist(container);
        let mut next = 0;
        while let Some(&object) = inside.get(next) {
            inside.extend(self.unlist(object));
            next += 1;
        }
        inside
    }

    fn unlist(&mut self, container: ObjectId) -> Vec<ObjectId> {
        let Rows { mut items, packs } = self.containers.remove(&container).unwrap_or_default();
        items.extend(packs);
        items.iter().for_each(|object| _ = self.places.remove(object));
        items
    }
}
