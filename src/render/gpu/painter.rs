//! Turns a frame's draw list into one render pass.
//!
//! The outdoors is drawn first, terrain under buildings included. Doorways are then counted along each pixel's ray,
//! as shadow volumes are: where more lead in than out before the surface that was drawn, that surface lies inside a
//! building and its depth is erased. Cells are drawn last. That shows a cellar below the ground, and the ground
//! through a window, with the same few calls for any number of buildings.

use glam::{UVec2, Vec3};
use wgpu::{BufferUsages, RenderPass, RenderPipeline};

use super::Gpu;
use super::layout::{Command, Globals, Instance, Shading};
use super::memory::{Array, Memory, SizeClass};
use super::pipelines::{Formats, MeshPipelines, Pipelines};
use super::readback::attachment;
use crate::render::draw_list::{DrawList, Stage};
use crate::render::view::{Rect, Sight};
use crate::render::{Memo, Settings};

/// The stencil value for a ray that is outdoors, far enough from both ends for any count.
const OUTDOORS: u32 = 128;

/// What one frame shows.
pub struct Picture<'a> {
    pub globals: &'a Globals,
    pub list: &'a DrawList,
    pub sight: &'a Sight,
    pub mark: Option<Rect>,
}

pub struct Painter {
    gpu: Gpu,
    formats: Formats,
    pipelines: Pipelines,
    sampler: wgpu::Sampler,
    globals: Array<Globals>,
    instances: Array<Instance>,
    commands: Array<Command>,
    doorways: Array<Vec3>,
    frame_group: Memo<[wgpu::Buffer; 2], wgpu::BindGroup>,
    texture_groups: [Memo<wgpu::Texture, wgpu::BindGroup>; SizeClass::COUNT],
}

/// The depth and multisampled textures behind one target.
#[derive(Default)]
pub struct Backing(Memo<UVec2, Attachments>);

struct Attachments {
    depth: wgpu::TextureView,
    multisampled: Option<wgpu::TextureView>,
}

impl Painter {
    pub fn new(gpu: &Gpu, color: wgpu::TextureFormat, settings: &Settings) -> Self {
        let depth = match gpu.device.features().contains(wgpu::Features::DEPTH32FLOAT_STENCIL8) {
            true => wgpu::TextureFormat::Depth32FloatStencil8,
            false => wgpu::TextureFormat::Depth24PlusStencil8,
        };
        let formats = Formats { color, depth, samples: settings.samples };
        let sampler = gpu.device.create_sampler(&wgpu::SamplerDescriptor {
            address_mode_u: wgpu::AddressMode::Repeat,
            address_mode_v: wgpu::AddressMode::Repeat,
            mag_filter: wgpu::FilterMode::Linear,
            min_filter: wgpu::FilterMode::Linear,
            mipmap_filter: wgpu::MipmapFilterMode::Linear,
            anisotropy_clamp: settings.anisotropy,
            ..Default::default()
        });
        Self {
            gpu: gpu.clone(),
            formats,
            pipelines: Pipelines::new(gpu, formats),
            sampler,
            globals: Array::new(gpu, BufferUsages::UNIFORM, 1),
            instances: Array::new(gpu, BufferUsages::VERTEX, 1024),
            commands: Array::new(gpu, BufferUsages::INDIRECT, 1024),
            doorways: Array::new(gpu, BufferUsages::VERTEX, 1024),
            frame_group: Memo::default(),
            texture_groups: Default::default(),
        }
    }

    pub fn format(&self) -> wgpu::TextureFormat {
        self.formats.color
    }

