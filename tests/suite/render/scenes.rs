//! Four heavy scenes, made from 1,000 models and 2,000 textures in the original's formats and in mixed sizes.
//! Tests hold them to a budget of draw calls, and the benchmarks time them.

use std::sync::Arc;

use acdream::codec::{Appearance, DataId, ObjectId, PackedId, PaletteSwap};
use acdream::content::{Library, Model};
use acdream::dat::*;
use acdream::render::{Object, Viewpoint};
use acdream::space::{CellId, Frame, LandblockId, Position, Sphere, rotation_to_heading};
use fastrand::Rng;
use glam::{IVec2, Quat, Vec3};

use super::kit::{Files, card, column, image, quads, rising};

const MODELS: usize = 1000;
const PARTS: usize = 17;
pub const TOWN: LandblockId = LandblockId(0xA9B4);
pub const FOREST: LandblockId = LandblockId(0x5050);
const DUNGEON: LandblockId = LandblockId(0x0010);
const FOUNTAINS: LandblockId = LandblockId(0x2020);
const DUNGEON_SIDE: i32 = 64;

pub struct Scenes {
    pub library: Arc<Library>,
    pub creatures: Vec<(Arc<Model>, Arc<Appearance>, Position)>,
}

impl Scenes {
    pub fn views() -> [(&'static str, Viewpoint); 4] {
        let view = |cell, eye: [f32; 3], target: [f32; 3]| Viewpoint::new(cell, eye.into(), target.into());
        [
            ("town", view(TOWN.cell(0x19), [72.0, 2.0, 99.0], [130.0, 40.0, 94.0])),
            ("forest", view(FOREST.cell(0x24), [100.0, 90.0, 30.0], [300.0, 200.0, 0.0])),
            ("dungeon", view(Self::room(1, 1), [8.0, 9.5, 1.7], [60.0, 25.0, 1.7])),
            ("emitters", view(FOUNTAINS.cell(0x21), [96.0, 2.0, 12.0], [96.0, 50.0, 0.0])),
        ]
    }

    /// The dungeon's room whose middle is so many tens of metres east and north.
    pub fn room(east: i32, north: i32) -> CellId {
        DUNGEON.cell((0x100 + east * DUNGEON_SIDE + north) as u16)
    }

    pub fn build() -> Self {
        let (mut files, mut random) = (Files::new(), Rng::with_seed(7));
        let [base, dye] = [3, 7].map(|n| files.palette(|index| 0xFF00_0000 | (index * n * 0x01_0305) as u32));
        let surfaces: Vec<_> = (0..2 * MODELS).map(|n| surface(&mut files, n, base, &mut random)).collect();
        let models: Vec<_> = surfaces.chunks(2).map(|pair| graded_model(&mut files, pair)).collect();
        forest(&mut files, &models, &mut random);
        dungeon(&mut files, &models, &surfaces, &mut random);
        fountains(&mut files, &mut random);
        let body = Sphere { center: Vec3::Z, radius: 1.0 };
        let setups: Vec<_> = models
            .chunks(PARTS)
            .map(|parts| {
                files.add(0x02, &Setup { parts: parts.into(), spheres: vec![body].into(), ..Default::default() })
            })
            .collect();
        let library = files.library();
        let creatures = (0..200).map(|n: u8| {
            let palettes = vec![PaletteSwap { palette: PackedId(dye), offset: n, length: 24 }];
            let appearance = Appearance { base_palette: PackedId(base), palettes, ..Default::default() };
            let origin = Vec3::new(92.0 + f32::from(n / 10) * 1.5, 10.0 + f32::from(n % 10) * 2.0, 94.0);
            let position = Position::new(TOWN.cell(1), origin, rotation_to_heading(n.into())).to_outdoors().unwrap();
            (library.model(setups[usize::from(n) % setups.len()]).unwrap(), Arc::new(appearance), position)
        });
        Self { creatures: creatures.collect(), library }
    }

    /// The town's creatures, each part of which swings between two poses.
    pub fn objects(&self, time: f64) -> impl Iterator<Item = Object<'_, impl Fn(usize) -> Frame>> {
        let swung = Frame { origin: Vec3::X, rotation: Quat::from_rotation_x(0.6) };
        (0..).zip(&self.creatures).map(move |(id, (model, appearance, position))| {
            let pose = move |part| Frame::at(Vec3::Z * 0.5 * part as f32).blend(&swung, 0.5 * time.fract() as f32);
            Object { id: ObjectId(id), model, appearance, position: *position, scale: 0.2, translucency: 0.0, pose }
        })
    }
}

