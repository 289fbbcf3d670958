//! Accounts and their characters.

use std::collections::{BTreeMap, BTreeSet};

use crate::codec::ObjectId;
use crate::dat::CharGen;
use crate::net::Password;
use crate::protocol::{CharacterEntry, CharacterList, Creation, NewCharacter, Refusal, Training};
use crate::space::Position;

const FIRST_CHARACTER: u32 = 0x5000_0001;
const SLOTS: usize = 11;
/// How long ACE lets a deleted character be restored, in seconds. Here it can be for as long as the server runs.
const GRACE: u32 = 3600;

pub struct Character {
    pub id: ObjectId,
    pub choices: NewCharacter,
    /// Where it last left the world.
    pub position: Option<Position>,
    /// Its instance sequence.
    pub logins: u16,
}

struct Account {
    password: Password,
    characters: Vec<Character>,
}

#[derive(Default)]
pub struct Accounts {
    /// By name, in lower case.
    known: BTreeMap<String, Account>,
    deleted: BTreeSet<ObjectId>,
}

impl Accounts {
    /// An unknown account is made, with this password and a character named after it, of the first profession on offer.
    pub fn admit(&mut self, account: &str, password: Password, creation: &CharGen) -> bool {
        if let Some(known) = self.known.get(account) {
            return known.password == password;
        }
        self.known.insert(account.to_owned(), Account { password, characters: Vec::new() });
        let mut letters = account.chars();
        let mut name: String = letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect();
        while name.trim().is_empty() || self.is_taken(&name) {
            name.push_str(" the Younger");
        }
        let mut choices = NewCharacter::named(name.trim());
        let template = creation.heritages.get(&choices.heritage).and_then(|heritage| heritage.templates.first());
        for &skill in template.into_iter().flat_map(|template| &template.trained_skills) {
            choices.skills.0[skill as usize] = Training::TRAINED;
        }
        self.create(account, choices);
        true
    }

    pub fn create(&mut self, account: &str, choices: NewCharacter) -> Creation {
        if choices.name.trim().is_empty() {
            return Creation::Refused(Refusal::NAME_BANNED);
        }
        if self.is_taken(&choices.name) {
            return Creation::Refused(Refusal::NAME_IN_USE);
        }
        let id = ObjectId(FIRST_CHARACTER + self.characters().count() as u32);
        let Some(account) = self.known.get_mut(account).filter(|account| account.characters.len() < SLOTS) else {
            return Creation::Refused(Refusal::DATABASE_DOWN);
        };
        let character = Character { id, choices, position: None, logins: 0 };
        let entry = character.entry();
        account.characters.push(character);
        Creation::Created(entry)
    }

    pub fn list(&self, account: &str) -> CharacterList {
        let entry = |character: &Character| CharacterEntry {
            seconds_deleted: if self.deleted.contains(&character.id) { GRACE } else { 0 },
            ..character.entry()
        };
        CharacterList {
            characters: self.known.get(account).iter().flat_map(|known| &known.characters).map(entry).collect(),
            slots: SLOTS as u32,
            account: account.into(),
            expansion: true,
            ..CharacterList::default()
        }
    }

    /// `slot` is a place in the list. Says whether there was a character to delete.
    pub fn delete(&mut self, account: &str, slot: u32) -> bool {
        let character = self.known.get(account).and_then(|account| account.characters.get(slot as usize));
        character.is_some_and(|character| self.deleted.insert(character.id))
    }

    /// `None` unless it is one of the account's, and deleted.
    pub fn restore(&mut self, account: &str, id: ObjectId) -> Option<Creation> {
        let characters = &self.known.get(account)?.characters;
        let entry = characters.iter().find(|it| it.id == id && self.deleted.contains(&id))?.entry();
        if self.is_taken(&entry.name) {
            return Some(Creation::Refused(Refusal::NAME_IN_USE));
        }
        self.deleted.remove(&id);
        Some(Creation::Created(entry))
    }

    /// One that is not deleted.
    pub fn character(&mut self, account: &str, id: ObjectId) -> Option<&mut Character> {
        self.known.get_mut(account)?.characters.iter_mut().find(|it| it.id == id && !self.deleted.contains(&id))
    }

    fn characters(&self) -> impl Iterator<Item = &Character> {
        self.known.values().flat_map(|account| &account.characters)
    }

    fn is_taken(&self, name: &str) -> bool {
        let mut living = self.characters().filter(|character| !self.deleted.contains(&character.id));
        living.any(|character| character.choices.name.eq_ignore_ascii_case(name.trim()))
    }
}

impl Character {
    fn entry(&self) -> CharacterEntry {
        CharacterEntry { id: self.id, name: self.choices.name.clone(), seconds_deleted: 0 }
    }
}
