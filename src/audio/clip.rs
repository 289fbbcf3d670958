//! A wave, decoded and ready to mix.

use std::io::Cursor;

use binrw::BinRead;
use glam::Vec2;
use kira::sound::static_sound::StaticSoundData;

use crate::dat::Wave;

const PCM: u16 = 1;
const MP3: u16 = 0x55;
/// Frames a second.
const RATES: std::ops::RangeInclusive<u32> = 1_000..=192_000;
const MOST_BYTES: usize = 4 << 20;
/// Silent frames before the first and after the last, so that each has neighbours.
const MARGINS: [usize; 2] = [1, 2];

#[derive(Default)]
pub(super) struct Clip {
    frames: Box<[Vec2]>,
    rate: u32,
}

impl Clip {
    /// An error completes "this record".
    pub fn decode(wave: Wave) -> Result<Self, String> {
        let file =
            as_file(wave).ok_or("is neither MP3 nor PCM of 8 or 16 bits in one or two channels, or is over 4 MiB")?;
        let sound =
            StaticSoundData::from_cursor(Cursor::new(file)).map_err(|why| format!("cannot be played: {why}"))?;
        let frames = sound.frames.iter().map(|frame| Vec2::new(frame.left, frame.right));
        let frames = frames.map(|frame| if frame.is_nan() { Vec2::ZERO } else { frame.clamp(-Vec2::ONE, Vec2::ONE) });
        let [before, after] = MARGINS.map(|count| std::iter::repeat_n(Vec2::ZERO, count));
        Ok(Self { frames: before.chain(frames).chain(after).collect(), rate: sound.sample_rate })
    }

    pub fn rate(&self) -> u32 {
        self.rate
    }

    pub fn frame_count(&self) -> usize {
        self.frames.len().saturating_sub(MARGINS[0] + MARGINS[1])
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&*self.frames)
    }

    /// Between frames it follows a Catmull-Rom curve: most waves are of 11 kHz, and straight lines would make them buzz.
    #[inline]
    pub fn at(&self, place: f64) -> Vec2 {
        let index = place as usize;
        let Some(&[a, b, c, d]) = self.frames.get(index..index + 4) else { return Vec2::ZERO };
        let t = (place - index as f64) as f32;
        b + 0.5 * t * (c - a + t * (2.0 * a - 5.0 * b + 4.0 * c - d + t * (3.0 * (b - c) + d - a)))
    }
}

/// The decoder takes MP3 only without a WAV file around it, and panics on some headers, so it gets a fresh one.
fn as_file(Wave { format, data }: Wave) -> Option<Vec<u8>> {
    let (tag, channels, rate, _, _, bits) = <(u16, u16, u32, u32, u16, u16)>::read_le(&mut Cursor::new(format)).ok()?;
    match (tag, channels, bits) {
        _ if data.len() > MOST_BYTES => None,
        (MP3, ..) => Some(data),
        (PCM, 1 | 2, 8 | 16) if RATES.contains(&rate) => Some(Wave::pcm(channels, rate, bits, data).to_wav()),
        _ => None,
    }
}
