//! What makes one object look different from others with the same model.

use std::ops::Range;

use binrw::binrw;
use serde::{Deserialize, Serialize};

use super::{PackedId, read_exactly};

/// Swaps of colours, textures and parts (the original's ObjDesc). Later entries win over earlier ones.
#[binrw]
#[derive(Debug, Clone, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(default)]
pub struct Appearance {
    #[brw(align_before = 4)]
    #[bw(calc = 0x11)]
    _version: u8,
    #[bw(try_calc = u8::try_from(palettes.len()))]
    palette_count: u8,
    #[bw(try_calc = u8::try_from(textures.len()))]
    texture_count: u8,
    #[bw(try_calc = u8::try_from(parts.len()))]
    part_count: u8,
    /// The colours that `palettes` are copied over. It is stored only when there are any.
    #[brw(if(palette_count > 0))]
    pub base_palette: PackedId<0x0400_0000>,
    #[br(parse_with = read_exactly, args(palette_count))]
    pub palettes: Vec<PaletteSwap>,
    #[br(parse_with = read_exactly, args(texture_count))]
    pub textures: Vec<TextureSwap>,
    #[br(parse_with = read_exactly, args(part_count))]
    #[brw(align_after = 4)]
    pub parts: Vec<PartSwap>,
}

/// Copies a range of another palette's colours to the same indices.
#[binrw]
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct PaletteSwap {
    pub palette: PackedId<0x0400_0000>,
    /// In eights of colours.
    pub offset: u8,
    /// In eights of colours; 0 means 256.
    pub length: u8,
}

impl PaletteSwap {
    /// The indices of the colours that are copied. The range can run past the end of a palette.
    pub fn colours(self) -> Range<usize> {
        let start = usize::from(self.offset) * 8;
        start..start + if self.length == 0 { 256 } else { usize::from(self.length) } * 8
    }
}

#[binrw]
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct TextureSwap {
    pub part: u8,
    pub old: PackedId<0x0500_0000>,
    pub new: PackedId<0x0500_0000>,
}

#[binrw]
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct PartSwap {
    pub part: u8,
    pub model: PackedId<0x0100_0000>,
}
