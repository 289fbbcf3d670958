//! Turning a texture's stored pixels into RGBA.

use std::io::Cursor;

use image::{ImageFormat, ImageReader, Limits, RgbaImage};

use super::{Color, Texture};
use crate::codec::open_enum;

/// The longest side that is decoded, in pixels.
const MAX_SIDE: u32 = 8192;

open_enum! {
    /// Direct3D's format numbers, and three of the game's own. These are all that the retail files use.
    pub struct PixelFormat(u32) {
        R8G8B8 = 20,
        A8R8G8B8 = 21,
        R5G6B5 = 23,
        A4R4G4B4 = 26,
        A8 = 28,
        P8 = 41,
        INDEX16 = 101,
        LANDSCAPE_RGB = 243,
        /// A mask for blending terrain.
        LANDSCAPE_ALPHA = 244,
        JPEG = 500,
        DXT1 = 0x3154_5844,
        DXT3 = 0x3354_5844,
        DXT5 = 0x3554_5844,
    }
}

impl PixelFormat {
    pub fn is_paletted(self) -> bool {
        matches!(self, Self::P8 | Self::INDEX16)
    }
}

#[derive(Debug, thiserror::Error)]
pub enum PixelError {
    #[error("the pixel format {0:?} is unknown")]
    Format(PixelFormat),
    #[error("a size of {0} by {1} is empty or past the limit of {MAX_SIDE} a side")]
    Size(u32, u32),
    #[error("there are {actual} bytes of pixels where {needed} are needed")]
    Short { actual: usize, needed: usize },
    #[error("the JPEG is broken: {0}")]
    Jpeg(#[from] image::ImageError),
}

impl Texture {
    /// Only paletted formats use `palette`, and an index past its end is transparent.
    /// A format with one channel gives that value in all four.
    pub fn to_rgba(&self, palette: &[Color]) -> Result<RgbaImage, PixelError> {
        let look_up = |index: u16| palette.get(usize::from(index)).map_or([0; 4], |color| color.rgba());
        match self.format {
            // ACE takes the landscape format to be red first; OpenAC and dereth, which ran on retail's files, do not.
            PixelFormat::R8G8B8 | PixelFormat::LANDSCAPE_RGB => self.convert(|[b, g, r]| [r, g, b, 255]),
            PixelFormat::A8R8G8B8 => self.convert(|[b, g, r, a]| [r, g, b, a]),
            PixelFormat::R5G6B5 => self.convert(|p| [widen(p, 11, 5), widen(p, 5, 6), widen(p, 0, 5), 255]),
            PixelFormat::A4R4G4B4 => self.convert(|p| [8, 4, 0, 12].map(|shift| widen(p, shift, 4))),
            PixelFormat::A8 | PixelFormat::LANDSCAPE_ALPHA => self.convert(|[value]| [value; 4]),
            PixelFormat::P8 => self.convert(|[index]| look_up(index.into())),
            PixelFormat::INDEX16 => self.convert(|index| look_up(u16::from_le_bytes(index))),
            PixelFormat::DXT1 => self.decompress(8, bcdec_rs::bc1),
            PixelFormat::DXT3 => self.decompress(16, bcdec_rs::bc2),
            PixelFormat::DXT5 => self.decompress(16, bcdec_rs::bc3),
            PixelFormat::JPEG => self.decode_jpeg(),
            unknown => Err(PixelError::Format(unknown)),
        }
    }

    /// A paletted texture's indices, row by row.
    pub fn indices(&self) -> Option<impl Iterator<Item = u16>> {
        let size = if self.format == PixelFormat::P8 { 1 } else { 2 };
        let index = |bytes: &[u8]| bytes.iter().rfold(0, |index, &byte| index << 8 | u16::from(byte));
        self.format.is_paletted().then(|| self.data.chunks_exact(size).map(index))
    }

    /// The stored pixels, as squares of `side` pixels that take `bytes` each, and a blank image to decode them to.
    fn canvas(&self, side: u32, bytes: usize) -> Result<(&[u8], RgbaImage), PixelError> {
        let Self { width, height, .. } = *self;
        if ![width, height].iter().all(|length| (1..=MAX_SIDE).contains(length)) {
            return Err(PixelError::Size(width, height));
        }
        let needed = (width.div_ceil(side) * height.div_ceil(side)) as usize * bytes;
        let data = self.data.get(..needed).ok_or(PixelError::Short { actual: self.data.len(), needed })?;
        Ok((data, RgbaImage::new(width, height)))
    }

    fn convert<const N: usize>(&self, rgba: impl Fn([u8; N]) -> [u8; 4]) -> Result<RgbaImage, PixelError> {
        let (data, mut image) = self.canvas(1, N)?;
        for (pixel, stored) in image.as_chunks_mut().0.iter_mut().zip(data.as_chunks().0) {
            *pixel = rgba(*stored);
        }
        Ok(image)
    }

    fn decompress(&self, block_bytes: usize, decode: fn(&[u8], &mut [u8], usize)) -> Result<RgbaImage, PixelError> {
        const TILE_ROW: usize = 4 * 4;
        let (data, mut image) = self.canvas(4, block_bytes)?;
        let row_bytes = self.width as usize * 4;
        let mut blocks = data.chunks_exact(block_bytes);
        let mut tile = [0; 4 * TILE_ROW];
        for band in image.chunks_mut(4 * row_bytes) {
            for (left, block) in (0..row_bytes).step_by(TILE_ROW).zip(&mut blocks) {
                decode(block, &mut tile, TILE_ROW);
                // Blocks overhang an image whose sides are not multiples of four.
                let inside = TILE_ROW.min(row_bytes - left);
                for (row, tile_row) in band.chunks_exact_mut(row_bytes).zip(tile.as_chunks::<TILE_ROW>().0) {
                    row[left..][..inside].copy_from_slice(&tile_row[..inside]);
                }
            }
        }
        Ok(image)
    }

    /// The record gives a JPEG's size as zero.
    fn decode_jpeg(&self) -> Result<RgbaImage, PixelError> {
        let mut limits = Limits::default();
        (limits.max_image_width, limits.max_image_height) = (Some(MAX_SIDE), Some(MAX_SIDE));
        let mut reader = ImageReader::with_format(Cursor::new(&self.data), ImageFormat::Jpeg);
        reader.limits(limits);
        Ok(reader.decode()?.into_rgba8())
    }
}

/// One channel of a 16-bit pixel, scaled so that its largest value is 255.
fn widen(pixel: [u8; 2], shift: u32, bits: u32) -> u8 {
    let largest = (1 << bits) - 1;
    (((u16::from_le_bytes(pixel) >> shift & largest) * 255 + largest / 2) / largest) as u8
}
