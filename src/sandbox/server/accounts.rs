//! Accounts and their characters.

use std::collections::BTreeMap;

use crate::codec::ObjectId;
use crate::net::Password;
use crate::protocol::{
    AttributeLevel, Attributes, CharacterEntry, CharacterList, Creation, IntProperty, NewCharacter, PlayerDescription,
    Properties, Refusal, Skill, SkillLevel, StringProperty, Table, Training, VitalLevel,
};
use crate::space::Position;

const FIRST_CHARACTER: u32 = 0x5000_0001;
const SLOTS: usize = 11;
/// The server's class of an ordinary player.
const CREATURE_WEENIE: u32 = 10;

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

/// By name, in lower case.
#[derive(Default)]
pub struct Accounts(BTreeMap<String, Account>);

impl Accounts {
    /// An unknown account is made, with this password and a character named after it.
    pub fn admit(&mut self, account: &str, password: Password) -> bool {
        if let Some(known) = self.0.get(account) {
            return known.password == password;
        }
        self.0.insert(account.to_owned(), Account { password, characters: Vec::new() });
        let mut letters = account.chars();
        let mut name: String = letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect();
        while name.trim().is_empty() || self.is_taken(&name) {
            name.push_str(" the Younger");
        }
        self.create(account, NewCharacter::named(name.trim()));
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
        let Some(account) = self.0.get_mut(account).filter(|account| account.characters.len() < SLOTS) else {
            return Creation::Refused(Refusal::DATABASE_DOWN);
        };
        let character = Character { id, choices, position: None, logins: 0 };
        let entry = character.entry();
        account.characters.push(character);
        Creation::Created(entry)
    }

    pub fn list(&self, account: &str) -> CharacterList {
        CharacterList {
            characters: self.0.get(account).iter().flat_map(|known| &known.characters).map(Character::entry).collect(),
            slots: SLOTS as u32,
            account: account.into(),
            expansion: true,
            ..CharacterList::default()
        }
    }

    pub fn character(&mut self, account: &str, id: ObjectId) -> Option<&mut Character> {
        self.0.get_mut(account)?.characters.iter_mut().find(|character| character.id == id)
    }

    fn characters(&self) -> impl Iterator<Item = &Character> {
        self.0.values().flat_map(|account| &account.characters)
    }

    fn is_taken(&self, name: &str) -> bool {
        self.characters().any(|character| character.choices.name.eq_ignore_ascii_case(name.trim()))
    }
}

impl Character {
    fn entry(&self) -> CharacterEntry {
        CharacterEntry { id: self.id, name: self.choices.name.clone(), seconds_deleted: 0 }
    }

    /// With no experience spent, the skill is the quickness that was chosen.
    pub fn run_skill(&self) -> u32 {
        self.choices.attributes[3]
    }

    pub fn describe(&self) -> PlayerDescription {
        let NewCharacter { name, attributes, skills, gender, heritage, .. } = &self.choices;
        let [strength, endurance, coordination, quickness, focus, self_] =
            attributes.map(|base| Some(AttributeLevel { base, ..AttributeLevel::default() }));
        let [_, full_stamina, .., full_mana] = *attributes;
        let [health, stamina, mana] = [full_stamina / 2, full_stamina, full_mana]
            .map(|current| Some(VitalLevel { current, ..VitalLevel::default() }));
        let skills = (0..).map(Skill).zip(skills).filter(|(_, training)| **training != Training::INACTIVE);
        let ints =
            [(IntProperty::LEVEL, 1), (IntProperty::GENDER, *gender as i32), (IntProperty::HERITAGE, *heritage as i32)];
        PlayerDescription {
            properties: Properties {
                weenie_type: CREATURE_WEENIE,
                ints: Some(Table::from_iter(ints)),
                strings: Some(Table::from_iter([(StringProperty::NAME, name.clone())])),
                ..Properties::default()
            },
            has_health: true,
            attributes: Some(Attributes {
                strength,
                endurance,
                quickness,
                coordination,
                focus,
                self_,
                health,
                stamina,
                mana,
            }),
            skills: Some(
                skills.map(|(skill, &training)| (skill, SkillLevel { training, ..SkillLevel::default() })).collect(),
            ),
            ..PlayerDescription::default()
        }
    }
}
