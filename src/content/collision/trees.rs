//! The files' meshes and cell shapes, turned into what collision reads.

use std::collections::BTreeMap;
use std::sync::Arc;

use glam::Vec3;
use smallvec::SmallVec;

use super::{Shape, ShapePart, Volume};
use crate::content::{Library, Part};
use crate::dat::{self, BspNode, BspTree, CellShape, Environment, GfxObj, Setup, Vertex};
use crate::geometry::{Aabb, Bsp, Cylinder, Node, NodeKind, Polygon};
use crate::space::{Plane, Sphere};

/// The shapes of one environment, by their numbers in it.
pub(super) struct RoomShapes(pub BTreeMap<u32, RoomShape>);

/// In the cell's own frame.
pub(super) struct RoomShape {
    pub walls: Arc<Bsp>,
    pub hull: Vec<Plane>,
    /// The planes of the drawn polygons, by id. Portals are among them.
    pub planes: Vec<Option<Plane>>,
}

impl RoomShapes {
    pub fn new(environment: &Environment) -> Self {
        Self(environment.shapes.iter().map(|(&number, shape)| (number, RoomShape::new(shape))).collect())
    }
}

impl RoomShape {
    fn new(shape: &CellShape) -> Self {
        // A cell is convex, so its tree is a chain of planes with the inside in front of each.
        let split = |link: Option<u32>| match shape.cell_tree.nodes.get(link? as usize)? {
            BspNode::Split(split) => Some(split),
            BspNode::Leaf(_) => None,
        };
        Self {
            walls: Arc::new(bsp(&shape.physics_tree, &shape.physics_polygons, &shape.vertices)),
            hull: std::iter::successors(split(Some(0)), |node| split(node.front)).map(|node| node.plane).collect(),
            planes: shape
                .polygons
                .iter()
                .map(|polygon| Polygon::plane_of(&corners(polygon, &shape.vertices)))
                .collect(),
        }
    }
}

impl Volume {
    fn new(mesh: &GfxObj) -> Self {
        let solid = mesh.physics.as_ref().filter(|physics| !physics.polygons.is_empty());
        let aabb = Aabb::around(mesh.vertices.iter().map(|vertex| vertex.position));
        let root = solid.or(mesh.drawing.as_ref()).and_then(|mesh| mesh.tree.nodes.first());
        Self {
            bsp: solid.map(|physics| Arc::new(bsp(&physics.tree, &physics.polygons, &mesh.vertices))),
            aabb,
            sphere: root.map_or(Sphere { center: aabb.center, radius: aabb.half.length() }, bounds),
        }
    }
}

impl Shape {
    /// A model without a setup is a lone mesh.
    pub(in crate::content) fn of_model(library: &Library, setup: Option<&Setup>, parts: &[Part]) -> Self {
        let part = |part: &Part| {
            let volume = part.mesh.as_ref().and_then(|mesh| library.cached(part.id, || Ok(Volume::new(mesh))).ok());
            ShapePart { rest: part.rest, scale: part.scale.z, volume: volume.as_deref().cloned().unwrap_or_default() }
        };
        let parts: Vec<_> = parts.iter().map(part).collect();
        let Some(setup) = setup else {
            return Self {
                bounds: parts.first().map(|p| p.volume.sphere).unwrap_or_default(),
                parts,
                ..Self::default()
            };
        };
        let cylinder = |c: &dat::Cylinder| Cylinder { base: c.base, radius: c.radius, height: c.height };
        Self {
            spheres: setup.spheres.to_vec(),
            cylinders: setup.cylinders.iter().map(cylinder).collect(),
            parts,
            bounds: setup.sorting_sphere,
            radius: setup.radius,
            height: setup.height,
            step_up: setup.step_up,
            step_down: setup.step_down,
            free_heading: setup.free_heading,
        }
    }
}

fn bsp(tree: &BspTree, polygons: &[dat::Polygon], vertices: &[Vertex]) -> Bsp {
    let kind = |node: &BspNode| match node {
        BspNode::Split(split) => NodeKind::Split { plane: split.plane, front: split.front, back: split.back },
        BspNode::Leaf(leaf) => NodeKind::Leaf { solid: leaf.solid, polygons: leaf.polygons.clone() },
    };
    let nodes = tree.nodes.iter().map(|node| Node { bounds: bounds(node), kind: kind(node) });
    Bsp::new(nodes.collect(), polygons.iter().map(|polygon| corners(polygon, vertices)))
}

fn bounds(node: &BspNode) -> Sphere {
    match node {
        BspNode::Split(split) => split.sphere,
        BspNode::Leaf(leaf) => leaf.sphere,
    }
}

fn corners(polygon: &dat::Polygon, vertices: &[Vertex]) -> SmallVec<[Vec3; 8]> {
    polygon.vertices.iter().filter_map(|&index| Some(vertices.get(usize::from(index))?.position)).collect()
}
