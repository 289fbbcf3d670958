//! Every record id that the client relies on. All other ids come from records or from the server.
//!
//! The source of each is the constant of the same value in ACE's loader, named beside it; DatReaderWriter agrees. Only
//! the region is needed to play at all, and any other that is missing costs only the feature named.

use super::{
    CharGen, ChatPoseTable, ComponentTable, ContractTable, DualIdMap, EnumNames, ExperienceTable, IdMap, Iterations,
    Kind, Region, SkillTable, SpellTable, StringTable, VitalTable,
};
use crate::codec::DataId;

macro_rules! fixed_ids {
    ($($(#[$doc:meta])* $record:ident::$name:ident = $id:literal;)*) => {
        $(impl $record {
            $(#[$doc])*
            pub const $name: DataId = DataId($id);
        })*

        pub(super) const FIXED_IDS: &[(Kind, DataId)] = &[$((Kind::$record, $record::$name)),*];
    };
}

fixed_ids! {
    /// Creating a character (`CharGen.FILE_ID`).
    CharGen::ID = 0x0E00_0002;
    /// Maximum health, stamina and mana (`SecondaryAttributeTable.FILE_ID`).
    VitalTable::ID = 0x0E00_0003;
    /// The names, costs and formulas of skills (`SkillTable.FILE_ID`).
    SkillTable::ID = 0x0E00_0004;
    /// Emotes typed in chat (`ChatPoseTable.FILE_ID`).
    ChatPoseTable::ID = 0x0E00_0007;
    /// Spells (`SpellTable.FILE_ID`).
    SpellTable::ID = 0x0E00_000E;
    /// Spell components (`SpellComponentsTable.FILE_ID`).
    ComponentTable::ID = 0x0E00_000F;
    /// The cost of the next level or rank (`XpTable.FILE_ID`).
    ExperienceTable::ID = 0x0E00_0018;
    /// The quest tracker (`ContractTable.FILE_ID`).
    ContractTable::ID = 0x0E00_001D;
    /// Land heights, terrain textures, scenery, sky and calendar (`RegionDesc.FILE_ID`).
    Region::ID = 0x1300_0000;
    /// The key of each title's name (`EnumMapper_CharacterTitle_FileID`, in ACE's server).
    EnumNames::TITLES = 0x2200_0041;
    /// The names of character titles (`StringTable.CharacterTitle_FileID`).
    StringTable::TITLES = 0x2300_000E;
    /// The map of the other maps, which leads to the interface's sounds (ACE's notes on `DidMapper`).
    IdMap::ROOT = 0x2500_0000;
    /// Which class of item each spell component is (`Spell.SpellComponentDIDs`, in ACE's server).
    DualIdMap::COMPONENTS = 0x2700_0002;
    /// A file's version, which counts as 0 without it (`Iteration.FILE_ID`).
    Iterations::ID = 0xFFFF_0001;
}
