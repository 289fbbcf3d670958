//! A building as it is seen and bumped into from outdoors.

use glam::Vec3;

use super::rooms::{Space, as_portal};
use super::{OUTDOORS, Openings};
use crate::dat::{BspNode, Building, BuildingPortal, PortalFlags};
use crate::sandbox::world::WorldError;
use crate::sandbox::world::catalog::{Catalog, Type};
use crate::sandbox::world::mesh::{self, Face, Holes};
use crate::space::Frame;

pub struct Shell {
    /// The solid faces, less what lay in a room.
    pub walls: Vec<Face>,
    /// What was cut out of them.
    plugs: Vec<Face>,
    /// The faces that are only drawn.
    trim: Vec<Face>,
}

impl Shell {
    pub fn around(spaces: &[Space], faces: Vec<Face>) -> Self {
        let (mut walls, trim): (Vec<Face>, Vec<Face>) = faces.into_iter().partition(|face| face.solid);
        let mut plugs = Vec::new();
        for space in spaces {
            let (inside, outside): (Vec<_>, Vec<_>) = walls.into_iter().map(|face| face.carve(&space.planes)).unzip();
            plugs.extend(inside.into_iter().flatten());
            walls = outside.concat();
        }
        Self { walls: walls.into_iter().map(Face::snapped).collect(), plugs, trim }
    }

    /// Files its mesh, and gives the building with a portal for each of the rooms' exits.
    pub fn add(
        self,
        name: &str,
        rooms: &[Openings],
        seams: &[Vec3],
        catalog: &mut Catalog,
    ) -> Result<Building, WorldError> {
        let (mut holes, mut portals) = (Holes { plugs: self.plugs, portals: Vec::new() }, Vec::new());
        for (other_cell, room) in (0..).zip(rooms) {
            for exit in room.portals.iter().filter(|portal| portal.other_cell == OUTDOORS) {
                holes.portals.push(as_portal(&room.faces[usize::from(exit.polygon)], catalog));
                portals.push(BuildingPortal {
                    flags: PortalFlags::EXACT_MATCH | PortalFlags::FACES_OWNER,
                    other_cell,
                    other_portal: exit.polygon,
                    visible_cells: (0..rooms.len() as u16).collect(),
                });
            }
        }
        // Collision takes the plain walls, and drawing the welded ones.
        let drawn = self.walls.iter().map(|wall| Face { solid: false, ..wall.clone().welded(seams) });
        let unseen = self.walls.iter().map(|wall| Face { finish: None, ..wall.clone() });
        let faces: Vec<Face> = drawn.chain(unseen).chain(self.trim).collect();
        let mesh = mesh::gfx_obj(&faces, &holes, None);
        let nodes = mesh.drawing.iter().flat_map(|drawing| &drawing.tree.nodes);
        let leaf_count = nodes.filter(|node| matches!(node, BspNode::Leaf(_))).count() as u32;
        let model = catalog.add(Type::Mesh, &format!("{name} shell"), &mesh)?;
        Ok(Building { model, frame: Frame::IDENTITY, leaf_count, portals: portals.into() })
    }
}
