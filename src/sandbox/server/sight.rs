//! Which objects a player is told of. As with ACE, none is deleted for going out of view: the client forgets it after
//! a while, and so does the server, which then creates it anew when it is next seen.

use std::collections::BTreeMap;
use std::time::{Duration, Instant};

use super::realm::Realm;
use crate::codec::ObjectId;
use crate::space::Position;

/// A second less than the client's. Creating an object that it still has does no harm, but the reverse loses one.
const MEMORY: Duration = Duration::from_secs(24);
/// How near, in metres, an object in view must be to be sent for the first time.
const FIRST_SIGHT: f32 = 112.5;

/// The objects that a player knows, and when each was last in view.
#[derive(Default)]
pub struct Sight(BTreeMap<ObjectId, Instant>);

impl Sight {
    pub fn knows(&self, object: ObjectId) -> bool {
        self.0.contains_key(&object)
    }

    pub fn forget(&mut self, object: ObjectId) {
        self.0.remove(&object);
    }
}

impl Realm {
    pub fn look_around(&mut self, id: ObjectId) {
        let eye = self.things[&id].position;
        let in_view = Vec::from_iter(
            self.things.values().filter(|thing| self.in_view(&eye, &thing.position)).map(|thing| thing.id()),
        );
        let Some(Sight(known)) = self.players.get_mut(&id).map(|player| &mut player.sight) else { return };
        let mut new = Vec::new();
        for object in in_view {
            match known.get_mut(&object) {
                Some(seen) => *seen = self.now,
                None if eye.offset_to(&self.things[&object].position).truncate().length() <= FIRST_SIGHT => {
                    new.push(object)
                }
                None => {}
            }
        }
        known.retain(|_, seen| self.now - *seen < MEMORY);
        new.into_iter().for_each(|object| self.introduce(id, object));
    }

    pub fn introduce(&mut self, id: ObjectId, object: ObjectId) {
        if let Some(player) = self.players.get_mut(&id) {
            player.sight.0.insert(object, self.now);
            self.things[&object].creates().for_each(|create| self.tell(id, create));
        }
    }

    fn in_view(&self, eye: &Position, object: &Position) -> bool {
        match self.population.interiors.get(&eye.cell) {
            Some(room) if !room.seen_outside => object.cell == eye.cell || room.visible.contains(&object.cell),
            _ => eye.cell.landblock().steps_to(object.cell.landblock()) <= 1,
        }
    }
}
