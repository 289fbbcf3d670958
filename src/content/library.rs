//! The DAT files, and everything built from them so far.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use rustc_hash::FxHashSet;

use super::cache::Cache;
use super::{Error, Landblock, Model, Outdoors};
use crate::codec::DataId;
use crate::dat::{self, Dats, Record, Region};
use crate::space::LandblockId;

/// The memory kept for things that nobody holds but somebody may come back to, in bytes.
/// It can be small, since building most of them again takes only microseconds.
const IDLE_BUDGET: usize = 4 << 20;

/// A parsed record takes about this many times its stored size.
const EXPANSION: usize = 3;

/// Its calls block while they parse, so the game loop leaves them to a [`Loader`](super::Loader).
pub struct Library {
    dats: Dats,
    region: Region,
    cache: Mutex<Cache>,
    reported: Mutex<FxHashSet<DataId>>,
}

impl Library {
    pub fn new(dats: Dats) -> Result<Self, Error> {
        let region = dats.read(Region::ID).map_err(Error::Region)?;
        Ok(Self { dats, region, cache: Mutex::new(Cache::new(IDLE_BUDGET)), reported: Mutex::default() })
    }

    pub fn dats(&self) -> &Dats {
        &self.dats
    }

    pub fn region(&self) -> &Region {
        &self.region
    }

    pub fn record<T: Record>(&self, id: T::Id) -> Result<Arc<T>, Error> {
        self.cached(T::data_id(id), || Ok(self.dats.read(id)?))
    }

    /// The one `T` made from the portal record `id`. No lock is held during `build`, which may use the library.
    pub fn cached<T: Send + Sync + 'static>(
        &self,
        id: DataId,
        build: impl FnOnce() -> Result<T, Error>,
    ) -> Result<Arc<T>, Error> {
        if let Some(value) = lock(&self.cache).get(id) {
            return Ok(value);
        }
        Ok(self.keep(id, build()?, self.dats.stored_size(id).unwrap_or(0) * EXPANSION))
    }

    /// A setup, or a lone GfxObj as a model of one part.
    pub fn model(&self, id: DataId) -> Result<Arc<Model>, Error> {
        self.cached(id, || Model::load(self, id))
    }

    /// `None` if the files have no such landblock.
    pub fn landblock(&self, id: LandblockId) -> Result<Option<Arc<Landblock>>, Error> {
        let key = dat::Landblock::data_id(id);
        if let Some(landblock) = lock(&self.cache).get(key) {
            return Ok(Some(landblock));
        }
        Ok(Landblock::load(self, id)?.map(|landblock| {
            let bytes = landblock.estimated_bytes();
            self.keep(key, landblock, bytes)
        }))
    }

    /// The outdoor half of a landblock, uncached: all that shows from afar. Open sea can hide a very large dungeon.
    pub fn outdoors(&self, id: LandblockId) -> Result<Option<Outdoors>, Error> {
        Ok(Outdoors::load(self, id)?.map(|(outdoors, _)| outdoors))
    }

    /// For a record that play can go on without: logs its error, the first time only.
    pub fn tolerate<T>(&self, id: DataId, result: Result<T, impl Into<Error>>) -> Option<T> {
        let report = |error: Error| {
            if lock(&self.reported).insert(id) {
                tracing::warn!("{error}; `acdream dat verify` checks the game files");
            }
        };
        result.map_err(|error| report(error.into())).ok()
    }

    fn keep<T: Send + Sync + 'static>(&self, id: DataId, value: T, heap_bytes: usize) -> Arc<T> {
        let mut cache = lock(&self.cache);
        let value = cache.insert(id, value, size_of::<T>() + heap_bytes);
        let evicted = cache.sweep();
        drop(cache);
        drop(evicted);
        value
    }
}

/// Nothing here is left half-changed by a panic, so a poisoned lock is still good.
fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
