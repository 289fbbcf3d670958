//! Chooses the textures and blend masks of each square of terrain, as the original does.

use std::sync::Arc;

use arrayvec::ArrayVec;
use glam::{IVec2, Vec3};

use super::Assets;
use super::texture::{Source, Texture};
use crate::dat::{AlphaMap, TerrainBlending};
use crate::geometry::terrain::{CORNERS, Cover, ROAD, Terrain, diagonal_rises};
use crate::render::gpu::Lease;
use crate::render::gpu::layout::{Coat, Shading, Square, State, snorm};
use crate::render::gpu::memory::SizeClass;
use crate::space::{CELL_SIZE, CELLS_PER_SIDE, CellId};

use super::Run;

/// The region's terrain textures, all in one array.
pub struct Ground {
    /// Draws one square.
    pub run: Run,
    /// The detail texture. The first terrain type's serves for all.
    grain: Option<Coat>,
    painting: Painting,
    _held: (Lease, Vec<Arc<Texture>>),
}

#[derive(Default)]
struct Painting {
    paints: Vec<Paint>,
    corner_masks: Vec<Mask>,
    side_masks: Vec<Mask>,
    road_masks: Vec<Mask>,
}

#[derive(Clone, Copy, Default)]
struct Paint {
    kind: u32,
    layer: u32,
    tiling: u32,
}

struct Mask {
    /// The corners where it lets the paint through: 1, 2, 4 and 8, anticlockwise from the south-west.
    corners: u32,
    layer: u32,
}

impl Assets {
    pub(super) fn ground(&self) -> Option<&Ground> {
        self.ground.get_or_init(|| self.build_ground(&self.library.region().blending)).as_ref()
    }

    /// `None` also until the terrain has been asked for.
    pub fn grain(&self) -> Option<Coat> {
        self.ground.get()?.as_ref()?.grain
    }

    fn build_ground(&self, blending: &TerrainBlending) -> Option<Ground> {
        let sides = blending.textures.iter().filter_map(|paint| self.best_image(paint.texture).ok());
        let class = SizeClass::holding(sides.map(|image| image.width.max(image.height)).max().unwrap_or(0));
        let mut held = Vec::new();
        let mut layer = |id| {
            held.push(self.texture(Source::Ground { id, class })?);
            held.last().map(|texture| texture.layer())
        };
        let paints = (blending.textures.iter())
            .filter_map(|paint| {
                Some(Paint { kind: paint.terrain_type, layer: layer(paint.texture)?, tiling: paint.tiling })
            })
            .collect();
        let [corner_masks, side_masks, road_masks] = [&blending.corner_maps, &blending.side_maps, &blending.road_maps]
            .map(|maps| {
                maps.iter()
                    .filter_map(|map: &AlphaMap| Some(Mask { corners: map.code, layer: layer(map.texture)? }))
                    .collect()
            });
        let detailed = blending.textures.first().filter(|paint| self.best_image(paint.detail_texture).is_ok());
        let grain = detailed.and_then(|paint| Some(Coat::new(layer(paint.detail_texture)?, paint.detail_tiling, 0, 0)));
        let indices = self.or_report("the terrain", self.memory.indices.add(&[0, 1, 2, 3, 4, 5]))?;
        let state = State { shading: Shading::Solid, class };
        Some(Ground {
            run: Run { state, blended: false, first_index: indices.start(), index_count: 6, base_vertex: 0 },
            grain,
            painting: Painting { paints, corner_masks, side_masks, road_masks },
            _held: (indices, held),
        })
    }
}

impl Ground {
    /// `beyond` gives the height of a grid point that lies one step outside the landblock.
    pub fn squares(&self, terrain: &Terrain, beyond: impl Fn(IVec2) -> Option<f32>) -> Vec<Square> {
        let square = |cell: CellId| {
            let points = CORNERS.map(|corner| cell.local_coords() + corner);
            let painted = self.painting.coats(points.map(|point| terrain.cover(point)));
            let mut coats = [Coat::default(); 6];
            coats[..painted.len()].copy_from_slice(&painted);
            Square {
                heights: points.map(|point| terrain.point(point).z),
                normals: points.map(|point| snorm(normal_at(terrain, point, &beyond))).map(|[x, y, z]| [x, y, z, 0]),
                coords: cell.coords().to_array().map(|n| n as u16),
                rising: diagonal_rises(cell.coords()).into(),
                coat_count: painted.len() as u16,
                coats,
            }
        };
        (1..=(CELLS_PER_SIDE * CELLS_PER_SIDE) as u16).map(|index| square(terrain.block().cell(index))).collect()
    }
}

/// From the points on either side, even across a landblock's edge, so that the light has no seams.
fn normal_at(terrain: &Terrain, point: IVec2, beyond: impl Fn(IVec2) -> Option<f32>) -> Vec3 {
    let height = |at: IVec2| match at.min_element() >= 0 && at.max_element() <= CELLS_PER_SIDE {
        true => terrain.point(at).z,
        false => beyond(at).unwrap_or(terrain.point(point).z),
    };
    let fall = |step| height(point - step) - height(point + step);
    Vec3::new(fall(IVec2::X), fall(IVec2::Y), 2.0 * CELL_SIZE).normalize_or(Vec3::Z)
}

