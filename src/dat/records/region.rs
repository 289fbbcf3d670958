//! The region: what the whole world has in common.

use binrw::binrw;
use serde::{Deserialize, Serialize};

use super::landblock::as_list;
use super::{Calendar, Sky};
use crate::codec::DataId;
use crate::dat::layout::{Color, List, PaddedText, bit_if};

const AMBIENCE: u32 = 0x1;
const SCENES: u32 = 0x2;
/// Written, but the terrain is read whether it is set or not.
const TERRAIN: u32 = 0x4;
const SKY: u32 = 0x10;
const MISC: u32 = 0x200;

#[binrw]
#[derive(Debug, Clone, Default, PartialEq, Serialize)]
pub struct Region {
    pub number: u32,
    pub version: u32,
    pub name: PaddedText,
    pub land: Land,
    pub calendar: Calendar,
    #[bw(calc = TERRAIN
        | bit_if(sky.is_some(), SKY)
        | bit_if(ambience.is_some(), AMBIENCE)
        | bit_if(scene_types.is_some(), SCENES)
        | bit_if(misc.is_some(), MISC))]
    parts: u32,
    #[br(if(parts & SKY != 0))]
    pub sky: Option<Sky>,
    #[br(if(parts & AMBIENCE != 0))]
    pub ambience: Option<List<Ambience>>,
    #[br(if(parts & SCENES != 0))]
    pub scene_types: Option<List<SceneType>>,
    pub terrain_types: List<TerrainType>,
    pub blending: TerrainBlending,
    #[br(if(parts & MISC != 0))]
    pub misc: Option<RegionMisc>,
}

impl Region {
    /// By the type and scene bits of a terrain word.
    pub fn scene_type(&self, terrain: u8, scene: u8) -> Option<&SceneType> {
        let index = self.terrain_types.get(usize::from(terrain))?.scene_types.get(usize::from(scene))?;
        self.scene_types.as_ref()?.get(*index as usize)
    }
}

/// The original client reads past all but the heights, and uses constants of its own.
#[binrw]
#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct Land {
    pub blocks: [u32; 2],
    pub cell_size: f32,
    pub cells_per_block: u32,
    pub vertices_per_cell: u32,
    pub max_object_height: f32,
    pub sky_height: f32,
    pub road_width: f32,
    /// In metres, by a landblock's height byte. The steps are not all equal.
    #[serde(serialize_with = "as_list")]
    pub heights: [f32; 256],
}

impl Default for Land {
    /// Retail's grid, with heights in even steps of 2 m.
    fn default() -> Self {
        Self {
            blocks: [255; 2],
            cell_size: 24.0,
            cells_per_block: 8,
            vertices_per_cell: 1,
            max_object_height: 200.0,
            sky_height: 1000.0,
            road_width: 5.0,
            heights: std::array::from_fn(|index| 2.0 * index as f32),
        }
    }
}

#[binrw]
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Ambience {
    pub sound_table: DataId,
    pub sounds: List<AmbientSound>,
}

#[binrw]
#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct AmbientSound {
    /// A key of the sound table.
    pub sound: u32,
    pub volume: f32,
    /// Zero for a steady sound, which starts again at its least interval.
    pub chance: f32,
    /// Seconds between chances.
    pub min_interval: f32,
    pub max_interval: f32,
}

#[binrw]
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct SceneType {
    /// An index into the region's ambience, or -1.
    pub ambience: i32,
    pub scenes: List<DataId>,
}

#[binrw]
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct TerrainType {
    pub name: PaddedText,
    /// On maps.
    pub color: Color,
    /// Indices into the region's scene types; `u32::MAX` for none.
    pub scene_types: List<u32>,
}

/// The textures of the ground, and the masks that blend them. Every id is of a surface texture.
#[binrw]
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct TerrainBlending {
    #[br(assert(technique != 1, "terrain coloured by shifting palettes is not supported"))]
    #[bw(calc = 0)]
    technique: u32,
    pub texture_size: u32,
    pub corner_maps: List<AlphaMap>,
    pub side_maps: List<AlphaMap>,
    pub road_maps: List<AlphaMap>,
    pub textures: List<TerrainTexture>,
}

#[binrw]
#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct AlphaMap {
    /// The corners that it covers: 1 south-west, 2 south-east, 4 north-east, 8 north-west.
    pub code: u32,
    pub texture: DataId,
}

#[binrw]
#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct TerrainTexture {
    /// 32 is the road.
    pub terrain_type: u32,
    pub texture: DataId,
    pub tiling: u32,
    pub max_brightness: u32,
    pub min_brightness: u32,
    pub max_saturation: u32,
    pub min_saturation: u32,
    pub max_hue: u32,
    pub min_hue: u32,
    pub detail_tiling: u32,
    pub detail_texture: DataId,
}

#[binrw]
#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct RegionMisc {
    pub version: u32,
    /// The picture of the world.
    pub map: DataId,
    pub test_map: DataId,
    pub test_map_size: u32,
    pub clear_cell: DataId,
    pub clear_monster: DataId,
}
