//! A model as it is drawn: its parts at each level of detail, with an appearance's swaps applied.

use std::sync::Arc;

use glam::{Affine3A, Vec3};
use smallvec::SmallVec;

use super::material::Dress;
use super::mesh::{Face, Mesh, MeshBuilder};
use super::{Assets, Script};
use crate::codec::{Appearance, DataId, PaletteSwap};
use crate::content::Model;
use crate::dat::{Color, DegradeInfo, GfxObj, Palette};
use crate::render::gpu::Lease;
use crate::render::gpu::layout::Lamp;
use crate::render::view::{enclose, transformed};
use crate::space::{Frame, Sphere};

/// Distances in a degrade table count from this far out, in metres.
const FULL_DETAIL: f32 = 50.0;
const PALETTE_COLORS: usize = 2048;

/// One part's meshes, nearest first.
pub struct Detail {
    /// Each with the distance that it serves up to. The last also serves beyond.
    levels: SmallVec<[(f32, Option<Mesh>); 1]>,
    pub bounds: Sphere,
}

impl Detail {
    #[inline]
    pub fn level_at(&self, distance: f32) -> usize {
        self.levels.iter().position(|&(limit, _)| distance < limit).unwrap_or(self.levels.len().saturating_sub(1))
    }

    #[inline]
    pub fn mesh(&self, level: usize) -> Option<&Mesh> {
        self.levels.get(level)?.1.as_ref()
    }

    #[inline]
    pub fn mesh_at(&self, distance: f32) -> Option<&Mesh> {
        self.mesh(self.level_at(distance))
    }

    pub fn has_blending(&self) -> bool {
        self.levels.iter().any(|(_, mesh)| mesh.as_ref().is_some_and(Mesh::has_blending))
    }
}

pub struct Part {
    pub detail: Arc<Detail>,
    scale: Vec3,
    pub rest: Frame,
}

impl Part {
    /// From the part's meshes to the landblock, for an object at `frame` with the part at `pose`.
    #[inline]
    pub fn transform(&self, frame: &Frame, scale: f32, pose: Frame) -> Affine3A {
        let placed = posed(frame, scale, pose);
        Affine3A::from_scale_rotation_translation(self.scale * scale, placed.rotation, placed.origin)
    }
}

pub struct Look {
    pub parts: Vec<Part>,
    /// At rest and unscaled, in the object's frame.
    pub bounds: Sphere,
    /// In the object's frame.
    pub lamps: Vec<Lamp>,
    /// What the model plays by itself.
    pub script: Script,
    palette: Option<Arc<Lease>>,
}

impl Look {
    pub fn first_color(&self) -> u32 {
        self.palette.as_ref().map_or(0, |palette| palette.start())
    }

    /// The frame of a part, or of the whole object if it has no such part.
    pub fn source(&self, part: u32, frame: &Frame, scale: f32, pose: impl Fn(usize) -> Frame) -> Frame {
        if (part as usize) < self.parts.len() { posed(frame, scale, pose(part as usize)) } else { *frame }
    }
}

#[inline]
fn posed(frame: &Frame, scale: f32, pose: Frame) -> Frame {
    frame.then(&Frame { origin: pose.origin * scale, ..pose })
}

#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub struct PartKey {
    model: DataId,
    dress: Dress,
    /// A building's untextured polygons only mark its doorways.
    is_shell: bool,
}

/// A base palette, and the ranges that are copied over it.
pub type Recoloring = (DataId, Vec<PaletteSwap>);

impl Assets {
    pub fn look(&self, model: &Model, appearance: &Appearance) -> Look {
        self.build_look(model, appearance, false)
    }

    pub(super) fn shell_look(&self, model: &Model) -> Look {
        self.build_look(model, &Appearance::default(), true)
    }

    /// The look of a model that is named by its id, such as the sun.
    pub fn plain_look(&self, id: DataId) -> Option<Look> {
        let model = self.or_report(format_args!("model {id}"), self.library.model(id))?;
        Some(self.look(&model, &Appearance::default()))
    }

