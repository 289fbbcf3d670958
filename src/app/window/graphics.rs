//! The options that trade looks against speed.

use std::time::Duration;

use clap::value_parser;

use crate::render::{Gpu, Settings};

#[derive(Debug, Clone, Copy, Default, clap::Args)]
#[command(next_help_heading = "Graphics")]
pub struct Graphics {
    /// How far to draw, in landblocks of 192 m [default: 8, or 3 without a real GPU]
    #[arg(long, value_name = "1-16", value_parser = value_parser!(u8).range(1..=16))]
    view_distance: Option<u8>,
    /// Smooth edges with 4x multisampling [default: true, or false without a real GPU]
    #[arg(long, value_name = "BOOL")]
    msaa: Option<bool>,
    /// The most frames to draw each second; 0 for no limit [default: the display's rate]
    #[arg(long, value_name = "FPS")]
    frame_cap: Option<u16>,
}

impl Graphics {
    pub(super) fn settings(self, gpu: &Gpu) -> Settings {
        let usual = Settings::for_gpu(gpu);
        Settings {
            view_distance: self.view_distance.unwrap_or(usual.view_distance),
            samples: self.msaa.map_or(usual.samples, |on| if on { 4 } else { 1 }),
            ..usual
        }
    }

    pub(super) fn follows_display(self) -> bool {
        self.frame_cap.is_none()
    }

    /// The least time from the start of one frame to the start of the next.
    pub(super) fn frame_interval(self) -> Duration {
        self.frame_cap.and_then(|cap| Duration::from_secs(1).checked_div(cap.into())).unwrap_or_default()
    }
}
