//! What it takes to put one question to four things at once.

use glam::{Vec3A, Vec3Swizzles, Vec4};

/// One number from each of up to four items. Spare lanes hold NaN, for which every comparison is false.
pub fn lanes<T>(items: &[T], part: impl Fn(&T) -> f32) -> Vec4 {
    Vec4::from_array(std::array::from_fn(|lane| items.get(lane).map_or(f32::NAN, &part)))
}

/// Four vectors.
#[derive(Debug, Clone, Copy)]
pub struct Vectors {
    pub x: Vec4,
    pub y: Vec4,
    pub z: Vec4,
}

impl Vectors {
    /// As [`lanes`].
    pub fn of<T>(items: &[T], part: impl Fn(&T) -> Vec3A) -> Self {
        let [x, y, z] = [0, 1, 2].map(|axis| lanes(items, |item| part(item).to_array()[axis]));
        Self { x, y, z }
    }

    pub fn get(&self, lane: usize) -> Vec3A {
        // Not by glam's own indexing, which is a `match`, and crashes Rust 1.95 in release builds here.
        [self.x, self.y, self.z].map(|axis| axis.to_array()[lane]).into()
    }

    /// From each of these points to `point`.
    #[inline(always)]
    pub fn to(&self, point: Vec3A) -> Self {
        Self { x: point.xxxx() - self.x, y: point.yyyy() - self.y, z: point.zzzz() - self.z }
    }

    #[inline(always)]
    pub fn dot(&self, other: &Self) -> Vec4 {
        self.x * other.x + self.y * other.y + self.z * other.z
    }
}

/// Some of the first [`Picked::MOST`] members of a set. Iterating gives their indices, in order.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Picked(pub u64);

impl Picked {
    pub const MOST: usize = u64::BITS as usize;
}

impl Iterator for Picked {
    type Item = usize;

    #[inline]
    fn next(&mut self) -> Option<usize> {
        let index = (self.0 != 0).then(|| self.0.trailing_zeros() as usize)?;
        self.0 &= self.0 - 1;
        Some(index)
    }
}