/// Formats come in about the original's proportions. Sides run from 8 to 1,024, and need not be equal or powers of two.
fn surface(files: &mut Files, number: usize, palette: DataId, random: &mut Rng) -> DataId {
    use PixelFormat as F;
    let formats = [
        (F::INDEX16, 16),
        (F::DXT1, 4),
        (F::INDEX16, 16),
        (F::R8G8B8, 24),
        (F::INDEX16, 16),
        (F::DXT5, 8),
        (F::A8R8G8B8, 32),
    ];
    let (format, bits) = formats[number % formats.len()];
    let width = [(331, 1024), (101, 512), (23, 256), (5, 128), (3, 96), (2, 64), (1, 32)]
        .iter()
        .find(|(n, _)| number.is_multiple_of(*n))
        .unwrap()
        .1;
    let height = width / *random.choice(&[1, 1, 2, 4]).unwrap();
    let run: Vec<_> =
        (0..96).map(|byte| random.u8(..) & if format == F::INDEX16 && byte % 2 == 1 { 7 } else { 255 }).collect();
    let mut data = run.repeat((width * height * bits / 8 / 96 + 1) as usize);
    data.truncate((width * height * bits / 8) as usize);
    let texture = files.texture(&Texture {
        width,
        height,
        format,
        data,
        palette: format.is_paletted().then_some(palette),
        category: 0,
    });
    let flags = match number % 200 {
        7 => SurfaceFlags::IMAGE | SurfaceFlags::ALPHA,
        n if n % 4 == 1 => SurfaceFlags::CLIP_MAP,
        _ => SurfaceFlags::IMAGE,
    };
    files.add(0x08, &Surface { flags, paint: image(texture), translucency: 0.0, luminosity: 0.0, diffuse: 1.0 })
}

/// A model with two levels of detail, that shows at any distance.
fn graded_model(files: &mut Files, surfaces: &[DataId]) -> DataId {
    let [near, far] = [16, 4].map(|sides| Some(files.model(&column(sides, 0.6, 4.0), surfaces, None)));
    let table = files.degrade(&[(near, Facing::FIXED, 60.0), (far, Facing::FIXED, 9999.0)]);
    files.model(&[], surfaces, Some(table))
}

fn flat_block(files: &mut Files, id: LandblockId, info: &LandblockInfo) {
    files.put(
        DatFile::Cell,
        id,
        &Landblock { has_info: true, terrain: [TerrainWord::new(0, 1, 0); 81], heights: [0; 81] },
    );
    files.put(DatFile::Cell, id, info);
}

fn standing(model: DataId, x: f32, y: f32) -> StaticObject {
    StaticObject { model, frame: Frame::at(Vec3::new(x, y, 0.0)) }
}

/// 300 trees of 24 kinds on each landblock, out past the default view distance.
fn forest(files: &mut Files, models: &[DataId], random: &mut Rng) {
    for (id, kinds) in FOREST.within(11).zip(models.chunks(24).cycle()) {
        let trees = (0..300).map(|n| standing(kinds[n % kinds.len()], n as f32 * 0.64, random.f32() * 192.0));
        flat_block(files, id, &LandblockInfo { objects: trees.collect(), ..Default::default() });
    }
}

