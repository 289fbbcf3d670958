//! The rules that come from the game files. Servers change them, so none is written into the client.

use std::sync::Arc;

use crate::codec::DataId;
use crate::content::{Library, Wardrobe};
use crate::dat::{
    CharGen, ChatPoseTable, ComponentTable, ContractTable, DualIdMap, EnumNames, ExperienceTable, Record, SkillTable,
    SpellTable, StringTable, VitalTable,
};

/// Every character on the same files shares each table. One that is missing or broken is empty.
pub struct Tables {
    pub creation: Arc<CharGen>,
    pub wardrobe: Arc<Wardrobe>,
    pub skills: Arc<SkillTable>,
    pub vitals: Arc<VitalTable>,
    pub experience: Arc<ExperienceTable>,
    pub title_keys: Arc<EnumNames>,
    pub titles: Arc<StringTable>,
    pub contracts: Arc<ContractTable>,
    pub spells: Arc<SpellTable>,
    pub components: Arc<ComponentTable>,
    pub component_classes: Arc<DualIdMap>,
    pub poses: Arc<ChatPoseTable>,
}

impl Tables {
    pub(super) fn load(library: &Library) -> Self {
        let creation = table(library, CharGen::ID);
        Self {
            wardrobe: library.cached(CharGen::ID, || Ok(Wardrobe::load(library.dats(), &creation))).unwrap_or_default(),
            creation,
            skills: table(library, SkillTable::ID),
            vitals: table(library, VitalTable::ID),
            experience: table(library, ExperienceTable::ID),
            title_keys: table(library, EnumNames::TITLES),
            titles: table(library, StringTable::TITLES),
            contracts: table(library, ContractTable::ID),
            spells: table(library, SpellTable::ID),
            components: table(library, ComponentTable::ID),
            component_classes: table(library, DualIdMap::COMPONENTS),
            poses: table(library, ChatPoseTable::ID),
        }
    }
}

fn table<T: Record<Id = DataId> + Default>(library: &Library, id: DataId) -> Arc<T> {
    let read = || library.tolerate(id, library.record(id));
    library.dats().contains::<T>(id).then(read).flatten().unwrap_or_default()
}
