//! The waves, sound tables and scripts heard lately. Asking for any other starts its load.

use std::any::TypeId;
use std::sync::Arc;

use rustc_hash::FxHashSet;

use super::clip::Clip;
use crate::codec::DataId;
use crate::content::{Cache, Error, Library, Loader, Timeline};
use crate::dat::{IdMap, Kind, SoundTable};

/// For what is not playing, in bytes. It holds six minutes at the usual 11 kHz.
const BUDGET: usize = 32 << 20;
/// What anything but a wave is taken to weigh, in bytes.
const SMALL: usize = 4096;

/// Stands for the interface's sound table, which is found from there by these keys.
pub(super) const INTERFACE: DataId = IdMap::ROOT;
const INTERFACE_KEYS: [u32; 2] = [7, 0x1000_0003];

/// The default of each is silent, and stands in for one that is broken.
pub(super) trait Asset: Default + Send + Sync + 'static {
    fn load(library: &Library, id: DataId) -> Result<Self, Error>;

    fn weight(&self) -> usize {
        SMALL
    }
}

impl Asset for Clip {
    fn load(library: &Library, id: DataId) -> Result<Self, Error> {
        Self::decode(library.dats().read(id)?).map_err(|reason| Error::Invalid { id, reason })
    }

    fn weight(&self) -> usize {
        self.bytes().max(SMALL)
    }
}

impl Asset for SoundTable {
    fn load(library: &Library, id: DataId) -> Result<Self, Error> {
        let follow = |map, key| library.dats().read::<IdMap>(map).ok()?.client_ids.get(&key).copied();
        let id = if id == INTERFACE { INTERFACE_KEYS.into_iter().try_fold(id, follow) } else { Some(id) };
        Ok(id.map(|id| library.dats().read(id)).transpose()?.unwrap_or_default())
    }
}

/// Only the steps that sound are kept.
impl Asset for Timeline {
    fn load(library: &Library, id: DataId) -> Result<Self, Error> {
        let mut timeline = match Kind::of_portal(id) {
            Kind::Animation => Self::of_animation(&*library.record(id)?),
            _ => Self::of_script(library, id),
        };
        timeline.steps.retain(|(_, action)| super::sound::is_audible(action));
        Ok(timeline)
    }
}

type Key = (TypeId, DataId);
type Filing = Box<dyn FnOnce(&mut Cache) + Send>;

pub(super) struct Bank {
    cache: Cache,
    loader: Loader<(Key, Filing)>,
    loading: FxHashSet<Key>,
}

impl Bank {
    pub fn new(library: Arc<Library>) -> Self {
        Self { cache: Cache::new(BUDGET), loader: Loader::new(library, Arc::new(|| ())), loading: FxHashSet::default() }
    }

    /// `None` until it has loaded.
    pub fn get<T: Asset>(&mut self, id: DataId) -> Option<Arc<T>> {
        let (found, key) = (self.cache.get(id), (TypeId::of::<T>(), id));
        if found.is_none() && self.loading.insert(key) {
            self.loader.spawn(move |library| {
                let asset = library.tolerate(id, T::load(library, id)).unwrap_or_default();
                let weight = asset.weight();
                (key, Box::new(move |cache: &mut Cache| drop(cache.insert(id, asset, weight))) as Filing)
            });
        }
        found
    }

    /// The sweep comes first, so that even a wave larger than the budget is there for those who asked for it.
    pub fn take_in(&mut self) {
        drop(self.cache.sweep());
        for (key, file) in self.loader.finished() {
            self.loading.remove(&key);
            file(&mut self.cache);
        }
    }

    pub fn is_loading(&self) -> bool {
        !self.loading.is_empty()
    }
}
