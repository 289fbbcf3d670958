//! What examining an object reveals.

use binrw::binrw;
use serde::Serialize;

use super::field::{as_word, has, is_set, present};
use super::{
    BoolProperty, DamageType, DataIdProperty, FloatProperty, Int64Property, IntProperty, List, Skill, Slots,
    StringProperty, Table, Truth,
};
use crate::codec::{DataId, ObjectId, Text};

#[binrw]
#[derive(Debug, Clone, Default, PartialEq, Serialize)]
pub struct Appraisal {
    pub object: ObjectId,
    #[br(temp)]
    #[bw(calc = present![
        0x1 => ints, 0x2 => bools, 0x4 => floats, 0x8 => strings, 0x10 => spells, 0x20 => weapon, 0x40 => hook,
        0x80 => protection, 0x100 => creature, 0x200 => armour_highlights, 0x400 => resistance_highlights,
        0x800 => weapon_highlights, 0x1000 => data_ids, 0x2000 => int64s, 0x4000 => armour_levels,
    ])]
    flags: u32,
    #[br(map = is_set)]
    #[bw(map = as_word)]
    pub success: bool,
    #[br(if(has(flags, 0x1)))]
    pub ints: Option<Table<IntProperty, i32>>,
    #[br(if(has(flags, 0x2000)))]
    pub int64s: Option<Table<Int64Property, i64>>,
    #[br(if(has(flags, 0x2)))]
    pub bools: Option<Table<BoolProperty, Truth>>,
    #[br(if(has(flags, 0x4)))]
    pub floats: Option<Table<FloatProperty, f64>>,
    #[br(if(has(flags, 0x8)))]
    pub strings: Option<Table<StringProperty, Text>>,
    #[br(if(has(flags, 0x1000)))]
    pub data_ids: Option<Table<DataIdProperty, DataId>>,
    /// The top bit marks a spell that was cast on the object, and is not its own.
    #[br(if(has(flags, 0x10)))]
    pub spells: Option<List<u32>>,
    /// Multipliers of the armour level against slashing, piercing, bludgeoning, cold, fire, acid, nether and lightning.
    #[br(if(has(flags, 0x80)))]
    pub protection: Option<[f32; 8]>,
    #[br(if(has(flags, 0x100)))]
    pub creature: Option<CreatureProfile>,
    #[br(if(has(flags, 0x20)))]
    pub weapon: Option<WeaponProfile>,
    #[br(if(has(flags, 0x40)))]
    pub hook: Option<HookProfile>,
    #[br(if(has(flags, 0x200)))]
    pub armour_highlights: Option<Highlights>,
    #[br(if(has(flags, 0x800)))]
    pub weapon_highlights: Option<Highlights>,
    #[br(if(has(flags, 0x400)))]
    pub resistance_highlights: Option<Highlights>,
    /// Indexed by `BodyPart`.
    #[br(if(has(flags, 0x4000)))]
    pub armour_levels: Option<[u32; 9]>,
}

/// A bit for each figure that an enchantment has changed.
#[binrw]
#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize)]
pub struct Highlights {
    pub changed: u16,
    pub improved: u16,
}

#[binrw]
#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize)]
pub struct CreatureProfile {
    #[br(temp)]
    #[bw(calc = present![0x1 => highlights, 0x8 => details])]
    flags: u32,
    pub health: u32,
    pub max_health: u32,
    /// Only when the appraisal succeeds.
    #[br(if(has(flags, 0x8)))]
    pub details: Option<CreatureDetails>,
    #[br(if(has(flags, 0x1)))]
    pub highlights: Option<Highlights>,
}

#[binrw]
#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize)]
pub struct CreatureDetails {
    /// In the order of `Attribute`.
    pub attributes: [u32; 6],
    pub stamina: u32,
    pub mana: u32,
    pub max_stamina: u32,
    pub max_mana: u32,
}

#[binrw]
#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize)]
pub struct WeaponProfile {
    pub damage_type: DamageType,
    /// Lower is faster.
    pub speed: u32,
    pub skill: Skill,
    pub max_damage: u32,
    /// The fraction of the most damage by which the least falls short.
    pub variance: f64,
    pub damage_multiplier: f64,
    pub length: f64,
    pub launch_speed: f64,
    pub attack_multiplier: f64,
    pub launch_speed_estimated: u32,
}

/// The thing that hangs on a house's hook.
#[binrw]
#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize)]
pub struct HookProfile {
    pub flags: u32,
    pub valid_slots: Slots,
    pub ammunition_type: u32,
}
