//! The strict reading of every record, and the report on it.

use std::collections::BTreeMap;
use std::fmt;

use rayon::prelude::*;
use serde::Serialize;

use super::fixed::FIXED_IDS;
use super::{
    Animation, AnyRecord, DatFile, Dats, Directory, HookAction, Kind, LandblockInfo, PhysicsScript, Stored, Texture,
};
use crate::codec::DataId;

/// Records checked between two reports of progress.
const BATCH: usize = 256;

#[derive(Debug, Serialize)]
pub struct Report {
    pub files: Vec<FileReport>,
    /// What the client would miss, though nothing is broken.
    pub notes: Vec<String>,
}

#[derive(Debug, Serialize)]
pub struct FileReport {
    #[serde(rename = "dat")]
    pub file: DatFile,
    pub bytes: u64,
    pub iteration: u32,
    pub records: usize,
    pub kinds: BTreeMap<Kind, Tally>,
    pub problems: Vec<Problem>,
}

/// What became of the records of one kind.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize)]
pub struct Tally {
    /// Read to their last byte.
    pub parsed: usize,
    /// Of a kind that the client does not use, or empty cell records, which some installs have.
    pub skipped: usize,
    pub failed: usize,
}

#[derive(Debug, Serialize)]
pub struct Problem {
    /// `None` for a fault in the directory.
    pub id: Option<DataId>,
    pub reason: String,
}

impl fmt::Display for Problem {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.id.iter().try_for_each(|id| write!(f, "record {id}: "))?;
        f.write_str(&self.reason)
    }
}

impl Report {
    pub fn problem_count(&self) -> usize {
        self.files.iter().map(|file| file.problems.len()).sum()
    }

    fn add(&mut self, dats: &Dats, directory: &Directory, findings: Findings) {
        let Findings { kinds, problems, missing_cells } = findings;
        let file = directory.file;
        let iterations = dats.iterations(file).cloned().unwrap_or_default();
        if !iterations.is_complete() {
            self.notes.push(format!("{file} lacks some of its patches, so parts of the world may be missing"));
        }
        if missing_cells > 0 {
            self.notes.push(format!("{file} is incomplete: {missing_cells} interior cells are declared but absent"));
        }
        let absent =
            FIXED_IDS.iter().filter(|&&(kind, id)| kind.file() == file && directory.count_between(id, id) == 0);
        self.notes.extend(absent.map(|(kind, id)| format!("{file} has no {kind:?} {id}; what needs it will not work")));

        let damage = directory.damage.iter().map(|damage| Problem { id: None, reason: damage.to_string() });
        self.files.push(FileReport {
            file,
            bytes: directory.file_size(),
            iteration: iterations.total,
            records: directory.records().len(),
            kinds,
            problems: damage.chain(problems).collect(),
        });
    }
}

/// Checks every record, on all cores. `progress` is told how many more are done, and how many there are in all.
pub fn verify(dats: &Dats, progress: impl Fn(usize, usize) + Sync) -> Report {
    let directories: Vec<_> = dats.directories().collect();
    let total = directories.iter().map(|directory| directory.records().len()).sum();
    let mut report = Report { files: Vec::new(), notes: Vec::new() };
    for directory in &directories {
        let records = directory.records().len();
        let batches = (0..records).into_par_iter().step_by(BATCH).map(|start| {
            let batch = start..records.min(start + BATCH);
            progress(batch.len(), total);
            Findings::of(directory, batch.map(|index| directory.record(index)))
        });
        let findings = batches.reduce(Findings::default, Findings::merge);
        report.add(dats, directory, findings);
    }
    report
}

/// The results for a run of one file's records.
#[derive(Default)]
struct Findings {
    kinds: BTreeMap<Kind, Tally>,
    problems: Vec<Problem>,
    missing_cells: usize,
}

impl Findings {
    fn of<'a>(directory: &Directory, records: impl Iterator<Item = Stored<'a>>) -> Self {
        let mut findings = Self::default();
        for stored in records {
            let tally = findings.kinds.entry(stored.kind).or_default();
            match read_strictly(&stored) {
                Ok(Some(record)) => {
                    tally.parsed += 1;
                    findings.missing_cells +=
                        record.downcast().map_or(0, |info| missing_cells(directory, stored.id, info));
                }
                Ok(None) => tally.skipped += 1,
                Err(reason) => {
                    tally.failed += 1;
                    let reason = format!("{:?} at file offset {:#X}: {reason}", stored.kind, stored.offset());
                    findings.problems.push(Problem { id: Some(stored.id), reason });
                }
            }
        }
        findings
    }

    fn merge(mut self, later: Self) -> Self {
        for (kind, more) in later.kinds {
            let tally = self.kinds.entry(kind).or_default();
            tally.parsed += more.parsed;
            tally.skipped += more.skipped;
            tally.failed += more.failed;
        }
        self.problems.extend(later.problems);
        self.missing_cells += later.missing_cells;
        self
    }
}

/// `None` for a record whose blocks are sound but which is not to be parsed.
fn read_strictly(stored: &Stored) -> Result<Option<Box<dyn AnyRecord>>, String> {
    let bytes = stored.bytes().map_err(|damage| damage.to_string())?;
    if bytes.is_empty() && stored.kind.file() == DatFile::Cell {
        return Ok(None);
    }
    let Some(decoded) = stored.kind.decode(&bytes) else { return Ok(None) };
    let (record, used) = decoded.map_err(|error| error.to_string())?;
    if stored.kind.stores_id() && !bytes.starts_with(&stored.id.0.to_le_bytes()) {
        return Err("it starts with another id than its own".to_owned());
    }
    if let Some(code) = unknown_hook(&*record) {
        return Err(format!("hook type {code} is unknown"));
    }
    if used < bytes.len() {
        return Err(format!("{} bytes are left over at byte {used}", bytes.len() - used));
    }
    record.downcast().map_or(Ok(()), Texture::check_pixels).map_err(|error| error.to_string())?;
    Ok(Some(record))
}

fn unknown_hook(record: &dyn AnyRecord) -> Option<u32> {
    let frames = record.downcast().into_iter().flat_map(|animation: &Animation| &animation.frames);
    let steps = record.downcast().into_iter().flat_map(|script: &PhysicsScript| &script.steps);
    frames.flat_map(|frame| &frame.hooks).chain(steps.map(|step| &step.hook)).find_map(|hook| match hook.action {
        HookAction::Unknown { code } => Some(code),
        _ => None,
    })
}

/// How many of the interior cells that a landblock declares have no record.
fn missing_cells(directory: &Directory, info_id: DataId, info: &LandblockInfo) -> usize {
    let first = info_id.0 & 0xFFFF_0000 | 0x100;
    let declared = info.cell_count.min(info_id.0 - first);
    declared as usize - directory.count_between(DataId(first), DataId(first + declared - 1))
}
