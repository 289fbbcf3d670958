//! Hands each message, and each event of the entity runtime, to the part of the game that it concerns.

use super::{Cue, Event, Game, Line, Load, News, Stage, items, magic};
use crate::entity;
use crate::protocol::{
    ChatMessage, GameEvent, HouseEvent, ItemEvent, Message, OrderedEvent, PlayerEvent, ServerMessage,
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
            ServerMessage::Object(message) => {
                self.entities.receive(message);
                self.route_entity_events();
            }
            ServerMessage::Event(OrderedEvent { event, .. }) => self.route_event(event),
            ServerMessage::Property(message) => {
                self.entities.receive_property(&message);
                self.announce(News::Property(&message));
            }
            ServerMessage::Chat(ChatMessage::AdminEnvirons { change }) => {
                Cue::omen(change).into_iter().for_each(|cue| self.outbox.cue(cue));
            }
            ServerMessage::Chat(mut message) => {
                message.forget_password();
                self.announce(News::Chat(&message));
            }
            ServerMessage::Item(message) => self.announce(News::Item(&message)),
            ServerMessage::Login(message) => self.route_login(message),
            ServerMessage::Patch(message) => self.login.receive_patch(message, &mut self.outbox),
            ServerMessage::Unknown(_) => {}
        }
    }

    fn route_event(&mut self, event: GameEvent) {
        match event {
            GameEvent::Player(PlayerEvent::PingResponse) => self.pace.ping_answered(),
            GameEvent::House(HouseEvent::HouseUpdateRestrictions { house, restrictions, .. }) => {
                self.entities.set_restrictions(house, restrictions);
            }
            // A server that is busy with one of the two refuses the other at once, so the later is answered first.
            GameEvent::Item(ItemEvent::UseDone { error }) => {
                let ends = self.outbox.latest_of(&[items::Wait::Use.into(), magic::Wait::Cast.into()]);
                self.announce(News::UseDone { ends, error });
            }
            event => self.announce(News::Event(&event)),
        }
    }

    pub(super) fn route_entity_events(&mut self) {
        let mut events = std::mem::take(&mut self.entity_events);
        events.extend(self.entities.drain_events());
        for event in events.drain(..) {
            match event {
                entity::Event::Send(action) => self.outbox.act(action),
                entity::Event::Load(key) => self.outbox.load(Load::Assets(key)),
                entity::Event::LoadScript { object, script } => self.outbox.load(Load::Script(object, script)),
                entity::Event::Refused(why) => self.outbox.show(Line::refusal(why)),
                entity::Event::Hook { object, action } => self.outbox.cue(Cue::Hook { object, action }),
                entity::Event::ServerTookControl => {
                    self.end_errand(super::errand::Ending::Stopped);
                    self.outbox.emit(Event::ServerTookControl);
                }
                entity::Event::Created(object) => self.announce(News::Created(object)),
                entity::Event::Removed(object) => self.announce(News::Removed(object)),
                entity::Event::EnteredPortalSpace => self.announce(News::Teleported),
                entity::Event::Arrived => self.announce_arrival(),
                entity::Event::Sound { object, sound, volume } => self.outbox.cue(Cue::Sound { object, sound, volume }),
            }
        }
        self.entity_events = events;
    }

    fn announce_arrival(&mut self) {
        let Some((guid, position)) = self.entities.player().and_then(|p| Some((p.id(), p.position()?))) else { return };
        if self.login.arrived() {
            let character = self.character().unwrap_or_default().to_owned();
            self.outbox.emit(Event::EnteredWorld { character, guid, position });
            self.announce(News::Entered);
            self.pace.follow_entry();
        } else if self.stage() == Stage::Playing {
            self.outbox.emit(Event::Teleported(position));
            self.pace.follow_teleport();
        }
    }
}
