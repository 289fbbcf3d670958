//! Binary space partition trees, kept as flat lists.
//!
//! A tree is stored depth first: a node's tag and plane, its children, then the rest of its fields. Reading and writing
//! keep their own stack, so no tree can overflow the thread's.

use std::io::{Read, Seek, Write};

use binrw::{BinRead, BinResult, BinWrite, Endian, binrw};
use serde::Serialize;
use smallvec::{SmallVec, smallvec};

use crate::codec::{read_exactly, refuse};
use crate::dat::layout::read_few;
use crate::space::{Plane, Sphere};

const LEAF: [u8; 4] = *b"LEAF";
const PORTAL: [u8; 4] = *b"PORT";

/// What a tree is for. It decides which fields are stored, and only the tree's place in its record tells it.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Purpose {
    Drawing,
    Physics,
    /// Deciding whether a point is in a cell.
    Cell,
}

/// The root is node 0, and children come after their parents.
#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct BspTree {
    pub nodes: Vec<BspNode>,
}

#[derive(Debug, Clone, PartialEq, Serialize)]
pub enum BspNode {
    Split(BspSplit),
    Leaf(BspLeaf),
}

/// Its declared layout is the part that follows its children, in a tree of this purpose and with a portal tag or not.
#[binrw]
#[brw(import(purpose: Purpose, is_portal: bool))]
#[derive(Debug, Clone, Default, PartialEq, Serialize)]
pub struct BspSplit {
    /// Uninitialised memory in a drawing node with no children.
    #[brw(ignore)]
    pub plane: Plane,
    #[brw(ignore)]
    pub front: Option<u32>,
    #[brw(ignore)]
    pub back: Option<u32>,
    /// Bounds everything below. Cell trees have none.
    #[brw(if(purpose == Purpose::Drawing || purpose == Purpose::Physics && !is_portal))]
    pub sphere: Sphere,
    #[brw(if(purpose == Purpose::Drawing))]
    #[bw(calc = polygons.len() as u32)]
    polygon_count: u32,
    #[brw(if(purpose == Purpose::Drawing && is_portal))]
    #[bw(calc = portals.len() as u32)]
    portal_count: u32,
    /// Only in drawing trees.
    #[br(parse_with = read_few, args(polygon_count))]
    #[bw(if(purpose == Purpose::Drawing), map = SmallVec::as_slice)]
    pub polygons: SmallVec<[u16; 8]>,
    /// Only in drawing trees, and only in a node with both children.
    #[br(parse_with = read_exactly, args(portal_count))]
    #[bw(if(purpose == Purpose::Drawing))]
    pub portals: Vec<BspPortal>,
}

/// Only physics trees store more than the index.
#[binrw]
#[brw(import(physics: bool))]
#[derive(Debug, Clone, Default, PartialEq, Serialize)]
pub struct BspLeaf {
    pub index: u32,
    #[brw(if(physics))]
    #[br(map = |stored: u32| stored != 0)]
    #[bw(map = |solid| u32::from(*solid))]
    pub solid: bool,
    #[brw(if(physics))]
    pub sphere: Sphere,
    #[brw(if(physics))]
    #[bw(calc = polygons.len() as u32)]
    polygon_count: u32,
    #[br(parse_with = read_few, args(polygon_count))]
    #[bw(if(physics), map = SmallVec::as_slice)]
    pub polygons: SmallVec<[u16; 8]>,
}

/// An opening in a building's shell. ACE reads the two numbers the other way round, and never uses them.
#[binrw]
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize)]
pub struct BspPortal {
    pub polygon: u16,
    /// An index into the building's portals.
    pub portal: u16,
}

impl BspTree {
    /// The most levels in a physics or cell tree, so that queries may recurse. Drawing trees have no limit.
    pub const MAX_DEPTH: usize = 512;
}

impl Default for BspTree {
    fn default() -> Self {
        Self { nodes: vec![BspNode::Leaf(BspLeaf::default())] }
    }
}

/// A split whose children are still being read.
struct Open {
    index: usize,
    plane: Plane,
    is_portal: bool,
    /// Whether the front and the back child are yet to come.
    awaited: [bool; 2],
    children: [Option<u32>; 2],
}

