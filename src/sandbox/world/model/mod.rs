//! Models: a mesh for each part, and the setup that joins them.

mod motions;
mod rig;

use std::collections::BTreeMap;

use glam::{Affine3A, Vec3};
use serde::Deserialize;

use self::motions::add_motion_table;
use self::rig::{Bone, Clip, Rig, Side};
use super::WorldError;
use super::catalog::{Catalog, Type};
use super::description::{Colour, Description, find};
use super::mesh::{self, Face, Holes, MIRROR, Shape, UNSET, extent, sphere_around};
use crate::codec::DataId;
use crate::dat::{AnimationFrame, Attachment, Cylinder, DegradeInfo, DegradeLevel, Facing, Light, Setup};
use crate::space::{Frame, Sphere};

const DEFAULT_PLACEMENT: u32 = 0;

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Model {
    /// Its first part, which does not move.
    pub shapes: Vec<Shape>,
    details: Vec<Detail>,
    bones: Vec<Bone>,
    pub clips: BTreeMap<String, Clip>,
    /// The clip that it starts in. With one, its clips make a motion table.
    pub rests: Option<String>,
    /// A clip that plays for ever, in place of a motion table.
    idle: Option<String>,
    /// What bodies collide with, unless it has solid shapes: a radius and a height.
    cylinder: Option<[f32; 2]>,
    /// Or the heights of spheres' centres, each with its radius.
    spheres: Vec<[f32; 2]>,
    height: Option<f32>,
    /// How far it can step up and down.
    step: [f32; 2],
    /// By holding location.
    grips: BTreeMap<u32, Grip>,
    light: Option<Lamp>,
    script: Option<String>,
    sounds: Option<String>,
    effects: Option<String>,
}

/// What is drawn out to a distance. Past the last, nothing is.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Detail {
    until: f32,
    model: Option<String>,
    #[serde(default)]
    faces_viewer: bool,
}

/// Where it holds things.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Grip {
    bone: String,
    at: Vec3,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Lamp {
    at: Vec3,
    colour: Colour,
    intensity: f32,
    falloff: f32,
}

struct Part {
    mesh: DataId,
    faces: Vec<Face>,
}

