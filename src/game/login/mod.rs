//! The way into the world and out again: DAT versions, the character list, creation, entry and logout.

mod design;
mod failure;
mod flow;
mod lines;
mod lobby;
mod looks;

use serde::{Deserialize, Serialize};

pub use self::design::{ATTRIBUTE_RANGE, Design, Draft, MAX_NAME};
pub use self::failure::Failure;
pub use self::lobby::{Character, Lobby, plain_name, sentence};
pub use self::looks::{Feature, Tint};
pub(super) use self::{
    flow::Login,
    lines::{QUERIES, VERBS},
};

use super::{Game, Outcome};
use crate::codec::ObjectId;
use crate::protocol::LoginMessage;

/// How far the login has come.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Stage<'a> {
    Connecting,
    Choosing(&'a Lobby),
    Entering,
    Playing,
    LoggingOut,
    Over,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Command {
    /// Enter the world as one of the lobby's characters.
    Choose(ObjectId),
    /// Make a character, and enter the world as it.
    Create(Box<Design>),
    /// It asks no question, so the caller must have.
    Delete(ObjectId),
    Restore(ObjectId),
    /// Log out to the lobby, and stay connected.
    Leave,
}

#[derive(Debug, Clone, PartialEq, Serialize)]
#[serde(tag = "event", rename_all = "snake_case")]
pub enum Event {
    /// The lobby has opened, or is ready for the next command.
    Lobby(Lobby),
    CharacterDeleted {
        character: String,
    },
    CharacterRestored {
        character: String,
    },
    /// The lobby follows.
    LeftWorld,
}

pub(super) fn obey(game: &mut Game, command: Command) -> Outcome {
    let Game { login, tables, outbox, .. } = game;
    match command {
        Command::Choose(character) => login.choose(character, outbox),
        Command::Create(design) => {
            let character = design.draft(tables).ok_or(design::NOTHING_OFFERED)?.request()?;
            login.idle_lobby()?.create(character, outbox)
        }
        Command::Delete(character) => login.idle_lobby()?.delete(character, outbox),
        Command::Restore(character) => login.idle_lobby()?.restore(character, outbox),
        Command::Leave => {
            login.leave(outbox)?;
            game.entities.set_controls(Default::default());
            Ok(())
        }
    }
}

impl Game {
    /// As the server spells it. It is empty until the server has listed the characters.
    pub fn account(&self) -> &str {
        &self.login.lobby().account
    }

    /// What the login is waiting for. It completes "Waiting for the server to".
    pub fn login_awaits(&self) -> Option<&'static str> {
        self.login.awaited()
    }

    /// News of the old character's surroundings can trail the logout, so the world is forgotten again on the way in.
    pub(super) fn route_login(&mut self, message: LoginMessage) {
        let at_the_door = matches!(message, LoginMessage::CharacterLogOff | LoginMessage::EnterWorldServerReady);
        self.login.receive(message, &mut self.outbox);
        if at_the_door && self.login.is_between_characters() {
            self.leave_world();
        }
    }
}
