//! Words before a line that say which of several characters it is for. The host acts on them, since a game has only one.

use super::verb::first_word;
use super::{Typed, Verb};

#[derive(Debug, Clone, PartialEq)]
pub enum Address {
    /// Later lines are for this character; with no name, for the next.
    Switch(String),
    As(String, Typed),
    All(Typed),
    /// Ahead of the lines that wait their turn.
    Now(Typed),
}

/// A game meets these only when [`Typed::address`] could not read them.
pub(super) const VERBS: &[Verb] = &[
    Verb {
        names: &["switch"],
        usage: "[NAME]",
        help: "play another of your characters in this program",
        run: |_, _| Err("There is nobody to switch to.".into()),
    },
    Verb {
        names: &["as"],
        usage: "NAME, /COMMAND",
        help: "give a command to another of your characters",
        run: |_, _| Err("That was not sent: give a name, a comma and a command, as in /as Wren, /loc".into()),
    },
    Verb {
        names: &["all"],
        usage: "/COMMAND",
        help: "give a command to all your characters",
        run: |_, _| Err("That was not sent: give a command, as in /all /lifestone".into()),
    },
    Verb {
        names: &["now"],
        usage: "/COMMAND",
        help: "in a script, do not wait for the lines before",
        run: |_, _| Err("That was not sent: give a command, as in /now /cancel".into()),
    },
];

impl Typed {
    /// What follows an address must be a command, so that words meant for one player are never said aloud.
    pub fn address(&self) -> Option<Address> {
        let command = |text: &str| Some(Self::from(text)).filter(|line| line.command().is_some());
        let (word, rest) = first_word(self.command()?);
        match &*word {
            "switch" => Some(Address::Switch(rest.to_owned())),
            "as" => rest.split_once(',').and_then(|(name, line)| Some(Address::As(name.trim().into(), command(line)?))),
            "all" => command(rest).map(Address::All),
            "now" => command(rest).map(Address::Now),
            _ => None,
        }
    }
}
