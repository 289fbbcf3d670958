//! The time of day at which a line came.

use jiff::tz::TimeZone;
use jiff::{SignedDuration, Timestamp};

/// The server's clock is corrected now and then. Less than this many seconds moves no stamp.
const SLACK: f64 = 2.0;

/// The game has no clock but the server's, so this ties that one to the host's.
pub struct Stamps {
    zone: TimeZone,
    /// Unix time less server time, in seconds.
    offset: f64,
}

impl Default for Stamps {
    fn default() -> Self {
        Self { zone: TimeZone::system(), offset: 0.0 }
    }
}

impl Stamps {
    pub fn set(&mut self, server_time: f64) {
        let offset = Timestamp::now().as_duration().as_secs_f64() - server_time;
        if (offset - self.offset).abs() > SLACK {
            self.offset = offset;
        }
    }

    pub fn of(&self, server_time: f64) -> Option<String> {
        let at = Timestamp::from_duration(SignedDuration::try_from_secs_f64(server_time + self.offset).ok()?).ok()?;
        Some(self.zone.to_datetime(at).strftime("%H:%M ").to_string())
    }
}
