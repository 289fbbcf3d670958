//! A window's surface, kept at the window's size.

use std::sync::Arc;

use wgpu::CurrentSurfaceTexture as Current;
use winit::window::Window;

use super::device::{self, Gpu, GpuError};

pub struct Screen {
    window: Arc<Window>,
    instance: wgpu::Instance,
    gpu: Gpu,
    /// `None` after a loss, until a new one can be made.
    surface: Option<wgpu::Surface<'static>>,
    /// Its width is 0 when the surface must be configured again.
    config: wgpu::SurfaceConfiguration,
}

impl Screen {
    pub fn open(window: Arc<Window>, vsync: bool) -> Result<Self, GpuError> {
        let instance = device::instance(wgpu::InstanceDescriptor::new_with_display_handle(Box::new(window.clone())));
        let surface = instance.create_surface(window.clone()).map_err(|_| GpuError::NoSurface)?;
        let adapter = device::adapter(&instance, Some(&surface))?;
        let mut config = surface.get_default_config(&adapter, 0, 0).ok_or(GpuError::NoSurface)?;
        // The game's colours were made to be lit and blended as they are stored, with no gamma conversion.
        let plain = [wgpu::TextureFormat::Bgra8Unorm, wgpu::TextureFormat::Rgba8Unorm];
        let formats = surface.get_capabilities(&adapter).formats;
        config.format = formats.into_iter().find(|format| plain.contains(format)).unwrap_or(config.format);
        config.present_mode = if vsync { wgpu::PresentMode::AutoVsync } else { wgpu::PresentMode::AutoNoVsync };
        Ok(Self { window, instance, gpu: Gpu::open(&adapter)?, surface: Some(surface), config })
    }

    pub fn gpu(&self) -> &Gpu {
        &self.gpu
    }

    pub fn format(&self) -> wgpu::TextureFormat {
        self.config.format
    }

    /// The texture to draw next. `None` means that this frame is skipped, as when the window is minimised.
    pub fn acquire(&mut self) -> Option<wgpu::SurfaceTexture> {
        let (size, limit) = (self.window.inner_size(), self.gpu.device.limits().max_texture_dimension_2d);
        let size = (size.width.min(limit), size.height.min(limit));
        if size.0 == 0 || size.1 == 0 || self.gpu.is_lost() {
            return None;
        }
        if self.surface.is_none() {
            self.surface = self.instance.create_surface(self.window.clone()).ok();
        }
        let surface = self.surface.as_ref()?;
        if size != (self.config.width, self.config.height) {
            (self.config.width, self.config.height) = size;
            let _idle = self.gpu.hold_submissions();
            surface.configure(&self.gpu.device, &self.config);
        }
        match surface.get_current_texture() {
            Current::Success(frame) => return Some(frame),
            Current::Suboptimal(frame) => {
                self.config.width = 0;
                return Some(frame);
            }
            Current::Timeout | Current::Occluded => {}
            Current::Outdated | Current::Validation => self.config.width = 0,
            Current::Lost => (self.surface, self.config.width) = (None, 0),
        }
        None
    }
}
