//! When an emitter's particles are born.

use crate::dat::{EmitTrigger, ParticleEmitter};

/// The most particles that one emitter keeps alive.
const MOST_PARTICLES: u32 = 512;
/// The original emits at most one particle in a frame.
const SHORTEST_INTERVAL: f64 = 1.0 / 60.0;
/// How many rounds of a looping script can have particles alive at once.
const MOST_ROUNDS: f64 = 8.0;

#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Birth {
    /// Tells it from its emitter's other particles.
    pub number: u32,
    pub time: f64,
}

/// Births at equal steps of time.
#[derive(Debug, Clone, Copy)]
pub struct Volley {
    first: Birth,
    count: u32,
    interval: f64,
}

impl Volley {
    #[inline]
    pub fn births(self) -> impl Iterator<Item = Birth> {
        let Self { first: Birth { number, time }, count, interval } = self;
        (0..count).map(move |n| Birth { number: number.wrapping_add(n), time: time + f64::from(n) * interval })
    }
}

impl From<Birth> for Volley {
    fn from(first: Birth) -> Self {
        Self { first, count: 1, interval: 0.0 }
    }
}

/// Times are seconds since the start of the script that holds the emitter.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Schedule {
    pub start: f64,
    /// No particle is born later.
    pub stop: f64,
    /// How often its script starts again.
    pub period: Option<f64>,
    pub longest_life: f64,
    /// Whether each birth waits for a death, so that a particle that died early would leave a gap.
    pub crowded: bool,
    pub most_alive: u32,
    /// Born together at the start.
    initial: u32,
    /// Of those born one at a time: how many, how long after the start the first comes, and the time between them.
    count: f64,
    delay: f64,
    interval: f64,
}

impl Schedule {
    pub fn new(record: &ParticleEmitter, start: f64) -> Self {
        let most_alive = record.max_particles.min(MOST_PARTICLES);
        let initial = record.initial_particles.min(most_alive);
        let total = if record.total_particles > 0 { f64::from(record.total_particles) } else { f64::INFINITY };
        let timed = record.trigger.0 & EmitTrigger::PER_SECOND.0 != 0 && most_alive > 0;
        let (rate, turnover) = (record.birth_rate.max(SHORTEST_INTERVAL), record.lifespan / f64::from(most_alive));
        let crowded = timed && turnover >= rate && total > f64::from(most_alive);
        let interval = if crowded { turnover } else { rate };
        Self {
            start,
            stop: if record.total_seconds > 0.0 { start + record.total_seconds } else { f64::INFINITY },
            period: None,
            longest_life: record.lifespan + if crowded { 0.0 } else { record.lifespan_spread.abs() },
            crowded,
            most_alive,
            initial,
            count: if timed { (total - f64::from(initial)).max(0.0) } else { 0.0 },
            delay: if initial > 0 { interval } else { rate },
            interval,
        }
    }

    /// When the last particle of one round is dead. It is infinite if the emitter runs for ever.
    pub fn end(&self) -> f64 {
        self.stop.min(self.start + self.delay + self.interval * self.count) + self.longest_life
    }

    /// The births of all particles that may be alive at a time.
    #[inline]
    pub fn volleys(&self, now: f64) -> impl Iterator<Item = Volley> {
        let period = self.period.filter(|_| self.end().is_finite());
        let last = period.map_or(0.0, |period| (now / period).floor());
        let first = period.map_or(0.0, |period| ((now - self.end()) / period).ceil().max(last - MOST_ROUNDS + 1.0));
        let rounds = first as u64..=last as u64;
        let volleys = rounds.flat_map(move |round| self.round(round as u32, round as f64 * period.unwrap_or(0.0), now));
        volleys.filter(|volley| volley.count > 0)
    }

    /// The burst and the single births of the round that began at `offset`.
    #[inline]
    fn round(&self, round: u32, offset: f64, now: f64) -> [Volley; 2] {
        let Self { start, initial, interval, .. } = *self;
        let (now, origin) = (now - offset, start + self.delay);
        let birth = |number: u32, time: f64| Birth {
            number: number.wrapping_add(round.wrapping_mul(MOST_PARTICLES + 1)),
            time: time + offset,
        };
        let born_by = |time: f64| (((time - origin) / interval).floor() + 1.0).min(self.count) as u64;
        let (dead, born) = (born_by(now - self.longest_life), born_by(now.min(self.stop)));
        let burst = if (start..start + self.longest_life).contains(&now) { initial } else { 0 };
        let singles = born.saturating_sub(dead).min(2 * u64::from(MOST_PARTICLES)) as u32;
        let oldest = birth(initial.wrapping_add(dead as u32), origin + dead as f64 * interval);
        [
            Volley { first: birth(0, start), count: burst, interval: 0.0 },
            Volley { first: oldest, count: singles, interval },
        ]
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn each_second() -> ParticleEmitter {
        ParticleEmitter {
            trigger: EmitTrigger::PER_SECOND,
            birth_rate: 1.0,
            lifespan: 2.5,
            max_particles: 9,
            ..Default::default()
        }
    }

    fn times(schedule: Schedule, now: f64) -> Vec<f64> {
        schedule.volleys(now).flat_map(Volley::births).map(|birth| birth.time).collect()
    }

    #[test]
    fn particles_come_at_the_birth_rate_and_go_with_age() {
        let schedule = Schedule::new(&ParticleEmitter { initial_particles: 2, ..each_second() }, 10.0);
        assert_eq!(times(schedule, 9.0), [0.0; 0]);
        assert_eq!(times(schedule, 11.2), [10.0, 10.0, 11.0]);
        assert_eq!(times(schedule, 1e9 + 0.7), [1e9 - 1.0, 1e9]);
    }

    #[test]
    fn the_limits_on_number_and_time_hold() {
        let at = |record, now| times(Schedule::new(&record, 0.0), now);
        assert_eq!(at(ParticleEmitter { total_particles: 2, ..each_second() }, 3.2), [1.0, 2.0]);
        assert_eq!(at(ParticleEmitter { total_seconds: 1.5, ..each_second() }, 3.2), [1.0]);
        assert_eq!(at(ParticleEmitter { max_particles: 1, ..each_second() }, 5.0), [3.5]);
        let absurd =
            ParticleEmitter { birth_rate: f64::NAN, lifespan_spread: 1e30, max_particles: u32::MAX, ..each_second() };
        assert!(at(absurd, 1e9).len() <= 1024);
    }

    #[test]
    fn a_looping_script_starts_its_emitter_again() {
        let once = Schedule::new(&ParticleEmitter { total_particles: 1, ..each_second() }, 0.0);
        assert_eq!(times(Schedule { period: Some(2.0), ..once }, 101.2), [99.0, 101.0]);
    }
}
