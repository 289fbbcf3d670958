//! Everything outside the world: logins, the check of DAT versions and the character screen.

use std::collections::BTreeMap;
use std::time::Instant;

use super::accounts::Accounts;
use super::realm::Realm;
use crate::codec::ObjectId;
use crate::net::{self, Credentials, Listener, PeerEvent, PeerId};
use crate::protocol::{
    CharacterError, CharacterRequest, ClientMessage, Creation, DatFile, DatVersions, LoginMessage, Message,
    PatchMessage, PatchRequest, Refusal, ServerMessage,
};
use crate::sandbox::world::{ITERATION, Population};

const WORLD_NAME: &str = "Sandbox";

struct Session {
    account: String,
    playing: Option<ObjectId>,
}

enum Reply {
    Send(ServerMessage),
    /// The connection ends with this.
    Dismiss(LoginMessage),
}

pub struct Gate {
    accounts: Accounts,
    /// The peers whose logins were accepted, and that have not been dismissed.
    sessions: BTreeMap<PeerId, Session>,
    realm: Realm,
    replies: Vec<(PeerId, Reply)>,
}

impl Gate {
    pub fn new(now: Instant, population: Population) -> Self {
        let realm = Realm::new(now, population);
        Self { accounts: Accounts::default(), sessions: BTreeMap::new(), realm, replies: Vec::new() }
    }

    pub fn deadline(&self) -> Option<Instant> {
        self.realm.deadline()
    }

    /// Answers all that `listener` has heard, and lets the world move on.
    pub fn run(&mut self, now: Instant, listener: &mut Listener) {
        self.realm.advance(now);
        self.flush(now, listener);
        while let Some((peer, event)) = listener.poll_event() {
            match event {
                PeerEvent::Login(credentials) => self.log_in(peer, credentials),
                PeerEvent::Connected => self.greet(peer),
                // ACE ignores a message that it cannot read.
                PeerEvent::Message(message) => {
                    ClientMessage::decode(&message.payload).into_iter().for_each(|message| self.handle(peer, message));
                }
                PeerEvent::Closed => self.end_session(peer),
            }
            self.flush(now, listener);
        }
    }

    fn flush(&mut self, now: Instant, listener: &mut Listener) {
        for (player, message) in self.realm.mail.drain(..) {
            let peer = self.sessions.iter().find(|(_, session)| session.playing == Some(player));
            self.replies.extend(peer.map(|(&peer, _)| (peer, Reply::Send(message))));
        }
        for (peer, reply) in self.replies.drain(..) {
            match reply {
                Reply::Send(message) => on_the_wire(&message).into_iter().for_each(|sent| listener.send(peer, sent)),
                Reply::Dismiss(words) => {
                    on_the_wire(&words).into_iter().for_each(|sent| listener.dismiss(now, peer, sent))
                }
            }
        }
    }

    fn log_in(&mut self, peer: PeerId, Credentials { account, password }: Credentials) {
        let account = account.to_lowercase();
        if !self.accounts.admit(&account, password, &self.realm.rules.creation) {
            return self.boot(peer, "the password entered for this account was not correct");
        }
        if let Some((&earlier, _)) = self.sessions.iter().find(|(_, session)| session.account == account) {
            for both in [earlier, peer] {
                self.dismiss(both, LoginMessage::CharacterError { error: CharacterError::ACCOUNT_IN_USE });
            }
        } else {
            self.sessions.insert(peer, Session { account, playing: None });
        }
    }

    fn greet(&mut self, peer: PeerId) {
        let languages = vec![0, 1].into();
        self.send(peer, PatchMessage::DddInterrogation { region: 1, name_rule_language: 1, product: 1, languages });
        self.show_characters(peer);
    }

    fn show_characters(&mut self, peer: PeerId) {
        let Some(session) = self.sessions.get(&peer) else { return };
        self.send(peer, LoginMessage::CharacterList(self.accounts.list(&session.account)));
        let connections = self.realm.players.len() as u32;
        self.send(peer, LoginMessage::ServerName { connections, max_connections: -1, name: WORLD_NAME.into() });
    }

