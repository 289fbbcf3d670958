//! Turns the described inhabitants into the ids and positions that a server sends.

use std::collections::BTreeMap;

use glam::{Vec2, Vec3};
use serde::Deserialize;

use super::WorldError;
use super::art::{BASE_PALETTE, ICON, SLOT_COLOURS};
use super::catalog::{Catalog, Type};
use super::description::{Description, find, one};
use super::land::Island;
use super::population::{Behaviour, Interior, Look, Population, Role, Spawn};
use super::rules::{Calling, Rules, Stock};
use super::site::Lot;
use crate::codec::{Appearance, PackedId, PaletteSwap, PartSwap, TextureSwap};
use crate::space::{CellId, Frame, Position, heading_of, rotation_to_heading};

/// The longest leg of a route, in metres. Over so short a way the ground is as good as straight.
const STRIDE: f32 = 2.0;
/// How far above the ground a body is put, so that rounding never starts it underneath.
const CLEARANCE: f32 = 0.005;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Cast {
    start: String,
    start_time: f64,
    pub player: Costume,
    places: BTreeMap<String, Spot>,
    objects: Vec<Member>,
}

#[derive(Clone, Deserialize)]
#[serde(deny_unknown_fields)]
struct Spot {
    site: Option<String>,
    at: Vec2,
    #[serde(default)]
    heading: f32,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Costume {
    pub model: String,
    #[serde(default = "one")]
    scale: f32,
    icon: Option<String>,
    /// Models that take the place of bones' own.
    #[serde(default)]
    parts: BTreeMap<String, String>,
    /// Materials that take the place of others.
    #[serde(default)]
    materials: BTreeMap<String, String>,
    /// Dyes, by the material that they recolour.
    #[serde(default)]
    dyes: BTreeMap<String, String>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Member {
    name: String,
    look: Costume,
    wields: Option<Costume>,
    spot: Spot,
    role: Part,
    calling: Option<Calling>,
}

/// Further points are in the same site as the member's own spot.
#[derive(Deserialize)]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
enum Part {
    Fixture,
    Door,
    Lifestone,
    Chest(Stock),
    /// The name of the place that it leads to.
    Portal(String),
    Stand,
    Wander(Vec<Vec2>),
    Chase(f32),
    Teleport {
        seconds: f32,
        to: Vec<Vec2>,
    },
}

/// What has been built, for the cast to stand in and wear.
pub struct Stage<'a> {
    pub description: &'a Description,
    pub island: &'a Island,
    pub lots: &'a BTreeMap<String, Lot<'a>>,
}

impl Stage<'_> {
    fn position(&self, spot: &Spot) -> Result<Position, WorldError> {
        let mut position = match &spot.site {
            Some(site) => find(self.lots, site)?.position(spot.at, spot.heading, self.island)?,
            None => {
                let frame = Frame { origin: spot.at.extend(0.0), rotation: rotation_to_heading(spot.heading) };
                self.island.drop(self.island.origin(), frame)?
            }
        };
        position.frame.origin += Vec3::Z * CLEARANCE;
        Ok(position)
    }

    fn interiors(&self) -> BTreeMap<CellId, Interior> {
        let cells = self.lots.values().flat_map(|lot| &lot.cells);
        cells
            .map(|cell| {
                let visible = cell.visible_cells.iter().map(|&index| cell.id.landblock().cell(index)).collect();
                (cell.id, Interior { visible, seen_outside: cell.seen_outside })
            })
            .collect()
    }

    fn route(&self, home: &Spot, corners: &[Vec2]) -> Result<Vec<Position>, WorldError> {
        let corners = [&[home.at], corners, &[home.at]].concat();
        let leg = |ends: &[Vec2]| {
            let (from, way) = (ends[0], ends[1] - ends[0]);
            let (strides, heading) = ((way.length() / STRIDE).ceil(), heading_of(way.extend(0.0)));
            (0..strides as u32).map(move |n| Spot { at: from + way * n as f32 / strides, heading, ..home.clone() })
        };
        corners.windows(2).flat_map(leg).map(|spot| self.position(&spot)).collect()
    }
}

impl Cast {
    pub fn places(&self, stage: &Stage) -> Result<BTreeMap<String, Position>, WorldError> {
        self.places.iter().map(|(name, spot)| Ok((name.clone(), stage.position(spot)?))).collect()
    }

