//! A set of game files, opened together.

use std::borrow::Cow;
use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use std::{fs, io};

use bytes::Bytes;

use super::container::Container;
use super::{Damage, DatFile, HeaderFault, Iterations, Kind, Record};
use crate::codec::{self, DataId};

const COPY_AGAIN: &str = "copy it again from an end-of-retail install, or from your server's download";

#[derive(Debug, thiserror::Error)]
pub enum OpenError {
    #[error("cannot open the game files' folder {}: {error}; name the right one with --dat-dir", .folder.display())]
    Folder { folder: PathBuf, error: io::Error },
    #[error("{file} is missing from {}; copy it there, or name another folder with --dat-dir", .folder.display())]
    Missing { folder: PathBuf, file: DatFile },
    #[error(
        "{} holds portal.dat, from before Throne of Destiny (2005), which is not supported; use end-of-retail files",
        .0.display()
    )]
    OldEra(PathBuf),
    #[error(
        "cannot read {}: {error}; check that it is a file that you may read, and that the original client is closed",
        .path.display()
    )]
    Unreadable { path: PathBuf, error: io::Error },
    #[error("cannot use {}: {fault}; {COPY_AGAIN}", .path.display())]
    Header { path: PathBuf, fault: HeaderFault },
    #[error("{0}; the file is damaged, so {COPY_AGAIN}")]
    Damaged(ReadError),
}

/// Not `#[from]`, which would also make it the source, and so print it twice.
impl From<ReadError> for OpenError {
    fn from(error: ReadError) -> Self {
        Self::Damaged(error)
    }
}

#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("{file}: record {id}: {fault}")]
pub struct ReadError {
    pub file: DatFile,
    pub id: DataId,
    pub fault: ReadFault,
}

#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum ReadFault {
    #[error("there is no such record")]
    Missing,
    #[error("that is not the id of a {0:?} record")]
    WrongKind(Kind),
    #[error(transparent)]
    Damaged(#[from] Damage),
    #[error(transparent)]
    Layout(#[from] codec::Error),
}

impl ReadError {
    pub fn is_missing(&self) -> bool {
        self.fault == ReadFault::Missing
    }
}

/// The game files. They are never written to, and any number of threads can read them at once.
pub struct Dats {
    /// In the order of [`DatFile::ALL`].
    files: [Option<(Container, Iterations)>; 4],
}

impl Dats {
    /// Maps the files in `folder`, whatever the letter case of any name. Only the high-resolution one may be absent.
    pub fn open(folder: &Path) -> Result<Self, OpenError> {
        let paths =
            list(&as_spelt_on_disk(folder)).map_err(|error| OpenError::Folder { folder: folder.into(), error })?;
        let mut dats = Self { files: Default::default() };
        for file in DatFile::ALL {
            match named(&paths, file.name()) {
                Some(path) => {
                    let bytes = map(path).map_err(|error| OpenError::Unreadable { path: path.into(), error })?;
                    dats.insert(file, path, bytes)?;
                }
                None if file == DatFile::HighRes => {}
                None if named(&paths, "portal.dat").is_some() => return Err(OpenError::OldEra(folder.into())),
                None => return Err(OpenError::Missing { folder: folder.into(), file }),
            }
        }
        Ok(dats)
    }

    /// Opens files held in memory. The records of a file that is left out are all missing.
    pub fn from_bytes(files: impl IntoIterator<Item = (DatFile, Vec<u8>)>) -> Result<Self, OpenError> {
        let mut dats = Self { files: Default::default() };
        for (file, bytes) in files {
            dats.insert(file, Path::new(file.name()), bytes.into())?;
        }
        Ok(dats)
    }

    fn insert(&mut self, file: DatFile, path: &Path, bytes: Bytes) -> Result<(), OpenError> {
        let container = Container::new(bytes, file).map_err(|fault| OpenError::Header { path: path.into(), fault })?;
        let iterations = match stored(&container, Iterations::ID) {
            Err(ReadFault::Missing) => Ok(Iterations::default()),
            found => found.and_then(|bytes| Ok(codec::decode(&bytes)?.0)),
        };
        let iterations = iterations.map_err(|fault| ReadError { file, id: Iterations::ID, fault })?;
        self.files[file as usize] = Some((container, iterations));
        Ok(())
    }

    /// Parses a record afresh. Nothing is cached here.
    pub fn read<T: Record>(&self, id: T::Id) -> Result<T, ReadError> {
        let id = T::data_id(id);
        let (file, bytes) = self.bytes_of(T::KIND, id)?;
        super::kind::decode(&bytes).map(|(record, _)| record).map_err(|e| ReadError { file, id, fault: e.into() })
    }

    pub fn contains<T: Record>(&self, id: T::Id) -> bool {
        let id = T::data_id(id);
        T::KIND.has_id(id) && self.size_in(self.file_for(T::KIND, id), id).is_some()
    }

    /// It tells one version of a file from another without reading it all. It is 0 for a file that is absent.
    pub fn stamp(&self, file: DatFile) -> u32 {
        self.files[file as usize].as_ref().map_or(0, |(container, it)| container.stamp().wrapping_add(it.total))
    }

    /// How many bytes a portal or high-resolution record takes in its file.
    pub fn stored_size(&self, id: DataId) -> Option<usize> {
        self.size_in(self.file_for(Kind::of_portal(id), id), id)
    }

    /// `None` if the file is absent.
    pub fn iterations(&self, file: DatFile) -> Option<&Iterations> {
        self.files[file as usize].as_ref().map(|(_, iterations)| iterations)
    }

    /// How many patches a file has had, which is its version. `None` if the file is absent.
    pub fn iteration(&self, file: DatFile) -> Option<u32> {
        self.iterations(file).map(|iterations| iterations.total)
    }

    /// A record's stored form, whatever its kind.
    pub fn bytes(&self, file: DatFile, id: DataId) -> Result<Cow<'_, [u8]>, ReadError> {
        let container = self.container(file).ok_or(ReadFault::Missing);
        container.and_then(|container| stored(container, id)).map_err(|fault| ReadError { file, id, fault })
    }

    fn bytes_of(&self, kind: Kind, id: DataId) -> Result<(DatFile, Cow<'_, [u8]>), ReadError> {
        let file = self.file_for(kind, id);
        if !kind.has_id(id) {
            return Err(ReadError { file, id, fault: ReadFault::WrongKind(kind) });
        }
        match self.bytes(file, id)? {
            // Some installs have empty cell records.
            bytes if bytes.is_empty() => Err(ReadError { file, id, fault: ReadFault::Missing }),
            bytes => Ok((file, bytes)),
        }
    }

    fn file_for(&self, kind: Kind, id: DataId) -> DatFile {
        if kind == Kind::Texture && self.size_in(DatFile::HighRes, id).is_some() {
            DatFile::HighRes
        } else {
            kind.file()
        }
    }

    fn size_in(&self, file: DatFile, id: DataId) -> Option<usize> {
        Some(self.container(file)?.find(id).ok()??.size as usize).filter(|&size| size > 0)
    }

    pub(super) fn container(&self, file: DatFile) -> Option<&Container> {
        self.files[file as usize].as_ref().map(|(container, _)| container)
    }
}

