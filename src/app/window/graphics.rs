//! The flags that trade looks against speed.

use clap::builder::BoolishValueParser;
use clap::value_parser;

use crate::ui;

/// The command line's say. It holds for this run, over what is saved.
#[derive(Debug, Clone, Copy, Default, clap::Args)]
#[command(next_help_heading = "Graphics")]
pub struct Graphics {
    /// How far to draw, in landblocks of 192 m [default: 8, or 3 without a real GPU]
    #[arg(long, value_name = "1-16", value_parser = value_parser!(u8).range(1..=16))]
    view_distance: Option<u8>,
    /// Smooth edges with 4x multisampling [default: true, or false without a real GPU]
    #[arg(long, value_name = "BOOL", value_parser = BoolishValueParser::new(), hide_possible_values = true)]
    msaa: Option<bool>,
    /// The most frames to draw each second; 0 for no limit [default: the display's rate]
    #[arg(long, value_name = "FPS")]
    frame_cap: Option<u16>,
}

impl Graphics {
    pub(super) fn overrule(self, saved: &mut ui::Graphics) {
        let view_distance = self.view_distance.and_then(|blocks| u16::from(blocks).try_into().ok());
        saved.view_distance = view_distance.or(saved.view_distance);
        saved.msaa = self.msaa.or(saved.msaa);
        saved.frame_cap = self.frame_cap.or(saved.frame_cap);
    }
}