impl BinRead for BspTree {
    type Args<'a> = (Purpose,);

    fn read_options<R: Read + Seek>(reader: &mut R, _: Endian, (purpose,): (Purpose,)) -> BinResult<Self> {
        let mut nodes = Vec::new();
        let mut path = SmallVec::<[Open; 32]>::new();
        loop {
            let index = nodes.len();
            match u32::read_le(reader)?.to_be_bytes() {
                LEAF => nodes.push(BspNode::Leaf(BspLeaf::read_le_args(reader, (purpose == Purpose::Physics,))?)),
                tag => {
                    let (plane, awaited) = (Plane::read_le(reader)?, children_of(tag));
                    path.push(Open { index, plane, is_portal: tag == PORTAL, awaited, children: [None; 2] });
                    nodes.push(BspNode::Split(BspSplit::default()));
                }
            }
            // Finish splits until one still awaits a child, which is the next node.
            loop {
                let Some(open) = path.last_mut() else { return Ok(Self { nodes }) };
                if let Some(side) = open.awaited.iter().position(|&awaited| awaited) {
                    (open.awaited[side], open.children[side]) = (false, Some(nodes.len() as u32));
                    break;
                }
                let rest = BspSplit::read_le_args(reader, (purpose, open.is_portal))?;
                let [front, back] = open.children;
                nodes[open.index] = BspNode::Split(BspSplit { plane: open.plane, front, back, ..rest });
                path.pop();
            }
            if purpose != Purpose::Drawing && path.len() >= Self::MAX_DEPTH {
                return Err(refuse(reader, format!("a BSP tree is over {} levels deep", Self::MAX_DEPTH)));
            }
        }
    }
}

impl BinWrite for BspTree {
    type Args<'a> = (Purpose,);

    fn write_options<W: Write + Seek>(&self, writer: &mut W, _: Endian, (purpose,): (Purpose,)) -> BinResult<()> {
        enum Step<'a> {
            Start(u32),
            Finish(&'a BspSplit),
        }
        let mut steps: SmallVec<[Step; 32]> = smallvec![Step::Start(0)];
        let mut started = 0;
        while let Some(step) = steps.pop() {
            let node = match step {
                Step::Start(index) => self.nodes.get(index as usize).filter(|_| started < self.nodes.len()),
                Step::Finish(split) => {
                    split.write_le_args(writer, (purpose, !split.portals.is_empty()))?;
                    continue;
                }
            };
            started += 1;
            match node.ok_or_else(|| refuse(writer, "the BSP nodes do not form a tree"))? {
                BspNode::Leaf(leaf) => {
                    u32::from_be_bytes(LEAF).write_le(writer)?;
                    leaf.write_le_args(writer, (purpose == Purpose::Physics,))?;
                }
                BspNode::Split(split) => {
                    let tag = split.tag().ok_or_else(|| refuse(writer, "a BSP node with portals lacks a child"))?;
                    (u32::from_be_bytes(tag), split.plane).write_le(writer)?;
                    steps.push(Step::Finish(split));
                    steps.extend([split.back, split.front].into_iter().flatten().map(Step::Start));
                }
            }
        }
        Ok(())
    }
}

/// Whether a front and a back child follow this tag.
fn children_of(tag: [u8; 4]) -> [bool; 2] {
    match &tag {
        b"BPIN" | b"BPnN" | &PORTAL => [true, true],
        b"BPIn" | b"BPnn" => [true, false],
        b"BpIN" | b"BpnN" => [false, true],
        _ => [false, false],
    }
}

impl BspSplit {
    /// Capitals mark a positive (front) child, polygons in the plane, and a negative child.
    fn tag(&self) -> Option<[u8; 4]> {
        let (front, back) = (self.front.is_some(), self.back.is_some());
        if !self.portals.is_empty() {
            return (front && back).then_some(PORTAL);
        }
        let letter = |present, [yes, no]: [u8; 2]| if present { yes } else { no };
        Some(match self.polygons.len() {
            1 if !front && !back => *b"BPOL",
            count => [b'B', letter(front, *b"Pp"), letter(count > 0, *b"In"), letter(back, *b"Nn")],
        })
    }
}
