//! What polygons are painted with. A surface names a surface texture, which names textures, which can name a palette.

use binrw::binrw;
use serde::{Deserialize, Serialize};

use crate::codec::{DataId, flags};
use crate::dat::PixelFormat;
use crate::dat::layout::{Color, List, or_zero, read_bulk};

flags! {
    pub struct SurfaceFlags(u32) {
        SOLID = 0x1,
        IMAGE = 0x2,
        /// An image with holes: palette indices 0 to 7, or low alpha.
        CLIP_MAP = 0x4,
        TRANSLUCENT = 0x10,
        DIFFUSE = 0x20,
        LUMINOUS = 0x40,
        ALPHA = 0x100,
        INVERSE_ALPHA = 0x200,
        ADDITIVE = 0x1_0000,
        DETAIL = 0x2_0000,
    }
}

impl SurfaceFlags {
    fn has_image(self) -> bool {
        self.intersects(Self::IMAGE | Self::CLIP_MAP)
    }
}

#[binrw]
#[derive(Debug, Clone, Copy, PartialEq, Serialize)]
#[bw(assert(flags.has_image() == matches!(paint, Paint::Image { .. }), "a surface's flags contradict its paint"))]
pub struct Surface {
    pub flags: SurfaceFlags,
    #[br(args(flags.has_image()))]
    pub paint: Paint,
    pub translucency: f32,
    pub luminosity: f32,
    pub diffuse: f32,
}

#[binrw]
#[br(import(has_image: bool), return_unexpected_error)]
#[derive(Debug, Clone, Copy, PartialEq, Serialize)]
pub enum Paint {
    #[br(pre_assert(has_image))]
    Image {
        /// A [`SurfaceTexture`].
        texture: DataId,
        /// Replaces the texture's own.
        #[br(map = DataId::some)]
        #[bw(map = or_zero)]
        palette: Option<DataId>,
    },
    #[br(pre_assert(!has_image))]
    Color(Color),
}

/// One picture at one or more sizes.
#[binrw]
#[derive(Debug, Clone, Default, PartialEq, Serialize)]
pub struct SurfaceTexture {
    pub category: u32,
    /// 2 is a flat picture, which is all that retail has.
    pub kind: u8,
    /// Each is a [`Texture`]. The best comes first, and may be only in the high-resolution file.
    pub images: List<DataId>,
}

#[binrw]
#[derive(Debug, Clone, Default, PartialEq, Serialize)]
#[bw(assert(format.is_paletted() == palette.is_some(), "paletted textures, and no others, name a palette"))]
pub struct Texture {
    pub category: u32,
    /// Zero for a JPEG, as is the height. Sizes need not be powers of two.
    pub width: u32,
    pub height: u32,
    pub format: PixelFormat,
    #[bw(calc = data.len() as u32)]
    length: u32,
    #[br(parse_with = read_bulk, args(length))]
    #[serde(rename = "data_bytes", serialize_with = "as_length")]
    pub data: Vec<u8>,
    #[br(if(format.is_paletted()))]
    pub palette: Option<DataId>,
}

/// Pixels and samples are for exporting, not for printing.
pub(super) fn as_length<S: serde::Serializer>(data: &[u8], serializer: S) -> Result<S::Ok, S::Error> {
    data.len().serialize(serializer)
}

#[binrw]
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Palette {
    #[bw(calc = colors.len() as u32)]
    count: u32,
    #[br(parse_with = read_bulk, args(count))]
    pub colors: Vec<Color>,
}

/// The shades of one colour.
#[binrw]
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct PaletteSet {
    pub palettes: List<DataId>,
}

impl PaletteSet {
    /// The palette for a shade from 0 to 1.
    pub fn shade(&self, shade: f64) -> Option<DataId> {
        let index = (self.palettes.len() as f64 - 0.000_001) * shade.clamp(0.0, 1.0);
        self.palettes.get(index as usize).copied()
    }
}
