//! The options that all characters share, as they are saved.

use std::time::Duration;

use serde::{Deserialize, Serialize};

use crate::audio;
use crate::input::Keymap;
use crate::render::Settings;
use crate::ui::Palette;

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Options {
    pub graphics: Graphics,
    pub sound: audio::Settings,
    pub interface: Appearance,
    pub mouse: Mouse,
    pub keys: Keymap,
}

/// What is `None` suits itself to the GPU or the display.
#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Graphics {
    /// In landblocks.
    pub view_distance: Option<Within<1, 16>>,
    pub msaa: Option<bool>,
    /// Detail on the ground nearby, and ripples on water.
    pub fine_ground: Option<bool>,
    /// Frames a second; 0 is no limit.
    pub frame_cap: Option<u16>,
    /// Vertical, in degrees.
    pub field_of_view: Option<Within<30, 100>>,
    pub fullscreen: bool,
    pub always_day: bool,
}

impl Graphics {
    /// `usual` is what suits the GPU.
    pub fn settings(self, usual: Settings) -> Settings {
        Settings {
            view_distance: self.view_distance.map_or(usual.view_distance, |blocks| blocks.0 as u8),
            samples: self.msaa.map_or(usual.samples, |on| if on { 4 } else { 1 }),
            field_of_view: self.field_of_view.map_or(usual.field_of_view, |degrees| degrees.0.into()),
            fine_ground: self.fine_ground.unwrap_or(usual.fine_ground),
            ..usual
        }
    }

    /// The least time from the start of one frame to the start of the next.
    pub fn frame_interval(self) -> Duration {
        self.frame_cap.and_then(|cap| Duration::from_secs(1).checked_div(cap.into())).unwrap_or_default()
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Appearance {
    /// In percent of the size that suits the window.
    pub scale: Within<50, 200>,
    pub palette: Palette,
    pub hints: bool,
    pub frame_rate: bool,
}

impl Default for Appearance {
    fn default() -> Self {
        Self { scale: Within(100), palette: Palette::Standard, hints: true, frame_rate: false }
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Mouse {
    /// In percent.
    pub speed: Within<10, 400>,
    pub invert: bool,
    pub right_drag_steers: bool,
}

impl Default for Mouse {
    fn default() -> Self {
        Self { speed: Within(100), invert: false, right_drag_steers: false }
    }
}

/// A number with limits, so that a file which breaks them is refused at that line.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "u16")]
pub struct Within<const LEAST: u16, const MOST: u16>(pub(super) u16);

impl<const LEAST: u16, const MOST: u16> Within<LEAST, MOST> {
    /// Of a percentage.
    pub fn fraction(self) -> f32 {
        f32::from(self.0) / 100.0
    }
}

impl<const LEAST: u16, const MOST: u16> TryFrom<u16> for Within<LEAST, MOST> {
    type Error = String;

    fn try_from(number: u16) -> Result<Self, String> {
        (LEAST..=MOST)
            .contains(&number)
            .then_some(Self(number))
            .ok_or(format!("{number} is not from {LEAST} to {MOST}"))
    }
}
