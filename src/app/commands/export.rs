//! `acdream sandbox export`.

use std::io::Write;
use std::path::PathBuf;

use indicatif::ProgressBar;

use crate::sandbox::world::{self, Scale};

#[derive(clap::Args)]
pub struct Args {
    /// The folder to write to. One that holds other DAT files is refused
    dir: PathBuf,
    #[arg(long, value_enum, default_value_t = Scale::Sandbox)]
    scale: Scale,
}

pub fn run(Args { dir, scale }: Args) -> anyhow::Result<()> {
    let bar = ProgressBar::no_length();
    let exported = world::export(&dir, scale, |written, total| {
        bar.set_length(total);
        bar.set_position(written);
    });
    bar.finish_and_clear();
    exported?;
    Ok(writeln!(std::io::stdout(), "Wrote the sandbox's game files to {}", dir.display())?)
}
