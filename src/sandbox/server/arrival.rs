//! Entering and leaving the world.

use super::accounts::Character;
use super::movement::Footing;
use super::realm::{Player, Realm};
use super::sheet::Sheet;
use super::sight::Sight;
use super::thing::Thing;
use crate::codec::ObjectId;
use crate::protocol::{ChatKind, CombatMode, ContentKind, ObjectMessage, PlayerDescription, PlayerEvent};
use crate::sandbox::world::Look;
use crate::space::Position;

impl Realm {
    pub fn enter(&mut self, character: &Character) {
        let id = character.id;
        if !self.sheets.contains_key(&id) {
            self.sheets.insert(id, Sheet::new(&self.rules, &character.choices, self.population.start));
            self.outfit(id);
        }
        let sheet = &self.sheets[&id];
        let left_dead = sheet.is_dead();
        let position = character.position.filter(|_| !left_dead).unwrap_or(sheet.lifestone);
        let scale = sheet.gender().map_or(1.0, |gender| gender.scale as f32 / 100.0);
        let look = Look { scale, ..self.population.player.clone() };
        self.things.insert(id, Thing::player(id, &character.choices.name, &look, position, character.logins));
        self.dress(id);
        let player = Player {
            sight: Sight::default(),
            errand: None,
            footing: Footing::default(),
            mode: CombatMode::PEACE,
            attack: None,
            is_casting: false,
            opened: None,
            events: 0,
        };
        self.players.insert(id, player);

        self.describe_player(id);
        self.inform(id, ChatKind::BROADCAST, self.rules.lore.welcome.clone());
        self.tell(id, ObjectMessage::PlayerCreate { object: id });
        self.introduce(id, id);
        // What is in its hands came with its body.
        let belongings = self.store.all(id).filter_map(|(object, item)| item.grip().is_none().then_some(object));
        Vec::from_iter(belongings).into_iter().for_each(|object| self.describe_item(id, object));
        self.look_around(id);
        self.start_heart(id);
        if left_dead {
            self.revive(id);
        }
    }

    fn describe_player(&mut self, id: ObjectId) {
        let sheet = &self.sheets[&id];
        let title = sheet.template().map(|template| template.title);
        let inventory = Vec::from_iter(self.store.contents(id));
        let description = PlayerDescription {
            inventory: inventory.clone().into(),
            equipment: self.equipment(id).collect(),
            ..sheet.describe(self.load(id))
        };
        self.notify(id, PlayerEvent::PlayerDescription(description.into()));
        if let Some(shown) = title {
            self.notify(id, PlayerEvent::CharacterTitle { version: 1, shown, titles: vec![shown].into() });
        }
        for pack in inventory.into_iter().filter(|content| content.kind == ContentKind::PACK) {
            self.list_contents(id, pack.object);
        }
    }

    /// Says where the player was.
    pub fn leave(&mut self, id: ObjectId) -> Option<Position> {
        self.close_container(id);
        self.players.remove(&id);
        self.remove(id).map(|thing| thing.position)
    }
}
