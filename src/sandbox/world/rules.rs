//! What a server needs in order to run a game: some of the files' tables, and what a real one keeps in its database.

use std::collections::BTreeMap;
use std::sync::Arc;

use serde::Deserialize;

use super::WorldError;
use super::description::find;
use crate::codec::DataId;
use crate::content::Wardrobe;
use crate::dat::{CharGen, ExperienceTable, SkillTable, SpellTable, VitalTable};
use crate::protocol::{DamageType, ItemType, Skill, Slots, Vital};

/// The size of one stack of each kind of goods, by the kind's name.
pub type Stock = BTreeMap<String, u16>;

/// The least and the most.
pub type Span = [u32; 2];

#[derive(Debug, Clone, PartialEq)]
pub struct Rules {
    pub creation: CharGen,
    pub skills: SkillTable,
    pub vitals: VitalTable,
    pub experience: ExperienceTable,
    pub spells: SpellTable,
    pub wardrobe: Wardrobe,
    /// The model of goods that have none of their own.
    pub sack: DataId,
    pub lore: Lore,
}

/// What the files do not hold.
#[derive(Debug, Clone, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Lore {
    pub welcome: String,
    /// The name of the goods that vendors deal in.
    pub money: String,
    pub kit: Stock,
    /// What a newcomer has equipped, beside the clothes that it chose.
    pub equipped: Stock,
    /// The goods of the kit that are on its first shortcuts.
    pub shortcuts: Vec<String>,
    /// A newcomer's, in the order of its first spell bar.
    pub spells: Vec<u32>,
    pub effects: BTreeMap<u32, Effect>,
    pub goods: BTreeMap<String, Arc<Goods>>,
}

/// A kind of thing that can be carried. Value and burden are those of one.
#[derive(Debug, Clone, Default, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Goods {
    pub class: u32,
    pub name: String,
    pub plural: Option<String>,
    pub description: Option<String>,
    pub icon: DataId,
    pub model: Option<DataId>,
    pub item_type: ItemType,
    pub value: u32,
    pub burden: u16,
    /// The most that one stack holds.
    pub stack: Option<u16>,
    /// How many things it holds, if it is a pack.
    pub capacity: Option<u8>,
    pub slots: Option<Slots>,
    pub coverage: Option<u32>,
    pub clothing: Option<DataId>,
    pub armour: Option<u32>,
    pub weapon: Option<Weapon>,
    /// What using it up does.
    pub consumed: Option<Consumption>,
}

#[derive(Debug, Clone, Copy, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Weapon {
    pub damage: Span,
    pub damage_type: DamageType,
    pub skill: Skill,
}

#[derive(Debug, Clone, Copy, PartialEq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Consumption {
    Boost(Boost),
    Teaches(u32),
}

#[derive(Debug, Clone, Copy, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Boost {
    pub vital: Vital,
    pub points: Span,
}

/// What a spell does.
#[derive(Debug, Clone, Copy, PartialEq, Deserialize)]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
pub enum Effect {
    Bolt {
        model: DataId,
        damage: Span,
    },
    Boost(Boost),
    /// With the fields of the message that tells of it.
    Enchantment {
        kind: u32,
        key: u32,
        amount: f32,
    },
}

/// What a creature does beside moving.
#[derive(Debug, Clone, PartialEq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Calling {
    Foe(Prowess),
    Vendor(Shop),
}

#[derive(Debug, Clone, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Prowess {
    pub level: u32,
    pub health: u32,
    pub damage: Span,
    /// Its skill both in attack and in defence.
    pub skill: u32,
    pub experience: u64,
    pub loot: Stock,
}

#[derive(Debug, Clone, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Shop {
    /// The share of a thing's value that it pays, and the multiple that it asks.
    pub pays: f32,
    pub asks: f32,
    pub wares: Stock,
}

impl Lore {
    /// Fails if the stock names goods that are not described.
    pub fn check(&self, stock: &Stock) -> Result<(), WorldError> {
        stock.keys().chain([&self.money]).try_for_each(|name| find(&self.goods, name).map(drop))
    }

    pub fn unpack(&self, stock: &Stock) -> Vec<(Arc<Goods>, u16)> {
        stock.iter().filter_map(|(name, &amount)| Some((self.goods.get(name)?.clone(), amount))).collect()
    }
}
