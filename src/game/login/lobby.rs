//! An account's characters, and the requests that change the list.

use serde::Serialize;

use super::Event;
use crate::codec::{ObjectId, Text};
use crate::game::clock::TICKS_PER_SECOND;
use crate::game::{Line, Outbox, Outcome};
use crate::protocol::{CharacterEntry, CharacterList, CharacterRequest, NewCharacter, Refusal};

pub(super) const CREATING: &str = "create the character";

#[derive(Debug, Clone, Default, PartialEq, Serialize)]
pub struct Lobby {
    /// As the server spells it, which is the only spelling that it answers.
    #[serde(skip)]
    pub account: Text,
    #[serde(skip)]
    pub server: String,
    /// In the server's order, since a character is deleted by its place in it.
    pub characters: Vec<Character>,
    /// How many the account may have.
    pub slots: u32,
    /// Why the last request failed.
    pub problem: Option<String>,
    /// With the ticks that are left for it.
    #[serde(skip)]
    errand: Option<(Errand, u32)>,
}

#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct Character {
    pub guid: ObjectId,
    pub name: String,
    /// It can be restored until the server removes it, by default after an hour.
    pub deleted: bool,
}

impl From<&CharacterEntry> for Character {
    fn from(entry: &CharacterEntry) -> Self {
        Self { guid: entry.id, name: entry.name.to_string(), deleted: entry.seconds_deleted != 0 }
    }
}

#[derive(Debug, Clone, Copy, PartialEq)]
enum Errand {
    Create,
    Delete(ObjectId),
    Restore(ObjectId),
    /// ACE says twice that a name is taken. The second must not pass for the answer to the next request.
    Echo,
}

impl Lobby {
    /// ACE leaves the limit to the client.
    pub fn has_room(&self) -> bool {
        self.characters.len() < self.slots as usize
    }

    /// Servers make an account of any name, so a typing slip looks like the loss of every character.
    pub fn warning(&self) -> Option<String> {
        self.characters.is_empty().then(|| {
            format!(
                "The account \"{}\" has no characters. If it should have, check its spelling: \
                 the server makes a new account of any name.",
                self.account
            )
        })
    }

    pub(super) fn awaited(&self) -> Option<&'static str> {
        self.errand.map(|(errand, _)| match errand {
            Errand::Create | Errand::Echo => CREATING,
            Errand::Delete(_) => "delete the character",
            Errand::Restore(_) => "restore the character",
        })
    }

    pub(super) fn playable(&self, id: ObjectId) -> Outcome<&Character> {
        match &self.characters[self.place(id)?] {
            Character { deleted: true, name, .. } => Err(format!("{name} is deleted, but can be restored.").into()),
            character => Ok(character),
        }
    }

    fn place(&self, id: ObjectId) -> Outcome<usize> {
        Ok(self.characters.iter().position(|it| it.guid == id).ok_or("This account has no such character.")?)
    }
}

/// Requests.
impl Lobby {
    pub(super) fn create(&mut self, character: NewCharacter, outbox: &mut Outbox) -> Outcome {
        if !self.has_room() {
            return Err(format!("The server allows {} characters on an account.", self.slots).into());
        }
        let character = Box::new(NewCharacter { slot: self.characters.len() as u32, ..character });
        outbox.send(CharacterRequest::CharacterCreate { account: self.account.clone(), character });
        self.begin(Errand::Create)
    }

    pub(super) fn delete(&mut self, id: ObjectId, outbox: &mut Outbox) -> Outcome {
        self.playable(id)?;
        outbox.send(CharacterRequest::CharacterDelete { account: self.account.clone(), slot: self.place(id)? as u32 });
        self.begin(Errand::Delete(id))
    }

