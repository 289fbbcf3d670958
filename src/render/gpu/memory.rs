//! All that stays on the GPU between frames: a few large buffers, and one texture array for each size of texture.

use std::marker::PhantomData;
use std::sync::Arc;

use bytemuck::Pod;
use image::RgbaImage;
use wgpu::BufferUsages;

use super::layout::{Instance, Lamp, Square, Vertex};
use super::pool::{Pool, Storage};
use super::{Full, Gpu, Lease};

/// A square's layers are packed into 11 bits each.
const MAX_LAYERS: u32 = 2048;

/// The most texels in one array. With mip levels that is 683 MiB, and a driver may refuse an allocation of 1 GiB.
/// It is a power of two, since OpenGL takes a multiple of six layers for a cube map.
const MAX_TEXELS: u32 = 1 << 27;

/// One of the square sizes that textures are stored at, from 32 to 1,024 texels.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct SizeClass(u8);

impl SizeClass {
    pub const COUNT: usize = 6;
    const SMALLEST: u32 = 32;

    pub fn all() -> [Self; Self::COUNT] {
        std::array::from_fn(|index| Self(index as u8))
    }

    /// The smallest that holds a texture with this longer side, or else the largest.
    pub fn holding(side: u32) -> Self {
        Self::all().into_iter().find(|class| class.side() >= side).unwrap_or(Self(Self::COUNT as u8 - 1))
    }

    /// This one, and then where to turn if it is full: the smaller ones, and last the larger.
    pub fn or_nearest(self) -> impl Iterator<Item = Self> {
        (0..=self.0).rev().chain(self.0 + 1..Self::COUNT as u8).map(Self)
    }

    pub fn side(self) -> u32 {
        Self::SMALLEST << self.0
    }

    pub fn mip_levels(self) -> u32 {
        self.side().ilog2() + 1
    }

    pub fn index(self) -> usize {
        self.0.into()
    }
}

pub struct Memory {
    pub vertices: Heap<Vertex>,
    pub indices: Heap<u32>,
    /// Of things that never move.
    pub instances: Heap<Instance>,
    pub squares: Heap<Square>,
    pub lamps: Heap<Lamp>,
    /// The palettes of recoloured objects.
    pub colors: Heap<[u8; 4]>,
    textures: [Arc<Pool<wgpu::Texture>>; SizeClass::COUNT],
}

/// How much GPU memory is in use.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct MemoryUse {
    pub textures: u32,
    pub texture_bytes: u64,
    pub buffer_bytes: u64,
}

impl Memory {
    pub fn new(gpu: &Gpu) -> Self {
        let limit = gpu.device.limits().max_texture_array_layers.min(MAX_LAYERS);
        // OpenGL takes a texture with one layer for a plain one.
        let layers = |class: SizeClass| 2..=limit.min(MAX_TEXELS / class.side().pow(2));
        Self {
            vertices: Heap::new(gpu, BufferUsages::VERTEX),
            indices: Heap::new(gpu, BufferUsages::INDEX),
            instances: Heap::new(gpu, BufferUsages::VERTEX),
            squares: Heap::new(gpu, BufferUsages::VERTEX),
            lamps: Heap::new(gpu, BufferUsages::STORAGE),
            colors: Heap::new(gpu, BufferUsages::STORAGE),
            textures: SizeClass::all().map(|class| Pool::new(gpu, texture_array(gpu, class, 2), layers(class))),
        }
    }

    /// Stores a texture's mip levels, largest first, in one layer. A level may fill only a corner of its square.
    pub fn add_texture(&self, class: SizeClass, levels: &[RgbaImage]) -> Result<Lease, Full> {
        self.textures[class.index()].lend(1, |queue, texture, layer| {
            for (mip_level, image) in (0..).zip(levels) {
                let (width, height) = image.dimensions();
                let origin = wgpu::Origin3d { x: 0, y: 0, z: layer };
                queue.write_texture(
                    wgpu::TexelCopyTextureInfo { mip_level, origin, ..texture.as_image_copy() },
                    image,
                    wgpu::TexelCopyBufferLayout { bytes_per_row: Some(4 * width), ..Default::default() },
                    wgpu::Extent3d { width, height, depth_or_array_layers: 1 },
                );
            }
        })
    }

    pub fn texture_array(&self, class: SizeClass) -> wgpu::Texture {
        self.textures[class.index()].storage()
    }

    pub fn usage(&self) -> MemoryUse {
        let layers = SizeClass::all().map(|class| (self.textures[class.index()].used(), class.side()));
        let Self { vertices, indices, instances, squares, lamps, colors, .. } = self;
        let buffers =
            [vertices.bytes(), indices.bytes(), instances.bytes(), squares.bytes(), lamps.bytes(), colors.bytes()];
        MemoryUse {
            textures: layers.iter().map(|(count, _)| count).sum(),
            // Mip levels add a third.
            texture_bytes: layers.iter().map(|&(count, side)| u64::from(count) * u64::from(side * side * 16 / 3)).sum(),
            buffer_bytes: buffers.iter().sum(),
        }
    }
}

fn texture_array(gpu: &Gpu, class: SizeClass, layers: u32) -> wgpu::Texture {
    use wgpu::TextureUsages as Usages;
    gpu.device.create_texture(&wgpu::TextureDescriptor {
        label: Some("textures"),
        size: wgpu::Extent3d { width: class.side(), height: class.side(), depth_or_array_layers: layers },
        mip_level_count: class.mip_levels(),
        sample_count: 1,
        dimension: wgpu::TextureDimension::D2,
        format: wgpu::TextureFormat::Rgba8Unorm,
        usage: Usages::TEXTURE_BINDING | Usages::COPY_SRC | Usages::COPY_DST,
        view_formats: &[],
    })
}

