//! The data that shaders read. Each type and constant has its twin in `shaders/`.

use bytemuck::{Pod, Zeroable};
use glam::{Affine3A, Mat3A, Mat4, Vec2, Vec3, Vec4};
use wgpu::{VertexBufferLayout, VertexStepMode, vertex_attr_array};

use super::memory::SizeClass;
use crate::render::view::Lens;
use crate::space::{Frame, LandblockId};

/// A vertex carries its whole material, so that faces with different textures of one size share a draw.
#[repr(C)]
#[derive(Debug, Clone, Copy, Default, Pod, Zeroable)]
pub struct Vertex {
    pub position: [f32; 3],
    pub uv: [f32; 2],
    pub normal: [i8; 3],
    /// The degrade table's mode: 2 faces the viewer, and 3 to 5 turn about X, Y and Z.
    pub facing: u8,
    pub finish: Finish,
}

/// How a face is coloured.
#[repr(C)]
#[derive(Debug, Clone, Copy, Default, Pod, Zeroable)]
pub struct Finish {
    /// Multiplies the texture. Alpha is the opacity.
    pub tint: [u8; 4],
    pub layer: u16,
    pub traits: Traits,
    pub luminosity: u8,
    /// The size in texels of a texture of palette indices, which fills only a corner of its layer.
    pub extent: [u16; 2],
}

#[repr(transparent)]
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Pod, Zeroable)]
pub struct Traits(u8);

bitflags::bitflags! {
    impl Traits: u8 {
        /// The texture does not repeat.
        const CLAMPED = 1;
        const ADDITIVE = 2;
        /// The texture's alpha weights the blend.
        const ALPHA = 4;
        const INVERSE_ALPHA = 8;
        /// Texels with an alpha under 100/255 are not drawn.
        const LOW_CUTOFF = 16;
        /// Texels with an alpha under 200/255 are not drawn.
        const HIGH_CUTOFF = 32;
        /// Palette indices 0 to 7 are transparent.
        const HOLES = 64;
    }
}

/// One copy of a mesh.
#[repr(C)]
#[derive(Debug, Clone, Copy, Pod, Zeroable)]
pub struct Instance {
    /// From the mesh to the landblock, by rows.
    rows: [[f32; 4]; 3],
    /// Indoors, the pixels that it may touch: left, top, right, bottom.
    pub clip: [u16; 4],
    block: [u8; 2],
    pub role: Role,
    _padding: u8,
    pub opacity: u8,
    /// Replaces the surfaces' own luminosity, unless 0.
    pub luminosity: u8,
    pub diffuse: u8,
    /// Added to the light.
    pub glow: u8,
    /// Added to texture coordinates, in 65,535ths.
    pub scroll: [u16; 2],
    pub lamps: LampRange,
    /// The first of its colours, if it is recoloured.
    pub palette: u32,
}

impl Instance {
    #[inline]
    pub fn new(block: LandblockId, transform: &Affine3A) -> Self {
        Self { block: block.0.to_be_bytes(), opacity: u8::MAX, diffuse: u8::MAX, ..Self::zeroed() }.moved(transform)
    }

    #[inline]
    pub fn moved(mut self, transform: &Affine3A) -> Self {
        let rows = Mat4::from(*transform).transpose();
        self.rows = [rows.x_axis.into(), rows.y_axis.into(), rows.z_axis.into()];
        self
    }

    /// `rows` is the transpose of its rotation and scale.
    #[inline]
    pub fn place_rows(&mut self, rows: Mat3A, origin: Vec3) {
        let Mat3A { x_axis, y_axis, z_axis } = rows;
        self.rows = [x_axis.extend(origin.x).into(), y_axis.extend(origin.y).into(), z_axis.extend(origin.z).into()];
    }
}

#[repr(transparent)]
#[derive(Debug, Clone, Copy, PartialEq, Eq, Pod, Zeroable)]
pub struct Role(u8);

impl Role {
    /// Takes the light that the original bakes into a cell's walls. The default, 0, is any other object.
    pub const WALLS: Self = Self(1);
    /// Centred on the eye and behind everything.
    pub const SKY: Self = Self(2);
    /// Centred on the eye and in front of everything outdoors.
    pub const WEATHER: Self = Self(3);
}

/// The lamps that shine on an instance.
#[repr(transparent)]
#[derive(Debug, Clone, Copy, Default, Pod, Zeroable)]
pub struct LampRange(u32);

impl LampRange {
    pub const MOST: usize = 15;

    pub fn new(first: u32, count: usize) -> Self {
        Self(first << 4 | count.min(Self::MOST) as u32)
    }
}

/// A point light.
#[repr(C)]
#[derive(Debug, Clone, Copy, Default, Pod, Zeroable)]
pub struct Lamp {
    pub position: Vec3,
    pub falloff: f32,
    pub color: Vec3,
    pub intensity: f32,
}

impl Lamp {
    /// How far its light reaches, in metres.
    pub fn range(&self) -> f32 {
        1.5 * self.falloff
    }

    /// As the parent of the frame that it is in sees it.
    pub fn placed(&self, frame: &Frame) -> Self {
        Self { position: frame.to_parent(self.position), ..*self }
    }
}

/// One cell of terrain. Corners run anticlockwise from the south-west.
#[repr(C)]
#[derive(Debug, Clone, Copy, Pod, Zeroable)]
pub struct Square {
    pub heights: [f32; 4],
    pub normals: [[i8; 4]; 4],
    /// World-wide, in cells.
    pub coords: [u16; 2],
    /// 1 if it is cut from south-west to north-east.
    pub rising: u16,
    pub coat_count: u16,
    /// The base texture, then what is painted over it.
    pub coats: [Coat; 6],
}

