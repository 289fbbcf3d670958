//! Materials: their surfaces, textures and palettes.

mod canvas;
mod icons;
mod masks;
mod pixels;

use std::collections::BTreeSet;

use rayon::prelude::*;
use serde::Deserialize;

use self::canvas::{Canvas, Layer};
pub use self::icons::{Glyphs, ICON, icon_names};
pub use self::masks::add_blend_masks;
pub use self::pixels::{Format, SLOT_COLOURS};
use super::WorldError;
use super::catalog::{Catalog, Type};
use super::description::{Colour, Description};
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

/// The images of materials and icons. Painting needs no catalog, so it can go on beside other work.
pub struct Artwork {
    /// In the description's order, each with its high-resolution version.
    materials: Vec<(Texture, Option<Texture>)>,
    icons: Vec<(String, Texture)>,
}

impl Artwork {
    pub fn paint(
        description: &Description,
        icons: BTreeSet<String>,
        noise: &Noise,
        palette: DataId,
    ) -> Result<Self, WorldError> {
        let material = |(name, material): (&String, &Material)| {
            let side = if material.layers.is_empty() { 8 } else { material.size };
            let sharper = material.high_res.then(|| material.image(name, 2 * side, noise, palette)).transpose()?;
            Ok((material.image(name, side, noise, palette)?, sharper))
        };
        let icon = |name: &String| Ok((format!("{ICON}{name}"), icons::paint(name, &description.glyphs)?));
        Ok(Self {
            materials: description.materials.par_iter().map(material).collect::<Result<_, WorldError>>()?,
            icons: icons.par_iter().map(icon).collect::<Result<_, WorldError>>()?,
        })
    }

    /// Files the images, with their surfaces and palettes.
    pub fn add(self, description: &Description, catalog: &mut Catalog) -> Result<(), WorldError> {
        let mut colors = vec![Color::default(); PALETTE_SLOTS * SLOT_COLOURS];
        for ((name, material), (image, sharper)) in description.materials.iter().zip(self.materials) {
            let texture = add_texture(catalog, name, &image, sharper.as_ref())?;
            catalog.add(Type::Surface, name, &material.surface(texture))?;
            if let Some(slot) = material.slot.map(usize::from) {
                colors[slot * SLOT_COLOURS..][..SLOT_COLOURS].copy_from_slice(&slot_colors(&material.colours));
            }
        }
        catalog.add(Type::Surface, CLEAR_SURFACE, &clear_surface())?;
        catalog.add(Type::Palette, BASE_PALETTE, &Palette { colors })?;
        // A dye has the same colours in every slot, so that it can stand in for any material's.
        for (name, colours) in &description.dyes {
            catalog.add(Type::Palette, name, &Palette { colors: slot_colors(colours).repeat(PALETTE_SLOTS) })?;
        }
        self.icons.into_iter().try_for_each(|(name, icon)| catalog.add(Type::Image, &name, &icon).map(drop))
    }
}

fn slot_colors(colours: &[Colour]) -> Vec<Color> {
    pixels::shades(colours, SLOT_COLOURS).into_iter().map(|rgb| Colour(rgb).into()).collect()
}

fn clear_surface() -> Surface {
    let flags = SurfaceFlags::SOLID | SurfaceFlags::TRANSLUCENT;
    Surface { flags, paint: Paint::Color(Color::default()), translucency: 1.0, luminosity: 0.0, diffuse: 0.0 }
}
