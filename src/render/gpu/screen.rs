//! A window's surface, kept at the window's size.

use std::sync::Arc;

use wgpu::CurrentSurfaceTexture as Current;
use winit::dpi::PhysicalSize;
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
        let mut screen = Self { window, instance, gpu: Gpu::open(&adapter)?, surface: Some(surface), config };
        screen.set_vsync(vsync);
        Ok(screen)
    }

    pub fn set_vsync(&mut self, vsync: bool) {
        let mode = if vsync { wgpu::PresentMode::AutoVsync } else { wgpu::PresentMode::AutoNoVsync };
        if std::mem::replace(&mut self.config.present_mode, mode) != mode {
            self.config.width = 0;
        }
    }

    pub fn gpu(&self) -> &Gpu {
        &self.gpu
    }

    pub fn format(&self) -> wgpu::TextureFormat {
        self.config.format
    }

    /// The texture to draw next. `None` means that this frame is skipped, as when the window is minimised.
    pub fn acquire(&mut self) -> Option<wgpu::SurfaceTexture> {
        let current = self.fitted(self.window.inner_size())?.get_current_texture();
        self.accept(current)
    }

    fn fitted(&mut self, size: PhysicalSize<u32>) -> Option<&wgpu::Surface<'static>> {
        let limit = self.gpu.device.limits().max_texture_dimension_2d;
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
        // wgpu panics at a request for the texture of a surface that it has never managed to configure.
        (!self.gpu.is_lost()).then_some(surface)
    }

    fn accept(&mut self, current: Current) -> Option<wgpu::SurfaceTexture> {
        match current {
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

/// An X server never reports a lost surface or a window of no size, so they are put in its mouth here.
#[cfg(all(test, target_os = "linux"))]
mod tests {
    use winit::event_loop::EventLoop;
    use winit::platform::x11::EventLoopBuilderExtX11;

    use super::*;

    #[test]
    #[ignore = "needs a GPU and an X display"]
    fn gpu_drawing_resumes_after_an_empty_window_and_a_lost_surface() {
        let event_loop = EventLoop::builder().with_x11().with_any_thread(true).build().unwrap();
        #[expect(deprecated, reason = "the other way needs a running event loop")]
        let window = event_loop.create_window(Window::default_attributes().with_inner_size(PhysicalSize::new(64, 48)));
        let mut screen = Screen::open(Arc::new(window.unwrap()), false).unwrap();
        let draw = |screen: &mut Screen| {
            let frame = screen.acquire().unwrap();
            assert_eq!((frame.texture.width(), frame.texture.height()), (64, 48));
            screen.gpu.queue.present(frame);
            screen.gpu.finish().unwrap();
        };
        for size in [(0, 0), (64, 0), (0, 48)] {
            assert!(screen.fitted(size.into()).is_none());
            draw(&mut screen);
        }
        for trouble in [Current::Lost, Current::Outdated, Current::Occluded, Current::Timeout, Current::Lost] {
            assert!(screen.accept(trouble).is_none());
            draw(&mut screen);
        }
    }
}
