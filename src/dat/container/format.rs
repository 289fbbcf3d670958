//! The container's own structures, which the reader and the writer share.

use std::fmt;

use binrw::binrw;
use bytemuck::{Pod, Zeroable};
use serde::Serialize;

use crate::codec::{self, DataId};

const _: () = assert!(cfg!(target_endian = "little"), "directory nodes and bulk arrays are copied as they are stored");

pub const HEADER_OFFSET: usize = 0x140;
/// Blocks can start anywhere from here, and DatReaderWriter's start sooner than retail's.
pub const HEADER_END: u32 = 0x190;
/// Where retail's blocks start.
pub const FIRST_BLOCK: u32 = 0x400;
/// The size of the link that starts each block.
pub const LINK: usize = 4;
/// Set in the link of a block that is on the free list, so no offset reaches it.
pub const FREE_BIT: u32 = 1 << 31;
/// Four times a 2048 by 2048 image of 32-bit pixels.
pub const MAX_RECORD_BYTES: usize = 64 << 20;

const MAGIC: u32 = 0x5442;
/// Where the magic number was until the Throne of Destiny expansion of 2005.
const OLD_HEADER_OFFSET: usize = 0x12C;
const HIGH_RES_SUBSET: u32 = u32::from_le_bytes(*b"HiFi");

/// One of the four game files.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum DatFile {
    Portal,
    Cell,
    Language,
    HighRes,
}

impl DatFile {
    pub const ALL: [Self; 4] = [Self::Portal, Self::Cell, Self::Language, Self::HighRes];

    pub const fn name(self) -> &'static str {
        match self {
            Self::Portal => "client_portal.dat",
            Self::Cell => "client_cell_1.dat",
            Self::Language => "client_local_English.dat",
            Self::HighRes => "client_highres.dat",
        }
    }
}

impl fmt::Display for DatFile {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(self.name())
    }
}

impl Serialize for DatFile {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(self.name())
    }
}

/// Why a file cannot be used at all.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum HeaderFault {
    #[error("it is empty")]
    Empty,
    #[error("it is not a DAT file")]
    NotDat,
    #[error("it is from before Throne of Destiny (2005), and that format is not supported")]
    OldEra,
    #[error("it holds what belongs in {0}")]
    WrongFile(DatFile),
    #[error("its block size of {0} bytes is impossible")]
    BlockSize(u32),
    #[error("it is cut short, at byte {actual} of {declared}")]
    Truncated { actual: usize, declared: u32 },
}

#[binrw]
#[derive(Debug, Clone, Copy)]
pub struct Header {
    magic: u32,
    /// The link included.
    pub block_size: u32,
    pub file_size: u32,
    data_set: u32,
    /// The region, the language, or the mark of the high-resolution file.
    subset: u32,
    #[bw(calc = [0; 3])]
    _free_list: [u32; 3],
    /// The offset of the directory's root node.
    pub root: u32,
    #[bw(calc = [0; 4])]
    _lru_and_master_map: [u32; 4],
    pack_version: u32,
    #[bw(calc = [0; 6])]
    _game_version: [u32; 6],
}

impl Header {
    /// The header of a file that has no blocks yet.
    pub fn new(file: DatFile) -> Self {
        let (data_set, subset, block_size, pack_version) = match file {
            DatFile::Portal => (1, 0, 1024, 110),
            DatFile::Cell => (2, 1, 256, 22),
            DatFile::Language => (3, 1, 1024, 110),
            DatFile::HighRes => (1, HIGH_RES_SUBSET, 1024, 110),
        };
        Self { magic: MAGIC, block_size, file_size: FIRST_BLOCK, data_set, subset, root: 0, pack_version }
    }

    /// Reads the header of `bytes`, and checks that they are a whole file of the `expected` kind.
    pub fn of(bytes: &[u8], expected: DatFile) -> Result<Self, HeaderFault> {
        if bytes.is_empty() {
            return Err(HeaderFault::Empty);
        }
        let at = |offset| codec::decode::<Self>(bytes.get(offset..)?).ok().filter(|(header, _)| header.magic == MAGIC);
        let Some((header, _)) = at(HEADER_OFFSET) else {
            return Err(if at(OLD_HEADER_OFFSET).is_some() { HeaderFault::OldEra } else { HeaderFault::NotDat });
        };
        match header.file().ok_or(HeaderFault::NotDat)? {
            // Not every tool marks a high-resolution file as one.
            DatFile::Portal if expected == DatFile::HighRes => {}
            found if found != expected => return Err(HeaderFault::WrongFile(found)),
            _ => {}
        }
        if !(64..=1 << 16).contains(&header.block_size) {
            return Err(HeaderFault::BlockSize(header.block_size));
        }
        if bytes.len() < header.file_size as usize {
            return Err(HeaderFault::Truncated { actual: bytes.len(), declared: header.file_size });
        }
        Ok(header)
    }

    fn file(&self) -> Option<DatFile> {
        match (self.data_set, self.subset) {
            (1, HIGH_RES_SUBSET) => Some(DatFile::HighRes),
            (1, _) => Some(DatFile::Portal),
            (2, _) => Some(DatFile::Cell),
            (3, _) => Some(DatFile::Language),
            _ => None,
        }
    }

    /// How many bytes of data a block holds.
    pub fn block_payload(&self) -> usize {
        self.block_size as usize - LINK
    }
}

/// What the directory knows of one record.
#[repr(C)]
#[derive(Debug, Clone, Copy, Pod, Zeroable)]
pub struct Entry {
    flags: u16,
    version: u16,
    id: u32,
    pub first_block: u32,
    /// As stored, so before any decompression.
    pub size: u32,
    date: u32,
    iteration: u32,
}

impl Entry {
    pub fn new(id: DataId, first_block: u32, size: u32, iteration: u32) -> Self {
        Self { flags: 0, version: 2, id: id.0, first_block, size, date: 0, iteration }
    }

    pub fn id(&self) -> DataId {
        DataId(self.id)
    }

    pub fn is_compressed(&self) -> bool {
        self.flags & 1 != 0
    }
}

/// A node of the directory. Child `i` holds the ids below entry `i`, and the last child those above the last entry.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub struct Node {
    pub children: [u32; Node::CAPACITY + 1],
    pub count: u32,
    pub entries: [Entry; Node::CAPACITY],
}

impl Node {
    pub const CAPACITY: usize = 61;

    /// The original marks a leaf with 0, and DatReaderWriter with the filler of uninitialised memory.
    pub fn is_leaf(&self) -> bool {
        matches!(self.children[0], 0 | 0xCDCD_CDCD)
    }
}

/// The patches that a file has had, which client and server compare at login.
#[binrw]
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize)]
pub struct Iterations {
    pub total: u32,
    /// Single patch numbers, and runs: a negated length, then the first number.
    #[br(parse_with = binrw::helpers::until_eof)]
    pub runs: Vec<i32>,
}

impl Iterations {
    /// Every patch from the first to the `total`th.
    pub fn complete(total: u32) -> Self {
        Self { total, runs: vec![(total as i32).wrapping_neg(), 1] }
    }

    /// Whether no patch was skipped, as happens when a client fetches only the land that it visits.
    pub fn is_complete(&self) -> bool {
        *self == Self::complete(self.total) || self.runs.iter().copied().eq(1..=self.total as i32)
    }
}
