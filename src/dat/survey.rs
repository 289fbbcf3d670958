//! Going through a file's records one by one, as tools do and play never does.

use std::borrow::Cow;

use super::container::{Container, Entry};
use super::{Damage, DatFile, Dats, Kind};
use crate::codec::DataId;

/// What one file holds.
pub struct Directory<'a> {
    pub file: DatFile,
    /// Faults in the directory itself. The records beneath each are left out.
    pub damage: Vec<Damage>,
    container: &'a Container,
    entries: Vec<Entry>,
}

/// A record that has been found but not read.
#[derive(Clone, Copy)]
pub struct Stored<'a> {
    pub id: DataId,
    pub kind: Kind,
    container: &'a Container,
    entry: &'a Entry,
}

impl Dats {
    /// Walks the directory of each file that is present.
    pub fn directories(&self) -> impl Iterator<Item = Directory<'_>> {
        DatFile::ALL.into_iter().filter_map(|file| {
            let container = self.container(file)?;
            let (entries, damage) = container.entries();
            Some(Directory { file, damage, container, entries })
        })
    }
}

impl Directory<'_> {
    /// In order of id.
    pub fn records(&self) -> impl ExactSizeIterator<Item = Stored<'_>> {
        (0..self.entries.len()).map(|index| self.record(index))
    }

    pub(super) fn record(&self, index: usize) -> Stored<'_> {
        let entry = &self.entries[index];
        Stored { id: entry.id(), kind: Kind::of(self.file, entry.id()), container: self.container, entry }
    }

    /// How many of the records have an id from `first` to `last`.
    pub(super) fn count_between(&self, first: DataId, last: DataId) -> usize {
        let from_first = &self.entries[self.entries.partition_point(|entry| entry.id() < first)..];
        from_first.partition_point(|entry| entry.id() <= last)
    }

    pub(super) fn file_size(&self) -> u64 {
        self.container.size()
    }
}

impl<'a> Stored<'a> {
    pub fn bytes(&self) -> Result<Cow<'a, [u8]>, Damage> {
        self.container.read(self.entry)
    }

    /// Where in its file it starts.
    pub fn offset(&self) -> u32 {
        self.entry.first_block
    }
}
