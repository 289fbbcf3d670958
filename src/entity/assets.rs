//! The model, motions and scripts of an object, which load elsewhere while play goes on.

use std::sync::{Arc, Weak};

use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

use super::script::Scripts;
use super::{Entities, Event};
use crate::codec::{DataId, ObjectId};
use crate::content::{self, Library, Model};
use crate::motion::Repertoire;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct AssetKey {
    pub model: DataId,
    /// For either table, `None` leaves it to the model.
    pub motion_table: Option<DataId>,
    pub script_table: Option<DataId>,
}

#[derive(Debug)]
pub struct Assets {
    pub model: Arc<Model>,
    pub repertoire: Option<Arc<Repertoire>>,
    pub(super) scripts: Option<Arc<Scripts>>,
}

impl Assets {
    /// Only a bad model is an error. With bad motions the object stands still.
    pub fn load(library: &Library, key: AssetKey) -> Result<Self, content::Error> {
        let model = library.model(key.model)?;
        let setup = model.setup.as_deref();
        let repertoire = match key.motion_table.or_else(|| setup?.default_motion_table) {
            Some(id) => library.tolerate(id, Repertoire::load(library, id)),
            None => setup
                .and_then(|setup| setup.default_animation)
                .and_then(|id| library.tolerate(id, Repertoire::load_loop(library, id))),
        };
        let script_table = key.script_table.or_else(|| setup?.default_script_table);
        let scripts = script_table.and_then(|id| library.tolerate(id, Scripts::load(library, id)));
        Ok(Self { model, repertoire, scripts })
    }
}

#[derive(Debug)]
enum Entry {
    /// With the objects that wait for it, in the order they asked.
    Loading(Vec<ObjectId>),
    /// Only objects keep it alive, so that the library can evict what none uses.
    Loaded(Weak<Assets>),
    /// With what is drawn in its place.
    Broken(Arc<Model>),
}

#[derive(Debug, Default)]
pub(super) struct Catalogue(FxHashMap<AssetKey, Entry>);

impl Catalogue {
    pub fn is_loading(&self, key: AssetKey) -> bool {
        matches!(self.0.get(&key), Some(Entry::Loading(_)))
    }

    pub fn placeholder(&self, key: AssetKey) -> Option<&Arc<Model>> {
        if let Entry::Broken(model) = self.0.get(&key)? { Some(model) } else { None }
    }

    /// The assets if they are at hand. Otherwise the object waits for them, and a load is asked for if none is.
    pub fn request(&mut self, key: AssetKey, object: ObjectId, events: &mut Vec<Event>) -> Option<Arc<Assets>> {
        match self.0.get_mut(&key) {
            Some(Entry::Loaded(assets)) if assets.strong_count() > 0 => return assets.upgrade(),
            Some(Entry::Loading(waiting)) => waiting.push(object),
            Some(Entry::Broken(_)) => {}
            Some(Entry::Loaded(_)) | None => {
                self.0.insert(key, Entry::Loading(vec![object]));
                events.push(Event::Load(key));
            }
        }
        None
    }
}

impl Entities {
    /// Answers [`Event::Load`]. Objects whose model is broken show as a placeholder, which has no shape: it
    /// never collides, and jumps to each place that the server names.
    pub fn provide(&mut self, key: AssetKey, loaded: Result<Assets, content::Error>) {
        let assets = loaded
            .inspect_err(|error| tracing::warn!("objects with model {} show as placeholders: {error}", key.model))
            .map(Arc::new);
        let entry = match &assets {
            Ok(assets) => Entry::Loaded(Arc::downgrade(assets)),
            Err(_) => Entry::Broken(Arc::new(Model::placeholder(key.model))),
        };
        let (Some(Entry::Loading(waiting)), Ok(assets)) = (self.catalogue.0.insert(key, entry), assets) else { return };
        for index in waiting.into_iter().filter_map(|object| self.roster.find(object)).collect::<Vec<_>>() {
            let entity = &mut self.roster[index];
            if entity.key == key && entity.assets.is_none() {
                entity.embody(&mut self.physics, assets.clone());
                self.roster.wake(index);
            }
        }
        self.note_player_cell("spawn");
    }

    /// Items in packs need no model, so an object asks for its own when it first has a place or a holder.
    pub(super) fn want_assets(&mut self, index: usize) {
        let entity = &mut self.roster[index];
        if entity.assets.is_none()
            && let Some(assets) = self.catalogue.request(entity.key, entity.id, &mut self.events)
        {
            entity.embody(&mut self.physics, assets);
        }
    }
}
