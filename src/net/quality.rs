//! Measures of how well the link is doing.

use std::time::Duration;

#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct LinkQuality {
    /// Smoothed. It is unknown until an echo comes back.
    pub round_trip: Option<Duration>,
    /// The share, from 0 to 1, of the server's recent packets that had to be sent again.
    pub loss: f32,
    /// For how long the server has been silent or deaf, once that is long enough to warn of.
    pub quiet: Option<Duration>,
    pub counters: Counters,
}

/// Datagrams since the connection began.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Counters {
    pub sent: u64,
    /// Of those sent.
    pub resent: u64,
    pub received: u64,
    dropped: [u64; Dropped::BadFragment as usize + 1],
}

impl Counters {
    pub fn dropped(&self, reason: Dropped) -> u64 {
        self.dropped[reason as usize]
    }

    pub(super) fn count_drop(&mut self, reason: Dropped) {
        self.dropped[reason as usize] += 1;
    }
}

/// Why a datagram, or a part of one, went unused.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Dropped {
    /// It came from neither of the server's ports.
    Stranger,
    Malformed,
    BadChecksum,
    Duplicate,
    /// Its sequence is too far ahead, or it has no place at this stage of the connection.
    Unexpected,
    /// It held an impossible or contradictory fragment, or one too many. The rest of it was used.
    BadFragment,
}

/// The round trip time, and from it how long to wait for an answer.
#[derive(Default)]
pub(super) struct RoundTrip {
    smoothed: Option<Duration>,
    /// Waits in vain since the last measurement. Each doubles the next wait.
    misses: u32,
}

impl RoundTrip {
    const GUESS: Duration = Duration::from_millis(150);
    /// Covers a slow tick of the server.
    const SLACK: Duration = Duration::from_millis(100);
    const MAX_BACKED_OFF: Duration = Duration::from_secs(2);

    pub fn smoothed(&self) -> Option<Duration> {
        self.smoothed
    }

    pub fn measure(&mut self, sample: Duration) {
        *self = Self { smoothed: Some(self.smoothed.map_or(sample, |old| (old * 7 + sample) / 8)), misses: 0 };
    }

    pub fn back_off(&mut self) {
        self.misses = self.misses.saturating_add(1);
    }

    pub fn patience(&self) -> Duration {
        self.smoothed.unwrap_or(Self::GUESS) * 2 + Self::SLACK
    }

    pub fn backed_off_patience(&self) -> Duration {
        self.patience().saturating_mul(2u32.saturating_pow(self.misses)).min(Self::MAX_BACKED_OFF)
    }
}
