//! One GPU buffer or texture array, lent out in ranges. It grows and shrinks with use, on whichever thread uses it.

use std::collections::BTreeMap;
use std::ops::{Range, RangeInclusive};
use std::sync::{Arc, Mutex};

use super::{Gpu, lock};

#[derive(Debug, thiserror::Error)]
#[error("the GPU has no room for it")]
pub struct Full;

/// GPU memory that is counted in equal units, such as vertices or texture layers.
pub trait Storage: Clone + Send + 'static {
    /// Empty storage of the same kind.
    fn with_capacity(&self, gpu: &Gpu, capacity: u32) -> Self;

    /// Copies the first `count` units.
    fn copy_to(&self, other: &Self, count: u32, encoder: &mut wgpu::CommandEncoder);

    /// Zeroes the units from `first` on, which have never been written. Left alone, wgpu does so as the first frame
    /// that uses them is submitted, and wipes whatever another thread uploads at that moment.
    fn prime(&self, gpu: &Gpu, first: u32, encoder: &mut wgpu::CommandEncoder);
}

pub struct Pool<S> {
    gpu: Gpu,
    /// Held while writing or resizing, so that no write goes to storage that has already been copied.
    space: Mutex<Space>,
    /// Locked only to clone or replace it, so that a frame never waits for an upload.
    storage: Mutex<S>,
}

impl<S: Storage> Pool<S> {
    /// `storage` has the least of the `capacities`.
    pub fn new(gpu: &Gpu, storage: S, capacities: RangeInclusive<u32>) -> Arc<Self> {
        let mut encoder = gpu.device.create_command_encoder(&Default::default());
        storage.prime(gpu, 0, &mut encoder);
        gpu.queue.submit([encoder.finish()]);
        Arc::new(Self { gpu: gpu.clone(), space: Mutex::new(Space::new(capacities)), storage: Mutex::new(storage) })
    }

    /// The storage that holds every lease made so far.
    pub fn storage(&self) -> S {
        lock(&self.storage).clone()
    }

    /// How many units are lent out.
    pub fn used(&self) -> u32 {
        lock(&self.space).used()
    }

    /// Takes `count` units, which `write` fills given the storage and the first of them.
    pub fn lend(self: &Arc<Self>, count: usize, write: impl FnOnce(&wgpu::Queue, &S, u32)) -> Result<Lease, Full> {
        let mut space = lock(&self.space);
        let range = u32::try_from(count).ok().and_then(|count| space.take(count)).ok_or(Full)?;
        self.fit(&mut space);
        if range.end > space.capacity {
            space.give_back(range);
            return Err(Full);
        }
        write(&self.gpu.queue, &self.storage(), range.start);
        Ok(Lease { range, lender: self.clone() })
    }

    /// Leaves the capacity as it is if the GPU has no memory for the new one.
    fn fit(&self, space: &mut Space) {
        let (old, wanted) = (self.storage(), space.wanted_capacity());
        if wanted != space.capacity
            && let Some(resized) = self.gpu.if_room(|| old.with_capacity(&self.gpu, wanted))
        {
            let mut encoder = self.gpu.device.create_command_encoder(&Default::default());
            let kept = space.end.min(space.capacity);
            old.copy_to(&resized, kept, &mut encoder);
            resized.prime(&self.gpu, kept, &mut encoder);
            let _turn = self.gpu.hold_submissions();
            self.gpu.queue.submit([encoder.finish()]);
            *lock(&self.storage) = resized;
            space.capacity = wanted;
        }
    }
}

trait Lender: Send + Sync {
    fn take_back(&self, range: Range<u32>);
}

impl<S: Storage> Lender for Pool<S> {
    fn take_back(&self, range: Range<u32>) {
        let mut space = lock(&self.space);
        space.give_back(range);
        self.fit(&mut space);
    }
}

/// A range of a pool, which is given back on drop.
pub struct Lease {
    range: Range<u32>,
    lender: Arc<dyn Lender>,
}

impl Lease {
    pub fn start(&self) -> u32 {
        self.range.start
    }

    pub fn range(&self) -> Range<u32> {
        self.range.clone()
    }
}

impl Drop for Lease {
    fn drop(&mut self) {
        self.lender.take_back(self.range());
    }
}

/// Which units are free. The lowest gap that fits is taken first, so that the top empties and can be cut off.
struct Space {
    /// The start and length of each free range below `end`. No two touch.
    gaps: BTreeMap<u32, u32>,
    end: u32,
    capacity: u32,
    capacities: RangeInclusive<u32>,
}

