//! The space that a BSP tree calls solid, laid out for asking about one point.

use glam::{Vec3, Vec3A};

use super::{Ball, Boxes, Node, NodeKind, Picked, SLACK, Span};
use crate::space::Plane;

/// Larger balls always walk the tree, in metres.
const MAX_RADIUS: f32 = 3.0;

#[derive(Debug, Clone)]
pub(super) struct Solid {
    /// A box around each solid leaf. Most points are in none, and are answered without a walk.
    leaves: Boxes,
    /// The tree's nodes, with only what it takes to follow a point down to its leaf.
    forks: Vec<Fork>,
}

#[derive(Debug, Clone, Copy)]
struct Fork {
    plane: Plane,
    /// The fork behind the plane and the one in front, or one of the two ends below.
    next: [u32; 2],
}

impl Fork {
    const OPEN: u32 = u32::MAX;
    const SOLID: u32 = u32::MAX - 1;

    fn new(node: &Node, nodes: &[Node]) -> Self {
        let end = |solid| if solid { Self::SOLID } else { Self::OPEN };
        let next = |link: Option<u32>| match link.map(|index| (index, &nodes[index as usize].kind)) {
            Some((index, NodeKind::Split { .. })) => index,
            Some((_, NodeKind::Leaf { solid, .. })) => end(*solid),
            None => Self::OPEN,
        };
        match &node.kind {
            NodeKind::Split { plane, front, back } => Self { plane: *plane, next: [next(*back), next(*front)] },
            NodeKind::Leaf { solid, polygons } => {
                Self { plane: Plane::default(), next: [end(*solid && !polygons.is_empty()); 2] }
            }
        }
    }
}

impl Solid {
    /// The nodes form a tree, whose polygons lie in `extent`.
    pub fn new(nodes: &[Node], extent: Span) -> Self {
        let forks: Vec<_> = nodes.iter().map(|node| Fork::new(node, nodes)).collect();
        let reach = |root: &Node| Span::about(root.bounds.center.into(), root.bounds.radius.abs() + MAX_RADIUS + SLACK);
        let (mut leaves, mut pending) = (Vec::new(), Vec::from_iter(nodes.first().map(|root| (0, reach(root)))));
        while let Some((link, span)) = pending.pop() {
            match forks.get(link as usize) {
                Some(&Fork { plane: Plane { normal, d }, next: [back, front] }) => {
                    let normal = Vec3A::from(normal);
                    pending.push((back, span.clipped(-normal, SLACK - d)));
                    pending.push((front, span.clipped(normal, SLACK + d)));
                }
                None if link == Fork::SOLID => leaves.push(span),
                None => {}
            }
        }
        Self { leaves: Boxes::new(extent, leaves), forks }
    }

    /// Whether the centre's side of each split leads to a solid leaf, through `nodes` that are all near the ball.
    #[inline(always)]
    pub fn buries(&self, ball: &Ball, nodes: &[Node]) -> bool {
        let point = Span { low: ball.center, high: ball.center };
        (self.leaves.near(point) != Picked(0) || ball.radius > MAX_RADIUS) && self.walk(ball, nodes)
    }

    /// As [`Self::buries`], without the boxes.
    #[inline(never)]
    pub(super) fn walk(&self, ball: &Ball, nodes: &[Node]) -> bool {
        let (mut next, center) = (0, Vec3::from(ball.center));
        while let Some(fork) = self.forks.get(next as usize).filter(|_| nodes[next as usize].is_near(ball)) {
            next = fork.next[usize::from(fork.plane.distance(center) >= 0.0)];
        }
        next == Fork::SOLID
    }
}
