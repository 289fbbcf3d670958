//! What a line typed into chat means. Each system lists its own commands and queries, and `/help` reads the lists.

use serde::{Deserialize, Serialize};

use super::{
    Command, Event, Game, Line, Outcome, Request, Stage, address, chat, combat, errand, items, login, magic, radar,
    request, selection, sheet, society, trade,
};
use crate::protocol::ChatLine;

/// The longest line that is sent, in characters.
const MAX_LENGTH: usize = 4000;

/// A slash command.
pub struct Verb {
    /// In lower case. The first is the full one.
    pub names: &'static [&'static str],
    /// What follows the name, such as `NAME, TEXT`.
    pub usage: &'static str,
    pub help: &'static str,
    /// It is given what follows the name, trimmed.
    pub(super) run: fn(&mut Game, &str) -> Outcome,
}

pub(super) const fn verb(
    names: &'static [&'static str],
    usage: &'static str,
    help: &'static str,
    run: fn(&mut Game, &str) -> Outcome,
) -> Verb {
    Verb { names, usage, help, run }
}

/// Something that `/query NAME` answers with JSON.
pub struct Query {
    pub name: &'static str,
    pub help: &'static str,
    /// It is given what follows the name, trimmed.
    pub(super) run: fn(&Game, &str) -> Outcome<serde_json::Value>,
}

/// Every command, by subject. Those of the first two subjects also work outside the world.
pub const SUBJECTS: &[(&str, &[Verb])] = &[
    ("general", VERBS),
    ("characters", login::VERBS),
    ("chat", chat::VERBS),
    ("self", sheet::VERBS),
    ("items", items::VERBS),
    ("trade", trade::VERBS),
    ("selection", selection::VERBS),
    ("combat", combat::VERBS),
    ("magic", magic::VERBS),
    ("society", society::VERBS),
    ("places", radar::VERBS),
    ("moving", errand::VERBS),
    ("party", address::VERBS),
    ("client", request::VERBS),
];

pub const QUERIES: &[&[Query]] = &[
    login::QUERIES,
    chat::QUERIES,
    sheet::QUERIES,
    items::QUERIES,
    trade::QUERIES,
    selection::QUERIES,
    combat::QUERIES,
    magic::QUERIES,
    society::QUERIES,
    radar::QUERIES,
];

const LOG_OUT: &[&str] = &["logout", "quit"];

const VERBS: &[Verb] = &[
    Verb {
        names: &["bugreport"],
        usage: "",
        help: "save a recording of this login, without its tells",
        run: |game, _| request::ask(game, Request::BugReport),
    },
    Verb {
        names: &["servers"],
        usage: "",
        help: "log out, and show the server list",
        run: |game, _| request::ask(game, Request::Servers),
    },
    Verb { names: &["help", ""], usage: "[SUBJECT]", help: "list the commands, or explain some", run: help },
    Verb { names: &["query"], usage: "NAME", help: "answer in JSON; with no name, list the queries", run: query },
    Verb {
        names: &["cancel"],
        usage: "",
        help: "stop whatever is under way",
        run: |game, _| game.obey(Command::Cancel),
    },
    Verb { names: LOG_OUT, usage: "", help: "leave the world", run: |game, _| game.obey(Command::LogOut) },
];

/// A line as the player typed it. It may hold a password, so `Debug` and `Serialize` hide a password command.
#[derive(Debug, Clone, PartialEq, Deserialize)]
#[serde(from = "String")]
pub struct Typed(ChatLine);

impl From<&str> for Typed {
    fn from(line: &str) -> Self {
        Self(line.trim_start_matches('\u{FEFF}').trim().into())
    }
}

impl From<String> for Typed {
    fn from(line: String) -> Self {
        line.as_str().into()
    }
}

impl Serialize for Typed {
    /// What stands in for a password command is one too, so that a replay goes the same way.
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let stand_in = if self.command().is_some() { "@passwd" } else { "\\passwd" };
        serializer.serialize_str(if self.is_secret() { stand_in } else { &self.0 })
    }
}

impl Typed {
    /// Whether it must be kept out of any history.
    pub fn is_secret(&self) -> bool {
        self.0.without_secrets() != &*self.0
    }

