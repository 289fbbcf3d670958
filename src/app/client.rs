//! One character's game, wired to a connection, the load pool and the real clock.

use std::sync::Arc;
use std::time::Instant;

use super::sim::CaptureFile;
use crate::content::{Library, Loader};
use crate::game::{self, Command, Cue, Event, Game, Loaded, Options, Output, Stage};
use crate::net::{self, Credentials, Driver, Link, LinkQuality};
use crate::protocol::{ClientMessage, Message};

/// Called from other threads when there is something for [`Client::update`] to do.
pub type Wake = Arc<dyn Fn() + Send + Sync>;

/// Everything that is needed to play, gathered before anything is sent.
pub struct Plan {
    pub driver: Driver,
    /// `HOST:PORT`.
    pub server: String,
    pub credentials: Credentials,
    pub library: Arc<Library>,
    pub options: Options,
    pub capture: Option<CaptureFile>,
}

pub struct Client {
    game: Game,
    /// `None` once the game is over. Dropping it tells the server, which frees the account.
    link: Option<Link>,
    loader: Loader<Loaded>,
    capture: Option<CaptureFile>,
    last_update: Instant,
}

impl Client {
    pub fn connect(plan: Plan, wake: Wake) -> Self {
        let loader = Loader::new(plan.library.clone(), wake.clone());
        let link = plan.driver.connect(&plan.server, plan.credentials, plan.options.probes, move || wake());
        let game = Game::new(&plan.library, plan.options);
        Self { game, link: Some(link), loader, capture: plan.capture, last_update: Instant::now() }
    }

    pub fn game(&self) -> &Game {
        &self.game
    }

    /// What it causes is sent by the next update.
    pub fn command(&mut self, command: impl Into<Command>) {
        self.game.command(command);
    }

    /// One turn of the game loop. Returns what happened, and hands `cue` what there is to see or hear of it.
    pub fn update(&mut self, cue: impl FnMut(Cue)) -> Vec<Event> {
        self.receive();
        for loaded in self.loader.finished() {
            self.game.loaded(loaded);
        }
        let now = Instant::now();
        self.game.advance(now - std::mem::replace(&mut self.last_update, now));
        let events = self.dispatch(cue);
        self.write_captures();
        if self.game.stage() == Stage::Over {
            self.link = None;
        }
        events
    }

    fn receive(&mut self) {
        while let Some(event) = self.link.as_ref().and_then(Link::try_recv) {
            match event {
                net::Event::Connected => {}
                net::Event::Message(message) => self.game.receive(&message.payload),
                net::Event::ServerTime(seconds) => self.game.set_server_time(seconds),
                net::Event::Quality(LinkQuality { round_trip, loss, quiet, .. }) => {
                    self.game.set_link(game::Link { round_trip, loss, quiet: quiet.is_some() });
                }
                net::Event::Closed(why) => self.game.connection_lost(why.to_string()),
            }
        }
    }

    fn dispatch(&mut self, mut cue: impl FnMut(Cue)) -> Vec<Event> {
        let mut events = Vec::new();
        while let Some(output) = self.game.poll() {
            match output {
                Output::Send(message) => self.send(&message),
                Output::Load(load) => self.loader.spawn(|library| load.run(library)),
                Output::Event(event) => events.push(event),
                Output::Cue(it) => cue(it),
            }
        }
        events
    }

    /// A full disk ends the capture, but not the game.
    fn write_captures(&mut self) {
        let sweeps = self.game.drain_captures();
        if let Some(Err(error)) = self.capture.as_mut().map(|file| file.write(sweeps)) {
            tracing::warn!("{error:#}");
            self.capture = None;
        }
    }

    /// Sends a message as it is, past the game.
    pub fn send(&self, message: &ClientMessage) {
        match (message.encode(), &self.link) {
            (Ok(bytes), Some(link)) => link.send(net::Message { queue: message.queue() as u16, payload: bytes.into() }),
            (Ok(_), None) => {}
            (Err(error), _) => tracing::warn!("a message was not sent: {error}"),
        }
    }
}
