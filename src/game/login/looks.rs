//! A new character's face and clothes: what there is to choose, and what is chosen.

use super::Draft;
use crate::content::Look;
use crate::dat::{self, Gender};
use crate::protocol::{Garment, Looks};

/// Something that is chosen from a list.
#[derive(Debug, Clone, Copy, PartialEq, Eq, strum::EnumCount, strum::EnumIter, strum::IntoStaticStr)]
#[strum(serialize_all = "title_case")]
pub enum Feature {
    Hair,
    HairColour,
    Eyes,
    EyeColour,
    Nose,
    Mouth,
    /// The first is none.
    Headgear,
    HeadgearDye,
    Shirt,
    ShirtDye,
    Trousers,
    TrousersDye,
    Footwear,
    FootwearDye,
}

/// Something that has a shade. A request lists them in this order.
#[derive(Debug, Clone, Copy, PartialEq, Eq, strum::EnumCount)]
pub enum Tint {
    Skin,
    Hair,
    Headgear,
    Shirt,
    Trousers,
    Footwear,
}

/// Each garment's style, dye and shade.
const OUTFIT: [(Feature, Feature, Tint); 4] = [
    (Feature::Headgear, Feature::HeadgearDye, Tint::Headgear),
    (Feature::Trousers, Feature::TrousersDye, Tint::Trousers),
    (Feature::Shirt, Feature::ShirtDye, Tint::Shirt),
    (Feature::Footwear, Feature::FootwearDye, Tint::Footwear),
];

impl Feature {
    /// The shade that goes with it, if it is a colour that has one.
    pub fn tint(self) -> Option<Tint> {
        let of_dye = OUTFIT.iter().find(|(_, dye, _)| *dye == self).map(|&(.., tint)| tint);
        of_dye.or((self == Self::HairColour).then_some(Tint::Hair))
    }
}

fn garments(gender: &Gender, style: Feature) -> &[dat::Garment] {
    match style {
        Feature::Headgear => &gender.headgear,
        Feature::Shirt => &gender.shirts,
        Feature::Trousers => &gender.trousers,
        Feature::Footwear => &gender.footwear,
        _ => &[],
    }
}

impl<'a> Draft<'a> {
    /// How many there are to choose from.
    pub fn count(self, feature: Feature) -> usize {
        let gender = self.gender;
        match feature {
            Feature::Hair => gender.hair_styles.len(),
            Feature::HairColour => gender.hair_colors.len(),
            Feature::Eyes => gender.eyes.len(),
            Feature::EyeColour => gender.eye_colors.len(),
            Feature::Nose => gender.noses.len(),
            Feature::Mouth => gender.mouths.len(),
            Feature::Headgear => gender.headgear.len() + 1,
            Feature::Shirt | Feature::Trousers | Feature::Footwear => garments(gender, feature).len(),
            dye => OUTFIT.iter().filter(|it| it.1 == dye).map(|&(style, ..)| self.dyes(style).count()).sum(),
        }
    }

    /// Which is chosen, from 0.
    pub fn pick(self, feature: Feature) -> usize {
        self.design.picks[feature as usize] % self.count(feature).max(1)
    }

    /// `None` for no headgear, or a feature that is not a garment.
    pub fn garment(self, style: Feature) -> Option<&'a dat::Garment> {
        garments(self.gender, style).get(self.garment_index(style)?)
    }

    fn garment_index(self, style: Feature) -> Option<usize> {
        self.pick(style).checked_sub((style == Feature::Headgear).into())
    }

    /// The keys of the dyes that are on offer and that the garment takes.
    fn dyes(self, style: Feature) -> impl Iterator<Item = u32> {
        let clothing = self.garment(style).and_then(|garment| self.tables.wardrobe.clothing(garment.clothing));
        let offered = self.gender.clothing_colors.iter().copied();
        offered.filter(move |key| clothing.is_some_and(|clothing| clothing.dyes.contains_key(key)))
    }

    pub(super) fn looks(self) -> Looks {
        let pick = |feature| self.pick(feature) as u32;
        let [headgear, trousers, shirt, footwear] = OUTFIT.map(|(style, dye, _)| match self.garment_index(style) {
            Some(index) => Garment { style: index as u32, colour: self.dyes(style).nth(self.pick(dye)).unwrap_or(0) },
            None => Garment::NONE,
        });
        Looks {
            eyes: pick(Feature::Eyes),
            nose: pick(Feature::Nose),
            mouth: pick(Feature::Mouth),
            hair_colour: pick(Feature::HairColour),
            eye_colour: pick(Feature::EyeColour),
            hair_style: pick(Feature::Hair),
            headgear,
            shirt,
            trousers,
            footwear,
            shades: self.design.shades.map(|shade| shade.clamp(0.0, 1.0)),
        }
    }

    pub fn look(self) -> Look {
        self.tables.wardrobe.look(self.gender, &self.looks())
    }
}
