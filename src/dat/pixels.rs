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

    /// The side of the squares of pixels that are stored together, and the bytes that each takes.
    fn unit(self) -> Option<(u32, usize)> {
        Some(match self {
            Self::A8 | Self::LANDSCAPE_ALPHA | Self::P8 => (1, 1),
            Self::R5G6B5 | Self::A4R4G4B4 | Self::INDEX16 => (1, 2),
            Self::R8G8B8 | Self::LANDSCAPE_RGB => (1, 3),
            Self::A8R8G8B8 => (1, 4),
            Self::DXT1 => (4, 8),
            Self::DXT3 | Self::DXT5 => (4, 16),
            _ => return None,
        })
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
            PixelFormat::R8G8B8 => self.convert(|[b, g, r]| [r, g, b, 255]),
            // Readers disagree, but published byte means of retail's soil and grass only make sense with red first.
            PixelFormat::LANDSCAPE_RGB => self.convert(|[r, g, b]| [r, g, b, 255]),
            PixelFormat::A8R8G8B8 => self.convert(|[b, g, r, a]| [r, g, b, a]),
            PixelFormat::R5G6B5 => self.convert(|p| [widen(p, 11, 5), widen(p, 5, 6), widen(p, 0, 5), 255]),
            PixelFormat::A4R4G4B4 => self.convert(|p| [8, 4, 0, 12].map(|shift| widen(p, shift, 4))),
            PixelFormat::A8 | PixelFormat::LANDSCAPE_ALPHA => self.convert(|[value]| [value; 4]),
            PixelFormat::P8 => self.convert(|[index]| look_up(index.into())),
            PixelFormat::INDEX16 => self.convert(|index| look_up(u16::from_le_bytes(index))),
            PixelFormat::DXT1 => self.decompress(bcdec_rs::bc1),
            PixelFormat::DXT3 => self.decompress(bcdec_rs::bc2),
            PixelFormat::DXT5 => self.decompress(bcdec_rs::bc3),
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

    /// Checks all that can be checked without decoding.
    pub(super) fn check_pixels(&self) -> Result<(), PixelError> {
        if self.format == PixelFormat::JPEG { Ok(()) } else { self.pixels().map(drop) }
    }

    /// Just the bytes that the size and the format call for.
    fn pixels(&self) -> Result<&[u8], PixelError> {
        let Self { width, height, format, .. } = *self;
        let (side, bytes) = format.unit().ok_or(PixelError::Format(format))?;
        if ![width, height].iter().all(|length| (1..=MAX_SIDE).contains(length)) {
            return Err(PixelError::Size(width, height));
        }
        let needed = (width.div_ceil(side) * height.div_ceil(side)) as usize * bytes;
        self.data.get(..needed).ok_or(PixelError::Short { actual: self.data.len(), needed })
    }

    fn convert<const N: usize>(&self, rgba: impl Fn([u8; N]) -> [u8; 4]) -> Result<RgbaImage, PixelError> {
        let (data, mut image) = (self.pixels()?, RgbaImage::new(self.width, self.height));
        for (pixel, stored) in image.as_chunks_mut().0.iter_mut().zip(data.as_chunks().0) {
            *pixel = rgba(*stored);
        }
        Ok(image)
    }

    fn decompress(&self, decode: fn(&[u8], &mut [u8], usize)) -> Result<RgbaImage, PixelError> {
        const TILE_ROW: usize = 4 * 4;
        let (data, mut image) = (self.pixels()?, RgbaImage::new(self.width, self.height));
        let row_bytes = self.width as usize * 4;
        let mut blocks = data.chunks_exact(self.format.unit().map_or(16, |(_, bytes)| bytes));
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

#[cfg(test)]
mod tests {
    use super::*;

    fn texture(format: PixelFormat, width: u32, height: u32, data: &[u8]) -> Texture {
        Texture { format, width, height, data: data.into(), ..Default::default() }
    }

    #[test]
    fn plain_formats_put_each_channel_in_its_place() {
        let mut palette = vec![Color::default(); 0x103];
        (palette[2], palette[0x102]) = (Color::argb(0x4010_2030), Color::argb(0xFF0A_0B0C));
        let cases: [(_, &[u8], _); 11] = [
            (PixelFormat::R8G8B8, &[1, 2, 3], [3, 2, 1, 255]),
            (PixelFormat::LANDSCAPE_RGB, &[1, 2, 3], [1, 2, 3, 255]),
            (PixelFormat::A8R8G8B8, &[1, 2, 3, 4], [3, 2, 1, 4]),
            (PixelFormat::R5G6B5, &[0x21, 0xF8], [255, 4, 8, 255]),
            (PixelFormat::R5G6B5, &[0xE0, 0x07], [0, 255, 0, 255]),
            (PixelFormat::A4R4G4B4, &[0x21, 0xF8], [0x88, 0x22, 0x11, 0xFF]),
            (PixelFormat::A8, &[7], [7; 4]),
            (PixelFormat::LANDSCAPE_ALPHA, &[9], [9; 4]),
            (PixelFormat::P8, &[2], [0x10, 0x20, 0x30, 0x40]),
            (PixelFormat::INDEX16, &[2, 1], [0x0A, 0x0B, 0x0C, 0xFF]),
            (PixelFormat::INDEX16, &[0, 8], [0; 4]),
        ];
        for (format, data, rgba) in cases {
            assert_eq!(texture(format, 1, 1, data).to_rgba(&palette).unwrap().into_raw(), rgba, "{format:?}");
            let short = texture(format, 1, 2, &data.repeat(2)[1..]).to_rgba(&palette);
            assert!(matches!(short, Err(PixelError::Short { .. })), "{format:?}");
        }
    }

    #[test]
    fn indices_are_one_or_two_bytes() {
        let indices = |format| texture(format, 2, 1, &[1, 2, 3, 4]).indices().map(Vec::from_iter);
        assert_eq!(indices(PixelFormat::P8), Some(vec![1, 2, 3, 4]));
        assert_eq!(indices(PixelFormat::INDEX16), Some(vec![0x201, 0x403]));
        assert_eq!(indices(PixelFormat::A8), None);
    }

    /// A block all of one 5-6-5 colour.
    fn block(color: u16) -> Vec<u8> {
        [color.to_le_bytes(), [0; 2], [0; 2], [0; 2]].concat()
    }

    #[test]
    fn blocks_are_cropped_to_an_odd_size() {
        let blocks = [0xF800, 0x07E0, 0x001F, 0xFFFF].map(block).concat();
        let image = texture(PixelFormat::DXT1, 6, 5, &blocks).to_rgba(&[]).unwrap();
        let corners = [(3, 3), (5, 0), (0, 4), (4, 4)].map(|(x, y)| image.get_pixel(x, y).0);
        assert_eq!(corners, [[255, 0, 0, 255], [0, 255, 0, 255], [0, 0, 255, 255], [255; 4]]);
    }

    #[test]
    fn each_block_format_has_its_own_alpha() {
        let first_alpha = |format, data: &[u8]| texture(format, 4, 4, data).to_rgba(&[]).unwrap().get_pixel(0, 0)[3];
        let with_alpha = [vec![0x93, 0, 0, 0, 0, 0, 0, 0], block(0xF800)].concat();
        assert_eq!(first_alpha(PixelFormat::DXT1, &[0, 0, 1, 0, 3, 0, 0, 0]), 0);
        assert_eq!(first_alpha(PixelFormat::DXT3, &with_alpha), 0x33);
        assert_eq!(first_alpha(PixelFormat::DXT5, &with_alpha), 0x93);
    }

    #[test]
    fn a_jpeg_gives_its_own_size() {
        let mut jpeg = Cursor::new(Vec::new());
        image::RgbImage::from_pixel(9, 3, [200, 100, 0].into()).write_to(&mut jpeg, ImageFormat::Jpeg).unwrap();
        let image = texture(PixelFormat::JPEG, 0, 0, jpeg.get_ref()).to_rgba(&[]).unwrap();
        assert_eq!(image.dimensions(), (9, 3));
        assert!(image.get_pixel(4, 1).0.iter().zip([200, 100, 0, 255]).all(|(a, b)| a.abs_diff(b) < 4));
        assert!(texture(PixelFormat::JPEG, 0, 0, &jpeg.get_ref()[..40]).to_rgba(&[]).is_err());
    }

    #[test]
    fn an_absurd_size_is_refused_before_it_is_allocated() {
        for (width, height) in [(u32::MAX, u32::MAX), (0, 4)] {
            let result = texture(PixelFormat::DXT1, width, height, &[0; 64]).to_rgba(&[]);
            assert!(matches!(result, Err(PixelError::Size(..))));
        }
    }
}
