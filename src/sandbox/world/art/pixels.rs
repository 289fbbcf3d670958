//! Stores a canvas in each of the game's pixel formats.

use image::codecs::jpeg::JpegEncoder;
use serde::Deserialize;

use super::canvas::{Canvas, Pixel, ramp};
use crate::dat::PixelFormat;
use crate::sandbox::world::description::Colour;

/// The colours that each paletted material has to itself.
pub const SLOT_COLOURS: usize = 64;

#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Format {
    #[default]
    A8r8g8b8,
    R8g8b8,
    R5g6b5,
    A4r4g4b4,
    A8,
    P8,
    Index16,
    LandscapeRgb,
    LandscapeAlpha,
    Jpeg,
    Dxt1,
    Dxt3,
    Dxt5,
}

/// The red, green and blue of `steps` shades, from dark to light.
pub fn shades(colours: &[Colour], steps: usize) -> Vec<[u8; 3]> {
    let stops: Vec<_> = colours.iter().map(|colour| glam::U8Vec3::from(colour.0).as_vec3()).collect();
    (0..steps).map(|step| ramp(&stops, step as f32 / (steps - 1) as f32).round().as_u8vec3().into()).collect()
}

fn byte(fraction: f32) -> u8 {
    (fraction * 255.0 + 0.5) as u8
}

fn to_565([r, g, b]: [u8; 3]) -> u16 {
    u16::from(r >> 3) << 11 | u16::from(g >> 2) << 5 | u16::from(b >> 3)
}

/// `slot` is where a paletted format finds its colours.
pub fn store(
    canvas: &Canvas,
    format: Format,
    colours: &[Colour],
    slot: u16,
) -> image::ImageResult<(PixelFormat, Vec<u8>)> {
    let shades = shades(colours, 256);
    let rgb = |pixel: &Pixel| shades[usize::from(byte(pixel.shade))];
    let bgr = |pixel: &Pixel| {
        let [r, g, b] = rgb(pixel);
        [b, g, r]
    };
    let bgra = |pixel: &Pixel| {
        let [r, g, b] = rgb(pixel);
        [b, g, r, byte(pixel.opacity)]
    };
    // In a clip map the palette's first colours are holes.
    let index = |pixel: &Pixel| match pixel.opacity {
        ..0.5 => 0,
        _ => slot * SLOT_COLOURS as u16 + u16::from(byte(pixel.shade)) / (256 / SLOT_COLOURS) as u16,
    };
    let nibbles = |[b, g, r, a]: [u8; 4]| [g & 0xF0 | b >> 4, a & 0xF0 | r >> 4];
    Ok(match format {
        Format::A8r8g8b8 => (PixelFormat::A8R8G8B8, flat(canvas, bgra)),
        Format::R8g8b8 => (PixelFormat::R8G8B8, flat(canvas, bgr)),
        Format::R5g6b5 => (PixelFormat::R5G6B5, flat(canvas, |pixel| to_565(rgb(pixel)).to_le_bytes())),
        Format::A4r4g4b4 => (PixelFormat::A4R4G4B4, flat(canvas, |pixel| nibbles(bgra(pixel)))),
        Format::A8 => (PixelFormat::A8, flat(canvas, |pixel| [byte(pixel.opacity)])),
        Format::P8 => (PixelFormat::P8, flat(canvas, |pixel| [index(pixel) as u8])),
        Format::Index16 => (PixelFormat::INDEX16, flat(canvas, |pixel| index(pixel).to_le_bytes())),
        Format::LandscapeRgb => (PixelFormat::LANDSCAPE_RGB, flat(canvas, rgb)),
        Format::LandscapeAlpha => (PixelFormat::LANDSCAPE_ALPHA, flat(canvas, |pixel| [byte(pixel.opacity)])),
        Format::Jpeg => {
            let (mut file, side) = (Vec::new(), canvas.side as u32);
            JpegEncoder::new(&mut file).encode(&flat(canvas, rgb), side, side, image::ExtendedColorType::Rgb8)?;
            (PixelFormat::JPEG, file)
        }
        Format::Dxt1 => (PixelFormat::DXT1, blocks(canvas).flat_map(|block| colour_block(&block, rgb)).collect()),
        Format::Dxt3 => (PixelFormat::DXT3, with_opacity(canvas, plain_opacity, rgb)),
        Format::Dxt5 => (PixelFormat::DXT5, with_opacity(canvas, graded_opacity, rgb)),
    })
}

