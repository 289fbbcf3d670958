//! The randomness that everything is roughened with. It is the same on every run.

use glam::Vec2;

const SIDE: usize = 256;
/// Lattice points along a side, for each octave.
const OCTAVES: [usize; 5] = [4, 8, 16, 32, 64];

/// A generator that depends only on `name`, so that editing one thing does not change the look of another.
pub fn seeded(name: &str) -> fastrand::Rng {
    fastrand::Rng::with_seed(crc32fast::hash(name.as_bytes()).into())
}

/// 0 up to `from`, 1 from `to`, and an S-curve between. `from` may be the greater.
pub fn ease(from: f32, to: f32, value: f32) -> f32 {
    let t = ((value - from) / (to - from)).clamp(0.0, 1.0);
    t * t * (3.0 - 2.0 * t)
}

/// A cloudy square that tiles. It is computed once and then only looked up, which keeps the start quick.
pub struct Noise(Vec<f32>);

impl Noise {
    pub fn new() -> Self {
        let mut random = seeded("noise");
        let mut values = vec![0.0; SIDE * SIDE];
        let mut weight = 0.5;
        for points in OCTAVES {
            let lattice: Vec<f32> = (0..points * points).map(|_| (random.f32() - 0.5) * weight).collect();
            let span = SIDE / points;
            let curve: Vec<f32> = (0..span).map(|step| ease(0.0, span as f32, step as f32)).collect();
            let mut rows = vec![0.0; points * SIDE];
            rows.chunks_mut(SIDE).zip(lattice.chunks(points)).for_each(|(row, knots)| stretch(knots, &curve, row));
            for (x, column) in values.chunks_mut(SIDE).enumerate() {
                let knots: Vec<f32> = rows.chunks(SIDE).map(|row| row[x]).collect();
                stretch(&knots, &curve, column);
            }
            weight *= 0.68;
        }
        Self(values)
    }

    /// Between about -0.5 and 0.5, repeating with a period of 1.
    pub fn at(&self, point: Vec2) -> f32 {
        let index = |n: f32| (n * SIDE as f32) as i32 as usize % SIDE;
        self.0[index(point.x) * SIDE + index(point.y)]
    }
}

/// Adds a loop of knots to a line, going from each to the next along `curve`.
fn stretch(knots: &[f32], curve: &[f32], line: &mut [f32]) {
    for ((from, to), span) in knots.iter().zip(knots.iter().cycle().skip(1)).zip(line.chunks_mut(curve.len())) {
        span.iter_mut().zip(curve).for_each(|(value, share)| *value += from + (to - from) * share);
    }
}
