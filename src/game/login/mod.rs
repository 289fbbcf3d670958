//! The way into the world and out again: DAT versions, the character list, entry and logout.

use serde::{Deserialize, Serialize};

use super::clock::TICKS_PER_SECOND;
use super::outbox::Outbox;
use super::{Event, Failure, Game, Outcome, Query, Verb};
use crate::codec::{ObjectId, Text};
use crate::dat::{DatFile, Dats};
use crate::protocol::{
    CharacterEntry, CharacterList, CharacterRequest, Creation, DatVersions, LoginMessage, NewCharacter, PatchMessage,
    PatchRequest,
};

/// How long any step may take, in seconds. The slowest honest one is a player killer's logout, at 26 s.
const PATIENCE: u32 = 45;

/// How far the login has come.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Stage<'a> {
    Connecting,
    /// These characters await [`Command::Choose`].
    Choosing(&'a [(ObjectId, String)]),
    Entering,
    Playing,
    LoggingOut,
    Over,
}

enum Step {
    /// The character list and the verdict on the files come in either order, and both are awaited.
    Greeting {
        list: Option<CharacterList>,
        files: Files,
    },
    Choosing(Vec<(ObjectId, String)>),
    Creating,
    AwaitingServer(ObjectId),
    Entering(ObjectId),
    Playing(ObjectId),
    LoggingOut,
    Over,
}

#[derive(PartialEq)]
enum Files {
    NotAskedFor,
    Reported,
    Accepted,
}

pub(super) struct Login {
    step: Step,
    ticks_in_step: u32,
    /// The totals of the portal, cell and language files.
    iterations: [u32; 3],
    /// As the server spells it, which is the only spelling that it answers.
    account: Text,
    /// As the player asked for it, then as the server spells it.
    character: Option<String>,
    interactive: bool,
}

impl Login {
    pub fn new(dats: &Dats, character: Option<String>, interactive: bool) -> Self {
        Self {
            step: Step::Greeting { list: None, files: Files::NotAskedFor },
            ticks_in_step: 0,
            iterations: [DatFile::Portal, DatFile::Cell, DatFile::Language].map(|f| dats.iteration(f).unwrap_or(0)),
            account: Text::default(),
            character,
            interactive,
        }
    }

