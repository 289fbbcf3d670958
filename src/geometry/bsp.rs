//! The BSP tree that a model or a room collides with, and the questions that a sphere can put to it.
//!
//! Points are in the tree's own frame. Where several polygons qualify, the order of the walk picks one, and bodies
//! move differently if it changes.

use glam::{Vec3, Vec3A};
use serde::{Deserialize, Serialize};
use smallvec::SmallVec;

use super::solid::Solid;
use super::{Ball, Boxes, Picked, Polygon, Span};
use crate::dat::BspTree;
use crate::space::{EPSILON, Plane, Sphere};

/// Queries recurse, so deeper branches are cut off. The deepest reported in the game's files has 193 levels.
const MAX_DEPTH: u16 = BspTree::MAX_DEPTH as u16;
/// Up to this many polygons, looking them up by their boxes is quicker than walking the tree.
const FEW_POLYGONS: usize = Picked::MOST;

#[derive(Debug, Clone, Serialize, Deserialize)]
#[serde(from = "Plan", into = "Plan")]
pub struct Bsp {
    /// The root is first.
    nodes: Vec<Node>,
    polygons: Vec<Polygon>,
    /// The polygons' boxes, if they are few.
    boxes: Option<Boxes>,
    solid: Solid,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Node {
    pub bounds: Sphere,
    #[serde(flatten)]
    pub kind: NodeKind,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum NodeKind {
    Split { plane: Plane, front: Option<u32>, back: Option<u32> },
    Leaf { solid: bool, polygons: SmallVec<[u16; 8]> },
}

/// A polygon that a moving sphere cuts into.
#[derive(Debug, Clone, Copy)]
pub enum Touch<'a> {
    /// The sphere is heading into its front.
    Facing(&'a Polygon),
    /// The sphere is moving along it or leaving by its front.
    Grazing(&'a Polygon),
}

/// What [`Bsp::cut`] found.
#[derive(Debug, Clone, Copy)]
pub enum Cut<'a> {
    Nothing,
    One(&'a Polygon),
    Several,
    /// The polygons are too many to try one by one.
    Unknown,
}

/// What [`Bsp::find_overlap`] found.
#[derive(Debug, Default)]
pub struct Overlap<'a> {
    /// The sphere's centre is inside the solid.
    pub buried: bool,
    pub face: Option<&'a Polygon>,
}

impl Bsp {
    /// Leaves name `outlines` by index. Links that do not form a tree, and outlines with no area, are dropped.
    pub fn new(mut nodes: Vec<Node>, outlines: impl IntoIterator<Item = impl AsRef<[Vec3]>>) -> Self {
        let mut polygons = Vec::new();
        let mut keep = |polygon| {
            polygons.push(polygon);
            (polygons.len() - 1) as u16
        };
        let renumbered: Vec<_> =
            outlines.into_iter().map(|corners| Polygon::new(corners.as_ref()).map(&mut keep)).collect();
        for node in &mut nodes {
            if let NodeKind::Leaf { polygons, .. } = &mut node.kind {
                *polygons = polygons.iter().filter_map(|&old| *renumbered.get(usize::from(old))?).collect();
            }
        }
        drop_useless_links(&mut nodes);
        let spans: Vec<_> = polygons.iter().map(Polygon::span).collect();
        let extent = spans.iter().copied().fold(Span::EMPTY, Span::union);
        let boxes = (polygons.len() <= FEW_POLYGONS).then(|| Boxes::new(extent, spans));
        Self { solid: Solid::new(&nodes, extent), nodes, boxes, polygons }
    }

    /// A sphere around the whole tree.
    pub fn bounds(&self) -> Sphere {
        self.nodes.first().map_or_else(Sphere::default, |root| root.bounds)
    }

    /// Which of the `wanted` polygons the ball cuts into, as far as can be told without walking the tree.
    /// Nearly always it is none or one, and then the order of the walk does not matter.
    #[inline(always)]
    pub fn cut(&self, ball: &Ball, wanted: impl Fn(&Polygon) -> bool) -> Cut<'_> {
        let Some(boxes) = &self.boxes else { return Cut::Unknown };
        let mut cut = Cut::Nothing;
        for polygon in self.near(boxes, ball) {
            if wanted(polygon) && polygon.touches(ball) {
                let Cut::Nothing = cut else { return Cut::Several };
                cut = Cut::One(polygon);
            }
        }
        cut
    }

    /// The first polygon that a ball runs into, or else the last that it grazes. `travel` gives its movement.
    #[inline(always)]
    pub fn touch(&self, ball: Ball, travel: impl Fn() -> Vec3A) -> Option<Touch<'_>> {
        match self.cut(&ball, |_| true) {
            Cut::Nothing => None,
            Cut::One(polygon) => Some(Touch::new(polygon, travel())),
            Cut::Several | Cut::Unknown => self.first_touch(ball, travel()),
        }
    }

