//! Tests of `dat`.

mod commands;
mod opening;
mod properties;
mod retail;

use std::io::Cursor;
use std::path::Path;

use acdream::codec::DataId;
use acdream::dat::{DatFile, DatWriter};

/// Folders of files that DatReaderWriter wrote and ACE read.
const THIRD_PARTY: [&str; 2] = ["physics/dats", "ace/dats"];

/// Writes the three files that a folder must have, with just these records.
fn write_files(folder: &Path, records: &[(DatFile, u32, Vec<u8>)]) {
    for file in [DatFile::Portal, DatFile::Cell, DatFile::Language] {
        let mut writer = DatWriter::new(file, 3, Cursor::new(Vec::new())).unwrap();
        for (_, id, bytes) in records.iter().filter(|record| record.0 == file) {
            writer.add_raw(DataId(*id), bytes).unwrap();
        }
        std::fs::write(folder.join(file.name()), writer.finish().unwrap().into_inner()).unwrap();
    }
}

/// A portal record made of its id and these words.
fn portal_record(id: u32, words: &[u32]) -> (DatFile, u32, Vec<u8>) {
    (DatFile::Portal, id, [id].iter().chain(words).flat_map(|word| word.to_le_bytes()).collect())
}
