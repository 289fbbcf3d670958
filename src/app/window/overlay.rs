//! Runs egui: window events in, and a pass drawn over the finished world out.

use winit::event::WindowEvent;
use winit::window::Window;

use crate::render::Gpu;
use crate::ui::Interface;

pub struct Overlay {
    input: egui_winit::State,
    painter: egui_wgpu::Renderer,
}

impl Overlay {
    pub fn new(window: &Window, gpu: &Gpu, format: wgpu::TextureFormat) -> Self {
        let scale = Some(window.scale_factor() as f32);
        let largest_texture = Some(gpu.device.limits().max_texture_dimension_2d as usize);
        Self {
            input: egui_winit::State::new(
                Interface::context(),
                Default::default(),
                window,
                scale,
                None,
                largest_texture,
            ),
            painter: egui_wgpu::Renderer::new(&gpu.device, format, Default::default()),
        }
    }

    pub fn offer(&mut self, window: &Window, event: &WindowEvent) {
        _ = self.input.on_window_event(window, event);
    }

    pub fn has_pointer(&self) -> bool {
        self.input.egui_ctx().is_pointer_over_egui()
    }

    /// `show` may be run more than once while egui measures; its first answer is returned.
    pub fn draw<T>(
        &mut self,
        window: &Window,
        gpu: &Gpu,
        target: &wgpu::Texture,
        mut show: impl FnMut(&egui::Context) -> Option<T>,
    ) -> Option<T> {
        let context = self.input.egui_ctx().clone();
        let mut answer = None;
        let mut output = context.run_pass(self.input.take_egui_input(window), |ui| answer = answer.take().or(show(ui)));
        self.input.handle_platform_output(window, output.platform_output);

        for (id, deltas) in output.textures_delta.set.drain() {
            deltas.iter().for_each(|delta| self.painter.update_texture(&gpu.device, &gpu.queue, id, delta));
        }
        self.paint(gpu, target, &context.tessellate(output.shapes, output.pixels_per_point), output.pixels_per_point);
        output.textures_delta.free.drain().for_each(|id| self.painter.free_texture(&id));
        answer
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
