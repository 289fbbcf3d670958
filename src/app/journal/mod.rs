//! Recordings: everything that enters a game, in order, so that it can be played again. `docs/bots.md` has the format.

mod read;
mod write;

use std::time::Duration;

use binrw::binrw;
use bytes::Bytes;
use serde::{Deserialize, Serialize};

pub use self::{read::Reader, write::Journal};
use crate::codec::Counted;
use crate::dat::{DatFile, Dats};
use crate::entity::PortalTiming;
use crate::game::{Command, Game, Link, Load, Options};
use crate::probe::Probes;

const MAGIC: &[u8; 8] = b"acdreamJ";
const VERSION: u32 = 1;

/// In bytes. A frame is closed far below this, so only a damaged length exceeds it.
const MAX_FRAME: u32 = 32 << 20;

/// One thing that enters a game.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Input {
    /// A new game begins, at a login or a reconnection.
    Start(Start),
    Command(Command),
    /// The result is not stored, since the files give it again.
    Loaded(Load),
    /// The bits of the seconds, since decimal text need not read back exactly.
    ServerTime(u64),
    Link(Link),
    ConnectionLost(String),
    /// The [`digest`] of the live game at this point.
    Check(u32),
    #[serde(skip)]
    Message(Bytes),
    /// This many microseconds pass, and then the game's outputs are taken.
    #[serde(skip)]
    Turn(u32),
}

/// The two common inputs are stored as they are, and the rest as JSON, which later versions can add to.
#[binrw]
enum Entry {
    #[brw(magic = 0u8)]
    Turn(u32),
    #[brw(magic = 1u8)]
    Message(Counted<u32, u8>),
    #[brw(magic = 2u8)]
    Json(Counted<u32, u8>),
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Start {
    pub build: String,
    pub account: String,
    pub files: Files,
    character: Option<String>,
    recalled: bool,
    interactive: bool,
    #[serde(default)]
    lobby: bool,
    /// The linger and the fade, in seconds.
    portals: [f32; 2],
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Files {
    /// The program builds them itself.
    pub sandbox: bool,
    /// Of the portal, cell and language files.
    pub stamps: [u32; 3],
}

impl Files {
    pub fn of(dats: &Dats, sandbox: bool) -> Self {
        Self { sandbox, stamps: [DatFile::Portal, DatFile::Cell, DatFile::Language].map(|file| dats.stamp(file)) }
    }

    /// The sandbox's portal file has images and sounds only when there is a window, and plays the same either way.
    pub fn are(&self, dats: &Dats) -> bool {
        let ([portal, rest @ ..], [its_portal, its_rest @ ..]) = (self.stamps, Self::of(dats, self.sandbox).stamps);
        (self.sandbox || portal == its_portal) && rest == its_rest
    }
}

impl Start {
    pub fn new(account: &str, files: Files, options: &Options) -> Self {
        Self {
            build: env!("CARGO_PKG_VERSION").into(),
            account: account.into(),
            files,
            character: options.character.clone(),
            recalled: options.recalled,
            interactive: options.interactive,
            lobby: options.lobby,
            portals: [options.portals.linger, options.portals.fade],
        }
    }

    pub fn options(&self, probes: Probes) -> Options {
        let [linger, fade] = self.portals;
        let portals = PortalTiming { linger, fade };
        Options {
            character: self.character.clone(),
            recalled: self.recalled,
            interactive: self.interactive,
            lobby: self.lobby,
            portals,
            probes,
        }
    }
}

impl Input {
    /// Gives it to the game, unless it needs the host: a start, a load or a check.
    pub fn feed(self, game: &mut Game) {
        match self {
            Self::Command(command) => game.command(command),
            Self::ServerTime(bits) => game.set_server_time(f64::from_bits(bits)),
            Self::Link(link) => game.set_link(link),
            Self::ConnectionLost(reason) => game.connection_lost(reason),
            Self::Message(bytes) => game.receive(&bytes),
            Self::Turn(microseconds) => game.advance(Duration::from_micros(microseconds.into())),
            Self::Start(_) | Self::Loaded(_) | Self::Check(_) => {}
        }
    }
}

/// Of the time and of where everything is, to the last bit. Any difference in a replay soon shows in it.
pub fn digest(game: &Game) -> u32 {
    let mut hasher = crc32fast::Hasher::new();
    hasher.update(&game.server_time().to_le_bytes());
    for entity in game.entities().iter() {
        let position = entity.position().unwrap_or_default();
        hasher.update(bytemuck::bytes_of(&[entity.id().0, position.cell.0]));
        hasher.update(bytemuck::bytes_of(&position.frame.origin));
        hasher.update(bytemuck::bytes_of(&position.frame.rotation));
    }
    hasher.finalize()
}
