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
            let rows: Vec<Vec<f32>> = lattice.chunks(points).map(|row| stretch(row).collect()).collect();
            for (x, column) in values.chunks_mut(SIDE).enumerate() {
                let knots: Vec<f32> = rows.iter().map(|row| row[x]).collect();
                column.iter_mut().zip(stretch(&knots)).for_each(|(value, octave)| *value += octave);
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

/// A loop of knots, eased out to the full side.
fn stretch(knots: &[f32]) -> impl Iterator<Item = f32> {
    let span = SIDE / knots.len();
    (0..SIDE).map(move |i| {
        let (from, to) = (knots[i / span], knots[(i / span + 1) % knots.len()]);
        from + (to - from) * ease(0.0, span as f32, (i % span) as f32)
    })
}
