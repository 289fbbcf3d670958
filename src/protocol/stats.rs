//! A creature's attributes, vitals and skills.

use binrw::binrw;
use serde::Serialize;

use super::field::{has, present};
use crate::codec::open_enum;

open_enum! {
    pub struct Attribute(u32) {
        STRENGTH = 1,
        ENDURANCE = 2,
        QUICKNESS = 3,
        COORDINATION = 4,
        FOCUS = 5,
        SELF = 6,
    }
}

open_enum! {
    /// A whole level goes by the name of the maximum, and a current value alone by the plain name.
    pub struct Vital(u32) {
        MAX_HEALTH = 1,
        HEALTH = 2,
        MAX_STAMINA = 3,
        STAMINA = 4,
        MAX_MANA = 5,
        MANA = 6,
    }
}

open_enum! {
    /// Only the skills that were in use at the end of retail have names.
    pub struct Skill(u32) {
        MELEE_DEFENSE = 6,
        MISSILE_DEFENSE = 7,
        ARCANE_LORE = 14,
        MAGIC_DEFENSE = 15,
        MANA_CONVERSION = 16,
        ITEM_TINKERING = 18,
        ASSESS_PERSON = 19,
        DECEPTION = 20,
        HEALING = 21,
        JUMP = 22,
        LOCKPICK = 23,
        RUN = 24,
        ASSESS_CREATURE = 27,
        WEAPON_TINKERING = 28,
        ARMOUR_TINKERING = 29,
        MAGIC_ITEM_TINKERING = 30,
        CREATURE_ENCHANTMENT = 31,
        ITEM_ENCHANTMENT = 32,
        LIFE_MAGIC = 33,
        WAR_MAGIC = 34,
        LEADERSHIP = 35,
        LOYALTY = 36,
        FLETCHING = 37,
        ALCHEMY = 38,
        COOKING = 39,
        SALVAGING = 40,
        TWO_HANDED_COMBAT = 41,
        VOID_MAGIC = 43,
        HEAVY_WEAPONS = 44,
        LIGHT_WEAPONS = 45,
        FINESSE_WEAPONS = 46,
        MISSILE_WEAPONS = 47,
        SHIELD = 48,
        DUAL_WIELD = 49,
        RECKLESSNESS = 50,
        SNEAK_ATTACK = 51,
        DIRTY_FIGHTING = 52,
        SUMMONING = 54,
    }
}

open_enum! {
    pub struct Training(u32) {
        INACTIVE = 0,
        UNTRAINED = 1,
        TRAINED = 2,
        SPECIALISED = 3,
    }
}

/// Before enchantments, the attribute is `base + ranks`.
#[binrw]
#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize)]
pub struct AttributeLevel {
    pub ranks: u32,
    pub base: u32,
    pub experience: u32,
}

/// `level` adds to the maximum that the attributes give.
#[binrw]
#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize)]
pub struct VitalLevel {
    pub level: AttributeLevel,
    pub current: u32,
}

/// `base + ranks` adds to the level that the attributes give.
#[binrw]
#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize)]
pub struct SkillLevel {
    pub ranks: u16,
    #[br(temp)]
    #[bw(calc = 1)]
    _version: u16,
    pub training: Training,
    pub experience: u32,
    pub base: u32,
    pub last_difficulty: u32,
    pub last_used: f64,
}

#[binrw]
#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize)]
pub struct Attributes {
    #[br(temp)]
    #[bw(calc = present![
        0x1 => strength, 0x2 => endurance, 0x4 => quickness, 0x8 => coordination, 0x10 => focus, 0x20 => self_,
        0x40 => health, 0x80 => stamina, 0x100 => mana,
    ])]
    flags: u32,
    #[br(if(has(flags, 0x1)))]
    pub strength: Option<AttributeLevel>,
    #[br(if(has(flags, 0x2)))]
    pub endurance: Option<AttributeLevel>,
    #[br(if(has(flags, 0x4)))]
    pub quickness: Option<AttributeLevel>,
    #[br(if(has(flags, 0x8)))]
    pub coordination: Option<AttributeLevel>,
    #[br(if(has(flags, 0x10)))]
    pub focus: Option<AttributeLevel>,
    #[br(if(has(flags, 0x20)))]
    #[serde(rename = "self")]
    pub self_: Option<AttributeLevel>,
    #[br(if(has(flags, 0x40)))]
    pub health: Option<VitalLevel>,
    #[br(if(has(flags, 0x80)))]
    pub stamina: Option<VitalLevel>,
    #[br(if(has(flags, 0x100)))]
    pub mana: Option<VitalLevel>,
}