impl Painting {
    fn coats(&self, covers: [Cover; 4]) -> ArrayVec<Coat, 6> {
        let roads = (0..4).filter(|&corner| covers[corner].road() != 0).map(|corner| 1 << corner).sum();
        let (base, overlays) =
            if roads == 0xF { (ROAD, ArrayVec::new()) } else { layers(covers.map(|c| c.kind().into())) };
        let choice = variation(covers);
        let coat = |kind: u32, (mask, turns)| {
            // The original falls back on the first texture.
            let paint = self.paints.iter().find(|paint| paint.kind == kind).or(self.paints.first());
            let Paint { layer, tiling, .. } = paint.copied().unwrap_or_default();
            Coat::new(layer, tiling, mask, turns)
                .wet(covers.iter().any(|c| c.is_water() && kind == u32::from(c.kind())))
        };
        let mut coats = ArrayVec::new();
        coats.push(coat(base, (0, 0)));
        for (kind, corners) in overlays {
            let masks = if corners.is_power_of_two() { &self.corner_masks } else { &self.side_masks };
            coats.extend(fit(masks, choice, corners).map(|mask| coat(kind, mask)));
        }
        coats.extend(
            road_pieces(roads).filter_map(|piece| fit(&self.road_masks, choice, piece)).map(|mask| coat(ROAD, mask)),
        );
        coats
    }
}

/// The base terrain type, and the others with the corners that each covers.
fn layers(kinds: [u32; 4]) -> (u32, ArrayVec<(u32, u32), 3>) {
    let base =
        (0..4).find(|&corner| kinds[corner + 1..].contains(&kinds[corner])).map_or(kinds[0], |corner| kinds[corner]);
    let mut overlays = ArrayVec::<(u32, u32), 3>::new();
    for (corner, kind) in kinds.into_iter().enumerate().filter(|&(_, kind)| kind != base) {
        match overlays.last_mut() {
            Some((last, corners)) if *last == kind && *corners << 1 == 1 << corner => *corners |= 1 << corner,
            _ => overlays.push((kind, 1 << corner)),
        }
    }
    (base, overlays)
}

/// Three road corners need a mask for each of their two sides. Four fill the square and need none.
fn road_pieces(roads: u32) -> impl Iterator<Item = u32> {
    let sides = [3, 6, 9, 12].into_iter().filter(move |side| roads.count_ones() == 3 && roads & side == *side);
    sides.chain(matches!(roads.count_ones(), 1 | 2).then_some(roads))
}

/// The hash, as a fraction of 2^32, that picks among masks of the same shape.
fn variation(covers: [Cover; 4]) -> u32 {
    let pack = |(corner, cover): (u32, Cover)| {
        u32::from(cover.kind()) << (15 - 5 * corner) | u32::from(cover.road()) << (26 - 2 * corner)
    };
    let code = 1 << 28 | (0..).zip(covers).map(pack).sum::<u32>();
    code.wrapping_mul(1_379_576_222).wrapping_sub(1_372_186_442)
}

/// The layer of the first mask, from the chosen one on, that can be turned to cover `corners`, and the turns it needs.
fn fit(masks: &[Mask], choice: u32, corners: u32) -> Option<(u32, u32)> {
    let first = ((u64::from(choice) * masks.len() as u64) >> 32) as usize;
    masks.iter().cycle().skip(first).take(masks.len()).find_map(|mask| {
        let turned = |turns: u32| (mask.corners << turns | mask.corners >> (4 - turns)) & 0xF;
        (0..4).find(|&turns| turned(turns) == corners).map(|turns| (mask.layer, turns))
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_first_repeated_type_is_the_base_and_neighbours_share_a_side() {
        let layers = |kinds| (layers(kinds).0, layers(kinds).1.to_vec());
        assert_eq!(layers([5, 5, 5, 5]), (5, vec![]));
        assert_eq!(layers([1, 2, 3, 4]), (1, vec![(2, 2), (3, 4), (4, 8)]));
        assert_eq!(layers([1, 2, 3, 2]), (2, vec![(1, 1), (3, 4)]));
        assert_eq!(layers([1, 2, 2, 1]), (1, vec![(2, 6)]));
        assert_eq!(layers([1, 2, 1, 2]), (1, vec![(2, 2), (2, 8)]));
    }

    #[test]
    fn roads_use_one_mask_or_two_sides() {
        let pieces = |roads| road_pieces(roads).collect::<Vec<_>>();
        assert_eq!([0, 0x5, 0xD, 0x7, 0xF].map(pieces), [vec![], vec![5], vec![9, 12], vec![3, 6], vec![]]);
    }

    #[test]
    fn a_mask_turns_left_until_it_fits_or_else_the_next_is_tried() {
        let masks = [(9, 10), (10, 11), (8, 12)].map(|(corners, layer)| Mask { corners, layer });
        assert_eq!(fit(&masks, 0, 6), Some((10, 2)));
        assert_eq!(fit(&masks, 0, 1), Some((12, 1)));
        assert_eq!(fit(&masks, u32::MAX, 5), Some((11, 1)));
        assert_eq!(fit(&masks, 0, 7), None);
    }
}