    /// Submits the frame, and returns its number of draw calls. `query` learns whether any doorway shows.
    pub fn paint(
        &mut self,
        target: &wgpu::Texture,
        backing: &mut Backing,
        memory: &Memory,
        picture: &Picture,
        query: Option<&wgpu::QuerySet>,
    ) -> u32 {
        self.globals.fill(&self.gpu, std::slice::from_ref(picture.globals));
        self.instances.fill(&self.gpu, picture.list.instances());
        self.commands.fill(&self.gpu, picture.list.commands());
        self.doorways.fill(&self.gpu, picture.sight.doorway_triangles());

        let mut encoder = self.gpu.device.create_command_encoder(&Default::default());
        let mut pass = self.begin(&mut encoder, target, backing, picture.sight.is_indoors(), query);
        let texture_groups = SizeClass::all().map(|class| self.texture_group(memory, class).clone());
        pass.set_bind_group(0, self.frame_group(memory), &[]);
        pass.set_bind_group(1, &texture_groups[0], &[]);
        pass.set_index_buffer(memory.indices.buffer().slice(..), wgpu::IndexFormat::Uint32);
        pass.set_stencil_reference(OUTDOORS);

        let screen = Rect::of_size(UVec2::new(target.width(), target.height()));
        let mut recorder = Recorder { pass, painter: self, memory, picture, texture_groups, screen, calls: 0 };
        recorder.world();
        if query.is_some() {
            recorder.pass.begin_occlusion_query(0);
            recorder.doorways();
            recorder.pass.end_occlusion_query();
        }
        recorder.overlays();
        let calls = recorder.calls;
        drop(recorder);
        self.gpu.queue.submit([encoder.finish()]);
        calls
    }

    fn begin<'e>(
        &self,
        encoder: &'e mut wgpu::CommandEncoder,
        target: &wgpu::Texture,
        backing: &mut Backing,
        indoors: bool,
        occlusion_query_set: Option<&wgpu::QuerySet>,
    ) -> RenderPass<'e> {
        use wgpu::{LoadOp::Clear, Operations, StoreOp};
        let Attachments { depth, multisampled } =
            self.attachments(backing, UVec2::new(target.width(), target.height()));
        let target = target.create_view(&Default::default());
        let (view, resolve_target, store) = match multisampled {
            Some(samples) => (samples, Some(&target), StoreOp::Discard),
            None => (&target, None, StoreOp::Store),
        };
        let ops = Operations { load: Clear(wgpu::Color::TRANSPARENT), store };
        encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            label: Some("world"),
            color_attachments: &[Some(wgpu::RenderPassColorAttachment {
                view,
                depth_slice: None,
                resolve_target,
                ops,
            })],
            depth_stencil_attachment: Some(wgpu::RenderPassDepthStencilAttachment {
                view: depth,
                depth_ops: Some(Operations { load: Clear(0.0), store: StoreOp::Discard }),
                stencil_ops: Some(Operations { load: Clear(OUTDOORS + u32::from(indoors)), store: StoreOp::Discard }),
            }),
            occlusion_query_set,
            ..Default::default()
        })
    }

    fn attachments<'b>(&self, backing: &'b mut Backing, size: UVec2) -> &'b Attachments {
        let Formats { color, depth, samples } = self.formats;
        backing.0.get(size, |&size| {
            let view = |format| {
                attachment(&self.gpu, format, size, samples, wgpu::TextureUsages::empty())
                    .create_view(&Default::default())
            };
            Attachments { depth: view(depth), multisampled: (samples > 1).then(|| view(color)) }
        })
    }

    fn frame_group(&mut self, memory: &Memory) -> &wgpu::BindGroup {
        self.frame_group.get([memory.lamps.buffer(), memory.colors.buffer()], |[lamps, colors]| {
            let resources = [
                self.globals.buffer.as_entire_binding(),
                wgpu::BindingResource::Sampler(&self.sampler),
                lamps.as_entire_binding(),
                colors.as_entire_binding(),
            ];
            bind_group(&self.gpu, &self.pipelines.frame_layout, resources)
        })
    }

    fn texture_group(&mut self, memory: &Memory, class: SizeClass) -> &wgpu::BindGroup {
        self.texture_groups[class.index()].get(memory.texture_array(class), |array| {
            let view = array.create_view(&Default::default());
            bind_group(&self.gpu, &self.pipelines.texture_layout, [wgpu::BindingResource::TextureView(&view)])
        })
    }
}

fn bind_group<'a>(
    gpu: &Gpu,
    layout: &wgpu::BindGroupLayout,
    resources: impl IntoIterator<Item = wgpu::BindingResource<'a>>,
) -> wgpu::BindGroup {
    let entries: Vec<_> =
        (0..).zip(resources).map(|(binding, resource)| wgpu::BindGroupEntry { binding, resource }).collect();
    gpu.device.create_bind_group(&wgpu::BindGroupDescriptor { label: None, layout, entries: &entries })
}

