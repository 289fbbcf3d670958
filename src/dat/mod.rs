//! The game files: the DAT container, and the records in it.
//!
//! [`Dats`] maps a folder's files and finds records in place, so opening costs the same whatever their size. Each
//! record's layout is declared once and both reads and writes; [`DatWriter`] makes whole files of them.
//!
//! Reading is lenient: trailing bytes, unknown enum values and junk in unused fields all pass. Only [`verify`] is
//! strict.

mod container;
mod files;
mod fixed;
mod kind;
mod layout;
mod locate;
mod pixels;
mod records;
mod survey;
mod verify;

pub use container::{Damage, DatFile, DatWriter, HeaderFault, Iterations, WriteError};
pub use files::{Dats, OpenError, ReadError, ReadFault};
pub use kind::{AnyRecord, Kind, Record, encode};
pub use layout::{Color, HashTable, IndexedTable, List, Map, PackedList, PaddedText, ShortText, Switch, Table};
pub use locate::locate;
pub use pixels::{PixelError, PixelFormat};
pub use records::*;
pub use survey::{Directory, Stored};
pub use verify::{FileReport, Problem, Report, Tally, verify};
