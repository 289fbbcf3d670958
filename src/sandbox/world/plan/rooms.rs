//! Rooms: convex spaces, the openings where they touch, and the cell shape that each becomes.

use glam::{Vec2, Vec3};
use serde::Deserialize;

use crate::codec::DataId;
use crate::dat::CellShape;
use crate::sandbox::world::WorldError;
use crate::sandbox::world::art::CLEAR_SURFACE;
use crate::sandbox::world::catalog::{Catalog, Type};
use crate::sandbox::world::description::{Description, Prop, find};
use crate::sandbox::world::mesh::{self, Face, Finish, Packer, bsp};
use crate::space::Plane;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Style {
    floor: String,
    walls: String,
    ceiling: String,
}

/// A box between two corners.
#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Room {
    pub from: Vec3,
    pub to: Vec3,
    pub style: String,
    /// How far its floor and ceiling sink along X and along Y, as they do over stairs.
    pub falls: Vec2,
    /// How much of the ceiling's edge is bevelled at the two ends of X, and of Y.
    pub vault: Vec2,
    /// The side that is open to the outdoors.
    pub exit: Option<Compass>,
    pub props: Vec<Prop>,
}

#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Compass {
    West,
    East,
    South,
    North,
}

/// A room's bounds. Planes and sides match, face inwards, and start with the walls in the order of [`Compass`].
pub struct Space {
    pub planes: Vec<Plane>,
    sides: Vec<Face>,
}

impl Room {
    fn slope(&self) -> Vec2 {
        self.falls / (self.to - self.from).truncate()
    }

    /// The height of its floor, if the room lies over that point.
    pub fn floor_at(&self, point: Vec2) -> Option<f32> {
        let inside = point.cmpge(self.from.truncate()).all() && point.cmple(self.to.truncate()).all();
        inside.then(|| self.from.z - self.slope().dot(point - self.from.truncate()))
    }

    fn planes(&self) -> Vec<Plane> {
        let ends = |axis: Vec3| [Plane::through(self.from, axis), Plane::through(self.to, -axis)];
        let mut planes: Vec<Plane> = Vec3::AXES.into_iter().flat_map(ends).collect();
        for (wall, width) in [self.vault.x, self.vault.x, self.vault.y, self.vault.y].into_iter().enumerate() {
            if width > 0.0 {
                planes.push(Plane { normal: planes[wall].normal - Vec3::Z, d: planes[wall].d + self.to.z - width });
            }
        }
        let tilted = |Plane { normal, d }| {
            let (tilt, origin) = (self.slope() * normal.z, self.from.truncate());
            let (normal, length) = (normal + tilt.extend(0.0)).normalize_and_length();
            Plane { normal, d: (d - tilt.dot(origin)) / length }
        };
        planes.into_iter().map(tilted).collect()
    }

    pub fn space(&self, description: &Description, catalog: &mut Catalog) -> Result<Space, WorldError> {
        let (style, planes) = (find(&description.styles, &self.style)?, self.planes());
        let (centre, reach) = (self.from.midpoint(self.to), self.from.distance(self.to));
        let mut sides = Vec::new();
        for plane in &planes {
            let middle = centre - plane.normal * plane.distance(centre);
            let (u, v) = plane.normal.any_orthonormal_pair();
            let sheet = Face::through([u, v, -u, -v].map(|corner| middle + corner * 2.0 * reach));
            let side =
                sheet.carve(&planes).0.ok_or_else(|| WorldError::Invalid(format!("the room at {centre} is flat")))?;
            let material = match plane.normal.z {
                0.1.. => &style.floor,
                ..-0.1 => &style.ceiling,
                _ => &style.walls,
            };
            let finish = Some(mesh::finish(material, description, catalog)?);
            sides.push(Face { finish, solid: true, ..side.snapped() }.papered());
        }
        Ok(Space { planes, sides })
    }
}

impl Space {
    /// The part of one of its sides that another space lies against, facing into this one.
    pub fn opening_to(&self, other: &Self) -> Option<Face> {
        self.sides.iter().find_map(|side| side.clone().carve(&other.planes).0).map(Face::snapped)
    }

    /// A whole wall, facing outwards.
    pub fn exit(&self, side: Compass) -> Face {
        self.sides[side as usize].clone().reversed()
    }

    /// Its sides, less the `exit` and whatever its neighbours lie against.
    pub fn walls<'a>(&self, exit: Option<Compass>, neighbours: impl Iterator<Item = &'a Self>) -> Vec<Face> {
        let mut walls = self.sides.clone();
        if let Some(side) = exit {
            walls.remove(side as usize);
        }
        for other in neighbours {
            walls = walls.into_iter().flat_map(|wall| wall.carve(&other.planes).1).collect();
        }
        walls.into_iter().map(Face::snapped).collect()
    }

    /// The shape and its surfaces. Each portal's polygon has the id of its place in `portals`.
    /// `seams` are the corners of everything that its walls may meet.
    pub fn shape(
        &self,
        walls: &[Face],
        portals: &[Face],
        seams: &[Vec3],
        catalog: &mut Catalog,
    ) -> (CellShape, Vec<DataId>) {
        let (open, closed): (Vec<Plane>, Vec<Plane>) =
            self.planes.iter().partition(|plane| portals.iter().any(|portal| portal.lies_in(plane)));
        let seams: Vec<Vec3> = seams
            .iter()
            .copied()
            .filter(|&point| self.planes.iter().all(|plane| plane.distance(point) > -0.01))
            .collect();
        let welded = walls.iter().map(|wall| wall.clone().welded(&seams));
        let drawn: Vec<Face> = portals.iter().map(|portal| as_portal(portal, catalog)).chain(welded).collect();
        let mut packer = Packer::default();
        let shape = CellShape {
            polygons: drawn.iter().map(|face| packer.drawn(face)).collect(),
            physics_polygons: walls.iter().map(|wall| packer.bare(wall)).collect(),
            portals: (0..portals.len() as u16).collect(),
            cell_tree: bsp::cell_tree(&self.planes),
            physics_tree: bsp::room_tree(walls, &open, &closed),
            drawing_tree: Some(bsp::drawing_tree(&drawn, &[])),
            vertices: packer.vertices,
        };
        (shape, packer.surfaces)
    }
}

pub fn as_portal(face: &Face, catalog: &mut Catalog) -> Face {
    let finish = Finish { surface: catalog.id(Type::Surface, CLEAR_SURFACE), metres: None, two_sided: false };
    Face { finish: Some(finish), solid: false, ..face.clone() }
}
