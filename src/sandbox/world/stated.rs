//! The records that the description states field by field: effects, sounds, the sky and the rules of play.

use std::collections::BTreeMap;

use serde::Deserialize;
use serde_json::Value;

use super::WorldError;
use super::catalog::{Catalog, Type};
use super::description::find;
use super::rules::{Lore, Rules};
use super::sound::Recipe;
use crate::codec::DataId;
use crate::content::Wardrobe;
use crate::dat::{
    Ambience, Calendar, CharGen, ChatPoseTable, Clothing, CombatTable, ComponentTable, ContractTable, DatFile,
    DualIdMap, EnumNames, ExperienceTable, IdMap, LanguageString, List, PaddedText, PaletteSet, ParticleEmitter,
    PhysicsScript, Record, Region, RegionMisc, ScriptTable, SkillTable, Sky, SoundTable, SpellTable, StringEntry,
    StringTable, VitalTable, name_hash,
};
use crate::space::Position;

const LIKE: &str = "like";

type Named<T> = BTreeMap<String, T>;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Stated {
    region: Heavens,
    emitters: Named<ParticleEmitter>,
    scripts: Named<PhysicsScript>,
    script_tables: Named<ScriptTable>,
    waves: Named<Recipe>,
    sound_tables: Named<SoundTable>,
    palette_sets: Named<PaletteSet>,
    clothing: Named<Clothing>,
    combat_tables: Named<CombatTable>,
    strings: Named<LanguageString>,
    enum_names: Named<EnumNames>,
    id_maps: Named<IdMap>,
    id_root: IdMap,
    char_gen: CharGen,
    vitals: VitalTable,
    experience: Costs,
    skills: SkillTable,
    spells: SpellTable,
    components: ComponentTable,
    component_classes: DualIdMap,
    chat_poses: ChatPoseTable,
    contracts: ContractTable,
    title_names: EnumNames,
    titles: StringTable,
}

