//! Writes the sandbox's DAT files to a folder, and never over anyone else's.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io::{self, BufRead, BufReader, BufWriter, Write};
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use super::description::Description;
use super::padding::Census;
use super::{Built, WorldError};
use crate::dat::{DatFile, WriteError};

/// Lists the files that an export wrote, which a later one may therefore replace.
const RECEIPT: &str = "acdream-sandbox.json";
const RECEIPT_VERSION: u32 = 1;
const BUFFER_BYTES: usize = 1 << 20;

#[derive(Debug, Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
pub enum Scale {
    /// The world as it is played: about 7 MB
    Sandbox,
    /// Padded out to the original's record counts and sizes: about 1.4 GB
    Retail,
}

#[derive(Debug, thiserror::Error)]
pub enum ExportError {
    #[error("{} was not written by a sandbox export, so nothing was changed; export to an empty folder", .0.display())]
    Foreign(PathBuf),
    #[error("cannot export to {}: {error}; name a writable folder with room to spare", path.display())]
    Folder { path: PathBuf, error: io::Error },
    #[error(transparent)]
    World(#[from] WorldError),
}

#[derive(Serialize, Deserialize)]
struct Receipt {
    version: u32,
    files: BTreeMap<String, Fingerprint>,
}

#[derive(PartialEq, Serialize, Deserialize)]
struct Fingerprint {
    length: u64,
    crc32: u32,
}

impl Fingerprint {
    fn of(path: &Path) -> io::Result<Self> {
        let mut file = BufReader::with_capacity(BUFFER_BYTES, File::open(path)?);
        let (mut hasher, mut length) = (crc32fast::Hasher::new(), 0);
        while let bytes @ [_, ..] = file.fill_buf()? {
            let count = bytes.len();
            hasher.update(bytes);
            file.consume(count);
            length += count as u64;
        }
        Ok(Self { length, crc32: hasher.finalize() })
    }

    fn matches(&self, path: &Path) -> io::Result<bool> {
        Ok(fs::metadata(path).is_ok_and(|file| file.is_file() && file.len() == self.length) && Self::of(path)? == *self)
    }
}

/// Writes the four files into `dir`, which is made if need be. Padding is slow, so it tells `progress` how many records
/// of how many it has written.
pub fn export(dir: &Path, scale: Scale, mut progress: impl FnMut(u64, u64)) -> Result<(), ExportError> {
    let failed = |error| ExportError::Folder { path: dir.to_owned(), error };
    if let Some(path) = fs::create_dir_all(dir).and_then(|()| foreign_file(dir)).map_err(failed)? {
        return Err(ExportError::Foreign(path));
    }
    let written = write_drafts(dir, scale, &mut progress).map_err(|error| match error {
        WorldError::Write(WriteError::Io(error)) => failed(error),
        other => other.into(),
    });
    let outcome = written.and_then(|()| publish(dir).map_err(failed));
    if outcome.is_err() {
        // A full disk is the likely cause, so give the room back. The first error is the one to report.
        DatFile::ALL.into_iter().for_each(|file| drop(fs::remove_file(draft(dir, file))));
    }
    outcome
}

/// A DAT file in `dir` that is not, byte for byte, one that its receipt lists.
fn foreign_file(dir: &Path) -> io::Result<Option<PathBuf>> {
    let receipt = fs::read(dir.join(RECEIPT)).ok().and_then(|text| serde_json::from_slice::<Receipt>(&text).ok());
    let ours =
        receipt.filter(|receipt| receipt.version == RECEIPT_VERSION).map(|receipt| receipt.files).unwrap_or_default();
    for entry in fs::read_dir(dir)? {
        let path = entry?.path();
        if path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("dat")) {
            let listed = path.file_name().and_then(|name| ours.get(name.to_str()?));
            if !listed.map_or(Ok(false), |listed| listed.matches(&path))? {
                return Ok(Some(path));
            }
        }
    }
    Ok(None)
}

fn draft(dir: &Path, file: DatFile) -> PathBuf {
    dir.join(format!("{}.acdream-draft", file.name()))
}

/// Unlike `File::create`, this cannot write through a link to some other file.
fn create_afresh(path: &Path) -> io::Result<File> {
    match fs::remove_file(path) {
        Err(error) if error.kind() != io::ErrorKind::NotFound => Err(error),
        _ => File::create_new(path),
    }
}

fn write_drafts(dir: &Path, scale: Scale, progress: &mut impl FnMut(u64, u64)) -> Result<(), WorldError> {
    let description = Description::built_in()?;
    let built = Built::whole(&description)?;
    let create = |file| create_afresh(&draft(dir, file)).map_err(WriteError::Io);
    if scale == Scale::Sandbox {
        for (file, bytes) in built.catalog.finish()? {
            create(file)?.write_all(&bytes).map_err(WriteError::Io)?;
        }
        return Ok(());
    }
    let census = Census::retail()?;
    let (padding, mut written, total) = (census.prepare(&description, built)?, 0, census.records());
    for file in DatFile::ALL {
        padding.write(file, BufWriter::with_capacity(BUFFER_BYTES, create(file)?), &mut || {
            written += 1;
            progress(written, total);
        })?;
    }
    Ok(())
}

/// The files take their names only once all are whole, so a client that has the old ones mapped is not disturbed.
fn publish(dir: &Path) -> io::Result<()> {
    let files = DatFile::ALL.into_iter().map(|file| Ok((file.name().to_owned(), Fingerprint::of(&draft(dir, file))?)));
    let receipt = Receipt { version: RECEIPT_VERSION, files: files.collect::<io::Result<_>>()? };
    DatFile::ALL.into_iter().try_for_each(|file| fs::rename(draft(dir, file), dir.join(file.name())))?;
    Ok(serde_json::to_writer_pretty(create_afresh(&dir.join(RECEIPT))?, &receipt)?)
}
