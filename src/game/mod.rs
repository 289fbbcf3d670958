//! One character's play, from login to logout: commands in, events out, state to read.
//!
//! A [`Game`] has no socket, clock or thread. Its host feeds it messages, finished loads, commands and elapsed time,
//! and after each batch does what [`Game::poll`] asks. The same inputs always give the same outputs.

mod chat;
mod clock;
mod event;
mod load;
mod login;
mod outbox;
mod pace;
mod route;
mod sheet;
mod typed;

use std::time::Duration;

use rustc_hash::FxHashSet;

pub use chat::{Line, LineKind};
pub use event::{Event, Failure};
pub use load::{Load, Loaded};
pub use login::Stage;
pub use outbox::Output;
pub use typed::Typed;

use self::{chat::Chat, clock::Clock, login::Login, outbox::Outbox, pace::Pace, sheet::Sheet};
use crate::codec::ObjectId;
use crate::content::{Library, Step, Streaming};
use crate::entity::{Controls, Entities, EntityView, PortalTiming};
use crate::physics::{Capture, Transition};
use crate::probe;
use crate::probe::Probes;

/// The landblocks held around the player: as far as the server tells of objects. The renderer loads its own horizon.
const STREAMING_RADIUS: u8 = 1;

pub struct Options {
    /// The character to play, which is created if the account has none.
    pub character: Option<String>,
    /// Whether somebody is there to choose among several characters. If not, having to is a failure.
    pub interactive: bool,
    pub portals: PortalTiming,
    pub probes: Probes,
}

/// What the player asks for.
#[derive(Debug, Clone, PartialEq)]
pub enum Command {
    /// Enter the world as one of the characters that [`Stage::Choosing`] offers.
    Choose(ObjectId),
    /// What is held down from now on.
    Hold(Controls),
    /// Turn clockwise by so many degrees, at once.
    Turn(f32),
    /// A line typed into chat: speech or a command.
    Type(Typed),
    Select(Option<ObjectId>),
    UseSelected,
    UseSelectedOrNearest,
    /// Show this in the chat window, and nothing more.
    Note(String),
    /// Asked a second time, it does not wait for the server.
    LogOut,
}

/// How well the connection is doing.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct Link {
    pub round_trip: Option<Duration>,
    /// The share of the server's recent packets that were lost, from 0 to 1.
    pub loss: f32,
    /// The server has stopped answering, though the connection has not yet timed out.
    pub quiet: bool,
}

pub struct Game {
    login: Login,
    entities: Entities,
    streaming: Streaming,
    sheet: Sheet,
    chat: Chat,
    pace: Pace,
    clock: Clock,
    outbox: Outbox,
    selected: Option<ObjectId>,
    link: Link,
    /// The kinds of message that have been skipped, and so logged.
    skipped: FxHashSet<String>,
    probes: Probes,
}

/// Inputs. Messages enter through [`Game::receive`].
impl Game {
    pub fn new(library: &Library, options: Options) -> Self {
        Self {
            login: Login::new(library.dats(), options.character, options.interactive),
            entities: Entities::new(options.probes, options.portals),
            streaming: Streaming::new(STREAMING_RADIUS),
            sheet: Sheet::new(library),
            chat: Chat::default(),
            pace: Pace::default(),
            clock: Clock::default(),
            outbox: Outbox::default(),
            selected: None,
            link: Link::default(),
            skipped: FxHashSet::default(),
            probes: options.probes,
        }
    }

    pub fn command(&mut self, command: Command) {
        match command {
            Command::Choose(character) => self.login.choose(character, &mut self.outbox),
            Command::Note(text) => self.show(Line::notice(text)),
            Command::LogOut => self.log_out(),
            Command::Hold(controls) if self.stage() != Stage::LoggingOut => self.entities.set_controls(controls),
            Command::Hold(_) => {}
            _ if self.stage() != Stage::Playing => {}
            Command::Turn(degrees) => self.entities.turn_player(degrees),
            Command::Type(line) => self.obey(&line),
            Command::Select(object) => self.selected = object,
            Command::UseSelectedOrNearest if self.selected().is_none() => self.use_nearest(""),
            Command::UseSelected | Command::UseSelectedOrNearest => {
                if let Some(object) = self.selected().map(EntityView::id) {
                    self.pace.send_use(object, &mut self.outbox);
                }
            }
        }
    }

