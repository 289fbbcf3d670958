//! Adds made-up records to the physics world's files. The benchmarks use it too.

use std::collections::BTreeMap;
use std::io::Cursor;
use std::path::Path;
use std::sync::Arc;

use acdream::codec::DataId;
use acdream::content::Library;
use acdream::dat::{self, *};
use glam::{Vec2, Vec3};

pub fn original() -> Dats {
    Dats::open(&Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/data/physics/dats")).unwrap()
}

pub struct Files {
    pub records: BTreeMap<(DatFile, DataId), Vec<u8>>,
    /// The low bits of the last id made up.
    serial: u32,
}

impl Files {
    pub fn new() -> Self {
        let mut records = BTreeMap::new();
        for directory in original().directories() {
            let content = directory.records().filter(|stored| stored.id != DataId(0xFFFF_0001));
            records.extend(content.map(|stored| ((directory.file, stored.id), stored.bytes().unwrap().into_owned())));
        }
        Self { records, serial: 0x2000 }
    }

    pub fn put<T: Record>(&mut self, file: DatFile, id: T::Id, record: &T) {
        self.records.insert((file, T::data_id(id)), dat::encode(id, record).unwrap());
    }

    /// Stores a portal record under a new id with this top byte.
    pub fn add<T: Record<Id = DataId>>(&mut self, type_byte: u32, record: &T) -> DataId {
        self.serial += 1;
        let id = DataId(type_byte << 24 | self.serial);
        self.put(DatFile::Portal, id, record);
        id
    }

    pub fn bytes(&self, file: DatFile) -> Vec<u8> {
        let mut writer = DatWriter::new(file, 1, Cursor::new(Vec::new())).unwrap();
        for ((_, id), bytes) in self.records.iter().filter(|((owner, _), _)| *owner == file) {
            writer.add_raw(*id, bytes).unwrap();
        }
        writer.finish().unwrap().into_inner()
    }

    pub fn library(&self) -> Arc<Library> {
        Arc::new(Library::new(Dats::from_bytes(DatFile::ALL.map(|file| (file, self.bytes(file)))).unwrap()).unwrap())
    }

    /// Returns the id of a `SurfaceTexture` that holds it.
    pub fn texture(&mut self, texture: &Texture) -> DataId {
        let images = vec![self.add(0x06, texture)].into();
        self.add(0x05, &SurfaceTexture { category: 0, kind: 2, images })
    }

    pub fn palette(&mut self, color: impl Fn(usize) -> u32) -> DataId {
        self.add(0x04, &Palette { colors: (0..2048).map(|index| Color::argb(color(index))).collect() })
    }

    /// A surface that is fully lit wherever it is.
    pub fn luminous(&mut self, flags: SurfaceFlags, paint: Paint, translucency: f32) -> DataId {
        self.add(0x08, &Surface { flags, paint, translucency, luminosity: 1.0, diffuse: 1.0 })
    }

    /// Faces take turns among the surfaces.
    pub fn model(&mut self, faces: &[[Vec3; 4]], surfaces: &[DataId], degrade: Option<DataId>) -> DataId {
        let (vertices, polygons) = quads(faces, surfaces.len());
        let drawing = Some(Mesh { polygons, tree: BspTree::default() });
        self.add(0x01, &GfxObj { surfaces: surfaces.to_vec().into(), vertices, drawing, degrade, ..Default::default() })
    }

    /// Each level is a model, the way that it faces, and its ideal distance.
    pub fn degrade(&mut self, levels: &[(Option<DataId>, Facing, f32)]) -> DataId {
        let level = |&(model, facing, distance)| DegradeLevel {
            model,
            facing,
            min_distance: 0.0,
            ideal_distance: distance,
            max_distance: distance,
        };
        self.add(0x11, &DegradeInfo { levels: levels.iter().map(level).collect() })
    }

    /// A setup with no parts, whose script starts one emitter.
    pub fn fountain(&mut self, emitter: &ParticleEmitter) -> DataId {
        let hook = Hook { direction: HookDirection::BOTH, action: self.spawn(emitter, 0) };
        let script = self.add(0x33, &PhysicsScript { steps: vec![ScriptStep { start: 0.0, hook }].into() });
        self.add(0x02, &Setup { default_script: Some(script), ..Default::default() })
    }

    pub fn spawn(&mut self, emitter: &ParticleEmitter, handle: u32) -> HookAction {
        let particle = ParticleSpawn { emitter: self.add(0x32, emitter), part: u32::MAX, handle, ..Default::default() };
        HookAction::CreateParticle { particle }
    }
}

pub fn image(texture: DataId) -> Paint {
    Paint::Image { texture, palette: None }
}

/// Particles of `model` that rise at `speed` for two seconds, 20 at a time.
pub fn rising(model: DataId, speed: f32) -> ParticleEmitter {
    ParticleEmitter {
        trigger: EmitTrigger::PER_SECOND,
        motion: ParticleMotion::GLOBAL_VELOCITY,
        hardware_model: Some(model),
        birth_rate: 0.1,
        max_particles: 32,
        lifespan: 2.0,
        a: RandomVector { direction: Vec3::Z, min: speed, max: speed },
        start_scale: 1.0,
        final_scale: 1.0,
        ..Default::default()
    }
}

pub fn quads(faces: &[[Vec3; 4]], surface_count: usize) -> (Vec<Vertex>, Vec<Polygon>) {
    let vertices = faces.iter().flat_map(|face| {
        let normal = (face[1] - face[0]).cross(face[2] - face[0]).normalize();
        let uvs = [Vec2::Y, Vec2::ONE, Vec2::X, Vec2::ZERO];
        face.iter().zip(uvs).map(move |(&position, uv)| Vertex { position, normal, uvs: [uv][..].into() })
    });
    let polygons = (0..faces.len() as u16).map(|face| Polygon {
        front_surface: Some(face % surface_count as u16),
        vertices: (4 * face..4 * face + 4).collect(),
        front_uvs: [0; 4][..].into(),
        ..Default::default()
    });
    (vertices.collect(), polygons.collect())
}

/// An upright square about the origin that faces south.
pub fn card(side: f32) -> [Vec3; 4] {
    [(-1.0, -1.0), (1.0, -1.0), (1.0, 1.0), (-1.0, 1.0)].map(|(x, z)| Vec3::new(x, 0.0, z) * side / 2.0)
}

/// The sides of a column that stands on the origin.
pub fn column(sides: u8, radius: f32, height: f32) -> Vec<[Vec3; 4]> {
    let foot = |n: u8| (Vec2::from_angle(std::f32::consts::TAU * f32::from(n) / f32::from(sides)) * radius).extend(0.0);
    (0..sides).map(|n| [foot(n), foot(n + 1), foot(n + 1) + Vec3::Z * height, foot(n) + Vec3::Z * height]).collect()
}
