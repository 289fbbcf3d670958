//! Hands each message, and each event of the entity runtime, to the part of the game that it concerns.

use super::{Event, Game, Line, Load, Stage};
use crate::codec::ObjectId;
use crate::entity;
use crate::protocol::{
    GameEvent, HouseEvent, IntProperty, ItemEvent, Message, OrderedEvent, PlayerEvent, PropertyMessage, ServerMessage,
};

/// A server that sends more kinds of unreadable message than this is not worth more log lines.
const MAX_SKIPPED_KINDS: usize = 256;

impl Game {
    /// One whole message from the server, opcode first. One that cannot be read is logged once and skipped.
    pub fn receive(&mut self, bytes: &[u8]) {
        if self.stage() == Stage::Over {
            return;
        }
        match ServerMessage::decode(bytes) {
            Ok(message) => match message.unknown() {
                Some(unknown) => self.skip(unknown.opcode.to_string(), format_args!("unknown message {unknown:?}")),
                None => self.route(message),
            },
            Err(error) => self.skip(error.name.to_owned(), format_args!("unreadable message: {error}")),
        }
    }

    fn skip(&mut self, kind: String, what: std::fmt::Arguments) {
        if self.skipped.len() < MAX_SKIPPED_KINDS && self.skipped.insert(kind) {
            tracing::warn!("skipped an {what}");
        }
    }

    fn route(&mut self, message: ServerMessage) {
        match message {
            ServerMessage::Object(message) => self.entities.receive(message),
            ServerMessage::Event(OrderedEvent { event, .. }) => self.route_event(event),
            ServerMessage::Property(message) => self.route_property(message),
            ServerMessage::Chat(message) => {
                let player = self.entities.player().map(|player| player.id());
                self.show(Line::of_message(message, player));
            }
            ServerMessage::Login(message) => self.login.receive(message, &mut self.outbox),
            ServerMessage::Patch(message) => self.login.receive_patch(message, &mut self.outbox),
            ServerMessage::Item(_) | ServerMessage::Unknown(_) => {}
        }
    }

    fn route_property(&mut self, message: PropertyMessage) {
        let player = self.entities.player().map_or(ObjectId::NONE, |player| player.id());
        match message {
            PropertyMessage::PublicUpdateInt { object, key: IntProperty::PLAYER_KILLER_STATUS, value, .. } => {
                self.entities.set_killer_status(object, value);
            }
            PropertyMessage::PrivateUpdateInt { key: IntProperty::PLAYER_KILLER_STATUS, value, .. } => {
                self.entities.set_killer_status(player, value);
            }
            message => {
                self.sheet.update(message);
                self.entities.set_abilities(self.sheet.abilities());
            }
        }
    }

    fn route_event(&mut self, event: GameEvent) {
        match event {
            GameEvent::Player(PlayerEvent::PlayerDescription(description)) => {
                self.sheet.describe(&description);
                self.entities.set_abilities(self.sheet.abilities());
            }
            GameEvent::Player(PlayerEvent::PingResponse) => self.pace.ping_answered(),
            GameEvent::House(HouseEvent::HouseUpdateRestrictions { house, restrictions, .. }) => {
                self.entities.set_restrictions(house, restrictions);
            }
            GameEvent::Chat(event) => self.show(Line::of_event(event)),
            GameEvent::Item(ItemEvent::UseDone { error }) => {
                self.pace.use_done(&mut self.outbox);
                self.show(Line::of_error(error, ""));
            }
            _ => {}
        }
    }

    pub(super) fn route_entity_events(&mut self) {
        let mut arrived = false;
        for event in self.entities.drain_events() {
            match event {
                entity::Event::Send(action) => self.outbox.act(action),
                entity::Event::Load(key) => self.outbox.load(Load::Assets(key)),
                entity::Event::Refused(why) => self.chat.show(Line::notice(why), &mut self.outbox),
                entity::Event::Hook { object, action } => self.outbox.cue(object, action),
                entity::Event::ServerTookControl => self.outbox.emit(Event::ServerTookControl),
                entity::Event::Removed(object) => _ = self.selected.take_if(|selected| *selected == object),
                entity::Event::EnteredPortalSpace => self.selected = None,
                entity::Event::Arrived => arrived = true,
                _ => {}
            }
        }
        if arrived {
            self.announce_arrival();
        }
    }

    fn announce_arrival(&mut self) {
        let Some((guid, position)) = self.entities.player().and_then(|p| Some((p.id(), p.position()?))) else { return };
        if self.login.arrived() {
            let character = self.character().unwrap_or_default().to_owned();
            self.outbox.emit(Event::EnteredWorld { character, guid, position });
        } else if self.stage() == Stage::Playing {
            self.outbox.emit(Event::Teleported(position));
        }
    }

    pub(super) fn show(&mut self, line: impl Into<Option<Line>>) {
        if let Some(line) = line.into() {
            self.chat.show(line, &mut self.outbox);
        }
    }
}