    /// Offers `visit` each polygon that the ball may cut into, front branches first, until it returns true.
    /// It may move the ball, and the walk goes on from there.
    #[inline]
    pub fn visit_near<'a>(&'a self, ball: &mut Ball, mut visit: impl FnMut(&'a Polygon, &mut Ball) -> bool) -> bool {
        self.visit_below(Some(0), ball, &mut visit)
    }

    /// Whether the ball cuts into a polygon or, if `inside_counts`, has its centre in the solid.
    #[inline(always)]
    pub fn obstructs(&self, ball: &Ball, inside_counts: bool) -> bool {
        self.cuts_any(ball, |_| true) || inside_counts && self.solid.buries(ball, &self.nodes)
    }

    /// Whether the ball cuts into one of the `wanted` polygons.
    #[inline(always)]
    pub fn cuts_any(&self, ball: &Ball, wanted: impl Fn(&Polygon) -> bool) -> bool {
        let Some(boxes) = &self.boxes else {
            return self.visit_near(&mut { *ball }, |polygon, ball| polygon.touches(ball) && wanted(polygon));
        };
        self.near(boxes, ball).any(
            #[inline(always)]
            |polygon| polygon.touches(ball) && wanted(polygon),
        )
    }

    /// Looks for a face to push the ball out through, its own side of each split first, as far as `reach`.
    ///
    /// Returns whether a push is called for. As in the original, a face that is cut while the centre is in the open
    /// mostly calls for none, and a face already in `found` ends the search at the first split in reach.
    pub fn find_overlap<'a>(&'a self, ball: &Ball, reach: f32, inside_counts: bool, found: &mut Overlap<'a>) -> bool {
        self.overlap_below(Some(0), ball, reach - EPSILON, inside_counts, found)
    }

    /// The polygons that the ball may cut into.
    #[inline(always)]
    fn near(&self, boxes: &Boxes, ball: &Ball) -> impl Iterator<Item = &Polygon> {
        boxes.near(Span::about(ball.center, ball.radius)).map(|index| &self.polygons[index])
    }

    #[inline(never)]
    fn first_touch(&self, mut ball: Ball, travel: Vec3A) -> Option<Touch<'_>> {
        let mut found = None;
        self.visit_near(&mut ball, |polygon, ball| {
            if polygon.touches(ball) {
                found = Some(Touch::new(polygon, travel));
            }
            matches!(found, Some(Touch::Facing(_)))
        });
        found
    }

    #[inline]
    fn node(&self, link: Option<u32>) -> Option<&Node> {
        self.nodes.get(link? as usize)
    }

    #[inline]
    fn members<'a>(&'a self, indices: &'a [u16]) -> impl Iterator<Item = &'a Polygon> {
        indices.iter().map(|&index| &self.polygons[usize::from(index)])
    }

    fn visit_below<'a>(
        &'a self,
        mut link: Option<u32>,
        ball: &mut Ball,
        visit: &mut impl FnMut(&'a Polygon, &mut Ball) -> bool,
    ) -> bool {
        let reach = ball.radius - EPSILON;
        while let Some(node) = self.node(link).filter(|node| node.is_near(ball)) {
            match &node.kind {
                NodeKind::Leaf { polygons, .. } => return self.members(polygons).any(|polygon| visit(polygon, ball)),
                NodeKind::Split { plane, front, back } => {
                    let height = plane.distance(ball.center.into());
                    if height.abs() < reach && self.visit_below(*front, ball, visit) {
                        return true;
                    }
                    link = if height >= reach { *front } else { *back };
                }
            }
        }
        false
    }

    fn overlap_below<'a>(
        &'a self,
        mut link: Option<u32>,
        ball: &Ball,
        reach: f32,
        mut holds_center: bool,
        found: &mut Overlap<'a>,
    ) -> bool {
        while let Some(node) = self.node(link) {
            match &node.kind {
                NodeKind::Leaf { solid, polygons } => {
                    found.buried |= holds_center && *solid;
                    let face = node
                        .is_near(ball)
                        .then(|| self.members(polygons).find(|polygon| polygon.touches(ball)))
                        .flatten();
                    found.face = face.or(found.face);
                    return face.is_some() || found.buried;
                }
                NodeKind::Split { .. } if !node.is_near(ball) => break,
                NodeKind::Split { plane, front, back } => {
                    let height = plane.distance(ball.center.into());
                    let (near, far) = if height > 0.0 { (*front, *back) } else { (*back, *front) };
                    link = near;
                    if height.abs() < reach {
                        self.overlap_below(near, ball, reach, holds_center, found);
                        if found.face.is_some() {
                            return found.buried;
                        }
                        (link, holds_center) = (far, false);
                    }
                }
            }
        }
        false
    }
}

