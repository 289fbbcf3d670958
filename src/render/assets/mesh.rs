//! Cuts polygons into triangles, grouped so that each group can join one draw call.

use std::collections::BTreeMap;
use std::sync::Arc;

use glam::{Vec2, Vec3};
use smallvec::SmallVec;

use super::Assets;
use super::material::Material;
use super::texture::Texture;
use crate::dat::{self, Polygon, Sides, Wrap};
use crate::render::gpu::layout::{Command, State, Traits, Vertex, snorm};
use crate::render::gpu::{Full, Lease};
use crate::render::view::enclose_points;
use crate::space::Sphere;

/// Triangles of one mesh that are drawn in the same way.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Run {
    pub state: State,
    pub blended: bool,
    pub first_index: u32,
    pub index_count: u32,
    pub base_vertex: i32,
}

impl Run {
    #[inline]
    pub fn command(&self, first_instance: u32, instance_count: u32) -> Command {
        let Self { first_index, index_count, base_vertex, .. } = *self;
        Command { index_count, instance_count, first_index, base_vertex, first_instance }
    }
}

pub struct Mesh {
    /// Never empty. The opaque ones come first.
    pub runs: SmallVec<[Run; 2]>,
    pub bounds: Sphere,
    /// For picking. Anticlockwise from the front.
    pub triangles: Vec<[Vec3; 3]>,
    _held: (Lease, Lease, Vec<Arc<Texture>>),
}

/// One side of a polygon.
pub struct Face<'a> {
    polygon: &'a Polygon,
    pub surface: usize,
    uvs: &'a [u8],
    repeats: bool,
    is_back: bool,
}

impl<'a> Face<'a> {
    pub fn has_uvs(&self) -> bool {
        !self.uvs.is_empty()
    }

    pub fn of(polygon: &'a Polygon) -> impl Iterator<Item = Self> {
        let side = |surface: Option<u16>, uvs: &'a [u8], wrap, is_back| {
            Some(Self { polygon, surface: surface?.into(), uvs, repeats: polygon.wrap.contains(wrap), is_back })
        };
        let back = match polygon.sides {
            Sides::BOTH => side(polygon.front_surface, &polygon.front_uvs, Wrap::FRONT, true),
            Sides::DISTINCT => side(polygon.back_surface, &polygon.back_uvs, Wrap::BACK, true),
            _ => None,
        };
        side(polygon.front_surface, &polygon.front_uvs, Wrap::FRONT, false).into_iter().chain(back)
    }
}

#[derive(Default)]
pub struct MeshBuilder {
    vertices: Vec<Vertex>,
    /// By whether they blend, then by state.
    indices: BTreeMap<(bool, State), Vec<u32>>,
    textures: Vec<Arc<Texture>>,
}

impl MeshBuilder {
    pub fn add_face(&mut self, face: &Face, vertices: &[dat::Vertex], material: &Material) {
        let corners = face.polygon.vertices.iter().enumerate().map(|(corner, &index)| {
            let vertex = &vertices[usize::from(index)];
            let uv = vertex.uvs.get(face.uvs.get(corner).map_or(0, |&uv| uv.into())).copied().unwrap_or_default();
            (vertex.position, if face.is_back { -vertex.normal } else { vertex.normal }, uv)
        });
        let mut corners: SmallVec<[_; 8]> = corners.collect();
        if face.is_back {
            corners.reverse();
        }
        // Made-up files often tile a texture without the flag, and clamping them could only smear it.
        let repeats = face.repeats || corners.iter().any(|(_, _, uv)| (uv - 0.5).abs().max_element() > 0.51);
        self.add_fan(&corners, material, repeats);
    }

    /// Corners are a position, a normal and texture coordinates.
    fn add_fan(&mut self, corners: &[(Vec3, Vec3, Vec2)], material: &Material, repeats: bool) {
        if corners.len() < 3 || !corners.iter().all(|(position, _, uv)| position.is_finite() && uv.is_finite()) {
            return;
        }
        let mut finish = material.finish;
        finish.traits.set(Traits::CLAMPED, !repeats);
        let first = self.vertices.len() as u32;
        self.vertices.extend(corners.iter().map(|&(position, normal, uv)| Vertex {
            position: position.into(),
            uv: uv.into(),
            normal: snorm(normal.normalize_or_zero()),
            facing: 0,
            finish,
        }));
        let fan = (first + 2..self.vertices.len() as u32).flat_map(|last| [first, last - 1, last]);
        self.indices.entry((material.blended, material.state)).or_default().extend(fan);
        if !self.textures.iter().any(|held| Arc::ptr_eq(held, &material.texture)) {
            self.textures.push(material.texture.clone());
        }
    }

    /// A half-metre cube that stands on the origin.
    pub fn add_cube(&mut self, material: &Material) {
        for normal in Vec3::AXES.into_iter().flat_map(|axis| [axis, -axis]) {
            let across = Vec3::new(normal.z, normal.x, normal.y);
            let corners = [Vec2::ZERO, Vec2::X, Vec2::ONE, Vec2::Y].map(|uv| {
                let on_face = across * (2.0 * uv.x - 1.0) + normal.cross(across) * (2.0 * uv.y - 1.0);
                (0.25 * (Vec3::Z + normal + on_face), normal, uv)
            });
            self.add_fan(&corners, material, false);
        }
    }

    /// Uploads the mesh, unless it is empty. `facing` is a degrade table's mode.
    pub fn finish(mut self, assets: &Assets, facing: u8) -> Result<Option<Mesh>, Full> {
        if self.vertices.is_empty() {
            return Ok(None);
        }
        self.vertices.iter_mut().for_each(|vertex| vertex.facing = facing);
        let all: Vec<u32> = self.indices.values().flatten().copied().collect();
        let (vertices, indices) = (assets.memory.vertices.add(&self.vertices)?, assets.memory.indices.add(&all)?);
        let runs = self.indices.iter().scan(indices.start(), |next, (&(blended, state), run)| {
            let (first_index, index_count) = (*next, run.len() as u32);
            *next += index_count;
            Some(Run { state, blended, first_index, index_count, base_vertex: vertices.start() as i32 })
        });
        let position = |index: u32| Vec3::from(self.vertices[index as usize].position);
        let mut bounds = enclose_points(self.vertices.iter().map(|vertex| vertex.position.into()));
        if facing > 1 {
            bounds = Sphere { center: Vec3::ZERO, radius: bounds.center.length() + bounds.radius };
        }
        Ok(Some(Mesh {
            runs: runs.collect(),
            bounds,
            triangles: all.as_chunks().0.iter().map(|triangle: &[u32; 3]| triangle.map(position)).collect(),
            _held: (vertices, indices, self.textures),
        }))
    }
}
