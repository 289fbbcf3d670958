//! Compiles the shaders into the fixed set of pipelines that every frame uses.

use wgpu::{
    BlendComponent, BlendFactor, BlendState, CompareFunction, RenderPipeline, StencilFaceState, StencilOperation,
};

use super::Gpu;
use super::layout::{DOORWAY_BUFFERS, GROUND_BUFFERS, MESH_BUFFERS, Shading};

/// Colours are premultiplied by alpha.
const OVER: BlendState = BlendState::PREMULTIPLIED_ALPHA_BLENDING;
const UNDER: BlendState = {
    let under = BlendComponent {
        src_factor: BlendFactor::OneMinusDstAlpha,
        dst_factor: BlendFactor::One,
        ..BlendComponent::OVER
    };
    BlendState { color: under, alpha: under }
};

/// What every pipeline draws into.
#[derive(Clone, Copy)]
pub struct Formats {
    pub color: wgpu::TextureFormat,
    pub depth: wgpu::TextureFormat,
    pub samples: u32,
}

/// The pipelines for meshes in one pass.
pub struct MeshPipelines {
    solid: RenderPipeline,
    cutout: RenderPipeline,
    recolored: RenderPipeline,
}

impl MeshPipelines {
    pub fn get(&self, shading: Shading) -> &RenderPipeline {
        match shading {
            Shading::Solid => &self.solid,
            Shading::Cutout => &self.cutout,
            Shading::Recolored => &self.recolored,
        }
    }
}

pub struct Pipelines {
    pub frame_layout: wgpu::BindGroupLayout,
    pub texture_layout: wgpu::BindGroupLayout,
    pub ground: RenderPipeline,
    pub outdoors: MeshPipelines,
    pub outdoors_blended: MeshPipelines,
    pub indoors: MeshPipelines,
    pub indoors_blended: MeshPipelines,
    /// Draws under what is there.
    pub sky: MeshPipelines,
    /// Puts the colour of the fog under what is there.
    pub backdrop: RenderPipeline,
    /// Adds 1 to the stencil for each entrance in front of what is drawn, and takes 1 for each exit.
    pub count_doorways: RenderPipeline,
    /// Clears the depth wherever the stencil is above its reference.
    pub erase: RenderPipeline,
    pub tunnel: RenderPipeline,
    pub mark: RenderPipeline,
}

impl Pipelines {
    pub fn new(gpu: &Gpu, formats: Formats) -> Self {
        let device = &gpu.device;
        let (frame_layout, texture_layout) = bind_group_layouts(device);
        let layout = device.create_pipeline_layout(&wgpu::PipelineLayoutDescriptor {
            bind_group_layouts: &[Some(&frame_layout), Some(&texture_layout)],
            ..Default::default()
        });
        let build = |recipe: Recipe| recipe.build(device, &layout, formats);
        let ground = shader(device, include_str!("shaders/ground.wgsl"));
        let mesh = shader(device, include_str!("shaders/mesh.wgsl"));
        let screen = shader(device, include_str!("shaders/screen.wgsl"));

        let meshes = |indoors: bool, blend: Option<BlendState>| {
            let blended = blend.is_some();
            let variant = |discards: bool, recolored: bool| {
                let constants =
                    [("DISCARDS", discards), ("RECOLORED", recolored), ("INDOORS", indoors), ("BLENDED", blended)];
                let base = if blended { Recipe::blended(&mesh) } else { Recipe::opaque(&mesh) };
                build(Recipe {
                    buffers: MESH_BUFFERS,
                    blend,
                    constants: &constants.map(|(name, on)| (name, on.into())),
                    ..base
                })
            };
            let cutout = variant(true, false);
            let solid = if indoors || blended { cutout.clone() } else { variant(false, false) };
            MeshPipelines { solid, cutout, recolored: variant(true, true) }
        };
        let cover = |fragment| Recipe { entries: ["cover", fragment], cull: None, ..Recipe::blended(&screen) };
        let overlay = |fragment| Recipe { depth_test: CompareFunction::Always, ..cover(fragment) };
        let counting = |pass_op| StencilFaceState { pass_op, ..StencilFaceState::IGNORE };
        Self {
            ground: build(Recipe { buffers: GROUND_BUFFERS, ..Recipe::opaque(&ground) }),
            outdoors: meshes(false, None),
            outdoors_blended: meshes(false, Some(OVER)),
            indoors: meshes(true, None),
            indoors_blended: meshes(true, Some(OVER)),
            sky: meshes(false, Some(UNDER)),
            backdrop: build(Recipe { entries: ["cover_sky", "backdrop"], blend: Some(UNDER), ..cover("backdrop") }),
            count_doorways: build(Recipe {
                entries: ["doorway", "doorway_depth"],
                buffers: DOORWAY_BUFFERS,
                cull: None,
                writes_color: false,
                stencil: [StencilOperation::IncrementClamp, StencilOperation::DecrementClamp].map(counting),
                ..Recipe::blended(&screen)
            }),
            erase: build(Recipe {
                writes_color: false,
                writes_depth: true,
                stencil: [StencilFaceState { compare: CompareFunction::Less, ..StencilFaceState::IGNORE }; 2],
                ..overlay("backdrop")
            }),
            tunnel: build(overlay("tunnel")),
            mark: build(overlay("mark")),
            frame_layout,
            texture_layout,
        }
    }
}