impl Node {
    #[inline]
    pub(super) fn is_near(&self, ball: &Ball) -> bool {
        let reach = self.bounds.radius + ball.radius;
        ball.center.distance_squared(self.bounds.center.into()) < reach * reach + EPSILON
    }
}

impl<'a> Touch<'a> {
    #[inline]
    fn new(polygon: &'a Polygon, travel: Vec3A) -> Self {
        if travel.dot(polygon.normal) < 0.0 { Self::Facing(polygon) } else { Self::Grazing(polygon) }
    }
}

/// Keeps a link only if it is the first to a later node, within [`MAX_DEPTH`], that is not an empty leaf.
/// A leaf without polygons is never solid, whatever it says.
fn drop_useless_links(nodes: &mut [Node]) {
    let mut depths = vec![0; nodes.len()];
    for parent in 0..nodes.len() {
        let NodeKind::Split { plane, front, back } = nodes[parent].kind else { continue };
        let [front, back] = [front, back].map(|link| {
            let child = link? as usize;
            let empty = matches!(&nodes.get(child)?.kind, NodeKind::Leaf { polygons, .. } if polygons.is_empty());
            if empty || child <= parent || depths[child] != 0 || depths[parent] == MAX_DEPTH {
                return None;
            }
            depths[child] = depths[parent] + 1;
            link
        });
        nodes[parent].kind = NodeKind::Split { plane, front, back };
    }
}

/// A tree as captures store it.
#[derive(Serialize, Deserialize)]
struct Plan {
    nodes: Vec<Node>,
    polygons: Vec<Vec<Vec3>>,
}

impl From<Plan> for Bsp {
    fn from(plan: Plan) -> Self {
        Self::new(plan.nodes, plan.polygons)
    }
}

impl From<Bsp> for Plan {
    fn from(bsp: Bsp) -> Self {
        Self { nodes: bsp.nodes, polygons: bsp.polygons.iter().map(|polygon| polygon.corners().collect()).collect() }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_damaged_tree_still_answers() {
        let bounds = Sphere { center: Vec3::ZERO, radius: 9.0 };
        let floor = Plane { normal: Vec3::Z, d: 0.0 };
        let split = |front, back| Node { bounds, kind: NodeKind::Split { plane: floor, front, back } };
        let leaf = Node { bounds, kind: NodeKind::Leaf { solid: true, polygons: SmallVec::from_slice(&[0, 1, 77]) } };
        // A loop, a link to nowhere, a polygon with no area and one that does not exist.
        let nodes = vec![split(Some(0), Some(1)), split(Some(99), Some(2)), leaf];
        let bsp = Bsp::new(nodes, [vec![Vec3::X], vec![Vec3::X, Vec3::Y, -Vec3::ONE.with_z(0.0)]]);
        let at = |z| Ball { center: Vec3A::Z * z, radius: 0.5 };
        assert!(matches!(bsp.touch(at(0.4), || -Vec3A::Z), Some(Touch::Facing(_))));
        assert!(matches!(bsp.touch(at(0.4), || Vec3A::Z), Some(Touch::Grazing(_))));
        assert!(bsp.obstructs(&at(-2.0), true) && !bsp.obstructs(&at(-2.0), false) && !bsp.obstructs(&at(2.0), true));
    }
}
