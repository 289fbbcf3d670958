//! Cuts real time into fixed ticks, so that play is the same at any frame rate.

use std::time::Duration;

pub const TICKS_PER_SECOND: u32 = crate::entity::TICKS_PER_SECOND as u32;

/// After a longer stall the rest is dropped, as in the original, so that catching up cannot stall the next frame too.
const MAX_CATCH_UP: Duration = Duration::from_secs(2);

/// `Clock::phase` counts in these parts of a tick, which makes every nanosecond a whole number of them.
const TICK: u64 = 1_000_000_000;

#[derive(Debug, Default)]
pub struct Clock {
    /// The time since the last tick.
    phase: u64,
    server_time: f64,
}

impl Clock {
    /// Returns how many ticks are due.
    pub fn advance(&mut self, elapsed: Duration) -> u64 {
        self.server_time += elapsed.as_secs_f64();
        let total = self.phase + (elapsed.min(MAX_CATCH_UP) * TICKS_PER_SECOND).as_nanos() as u64;
        self.phase = total % TICK;
        total / TICK
    }

    pub fn blend(&self) -> f32 {
        self.phase as f32 / TICK as f32
    }

    pub fn until_next_tick(&self) -> Duration {
        Duration::from_nanos((TICK - self.phase).div_ceil(TICKS_PER_SECOND.into()))
    }

    pub fn server_time(&self) -> f64 {
        self.server_time
    }

    pub fn set_server_time(&mut self, seconds: f64) {
        if seconds.is_finite() {
            self.server_time = seconds;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_minute_is_1800_ticks_at_any_frame_rate() {
        for milliseconds in [1, 5, 16, 48, 100, 1500] {
            let mut clock = Clock::default();
            let frames = 0..60_000 / milliseconds;
            assert_eq!(frames.map(|_| clock.advance(Duration::from_millis(milliseconds))).sum::<u64>(), 1800);
        }
    }

    #[test]
    fn waiting_until_the_next_tick_gives_exactly_one() {
        let mut clock = Clock::default();
        assert_eq!(clock.advance(Duration::from_millis(25)), 0);
        assert_eq!(clock.blend(), 0.75);
        assert_eq!(clock.advance(clock.until_next_tick()), 1);
    }

    #[test]
    fn a_long_stall_is_not_caught_up_but_the_sky_moves_on() {
        let mut clock = Clock::default();
        assert_eq!((clock.advance(Duration::from_secs(3600)), clock.server_time()), (60, 3600.0));
    }
}
