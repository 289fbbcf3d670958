//! A game on a virtual clock, with made-up sounds and a microphone in place of a device.

use std::sync::Arc;

use acdream::audio::{Audio, Hearing, Mixer, RATE, Settings};
use acdream::codec::{DataId, ObjectId};
use acdream::content::Library;
use acdream::dat::{SoundChoice, SoundChoices, SoundTable, Wave};
use acdream::game::Cue;
use acdream::protocol::*;
use acdream::space::Position;
use glam::{Quat, Vec2, Vec3};

use crate::harness::Harness;
pub use crate::render::kit::Files;

/// The level of [`steady`].
pub const LEVEL: f32 = 0.25;
pub const FRAMES_PER_TICK: usize = RATE as usize / 30;

pub struct Booth {
    pub harness: Harness,
    pub audio: Audio,
    pub mixer: Mixer,
    pub settings: Settings,
    pub focused: bool,
    /// At first where the player stands, facing north.
    pub ear: Position,
    objects: u32,
}

/// One channel at 11,025 Hz, by the time in seconds.
pub fn wave(seconds: f32, level: impl Fn(f32) -> f32) -> Wave {
    let samples = (0..(seconds * 11_025.0) as u32).map(|n| (level(n as f32 / 11_025.0) * 32_768.0) as i16);
    Wave::pcm(1, 11_025, 16, samples.flat_map(i16::to_le_bytes).collect())
}

/// A constant level, so that any one frame of the mix shows the gains.
pub fn steady(seconds: f32) -> Wave {
    wave(seconds, |_| LEVEL)
}

pub fn row(wave: DataId) -> SoundChoice {
    SoundChoice { wave: Some(wave), priority: 0.5, probability: 1.0, volume: 1.0 }
}

pub fn table(keys: impl IntoIterator<Item = (u32, Vec<SoundChoice>)>) -> SoundTable {
    SoundTable { sounds: keys.into_iter().map(|(key, rows)| (key, SoundChoices { choices: rows.into() })).collect() }
}

pub fn peak(frames: &[Vec2]) -> f32 {
    frames.iter().fold(0.0, |peak, frame| frame.abs().max_element().max(peak))
}

#[track_caller]
pub fn assert_near(found: impl Into<Vec2>, expected: impl Into<Vec2>) {
    let (found, expected) = (found.into(), expected.into());
    assert!((found - expected).abs().cmple(expected.abs() * 0.03 + 1e-4).all(), "{found} is not {expected}");
}

impl Booth {
    pub fn new(library: &Arc<Library>) -> Self {
        let (mut harness, (mut audio, mixer)) = (Harness::in_world_on(library), Audio::unplugged());
        harness.cues.clear();
        audio.watch(Some(library.clone()));
        let mut ear = harness.game.entities().player().unwrap().position().unwrap();
        ear.frame.rotation = Quat::IDENTITY;
        let settings = Settings { volume: 1.0, ..Settings::default() };
        let mut booth = Self { harness, audio, mixer, settings, focused: true, ear, objects: 0 };
        booth.listen(0.6);
        booth
    }

    /// So many metres east, north and up from the ear.
    pub fn at(&self, offset: Vec3) -> Position {
        Position::new(self.ear.cell, self.ear.frame.origin + offset, Quat::IDENTITY).to_outdoors().unwrap()
    }

    /// It stays exactly there, as a corpse does.
    pub fn place(&mut self, setup: DataId, sound_table: Option<DataId>, offset: Vec3) -> ObjectId {
        self.objects += 1;
        let (object, position) = (ObjectId(0x8000_1000 + self.objects), Some(self.at(offset)));
        let physics = PhysicsDescription { setup: Some(setup), sound_table, position, ..Default::default() };
        let weenie = WeenieDescription { name: "Drudge".into(), flags: ObjectFlags::CORPSE, ..Default::default() };
        let description = ObjectDescription { object, physics, weenie, ..Default::default() };
        self.harness.receive(ObjectMessage::ObjectCreate(description.into()));
        object
    }

    pub fn speaker(&mut self, table: DataId, offset: Vec3) -> ObjectId {
        self.place(DataId(0x0200_0001), Some(table), offset)
    }

    pub fn sound(&mut self, object: ObjectId, sound: u32, volume: f32) {
        self.harness.receive(ObjectMessage::Sound { object, sound, volume });
    }

    /// A hook, as an animation would reach it.
    pub fn hook(&mut self, object: ObjectId, action: acdream::dat::HookAction) {
        self.harness.cues.push(Cue::Hook { object, action });
    }

    pub fn update(&mut self, seconds: f32) {
        let (entities, ear, settings, focused) = (self.harness.game.entities(), self.ear, self.settings, self.focused);
        self.audio.update(Hearing { entities, ear, settings, focused }, seconds);
    }

    /// Loads take no time on the virtual clock.
    pub fn tick(&mut self) -> Vec<Vec2> {
        self.harness.wait(1.0 / 30.0 + 1e-7);
        self.harness.cues.drain(..).for_each(|cue| self.audio.cue(&cue));
        self.update(1.0 / 30.0);
        while self.audio.is_loading() {
            std::thread::sleep(std::time::Duration::from_millis(1));
            self.update(0.0);
        }
        self.mixer.by_ref().take(FRAMES_PER_TICK).collect()
    }

    pub fn listen(&mut self, seconds: f32) -> Vec<Vec2> {
        (0..(seconds * 30.0).round() as u32).flat_map(|_| self.tick()).collect()
    }

    /// The gain in each ear of the [`steady`] waves that are playing, once any change has settled.
    pub fn gains(&mut self) -> Vec2 {
        *self.listen(0.07).last().unwrap() / LEVEL
    }
}
