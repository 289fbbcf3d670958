//! Icons, painted from a few outlined marks each.

use std::collections::{BTreeMap, BTreeSet};

use glam::{U8Vec3, UVec2, Vec2, Vec3, Vec4};
use serde::Deserialize;

use super::square;
use crate::dat::{PixelFormat, Texture};
use crate::sandbox::world::WorldError;
use crate::sandbox::world::catalog::{Catalog, Type};
use crate::sandbox::world::description::{Colour, find};

/// What the name of an image starts with if it is an icon.
pub const ICON: &str = "icon_";
const SIDE: usize = 32;
/// In pixels, as is the next.
const OUTLINE: f32 = 0.9;
const HALF_RING: f32 = 1.4;
const INK: Vec3 = Vec3::new(22.0, 16.0, 14.0);

pub type Glyphs = BTreeMap<String, Vec<Mark>>;

/// A colour, a radius, and the x and y of each corner.
#[derive(Deserialize)]
pub struct Mark(Colour, f32, Vec<f32>);

/// Each glyph alone, and every icon that has been mentioned.
pub fn icon_names(catalog: &Catalog, glyphs: &Glyphs) -> BTreeSet<String> {
    let mentioned = catalog.names(Type::Image).filter_map(|(name, _)| name.strip_prefix(ICON));
    mentioned.map(str::to_owned).chain(glyphs.keys().cloned()).collect()
}

pub fn paint(name: &str, glyphs: &Glyphs) -> Result<Texture, WorldError> {
    // Colours are multiplied by their opacity until the end.
    let mut pixels = [Vec4::ZERO; SIDE * SIDE];
    for layer in name.split('+') {
        let (glyph, tint) = layer.split_once('#').map_or((layer, None), |(glyph, tint)| (glyph, Some(tint)));
        let tint = tint.map(|tint| Colour::try_from(tint.to_owned())).transpose();
        let tint = tint.map_err(|error| WorldError::Invalid(format!("in the icon {name:?}, {error}")))?;
        let marks = find(glyphs, glyph)?;
        for mark in marks {
            mark.paint(tint.filter(|_| mark.0.0 == marks[0].0.0).unwrap_or(mark.0), &mut pixels);
        }
    }
    let bgra = |pixel: &Vec4| {
        let [r, g, b] = (pixel.truncate() / pixel.w).as_u8vec3().into();
        [b, g, r, (pixel.w * 255.0) as u8]
    };
    Ok(square(SIDE, (PixelFormat::A8R8G8B8, pixels.iter().flat_map(bgra).collect())))
}

impl Mark {
    fn paint(&self, Colour(colour): Colour, pixels: &mut [Vec4]) {
        let Self(_, radius, numbers) = self;
        let corners: Vec<Vec2> = numbers.chunks_exact(2).map(Vec2::from_slice).collect();
        let reach = radius.abs() + HALF_RING + OUTLINE;
        let first = (corners.iter().fold(Vec2::MAX, |least, &corner| least.min(corner)) - reach).as_uvec2();
        let last = (corners.iter().fold(Vec2::MIN, |most, &corner| most.max(corner)) + reach).as_uvec2();
        let last = last.min(UVec2::splat(SIDE as u32 - 1));
        for y in first.y..=last.y {
            // Light falls from above.
            let light = 1.2 - 0.45 * (y - first.y) as f32 / (last.y - first.y + 1) as f32;
            let lit = (U8Vec3::from(colour).as_vec3() * light).min(Vec3::splat(255.0));
            for x in first.x..=last.x {
                let away = distance(&corners, Vec2::new(x as f32 + 0.5, y as f32 + 0.5));
                let outside = if *radius < 0.0 { (away + radius).abs() - HALF_RING } else { away - radius };
                let [inked, filled] = [outside - OUTLINE, outside].map(|beyond| (0.5 - beyond).clamp(0.0, 1.0));
                let pixel = &mut pixels[y as usize * SIDE + x as usize];
                *pixel = pixel.lerp(INK.lerp(lit, filled).extend(1.0), inked);
            }
        }
    }
}

/// From a point to a polygon's edge; negative inside it.
fn distance(corners: &[Vec2], point: Vec2) -> f32 {
    let (mut nearest, mut sign) = (f32::MAX, 1.0);
    for (&from, &to) in corners.iter().zip(corners.iter().cycle().skip(1)) {
        let (edge, offset) = (to - from, point - from);
        let along = (offset.dot(edge) / edge.length_squared().max(f32::EPSILON)).clamp(0.0, 1.0);
        nearest = nearest.min(offset.distance_squared(edge * along));
        if (from.y > point.y) != (to.y > point.y) && offset.x < edge.x * offset.y / edge.y {
            sign = -sign;
        }
    }
    sign * nearest.sqrt()
}
