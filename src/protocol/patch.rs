//! The exchange that compares DAT versions at login, and by which a server can patch them (the original's DDD).

use std::io::{Read, Seek};

use binrw::{BinRead, BinResult, Endian, binrw};
use serde::Serialize;

use super::List;
use super::declare::messages;
use super::field::if_any_left;
use crate::codec::{DataId, open_enum, read_exactly};

messages! {
    pub enum PatchMessage on Patch {
        0xF7E2 DddData(Box<PatchedRecord>),
        /// The server lacks a record that was asked for, or will not send it.
        0xF7E4 DddError { record_type: u32, record: DataId, error: u32 },
        0xF7E5 DddInterrogation { region: u32, name_rule_language: u32, product: u32, languages: List<u32> },
        /// The client's files are behind, and `bytes` of records will follow.
        0xF7E7 DddBegin { bytes: u32, revisions: List<Revision> },
        0xF7EA DddEnd,
    }
}

messages! {
    pub enum PatchRequest on Patch {
        0xF7E3 DddRequestData { record_type: u32, record: DataId },
        0xF7E6 DddInterrogationResponse(DatVersions),
        0xF7EA DddEnd,
    }
}

open_enum! {
    /// Which file is meant: a type in the low half and an id in the high half.
    pub struct DatFile(u64) {
        PORTAL = 0x1_0000_0000,
        CELL = 0x2_0000_0001,
        LANGUAGE = 0x3_0000_0001,
        HIGH_RESOLUTION = 0x1_6946_6948,
    }
}

#[binrw]
#[derive(Debug, Clone, Default, PartialEq, Serialize)]
pub struct DatVersions {
    pub language: u32,
    pub files: List<DatVersion>,
    /// ACE stops reading before this list, which the original client leaves empty.
    #[br(parse_with = if_any_left)]
    pub other_files: Option<List<DatVersion>>,
    #[br(parse_with = if_any_left)]
    pub flags: Option<u32>,
}

impl DatVersions {
    /// The answer for English files that hold every iteration up to these totals.
    pub fn complete(portal: u32, cell: u32, language: u32) -> Self {
        let files = [(DatFile::PORTAL, portal), (DatFile::CELL, cell), (DatFile::LANGUAGE, language)];
        Self {
            language: 1,
            files: files.into_iter().map(|(file, total)| DatVersion::complete(file, total)).collect(),
            other_files: Some(List::default()),
            flags: Some(0),
        }
    }
}

/// The iterations that one file holds.
#[binrw]
#[derive(Debug, Clone, Default, PartialEq, Serialize)]
pub struct DatVersion {
    pub file: DatFile,
    /// All that ACE compares.
    pub total: u32,
    /// Single iterations; but `-n, first` is a run of n.
    #[br(parse_with = read_runs, args(total))]
    pub runs: Vec<i32>,
}

impl DatVersion {
    pub fn complete(file: DatFile, total: u32) -> Self {
        let runs = if total == 0 { Vec::new() } else { vec![(total as i32).wrapping_neg(), 1] };
        Self { file, total, runs }
    }
}

fn read_runs(reader: &mut (impl Read + Seek), _: Endian, (total,): (u32,)) -> BinResult<Vec<i32>> {
    let mut runs = Vec::new();
    let mut missing = total;
    while missing > 0 {
        let word = i32::read_le(reader)?;
        // The word after a run's length counts for the run's first iteration.
        missing = missing.saturating_sub(if word < 0 { word.unsigned_abs() - 1 } else { 1 });
        runs.push(word);
    }
    Ok(runs)
}

/// What one missing iteration changes.
#[binrw]
#[derive(Debug, Clone, Default, PartialEq, Serialize)]
pub struct Revision {
    pub file: DatFile,
    pub iteration: u32,
    pub downloads: List<DataId>,
    pub purges: List<DataId>,
}

#[binrw]
#[derive(Debug, Clone, Default, PartialEq, Serialize)]
pub struct PatchedRecord {
    pub file: DatFile,
    pub record_type: u32,
    pub record: DataId,
    pub iteration: u32,
    /// Whether `bytes` is the record's length and then a zlib stream.
    #[br(map = |byte: u8| byte != 0)]
    #[bw(map = |&compressed| u8::from(compressed))]
    pub compressed: bool,
    pub version: u32,
    /// It counts itself.
    #[br(temp, assert(size >= 4, "the record's size is too small"))]
    #[bw(try_calc = u32::try_from(bytes.len() + 4))]
    size: u32,
    #[br(parse_with = read_exactly, args(size - 4))]
    pub bytes: Vec<u8>,
}
