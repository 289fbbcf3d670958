//! Works out how a surface is textured, tested and blended.

use std::sync::Arc;

use super::Assets;
use super::texture::{Source, Texels, Texture};
use crate::codec::DataId;
use crate::dat::{Paint, Surface, SurfaceFlags};
use crate::render::gpu::layout::{Finish, Shading, State, Traits, unorm};

/// What an object's appearance changes about the surfaces of one part.
#[derive(Debug, Clone, Default, PartialEq, Eq, Hash)]
pub struct Dress {
    /// Old and new texture. Later entries win.
    pub swaps: Vec<(DataId, DataId)>,
    /// The palette that the object's own colours stand in for.
    pub recolors: Option<DataId>,
}

impl Dress {
    fn swapped(&self, texture: DataId) -> DataId {
        self.swaps.iter().rfind(|(old, _)| *old == texture).map_or(texture, |&(_, new)| new)
    }
}

/// The palette of a `SurfaceTexture`'s image, remembered so that its pixels need not be read again.
struct OwnPalette(Option<DataId>);

pub struct Material {
    pub finish: Finish,
    pub state: State,
    pub blended: bool,
    pub textured: bool,
    pub texture: Arc<Texture>,
}

impl Assets {
    /// The materials of a mesh. One is `None` if nothing of it would show.
    pub(super) fn materials(&self, surfaces: &[DataId], dress: &Dress) -> Vec<Option<Material>> {
        // A part that was painted for another palette keeps its colours. Its first paletted surface decides, unswapped.
        let first_palette = || surfaces.iter().find_map(|&surface| self.own_palette(surface, &Dress::default()));
        let recolored = dress.recolors.is_some() && dress.recolors == first_palette();
        let is_indexed = |surface| recolored && self.own_palette(surface, dress).is_some();
        surfaces.iter().map(|&surface| self.material(surface, dress, is_indexed(surface))).collect()
    }

    fn own_palette(&self, surface: DataId, dress: &Dress) -> Option<DataId> {
        let Paint::Image { texture, palette } = self.library.record::<Surface>(surface).ok()?.paint else {
            return None;
        };
        let id = dress.swapped(texture);
        let own = self.library.cached(id, || Ok(OwnPalette(self.best_image(id).ok().and_then(|image| image.palette))));
        own.ok()?.0.map(|own| palette.unwrap_or(own))
    }

    fn material(&self, id: DataId, dress: &Dress, indexed: bool) -> Option<Material> {
        let Some(surface) = self.or_report(format_args!("surface {id}"), self.library.record::<Surface>(id)) else {
            return self.placeholder_material();
        };
        let translucent = surface.flags.contains(SurfaceFlags::TRANSLUCENT);
        let opacity = if translucent { unorm(1.0 - surface.translucency) } else { u8::MAX };
        let (source, [red, green, blue, _]) = match surface.paint {
            Paint::Color(color) => (Source::White, color.rgba()),
            Paint::Image { texture, palette } => {
                let id = dress.swapped(texture);
                let holes = surface.flags.contains(SurfaceFlags::CLIP_MAP);
                (if indexed { Source::Indices { id } } else { Source::Colors { id, palette, holes } }, [255; 4])
            }
        };
        let texture = (opacity > 0).then(|| self.texture(source))??;
        let (traits, blended) = blending(surface.flags, texture.texels != Texels::Colors);
        let finish = Finish {
            tint: [red, green, blue, opacity],
            traits,
            luminosity: unorm(surface.luminosity),
            ..Finish::default()
        };
        Some(Material { blended, textured: source != Source::White, ..Material::opaque(texture, finish) })
    }

    pub(super) fn placeholder_material(&self) -> Option<Material> {
        let finish = Finish { tint: [255; 4], luminosity: u8::MAX, ..Finish::default() };
        Some(Material::opaque(self.texture(Source::Placeholder(None))?, finish))
    }
}

impl Material {
    fn opaque(texture: Arc<Texture>, finish: Finish) -> Self {
        let (shading, extent) = match texture.texels {
            Texels::Indices(extent) => (Shading::Recolored, extent),
            _ if finish.traits.intersects(Traits::LOW_CUTOFF | Traits::HIGH_CUTOFF) => (Shading::Cutout, [0; 2]),
            _ => (Shading::Solid, [0; 2]),
        };
        let finish = Finish { layer: texture.layer() as u16, extent, ..finish };
        Self { finish, state: State { shading, class: texture.class }, blended: false, textured: true, texture }
    }
}

/// A surface's traits, and whether it blends with what is behind it.
fn blending(flags: SurfaceFlags, paletted: bool) -> (Traits, bool) {
    let has = |flag| flags.contains(flag);
    let (clip_map, translucent) = (has(SurfaceFlags::CLIP_MAP), has(SurfaceFlags::TRANSLUCENT));
    let mut traits = Traits::empty();
    traits.set(Traits::ADDITIVE, has(SurfaceFlags::ADDITIVE));
    traits.set(Traits::ALPHA, has(SurfaceFlags::ALPHA));
    traits.set(Traits::INVERSE_ALPHA, has(SurfaceFlags::INVERSE_ALPHA) && !has(SurfaceFlags::ALPHA));
    if translucent && (clip_map || traits.is_empty()) {
        traits = Traits::ALPHA;
    }
    let blended = !traits.is_empty();
    traits.set(if paletted { Traits::LOW_CUTOFF } else { Traits::HIGH_CUTOFF }, clip_map && !translucent);
    traits.set(Traits::HOLES, clip_map);
    (traits, blended)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn surface_flags_choose_the_blend_and_the_cutoff() {
        for (flags, paletted, traits, blended) in [
            (0x2, true, Traits::empty(), false),
            (0x4, true, Traits::HOLES | Traits::LOW_CUTOFF, false),
            (0x4, false, Traits::HOLES | Traits::HIGH_CUTOFF, false),
            (0x12, false, Traits::ALPHA, true),
            (0x1_0014, true, Traits::HOLES | Traits::ALPHA, true),
            (0x104, false, Traits::HOLES | Traits::HIGH_CUTOFF | Traits::ALPHA, true),
            (0x202, false, Traits::INVERSE_ALPHA, true),
            (0x1_0002, false, Traits::ADDITIVE, true),
            (0x1_0112, false, Traits::ADDITIVE | Traits::ALPHA, true),
        ] {
            assert_eq!(blending(SurfaceFlags::from_bits_retain(flags), paletted), (traits, blended), "{flags:#X}");
        }
    }
}
