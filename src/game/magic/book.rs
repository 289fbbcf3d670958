//! What a spell is, and which of the known ones the book lists. A spell that the files lack still counts.

use std::borrow::Cow;

use serde::{Deserialize, Serialize};

use super::formula;
use crate::dat::Spell;
use crate::game::{Game, Tables};

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct SpellId(pub u32);

impl SpellId {
    pub fn look_up(self, tables: &Tables) -> Option<&Spell> {
        tables.spells.spells.get(&self.0)
    }
}

pub fn name(tables: &Tables, spell: SpellId) -> Cow<'_, str> {
    spell.look_up(tables).map_or_else(|| format!("Spell {}", spell.0).into(), |spell| spell.name.as_str().into())
}

/// From 1 to 8, by the scarab that the formula starts with.
pub fn level(spell: &Spell) -> Option<u32> {
    formula::scarab(spell.formula[0]).map(|scarab| scarab.level)
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, strum::Display, strum::EnumIter, strum::FromRepr)]
#[serde(rename_all = "snake_case")]
#[repr(u32)]
pub enum School {
    Creature = 4,
    Item = 3,
    Life = 2,
    War = 1,
    Void = 5,
}

impl School {
    pub fn of(spell: &Spell) -> Option<Self> {
        Self::from_repr(spell.school)
    }
}

/// The schools and levels that the book shows, a bit for each.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct Filters(pub(super) u32);

impl Default for Filters {
    fn default() -> Self {
        Self::ALL
    }
}

impl Filters {
    pub const ALL: Self = Self(0x3FFF);

    pub fn school(school: School) -> Self {
        Self(match school {
            School::Creature => 0x1,
            School::Item => 0x2,
            School::Life => 0x4,
            School::War => 0x8,
            School::Void => 0x2000,
        })
    }

    /// From 1 to 8.
    pub fn level(level: u32) -> Self {
        Self(0x8 << level)
    }

    pub fn contains(self, other: Self) -> bool {
        self.0 & other.0 == other.0
    }

    pub fn toggled(self, other: Self) -> Self {
        Self(self.0 ^ other.0)
    }

    /// No filter hides a spell by a school or a level that it does not have.
    fn show(self, spell: &Spell) -> bool {
        [School::of(spell).map(Self::school), level(spell).map(Self::level)]
            .into_iter()
            .flatten()
            .all(|filter| self.contains(filter))
    }
}

/// The known spells that pass the filters and whose names hold every word of `search`, in the book's order.
pub fn listed(game: &Game, filters: Filters, search: &str) -> Vec<SpellId> {
    let (tables, search) = (&game.tables, search.to_lowercase());
    let matches = |&spell: &SpellId| {
        let name = name(tables, spell).to_lowercase();
        spell.look_up(tables).is_none_or(|spell| filters.show(spell))
            && search.split_whitespace().all(|word| name.contains(word))
    };
    let mut spells: Vec<_> = game.magic.book.iter().copied().filter(matches).collect();
    spells.sort_by_cached_key(|spell| spell.look_up(tables).map_or(u32::MAX, |spell| spell.display_order));
    spells
}