fn shader(device: &wgpu::Device, source: &str) -> wgpu::ShaderModule {
    let source = wgpu::ShaderSource::Wgsl([include_str!("shaders/common.wgsl"), source].concat().into());
    device.create_shader_module(wgpu::ShaderModuleDescriptor { label: None, source })
}

fn bind_group_layouts(device: &wgpu::Device) -> (wgpu::BindGroupLayout, wgpu::BindGroupLayout) {
    use wgpu::{BindingType, BufferBindingType, ShaderStages};
    let entry = |binding, visibility, ty| wgpu::BindGroupLayoutEntry { binding, visibility, ty, count: None };
    let buffer = |ty| BindingType::Buffer { ty, has_dynamic_offset: false, min_binding_size: None };
    let storage = buffer(BufferBindingType::Storage { read_only: true });
    let frame = [
        entry(0, ShaderStages::VERTEX_FRAGMENT, buffer(BufferBindingType::Uniform)),
        entry(1, ShaderStages::FRAGMENT, BindingType::Sampler(wgpu::SamplerBindingType::Filtering)),
        entry(2, ShaderStages::FRAGMENT, storage),
        entry(3, ShaderStages::FRAGMENT, storage),
    ];
    let array = BindingType::Texture {
        sample_type: wgpu::TextureSampleType::Float { filterable: true },
        view_dimension: wgpu::TextureViewDimension::D2Array,
        multisampled: false,
    };
    let layout =
        |entries: &[_]| device.create_bind_group_layout(&wgpu::BindGroupLayoutDescriptor { label: None, entries });
    (layout(&frame), layout(&[entry(0, ShaderStages::FRAGMENT, array)]))
}

/// The ways in which pipelines differ.
struct Recipe<'a> {
    module: &'a wgpu::ShaderModule,
    /// The vertex and the fragment function.
    entries: [&'a str; 2],
    constants: &'a [(&'a str, f64)],
    buffers: &'a [Option<wgpu::VertexBufferLayout<'a>>],
    cull: Option<wgpu::Face>,
    /// Depth is reversed, for its precision: 1 is the near plane and 0 infinitely far.
    depth_test: CompareFunction,
    writes_depth: bool,
    /// For front and back faces.
    stencil: [StencilFaceState; 2],
    blend: Option<BlendState>,
    writes_color: bool,
}

impl<'a> Recipe<'a> {
    fn opaque(module: &'a wgpu::ShaderModule) -> Self {
        Self {
            module,
            entries: ["vertex", "fragment"],
            constants: &[],
            buffers: &[],
            cull: Some(wgpu::Face::Back),
            depth_test: CompareFunction::Greater,
            writes_depth: true,
            stencil: [StencilFaceState::IGNORE; 2],
            blend: None,
            writes_color: true,
        }
    }

    fn blended(module: &'a wgpu::ShaderModule) -> Self {
        Self {
            depth_test: CompareFunction::GreaterEqual,
            writes_depth: false,
            blend: Some(OVER),
            ..Self::opaque(module)
        }
    }

    fn build(self, device: &wgpu::Device, layout: &wgpu::PipelineLayout, formats: Formats) -> RenderPipeline {
        let Self { module, entries: [vertex, fragment], buffers, stencil: [front, back], .. } = self;
        let compilation_options = wgpu::PipelineCompilationOptions { constants: self.constants, ..Default::default() };
        let write_mask = if self.writes_color { wgpu::ColorWrites::ALL } else { wgpu::ColorWrites::empty() };
        device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
            label: Some(fragment),
            layout: Some(layout),
            vertex: wgpu::VertexState {
                module,
                entry_point: Some(vertex),
                compilation_options: compilation_options.clone(),
                buffers,
            },
            primitive: wgpu::PrimitiveState { cull_mode: self.cull, ..Default::default() },
            depth_stencil: Some(wgpu::DepthStencilState {
                format: formats.depth,
                depth_write_enabled: Some(self.writes_depth),
                depth_compare: Some(self.depth_test),
                stencil: wgpu::StencilState { front, back, read_mask: 0xFF, write_mask: 0xFF },
                bias: Default::default(),
            }),
            multisample: wgpu::MultisampleState { count: formats.samples, ..Default::default() },
            fragment: Some(wgpu::FragmentState {
                module,
                entry_point: Some(fragment),
                compilation_options,
                targets: &[Some(wgpu::ColorTargetState { format: formats.color, blend: self.blend, write_mask })],
            }),
            multiview_mask: None,
            cache: None,
        })
    }
}
