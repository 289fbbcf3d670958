//! Draws small frames of a world that is repainted so that each pixel tells what it shows.

use std::sync::Arc;

use acdream::codec::{Appearance, DataId, ObjectId};
use acdream::content::{Library, Model};
use acdream::dat::{Color, DatFile, Paint, PixelFormat, Region, SurfaceFlags, Texture};
use acdream::probe::Probes;
use acdream::render::{Capture, Gpu, Object, Renderer, Scene, Settings, Viewpoint, time_of_day};
use acdream::space::{CellId, Frame, Position};
use glam::{Quat, UVec2, Vec2, Vec3};
use image::RgbImage;

use super::kit::{Files, original};
use crate::support::data;

pub const SIZE: UVec2 = UVec2::new(128, 96);
pub const SETTINGS: Settings = Settings {
    view_distance: 2,
    samples: 1,
    anisotropy: 1,
    field_of_view: 60.0,
    indoor_ambient: 0.35,
    fine_ground: false,
    culling: true,
};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Shows {
    Sky,
    Ground,
    /// Nothing at all was drawn.
    Hole,
    /// A surface made by `marker`, with its number.
    Marker(u8),
    /// A wall, a building or a static object.
    Other,
}

pub fn shows(image: &RgbImage, x: u32, y: u32) -> Shows {
    match image.get_pixel(x, y).0 {
        [0, 0, 0] => Shows::Hole,
        [0, 0, 255] => Shows::Sky,
        [0, 1..=255, _] => Shows::Ground,
        [255, number, 0] => Shows::Marker(number),
        _ => Shows::Other,
    }
}

pub fn pixels(image: &RgbImage, kind: Shows) -> impl Iterator<Item = Vec2> {
    let matching = image.enumerate_pixels().filter(move |&(x, y, _)| shows(image, x, y) == kind);
    matching.map(|(x, y, _)| UVec2::new(x, y).as_vec2() + 0.5)
}

pub fn count(image: &RgbImage, kind: Shows) -> usize {
    pixels(image, kind).count()
}

/// How many pixels show the bright squares of a placeholder.
pub fn magenta(image: &RgbImage) -> usize {
    image.pixels().filter(|pixel| pixel[0] > 200 && pixel[1] == 0 && pixel[2] > 200).count()
}

/// Texels are ARGB.
pub fn strip(texels: &[u32]) -> Texture {
    let data = texels.iter().flat_map(|texel| texel.to_le_bytes()).collect();
    Texture { width: texels.len() as u32, height: 1, format: PixelFormat::A8R8G8B8, data, ..Default::default() }
}

/// The physics world with a plain blue sky, green ground, no fog of its own and no scenery.
pub fn plain_world() -> Files {
    let mut files = Files::new();
    let mut region: Region = original().read(Region::ID).unwrap();
    let green = files.texture(&strip(&[0xFF00_FF00]));
    region.blending.textures.iter_mut().for_each(|paint| paint.texture = green);
    region.scene_types.iter_mut().flat_map(|types| types.iter_mut()).for_each(|scenes| scenes.scenes.clear());
    for group in region.sky.as_mut().unwrap().day_groups.iter_mut() {
        group.objects.clear();
        group.keyframes.iter_mut().for_each(|key| (key.fog_mode, key.fog_color) = (0, Color::argb(0xFF00_00FF)));
    }
    files.put(DatFile::Portal, Region::ID, &region);
    files
}

/// A surface that shows as `Shows::Marker(number)` in any light.
pub fn marker(files: &mut Files, number: u8) -> DataId {
    files.luminous(SurfaceFlags::SOLID, Paint::Color(Color::argb(0xFFFF_0000 | u32::from(number) << 8)), 0.0)
}

/// Where ACE's physics took the feet of a walker, in each case whose description passes `wanted`.
pub fn walks(wanted: impl Fn(&str) -> bool) -> Vec<Position> {
    let cases = std::fs::read_to_string(data("physics/walk.jsonl")).unwrap();
    let cases = cases.lines().map(|line| serde_json::from_str::<serde_json::Value>(line).unwrap());
    let cases = cases.filter(|case| wanted(case["about"].as_str().unwrap()) && case["input"]["setup"] == "0x02000001");
    cases
        .flat_map(|mut case| serde_json::from_value::<Vec<Position>>(case["expect"]["ticks"].take()).unwrap())
        .collect()
}

pub fn at(cell: u32, origin: [f32; 3]) -> Position {
    Position::new(CellId(cell), origin.into(), Quat::IDENTITY)
}

pub fn view(cell: u32, eye: [f32; 3], target: [f32; 3]) -> Viewpoint {
    Viewpoint::new(CellId(cell), eye.into(), target.into())
}

/// Owns what an `Object` borrows.
#[derive(Clone)]
pub struct Thing {
    pub model: Arc<Model>,
    pub appearance: Arc<Appearance>,
    pub position: Position,
    pub scale: f32,
    pub translucency: f32,
    /// Moves every part from its rest.
    pub lift: Vec3,
}

pub struct Rig {
    pub library: Arc<Library>,
    pub gpu: Gpu,
    pub renderer: Renderer,
    /// Each has its index for an id.
    pub things: Vec<Thing>,
    pub time: f64,
}

impl Rig {
    pub fn new(files: &Files, settings: Settings) -> Self {
        let (gpu, library) = (Gpu::headless().unwrap(), files.library());
        let renderer =
            Renderer::new(&gpu, library.clone(), wgpu::TextureFormat::Rgba8Unorm, settings, Probes::default());
        Self { time: time_of_day(&library.region().calendar, 0.5), library, gpu, renderer, things: Vec::new() }
    }

    pub fn place(&mut self, model: DataId, position: Position) -> &mut Thing {
        let model = self.library.model(model).unwrap();
        self.things.push_mut(Thing {
            model,
            appearance: Arc::default(),
            position,
            scale: 1.0,
            translucency: 0.0,
            lift: Vec3::ZERO,
        })
    }

    pub fn look(&mut self, viewpoint: Viewpoint) -> RgbImage {
        self.capture(SIZE, &Scene::new(viewpoint, self.time)).image
    }

    pub fn capture(&mut self, size: UVec2, scene: &Scene) -> Capture {
        let objects = || {
            (0..).zip(&self.things).map(|(id, Thing { model, appearance, position, scale, translucency, lift })| {
                Object {
                    id: ObjectId(id),
                    model,
                    appearance,
                    position: *position,
                    scale: *scale,
                    translucency: *translucency,
                    pose: |part: usize| Frame::at(*lift).then(&model.parts[part].rest),
                }
            })
        };
        self.renderer.capture(size, scene, objects).unwrap()
    }
}
