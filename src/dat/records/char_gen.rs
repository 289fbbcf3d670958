//! The choices for a new character. A request to create one holds indices into these lists.

use binrw::binrw;
use serde::{Deserialize, Serialize};

use crate::codec::{Appearance, DataId};
use crate::dat::layout::{IndexedTable, PackedList, ShortText, or_zero};
use crate::space::Position;

#[binrw]
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct CharGen {
    #[bw(calc = CharGen::ID)]
    _id_again: DataId,
    pub start_areas: PackedList<StartArea>,
    pub heritages: IndexedTable<u32, Heritage>,
}

#[binrw]
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct StartArea {
    pub name: ShortText,
    pub positions: PackedList<Position>,
}

#[binrw]
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Heritage {
    pub name: ShortText,
    pub icon: DataId,
    pub setup: DataId,
    /// The setup of the scene behind the preview.
    pub backdrop: DataId,
    pub attribute_credits: u32,
    pub skill_credits: u32,
    /// Indices into the start areas.
    pub primary_start_areas: PackedList<u32>,
    pub secondary_start_areas: PackedList<u32>,
    /// Where they differ from the skill table's.
    pub skill_costs: PackedList<SkillCost>,
    pub templates: PackedList<Template>,
    /// 1 is male and 2 is female.
    pub genders: IndexedTable<u32, Gender>,
}

#[binrw]
#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct SkillCost {
    pub skill: u32,
    pub trained: i32,
    pub specialized: i32,
}

/// A ready-made profession.
#[binrw]
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Template {
    pub name: ShortText,
    pub icon: DataId,
    pub title: u32,
    pub strength: u32,
    pub endurance: u32,
    pub coordination: u32,
    pub quickness: u32,
    pub focus: u32,
    /// The attribute called Self.
    pub willpower: u32,
    pub trained_skills: PackedList<u32>,
    pub specialized_skills: PackedList<u32>,
}

#[binrw]
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Gender {
    pub name: ShortText,
    /// A percentage.
    pub scale: u32,
    pub setup: DataId,
    pub sound_table: DataId,
    pub icon: DataId,
    pub base_palette: DataId,
    /// A palette set.
    pub skin_colors: DataId,
    pub script_table: DataId,
    pub motion_table: DataId,
    pub combat_table: DataId,
    pub appearance: Appearance,
    /// Palette sets.
    pub hair_colors: PackedList<DataId>,
    pub hair_styles: PackedList<HairStyle>,
    /// Palettes.
    pub eye_colors: PackedList<DataId>,
    pub eyes: PackedList<Eyes>,
    pub noses: PackedList<FaceStrip>,
    pub mouths: PackedList<FaceStrip>,
    pub headgear: PackedList<Garment>,
    pub shirts: PackedList<Garment>,
    pub trousers: PackedList<Garment>,
    pub footwear: PackedList<Garment>,
    /// Keys of a garment's dyes.
    pub clothing_colors: PackedList<u32>,
}

#[binrw]
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct HairStyle {
    pub icon: DataId,
    #[br(map = |stored: u8| stored != 0)]
    #[bw(map = |bald| u8::from(*bald))]
    pub bald: bool,
    /// Replaces the whole body.
    #[br(map = DataId::some)]
    #[bw(map = or_zero)]
    pub setup: Option<DataId>,
    pub appearance: Appearance,
}

#[binrw]
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Eyes {
    pub icon: DataId,
    pub bald_icon: DataId,
    pub appearance: Appearance,
    pub bald_appearance: Appearance,
}

#[binrw]
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct FaceStrip {
    pub icon: DataId,
    pub appearance: Appearance,
}

#[binrw]
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Garment {
    pub name: ShortText,
    pub clothing: DataId,
    /// The server's class of the item.
    pub class: u32,
}
