//! The kinds of record. Nothing stored says what a record is: only its file and its id do.

use std::any::Any;
use std::fmt::Debug;
use std::io;

use binrw::{BinRead, BinWrite};
use serde::Serialize;

use super::records::*;
use super::{DatFile, Iterations, WriteError};
use crate::codec::{self, DataId};
use crate::space::{CellId, LandblockId};

/// A record's contents. The copy of its id that comes first in the file is no part of them.
pub trait Record: for<'a> BinRead<Args<'a> = ()> + for<'a> BinWrite<Args<'a> = ()> + Send + Sync + 'static {
    /// What callers know it by.
    type Id: Copy;
    const KIND: Kind;

    fn data_id(id: Self::Id) -> DataId;
}

/// A record whose kind is known only at run time.
pub trait AnyRecord: Any + Debug + Send + Sync {
    fn write_json(&self, out: &mut dyn io::Write) -> io::Result<()>;

    /// Its stored form.
    fn encode(&self, id: DataId) -> Result<Vec<u8>, WriteError>;
}

impl<T: Record + Debug + Serialize> AnyRecord for T {
    fn write_json(&self, out: &mut dyn io::Write) -> io::Result<()> {
        Ok(serde_json::to_writer_pretty(out, self)?)
    }

    fn encode(&self, id: DataId) -> Result<Vec<u8>, WriteError> {
        encode_as(id, self)
    }
}

impl dyn AnyRecord {
    pub fn downcast<T: Record>(&self) -> Option<&T> {
        (self as &dyn Any).downcast_ref()
    }
}

/// Each row gives a kind, its file and its ids. In the cell file those are the low halves, and the row
/// goes on to say what callers know a record by, and how that becomes its id.
macro_rules! kinds {
    (
        parsed { $($name:ident: $file:ident $ids:pat $(=> $id:ty, $data_id:expr)?,)* }
        unused { $($unused:ident: $unused_file:ident $unused_ids:pat,)* }
    ) => {
        #[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
        pub enum Kind {
            $($name,)*
            $($unused,)*
            Unknown,
        }

        impl Kind {
            /// The kinds that have a layout. Play needs none of the others.
            pub const PARSED: &[Self] = &[$(Self::$name),*];

            pub fn of(file: DatFile, id: DataId) -> Self {
                let place = match file {
                    _ if id == Iterations::ID => (DatFile::Portal, id),
                    DatFile::Cell => (file, DataId(id.0 & 0xFFFF)),
                    DatFile::HighRes => (DatFile::Portal, id),
                    _ => (file, id),
                };
                match place {
                    $((DatFile::$file, $ids) => Self::$name,)*
                    $((DatFile::$unused_file, $unused_ids) => Self::$unused,)*
                    _ => Self::Unknown,
                }
            }

            /// The file that holds this kind. Textures can be in the high-resolution file too.
            pub fn file(self) -> DatFile {
                match self {
                    $(Self::$name => DatFile::$file,)*
                    $(Self::$unused => DatFile::$unused_file,)*
                    Self::Unknown => DatFile::Portal,
                }
            }

            /// Reads a record's stored form, and says how many bytes it took. `None` for a kind that has no layout.
            pub fn decode(self, bytes: &[u8]) -> Option<Result<(Box<dyn AnyRecord>, usize), codec::Error>> {
                match self {
                    $(Self::$name => Some(decode::<$name>(bytes).map(|(record, used)| (Box::new(record) as _, used))),)*
                    _ => None,
                }
            }
        }

        $(impl Record for $name {
            const KIND: Kind = Kind::$name;
            kinds!(@id $($id => $data_id)?);
        })*
    };
    (@id) => { kinds!(@id DataId => |id| id); };
    (@id $id:ty => $data_id:expr) => {
        type Id = $id;

        fn data_id(id: $id) -> DataId {
            let convert: fn($id) -> DataId = $data_id;
            convert(id)
        }
    };
}

