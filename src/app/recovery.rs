//! When a lost connection is tried again.

use std::time::{Duration, SystemTime};

use crate::game::Failure;
use crate::net::Closed;

/// ACE refuses an account for 2 s after its connection ends.
pub const ACCOUNT_RELEASE: Duration = Duration::from_millis(2200);

const LONGEST_PAUSE: Duration = Duration::from_secs(30);

/// A character that has stayed in this long is well again, and its next loss starts from the shortest pause.
const SETTLED: Duration = Duration::from_secs(60);

/// ACE drops a connection that has been silent for this long.
const SERVER_PATIENCE: Duration = Duration::from_secs(60);

/// Long enough for a dead link to be reported as quiet.
const WAKING: Duration = Duration::from_secs(15);

#[derive(Default)]
pub struct Backoff {
    failures: u32,
    evictions: u32,
}

impl Backoff {
    /// How long to wait before the next try, or `None` if there must be none. `played` is how long this one lasted.
    pub fn after(&mut self, failure: &Failure, closed: Option<&Closed>, played: Duration) -> Option<Duration> {
        if !closed.map_or(failure.is_temporary(), is_temporary) {
            return None;
        }
        if played >= SETTLED {
            *self = Self::default();
        }
        // A server that answers is back. It refuses the first login while it evicts the old one, so that is counted apart.
        let count = if closed.is_some() { &mut self.failures } else { &mut self.evictions };
        *count += 1;
        Some(ACCOUNT_RELEASE.saturating_mul(2u32.saturating_pow(*count - 1)).min(LONGEST_PAUSE))
    }
}

fn is_temporary(closed: &Closed) -> bool {
    match closed {
        // A name does not resolve while the network is down.
        Closed::BadAddress { .. } | Closed::Socket(_) | Closed::Overflow => true,
        Closed::Silent(_) | Closed::SecondPortSilent(_) | Closed::TimedOut => true,
        Closed::LoginTooLong | Closed::Refused | Closed::ByPeer => false,
    }
}

/// Notices that the computer has slept, by the wall clock: `Instant` stands still meanwhile.
pub struct SleepWatch {
    last_look: SystemTime,
    woke: Option<SystemTime>,
}

impl SleepWatch {
    pub fn new(now: SystemTime) -> Self {
        Self { last_look: now, woke: None }
    }

    /// Call it every second or so. It counts only a sleep that the server will not have waited through.
    pub fn has_just_woken(&mut self, now: SystemTime) -> bool {
        let since = |then| now.duration_since(then).unwrap_or_default();
        if since(std::mem::replace(&mut self.last_look, now)) > SERVER_PATIENCE {
            self.woke = Some(now);
        }
        self.woke.is_some_and(|woke| since(woke) < WAKING)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn after(backoff: &mut Backoff, closed: Closed, played: u64) -> Option<u64> {
        let pause = backoff.after(&Failure::Connection(String::new()), Some(&closed), Duration::from_secs(played));
        pause.map(|pause| pause.as_secs())
    }

    #[test]
    fn pauses_double_to_a_limit_and_start_again_once_play_has_settled() {
        let mut backoff = Backoff::default();
        let pauses: Vec<_> = (0..100).filter_map(|_| after(&mut backoff, Closed::TimedOut, 5)).collect();
        assert_eq!((&pauses[..5], pauses[99]), (&[2, 4, 8, 17, 30][..], 30));
        assert_eq!(after(&mut backoff, Closed::TimedOut, 61), Some(2));
    }

    #[test]
    fn a_refusal_a_boot_or_a_ban_is_never_tried_again() {
        assert_eq!(after(&mut Backoff::default(), Closed::Refused, 0), None);
        for failure in [Failure::LoginRefused, Failure::Booted, Failure::Banned].map(|kind| kind(String::new())) {
            assert_eq!(Backoff::default().after(&failure, None, SETTLED), None);
        }
    }

    #[test]
    fn only_a_long_sleep_counts_and_only_for_a_while() {
        let at = |seconds| SystemTime::UNIX_EPOCH + Duration::from_secs(seconds);
        let mut watch = SleepWatch::new(at(0));
        assert_eq!([1, 50, 200, 205, 216].map(|now| watch.has_just_woken(at(now))), [false, false, true, true, false]);
    }
}
