//! The interior cells of one landblock, as a graph of portals.

use arrayvec::ArrayVec;
use glam::Vec3;
use rustc_hash::FxHashSet;
use smallvec::SmallVec;

use super::{enclose, enclose_points, overlap};
use crate::content::{Cell, Landblock};
use crate::dat::{CellPortal, PortalFlags};
use crate::space::{CellId, Frame, LandblockId, Plane, Sphere};

/// The most portals that a line is followed through.
const MOST_HOPS: usize = 8;

/// A convex opening in a cell, in the frame of its landblock.
#[derive(Debug)]
pub struct Portal {
    pub owner: CellId,
    /// `None` for a doorway, which is any opening to the outdoors.
    pub leads_to: Option<CellId>,
    /// The other cell's portal, where that is a different shape and so narrows the view further.
    pub twin: Option<usize>,
    /// Anticlockwise as seen from beyond it.
    pub corners: SmallVec<[Vec3; 4]>,
    /// Positive on the owner's side.
    pub plane: Plane,
    pub bounds: Sphere,
}

impl Portal {
    fn new(cell: &Cell, stored: &CellPortal) -> Option<Self> {
        let shape = cell.shape();
        let polygon = shape.polygons.get(usize::from(stored.polygon))?;
        let place = |&vertex: &u16| cell.record.frame.to_parent(shape.vertices[usize::from(vertex)].position);
        let mut corners: SmallVec<[Vec3; 4]> = polygon.vertices.iter().map(place).collect();
        if stored.flags.contains(PortalFlags::FACES_OWNER) {
            corners.reverse();
        }
        let first = *corners.first()?;
        let outwards: Vec3 = corners.windows(2).map(|pair| (pair[0] - first).cross(pair[1] - first)).sum();
        Some(Self {
            owner: cell.id,
            leads_to: stored.leads_to(cell.id),
            twin: (!stored.flags.contains(PortalFlags::EXACT_MATCH)).then_some(stored.other_portal.into()),
            plane: Plane::through(first, -outwards.try_normalize()?),
            bounds: enclose_points(corners.iter().copied()),
            corners,
        })
    }

    /// Whether a sphere may reach through the opening.
    #[inline]
    fn is_touched_by(&self, sphere: Sphere) -> bool {
        self.plane.distance(sphere.center).abs() < sphere.radius
            && overlap(self.bounds, sphere)
            && self.is_in_line_with(sphere)
    }

    /// Where a line leaves the owner through the opening, if it does.
    fn exit(&self, from: Vec3, to: Vec3) -> Option<Vec3> {
        let (before, after) = (self.plane.distance(from), self.plane.distance(to));
        let crossing = || Sphere { center: from.lerp(to, before / (before - after)), radius: 0.0 };
        (before >= 0.0 && after < 0.0).then(crossing).filter(|&at| self.is_in_line_with(at)).map(|at| at.center)
    }

    /// Whether a sphere lies at least partly straight before or behind the opening.
    pub fn is_in_line_with(&self, sphere: Sphere) -> bool {
        let mut edges = self.corners.iter().zip(self.corners.iter().cycle().skip(1));
        edges.all(|(&from, &to)| {
            (to - from).cross(self.plane.normal).normalize_or_zero().dot(sphere.center - from) >= -sphere.radius
        })
    }
}

/// The cells that a sphere reaches into, starting with its own.
pub struct Reach {
    pub cells: ArrayVec<CellId, 32>,
    pub outdoors: bool,
}

#[derive(Debug, Default)]
struct Node {
    /// A broken one is `None`, so that the others keep their numbers.
    portals: Vec<Option<Portal>>,
    frame: Frame,
    /// The corners of a box around the cell, in its own frame.
    low: Vec3,
    high: Vec3,
}

impl Node {
    fn new(cell: &Cell) -> Self {
        let points = || cell.shape().vertices.iter().map(|vertex| vertex.position);
        Self {
            portals: cell.record.portals.iter().map(|portal| Portal::new(cell, portal)).collect(),
            frame: cell.record.frame,
            low: points().fold(Vec3::MAX, Vec3::min),
            high: points().fold(Vec3::MIN, Vec3::max),
        }
    }

    /// How far outside the cell's box a point lies.
    #[inline]
    fn overshoot(&self, point: Vec3) -> f32 {
        let local = self.frame.to_local(point);
        (self.low - local).max(local - self.high).max_element().max(0.0)
    }

    /// Whether a line passes through the cell's box.
    fn is_crossed_by(&self, from: Vec3, to: Vec3) -> bool {
        let (from, to) = (self.frame.to_local(from), self.frame.to_local(to));
        let [low, high] = [self.low, self.high].map(|corner| (corner - from) / (to - from));
        low.min(high).max_element().max(0.0) < low.max(high).min_element().min(1.0)
    }

    fn bounds(&self) -> Sphere {
        Sphere {
            center: self.frame.to_parent(self.low.midpoint(self.high)),
            radius: 0.5 * self.low.distance(self.high),
        }
    }
}

#[derive(Debug)]
pub struct Rooms {
    block: LandblockId,
    /// By interior index.
    nodes: Vec<Node>,
    /// The cell and number of each portal to the outdoors.
    doorways: Vec<(CellId, usize)>,
    /// The bounds and the cells of each group that is joined to a doorway.
    buildings: Vec<(Sphere, Vec<(CellId, Sphere)>)>,
}

