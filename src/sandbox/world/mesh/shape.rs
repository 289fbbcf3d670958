//! The few primitives that every model is made of.

use std::f32::consts::{PI, TAU};

use glam::{Affine3A, EulerRot, Quat, Vec2, Vec3, Vec3Swizzles};
use serde::Deserialize;

use super::face::{Corner, Face, Finish};
use crate::sandbox::world::WorldError;
use crate::sandbox::world::art::{Blend, Material};
use crate::sandbox::world::catalog::{Catalog, Type};
use crate::sandbox::world::description::{Description, Repeat, find, one};

/// Rings of a lathe that meet at a sharper angle than this cosine keep their edge.
const CREASE: f32 = 0.45;
pub const MIRROR: Vec3 = Vec3::new(-1.0, 1.0, 1.0);

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Shape {
    #[serde(flatten)]
    form: Form,
    /// Without one it is not drawn.
    material: Option<String>,
    #[serde(default)]
    solid: bool,
    /// Around a lathe or a ball.
    sides: Option<u16>,
    /// How far its corners stray, in metres.
    #[serde(default)]
    rough: f32,
    /// Shades each face of a lathe or a ball as one plane.
    #[serde(default)]
    flat: bool,
    /// Stretches a lathe's texture over it once.
    #[serde(default)]
    fit: bool,
    #[serde(default = "one")]
    scale: f32,
    stretch: Option<Vec3>,
    /// Degrees about X, then Y, then Z.
    #[serde(default)]
    turn: Vec3,
    #[serde(default)]
    at: Vec3,
    #[serde(default)]
    repeat: Repeat,
    /// Adds its reflection in x = 0.
    #[serde(default)]
    mirror: bool,
}

#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
enum Form {
    /// Its size, about its centre.
    Box(Vec3),
    /// A convex outline in X and Z, and its depth along Y.
    Prism(Vec<Vec2>, f32),
    /// Radii and heights, spun about Z. Listed upwards it faces out.
    Lathe(Vec<Vec2>),
    /// Its radii.
    Ball(Vec3),
    /// An upright rectangle about its centre, facing +Y, that shows its whole texture.
    Card(Vec2),
    /// The shapes of another model.
    Use(String),
}

pub fn finish(material: &str, description: &Description, catalog: &mut Catalog) -> Result<Finish, WorldError> {
    let &Material { metres, two_sided, .. } = find(&description.materials, material)?;
    Ok(Finish { surface: catalog.id(Type::Surface, material), metres: Some(metres), two_sided })
}

pub fn faces(shapes: &[Shape], description: &Description, catalog: &mut Catalog) -> Result<Vec<Face>, WorldError> {
    let mut all = Vec::new();
    for shape in shapes {
        let start = all.len();
        let faces = shape.faces(description, catalog)?;
        for transform in shape.transforms() {
            let copy = faces.iter().map(|face| face.clone().moved(&transform));
            all.extend(
                copy.map(
                    |face| if matches!(shape.form, Form::Box(_) | Form::Prism(..)) { face.papered() } else { face },
                ),
            );
        }
        if shape.mirror {
            all.extend_from_within(start..);
            let reflections = (start + all.len()) / 2;
            all[reflections..].iter_mut().for_each(|face| *face = face.clone().moved(&Affine3A::from_scale(MIRROR)));
        }
    }
    Ok(all)
}

impl Shape {
    fn transforms(&self) -> impl Iterator<Item = Affine3A> {
        let [x, y, z] = self.turn.to_array().map(f32::to_radians);
        let rotation = Quat::from_euler(EulerRot::ZYX, z, y, x);
        self.repeat.copies().map(move |(frame, scale)| {
            let scale = self.stretch.unwrap_or(Vec3::ONE) * self.scale * scale;
            frame.to_affine() * Affine3A::from_scale_rotation_translation(scale, rotation, self.at)
        })
    }

    fn faces(&self, description: &Description, catalog: &mut Catalog) -> Result<Vec<Face>, WorldError> {
        let mut finish = self.material.as_deref().map(|name| finish(name, description, catalog)).transpose()?;
        if let Some(finish) = finish.as_mut().filter(|_| self.fit || matches!(self.form, Form::Card(_))) {
            finish.metres = None;
        }
        let (sides, metres) = (self.sides.unwrap_or(8), finish.and_then(|finish| finish.metres));
        let mut faces = match &self.form {
            Form::Use(model) => return faces(&find(&description.models, model)?.shapes, description, catalog),
            Form::Box(size) => prism(&rectangle(size.xz()), size.y),
            Form::Prism(outline, depth) => prism(outline, *depth),
            Form::Lathe(profile) => lathe(profile, sides, metres),
            Form::Ball(radii) => ball(*radii, sides, metres),
            Form::Card(size) => {
                let material = self.material.as_ref().and_then(|name| description.materials.get(name));
                vec![card(*size, material.is_some_and(|material| material.blend == Blend::Cutout))]
            }
        };
        if self.rough > 0.0 {
            faces = faces.iter().flat_map(|face| roughened(face, self.rough)).collect();
        }
        let dress = |face: Face| Face { finish, solid: self.solid, ..if self.flat { face.flattened() } else { face } };
        Ok(faces.into_iter().map(dress).collect())
    }
}

