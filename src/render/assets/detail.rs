//! The meshes of one part at each level of detail.

use std::ops::Range;
use std::sync::Arc;

use glam::Affine3A;
use smallvec::SmallVec;

use super::Assets;
use super::material::Dress;
use super::mesh::{Face, Mesh, MeshBuilder, Run};
use crate::codec::DataId;
use crate::dat::{DegradeInfo, GfxObj};
use crate::render::view::enclose;
use crate::space::Sphere;

/// Distances in a degrade table count from this far out, in metres.
const FULL_DETAIL: f32 = 50.0;

#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub struct PartKey {
    pub model: DataId,
    pub dress: Dress,
    /// A building's untextured polygons only mark its doorways.
    pub is_shell: bool,
}

impl PartKey {
    pub fn plain(model: DataId) -> Self {
        Self { model, dress: Dress::default(), is_shell: false }
    }
}

/// Nearest first, each with the distance that it serves up to. The last also serves beyond.
pub type Meshes = Vec<(f32, Option<Mesh>)>;

/// Each user holds its own copy of what a frame reads. Following a pointer for every part costs more than drawing it.
#[derive(Clone)]
pub struct Detail {
    pub bounds: Sphere,
    /// The limit of each level, and its place in `runs`.
    levels: SmallVec<[(f32, Range<u16>); 4]>,
    runs: SmallVec<[Run; 4]>,
    meshes: Arc<Meshes>,
}

impl Detail {
    fn new(meshes: Arc<Meshes>) -> Self {
        let (mut levels, mut runs) = (SmallVec::new(), SmallVec::new());
        for (limit, mesh) in meshes.iter() {
            let start = runs.len() as u16;
            runs.extend(mesh.iter().flat_map(|mesh| &mesh.runs).copied());
            levels.push((*limit, start..runs.len() as u16));
        }
        Self {
            bounds: enclose(meshes.iter().filter_map(|(_, mesh)| Some(mesh.as_ref()?.bounds))),
            levels,
            runs,
            meshes,
        }
    }

    /// A larger copy keeps its detail for longer, so distances are divided by this.
    #[inline]
    pub fn scale_of(transform: &Affine3A) -> f32 {
        transform.matrix3.z_axis.length()
    }

    #[inline]
    pub fn level_at(&self, distance: f32) -> usize {
        self.levels.iter().position(|&(limit, _)| distance < limit).unwrap_or(self.levels.len().saturating_sub(1))
    }

    /// The opaque ones come first.
    #[inline]
    pub fn runs(&self, level: usize) -> &[Run] {
        let place = self.levels.get(level).map(|(_, place)| usize::from(place.start)..usize::from(place.end));
        place.and_then(|place| self.runs.get(place)).unwrap_or_default()
    }

    #[inline]
    pub fn runs_at(&self, distance: f32) -> &[Run] {
        self.runs(self.level_at(distance))
    }

    pub fn mesh_at(&self, distance: f32) -> Option<&Mesh> {
        self.meshes.get(self.level_at(distance))?.1.as_ref()
    }

    pub fn has_blending(&self) -> bool {
        self.runs.iter().any(|run| run.blended)
    }

    /// Equal for copies of the same part.
    pub fn identity(&self) -> *const Meshes {
        Arc::as_ptr(&self.meshes)
    }
}

impl Assets {
    pub(super) fn detail(&self, key: PartKey) -> Detail {
        Detail::new(self.meshes.get(key, |key| Some(self.build_meshes(key))).unwrap_or_default())
    }

    fn build_meshes(&self, key: &PartKey) -> Meshes {
        let table = self.library.record::<GfxObj>(key.model).ok().and_then(|model| model.degrade);
        let table = table
            .and_then(|id| self.or_report(format_args!("detail table {id}"), self.library.record::<DegradeInfo>(id)));
        match table.as_ref().map_or(&[][..], |table| &table.levels) {
            [] => vec![(f32::INFINITY, key.model.some().and_then(|id| self.build_mesh(id, key, 0)))],
            // Markers that only the game's makers were meant to see.
            all @ [first, ..] if first.max_distance == 0.0 && all.iter().any(|level| level.model.is_none()) => {
                Vec::new()
            }
            all => {
                let meshes =
                    all.iter().map(|level| level.model.and_then(|id| self.build_mesh(id, key, level.facing.0 as u8)));
                all.iter().map(|level| FULL_DETAIL + level.ideal_distance).zip(meshes).collect()
            }
        }
    }

    fn build_mesh(&self, id: DataId, key: &PartKey, facing: u8) -> Option<Mesh> {
        let mut builder = MeshBuilder::default();
        if let Some(model) = self.or_report(format_args!("model {id}"), self.library.record::<GfxObj>(id)) {
            let materials = self.materials(&model.surfaces, &key.dress);
            for face in model.drawing.iter().flat_map(|mesh| &mesh.polygons).flat_map(Face::of) {
                if let Some(Some(material)) = materials.get(face.surface)
                    && (material.textured || !key.is_shell)
                {
                    builder.add_face(&face, &model.vertices, material);
                }
            }
        } else {
            builder.add_cube(&self.placeholder_material()?);
        }
        self.or_report(format_args!("model {id}"), builder.finish(self, facing))?
    }
}
