//! The numbered values that describe an object, and changes to them.

use binrw::binrw;
use serde::Serialize;

use super::declare::messages;
use super::field::{as_word, has, is_set, present};
use super::{Attribute, AttributeLevel, Skill, SkillLevel, Table, Vital, VitalLevel};
use crate::codec::{DataId, ObjectId, Text, open_enum};
use crate::space::Position;

messages! {
    /// A private update is about the player. `sequence` counts the updates of that one property.
    pub enum PropertyMessage on Interface {
        0x02CD PrivateUpdateInt { sequence: u8, key: IntProperty, value: i32 },
        0x02CE PublicUpdateInt { sequence: u8, object: ObjectId, key: IntProperty, value: i32 },
        0x02CF PrivateUpdateInt64 { sequence: u8, key: Int64Property, value: i64 },
        0x02D0 PublicUpdateInt64 { sequence: u8, object: ObjectId, key: Int64Property, value: i64 },
        0x02D1 PrivateUpdateBool { sequence: u8, key: BoolProperty, value: bool },
        0x02D2 PublicUpdateBool { sequence: u8, object: ObjectId, key: BoolProperty, value: bool },
        0x02D3 PrivateUpdateFloat { sequence: u8, key: FloatProperty, value: f64 },
        0x02D4 PublicUpdateFloat { sequence: u8, object: ObjectId, key: FloatProperty, value: f64 },
        0x02D5 PrivateUpdateString { sequence: u8, key: StringProperty + pad, value: Text },
        /// The only one with its key before its object.
        0x02D6 PublicUpdateString { sequence: u8, key: StringProperty, object: ObjectId + pad, value: Text },
        0x02D7 PrivateUpdateDataId { sequence: u8, key: DataIdProperty, value: DataId },
        0x02D8 PublicUpdateDataId { sequence: u8, object: ObjectId, key: DataIdProperty, value: DataId },
        0x02D9 PrivateUpdateObjectId { sequence: u8, key: ObjectIdProperty, value: ObjectId },
        0x02DA PublicUpdateObjectId { sequence: u8, object: ObjectId, key: ObjectIdProperty, value: ObjectId },
        0x02DB PrivateUpdatePosition { sequence: u8, key: PositionProperty, value: Position },
        0x02DC PublicUpdatePosition { sequence: u8, object: ObjectId, key: PositionProperty, value: Position },
        0x02DD PrivateUpdateSkill { sequence: u8, key: Skill, value: SkillLevel },
        0x02E3 PrivateUpdateAttribute { sequence: u8, key: Attribute, value: AttributeLevel },
        0x02E7 PrivateUpdateVital { sequence: u8, key: Vital, value: VitalLevel },
        0x02E8 PublicUpdateVital { sequence: u8, object: ObjectId, key: Vital, value: VitalLevel },
        0x02E9 PrivateUpdateCurrentVital { sequence: u8, key: Vital, value: u32 },
    }
}

/// The player's properties at login.
#[binrw]
#[derive(Debug, Clone, Default, PartialEq, Serialize)]
pub struct Properties {
    #[br(temp)]
    #[bw(calc = present![
        0x1 => ints, 0x2 => bools, 0x4 => floats, 0x8 => data_ids, 0x10 => strings, 0x20 => positions,
        0x40 => object_ids, 0x80 => int64s,
    ])]
    flags: u32,
    /// The server's class for the object: 10 for a player, 11 for an admin.
    pub weenie_type: u32,
    #[br(if(has(flags, 0x1)))]
    pub ints: Option<Table<IntProperty, i32>>,
    #[br(if(has(flags, 0x80)))]
    pub int64s: Option<Table<Int64Property, i64>>,
    #[br(if(has(flags, 0x2)))]
    pub bools: Option<Table<BoolProperty, Truth>>,
    #[br(if(has(flags, 0x4)))]
    pub floats: Option<Table<FloatProperty, f64>>,
    #[br(if(has(flags, 0x10)))]
    pub strings: Option<Table<StringProperty, Text>>,
    #[br(if(has(flags, 0x8)))]
    pub data_ids: Option<Table<DataIdProperty, DataId>>,
    #[br(if(has(flags, 0x40)))]
    pub object_ids: Option<Table<ObjectIdProperty, ObjectId>>,
    #[br(if(has(flags, 0x20)))]
    pub positions: Option<Table<PositionProperty, Position>>,
}

/// A `bool` as a table holds it.
#[binrw]
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize)]
pub struct Truth(
    #[br(map = is_set)]
    #[bw(map = as_word)]
    pub bool,
);

open_enum! {
    pub struct IntProperty(u32) {
        BURDEN = 5,
        WIELDED_SLOTS = 10,
        STACK_SIZE = 12,
        VALUE = 19,
        PYREALS = 20,
        SKILL_CREDITS = 24,
        LEVEL = 25,
        ARMOUR_LEVEL = 28,
        COMBAT_MODE = 40,
        GENDER = 113,
        /// Seconds played.
        AGE = 125,
        PLAYER_KILLER_STATUS = 134,
        HERITAGE = 188,
        CARRYING_AUGMENTATIONS = 230,
    }
}

open_enum! {
    pub struct Int64Property(u32) {
        TOTAL_EXPERIENCE = 1,
        AVAILABLE_EXPERIENCE = 2,
        AVAILABLE_LUMINANCE = 6,
        MAX_LUMINANCE = 7,
    }
}

open_enum! {
    pub struct BoolProperty(u32) {
        OPEN = 2,
        LOCKED = 3,
        IS_ADMIN = 44,
    }
}

open_enum! {
    pub struct FloatProperty(u32) {
        MANA_RATE = 5,
        SCALE = 39,
    }
}

open_enum! {
    pub struct StringProperty(u32) {
        NAME = 1,
        TEMPLATE = 5,
        INSCRIPTION = 7,
        SCRIBE_NAME = 8,
        USE = 14,
        SHORT_DESCRIPTION = 15,
        LONG_DESCRIPTION = 16,
    }
}

open_enum! {
    pub struct DataIdProperty(u32) {
        SETUP = 1,
        MOTION_TABLE = 2,
        SOUND_TABLE = 3,
        COMBAT_TABLE = 4,
        ICON = 8,
    }
}

open_enum! {
    pub struct ObjectIdProperty(u32) {
        CONTAINER = 2,
        WIELDER = 3,
        CURRENT_ATTACKER = 11,
        PATRON = 25,
        MONARCH = 26,
    }
}

open_enum! {
    pub struct PositionProperty(u32) {
        LOCATION = 1,
        SANCTUARY = 4,
        LAST_OUTDOOR_DEATH = 14,
    }
}
