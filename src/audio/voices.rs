//! The sounds that are playing, and those that wait for a load.

use std::task::Poll;

use fastrand::Rng;

use super::bank::Bank;
use super::ear::{Ear, Source};
use super::mixer::{Feed, MOST_VOICES, Voice};
use super::sound::{Chosen, Sound};

/// A flood of sounds drops the newest beyond this many.
pub(super) const MOST_WAITING: usize = 256;
/// A sound that takes longer to load would no longer match what is seen. In seconds.
const PATIENCE: f32 = 0.5;
/// The same for the land's own sounds, which match nothing.
const AMBIENT_PATIENCE: f32 = 2.0;

struct Waiting {
    source: Source,
    sound: Sound,
    seconds_left: f32,
}

struct Sounding {
    source: Source,
    volume: f32,
    /// The lowest gives way first: by priority, and then by loudness.
    rank: (f32, f32),
    voice: Voice,
}

#[derive(Default)]
pub(super) struct Voices {
    waiting: Vec<Waiting>,
    sounding: Vec<Sounding>,
}

impl Voices {
    pub fn ask(&mut self, source: Source, sound: Sound) {
        let seconds_left = if matches!(source, Source::Land(_)) { AMBIENT_PATIENCE } else { PATIENCE };
        if self.waiting.len() < MOST_WAITING {
            self.waiting.push(Waiting { source, sound, seconds_left });
        }
    }

    pub fn clear(&mut self) {
        self.waiting.clear();
        self.sounding.clear();
    }

    /// Moves each voice to where its source is now, and ends those whose source is gone.
    pub fn follow(&mut self, ear: &Ear) {
        self.sounding.retain_mut(|sounding| {
            let Some(bearing) = ear.locate(sounding.source, sounding.volume) else { return false };
            sounding.voice.set_gains(bearing.gains());
            sounding.rank.1 = bearing.loudness;
            !sounding.voice.is_over()
        });
    }

    /// Starts those that have loaded. What could not be heard even at full volume is never loaded.
    pub fn start_ready(&mut self, ear: &Ear, seconds: f32, bank: &mut Bank, random: &mut Rng, feed: &Feed) {
        self.waiting.retain_mut(|Waiting { source, sound, seconds_left }| {
            if *seconds_left < 0.0 || ear.locate(*source, 1.0).is_none() {
                return false;
            }
            *seconds_left -= seconds;
            let Poll::Ready(chosen) = sound.resolve(bank, random) else { return true };
            if let Some(chosen) = chosen {
                start(&mut self.sounding, *source, chosen, ear, feed);
            }
            false
        });
    }
}

fn start(sounding: &mut Vec<Sounding>, source: Source, chosen: Chosen, ear: &Ear, feed: &Feed) {
    let Chosen { clip, volume, priority } = chosen;
    let Some(bearing) = ear.locate(source, volume) else { return };
    // No crowd may silence the interface, or cut a hole in the wind.
    let priority = if matches!(source, Source::Interface | Source::Land(_)) { f32::INFINITY } else { priority };
    let rank = (priority.max(0.0), bearing.loudness);
    if sounding.len() == MOST_VOICES {
        let lesser = sounding.iter().enumerate().filter(|(_, other)| other.rank < rank);
        let Some((least, _)) = lesser.reduce(|a, b| if b.1.rank < a.1.rank { b } else { a }) else { return };
        sounding.swap_remove(least);
    }
    sounding.push(Sounding { source, volume, rank, voice: feed.play(clip, bearing.gains()) });
}
