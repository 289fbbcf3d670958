//! The reliable, ordered stream that both ends run once they have agreed on keys.

use std::time::{Duration, Instant};

use bytes::Bytes;

use super::Message;
use super::arrivals::{Arrivals, MAX_AHEAD};
use super::inbox::Inbox;
use super::isaac::{Isaac, KeyWindow};
use super::outbox::{Backlog, InFlight};
use super::packet::{self, FIRST_SEQUENCE, Flags, Header, MAX_BODY, Offer, Packet, Sections};
use super::quality::{Dropped, RoundTrip};
use super::timer::Timers;

/// Either end gives up after hearing nothing for this long, which is ACE's default.
pub(super) const TIMEOUT: Duration = Duration::from_secs(60);
/// How long a gap may be mere reordering before the packet is asked for.
const REORDER_GRACE: Duration = Duration::from_millis(20);
/// How long messages wait behind one that may have been in a packet that will never be resent.
const STALL_GRACE: Duration = Duration::from_secs(2);
/// As many sequences as fit in one packet behind their count.
const MAX_LISTED: usize = MAX_BODY / 4 - 1;
/// The weight of each packet in the running share of lost ones.
const LOSS_WEIGHT: f32 = 1.0 / 32.0;

/// What differs between the two ends.
pub(super) struct End {
    id: u16,
    seed: u32,
    first_message: u32,
    /// The most packets of messages that may be unacknowledged.
    window: usize,
}

impl End {
    pub const CLIENT_FIRST_MESSAGE: u32 = 1;
    pub const SERVER_ID: u16 = 11;

    /// ACE hangs up on a gap of 256 packets, and looks no further than that for a key.
    pub fn client(offer: &Offer) -> Self {
        Self {
            id: offer.client_id as u16,
            seed: offer.client_seed,
            first_message: Self::CLIENT_FIRST_MESSAGE,
            window: 128,
        }
    }

