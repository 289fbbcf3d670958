//! Writes the sandbox's DAT files to a folder, and never over anyone else's.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io::{self, BufRead, BufReader, BufWriter};
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use super::{Built, WorldError};
use crate::dat::{DatFile, WriteError};

/// Lists the files that an export wrote, which a later one may therefore replace.
const RECEIPT: &str = "acdream-sandbox.json";
const RECEIPT_VERSION: u32 = 1;
const BUFFER_BYTES: usize = 1 << 20;

#[derive(Debug, thiserror::Error)]
pub enum ExportError {
    #[error("{} was not written by a sandbox export, so nothing was changed; export to an empty folder", .0.display())]
    Foreign(PathBuf),
    #[error("cannot export to {}: {error}; name a writable folder with room to spare", path.display())]
    Folder { path: PathBuf, error: WriteError },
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

/// Writes the four files into `dir`, which is made if need be.
pub fn export(dir: &Path) -> Result<(), ExportError> {
    let failed = |error: WriteError| ExportError::Folder { path: dir.to_owned(), error };
    if let Some(path) =
        fs::create_dir_all(dir).and_then(|()| foreign_file(dir)).map_err(|error| failed(error.into()))?
    {
        return Err(ExportError::Foreign(path));
    }
    let built = Built::new()?;
    let written = write_files(dir, &built);
    if written.is_err() {
        // A full disk is the likely cause, so give the room back. The first error is the one to report.
        DatFile::ALL.into_iter().for_each(|file| drop(fs::remove_file(draft(dir, file))));
    }
    written.map_err(failed)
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

/// The files take their names only once all are whole, so a client that has the old ones mapped is not disturbed.
fn write_files(dir: &Path, built: &Built) -> Result<(), WriteError> {
    let mut files = BTreeMap::new();
    for file in DatFile::ALL {
        let sink = BufWriter::with_capacity(BUFFER_BYTES, create_afresh(&draft(dir, file))?);
        built.catalog.writer(file, super::ITERATION, sink)?.finish()?;
        files.insert(file.name().to_owned(), Fingerprint::of(&draft(dir, file))?);
    }
    for file in DatFile::ALL {
        fs::rename(draft(dir, file), dir.join(file.name()))?;
    }
    let receipt = Receipt { version: RECEIPT_VERSION, files };
    Ok(serde_json::to_writer_pretty(create_afresh(&dir.join(RECEIPT))?, &receipt).map_err(io::Error::from)?)
}