impl Space {
    fn new(capacities: RangeInclusive<u32>) -> Self {
        Self { gaps: BTreeMap::new(), end: 0, capacity: *capacities.start(), capacities }
    }

    fn used(&self) -> u32 {
        self.end - self.gaps.values().sum::<u32>()
    }

    fn take(&mut self, count: u32) -> Option<Range<u32>> {
        if let Some((&start, &length)) = self.gaps.iter().find(|&(_, &length)| length >= count) {
            self.gaps.remove(&start);
            self.gaps.extend((length > count).then_some((start + count, length - count)));
            return Some(start..start + count);
        }
        let range = self.end..self.end.checked_add(count).filter(|end| end <= self.capacities.end())?;
        self.end = range.end;
        Some(range)
    }

    fn give_back(&mut self, Range { mut start, mut end }: Range<u32>) {
        if start == end {
            return;
        }
        end += self.gaps.remove(&end).unwrap_or(0);
        if let Some((&before, _)) = self.gaps.range(..start).next_back().filter(|&(at, length)| at + length == start) {
            self.gaps.remove(&before);
            start = before;
        }
        if end == self.end {
            self.end = start;
        } else {
            self.gaps.insert(start, end - start);
        }
    }

    /// Doubles when full and shrinks only when under a quarter full, so that use near a limit does not thrash.
    fn wanted_capacity(&self) -> u32 {
        if (self.capacity / 4..=self.capacity).contains(&self.end) {
            return self.capacity;
        }
        let rounded = self.end.checked_next_power_of_two().unwrap_or(u32::MAX);
        rounded.clamp(*self.capacities.start(), *self.capacities.end())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn leases_never_overlap_and_all_space_comes_back() {
        let (mut space, mut lent, mut random) = (Space::new(4..=4096), Vec::new(), fastrand::Rng::with_seed(1));
        for _ in 0..2000 {
            if random.bool() && !lent.is_empty() {
                space.give_back(lent.swap_remove(random.usize(..lent.len())));
            } else if let Some(range) = space.take(random.u32(0..40)) {
                assert!(lent.iter().all(|other: &Range<u32>| other.start.max(range.start) >= other.end.min(range.end)));
                lent.push(range);
            }
            assert_eq!(space.used() as usize, lent.iter().map(Range::len).sum::<usize>());
        }
        lent.into_iter().for_each(|range| space.give_back(range));
        assert_eq!((space.end, space.gaps.len()), (0, 0));
    }

    /// Two units fit. With more it asks for terabytes.
    #[derive(Clone)]
    struct Greedy;

    impl Storage for Greedy {
        fn with_capacity(&self, gpu: &Gpu, _: u32) -> Self {
            let limits = gpu.device.limits();
            let (side, layers) = (limits.max_texture_dimension_2d, limits.max_texture_array_layers);
            _ = gpu.device.create_texture(&wgpu::TextureDescriptor {
                label: None,
                size: wgpu::Extent3d { width: side, height: side, depth_or_array_layers: layers },
                mip_level_count: 1,
                sample_count: 1,
                dimension: wgpu::TextureDimension::D2,
                format: wgpu::TextureFormat::Rgba32Float,
                usage: wgpu::TextureUsages::TEXTURE_BINDING,
                view_formats: &[],
            });
            Self
        }

        fn copy_to(&self, _: &Self, _: u32, _: &mut wgpu::CommandEncoder) {}

        fn prime(&self, _: &Gpu, _: u32, _: &mut wgpu::CommandEncoder) {}
    }

    #[test]
    #[ignore = "needs a GPU"]
    fn gpu_a_pool_that_finds_no_memory_is_full_and_the_device_goes_on() {
        let gpu = Gpu::headless().unwrap();
        let pool = Pool::new(&gpu, Greedy, 2..=64);
        let lend = |count| pool.lend(count, |_, _, _| ());
        let _first = lend(1).unwrap();
        assert!(lend(2).is_err());
        assert_eq!(lend(1).unwrap().range(), 1..2);
        gpu.finish().unwrap();
    }

    #[test]
    fn capacity_follows_use_within_its_limits() {
        let mut space = Space::new(4..=100);
        let (_low, high) = (space.take(5).unwrap(), space.take(70).unwrap());
        assert_eq!(space.wanted_capacity(), 100);
        assert_eq!(space.take(26), None);
        space.capacity = 100;
        space.give_back(high);
        assert_eq!(space.wanted_capacity(), 8);
    }
}
