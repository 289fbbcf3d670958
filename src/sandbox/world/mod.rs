//! An original world, described in `assets/sandbox` and built into real DAT files at each start.

mod art;
mod cast;
mod catalog;
mod description;
mod export;
mod land;
mod mesh;
mod model;
mod noise;
mod padding;
mod plan;
mod population;
mod region;
mod rules;
mod site;
mod sound;
mod specimens;
mod stated;

use std::collections::BTreeMap;

use self::art::Artwork;
use self::cast::Stage;
use self::catalog::{Catalog, Type};
use self::description::Description;
pub use self::export::{ExportError, Scale, export};
use self::land::Island;
use self::noise::Noise;
use self::plan::Layout;
pub use self::population::{Behaviour, Interior, Look, Population, Role, Spawn};
pub use self::rules::{Boost, Calling, Consumption, Effect, Goods, Lore, Prowess, Rules, Shop, Span, Stock, Weapon};
use self::stated::Stated;
use crate::codec::{self, DataId};
use crate::dat::{self, DatFile, Dats, Region, TerrainBlending};

/// The version that each file states.
pub const ITERATION: u32 = 1;
/// More than the portal file takes, in bytes.
const PORTAL_ROOM: usize = 8 << 20;

/// A mistake in the description. It is compiled in, so only someone who edits it can meet one.
#[derive(Debug, thiserror::Error)]
pub enum WorldError {
    #[error("the sandbox's description is malformed: {0}")]
    Syntax(#[from] toml::de::Error),
    #[error("one of the sandbox's records is malformed: {0}")]
    Record(#[from] serde_json::Error),
    #[error("the sandbox's description is wrong: {0}")]
    Invalid(String),
    #[error(transparent)]
    Image(#[from] image::ImageError),
    #[error(transparent)]
    Read(#[from] codec::Error),
    #[error(transparent)]
    Write(#[from] dat::WriteError),
    #[error(transparent)]
    Open(#[from] dat::OpenError),
}

pub struct World {
    pub dats: Dats,
    pub population: Population,
}

impl World {
    /// Builds the files in memory.
    pub fn build() -> Result<Self, WorldError> {
        Built::whole(&Description::built_in()?)?.open()
    }

    /// For a client with no window. It plays the same, but has no images or sounds, which are half of the work.
    pub fn build_headless() -> Result<Self, WorldError> {
        Built::headless(&Description::built_in()?)?.open()
    }
}

impl Population {
    /// For a server whose clients have the files already. It has the same ids as in [`World::build`].
    pub fn build() -> Result<Self, WorldError> {
        Ok(Built::groundwork(&Description::built_in()?, &Noise::new(), Catalog::new(0)?)?.0.population)
    }
}

/// The world, while its files can still be added to.
struct Built {
    catalog: Catalog,
    population: Population,
    island: Island,
    layouts: BTreeMap<String, Layout>,
    palette: DataId,
}

impl Built {
    /// Only what the population depends on. Ids are given in the order of mention, so the rest must come after.
    fn groundwork(
        description: &Description,
        noise: &Noise,
        mut catalog: Catalog,
    ) -> Result<(Self, Stated), WorldError> {
        // Mentioned first, the player's body gets the ids that the original's human has, which servers assume.
        catalog.id(Type::Setup, &description.population.player.model);
        catalog.id(Type::Motions, &description.population.player.model);
        catalog.id(Type::IdMap, catalog::INDEX);
        let palette = catalog.id(Type::Palette, art::BASE_PALETTE);

        let mut layouts = BTreeMap::new();
        for (name, plan) in &description.plans {
            layouts.insert(name.clone(), plan.lay_out(name, description, &mut catalog)?);
        }
        let island = Island::new(description, noise)?;
        let lots = site::add_landblocks(&mut catalog, description, &layouts, &island)?;
        let stage = Stage { description, island: &island, lots: &lots };
        let places = description.population.places(&stage)?;
        let stated = Stated::read(&description.records, &places, &mut catalog)?;
        let rules = stated.rules(&description.rules, &mut catalog)?;
        let population = description.population.populate(&stage, places, rules, &mut catalog)?;
        Ok((Self { catalog, population, island, layouts, palette }, stated))
    }

    fn headless(description: &Description) -> Result<Self, WorldError> {
        let (mut built, stated) = Self::groundwork(description, &Noise::new(), Catalog::new(PORTAL_ROOM)?)?;
        add_models(description, &mut built.catalog)?;
        add_tables(description, stated, TerrainBlending::default(), &mut built.catalog)?;
        Ok(built)
    }

    fn whole(description: &Description) -> Result<Self, WorldError> {
        let noise = &Noise::new();
        let (mut built, stated) = Self::groundwork(description, noise, Catalog::new(PORTAL_ROOM)?)?;
        let (catalog, palette) = (&mut built.catalog, built.palette);
        let icons = art::icon_names(catalog, &description.glyphs);
        let (models, artwork) =
            rayon::join(|| add_models(description, catalog), || Artwork::paint(description, icons, noise, palette));
        models.and(artwork)?.add(description, catalog)?;
        stated.add_waves(catalog)?;
        add_tables(description, stated, art::add_blend_masks(catalog, noise)?, catalog)?;
        catalog.add_index()?;
        catalog.check()?;
        Ok(built)
    }

    fn open(self) -> Result<World, WorldError> {
        Ok(World { dats: Dats::from_bytes(self.catalog.finish()?)?, population: self.population })
    }
}

fn add_models(description: &Description, catalog: &mut Catalog) -> Result<(), WorldError> {
    description.models.iter().try_for_each(|(name, model)| model.add(name, description, catalog).map(drop))?;
    specimens::add_specimens(catalog)
}

fn add_tables(
    description: &Description,
    stated: Stated,
    masks: TerrainBlending,
    catalog: &mut Catalog,
) -> Result<(), WorldError> {
    let region = region::with_ground(stated.region(), description, masks, catalog)?;
    catalog.put(DatFile::Portal, Region::ID, &region)?;
    stated.add(catalog)
}
