//! Writing a new game file, record by record.

use std::io::{self, Seek, SeekFrom, Write};

use bytemuck::Zeroable;

use super::format::{DatFile, Entry, FIRST_BLOCK, FREE_BIT, HEADER_OFFSET, Header, Iterations, MAX_RECORD_BYTES, Node};
use crate::codec::{self, DataId};
use crate::dat::{Record, encode};

/// The fewest children that a B-tree node other than the root may have. Nodes are filled about this far, as are those
/// of a file that grew by inserts, which gives the directory the depth that retail's has.
const HALF_FULL: usize = Node::CAPACITY.div_ceil(2);

#[derive(Debug, thiserror::Error)]
pub enum WriteError {
    #[error(transparent)]
    Io(#[from] io::Error),
    #[error("record {id} cannot be stored: {error}")]
    Layout { id: DataId, error: codec::Error },
    #[error("{id} is not an id for a {kind:?} record")]
    WrongId { id: DataId, kind: crate::dat::Kind },
    #[error("record {0} was added twice")]
    Duplicate(DataId),
    #[error("a record is limited to 64 MiB, and a game file to 2 GiB")]
    TooLarge,
}

/// Streams records to `sink` in any order, keeping only the directory in memory.
pub struct DatWriter<W> {
    sink: W,
    header: Header,
    iteration: u32,
    entries: Vec<Entry>,
}

impl<W: Write + Seek> DatWriter<W> {
    /// Starts a file that has had every patch up to `iteration`. `sink` must be empty.
    pub fn new(file: DatFile, iteration: u32, mut sink: W) -> Result<Self, WriteError> {
        sink.write_all(&[0; FIRST_BLOCK as usize])?;
        let mut writer = Self { sink, header: Header::new(file), iteration, entries: Vec::new() };
        let iterations = codec::encode(&Iterations::complete(iteration)).map_err(io::Error::other)?;
        writer.add_raw(Iterations::ID, &iterations)?;
        Ok(writer)
    }

    pub fn add<T: Record>(&mut self, id: T::Id, record: &T) -> Result<(), WriteError> {
        self.add_raw(T::data_id(id), &encode(id, record)?)
    }

    /// Adds a record from its stored form, which usually starts with its id.
    pub fn add_raw(&mut self, id: DataId, bytes: &[u8]) -> Result<(), WriteError> {
        let first_block = self.write_chain(bytes)?;
        self.entries.push(Entry::new(id, first_block, bytes.len() as u32, self.iteration));
        Ok(())
    }

    /// Writes the directory and the header, without which the file is not valid.
    pub fn finish(mut self) -> Result<W, WriteError> {
        let mut entries = std::mem::take(&mut self.entries);
        entries.sort_unstable_by_key(Entry::id);
        if let Some(pair) = entries.windows(2).find(|pair| pair[0].id() == pair[1].id()) {
            return Err(WriteError::Duplicate(pair[0].id()));
        }
        let levels_below = entries.len().div_ceil(2).ilog(HALF_FULL);
        self.header.root = self.write_tree(&entries, levels_below)?;
        self.sink.seek(SeekFrom::Start(HEADER_OFFSET as u64))?;
        self.sink.write_all(&codec::encode(&self.header).map_err(io::Error::other)?)?;
        self.sink.flush()?;
        Ok(self.sink)
    }

    /// Writes a subtree with all its leaves at one depth, and returns the offset of its root.
    fn write_tree(&mut self, entries: &[Entry], levels_below: u32) -> Result<u32, WriteError> {
        let mut node = Node::zeroed();
        if levels_below == 0 {
            node.count = entries.len() as u32;
            node.entries[..entries.len()].copy_from_slice(entries);
        } else {
            // Each child takes an equal share of the entries, less the last of them, which separates it from the next.
            let shared = entries.len() + 1;
            let children = shared / HALF_FULL.pow(levels_below);
            node.count = children as u32 - 1;
            for child in 0..children {
                let (start, separator) = (shared * child / children, shared * (child + 1) / children - 1);
                node.children[child] = self.write_tree(&entries[start..separator], levels_below - 1)?;
                if let Some(entry) = entries.get(separator) {
                    node.entries[child] = *entry;
                }
            }
        }
        self.write_chain(bytemuck::bytes_of(&node))
    }

    /// Appends `data` as consecutive blocks, and returns the offset of the first.
    fn write_chain(&mut self, data: &[u8]) -> Result<u32, WriteError> {
        let Header { file_size: first, block_size, .. } = self.header;
        let payload = self.header.block_payload();
        let blocks = data.len().div_ceil(payload).max(1);
        if data.len() > MAX_RECORD_BYTES || first as usize + blocks * block_size as usize > FREE_BIT as usize {
            return Err(WriteError::TooLarge);
        }
        let mut pieces = data.chunks(payload);
        for blocks_left in (0..blocks).rev() {
            self.header.file_size += block_size;
            let link = if blocks_left == 0 { 0 } else { self.header.file_size };
            let piece = pieces.next().unwrap_or_default();
            self.sink.write_all(&link.to_le_bytes())?;
            self.sink.write_all(piece)?;
            self.sink.write_all(&[0; 1024][..payload - piece.len()])?;
        }
        Ok(first)
    }
}
