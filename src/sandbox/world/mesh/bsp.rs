//! The trees that collision, cell membership and drawing search. A polygon's id is its face's place in the list given.

use glam::Vec3;

use super::face::{Face, extent, sphere_around};
use crate::dat::{BspLeaf, BspNode, BspPortal, BspSplit, BspTree};
use crate::space::{Plane, Sphere};

/// A drawing node with this many polygons or fewer is not divided.
const DRAWING_BATCH: usize = 24;

/// Nodes in the order that the files store them: each before its front branch, and that before its back one.
#[derive(Default)]
struct Builder {
    nodes: Vec<BspNode>,
    leaves: u32,
}

impl Builder {
    fn build(root: impl FnOnce(&mut Self) -> Option<u32>) -> BspTree {
        let mut builder = Self::default();
        root(&mut builder);
        BspTree { nodes: builder.nodes }
    }

    fn leaf(&mut self, leaf: BspLeaf) -> Option<u32> {
        self.nodes.push(BspNode::Leaf(BspLeaf { index: self.leaves, ..leaf }));
        self.leaves += 1;
        Some(self.nodes.len() as u32 - 1)
    }

    fn split(
        &mut self,
        split: BspSplit,
        front: impl FnOnce(&mut Self) -> Option<u32>,
        back: impl FnOnce(&mut Self) -> Option<u32>,
    ) -> Option<u32> {
        let index = self.nodes.len();
        self.nodes.push(BspNode::Leaf(BspLeaf::default()));
        self.nodes[index] = BspNode::Split(BspSplit { front: front(self), back: back(self), ..split });
        Some(index as u32)
    }

    fn physics_leaf(&mut self, faces: &[Face], ids: impl Iterator<Item = u16>, solid: bool) -> Option<u32> {
        let mut polygons: Vec<u16> = ids.collect();
        polygons.dedup();
        self.leaf(BspLeaf { index: 0, solid, sphere: bounds(faces, &polygons), polygons: polygons.into() })
    }
}

fn bounds(faces: &[Face], ids: &[u16]) -> Sphere {
    sphere_around(ids.iter().flat_map(|&id| faces[usize::from(id)].points()))
}

fn all_ids(faces: &[Face]) -> Vec<u16> {
    (0..faces.len() as u16).collect()
}

/// A point is in the cell if it is in front of every plane.
pub fn cell_tree(planes: &[Plane]) -> BspTree {
    fn chain(builder: &mut Builder, planes: &[Plane]) -> Option<u32> {
        let Some((&plane, rest)) = planes.split_first() else { return builder.leaf(BspLeaf::default()) };
        builder.split(BspSplit { plane, ..BspSplit::default() }, |builder| chain(builder, rest), |_| None)
    }
    Builder::build(|builder| chain(builder, planes))
}

/// The collision tree of a convex room. A body in a doorway has its centre behind that wall, so what lies behind an
/// `open` plane is split off first and is never solid.
pub fn room_tree(faces: &[Face], open: &[Plane], closed: &[Plane]) -> BspTree {
    fn chain(builder: &mut Builder, faces: &[Face], sphere: Sphere, planes: &[(Plane, bool)]) -> Option<u32> {
        let Some((&(plane, solid), rest)) = planes.split_first() else { return builder.leaf(BspLeaf::default()) };
        let wall = (0..).zip(faces).filter(|(_, face)| face.lies_in(&plane)).map(|(id, _)| id);
        builder.split(
            BspSplit { plane, sphere, ..BspSplit::default() },
            |builder| chain(builder, faces, sphere, rest),
            |builder| builder.physics_leaf(faces, wall, solid),
        )
    }
    let planes: Vec<_> =
        open.iter().map(|&plane| (plane, false)).chain(closed.iter().map(|&plane| (plane, true))).collect();
    Builder::build(|builder| chain(builder, faces, bounds(faces, &all_ids(faces)), &planes))
}

/// What is left of a face inside one node.
struct Fragment {
    face: Face,
    plane: Plane,
    /// `None` for a face that only closes a hole.
    id: Option<u16>,
    /// Whether a node above has split along it.
    used: bool,
}

