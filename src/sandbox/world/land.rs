//! The island's ground: its heights, and what covers them.

use std::collections::{BTreeMap, BTreeSet};

use glam::{IVec2, Vec2, Vec3};
use serde::Deserialize;

use super::WorldError;
use super::description::{Description, find};
use super::noise::{Noise, ease};
use super::region::scene_index;
use crate::dat::{Landblock, TerrainWord};
use crate::geometry::terrain::{Cover, POINTS, POINTS_PER_SIDE, Terrain, height_on};
use crate::space::{BLOCK_SIZE, CELL_SIZE, CELLS_PER_SIDE, Frame, LandblockId, Position};

/// The size, in metres, at which the land's irregularities repeat.
const NOISE_PERIOD: f32 = 1400.0;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Land {
    origin: LandblockId,
    reach: u8,
    heights: Vec<Vec2>,
    sea_level: f32,
    coast: Rise,
    hills: Vec<Rise>,
    levels: Vec<Level>,
    patches: Vec<Patch>,
    sea: Surface,
    beach: Band,
    crag: Band,
    snow: Band,
    roads: Vec<Vec<IVec2>>,
    pub road: Ground,
    pub grounds: BTreeMap<String, Ground>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Ground {
    /// Its terrain type.
    pub index: u8,
    pub material: String,
    pub tiling: u32,
}

#[derive(Deserialize)]
struct Surface {
    ground: String,
    scene: Option<String>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Rise {
    at: Vec2,
    radius: f32,
    height: f32,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Level {
    at: Vec2,
    radius: f32,
    skirt: f32,
    height: f32,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Patch {
    at: Vec2,
    radius: f32,
    #[serde(flatten)]
    surface: Surface,
}

/// Ground that is below or above a height, or steeper than a gradient.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Band {
    below: Option<f32>,
    above: Option<f32>,
    slope: Option<f32>,
    #[serde(flatten)]
    surface: Surface,
}

impl Band {
    fn covers(&self, height: f32, slope: f32) -> bool {
        self.below.is_some_and(|limit| height < limit)
            || self.above.is_some_and(|limit| height > limit)
            || self.slope.is_some_and(|limit| slope > limit)
    }
}

impl Land {
    /// The metres that each height byte stands for.
    pub fn height_table(&self) -> [f32; 256] {
        std::array::from_fn(|byte| {
            let span = self.heights.windows(2).find(|span| byte as f32 <= span[1].x);
            span.map_or(0.0, |span| {
                span[0].y + (span[1].y - span[0].y) * (byte as f32 - span[0].x) / (span[1].x - span[0].x)
            })
        })
    }

    /// `None` at sea.
    fn height(&self, at: Vec2, noise: &Noise) -> Option<f32> {
        let wobble = noise.at(at / NOISE_PERIOD + 8.0);
        let seawards = at.distance(self.coast.at) / self.coast.radius + 0.3 * wobble;
        (seawards < 1.0).then(|| {
            let hills: f32 =
                self.hills.iter().map(|hill| hill.height * ease(hill.radius, 0.0, at.distance(hill.at))).sum();
            let inland = self.coast.height - self.sea_level + hills * (1.0 + 0.45 * wobble) + 14.0 * wobble;
            let natural = self.sea_level + inland.max(0.0) * ease(0.97, 0.6, seawards);
            self.levels.iter().fold(natural, |height, level| {
                height + (level.height - height) * ease(level.radius + level.skirt, level.radius, at.distance(level.at))
            })
        })
    }

    fn surface(&self, at: Vec2, height: f32, noise: &Noise) -> &Surface {
        let rise = |step: Vec2| self.height(at + step * CELL_SIZE, noise).unwrap_or(self.sea_level) - height;
        let slope = Vec2::new(rise(Vec2::X), rise(Vec2::Y)).length() / CELL_SIZE;
        let band = [&self.snow, &self.crag, &self.beach].into_iter().find(|band| band.covers(height, slope));
        let ragged = 1.0 + 0.25 * noise.at(at * 3.0 / NOISE_PERIOD + 8.0);
        let patch = self.patches.iter().rfind(|patch| at.distance(patch.at) < patch.radius * ragged);
        band.map(|band| &band.surface).or(patch.map(|patch| &patch.surface)).unwrap_or(&self.beach.surface)
    }

    /// The vertices that roads pass through, in metres.
    fn road_points(&self) -> BTreeSet<[i32; 2]> {
        let points = |leg: &[IVec2]| {
            let (from, step) = (leg[0], (leg[1] - leg[0]).signum() * CELL_SIZE as i32);
            (0..=from.chebyshev_distance(leg[1]) as i32 / CELL_SIZE as i32).map(move |n| (from + step * n).to_array())
        };
        self.roads.iter().flat_map(|road| road.windows(2)).flat_map(points).collect()
    }
}

/// Where a landblock's vertex lies, in cells from its south-west corner.
pub fn vertex(index: usize) -> IVec2 {
    IVec2::new((index / POINTS_PER_SIDE) as i32, (index % POINTS_PER_SIDE) as i32)
}

pub struct Island {
    origin: LandblockId,
    reach: u8,
    heights: [f32; 256],
    landblocks: BTreeMap<LandblockId, Landblock>,
    sea: Landblock,
    /// The cover of each patch that has scenery.
    greenery: Vec<TerrainWord>,
}

impl Island {
    pub fn new(description: &Description, noise: &Noise) -> Result<Self, WorldError> {
        let land = &description.land;
        let (heights, roads) = (land.height_table(), land.road_points());
        let byte = |height: f32| heights.partition_point(|&known| known < height - 0.01).min(255) as u8;
        let word = |surface: &Surface, is_road: bool| -> Result<_, WorldError> {
            let scene = surface.scene.as_ref().map_or(Ok(0), |scene| scene_index(description, scene))?;
            Ok(TerrainWord::new(is_road.into(), find(&land.grounds, &surface.ground)?.index, scene))
        };
        let sea = Landblock {
            has_info: false,
            terrain: [word(&land.sea, false)?; POINTS],
            heights: [byte(land.sea_level); POINTS],
        };
        let mut landblocks = BTreeMap::new();
        for id in land.origin.within(land.reach) {
            let (mut landblock, corner) = (sea.clone(), (id.coords() - land.origin.coords()) * CELLS_PER_SIDE);
            for index in 0..POINTS {
                let at = (corner + vertex(index)) * CELL_SIZE as i32;
                if let Some(height) = land.height(at.as_vec2(), noise) {
                    landblock.heights[index] = byte(height);
                    landblock.terrain[index] =
                        word(land.surface(at.as_vec2(), height, noise), roads.contains(&at.to_array()))?;
                }
            }
            landblocks.insert(id, landblock);
        }
        let planted = land.patches.iter().filter(|patch| patch.surface.scene.is_some());
        let greenery = planted.map(|patch| word(&patch.surface, false)).collect::<Result<_, _>>()?;
        Ok(Self { origin: land.origin, reach: land.reach, heights, landblocks, sea, greenery })
    }

    /// The landblock that places on the island are measured from.
    pub fn origin(&self) -> LandblockId {
        self.origin
    }

    pub fn metres(&self, height: u8) -> f32 {
        self.heights[usize::from(height)]
    }

    pub fn landblocks(&self) -> &BTreeMap<LandblockId, Landblock> {
        &self.landblocks
    }

    /// The position of a frame that is measured from `block`, and whose height is measured from the ground.
    pub fn drop(&self, block: LandblockId, frame: Frame) -> Result<Position, WorldError> {
        let on_ground = || {
            let mut position = Position { cell: block.cell(1), frame }.to_outdoors()?;
            let (id, at) = (position.cell.landblock(), position.frame.origin);
            let heights = self.landblocks.get(&id)?.heights.map(|byte| self.metres(byte));
            let ground = Terrain::new(id, heights, [Cover::default(); POINTS]).ground(position.cell, at)?;
            position.frame.origin += Vec3::Z * height_on(&ground, at);
            Some(position)
        };
        on_ground().ok_or_else(|| WorldError::Invalid(format!("{} from {block} is off the map", frame.origin)))
    }
}

/// Rolling country for the rest of the map, which rises from the edge of the island's sea.
pub struct Mainland<'a> {
    island: &'a Island,
    noise: Noise,
}

impl<'a> Mainland<'a> {
    pub fn new(island: &'a Island, noise: Noise) -> Self {
        Self { island, noise }
    }

    pub fn landblock(&self, id: LandblockId) -> Landblock {
        let Island { origin, reach, greenery, sea, .. } = self.island;
        let mut landblock = sea.clone();
        for index in 0..POINTS {
            let at = (id.coords() * CELLS_PER_SIDE + vertex(index)).as_vec2() * CELL_SIZE;
            let from_centre = (at / BLOCK_SIZE - origin.coords().as_vec2() - 0.5).abs().max_element();
            let inland = from_centre - f32::from(*reach) - 0.5;
            if inland > 0.01 {
                let rise = 30.0 + 50.0 * self.noise.at(at / (4.0 * NOISE_PERIOD));
                let pick = (self.noise.at(at / (6.0 * NOISE_PERIOD)) + 0.5) * greenery.len() as f32;
                landblock.heights[index] += (rise * ease(0.0, 1.0, inland)) as u8;
                landblock.terrain[index] = greenery[pick as usize % greenery.len()];
            }
        }
        landblock
    }
}