    pub fn stage(&self) -> Stage<'_> {
        match &self.step {
            Step::Greeting { .. } => Stage::Connecting,
            Step::Choosing(characters) => Stage::Choosing(characters),
            Step::Creating | Step::AwaitingServer(_) | Step::Entering(_) => Stage::Entering,
            Step::Playing(_) => Stage::Playing,
            Step::LoggingOut => Stage::LoggingOut,
            Step::Over => Stage::Over,
        }
    }

    pub fn character(&self) -> Option<&str> {
        self.character.as_deref()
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
        match (message, &mut self.step) {
            (LoginMessage::CharacterList(received), Step::Greeting { list, .. }) => {
                *list = Some(received);
                self.finish_greeting(outbox);
            }
            (LoginMessage::CharacterCreateResponse(Creation::Created(entry)), Step::Creating) => {
                outbox.emit(Event::CharacterCreated { character: entry.name.to_string() });
                self.enter(entry.id, entry.name.0, outbox);
            }
            (LoginMessage::CharacterCreateResponse(Creation::Refused(refusal)), Step::Creating) => {
                let name = self.character.clone().unwrap_or_default();
                self.fail(Failure::NotCreated { name, why: refusal.explanation() }, outbox);
            }
            (LoginMessage::EnterWorldServerReady, &mut Step::AwaitingServer(character)) => {
                outbox.send(CharacterRequest::EnterWorld { character, account: self.account.clone() });
                self.go_to(Step::Entering(character));
            }
            (LoginMessage::CharacterLogOff, Step::LoggingOut) => self.end(Event::LoggedOut, outbox),
            (LoginMessage::CharacterLogOff, Step::Entering(_) | Step::Playing(_)) => {
                self.fail(Failure::LoggedOutByServer, outbox);
            }
            (LoginMessage::CharacterError { error }, _) => self.fail(Failure::Refused(error.explanation()), outbox),
            (LoginMessage::AccountBoot { reason }, _) => self.fail(self.explain_boot(in_one_line(reason)), outbox),
            (LoginMessage::AccountBanned { seconds, reason }, _) => {
                let terms = format!(" for {} more minutes{}", seconds.div_ceil(60), in_one_line(reason));
                self.fail(Failure::Banned(terms), outbox);
            }
            _ => {}
        }
    }

    fn choose(&mut self, character: ObjectId, outbox: &mut Outbox) {
        if let Step::Choosing(offered) = &self.step
            && let Some((id, name)) = offered.iter().find(|(id, _)| *id == character).cloned()
        {
            self.enter(id, name, outbox);
        }
    }

    /// The player has left portal space. Returns whether that completes the entry into the world.
    pub fn arrived(&mut self) -> bool {
        let Step::Entering(character) = self.step else { return false };
        self.go_to(Step::Playing(character));
        true
    }

    /// Closing the connection also logs a character out, only without the server's confirmation.
    pub fn log_out(&mut self, outbox: &mut Outbox) {
        match self.step {
            Step::Playing(character) => {
                outbox.send(CharacterRequest::CharacterLogOff { character: Some(character) });
                self.go_to(Step::LoggingOut);
            }
            Step::Greeting { .. } => self.fail(Failure::Interrupted, outbox),
            _ => self.end(Event::LoggedOut, outbox),
        }
    }

    pub fn fail(&mut self, reason: Failure, outbox: &mut Outbox) {
        self.end(Event::Disconnected { reason }, outbox);
    }

    pub fn tick(&mut self, outbox: &mut Outbox) {
        let awaited = match self.step {
            Step::Greeting { list: None, .. } => "send the character list",
            Step::Greeting { .. } => "check the DAT versions",
            Step::Creating => "create the character",
            Step::AwaitingServer(_) | Step::Entering(_) => "put the character in the world",
            Step::LoggingOut => "confirm the logout",
            Step::Choosing(_) | Step::Playing(_) | Step::Over => return,
        };
        self.ticks_in_step += 1;
        if self.ticks_in_step >= PATIENCE * TICKS_PER_SECOND {
            self.fail(Failure::NoAnswer(awaited), outbox);
        }
    }

    fn finish_greeting(&mut self, outbox: &mut Outbox) {
        let Step::Greeting { list, files: Files::Accepted } = &mut self.step else { return };
        let Some(list) = list.take() else { return };
        self.account = list.account;
        let playable = |entry: CharacterEntry| (entry.seconds_deleted == 0).then_some((entry.id, entry.name.0));
        let mut characters: Vec<_> = list.characters.0.into_iter().filter_map(playable).collect();
        let known = characters.iter().map(|(_, name)| name.clone()).collect();

        let chosen = match &self.character {
            Some(wanted) => characters.iter().position(|(_, name)| plain_name(name) == plain_name(wanted)),
            None => (characters.len() == 1).then_some(0),
        };
        match (chosen, self.character.clone()) {
            (Some(index), _) => {
                let (id, name) = characters.swap_remove(index);
                self.enter(id, name, outbox);
            }
            (None, Some(name)) if characters.is_empty() => {
                let character = Box::new(NewCharacter::named(name.trim()));
                outbox.send(CharacterRequest::CharacterCreate { account: self.account.clone(), character });
                self.go_to(Step::Creating);
            }
            (None, Some(wanted)) => self.fail(Failure::NoSuchCharacter { wanted, known }, outbox),
            (None, None) if characters.is_empty() => self.fail(Failure::NoCharacters(self.account.to_string()), outbox),
            (None, None) if self.interactive => self.go_to(Step::Choosing(characters)),
            (None, None) => self.fail(Failure::SeveralCharacters(known), outbox),
        }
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
        if self.stage() != Stage::Over {
            self.go_to(Step::Over);
            outbox.emit(last_event);
        }
    }

    fn go_to(&mut self, step: Step) {
        (self.step, self.ticks_in_step) = (step, 0);
    }
}

impl Game {
    /// As the server spells it. It is empty until the server has listed the characters.
    pub fn account(&self) -> &str {
        &self.login.account
    }
}

/// A name without its letter case, or the `+` that marks an admin.
fn plain_name(name: &str) -> String {
    name.trim().trim_start_matches('+').to_lowercase()
}

/// The server's words, each after one space.
fn in_one_line(words: Option<Text>) -> String {
    words.unwrap_or_default().split_whitespace().flat_map(|word| [" ", word]).collect()
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Command {
    /// Enter the world as one of the characters that [`Stage::Choosing`] offers.
    Choose(ObjectId),
}

pub(super) const VERBS: &[Verb] = &[];

pub(super) const QUERIES: &[Query] = &[];

pub(super) fn obey(game: &mut Game, Command::Choose(character): Command) -> Outcome {
    game.login.choose(character, &mut game.outbox);
    Ok(())
}
