//! What the game tells the player. Serialised, these are the lines of `play --json`.

use serde::Serialize;

use super::{Failure, Line, Request, chat, combat, errand, items, login, magic, selection, sheet, society, trade};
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
    Login(login::Event),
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