    pub fn populate(
        &self,
        stage: &Stage,
        places: BTreeMap<String, Position>,
        rules: Rules,
        catalog: &mut Catalog,
    ) -> Result<Population, WorldError> {
        let mut objects = Vec::new();
        for member in &self.objects {
            member.stock().into_iter().try_for_each(|stock| rules.lore.check(stock))?;
            objects.push(Spawn {
                name: member.name.clone(),
                look: member.look.look(stage, catalog)?,
                position: stage.position(&member.spot)?,
                role: member.role(&places, stage, catalog)?,
            });
        }
        let (start, player) = (*find(&places, &self.start)?, self.player.look(stage, catalog)?);
        Ok(Population {
            start,
            start_time: self.start_time,
            rules: rules.into(),
            player,
            objects,
            places,
            interiors: stage.interiors(),
        })
    }
}

impl Member {
    fn stock(&self) -> Option<&Stock> {
        match (&self.role, &self.calling) {
            (Part::Chest(stock), _) => Some(stock),
            (_, Some(Calling::Foe(prowess))) => Some(&prowess.loot),
            (_, Some(Calling::Vendor(shop))) => Some(&shop.wares),
            _ => None,
        }
    }

    fn role(
        &self,
        places: &BTreeMap<String, Position>,
        stage: &Stage,
        catalog: &mut Catalog,
    ) -> Result<Role, WorldError> {
        let behaviour = match &self.role {
            Part::Fixture => return Ok(Role::Fixture),
            Part::Door => return Ok(Role::Door),
            Part::Lifestone => return Ok(Role::Lifestone),
            Part::Chest(stock) => return Ok(Role::Chest(stock.clone())),
            Part::Portal(place) => return Ok(Role::Portal { destination: *find(places, place)? }),
            Part::Stand => Behaviour::Stand,
            Part::Wander(corners) => Behaviour::Wander { route: stage.route(&self.spot, corners)? },
            &Part::Chase(range) => Behaviour::Chase { range },
            Part::Teleport { seconds, to } => {
                let spots =
                    [&self.spot.at].into_iter().chain(to).map(|&at| stage.position(&Spot { at, ..self.spot.clone() }));
                Behaviour::Teleport { spots: spots.collect::<Result<_, _>>()?, seconds: *seconds }
            }
        };
        let clips = &find(&stage.description.models, &self.look.model)?.clips;
        let speed = |name: &str| {
            let velocity = clips.get(name).and_then(|clip| clip.velocity.or(clip.travel));
            velocity.map_or(0.0, Vec3::length) * self.look.scale
        };
        let wields = self.wields.as_ref().map(|item| item.look(stage, catalog)).transpose()?;
        Ok(Role::Creature {
            behaviour,
            walk_speed: speed("walk"),
            run_speed: speed("run"),
            wields,
            calling: self.calling.clone(),
        })
    }
}

impl Costume {
    fn look(&self, stage: &Stage, catalog: &mut Catalog) -> Result<Look, WorldError> {
        let description = stage.description;
        let model = find(&description.models, &self.model)?;
        let rig = model.rig()?;
        let mut appearance = Appearance::default();
        for (bone, model) in &self.parts {
            appearance.parts.push(PartSwap { part: rig.part(bone)?, model: PackedId(catalog.id(Type::Mesh, model)) });
        }
        for (old, new) in &self.materials {
            let [old, new] = [old, new].map(|material| PackedId(catalog.id(Type::Texture, material)));
            appearance.textures.extend((0..rig.joints.len() as u8).map(|part| TextureSwap { part, old, new }));
        }
        for (material, dye) in &self.dyes {
            let slot = find(&description.materials, material)?.slot;
            let slot = slot.ok_or_else(|| WorldError::Invalid(format!("{material:?} has no slot to dye")))?;
            let (palette, length) = (PackedId(catalog.id(Type::Palette, dye)), (SLOT_COLOURS / 8) as u8);
            appearance.palettes.push(PaletteSwap { palette, offset: slot as u8 * length, length });
            appearance.base_palette = PackedId(catalog.id(Type::Palette, BASE_PALETTE));
        }
        Ok(Look {
            setup: catalog.id(Type::Setup, &self.model),
            motion_table: model.rests.as_ref().map(|_| catalog.id(Type::Motions, &self.model)),
            appearance,
            scale: self.scale,
            radius: model.radius(description)?,
            icon: catalog.id(Type::Image, &format!("{ICON}{}", self.icon.as_deref().unwrap_or("person"))),
        })
    }
}
