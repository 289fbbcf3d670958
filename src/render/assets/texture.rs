//! Decodes textures, builds their mip levels and stores them in the array of their size.

use std::sync::Arc;

use fast_image_resize::{FilterType, ResizeAlg, ResizeOptions, Resizer};
use image::{Rgba, RgbaImage};

use super::{Assets, Error};
use crate::codec::DataId;
use crate::dat::{self, Color, Palette, SurfaceTexture};
use crate::render::gpu::memory::SizeClass;
use crate::render::gpu::{Full, Lease};

/// In a clip map, the palette's first colours are holes.
const HOLES: usize = 8;

/// What a stored texture is made from. Ids are of `SurfaceTexture`s.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Source {
    Colors {
        id: DataId,
        palette: Option<DataId>,
        holes: bool,
    },
    /// Palette indices, for any number of recoloured objects to share.
    Indices {
        id: DataId,
    },
    /// Stretched to a given size, since all terrain is drawn from one array.
    Ground {
        id: DataId,
        class: SizeClass,
    },
    White,
    /// Stands in for what is missing or broken. The terrain's has a given size.
    Placeholder(Option<SizeClass>),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Texels {
    Colors,
    /// Colours that were looked up in a palette.
    Paletted,
    /// With their width and height.
    Indices([u16; 2]),
}

pub struct Texture {
    pub class: SizeClass,
    pub texels: Texels,
    layer: Lease,
}

impl Texture {
    pub fn layer(&self) -> u32 {
        self.layer.start()
    }
}

impl Assets {
    /// The texture, or the placeholder if it cannot be had. `None` only if the GPU is full.
    pub(super) fn texture(&self, source: Source) -> Option<Arc<Texture>> {
        self.textures.get(source, |&source| self.build_texture(source)).or_else(|| match source {
            Source::Placeholder(_) => None,
            Source::Ground { class, .. } => self.texture(Source::Placeholder(Some(class))),
            _ => self.texture(Source::Placeholder(None)),
        })
    }

    fn build_texture(&self, source: Source) -> Option<Texture> {
        let smallest = SizeClass::default();
        let (id, built) = match source {
            Source::Colors { id, palette, holes } => {
                (id, self.best_image(id).and_then(|record| self.store_record(&record, palette, holes, None)))
            }
            Source::Indices { id } => (id, self.best_image(id).and_then(|record| self.store_indices(&record))),
            Source::Ground { id, class } => {
                (id, self.best_image(id).and_then(|record| self.store_record(&record, None, false, Some(class))))
            }
            Source::White => {
                let white = RgbaImage::from_pixel(smallest.side(), smallest.side(), Rgba([255; 4]));
                (DataId::NONE, self.store_colors(white, None, Texels::Colors))
            }
            Source::Placeholder(class) => {
                (DataId::NONE, self.store_colors(chequers(class.unwrap_or(smallest).side()), class, Texels::Colors))
            }
        };
        self.or_report(format_args!("texture {id}"), built)
    }

    /// The first of a texture's images that can be read. The best may be in the optional high-resolution file.
    pub(super) fn best_image(&self, id: DataId) -> Result<dat::Texture, Error> {
        let mut best = Err(Error::NoImage);
        for &image in self.library.record::<SurfaceTexture>(id)?.images.iter() {
            best = best.or_else(|_| Ok(self.library.dats().read(image)?));
        }
        best
    }

    fn store_record(
        &self,
        record: &dat::Texture,
        palette: Option<DataId>,
        holes: bool,
        class: Option<SizeClass>,
    ) -> Result<Texture, Error> {
        let (mut colors, texels) = match record.palette {
            Some(default) => {
                (self.library.record::<Palette>(palette.unwrap_or(default))?.colors.clone(), Texels::Paletted)
            }
            None => (Vec::new(), Texels::Colors),
        };
        if holes {
            colors.iter_mut().take(HOLES).for_each(|color| *color = Color::argb(0));
        }
        self.store_colors(record.to_rgba(&colors)?, class, texels)
    }

    fn store_colors(&self, image: RgbaImage, class: Option<SizeClass>, texels: Texels) -> Result<Texture, Error> {
        if image.is_empty() {
            return Err(Error::NoImage);
        }
        let store = |class: SizeClass| self.store(stretched(&image, class.side()), class, texels, average);
        Ok(class.map_or_else(|| wherever_it_fits(&image, store), store)?)
    }

    fn store_indices(&self, record: &dat::Texture) -> Result<Texture, Error> {
        let indices = record.indices().ok_or(Error::NoImage)?;
        let bytes = indices.flat_map(|index| u32::from(index).to_le_bytes()).collect();
        let image = RgbaImage::from_raw(record.width, record.height, bytes);
        let image = image.filter(|image| image.width() > 0 && image.height() > 0).ok_or(Error::NoImage)?;
        // An average of indices would mean nothing.
        let first = |[first, ..]: [[u8; 4]; 4]| first;
        let store = |class: SizeClass| {
            let mut image = image.clone();
            while image.width().max(image.height()) > class.side() {
                image = halved(&image, first);
            }
            let extent = [image.width() as u16, image.height() as u16];
            self.store(image, class, Texels::Indices(extent), first)
        };
        Ok(wherever_it_fits(&image, store)?)
    }

