//! Plays a borrowed view of the world.
//!
//! The game loop decides what sounds, and how loudly in each ear. The pool decodes waves, and a thread of its own mixes
//! them and feeds the device. None of the three waits for another.

mod ambience;
mod bank;
mod caption;
mod clip;
mod device;
mod ear;
mod fixtures;
mod mixer;
mod sound;
mod soundscape;
mod voices;

use std::sync::Arc;

use serde::{Deserialize, Serialize};

pub use self::caption::{Caption, Side};
use self::device::Device;
use self::mixer::Feed;
pub use self::mixer::{Mixer, RATE};
use self::soundscape::Soundscape;
use crate::content::Library;
use crate::entity::Entities;
use crate::game::Cue;
use crate::space::Position;

/// Each volume is a share of the full amplitude, from 0 to 1.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Settings {
    /// It scales the other three.
    pub volume: f32,
    pub effects: f32,
    pub ambient: f32,
    pub interface: f32,
    pub mute_unfocused: bool,
    pub captions: bool,
}

impl Default for Settings {
    fn default() -> Self {
        Self { volume: 0.8, effects: 1.0, ambient: 1.0, interface: 1.0, mute_unfocused: true, captions: false }
    }
}

/// Who is listening, and to what.
#[derive(Clone, Copy)]
pub struct Hearing<'a> {
    pub entities: &'a Entities,
    /// The camera. Only its heading counts, so looking up or down changes nothing.
    pub ear: Position,
    pub settings: Settings,
    pub focused: bool,
}

/// A sound of the interface. Each value is a key of the interface's sound table.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Chime {
    EnterPortal = 0x6A,
    LeavePortal = 0x6B,
    Refusal = 0x6D,
    /// A drag begins.
    PickUp = 0x6F,
    Drop = 0x70,
    Press = 0x72,
}

pub struct Audio {
    feed: Feed,
    device: Device,
    soundscape: Option<Soundscape>,
}

impl Audio {
    /// Returns at once. The device is found, lost and found again on its own thread.
    pub fn open() -> Self {
        let (audio, mixer) = Self::unplugged();
        Self { device: Device::open(mixer), ..audio }
    }

    /// With no device: the caller takes the samples.
    pub fn unplugged() -> (Self, Mixer) {
        let (feed, mixer) = Mixer::new();
        (Self { feed, device: Device::default(), soundscape: None }, mixer)
    }

    /// Falls silent and forgets everything, to hear another character, who plays on these files.
    pub fn watch(&mut self, library: Option<Arc<Library>>) {
        self.soundscape = library.map(Soundscape::new);
    }

    /// It sounds at the next update, if it is for the ear.
    pub fn cue(&mut self, cue: &Cue) {
        if let Some(soundscape) = &mut self.soundscape {
            soundscape.cue(cue);
        }
    }

    pub fn chime(&mut self, chime: Chime) {
        if let Some(soundscape) = &mut self.soundscape {
            soundscape.chime(chime);
        }
    }

    /// `seconds` have passed since the last call.
    pub fn update(&mut self, hearing: Hearing, seconds: f32) {
        let feed = self.device.is_present().then_some(&self.feed);
        if let Some(soundscape) = &mut self.soundscape {
            soundscape.update(&hearing, seconds, feed);
        }
    }

    /// Oldest first.
    pub fn captions(&self) -> &[Caption] {
        self.soundscape.as_ref().map_or(&[], Soundscape::captions)
    }

    /// A sentence for the player, once each time that the device goes or returns.
    pub fn take_notice(&mut self) -> Option<String> {
        self.device.take_notice()
    }

    pub fn is_loading(&self) -> bool {
        self.soundscape.as_ref().is_some_and(Soundscape::is_loading)
    }
}
