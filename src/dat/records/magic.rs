//! Spells and their components. Their texts and formulas are stored scrambled, and are plain here.

use binrw::binrw;
use serde::{Deserialize, Serialize};

use super::names::hash_bytes;
use crate::codec::{Counted, DataId, MotionCommand, from_windows_1252, open_enum, to_windows_1252};
use crate::dat::layout::{HashTable, List, Map};

#[binrw]
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct SpellTable {
    pub spells: HashTable<u32, Spell>,
    /// For each set of equipment, the spells that it grants from each number of pieces up.
    /// Retail counts the sets in 24 bits and DatReaderWriter in 16. Reading 16 suits both.
    pub sets: HashTable<u32, Map<u32, List<u32>>>,
}

#[binrw]
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[bw(assert(effect.is_enchantment() == enchantment.is_some()
    && (*effect == SpellEffect::PORTAL_SUMMON) == portal_lifetime.is_some(), "a spell's fields contradict its effect"))]
pub struct Spell {
    #[bw(calc = Scrambled::of(name))]
    stored_name: Scrambled,
    #[br(calc = stored_name.text())]
    #[bw(ignore)]
    pub name: String,
    #[bw(calc = Scrambled::of(description))]
    stored_description: Scrambled,
    #[br(calc = stored_description.text())]
    #[bw(ignore)]
    pub description: String,
    /// 1 war, 2 life, 3 item, 4 creature, 5 void.
    pub school: u32,
    pub icon: DataId,
    /// Enchantments of one category do not add up.
    pub category: u32,
    pub flags: u32,
    pub mana: u32,
    /// In metres, as is `range_per_skill`.
    pub range: f32,
    pub range_per_skill: f32,
    /// How hard it is to cast.
    pub power: u32,
    pub economy: f32,
    /// Which rule varies the formula's tapers from account to account.
    pub formula_version: u32,
    pub component_loss: f32,
    pub effect: SpellEffect,
    /// A second copy of its key.
    pub id: u32,
    #[br(if(effect.is_enchantment()))]
    pub enchantment: Option<SpellDuration>,
    /// In seconds.
    #[br(if(effect == SpellEffect::PORTAL_SUMMON))]
    pub portal_lifetime: Option<f64>,
    /// Keys of the component table; 0 is an empty slot.
    #[br(map = |stored| shift(stored, formula_key(&stored_name, &stored_description).wrapping_neg()))]
    #[bw(map = |&plain| shift(plain, formula_key(&stored_name, &stored_description)))]
    pub formula: [u32; 8],
    /// Keys of a script table, as are the next two.
    pub caster_effect: u32,
    pub target_effect: u32,
    pub fizzle_effect: u32,
    pub recovery_interval: f64,
    pub recovery_amount: f32,
    pub display_order: u32,
    /// The item types that it can be cast on, where components are not needed.
    pub target_types: u32,
    pub mana_per_target: u32,
}

open_enum! {
    pub struct SpellEffect(u32) {
        ENCHANTMENT = 1,
        PROJECTILE = 2,
        BOOST = 3,
        TRANSFER = 4,
        PORTAL_LINK = 5,
        PORTAL_RECALL = 6,
        PORTAL_SUMMON = 7,
        PORTAL_SENDING = 8,
        DISPEL = 9,
        LIFE_PROJECTILE = 10,
        FELLOW_BOOST = 11,
        FELLOW_ENCHANTMENT = 12,
        FELLOW_PORTAL_SENDING = 13,
        FELLOW_DISPEL = 14,
        ENCHANTMENT_PROJECTILE = 15,
    }
}

impl SpellEffect {
    fn is_enchantment(self) -> bool {
        matches!(self, Self::ENCHANTMENT | Self::FELLOW_ENCHANTMENT)
    }
}

#[binrw]
#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct SpellDuration {
    pub seconds: f64,
    pub degrade_rate: f32,
    pub degrade_limit: f32,
}

#[binrw]
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct ComponentTable {
    pub components: HashTable<u32, Component>,
}

#[binrw]
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Component {
    #[br(map = |stored: Scrambled| stored.text())]
    #[bw(map = |text| Scrambled::of(text))]
    pub name: String,
    /// 0 scarab, 1 herb, 2 powder, 3 potion, 4 talisman, 5 taper, 6 pea.
    pub category: u32,
    pub icon: DataId,
    /// Its role in a formula: 1 power, 2 action, 3 prefix, 4 suffix, 5 target, 6 accent, 7 pea.
    pub role: u32,
    pub gesture: MotionCommand,
    pub gesture_seconds: f32,
    /// What the caster says for it.
    #[br(map = |stored: Scrambled| stored.text())]
    #[bw(map = |text| Scrambled::of(text))]
    pub syllable: String,
    /// Scales a spell's `component_loss`.
    pub loss_factor: f32,
}

/// A string with the two halves of each byte swapped.
#[binrw]
struct Scrambled(#[brw(align_after = 4)] Counted<u16, u8>);

impl Scrambled {
    fn of(text: &str) -> Self {
        Self(to_windows_1252(text).iter().map(|byte| byte.rotate_left(4)).collect())
    }

    fn plain_bytes(&self) -> impl Iterator<Item = u8> {
        self.0.iter().map(|byte| byte.rotate_left(4)).take_while(|&byte| byte != 0)
    }

    fn text(&self) -> String {
        from_windows_1252(&self.plain_bytes().collect::<Vec<_>>())
    }

    fn hash(&self) -> u32 {
        hash_bytes(self.plain_bytes())
    }
}

/// The original takes each hash modulo a number above any that it can reach, which changes nothing.
fn formula_key(name: &Scrambled, description: &Scrambled) -> u32 {
    name.hash() + description.hash()
}

fn shift(formula: [u32; 8], key: u32) -> [u32; 8] {
    formula.map(|slot| if slot == 0 { 0 } else { slot.wrapping_add(key) })
}
