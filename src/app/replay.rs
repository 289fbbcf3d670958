//! A game that is fed from a recording, with no server.

use std::fs::File;
use std::io::BufReader;
use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context, bail};

use super::journal::{self, Input, Reader, Start};
use crate::content::Library;
use crate::dat::Dats;
use crate::game::{Cue, Event, Game, Output};
use crate::probe::Probes;

pub struct Replay {
    inputs: Reader<BufReader<File>>,
    start: Start,
    game: Game,
    library: Arc<Library>,
    probes: Probes,
    /// How far it has come.
    played: Duration,
    /// Whether it has failed one of the checks that the live game left.
    diverged: bool,
}

impl Replay {
    /// `open_dats` is told whether the recording was made on the sandbox's own files.
    pub fn open(
        path: &Path,
        probes: Probes,
        open_dats: impl FnOnce(bool) -> anyhow::Result<Dats>,
    ) -> anyhow::Result<Self> {
        let reader = File::open(path).map_err(Into::into).and_then(|file| Reader::new(BufReader::new(file)));
        let mut inputs = reader.with_context(|| format!("cannot replay {}", path.display()))?;
        let Some(Input::Start(start)) = inputs.next() else {
            bail!("cannot replay {}: it is cut short or damaged before its start; record it again", path.display());
        };
        let library = super::dat_dir::open_library(open_dats(start.files.sandbox)?)?;
        if !start.files.are(library.dats()) {
            tracing::warn!(
                "the recording was made on other DAT files, so it may go differently; name them with --dat-dir"
            );
        }
        if start.build != env!("CARGO_PKG_VERSION") {
            tracing::warn!("the recording was made by acdream {:?}, so it may go differently", start.build);
        }
        let game = Game::new(&library, start.options(probes));
        Ok(Self { inputs, start, game, library, probes, played: Duration::ZERO, diverged: false })
    }

    pub fn game(&self) -> &Game {
        &self.game
    }

    pub fn library(&self) -> &Arc<Library> {
        &self.library
    }

    pub fn account(&self) -> &str {
        &self.start.account
    }

    pub fn played(&self) -> Duration {
        self.played
    }

    /// One turn of the recorded game loop. `None` once there are no more.
    pub fn update(&mut self, cue: impl FnMut(Cue)) -> Option<Vec<Event>> {
        let events = self.feed_turn().map(|()| self.take_events(cue));
        self.inputs.take_flaws().iter().for_each(|flaw| tracing::warn!("{}", super::console::harmless(flaw)));
        events
    }

    fn feed_turn(&mut self) -> Option<()> {
        loop {
            match self.inputs.next()? {
                Input::Start(start) => self.game = Game::new(&self.library, start.options(self.probes)),
                Input::Loaded(load) => self.game.loaded(load.run(&self.library)),
                Input::Check(live) => self.check(live),
                turn @ Input::Turn(microseconds) => {
                    self.played += Duration::from_micros(microseconds.into());
                    turn.feed(&mut self.game);
                    return Some(());
                }
                input => input.feed(&mut self.game),
            }
        }
    }

    fn check(&mut self, live: u32) {
        if !self.diverged && journal::digest(&self.game) != live {
            self.diverged = true;
            tracing::warn!("by {:.0?} the replay differs from the game that was recorded", self.played);
        }
    }

    /// Loads are done when the recording says that they arrived, and there is nobody to send to.
    fn take_events(&mut self, mut cue: impl FnMut(Cue)) -> Vec<Event> {
        let mut events = Vec::new();
        while let Some(output) = self.game.poll() {
            match output {
                Output::Event(event) => events.push(event),
                Output::Cue(it) => cue(it),
                Output::Send(_) | Output::Load(_) => {}
            }
        }
        events
    }
}
