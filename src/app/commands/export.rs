//! `acdream sandbox export`.

use std::path::PathBuf;

use crate::sandbox::world;

#[derive(clap::Args)]
pub struct Args {
    /// The folder to write to. One that holds other DAT files is refused
    dir: PathBuf,
}

pub fn run(Args { dir }: Args) -> anyhow::Result<()> {
    world::export(&dir)?;
    println!("Wrote the sandbox's game files to {}", dir.display());
    Ok(())
}
