//! Pads the sandbox's files out to the original's counts and sizes, for measuring speed and memory without its data.
//!
//! Records are made one at a time and streamed out, so memory stays at the size of the directory.

mod cells;
mod maze;
mod portal;

use std::collections::BTreeMap;
use std::io::{Seek, Write};

use fastrand::Rng;
use serde::Deserialize;

use super::catalog::Type;
use super::description::Description;
use super::land::Island;
use super::plan::Layout;
use super::{Built, ITERATION, WorldError};
use crate::codec::DataId;
use crate::dat::{self, DatFile, DatWriter, Dats, Iterations, Record, WriteError};

/// The figures to pad up to, the sandbox's own records included.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Census {
    portal: portal::Portal,
    high_res: portal::HighRes,
    language_records: u64,
    cell: cells::Cells,
}

/// The bytes that a record takes in a file with 1,024-byte blocks, its share of the directory included.
fn footprint(record: &[u8]) -> u64 {
    record.len().div_ceil(1020) as u64 * 1024 + 68
}

/// A file being written.
struct Output<'a, W> {
    writer: DatWriter<W>,
    records: u64,
    bytes: u64,
    on_record: &'a mut dyn FnMut(),
}

impl<W: Write + Seek> Output<'_, W> {
    fn add<T: Record>(&mut self, id: T::Id, record: &T) -> Result<(), WriteError> {
        self.add_raw(T::data_id(id), &dat::encode(id, record)?)
    }

    fn add_raw(&mut self, id: DataId, bytes: &[u8]) -> Result<(), WriteError> {
        (self.records, self.bytes) = (self.records + 1, self.bytes + footprint(bytes));
        (self.on_record)();
        self.writer.add_raw(id, bytes)
    }

    /// Adds a stored record under another id.
    fn add_copy(&mut self, id: DataId, original: &[u8]) -> Result<(), WriteError> {
        if id.type_byte() == Type::Surface as u8 {
            return self.add_raw(id, original);
        }
        self.add_raw(id, &[&id.0.to_le_bytes(), &original[4..]].concat())
    }
}

/// Picks things at random, but so that their weights come to a total.
struct Budget {
    /// How many picks are left, and how much weight.
    picks: u64,
    weight: i64,
    random: Rng,
}

impl Budget {
    fn new(picks: u64, weight: i64) -> Self {
        Self { picks, weight, random: Rng::with_seed(picks) }
    }

    /// `choices` must be sorted by weight, lightest first.
    fn pick<'a, T>(&mut self, choices: &'a [(i64, T)]) -> &'a T {
        let mean = self.weight / self.picks.max(1) as i64;
        let split = choices.partition_point(|(weight, _)| *weight <= mean).clamp(1, choices.len());
        let light = &choices[self.random.usize(..split)];
        // Anything heavy must leave the lightest for each pick to come.
        let room = self.weight - (self.picks as i64 - 1) * choices[0].0;
        let heavy = self.random.choice(&choices[split..]).filter(|(weight, _)| *weight <= room).unwrap_or(light);
        // These odds make the expected weight the mean.
        let (weight, choice) = if self.random.i64(0..=heavy.0 - light.0) < mean - light.0 { heavy } else { light };
        (self.picks, self.weight) = (self.picks.saturating_sub(1), self.weight - weight);
        choice
    }
}

impl Census {
    pub fn retail() -> Result<Self, WorldError> {
        Ok(toml::from_str(include_str!("../../../../assets/sandbox/retail-scale.toml"))?)
    }

    /// In all four files.
    pub fn records(&self) -> u64 {
        self.portal.records + self.high_res.records() + self.language_records + self.cell.records()
    }

    /// Adds the records that padding is copied from, or that it enlarges, before any file is written.
    pub fn prepare(&self, description: &Description, built: Built) -> Result<Padding<'_>, WorldError> {
        let Built { mut catalog, island, layouts, palette, .. } = built;
        let maze = maze::Pieces::add(description, &mut catalog)?;
        let mut own = Own { files: Default::default(), island, layouts, palette, maze };
        for directory in Dats::from_bytes(catalog.finish()?)?.directories() {
            for record in directory.records().filter(|record| record.id != Iterations::ID) {
                let bytes = record.bytes().map_err(|damage| WorldError::Invalid(damage.to_string()))?;
                own.files[directory.file as usize].insert(record.id, bytes.into_owned());
            }
        }
        self.portal.enlarge_spell_table(&mut own.files[DatFile::Portal as usize])?;
        Ok(Padding { census: self, own })
    }
}

/// One file's records, as they are stored.
type Records = BTreeMap<DataId, Vec<u8>>;

/// The sandbox's own records and parts, which padding is made of.
struct Own {
    files: [Records; DatFile::ALL.len()],
    island: Island,
    layouts: BTreeMap<String, Layout>,
    palette: DataId,
    maze: maze::Pieces,
}

impl Own {
    fn records(&self, file: DatFile) -> &Records {
        &self.files[file as usize]
    }

    fn of_type(&self, file: DatFile, kind: Type) -> impl Iterator<Item = &[u8]> {
        self.records(file).iter().filter(move |(id, _)| id.type_byte() == kind as u8).map(|(_, bytes)| &bytes[..])
    }
}

pub struct Padding<'a> {
    census: &'a Census,
    own: Own,
}

impl Padding<'_> {
    /// Writes one whole file, and calls `on_record` for each of its records.
    pub fn write<W: Write + Seek>(&self, file: DatFile, sink: W, on_record: &mut dyn FnMut()) -> Result<W, WorldError> {
        // The writer starts with the record of iterations.
        on_record();
        let mut output = Output { writer: DatWriter::new(file, ITERATION, sink)?, records: 1, bytes: 0, on_record };
        let own = &self.own;
        own.records(file).iter().try_for_each(|(&id, bytes)| output.add_raw(id, bytes))?;
        match file {
            DatFile::Portal => self.census.portal.pad(own, &mut output)?,
            DatFile::HighRes => self.census.high_res.pad(own, &mut output)?,
            DatFile::Language => portal::pad_strings(own, self.census.language_records, &mut output)?,
            DatFile::Cell => self.census.cell.pad(own, &mut output)?,
        }
        Ok(output.writer.finish()?)
    }
}

#[cfg(test)]
mod tests;
