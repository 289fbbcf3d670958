//! Geometry: faces from primitives, and their packing into vertices, polygons and trees.

pub mod bsp;
mod face;
mod shape;

use rustc_hash::FxHashMap;

pub use self::face::{Face, Finish, corners, extent, sphere_around};
pub use self::shape::{MIRROR, Shape, faces, finish};
use crate::codec::DataId;
use crate::dat::{BspPortal, GfxObj, Mesh, Polygon, Sides, Vertex, Wrap};

/// What the original's files hold in fields that their tools never set. Ours do too, so that nothing comes to rely on them.
pub const UNSET: f32 = f32::from_bits(0xCDCD_CDCD);

/// Gathers the vertices and surfaces that polygons share.
#[derive(Default)]
pub struct Packer {
    pub vertices: Vec<Vertex>,
    pub surfaces: Vec<DataId>,
    by_position_and_normal: FxHashMap<[u32; 6], u16>,
}

/// Where `item` is in `list`, after adding it if need be.
fn intern<T: PartialEq, L: Extend<T> + AsRef<[T]>>(list: &mut L, item: T) -> usize {
    list.as_ref().iter().position(|known| *known == item).unwrap_or_else(|| {
        list.extend([item]);
        list.as_ref().len() - 1
    })
}

impl Packer {
    /// A polygon that is only collided with.
    pub fn bare(&mut self, face: &Face) -> Polygon {
        let vertex = |corner: &face::Corner| {
            let key = bytemuck::cast([corner.position, corner.normal]);
            *self.by_position_and_normal.entry(key).or_insert_with(|| {
                self.vertices.push(Vertex { position: corner.position, normal: corner.normal, ..Vertex::default() });
                self.vertices.len() as u16 - 1
            })
        };
        Polygon { vertices: face.corners.iter().map(vertex).collect(), ..Polygon::default() }
    }

    pub fn drawn(&mut self, face: &Face) -> Polygon {
        let mut polygon = self.bare(face);
        let Some(finish) = face.finish else { return polygon };
        for (corner, &vertex) in face.corners.iter().zip(&polygon.vertices) {
            polygon.front_uvs.push(intern(&mut self.vertices[usize::from(vertex)].uvs, corner.uv) as u8);
        }
        polygon.front_surface = Some(intern(&mut self.surfaces, finish.surface) as u16);
        polygon.wrap.set(Wrap::FRONT, finish.metres.is_some());
        polygon.sides = if finish.two_sided { Sides::BOTH } else { Sides::ONE };
        polygon
    }
}

/// The holes in a building's shell.
#[derive(Default)]
pub struct Holes {
    /// What was cut out of the solid faces.
    pub plugs: Vec<Face>,
    /// The openings to the outdoors, in the order of the building's portals.
    pub portals: Vec<Face>,
}

pub fn gfx_obj(faces: &[Face], holes: &Holes, degrade: Option<DataId>) -> GfxObj {
    let solid: Vec<Face> = faces.iter().filter(|face| face.solid).cloned().collect();
    let visible = faces.iter().filter(|face| face.finish.is_some());
    let drawn: Vec<Face> = holes.portals.iter().chain(visible).cloned().collect();
    let portals: Vec<_> = (0..holes.portals.len() as u16).map(|portal| BspPortal { polygon: portal, portal }).collect();
    let mut packer = Packer::default();
    let drawing = (!drawn.is_empty()).then(|| Mesh {
        polygons: drawn.iter().map(|face| packer.drawn(face)).collect(),
        tree: bsp::drawing_tree(&drawn, &portals),
    });
    let physics = (!solid.is_empty()).then(|| Mesh {
        polygons: solid.iter().map(|face| packer.bare(face)).collect(),
        tree: bsp::solid_tree(&solid, &holes.plugs),
    });
    let (least, greatest) = extent(packer.vertices.iter().map(|vertex| vertex.position));
    let Packer { vertices, surfaces, .. } = packer;
    GfxObj { surfaces: surfaces.into(), vertices, physics, sort_center: least.midpoint(greatest), drawing, degrade }
}
