//! How a garment changes the look of whoever wears it.

use binrw::binrw;
use serde::{Deserialize, Serialize};

use crate::codec::DataId;
use crate::dat::layout::{HashTable, List, or_zero};

#[binrw]
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Clothing {
    /// By the wearer's setup.
    pub wearers: HashTable<DataId, List<ClothingPart>>,
    /// By the server's palette template.
    pub dyes: HashTable<u32, Dye>,
}

#[binrw]
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct ClothingPart {
    pub part: u32,
    pub model: DataId,
    pub textures: List<TextureChange>,
}

/// Both are surface textures.
#[binrw]
#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct TextureChange {
    pub old: DataId,
    pub new: DataId,
}

#[binrw]
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Dye {
    #[br(map = DataId::some)]
    #[bw(map = or_zero)]
    pub icon: Option<DataId>,
    pub palettes: List<DyePalette>,
}

#[binrw]
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct DyePalette {
    pub ranges: List<ColorRange>,
    pub palette_set: DataId,
}

/// In single colours, where messages count in eights.
#[binrw]
#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct ColorRange {
    pub offset: u32,
    pub count: u32,
}
