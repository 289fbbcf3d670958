//! Materials: their surfaces, textures and palettes.

mod canvas;
mod icons;
mod masks;
mod pixels;

use std::collections::BTreeMap;

use rayon::prelude::*;
use serde::Deserialize;

use self::canvas::{Canvas, Layer};
pub use self::icons::{Glyphs, ICON, add_icons};
pub use self::masks::add_blend_masks;
pub use self::pixels::{Format, SLOT_COLOURS};
use super::WorldError;
use super::catalog::{Catalog, Type};
use super::description::Colour;
use super::noise::{Noise, seeded};
use crate::codec::DataId;
use crate::dat::{Color, DatFile, Paint, Palette, PixelFormat, Surface, SurfaceFlags, SurfaceTexture, Texture};

/// The name of the palette that holds every paletted material's own colours.
pub const BASE_PALETTE: &str = "base";
/// The name of the surface of portals' polygons, which are never drawn.
pub const CLEAR_SURFACE: &str = "clear";
const PALETTE_SLOTS: usize = 2048 / SLOT_COLOURS;
/// The only kind of surface texture that the game has: flat.
const TWO_DIMENSIONAL: u8 = 2;

#[derive(Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Material {
    colours: Vec<Colour>,
    layers: Vec<Layer>,
    /// Pixels along a side.
    size: usize,
    format: Format,
    /// Which run of the base palette holds its colours, if its format is paletted.
    pub slot: Option<u16>,
    /// The size at which it repeats.
    pub metres: f32,
    pub blend: Blend,
    pub two_sided: bool,
    luminosity: f32,
    translucency: f32,
    /// Whether it also has an image of twice the size, in the high-resolution file.
    high_res: bool,
}

#[derive(Clone, Copy, PartialEq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Blend {
    Opaque,
    Cutout,
    Alpha,
    Additive,
}

impl Default for Material {
    fn default() -> Self {
        Self {
            colours: vec![Colour([255; 3])],
            layers: Vec::new(),
            size: 128,
            format: Format::default(),
            slot: None,
            metres: 1.0,
            blend: Blend::Opaque,
            two_sided: false,
            luminosity: 0.0,
            translucency: 0.0,
            high_res: false,
        }
    }
}

impl Material {
    /// The middle of its ramp.
    pub fn colour(&self) -> Color {
        self.colours[self.colours.len() / 2].into()
    }

    fn image(&self, name: &str, side: usize, noise: &Noise, palette: DataId) -> Result<Texture, WorldError> {
        let (mut canvas, mut random) = (Canvas::new(side), seeded(name));
        self.layers.iter().for_each(|layer| canvas.paint(layer, noise, &mut random));
        let stored = pixels::store(&canvas, self.format, &self.colours, self.slot.unwrap_or(0))?;
        Ok(Texture { palette: self.slot.map(|_| palette), ..square(side, stored) })
    }

    fn surface(&self, texture: DataId) -> Surface {
        // A building's shell draws only textured polygons, so a flat colour is a small texture too, unless it is a glow.
        let is_plain = self.layers.is_empty() && self.luminosity > 0.0;
        let (mut flags, paint) = match self.blend {
            _ if is_plain => (SurfaceFlags::SOLID, Paint::Color(self.colours[0].into())),
            Blend::Cutout => (SurfaceFlags::CLIP_MAP, Paint::Image { texture, palette: None }),
            _ => (SurfaceFlags::IMAGE, Paint::Image { texture, palette: None }),
        };
        flags.set(SurfaceFlags::ALPHA, matches!(self.blend, Blend::Alpha | Blend::Additive));
        flags.set(SurfaceFlags::ADDITIVE, self.blend == Blend::Additive);
        flags.set(SurfaceFlags::TRANSLUCENT, self.translucency > 0.0);
        Surface { flags, paint, translucency: self.translucency, luminosity: self.luminosity, diffuse: 1.0 }
    }
}

/// A mottled image in any format and size.
pub fn sample(format: Format, side: usize, noise: &Noise, palette: DataId) -> Result<Texture, WorldError> {
    let material = Material {
        colours: vec![Colour([40, 50, 70]), Colour([220, 200, 150])],
        layers: vec![Layer::Mottle([1.0; 3]), Layer::Speckle(0.2)],
        format,
        slot: matches!(format, Format::P8 | Format::Index16).then_some(1),
        ..Material::default()
    };
    material.image("sample", side, noise, palette)
}

fn square(side: usize, (format, data): (PixelFormat, Vec<u8>)) -> Texture {
    // A JPEG states its own size.
    let side = if format == PixelFormat::JPEG { 0 } else { side as u32 };
    Texture { width: side, height: side, format, data, ..Texture::default() }
}

/// Files an image, and the surface texture that lists it behind its `sharper` version.
fn add_texture(
    catalog: &mut Catalog,
    name: &str,
    image: &Texture,
    sharper: Option<&Texture>,
) -> Result<DataId, WorldError> {
    let mut images = Vec::new();
    if let Some(sharper) = sharper {
        let id = catalog.id(Type::Image, &format!("{name} at high resolution"));
        catalog.put(DatFile::HighRes, id, sharper)?;
        images.push(id);
    }
    images.push(catalog.add(Type::Image, name, image)?);
    catalog.add(Type::Texture, name, &SurfaceTexture { category: 0, kind: TWO_DIMENSIONAL, images: images.into() })
}

pub fn add_materials(
    catalog: &mut Catalog,
    materials: &BTreeMap<String, Material>,
    noise: &Noise,
) -> Result<(), WorldError> {
    let palette = catalog.id(Type::Palette, BASE_PALETTE);
    let paint = |(name, material): (&String, &Material)| {
        let side = if material.layers.is_empty() { 8 } else { material.size };
        let sharper = material.high_res.then(|| material.image(name, 2 * side, noise, palette)).transpose()?;
        Ok((material.image(name, side, noise, palette)?, sharper))
    };
    let images: Vec<_> = materials.par_iter().map(paint).collect::<Result<_, WorldError>>()?;
    let mut colors = vec![Color::default(); PALETTE_SLOTS * SLOT_COLOURS];
    for ((name, material), (image, sharper)) in materials.iter().zip(images) {
        let texture = add_texture(catalog, name, &image, sharper.as_ref())?;

        catalog.add(Type::Surface, name, &material.surface(texture))?;
        if let Some(slot) = material.slot {
            colors[usize::from(slot) * SLOT_COLOURS..][..SLOT_COLOURS].copy_from_slice(&slot_colors(&material.colours));
        }
    }
    catalog.add(Type::Surface, CLEAR_SURFACE, &clear_surface())?;
    catalog.put(DatFile::Portal, palette, &Palette { colors })
}

/// A dye is a palette with the same colours in every slot, so that it can stand in for any material's.
pub fn add_dyes(catalog: &mut Catalog, dyes: &BTreeMap<String, Vec<Colour>>) -> Result<(), WorldError> {
    for (name, colours) in dyes {
        catalog.add(Type::Palette, name, &Palette { colors: slot_colors(colours).repeat(PALETTE_SLOTS) })?;
    }
    Ok(())
}

fn slot_colors(colours: &[Colour]) -> Vec<Color> {
    pixels::shades(colours, SLOT_COLOURS).into_iter().map(|rgb| Colour(rgb).into()).collect()
}

fn clear_surface() -> Surface {
    let flags = SurfaceFlags::SOLID | SurfaceFlags::TRANSLUCENT;
    Surface { flags, paint: Paint::Color(Color::default()), translucency: 1.0, luminosity: 0.0, diffuse: 0.0 }
}
