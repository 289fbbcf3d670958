//! The game's core on a virtual clock, fed by hand and with what real ACE was recorded sending.

use std::sync::{Arc, LazyLock};
use std::time::Duration;

use acdream::codec::{DataId, ObjectId};
use acdream::content::Library;
use acdream::dat::Dats;
use acdream::entity::PortalTiming;
use acdream::game::{Command, Cue, Event, Failure, Game, Options, Output};
use acdream::protocol::*;
use glam::Vec3;

use crate::support::data;

pub static LIBRARY: LazyLock<Arc<Library>> =
    LazyLock::new(|| Arc::new(Library::new(Dats::open(&data("ace/dats")).unwrap()).unwrap()));

pub struct Harness {
    pub game: Game,
    pub sent: Vec<ClientMessage>,
    pub events: Vec<Event>,
    pub cues: Vec<Cue>,
    pub library: Arc<Library>,
}

impl Harness {
    pub fn new(character: Option<&str>, interactive: bool) -> Self {
        Self::on(&LIBRARY, character, interactive)
    }

    pub fn on(library: &Arc<Library>, character: Option<&str>, interactive: bool) -> Self {
        let character = character.map(str::to_owned);
        let options = Options {
            character,
            recalled: false,
            lobby: false,
            interactive,
            portals: PortalTiming::INSTANT,
            probes: Default::default(),
        };
        let game = Game::new(library, options);
        Self { game, sent: Vec::new(), events: Vec::new(), cues: Vec::new(), library: library.clone() }
    }

    /// After the version check and a list of these characters.
    pub fn greeted(character: Option<&str>, interactive: bool, names: &[&str]) -> Self {
        let mut harness = Self::new(character, interactive);
        harness.receive(character_list(names));
        harness.receive(PatchMessage::DddEnd);
        harness.sent.remove(0);
        harness
    }

    /// After the recorded first login, up to the moment that ACE shows the player.
    pub fn in_world() -> Self {
        Self::in_world_on(&LIBRARY)
    }

    /// The files must hold the recording's landblock, 0xA9B4, as the sandbox's do.
    pub fn in_world_on(library: &Arc<Library>) -> Self {
        let mut harness = Self::on(library, Some("Alpha"), false);
        harness.hear_first_login();
        harness
    }

    pub fn hear_first_login(&mut self) {
        self.hear_first_login_until("HearSpeech");
        self.catch_up();
    }

    /// Answers pings, and forgets them, until a script's next line may follow.
    #[track_caller]
    pub fn catch_up(&mut self) {
        for _ in 0..100 {
            for _ in 0..self.sent.extract_if(.., |message| message.name() == "PingRequest").count() {
                self.event(PlayerEvent::PingResponse);
            }
            if self.game.is_caught_up() {
                return;
            }
            self.wait(0.04);
        }
        panic!("still behind, awaiting {:?}", self.game.waits());
    }

    /// Up to the first message of that name.
    pub fn hear_first_login_until(&mut self, name: &str) {
        let recording = std::fs::read_to_string(data("ace/captures/1-first-login.messages.jsonl")).unwrap();
        let lines = recording.lines().map(|line| serde_json::from_str::<serde_json::Value>(line).unwrap());
        let from_server = lines.filter(|line| line["dir"] == "s2c");
        // The recorded client first tried a banned name.
        let refusal = |line: &serde_json::Value| line["name"] == "CharacterCreateResponse" && line["length"] == 8;
        for line in from_server.filter(|line| !refusal(line)).take_while(|line| line["name"] != name) {
            let hex = line["hex"].as_str().unwrap();
            let bytes: Vec<_> =
                (0..hex.len() / 2).map(|i| u8::from_str_radix(&hex[2 * i..][..2], 16).unwrap()).collect();
            self.game.receive(&bytes);
            self.wait(0.04);
        }
    }

