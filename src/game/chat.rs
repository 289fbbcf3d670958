//! The lines in the chat window.

use std::collections::VecDeque;

use serde::Serialize;

use super::Event;
use super::outbox::Outbox;
use crate::codec::ObjectId;
use crate::protocol::{ChatEvent, ChatKind, ChatMessage, WeenieError};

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

    fn system(text: &str) -> Self {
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
pub(super) struct Chat {
    lines: VecDeque<Line>,
    last_teller: Option<String>,
}

impl Chat {
    pub fn show(&mut self, line: Line, outbox: &mut Outbox) {
        if line.kind == LineKind::Tell && line.sender.is_some() {
            self.last_teller.clone_from(&line.sender);
        }
        if self.lines.len() == MAX_LINES {
            self.lines.pop_front();
        }
        self.lines.push_back(line.clone());
        outbox.emit(Event::Chat(line));
    }

    pub fn lines(&self) -> &VecDeque<Line> {
        &self.lines
    }

    pub fn last_teller(&self) -> Option<&str> {
        self.last_teller.as_deref()
    }
}
