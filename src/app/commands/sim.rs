//! `acdream sim`: runs physics cases and prints their results.

use std::io::{BufWriter, Write};
use std::num::NonZeroU64;
use std::path::PathBuf;

use anyhow::Context;

use crate::app::dat_dir::DatDir;
use crate::app::sim::{Answer, Case, Simulator, read_cases};
use crate::content::Library;
use crate::dat::Dats;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    dats: DatDir,
    /// A file with one JSON case on each line
    cases: PathBuf,
    /// Run every case this many times and print the results once, for timing from outside
    #[arg(long, value_name = "N", default_value = "1")]
    repeat: NonZeroU64,
}

#[derive(serde::Serialize)]
struct Line<'a> {
    id: &'a str,
    result: Answer,
}

pub fn run(args: Args) -> anyhow::Result<()> {
    let cases = read_cases(&args.cases)?;
    let open = || anyhow::Ok(Library::new(Dats::open(&args.dats.path()?)?)?);
    let mut simulator = Simulator::new(cases.iter().any(Case::needs_game_files).then(open).transpose()?);
    let prepare = |case| simulator.prepare(case);
    let ready: Vec<_> = cases.into_iter().map(prepare).collect::<Result<_, _>>()?;
    for case in (1..args.repeat.get()).flat_map(|_| &ready) {
        std::hint::black_box(simulator.run(case)?);
    }
    let mut out = BufWriter::new(std::io::stdout().lock());
    for case in &ready {
        let line = serde_json::to_string(&Line { id: &case.id, result: simulator.run(case)? })?;
        writeln!(out, "{line}").context("cannot write the results")?;
    }
    out.flush().context("cannot write the results")
}
