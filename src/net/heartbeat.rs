//! The client's regular packet, which keeps the link alive, measures it, and finds losses that ACE cannot.
//!
//! ACE asks for a lost packet only once one two beyond it arrives, so the end of a burst can go missing for good. But it
//! answers an echo only after all that came before it. An echo that comes back is therefore an acknowledgement, and
//! one that does not is the cue to resend.
//!
//! Our acks ride on these packets. A bare ack would borrow the last sequence, and ACE files one that comes early in
//! that sequence's place. It then throws away the real packet but spends its key, so no resend of it is ever accepted.

use std::collections::VecDeque;
use std::time::{Duration, Instant};

use super::channel::Channel;
use super::packet::{Flags, Packet};
use super::timer::Timers;

const IDLE_INTERVAL: Duration = Duration::from_secs(1);
/// How soon an echo follows a message.
const BUSY_INTERVAL: Duration = Duration::from_millis(250);
/// ACE suspects a speed cheat if five echoes in a row come ever earlier, as a backlog of them would after an outage.
const MAX_UNANSWERED: usize = 4;
/// How many of the oldest unacknowledged packets go again unasked.
const RESEND_BATCH: u32 = 8;

#[derive(Clone, Copy, PartialEq)]
enum Timer {
    Beat,
    Resend,
}

struct Echo {
    sequence: u32,
    /// The time as it went on the wire, which is how the answer names it.
    stamp: f32,
    /// `None` if it or an earlier packet was resent, so that the answer's delay is no longer one round trip.
    sent: Option<Instant>,
}

pub(super) struct Heartbeat {
    start: Instant,
    timers: Timers<Timer>,
    unanswered: VecDeque<Echo>,
}

impl Heartbeat {
    pub fn new(now: Instant) -> Self {
        let mut timers = Timers::new();
        timers.set(Timer::Beat, now + BUSY_INTERVAL);
        Self { start: now, timers, unanswered: VecDeque::new() }
    }

    pub fn deadline(&self) -> Option<Instant> {
        self.timers.deadline()
    }

    pub fn follow_message(&mut self, now: Instant) {
        self.timers.set_at_latest(Timer::Beat, now + BUSY_INTERVAL);
    }

    /// Takes note of a packet that `channel` has admitted.
    pub fn handle_packet(&mut self, now: Instant, channel: &mut Channel, packet: &Packet) {
        if let Some(response) = packet.sections.echo_response
            && let Some(echo) = self.unanswered.iter().find(|echo| echo.stamp == response.client_time)
        {
            channel.in_flight.acknowledge(echo.sequence);
            if let Some(sent) = echo.sent.filter(|_| !packet.header.flags.contains(Flags::RESENT)) {
                channel.round_trip.measure(now - sent);
            }
        }
        if packet.sections.resend_request.is_some() {
            self.unanswered.iter_mut().for_each(|echo| echo.sent = None);
        }
        let waiting = self.unanswered.len();
        self.unanswered.retain(|echo| echo.sequence > channel.in_flight.acknowledged_through());
        if self.unanswered.is_empty() {
            self.timers.stop(Timer::Resend);
        } else if self.unanswered.len() < waiting {
            self.timers.set(Timer::Resend, now + channel.round_trip.backed_off_patience());
        }
    }

    pub fn handle_timeout(&mut self, now: Instant, channel: &mut Channel) {
        while let Some(timer) = self.timers.pop_due(now) {
            match timer {
                Timer::Beat => self.beat(now, channel),
                Timer::Resend => self.resend(now, channel),
            }
        }
    }

    fn beat(&mut self, now: Instant, channel: &mut Channel) {
        self.timers.set(Timer::Beat, now + IDLE_INTERVAL);
        if self.unanswered.len() < MAX_UNANSWERED {
            let stamp = (now - self.start).as_secs_f32();
            channel.staged.echo_request = Some(stamp);
            channel.staged.ack = Some(channel.arrivals.through());
            let sent = self.unanswered.iter().all(|echo| echo.sent.is_some()).then_some(now);
            self.unanswered.push_back(Echo { sequence: channel.in_flight.last_sequence() + 1, stamp, sent });
            self.timers.set_at_latest(Timer::Resend, now + channel.round_trip.backed_off_patience());
        }
    }

    fn resend(&mut self, now: Instant, channel: &mut Channel) {
        let acknowledged = channel.in_flight.acknowledged_through();
        (1..=RESEND_BATCH).for_each(|offset| channel.in_flight.resend(acknowledged + offset));
        for echo in &mut self.unanswered {
            // One that lies beyond the batch shows ACE any gap before it.
            channel.in_flight.resend(echo.sequence);
            echo.sent = None;
        }
        channel.round_trip.back_off();
        self.timers.set(Timer::Resend, now + channel.round_trip.backed_off_patience());
    }
}
