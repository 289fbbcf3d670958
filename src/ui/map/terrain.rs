//! Draws the whole world from its landblocks: a pixel for each point of their grids.

use glam::{IVec2, Vec2, Vec3};
use image::{Rgba, RgbaImage};

use super::chart::{Extent, opaque};
use crate::content::Library;
use crate::dat::{Landblock, LandblockInfo, SurfaceTexture, TerrainTexture, Texture};
use crate::geometry::terrain::{Cover, POINTS_PER_SIDE, ROAD};
use crate::space::{BLOCK_SIZE, CELL_SIZE, CELLS_PER_SIDE, LandblockId};

/// Slopes are lit from the north-west, as on paper maps.
const LIGHT: Vec3 = Vec3::new(-0.5, 0.5, 0.7);
/// Slopes are drawn this much steeper than they are.
const RELIEF: f32 = 1.6;

pub struct Survey {
    pub picture: RgbaImage,
    pub extent: Extent,
    /// In metres from the world's corner.
    pub buildings: Vec<Vec2>,
}

/// `None` if the files hold no open country.
pub fn survey(library: &Library) -> Option<Survey> {
    let exists = |id: &LandblockId| library.dats().contains::<Landblock>(*id);
    // One with no neighbour only carries a dungeon, and would stretch the map to no purpose.
    let has_neighbour = |id: &LandblockId| id.within(1).any(|other| other != *id && exists(&other));
    let blocks: Vec<_> = (0..=u16::MAX).map(LandblockId).filter(exists).filter(has_neighbour).collect();
    let corners = Extent::around(blocks.iter().map(|id| id.coords().as_vec2()))?;
    let (first, count) = (corners.south_west.as_ivec2(), corners.size().as_ivec2() + 1);
    let size = (count * CELLS_PER_SIDE).as_uvec2();
    // A grid point lies in the middle of its pixel.
    let south_west = corners.south_west * BLOCK_SIZE - CELL_SIZE / 2.0;
    let extent = Extent { south_west, north_east: south_west + count.as_vec2() * BLOCK_SIZE };

    let (mut picture, mut buildings, inks) = (RgbaImage::new(size.x, size.y), Vec::new(), inks(library));
    for (id, block) in blocks.into_iter().filter_map(|id| Some((id, library.dats().read::<Landblock>(id).ok()?))) {
        for point in (0..CELLS_PER_SIDE).flat_map(|x| (0..CELLS_PER_SIDE).map(move |y| IVec2::new(x, y))) {
            let at = ((id.coords() - first) * CELLS_PER_SIDE + point).as_uvec2();
            picture.put_pixel(at.x, size.y - 1 - at.y, colour_at(&block, point, &library.region().land.heights, &inks));
        }
        let info = block.has_info.then(|| library.dats().read::<LandblockInfo>(id).ok()).flatten();
        let places = info.iter().flat_map(|info| &info.buildings).map(|building| building.frame.origin.truncate());
        buildings.extend(places.map(|place| id.coords().as_vec2() * BLOCK_SIZE + place));
    }
    Some(Survey { picture, extent, buildings })
}

fn colour_at(block: &Landblock, point: IVec2, heights: &[f32; 256], inks: &Inks) -> Rgba<u8> {
    let index = |at: IVec2| at.x as usize * POINTS_PER_SIDE + at.y as usize;
    let height = |at| heights[usize::from(block.heights[index(at)])];
    let fall = |step| RELIEF * (height(point) - height(point + step));
    let normal = Vec3::new(fall(IVec2::X), fall(IVec2::Y), CELL_SIZE).normalize_or(Vec3::Z);
    let cover = Cover(block.terrain[index(point)].0);
    let ink = inks[if cover.road() != 0 { ROAD as usize } else { cover.kind().into() }];
    let light = if cover.is_water() { 1.0 } else { 0.4 + normal.dot(LIGHT).max(0.0) };
    opaque(ink * light)
}

/// By terrain type, with the road last. Channels run to 255.
type Inks = [Vec3; ROAD as usize + 1];

/// The mean of each ground texture, so that the map looks like the world whatever its files are.
fn inks(library: &Library) -> Inks {
    let mean = |paint: &TerrainTexture| {
        // The last image is the smallest.
        let images = &library.record::<SurfaceTexture>(paint.texture).ok()?.images;
        let image = images.iter().rev().find_map(|&id| library.dats().read::<Texture>(id).ok()?.to_rgba(&[]).ok())?;
        let samples = || image.pixels().step_by(7).map(|pixel| Vec3::from([0, 1, 2].map(|i| f32::from(pixel[i]))));
        Some(samples().sum::<Vec3>() / samples().count() as f32)
    };
    let paints = &library.region().blending.textures;
    std::array::from_fn(|kind| {
        paints.iter().find(|paint| paint.terrain_type as usize == kind).and_then(mean).unwrap_or(Vec3::splat(110.0))
    })
}