impl Storage for wgpu::Texture {
    fn with_capacity(&self, gpu: &Gpu, capacity: u32) -> Self {
        texture_array(gpu, SizeClass::holding(self.width()), capacity)
    }

    fn copy_to(&self, other: &Self, count: u32, encoder: &mut wgpu::CommandEncoder) {
        for mip_level in 0..self.mip_level_count() {
            let side = self.width() >> mip_level;
            encoder.copy_texture_to_texture(
                wgpu::TexelCopyTextureInfo { mip_level, ..self.as_image_copy() },
                wgpu::TexelCopyTextureInfo { mip_level, ..other.as_image_copy() },
                wgpu::Extent3d { width: side, height: side, depth_or_array_layers: count },
            );
        }
    }

    /// Not every device can clear a texture, but wgpu does it for any layer that is read.
    fn prime(&self, gpu: &Gpu, first: u32, encoder: &mut wgpu::CommandEncoder) {
        /// In bytes. At any finer step, Direct3D needs a further buffer for each layer and level.
        const ROW: u32 = 512;
        let layers = self.depth_or_array_layers() - first;
        let sink = Array::<[u8; ROW as usize]>::new(gpu, BufferUsages::empty(), layers).buffer;
        let layout = wgpu::TexelCopyBufferLayout { offset: 0, bytes_per_row: Some(ROW), rows_per_image: Some(1) };
        let origin = wgpu::Origin3d { x: 0, y: 0, z: first };
        for mip_level in (0..self.mip_level_count()).filter(|_| layers > 0) {
            encoder.copy_texture_to_buffer(
                wgpu::TexelCopyTextureInfo { mip_level, origin, ..self.as_image_copy() },
                wgpu::TexelCopyBufferInfo { buffer: &sink, layout },
                wgpu::Extent3d { width: 1, height: 1, depth_or_array_layers: layers },
            );
        }
    }
}

/// A pool of `T`s in one buffer.
pub struct Heap<T>(Arc<Pool<Array<T>>>);

impl<T: Pod + Send> Heap<T> {
    const LEAST: u32 = 1 << 14;

    fn new(gpu: &Gpu, usage: BufferUsages) -> Self {
        let limits = gpu.device.limits();
        let bytes = match usage.contains(BufferUsages::STORAGE) {
            true => limits.max_storage_buffer_binding_size.min(limits.max_buffer_size),
            false => limits.max_buffer_size,
        };
        let most = (bytes / Array::<T>::STRIDE).min(i32::MAX as u64) as u32;
        Self(Pool::new(gpu, Array::new(gpu, usage | BufferUsages::COPY_SRC, Self::LEAST), Self::LEAST..=most))
    }

    pub fn add(&self, items: &[T]) -> Result<Lease, Full> {
        self.0.lend(items.len(), |queue, array, first| array.write(queue, first, items))
    }

    pub fn buffer(&self) -> wgpu::Buffer {
        self.0.storage().buffer
    }

    fn bytes(&self) -> u64 {
        u64::from(self.0.used()) * Array::<T>::STRIDE
    }
}

/// A buffer of `T`s.
#[derive(Clone)]
pub struct Array<T> {
    pub buffer: wgpu::Buffer,
    item: PhantomData<T>,
}

impl<T: Pod> Array<T> {
    pub const STRIDE: u64 = size_of::<T>() as u64;

    pub fn new(gpu: &Gpu, usage: BufferUsages, capacity: u32) -> Self {
        let buffer = gpu.device.create_buffer(&wgpu::BufferDescriptor {
            label: Some(std::any::type_name::<T>()),
            size: u64::from(capacity) * Self::STRIDE,
            usage: usage | BufferUsages::COPY_DST,
            mapped_at_creation: false,
        });
        Self { buffer, item: PhantomData }
    }

    /// Replaces the contents, growing if need be.
    pub fn fill(&mut self, gpu: &Gpu, items: &[T]) {
        if size_of_val(items) as u64 > self.buffer.size() {
            *self = Self::new(gpu, self.buffer.usage(), items.len().next_power_of_two() as u32);
        }
        self.write(&gpu.queue, 0, items);
    }

    fn write(&self, queue: &wgpu::Queue, first: u32, items: &[T]) {
        if !items.is_empty() {
            queue.write_buffer(&self.buffer, u64::from(first) * Self::STRIDE, bytemuck::cast_slice(items));
        }
    }
}

impl<T: Pod + Send> Storage for Array<T> {
    fn with_capacity(&self, gpu: &Gpu, capacity: u32) -> Self {
        Self::new(gpu, self.buffer.usage(), capacity)
    }

    fn copy_to(&self, other: &Self, count: u32, encoder: &mut wgpu::CommandEncoder) {
        encoder.copy_buffer_to_buffer(&self.buffer, 0, &other.buffer, 0, u64::from(count) * Self::STRIDE);
    }

    fn prime(&self, _: &Gpu, first: u32, encoder: &mut wgpu::CommandEncoder) {
        let offset = u64::from(first) * Self::STRIDE;
        if offset < self.buffer.size() {
            encoder.clear_buffer(&self.buffer, offset, None);
        }
    }
}