    pub(super) fn restore(&mut self, id: ObjectId, outbox: &mut Outbox) -> Outcome {
        let Character { name, deleted, .. } = &self.characters[self.place(id)?];
        if !deleted {
            return Err(format!("{name} is not deleted.").into());
        }
        let (name, account) = (Some(name.clone().into()), Some(self.account.clone()));
        outbox.send(CharacterRequest::CharacterRestore { character: id, name, account });
        self.begin(Errand::Restore(id))
    }

    fn begin(&mut self, errand: Errand) -> Outcome {
        (self.errand, self.problem) = (Some((errand, 20 * TICKS_PER_SECOND)), None);
        Ok(())
    }
}

/// Answers. One that comes too late still changes the list.
impl Lobby {
    pub(super) fn take_list(&mut self, list: CharacterList, outbox: &mut Outbox) {
        let old = std::mem::replace(&mut self.characters, list.characters.iter().map(Character::from).collect());
        (self.account, self.slots) = (list.account, list.slots);
        if let Some((Errand::Delete(id), _)) = self.errand
            && self.playable(id).is_err()
        {
            let gone = old.into_iter().filter(|character| character.guid == id);
            gone.for_each(|character| outbox.emit(Event::CharacterDeleted { character: character.name }));
            self.open(None, outbox);
        }
    }

    /// A character that was made or restored. Returns whether it is the new one that was asked for.
    pub(super) fn take_entry(&mut self, entry: &CharacterEntry, outbox: &mut Outbox) -> bool {
        let known = self.place(entry.id).map(|place| self.characters[place] = entry.into()).is_ok();
        self.characters.extend((!known).then(|| entry.into()));
        if matches!(self.errand, Some((Errand::Restore(id), _)) if id == entry.id) {
            outbox.emit(Event::CharacterRestored { character: entry.name.to_string() });
            self.open(None, outbox);
        }
        self.errand.take_if(|(errand, _)| *errand == Errand::Create && !known).is_some()
    }

    pub(super) fn take_refusal(&mut self, refusal: Refusal, outbox: &mut Outbox) {
        let problem = Some(sentence(refusal.explanation()));
        match self.errand {
            Some((Errand::Create, _)) if refusal == Refusal::NAME_IN_USE => {
                (self.errand, self.problem) = (Some((Errand::Echo, TICKS_PER_SECOND)), problem);
            }
            Some((Errand::Echo, _)) => self.open(self.problem.clone(), outbox),
            Some((Errand::Create | Errand::Restore(_), _)) => self.open(problem, outbox),
            Some((Errand::Delete(_), _)) | None => {}
        }
    }

    pub(super) fn tick(&mut self, outbox: &mut Outbox) {
        let Some((_, ticks)) = &mut self.errand else { return };
        *ticks -= 1;
        if *ticks == 0 {
            let silence = self.awaited().map(|awaited| format!("The server did not {awaited}."));
            self.open(self.problem.clone().or(silence), outbox);
        }
    }

    /// Becomes ready for a command, and says so.
    pub(super) fn open(&mut self, problem: Option<String>, outbox: &mut Outbox) {
        outbox.show(problem.as_ref().map_or_else(|| Line::notice(&*self), Line::refusal));
        (self.errand, self.problem) = (None, problem);
        outbox.emit(Event::Lobby(self.clone()));
    }
}

impl std::fmt::Display for Lobby {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        let name = |it: &Character| format!("{}{}", it.name, if it.deleted { " (deleted)" } else { "" });
        let names = self.characters.iter().map(name).collect::<Vec<_>>().join(", ");
        match self.warning() {
            Some(warning) => write!(f, "{warning} /newchar NAME makes one."),
            None => write!(f, "Characters: {names}. /enter NAME plays one."),
        }
    }
}

/// A name without its letter case, or the `+` that marks an admin.
pub fn plain_name(name: &str) -> String {
    name.trim().trim_start_matches('+').to_lowercase()
}

/// Errors are written to follow "acdream: ". This makes one stand alone.
pub fn sentence(clause: &str) -> String {
    let mut letters = clause.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).chain(['.']).collect()
}
