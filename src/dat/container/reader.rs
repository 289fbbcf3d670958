//! Finding records in a file's bytes, trusting none of its offsets.

use std::borrow::Cow;
use std::io::Read;
use std::ops::Range;

use bytemuck::Zeroable;
use bytes::Bytes;

use super::format::{DatFile, Entry, HEADER_END, Header, HeaderFault, LINK, MAX_RECORD_BYTES, Node};
use crate::codec::DataId;

/// Retail's directories are four levels deep, and seven hold every possible id.
const MAX_DEPTH: usize = 16;
/// Blocks that a chain may have beyond those its data needs.
const SPARE_BLOCKS: usize = 2;

/// A fault in the blocks or the directory, as opposed to one in a record's contents.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum Damage {
    #[error("the block at file offset {0:#X} is free or outside the file")]
    BadBlock(u32),
    #[error("the chain of blocks ends early at file offset {0:#X}")]
    ShortChain(u32),
    #[error("the chain of blocks from file offset {0:#X} loops or runs on past its data")]
    EndlessChain(u32),
    #[error("the chain of blocks from file offset {offset:#X} claims {size} bytes, which is past the limit")]
    TooLarge { offset: u32, size: u32 },
    #[error("the compressed data at file offset {0:#X} does not inflate to its stated size")]
    Compression(u32),
    #[error("the directory node at file offset {offset:#X} claims {count} entries")]
    NodeCount { offset: u32, count: u32 },
    #[error("the directory loops or is out of order at file offset {0:#X}")]
    Disorder(u32),
    #[error("the records add up to far more than the file, so some share blocks")]
    Overlap,
}

/// One game file.
pub struct Container {
    bytes: Bytes,
    header: Header,
}

impl Container {
    pub fn new(bytes: Bytes, file: DatFile) -> Result<Self, HeaderFault> {
        Ok(Self { header: Header::of(&bytes, file)?, bytes })
    }

    pub fn find(&self, id: DataId) -> Result<Option<Entry>, Damage> {
        let mut node = Node::zeroed();
        let mut offset = self.header.root;
        for _ in 0..MAX_DEPTH {
            self.load_node(offset, &mut node)?;
            let entries = &node.entries[..node.count as usize];
            match entries.binary_search_by_key(&id, Entry::id) {
                Ok(index) => return Ok(Some(entries[index])),
                Err(_) if node.is_leaf() => return Ok(None),
                Err(index) => offset = node.children[index],
            }
        }
        Err(Damage::Disorder(offset))
    }

    /// A checksum of the size and the top of the directory, which nearly any change to the file alters.
    pub fn stamp(&self) -> u32 {
        let mut root = Node::zeroed();
        _ = self.load_node(self.header.root, &mut root);
        crc32fast::hash(&[&self.size().to_le_bytes(), bytemuck::bytes_of(&root)].concat())
    }

    /// Every entry that can be reached, in order of id, and whatever hides the others.
    pub fn entries(&self) -> (Vec<Entry>, Vec<Damage>) {
        let (mut entries, mut damage) = Default::default();
        self.walk(self.header.root, 0..1 << 32, 0, &mut entries, &mut damage);
        // Otherwise reading them all could take far longer than reading the file.
        if entries.iter().map(|entry| u64::from(entry.size)).filter(|&size| size <= self.size_limit()).sum::<u64>()
            > 2 * self.size()
        {
            return (Vec::new(), vec![Damage::Overlap]);
        }
        (entries, damage)
    }

