//! The region's calendar and sky. Times of day are fractions from 0 to 1, and angles are in degrees.

use binrw::binrw;
use glam::Vec2;
use serde::{Deserialize, Serialize};

use crate::codec::DataId;
use crate::dat::layout::{Color, List, PaddedText, Switch, or_zero};

#[binrw]
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Calendar {
    /// How many seconds into `zero_year` the server's time 0 is.
    pub zero_time: f64,
    pub zero_year: u32,
    /// In seconds.
    pub day_length: f32,
    pub days_per_year: u32,
    /// What follows the number of the year in a date.
    pub year_name: PaddedText,
    pub hours: List<Hour>,
    pub week_days: List<PaddedText>,
    pub seasons: List<Season>,
}

#[binrw]
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Hour {
    pub start: f32,
    pub night: Switch,
    pub name: PaddedText,
}

#[binrw]
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Season {
    pub first_day: u32,
    pub name: PaddedText,
}

#[binrw]
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Sky {
    /// Seconds between updates of the sky's objects.
    pub tick: f64,
    /// Seconds between updates of the light.
    pub light_tick: f64,
    pub day_groups: List<DayGroup>,
}

/// One kind of day's weather.
#[binrw]
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct DayGroup {
    /// Unused: every group is as likely as any other.
    pub chance: f32,
    pub name: PaddedText,
    pub objects: List<SkyObject>,
    pub keyframes: List<SkyKeyframe>,
}

/// It is always up if it begins and ends at the same time.
#[binrw]
#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct SkyObject {
    pub begin_time: f32,
    pub end_time: f32,
    pub begin_angle: f32,
    pub end_angle: f32,
    #[br(map = Vec2::from_array)]
    #[bw(map = Vec2::to_array)]
    pub texture_velocity: Vec2,
    #[br(map = DataId::some)]
    #[bw(map = or_zero)]
    pub model: Option<DataId>,
    #[br(map = DataId::some)]
    #[bw(map = or_zero)]
    pub script: Option<DataId>,
    pub properties: u32,
}

#[binrw]
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct SkyKeyframe {
    pub begin: f32,
    pub sun_brightness: f32,
    pub sun_heading: f32,
    pub sun_pitch: f32,
    pub sun_color: Color,
    pub ambient_brightness: f32,
    pub ambient_color: Color,
    pub fog_start: f32,
    pub fog_end: f32,
    pub fog_color: Color,
    /// Zero for no fog.
    pub fog_mode: u32,
    pub overrides: List<SkyOverride>,
}

/// How one of the day group's objects looks at a keyframe. The last three are percentages, and -1 changes nothing.
#[binrw]
#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct SkyOverride {
    pub object: u32,
    /// `None` keeps the object's own.
    #[br(map = DataId::some)]
    #[bw(map = or_zero)]
    pub model: Option<DataId>,
    pub rotation: f32,
    pub transparency: f32,
    pub luminosity: f32,
    pub max_brightness: f32,
}