    pub fn loaded(&mut self, loaded: Loaded) {
        match loaded {
            Loaded::Landblock(id, landblock) => {
                let cells = landblock.as_ref().map(|landblock| landblock.cells().count());
                probe!(self.probes.stream, "[stream] {id} {}", cells.map_or("absent".into(), |n| format!("cells={n}")));
                self.entities.add_landblock(id, landblock);
            }
            Loaded::Assets(key, assets) => self.entities.provide(key, assets),
        }
    }

    /// Runs the fixed ticks that fit into the time since the last call.
    pub fn advance(&mut self, elapsed: Duration) {
        for _ in 0..self.clock.advance(elapsed) {
            self.entities.tick();
            self.route_entity_events();
            self.login.tick(&mut self.outbox);
            self.pace.tick(&mut self.outbox);
        }
    }

    pub fn set_server_time(&mut self, seconds: f64) {
        self.clock.set_server_time(seconds);
    }

    pub fn set_link(&mut self, link: Link) {
        if std::mem::replace(&mut self.link, link).quiet != link.quiet {
            self.outbox.emit(if link.quiet { Event::LinkQuiet } else { Event::LinkRecovered });
        }
    }

    pub fn connection_lost(&mut self, reason: String) {
        self.login.fail(Failure::Connection(reason), &mut self.outbox);
    }

    /// The next thing for the host to do.
    pub fn poll(&mut self) -> Option<Output> {
        if self.outbox.is_empty() {
            self.route_entity_events();
            self.stream();
        }
        self.outbox.pop()
    }

    /// The sweeps made since the last call, if the probes ask for them to be captured.
    pub fn drain_captures(&mut self) -> impl Iterator<Item = (Capture, Option<Transition>)> {
        self.entities.drain_captures()
    }

    fn log_out(&mut self) {
        self.entities.set_controls(Controls::default());
        self.login.log_out(&mut self.outbox);
    }

    fn stream(&mut self) {
        let Some(at) = self.entities.player().and_then(|player| player.position()) else { return };
        while let Some(step) = self.streaming.next_step(at.cell, self.entities.world()) {
            probe!(self.probes.stream, "[stream] {step:?} at={}", at.cell);
            match step {
                Step::Load(id) => self.outbox.load(Load::Landblock(id)),
                Step::Release(id) => self.entities.remove_landblock(id),
            }
        }
    }
}

/// State to read.
impl Game {
    pub fn stage(&self) -> Stage<'_> {
        self.login.stage()
    }

    /// The character's name, once one is chosen.
    pub fn character(&self) -> Option<&str> {
        self.login.character()
    }

    pub fn entities(&self) -> &Entities {
        &self.entities
    }

    pub fn selected(&self) -> Option<EntityView<'_>> {
        self.entities.get(self.selected?)
    }

    /// The latest lines, oldest first.
    pub fn chat(&self) -> &std::collections::VecDeque<Line> {
        self.chat.lines()
    }

    /// How far the present is from the last tick to the next, from 0 to 1.
    pub fn blend(&self) -> f32 {
        self.clock.blend()
    }

    pub fn until_next_tick(&self) -> Duration {
        self.clock.until_next_tick()
    }

    /// In seconds. It sets the hour of the day.
    pub fn server_time(&self) -> f64 {
        self.clock.server_time()
    }

    pub fn link(&self) -> Link {
        self.link
    }

    /// In the world, with every command and use answered and any teleport over: a script's next line may follow.
    pub fn is_caught_up(&self) -> bool {
        self.stage() == Stage::Playing && self.entities.portal_space().is_none() && !self.pace.is_waiting()
    }
}
