//! The player's own character: its description at login, advancement, titles, contracts and looks.

use binrw::binrw;
use serde::Serialize;

use super::declare::messages;
use super::field::{as_word, has, is_set, present};
use super::{
    Attribute, Attributes, Content, Enchantments, List, PlayerOptions, Properties, Shortcut, Skill, SkillLevel, Slots,
    Table, Vital,
};
use crate::codec::{DataId, ObjectId, Text, open_enum};

messages! {
    pub enum PlayerEvent on Interface {
        /// It comes before `PlayerCreate`.
        0x0013 PlayerDescription(Box<PlayerDescription>),
        0x0029 CharacterTitle { version: u32, shown: u32, titles: List<u32> },
        0x002B UpdateTitle { title: u32, shown: bool },
        0x0075 StartBarber(Barber),
        /// The name is empty for the player's own age.
        0x01C3 QueryAgeResponse { name: Text, age: Text },
        0x01EA PingResponse,
        /// A question, whose answer must repeat `kind` and `context`.
        0x0274 ConfirmationRequest { kind: Confirmation, context: u32, text: Text },
        /// The question is withdrawn.
        0x0276 ConfirmationDone { kind: Confirmation, context: u32 },
        0x02C9 PortalStormBrewing { extent: f32 },
        0x02CA PortalStormImminent { extent: f32 },
        0x02CB PortalStorm,
        0x02CC PortalStormSubsided,
        0x0314 ContractTrackerTable { contracts: Table<u32, Contract> },
        0x0315 ContractTracker { contract: Contract, deleted: bool, shown: bool },
    }
}

messages! {
    pub enum PlayerAction on Action {
        0x0005 SetSingleCharacterOption { option: u32, on: bool },
        0x002C TitleSet { title: u32 },
        0x0044 RaiseVital { vital: Vital, experience: u32 },
        0x0045 RaiseAttribute { attribute: Attribute, experience: u32 },
        0x0046 RaiseSkill { skill: Skill, experience: u32 },
        0x0047 TrainSkill { skill: Skill, credits: u32 },
        0x019C AddShortcut(Shortcut),
        0x019D RemoveShortcut { index: u32 },
        0x01A1 SetCharacterOptions(Box<PlayerOptions>),
        /// ACE ignores the name here and in `QueryBirth`, and answers for the player.
        0x01C2 QueryAge { name: Text },
        0x01C4 QueryBirth { name: Text },
        0x01E9 PingRequest,
        0x0275 ConfirmationResponse { kind: Confirmation, context: u32, accepted: bool },
        0x0279 Suicide,
        0x028F EnterPkLite,
        0x0311 FinishBarber(Barber),
        0x0316 AbandonContract { contract: u32 },
    }
}

#[binrw]
#[derive(Debug, Clone, Default, PartialEq, Serialize)]
pub struct PlayerDescription {
    pub properties: Properties,
    #[br(temp)]
    #[bw(calc = present![0x1 => attributes, 0x2 => skills, 0x100 => spells, 0x200 => enchantments])]
    flags: u32,
    #[br(map = is_set)]
    #[bw(map = as_word)]
    pub has_health: bool,
    #[br(if(has(flags, 0x1)))]
    pub attributes: Option<Attributes>,
    #[br(if(has(flags, 0x2)))]
    pub skills: Option<Table<Skill, SkillLevel>>,
    /// The spell book. The value is a monster's chance of casting the spell, plus 2.
    #[br(if(has(flags, 0x100)))]
    pub spells: Option<Table<u32, f32>>,
    #[br(if(has(flags, 0x200)))]
    pub enchantments: Option<Enchantments>,
    #[br(args { before_belongings: true })]
    pub options: PlayerOptions,
    /// What is in the main pack, in order.
    pub inventory: List<Content>,
    pub equipment: List<Equipped>,
}

#[binrw]
#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize)]
pub struct Equipped {
    pub object: ObjectId,
    pub slots: Slots,
    pub coverage: u32,
}

open_enum! {
    pub struct Confirmation(u32) {
        SWEAR_ALLEGIANCE = 1,
        ALTER_SKILL = 2,
        ALTER_ATTRIBUTE = 3,
        FELLOWSHIP = 4,
        CRAFT = 5,
        AUGMENTATION = 6,
        YES_OR_NO = 7,
    }
}

/// Progress in a quest.
#[binrw]
#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize)]
pub struct Contract {
    pub version: u32,
    pub id: u32,
    /// 1 is available, 2 in progress and 3 done; from 4 up it is 4 plus a count of progress.
    pub stage: u32,
    pub seconds_until_done: f64,
    pub seconds_until_repeat: f64,
}

/// The looks that a barber can change. Each pair is a texture, and the model's own that it replaces.
#[binrw]
#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize)]
pub struct Barber {
    pub base_palette: DataId,
    pub head: DataId,
    pub hair: [DataId; 2],
    pub eyes: [DataId; 2],
    pub nose: [DataId; 2],
    pub mouth: [DataId; 2],
    pub skin_palette: DataId,
    pub hair_palette: DataId,
    pub eye_palette: DataId,
    pub setup: DataId,
    /// The first, if it is 1, keeps an Empyrean on the ground.
    pub options: [u32; 2],
}
