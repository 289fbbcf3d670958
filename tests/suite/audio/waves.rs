//! Every format of wave that the original files hold, and broken ones.

use std::f32::consts::TAU;

use acdream::audio::RATE;
use acdream::codec::DataId;
use acdream::dat::{HookAction, Wave};
use glam::Vec2;

use super::booth::*;
use crate::support::data;

/// Plays each in turn, for this long.
fn play(waves: &[Wave], seconds: f32) -> Vec<Vec<Vec2>> {
    let mut files = Files::new();
    let ids: Vec<_> = waves.iter().map(|wave| files.add(0x0A, wave)).collect();
    let mut booth = Booth::new(&files.library());
    let mut play = |wave| {
        booth.hook(booth.harness.player(), HookAction::Sound { wave });
        booth.listen(seconds)
    };
    ids.into_iter().map(&mut play).collect()
}

/// Half a second at 441 Hz and half the full level, with a second channel at half of that.
fn tone(channels: u16, rate: u32, bits: u16) -> Wave {
    let level = |n: u32, channel: u16| 0.5 / f32::from(channel + 1) * (TAU * 441.0 * n as f32 / rate as f32).sin();
    let levels = (0..rate / 2).flat_map(|n| (0..channels).map(move |channel| level(n, channel)));
    let bytes = |level: f32| match bits {
        8 => vec![(level * 128.0 + 128.0).round() as u8],
        _ => ((level * 32_768.0) as i16).to_le_bytes().to_vec(),
    };
    Wave::pcm(channels, rate, bits, levels.flat_map(bytes).collect())
}

/// The same tone, encoded by LAME, behind the 30-byte header that the original's one MP3 has.
fn mp3() -> Wave {
    let mut format = Wave::pcm(1, 22_050, 0, Vec::new()).format;
    (format[0], format[16]) = (0x55, 12);
    format.resize(30, 0);
    Wave { format, data: std::fs::read(data("sound/441-hertz.mp3")).unwrap() }
}

#[test]
fn each_format_plays_at_its_own_pitch_level_and_length() {
    let (mut ragged, mut cut_short) = (tone(1, 11_025, 16), mp3());
    ragged.data.push(0);
    cut_short.data.truncate(cut_short.data.len() - 40);
    let waves =
        [tone(1, 11_025, 16), tone(1, 5_512, 8), tone(2, 22_050, 8), tone(2, 44_100, 16), ragged, mp3(), cut_short];
    for (index, mix) in play(&waves, 0.7).iter().enumerate() {
        let middle = &mix[RATE as usize / 10..][..RATE as usize / 3];
        let cycles = middle.windows(2).filter(|pair| pair[0].x < 0.0 && pair[1].x >= 0.0).count();
        assert!((146..=148).contains(&cycles), "wave {index} has {cycles}");
        let peaks = middle.iter().fold(Vec2::ZERO, |peak, frame| peak.max(*frame));
        assert!(
            peaks.abs_diff_eq(Vec2::new(0.5, if matches!(index, 2 | 3) { 0.25 } else { 0.5 }), 0.04),
            "wave {index}: {peaks}"
        );
        let length = mix.iter().filter(|frame| frame.x.abs() > 0.02).count() as f32 / RATE as f32;
        assert!((0.45..0.52).contains(&length), "wave {index} lasts {length}");
    }
}

#[test]
fn no_broken_wave_stops_the_next_or_leaves_the_range() {
    let (mut waves, mut random) = (Vec::new(), fastrand::Rng::with_seed(9));
    for mut sound in [tone(2, 11_025, 16), mp3()] {
        sound.data.truncate(400);
        waves.extend(
            (0..sound.format.len()).map(|length| Wave { format: sound.format[..length].into(), ..sound.clone() }),
        );
        for (index, byte) in (0..sound.format.len()).flat_map(|index| [0, 2, 3, 0x11, 0xFF].map(|byte| (index, byte))) {
            let mut broken = sound.clone();
            broken.format[index] = byte;
            broken.data[random.usize(..400)] = random.u8(..);
            waves.push(broken);
        }
        waves.push(Wave { data: Vec::new(), ..sound });
    }
    waves.extend([Wave::pcm(1, 11_025, 8, vec![0; 5 << 20]), steady(1.0)]);
    let mixes = play(&waves, 0.1);
    assert!(mixes.iter().flatten().all(|frame| frame.abs().cmplt(Vec2::ONE).all()));
    assert_near(*mixes.last().unwrap().last().unwrap(), [LEVEL; 2]);
}

#[test]
fn a_wave_or_a_table_that_is_missing_is_silent_and_asked_for_once() {
    let mut booth = Booth::new(&Files::new().library());
    let object = booth.speaker(DataId(0x2000_7777), glam::Vec3::ZERO);
    for is_first in [true, false] {
        let hooks = [HookAction::Sound { wave: DataId(0x0A00_7777) }, HookAction::SoundTable { sound: 1 }];
        hooks.into_iter().for_each(|action| booth.audio.cue(&acdream::game::Cue::Hook { object, action }));
        booth.update(0.0);
        assert_eq!((booth.audio.is_loading(), peak(&booth.listen(0.1))), (is_first, 0.0));
    }
}
