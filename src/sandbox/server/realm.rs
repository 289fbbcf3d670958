//! The world and those who are in it, as a plain value: actions and the time go in, and messages come out.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::time::{Duration, Instant};

use super::attack::Attack;
use super::containers::Container;
use super::creature::Creature;
use super::foe::Foe;
use super::movement::Footing;
use super::sheet::Sheet;
use super::sight::Sight;
use super::store::Store;
use super::thing::Thing;
use super::using::{Door, Errand};
use crate::codec::{ObjectId, Text};
use crate::protocol::{
    AllegianceAction, ChatEvent, ChatKind, ChatMessage, CombatMode, FellowshipAction, GameAction, GameEvent,
    HouseAction, HouseEvent, IntProperty, ObjectMessage, OrderedEvent, PropertyMessage, ServerMessage, WeenieError,
};
use crate::sandbox::world::{Calling, Population, Role, Rules, Shop, Span, Spawn};
use crate::space::Position;

/// ACE updates a moving monster this often.
pub const TICK: Duration = Duration::from_millis(200);
/// The sequence of every update of a property. Messages are delivered in order, so a client has no need of it.
pub const UNCOUNTED: u8 = 0;
const FIRST_OBJECT: u32 = 0x8000_0001;
const NO_HOUSE: WeenieError = WeenieError(0x47F);

pub struct Player {
    pub sight: Sight,
    pub errand: Option<Errand>,
    pub footing: Footing,
    pub mode: CombatMode,
    pub attack: Option<Attack>,
    pub is_casting: bool,
    /// The chest or corpse that it is looking into.
    pub opened: Option<ObjectId>,
    /// How many game events it has been sent.
    pub events: u32,
}

/// Something to be done later, unless its subject leaves the world first.
struct Step {
    due: Instant,
    subject: ObjectId,
    take: Box<dyn FnOnce(&mut Realm) + Send>,
}

