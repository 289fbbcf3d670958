//! The character screen, and entering and leaving the world.

use binrw::binrw;
use serde::Serialize;

use super::declare::messages;
use super::field::{as_word, is_set};
use super::{Creation, List, NewCharacter, RoomMessage};
use crate::codec::{ObjectId, Text, open_enum};

messages! {
    pub enum LoginMessage on Interface {
        /// It also answers `CharacterRestore`. No new list follows.
        0xF643 CharacterCreateResponse(Creation),
        0xF653 CharacterLogOff,
        0xF655 CharacterDelete,
        0xF658 CharacterList(CharacterList),
        0xF659 CharacterError { error: CharacterError },
        0xF7C1 AccountBanned { seconds: u32, reason: Option<Text> },
        /// The reason continues the sentence "You have been booted".
        0xF7DC AccountBoot { reason: Option<Text> },
        0xF7DF EnterWorldServerReady,
        /// A maximum of -1 is no limit.
        0xF7E1 ServerName { connections: u32, max_connections: i32, name: Text },
    }
}

messages! {
    /// `account` must be spelt as in the character list, or ACE does not answer.
    pub enum CharacterRequest on Login {
        0xF653 CharacterLogOff { character: Option<ObjectId> },
        /// The slot is the character's place in the list, from 0.
        0xF655 CharacterDelete { account: Text, slot: u32 },
        0xF656 CharacterCreate { account: Text, character: Box<NewCharacter> },
        0xF657 EnterWorld { character: ObjectId, account: Text },
        0xF7C8 EnterWorldRequest,
        /// ACE reads only the id.
        0xF7D9 CharacterRestore on Control { character: ObjectId, name: Option<Text>, account: Option<Text> },
    }
}

messages! {
    /// The few requests from inside the world that are not game actions.
    pub enum ControlRequest on Control {
        /// Asks for an `ObjDescEvent`.
        0xF6EA ForceObjectDescSend { object: ObjectId },
        0xF7CC GetServerVersion,
        /// ACE reads nothing of it, and answers that the command is retired.
        0xF7CD FriendsOld { command: Option<u32>, name: Option<Text> },
        0xF7DE TurbineChat on Login (Box<RoomMessage>),
    }
}

#[binrw]
#[derive(Debug, Clone, Default, PartialEq, Serialize)]
pub struct CharacterList {
    pub status: u32,
    pub characters: List<CharacterEntry>,
    /// ACE leaves it empty, and lists deleted characters with the others.
    pub deleted: List<CharacterEntry>,
    pub slots: u32,
    pub account: Text,
    #[br(map = is_set)]
    #[bw(map = as_word)]
    pub turbine_chat: bool,
    /// Whether the account owns Throne of Destiny.
    #[br(map = is_set)]
    #[bw(map = as_word)]
    pub expansion: bool,
}

#[binrw]
#[derive(Debug, Clone, Default, PartialEq, Serialize)]
pub struct CharacterEntry {
    pub id: ObjectId,
    /// An admin's starts with `+`.
    pub name: Text,
    /// Not 0 while the character waits to be deleted.
    pub seconds_deleted: u32,
}

open_enum! {
    pub struct CharacterError(u32) {
        ACCOUNT_IN_USE = 0x01,
        ACCOUNT_LOGIN_FAILED = 0x03,
        SERVER_CRASHED = 0x04,
        LOG_OFF_FAILED = 0x05,
        DELETE_FAILED = 0x06,
        SERVER_LOST = 0x08,
        ACCOUNT_INVALID = 0x09,
        NO_SUCH_ACCOUNT = 0x0A,
        ENTRY_FAILED = 0x0B,
        STRESS_TEST_ACCOUNT = 0x0C,
        ANOTHER_CHARACTER_IN_WORLD = 0x0D,
        ACCOUNT_MISSING = 0x0E,
        CHARACTER_NOT_OWNED = 0x0F,
        CHARACTER_STILL_IN_WORLD = 0x10,
        CHARACTER_TOO_OLD = 0x11,
        CHARACTER_CORRUPT = 0x12,
        START_SERVER_DOWN = 0x13,
        CHARACTER_NOT_PLACED = 0x14,
        SERVER_FULL = 0x15,
        CHARACTER_LOCKED = 0x17,
        SUBSCRIPTION_EXPIRED = 0x18,
    }
}

impl CharacterError {
    /// The cause and the remedy, for the player.
    pub fn explanation(self) -> &'static str {
        match self {
            Self::ACCOUNT_IN_USE => "the account is already in use; wait a few seconds and log in again",
            // ACE has no other use for it.
            Self::ACCOUNT_LOGIN_FAILED => "the server could not save the character; log in again, and tell its admin",
            Self::ACCOUNT_INVALID => {
                "the server needs a password, and an account name of 50 letters at most; check both"
            }
            Self::NO_SUCH_ACCOUNT | Self::ACCOUNT_MISSING => {
                "the server has no such account, and will not make one; check its name, or ask the server's admin"
            }
            Self::SERVER_CRASHED | Self::SERVER_LOST | Self::START_SERVER_DOWN => {
                "the server is shutting down or has failed; try again later"
            }
            Self::SERVER_FULL => "the server is full or closed, or allows no more logins from here; try again later",
            Self::ANOTHER_CHARACTER_IN_WORLD | Self::CHARACTER_STILL_IN_WORLD | Self::CHARACTER_LOCKED => {
                "a character of this account is still in the world; wait a minute and try again"
            }
            Self::CHARACTER_NOT_OWNED => "the character does not belong to this account; choose another",
            Self::DELETE_FAILED => "the server could not delete the character; try again later",
            _ => "the server refused the character; try again, or ask the server's admin",
        }
    }
}
