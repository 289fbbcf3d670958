//! What the game tells the player. Serialised, these are the lines of `play --json`.

use serde::Serialize;

use super::{Line, Request, chat, combat, errand, items, magic, selection, sheet, society, trade};
use crate::codec::ObjectId;
use crate::space::Position;

by_system! {
    #[derive(Debug, Clone, PartialEq, Serialize)]
    #[serde(tag = "event", rename_all = "snake_case")]
    pub enum Event {
        CharacterCreated {
            character: String,
        },
        EnteredWorld {
            character: String,
            guid: ObjectId,
            #[serde(flatten)]
            position: Position,
        },
        /// The player came out of portal space.
        Teleported(Position),
        /// The server is walking or turning the player, as it does towards an object to be used.
        ServerTookControl,
        Chat(Line),
        /// What `/query` asked for.
        Answer {
            query: String,
            value: serde_json::Value,
        },
        /// A command for the host to carry out.
        Asked {
            request: Request,
        },
        /// The server has stopped answering. Either `LinkRecovered` or `Disconnected` follows.
        LinkQuiet,
        LinkRecovered,
        /// The last event of a clean end.
        LoggedOut,
        /// The last event of any other.
        Disconnected {
            reason: Failure,
        },
    }
    #[serde(untagged)]
    Sheet(sheet::Event),
    #[serde(untagged)]
    Items(items::Event),
    #[serde(untagged)]
    Trade(trade::Event),
    #[serde(untagged)]
    Selection(selection::Event),
    #[serde(untagged)]
    Combat(combat::Event),
    #[serde(untagged)]
    Magic(magic::Event),
    #[serde(untagged)]
    Talk(chat::Event),
    #[serde(untagged)]
    Society(society::Event),
    #[serde(untagged)]
    Errand(errand::Event),
}

/// Why play could not start, or ended. Each is one line, with the cause and the remedy.
#[derive(Debug, Clone, PartialEq, thiserror::Error)]
pub enum Failure {
    #[error("{0}")]
    Connection(String),
    /// The server's own words, which follow on from "booted".
    #[error("the server refused the login{0}; check the account name and the password")]
    LoginRefused(String),
    #[error("the server refused these DAT files ({ours}){reason}; point --dat-dir at the version that it uses")]
    FilesRefused { ours: String, reason: String },
    #[error(
        "the server wants to patch these DAT files ({0}), and acdream never writes to them; \
         get the server's own files and point --dat-dir at them"
    )]
    PatchOffered(String),
    #[error("the server closed the connection{0}; log in again, or ask its admin")]
    Booted(String),
    #[error("the account is banned{0}; ask the server's admin")]
    Banned(String),
    #[error("{0}")]
    Refused(&'static str),
    #[error(
        "the account {0:?} has no characters; check its spelling, since the server makes an account of any name, \
         or pass --character NAME to create one"
    )]
    NoCharacters(String),
    #[error("the account has no character named {wanted:?}; pass --character with one of: {}", .known.join(", "))]
    NoSuchCharacter { wanted: String, known: Vec<String> },
    #[error("the account has several characters; pass --character with one of: {}", .0.join(", "))]
    SeveralCharacters(Vec<String>),
    #[error("the server would not create {name:?}: {why}")]
    NotCreated { name: String, why: &'static str },
    #[error("the server did not {0}; try again, and check that both ends use the same DAT files")]
    NoAnswer(&'static str),
    #[error("the server logged the character out; log in again")]
    LoggedOutByServer,
    #[error("stopped before the server had answered; if it stays silent, check its address and port")]
    Interrupted,
}

impl Serialize for Failure {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

impl Event {
    /// `None` for an event that only scripts want, since players see it in a panel or read of it in chat.
    pub fn sentence(&self) -> Option<String> {
        Some(match self {
            Self::CharacterCreated { character } => format!("Created {character}."),
            Self::EnteredWorld { character, position, .. } => format!("{character} is in the world at {position}."),
            Self::Teleported(position) => format!("You arrive at {position}."),
            Self::ServerTookControl => "You move towards it.".into(),
            Self::Chat(line) => line.to_string(),
            Self::Answer { value, .. } => format!("{value:#}"),
            Self::LinkQuiet => "The server has stopped answering.".into(),
            Self::LinkRecovered => "The server is answering again.".into(),
            Self::LoggedOut => "Logged out.".into(),
            Self::Disconnected { .. } => "Disconnected.".into(),
            Self::Items(items::Event::Appraisal(report)) => report.to_string(),
            Self::Items(items::Event::Book(book)) => book.to_string(),
            _ => return None,
        })
    }
}