    pub fn receive(&mut self, message: impl Into<ServerMessage>) {
        self.game.receive(&message.into().encode().unwrap());
        self.wait(0.0);
    }

    pub fn event(&mut self, event: impl Into<GameEvent>) {
        self.receive(OrderedEvent { recipient: ObjectId::NONE, order: 1, event: event.into() });
    }

    pub fn command(&mut self, command: impl Into<Command>) {
        self.game.command(command);
        self.wait(0.0);
    }

    pub fn wait(&mut self, seconds: f64) {
        for step in 0..=seconds as u32 {
            self.game.advance(Duration::from_secs_f64((seconds - f64::from(step)).min(1.0)));
            while let Some(output) = self.game.poll() {
                match output {
                    Output::Send(message) => self.sent.push(message),
                    Output::Load(load) => self.game.loaded(load.run(&self.library)),
                    Output::Event(event) => self.events.push(event),
                    Output::Cue(cue) => self.cues.push(cue),
                }
            }
        }
    }

    pub fn take_sent(&mut self) -> Vec<&'static str> {
        self.sent.drain(..).map(|message| message.name()).collect()
    }

    /// The actions sent since the last call, but for movement and pings.
    pub fn take_actions(&mut self) -> Vec<GameAction> {
        let actions = self.sent.drain(..).filter_map(|message| match message {
            ClientMessage::Action(OrderedAction { action, .. }) => Some(action),
            _ => None,
        });
        actions
            .filter(|it| !matches!(it, GameAction::Movement(_) | GameAction::Player(PlayerAction::PingRequest)))
            .collect()
    }

    pub fn type_line(&mut self, line: &str) {
        self.command(Command::Type(line.into()));
    }

    #[track_caller]
    pub fn query(&mut self, query: &str) -> serde_json::Value {
        self.type_line(&format!("/query {query}"));
        match self.events.last() {
            Some(Event::Answer { value, .. }) => value.clone(),
            other => panic!("{other:?}"),
        }
    }

    /// The text of the latest chat event.
    pub fn last_line(&self) -> &str {
        let mut latest_first = self.events.iter().rev();
        latest_first
            .find_map(|event| if let Event::Chat(line) = event { Some(&*line.text) } else { None })
            .unwrap_or("")
    }

    pub fn player(&self) -> ObjectId {
        self.game.entities().player().unwrap().id()
    }

    /// An object so many metres east, north and up from the player. With `None` it has no position, as in a pack.
    pub fn create(&mut self, object: ObjectId, weenie: WeenieDescription, offset: Option<Vec3>) {
        let position = offset.map(|offset| {
            let mut position = self.game.entities().player().unwrap().position().unwrap();
            position.frame.origin += offset;
            position
        });
        let physics = PhysicsDescription { position, setup: Some(DataId(0x0200_0001)), ..Default::default() };
        let description = ObjectDescription { object, physics, weenie, ..Default::default() };
        self.receive(ObjectMessage::ObjectCreate(description.into()));
    }

    /// One that [`Harness::create`] made.
    pub fn delete(&mut self, object: ObjectId) {
        self.receive(ObjectMessage::ObjectDelete { object, instance: 0 });
    }

    #[track_caller]
    pub fn failure(&self) -> &Failure {
        match self.events.last() {
            Some(Event::Disconnected { reason }) => reason,
            other => panic!("{other:?}"),
        }
    }
}

pub fn interrogation() -> PatchMessage {
    PatchMessage::DddInterrogation { region: 1, name_rule_language: 1, product: 1, languages: vec![].into() }
}

pub fn character_list(names: &[&str]) -> LoginMessage {
    let entry =
        |(name, id): (&&str, u32)| CharacterEntry { id: ObjectId(id), name: (*name).into(), seconds_deleted: 0 };
    let characters = names.iter().zip(1..).map(entry).collect();
    LoginMessage::CharacterList(CharacterList { characters, slots: 3, account: "lower".into(), ..Default::default() })
}