impl Model {
    pub fn rig(&self) -> Result<Rig<'_>, WorldError> {
        Rig::new(!self.shapes.is_empty(), &self.bones)
    }

    /// Its setup's. Only a model that bodies pass through, or that is solid by its shapes, has to be built for it.
    pub fn radius(&self, description: &Description) -> Result<f32, WorldError> {
        let built = || Ok(self.add("measured", description, &mut Catalog::new(0)?)?.radius);
        self.collision_radius().map_or_else(built, Ok)
    }

    fn collision_radius(&self) -> Option<f32> {
        let radii = self.spheres.iter().map(|[_, radius]| *radius).chain(self.cylinder.map(|[radius, _]| radius));
        radii.reduce(f32::max)
    }

    pub fn add(&self, name: &str, description: &Description, catalog: &mut Catalog) -> Result<Setup, WorldError> {
        let rig = self.rig()?;
        let parts = self.add_parts(name, &rig, description, catalog)?;
        let pose = match self.rests.as_ref().or(self.idle.as_ref()) {
            Some(clip) => rig.first_pose(find(&self.clips, clip)?),
            None => rig.first_pose(&Clip::default()),
        };
        let mut setup = self.setup(&rig, &parts, pose)?;
        if let Some(clip) = &self.idle {
            let animation = rig.cycle(find(&self.clips, clip)?);
            setup.default_animation = Some(catalog.add(Type::Animation, name, &animation)?);
        }
        if let Some(rests) = &self.rests {
            setup.default_motion_table = Some(add_motion_table(catalog, name, &rig, &self.clips, rests)?);
        }
        let mut id = |kind, name: &Option<String>| name.as_ref().map(|name| catalog.id(kind, name));
        setup.default_script = id(Type::Script, &self.script);
        setup.default_sound_table = id(Type::Sounds, &self.sounds);
        setup.default_script_table = id(Type::Scripts, &self.effects);
        catalog.add(Type::Setup, name, &setup).map(|_| setup)
    }

    fn add_parts(
        &self,
        name: &str,
        rig: &Rig,
        description: &Description,
        catalog: &mut Catalog,
    ) -> Result<Vec<Part>, WorldError> {
        let mut parts = Vec::new();
        for joint in &rig.joints {
            let part = match joint.bone {
                None => {
                    let faces = mesh::faces(&self.shapes, description, catalog)?;
                    let degrade = self.add_details(name, catalog)?;
                    Part {
                        mesh: catalog.add(Type::Mesh, name, &mesh::gfx_obj(&faces, &Holes::default(), degrade))?,
                        faces,
                    }
                }
                Some(Bone { model: Some(model), .. }) => {
                    let faces = mesh::faces(&find(&description.models, model)?.shapes, description, catalog)?;
                    Part { mesh: catalog.id(Type::Mesh, model), faces }
                }
                Some(bone) => {
                    let side = Affine3A::from_scale(if joint.side == Some(Side::Left) { MIRROR } else { Vec3::ONE });
                    let faces = mesh::faces(&bone.shapes, description, catalog)?;
                    let faces: Vec<Face> = faces.into_iter().map(|face| face.moved(&side)).collect();
                    let mesh = mesh::gfx_obj(&faces, &Holes::default(), None);
                    Part { mesh: catalog.add(Type::Mesh, &format!("{name} {}", joint.name), &mesh)?, faces }
                }
            };
            parts.push(part);
        }
        Ok(parts)
    }

    fn add_details(&self, name: &str, catalog: &mut Catalog) -> Result<Option<DataId>, WorldError> {
        if self.details.is_empty() {
            return Ok(None);
        }
        let level = |model, facing, until: f32| DegradeLevel {
            model,
            facing,
            min_distance: until / 2.0,
            ideal_distance: until,
            max_distance: (until * 2.0).min(f32::MAX),
        };
        let shown = self.details.iter().map(|detail| {
            let model = catalog.id(Type::Mesh, detail.model.as_deref().unwrap_or(name));
            level(Some(model), if detail.faces_viewer { Facing::VIEWER } else { Facing::FIXED }, detail.until)
        });
        let levels = shown.chain([level(None, Facing::FIXED, f32::MAX)]).collect();
        catalog.add(Type::Degrade, name, &DegradeInfo { levels }).map(Some)
    }

    fn setup(&self, rig: &Rig, parts: &[Part], pose: Vec<Frame>) -> Result<Setup, WorldError> {
        let posed = parts.iter().zip(&pose);
        let points: Vec<Vec3> = posed
            .flat_map(|(part, frame)| part.faces.iter().flat_map(Face::points).map(|at| frame.to_parent(at)))
            .collect();
        let bounds = sphere_around(points.iter().copied());
        let grips = self.grips.iter().map(|(&location, grip)| {
            rig.part(&grip.bone).map(|part| (location, Attachment { part: part.into(), frame: Frame::at(grip.at) }))
        });
        let light = self.light.as_ref().map(|&Lamp { at, colour, intensity, falloff }| {
            (0, Light { frame: Frame::at(at), color: colour.into(), intensity, falloff, cone_angle: UNSET })
        });
        let parents = rig.joints.iter().map(|joint| joint.parent.map_or(u32::MAX, u32::from));
        Ok(Setup {
            free_heading: self.rests.is_some(),
            has_physics_bsp: parts.iter().flat_map(|part| &part.faces).any(|face| face.solid),
            parts: parts.iter().map(|part| part.mesh).collect(),
            parents: if self.bones.is_empty() { Vec::new() } else { parents.collect() },
            holding_locations: grips.collect::<Result<_, _>>()?,
            cylinders: self
                .cylinder
                .iter()
                .map(|&[radius, height]| Cylinder { base: Vec3::ZERO, radius, height })
                .collect(),
            spheres: self.spheres.iter().map(|&[height, radius]| Sphere { center: Vec3::Z * height, radius }).collect(),
            height: self.height.unwrap_or(extent(points.iter().copied()).1.z),
            radius: self.collision_radius().unwrap_or(bounds.radius),
            step_up: self.step[0],
            step_down: self.step[1],
            sorting_sphere: bounds,
            selection_sphere: bounds,
            lights: light.into_iter().collect(),
            placements: [(DEFAULT_PLACEMENT, AnimationFrame { parts: pose, ..AnimationFrame::default() })].into(),
            ..Setup::default()
        })
    }
}
