//! The world as `assets/sandbox` states it. Each section's own type lives beside the code that builds it.

use std::collections::BTreeMap;

use glam::{Quat, Vec3};
use serde::Deserialize;

use super::WorldError;
use super::art::{Glyphs, Material};
use super::cast::Cast;
use super::catalog::{Catalog, Type};
use super::land::Land;
use super::model::Model;
use super::plan::Plan;
use super::plan::Style;
use super::region::Planting;
use super::site::Site;
use crate::codec::{NotHex, parse_hex};
use crate::dat::{Color, StaticObject};
use crate::space::{Frame, rotation_to_heading};

macro_rules! assets {
    ($($name:literal),*) => { concat!($(include_str!(concat!("../../../assets/sandbox/", $name, ".toml"))),*) };
}

const TEXT: &str = assets!(
    "materials",
    "scenery",
    "props",
    "buildings",
    "creatures",
    "land",
    "sky",
    "sounds",
    "population",
    "effects",
    "icons",
    "people",
    "magic",
    "rules",
    "tables"
);

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Description {
    pub materials: BTreeMap<String, Material>,
    pub dyes: BTreeMap<String, Vec<Colour>>,
    pub glyphs: Glyphs,
    pub models: BTreeMap<String, Model>,
    pub scenes: BTreeMap<String, Vec<Planting>>,
    pub styles: BTreeMap<String, Style>,
    pub plans: BTreeMap<String, Plan>,
    pub land: Land,
    pub sites: BTreeMap<String, Site>,
    pub village: Village,
    pub population: Cast,
    /// Records that are stated field by field, by kind and then by name.
    pub records: serde_json::Value,
    pub rules: serde_json::Value,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Village {
    pub props: Vec<Prop>,
}

impl Description {
    pub fn built_in() -> Result<Self, WorldError> {
        Ok(toml::from_str(TEXT)?)
    }
}

pub fn find<'a, T>(section: &'a BTreeMap<String, T>, name: &str) -> Result<&'a T, WorldError> {
    section.get(name).ok_or_else(|| WorldError::Invalid(format!("nothing is named {name:?}")))
}

pub fn one() -> f32 {
    1.0
}

/// Red, green and blue, written as six hex digits.
#[derive(Clone, Copy, Deserialize)]
#[serde(try_from = "String")]
pub struct Colour(pub [u8; 3]);

impl TryFrom<String> for Colour {
    type Error = NotHex;

    fn try_from(text: String) -> Result<Self, NotHex> {
        let [_, rgb @ ..] = parse_hex::<u32>(&text)?.to_be_bytes();
        Ok(Self(rgb))
    }
}

impl From<Colour> for Color {
    fn from(Colour([r, g, b]): Colour) -> Self {
        Self { r, g, b, a: 255 }
    }
}

/// Copies of something, each moved, turned about Z by degrees, and scaled once more than the last.
#[derive(Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Repeat {
    count: u16,
    step: Vec3,
    turn: f32,
    scale: f32,
}

impl Default for Repeat {
    fn default() -> Self {
        Self { count: 1, step: Vec3::ZERO, turn: 0.0, scale: 1.0 }
    }
}

impl Repeat {
    pub fn copies(&self) -> impl Iterator<Item = (Frame, f32)> {
        (0..self.count).map(f32::from).map(|n| {
            let rotation = Quat::from_rotation_z((self.turn * n).to_radians());
            (Frame { origin: self.step * n, rotation }, self.scale.powf(n))
        })
    }
}

/// A model that stands somewhere for good.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Prop {
    model: String,
    at: Vec3,
    /// Degrees clockwise from north.
    #[serde(default)]
    heading: f32,
    #[serde(default)]
    repeat: Repeat,
}

/// Every copy of every prop, in the frame that they are described in.
pub fn static_objects(props: &[Prop], catalog: &mut Catalog) -> Vec<StaticObject> {
    let mut objects = Vec::new();
    for prop in props {
        let model = catalog.id(Type::Setup, &prop.model);
        let frame = Frame { origin: prop.at, rotation: rotation_to_heading(prop.heading) };
        objects.extend(prop.repeat.copies().map(|(copy, _)| StaticObject { model, frame: copy.then(&frame) }));
    }
    objects
}
