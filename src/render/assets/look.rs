//! A model as it is drawn: its parts at each level of detail, with an appearance's swaps applied.

use std::sync::Arc;

use glam::{Affine3A, Vec3};

use super::detail::PartKey;
use super::material::Dress;
use super::{Assets, Detail, Script};
use crate::codec::{Appearance, DataId, PaletteSwap};
use crate::content::Model;
use crate::dat::{Color, Palette};
use crate::render::gpu::Lease;
use crate::render::gpu::layout::Lamp;
use crate::render::view::enclose;
use crate::space::{Frame, Sphere};

const PALETTE_COLORS: usize = 2048;

pub struct Part {
    pub detail: Detail,
    scale: Vec3,
    /// The radius of its meshes at that scale.
    radius: f32,
    pub rest: Frame,
}

impl Part {
    /// The transform from its meshes to the landblock and its bounds, for an object at `frame` with the part at `pose`.
    #[inline]
    pub fn place(&self, frame: &Frame, scale: f32, pose: Frame) -> (Affine3A, Sphere) {
        let placed = posed(frame, scale, pose);
        let transform = Affine3A::from_scale_rotation_translation(self.scale * scale, placed.rotation, placed.origin);
        let center = transform.transform_point3(self.detail.bounds.center);
        (transform, Sphere { center, radius: self.radius * scale.abs() })
    }
}

/// All objects with the same parts and textures share one, whatever their colours.
#[derive(Default)]
pub struct Look {
    pub parts: Vec<Part>,
    /// At rest and unscaled, in the object's frame.
    pub bounds: Sphere,
    /// In the object's frame.
    pub lamps: Vec<Lamp>,
    /// What the model plays by itself.
    pub script: Script,
}

/// A model, and how each of its parts is drawn.
pub type LookKey = (DataId, Vec<PartKey>);

/// A look in one object's colours.
#[derive(Clone)]
pub struct Attire {
    pub look: Arc<Look>,
    /// Where its palette starts, if it is recoloured.
    pub first_color: u32,
    _palette: Option<Arc<Lease>>,
}

impl Look {
    /// Brings the parts into the processor's cache. In a loop this short the misses overlap; met one by one while
    /// posing, they take longer than the posing does.
    #[inline]
    pub fn prefetch(&self) {
        let touch = |part: &Part| part.radius + part.detail.bounds.radius + part.detail.runs(0).len() as f32;
        std::hint::black_box(self.parts.iter().map(touch).sum::<f32>());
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

/// A base palette, and the ranges that are copied over it.
pub type Recoloring = (DataId, Vec<PaletteSwap>);

impl Assets {
    pub fn attire(&self, model: &Model, appearance: &Appearance) -> Attire {
        let palette = self.palette(appearance);
        let part_key = |(index, own): (usize, DataId)| {
            let replacement = appearance.parts.iter().rfind(|swap| usize::from(swap.part) == index);
            let swaps = appearance.textures.iter().filter(|swap| usize::from(swap.part) == index);
            let dress = Dress {
                swaps: swaps.map(|swap| (swap.old.0, swap.new.0)).collect(),
                recolors: palette.as_ref().map(|_| appearance.base_palette.0),
            };
            PartKey { model: replacement.map_or(own, |swap| swap.model.0), dress, is_shell: false }
        };
        let look = self.look_with(model, model.parts.iter().map(|part| part.id).enumerate().map(part_key));
        Attire { look, first_color: palette.as_ref().map_or(0, |palette| palette.start()), _palette: palette }
    }

    pub(super) fn look(&self, model: &Model) -> Arc<Look> {
        self.look_with(model, model.parts.iter().map(|part| PartKey::plain(part.id)))
    }

    pub(super) fn shell_look(&self, model: &Model) -> Arc<Look> {
        self.look_with(model, model.parts.iter().map(|part| PartKey { is_shell: true, ..PartKey::plain(part.id) }))
    }

    /// The look of a model that is named by its id, such as the sun.
    pub fn look_of(&self, id: DataId) -> Option<Arc<Look>> {
        let model = self.or_report(format_args!("model {id}"), self.library.model(id))?;
        Some(self.look(&model))
    }

    fn look_with(&self, model: &Model, parts: impl Iterator<Item = PartKey>) -> Arc<Look> {
        self.looks
            .get((model.id, parts.collect()), |(_, parts)| Some(self.build_look(model, parts)))
            .unwrap_or_default()
    }

    fn build_look(&self, model: &Model, keys: &[PartKey]) -> Look {
        let parts = model.parts.iter().zip(keys).map(|(part, key)| {
            let detail = self.detail(key.clone());
            Part {
                radius: detail.bounds.radius * part.scale.abs().max_element(),
                detail,
                scale: part.scale,
                rest: part.rest,
            }
        });
        let parts: Vec<_> = parts.collect();
        let at_rest = |part: &Part| part.place(&Frame::IDENTITY, 1.0, part.rest).1;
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
}

pub fn rgb(color: Color) -> Vec3 {
    Vec3::new(color.r.into(), color.g.into(), color.b.into()) / 255.0
}
