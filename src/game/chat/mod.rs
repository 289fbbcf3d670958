//! Speech, tells, channels and emotes, and the lines that every system shows.

mod heard;
mod line;
mod notices;
mod pose;
mod privacy;
mod rooms;
mod scrollback;
mod squelch;
mod topic;
mod verbs;

use std::collections::VecDeque;

use serde::{Deserialize, Serialize};
use serde_json::json;

pub use line::{Line, LineKind};
pub use pose::Pose;
pub use privacy::{REPLY, blank_tell, blank_typed};
pub use rooms::joined;
pub use scrollback::{Kept, Scrollback, Transcript};
pub use squelch::{Kinds, Squelched, Squelches};
pub use topic::{Channel, Topic};
pub(super) use {
    rooms::listen,
    verbs::{VERBS, command_server, on_or_off, speak, speak_on},
};

use super::login::plain_name;
use super::{Game, News, Outcome, Query, Stage};
use crate::protocol::{BoolProperty, ChatEvent, GameEvent, PropertyMessage, SocialEvent, WeenieError};

/// The player's own property that says they are away from the keyboard.
const AWAY: BoolProperty = BoolProperty(110);

/// How many of the latest lines `/query chat` gives.
const LINES_QUERIED: usize = 100;

pub struct Chat {
    scrollback: Scrollback,
    /// From a connection that was lost, until a character enters the world.
    inherited: Option<Transcript>,
    squelches: Squelches,
    rooms: rooms::Rooms,
    last_teller: Option<String>,
    last_told: Option<String>,
    is_away: bool,
}

impl Chat {
    /// Less is kept if nobody is there to scroll back.
    pub(super) fn new(interactive: bool) -> Self {
        let (squelches, rooms, last_teller, last_told) = Default::default();
        let scrollback = Scrollback::new(interactive);
        Self { scrollback, inherited: None, squelches, rooms, last_teller, last_told, is_away: false }
    }

    /// Nothing carries over to the next character.
    pub(super) fn forget(&mut self) {
        self.scrollback.take();
        (self.squelches, self.rooms, self.last_teller, self.last_told, self.is_away) = Default::default();
    }

    /// Every line passes here on its way to the host, with the server's time.
    pub(super) fn keep(&mut self, line: &Line, at: f64) {
        self.scrollback.push(line, at);
    }

    pub fn scrollback(&self) -> &Scrollback {
        &self.scrollback
    }

    /// Oldest first.
    pub fn lines(&self) -> &VecDeque<Kept> {
        self.scrollback.lines()
    }

    pub fn squelches(&self) -> &Squelches {
        &self.squelches
    }

    /// The player that `/reply` goes to. A vendor's or a quest giver's tell does not take their place.
    pub fn last_teller(&self) -> Option<&str> {
        self.last_teller.as_deref()
    }

    pub fn is_away(&self) -> bool {
        self.is_away
    }
}

/// A speaker's name as a tell needs it: without the mark that the server adds to an Olthoi's.
pub fn address(speaker: &str) -> &str {
    speaker.trim_end_matches(['^', '&'])
}

/// In any letter case, and with or without an admin's plus sign.
pub(super) fn is_same_name(a: &str, b: &str) -> bool {
    plain_name(a) == plain_name(b)
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Command {
    Pose(Pose),
}

#[derive(Debug, Clone, PartialEq, Serialize)]
#[serde(tag = "event", rename_all = "snake_case")]
pub enum Event {
    Away { away: bool },
    Squelches(Squelches),
}

pub(super) const QUERIES: &[Query] = &[
    Query {
        name: "chat",
        help: "the latest lines, your rooms, whom /reply goes to, and whether you are away",
        run: query,
    },
    Query { name: "squelches", help: "whom and what you do not hear", run: |game, _| Ok(json!(game.chat.squelches)) },
    Query { name: "emotes", help: "the words for emotes", run: |game, _| Ok(json!(pose::words(&game.tables.poses))) },
];

fn query(game: &Game, _: &str) -> Outcome<serde_json::Value> {
    let chat = &game.chat;
    let latest = chat.lines().range(chat.lines().len().saturating_sub(LINES_QUERIED)..);
    Ok(json!({
        "lines": Vec::from_iter(latest.map(|line| json!({ "topic": line.topic, "text": line.text }))),
        "rooms": Vec::from_iter(joined(game)),
        "reply_to": chat.last_teller,
        "away": chat.is_away,
    }))
}

pub(super) fn obey(game: &mut Game, Command::Pose(pose): Command) -> Outcome {
    pose::strike(game, pose)
}

pub(super) fn hear(game: &mut Game, news: &News) {
    match *news {
        News::Chat(message) => game.outbox.show(heard::message(message, game.player_id(), &game.chat.squelches)),
        News::Entered => game.resume_transcript(),
        News::Event(GameEvent::Chat(event)) => hear_event(game, event),
        News::Event(GameEvent::Social(SocialEvent::SetSquelchDb { characters, everyone, .. })) => {
            game.chat.squelches = Squelches::new(characters, everyone);
            game.outbox.emit(Event::Squelches(game.chat.squelches.clone()));
        }
        News::Property(&PropertyMessage::PrivateUpdateBool { key: AWAY, value: away, .. }) => {
            game.chat.is_away = away;
            game.outbox.show(Line::system(if away { "You are away. /afk brings you back." } else { "You are back." }));
            game.outbox.emit(Event::Away { away });
        }
        _ => {}
    }
}

fn hear_event(game: &mut Game, event: &ChatEvent) {
    game.chat.rooms.hear(event);
    match event {
        ChatEvent::Tell { sender, sender_name, .. } if sender.is_player() => {
            game.chat.last_teller = Some(address(sender_name).to_owned());
        }
        // Each room is announced at every login, which is no news.
        ChatEvent::WeenieErrorWithString { error: WeenieError::ENTERED_CHANNEL, .. }
            if game.stage() != Stage::Playing =>
        {
            return;
        }
        _ => {}
    }
    game.outbox.show(heard::event(event));
}
