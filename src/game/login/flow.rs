//! The steps from the server's greeting to the logout.

use super::design::PLAIN_LETTERS;
use super::lobby::{self, Lobby, plain_name};
use super::{Failure, Stage};
use crate::codec::{ObjectId, Text};
use crate::dat::{DatFile, Dats};
use crate::game::clock::TICKS_PER_SECOND;
use crate::game::{Event, Options, Outbox, Outcome};
use crate::protocol::{
    CharacterError, CharacterRequest, Creation, DatVersions, LoginMessage, NewCharacter, PatchMessage, PatchRequest,
};

/// How long any step may take, in seconds. The slowest honest one is a player killer's logout, at 26 s.
const PATIENCE: u32 = 45;

#[derive(Clone, Copy, PartialEq)]
enum Step {
    /// The character list and the verdict on the files come in either order, and both are awaited.
    Greeting {
        listed: bool,
        files: Files,
    },
    Choosing,
    /// The character that was named at the start, on an account that has none.
    Creating,
    AwaitingServer(ObjectId),
    Entering(ObjectId),
    Playing(ObjectId),
    LoggingOut {
        to_lobby: bool,
    },
    /// A fresh list follows a logout.
    Returning,
    Over,
}

#[derive(Clone, Copy, PartialEq)]
enum Files {
    NotAskedFor,
    Reported,
    Accepted,
}

pub(in crate::game) struct Login {
    step: Step,
    ticks_in_step: u32,
    /// The totals of the portal, cell and language files.
    iterations: [u32; 3],
    lobby: Lobby,
    /// As the player asked for it, then as the server spells it.
    character: Option<String>,
    recalled: bool,
    interactive: bool,
    /// Whether an only character is played without asking.
    takes_only_character: bool,
    /// Once the player has been in the lobby, a refused entry leads back there.
    seen_lobby: bool,
}

impl Login {
    pub fn new(dats: &Dats, options: &Options) -> Self {
        Self {
            step: Step::Greeting { listed: false, files: Files::NotAskedFor },
            ticks_in_step: 0,
            iterations: [DatFile::Portal, DatFile::Cell, DatFile::Language].map(|f| dats.iteration(f).unwrap_or(0)),
            lobby: Lobby::default(),
            character: options.character.clone(),
            recalled: options.recalled,
            takes_only_character: !options.lobby,
            interactive: options.interactive,
            seen_lobby: false,
        }
    }