    /// A node may hold only `ids` that its parent leaves room for, so no entry can be reached twice.
    fn walk(&self, offset: u32, ids: Range<u64>, depth: usize, entries: &mut Vec<Entry>, damage: &mut Vec<Damage>) {
        let mut node = Node::zeroed();
        if let Err(fault) = self.load_node(offset, &mut node) {
            return damage.push(fault);
        }
        let own = &node.entries[..node.count as usize];
        let id = |entry: &Entry| u64::from(entry.id().0);
        let in_order = own.is_sorted_by(|a, b| a.id() < b.id()) && own.iter().all(|entry| ids.contains(&id(entry)));
        if !in_order || depth == MAX_DEPTH {
            return damage.push(Damage::Disorder(offset));
        }
        if node.is_leaf() {
            return entries.extend_from_slice(own);
        }
        let mut start = ids.start;
        for (index, &child) in node.children[..=own.len()].iter().enumerate() {
            let end = own.get(index).map_or(ids.end, id);
            self.walk(child, start..end, depth + 1, entries, damage);
            entries.extend(own.get(index));
            start = end + 1;
        }
    }

    pub fn size(&self) -> u64 {
        self.bytes.len() as u64
    }

    fn size_limit(&self) -> u64 {
        self.size().min(MAX_RECORD_BYTES as u64)
    }

    /// A record's bytes, borrowed if they lie in one block.
    pub fn read(&self, entry: &Entry) -> Result<Cow<'_, [u8]>, Damage> {
        let size = entry.size as usize;
        if size == 0 {
            return Ok(Cow::Borrowed(&[]));
        }
        if size as u64 > self.size_limit() {
            return Err(Damage::TooLarge { offset: entry.first_block, size: entry.size });
        }
        let mut stored = Cow::Borrowed(&[][..]);
        if size <= self.header.block_payload() {
            self.follow(entry.first_block, size, |piece| stored = Cow::Borrowed(piece))?;
        } else {
            let mut joined = Vec::with_capacity(size);
            self.follow(entry.first_block, size, |piece| joined.extend_from_slice(piece))?;
            stored = Cow::Owned(joined);
        }
        if entry.is_compressed() {
            stored = Cow::Owned(inflate(&stored).ok_or(Damage::Compression(entry.first_block))?);
        }
        Ok(stored)
    }

    fn load_node(&self, offset: u32, node: &mut Node) -> Result<(), Damage> {
        let target = bytemuck::bytes_of_mut(node);
        let mut filled = 0;
        self.follow(offset, target.len(), |piece| {
            target[filled..][..piece.len()].copy_from_slice(piece);
            filled += piece.len();
        })?;
        match node.count as usize {
            ..=Node::CAPACITY => Ok(()),
            _ => Err(Damage::NodeCount { offset, count: node.count }),
        }
    }

    /// Hands `take` the first `size` bytes of the chain that starts at `first`, a block's worth at a time.
    fn follow<'a>(&'a self, first: u32, size: usize, mut take: impl FnMut(&'a [u8])) -> Result<(), Damage> {
        let payload = self.header.block_payload();
        let (mut offset, mut remaining) = (first, size);
        for _ in 0..size / payload + 1 + SPARE_BLOCKS {
            let (next, piece) = self.block(offset, remaining.min(payload)).ok_or(Damage::BadBlock(offset))?;
            if remaining > 0 {
                take(piece);
                remaining -= piece.len();
            }
            match next {
                0 if remaining == 0 => return Ok(()),
                0 => return Err(Damage::ShortChain(offset)),
                _ => offset = next,
            }
        }
        Err(Damage::EndlessChain(first))
    }

    /// A block's link, and the first `length` bytes of its data.
    fn block(&self, offset: u32, length: usize) -> Option<(u32, &[u8])> {
        let (link, data) = self.bytes.get(offset as usize..)?.split_first_chunk::<LINK>()?;
        (offset >= HEADER_END).then_some((u32::from_le_bytes(*link), data.get(..length)?))
    }
}

/// Compressed data is its inflated size, then a zlib stream. No retail record is compressed, but editors can do it.
fn inflate(stored: &[u8]) -> Option<Vec<u8>> {
    let (size, stream) = stored.split_first_chunk()?;
    let size = Some(u32::from_le_bytes(*size) as usize).filter(|&size| size <= MAX_RECORD_BYTES)?;
    let mut inflated = Vec::new();
    flate2::read::ZlibDecoder::new(stream).take(size as u64).read_to_end(&mut inflated).ok()?;
    (inflated.len() == size).then_some(inflated)
}
