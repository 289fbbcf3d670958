//! egui's two ends: window events in, and a pass drawn over the finished world out.

use winit::event::WindowEvent;
use winit::window::Window;

use crate::render::Gpu;
use crate::ui::Desk;

pub struct Overlay {
    input: egui_winit::State,
    painter: egui_wgpu::Renderer,
    /// What [`Desk::PORTRAIT`] stands for.
    portrait: Option<wgpu::TextureView>,
}

impl Overlay {
    pub fn new(context: egui::Context, window: &Window, gpu: &Gpu, format: wgpu::TextureFormat) -> Self {
        let scale = Some(window.scale_factor() as f32);
        let largest_texture = Some(gpu.device.limits().max_texture_dimension_2d as usize);
        Self {
            input: egui_winit::State::new(context, Default::default(), window, scale, None, largest_texture),
            painter: egui_wgpu::Renderer::new(&gpu.device, format, Default::default()),
            portrait: None,
        }
    }

    pub fn offer(&mut self, window: &Window, event: &WindowEvent) {
        _ = self.input.on_window_event(window, event);
    }

    pub fn take_input(&mut self, window: &Window) -> egui::RawInput {
        self.input.take_egui_input(window)
    }

    pub fn set_portrait(&mut self, gpu: &Gpu, view: wgpu::TextureView) {
        let (device, filter) = (&gpu.device, wgpu::FilterMode::Linear);
        match self.portrait.replace(view.clone()) {
            None => _ = self.painter.register_native_texture(device, &view, filter),
            Some(last) if last == view => {}
            Some(_) => self.painter.update_egui_texture_from_wgpu_texture(device, &view, filter, Desk::PORTRAIT),
        }
    }

    pub fn draw(&mut self, window: &Window, gpu: &Gpu, target: &wgpu::Texture, mut output: egui::FullOutput) {
        self.input.handle_platform_output(window, output.platform_output);
        // egui's painter panics on a device that is lost.
        if gpu.is_lost() {
            return output.textures_delta.clear();
        }
        for (id, deltas) in output.textures_delta.set.drain() {
            deltas.iter().for_each(|delta| self.painter.update_texture(&gpu.device, &gpu.queue, id, delta));
        }
        let meshes = self.input.egui_ctx().tessellate(output.shapes, output.pixels_per_point);
        self.paint(gpu, target, &meshes, output.pixels_per_point);
        output.textures_delta.free.drain().for_each(|id| self.painter.free_texture(&id));
    }

    fn paint(&mut self, gpu: &Gpu, target: &wgpu::Texture, meshes: &[egui::ClippedPrimitive], pixels_per_point: f32) {
        let screen =
            egui_wgpu::ScreenDescriptor { size_in_pixels: [target.width(), target.height()], pixels_per_point };
        let mut encoder = gpu.device.create_command_encoder(&Default::default());
        let uploads = self.painter.update_buffers(&gpu.device, &gpu.queue, &mut encoder, meshes, &screen);
        let colour = wgpu::RenderPassColorAttachment {
            view: &target.create_view(&Default::default()),
            depth_slice: None,
            resolve_target: None,
            ops: wgpu::Operations { load: wgpu::LoadOp::Load, store: wgpu::StoreOp::Store },
        };
        let pass = wgpu::RenderPassDescriptor { color_attachments: &[Some(colour)], ..Default::default() };
        self.painter.render(&mut encoder.begin_render_pass(&pass).forget_lifetime(), meshes, &screen);
        gpu.queue.submit(uploads.into_iter().chain([encoder.finish()]));
    }
}
