//! Immutable, ready-to-use game data, shared by any number of characters.
//!
//! A [`Library`] builds things from the DAT files on demand and caches them. A [`Loader`] does that on the thread
//! pool. A [`World`] is the landblocks that one character holds, and [`Streaming`] decides which those should be.

mod cache;
pub mod collision;
mod landblock;
mod library;
mod loader;
mod model;
mod outdoors;
mod scenery;
mod streaming;
mod timeline;
mod wardrobe;
mod world;

pub(crate) use cache::Cache;
pub use landblock::{Cell, Landblock};
pub use library::Library;
pub use loader::Loader;
pub use model::{Model, Part, Placed};
pub use outdoors::{Building, Outdoors};
pub use streaming::{Step, Streaming};
pub use timeline::Timeline;
pub use wardrobe::{Look, Wardrobe};
pub use world::World;

use crate::codec::DataId;
use crate::dat;

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error(transparent)]
    Dat(#[from] dat::ReadError),
    /// The region's layout last changed in August 2012.
    #[error("{0}; the file is damaged or too old, so use end-of-retail files, which `acdream dat verify` checks")]
    Region(dat::ReadError),
    /// The record parses, but cannot be used.
    #[error("record {id} {reason}")]
    Invalid { id: DataId, reason: String },
}
