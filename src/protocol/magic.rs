//! Spells and enchantments.

use binrw::binrw;
use serde::Serialize;

use super::List;
use super::declare::messages;
use super::field::{has, present};
use crate::codec::ObjectId;

messages! {
    /// An enchantment that is removed has run out, which the player is told; one that is dispelled goes silently.
    pub enum MagicEvent on Interface {
        0x01A8 MagicRemoveSpell { spell: LayeredSpell },
        /// A spell joins the spell book.
        0x02C1 MagicUpdateSpell { spell: LayeredSpell },
        0x02C2 MagicUpdateEnchantment(Enchantment),
        0x02C3 MagicRemoveEnchantment { spell: LayeredSpell },
        0x02C4 MagicUpdateMultipleEnchantments { enchantments: List<Enchantment> },
        0x02C5 MagicRemoveMultipleEnchantments { spells: List<LayeredSpell> },
        0x02C6 MagicPurgeEnchantments,
        0x02C7 MagicDispelEnchantment { spell: LayeredSpell },
        0x02C8 MagicDispelMultipleEnchantments { spells: List<LayeredSpell> },
        0x0312 MagicPurgeBadEnchantments,
    }
}

messages! {
    pub enum MagicAction on Action {
        0x0048 CastUntargetedSpell { spell: u32 },
        0x004A CastTargetedSpell { target: ObjectId, spell: u32 },
        0x01A8 RemoveSpell { spell: u32 },
        0x01E3 AddSpellFavorite { spell: u32, place: u32, bar: u32 },
        0x01E4 RemoveSpellFavorite { spell: u32, bar: u32 },
        0x0224 SetDesiredComponentLevel { class: u32, amount: u32 },
        0x0286 SpellbookFilter { filters: u32 },
    }
}

/// One casting of a spell, among several that are in force at once.
#[binrw]
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize)]
pub struct LayeredSpell {
    pub id: u16,
    pub layer: u16,
}

#[binrw]
#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize)]
pub struct Enchantment {
    pub spell: LayeredSpell,
    /// Only the most powerful of a category has an effect.
    pub category: u16,
    #[br(temp)]
    #[bw(calc = u16::from(equipment_set.is_some()))]
    has_set: u16,
    pub power: u32,
    /// In seconds from now, so 0 or less.
    pub start: f64,
    /// In seconds; -1 for as long as its item is worn.
    pub duration: f64,
    pub caster: ObjectId,
    pub degrade_rate: f32,
    pub degrade_limit: f32,
    pub last_degraded: f64,
    /// Flags for the kind of value that `key` names, and for whether `amount` adds or multiplies.
    pub effect: u32,
    pub key: u32,
    pub amount: f32,
    #[br(if(has_set != 0))]
    pub equipment_set: Option<u32>,
}

/// Everything that is in force on the player at login.
#[binrw]
#[derive(Debug, Clone, Default, PartialEq, Serialize)]
pub struct Enchantments {
    #[br(temp)]
    #[bw(calc = present![0x1 => multiplying, 0x2 => adding, 0x4 => vitae, 0x8 => cooldowns])]
    flags: u32,
    #[br(if(has(flags, 0x1)))]
    pub multiplying: Option<List<Enchantment>>,
    #[br(if(has(flags, 0x2)))]
    pub adding: Option<List<Enchantment>>,
    #[br(if(has(flags, 0x8)))]
    pub cooldowns: Option<List<Enchantment>>,
    /// The penalty for dying.
    #[br(if(has(flags, 0x4)))]
    pub vitae: Option<Enchantment>,
}