/// 800 emitters of 20 particles each, with 40 different textures and two kinds of blending.
fn fountains(files: &mut Files, random: &mut Rng) {
    let kinds: Vec<_> = (0..40)
        .map(|n| {
            let side = 16 << (n % 5);
            let data = [random.u8(..), random.u8(..), 255, 120].repeat(side * side);
            let texture = Texture {
                width: side as u32,
                height: side as u32,
                format: PixelFormat::A8R8G8B8,
                data,
                ..Default::default()
            };
            let blend = if n % 2 == 0 { SurfaceFlags::ALPHA } else { SurfaceFlags::ALPHA | SurfaceFlags::ADDITIVE };
            let paint = image(files.texture(&texture));
            let surface = files.luminous(SurfaceFlags::IMAGE | blend, paint, 0.0);
            let sprite = Some(files.model(&[card(0.2)], &[surface], None));
            let table = files.degrade(&[(sprite, Facing::VIEWER, 100.0)]);
            let model = files.model(&[], &[surface], Some(table));
            files.fountain(&ParticleEmitter {
                motion: ParticleMotion::PARABOLIC_LVGA,
                final_translucency: 1.0,
                ..rising(model, 2.0)
            })
        })
        .collect();
    let objects = (0..800)
        .map(|n| standing(*random.choice(&kinds).unwrap(), 76.0 + (n % 40) as f32, 35.0 + 2.0 * (n / 40) as f32));
    flat_block(files, FOUNTAINS, &LandblockInfo { objects: objects.collect(), ..Default::default() });
}

/// A room 10 m square. Its first four polygons are doors 4 m wide, anticlockwise from the north.
fn room_shape() -> CellShape {
    let wall = |turns: u8, from: f32, to: f32| {
        let corners = [(from, 0.0), (to, 0.0), (to, 4.0), (from, 4.0)];
        corners.map(|(x, z)| rotation_to_heading(-90.0 * f32::from(turns)) * Vec3::new(x, 5.0, z))
    };
    let floor = card(10.0).map(|corner| Vec3::new(corner.x, corner.z, 0.0));
    let ceiling = floor.map(|corner| Vec3::new(-corner.x, corner.y, 4.0));
    let walls = [(-2.0, 2.0), (-5.0, -2.0), (2.0, 5.0)]
        .into_iter()
        .flat_map(|(from, to)| (0..4).map(move |turns| wall(turns, from, to)));
    let (vertices, mut polygons) = quads(&walls.chain([floor, ceiling]).collect::<Vec<_>>(), 3);
    polygons[..4].iter_mut().for_each(|door| door.front_surface = None);
    CellShape { vertices, polygons, portals: vec![0, 1, 2, 3], ..Default::default() }
}

/// 4,096 furnished rooms in a grid, each open to all its neighbours.
pub fn dungeon(files: &mut Files, models: &[DataId], surfaces: &[DataId], random: &mut Rng) {
    let environment = files.add(0x0D, &Environment { shapes: [(0, room_shape())].into() });
    let index = |at: IVec2| {
        (at.min_element() >= 0 && at.max_element() < DUNGEON_SIDE).then(|| Scenes::room(at.x, at.y).index())
    };
    for at in (0..DUNGEON_SIDE * DUNGEON_SIDE).map(|n| IVec2::new(n / DUNGEON_SIDE, n % DUNGEON_SIDE)) {
        let (id, middle): (CellId, _) = (DUNGEON.cell(index(at).unwrap()), at.as_vec2() * 10.0);
        let portals = (0..).zip([IVec2::Y, IVec2::NEG_X, IVec2::NEG_Y, IVec2::X]).filter_map(|(polygon, step)| {
            let flags = PortalFlags::EXACT_MATCH | PortalFlags::FACES_OWNER;
            Some(CellPortal { flags, polygon, other_cell: index(at + step)?, other_portal: 0 })
        });
        let objects = [(3.5, 3.5), (-3.5, 3.5), (3.5, -3.5)]
            .map(|(x, y)| standing(*random.choice(models).unwrap(), middle.x + x, middle.y + y));
        let cell = EnvCell {
            id,
            surfaces: (0..3).map(|_| surfaces[2 * random.usize(..models.len())]).collect(),
            environment,
            frame: Frame::at(middle.extend(0.0)),
            portals: portals.collect(),
            objects: objects.into_iter().collect(),
            ..Default::default()
        };
        files.put(DatFile::Cell, id, &cell);
    }
    flat_block(
        files,
        DUNGEON,
        &LandblockInfo { cell_count: (DUNGEON_SIDE * DUNGEON_SIDE) as u32, ..Default::default() },
    );
}
