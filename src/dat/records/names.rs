//! Strings, and the maps from numbers to names and to ids.

use binrw::binrw;
use serde::{Deserialize, Serialize};

use crate::codec::{DataId, WideText, to_windows_1252};
use crate::dat::layout::{IndexedTable, List, ShortText, or_zero};

#[binrw]
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct LanguageString {
    pub text: ShortText,
}

/// Text in one language, by the hash of each string's name.
#[binrw]
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct StringTable {
    /// 1 is English.
    pub language: u32,
    pub strings: IndexedTable<u32, StringEntry>,
}

impl StringTable {
    /// The text of this name, up to its first variable.
    pub fn text(&self, name: &str) -> Option<&str> {
        Some(self.strings.get(&name_hash(name))?.pieces.first()?)
    }
}

/// The key of a string in a [`StringTable`].
pub fn name_hash(name: &str) -> u32 {
    hash_bytes(to_windows_1252(name))
}

/// The ELF symbol hash, but over signed bytes.
pub(super) fn hash_bytes(bytes: impl IntoIterator<Item = u8>) -> u32 {
    bytes.into_iter().fold(0, |hash, byte| {
        let hash = (hash << 4).wrapping_add_signed(byte.cast_signed().into());
        (hash ^ hash >> 24 & 0xF0) & 0x0FFF_FFFF
    })
}

/// ACE reads `table` as two counts and knows no variable names, so it reads only entries that have neither.
#[binrw]
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct StringEntry {
    #[br(map = DataId::some)]
    #[bw(map = or_zero)]
    pub table: Option<DataId>,
    /// The text before, between and after the variables.
    pub pieces: List<WideText>,
    pub variables: List<u32>,
    #[bw(calc = variable_names.is_some().into())]
    has_variable_names: u8,
    #[br(if(has_variable_names != 0))]
    pub variable_names: Option<List<WideText>>,
}

/// The names of an enum's values.
#[binrw]
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct EnumNames {
    /// Another of these, which this one adds to.
    #[br(map = DataId::some)]
    #[bw(map = or_zero)]
    pub base: Option<DataId>,
    pub names: IndexedTable<u32, ShortText>,
}

/// From an enum's values to ids, which are of records or of the server's classes.
#[binrw]
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct IdMap {
    pub client_ids: IndexedTable<u32, DataId>,
    pub client_names: IndexedTable<u32, ShortText>,
    pub server_ids: IndexedTable<u32, DataId>,
    pub server_names: IndexedTable<u32, ShortText>,
}

/// An [`IdMap`] that is also looked up by id.
#[binrw]
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct DualIdMap(pub IdMap);
