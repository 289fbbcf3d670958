//! Sounds that come from objects and from the interface.

use std::f32::consts::TAU;

use acdream::audio::{Chime, Side};
use acdream::codec::{DataId, ObjectId};
use acdream::dat::{Animation, AnimationFrame, DatFile, Hook, HookAction, HookDirection, IdMap, Setup, SoundChoice};
use acdream::protocol::*;
use acdream::space::{Frame, rotation_to_heading};
use glam::{Vec2, Vec3};

use super::booth::*;
use crate::allocations;

const HUM: u32 = 1;
const ATTACK: u32 = 3;
const BELL: u32 = 0x77;
/// 15 dB down.
const FAR_EAR: f32 = 0.178;

/// With a table whose keys, like the interface's, play a long steady wave.
fn humming() -> (Booth, DataId) {
    let mut files = Files::new();
    let hum = row(files.add(0x0A, &steady(20.0)));
    let sounds = files.add(0x20, &table([(HUM, vec![SoundChoice { volume: 0.5, ..hum }]), (ATTACK, vec![hum])]));
    let keys = [(Chime::Press as u32, 0.5), (BELL, 0.3), (Chime::EnterPortal as u32, 0.2)];
    let interface = files.add(0x20, &table(keys.map(|(key, volume)| (key, vec![SoundChoice { volume, ..hum }]))));
    let map = |key, id| IdMap { client_ids: [(key, id)].into(), ..Default::default() };
    let assets = files.add(0x25, &map(0x1000_0003, interface));
    files.put(DatFile::Portal, DataId(0x2500_0000), &map(7, assets));
    (Booth::new(&files.library()), sounds)
}

fn hum_from(offset: Vec3) -> (Booth, ObjectId) {
    let (mut booth, table) = humming();
    let object = booth.speaker(table, offset);
    booth.sound(object, HUM, 1.0);
    (booth, object)
}

#[test]
fn a_sound_is_panned_around_the_camera_as_it_turns() {
    let (mut booth, _) = hum_from(Vec3::X * 5.0);
    for (heading, gains) in [(0.0, [FAR_EAR, 1.0]), (90.0, [1.0, 1.0]), (180.0, [1.0, FAR_EAR]), (60.0, [0.422, 1.0])] {
        booth.ear.frame.rotation = rotation_to_heading(heading);
        assert_near(booth.gains(), gains);
    }
}

#[test]
fn a_sound_is_whole_to_five_metres_and_then_falls_by_the_square_until_it_is_dropped() {
    let (mut booth, _) = hum_from(Vec3::ZERO);
    let start = booth.ear.frame.origin;
    for (metres, gain) in [(2.0, 1.0), (5.0, 1.0), (10.0, 0.25), (20.0, 0.0625), (90.0, 0.0031), (95.0, 0.0)] {
        booth.ear.frame.origin = start + Vec3::new(0.0, 0.6, 0.8) * metres;
        assert_near(booth.gains(), [gain; 2]);
    }
}

#[test]
fn the_server_sets_the_volume_and_a_hook_takes_the_rows() {
    let (mut booth, table) = humming();
    let object = booth.speaker(table, Vec3::ZERO);
    booth.sound(object, HUM, 0.2);
    assert_near(booth.gains(), [0.2; 2]);
    booth.hook(object, HookAction::SoundTable { sound: HUM });
    booth.sound(object, 99, 1.0);
    booth.sound(object, HUM, f32::NAN);
    assert_near(booth.gains(), [0.7; 2]);
}

