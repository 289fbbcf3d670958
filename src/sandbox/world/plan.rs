//! Plans of buildings and dungeons: their rooms joined by portals, and the shell around them.

use glam::Vec3;
use serde::Deserialize;

use super::WorldError;
use super::catalog::{Catalog, Type};
use super::description::{Description, Prop, find, static_objects};
use super::mesh::{self, Face, Holes};
use super::rooms::{Room, Space, as_portal};
use crate::codec::DataId;
use crate::dat::{BspNode, Building, BuildingPortal, CellPortal, EnvCell, Environment, LandblockInfo, PortalFlags};
use crate::space::{Frame, LandblockId};

pub const FIRST_CELL: u16 = 0x100;
const OUTDOORS: u16 = 0xFFFF;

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
    pub fn lay_out(
        &self,
        name: &str,
        description: &Description,
        clear: DataId,
        catalog: &mut Catalog,
    ) -> Result<Layout, WorldError> {
        let spaces: Vec<Space> =
            self.rooms.iter().map(|room| room.space(description, catalog)).collect::<Result<_, _>>()?;
        let openings = self.openings(&spaces);
        let walls: Vec<Vec<Face>> = (self.rooms.iter().zip(&spaces).zip(&openings))
            .map(|((room, space), own)| {
                space.walls(
                    room.exit,
                    own.portals.iter().filter_map(|portal| spaces.get(usize::from(portal.other_cell))),
                )
            })
            .collect();
        let shell = self
            .shell
            .as_ref()
            .map(|model| mesh::faces(&find(&description.models, model)?.shapes, description, catalog));
        let shell = shell.transpose()?.map(|faces| hollow_out(faces, &spaces));
        let seams = corners(walls.iter().flatten().chain(shell.iter().flat_map(|(faces, _)| faces)));

        let (environment, mut shapes, mut cells) =
            (catalog.id(Type::Environment, name), Environment::default(), Vec::new());
        let count = spaces.len() as u16;
        for (index, room) in (0..).zip(&self.rooms) {
            let at = usize::from(index);
            let (shape, surfaces) = spaces[at].shape(&walls[at], &openings[at].faces, &seams, clear);
            shapes.shapes.insert(index.into(), shape);
            cells.push(EnvCell {
                seen_outside: shell.is_some(),
                surfaces: surfaces.into(),
                environment,
                shape: index,
                portals: openings[at].portals.iter().cloned().collect(),
                visible_cells: (0..count).filter(|&other| other != index).collect(),
                objects: static_objects(&room.props, catalog).into(),
                ..EnvCell::default()
            });
        }
        catalog.add(Type::Environment, name, &shapes)?;
        let building = shell.map(|shell| add_shell(catalog, name, shell, &openings, &seams, clear)).transpose()?;
        Ok(Layout { cells, building })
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

/// Cuts the rooms out of a shell's solid faces. Gives the faces that remain, and the pieces removed.
fn hollow_out(faces: Vec<Face>, spaces: &[Space]) -> (Vec<Face>, Vec<Face>) {
    let (mut solid, trim): (Vec<Face>, Vec<Face>) = faces.into_iter().partition(|face| face.solid);
    let mut plugs = Vec::new();
    for space in spaces {
        let (inside, outside): (Vec<_>, Vec<_>) = solid.into_iter().map(|face| face.carve(&space.planes)).unzip();
        plugs.extend(inside.into_iter().flatten());
        solid = outside.concat();
    }
    (solid.into_iter().map(Face::snapped).chain(trim).collect(), plugs)
}

/// Each corner of the solid faces, once.
pub fn corners<'a>(faces: impl Iterator<Item = &'a Face>) -> Vec<Vec3> {
    // Adding zero turns -0 into 0, so that the two sort together.
    let mut points: Vec<Vec3> =
        faces.filter(|face| face.solid).flat_map(Face::points).map(|point| point + 0.0).collect();
    points.sort_by_key(|point| point.to_array().map(f32::to_bits));
    points.dedup();
    points
}

fn add_shell(
    catalog: &mut Catalog,
    name: &str,
    (faces, plugs): (Vec<Face>, Vec<Face>),
    openings: &[Openings],
    seams: &[Vec3],
    clear: DataId,
) -> Result<Building, WorldError> {
    let (mut holes, mut portals) = (Holes { plugs, portals: Vec::new() }, Vec::new());
    for (other_cell, own) in (0..).zip(openings) {
        for exit in own.portals.iter().filter(|portal| portal.other_cell == OUTDOORS) {
            holes.portals.push(as_portal(&own.faces[usize::from(exit.polygon)], clear));
            portals.push(BuildingPortal {
                flags: PortalFlags::EXACT_MATCH | PortalFlags::FACES_OWNER,
                other_cell,
                other_portal: exit.polygon,
                visible_cells: (0..openings.len() as u16).collect(),
            });
        }
    }
    // Collision takes the plain faces, and drawing the welded ones.
    let (solid, trim): (Vec<Face>, Vec<Face>) = faces.into_iter().partition(|face| face.solid);
    let drawn = solid.iter().map(|face| Face { solid: false, ..face.clone().welded(seams) });
    let hidden = solid.iter().map(|face| Face { finish: None, ..face.clone() });
    let shell = mesh::gfx_obj(&drawn.chain(hidden).chain(trim).collect::<Vec<_>>(), &holes, None);
    let nodes = shell.drawing.iter().flat_map(|mesh| &mesh.tree.nodes);
    let leaf_count = nodes.filter(|node| matches!(node, BspNode::Leaf(_))).count() as u32;
    let model = catalog.add(Type::Mesh, &format!("{name} shell"), &shell)?;
    Ok(Building { model, frame: Frame::IDENTITY, leaf_count, portals: portals.into() })
}

impl Layout {
    /// Stands it at `frame` in the landblock that `info` describes, and gives its cells there.
    pub fn build(&self, block: LandblockId, frame: Frame, info: &mut LandblockInfo) -> Vec<EnvCell> {
        let first = FIRST_CELL + info.cell_count as u16;
        let renumber = |cell: &mut u16| *cell = if *cell == OUTDOORS { OUTDOORS } else { *cell + first };
        let (mut cells, mut building) = (self.cells.clone(), self.building.clone());
        for cell in &mut cells {
            (cell.id, cell.frame) = (block.cell(first + cell.shape), frame);
            cell.portals
                .iter_mut()
                .map(|portal| &mut portal.other_cell)
                .chain(&mut cell.visible_cells)
                .for_each(renumber);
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
