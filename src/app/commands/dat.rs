//! `acdream dat`: checking, listing, showing and exporting the records of the game files.

mod export;
mod report;

use std::borrow::Cow;
use std::io::{self, BufWriter, Write};
use std::path::PathBuf;

use anyhow::{Context, bail};
use indicatif::{ProgressBar, ProgressStyle};
use serde::Serialize;

use crate::app::dat_dir::DatDir;
use crate::codec::DataId;
use crate::dat::{self, AnyRecord, DatFile, Dats, Kind};

const RUN_VERIFY: &str = "`acdream dat verify` reports on all of the files";

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    dats: DatDir,
    #[command(subcommand)]
    command: Command,
}

#[derive(clap::Subcommand)]
enum Command {
    /// Parse every record to its last byte, and print a report to send with a bug
    Verify {
        /// Print the report as JSON, with every problem
        #[arg(long)]
        json: bool,
    },
    /// Print each record's id, length and checksum
    List {
        /// Print one JSON object a line
        #[arg(long)]
        json: bool,
        /// Only this file's records
        #[arg(long)]
        file: Option<FileName>,
    },
    /// Print a record as JSON
    Show(Selection),
    /// Save a texture as PNG, a sound as WAV, or any record as it is stored
    Export {
        #[command(flatten)]
        record: Selection,
        /// Where to save it [default: its id, in the current folder]
        #[arg(long, short, value_name = "FILE")]
        out: Option<PathBuf>,
        /// Save the stored bytes even of a texture or a sound
        #[arg(long)]
        raw: bool,
    },
}

#[derive(clap::Args)]
struct Selection {
    /// The record's id, such as 0x02000001
    id: DataId,
    /// The file to take it from, when more than one has that id
    #[arg(long)]
    file: Option<FileName>,
}

/// In the order of [`DatFile::ALL`].
#[derive(Clone, Copy, clap::ValueEnum)]
enum FileName {
    Portal,
    Cell,
    Language,
    Highres,
}

impl FileName {
    /// Whether `file` is the one that was chosen, if any was.
    fn admits(chosen: Option<Self>, file: DatFile) -> bool {
        chosen.is_none_or(|name| DatFile::ALL[name as usize] == file)
    }
}

pub fn run(args: Args) -> anyhow::Result<()> {
    let dats = Dats::open(&args.dats.path()?)?;
    let mut out = BufWriter::new(io::stdout().lock());
    match args.command {
        Command::Verify { json } => verify(&dats, json, &mut out),
        Command::List { json, file } => list(&dats, json, file, &mut out),
        Command::Show(record) => show(&record.find(&dats)?, &mut out),
        Command::Export { record, out: path, raw } => {
            let path = export::save(&dats, &record.find(&dats)?, path, raw)?;
            Ok(writeln!(out, "{}", path.display())?)
        }
    }?;
    Ok(out.flush()?)
}

/// It is drawn only on a terminal.
fn progress_bar() -> anyhow::Result<ProgressBar> {
    let style = ProgressStyle::with_template("{wide_bar} {human_pos}/{human_len} records")?;
    Ok(ProgressBar::no_length().with_style(style))
}

fn verify(dats: &Dats, json: bool, out: &mut impl Write) -> anyhow::Result<()> {
    let bar = progress_bar()?;
    let report = dat::verify(dats, |more, total| {
        bar.set_length(total as u64);
        bar.inc(more as u64);
    });
    bar.finish_and_clear();
    // The verdict stands even if nobody reads the report.
    let printed = if json { writeln!(out, "{}", serde_json::to_string(&report)?) } else { report::print(&report, out) };
    if let Some((file, first)) = report.files.iter().find_map(|file| Some((file.file, file.problems.first()?))) {
        bail!(
            "problems found: {}, the first in {file}: {first}; copy that file again, or send this report with a bug",
            report.problem_count()
        );
    }
    Ok(printed?)
}

fn list(dats: &Dats, json: bool, only: Option<FileName>, out: &mut impl Write) -> anyhow::Result<()> {
    #[derive(Serialize)]
    struct Line {
        dat: DatFile,
        id: DataId,
        length: usize,
        crc32: String,
    }
    let directories: Vec<_> = dats.directories().filter(|directory| FileName::admits(only, directory.file)).collect();
    // Lines on a terminal are their own sign of progress.
    let bar = if io::IsTerminal::is_terminal(&io::stdout()) { ProgressBar::hidden() } else { progress_bar()? };
    bar.set_length(directories.iter().map(|directory| directory.records().len() as u64).sum());
    let mut first_fault = None;
    for directory in &directories {
        let dat = directory.file;
        first_fault = first_fault.or(directory.damage.first().map(|damage| format!("{dat}: {damage}")));
        for record in bar.wrap_iter(directory.records()) {
            let (id, kind) = (record.id, record.kind);
            match record.bytes().map(|bytes| (bytes.len(), format!("{:#010X}", crc32fast::hash(&bytes)))) {
                Ok((length, crc32)) if json => {
                    writeln!(out, "{}", serde_json::to_string(&Line { dat, id, length, crc32 })?)?;
                }
                Ok((length, crc32)) => writeln!(out, "{dat:24} {id} {length:>9} {crc32} {kind:?}")?,
                Err(damage) => first_fault = first_fault.or_else(|| Some(format!("{dat}: record {id}: {damage}"))),
            }
        }
    }
    bar.finish_and_clear();
    first_fault.map_or(Ok(()), |fault| bail!("{fault}; the list is incomplete, and {RUN_VERIFY}"))
}

fn show(found: &Found, out: &mut impl Write) -> anyhow::Result<()> {
    found.parse()?.write_json(out)?;
    Ok(writeln!(out)?)
}

/// A record that the user asked for.
struct Found<'a> {
    file: DatFile,
    id: DataId,
    kind: Kind,
    bytes: Cow<'a, [u8]>,
}

impl Selection {
    fn find<'a>(&self, dats: &'a Dats) -> anyhow::Result<Found<'a>> {
        let id = self.id;
        let mut hits = (DatFile::ALL.into_iter())
            .filter(|&file| FileName::admits(self.file, file))
            .map(|file| (file, dats.bytes(file, id)))
            .filter(|(_, bytes)| !bytes.as_ref().is_err_and(dat::ReadError::is_missing));
        let (file, bytes) =
            hits.next().with_context(|| format!("there is no record {id}; `acdream dat list` has the ids"))?;
        if let Some((other, _)) = hits.next() {
            tracing::warn!("{id} is taken from {file}; {other} has that id too, and --file chooses between them");
        }
        Ok(Found { file, id, kind: Kind::of(file, id), bytes: bytes? })
    }
}

impl Found<'_> {
    fn parse(&self) -> anyhow::Result<Box<dyn AnyRecord>> {
        let Self { file, id, kind, .. } = *self;
        match kind.decode(&self.bytes) {
            Some(Ok((record, _))) => Ok(record),
            Some(Err(error)) => bail!("{file}: record {id}: {error}; {RUN_VERIFY}"),
            None => {
                bail!("{id} is of a kind that acdream does not parse ({kind:?}); `acdream dat export` saves its bytes")
            }
        }
    }
}
