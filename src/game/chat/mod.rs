//! The lines in the chat window.

use std::collections::VecDeque;

use serde::{Deserialize, Serialize};

use super::{Game, News, Outcome, Query, Verb};
use crate::codec::ObjectId;
use crate::protocol::{ChatAction, ChatEvent, ChatKind, ChatMessage, GameEvent, WeenieError};

const MAX_LINES: usize = 1000;

#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
pub struct Line {
    pub kind: LineKind,
    /// Who said it, if anybody did.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub sender: Option<String>,
    /// The words alone, without "says".
    pub text: String,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum LineKind {
    Speech,
    /// The player's own speech, as the server passed it on.
    OwnSpeech,
    Tell,
    Emote,
    Channel,
    /// From the server.
    System,
    /// From this client.
    Notice,
}

impl Line {
    pub(super) fn notice(text: impl ToString) -> Self {
        Self { kind: LineKind::Notice, sender: None, text: text.to_string() }
    }

    /// Why something that the player asked for did not happen.
    pub(super) fn refusal(text: impl ToString) -> Self {
        Self::notice(text)
    }

    pub(super) fn system(text: &str) -> Self {
        Self { kind: LineKind::System, sender: None, text: text.trim_end().to_owned() }
    }

    fn spoken(kind: LineKind, sender: &str, text: &str) -> Self {
        Self { kind, sender: Some(sender.to_owned()), text: text.to_owned() }
    }

    pub(super) fn of_message(message: ChatMessage, player: Option<ObjectId>) -> Option<Self> {
        match message {
            ChatMessage::HearSpeech { text, sender_name, sender, .. }
            | ChatMessage::HearRangedSpeech { text, sender_name, sender, .. } => {
                let kind = if Some(sender) == player { LineKind::OwnSpeech } else { LineKind::Speech };
                Some(Self::spoken(kind, &sender_name, &text))
            }
            ChatMessage::EmoteText { sender_name, text, .. } | ChatMessage::SoulEmote { sender_name, text, .. } => {
                Some(Self::spoken(LineKind::Emote, &sender_name, &text))
            }
            ChatMessage::SystemChat { text, kind: ChatKind::OUTGOING_TELL } => {
                Some(Self { kind: LineKind::Tell, ..Self::system(&text) })
            }
            ChatMessage::SystemChat { text, .. } | ChatMessage::PlayerKilled { text, .. } => Some(Self::system(&text)),
            ChatMessage::TurbineChat(_) | ChatMessage::AdminEnvirons { .. } => None,
        }
    }

    pub(super) fn of_event(event: ChatEvent) -> Option<Self> {
        match event {
            ChatEvent::Tell { text, sender_name, .. } => Some(Self::spoken(LineKind::Tell, &sender_name, &text)),
            ChatEvent::ChannelBroadcast { sender_name, text, .. } => {
                Some(Self::spoken(LineKind::Channel, if sender_name.is_empty() { "You" } else { &sender_name }, &text))
            }
            ChatEvent::PopupString { text } | ChatEvent::TransientString { text } => Some(Self::system(&text)),
            ChatEvent::WeenieError { error } => Self::of_error(error, ""),
            ChatEvent::WeenieErrorWithString { error, text } => Self::of_error(error, &text),
            _ => None,
        }
    }

    /// The server sends only a number and perhaps a name, and leaves the words to the client.
    pub(super) fn of_error(error: WeenieError, subject: &str) -> Option<Self> {
        Some(Self::system(&match error {
            WeenieError::NONE | WeenieError::ACTION_CANCELLED | WeenieError::TURBINE_CHAT_ENABLED => return None,
            WeenieError::ENTERED_CHANNEL | WeenieError::LEFT_CHANNEL | WeenieError::TELEPORTED => return None,
            WeenieError::TOO_BUSY => "You are too busy.".to_owned(),
            WeenieError::OBJECT_GONE => "That is no longer there.".to_owned(),
            WeenieError::CHARACTER_NOT_AVAILABLE => "That person is not online.".to_owned(),
            WeenieError(number) => format!("The server sent notice {number:#06X}. {subject}"),
        }))
    }
}

impl std::fmt::Display for Line {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        let text = &self.text;
        match (&self.sender, self.kind) {
            (None, _) => f.write_str(text),
            (Some(_), LineKind::OwnSpeech) => write!(f, "You say, \"{text}\""),
            (Some(sender), LineKind::Tell) => write!(f, "{sender} tells you, \"{text}\""),
            (Some(sender), LineKind::Emote) => write!(f, "{sender} {text}"),
            (Some(sender), LineKind::Channel) => write!(f, "[{sender}] {text}"),
            (Some(sender), _) => write!(f, "{sender} says, \"{text}\""),
        }
    }
}

