//! A small synthesiser. The waves are short and of low rates, since they are made at every start.

use std::f32::consts::TAU;

use serde::Deserialize;

use super::description::one;
use super::noise::seeded;
use crate::dat::Wave;

/// Sounds that animations play, as keys of a sound table.
pub const DEATH: u32 = 0x0F;
pub const SWOOSH: u32 = 0x1E;
pub const FOOTSTEP: u32 = 0x37;
pub const OPEN: u32 = 0x42;
pub const CLOSE: u32 = 0x43;

/// How wide a band of hiss is, against its pitch.
const HISS_WIDTH: f32 = 0.9;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Recipe {
    seconds: f32,
    /// Samples a second.
    rate: u32,
    /// The loudest sample, from 0 to 1.
    peak: f32,
    layers: Vec<Layer>,
}

#[derive(Deserialize)]
struct Layer {
    #[serde(flatten)]
    voice: Voice,
    #[serde(default = "one")]
    level: f32,
    /// When it begins, as a share of the whole.
    #[serde(default)]
    from: f32,
    /// The share of its own time that it takes to reach its level.
    #[serde(default)]
    rise: f32,
    /// How often its pitch wavers in a second, and by what share.
    #[serde(default)]
    warble: [f32; 2],
}

/// Each glides from one pitch to another, in hertz.
#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Voice {
    Tone([f32; 2]),
    Rasp([f32; 2]),
    Hiss([f32; 2]),
    /// Hiss that keeps an even loudness when copies overlap by half.
    Steady([f32; 2]),
}

impl Recipe {
    /// One channel of 16-bit PCM.
    pub fn wave(&self, name: &str) -> Wave {
        let (mut random, mut samples) = (seeded(name), vec![0.0; (self.seconds * self.rate as f32) as usize]);
        for layer in &self.layers {
            let from = (layer.from.min(1.0) * samples.len() as f32) as usize;
            layer.add_to(&mut samples[from..], self.rate as f32, &mut random);
        }
        let scale = self.peak * f32::from(i16::MAX) / samples.iter().fold(0.0, |peak: f32, it| peak.max(it.abs()));
        let data = samples.iter().flat_map(|sample| ((sample * scale) as i16).to_le_bytes()).collect();
        Wave::pcm(1, self.rate, 16, data)
    }
}

impl Layer {
    fn add_to(&self, samples: &mut [f32], rate: f32, random: &mut fastrand::Rng) {
        let (Voice::Tone(hertz) | Voice::Rasp(hertz) | Voice::Hiss(hertz) | Voice::Steady(hertz)) = self.voice;
        // A few milliseconds at least, or it would begin with a click.
        let (count, rise) = (samples.len() as f32, self.rise.max(0.003 * rate / samples.len() as f32));
        let (mut turns, mut low, mut band) = (0.0_f32, 0.0, 0.0);
        for (n, sample) in samples.iter_mut().enumerate() {
            let progress = n as f32 / count;
            let warble = 1.0 + self.warble[1] * sine(self.warble[0] * n as f32 / rate);
            let step = (hertz[0] + (hertz[1] - hertz[0]) * progress) * warble / rate;
            let envelope = (progress / rise).min((1.0 - progress) / (1.0 - rise));
            turns += step;
            // A state-variable filter, which is stable up to a sixth of the rate.
            let mut hiss = || {
                let pull = (TAU * step).min(1.0);
                low += pull * band;
                band += pull * (4.0 * random.f32() - 2.0 - low - HISS_WIDTH * band);
                band
            };
            *sample += self.level
                * match self.voice {
                    Voice::Tone(_) => sine(turns) * envelope * envelope,
                    Voice::Rasp(_) => saw(turns) * envelope * envelope,
                    Voice::Hiss(_) => hiss() * envelope * envelope,
                    Voice::Steady(_) => hiss() * envelope.sqrt(),
                };
        }
    }
}

/// From -1 up to 1 in each turn.
fn saw(turns: f32) -> f32 {
    2.0 * (turns - (turns as i32) as f32) - 1.0
}

/// Two parabolas: near enough for the ear, and several times as quick.
fn sine(turns: f32) -> f32 {
    let x = saw(turns);
    4.0 * x * (x.abs() - 1.0)
}
