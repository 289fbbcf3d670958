//! Turns what the server sends into lines.

use super::line::YOU;
use super::topic::Route;
use super::{Channel, Line, LineKind, Squelches, Topic};
use crate::codec::ObjectId;
use crate::protocol::{self, ChatEvent, ChatKind, ChatMessage, RoomCall};

/// The server applies most squelches itself, but passes on every emote.
pub(super) fn message(message: &ChatMessage, player: ObjectId, squelches: &Squelches) -> Option<Line> {
    let is_own = |sender: &ObjectId| *sender == player && player != ObjectId::NONE;
    match message {
        ChatMessage::HearSpeech { text, sender_name, sender, kind }
        | ChatMessage::HearRangedSpeech { text, sender_name, sender, kind, .. } => {
            let topic = if Topic::from(*kind) == Topic::Broadcast { Topic::Speech } else { Topic::from(*kind) };
            let form = if is_own(sender) { LineKind::OwnSpeech } else { LineKind::Speech };
            (is_own(sender) || !squelches.mutes(*sender, *kind)).then(|| Line::spoken(form, topic, sender_name, text))
        }
        ChatMessage::EmoteText { sender, sender_name, text } | ChatMessage::SoulEmote { sender, sender_name, text } => {
            let is_heard = is_own(sender) || !squelches.mutes(*sender, ChatKind::EMOTE);
            is_heard.then(|| Line::spoken(LineKind::Emote, Topic::Emote, sender_name, text))
        }
        ChatMessage::SystemChat { text, kind } => {
            let form = if *kind == ChatKind::OUTGOING_TELL { LineKind::Tell } else { LineKind::System };
            Some(Line { kind: form, ..Line::about((*kind).into(), text.trim_end()) })
        }
        ChatMessage::PlayerKilled { text, .. } => Some(Line::about(Topic::Combat, text.trim_end())),
        ChatMessage::TurbineChat(message) => match &message.call {
            RoomCall::Heard { sender_name, line, .. } => {
                let sender = if is_own(&line.sender) { YOU } else { sender_name };
                Some(Line::on_channel(Channel::of_route(Route::Room(line.kind)), Some(sender), &line.text))
            }
            RoomCall::Answer { result: 1.., .. } => {
                Some(Line::about(Topic::Refusal, "The room did not take that line."))
            }
            RoomCall::Answer { .. } | RoomCall::Say { .. } => None,
        },
        ChatMessage::AdminEnvirons { .. } => None,
    }
}

pub(super) fn event(event: &ChatEvent) -> Option<Line> {
    match event {
        ChatEvent::Tell { text, sender_name, .. } => Some(Line::spoken(LineKind::Tell, Topic::Tell, sender_name, text)),
        ChatEvent::ChannelBroadcast { channel, sender_name, text } => {
            let sender = match &**sender_name {
                "" => (*channel != protocol::Channel::FELLOWSHIP_BROADCAST).then_some(YOU),
                name => Some(name),
            };
            Some(Line::on_channel(Channel::of_route(Route::Relay(*channel)), sender, text))
        }
        ChatEvent::PopupString { text } => Some(Line::about(Topic::System, text.trim_end())),
        ChatEvent::TransientString { text } => Some(Line::about(Topic::Refusal, text.trim_end())),
        ChatEvent::WeenieError { error } => Line::of_error(*error, ""),
        ChatEvent::WeenieErrorWithString { error, text } => Line::of_error(*error, text),
        ChatEvent::ChannelList { .. } | ChatEvent::ChannelIndex { .. } | ChatEvent::SetTurbineChatChannels { .. } => {
            None
        }
    }
}