kinds! {
    parsed {
        GfxObj: Portal DataId(0x0100_0000..0x0200_0000),
        Setup: Portal DataId(0x0200_0000..0x0300_0000),
        Animation: Portal DataId(0x0300_0000..0x0400_0000),
        Palette: Portal DataId(0x0400_0000..0x0500_0000),
        SurfaceTexture: Portal DataId(0x0500_0000..0x0600_0000),
        Texture: Portal DataId(0x0600_0000..0x0800_0000),
        Surface: Portal DataId(0x0800_0000..0x0900_0000),
        MotionTable: Portal DataId(0x0900_0000..0x0A00_0000),
        Wave: Portal DataId(0x0A00_0000..0x0B00_0000),
        Environment: Portal DataId(0x0D00_0000..0x0E00_0000),
        CharGen: Portal CharGen::ID,
        VitalTable: Portal VitalTable::ID,
        SkillTable: Portal SkillTable::ID,
        ChatPoseTable: Portal ChatPoseTable::ID,
        SpellTable: Portal SpellTable::ID,
        ComponentTable: Portal ComponentTable::ID,
        ExperienceTable: Portal ExperienceTable::ID,
        ContractTable: Portal ContractTable::ID,
        PaletteSet: Portal DataId(0x0F00_0000..0x1000_0000),
        Clothing: Portal DataId(0x1000_0000..0x1100_0000),
        DegradeInfo: Portal DataId(0x1100_0000..0x1200_0000),
        Scene: Portal DataId(0x1200_0000..0x1300_0000),
        Region: Portal Region::ID,
        SoundTable: Portal DataId(0x2000_0000..0x2100_0000),
        EnumNames: Portal DataId(0x2200_0000..0x2300_0000),
        IdMap: Portal DataId(0x2500_0000..0x2600_0000),
        DualIdMap: Portal DataId(0x2700_0000..0x2800_0000),
        CombatTable: Portal DataId(0x3000_0000..0x3100_0000),
        LanguageString: Portal DataId(0x3100_0000..0x3200_0000),
        ParticleEmitter: Portal DataId(0x3200_0000..0x3300_0000),
        PhysicsScript: Portal DataId(0x3300_0000..0x3400_0000),
        ScriptTable: Portal DataId(0x3400_0000..0x3500_0000),
        Iterations: Portal Iterations::ID,
        Landblock: Cell DataId(0xFFFF) => LandblockId, |block| DataId(block.cell(0xFFFF).0),
        LandblockInfo: Cell DataId(0xFFFE) => LandblockId, |block| DataId(block.cell(0xFFFE).0),
        EnvCell: Cell DataId(0x0100..0xFFFE) => CellId, |cell| DataId(cell.0),
        StringTable: Language DataId(0x2300_0000..0x2500_0000),
    }
    unused {
        ObjectHierarchy: Portal DataId(0x0E00_000D),
        BadData: Portal DataId(0x0E00_001A),
        TabooTable: Portal DataId(0x0E00_001E),
        NameFilter: Portal DataId(0x0E00_0020),
        QualityFilter: Portal DataId(0x0E01_0000..0x0E02_0000),
        KeyMap: Portal DataId(0x1400_0000..0x1500_0000),
        RenderTexture: Portal DataId(0x1500_0000..0x1600_0000),
        Material: Portal DataId(0x1600_0000..0x1900_0000),
        ActionMap: Portal DataId(0x2600_0000..0x2700_0000),
        MasterProperty: Portal DataId(0x3900_0000..0x3A00_0000),
        Font: Portal DataId(0x4000_0000..0x4100_0000),
        Properties: Portal DataId(0x7800_0000..0x8000_0000),
        Layout: Language DataId(0x2100_0000..0x2200_0000),
        LanguageInfo: Language DataId(0x4100_0000..0x4200_0000),
    }
}

impl Kind {
    pub fn of_portal(id: DataId) -> Self {
        Self::of(DatFile::Portal, id)
    }

    pub(super) fn has_id(self, id: DataId) -> bool {
        Self::of(self.file(), id) == self
    }

    pub(super) fn stores_id(self) -> bool {
        !matches!(self, Self::Surface | Self::Iterations)
    }
}

/// Reads a record's stored form, and says how many bytes it took.
pub(super) fn decode<T: Record>(bytes: &[u8]) -> Result<(T, usize), codec::Error> {
    if T::KIND.stores_id() {
        codec::decode::<(DataId, T)>(bytes).map(|((_, record), length)| (record, length))
    } else {
        codec::decode(bytes)
    }
}

/// A record's stored form.
pub fn encode<T: Record>(id: T::Id, record: &T) -> Result<Vec<u8>, WriteError> {
    encode_as(T::data_id(id), record)
}

fn encode_as<T: Record>(id: DataId, record: &T) -> Result<Vec<u8>, WriteError> {
    if !T::KIND.has_id(id) {
        return Err(WriteError::WrongId { id, kind: T::KIND });
    }
    // An id is four bytes long, so putting it first moves no padding.
    let contents = codec::encode(record).map_err(|error| WriteError::Layout { id, error })?;
    Ok(if T::KIND.stores_id() { [&id.0.to_le_bytes(), &contents[..]].concat() } else { contents })
}
