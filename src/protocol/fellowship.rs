//! Groups of players that share experience.

use binrw::binrw;
use serde::Serialize;

use super::Table;
use super::declare::messages;
use super::field::{as_word, is_set};
use crate::codec::{ObjectId, Text, open_enum};

messages! {
    pub enum FellowshipEvent on Interface {
        0x00A3 FellowshipQuit { player: ObjectId },
        0x00A4 FellowshipDismiss { player: ObjectId },
        0x01C9 FellowshipFellowUpdateDone,
        /// ACE sends it empty if the player has just left.
        0x02BE FellowshipFullUpdate { fellowship: Option<Box<Fellowship>> },
        0x02BF FellowshipDisband,
        0x02C0 FellowshipUpdateFellow { player: ObjectId, fellow: Fellow, change: FellowChange },
    }
}

messages! {
    pub enum FellowshipAction on Action {
        0x00A2 FellowshipCreate { name: Text, shares_experience: bool },
        0x00A3 FellowshipQuit { disband: bool },
        0x00A4 FellowshipDismiss { player: ObjectId },
        0x00A5 FellowshipRecruit { player: ObjectId },
        /// The fellows' vitals are sent only while the panel is open.
        0x00A6 FellowshipUpdateRequest { panel_open: bool },
        0x0290 FellowshipAssignNewLeader { player: ObjectId },
        0x0291 FellowshipChangeOpenness { open: bool },
    }
}

#[binrw]
#[derive(Debug, Clone, Default, PartialEq, Serialize)]
pub struct Fellowship {
    pub fellows: Table<ObjectId, Fellow>,
    pub name: Text,
    pub leader: ObjectId,
    #[br(map = is_set)]
    #[bw(map = as_word)]
    pub shares_experience: bool,
    #[br(map = is_set)]
    #[bw(map = as_word)]
    pub shares_evenly: bool,
    /// Whether any fellow may recruit.
    #[br(map = is_set)]
    #[bw(map = as_word)]
    pub open: bool,
    #[br(map = is_set)]
    #[bw(map = as_word)]
    pub locked: bool,
    /// When each former fellow left, in Unix time.
    pub departed: Table<ObjectId, u32>,
    /// The quests that have locked it. The last two words are a Unix time and a count.
    pub locks: Table<Text, [u32; 5]>,
}

#[binrw]
#[derive(Debug, Clone, Default, PartialEq, Serialize)]
pub struct Fellow {
    pub unpaid_experience: u32,
    pub unpaid_luminance: u32,
    pub level: u32,
    pub max_health: u32,
    pub max_stamina: u32,
    pub max_mana: u32,
    pub health: u32,
    pub stamina: u32,
    pub mana: u32,
    /// Not 0 if the fellow shares loot. ACE sends 0x10 in a full update whatever the truth.
    pub loot_sharing: u32,
    pub name: Text,
}

open_enum! {
    pub struct FellowChange(u32) {
        EVERYTHING = 1,
        STATS = 2,
        VITALS = 3,
    }
}
