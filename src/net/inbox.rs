//! Turns fragments into messages in the order they were sent, which even a perfect network does not give: ACE lets a
//! small message overtake a large one.

use std::borrow::Cow;
use std::collections::BTreeMap;

use bytes::Bytes;

use super::Message;
use super::assembler::{Assembler, BadFragment};
use super::packet::Fragment;

/// How far beyond the awaited message one may be.
const MAX_MESSAGES_AHEAD: u32 = 1 << 16;
/// The most that may wait behind a missing message.
const MAX_HELD_BYTES: usize = 16 << 20;

pub(super) struct Inbox {
    assembler: Assembler,
    /// The sequence of the next message to hand out.
    next: u32,
    held: BTreeMap<u32, Message>,
    held_bytes: usize,
}

impl Inbox {
    pub fn new(first_sequence: u32) -> Self {
        Self { assembler: Assembler::default(), next: first_sequence, held: BTreeMap::new(), held_bytes: 0 }
    }

    /// `fragment` must lie in `datagram`, whose memory a message of one fragment shares unless it has to wait: a few
    /// bytes must not keep a whole datagram alive.
    pub fn add(&mut self, datagram: &Bytes, fragment: Fragment) -> Result<(), BadFragment> {
        let (sequence, ahead) = (fragment.sequence, fragment.sequence.wrapping_sub(self.next));
        if ahead >= MAX_MESSAGES_AHEAD || self.held.contains_key(&sequence) {
            return Err(BadFragment);
        }
        let is_next = || ahead as usize == self.held.len() && self.held.range(sequence..).next().is_none();
        let payload = match self.assembler.add(fragment)? {
            Some(Cow::Borrowed(data)) if is_next() => datagram.slice_ref(data),
            Some(data) => data.into_owned().into(),
            None => return Ok(()),
        };
        self.held_bytes += payload.len();
        self.held.insert(sequence, Message { queue: fragment.queue, payload });
        Ok(())
    }

    pub fn pop(&mut self) -> Option<Message> {
        let message = self.held.remove(&self.next)?;
        self.held_bytes -= message.payload.len();
        self.next = self.next.wrapping_add(1);
        Some(message)
    }

    pub fn overflows(&self) -> bool {
        self.held_bytes > MAX_HELD_BYTES
    }

    /// Whether whole messages are waiting behind one that is not.
    pub fn is_stalled(&self) -> bool {
        !self.held.is_empty() && !self.held.contains_key(&self.next)
    }

    /// Gives up on the messages before the first whole one, and says how many they were.
    pub fn skip_stall(&mut self) -> u32 {
        let first_whole = self.held.keys().next().copied().unwrap_or(self.next);
        self.assembler.abandon_before(first_whole);
        first_whole.wrapping_sub(std::mem::replace(&mut self.next, first_whole))
    }
}
