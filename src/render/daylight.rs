//! The calendar, and the sun, ambient light and fog that the region gives each moment.

use glam::{FloatExt, Vec3};

use super::assets::rgb;
use crate::dat::{Calendar, DayGroup, Region, SkyKeyframe};

/// Nights are never darker than this.
const LEAST_AMBIENT: f32 = 0.2;
/// The sky of a region that has none.
const PLAIN_SKY: Vec3 = Vec3::new(0.66, 0.78, 0.91);

/// The server time at which the first whole day is `fraction` gone: 0.5 is noon.
pub fn time_of_day(calendar: &Calendar, fraction: f32) -> f64 {
    (f64::from(fraction) * f64::from(calendar.day_length) - calendar.zero_time).rem_euclid(calendar.day_length.into())
}

/// A time, as the sky sees it.
pub struct Moment<'a> {
    /// Today's weather, with its number.
    pub group: Option<(usize, &'a DayGroup)>,
    /// How much of the day has gone.
    pub fraction: f32,
    /// The days since the calendar began, and the seconds in each.
    clock: (f64, f64),
}

impl<'a> Moment<'a> {
    pub fn new(region: &'a Region, time: f64) -> Self {
        let calendar = &region.calendar;
        let days = (time + calendar.zero_time) / f64::from(calendar.day_length);
        let day = calendar.zero_year.wrapping_mul(calendar.days_per_year).wrapping_add(days.floor() as u32);
        let group = region.sky.as_ref().and_then(|sky| {
            let number = day_group(day, sky.day_groups.len());
            Some((number, sky.day_groups.get(number)?))
        });
        let fraction = if days.is_finite() { days.rem_euclid(1.0) as f32 } else { 0.5 };
        Self { group, fraction, clock: (days, calendar.day_length.into()) }
    }

    /// The seconds since the day was last this far gone.
    pub fn since(&self, fraction: f32) -> f64 {
        let (days, day_length) = self.clock;
        (days - f64::from(fraction)).rem_euclid(1.0) * day_length
    }

    /// The keyframes before and after, and how far it is from one to the other.
    pub fn keyframes(&self) -> Option<(&'a SkyKeyframe, &'a SkyKeyframe, f32)> {
        let all = &self.group?.1.keyframes;
        let index = all.iter().rposition(|key| key.begin <= self.fraction).or(all.len().checked_sub(1))?;
        let (before, after) = (&all[index], &all[(index + 1) % all.len()]);
        let span = (after.begin - before.begin).rem_euclid(1.0);
        Some((before, after, if span > 0.0 { (self.fraction - before.begin).rem_euclid(1.0) / span } else { 0.0 }))
    }
}

/// Every client hashes the date in this way, so all see the same weather without being told.
fn day_group(day: u32, count: usize) -> usize {
    ((u64::from(day.wrapping_mul(0x6A42_FDB2).wrapping_add(0x8ABE_1652)) * count as u64) >> 32) as usize
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Daylight {
    /// Towards the sun, as long as the sun is bright.
    pub sun: Vec3,
    pub sun_color: Vec3,
    ambient_level: f32,
    ambient_color: Vec3,
    /// Where fog starts and where it hides all, in metres.
    pub fog_start: f32,
    pub fog_end: f32,
    pub fog_color: Vec3,
}

impl Daylight {
    /// The region's fog is drawn in if need be, so that it hides the edge of what is loaded, `horizon` metres away.
    pub fn new(moment: &Moment, horizon: f32) -> Self {
        let region = Self::of_region(moment);
        let fog_end = region.fog_end.min(horizon).max(1.0);
        Self { fog_start: region.fog_start.min(0.6 * horizon).min(fog_end - 1.0), fog_end, ..region }
    }

    fn of_region(moment: &Moment) -> Self {
        let Some((before, after, part)) = moment.keyframes() else {
            let (sun, white) = (Vec3::new(0.5, 0.0, 0.8), Vec3::ONE);
            return Self {
                sun,
                sun_color: white,
                ambient_level: 0.3,
                ambient_color: white,
                fog_start: f32::INFINITY,
                fog_end: f32::INFINITY,
                fog_color: PLAIN_SKY,
            };
        };
        let number = |field: fn(&SkyKeyframe) -> f32| field(before).lerp(field(after), part);
        let color = |field: fn(&SkyKeyframe) -> _| rgb(field(before)).lerp(rgb(field(after)), part);
        let (heading, pitch) = (number(|key| key.sun_heading).to_radians(), number(|key| key.sun_pitch).to_radians());
        let direction = Vec3::new(heading.sin() * pitch.cos(), heading.cos() * pitch.cos(), pitch.sin());
        let foggy = before.fog_mode != 0 && after.fog_mode != 0;
        Self {
            sun: direction * number(|key| key.sun_brightness),
            sun_color: color(|key| key.sun_color),
            ambient_level: number(|key| key.ambient_brightness).max(LEAST_AMBIENT),
            ambient_color: color(|key| key.ambient_color),
            fog_start: if foggy { number(|key| key.fog_start) } else { f32::INFINITY },
            fog_end: if foggy { number(|key| key.fog_end) } else { f32::INFINITY },
            fog_color: color(|key| key.fog_color),
        }
    }

    pub fn ground_ambient(&self) -> Vec3 {
        self.ambient_color * self.ambient_level
    }

    pub fn mesh_ambient(&self) -> Vec3 {
        self.ambient_color * (self.ambient_level + 0.2 * self.sun.length())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_date_picks_the_same_weather_as_in_the_original() {
        assert_eq!([day_group(10 * 360, 20), day_group(116 * 360 + 83, 20)], [16, 18]);
    }

    #[test]
    fn keyframes_blend_across_midnight_and_ambient_has_a_floor() {
        let key = |begin, level| SkyKeyframe {
            begin,
            sun_brightness: level,
            ambient_brightness: level,
            ..Default::default()
        };
        let group = DayGroup { keyframes: vec![key(0.25, 0.0), key(0.75, 1.0)].into(), ..Default::default() };
        let at = |fraction| Daylight::new(&Moment { group: Some((0, &group)), fraction, clock: (0.0, 1.0) }, 500.0);
        assert_eq!([0.0, 0.25, 0.375, 0.875].map(|fraction| at(fraction).sun.y), [0.5, 0.0, 0.25, 0.75]);
        assert_eq!((at(0.25).ambient_level, at(0.25).fog_start, at(0.25).fog_end), (LEAST_AMBIENT, 300.0, 500.0));
    }
}