/// The collision tree of closed shapes: each face ends up in the solid leaves behind it.
/// `plugs` fill the holes in `faces`, which keeps the solid from leaking out. Nothing collides with them.
pub fn solid_tree(faces: &[Face], plugs: &[Face]) -> BspTree {
    fn divide(builder: &mut Builder, faces: &[Face], fragments: Vec<Fragment>, solid: bool) -> Option<u32> {
        let ids: Vec<u16> = fragments.iter().filter_map(|fragment| fragment.id).collect();
        let Some(plane) = fragments.iter().find(|fragment| !fragment.used).map(|fragment| fragment.plane) else {
            return builder.physics_leaf(faces, ids.into_iter(), solid);
        };
        let (mut front, mut back) = (Vec::new(), Vec::new());
        for fragment in fragments {
            if fragment.face.lies_in(&plane) {
                let side = if fragment.plane.normal.dot(plane.normal) > 0.0 { &mut back } else { &mut front };
                side.push(Fragment { used: true, ..fragment });
            } else {
                let (ahead, behind) = fragment.face.split(&plane);
                front.extend(ahead.map(|face| Fragment { face, ..fragment }));
                back.extend(behind.map(|face| Fragment { face, ..fragment }));
            }
        }
        builder.split(
            BspSplit { plane, sphere: bounds(faces, &ids), ..BspSplit::default() },
            |builder| divide(builder, faces, front, false),
            |builder| divide(builder, faces, back, true),
        )
    }
    let named = (0..).map(Some).zip(faces).chain(plugs.iter().map(|face| (None, face)));
    let fragments = named.map(|(id, face)| Fragment { face: face.clone(), plane: face.plane(), id, used: false });
    Builder::build(|builder| divide(builder, faces, fragments.collect(), false))
}

/// Splits along each of a shell's `portals`, then halves space. A polygon that a plane would cut stays at that node.
pub fn drawing_tree(faces: &[Face], portals: &[BspPortal]) -> BspTree {
    fn divide(builder: &mut Builder, faces: &[Face], ids: Vec<u16>, portals: &[BspPortal]) -> Option<u32> {
        let face = |id: &u16| &faces[usize::from(*id)];
        let node = BspSplit { sphere: bounds(faces, &ids), ..BspSplit::default() };
        let plane = match portals.first() {
            Some(portal) => face(&portal.polygon).plane(),
            None if ids.is_empty() => return builder.leaf(BspLeaf::default()),
            None if ids.len() > DRAWING_BATCH => {
                let (least, greatest) = extent(ids.iter().flat_map(|id| face(id).points()));
                Plane::through(least.midpoint(greatest), Vec3::AXES[(greatest - least).max_position()])
            }
            None => {
                let plane = Plane { normal: Vec3::splat(super::UNSET), d: super::UNSET };
                return builder.split(BspSplit { plane, polygons: ids.into(), ..node }, |_| None, |_| None);
            }
        };
        let is_clear = |id: &u16, sign: f32| face(id).points().all(|point| sign * plane.distance(point) > 0.01);
        let (front, rest): (Vec<u16>, Vec<u16>) = ids.iter().partition(|id| is_clear(id, 1.0));
        let (back, here): (Vec<u16>, Vec<u16>) = rest.iter().partition(|id| is_clear(id, -1.0));
        let (own, later): (Vec<_>, Vec<_>) =
            portals.iter().cloned().partition(|portal| face(&portal.polygon).lies_in(&plane));
        builder.split(
            BspSplit { plane, polygons: here.into(), portals: own, ..node },
            |builder| divide(builder, faces, front, &[]),
            |builder| divide(builder, faces, back, &later),
        )
    }
    let is_portal = |id: &u16| portals.iter().any(|portal| portal.polygon == *id);
    let ids = all_ids(faces).into_iter().filter(|id| !is_portal(id)).collect();
    Builder::build(|builder| divide(builder, faces, ids, portals))
}
