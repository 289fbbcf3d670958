//! Using, carrying and wielding things.

use binrw::binrw;
use serde::Serialize;

use super::declare::messages;
use super::{Appraisal, List, Skill, WeenieError};
use crate::codec::{ObjectId, Text, flags, open_enum};

messages! {
    pub enum ItemMessage on Interface {
        0x0024 InventoryRemoveObject { object: ObjectId },
        /// `value` is that of the whole stack.
        0x0197 SetStackSize { sequence: u8, object: ObjectId, size: u32, value: u32 },
    }
}

messages! {
    /// These can name an object before its `ObjectCreate` arrives.
    pub enum ItemEvent on Interface {
        0x0022 InventoryPutObjInContainer { object: ObjectId, container: ObjectId, place: u32, kind: ContentKind },
        0x0023 WieldObject { object: ObjectId, slots: Slots },
        0x0052 CloseGroundContainer { container: ObjectId },
        /// A move of the object was refused.
        0x00A0 InventoryServerSaveFailed { object: ObjectId, error: WeenieError },
        0x00C3 GetInscriptionResponse {
            object: ObjectId,
            text: Text,
            scribe: ObjectId,
            scribe_name: Text,
            scribe_account: Text,
        },
        0x00C9 IdentifyObjectResponse(Box<Appraisal>),
        0x0196 ViewContents { container: ObjectId, contents: List<Content> },
        0x019A InventoryPutObjectIn3D { object: ObjectId },
        0x01C7 UseDone { error: WeenieError },
        /// `mana` runs from 0 to 1.
        0x0264 QueryItemManaResponse { object: ObjectId, mana: f32, success: bool },
        0x02B4 SalvageOperationsResult {
            skill: Skill,
            unsuitable: List<ObjectId>,
            salvage: List<Salvage>,
            bonus_percent: u32,
        },
    }
}

messages! {
    pub enum ItemAction on Action {
        0x0019 PutItemInContainer { object: ObjectId, container: ObjectId, place: u32 },
        0x001A GetAndWieldItem { object: ObjectId, slots: Slots },
        0x001B DropItem { object: ObjectId },
        0x0035 UseWithTarget { object: ObjectId, target: ObjectId },
        0x0036 Use { object: ObjectId },
        0x0054 StackableMerge { from: ObjectId, to: ObjectId, amount: u32 },
        0x0055 StackableSplitToContainer { stack: ObjectId, container: ObjectId, place: u32, amount: u32 },
        0x0056 StackableSplitTo3D { stack: ObjectId, amount: u32 },
        0x00BF SetInscription { object: ObjectId, text: Text },
        0x00C8 IdentifyObject { object: ObjectId },
        0x00CD GiveObjectRequest { target: ObjectId, object: ObjectId, amount: u32 },
        0x0195 NoLongerViewingContents { container: ObjectId },
        0x019B StackableSplitToWield { stack: ObjectId, slots: Slots, amount: u32 },
        0x0263 QueryItemMana { object: ObjectId },
        /// Salvages the objects.
        0x027D CreateTinkeringTool { tool: ObjectId, objects: List<ObjectId> },
    }
}

/// One thing in a container.
#[binrw]
#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize)]
pub struct Content {
    pub object: ObjectId,
    pub kind: ContentKind,
}

open_enum! {
    /// Packs and foci take a pack slot each, and are counted apart from items.
    pub struct ContentKind(u32) {
        ITEM = 0,
        PACK = 1,
        FOCUS = 2,
    }
}

#[binrw]
#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize)]
pub struct Salvage {
    pub material: u32,
    pub workmanship: f64,
    pub units: u32,
}

flags! {
    /// Where a thing is worn or held.
    pub struct Slots(u32) {
        HEAD = 0x1,
        CHEST = 0x2,
        ABDOMEN = 0x4,
        UPPER_ARMS = 0x8,
        LOWER_ARMS = 0x10,
        HANDS = 0x20,
        UPPER_LEGS = 0x40,
        LOWER_LEGS = 0x80,
        FEET = 0x100,
        CHEST_ARMOUR = 0x200,
        ABDOMEN_ARMOUR = 0x400,
        UPPER_ARM_ARMOUR = 0x800,
        LOWER_ARM_ARMOUR = 0x1000,
        UPPER_LEG_ARMOUR = 0x2000,
        LOWER_LEG_ARMOUR = 0x4000,
        NECK = 0x8000,
        LEFT_WRIST = 0x1_0000,
        RIGHT_WRIST = 0x2_0000,
        LEFT_FINGER = 0x4_0000,
        RIGHT_FINGER = 0x8_0000,
        MELEE_WEAPON = 0x10_0000,
        SHIELD = 0x20_0000,
        MISSILE_WEAPON = 0x40_0000,
        AMMUNITION = 0x80_0000,
        HELD = 0x100_0000,
        TWO_HANDED = 0x200_0000,
        TRINKET = 0x400_0000,
        CLOAK = 0x800_0000,
        BLUE_SIGIL = 0x1000_0000,
        YELLOW_SIGIL = 0x2000_0000,
        RED_SIGIL = 0x4000_0000,
    }
}
