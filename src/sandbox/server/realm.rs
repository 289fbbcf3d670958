//! The world and those who are in it, as a plain value: actions and the time go in, and messages come out.

use std::collections::BTreeMap;
use std::time::{Duration, Instant};

use super::accounts::Character;
use super::creature::Creature;
use super::movement::Footing;
use super::sight::Sight;
use super::thing::Thing;
use super::using::{Door, Errand};
use crate::codec::ObjectId;
use crate::motion::Abilities;
use crate::protocol::{
    GameAction, GameEvent, ItemAction, ObjectMessage, OrderedEvent, PlayerAction, PlayerEvent, ServerMessage,
};
use crate::sandbox::world::{Population, Role};
use crate::space::Position;

/// ACE updates a moving monster this often.
pub const TICK: Duration = Duration::from_millis(200);
const FIRST_OBJECT: u32 = 0x8000_0001;

pub struct Player {
    pub sight: Sight,
    pub errand: Option<Errand>,
    pub footing: Footing,
    pub run_rate: f32,
    /// How many game events it has been sent.
    events: u32,
}

pub struct Realm {
    pub population: Population,
    pub now: Instant,
    next_tick: Instant,
    /// Every object. Those that do anything are in one of the maps below as well.
    pub things: BTreeMap<ObjectId, Thing>,
    pub players: BTreeMap<ObjectId, Player>,
    pub creatures: BTreeMap<ObjectId, Creature>,
    pub doors: BTreeMap<ObjectId, Door>,
    /// Where each leads.
    pub portals: BTreeMap<ObjectId, Position>,
    /// Messages to send, each with the player that it is for.
    pub mail: Vec<(ObjectId, ServerMessage)>,
}

impl Realm {
    pub fn new(now: Instant, mut population: Population) -> Self {
        let spawns = std::mem::take(&mut population.objects);
        let mut realm = Self {
            population,
            now,
            next_tick: now,
            things: BTreeMap::new(),
            players: BTreeMap::new(),
            creatures: BTreeMap::new(),
            doors: BTreeMap::new(),
            portals: BTreeMap::new(),
            mail: Vec::new(),
        };
        for (id, spawn) in (FIRST_OBJECT..).map(ObjectId).zip(spawns) {
            let mut thing = Thing::spawn(id, &spawn);
            match spawn.role {
                Role::Fixture => {}
                Role::Door => realm.doors.extend([(id, Door::Shut)]),
                Role::Portal { destination } => realm.portals.extend([(id, destination)]),
                Role::Creature { behaviour, walk_speed, run_speed, .. } => {
                    realm
                        .creatures
                        .extend(Creature::new(&mut thing, behaviour, walk_speed, run_speed).map(|alive| (id, alive)));
                }
            }
            realm.things.insert(id, thing);
        }
        realm
    }

    /// An empty world stands still.
    pub fn deadline(&self) -> Option<Instant> {
        (!self.players.is_empty()).then_some(self.next_tick)
    }

    /// Call it before anything else that happens at `now`.
    pub fn advance(&mut self, now: Instant) {
        self.now = now;
        if self.deadline().is_some_and(|deadline| deadline <= now) {
            // Ticks that were missed by far are not made up for.
            self.next_tick = Some(self.next_tick + TICK).filter(|&next| next > now).unwrap_or(now + TICK);
            self.move_creatures();
            self.swing_doors();
            for id in Vec::from_iter(self.players.keys().copied()) {
                self.pursue_errand(id);
                self.look_around(id);
            }
        }
    }

    pub fn enter(&mut self, character: &Character) {
        let (id, position) = (character.id, character.position.unwrap_or(self.population.start));
        let thing = Thing::player(id, &character.choices.name, &self.population.player, position, character.logins);
        let run_rate = Abilities { run_skill: character.run_skill(), ..Abilities::default() }.run_rate();
        self.players.insert(
            id,
            Player { sight: Sight::default(), errand: None, footing: Footing::default(), run_rate, events: 0 },
        );
        self.things.insert(id, thing);

        self.notify(id, PlayerEvent::PlayerDescription(character.describe().into()));
        self.welcome(id);
        self.tell(id, ObjectMessage::PlayerCreate { object: id });
        self.introduce(id, id);
        self.look_around(id);
    }

    /// Says where the player was.
    pub fn leave(&mut self, id: ObjectId) -> Option<Position> {
        self.players.remove(&id);
        let thing = self.things.remove(&id)?;
        self.show(id, thing.delete());
        self.players.values_mut().for_each(|player| player.sight.forget(id));
        Some(thing.position)
    }

    /// `id` must have entered, and not left.
    pub fn act(&mut self, id: ObjectId, action: GameAction) {
        match action {
            GameAction::Movement(action) => self.handle_movement(id, action),
            GameAction::Chat(action) => self.handle_chat(id, action),
            GameAction::Item(ItemAction::Use { object }) => self.start_errand(id, object),
            GameAction::Player(PlayerAction::PingRequest) => self.notify(id, PlayerEvent::PingResponse),
            _ => {}
        }
    }

    /// Changes an object, and tells all who know of it.
    pub fn change(&mut self, id: ObjectId, change: impl FnOnce(&mut Thing) -> ObjectMessage) {
        if let Some(news) = self.things.get_mut(&id).map(change) {
            self.show(id, news);
        }
    }

    pub fn show(&mut self, about: ObjectId, news: ObjectMessage) {
        let audience = self.players.iter().filter(|(_, player)| player.sight.knows(about));
        self.mail.extend(audience.map(|(&id, _)| (id, news.clone().into())));
    }

    pub fn tell(&mut self, player: ObjectId, message: impl Into<ServerMessage>) {
        self.mail.push((player, message.into()));
    }

    pub fn notify(&mut self, recipient: ObjectId, event: impl Into<GameEvent>) {
        if let Some(player) = self.players.get_mut(&recipient) {
            player.events += 1;
            let order = player.events;
            self.tell(recipient, OrderedEvent { recipient, order, event: event.into() });
        }
    }
}
