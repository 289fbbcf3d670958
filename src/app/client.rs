//! One character's game, wired to a connection, the load pool and the real clock.

use std::sync::Arc;
use std::time::{Duration, Instant, SystemTime};

use super::journal::{self, Files, Input, Journal, Start};
use super::recovery::SleepWatch;
use super::sim::CaptureFile;
use crate::content::{Library, Loader};
use crate::game::chat::Transcript;
use crate::game::{self, Command, Cue, Event, Game, Load, Loaded, Options, Output, Stage};
use crate::net::{self, Closed, Credentials, Driver, Link, LinkQuality};
use crate::protocol::{ClientMessage, Message};

/// How often a recording is given something to check a replay against.
const CHECK_INTERVAL: Duration = Duration::from_secs(5);

/// Several ticks in a row cost little more than one, since most of the cost is fetching the entities into the cache.
const RESTING_INTERVAL: Duration = Duration::from_millis(200);

/// Called from other threads when there is something for [`Client::update`] to do.
pub type Wake = Arc<dyn Fn() + Send + Sync>;

/// Everything that is needed to play, gathered before anything is sent.
#[derive(Clone)]
pub struct Plan {
    pub driver: Driver,
    /// `HOST:PORT`.
    pub server: String,
    pub credentials: Credentials,
    pub library: Arc<Library>,
    /// Whether the files are the ones that the program builds for itself.
    pub own_files: bool,
    pub options: Options,
}

/// What is written down about a character's play. It passes from each connection to the next.
#[derive(Default)]
pub struct Records {
    pub recording: Option<Journal>,
    pub bug_report: Option<Journal>,
    pub capture: Option<CaptureFile>,
    pub transcript: Option<Transcript>,
}

pub struct Client {
    game: Game,
    /// `None` once the game is over. Dropping it tells the server, which frees the account.
    link: Option<Link>,
    closed: Option<Closed>,
    loader: Loader<(Load, Loaded)>,
    pub(super) records: Records,
    last_update: Instant,
    last_check: Instant,
    sleep: SleepWatch,
}

impl Client {
    pub fn connect(plan: Plan, records: Records, wake: Wake) -> Self {
        let start =
            Start::new(&plan.credentials.account, Files::of(plan.library.dats(), plan.own_files), &plan.options);
        let loader = Loader::new(plan.library.clone(), wake.clone());
        let link = Some(plan.driver.connect(&plan.server, plan.credentials, plan.options.probes, move || wake()));
        let (game, now) = (Game::new(&plan.library, plan.options), Instant::now());
        let sleep = SleepWatch::new(SystemTime::now());
        let mut client = Self { game, link, closed: None, loader, records, last_update: now, last_check: now, sleep };
        client.game.inherit(client.records.transcript.take());
        client.record(&Input::Start(start));
        client
    }

    /// For the next connection.
    pub fn take_records(&mut self) -> Records {
        Records { transcript: self.game.take_transcript(), ..std::mem::take(&mut self.records) }
    }

    pub fn game(&self) -> &Game {
        &self.game
    }

    /// What it causes is sent by the next update.
    pub fn command(&mut self, command: impl Into<Command>) {
        self.feed(Input::Command(command.into()));
    }

    /// One turn of the game loop. Returns what happened, and hands `cue` what there is to see or hear of it.
    pub fn update(&mut self, cue: impl FnMut(Cue)) -> Vec<Event> {
        self.receive();
        self.take_loads();
        self.advance();
        let events = self.dispatch(cue);
        self.write_records();
        if self.game.stage() == Stage::Over {
            self.link = None;
        }
        events
    }

    /// When it needs its next update, unless it is woken first.
    pub fn due(&self) -> Instant {
        self.last_update + if self.game.is_resting() { RESTING_INTERVAL } else { self.game.until_next_tick() }
    }

    /// Why the connection ended, unless the game ended it.
    pub fn closed(&self) -> Option<&Closed> {
        self.closed.as_ref()
    }

    /// Sends a message as it is, past the game.
    pub fn send(&self, message: &ClientMessage) {
        match (message.encode(), &self.link) {
            (Ok(bytes), Some(link)) => link.send(net::Message { queue: message.queue() as u16, payload: bytes.into() }),
            (Ok(_), None) => {}
            (Err(error), _) => tracing::warn!("a message was not sent: {error}"),
        }
    }

    fn receive(&mut self) {
        while let Some(event) = self.link.as_ref().and_then(Link::try_recv) {
            match event {
                net::Event::Connected => {}
                net::Event::Message(message) => self.feed(Input::Message(message.payload)),
                net::Event::ServerTime(seconds) => self.feed(Input::ServerTime(seconds.to_bits())),
                net::Event::Quality(quality) => self.watch_link(quality),
                net::Event::Closed(why) => self.lose(why),
            }
        }
    }

    /// After a long sleep the server has forgotten us, so the first sign of silence is enough.
    fn watch_link(&mut self, LinkQuality { round_trip, loss, quiet, .. }: LinkQuality) {
        let link = game::Link { round_trip, loss, quiet: quiet.is_some() };
        if self.sleep.has_just_woken(SystemTime::now()) && link.quiet {
            self.lose(Closed::TimedOut)
        } else {
            self.feed(Input::Link(link))
        }
    }

    fn lose(&mut self, why: Closed) {
        if self.game.stage() != Stage::Over {
            self.feed(Input::ConnectionLost(why.to_string()));
            self.closed = Some(why);
        }
    }

    fn take_loads(&mut self) {
        while let Some((load, loaded)) = { self.loader.finished().next() } {
            self.record(&Input::Loaded(load));
            self.game.loaded(loaded);
        }
    }

    /// By whole microseconds, which is what a recording holds. The rest is left for the next turn.
    fn advance(&mut self) {
        let microseconds = self.last_update.elapsed().as_micros();
        self.last_update += Duration::from_nanos_u128(microseconds * 1000);
        self.feed(Input::Turn(microseconds.try_into().unwrap_or(u32::MAX)));
    }

    fn dispatch(&mut self, mut cue: impl FnMut(Cue)) -> Vec<Event> {
        let mut events = Vec::new();
        while let Some(output) = self.game.poll() {
            match output {
                Output::Send(message) => self.send(&message),
                Output::Load(load) => self.loader.spawn(|library| (load.clone(), load.run(library))),
                Output::Event(event) => events.push(event),
                Output::Cue(it) => cue(it),
            }
        }
        events
    }

    /// Every input takes this way in, so that a recording misses none.
    fn feed(&mut self, input: Input) {
        self.record(&input);
        input.feed(&mut self.game);
    }

    fn record(&mut self, input: &Input) {
        let Records { recording, bug_report, .. } = &mut self.records;
        recording.iter_mut().chain(bug_report).for_each(|journal| journal.add(input));
    }

    /// A full disk ends the capture, but not the game.
    fn write_records(&mut self) {
        if self.last_update > self.last_check + CHECK_INTERVAL || self.game.stage() == Stage::Over {
            self.last_check = self.last_update;
            self.record(&Input::Check(journal::digest(&self.game)));
        }
        let sweeps = self.game.drain_captures();
        if let Some(Err(error)) = self.records.capture.as_mut().map(|file| file.write(sweeps)) {
            tracing::warn!("{error:#}");
            self.records.capture = None;
        }
    }
}