fn flat<const N: usize>(canvas: &Canvas, bytes: impl Fn(&Pixel) -> [u8; N]) -> Vec<u8> {
    canvas.pixels.iter().map(bytes).collect::<Vec<_>>().into_flattened()
}

/// Four rows of four pixels.
type Block = [Pixel; 16];

fn blocks(canvas: &Canvas) -> impl Iterator<Item = Block> {
    let side = canvas.side;
    let corners = (0..side).step_by(4).flat_map(move |y| (0..side).step_by(4).map(move |x| y * side + x));
    corners.map(move |corner| std::array::from_fn(|i| canvas.pixels[corner + i / 4 * side + i % 4]))
}

fn with_opacity(canvas: &Canvas, opacity: fn(&Block) -> u64, rgb: impl Fn(&Pixel) -> [u8; 3]) -> Vec<u8> {
    blocks(canvas).flat_map(|block| [opacity(&block).to_le_bytes(), colour_block(&block, &rgb)]).flatten().collect()
}

/// Packs one code for each pixel, the first in the lowest bits.
fn codes(block: &Block, bits: u32, code: impl Fn(&Pixel) -> u8) -> u64 {
    block.iter().rev().fold(0, |packed, pixel| packed << bits | u64::from(code(pixel)))
}

/// All of a material's colours lie on one ramp, so the block's lightest and darkest pixels are the best two ends.
fn colour_block(block: &Block, rgb: impl Fn(&Pixel) -> [u8; 3]) -> [u8; 8] {
    let (mut first, mut second) = (&block[0], &block[0]);
    for pixel in block {
        first = if pixel.shade > first.shade { pixel } else { first };
        second = if pixel.shade < second.shade { pixel } else { second };
    }
    // With the greater end second, code 3 would be a hole.
    if to_565(rgb(first)) < to_565(rgb(second)) {
        (first, second) = (second, first);
    }
    let ends = [first, second].map(|pixel| u64::from(to_565(rgb(pixel))));
    let thirds = |pixel: &Pixel| (3.0 * (pixel.shade - first.shade) / (second.shade - first.shade) + 0.5) as usize;
    let picks = if ends[0] == ends[1] { 0 } else { codes(block, 2, |pixel| [0, 2, 3, 1][thirds(pixel)]) };
    (ends[0] | ends[1] << 16 | picks << 32).to_le_bytes()
}

fn plain_opacity(block: &Block) -> u64 {
    codes(block, 4, |pixel| byte(pixel.opacity) >> 4)
}

/// The ends are always 255 and 0, with six steps between.
fn graded_opacity(block: &Block) -> u64 {
    0x00FF | codes(block, 3, |pixel| [1, 7, 6, 5, 4, 3, 2, 0][usize::from(byte(pixel.opacity) >> 5)]) << 16
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::dat::{Color, Texture};

    #[test]
    fn every_colour_format_reads_back_as_it_was_painted() {
        use Format::*;
        let colours = [Colour([200, 20, 40]), Colour([40, 220, 120])];
        let mut canvas = Canvas::new(16);
        canvas.each(|at, pixel| *pixel = Pixel { shade: at.x, opacity: 0.55 + 0.45 * at.y });
        let mut palette = vec![Color::default(); 3 * SLOT_COLOURS];
        palette.extend(shades(&colours, SLOT_COLOURS).into_iter().map(|rgb| Color::from(Colour(rgb))));

        for format in [A8r8g8b8, R8g8b8, R5g6b5, A4r4g4b4, P8, Index16, LandscapeRgb, Jpeg, Dxt1, Dxt3, Dxt5] {
            let (stored, data) = store(&canvas, format, &colours, 3).unwrap();
            let texture = Texture { width: 16, height: 16, format: stored, data, ..Texture::default() };
            for (read, pixel) in texture.to_rgba(&palette).unwrap().pixels().zip(&canvas.pixels) {
                let [r, g, b] = shades(&colours, 256)[usize::from(byte(pixel.shade))];
                let a = if matches!(format, A8r8g8b8 | A4r4g4b4 | Dxt3 | Dxt5) { byte(pixel.opacity) } else { 255 };
                let close = read.0.iter().zip([r, g, b, a]).all(|(read, painted)| read.abs_diff(painted) < 28);
                assert!(close, "{stored:?} gave {read:?} for {:?}", [r, g, b, a]);
            }
        }
    }
}
