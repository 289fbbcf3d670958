//! A whole client on the real clock and a real socket, which a test plays as a person would.

use std::sync::Arc;
use std::thread;
use std::time::{Duration, Instant};

use acdream::app::{Client, Plan};
use acdream::codec::ObjectId;
use acdream::content::Library;
use acdream::entity::{Controls, Entities, PortalTiming};
use acdream::game::{Command, Event, Failure, Game, Line, Options};
use acdream::net::{Credentials, Driver};
use acdream::probe::Probes;
use acdream::space::{CellId, Position, heading_of};

/// Far more than any step takes, so that only a step that never ends fails.
const PATIENCE: Duration = Duration::from_secs(60);

/// How near a waypoint counts as there, in metres.
const NEAR_ENOUGH: f32 = 0.3;

pub struct Player {
    pub client: Client,
    /// Those that no wait has taken yet.
    pub events: Vec<Event>,
    /// Each cell that the player has been in, in order.
    pub cells: Vec<CellId>,
}

impl Player {
    /// Returns once in the world, and ready for a first line.
    pub fn log_in(
        server: &str,
        (account, password): (&str, &str),
        character: Option<&str>,
        library: &Arc<Library>,
    ) -> Result<Self, Failure> {
        let plan = Plan {
            driver: Driver::new().unwrap(),
            server: server.to_owned(),
            credentials: Credentials { account: account.to_owned(), password: password.into() },
            library: library.clone(),
            own_files: false,
            options: Options {
                character: character.map(str::to_owned),
                recalled: false,
                lobby: false,
                interactive: false,
                portals: PortalTiming::INSTANT,
                probes: Probes::from_env(),
            },
        };
        let this_thread = thread::current();
        let client = Client::connect(plan, Default::default(), Arc::new(move || this_thread.unpark()));
        let mut player = Self { client, events: Vec::new(), cells: Vec::new() };
        let outcome = player.await_event("the end of the login", |event| match event {
            Event::EnteredWorld { .. } => Some(Ok(())),
            Event::Disconnected { reason } => Some(Err(reason.clone())),
            _ => None,
        });
        outcome?;
        player.catch_up("the surroundings");
        Ok(player)
    }

    #[track_caller]
    fn catch_up(&mut self, awaited: &str) {
        self.until(awaited, |player| player.client.game().is_caught_up().then_some(()));
    }

    pub fn game(&self) -> &Game {
        self.client.game()
    }

    pub fn entities(&self) -> &Entities {
        self.client.game().entities()
    }

    pub fn id(&self) -> ObjectId {
        self.entities().player().unwrap().id()
    }

    pub fn name(&self) -> &str {
        self.entities().player().unwrap().name()
    }

    pub fn position(&self) -> Position {
        self.sees(self.id()).unwrap()
    }

    /// Where this client has an object.
    pub fn sees(&self, object: ObjectId) -> Option<Position> {
        self.entities().get(object)?.position()
    }

    /// One turn of the game loop.
    pub fn update(&mut self) {
        self.events.extend(self.client.update(drop));
        let cell = self.entities().player().and_then(|player| player.position()).map(|position| position.cell);
        self.cells.extend(cell.filter(|cell| self.cells.last() != Some(cell)));
    }

    /// Plays on until `found` gives something.
    #[track_caller]
    pub fn until<T>(&mut self, awaited: &str, mut found: impl FnMut(&mut Self) -> Option<T>) -> T {
        let deadline = Instant::now() + PATIENCE;
        loop {
            self.update();
            if let Some(value) = found(self) {
                return value;
            }
            assert!(
                Instant::now() < deadline,
                "gave up on {awaited}; cells {:?}, events {:?}",
                self.cells,
                self.events
            );
            thread::park_timeout(self.client.game().until_next_tick());
        }
    }

    /// Takes the first event that `wanted` accepts.
    #[track_caller]
    pub fn await_event<T>(&mut self, awaited: &str, wanted: impl Fn(&Event) -> Option<T>) -> T {
        self.until(awaited, |player| {
            let (index, value) = player.events.iter().enumerate().find_map(|(i, event)| Some((i, wanted(event)?)))?;
            player.events.remove(index);
            Some(value)
        })
    }

    #[track_caller]
    pub fn hear(&mut self, text: &str) -> Line {
        self.await_event(text, |event| match event {
            Event::Chat(line) if line.text.contains(text) => Some(line.clone()),
            _ => None,
        })
    }

    pub fn type_line(&mut self, line: &str) {
        self.client.command(Command::Type(line.into()));
        self.update();
    }

    /// Types a line, and plays on until the server has finished with it.
    #[track_caller]
    pub fn run(&mut self, line: &str) {
        self.type_line(line);
        self.catch_up(line);
    }

    /// What `/query` answers.
    #[track_caller]
    pub fn query(&mut self, query: &str) -> serde_json::Value {
        self.type_line(&format!("/query {query}"));
        self.await_event(
            query,
            |event| if let Event::Answer { value, .. } = event { Some(value.clone()) } else { None },
        )
    }

    #[track_caller]
    pub fn await_teleport(&mut self) -> Position {
        self.await_event("a teleport", |event| if let Event::Teleported(at) = event { Some(*at) } else { None })
    }

    /// Needs an admin.
    #[track_caller]
    pub fn teleport(&mut self, to: &Position) -> Position {
        self.type_line(&format!("@teleloc {to}"));
        self.await_teleport()
    }

    /// An admin's `@ci`: so many of a class, into the pack.
    #[track_caller]
    pub fn conjure(&mut self, class: u32, amount: u32) -> ObjectId {
        self.call_up(&format!("@ci {class} {amount}"), class)
    }

    /// An admin's `@create`: one of a class, 5 m ahead.
    #[track_caller]
    pub fn summon(&mut self, class: u32) -> ObjectId {
        self.call_up(&format!("@create {class}"), class)
    }

    #[track_caller]
    fn call_up(&mut self, line: &str, class: u32) -> ObjectId {
        let known: Vec<_> = self.entities().iter().map(|entity| entity.id()).collect();
        self.run(line);
        self.until(line, |player| {
            let mut of_class = player.entities().iter().filter(|entity| entity.weenie().class == class);
            of_class.find(|entity| !known.contains(&entity.id())).map(|entity| entity.id())
        })
    }

    /// Walks straight to each point in turn, ignoring its height, while the others' clients keep running.
    #[track_caller]
    pub fn walk(&mut self, route: &[Position], others: &mut [&mut Self]) {
        self.client.command(Command::Hold(Controls { forward: 1, ..Controls::default() }));
        for goal in route {
            self.until(&format!("walking to {goal}"), |player| {
                others.iter_mut().for_each(|other| other.update());
                let here = player.position();
                let way = here.offset_to(goal).with_z(0.0);
                player.client.command(Command::Turn(heading_of(way) - here.frame.heading()));
                (way.length() < NEAR_ENOUGH).then_some(())
            });
        }
        self.client.command(Command::Hold(Controls::default()));
    }

    #[track_caller]
    pub fn log_out(mut self) {
        self.client.command(Command::LogOut);
        self.await_event("the logout", |event| (*event == Event::LoggedOut).then_some(()));
    }
}
