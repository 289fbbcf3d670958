//! Finds the bodies near a point, at a cost that does not depend on how many are elsewhere.
//!
//! Each body is filed once, under the square that holds its centre, in the finest of several grids whose squares are
//! large beside it. The grids wrap around, so they cover the whole world with fixed tables and never allocate.

use glam::Vec2;
use slotmap::SecondaryMap;

use super::BodyId;
use crate::geometry::Disc;
use crate::space::{BLOCK_SIZE, LandblockId};

/// The largest radius that each grid takes, in metres. Larger bodies are found only that far from their centres.
const RADII: [f32; 4] = [1.0, 4.0, 16.0, 256.0];
/// The side of a grid's squares, in radii.
const SQUARE: f32 = 4.0;
const SIDE: usize = 64;
/// World-wide coordinates in `f32` are good to a few millimetres.
const ROUNDING: f32 = 0.02;

#[derive(Debug)]
pub(super) struct Crowd {
    /// The first body of each square of each grid.
    heads: Box<[Option<BodyId>]>,
    entries: SecondaryMap<BodyId, Entry>,
    populations: [usize; RADII.len()],
}

#[derive(Debug, Clone, Copy)]
struct Entry {
    disc: Disc,
    bucket: usize,
    next: Option<BodyId>,
}

impl Default for Crowd {
    fn default() -> Self {
        let heads = vec![None; RADII.len() * SIDE * SIDE].into();
        Self { heads, entries: SecondaryMap::new(), populations: Default::default() }
    }
}

impl Crowd {
    /// Files a body that covers `disc` in the frame of `block`, or moves it there.
    #[inline(always)]
    pub fn file(&mut self, id: BodyId, block: LandblockId, disc: Disc) {
        let disc = world_wide(block, disc);
        let grid = RADII.iter().position(|&most| disc.radius <= most).unwrap_or(RADII.len() - 1);
        let bucket = bucket(grid, square(grid, disc.center));
        if let Some(entry) = self.entries.get_mut(id).filter(|entry| entry.bucket == bucket) {
            entry.disc = disc;
            return;
        }
        std::hint::cold_path();
        self.remove(id);
        self.populations[grid] += 1;
        self.entries.insert(id, Entry { disc, bucket, next: self.heads[bucket].replace(id) });
    }

    pub fn remove(&mut self, id: BodyId) {
        let Some(Entry { bucket, next, .. }) = self.entries.remove(id) else { return };
        self.populations[bucket / (SIDE * SIDE)] -= 1;
        let previous = self.chain(bucket).find_map(|(other, entry)| (entry.next == Some(id)).then_some(other));
        match previous {
            Some(previous) => self.entries[previous].next = next,
            None => self.heads[bucket] = next,
        }
    }

    /// Whether anybody but `id` is filed.
    #[inline]
    pub fn has_others(&self, id: Option<BodyId>) -> bool {
        self.entries.len() > 1 || self.entries.len() == 1 && !id.is_some_and(|id| self.entries.contains_key(id))
    }

    /// Visits each body whose disc overlaps `disc`, given in the frame of `block`.
    #[inline]
    pub fn visit_near(&self, block: LandblockId, disc: Disc, mut visit: impl FnMut(BodyId)) {
        let disc = world_wide(block, disc);
        for grid in (0..RADII.len()).filter(|&grid| self.populations[grid] > 0) {
            let reach = disc.radius + RADII[grid];
            let ([west, south], [east, north]) = (square(grid, disc.center - reach), square(grid, disc.center + reach));
            for x in west..(east + 1).min(west + SIDE) {
                for y in south..(north + 1).min(south + SIDE) {
                    let near = self.chain(bucket(grid, [x, y])).filter(|(_, entry)| entry.disc.overlaps(&disc));
                    near.for_each(|(id, _)| visit(id));
                }
            }
        }
    }

    #[inline]
    fn chain(&self, bucket: usize) -> impl Iterator<Item = (BodyId, &Entry)> {
        let look_up = |id: Option<BodyId>| Some((id?, self.entries.get(id?)?));
        std::iter::successors(look_up(self.heads[bucket]), move |(_, entry)| look_up(entry.next))
    }
}

#[inline]
fn world_wide(block: LandblockId, disc: Disc) -> Disc {
    Disc { center: block.coords().as_vec2() * BLOCK_SIZE + disc.center, radius: disc.radius + ROUNDING }
}

/// Dungeons can lie south or west of the world's corner, and share its first row or column there.
#[inline]
fn square(grid: usize, point: Vec2) -> [usize; 2] {
    (point * RADII.map(|radius| 1.0 / (radius * SQUARE))[grid]).to_array().map(|n| usize::from(n as u16))
}

#[inline]
fn bucket(grid: usize, [x, y]: [usize; 2]) -> usize {
    (grid * SIDE + x % SIDE) * SIDE + y % SIDE
}

#[cfg(test)]
mod tests {
    use slotmap::SlotMap;

    use super::*;

    #[test]
    fn it_finds_what_a_search_of_everybody_finds() {
        let (mut random, block) = (fastrand::Rng::with_seed(1), LandblockId(0x0100));
        let mut disc = || Disc {
            center: Vec2::new(random.f32(), random.f32()) * 600.0 - 300.0,
            radius: [0.5, 3.0, 12.0, 90.0][random.usize(..4)],
        };
        let (mut crowd, mut bodies) = (Crowd::default(), SlotMap::<BodyId, Disc>::with_key());
        let ids: Vec<_> = (0..600).map(|_| bodies.insert(disc())).collect();
        for &id in ids.iter().chain(&ids) {
            bodies[id] = disc();
            crowd.file(id, block, bodies[id]);
        }
        for &id in ids.iter().step_by(3) {
            bodies.remove(id);
            crowd.remove(id);
        }
        for _ in 0..200 {
            let (around, mut found) = (disc(), Vec::new());
            crowd.visit_near(block, around, |id| found.push(id));
            found.sort();
            let overlaps = |other| world_wide(block, other).overlaps(&world_wide(block, around));
            assert_eq!(found, bodies.keys().filter(|&id| overlaps(bodies[id])).collect::<Vec<_>>());
        }
    }
}