    fn store(
        &self,
        image: RgbaImage,
        class: SizeClass,
        texels: Texels,
        merge: impl Fn([[u8; 4]; 4]) -> [u8; 4] + Copy,
    ) -> Result<Texture, Full> {
        let levels = std::iter::successors(Some(image), |level| Some(halved(level, merge)));
        let levels: Vec<_> = levels.take(class.mip_levels() as usize).collect();
        Ok(Texture { class, texels, layer: self.memory.add_texture(class, &levels)? })
    }
}

/// Stores an image at its own size, or else at the nearest whose array has room.
fn wherever_it_fits(image: &RgbaImage, store: impl Fn(SizeClass) -> Result<Texture, Full>) -> Result<Texture, Full> {
    let own = SizeClass::holding(image.width().max(image.height()));
    own.or_nearest().find_map(|class| store(class).ok()).ok_or(Full)
}

fn stretched(image: &RgbaImage, side: u32) -> RgbaImage {
    // An additive texture shows its colours whatever their alpha, so they are not weighted by it.
    let options = ResizeOptions::new().resize_alg(ResizeAlg::Convolution(FilterType::Bilinear)).use_alpha(false);
    let mut square = RgbaImage::new(side, side);
    Resizer::new().resize(image, &mut square, &options).expect("both images are RGBA");
    square
}

/// The next mip level.
fn halved(image: &RgbaImage, merge: impl Fn([[u8; 4]; 4]) -> [u8; 4]) -> RgbaImage {
    let (width, height) = (image.width() as usize, image.height() as usize);
    let mut half = RgbaImage::new((image.width() / 2).max(1), (image.height() / 2).max(1));
    let half_width = half.width() as usize;
    let (texels, _) = image.as_chunks::<4>();
    for (y, row) in half.as_chunks_mut::<4>().0.chunks_exact_mut(half_width).enumerate() {
        let (top, bottom) = (&texels[2 * y * width..], &texels[(2 * y + 1).min(height - 1) * width..]);
        for (x, texel) in row.iter_mut().enumerate() {
            let (left, right) = (2 * x, (2 * x + 1).min(width - 1));
            *texel = merge([top[left], top[right], bottom[left], bottom[right]]);
        }
    }
    half
}

/// Weights colours by their alpha, so that holes do not darken the leaves around them.
fn average([a, b, c, d]: [[u8; 4]; 4]) -> [u8; 4] {
    // Most often the weights are equal, which needs no division.
    if [b[3], c[3], d[3]] == [a[3]; 3] {
        return std::array::from_fn(|i| ((a[i] as u16 + b[i] as u16 + c[i] as u16 + d[i] as u16 + 2) / 4) as u8);
    }
    let (wa, wb, wc, wd) = (a[3] as u32 + 1, b[3] as u32 + 1, c[3] as u32 + 1, d[3] as u32 + 1);
    let total = wa + wb + wc + wd;
    let channel = |i: usize| {
        ((a[i] as u32 * wa + b[i] as u32 * wb + c[i] as u32 * wc + d[i] as u32 * wd + total / 2) / total) as u8
    };
    [channel(0), channel(1), channel(2), ((total - 2) / 4) as u8]
}

/// Magenta and black squares.
fn chequers(side: u32) -> RgbaImage {
    let is_lit = |x: u32, y: u32| (4 * x / side + 4 * y / side).is_multiple_of(2);
    RgbaImage::from_fn(side, side, |x, y| Rgba(if is_lit(x, y) { [255, 0, 255, 255] } else { [0, 0, 0, 255] }))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn mip_levels_ignore_the_colour_of_holes_and_survive_thin_images() {
        let image = RgbaImage::from_fn(3, 1, |x, _| Rgba(if x == 0 { [200, 100, 50, 255] } else { [0; 4] }));
        assert_eq!(halved(&image, average).into_raw(), [199, 100, 50, 128]);
        assert_eq!(average([[0, 9, 255, 70], [0, 9, 255, 70], [1, 9, 255, 70], [1, 9, 0, 70]]), [1, 9, 191, 70]);
    }

    #[test]
    fn stretching_blends_neighbours_and_keeps_the_colour_of_clear_texels() {
        let image = RgbaImage::from_fn(2, 1, |x, _| Rgba([200 * x as u8, 40, 0, 0]));
        let row = [0, 50, 150, 200].map(|red| [red, 40, 0, 0]);
        assert_eq!(stretched(&image, 4).into_raw(), [row; 4].as_flattened().as_flattened());
    }
}
