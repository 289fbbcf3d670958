//! `acdream replay`.

use std::path::PathBuf;

use crate::app::console::Format;
use crate::app::dat_dir::DatDir;
use crate::app::settings::Folder;
use crate::app::window::{self, Afterwards, Graphics, Opening};
use crate::app::{Replay, terminal};
use crate::dat::Dats;
use crate::probe::Probes;
use crate::sandbox::world::World;

#[derive(clap::Args)]
pub struct Args {
    /// A file that --record or /bugreport wrote
    file: PathBuf,
    #[command(flatten)]
    dats: DatDir,
    /// Open no window: print the events, as fast as they can be worked out
    #[arg(long)]
    headless: bool,
    /// Print each event as one line of JSON; it implies --headless
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    graphics: Graphics,
}

pub fn run(args: Args, folder: &Folder) -> anyhow::Result<()> {
    let headless = args.headless || args.json;
    let replay = Replay::open(&args.file, Probes::from_env(), |on_own_files| match args.dats.named() {
        None if on_own_files && headless => Ok(World::build_headless()?.dats),
        None if on_own_files => Ok(World::build()?.dats),
        _ => Ok(Dats::open(&args.dats.path()?)?),
    })?;
    if headless {
        terminal::replay(replay, Format::of(args.json))
    } else {
        window::run(&mut Some(Opening::Replay(Box::new(replay))), Afterwards::Exit, args.graphics, None, folder)
    }
}
