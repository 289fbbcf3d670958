//! The region record: the ground's textures, and the scenes that grow on it.

use glam::Vec2;
use serde::Deserialize;

use super::WorldError;
use super::art::Material;
use super::catalog::{Catalog, Type};
use super::description::Description;
use super::land::Ground;
use super::noise::seeded;
use crate::dat::{Land, Region, Scene, SceneObject, SceneType, TerrainBlending, TerrainTexture, TerrainType};
use crate::space::{CELL_SIZE, Frame};

const TERRAIN_TYPES: u8 = 32;
/// How far the game's own hash may move a plant, in metres.
const SCATTER: f32 = 8.0;

/// Tries to grow a model around each land vertex.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Planting {
    model: String,
    count: u32,
    chance: f32,
}

/// The scene bits of a terrain word. 0 is bare ground.
pub fn scene_index(description: &Description, name: &str) -> Result<u8, WorldError> {
    let index = description.scenes.keys().position(|known| known == name);
    index.map(|index| index as u8 + 1).ok_or_else(|| WorldError::Invalid(format!("no scene is named {name:?}")))
}

/// The hash moves all of a vertex's plants along one line, so each try starts from a spot of its own.
fn scene(name: &str, plantings: &[Planting], catalog: &mut Catalog) -> Scene {
    let mut random = seeded(name);
    let tries = plantings.iter().flat_map(|planting| (0..planting.count).map(move |_| planting));
    let objects = tries.map(|planting| SceneObject {
        model: catalog.id(Type::Setup, &planting.model),
        frame: Frame::at(((Vec2::new(random.f32(), random.f32()) - 0.5) * CELL_SIZE - SCATTER / 2.0).extend(0.0)),
        frequency: planting.chance,
        displacement: Vec2::splat(SCATTER),
        min_scale: 0.75,
        max_scale: 1.4,
        max_rotation: 360.0,
        min_slope: 0.7,
        max_slope: 1.1,
        ..SceneObject::default()
    });
    Scene { objects: objects.collect() }
}

/// Completes a region that so far holds only its calendar, sky and sounds, and a `blending` that holds only masks.
pub fn with_ground(
    region: Region,
    description: &Description,
    mut blending: TerrainBlending,
    catalog: &mut Catalog,
) -> Result<Region, WorldError> {
    let mut scene_types = vec![SceneType { ambience: -1, ..SceneType::default() }];
    for (name, plantings) in &description.scenes {
        let scene = scene(name, plantings, catalog);
        scene_types.push(SceneType { ambience: 0, scenes: vec![catalog.add(Type::Scene, name, &scene)?].into() });
    }
    let land = &description.land;
    // Readers index these lists by terrain type, so the types that the island lacks are filled in.
    let ground = |index| land.grounds.iter().find(|(_, ground)| ground.index == index);
    let terrain_types = (0..TERRAIN_TYPES).map(|index| TerrainType {
        name: ground(index).map_or("unused", |(name, _)| name).into(),
        scene_types: (0..scene_types.len() as u32).collect(),
        color: ground(index)
            .and_then(|(_, ground)| description.materials.get(&ground.material))
            .map(Material::colour)
            .unwrap_or_default(),
    });
    for index in 0..=TERRAIN_TYPES {
        let Ground { material, tiling, .. } = ground(index).map_or(&land.road, |(_, ground)| ground);
        let texture = catalog.id(Type::Texture, material);
        blending.textures.push(TerrainTexture {
            terrain_type: index.into(),
            texture,
            tiling: *tiling,
            detail_texture: catalog.id(Type::Texture, "grit"),
            detail_tiling: 12,
            ..TerrainTexture::default()
        });
    }
    let land = Land { heights: land.height_table(), ..Land::default() };
    Ok(Region {
        land,
        terrain_types: terrain_types.collect(),
        scene_types: Some(scene_types.into()),
        blending,
        ..region
    })
}