/// The part of the region that is not about the ground.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Heavens {
    name: PaddedText,
    calendar: Calendar,
    sky: Sky,
    ambience: List<Ambience>,
    misc: RegionMisc,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Costs {
    attributes: Cubic,
    vitals: Cubic,
    trained_skills: Cubic,
    specialized_skills: Cubic,
    levels: Cubic,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Cubic {
    ranks: u32,
    factor: u32,
}

impl Stated {
    pub fn read(records: &Value, places: &Named<Position>, catalog: &mut Catalog) -> Result<Self, WorldError> {
        let mut stated: Self = serde_json::from_value(with_ids(records, records, catalog)?)?;
        for area in stated.char_gen.start_areas.iter_mut() {
            area.positions.push(*find(places, &area.name.to_lowercase())?);
        }
        for name in stated.title_names.names.values() {
            let entry = StringEntry { pieces: vec![name.0.as_str().into()].into(), ..StringEntry::default() };
            stated.titles.strings.insert(name_hash(name), entry);
        }
        Ok(stated)
    }

    pub fn rules(&self, lore: &Value, catalog: &mut Catalog) -> Result<Rules, WorldError> {
        let lore: Lore = serde_json::from_value(with_ids(lore, lore, catalog)?)?;
        lore.check(&lore.kit).and(lore.check(&lore.equipped))?;
        Ok(Rules {
            creation: self.char_gen.clone(),
            skills: self.skills.clone(),
            vitals: self.vitals,
            experience: self.experience.table(),
            spells: self.spells.clone(),
            wardrobe: Wardrobe::new(
                by_id(catalog, Type::Clothing, &self.clothing),
                by_id(catalog, Type::PaletteSet, &self.palette_sets),
            ),
            sack: catalog.id(Type::Setup, "sack"),
            lore,
        })
    }

    /// The region as far as it is stated.
    pub fn region(&self) -> Region {
        let Heavens { name, calendar, sky, ambience, misc } = &self.region;
        let groups = sky.day_groups.iter().flat_map(|group| std::iter::repeat_n(group.clone(), group.chance as usize));
        Region {
            number: 1,
            version: 1,
            name: name.clone(),
            calendar: calendar.clone(),
            sky: Some(Sky { day_groups: groups.collect(), ..*sky }),
            ambience: Some(ambience.clone()),
            misc: Some(*misc),
            ..Region::default()
        }
    }

    pub fn add_waves(&self, catalog: &mut Catalog) -> Result<(), WorldError> {
        self.waves.iter().try_for_each(|(name, recipe)| catalog.add(Type::Wave, name, &recipe.wave(name)).map(drop))
    }

    /// All but the region and the waves.
    pub fn add(self, catalog: &mut Catalog) -> Result<(), WorldError> {
        add_all(catalog, Type::Emitter, &self.emitters)?;
        add_all(catalog, Type::Script, &self.scripts)?;
        add_all(catalog, Type::Scripts, &self.script_tables)?;
        add_all(catalog, Type::Sounds, &self.sound_tables)?;
        add_all(catalog, Type::PaletteSet, &self.palette_sets)?;
        add_all(catalog, Type::Clothing, &self.clothing)?;
        add_all(catalog, Type::Combat, &self.combat_tables)?;
        add_all(catalog, Type::String, &self.strings)?;
        add_all(catalog, Type::EnumNames, &self.enum_names)?;
        add_all(catalog, Type::IdMap, &self.id_maps)?;
        catalog.put(DatFile::Portal, IdMap::ROOT, &self.id_root)?;
        catalog.put(DatFile::Portal, CharGen::ID, &self.char_gen)?;
        catalog.put(DatFile::Portal, VitalTable::ID, &self.vitals)?;
        catalog.put(DatFile::Portal, ExperienceTable::ID, &self.experience.table())?;
        catalog.put(DatFile::Portal, SkillTable::ID, &self.skills)?;
        catalog.put(DatFile::Portal, SpellTable::ID, &self.spells)?;
        catalog.put(DatFile::Portal, ComponentTable::ID, &self.components)?;
        catalog.put(DatFile::Portal, DualIdMap::COMPONENTS, &self.component_classes)?;
        catalog.put(DatFile::Portal, ChatPoseTable::ID, &self.chat_poses)?;
        catalog.put(DatFile::Portal, ContractTable::ID, &self.contracts)?;
        catalog.put(DatFile::Portal, EnumNames::TITLES, &self.title_names)?;
        catalog.put(DatFile::Language, StringTable::TITLES, &self.titles)
    }
}

fn add_all<T: Record<Id = DataId>>(catalog: &mut Catalog, kind: Type, records: &Named<T>) -> Result<(), WorldError> {
    records.iter().try_for_each(|(name, record)| catalog.add(kind, name, record).map(drop))
}

fn by_id<T: Clone>(catalog: &mut Catalog, kind: Type, records: &Named<T>) -> BTreeMap<DataId, T> {
    records.iter().map(|(name, record)| (catalog.id(kind, name), record.clone())).collect()
}

/// A copy with an id in place of each key or string of the form `@kind:name`. A table that is `like`
/// another of the `records` takes from it the fields that it does not state.
fn with_ids(value: &Value, records: &Value, catalog: &mut Catalog) -> Result<Value, WorldError> {
    fn resolve(text: &str, catalog: &mut Catalog) -> Result<String, WorldError> {
        Ok(match text.strip_prefix('@').and_then(|reference| reference.split_once(':')) {
            Some((kind, name)) => catalog.id(serde_json::from_value(kind.into())?, name).to_string(),
            None => text.to_owned(),
        })
    }
    match value {
        Value::String(text) => resolve(text, catalog).map(Value::String),
        Value::Array(items) => items.iter().map(|item| with_ids(item, records, catalog)).collect(),
        Value::Object(fields) => {
            let mut table = match fields.get(LIKE) {
                Some(path) => {
                    let model = path.as_str().and_then(|path| records.pointer(path)).filter(|model| model.is_object());
                    with_ids(
                        model.ok_or_else(|| WorldError::Invalid(format!("no table is at {path}")))?,
                        records,
                        catalog,
                    )?
                }
                None => serde_json::json!({}),
            };
            for (key, item) in fields.iter().filter(|(key, _)| *key != LIKE) {
                table[resolve(key, catalog)?] = with_ids(item, records, catalog)?;
            }
            Ok(table)
        }
        plain => Ok(plain.clone()),
    }
}

impl Costs {
    fn table(&self) -> ExperienceTable {
        let totals = |cost: &Cubic| (0..=cost.ranks).map(|rank| cost.factor * rank.pow(3)).collect::<Vec<_>>();
        // A character starts at level 1, with no experience.
        let levels: Vec<u64> =
            [0].into_iter().chain(totals(&self.levels)).map(u64::from).take(self.levels.ranks as usize + 1).collect();
        ExperienceTable {
            attributes: totals(&self.attributes),
            vitals: totals(&self.vitals),
            trained_skills: totals(&self.trained_skills),
            specialized_skills: totals(&self.specialized_skills),
            skill_credits: (0..levels.len()).map(|level| (level > 1 && level % 5 == 0).into()).collect(),
            levels,
        }
    }
}
