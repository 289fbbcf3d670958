//! How the choices for a new character look on its body.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

use crate::codec::{Appearance, DataId, PackedId, PaletteSwap, PartSwap, TextureSwap};
use crate::dat::{CharGen, Clothing, Dats, Gender, PaletteSet, Record};
use crate::protocol::Looks;

/// The colours of a body's palette that the server replaces.
const SKIN: Range<u32> = 0..192;
const HAIR: Range<u32> = 192..256;
const EYES: Range<u32> = 256..320;

#[derive(Debug, Clone, PartialEq)]
pub struct Look {
    pub model: DataId,
    pub appearance: Appearance,
}

/// The records that the choices refer to. One that is missing only changes nothing.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Wardrobe {
    clothes: BTreeMap<DataId, Clothing>,
    shades: BTreeMap<DataId, PaletteSet>,
}

impl Wardrobe {
    pub fn new(clothes: BTreeMap<DataId, Clothing>, shades: BTreeMap<DataId, PaletteSet>) -> Self {
        Self { clothes, shades }
    }

    pub fn load(dats: &Dats, creation: &CharGen) -> Self {
        let genders = || creation.heritages.values().flat_map(|heritage| heritage.genders.values());
        let garments = genders().flat_map(|it| [&it.headgear, &it.shirts, &it.trousers, &it.footwear]).flatten();
        let clothes: BTreeMap<_, Clothing> = read_each(dats, garments.map(|garment| garment.clothing));
        let dyes = clothes.values().flat_map(|clothing| clothing.dyes.values()).flat_map(|dye| &dye.palettes);
        let bodies = genders().flat_map(|gender| gender.hair_colors.iter().copied().chain([gender.skin_colors]));
        let shades = read_each(dats, bodies.chain(dyes.map(|dye| dye.palette_set)));
        Self { clothes, shades }
    }

    pub fn clothing(&self, id: DataId) -> Option<&Clothing> {
        self.clothes.get(&id)
    }

    /// A choice that the lists lack is left out.
    pub fn look(&self, gender: &Gender, looks: &Looks) -> Look {
        let [_, _, hat_shade, shirt_shade, trousers_shade, footwear_shade] = looks.shades;
        let outfit = [
            (&gender.headgear, looks.headgear, hat_shade),
            (&gender.trousers, looks.trousers, trousers_shade),
            (&gender.shirts, looks.shirt, shirt_shade),
            (&gender.footwear, looks.footwear, footwear_shade),
        ];
        let Look { model, mut appearance } = self.body(gender, looks);
        for (offered, chosen, shade) in outfit {
            let Some(clothing) = nth(offered, chosen.style).and_then(|it| self.clothing(it.clothing)) else { continue };
            // Some hair styles bring a body of their own, which wears what the usual one does.
            let wearer = if clothing.wearers.contains_key(&model) { model } else { gender.setup };
            self.dress(&mut appearance, wearer, clothing, chosen.colour, shade);
        }
        Look { model, appearance }
    }

    /// Puts on a garment, in one of its dyes.
    pub fn dress(&self, appearance: &mut Appearance, wearer: DataId, clothing: &Clothing, dye: u32, shade: f64) {
        for piece in clothing.wearers.get(&wearer).into_iter().flatten() {
            let part = piece.part as u8;
            appearance.parts.push(PartSwap { part, model: PackedId(piece.model) });
            let swaps =
                piece.textures.iter().map(|it| TextureSwap { part, old: PackedId(it.old), new: PackedId(it.new) });
            appearance.textures.extend(swaps);
        }
        for colour in clothing.dyes.get(&dye).into_iter().flat_map(|dye| &dye.palettes) {
            let ranges = colour.ranges.iter().map(|range| range.offset..range.offset.saturating_add(range.count));
            let palette = self.palette(colour.palette_set, shade);
            appearance.palettes.extend(ranges.filter_map(|range| Some(swap(palette?, range))));
        }
    }

    /// With no clothes.
    pub fn body(&self, gender: &Gender, looks: &Looks) -> Look {
        let hair = nth(&gender.hair_styles, looks.hair_style);
        let bald = hair.is_some_and(|hair| hair.bald);
        let layers = [
            Some(&gender.appearance),
            hair.map(|hair| &hair.appearance),
            nth(&gender.eyes, looks.eyes).map(|eyes| if bald { &eyes.bald_appearance } else { &eyes.appearance }),
            nth(&gender.noses, looks.nose).map(|nose| &nose.appearance),
            nth(&gender.mouths, looks.mouth).map(|mouth| &mouth.appearance),
        ];
        let mut appearance = Appearance { base_palette: PackedId(gender.base_palette), ..Appearance::default() };
        for layer in layers.into_iter().flatten() {
            appearance.palettes.extend(&layer.palettes);
            appearance.textures.extend(&layer.textures);
            appearance.parts.extend(&layer.parts);
        }
        let [skin_shade, hair_shade, ..] = looks.shades;
        let colours = [
            (self.palette(gender.skin_colors, skin_shade), SKIN),
            (nth(&gender.hair_colors, looks.hair_colour).and_then(|&set| self.palette(set, hair_shade)), HAIR),
            (nth(&gender.eye_colors, looks.eye_colour).copied(), EYES),
        ];
        appearance.palettes.extend(colours.into_iter().filter_map(|(palette, range)| Some(swap(palette?, range))));
        Look { model: hair.and_then(|hair| hair.setup).unwrap_or(gender.setup), appearance }
    }

    fn palette(&self, set: DataId, shade: f64) -> Option<DataId> {
        self.shades.get(&set)?.shade(shade)
    }
}

fn read_each<T: Record<Id = DataId>>(dats: &Dats, ids: impl Iterator<Item = DataId>) -> BTreeMap<DataId, T> {
    BTreeSet::from_iter(ids).into_iter().filter_map(|id| Some((id, dats.read(id).ok()?))).collect()
}

fn nth<T>(list: &[T], index: u32) -> Option<&T> {
    list.get(index as usize)
}

/// A whole palette's length wraps to 0, which is how a swap says it.
fn swap(palette: DataId, colours: Range<u32>) -> PaletteSwap {
    PaletteSwap { palette: PackedId(palette), offset: (colours.start / 8) as u8, length: (colours.len() / 8) as u8 }
}