    pub fn server(offer: &Offer) -> Self {
        Self { id: Self::SERVER_ID, seed: offer.server_seed, first_message: 0, window: MAX_AHEAD as usize }
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Timer {
    AskAgain,
    SkipStall,
}

/// Feed it with `receive`, `backlog` and `handle_timeout`; drain it with `pop_message` and `poll_transmit`.
pub(super) struct Channel {
    end: End,
    start: Instant,
    timers: Timers<Timer>,
    pub round_trip: RoundTrip,

    pub backlog: Backlog,
    /// Sections to go out in the next packet with a sequence of its own. They are never held back by the window.
    pub staged: Sections,
    pub in_flight: InFlight,
    keys: Isaac,
    request_due: bool,
    to_reject: Vec<u32>,

    pub arrivals: Arrivals,
    their_keys: KeyWindow,
    inbox: Inbox,
    last_heard: Instant,
    loss: f32,
    /// Whether the other end has ever refused to resend a packet that we lack.
    has_lost_packets: bool,
}

impl Channel {
    pub fn new(now: Instant, ours: End, theirs: End) -> Self {
        Self {
            start: now,
            timers: Timers::new(),
            round_trip: RoundTrip::default(),
            backlog: Backlog::new(ours.first_message),
            staged: Sections::default(),
            in_flight: InFlight::new(),
            keys: Isaac::new(ours.seed),
            request_due: false,
            to_reject: Vec::new(),
            arrivals: Arrivals::new(),
            their_keys: KeyWindow::new(theirs.seed),
            inbox: Inbox::new(theirs.first_message),
            last_heard: now,
            loss: 0.0,
            has_lost_packets: false,
            end: ours,
        }
    }

    /// Checks that `packet` is genuine and new, and acts on its ack and on any resend request or rejection.
    /// If so, the caller goes on to [`Self::take_fragments`].
    pub fn admit(&mut self, now: Instant, packet: &Packet) -> Result<(), Dropped> {
        let Header { sequence, flags, .. } = packet.header;
        self.verify(packet)?;
        self.last_heard = now;
        if flags.takes_sequence() {
            self.arrivals.insert(sequence);
            self.loss += (f32::from(flags.contains(Flags::RESENT)) - self.loss) * LOSS_WEIGHT;
        } else {
            self.arrivals.expect(sequence);
        }
        if let Some(ack) = packet.sections.ack {
            self.in_flight.acknowledge(ack);
        }
        packet.sections.resend_request.iter().flatten().for_each(|&wanted| self.answer_request(wanted));
        for &gone in packet.sections.resend_rejection.iter().flatten() {
            if gone < sequence && !self.arrivals.has(gone) {
                self.arrivals.insert(gone);
                self.has_lost_packets = true;
            }
        }
        if !self.arrivals.has_gaps() {
            self.timers.stop(Timer::AskAgain);
        } else if !self.timers.is_set(Timer::AskAgain) {
            self.timers.set(Timer::AskAgain, now + REORDER_GRACE);
        }
        Ok(())
    }

    fn verify(&mut self, packet: &Packet) -> Result<(), Dropped> {
        let Header { sequence, flags, .. } = packet.header;
        if flags.takes_sequence() && self.arrivals.has(sequence) {
            return Err(Dropped::Duplicate);
        }
        if flags.takes_sequence() && !self.arrivals.in_reach(sequence) {
            return Err(Dropped::Unexpected);
        }
        let sound = match flags.contains(Flags::KEYED) {
            true => self.their_keys.spend(packet.key(), sequence - FIRST_SEQUENCE + 1),
            false => packet.key() == 0,
        };
        if sound { Ok(()) } else { Err(Dropped::BadChecksum) }
    }

    fn answer_request(&mut self, sequence: u32) {
        if sequence > self.in_flight.acknowledged_through() {
            self.in_flight.resend(sequence);
        } else if self.to_reject.len() < MAX_LISTED {
            self.to_reject.push(sequence);
        }
    }

    /// Uses the sound fragments of an admitted packet, even if it reports others.
    pub fn take_fragments(&mut self, datagram: &Bytes, packet: &Packet) -> Result<(), Dropped> {
        let bad = packet.fragments().filter(|&fragment| self.inbox.add(datagram, fragment).is_err()).count();
        if bad == 0 { Ok(()) } else { Err(Dropped::BadFragment) }
    }

    /// Call it until it gives `None` after every packet and timeout.
    pub fn pop_message(&mut self, now: Instant) -> Option<Message> {
        let message = self.inbox.pop();
        if self.has_lost_packets && message.is_none() && self.inbox.is_stalled() && !self.arrivals.has_gaps() {
            self.timers.set_at_latest(Timer::SkipStall, now + STALL_GRACE);
        } else {
            self.timers.stop(Timer::SkipStall);
        }
        message
    }

    pub fn overflows(&self) -> bool {
        self.inbox.overflows()
    }

    pub fn loss(&self) -> f32 {
        self.loss
    }

    /// For how long the other end has sent nothing, or has acknowledged nothing that was waiting.
    pub fn silence(&self, now: Instant) -> Duration {
        now - self.in_flight.waiting_since().map_or(self.last_heard, |sent| sent.min(self.last_heard))
    }

    pub fn deadline(&self) -> Option<Instant> {
        self.timers.deadline()
    }

    pub fn handle_timeout(&mut self, now: Instant) {
        while let Some(timer) = self.timers.pop_due(now) {
            match timer {
                Timer::AskAgain => {
                    self.request_due = true;
                    self.timers.set(Timer::AskAgain, now + self.round_trip.patience());
                }
                Timer::SkipStall => {
                    let lost = self.inbox.skip_stall();
                    tracing::warn!("{lost} messages were lost on the network, and can no longer be sent again");
                }
            }
        }
    }

    pub fn poll_transmit(&mut self, now: Instant) -> Option<Bytes> {
        if std::mem::take(&mut self.request_due) && self.arrivals.has_gaps() {
            let resend_request = Some(self.arrivals.missing().take(MAX_LISTED).collect());
            return Some(self.bare(&Sections { resend_request, ..Sections::default() }));
        }
        self.in_flight.pop_resend().or_else(|| self.next_content(now)).or_else(|| self.next_rejection(now))
    }

    fn next_content(&mut self, now: Instant) -> Option<Bytes> {
        let sections = std::mem::take(&mut self.staged);
        let room = if self.window_is_open() { MAX_BODY - packet::layout(&sections).len() } else { 0 };
        let fragments = self.backlog.take_fragments(room);
        if fragments.is_empty() && sections.flags().is_empty() {
            return None;
        }
        let key = self.keys.draw();
        Some(self.sequenced(now, &sections, &fragments, Some(key)))
    }

    fn next_rejection(&mut self, now: Instant) -> Option<Bytes> {
        let rejected = std::mem::take(&mut self.to_reject);
        (!rejected.is_empty() && self.window_is_open()).then(|| {
            self.sequenced(now, &Sections { resend_rejection: Some(rejected.into()), ..Sections::default() }, &[], None)
        })
    }

    fn window_is_open(&self) -> bool {
        self.in_flight.len() < self.end.window
    }

    fn sequenced(&mut self, now: Instant, sections: &Sections, fragments: &[u8], key: Option<u32>) -> Bytes {
        let header = Header { sequence: self.in_flight.last_sequence() + 1, ..self.header() };
        let datagram = packet::build(header, sections, fragments, key);
        self.in_flight.push(now, datagram.clone());
        datagram
    }

    /// A packet that repeats the last sequence, has a plain checksum and is never resent.
    pub fn bare(&self, sections: &Sections) -> Bytes {
        packet::build(self.header(), sections, &[], None)
    }

    pub fn disconnect(&self) -> Bytes {
        packet::build(Header { flags: Flags::DISCONNECT, ..self.header() }, &Sections::default(), &[], None)
    }

    /// Nobody reads the time in a header, so a coarse one will do.
    fn header(&self) -> Header {
        let (sequence, time) = (self.in_flight.last_sequence(), (self.last_heard - self.start).as_secs() as u16);
        Header { sequence, id: self.end.id, time, iteration: 1, ..Header::default() }
    }
}
