//! The files that records are written to as they are built, and the ids that names have been given.

use std::collections::BTreeMap;
use std::io::Cursor;

use rustc_hash::FxHashSet;
use serde::Deserialize;

use super::{ITERATION, WorldError};
use crate::codec::DataId;
use crate::dat::{DatFile, DatWriter, IdMap, Record, WriteError};

/// The kinds of record that are known by name, with the top byte of their ids.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Type {
    Mesh = 0x01,
    Setup = 0x02,
    Animation = 0x03,
    Palette = 0x04,
    Texture = 0x05,
    Image = 0x06,
    Surface = 0x08,
    Motions = 0x09,
    Wave = 0x0A,
    Environment = 0x0D,
    PaletteSet = 0x0F,
    Clothing = 0x10,
    Degrade = 0x11,
    Scene = 0x12,
    Sounds = 0x20,
    EnumNames = 0x22,
    IdMap = 0x25,
    Combat = 0x30,
    String = 0x31,
    Emitter = 0x32,
    Script = 0x33,
    Scripts = 0x34,
}

/// The id map that lists every name.
pub const INDEX: &str = "index";

pub struct Catalog {
    ids: BTreeMap<Type, BTreeMap<String, DataId>>,
    written: FxHashSet<DataId>,
    /// In the order of [`DatFile::ALL`].
    files: Vec<DatWriter<Cursor<Vec<u8>>>>,
}

impl Catalog {
    /// `room` is set aside for the portal file, in bytes, so that it is not copied as it grows. What is never written
    /// to takes no memory.
    pub fn new(room: usize) -> Result<Self, WriteError> {
        let sink = |file| Cursor::new(Vec::with_capacity(if file == DatFile::Portal { room } else { 0 }));
        let files = DatFile::ALL.into_iter().map(|file| DatWriter::new(file, ITERATION, sink(file)));
        Ok(Self { ids: BTreeMap::new(), written: FxHashSet::default(), files: files.collect::<Result<_, _>>()? })
    }

    /// A name gets its id when it is first mentioned, so records can refer to each other in any order.
    pub fn id(&mut self, kind: Type, name: &str) -> DataId {
        let ids = self.ids.entry(kind).or_default();
        let next = DataId((kind as u32) << 24 | (ids.len() as u32 + 1));
        *ids.entry(name.to_owned()).or_insert(next)
    }

    /// Those that have been mentioned.
    pub fn names(&self, kind: Type) -> impl Iterator<Item = (&str, DataId)> {
        self.ids.get(&kind).into_iter().flatten().map(|(name, &id)| (name.as_str(), id))
    }

    /// Lists what a server's objects may be made of, under names such as `setup:sword`, since ids can change.
    pub fn add_index(&mut self) -> Result<(), WorldError> {
        let kinds =
            [Type::Setup, Type::Image, Type::Motions, Type::Clothing, Type::Sounds, Type::Combat, Type::Scripts];
        let named = |kind| self.names(kind).map(move |(name, id)| (format!("{kind:?}:{name}").to_lowercase(), id));
        let mut index = IdMap::default();
        for (number, (name, id)) in (1..).zip(kinds.into_iter().flat_map(named)) {
            index.client_ids.insert(number, id);
            index.client_names.insert(number, name.as_str().into());
        }
        (index.server_ids, index.server_names) = (index.client_ids.clone(), index.client_names.clone());
        self.add(Type::IdMap, INDEX, &index).map(drop)
    }

    /// Files a named record in the portal file.
    pub fn add<T: Record<Id = DataId>>(&mut self, kind: Type, name: &str, record: &T) -> Result<DataId, WorldError> {
        let id = self.id(kind, name);
        self.put(DatFile::Portal, id, record).map(|()| id)
    }

    pub fn put<T: Record>(&mut self, file: DatFile, id: T::Id, record: &T) -> Result<(), WorldError> {
        self.written.insert(T::data_id(id));
        Ok(self.files[file as usize].add(id, record)?)
    }

    /// Gives each file's bytes. It fails if a record was put twice.
    pub fn finish(self) -> Result<Vec<(DatFile, Vec<u8>)>, WriteError> {
        DatFile::ALL.into_iter().zip(self.files).map(|(file, it)| Ok((file, it.finish()?.into_inner()))).collect()
    }

    /// Fails if some name was mentioned but never described.
    pub fn check(&self) -> Result<(), WorldError> {
        let mut names = self.ids.iter().flat_map(|(kind, ids)| ids.iter().map(move |(name, id)| (kind, name, id)));
        match names.find(|(_, _, id)| !self.written.contains(*id)) {
            Some((kind, name, _)) => Err(WorldError::Invalid(format!("nothing describes the {kind:?} {name:?}"))),
            None => Ok(()),
        }
    }
}
