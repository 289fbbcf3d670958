//! The sounds of the land. Each kind of scenery has its own, and is heard by its share of the ground nearby.

use fastrand::Rng;
use glam::{IVec2, Vec2, Vec3};

use super::ear::Source;
use super::sound::Sound;
use super::voices::Voices;
use crate::content::World;
use crate::dat::{AmbientSound, Region};
use crate::space::{CELL_SIZE, CellId, Position, heading_of, rotation_to_heading};

/// A point of the land's grid counts in full within the first distance, and then by the inverse square. In metres.
const NEAR: f32 = 20.0;
const FAR: f32 = 120.0;
/// A sound may come from this much nearer or farther than a point, in metres.
const LEEWAY: f32 = NEAR / 2.0;
/// The point underfoot is in no direction: its sounds come from any, at these distances.
const UNDERFOOT: Band = Band { from: 4.0, to: LEEWAY };
const SECTORS: usize = 8;
const SECTOR_DEGREES: f32 = 360.0 / SECTORS as f32;
/// A steady sound whose volume, with its share, is less than this is not played.
const QUIETEST: f32 = 0.03;
/// In seconds.
const SHORTEST_INTERVAL: f32 = 0.1;
/// How long the outdoors takes to die away behind a wall, in seconds.
const FADE: f32 = 0.5;

/// A range of distances.
#[derive(Clone, Copy)]
struct Band {
    from: f32,
    to: f32,
}

/// Where one kind of scenery lies around the listener.
#[derive(Clone, Copy, Default)]
struct Extent {
    share: f32,
    /// Clockwise from north.
    sectors: [Option<Band>; SECTORS],
}

impl Extent {
    fn add(&mut self, offset: Vec2) {
        let distance = offset.length();
        self.share += (NEAR / distance).powi(2).min(1.0);
        let (sectors, band) = if distance * distance < NEAR * LEEWAY {
            (&mut self.sectors[..], UNDERFOOT)
        } else {
            let sector = (heading_of(offset.extend(0.0)) / SECTOR_DEGREES).round() as usize % SECTORS;
            (&mut self.sectors[sector..=sector], Band { from: distance - LEEWAY, to: distance + LEEWAY })
        };
        for sector in sectors {
            let known = sector.unwrap_or(band);
            *sector = Some(Band { from: known.from.min(band.from), to: known.to.max(band.to) });
        }
    }

    /// An offset from the listener, more often near than far.
    fn spot(&self, random: &mut Rng) -> Option<Vec3> {
        let mut bands = self.sectors.iter().enumerate().filter_map(|(sector, band)| Some((sector, (*band)?)));
        let (sector, Band { from, to }) = bands.nth(random.usize(..bands.clone().count().max(1)))?;
        let heading = (sector as f32 + (random.f32() - 0.5) / 2.0) * SECTOR_DEGREES;
        Some(rotation_to_heading(heading) * Vec3::Y * (from + (to - from) * random.f32().powi(2)))
    }
}

pub(super) struct Ambience {
    /// Both are by the index of the region's ambience.
    extents: Vec<Extent>,
    /// The seconds until each sound's next turn.
    timers: Vec<Vec<f32>>,
    open_air: f32,
}

impl Ambience {
    pub fn new(region: &Region) -> Self {
        let timers: Vec<_> = kinds(region).iter().map(|kind| vec![0.0; kind.sounds.len()]).collect();
        Self { extents: vec![Extent::default(); timers.len()], timers, open_air: 0.0 }
    }

    /// From 0 to 1.
    pub fn share(&self, index: usize) -> f32 {
        self.extents[index].share
    }

    /// How much is heard of the outdoors, from 0 to 1.
    pub fn open_air(&self) -> f32 {
        self.open_air
    }

    pub fn fade(&mut self, in_open_air: bool, seconds: f32) {
        self.open_air = (self.open_air + if in_open_air { seconds } else { -seconds } / FADE).clamp(0.0, 1.0);
    }

    pub fn survey(&mut self, region: &Region, world: &World, ear: &Position) {
        self.extents.fill(Extent::default());
        let Some(ear) = ear.to_outdoors() else { return };
        let reach = (FAR / CELL_SIZE) as i32;
        for step in (-reach..=reach).flat_map(|x| (-reach..=reach).map(move |y| IVec2::new(x, y))) {
            let offset = (ear.cell.local_coords() + step).as_vec2() * CELL_SIZE - ear.frame.origin.truncate();
            let index = ambience_at(region, world, ear.cell.coords() + step).filter(|_| offset.length() <= FAR);
            if let Some(extent) = index.and_then(|index| self.extents.get_mut(index)) {
                extent.add(offset);
            }
        }
        let total: f32 = self.extents.iter().map(|extent| extent.share).sum();
        self.extents.iter_mut().for_each(|extent| extent.share /= total.max(f32::MIN_POSITIVE));
    }

    /// Nothing loops: a steady sound is started again at its interval, and its wave is made to overlap itself.
    pub fn play(&mut self, region: &Region, ear: &Position, seconds: f32, random: &mut Rng, voices: &mut Voices) {
        for (index, (kind, timers)) in kinds(region).iter().zip(&mut self.timers).enumerate() {
            let extent = &self.extents[index];
            for (&AmbientSound { sound, volume, chance, min_interval, max_interval }, timer) in
                kind.sounds.iter().zip(timers)
            {
                *timer = (*timer - seconds).max(-SHORTEST_INTERVAL);
                let steady = chance == 0.0;
                let heard = if steady { volume * extent.share >= QUIETEST } else { extent.share > 0.0 };
                if *timer > 0.0 || !heard || self.open_air == 0.0 {
                    continue;
                }
                let spread = if steady { 0.0 } else { (max_interval - min_interval) * random.f32() };
                *timer += (min_interval + spread).max(SHORTEST_INTERVAL);
                let sound = Sound::Key { table: kind.sound_table, key: sound, volume: Some(volume) };
                if steady {
                    voices.ask(Source::Land(index), sound);
                } else if let Some(offset) = extent.spot(random).filter(|_| random.f32() < chance * extent.share) {
                    let spot = Position::new(ear.cell, ear.frame.origin + offset, ear.frame.rotation);
                    voices.ask(Source::Spot(spot), sound);
                }
            }
        }
    }
}

fn kinds(region: &Region) -> &[crate::dat::Ambience] {
    region.ambience.as_ref().map_or(&[], |kinds| &kinds[..])
}

/// By the south-west corner of the cell at these world-wide coordinates.
fn ambience_at(region: &Region, world: &World, coords: IVec2) -> Option<usize> {
    let cell = CellId::at(coords)?;
    let cover = world.get(cell.landblock())?.outdoors.terrain.cover(cell.local_coords());
    region.scene_type(cover.kind(), cover.scene())?.ambience.try_into().ok()
}
