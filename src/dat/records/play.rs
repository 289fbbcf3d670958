//! Small tables of play: attacks, emotes and contracts.

use binrw::binrw;
use serde::{Deserialize, Serialize};

use crate::codec::MotionCommand;
use crate::dat::layout::{HashTable, List, PaddedText};
use crate::space::Position;

/// The attacks that a kind of creature has.
#[binrw]
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct CombatTable {
    pub maneuvers: List<Maneuver>,
}

#[binrw]
#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Maneuver {
    pub stance: MotionCommand,
    /// 1 high, 2 medium, 3 low.
    pub height: u32,
    /// The server's bits for punch, thrust, slash and so on.
    pub attack_type: u32,
    pub min_skill: u32,
    pub motion: MotionCommand,
}

#[binrw]
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct ChatPoseTable {
    /// From what a player types between asterisks to the name of a motion.
    pub poses: HashTable<PaddedText, PaddedText>,
    /// By the name of a motion.
    pub emotes: HashTable<PaddedText, EmoteText>,
}

#[binrw]
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct EmoteText {
    pub to_self: PaddedText,
    pub to_others: PaddedText,
}

#[binrw]
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct ContractTable {
    pub contracts: HashTable<u32, Contract>,
}

/// A quest that can be tracked. The flags are the names of the server's quest records.
#[binrw]
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Contract {
    pub version: u32,
    /// A second copy of its key.
    pub id: u32,
    pub name: PaddedText,
    pub description: PaddedText,
    pub progress_description: PaddedText,
    pub start_npc: PaddedText,
    pub end_npc: PaddedText,
    pub stamped_flag: PaddedText,
    pub started_flag: PaddedText,
    pub finished_flag: PaddedText,
    pub progress_flag: PaddedText,
    pub timer_flag: PaddedText,
    pub repeat_time_flag: PaddedText,
    pub start_position: Position,
    pub end_position: Position,
    pub quest_position: Position,
}
