//! What the player asks for, and the reasons for saying no.

use std::borrow::Cow;

use serde::{Deserialize, Serialize};

use super::{
    Game, Line, News, Stage, Typed, chat, combat, items, login, magic, radar, selection, sheet, society, trade,
};
use crate::entity::Controls;

by_system! {
    /// Recordings store these by name, so a name that has been released stays.
    #[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
    #[serde(rename_all = "snake_case")]
    pub enum Command {
        /// What is held down from now on.
        Hold(Controls),
        /// Turn clockwise by so many degrees, at once.
        Turn(f32),
        /// A line typed into chat: speech or a command.
        Type(Typed),
        /// Stop whatever is under way, and stop waiting for the server.
        Cancel,
        /// Show this in the chat window, and nothing more.
        Note(String),
        /// Asked a second time, it does not wait for the server.
        LogOut,
    }
    Login(login::Command),
    Sheet(sheet::Command),
    Items(items::Command),
    Trade(trade::Command),
    Selection(selection::Command),
    Combat(combat::Command),
    Magic(magic::Command),
    Chat(chat::Command),
    Society(society::Command),
    Radar(radar::Command),
}

/// Why a command was not carried out, as a sentence for the player.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct Refusal(Cow<'static, str>);

impl From<&'static str> for Refusal {
    fn from(sentence: &'static str) -> Self {
        Self(sentence.into())
    }
}

impl From<String> for Refusal {
    fn from(sentence: String) -> Self {
        Self(sentence.into())
    }
}

pub type Outcome<T = ()> = Result<T, Refusal>;

impl Game {
    pub fn command(&mut self, command: impl Into<Command>) {
        if let Err(refusal) = self.obey(command.into()) {
            self.outbox.show(Line::refusal(refusal));
        }
    }

    pub(super) fn obey(&mut self, command: Command) -> Outcome {
        match command {
            Command::Login(command) => login::obey(self, command)?,
            Command::Type(line) => self.obey_line(&line)?,
            Command::Note(text) => self.outbox.show(Line::notice(text)),
            Command::LogOut => self.log_out(),
            Command::Hold(controls) if self.stage() != Stage::LoggingOut => self.hold_keys(controls),
            Command::Hold(_) => {}
            _ if self.stage() != Stage::Playing => {}
            Command::Turn(degrees) => self.entities.turn_player(degrees),
            Command::Cancel => self.announce(News::Cancelled),
            Command::Sheet(command) => sheet::obey(self, command)?,
            Command::Items(command) => items::obey(self, command)?,
            Command::Trade(command) => trade::obey(self, command)?,
            Command::Selection(command) => selection::obey(self, command)?,
            Command::Combat(command) => combat::obey(self, command)?,
            Command::Magic(command) => magic::obey(self, command)?,
            Command::Chat(command) => chat::obey(self, command)?,
            Command::Society(command) => society::obey(self, command)?,
            Command::Radar(command) => radar::obey(self, command)?,
        }
        Ok(())
    }
}
