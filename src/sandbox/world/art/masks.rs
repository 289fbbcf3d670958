//! The masks that blend one kind of ground, or a road, over another. Opacity 0 shows the overlay.

use glam::Vec2;

use super::canvas::Canvas;
use super::pixels::{Format, store};
use super::{add_texture, square};
use crate::dat::{AlphaMap, TerrainBlending};
use crate::sandbox::world::WorldError;
use crate::sandbox::world::catalog::Catalog;
use crate::sandbox::world::description::Colour;
use crate::sandbox::world::noise::{Noise, ease, seeded};

const SIDE: usize = 128;
/// Half a road's width, as a part of a 24 m square.
const ROAD: f32 = 0.135;

// The corners of a square that an overlay covers. North-west is the top left of a mask.
const SOUTH_WEST: u32 = 1;
const SOUTH_EAST: u32 = 2;
const NORTH_WEST: u32 = 8;

/// Fills in the masks, in the numbers that the original has.
pub fn add_blend_masks(catalog: &mut Catalog, noise: &Noise) -> Result<TerrainBlending, WorldError> {
    let mut random = seeded("masks");
    // `beyond` says how far a point is outside the overlay, and `softness` how wide and ragged its edge is.
    let mut mask = |name: &str, code: u32, softness: f32, beyond: fn(Vec2) -> f32| {
        let (mut canvas, start) = (Canvas::new(SIDE), Vec2::new(random.f32(), random.f32()));
        canvas.each(|at, pixel| {
            // Masks meet in every rotation, so their raggedness has to die away at the edges.
            let ragged = noise.at(at + start) * ease(0.0, 0.12, at.min(1.0 - at).min_element());
            pixel.opacity = ease(-softness, softness, beyond(at) + 2.5 * softness * ragged);
        });
        let image = square(SIDE, store(&canvas, Format::LandscapeAlpha, &[Colour([0; 3])], 0)?);
        Ok::<_, WorldError>(AlphaMap { code, texture: add_texture(catalog, name, &image, None)? })
    };
    let corners = (0..4).map(|n| mask(&format!("corner mask {n}"), NORTH_WEST, 0.16, |at| at.length() - 0.5));
    let corner_maps = corners.collect::<Result<_, _>>()?;
    let side_maps = vec![mask("side mask", NORTH_WEST | SOUTH_WEST, 0.16, |at| at.x - 0.5)?];
    let road_maps = vec![
        mask("road along", NORTH_WEST | SOUTH_WEST, 0.025, |at| at.x - ROAD)?,
        mask("road across", NORTH_WEST | SOUTH_EAST, 0.025, |at| (at.x - at.y).abs() - ROAD)?,
        mask("road end", NORTH_WEST, 0.025, |at| at.x + at.y - ROAD)?,
    ];
    Ok(TerrainBlending {
        texture_size: 1024,
        corner_maps,
        side_maps: side_maps.into(),
        road_maps: road_maps.into(),
        ..TerrainBlending::default()
    })
}
