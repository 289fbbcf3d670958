//! Chests and corpses, and telling a player what is inside a thing.

use super::realm::Realm;
use super::store::{Item, Place};
use crate::codec::{MotionCommand, ObjectId};
use crate::protocol::{ChatEvent, ItemEvent, ObjectDescription, ObjectMessage};
use crate::sandbox::world::Stock;

/// How long an emptied chest stays so, in seconds.
const RESTOCKING: f32 = 60.0;

#[derive(Clone)]
pub enum Container {
    Chest(Stock),
    /// It goes once it has been emptied.
    Corpse,
}

impl Realm {
    /// Makes things in a holder that nobody is looking into.
    pub fn stock(&mut self, holder: ObjectId, stock: &Stock) {
        for (goods, amount) in self.rules.lore.unpack(stock).into_iter().rev() {
            let object = self.new_id();
            self.store.add(object, Item::new(goods, amount), Place::In(holder));
        }
    }

    pub fn item_description(&self, object: ObjectId) -> Option<ObjectDescription> {
        Some(self.store.get(object)?.describe(object, self.rules.sack))
    }

    pub fn describe_item(&mut self, id: ObjectId, object: ObjectId) {
        if let Some(description) = self.item_description(object) {
            self.tell(id, ObjectMessage::ObjectCreate(description.into()));
        }
    }

    pub fn list_contents(&mut self, id: ObjectId, container: ObjectId) {
        self.notify(id, ItemEvent::ViewContents { container, contents: self.store.contents(container).collect() });
    }

    /// As with ACE, the list comes before the things that it names.
    pub fn show_contents(&mut self, id: ObjectId, container: ObjectId) {
        self.list_contents(id, container);
        for content in Vec::from_iter(self.store.contents(container)) {
            self.describe_item(id, content.object);
        }
    }

    fn viewer(&self, container: ObjectId) -> Option<ObjectId> {
        self.players.iter().find_map(|(&id, player)| (player.opened == Some(container)).then_some(id))
    }

    /// Opens it, or closes it if the player has it open.
    pub fn use_container(&mut self, id: ObjectId, container: ObjectId) {
        match self.viewer(container) {
            Some(viewer) if viewer == id => self.close_container(id),
            Some(_) => self.notify(id, ChatEvent::TransientString { text: "Somebody else has that open.".into() }),
            None => {
                self.close_container(id);
                self.player(id).opened = Some(container);
                if let Some(Container::Chest(_)) = self.containers.get(&container) {
                    self.change(container, |thing| thing.hold(MotionCommand::ON));
                }
                self.show_contents(id, container);
            }
        }
    }

    pub fn close_container(&mut self, id: ObjectId) {
        let Some(container) = self.player(id).opened.take() else { return };
        self.notify(id, ItemEvent::CloseGroundContainer { container });
        let is_bare = move |realm: &Self| realm.store.contents(container).next().is_none();
        match self.containers.get(&container).cloned() {
            Some(Container::Chest(stock)) => {
                self.change(container, |thing| thing.hold(MotionCommand::OFF));
                self.after(container, RESTOCKING, move |realm| {
                    if is_bare(realm) && realm.viewer(container).is_none() {
                        realm.stock(container, &stock);
                    }
                });
            }
            Some(Container::Corpse) if is_bare(self) => self.remove_corpse(container),
            _ => {}
        }
    }

    pub fn remove_corpse(&mut self, corpse: ObjectId) {
        self.containers.remove(&corpse);
        if let Some(viewer) = self.viewer(corpse) {
            self.close_container(viewer);
        }
        self.store.destroy(corpse);
        self.remove(corpse);
    }
}