fn stored(container: &Container, id: DataId) -> Result<Cow<'_, [u8]>, ReadFault> {
    Ok(container.read(&container.find(id)?.ok_or(ReadFault::Missing)?)?)
}

/// What is in a folder, sorted so that a choice between two spellings of a name never varies.
pub(super) fn list(folder: &Path) -> io::Result<Vec<PathBuf>> {
    let mut paths = fs::read_dir(folder)?.map(|entry| Ok(entry?.path())).collect::<io::Result<Vec<_>>>()?;
    paths.sort();
    Ok(paths)
}

pub(super) fn named(paths: &[PathBuf], name: impl AsRef<OsStr>) -> Option<&Path> {
    paths.iter().find(|path| path.file_name().is_some_and(|n| n.eq_ignore_ascii_case(&name))).map(PathBuf::as_path)
}

/// A path from a Windows launcher or guide often has other letter case than the folders of a Wine prefix.
fn as_spelt_on_disk(path: &Path) -> PathBuf {
    let respell = || {
        let siblings = list(&Path::new(".").join(as_spelt_on_disk(path.parent()?))).ok()?;
        named(&siblings, path.file_name()?).map(Path::to_owned)
    };
    (!path.exists()).then(respell).flatten().unwrap_or_else(|| path.into())
}

#[allow(unsafe_code)]
fn map(path: &Path) -> io::Result<Bytes> {
    // Opening a pipe would wait for ever.
    if !fs::metadata(path)?.is_file() {
        return Err(io::Error::other("it is not a regular file"));
    }
    // SAFETY: the map is read-only and every offset taken from it is checked. What Rust cannot rule out is another
    // program changing the file meanwhile, which no user of game files survives.
    Ok(Bytes::from_owner(unsafe { memmap2::Mmap::map(&fs::File::open(path)?)? }))
}
