//! The keys that are mixed into checksums: Bob Jenkins's ISAAC generator, seeded the game's way.

use std::collections::VecDeque;

const WORDS: usize = 256;

/// One direction's stream of keys.
pub(super) struct Isaac {
    memory: Box<[u32; WORDS]>,
    /// Keys not yet drawn, which are taken from the end.
    batch: Vec<u32>,
    accumulator: u32,
    last: u32,
    counter: u32,
}

impl Isaac {
    /// The standard generator with an all-zero key, except that its three registers start at `seed`.
    pub fn new(seed: u32) -> Self {
        let mut state = [0x9E37_79B9_u32; 8];
        (0..4).for_each(|_| mix(&mut state));
        let mut memory = Box::new([0; WORDS]);
        for _pass in 0..2 {
            for row in memory.as_chunks_mut::<8>().0 {
                state = std::array::from_fn(|i| state[i].wrapping_add(row[i]));
                mix(&mut state);
                *row = state;
            }
        }
        Self { memory, batch: Vec::with_capacity(WORDS), accumulator: seed, last: seed, counter: seed }
    }

    pub fn draw(&mut self) -> u32 {
        loop {
            match self.batch.pop() {
                Some(key) => return key,
                None => self.refill(),
            }
        }
    }

    fn refill(&mut self) {
        self.counter = self.counter.wrapping_add(1);
        self.last = self.last.wrapping_add(self.counter);
        for i in 0..WORDS {
            let a = self.accumulator;
            let stirred = a ^ [a << 13, a >> 6, a << 2, a >> 16][i % 4];
            self.accumulator = stirred.wrapping_add(self.memory[(i + WORDS / 2) % WORDS]);
            let old = self.memory[i];
            let new = self.word_at(old >> 2).wrapping_add(self.accumulator).wrapping_add(self.last);
            self.memory[i] = new;
            self.last = self.word_at(new >> 10).wrapping_add(old);
            self.batch.push(self.last);
        }
    }

    fn word_at(&self, index: u32) -> u32 {
        self.memory[index as usize % WORDS]
    }
}

fn mix(state: &mut [u32; 8]) {
    for (i, shift) in [11, 2, 8, 16, 10, 4, 8, 9].into_iter().enumerate() {
        let next = state[(i + 1) % 8];
        state[i] ^= if i % 2 == 0 { next << shift } else { next >> shift };
        state[(i + 3) % 8] = state[(i + 3) % 8].wrapping_add(state[i]);
        state[(i + 1) % 8] = next.wrapping_add(state[(i + 2) % 8]);
    }
}

/// The keys that the other end may still use. Each is good for one packet, in any order.
///
/// A packet's sequence does not give its key, because some packets take a sequence and no key. It only bounds it.
pub(super) struct KeyWindow {
    stream: Isaac,
    drawn: u32,
    unspent: VecDeque<u32>,
}

impl KeyWindow {
    /// The oldest keys are forgotten past this many. It is twice the span of packets that can be awaited.
    const CAPACITY: usize = 2 * super::arrivals::MAX_AHEAD as usize;

    pub fn new(seed: u32) -> Self {
        Self { stream: Isaac::new(seed), drawn: 0, unspent: VecDeque::new() }
    }

    /// Uses up `key`, if it is an unspent one among the first `within` of the stream.
    pub fn spend(&mut self, key: u32, within: u32) -> bool {
        if let Some(index) = self.unspent.iter().position(|&unspent| unspent == key) {
            self.unspent.remove(index);
            return true;
        }
        while self.drawn < within {
            self.drawn += 1;
            let next = self.stream.draw();
            if next == key {
                return true;
            }
            if self.unspent.len() == Self::CAPACITY {
                self.unspent.pop_front();
            }
            self.unspent.push_back(next);
        }
        false
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn keys(seed: u32, count: usize) -> Vec<u32> {
        let mut stream = Isaac::new(seed);
        (0..count).map(|_| stream.draw()).collect()
    }

    /// With a seed of 0 this is the standard generator, whose published test output starts with its second batch.
    #[test]
    fn a_zero_seed_gives_the_published_vector_backwards() {
        assert_eq!(keys(0, 512)[508..], [0xF5FA_D54F, 0x98DB_2FB4, 0xE448_E96D, 0xF650_E4C8]);
    }

    #[test]
    fn each_key_is_good_once_in_any_order() {
        let keys = keys(7, 600);
        let mut window = KeyWindow::new(7);
        assert!(!window.spend(keys[599], 599), "it is beyond the bound");
        assert!(!window.spend(0xBAD, 600));
        for &key in keys.iter().rev() {
            assert!(window.spend(key, 600));
            assert!(!window.spend(key, 600));
        }
    }

    #[test]
    fn keys_that_are_never_used_do_not_pile_up() {
        let mut window = KeyWindow::new(7);
        assert!(window.spend(keys(7, 20_000)[19_999], 20_000));
        assert_eq!(window.unspent.len(), KeyWindow::CAPACITY);
    }
}
