//! Which of the other end's packets have come, and which are missing.

use std::collections::BTreeSet;

use super::packet::FIRST_SEQUENCE;

/// How far beyond the first missing packet one is still taken. Those further on are asked for again later.
pub(super) const MAX_AHEAD: u32 = 4096;

pub(super) struct Arrivals {
    /// This sequence and all before it have come.
    through: u32,
    /// Those that came early. It never holds `through + 1`.
    early: BTreeSet<u32>,
    /// The highest sequence known to have been sent.
    highest: u32,
}

impl Arrivals {
    pub fn new() -> Self {
        Self { through: FIRST_SEQUENCE - 1, early: BTreeSet::new(), highest: FIRST_SEQUENCE - 1 }
    }

    pub fn through(&self) -> u32 {
        self.through
    }

    pub fn has(&self, sequence: u32) -> bool {
        sequence <= self.through || self.early.contains(&sequence)
    }

    pub fn in_reach(&self, sequence: u32) -> bool {
        sequence <= self.reach()
    }

    fn reach(&self) -> u32 {
        self.through.saturating_add(MAX_AHEAD)
    }

    /// Notes that `sequence` was sent, which is how the loss of the last packet before a silence comes to light.
    pub fn expect(&mut self, sequence: u32) {
        self.highest = self.highest.max(sequence);
    }

    /// `sequence` must be new and in reach.
    pub fn insert(&mut self, sequence: u32) {
        self.expect(sequence);
        self.early.insert(sequence);
        while self.early.first().is_some_and(|&first| first - 1 == self.through) {
            self.early.pop_first();
            self.through += 1;
        }
    }

    pub fn has_gaps(&self) -> bool {
        self.highest > self.through
    }

    pub fn missing(&self) -> impl Iterator<Item = u32> {
        (self.through..=self.highest.min(self.reach())).filter(|&sequence| !self.has(sequence))
    }
}
