//! Paints a square of shades and opacities, layer by layer. What is painted tiles, but for `glow`, `halo` and `within`.

use std::ops::{Add, Mul};

use fastrand::Rng;
use glam::{IVec2, Vec2};
use serde::Deserialize;

use crate::sandbox::world::noise::{Noise, ease};

#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Layer {
    /// Cloudy shading: its strength, then its repeats across and down.
    Mottle([f32; 3]),
    /// The strength of the grain of single pixels.
    Speckle(f32),
    /// Pairs of dark and light upright bands.
    Stripes(f32),
    /// Shades added from top to bottom.
    Shade(Vec<f32>),
    /// Shades added from the centre to the edge.
    Glow(Vec<f32>),
    /// Opacities from top to bottom.
    Veil(Vec<f32>),
    /// Opacities from the centre to the edge.
    Halo(Vec<f32>),
    /// Makes it clear below the first shade, and solid above the second.
    Wisps([f32; 2]),
    Courses(Courses),
    Dabs(Dabs),
}

/// Rows of bricks, boards or tiles, each set off by half against the last.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Courses {
    rows: u16,
    columns: u16,
    /// How much the pieces differ in shade.
    #[serde(default)]
    vary: f32,
    /// The shadow that each row casts on the next.
    #[serde(default)]
    lap: f32,
}

/// Solid, rounded ovals: leaves, pebbles, blades, stars.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Dabs {
    count: u32,
    /// Half the width and height, as parts of the side.
    size: Vec2,
    shades: [f32; 2],
    /// The greatest lean, in degrees.
    #[serde(default)]
    tilt: f32,
    /// Left, top, right and bottom of where their centres fall. Without it they wrap around the edges.
    within: Option<[f32; 4]>,
}

#[derive(Clone, Copy)]
pub struct Pixel {
    pub shade: f32,
    pub opacity: f32,
}

pub struct Canvas {
    pub side: usize,
    /// Row by row from the top.
    pub pixels: Vec<Pixel>,
}

/// The value that is `t` of the way along evenly spaced stops.
pub fn ramp<T: Copy + Add<Output = T> + Mul<f32, Output = T>>(stops: &[T], t: f32) -> T {
    let place = t.clamp(0.0, 1.0) * (stops.len() - 1) as f32;
    let (index, fraction) = (place as usize, place.fract());
    stops[index] * (1.0 - fraction) + stops[(index + 1).min(stops.len() - 1)] * fraction
}

impl Canvas {
    pub fn new(side: usize) -> Self {
        Self { side, pixels: vec![Pixel { shade: 0.5, opacity: 1.0 }; side * side] }
    }

    /// Visits each pixel with its centre, from (0, 0) at the top left to (1, 1).
    pub fn each(&mut self, mut paint: impl FnMut(Vec2, &mut Pixel)) {
        let step = 1.0 / self.side as f32;
        for (y, row) in self.pixels.chunks_mut(self.side).enumerate() {
            let mut at = Vec2::new(0.5 * step, (y as f32 + 0.5) * step);
            for pixel in row {
                paint(at, pixel);
                at.x += step;
            }
        }
    }

    pub fn paint(&mut self, layer: &Layer, noise: &Noise, random: &mut Rng) {
        let outwards = |at: Vec2| at.distance(Vec2::splat(0.5)) * 2.0;
        match layer {
            &Layer::Mottle([strength, across, down]) => {
                let (repeats, start) = (Vec2::new(across, down), Vec2::new(random.f32(), random.f32()));
                self.each(|at, pixel| pixel.shade += strength * noise.at(at * repeats + start));
            }
            Layer::Speckle(strength) => self.each(|_, pixel| pixel.shade += strength * (random.f32() - 0.5)),
            Layer::Stripes(pairs) => self.each(|at, pixel| pixel.shade = (at.x * pairs).fract().round()),
            Layer::Shade(stops) => self.each(|at, pixel| pixel.shade += ramp(stops, at.y)),
            Layer::Glow(stops) => self.each(|at, pixel| pixel.shade += ramp(stops, outwards(at))),
            Layer::Veil(stops) => self.each(|at, pixel| pixel.opacity *= ramp(stops, at.y)),
            Layer::Halo(stops) => self.each(|at, pixel| pixel.opacity *= ramp(stops, outwards(at))),
            &Layer::Wisps([clear, solid]) => self.each(|_, pixel| pixel.opacity *= ease(clear, solid, pixel.shade)),
            Layer::Courses(courses) => self.lay(courses, random),
            Layer::Dabs(dabs) => (0..dabs.count).for_each(|_| self.dab(dabs, random)),
        }
    }

    fn lay(&mut self, courses: &Courses, random: &mut Rng) {
        let (rows, columns) = (f32::from(courses.rows), f32::from(courses.columns));
        let per_row = usize::from(courses.columns.max(1));
        let tints: Vec<f32> = (0..usize::from(courses.rows) * per_row).map(|_| random.f32() - 0.5).collect();
        let joint = Vec2::new(columns, rows) / self.side as f32;
        self.each(|at, pixel| {
            let row = (at.y * rows) as usize;
            let place = Vec2::new(at.x * columns + (row % 2) as f32 / 2.0, at.y * rows);
            let inside = place.fract();
            pixel.shade += courses.vary * tints[row * per_row + place.x as usize % per_row];
            pixel.shade += courses.lap * (inside.y - 0.5);
            if inside.x < joint.x || inside.y < joint.y {
                pixel.shade *= 0.35;
            }
        });
    }

    fn dab(&mut self, dabs: &Dabs, random: &mut Rng) {
        let mut between = |from: f32, to: f32| from + (to - from) * random.f32();
        let side = self.side as i32;
        let [left, top, right, bottom] = dabs.within.unwrap_or([0.0, 0.0, 1.0, 1.0]);
        let centre = Vec2::new(between(left, right), between(top, bottom)) * side as f32;
        let radii = dabs.size * between(0.7, 1.2) * side as f32;
        let across = Vec2::from_angle(between(-dabs.tilt, dabs.tilt).to_radians());
        let shade = between(dabs.shades[0], dabs.shades[1]);
        let reach = across.abs() * radii.x + across.perp().abs() * radii.y;
        let (mut first, mut last) = ((centre - reach).floor().as_ivec2(), (centre + reach).as_ivec2());
        if dabs.within.is_some() {
            (first, last) = (first.max(IVec2::ZERO), last.min(IVec2::splat(side - 1)));
        }
        let (u, v) = (across / radii.x, across.perp() / radii.y);
        for y in first.y..=last.y {
            for x in first.x..=last.x {
                let offset = Vec2::new(x as f32 + 0.5 - centre.x, y as f32 + 0.5 - centre.y);
                let outwards = offset.dot(u).powi(2) + offset.dot(v).powi(2);
                if outwards < 1.0 {
                    let index = y.rem_euclid(side) * side + x.rem_euclid(side);
                    self.pixels[index as usize] = Pixel { shade: shade - 0.15 * outwards, opacity: 1.0 };
                }
            }
        }
    }
}