    /// Whether it is `/logout`, which a host must honour even when there is no game to give it to.
    pub fn is_logout(&self) -> bool {
        self.command().is_some_and(|command| LOG_OUT.contains(&&*first_word(command).0))
    }

    /// The same line, but for the words of a tell.
    pub fn without_private_words(&self) -> Self {
        chat::blank_typed(&self.0).filter(|_| !self.is_secret()).map_or_else(|| self.clone(), Self::from)
    }

    /// The line without its first character, if that makes it a command.
    pub(super) fn command(&self) -> Option<&str> {
        self.0.strip_prefix(['/', '@']).map(str::trim_start)
    }
}

/// The first word in lower case, and the rest.
pub(super) fn first_word(text: &str) -> (String, &str) {
    let (word, rest) = text.split_once(char::is_whitespace).unwrap_or((text, ""));
    (word.to_lowercase(), rest.trim_start())
}

impl Game {
    pub(super) fn obey_line(&mut self, line: &Typed) -> Outcome {
        if line.0.chars().nth(MAX_LENGTH).is_some() {
            return Err("That was not sent: a line can hold 4,000 characters at most.".into());
        }
        let mark = self.outbox.mark();
        let outcome = self.run_line(line);
        self.pace.follow_line(mark, &mut self.outbox);
        outcome
    }

    fn run_line(&mut self, line: &Typed) -> Outcome {
        let in_world = self.stage() == Stage::Playing;
        let (word, rest) = first_word(line.command().unwrap_or_default());
        let mut verbs = SUBJECTS[..if in_world { SUBJECTS.len() } else { 2 }].iter().flat_map(|(_, verbs)| *verbs);
        match (line.command(), verbs.find(|verb| verb.names.contains(&&*word))) {
            (Some(_), Some(verb)) => (verb.run)(self, rest),
            _ if !in_world => Err("That needs a character in the world.".into()),
            (Some(command), None) => chat::command_server(self, command),
            (None, _) if line.is_secret() => Err("That was not sent: a command starts with / or @.".into()),
            (None, _) => chat::speak(self, &line.0),
        }
    }
}

impl std::fmt::Display for Verb {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.write_str(format!("/{} {}", self.names[0], self.usage).trim_end())?;
        let others: Vec<_> = self.names[1..].iter().filter(|name| !name.is_empty()).copied().collect();
        if !others.is_empty() {
            write!(f, " (/{})", others.join(", /"))?;
        }
        write!(f, ": {}", self.help)
    }
}

fn help(game: &mut Game, about: &str) -> Outcome {
    let about = about.trim_start_matches(['/', '@']).to_lowercase();
    let lines: Vec<_> = if about.is_empty() {
        let names = |verbs: &[Verb]| verbs.iter().map(|verb| format!(" /{}", verb.names[0])).collect::<String>();
        let subjects = SUBJECTS.iter().map(|(subject, verbs)| format!("{subject}:{}", names(verbs)));
        let more = "/help SUBJECT or /help COMMAND says more. Any other command goes to the server: see @acehelp.";
        subjects.chain([more.to_owned()]).collect()
    } else {
        let verbs = SUBJECTS.iter().flat_map(|(subject, verbs)| verbs.iter().map(move |verb| (*subject, verb)));
        let wanted = verbs.filter(|(subject, verb)| *subject == about || verb.names.contains(&&*about));
        wanted.map(|(_, verb)| verb.to_string()).collect()
    };
    if lines.is_empty() {
        return Err(format!("There is no help on \"{about}\". /help lists the subjects.").into());
    }
    game.outbox.show(Line::notice(lines.join("\n")));
    Ok(())
}

fn query(game: &mut Game, text: &str) -> Outcome {
    let (name, rest) = first_word(text);
    let mut queries = QUERIES.iter().copied().flatten();
    let value = if name.is_empty() {
        queries.map(|query| (query.name, query.help)).collect()
    } else {
        let query = queries.find(|query| query.name == name);
        (query.ok_or_else(|| format!("There is no query named \"{name}\". /query lists them."))?.run)(game, rest)?
    };
    game.outbox.emit(Event::Answer { query: name, value });
    Ok(())
}
