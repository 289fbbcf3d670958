//! Puts fragments back together into messages.

use std::borrow::Cow;
use std::collections::BTreeMap;

use rustc_hash::FxHashMap;

use super::packet::{Flags, Fragment, Packet};

/// The most fragments in one message, which makes 896 KiB. A player's description takes a few dozen at most.
pub(super) const MAX_FRAGMENTS: u16 = 2048;
/// The most fragments kept for all unfinished messages together.
const MAX_PIECES: usize = 8192;

/// A fragment that cannot be part of any message, or that disagrees with the others of its own.
#[derive(Debug, PartialEq, Eq)]
pub(super) struct BadFragment;

#[derive(Default)]
pub(super) struct Assembler {
    /// By message sequence.
    unfinished: BTreeMap<u32, Unfinished>,
    /// How many pieces `unfinished` holds.
    pieces: usize,
}

/// Memory is taken as pieces arrive, never on the word of `count`.
struct Unfinished {
    count: u16,
    pieces: BTreeMap<u16, Box<[u8]>>,
}

impl Assembler {
    /// Returns the message that `fragment` completes, if it does.
    #[inline]
    pub fn add<'a>(&mut self, fragment: Fragment<'a>) -> Result<Option<Cow<'a, [u8]>>, BadFragment> {
        match (fragment.index, fragment.count) {
            (0, 1) if !self.unfinished.contains_key(&fragment.sequence) => Ok(Some(fragment.data.into())),
            (index, count @ ..=MAX_FRAGMENTS) if index < count => Ok(self.add_piece(fragment)?.map(Cow::Owned)),
            _ => Err(BadFragment),
        }
    }

    fn add_piece(&mut self, fragment: Fragment) -> Result<Option<Vec<u8>>, BadFragment> {
        let Fragment { sequence, count, index, data, .. } = fragment;
        let message = self.unfinished.entry(sequence).or_insert(Unfinished { count, pieces: BTreeMap::new() });
        if message.count != count || message.pieces.contains_key(&index) {
            return Err(BadFragment);
        }
        message.pieces.insert(index, data.into());
        self.pieces += 1;
        if message.pieces.len() == usize::from(count) {
            return Ok(self.take(sequence).map(|message| Vec::from_iter(message.pieces.into_values()).concat()));
        }
        if self.pieces > MAX_PIECES {
            // The last message is the one needed least soon.
            let last = self.unfinished.keys().next_back().copied().unwrap_or(sequence);
            self.take(last);
            return Err(BadFragment);
        }
        Ok(None)
    }

    /// Drops what there is of the messages before `sequence`.
    pub fn abandon_before(&mut self, sequence: u32) {
        while let Some(&first) = self.unfinished.keys().next().filter(|&&first| first < sequence) {
            self.take(first);
        }
    }

    fn take(&mut self, sequence: u32) -> Option<Unfinished> {
        self.unfinished.remove(&sequence).inspect(|message| self.pieces -= message.pieces.len())
    }
}

/// Finds the messages in one direction of a captured connection. It can start anywhere, and checks no checksums.
#[derive(Default)]
pub struct Reassembler {
    assembler: Assembler,
    /// One bit for each message seen whole, in words keyed by sequence / 64.
    finished: FxHashMap<u32, u64>,
}

impl Reassembler {
    /// Calls `each` with the queue and the bytes of every message that `packet` completes for the first time.
    #[inline]
    pub fn push(&mut self, packet: &Packet, mut each: impl FnMut(u16, &[u8])) {
        if packet.header.flags.intersects(Flags::LOGIN_REQUEST | Flags::CONNECT_REQUEST) {
            *self = Self::default();
        }
        for fragment in packet.fragments() {
            let (word, bit) = (self.finished.entry(fragment.sequence / 64).or_default(), 1 << (fragment.sequence % 64));
            if *word & bit == 0
                && let Ok(Some(message)) = self.assembler.add(fragment)
            {
                *word |= bit;
                each(fragment.queue, &message);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn piece(sequence: u32, index: u16, count: u16, data: &[u8]) -> Fragment<'_> {
        Fragment { sequence, count, index, queue: 9, data }
    }

    #[test]
    fn pieces_join_by_index_whatever_their_order() {
        let mut assembler = Assembler::default();
        assert_eq!(assembler.add(piece(5, 2, 3, b"c")), Ok(None));
        assert_eq!(assembler.add(piece(6, 0, 2, b"x")), Ok(None));
        assert_eq!(assembler.add(piece(5, 0, 3, b"aa")), Ok(None));
        assert_eq!(assembler.add(piece(5, 1, 3, b"bb")), Ok(Some(b"aabbc".into())));
        assert_eq!(assembler.pieces, 1);
    }

    #[test]
    fn contradictions_are_refused_and_spoil_nothing() {
        let mut assembler = Assembler::default();
        assert_eq!(assembler.add(piece(1, 0, 2, b"a")), Ok(None));
        for (sequence, index, count) in [(1, 0, 2), (1, 1, 3), (1, 0, 1), (1, 2, 2), (2, 0, 0), (2, 0, u16::MAX)] {
            assert_eq!(assembler.add(piece(sequence, index, count, b"!")), Err(BadFragment), "{index}/{count}");
        }
        assert_eq!(assembler.add(piece(1, 1, 2, b"b")), Ok(Some(b"ab".into())));
    }

    #[test]
    fn endless_beginnings_neither_pile_up_nor_block_the_next_message() {
        let mut assembler = Assembler::default();
        let refused = (10..20_010).filter(|&sequence| assembler.add(piece(sequence, 0, 9, b"!")).is_err()).count();
        assert_eq!((assembler.pieces, refused), (MAX_PIECES, 20_000 - MAX_PIECES));
        let _ = assembler.add(piece(1, 0, 2, b"a"));
        assert_eq!(assembler.add(piece(1, 1, 2, b"b")), Ok(Some(b"ab".into())));
    }
}
