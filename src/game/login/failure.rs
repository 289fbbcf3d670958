//! The ways in which a login fails or play ends.

use serde::Serialize;

use crate::protocol::CharacterError;

const TEMPORARY: [CharacterError; 8] = [
    CharacterError::ACCOUNT_IN_USE,
    CharacterError::ANOTHER_CHARACTER_IN_WORLD,
    CharacterError::CHARACTER_STILL_IN_WORLD,
    CharacterError::CHARACTER_LOCKED,
    CharacterError::SERVER_FULL,
    CharacterError::SERVER_CRASHED,
    CharacterError::SERVER_LOST,
    CharacterError::START_SERVER_DOWN,
];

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
    #[error("{}", .0.explanation())]
    Refused(CharacterError),
    #[error("the account is now in use by another login; if that was not you, change its password")]
    Replaced,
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
    #[error("the server did not {0}; check that it is running, and on the same DAT files, and try again")]
    NoAnswer(&'static str),
    #[error("the server logged the character out; log in again")]
    LoggedOutByServer,
    #[error("stopped before the server had answered; if it stays silent, check its address and port")]
    Interrupted,
    #[error("acdream has had a fault of its own, and logged the character out. {0}")]
    Crashed(String),
}

impl Failure {
    /// Whether the same login may well work a little later. One that was replaced must not be repeated, or two
    /// clients would evict each other for ever.
    pub fn is_temporary(&self) -> bool {
        match self {
            Self::Connection(_) | Self::NoAnswer(_) => true,
            Self::Refused(error) => TEMPORARY.contains(error),
            _ => false,
        }
    }
}

impl Serialize for Failure {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}
