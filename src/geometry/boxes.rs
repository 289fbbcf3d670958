//! Tells which of some boxes another one may overlap, in the same few steps however many there are.
//!
//! Each axis is cut into slices, and each slice knows which boxes have begun by it and which have not yet ended.

use glam::Vec3A;

use super::Picked;

const SLICES: usize = 32;
/// Adding this rounds a small float to a whole number in its lowest bits, far more cheaply than `as` does.
const ROUNDER: f32 = (1 << 23) as f32;

/// A box along the axes, by its lowest and highest corners.
#[derive(Debug, Clone, Copy)]
pub struct Span {
    pub low: Vec3A,
    pub high: Vec3A,
}

impl Span {
    pub const EMPTY: Self = Self { low: Vec3A::INFINITY, high: Vec3A::NEG_INFINITY };

    #[inline]
    pub fn about(center: Vec3A, reach: f32) -> Self {
        Self { low: center - reach, high: center + reach }
    }

    pub fn union(self, other: Self) -> Self {
        Self { low: self.low.min(other.low), high: self.high.max(other.high) }
    }

    /// A box around the part of this one where `normal . point + d` is not negative.
    pub fn clipped(self, normal: Vec3A, d: f32) -> Self {
        let most = (normal * self.low).max(normal * self.high);
        // Along each axis, the point must make up what the other two cannot.
        let limit = (most - most.element_sum() - d) / normal;
        // An axis that the plane nearly runs along would only magnify rounding.
        let slope = Vec3A::splat(0.1);
        Self {
            low: Vec3A::select(normal.cmpgt(slope), self.low.max(limit), self.low),
            high: Vec3A::select(normal.cmplt(-slope), self.high.min(limit), self.high),
        }
    }
}

#[derive(Debug, Clone)]
pub struct Boxes {
    slices_per_metre: Vec3A,
    /// The slice of the origin, plus [`ROUNDER`].
    offset: Vec3A,
    /// By axis and slice, a bit for each box.
    begun: [[u64; SLICES]; 3],
    not_ended: [[u64; SLICES]; 3],
}

impl Boxes {
    /// The slices divide `extent`, with more at each end for all that is beyond it.
    /// Boxes after the first [`Picked::MOST`] share their bits.
    pub fn new(extent: Span, boxes: impl IntoIterator<Item = Span>) -> Self {
        let slices_per_metre = (SLICES - 4) as f32 / (extent.high - extent.low);
        let (offset, empty) = (1.5 - extent.low * slices_per_metre + ROUNDER, [[0; SLICES]; 3]);
        let mut new = Self { slices_per_metre, offset, begun: empty, not_ended: empty };
        for (index, span) in boxes.into_iter().enumerate() {
            let (first, last, bit) = (new.slices(span.low), new.slices(span.high), 1 << (index % Picked::MOST));
            for axis in 0..3 {
                new.begun[axis][first[axis]..].iter_mut().for_each(|bits| *bits |= bit);
                new.not_ended[axis][..=last[axis]].iter_mut().for_each(|bits| *bits |= bit);
            }
        }
        new
    }

    /// Every box that overlaps `span`, and some that come within a slice of it.
    #[inline(always)]
    pub fn near(&self, span: Span) -> Picked {
        let (first, last) = (self.slices(span.low), self.slices(span.high));
        let along = |axis: usize| self.begun[axis][last[axis]] & self.not_ended[axis][first[axis]];
        Picked(along(0) & along(1) & along(2))
    }

    #[inline(always)]
    fn slices(&self, point: Vec3A) -> [usize; 3] {
        let (first, last) = (Vec3A::splat(ROUNDER), Vec3A::splat(ROUNDER + (SLICES - 1) as f32));
        let rounded = (point * self.slices_per_metre + self.offset).max(first).min(last);
        rounded.to_array().map(|slice| slice.to_bits() as usize % SLICES)
    }
}
