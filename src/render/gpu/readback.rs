//! A target with no window, and the way back from it to an image.

use glam::UVec2;
use image::{Rgb, RgbImage};
use wgpu::BufferUsages;

use super::device::one_line;
use super::memory::Array;
use super::{Gpu, GpuError};

pub struct Offscreen {
    gpu: Gpu,
    pub texture: wgpu::Texture,
    /// One occlusion query.
    pub query: wgpu::QuerySet,
}

impl Offscreen {
    /// `format` has four bytes to a pixel.
    pub fn new(gpu: &Gpu, format: wgpu::TextureFormat, size: UVec2) -> Result<Self, GpuError> {
        let limit = gpu.device.limits().max_texture_dimension_2d;
        if size.min_element() == 0 || size.max_element() > limit {
            return Err(GpuError::Size { width: size.x, height: size.y, limit });
        }
        let query = wgpu::QuerySetDescriptor { label: None, ty: wgpu::QueryType::Occlusion, count: 1 };
        let texture = attachment(gpu, format, size, 1, wgpu::TextureUsages::COPY_SRC);
        Ok(Self { gpu: gpu.clone(), texture, query: gpu.device.create_query_set(&query) })
    }

    /// Whether any sample passed the query.
    pub fn query_passed(&self) -> Result<bool, GpuError> {
        let resolved = Array::<u64>::new(&self.gpu, BufferUsages::QUERY_RESOLVE | BufferUsages::COPY_SRC, 1).buffer;
        let count = self.gpu.read(2, |encoder, buffer| {
            encoder.resolve_query_set(&self.query, 0..1, &resolved, 0);
            encoder.copy_buffer_to_buffer(&resolved, 0, buffer, 0, resolved.size());
        })?;
        Ok(count.iter().any(|&byte| byte != 0))
    }
}

impl Gpu {
    /// Waits for a texture with four bytes to a pixel to be drawn, and copies it.
    pub fn image(&self, texture: &wgpu::Texture) -> Result<RgbImage, GpuError> {
        let (width, height) = (texture.width(), texture.height());
        let stride = (4 * width).next_multiple_of(wgpu::COPY_BYTES_PER_ROW_ALIGNMENT);
        let bytes = self.read(stride / 4 * height, |encoder, buffer| {
            let layout = wgpu::TexelCopyBufferLayout { bytes_per_row: Some(stride), ..Default::default() };
            let destination = wgpu::TexelCopyBufferInfo { buffer, layout };
            encoder.copy_texture_to_buffer(texture.as_image_copy(), destination, texture.size());
        })?;
        let [red, blue] =
            if texture.format().remove_srgb_suffix() == wgpu::TextureFormat::Bgra8Unorm { [2, 0] } else { [0, 2] };
        Ok(RgbImage::from_fn(width, height, |x, y| {
            let pixel = &bytes[y as usize * stride as usize + 4 * x as usize..];
            Rgb([pixel[red], pixel[1], pixel[blue]])
        }))
    }

    fn read(
        &self,
        words: u32,
        copy: impl FnOnce(&mut wgpu::CommandEncoder, &wgpu::Buffer),
    ) -> Result<Vec<u8>, GpuError> {
        let buffer = Array::<u32>::new(self, BufferUsages::MAP_READ, words).buffer;
        let mut encoder = self.device.create_command_encoder(&Default::default());
        copy(&mut encoder, &buffer);
        self.queue.submit([encoder.finish()]);
        // Another thread's poll may be the one that completes the mapping, so finishing is not enough.
        let (done, mapped) = std::sync::mpsc::channel();
        buffer.map_async(wgpu::MapMode::Read, .., move |result| _ = done.send(result));
        self.finish()?;
        _ = mapped.recv();
        Ok(buffer.get_mapped_range(..).map_err(|error| GpuError::Failed(one_line(&error)))?.to_vec())
    }
}

pub fn attachment(
    gpu: &Gpu,
    format: wgpu::TextureFormat,
    size: UVec2,
    sample_count: u32,
    usage: wgpu::TextureUsages,
) -> wgpu::Texture {
    gpu.device.create_texture(&wgpu::TextureDescriptor {
        label: Some("attachment"),
        size: wgpu::Extent3d { width: size.x, height: size.y, depth_or_array_layers: 1 },
        mip_level_count: 1,
        sample_count,
        dimension: wgpu::TextureDimension::D2,
        format,
        usage: usage | wgpu::TextureUsages::RENDER_ATTACHMENT,
        view_formats: &[],
    })
}
