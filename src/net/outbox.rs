//! Messages waiting for a packet, and packets waiting for their acknowledgement.

use std::collections::{BTreeSet, VecDeque};
use std::time::Instant;

use bytes::Bytes;

use super::assembler::MAX_FRAGMENTS;
use super::packet::{self, FIRST_SEQUENCE, FRAGMENT_HEADER_SIZE, Fragment, MAX_FRAGMENT_DATA};
use super::{Closed, Message};

/// The most that may wait to be sent. It is the size of the largest message, so it bounds that too.
const MAX_BACKLOG_BYTES: usize = MAX_FRAGMENTS as usize * MAX_FRAGMENT_DATA;

/// Cuts messages into fragments, in order.
pub(super) struct Backlog {
    messages: VecDeque<Message>,
    bytes: usize,
    /// The sequence of the first of `messages`, and how many of its fragments have gone.
    sequence: u32,
    index: u16,
}

impl Backlog {
    pub fn new(first_sequence: u32) -> Self {
        Self { messages: VecDeque::new(), bytes: 0, sequence: first_sequence, index: 0 }
    }

    pub fn push(&mut self, message: Message) -> Result<(), Closed> {
        if self.bytes + message.payload.len() > MAX_BACKLOG_BYTES {
            return Err(Closed::Overflow);
        }
        self.bytes += message.payload.len();
        self.messages.push_back(message);
        Ok(())
    }

    /// Lays out as many of the next fragments as fit in `room` bytes.
    pub fn take_fragments(&mut self, room: usize) -> Vec<u8> {
        let mut bytes = Vec::new();
        while let Some(&Message { queue, ref payload }) = self.messages.front() {
            let data = payload.chunks(MAX_FRAGMENT_DATA).nth(self.index.into()).unwrap_or_default();
            if bytes.len() + FRAGMENT_HEADER_SIZE + data.len() > room {
                break;
            }
            let count = payload.len().div_ceil(MAX_FRAGMENT_DATA).max(1) as u16;
            Fragment { sequence: self.sequence, count, index: self.index, queue, data }.append_to(&mut bytes);
            self.index += 1;
            if self.index == count {
                self.bytes -= payload.len();
                self.messages.pop_front();
                (self.sequence, self.index) = (self.sequence.wrapping_add(1), 0);
            }
        }
        bytes
    }
}

/// The packets that the other end has not acknowledged.
pub(super) struct InFlight {
    /// The sequence of the first of `packets`, which follow on without gaps.
    first: u32,
    packets: VecDeque<(Instant, Bytes)>,
    to_resend: BTreeSet<u32>,
}

impl InFlight {
    pub fn new() -> Self {
        Self { first: FIRST_SEQUENCE, packets: VecDeque::new(), to_resend: BTreeSet::new() }
    }

    pub fn len(&self) -> usize {
        self.packets.len()
    }

    pub fn acknowledged_through(&self) -> u32 {
        self.first - 1
    }

    pub fn last_sequence(&self) -> u32 {
        self.acknowledged_through() + self.packets.len() as u32
    }

    /// When the packet that has waited longest was first sent.
    pub fn waiting_since(&self) -> Option<Instant> {
        self.packets.front().map(|&(sent, _)| sent)
    }

    /// `datagram` must have the sequence after the last.
    pub fn push(&mut self, now: Instant, datagram: Bytes) {
        self.packets.push_back((now, datagram));
    }

    pub fn acknowledge(&mut self, through: u32) {
        while self.first <= through && self.packets.pop_front().is_some() {
            self.first += 1;
        }
    }

    /// Has `sequence` sent again, if it is still here.
    pub fn resend(&mut self, sequence: u32) {
        if self.get(sequence).is_some() {
            self.to_resend.insert(sequence);
        }
    }

    pub fn pop_resend(&mut self) -> Option<Bytes> {
        loop {
            let sequence = self.to_resend.pop_first()?;
            if let Some(datagram) = self.get(sequence) {
                return Some(packet::mark_resent(datagram));
            }
        }
    }

    fn get(&self, sequence: u32) -> Option<&Bytes> {
        self.packets.get(sequence.checked_sub(self.first)? as usize).map(|(_, datagram)| datagram)
    }
}
