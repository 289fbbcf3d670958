//! Puts buildings, dungeons and props in their landblocks, and writes the cell file.

use std::collections::BTreeMap;

use glam::{Vec2, Vec3};
use serde::Deserialize;

use super::WorldError;
use super::catalog::Catalog;
use super::description::{Description, find, static_objects};
use super::land::Island;
use super::plan::Layout;
use super::plan::Room;
use crate::dat::{DatFile, EnvCell, Landblock, LandblockInfo, StaticObject, TerrainWord};
use crate::geometry::terrain::POINTS;
use crate::space::{Frame, LandblockId, Position, rotation_to_heading};

/// How far a building's floor is above the ground, which would otherwise show through it.
pub const THRESHOLD: f32 = 0.02;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Site {
    plan: String,
    /// The landblock that it has to itself, if it is not on the island.
    dungeon: Option<LandblockId>,
    #[serde(default)]
    at: Vec2,
    #[serde(default)]
    heading: f32,
}

/// Where a site ended up.
pub struct Lot<'a> {
    block: LandblockId,
    /// The plan's origin.
    frame: Frame,
    rooms: &'a [Room],
    pub cells: Vec<EnvCell>,
}

impl Lot<'_> {
    /// The floor at a point of its plan or, where it has no room, the ground.
    pub fn position(&self, at: Vec2, heading: f32, island: &Island) -> Result<Position, WorldError> {
        let room = self.cells.iter().zip(self.rooms).find_map(|(cell, room)| Some((cell.id, room.floor_at(at)?)));
        let local =
            Frame { origin: at.extend(room.map_or(0.0, |(_, floor)| floor)), rotation: rotation_to_heading(heading) };
        let frame = self.frame.then(&local);
        match room {
            Some((cell, _)) => Ok(Position { cell, frame }),
            None => island.drop(self.block, Frame { origin: frame.origin.with_z(0.0), ..frame }),
        }
    }
}

/// A landblock that is only a holder of interior cells: flat, and at height 0.
pub fn dungeon_landblock() -> Landblock {
    Landblock { has_info: true, terrain: [TerrainWord(0); POINTS], heights: [0; POINTS] }
}

pub fn add_landblocks<'a>(
    catalog: &mut Catalog,
    description: &'a Description,
    layouts: &BTreeMap<String, Layout>,
    island: &Island,
) -> Result<BTreeMap<String, Lot<'a>>, WorldError> {
    let (mut infos, mut lots) = (BTreeMap::<LandblockId, LandblockInfo>::new(), BTreeMap::new());
    let mut props = static_objects(&description.village.props, catalog);
    for (name, site) in &description.sites {
        let plan = find(&description.plans, &site.plan)?;
        let on_map = Frame { origin: site.at.extend(0.0), rotation: rotation_to_heading(site.heading) };
        let (block, frame) = match site.dungeon {
            Some(block) => catalog.put(DatFile::Cell, block, &dungeon_landblock()).map(|()| (block, on_map))?,
            None => {
                let origin =
                    island.drop(island.origin(), Frame { origin: on_map.origin + Vec3::Z * THRESHOLD, ..on_map })?;
                (origin.cell.landblock(), origin.frame)
            }
        };
        let cells = find(layouts, &site.plan)?.build(block, frame, infos.entry(block).or_default());
        cells.iter().try_for_each(|cell| catalog.put(DatFile::Cell, cell.id, cell))?;
        let around = static_objects(&plan.props, catalog).into_iter();
        props.extend(around.map(|prop| StaticObject { frame: on_map.then(&prop.frame), ..prop }));
        lots.insert(name.clone(), Lot { block, frame, rooms: &plan.rooms, cells });
    }
    for prop in props {
        let Position { cell, frame } = island.drop(island.origin(), prop.frame)?;
        infos.entry(cell.landblock()).or_default().objects.push(StaticObject { frame, ..prop });
    }
    for (&id, landblock) in island.landblocks() {
        catalog.put(DatFile::Cell, id, &Landblock { has_info: infos.contains_key(&id), ..landblock.clone() })?;
    }
    infos.iter().try_for_each(|(&id, info)| catalog.put(DatFile::Cell, id, info))?;
    Ok(lots)
}