fn rectangle(size: Vec2) -> [Vec2; 4] {
    [(-0.5, -0.5), (-0.5, 0.5), (0.5, 0.5), (0.5, -0.5)].map(|corner| Vec2::from(corner) * size)
}

/// Plants are lit like the ground that they grow from, or half of their cards would be dark.
fn card(size: Vec2, is_plant: bool) -> Face {
    let mut face = Face::through(rectangle(size).map(|at| Vec3::new(at.x, 0.0, at.y)));
    for corner in &mut face.corners {
        corner.uv = 0.5 - corner.position.xz() / size;
        corner.normal = if is_plant { Vec3::Z } else { corner.normal };
    }
    face
}

fn prism(outline: &[Vec2], depth: f32) -> Vec<Face> {
    let place = |at: Vec2, end: f32| Vec3::new(at.x, end * depth / 2.0, at.y);
    let centre = place(outline.iter().sum::<Vec2>() / outline.len() as f32, 0.0);
    let ends = [-1.0, 1.0].map(|end| Face::through(outline.iter().map(|&at| place(at, end))));
    let edges = outline.iter().zip(outline.iter().cycle().skip(1));
    let sides = edges.map(|(&a, &b)| Face::through([place(a, -1.0), place(a, 1.0), place(b, 1.0), place(b, -1.0)]));
    sides.chain(ends).map(|face| if face.plane().distance(centre) > 0.0 { face.reversed() } else { face }).collect()
}

fn ball(radii: Vec3, sides: u16, metres: Option<f32>) -> Vec<Face> {
    let (bands, size) = (sides / 2 + 1, radii.max_element());
    let ring = |band| Vec2::from_angle(PI * (f32::from(band) / f32::from(bands) - 0.5)) * size;
    let profile: Vec<Vec2> = (0..=bands).map(ring).collect();
    lathe(&profile, sides, metres).into_iter().map(|face| face.moved(&Affine3A::from_scale(radii / size))).collect()
}

fn lathe(profile: &[Vec2], sides: u16, metres: Option<f32>) -> Vec<Face> {
    let normals: Vec<Vec2> = profile.windows(2).map(|band| -(band[1] - band[0]).perp().normalize()).collect();
    let distance_to = |ring: usize| profile[..=ring].windows(2).map(|band| band[0].distance(band[1])).sum::<f32>();
    let girth = TAU * profile.iter().fold(0.0, |widest, ring| ring.x.max(widest));
    let laps = metres.map_or(1.0, |metres| (girth / metres).round().max(1.0));
    let v_length = metres.unwrap_or(distance_to(normals.len()));
    let mut faces = Vec::new();
    for (band, &normal) in normals.iter().enumerate() {
        let rings = [(band, band.wrapping_sub(1)), (band + 1, band + 1)].map(|(ring, neighbour)| {
            let smooth = normals.get(neighbour).filter(|other| other.dot(normal) > CREASE);
            (profile[ring], (normal + smooth.unwrap_or(&normal)).normalize(), 1.0 - distance_to(ring) / v_length)
        });
        let corner = |(ring, side): (usize, u16)| {
            let (at, normal, v) = rings[ring];
            let outwards = Vec2::from_angle(TAU * f32::from(side % sides) / f32::from(sides));
            let radius = if at.x < 1e-4 { 0.0 } else { at.x };
            Corner {
                position: (outwards * radius).extend(at.y),
                normal: (outwards * normal.x).extend(normal.y),
                uv: Vec2::new(laps * f32::from(side) / f32::from(sides), v),
            }
        };
        for side in 0..sides {
            let mut corners = Vec::from([(0, side), (0, side + 1), (1, side + 1), (1, side)].map(corner));
            corners.dedup_by(|a, b| a.position == b.position);
            faces.push(Face { corners, finish: None, solid: false });
        }
    }
    faces
}

/// Triangles, since a strayed quad is no longer flat. Corners stray by their position alone, so neighbours stay joined.
fn roughened(face: &Face, metres: f32) -> impl Iterator<Item = Face> {
    let stray = move |mut corner: Corner| {
        let phase = corner.position.dot(Vec3::new(12.9, 7.3, 9.1));
        corner.position += Vec3::new(phase, phase * 1.7 + 2.0, phase * 2.3 + 4.0).map(f32::sin) * metres;
        corner
    };
    let triangle = move |pair: &[Corner]| [face.corners[0], pair[0], pair[1]].map(stray).into();
    face.corners[1..].windows(2).map(move |pair| Face { corners: triangle(pair), ..*face })
}