#[test]
fn a_footstep_falls_on_its_frame_of_the_animation() {
    let mut files = Files::new();
    let step = files.add(0x0A, &steady(0.1));
    let footfall = Hook { direction: HookDirection::BOTH, action: HookAction::SoundTable { sound: 0x37 } };
    let frame = |n: u8| AnimationFrame {
        parts: vec![Frame::at(Vec3::X * f32::from(n))],
        hooks: (n == 20).then_some(footfall).into_iter().collect(),
    };
    let default_animation =
        Some(files.add(0x03, &Animation { frames: (0..45).map(frame).collect(), ..Default::default() }));
    let default_sound_table = Some(files.add(0x20, &table([(0x37, vec![row(step)])])));
    let parts = vec![files.model(&[], &[], None)];
    let walker = files.add(0x02, &Setup { parts, default_animation, default_sound_table, ..Default::default() });

    let mut booth = Booth::new(&files.library());
    let walker = booth.place(walker, None, Vec3::Y);
    let (mut frames_at_steps, mut was_silent) = (Vec::new(), true);
    for _ in 0..120 {
        let is_silent = peak(&booth.tick()) == 0.0;
        let shown = booth.harness.game.entities().get(walker).unwrap().figure(0.0).unwrap().part(0).origin.x;
        frames_at_steps.extend((was_silent && !is_silent).then_some(shown.round()));
        was_silent = is_silent;
    }
    assert!(frames_at_steps.len() == 3, "{frames_at_steps:?}");
    assert!(frames_at_steps.iter().all(|frame| (20.0..=21.0).contains(frame)), "{frames_at_steps:?}");
}

#[test]
fn sixty_four_loud_voices_are_turned_down_and_not_clipped() {
    let mut files = Files::new();
    let tone = files.add(0x0A, &wave(1.0, |time| 0.99 * (TAU * 300.0 * time).sin()));
    let mut booth = Booth::new(&files.library());
    let player = booth.harness.player();
    (0..64).for_each(|_| booth.hook(player, HookAction::Sound { wave: tone }));
    let mix = booth.listen(0.5);
    assert!((0.9..1.0).contains(&peak(&mix)), "{}", peak(&mix));
    // A sine's root mean square is 0.707 of its peak. Clipping would square it off.
    let mean_square = mix[480..].iter().map(|frame| frame.x * frame.x).sum::<f32>() / (mix.len() - 480) as f32;
    assert!((0.69..0.72).contains(&(mean_square.sqrt() / peak(&mix))), "{mean_square}");
    let steepest = mix.windows(2).map(|pair| (pair[1].x - pair[0].x).abs()).fold(0.0, f32::max);
    assert!(steepest < 0.05, "{steepest}");
}

#[test]
fn beyond_sixty_four_voices_only_a_higher_priority_is_heard() {
    let mut files = Files::new();
    let wave = files.add(0x0A, &steady(20.0));
    let mut booth = Booth::new(&files.library());
    let player = booth.harness.player();
    let mut add = |count, priority, volume| {
        (0..count)
            .for_each(|_| booth.hook(player, HookAction::SoundTweaked { wave, probability: 1.0, priority, volume }));
        booth.gains()
    };
    assert_near(add(200, 0.5, 0.01), [0.64; 2]);
    assert_near(add(1, 0.4, 1.0), [0.64; 2]);
    assert_near(add(1, 0.6, 1.0), [1.63; 2]);
}

#[test]
fn a_row_is_picked_as_the_original_picks_it_and_then_meets_its_odds() {
    let mut files = Files::new();
    let blip = row(files.add(0x0A, &steady(0.02)));
    let rows =
        [(1.0, 1.0), (0.5, 0.5), (0.1, 1.0)].map(|(volume, probability)| SoundChoice { volume, probability, ..blip });
    let sounds = files.add(0x20, &table([(HUM, rows.into())]));
    let mut booth = Booth::new(&files.library());
    let (object, mut counts) = (booth.speaker(sounds, Vec3::ZERO), [0; 11]);
    for _ in 0..400 {
        booth.hook(object, HookAction::SoundTable { sound: HUM });
        counts[(booth.tick()[600].x / LEVEL * 10.0).round() as usize] += 1;
    }
    assert!(matches!(counts, [70..130, 0, 0, 0, 0, 70..130, 0, 0, 0, 0, 165..235]), "{counts:?}");
}

