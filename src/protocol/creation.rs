//! Making a character.

use binrw::binrw;
use serde::Serialize;

use super::field::{as_word, is_set};
use super::{CharacterEntry, List, Skill, Training};
use crate::codec::{Text, open_enum};

/// ACE boots an account that lists any other number of skills.
pub const SKILL_COUNT: u32 = 55;

/// The choices of the creation screens. Numbers pick from the lists in the portal file's CharGen record.
#[binrw]
#[derive(Debug, Clone, Default, PartialEq, Serialize)]
pub struct NewCharacter {
    #[br(temp)]
    #[bw(calc = 1)]
    _version: u32,
    pub heritage: u32,
    /// 1 is male and 2 female.
    pub gender: u32,
    pub looks: Looks,
    pub template: u32,
    /// Strength, endurance, coordination, quickness, focus and self, each from 10 to 100.
    pub attributes: [u32; 6],
    pub slot: u32,
    pub class: u32,
    /// Indexed by skill.
    pub skills: List<Training>,
    pub name: Text,
    pub start_area: u32,
    #[br(map = is_set)]
    #[bw(map = as_word)]
    pub admin: bool,
    #[br(map = is_set)]
    #[bw(map = as_word)]
    pub envoy: bool,
    /// A sum of the other choices, which ACE does not read.
    pub checksum: u32,
}

impl NewCharacter {
    /// An Aluvian man with the first of every choice and only the free skills, so that all his credits are left.
    pub fn named(name: &str) -> Self {
        let garment = Garment { style: 0, colour: 1 };
        Self {
            heritage: 1,
            gender: 1,
            looks: Looks {
                headgear: Garment::NONE,
                shirt: garment,
                trousers: garment,
                footwear: garment,
                shades: [0.5; 6],
                ..Looks::default()
            },
            attributes: [60, 50, 60, 80, 40, 40],
            class: 1,
            skills: (0..SKILL_COUNT).map(|skill| first_training(Skill(skill))).collect(),
            name: name.into(),
            ..Self::default()
        }
    }
}

fn first_training(skill: Skill) -> Training {
    match skill {
        Skill::ARCANE_LORE | Skill::MAGIC_DEFENSE | Skill::JUMP | Skill::RUN | Skill::LOYALTY | Skill::SALVAGING => {
            Training::TRAINED
        }
        // The skills with no name are retired, and ACE refuses a character that has one.
        _ if skill.name().is_none() => Training::INACTIVE,
        _ => Training::UNTRAINED,
    }
}

#[binrw]
#[derive(Debug, Clone, Default, PartialEq, Serialize)]
pub struct Looks {
    pub eyes: u32,
    pub nose: u32,
    pub mouth: u32,
    pub hair_colour: u32,
    pub eye_colour: u32,
    pub hair_style: u32,
    pub headgear: Garment,
    pub shirt: Garment,
    pub trousers: Garment,
    pub footwear: Garment,
    /// From 0 to 1, for skin, hair, headgear, shirt, trousers and footwear.
    pub shades: [f64; 6],
}

#[binrw]
#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize)]
pub struct Garment {
    pub style: u32,
    pub colour: u32,
}

impl Garment {
    /// Only headgear can be left off.
    pub const NONE: Self = Self { style: u32::MAX, colour: 0 };
}

#[binrw]
#[derive(Debug, Clone, PartialEq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Creation {
    #[brw(magic = 1u32)]
    Created(CharacterEntry),
    #[br(assert(self_0.0 != 1))]
    Refused(Refusal),
}

open_enum! {
    pub struct Refusal(u32) {
        PENDING = 2,
        /// ACE sends it twice.
        NAME_IN_USE = 3,
        NAME_BANNED = 4,
        CORRUPT = 5,
        DATABASE_DOWN = 6,
        NOT_AN_ADMIN = 7,
    }
}

impl Refusal {
    /// The cause and the remedy, for the player.
    pub fn explanation(self) -> &'static str {
        match self {
            Self::NAME_IN_USE => "the name is taken; choose another",
            Self::NAME_BANNED => "the server does not allow the name; choose another",
            Self::CORRUPT => "the attributes or skills break the server's rules; spend fewer points",
            _ => "the server cannot make the character now; try again later",
        }
    }
}
