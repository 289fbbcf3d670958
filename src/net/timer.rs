//! Deadlines kept in one table, so that a driver only ever asks for the next.

use std::time::Instant;

/// At most one deadline for each value of `T`, an enum of a few timers.
pub(super) struct Timers<T>(Vec<(T, Instant)>);

impl<T: Copy + PartialEq> Timers<T> {
    pub fn new() -> Self {
        Self(Vec::new())
    }

    pub fn set(&mut self, timer: T, deadline: Instant) {
        self.stop(timer);
        self.0.push((timer, deadline));
    }

    /// Starts `timer`, or brings it forward, but never puts it off.
    pub fn set_at_latest(&mut self, timer: T, deadline: Instant) {
        if !self.0.iter().any(|&(other, at)| other == timer && at <= deadline) {
            self.set(timer, deadline);
        }
    }

    pub fn is_set(&self, timer: T) -> bool {
        self.0.iter().any(|&(other, _)| other == timer)
    }

    pub fn stop(&mut self, timer: T) {
        self.0.retain(|&(other, _)| other != timer);
    }

    pub fn deadline(&self) -> Option<Instant> {
        self.0.iter().map(|&(_, at)| at).min()
    }

    /// Stops and returns a timer that is due.
    pub fn pop_due(&mut self, now: Instant) -> Option<T> {
        let index = self.0.iter().position(|&(_, at)| at <= now)?;
        Some(self.0.remove(index).0)
    }
}