pub struct Realm {
    pub population: Population,
    pub rules: Arc<Rules>,
    pub now: Instant,
    next_tick: Instant,
    agenda: Vec<Step>,
    next_id: u32,
    pub random: fastrand::Rng,
    /// Every object that has a position. Those that do anything are in one of the maps below as well.
    pub things: BTreeMap<ObjectId, Thing>,
    pub players: BTreeMap<ObjectId, Player>,
    /// Of every character that has entered, whether or not it is in the world now. So are the things in `store`.
    pub sheets: BTreeMap<ObjectId, Sheet>,
    pub store: Store,
    pub creatures: BTreeMap<ObjectId, Creature>,
    pub foes: BTreeMap<ObjectId, Foe>,
    pub shops: BTreeMap<ObjectId, Shop>,
    pub containers: BTreeMap<ObjectId, Container>,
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
            rules: population.rules.clone(),
            population,
            now,
            next_tick: now,
            agenda: Vec::new(),
            next_id: FIRST_OBJECT,
            random: fastrand::Rng::with_seed(0),
            things: BTreeMap::new(),
            players: BTreeMap::new(),
            sheets: BTreeMap::new(),
            store: Store::default(),
            creatures: BTreeMap::new(),
            foes: BTreeMap::new(),
            shops: BTreeMap::new(),
            containers: BTreeMap::new(),
            doors: BTreeMap::new(),
            portals: BTreeMap::new(),
            mail: Vec::new(),
        };
        spawns.into_iter().for_each(|spawn| realm.spawn(spawn));
        realm
    }

    pub fn spawn(&mut self, spawn: Spawn) {
        let id = self.new_id();
        let mut thing = Thing::spawn(id, &spawn);
        match spawn.role.clone() {
            Role::Fixture | Role::Lifestone => {}
            Role::Door => self.doors.extend([(id, Door::Shut)]),
            Role::Portal { destination } => self.portals.extend([(id, destination)]),
            Role::Chest(stock) => {
                self.stock(id, &stock);
                self.containers.insert(id, Container::Chest(stock));
            }
            Role::Creature { behaviour, walk_speed, run_speed, calling, .. } => {
                self.creatures.extend(Creature::new(&mut thing, behaviour, walk_speed, run_speed).map(|it| (id, it)));
                match calling {
                    Some(Calling::Foe(prowess)) => self.foes.extend([(id, Foe::new(self.now, prowess, spawn))]),
                    Some(Calling::Vendor(shop)) => {
                        self.stock(id, &shop.wares);
                        self.shops.insert(id, shop);
                    }
                    None => {}
                }
            }
        }
        self.things.insert(id, thing);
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
            while let Some(index) = self.agenda.iter().position(|step| step.due <= now) {
                (self.agenda.remove(index).take)(self);
            }
            self.move_creatures();
            self.swing_doors();
            for id in Vec::from_iter(self.players.keys().copied()) {
                self.pursue_errand(id);
                self.look_around(id);
            }
        }
    }

    /// Takes a step at the first tick after so many seconds, if `subject` has not been removed by then.
    pub fn after(&mut self, subject: ObjectId, seconds: f32, step: impl FnOnce(&mut Self) + Send + 'static) {
        let wait = Duration::try_from_secs_f32(seconds).unwrap_or_default();
        self.agenda.push(Step { due: self.now + wait, subject, take: Box::new(step) });
    }

    /// `id` must have entered, and not left.
    pub fn act(&mut self, id: ObjectId, action: GameAction) {
        match action {
            GameAction::Movement(action) => self.handle_movement(id, action),
            GameAction::Chat(action) => self.handle_chat(id, action),
            GameAction::Item(action) => self.handle_item(id, action),
            GameAction::Combat(action) => self.handle_combat(id, action),
            GameAction::Magic(action) => self.handle_magic(id, action),
            GameAction::Trade(action) => self.handle_trade(id, action),
            GameAction::Player(action) => self.handle_player(id, action),
            GameAction::House(HouseAction::HouseQuery) => self.notify(id, HouseEvent::HouseStatus { error: NO_HOUSE }),
            GameAction::House(HouseAction::ListAvailableHouses { .. }) => self.decline(id),
            GameAction::House(_) => self.notify(id, ChatEvent::WeenieError { error: NO_HOUSE }),
            // A client sends these unbidden, and there is nothing to tell.
            GameAction::Allegiance(AllegianceAction::AllegianceUpdateRequest { .. })
            | GameAction::Fellowship(FellowshipAction::FellowshipUpdateRequest { .. }) => {}
            _ => self.decline(id),
        }
    }

    /// Answers what the sandbox does not serve, so that no client waits for it.
    pub fn decline(&mut self, id: ObjectId) {
        self.inform(id, ChatKind::BROADCAST, "The sandbox cannot do that. It needs a real server.");
        self.notify(id, ChatEvent::WeenieError { error: WeenieError::ACTION_CANCELLED });
    }

    pub fn new_id(&mut self) -> ObjectId {
        self.next_id += 1;
        ObjectId(self.next_id - 1)
    }

    pub fn roll(&mut self, [least, most]: Span) -> u32 {
        self.random.u32(least..=most)
    }

    pub fn player(&mut self, id: ObjectId) -> &mut Player {
        self.players.get_mut(&id).expect("only a player in the world acts, or has steps to come")
    }

    pub fn sheet(&mut self, id: ObjectId) -> &mut Sheet {
        self.sheets.get_mut(&id).expect("a character gets its sheet on entering")
    }

    /// Deletes an object, with what it wields.
    pub fn remove(&mut self, id: ObjectId) -> Option<Thing> {
        self.agenda.retain(|step| step.subject != id);
        let thing = self.things.remove(&id)?;
        self.withdraw(id, thing.delete());
        Some(thing)
    }

    /// Takes an object out of everyone's sight, with the news of it.
    pub fn withdraw(&mut self, id: ObjectId, news: ObjectMessage) {
        self.show(id, news);
        self.things.remove(&id);
        self.players.values_mut().for_each(|player| player.sight.forget(id));
    }

    /// Changes an object, and tells all who know of it.
    pub fn change(&mut self, id: ObjectId, change: impl FnOnce(&mut Thing) -> ObjectMessage) {
        if let Some(news) = self.things.get_mut(&id).map(change) {
            self.show(id, news);
        }
    }

    /// The players who know of an object.
    pub fn audience(&self, about: ObjectId) -> impl Iterator<Item = ObjectId> {
        self.players.iter().filter_map(move |(&id, player)| player.sight.knows(about).then_some(id))
    }

    pub fn show(&mut self, about: ObjectId, news: ObjectMessage) {
        if self.players.get(&about).is_some_and(|player| player.sight.knows(about)) {
            self.tell(about, news.clone());
        }
        self.show_others(about, news);
    }

    pub fn show_others(&mut self, about: ObjectId, news: ObjectMessage) {
        let mut mail = std::mem::take(&mut self.mail);
        mail.extend(self.audience(about).filter(|&id| id != about).map(|id| (id, news.clone().into())));
        self.mail = mail;
    }

    pub fn tell(&mut self, player: ObjectId, message: impl Into<ServerMessage>) {
        self.mail.push((player, message.into()));
    }

    pub fn tell_ints(&mut self, id: ObjectId, properties: impl IntoIterator<Item = (IntProperty, i32)>) {
        for (key, value) in properties {
            self.tell(id, PropertyMessage::PrivateUpdateInt { sequence: UNCOUNTED, key, value });
        }
    }

    pub fn inform(&mut self, id: ObjectId, kind: ChatKind, text: impl Into<Text>) {
        self.tell(id, ChatMessage::SystemChat { text: text.into(), kind });
    }

    pub fn notify(&mut self, recipient: ObjectId, event: impl Into<GameEvent>) {
        if let Some(player) = self.players.get_mut(&recipient) {
            player.events += 1;
            let order = player.events;
            self.tell(recipient, OrderedEvent { recipient, order, event: event.into() });
        }
    }
}
