//! One character's play, from login to logout: commands in, events out, state to read.
//!
//! A [`Game`] has no socket, clock or thread. Its host feeds it messages, finished loads, commands and elapsed time,
//! and after each batch does what [`Game::poll`] asks. The same inputs always give the same outputs.
//!
//! Each system, from `sheet` to `society`, is a module with its own state, commands, events and waits. Its `obey`
//! takes its commands, and its `hear` takes the [`News`].

/// Declares an enum that also wraps one type from each system, with the `From` for each.
macro_rules! by_system {
    (
        $(#[$meta:meta])* pub enum $name:ident { $($own:tt)* }
        $($(#[$case_meta:meta])* $case:ident($inner:ty),)*
    ) => {
        $(#[$meta])*
        pub enum $name { $($own)* $($(#[$case_meta])* $case($inner),)* }

        $(impl From<$inner> for $name {
            fn from(inner: $inner) -> Self {
                Self::$case(inner)
            }
        })*
    };
}

pub mod chat;
pub mod combat;
pub mod errand;
pub mod items;
pub mod login;
pub mod magic;
pub mod radar;
pub mod selection;
pub mod sheet;
pub mod society;
pub mod trade;

mod address;
mod clock;
mod command;
mod cue;
mod event;
mod find;
mod load;
mod news;
mod numerals;
mod outbox;
mod pace;
mod request;
mod route;
mod tables;
mod verb;
mod wait;

use std::time::Duration;

use rustc_hash::FxHashSet;

pub use address::Address;
pub use chat::{Line, LineKind};
pub use command::{Command, Outcome, Refusal};
pub use cue::Cue;
pub use event::Event;
pub use load::{Load, Loaded};
pub use login::{Failure, Stage};
pub use numerals::{duration, number};
pub use outbox::Output;
pub use request::Request;
pub use tables::Tables;
pub use verb::{QUERIES, Query, SUBJECTS, Typed, Verb};
pub use wait::{Pending, Terms, Wait};

use self::{clock::Clock, login::Login, news::News, outbox::Outbox, pace::Pace};
use crate::content::{Library, Step, Streaming};
use crate::entity::{Controls, Entities, EntityView, PortalTiming};
use crate::motion::Intent;
use crate::physics::{Capture, Transition};
use crate::probe;
use crate::probe::Probes;

/// The landblocks held around the player: as far as the server tells of objects. The renderer loads its own horizon.
const STREAMING_RADIUS: u8 = 1;

#[derive(Clone)]
pub struct Options {
    /// The character to play, which is created if the account has none.
    pub character: Option<String>,
    /// Whether that is only the one last played. Then it is never created, and if it has gone the lobby opens.
    pub recalled: bool,
    /// Whether somebody is there to choose among several characters. If not, having to is a failure.
    pub interactive: bool,
    /// Whether the lobby opens even for an account with only one character.
    pub lobby: bool,
    pub portals: PortalTiming,
    pub probes: Probes,
}

/// How well the connection is doing.
#[derive(Debug, Clone, Copy, Default, PartialEq, serde::Serialize, serde::Deserialize)]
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
    /// Scratch space, so that a tick allocates nothing.
    entity_events: Vec<crate::entity::Event>,
    streaming: Streaming,
    tables: Tables,
    sheet: sheet::Sheet,
    items: items::Items,
    selection: selection::Selection,
    combat: combat::Combat,
    magic: magic::Magic,
    trade: trade::Trade,
    society: society::Society,
    chat: chat::Chat,
    radar: radar::Radar,
    errand: Option<errand::Errand>,
    pace: Pace,
    clock: Clock,
    outbox: Outbox,
    link: Link,
    /// The kinds of message that have been skipped, and so logged.
    skipped: FxHashSet<String>,
    probes: Probes,
}

/// Inputs. Messages enter through [`Game::receive`], and commands through [`Game::command`].
impl Game {
    pub fn new(library: &Library, options: Options) -> Self {
        Self {
            login: Login::new(library.dats(), &options),
            entities: Entities::new(options.probes, options.portals),
            entity_events: Vec::new(),
            streaming: Streaming::new(STREAMING_RADIUS),
            tables: Tables::load(library),
            sheet: Default::default(),
            items: Default::default(),
            selection: Default::default(),
            combat: Default::default(),
            magic: Default::default(),
            trade: Default::default(),
            society: Default::default(),
            chat: chat::Chat::new(options.interactive),
            radar: Default::default(),
            errand: None,
            pace: Pace::default(),
            clock: Clock::default(),
            outbox: Outbox::default(),
            link: Link::default(),
            skipped: FxHashSet::default(),
            probes: options.probes,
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
            Loaded::Script(object, script) => self.entities.play_script(object, &script),
        }
    }

    /// Runs the fixed ticks that fit into the time since the last call.
    pub fn advance(&mut self, elapsed: Duration) {
        for _ in 0..self.clock.advance(elapsed) {
            self.entities.tick();
            self.route_entity_events();
            self.login.tick(&mut self.outbox);
            self.announce(News::Tick);
            self.pace.tick(self.entities.player(), self.combat.is_dead(), &mut self.outbox);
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
        let output = self.outbox.pop()?;
        if let Output::Event(Event::Chat(line)) = &output {
            self.chat.keep(line, self.clock.server_time());
        }
        Some(output)
    }

    /// The sweeps made since the last call, if the probes ask for them to be captured.
    pub fn drain_captures(&mut self) -> impl Iterator<Item = (Capture, Option<Transition>)> {
        self.entities.drain_captures()
    }

    fn log_out(&mut self) {
        self.end_errand(errand::Ending::Stopped);
        self.entities.set_controls(Controls::default());
        self.login.log_out(&mut self.outbox);
    }

    /// Forgets the character, so that nothing carries over to the next.
    fn leave_world(&mut self) {
        self.entities.clear();
        self.entities.drain_events().for_each(drop);
        self.outbox.forget_waits();
        self.errand = None;
        self.chat.forget();
        self.radar = Default::default();
        (self.sheet, self.items, self.selection, self.combat, self.magic, self.trade, self.society, self.pace) =
            Default::default();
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
        self.entities.get(self.selection.object()?)
    }

    pub fn tables(&self) -> &Tables {
        &self.tables
    }

    pub fn sheet(&self) -> &sheet::Sheet {
        &self.sheet
    }

    pub fn items(&self) -> &items::Items {
        &self.items
    }

    pub fn selection(&self) -> &selection::Selection {
        &self.selection
    }

    pub fn combat(&self) -> &combat::Combat {
        &self.combat
    }

    pub fn magic(&self) -> &magic::Magic {
        &self.magic
    }

    pub fn trade(&self) -> &trade::Trade {
        &self.trade
    }

    pub fn society(&self) -> &society::Society {
        &self.society
    }

    pub fn chat(&self) -> &chat::Chat {
        &self.chat
    }

    pub fn radar(&self) -> &radar::Radar {
        &self.radar
    }

    /// What is awaited from the server, oldest first. [`Command::Cancel`] is the way out.
    pub fn waits(&self) -> &[Pending] {
        if self.stage() == Stage::Over { &[] } else { self.outbox.pending() }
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

    /// In the world and told what is around, with every command and use answered: a script's next line may follow.
    /// So may one in a lobby that awaits nothing.
    pub fn is_caught_up(&self) -> bool {
        if let Stage::Choosing(_) = self.stage() {
            return self.login_awaits().is_none();
        }
        self.stage() == Stage::Playing
            && self.entities.portal_space().is_none()
            && !self.pace.is_waiting()
            && !self.errand.as_ref().is_some_and(errand::Errand::is_finite)
    }

    /// Standing still with nothing under way, so that the server would not notice if its ticks ran late.
    pub fn is_resting(&self) -> bool {
        let is_still = |player: EntityView| *player.intent() == Intent::resting(player.intent().stance);
        self.is_caught_up()
            && self.errand.is_none()
            && self.waits().is_empty()
            && !self.entities.controls().is_moving()
            && self.entities.player().is_some_and(is_still)
    }
}
