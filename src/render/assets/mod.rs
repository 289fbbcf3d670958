//! Turns the game's records into things on the GPU. All of it runs on the thread pool.
//!
//! Assets are shared by reference counts, and the caches hold only weak references. So a texture is stored once for
//! all its users, and its memory comes back when the last landblock or object that uses it goes.

mod detail;
mod exterior;
mod ground;
mod interior;
mod job;
mod look;
mod material;
mod mesh;
mod prop;
mod script;
mod texture;

use std::fmt::Display;
use std::hash::Hash;
use std::sync::{Arc, Mutex, OnceLock, Weak};

use rustc_hash::{FxHashMap, FxHashSet};

pub use detail::Detail;
pub use exterior::{Exterior, Group};
pub use interior::{Interior, Room};
pub use job::{Job, Workshop};
pub use look::{Attire, Look, rgb};
pub use mesh::{Mesh, Run};
pub use prop::{Ornament, Prop, Static};
pub use script::{Emitter, Script};

use super::gpu::memory::Memory;
use super::gpu::{Lease, lock};
use crate::content::Library;

pub struct Assets {
    pub library: Arc<Library>,
    pub memory: Memory,
    textures: Cache<texture::Source, texture::Texture>,
    palettes: Cache<look::Recoloring, Lease>,
    looks: Cache<look::LookKey, Look>,
    meshes: Cache<detail::PartKey, detail::Meshes>,
    walls: Cache<interior::WallsKey, Mesh>,
    ground: OnceLock<Option<ground::Ground>>,
    reported: Mutex<FxHashSet<String>>,
}

/// Why something cannot be drawn.
#[derive(Debug, thiserror::Error)]
enum Error {
    #[error(transparent)]
    Content(#[from] crate::content::Error),
    #[error(transparent)]
    Read(#[from] crate::dat::ReadError),
    #[error(transparent)]
    Pixels(#[from] crate::dat::PixelError),
    #[error(transparent)]
    Full(#[from] super::gpu::Full),
    #[error("it holds no picture")]
    NoImage,
}

impl Assets {
    pub fn new(library: Arc<Library>, memory: Memory) -> Self {
        Self {
            library,
            memory,
            textures: Cache::default(),
            palettes: Cache::default(),
            looks: Cache::default(),
            meshes: Cache::default(),
            walls: Cache::default(),
            ground: OnceLock::new(),
            reported: Mutex::default(),
        }
    }

    /// The value, or `None` and a warning the first time that this subject fails.
    fn or_report<T>(&self, subject: impl Display, result: Result<T, impl Into<Error>>) -> Option<T> {
        let report = |error: Error| {
            if lock(&self.reported).insert(subject.to_string()) {
                tracing::warn!("cannot draw {subject}: {error}");
            }
        };
        result.map_err(|error| report(error.into())).ok()
    }
}

/// Finds values that are still in use elsewhere.
struct Cache<K, V>(Mutex<FxHashMap<K, Weak<V>>>);

impl<K, V> Default for Cache<K, V> {
    fn default() -> Self {
        Self(Mutex::default())
    }
}

impl<K: Eq + Hash, V> Cache<K, V> {
    /// No lock is held during `build`. If two threads race, both get the value of the first to finish.
    fn get(&self, key: K, build: impl FnOnce(&K) -> Option<V>) -> Option<Arc<V>> {
        if let Some(found) = lock(&self.0).get(&key).and_then(Weak::upgrade) {
            return Some(found);
        }
        let built = Arc::new(build(&key)?);
        let mut entries = lock(&self.0);
        if entries.len() == entries.capacity() {
            entries.retain(|_, value| value.strong_count() > 0);
            let live = entries.len();
            entries.reserve(live);
        }
        let entry = entries.entry(key).or_default();
        Some(entry.upgrade().unwrap_or_else(|| {
            *entry = Arc::downgrade(&built);
            built.clone()
        }))
    }
}