#[derive(Default)]
pub struct Chat {
    lines: VecDeque<Line>,
    last_teller: Option<String>,
}

impl Chat {
    /// Every line passes here on its way to the host. Returns whether the player is to see it.
    pub(super) fn keep(&mut self, line: &Line) -> bool {
        if line.kind == LineKind::Tell && line.sender.is_some() {
            self.last_teller.clone_from(&line.sender);
        }
        if self.lines.len() == MAX_LINES {
            self.lines.pop_front();
        }
        self.lines.push_back(line.clone());
        true
    }

    pub fn lines(&self) -> &VecDeque<Line> {
        &self.lines
    }
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Command {}

#[derive(Debug, Clone, PartialEq, Serialize)]
#[serde(tag = "event", rename_all = "snake_case")]
pub enum Event {}

pub(super) const VERBS: &[Verb] = &[
    Verb { names: &["say", "s"], usage: "TEXT", help: "speak to those nearby", run: say },
    Verb { names: &["tell", "t", "w"], usage: "NAME, TEXT", help: "speak to one player", run: tell },
    Verb { names: &["reply", "r"], usage: "TEXT", help: "answer the last tell", run: reply },
    Verb { names: &["emote", "e", "me"], usage: "TEXT", help: "describe what you do", run: emote },
];

pub(super) const QUERIES: &[Query] = &[];

pub(super) fn obey(_: &mut Game, command: Command) -> Outcome {
    match command {}
}

pub(super) fn hear(game: &mut Game, news: &News) {
    let player = game.entities.player().map(|player| player.id());
    match *news {
        News::Chat(message) => game.outbox.show(Line::of_message(message.clone(), player)),
        News::Event(GameEvent::Chat(event)) => game.outbox.show(Line::of_event(event.clone())),
        _ => {}
    }
}

/// A line that is not a command.
pub(super) fn speak(game: &mut Game, line: &str) -> Outcome {
    // A smiley such as ":)" is speech.
    match line.strip_prefix(':').filter(|text| text.chars().take(2).filter(|c| c.is_alphabetic()).count() == 2) {
        Some(text) => emote(game, text),
        None => say(game, line),
    }
}

/// A command that the client does not know, without its first character.
pub(super) fn command_server(game: &mut Game, command: &str) -> Outcome {
    say(game, &format!("@{command}"))
}

fn say(game: &mut Game, text: &str) -> Outcome {
    if !text.is_empty() {
        game.outbox.act(ChatAction::Talk { text: text.into() });
    }
    Ok(())
}

fn emote(game: &mut Game, text: &str) -> Outcome {
    if !text.is_empty() {
        game.outbox.act(ChatAction::Emote { text: text.into() });
    }
    Ok(())
}

fn tell(game: &mut Game, rest: &str) -> Outcome {
    let parts = rest.split_once(',').map(|(name, text)| (name.trim(), text.trim()));
    let parts = parts.filter(|(name, text)| !name.is_empty() && !text.is_empty());
    let (name, text) = parts.ok_or("That was not sent: a tell needs a comma, as in /tell Name, text")?;
    game.outbox.act(ChatAction::Tell { text: text.into(), target_name: name.into() });
    Ok(())
}

fn reply(game: &mut Game, text: &str) -> Outcome {
    let name = game.chat.last_teller.as_deref().ok_or("That was not sent: nobody has sent you a tell yet.")?;
    if !text.is_empty() {
        game.outbox.act(ChatAction::Tell { text: text.into(), target_name: name.into() });
    }
    Ok(())
}
