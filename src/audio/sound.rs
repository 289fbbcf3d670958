//! What is to be played: from a hook or a key, through the odds, to a wave.

use std::sync::Arc;
use std::task::Poll;

use fastrand::Rng;

use super::bank::Bank;
use super::clip::Clip;
use crate::codec::DataId;
use crate::dat::{HookAction, SoundChoice, SoundTable};

#[derive(Debug, Clone, Copy)]
pub(super) enum Sound {
    /// A volume replaces that of the table's row.
    Key {
        table: DataId,
        key: u32,
        volume: Option<f32>,
    },
    Row(SoundChoice),
}

/// A sound that has passed its odds.
pub(super) struct Chosen {
    pub clip: Arc<Clip>,
    pub volume: f32,
    pub priority: f32,
}

pub(super) fn is_audible(action: &HookAction) -> bool {
    Sound::of_hook(action, Some(DataId::default())).is_some()
}

impl Sound {
    /// `table` is the sound table of whatever reached the hook.
    pub fn of_hook(action: &HookAction, table: Option<DataId>) -> Option<Self> {
        Some(match *action {
            HookAction::SoundTable { sound } => Self::Key { table: table?, key: sound, volume: None },
            HookAction::Sound { wave } => {
                Self::Row(SoundChoice { wave: DataId::some(wave), priority: 0.0, probability: 1.0, volume: 1.0 })
            }
            HookAction::SoundTweaked { wave, probability, priority, volume } => {
                Self::Row(SoundChoice { wave: DataId::some(wave), priority, probability, volume })
            }
            _ => return None,
        })
    }

    /// Ready with `None` if it comes to nothing. While it is pending, it keeps the row that it has picked.
    pub fn resolve(&mut self, bank: &mut Bank, random: &mut Rng) -> Poll<Option<Chosen>> {
        let row = match *self {
            Self::Row(row) => row,
            Self::Key { table, key, volume } => {
                let Some(table) = bank.get::<SoundTable>(table) else { return Poll::Pending };
                let row = pick(&table, key, random).unwrap_or_default();
                SoundChoice { volume: volume.unwrap_or(row.volume), ..row }
            }
        };
        *self = Self::Row(row);
        let Some(wave) = row.wave else { return Poll::Ready(None) };
        let Some(clip) = bank.get(wave) else { return Poll::Pending };
        let chosen = Chosen { clip, volume: row.volume, priority: row.priority };
        Poll::Ready((random.f32() < row.probability).then_some(chosen))
    }
}

/// As in the original, the last of several rows is never picked.
fn pick(table: &SoundTable, key: u32, random: &mut Rng) -> Option<SoundChoice> {
    let rows = &table.sounds.get(&key)?.choices;
    rows.get(random.usize(..rows.len().max(2) - 1)).copied()
}