    pub fn stage(&self) -> Stage<'_> {
        match self.step {
            Step::Greeting { .. } | Step::Returning => Stage::Connecting,
            Step::Choosing => Stage::Choosing(&self.lobby),
            Step::Creating | Step::AwaitingServer(_) | Step::Entering(_) => Stage::Entering,
            Step::Playing(_) => Stage::Playing,
            Step::LoggingOut { .. } => Stage::LoggingOut,
            Step::Over => Stage::Over,
        }
    }

    pub fn character(&self) -> Option<&str> {
        self.character.as_deref()
    }

    pub fn lobby(&self) -> &Lobby {
        &self.lobby
    }

    pub fn is_between_characters(&self) -> bool {
        matches!(self.step, Step::Returning | Step::Entering(_))
    }

    pub fn awaited(&self) -> Option<&'static str> {
        Some(match self.step {
            Step::Greeting { listed: false, .. } | Step::Returning => "send the character list",
            Step::Greeting { .. } => "check the DAT versions",
            Step::Choosing => return self.lobby.awaited(),
            Step::Creating => lobby::CREATING,
            Step::AwaitingServer(_) | Step::Entering(_) => "put the character in the world",
            Step::LoggingOut { .. } => "confirm the logout",
            Step::Playing(_) | Step::Over => return None,
        })
    }

    pub fn receive_patch(&mut self, message: PatchMessage, outbox: &mut Outbox) {
        let Step::Greeting { files, .. } = &mut self.step else { return };
        match message {
            PatchMessage::DddInterrogation { .. } => {
                *files = Files::Reported;
                let [portal, cell, language] = self.iterations;
                outbox.send(PatchRequest::DddInterrogationResponse(DatVersions::complete(portal, cell, language)));
            }
            PatchMessage::DddEnd => {
                *files = Files::Accepted;
                outbox.send(PatchRequest::DddEnd);
                self.finish_greeting(outbox);
            }
            PatchMessage::DddBegin { .. } => self.fail(Failure::PatchOffered(self.describe_files()), outbox),
            PatchMessage::DddData(_) | PatchMessage::DddError { .. } => {}
        }
    }

    pub fn receive(&mut self, message: LoginMessage, outbox: &mut Outbox) {
        match (message, self.step) {
            (LoginMessage::CharacterList(list), step) => {
                self.lobby.take_list(list, outbox);
                match step {
                    Step::Greeting { files, .. } => {
                        self.step = Step::Greeting { listed: true, files };
                        self.finish_greeting(outbox);
                    }
                    Step::Returning => self.open_lobby(None, outbox),
                    _ => {}
                }
            }
            (LoginMessage::ServerName { name, .. }, _) => self.lobby.server = name.0,
            (LoginMessage::CharacterCreateResponse(Creation::Created(entry)), step) => {
                let was_asked_for = self.lobby.take_entry(&entry, outbox);
                if was_asked_for || step == Step::Creating {
                    outbox.emit(Event::CharacterCreated { character: entry.name.to_string() });
                    self.enter(entry.id, entry.name.0, outbox);
                }
            }
            (LoginMessage::CharacterCreateResponse(Creation::Refused(refusal)), Step::Creating) => {
                let name = self.character.clone().unwrap_or_default();
                self.fail(Failure::NotCreated { name, why: refusal.explanation() }, outbox);
            }
            (LoginMessage::CharacterCreateResponse(Creation::Refused(refusal)), _) => {
                self.lobby.take_refusal(refusal, outbox);
            }
            (LoginMessage::EnterWorldServerReady, Step::AwaitingServer(character)) => {
                outbox.send(CharacterRequest::EnterWorld { character, account: self.lobby.account.clone() });
                self.go_to(Step::Entering(character));
            }
            (LoginMessage::CharacterLogOff, Step::LoggingOut { to_lobby: true }) => {
                outbox.emit(super::Event::LeftWorld);
                self.go_to(Step::Returning);
            }
            (LoginMessage::CharacterLogOff, Step::LoggingOut { .. }) => self.end(Event::LoggedOut, outbox),
            (LoginMessage::CharacterLogOff, Step::Entering(_) | Step::Playing(_)) => {
                self.fail(Failure::LoggedOutByServer, outbox);
            }
            (LoginMessage::CharacterError { error }, _) => self.take_error(error, outbox),
            (LoginMessage::AccountBoot { reason }, _) => self.fail(self.explain_boot(in_one_line(reason)), outbox),
            (LoginMessage::AccountBanned { seconds, reason }, _) => {
                let terms = format!(" for {} more minutes{}", seconds.div_ceil(60), in_one_line(reason));
                self.fail(Failure::Banned(terms), outbox);
            }
            _ => {}
        }
    }

    /// When an account logs in twice, ACE ends both connections with the same error. The older has had its list.
    fn take_error(&mut self, error: CharacterError, outbox: &mut Outbox) {
        match self.step {
            Step::Greeting { listed: false, .. } => self.fail(Failure::Refused(error), outbox),
            _ if error == CharacterError::ACCOUNT_IN_USE => self.fail(Failure::Replaced, outbox),
            Step::Choosing if self.awaited().is_some() => self.open_lobby(Some(error), outbox),
            Step::AwaitingServer(_) | Step::Entering(_) if self.seen_lobby => self.open_lobby(Some(error), outbox),
            _ => self.fail(Failure::Refused(error), outbox),
        }
    }

    pub fn idle_lobby(&mut self) -> Outcome<&mut Lobby> {
        match (self.step, self.awaited()) {
            (Step::Choosing, None) => Ok(&mut self.lobby),
            (_, Some(awaited)) => Err(format!("Wait for the server to {awaited}.").into()),
            (_, None) => Err("Leave the world first, with /characters.".into()),
        }
    }

    pub fn choose(&mut self, character: ObjectId, outbox: &mut Outbox) -> Outcome {
        let name = self.idle_lobby()?.playable(character)?.name.clone();
        self.enter(character, name, outbox);
        Ok(())
    }

    /// The player has left portal space. Returns whether that completes the entry into the world.
    pub fn arrived(&mut self) -> bool {
        let Step::Entering(character) = self.step else { return false };
        self.go_to(Step::Playing(character));
        true
    }

    pub fn leave(&mut self, outbox: &mut Outbox) -> Outcome {
        let Step::Playing(_) = self.step else { return Err("You are not in the world.".into()) };
        self.log_out(outbox);
        self.go_to(Step::LoggingOut { to_lobby: true });
        Ok(())
    }

    /// Closing the connection also logs a character out, only without the server's confirmation.
    pub fn log_out(&mut self, outbox: &mut Outbox) {
        match self.step {
            Step::Playing(character) => {
                outbox.send(CharacterRequest::CharacterLogOff { character: Some(character) });
                self.go_to(Step::LoggingOut { to_lobby: false });
            }
            Step::Greeting { .. } => self.fail(Failure::Interrupted, outbox),
            _ => self.end(Event::LoggedOut, outbox),
        }
    }

    pub fn fail(&mut self, reason: Failure, outbox: &mut Outbox) {
        self.end(Event::Disconnected { reason }, outbox);
    }

    pub fn tick(&mut self, outbox: &mut Outbox) {
        if self.step == Step::Choosing {
            self.lobby.tick(outbox);
        } else if let Some(awaited) = self.awaited() {
            self.ticks_in_step += 1;
            if self.ticks_in_step >= PATIENCE * TICKS_PER_SECOND {
                self.fail(Failure::NoAnswer(awaited), outbox);
            }
        }
    }

    fn finish_greeting(&mut self, outbox: &mut Outbox) {
        let Step::Greeting { listed: true, files: Files::Accepted } = self.step else { return };
        let playable: Vec<_> = self.lobby.characters.iter().filter(|character| !character.deleted).collect();
        let known: Vec<_> = playable.iter().map(|character| character.name.clone()).collect();
        let chosen = match &self.character {
            Some(wanted) => playable.iter().find(|character| plain_name(&character.name) == plain_name(wanted)),
            None => playable.first().filter(|_| playable.len() == 1 && self.takes_only_character),
        };
        let no_characters = || Failure::NoCharacters(self.lobby.account.0.clone());
        match (chosen, self.character.clone()) {
            (Some(character), _) => self.enter(character.guid, character.name.clone(), outbox),
            (None, Some(_)) if self.recalled && self.interactive => self.open_lobby(None, outbox),
            (None, Some(_)) if self.recalled && known.is_empty() => self.fail(no_characters(), outbox),
            (None, Some(name)) if known.is_empty() && !name.is_ascii() => {
                self.fail(Failure::NotCreated { name, why: PLAIN_LETTERS }, outbox);
            }
            (None, Some(name)) if known.is_empty() => {
                let character = Box::new(NewCharacter::named(name.trim()));
                outbox.send(CharacterRequest::CharacterCreate { account: self.lobby.account.clone(), character });
                self.go_to(Step::Creating);
            }
            (None, Some(wanted)) => self.fail(Failure::NoSuchCharacter { wanted, known }, outbox),
            (None, None) if self.interactive => self.open_lobby(None, outbox),
            (None, None) if known.is_empty() => self.fail(no_characters(), outbox),
            (None, None) => self.fail(Failure::SeveralCharacters(known), outbox),
        }
    }

    fn open_lobby(&mut self, because: Option<CharacterError>, outbox: &mut Outbox) {
        (self.character, self.seen_lobby) = (None, true);
        self.go_to(Step::Choosing);
        self.lobby.open(because.map(|error| lobby::sentence(error.explanation())), outbox);
    }

    fn enter(&mut self, id: ObjectId, name: String, outbox: &mut Outbox) {
        self.character = Some(name);
        outbox.send(CharacterRequest::EnterWorldRequest);
        self.go_to(Step::AwaitingServer(id));
    }

    /// A boot carries only words, so the step that it interrupts tells what the remedy is.
    fn explain_boot(&self, reason: String) -> Failure {
        match self.step {
            Step::Greeting { files: Files::NotAskedFor, .. } => Failure::LoginRefused(reason),
            Step::Greeting { files: Files::Reported, .. } => {
                Failure::FilesRefused { ours: self.describe_files(), reason }
            }
            _ => Failure::Booted(reason),
        }
    }

    fn describe_files(&self) -> String {
        let [portal, cell, language] = self.iterations;
        format!("iterations: portal {portal}, cell {cell}, language {language}")
    }

    fn end(&mut self, last_event: Event, outbox: &mut Outbox) {
        if self.step != Step::Over {
            self.go_to(Step::Over);
            outbox.emit(last_event);
        }
    }

    fn go_to(&mut self, step: Step) {
        (self.step, self.ticks_in_step) = (step, 0);
    }
}

/// The server's words, each after one space.
fn in_one_line(words: Option<Text>) -> String {
    words.unwrap_or_default().split_whitespace().flat_map(|word| [" ", word]).collect()
}
