//! Padding for the portal, high-resolution and language files: copies of the sandbox's records, and plain textures.

use std::collections::BTreeMap;
use std::io::{Seek, Write};

use serde::Deserialize;

use super::{Budget, Output, Own, Records, footprint};
use crate::codec::{self, DataId};
use crate::dat::{self, DatFile, Environment, GfxObj, PixelFormat, Record, Spell, SpellTable, StringTable, Texture};
use crate::sandbox::world::WorldError;
use crate::sandbox::world::art::{self, Format};
use crate::sandbox::world::catalog::Type;
use crate::sandbox::world::noise::Noise;

const SIDES: [usize; 5] = [32, 64, 128, 256, 512];
/// The original has images of this size, which is no power of two.
const ODD_HEIGHT: u32 = 189;
/// Where the high-resolution file's padding starts, clear of the portal file's images.
const FIRST_HIGH_RES: u32 = 0x0601_0000;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Portal {
    pub records: u64,
    bytes: u64,
    counts: BTreeMap<Type, u64>,
    images: BTreeMap<Format, u64>,
    vertices_and_polygons: i64,
    cell_shapes: i64,
    spells: u32,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct HighRes {
    bytes: u64,
    images: BTreeMap<Format, u64>,
}

fn read<T: Record>(stored: &[u8]) -> Result<T, WorldError> {
    Ok(codec::decode::<(DataId, T)>(stored)?.0.1)
}

/// Ids of a type that the sandbox's own records, which are numbered from 1, leave free.
fn ids_after(kind: Type, taken: usize) -> impl Iterator<Item = DataId> {
    ((kind as u32) << 24 | (taken as u32 + 1)..).map(DataId)
}

impl Portal {
    pub fn enlarge_spell_table(&self, records: &mut Records) -> Result<(), WorldError> {
        let mut table: SpellTable = read(&records[&SpellTable::ID])?;
        let own: Vec<Spell> = table.spells.values().cloned().collect();
        let free = (1..).filter(|&id| own.iter().all(|spell| spell.id != id));
        for (id, spell) in free.zip(own.iter().cycle()).take((self.spells as usize).saturating_sub(own.len())) {
            table.spells.insert(id, Spell { id, name: format!("{} {id}", spell.name), ..spell.clone() });
        }
        records.insert(SpellTable::ID, dat::encode(SpellTable::ID, &table)?);
        Ok(())
    }

    pub fn pad<W: Write + Seek>(&self, own: &Own, output: &mut Output<W>) -> Result<(), WorldError> {
        for (&kind, &count) in &self.counts {
            self.copy_up_to(own, kind, count, output)?;
        }
        let own_images = own.of_type(DatFile::Portal, Type::Image).count() as u64;
        let own_strings = own.of_type(DatFile::Portal, Type::String).count() as u64;
        // What is left stands for the kinds that the client does not read.
        let rest = (self.records + own_images + own_strings)
            .saturating_sub(output.records + self.images.values().sum::<u64>());
        self.copy_up_to(own, Type::String, rest, output)?;
        let taken = own_images as usize + own.records(DatFile::HighRes).len();
        pad_images(own, DatFile::Portal, &self.images, self.bytes, ids_after(Type::Image, taken), output)
    }

    fn copy_up_to<W: Write + Seek>(
        &self,
        own: &Own,
        kind: Type,
        count: u64,
        output: &mut Output<W>,
    ) -> Result<(), WorldError> {
        let weigh = |stored: &[u8]| -> Result<usize, WorldError> {
            Ok(match kind {
                Type::Mesh => {
                    let GfxObj { vertices, drawing, .. } = read(stored)?;
                    vertices.len() + drawing.map_or(0, |mesh| mesh.polygons.len())
                }
                Type::Environment => read::<Environment>(stored)?.shapes.len(),
                _ => 0,
            })
        };
        let total = match kind {
            Type::Mesh => self.vertices_and_polygons,
            Type::Environment => self.cell_shapes,
            _ => 0,
        };
        let own = own.of_type(DatFile::Portal, kind).map(|stored| Ok((weigh(stored)? as i64, stored)));
        let mut own: Vec<(i64, &[u8])> = own.collect::<Result<_, WorldError>>()?;
        own.sort_by_key(|(weight, _)| *weight);
        let missing = count.saturating_sub(own.len() as u64);
        let mut budget = Budget::new(missing, total - own.iter().map(|(weight, _)| weight).sum::<i64>());
        for id in ids_after(kind, own.len()).take(missing as usize) {
            let original: &&[u8] = budget.pick(&own);
            output.add_copy(id, original)?;
        }
        Ok(())
    }
}

impl HighRes {
    pub fn records(&self) -> u64 {
        self.images.values().sum::<u64>() + 1
    }

    pub fn pad<W: Write + Seek>(&self, own: &Own, output: &mut Output<W>) -> Result<(), WorldError> {
        pad_images(own, DatFile::HighRes, &self.images, self.bytes, (FIRST_HIGH_RES..).map(DataId), output)
    }
}

/// Adds images in each format up to its count, in such sizes that the file comes to `bytes`.
fn pad_images<W: Write + Seek>(
    own: &Own,
    file: DatFile,
    counts: &BTreeMap<Format, u64>,
    bytes: u64,
    ids: impl Iterator<Item = DataId>,
    output: &mut Output<W>,
) -> Result<(), WorldError> {
    let images: Vec<Texture> = own.of_type(file, Type::Image).map(read).collect::<Result<_, _>>()?;
    let (noise, mut samples, mut wanted) = (Noise::new(), Vec::new(), Vec::new());
    for (&format, &count) in counts {
        let (stored_as, sizes) = sizes_of(format, &noise, own.palette)?;
        let missing = (count as usize).saturating_sub(images.iter().filter(|image| image.format == stored_as).count());
        wanted.extend(std::iter::repeat_n(samples.len(), missing));
        samples.push(sizes);
    }
    let mut budget = Budget::new(wanted.len() as u64, bytes as i64 - output.bytes as i64);
    budget.random.shuffle(&mut wanted);
    Ok(ids.zip(wanted).try_for_each(|(id, format)| output.add_copy(id, budget.pick(&samples[format]).as_slice()))?)
}

/// Stored images with their footprints, smallest first.
type Sizes = Vec<(i64, Vec<u8>)>;

fn sizes_of(format: Format, noise: &Noise, palette: DataId) -> Result<(PixelFormat, Sizes), WorldError> {
    let mut images =
        SIDES.into_iter().map(|side| art::sample(format, side, noise, palette)).collect::<Result<Vec<_>, _>>()?;
    if let (Format::A8r8g8b8, Some(largest)) = (format, images.last().cloned()) {
        let data = largest.data[..(4 * largest.width * ODD_HEIGHT) as usize].to_vec();
        images.insert(SIDES.len() - 1, Texture { height: ODD_HEIGHT, data, ..largest });
    }
    let stored = images
        .iter()
        .map(|image| dat::encode(DataId(FIRST_HIGH_RES), image).map(|bytes| (footprint(&bytes) as i64, bytes)));
    Ok((images[0].format, stored.collect::<Result<_, _>>()?))
}

pub fn pad_strings<W: Write + Seek>(own: &Own, records: u64, output: &mut Output<W>) -> Result<(), WorldError> {
    let mut table: StringTable = read(&own.records(DatFile::Language)[&StringTable::TITLES])?;
    // About 8 KB each.
    table.strings = (1..220).zip(table.strings.values().cycle().cloned()).collect();
    let mut ids = (StringTable::TITLES.0 + 1..).take(records.saturating_sub(output.records) as usize);
    Ok(ids.try_for_each(|id| output.add(DataId(id), &table))?)
}