    /// As with ACE, a message that does not fit the session's state gets no reply.
    fn handle(&mut self, peer: PeerId, message: ClientMessage) {
        let Some(session) = self.sessions.get(&peer) else { return };
        match (message, session.playing) {
            (ClientMessage::Action(ordered), Some(player)) => self.realm.act(player, ordered.action),
            (ClientMessage::Character(CharacterRequest::CharacterLogOff { .. }), Some(_)) => {
                self.leave_world(peer);
                self.send(peer, LoginMessage::CharacterLogOff);
                self.show_characters(peer);
            }
            (ClientMessage::Character(request), None) => self.handle_at_character_screen(peer, request),
            (ClientMessage::Patch(PatchRequest::DddInterrogationResponse(versions)), None) => {
                self.check(peer, &versions)
            }
            _ => {}
        }
    }

    fn handle_at_character_screen(&mut self, peer: PeerId, request: CharacterRequest) {
        let Some(session) = self.sessions.get_mut(&peer) else { return };
        match request {
            CharacterRequest::CharacterCreate { account, character } if *account == session.account => {
                let creation = self.accounts.create(&account, *character);
                let times = if creation == Creation::Refused(Refusal::NAME_IN_USE) { 2 } else { 1 };
                for creation in std::iter::repeat_n(creation, times) {
                    self.send(peer, LoginMessage::CharacterCreateResponse(creation));
                }
            }
            CharacterRequest::CharacterDelete { account, slot } => {
                if *account == session.account && self.accounts.delete(&account, slot) {
                    self.send(peer, LoginMessage::CharacterDelete);
                    self.send(peer, LoginMessage::CharacterList(self.accounts.list(&account)));
                } else {
                    self.send(peer, LoginMessage::CharacterError { error: CharacterError::DELETE_FAILED });
                }
            }
            CharacterRequest::CharacterRestore { character, .. } => {
                let refusal = LoginMessage::CharacterError { error: CharacterError::CHARACTER_NOT_OWNED };
                let restored = self.accounts.restore(&session.account, character);
                self.send(peer, restored.map_or(refusal, LoginMessage::CharacterCreateResponse));
            }
            CharacterRequest::EnterWorldRequest => self.send(peer, LoginMessage::EnterWorldServerReady),
            CharacterRequest::EnterWorld { character: id, account } => {
                match self.accounts.character(&account, id).filter(|_| *account == session.account) {
                    Some(character) => {
                        session.playing = Some(id);
                        character.logins = character.logins.wrapping_add(1);
                        self.realm.enter(character);
                    }
                    None => {
                        self.send(peer, LoginMessage::CharacterError { error: CharacterError::CHARACTER_NOT_OWNED })
                    }
                }
            }
            _ => {}
        }
    }

    /// ACE compares only the totals, and lets a client go without a cell file.
    fn check(&mut self, peer: PeerId, versions: &DatVersions) {
        let mut totals = versions.files.iter().filter_map(|version| match (version.file, version.total) {
            (DatFile::CELL, 0) => None,
            (DatFile::PORTAL | DatFile::CELL | DatFile::LANGUAGE, total) => Some(total),
            _ => None,
        });
        match totals.find(|&total| total != ITERATION) {
            None => self.send(peer, PatchMessage::DddEnd),
            Some(total) => {
                let fault = if total > ITERATION { "newer than expected" } else { "incomplete" };
                self.boot(peer, &format!("your DAT files are {fault}. Use those that `acdream sandbox export` writes"));
            }
        }
    }

    fn leave_world(&mut self, peer: PeerId) {
        if let Some(Session { account, playing }) = self.sessions.get_mut(&peer)
            && let Some(character) = playing.take().and_then(|id| self.accounts.character(account, id))
        {
            character.position = self.realm.leave(character.id);
        }
    }

    fn end_session(&mut self, peer: PeerId) {
        self.leave_world(peer);
        self.sessions.remove(&peer);
    }

    fn boot(&mut self, peer: PeerId, reason: &str) {
        self.dismiss(peer, LoginMessage::AccountBoot { reason: Some(format!(" because {reason}").into()) });
    }

    fn dismiss(&mut self, peer: PeerId, last_words: LoginMessage) {
        self.end_session(peer);
        self.replies.push((peer, Reply::Dismiss(last_words)));
    }

    fn send(&mut self, peer: PeerId, message: impl Into<ServerMessage>) {
        self.replies.push((peer, Reply::Send(message.into())));
    }
}

/// Fails only for a player's text that has outgrown its length field by being quoted.
fn on_the_wire(message: &impl Message) -> Option<net::Message> {
    let payload = message.encode().inspect_err(|error| tracing::warn!("the sandbox cannot send {error}")).ok()?;
    Some(net::Message { queue: message.queue() as u16, payload: payload.into() })
}
