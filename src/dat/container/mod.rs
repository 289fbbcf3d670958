//! The container: chains of equal blocks, and a B-tree that finds a record's chain from its id.
//!
//! A block is the offset of the next one in its chain (0 in the last), then its share of the data. A directory node is
//! stored as a chain too.

mod format;
mod reader;
mod writer;

#[cfg(test)]
mod tests;

pub(super) use format::Entry;
pub use format::{DatFile, HeaderFault, Iterations};
pub(super) use reader::Container;
pub use reader::Damage;
pub use writer::{DatWriter, WriteError};