struct Recorder<'a> {
    pass: RenderPass<'a>,
    painter: &'a Painter,
    memory: &'a Memory,
    picture: &'a Picture<'a>,
    texture_groups: [wgpu::BindGroup; SizeClass::COUNT],
    screen: Rect,
    calls: u32,
}

impl Recorder<'_> {
    fn world(&mut self) {
        let (sight, pipelines) = (self.picture.sight, &self.painter.pipelines);
        if let Some(outside) = sight.outside() {
            self.scissor(outside);
            self.outdoors();
            if let Some(openings) = sight.openings() {
                self.scissor(openings);
                self.doorways();
                self.cover(&pipelines.erase);
            }
        }
        self.scissor(self.screen);
        self.meshes(Stage::Indoors, &pipelines.indoors);
        self.meshes(Stage::IndoorsBlended, &pipelines.indoors_blended);
        if !sight.is_indoors() {
            self.meshes(Stage::OutdoorsBlended, &pipelines.outdoors_blended);
        }
    }

    fn outdoors(&mut self) {
        let pipelines = &self.painter.pipelines;
        self.meshes(Stage::Outdoors, &pipelines.outdoors);
        self.meshes(Stage::Scenery, &pipelines.outdoors);
        self.pass.set_vertex_buffer(0, self.memory.squares.buffer().slice(..));
        self.batches(Stage::Ground, |_| &pipelines.ground);
        self.meshes(Stage::Sky, &pipelines.sky);
        self.cover(&pipelines.backdrop);
        // Seen from indoors, the walls must be drawn over smoke and rain.
        if self.picture.sight.is_indoors() {
            self.meshes(Stage::OutdoorsBlended, &pipelines.outdoors_blended);
        }
    }

    fn overlays(&mut self) {
        if self.picture.globals.veil > 0.0 {
            self.cover(&self.painter.pipelines.tunnel);
        } else if let Some(mark) = self.picture.mark {
            self.scissor(mark);
            self.cover(&self.painter.pipelines.mark);
        }
    }

    fn meshes(&mut self, stage: Stage, pipelines: &MeshPipelines) {
        if self.picture.list.batches(stage).is_empty() {
            return;
        }
        self.pass.set_vertex_buffer(0, self.memory.vertices.buffer().slice(..));
        match stage {
            Stage::Scenery => self.pass.set_vertex_buffer(1, self.memory.instances.buffer().slice(..)),
            _ => self.pass.set_vertex_buffer(1, self.painter.instances.buffer.slice(..)),
        }
        self.batches(stage, |shading| pipelines.get(shading));
    }

    fn batches<'p>(&mut self, stage: Stage, pipeline: impl Fn(Shading) -> &'p RenderPipeline) {
        for batch in self.picture.list.batches(stage) {
            self.pass.set_pipeline(pipeline(batch.state.shading));
            self.pass.set_bind_group(1, &self.texture_groups[batch.state.class.index()], &[]);
            let offset = u64::from(batch.first) * Array::<Command>::STRIDE;
            self.pass.multi_draw_indexed_indirect(&self.painter.commands.buffer, offset, batch.count);
            self.calls += 1;
        }
    }

    fn doorways(&mut self) {
        let corners = self.picture.sight.doorway_triangles().len() as u32;
        if corners > 0 {
            self.pass.set_vertex_buffer(0, self.painter.doorways.buffer.slice(..));
            self.draw(&self.painter.pipelines.count_doorways, corners);
        }
    }

    fn cover(&mut self, pipeline: &RenderPipeline) {
        self.draw(pipeline, 3);
    }

    fn draw(&mut self, pipeline: &RenderPipeline, vertices: u32) {
        self.pass.set_pipeline(pipeline);
        self.pass.draw(0..vertices, 0..1);
        self.calls += 1;
    }

    fn scissor(&mut self, rect: Rect) {
        let [left, top, right, bottom] = rect.edges().map(u32::from);
        self.pass.set_scissor_rect(left, top, right - left, bottom - top);
    }
}