#[repr(transparent)]
#[derive(Debug, Clone, Copy, Default, Pod, Zeroable)]
pub struct Coat(u32);

impl Coat {
    /// `texture` and `mask` are layers, and the mask is turned anticlockwise by `turns` quarters.
    pub fn new(texture: u32, tiling: u32, mask: u32, turns: u32) -> Self {
        Self(texture | mask << 11 | turns << 22 | tiling.clamp(1, 127) << 25)
    }

    pub fn wet(self, is_water: bool) -> Self {
        Self(self.0 | u32::from(is_water) << 24)
    }
}

/// What holds for a whole frame. Points are in the frame of the viewer's landblock.
#[repr(C)]
#[derive(Debug, Clone, Copy, Default, Pod, Zeroable)]
pub struct Globals {
    /// From offsets from the eye to clip space.
    pub projection: Mat4,
    pub eye: Vec3,
    pub near: f32,
    /// Towards the sun, as long as the sun is bright.
    pub sun: Vec3,
    pub fog_start: f32,
    pub sun_color: Vec3,
    pub fog_end: f32,
    pub fog_color: Vec3,
    /// 0 shows the world and 1 portal space.
    pub veil: f32,
    pub ground_ambient: Vec3,
    /// Drives portal space; wraps now and then.
    pub seconds: f32,
    pub outdoor_ambient: Vec3,
    pub carried_lamp_count: u32,
    pub indoor_ambient: Vec3,
    pub anisotropy: f32,
    pub block: Vec2,
    pub size: Vec2,
    /// The pixels that the selection mark encloses: left, top, right, bottom.
    pub mark: Vec4,
    /// The ground's detail texture, or all zeros for none.
    pub grain: Coat,
    /// 1 if water ripples and shines, and else 0.
    pub ripples: f32,
    pub _padding: [u32; 2],
    /// The viewer's light, then those of moving objects.
    pub carried_lamps: [Lamp; 8],
}

impl Globals {
    /// With no light and no fog.
    pub fn seen_through(lens: &Lens) -> Self {
        Self {
            projection: lens.projection(),
            eye: lens.eye,
            near: Lens::NEAR,
            block: lens.block.coords().as_vec2(),
            size: lens.size.as_vec2(),
            // A GPU need not divide correctly by the largest floats.
            fog_start: 1e30,
            fog_end: 2e30,
            anisotropy: 1.0,
            ..Self::default()
        }
    }

    /// Takes as many lamps as there is room for.
    pub fn carry(&mut self, lamps: impl IntoIterator<Item = Lamp>) {
        for (place, lamp) in self.carried_lamps.iter_mut().zip(lamps) {
            *place = lamp;
            self.carried_lamp_count += 1;
        }
    }
}

/// One draw inside an indirect call.
pub type Command = wgpu::util::DrawIndexedIndirectArgs;

/// How a texel is found and tested.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Shading {
    Solid,
    /// Some texels are left out, which costs the GPU its early depth writes.
    Cutout,
    /// Through the instance's palette.
    Recolored,
}

/// All that must be equal for two draws to share a call.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct State {
    pub shading: Shading,
    pub class: SizeClass,
}

impl State {
    pub const COUNT: usize = 3 * SizeClass::COUNT;

    /// In the order of `index`.
    pub fn all() -> impl Iterator<Item = Self> {
        let with = |shading| SizeClass::all().map(|class| Self { shading, class });
        [Shading::Solid, Shading::Cutout, Shading::Recolored].into_iter().flat_map(with)
    }

    #[inline]
    pub fn index(self) -> usize {
        self.shading as usize * SizeClass::COUNT + self.class.index()
    }

    /// For the passes whose shader can discard anyway, where solid faces need no call of their own.
    #[inline]
    pub fn discarding(self) -> Self {
        Self { shading: self.shading.max(Shading::Cutout), ..self }
    }
}

/// A fraction from 0 to 1 as a byte.
#[inline]
pub fn unorm(fraction: f32) -> u8 {
    (fraction * 255.0 + 0.5) as u8
}

pub fn snorm(direction: Vec3) -> [i8; 3] {
    (direction * 127.0).round().to_array().map(|n| n as i8)
}

const fn buffer<T>(step_mode: VertexStepMode, attributes: &[wgpu::VertexAttribute]) -> Option<VertexBufferLayout<'_>> {
    Some(VertexBufferLayout { array_stride: size_of::<T>() as u64, step_mode, attributes })
}

pub(super) const MESH_BUFFERS: &[Option<VertexBufferLayout>] = &[
    buffer::<Vertex>(
        VertexStepMode::Vertex,
        &vertex_attr_array![0 => Float32x3, 1 => Float32x2, 2 => Sint8x4, 3 => Unorm8x4, 4 => Uint16x4],
    ),
    buffer::<Instance>(
        VertexStepMode::Instance,
        &vertex_attr_array![
            5 => Float32x4, 6 => Float32x4, 7 => Float32x4, 8 => Uint32x2,
            9 => Uint8x4, 10 => Unorm8x4, 11 => Unorm16x2, 12 => Uint32x2,
        ],
    ),
];

pub(super) const GROUND_BUFFERS: &[Option<VertexBufferLayout>] = &[buffer::<Square>(
    VertexStepMode::Instance,
    &vertex_attr_array![0 => Float32x4, 1 => Uint32x4, 2 => Uint16x4, 3 => Uint32x3, 4 => Uint32x3],
)];

pub(super) const DOORWAY_BUFFERS: &[Option<VertexBufferLayout>] =
    &[buffer::<Vec3>(VertexStepMode::Vertex, &vertex_attr_array![0 => Float32x3])];
