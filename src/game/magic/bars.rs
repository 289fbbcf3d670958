//! The eight spell bars, of which one is open.

use serde::{Deserialize, Serialize};

use super::SpellId;
use crate::game::{Outbox, Outcome};
use crate::protocol::{List, MagicAction};

pub const TABS: usize = 8;

/// Previous and next go round at the ends.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Move {
    First,
    Previous,
    Next,
    Last,
}

impl Move {
    /// `None` if there is nothing to move among.
    fn apply(self, place: Option<usize>, count: usize) -> Option<usize> {
        let last = count.checked_sub(1)?;
        Some(match (self, place) {
            (Self::Previous, Some(place @ 1..)) => place - 1,
            (Self::Next, Some(place)) if place < last => place + 1,
            (Self::First | Self::Next, _) => 0,
            (Self::Last | Self::Previous, _) => last,
        })
    }
}

#[derive(Default)]
struct Bar {
    /// Each is there once.
    spells: Vec<SpellId>,
    chosen: Option<SpellId>,
}

#[derive(Default)]
pub struct Bars {
    bars: [Bar; TABS],
    tab: usize,
}

impl Bars {
    pub(super) fn new(kept: &[List<u32>; TABS]) -> Self {
        let bar = |ids: &List<u32>| {
            let spells: Vec<_> = ids.iter().copied().map(SpellId).collect();
            Bar { chosen: spells.first().copied(), spells }
        };
        Self { bars: kept.each_ref().map(bar), tab: 0 }
    }

    /// The open one, counted from 0.
    pub fn tab(&self) -> usize {
        self.tab
    }

    pub fn open(&self) -> &[SpellId] {
        &self.bars[self.tab].spells
    }

    pub fn all(&self) -> impl Iterator<Item = &[SpellId]> {
        self.bars.iter().map(|bar| &*bar.spells)
    }

    /// The marked spell of the open bar.
    pub fn chosen(&self) -> Option<SpellId> {
        self.bars[self.tab].chosen
    }

    pub(super) fn choose(&mut self, place: Option<usize>) {
        self.bars[self.tab].chosen = place.and_then(|place| self.open().get(place).copied());
    }

    pub(super) fn step_spell(&mut self, step: Move) {
        let place = self.open().iter().position(|&spell| Some(spell) == self.chosen());
        self.choose(step.apply(place, self.open().len()));
    }

    pub(super) fn open_tab(&mut self, tab: usize) -> Outcome {
        self.bar(tab)?;
        self.tab = tab;
        Ok(())
    }

    pub(super) fn step_tab(&mut self, step: Move) {
        self.tab = step.apply(Some(self.tab), TABS).unwrap_or_default();
    }

    /// The server ignores a spell that is on the bar already, so a move is a removal and an addition.
    pub(super) fn add(&mut self, spell: SpellId, tab: usize, place: usize, outbox: &mut Outbox) -> Outcome {
        self.remove(spell, tab, outbox);
        let bar = self.bar(tab)?;
        let place = place.min(bar.spells.len());
        bar.spells.insert(place, spell);
        bar.chosen = Some(spell);
        outbox.act(MagicAction::AddSpellFavorite { spell: spell.0, place: place as u32, bar: tab as u32 });
        Ok(())
    }

    pub(super) fn remove(&mut self, spell: SpellId, tab: usize, outbox: &mut Outbox) {
        let Ok(bar) = self.bar(tab) else { return };
        let Some(place) = bar.spells.iter().position(|&it| it == spell) else { return };
        bar.spells.remove(place);
        if bar.chosen == Some(spell) {
            bar.chosen = bar.spells.get(place).or(bar.spells.last()).copied();
        }
        outbox.act(MagicAction::RemoveSpellFavorite { spell: spell.0, bar: tab as u32 });
    }

    fn bar(&mut self, tab: usize) -> Outcome<&mut Bar> {
        Ok(self.bars.get_mut(tab).ok_or("The spell bars are numbered 1 to 8.")?)
    }
}