#[test]
fn nothing_is_heard_of_an_object_that_is_deleted_or_teleported_away() {
    let teleport = |booth: &mut Booth, object| {
        let sequences = PositionSequences { position: 1, teleport: 1, ..Default::default() };
        let position = booth.at(Vec3::Y * 150.0);
        let update = PositionUpdate { object, position, velocity: None, placement: None, grounded: true, sequences };
        booth.harness.receive(ObjectMessage::UpdatePosition(update));
    };
    for depart in [|booth: &mut Booth, object| booth.harness.delete(object), teleport] {
        let (mut booth, object) = hum_from(Vec3::Y);
        assert_near(booth.gains(), [1.0; 2]);
        booth.sound(object, ATTACK, 1.0);
        depart(&mut booth, object);
        let fade = booth.tick();
        assert!(peak(&fade) <= LEVEL && fade.windows(2).all(|pair| (pair[0].x - pair[1].x).abs() < 0.001));
        assert_eq!(peak(&booth.listen(0.5)), 0.0);
    }
}

#[test]
fn each_volume_and_the_focus_act_at_once_on_their_own_sounds() {
    let (mut booth, _) = hum_from(Vec3::ZERO);
    booth.audio.chime(Chime::Press);
    assert_near(booth.gains(), [1.5; 2]);
    (booth.settings.effects, booth.settings.ambient) = (0.1, 0.0);
    assert_near(booth.gains(), [0.6; 2]);
    booth.settings.interface = f32::NAN;
    assert_near(booth.gains(), [0.1; 2]);
    (booth.settings.effects, booth.settings.volume) = (9.0, 0.5);
    assert_near(booth.gains(), [0.5; 2]);
    booth.focused = false;
    assert_eq!(booth.gains(), Vec2::ZERO);
    booth.settings.mute_unfocused = false;
    assert_near(booth.gains(), [0.5; 2]);
}

#[test]
fn an_admins_bell_and_portal_space_sound_from_the_interfaces_table() {
    let (mut booth, _) = humming();
    booth.harness.receive(ChatMessage::AdminEnvirons { change: 0x66 });
    assert_near(booth.gains(), [0.3; 2]);
    booth.harness.receive(ObjectMessage::PlayerTeleport { teleport: 1 });
    assert_near(booth.gains(), [0.5; 2]);
}

#[test]
fn watching_another_character_forgets_all() {
    let (mut booth, object) = hum_from(Vec3::Y);
    booth.settings.captions = true;
    booth.tick();
    booth.sound(object, ATTACK, 1.0);
    booth.harness.cues.drain(..).for_each(|cue| booth.audio.cue(&cue));
    booth.audio.watch(Some(booth.harness.library.clone()));
    assert_eq!((booth.gains(), booth.audio.captions().len()), (Vec2::ZERO, 0));
}

#[test]
fn captions_name_what_others_do_nearby_and_on_which_side_even_when_muted() {
    let (mut booth, table) = humming();
    let (near, far) = (booth.speaker(table, Vec3::X * -8.0), booth.speaker(table, Vec3::X * 60.0));
    let captions = |booth: &mut Booth, object, seconds| {
        booth.sound(object, ATTACK, 1.0);
        booth.listen(seconds);
        booth.audio.captions().iter().map(|it| (it.text.clone(), it.side)).collect::<Vec<_>>()
    };
    assert_eq!(captions(&mut booth, near, 0.1), []);
    (booth.settings.captions, booth.settings.volume) = (true, 0.0);
    assert_eq!(captions(&mut booth, far, 0.1), []);
    for _ in ["once", "again"] {
        assert_eq!(captions(&mut booth, near, 2.0), [("Drudge attacks".into(), Side::Left)]);
    }
    assert_eq!(captions(&mut booth, far, 1.5), []);
}

#[test]
fn following_and_mixing_do_not_allocate() {
    let (mut booth, _) = hum_from(Vec3::X);
    booth.listen(1.0);
    let allocations = allocations::made_by(|| {
        for _ in 0..30 {
            booth.update(0.033);
            assert_ne!(booth.mixer.nth(FRAMES_PER_TICK), Some(Vec2::ZERO));
        }
    });
    assert_eq!(allocations, 0);
}
