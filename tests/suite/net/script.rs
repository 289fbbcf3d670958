//! A client that sends and awaits single messages, with no game behind it.

use std::time::{Duration, Instant};

use acdream::net::{self, Credentials, Driver, Event, Link, LinkQuality};
use acdream::probe::Probes;
use acdream::protocol::*;

/// It bounds only how long a failing test takes.
pub const PATIENCE: Duration = Duration::from_secs(40);

pub fn credentials(account: &str) -> Credentials {
    Credentials { account: account.into(), password: "open sesame".into() }
}

pub struct Script {
    link: Link,
    pub quality: LinkQuality,
    /// Every message so far, picked or not.
    pub heard: Vec<ServerMessage>,
}

impl Script {
    pub fn connect(server: &str, credentials: Credentials) -> Self {
        let link = Driver::new().unwrap().connect(server, credentials, Probes::from_env(), || {});
        Self { link, quality: LinkQuality::default(), heard: Vec::new() }
    }

    pub fn send(&self, message: impl Into<ClientMessage>) {
        let message = message.into();
        self.link.send(net::Message { queue: message.queue() as u16, payload: message.encode().unwrap().into() });
    }

    pub fn act(&self, action: impl Into<GameAction>) {
        self.send(OrderedAction { order: 1, action: action.into() });
    }

    /// Skips messages until `pick` takes one.
    #[track_caller]
    pub fn until<T>(&mut self, mut pick: impl FnMut(ServerMessage) -> Option<T>) -> T {
        let deadline = Instant::now() + PATIENCE;
        loop {
            match self.link.recv_timeout(deadline.saturating_duration_since(Instant::now())) {
                Some(Event::Message(message)) => {
                    let message = ServerMessage::decode(&message.payload).unwrap();
                    self.heard.push(message.clone());
                    if let Some(picked) = pick(message) {
                        return picked;
                    }
                }
                Some(Event::Quality(quality)) => self.quality = quality,
                Some(Event::Closed(reason)) => panic!("{reason}"),
                Some(Event::Connected | Event::ServerTime(_)) => {}
                None => panic!("the message never came"),
            }
        }
    }

    pub fn character_list(&mut self) -> CharacterList {
        self.until(|message| match message {
            ServerMessage::Login(LoginMessage::CharacterList(list)) => Some(list),
            _ => None,
        })
    }

    pub fn boot_reason(&mut self) -> String {
        self.until(|message| match message {
            ServerMessage::Login(LoginMessage::AccountBoot { reason }) => Some(reason.unwrap_or_default().0),
            _ => None,
        })
    }

    pub fn character_error(&mut self) -> CharacterError {
        self.until(|message| match message {
            ServerMessage::Login(LoginMessage::CharacterError { error }) => Some(error),
            _ => None,
        })
    }

    pub fn create(&mut self, account: &str, name: &str) -> Creation {
        self.send(CharacterRequest::CharacterCreate {
            account: account.into(),
            character: NewCharacter::named(name).into(),
        });
        self.until(|message| match message {
            ServerMessage::Login(LoginMessage::CharacterCreateResponse(creation)) => Some(creation),
            _ => None,
        })
    }

    /// Plays the account's first character, which is made if need be.
    pub fn enter_world(&mut self) -> ObjectDescription {
        let CharacterList { characters, account, .. } = self.character_list();
        let character = characters.first().cloned().unwrap_or_else(|| match self.create(&account, &account) {
            Creation::Created(character) => character,
            Creation::Refused(refusal) => panic!("{}", refusal.explanation()),
        });
        self.send(CharacterRequest::EnterWorldRequest);
        self.until(|message| (message == LoginMessage::EnterWorldServerReady.into()).then_some(()));
        self.send(CharacterRequest::EnterWorld { character: character.id, account });
        let me = self.until(|message| match message {
            ServerMessage::Object(ObjectMessage::ObjectCreate(object)) if object.object == character.id => {
                Some(*object)
            }
            _ => None,
        });
        self.act(MovementAction::LoginComplete);
        me
    }

    pub fn log_off(&mut self) {
        self.send(CharacterRequest::CharacterLogOff { character: None });
        self.until(|message| (message == LoginMessage::CharacterLogOff.into()).then_some(()));
    }
}