impl Rooms {
    pub fn new(block: &Landblock) -> Self {
        let mut rooms = Self { block: block.id, nodes: Vec::new(), doorways: Vec::new(), buildings: Vec::new() };
        for (cell, index) in block.cells().filter_map(|cell| Some((cell, cell.id.interior_index()?))) {
            rooms.nodes.resize_with(rooms.nodes.len().max(index + 1), Node::default);
            rooms.nodes[index] = Node::new(cell);
            let exits = cell.record.portals.iter().enumerate().filter(|(_, portal)| portal.leads_to(cell.id).is_none());
            rooms.doorways.extend(exits.map(|(number, _)| (cell.id, number)));
        }
        rooms.buildings = rooms.find_buildings();
        rooms
    }

    fn find_buildings(&self) -> Vec<(Sphere, Vec<(CellId, Sphere)>)> {
        let mut taken = FxHashSet::default();
        let groups = self.doorways.iter().map(|&(entrance, _)| {
            let (mut cells, mut ahead) = (Vec::new(), vec![entrance]);
            while let Some(cell) = ahead.pop() {
                if let Some(node) = self.node(cell).filter(|node| node.low.x < node.high.x && taken.insert(cell)) {
                    cells.push((cell, node.bounds()));
                    ahead.extend(self.portals(cell).filter_map(|portal| portal.leads_to));
                }
            }
            (enclose(cells.iter().map(|&(_, bounds)| bounds)), cells)
        });
        groups.filter(|(_, cells)| !cells.is_empty()).collect()
    }

    pub fn block(&self) -> LandblockId {
        self.block
    }

    #[inline]
    pub fn portals(&self, cell: CellId) -> impl Iterator<Item = &Portal> {
        self.numbered(cell).iter().flatten()
    }

    pub fn portal(&self, cell: CellId, number: usize) -> Option<&Portal> {
        self.numbered(cell).get(number)?.as_ref()
    }

    pub fn doorways(&self) -> impl Iterator<Item = &Portal> {
        self.doorways.iter().filter_map(|&(cell, number)| self.portal(cell, number))
    }

    /// Follows a sphere through portals from its own cell, which may be outdoors. Walls stop it.
    pub fn reach(&self, home: CellId, sphere: Sphere) -> Reach {
        let mut reach = Reach { cells: ArrayVec::new(), outdoors: home.is_outdoor() };
        let enter = |cells: &mut ArrayVec<_, _>, cell| {
            if !cells.contains(&cell) {
                _ = cells.try_push(cell);
            }
        };
        if home.is_outdoor() {
            self.doorways().filter(|way| way.is_touched_by(sphere)).for_each(|way| enter(&mut reach.cells, way.owner));
        } else {
            reach.cells.push(home);
        }
        let mut next = 0;
        while let Some(&cell) = reach.cells.get(next) {
            for portal in self.portals(cell).filter(|portal| portal.is_touched_by(sphere)) {
                match portal.leads_to {
                    Some(other) => enter(&mut reach.cells, other),
                    None => reach.outdoors = true,
                }
            }
            next += 1;
        }
        reach
    }

    /// Whether a straight line from a point in `home` stays indoors and passes through no wall, judged by cells' boxes.
    #[inline]
    pub fn leads_freely(&self, home: CellId, from: Vec3, to: Vec3) -> bool {
        let Some(node) = self.node(home) else { return false };
        // A torch can be set into its wall.
        let (mut cell, beyond) = (home, node.overshoot(to));
        if beyond == 0.0 || beyond <= node.overshoot(from) + 0.1 {
            return true;
        }
        for _ in 0..MOST_HOPS {
            match self.portals(cell).find(|portal| portal.exit(from, to).is_some()).and_then(|portal| portal.leads_to) {
                Some(next) => cell = next,
                None => break,
            }
        }
        self.node(cell).is_some_and(|node| node.overshoot(to) == 0.0)
    }

    /// The cells of buildings that a sphere may reach.
    #[inline]
    pub fn built_near(&self, sphere: Sphere) -> impl Iterator<Item = CellId> {
        let buildings = self.buildings.iter().filter(move |&&(bounds, _)| overlap(bounds, sphere));
        buildings
            .flat_map(|(_, cells)| cells)
            .filter(move |&&(_, bounds)| overlap(bounds, sphere))
            .map(|&(cell, _)| cell)
    }

    /// Whether a straight line from a point outdoors gets into a cell's box other than by a doorway.
    /// A box that holds the start stops nothing, since a chimney stands within the box of a pitched roof.
    pub fn walls_off(&self, cell: CellId, from: Vec3, to: Vec3) -> bool {
        let admits = |way: &Portal| way.exit(to, from).is_some_and(|sill| self.leads_freely(way.owner, sill, to));
        self.node(cell).is_some_and(|node| node.is_crossed_by(from, to) && node.overshoot(from) > 0.0)
            && !self.doorways().any(admits)
    }

    #[inline]
    fn node(&self, cell: CellId) -> Option<&Node> {
        self.nodes.get(cell.interior_index()?)
    }

    #[inline]
    fn numbered(&self, cell: CellId) -> &[Option<Portal>] {
        self.node(cell).map_or(&[], |node| &node.portals)
    }
}
