//! Work on the game files, which the game asks for and never does itself.

use std::sync::Arc;

use crate::codec::{DataId, ObjectId};
use crate::content::{self, Landblock, Library};
use crate::dat::{self, Record};
use crate::entity::{AssetKey, Assets, Script};
use crate::space::LandblockId;

#[derive(Debug, Clone, PartialEq, serde::Serialize, serde::Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Load {
    Landblock(LandblockId),
    Assets(AssetKey),
    /// To be played on an object.
    Script(ObjectId, DataId),
}

pub enum Loaded {
    /// `None` if it is missing from the files, or broken.
    Landblock(LandblockId, Option<Arc<Landblock>>),
    Assets(AssetKey, Result<Assets, content::Error>),
    Script(ObjectId, Script),
}

impl Load {
    pub fn run(self, library: &Library) -> Loaded {
        match self {
            Self::Landblock(id) => {
                Loaded::Landblock(id, library.tolerate(dat::Landblock::data_id(id), library.landblock(id)).flatten())
            }
            Self::Assets(key) => Loaded::Assets(key, Assets::load(library, key)),
            Self::Script(object, id) => Loaded::Script(object, Script::load(library, id)),
        }
    }
}
