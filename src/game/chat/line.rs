//! A line of chat, and how it reads.

use std::fmt::Write;
use std::ops::Range;

use serde::Serialize;

use super::{Channel, Topic};

/// Stands for the sender of the player's own line on a channel.
pub(super) const YOU: &str = "You";

#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
pub struct Line {
    pub kind: LineKind,
    pub topic: Topic,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub channel: Option<Channel>,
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
    /// Something that this client has to say.
    pub fn notice(text: impl ToString) -> Self {
        Self { kind: LineKind::Notice, ..Self::about(Topic::Notice, text) }
    }

    /// Why this client did not do what the player asked for.
    pub fn refusal(text: impl ToString) -> Self {
        Self { kind: LineKind::Notice, ..Self::about(Topic::Refusal, text) }
    }

    /// News from the server.
    pub fn about(topic: Topic, text: impl ToString) -> Self {
        Self { kind: LineKind::System, topic, channel: None, sender: None, text: text.to_string() }
    }

    /// Ordinary news from the server.
    pub fn system(text: &str) -> Self {
        Self::about(Topic::Broadcast, text.trim_end())
    }

    pub(super) fn spoken(kind: LineKind, topic: Topic, sender: &str, text: &str) -> Self {
        Self { kind, sender: Some(sender.to_owned()), ..Self::about(topic, text.trim_end()) }
    }

    pub(super) fn on_channel(channel: Channel, sender: Option<&str>, text: &str) -> Self {
        let sender = sender.map(str::to_owned);
        Self {
            kind: LineKind::Channel,
            channel: Some(channel),
            sender,
            ..Self::about(channel.topic(), text.trim_end())
        }
    }

    /// Whether it says why something did not happen, from either end.
    pub fn is_refusal(&self) -> bool {
        self.topic == Topic::Refusal
    }

    /// The line as it reads, and where in it the name of a speaker other than the player stands.
    pub(super) fn render(&self) -> (String, Range<usize>) {
        let mut words = self.channel.map(|channel| format!("[{channel}] ")).unwrap_or_default();
        let text = &self.text;
        let own = self.kind == LineKind::OwnSpeech || self.channel.is_some() && self.sender.as_deref() == Some(YOU);
        let other = self.sender.as_deref().filter(|_| !own);
        let name = other.map_or(0..0, |name| words.len()..words.len() + name.len());
        _ = match (other, self.kind) {
            _ if own => write!(words, "You say, \"{text}\""),
            (None, _) => words.write_str(text),
            (Some(sender), LineKind::Tell) => write!(words, "{sender} tells you, \"{text}\""),
            (Some(sender), LineKind::Emote) => write!(words, "{sender} {text}"),
            (Some(sender), _) => write!(words, "{sender} says, \"{text}\""),
        };
        (words, name)
    }
}

impl std::fmt::Display for Line {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.write_str(&self.render().0)
    }
}