    fn build_look(&self, model: &Model, appearance: &Appearance, is_shell: bool) -> Look {
        let palette = self.palette(appearance);
        let parts = model.parts.iter().enumerate().filter_map(|(index, part)| {
            let replacement = appearance.parts.iter().rfind(|swap| usize::from(swap.part) == index);
            let swaps = appearance.textures.iter().filter(|swap| usize::from(swap.part) == index);
            let dress = Dress {
                swaps: swaps.map(|swap| (swap.old.0, swap.new.0)).collect(),
                recolors: palette.as_ref().map(|_| appearance.base_palette.0),
            };
            let key = PartKey { model: replacement.map_or(part.id, |swap| swap.model.0), dress, is_shell };
            let detail = self.detail(key)?;
            Some(Part { detail, scale: part.scale, rest: part.rest })
        });
        let parts: Vec<_> = parts.collect();
        let at_rest = |part: &Part| transformed(part.detail.bounds, &part.transform(&Frame::IDENTITY, 1.0, part.rest));
        let script = model.setup.as_ref().and_then(|setup| setup.default_script);
        let lights = model.setup.iter().flat_map(|setup| setup.lights.values());
        let lamps = lights.map(|light| Lamp {
            position: light.frame.origin,
            falloff: light.falloff,
            color: rgb(light.color),
            intensity: light.intensity,
        });
        Look {
            bounds: enclose(parts.iter().map(at_rest)),
            lamps: lamps.filter(|lamp| lamp.falloff > 0.0).collect(),
            script: script.map(|id| self.script(id)).unwrap_or_default(),
            parts,
            palette,
        }
    }

    fn palette(&self, appearance: &Appearance) -> Option<Arc<Lease>> {
        if appearance.palettes.is_empty() {
            return None;
        }
        self.palettes.get((appearance.base_palette.0, appearance.palettes.clone()), |(base, swaps)| {
            let read = |id: DataId| self.or_report(format_args!("palette {id}"), self.library.record::<Palette>(id));
            let mut colors: Vec<_> = read(*base)?.colors.iter().map(|color| color.rgba()).collect();
            colors.resize(PALETTE_COLORS, [0; 4]);
            for (swap, source) in swaps.iter().filter_map(|swap| Some((swap, read(swap.palette.0)?))) {
                let pairs = colors.iter_mut().zip(&source.colors).take(swap.colours().end).skip(swap.colours().start);
                pairs.for_each(|(color, new)| *color = new.rgba());
            }
            self.or_report("a recoloured object", self.memory.colors.add(&colors))
        })
    }

    /// The meshes of a GfxObj that is drawn as it is, such as a particle.
    pub(super) fn plain_detail(&self, model: DataId) -> Option<Arc<Detail>> {
        self.detail(PartKey { model, dress: Dress::default(), is_shell: false })
    }

    fn detail(&self, key: PartKey) -> Option<Arc<Detail>> {
        self.details.get(key, |key| Some(self.build_detail(key)))
    }

    fn build_detail(&self, key: &PartKey) -> Detail {
        let table = self.library.record::<GfxObj>(key.model).ok().and_then(|model| model.degrade);
        let table = table
            .and_then(|id| self.or_report(format_args!("detail table {id}"), self.library.record::<DegradeInfo>(id)));
        let levels = match table.as_ref().map_or(&[][..], |table| &table.levels) {
            [] => [(f32::INFINITY, key.model.some().and_then(|id| self.build_mesh(id, key, 0)))].into(),
            // Markers that only the game's makers were meant to see.
            all @ [first, ..] if first.max_distance == 0.0 && all.iter().any(|level| level.model.is_none()) => {
                SmallVec::new()
            }
            all => (all.iter())
                .map(|level| {
                    let mesh = level.model.and_then(|id| self.build_mesh(id, key, level.facing.0 as u8));
                    (FULL_DETAIL + level.ideal_distance, mesh)
                })
                .collect(),
        };
        Detail { bounds: enclose(levels.iter().filter_map(|(_, mesh)| Some(mesh.as_ref()?.bounds))), levels }
    }

    fn build_mesh(&self, id: DataId, key: &PartKey, facing: u8) -> Option<Mesh> {
        let mut builder = MeshBuilder::default();
        if let Some(model) = self.or_report(format_args!("model {id}"), self.library.record::<GfxObj>(id)) {
            let materials = self.materials(&model.surfaces, &key.dress);
            for face in model.drawing.iter().flat_map(|mesh| &mesh.polygons).flat_map(Face::of) {
                if let Some(Some(material)) = materials.get(face.surface)
                    && (material.textured || !key.is_shell)
                {
                    builder.add_face(&face, &model.vertices, material);
                }
            }
        } else {
            builder.add_cube(&self.placeholder_material()?);
        }
        self.or_report(format_args!("model {id}"), builder.finish(self, facing))?
    }
}

pub fn rgb(color: Color) -> Vec3 {
    Vec3::new(color.r.into(), color.g.into(), color.b.into()) / 255.0
}
