//! Plans of buildings and dungeons: their rooms joined by portals, and the shell around them.

mod rooms;
mod shell;

use serde::Deserialize;

pub use self::rooms::{Room, Space, Style};
use self::shell::Shell;
use super::WorldError;
use super::catalog::{Catalog, Type};
use super::description::{Description, Prop, find, static_objects};
use super::mesh::{self, Face, corners};
use crate::dat::{Building, CellPortal, EnvCell, Environment, LandblockInfo, PortalFlags};
use crate::space::{Frame, LandblockId};

pub const FIRST_CELL: u16 = 0x100;
const OUTDOORS: u16 = CellPortal::OUTDOORS;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Plan {
    /// The model that is seen from outdoors. A dungeon has none.
    shell: Option<String>,
    pub rooms: Vec<Room>,
    /// What stands outdoors around it.
    #[serde(default)]
    pub props: Vec<Prop>,
}

/// A plan's records, with its rooms numbered from 0 and everything in the plan's own frame.
pub struct Layout {
    cells: Vec<EnvCell>,
    building: Option<Building>,
}

/// One room's portals, with the polygon of each.
#[derive(Default, Clone)]
struct Openings {
    portals: Vec<CellPortal>,
    faces: Vec<Face>,
}

impl Openings {
    fn count(&self) -> u16 {
        self.portals.len() as u16
    }

    fn add(&mut self, face: Face, flags: PortalFlags, other_cell: u16, other_portal: u16) {
        let flags = flags | PortalFlags::EXACT_MATCH;
        self.portals.push(CellPortal { flags, polygon: self.count(), other_cell, other_portal });
        self.faces.push(face);
    }
}

impl Plan {
    pub fn lay_out(&self, name: &str, description: &Description, catalog: &mut Catalog) -> Result<Layout, WorldError> {
        let spaces = self.rooms.iter().map(|room| room.space(description, catalog));
        let spaces: Vec<Space> = spaces.collect::<Result<_, _>>()?;
        let (openings, shell) = (self.openings(&spaces), self.shell(&spaces, description, catalog)?);
        let walls_of = |index: usize| {
            let neighbours = openings[index].portals.iter().filter_map(|way| spaces.get(usize::from(way.other_cell)));
            spaces[index].walls(self.rooms[index].exit, neighbours)
        };
        let walls: Vec<Vec<Face>> = (0..spaces.len()).map(walls_of).collect();
        let seams = corners(walls.iter().flatten().chain(shell.iter().flat_map(|shell| &shell.walls)));

        let (mut environment, mut cells) = (Environment::default(), Vec::new());
        for (index, room) in self.rooms.iter().enumerate() {
            let (shape, surfaces) = spaces[index].shape(&walls[index], &openings[index].faces, &seams, catalog);
            environment.shapes.insert(index as u32, shape);
            cells.push(EnvCell {
                seen_outside: shell.is_some(),
                surfaces: surfaces.into(),
                environment: catalog.id(Type::Environment, name),
                shape: index as u16,
                portals: openings[index].portals.iter().cloned().collect(),
                visible_cells: (0..spaces.len()).filter(|&other| other != index).map(|other| other as u16).collect(),
                objects: static_objects(&room.props, catalog).into(),
                ..EnvCell::default()
            });
        }
        catalog.add(Type::Environment, name, &environment)?;
        let building = shell.map(|shell| shell.add(name, &openings, &seams, catalog)).transpose()?;
        Ok(Layout { cells, building })
    }

    fn shell(
        &self,
        spaces: &[Space],
        description: &Description,
        catalog: &mut Catalog,
    ) -> Result<Option<Shell>, WorldError> {
        let Some(model) = &self.shell else { return Ok(None) };
        let faces = mesh::faces(&find(&description.models, model)?.shapes, description, catalog)?;
        Ok(Some(Shell::around(spaces, faces)))
    }

    /// Both rooms get the same polygon, as in the original's files.
    fn openings(&self, spaces: &[Space]) -> Vec<Openings> {
        let mut all = vec![Openings::default(); spaces.len()];
        for (near, space) in spaces.iter().enumerate() {
            for (far, other) in spaces.iter().enumerate().skip(near + 1) {
                if let Some(face) = space.opening_to(other) {
                    let (near_portal, far_portal) = (all[near].count(), all[far].count());
                    all[near].add(face.clone(), PortalFlags::FACES_OWNER, far as u16, far_portal);
                    all[far].add(face, PortalFlags::empty(), near as u16, near_portal);
                }
            }
            if let Some(side) = self.rooms[near].exit {
                all[near].add(space.exit(side), PortalFlags::EXIT, OUTDOORS, OUTDOORS);
            }
        }
        all
    }
}

impl Layout {
    /// Stands it at `frame` in the landblock that `info` describes, and gives its cells there.
    pub fn build(&self, block: LandblockId, frame: Frame, info: &mut LandblockInfo) -> Vec<EnvCell> {
        let first = FIRST_CELL + info.cell_count as u16;
        let renumber = |cell: &mut u16| *cell = if *cell == OUTDOORS { OUTDOORS } else { *cell + first };
        let (mut cells, mut building) = (self.cells.clone(), self.building.clone());
        for cell in &mut cells {
            (cell.id, cell.frame) = (block.cell(first + cell.shape), frame);
            cell.portals.iter_mut().for_each(|portal| renumber(&mut portal.other_cell));
            cell.visible_cells.iter_mut().for_each(renumber);
            cell.objects.iter_mut().for_each(|object| object.frame = frame.then(&object.frame));
        }
        if let Some(building) = &mut building {
            building.frame = frame;
            for portal in building.portals.iter_mut() {
                portal.visible_cells.iter_mut().chain([&mut portal.other_cell]).for_each(renumber);
            }
        }
        info.cell_count += cells.len() as u32;
        info.buildings.extend(building);
        cells
    }
}
