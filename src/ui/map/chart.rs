//! A picture of some ground from above. It is drawn once, on the pool, so a frame pays nothing for its detail.

use std::sync::{Arc, OnceLock};

use egui::{Color32, ColorImage, Context, Id, TextureHandle, TextureOptions};
use glam::{Vec2, Vec3};
use image::{Rgba, RgbaImage};

use super::viewport::Projection;
use crate::ui::icons::WHOLE_TEXTURE;

/// In pixels. Every GPU takes a texture of this size, and the whole world fits it at a pixel to a cell.
pub const LONGEST_SIDE: u32 = 2040;

/// What a map says until its chart is ready.
pub const DRAFTING: &str = "Drawing the map…";

/// In metres east and north.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Extent {
    pub south_west: Vec2,
    pub north_east: Vec2,
}

impl Extent {
    /// `None` for no points.
    pub fn around(points: impl Iterator<Item = Vec2>) -> Option<Self> {
        let (south_west, north_east) = points.map(|at| (at, at)).reduce(|a, b| (a.0.min(b.0), a.1.max(b.1)))?;
        Some(Self { south_west, north_east })
    }

    pub fn grown(self, metres: f32) -> Self {
        Self { south_west: self.south_west - metres, north_east: self.north_east + metres }
    }

    pub fn size(self) -> Vec2 {
        self.north_east - self.south_west
    }
}

/// Channels run to 255.
pub fn opaque(colour: Vec3) -> Rgba<u8> {
    Rgba(colour.extend(255.0).to_array().map(|channel| channel as u8))
}

pub struct Chart {
    pub extent: Extent,
    /// Each is half as wide as the one before, since egui has no mip levels.
    sizes: Vec<TextureHandle>,
}

impl Chart {
    /// North is at the top of the picture.
    pub fn new(context: &Context, picture: RgbaImage, extent: Extent) -> Self {
        let halved = |image: &RgbaImage| {
            let (width, height) = (image.width().div_ceil(2), image.height().div_ceil(2));
            (width.max(height) > 200).then(|| image::imageops::thumbnail(image, width, height))
        };
        let upload = |image: RgbaImage| {
            let pixels = ColorImage::from_rgba_premultiplied([image.width() as usize, image.height() as usize], &image);
            context.load_texture("chart", pixels, TextureOptions::LINEAR)
        };
        Self { extent, sizes: std::iter::successors(Some(picture), halved).map(upload).collect() }
    }

    pub fn paint(&self, view: &Projection) {
        let rect = egui::Rect::from_two_pos(view.point(self.extent.south_west), view.point(self.extent.north_east));
        let pixels = rect.width() * view.painter.pixels_per_point();
        let enough = self.sizes.iter().rfind(|texture| texture.resolution_vec2().x >= pixels).unwrap_or(&self.sizes[0]);
        view.painter.image(enough.id(), rect, WHOLE_TEXTURE, Color32::WHITE);
    }
}

/// What `work` returns, once the pool has run it. It runs again whenever the key changes. The result is kept by the
/// context, one of each type, so that it goes when the context's textures do.
pub fn drafted<K, T>(context: &Context, key: K, work: impl FnOnce(&Context) -> T + Send + 'static) -> Option<Arc<T>>
where
    K: PartialEq + Clone + Send + Sync + 'static,
    T: Send + Sync + 'static,
{
    let id = Id::unique("drafted");
    let kept = context.data(|data| data.get_temp::<(K, Arc<OnceLock<Arc<T>>>)>(id));
    if let Some((_, result)) = kept.filter(|(old, _)| *old == key) {
        return result.get().cloned();
    }
    let result = Arc::new(OnceLock::<Arc<T>>::new());
    let (wanted, painter) = (Arc::downgrade(&result), context.clone());
    context.data_mut(|data| data.insert_temp(id, (key, result)));
    rayon::spawn(move || _ = wanted.upgrade().map(|result| result.set(Arc::new(work(&painter)))));
    None
}
