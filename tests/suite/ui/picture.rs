//! Draws egui's triangles on the CPU, for somebody to look at.

use std::collections::HashMap;

use egui::epaint::{ImageData, Primitive, Vertex};
use egui::{ClippedPrimitive, ColorImage, Pos2, Rect, TextureId, TexturesDelta};
use image::{Rgb, RgbImage};

#[derive(Default)]
pub struct Textures(HashMap<TextureId, ColorImage>);

impl Textures {
    pub fn update(&mut self, changes: &mut TexturesDelta) {
        for (id, delta) in changes.set.drain().flat_map(|(id, deltas)| deltas.into_iter().map(move |it| (id, it))) {
            let ImageData::Color(patch) = delta.image;
            let Some([left, top]) = delta.pos else {
                self.0.insert(id, (*patch).clone());
                continue;
            };
            let whole = self.0.get_mut(&id).unwrap();
            let width = whole.width();
            for (row, line) in patch.pixels().chunks(patch.width()).enumerate() {
                whole.pixels_mut()[(top + row) * width + left..][..line.len()].copy_from_slice(line);
            }
        }
        changes.free.drain().for_each(|id| _ = self.0.remove(&id));
    }

    pub fn count(&self) -> usize {
        self.0.len()
    }

    /// Over a stand-in for the world: sky above grass.
    pub fn draw(&self, meshes: &[ClippedPrimitive], [width, height]: [u32; 2], scale: f32) -> RgbImage {
        let world = |_, y| Rgb(if y < height * 2 / 5 { [128, 166, 208] } else { [92, 122, 66] });
        let mut image = RgbImage::from_fn(width, height, world);
        for ClippedPrimitive { clip_rect, primitive } in meshes {
            let Primitive::Mesh(mesh) = primitive else { continue };
            let Some(texture) = self.0.get(&mesh.texture_id) else { continue };
            for triangle in mesh.triangles() {
                let corners =
                    triangle.map(|index| mesh.vertices[index as usize]).map(|it| Vertex { pos: it.pos * scale, ..it });
                fill(&mut image, *clip_rect * scale, corners, texture);
            }
        }
        image
    }
}

fn fill(image: &mut RgbImage, clip: Rect, corners: [Vertex; 3], texture: &ColorImage) {
    let [a, b, c] = corners.map(|corner| corner.pos);
    let side = |p: Pos2, q: Pos2, x: f32, y: f32| (q.x - p.x) * (y - p.y) - (q.y - p.y) * (x - p.x);
    let (area, bounds) = (side(a, b, c.x, c.y), Rect::from_points(&[a, b, c]).expand(0.1).intersect(clip));
    let [first, second, third] = corners.map(|corner| corner.color.to_array().map(f32::from));
    for row in bounds.min.y.round() as u32..(bounds.max.y.round() as u32).min(image.height()) {
        for column in bounds.min.x.round() as u32..(bounds.max.x.round() as u32).min(image.width()) {
            // Off centre, so that no pixel lies on the edge between two triangles and is drawn twice.
            let (x, y) = (column as f32 + 0.507, row as f32 + 0.518);
            let (i, j, k) = (side(b, c, x, y) / area, side(c, a, x, y) / area, side(a, b, x, y) / area);
            if !(i >= 0.0 && j >= 0.0 && k >= 0.0) {
                continue;
            }
            let u = i * corners[0].uv.x + j * corners[1].uv.x + k * corners[2].uv.x;
            let v = i * corners[0].uv.y + j * corners[1].uv.y + k * corners[2].uv.y;
            let (across, down) = (texture.width(), texture.height());
            let at =
                ((v * down as f32) as usize).min(down - 1) * across + ((u * across as f32) as usize).min(across - 1);
            let texel = texture.pixels()[at].to_array();
            let paint = |n: usize| (i * first[n] + j * second[n] + k * third[n]) * f32::from(texel[n]) / 255.0;
            let (pixel, clear) = (&mut image.get_pixel_mut(column, row).0, 1.0 - paint(3) / 255.0);
            *pixel = [0, 1, 2].map(|n| (paint(n) + f32::from(pixel[n]) * clear + 0.5) as u8);
        }
    }
}
