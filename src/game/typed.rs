//! What a line typed into chat means, and doing it.

use super::{Game, Line};
use crate::codec::ObjectId;
use crate::entity::Entities;
use crate::protocol::{ChatAction, ChatLine, ObjectFlags};

/// The longest line that is sent, in characters.
const MAX_LENGTH: usize = 4000;

/// How far away an object can be picked by name or as the nearest, in metres. The server walks the player to it.
const REACH: f32 = 25.0;

/// The bit of an object's `usable` field that says it is not.
const UNUSABLE: u32 = 1;

const HELP: &str = "\
/say TEXT, or just TEXT: speak to those nearby
/tell NAME, TEXT (/t, /w): speak to one player; /reply TEXT (/r) answers the last tell
/emote TEXT (/e, /me, or a leading colon): describe what you do
/use NAME: use the nearest object whose name holds NAME
/loc: show where you are
/logout (/quit): leave the world
Any other command goes to the server. On ACE, @acehelp lists them.";

/// A line as the player typed it. It may hold a password, so `Debug` hides what a password command is given.
#[derive(Debug, Clone, PartialEq)]
pub struct Typed(ChatLine);

impl From<&str> for Typed {
    fn from(line: &str) -> Self {
        Self(line.trim_start_matches('\u{FEFF}').trim().into())
    }
}

impl Typed {
    /// Whether it must be kept out of any history.
    pub fn is_secret(&self) -> bool {
        self.0.without_secrets() != &*self.0
    }
}

#[derive(Debug, PartialEq)]
enum Meaning<'a> {
    Say(&'a str),
    Tell {
        name: &'a str,
        text: &'a str,
    },
    Reply(&'a str),
    Emote(&'a str),
    Use(&'a str),
    Locate,
    LogOut,
    /// A command for the server, without its first character.
    Server(&'a str),
    /// Nothing is sent, and the player is told this.
    Advice(&'static str),
}

fn meaning(line: &str) -> Meaning<'_> {
    if line.chars().nth(MAX_LENGTH).is_some() {
        return Meaning::Advice("That was not sent: a line can hold 4,000 characters at most.");
    }
    let Some(command) = line.strip_prefix(['/', '@']).map(str::trim_start) else {
        // A smiley such as ":)" is speech.
        let emote =
            line.strip_prefix(':').filter(|text| text.chars().take(2).filter(|c| c.is_alphabetic()).count() == 2);
        return emote.map_or(Meaning::Say(line), Meaning::Emote);
    };
    let (word, rest) = command.split_once(char::is_whitespace).unwrap_or((command, ""));
    let rest = rest.trim_start();
    match &*word.to_lowercase() {
        "say" | "s" => Meaning::Say(rest),
        "tell" | "t" | "w" => match rest.split_once(',').map(|(name, text)| (name.trim(), text.trim())) {
            Some((name, text)) if !name.is_empty() && !text.is_empty() => Meaning::Tell { name, text },
            _ => Meaning::Advice("That was not sent: a tell needs a comma, as in /tell Name, text"),
        },
        "reply" | "r" => Meaning::Reply(rest),
        "emote" | "e" | "me" => Meaning::Emote(rest),
        "use" => Meaning::Use(rest),
        "loc" => Meaning::Locate,
        "logout" | "quit" => Meaning::LogOut,
        "help" | "" => Meaning::Advice(HELP),
        _ => Meaning::Server(command),
    }
}

impl Game {
    pub(super) fn obey(&mut self, line: &Typed) {
        let action = match meaning(&line.0) {
            Meaning::Say("") | Meaning::Reply("") | Meaning::Emote("") => return,
            Meaning::Say(text) => ChatAction::Talk { text: text.into() },
            Meaning::Server(command) => ChatAction::Talk { text: format!("@{command}").into() },
            Meaning::Emote(text) => ChatAction::Emote { text: text.into() },
            Meaning::Tell { name, text } => ChatAction::Tell { text: text.into(), target_name: name.into() },
            Meaning::Reply(text) => match self.chat.last_teller() {
                Some(name) => ChatAction::Tell { text: text.into(), target_name: name.into() },
                None => return self.show(Line::notice("That was not sent: nobody has sent you a tell yet.")),
            },
            Meaning::Use(name) => return self.use_nearest(name),
            Meaning::Locate => {
                let position = self.entities.player().and_then(|player| player.position());
                return self.show(position.map(|position| Line::notice(format_args!("You are at {position}"))));
            }
            Meaning::LogOut => return self.log_out(),
            Meaning::Advice(advice) => return self.show(Line::notice(advice)),
        };
        self.pace.send_line(action, &mut self.outbox);
    }

    pub(super) fn use_nearest(&mut self, name: &str) {
        match nearest_usable(&self.entities, &name.to_lowercase()) {
            Some(object) => self.pace.send_use(object, &mut self.outbox),
            None => self.show(Line::notice("There is nothing like that nearby to use.")),
        }
    }
}

/// Only fixed things such as doors and portals count, since using a loose item can consume it.
fn nearest_usable(entities: &Entities, name: &str) -> Option<ObjectId> {
    let here = entities.player()?.position()?;
    let usable = entities.iter().filter(|entity| {
        let weenie = entity.weenie();
        weenie.flags.contains(ObjectFlags::STUCK)
            && !entity.id().is_player()
            && weenie.usable.is_some_and(|usable| usable & UNUSABLE == 0)
            && entity.name().to_lowercase().contains(name)
    });
    let distances = usable.filter_map(|entity| Some((here.distance(&entity.position()?), entity.id())));
    distances.filter(|(distance, _)| *distance <= REACH).min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, id)| id)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn lines_mean_what_players_expect() {
        let table = [
            ("hello, all", Meaning::Say("hello, all")),
            (":)", Meaning::Say(":)")),
            (":waves", Meaning::Emote("waves")),
            ("/T  Old Wren ,  yes, please", Meaning::Tell { name: "Old Wren", text: "yes, please" }),
            ("@r\tthanks", Meaning::Reply("thanks")),
            ("/teleloc 0x01630100 10 -10 0", Meaning::Server("teleloc 0x01630100 10 -10 0")),
        ];
        for (line, expected) in table {
            assert_eq!(meaning(line), expected);
        }
    }

    #[test]
    fn a_slip_in_a_tell_is_never_said_aloud() {
        for line in ["/tell Wren a secret", "/tell , a secret", "\u{FEFF}/t", "  /tell Wren secret\r\n"] {
            assert!(matches!(meaning(&Typed::from(line).0), Meaning::Advice(_)), "{line:?}");
        }
    }

    #[test]
    fn an_overlong_line_is_refused_whole() {
        assert!(matches!(meaning(&"é".repeat(MAX_LENGTH)), Meaning::Say(_)));
        assert!(matches!(meaning(&"é".repeat(MAX_LENGTH + 1)), Meaning::Advice(_)));
    }

    #[test]
    fn a_password_stays_out_of_debug_output() {
        let typed = Typed::from("/passwd old hunter2");
        assert!(typed.is_secret() && !format!("{typed:?}").contains("hunter2"));
        assert!(!Typed::from("pass the salt").is_secret());
    }
}
