//! The sounds of the land and of its scenery.

use acdream::codec::DataId;
use acdream::dat::{
    Ambience, AmbientSound, DatFile, EnvCell, Hook, HookAction, HookDirection, Landblock, LandblockInfo, PhysicsScript,
    Region, SceneType, ScriptStep, Setup, StaticObject, TerrainWord,
};
use acdream::space::{CellId, Frame, LandblockId};
use glam::{Vec2, Vec3};

use super::booth::*;
use crate::render::kit::original;

const TOWN: LandblockId = LandblockId(0xA9B4);
const ROOM: CellId = CellId(0xA9B4_0170);
const CELLAR: CellId = CellId(0xA9B4_0174);

/// The land east of the town's middle has this sound, and the land west of it has a silent ambience.
fn coast(sound: AmbientSound, seconds: f32) -> Files {
    let (mut files, dats) = (Files::new(), original());
    let wave = files.add(0x0A, &steady(seconds));
    let sound_table = files.add(0x20, &table([(0, vec![row(wave)])]));
    let mut region: Region = dats.read(Region::ID).unwrap();
    region.ambience =
        Some([vec![], vec![sound]].map(|it| Ambience { sound_table, sounds: it.into() }).into_iter().collect());
    region.scene_types =
        Some([1, 0].map(|ambience| SceneType { ambience, ..Default::default() }).into_iter().collect());
    region.terrain_types[0].scene_types = vec![1, 0].into();
    files.put(DatFile::Portal, Region::ID, &region);
    for id in TOWN.within(1) {
        let Ok(mut landblock) = dats.read::<Landblock>(id) else { continue };
        let is_east = |index: usize| TOWN.offset_to(id).x + (index / 9) as f32 * 24.0 > 84.0;
        landblock.terrain = std::array::from_fn(|index| TerrainWord::new(0, 0, is_east(index).into()));
        files.put(DatFile::Cell, id, &landblock);
    }
    for (id, seen_outside) in [(ROOM, true), (CELLAR, false)] {
        files.put(DatFile::Cell, id, &EnvCell { seen_outside, ..dats.read(id).unwrap() });
    }
    files
}

fn surf() -> Files {
    coast(AmbientSound { volume: 0.8, min_interval: 1.0, ..Default::default() }, 1.0)
}

/// What is typical of the next second, whatever happens where one wave meets the next.
fn usual_gain(booth: &mut Booth) -> f32 {
    booth.listen(1.0);
    let mut levels: Vec<_> = booth.listen(1.0).iter().map(|frame| frame.x / LEVEL).collect();
    levels.sort_by(f32::total_cmp);
    levels[levels.len() / 2]
}

#[test]
fn a_steady_sound_is_as_loud_as_its_share_of_the_land_nearby() {
    let mut booth = Booth::new(&surf().library());
    let mut gain_at = |x| {
        booth.ear.frame.origin = Vec3::new(x, 96.0, 94.0);
        usual_gain(&mut booth)
    };
    let [inland, near, edge, out] = [-40.0, 48.0, 84.0, 200.0].map(&mut gain_at);
    assert_near([inland, edge], [0.0, 0.4]);
    assert_near([out, out], [0.8; 2]);
    // Summed by hand over the grid: 1 within 20 m, and 400 over the square of the distance out to 120 m.
    let weight = |x: i32, y: i32| {
        Some(x * x + y * y).filter(|&d| d <= 25).map_or(0.0, |d| (400.0 / (576.0 * d as f32)).min(1.0))
    };
    let sum = |from| (from..=5).flat_map(|x| (-5..=5).map(move |y| weight(x, y))).sum::<f32>();
    assert_near([near; 2], [0.8 * sum(2) / sum(-5); 2]);
}

#[test]
fn the_outdoors_is_heard_in_a_room_that_sees_it_and_not_in_one_that_does_not() {
    let mut files = surf();
    let hum = files.add(0x0A, &steady(20.0));
    let mut booth = Booth::new(&files.library());
    booth.ear.frame.origin.y = 96.0;
    let outside = booth.place(DataId(0x0200_0001), None, Vec3::ZERO);
    booth.hook(outside, HookAction::Sound { wave: hum });
    for (cell, ambient, gain) in [(ROOM, 1.0, 1.4), (ROOM, 0.5, 1.2), (CELLAR, 1.0, 0.0), (ROOM, 1.0, 1.4)] {
        (booth.ear.cell, booth.settings.ambient) = (cell, ambient);
        assert_near([usual_gain(&mut booth); 2], [gain; 2]);
    }
}

#[test]
fn a_passing_sound_comes_from_its_land_as_often_as_its_odds_and_share_allow() {
    let gull = AmbientSound { sound: 0, volume: 1.0, chance: 0.8, min_interval: 0.1, max_interval: 0.3 };
    let mut booth = Booth::new(&coast(gull, 0.02).library());
    booth.ear.frame.origin = Vec3::new(84.0, 84.0, 94.0);
    booth.listen(0.3);
    let calls: Vec<Vec2> = (0..1800).map(|_| booth.tick()[600]).filter(|frame| *frame != Vec2::ZERO).collect();
    // 300 turns, at odds of 0.8 and a half share. A few come from too far to hear.
    assert!((80..140).contains(&calls.len()), "{}", calls.len());
    let lean: f32 = calls.iter().map(|call| (call.y - call.x) / (call.y + call.x)).sum();
    assert!(lean / calls.len() as f32 > 0.25, "it comes from the east, on the right: {lean}");
}

#[test]
fn scenery_and_objects_repeat_the_sounds_of_their_own_scripts() {
    let mut files = Files::new();
    let (drip, looping) = (files.add(0x0A, &steady(0.02)), DataId(0x3300_7000));
    let step = |start, action| ScriptStep { start, hook: Hook { direction: HookDirection::BOTH, action } };
    let again = HookAction::CallScript { script: looping, pause: 0.2 };
    let steps = vec![step(0.1, HookAction::Sound { wave: drip }), step(0.4, again)].into();
    files.put(DatFile::Portal, looping, &PhysicsScript { steps });
    let model = files.add(0x02, &Setup { default_script: Some(looping), ..Default::default() });
    let mut info: LandblockInfo = original().read(TOWN).unwrap();
    info.objects.push(StaticObject { model, frame: Frame::at(Vec3::new(89.0, 7.1, 94.0)) });
    files.put(DatFile::Cell, TOWN, &info);

    let mut booth = Booth::new(&files.library());
    let drips = |booth: &mut Booth| {
        booth.listen(1.0);
        let frames: Vec<_> = (0..150).map(|_| booth.tick()[600]).collect();
        [0, 1].map(|ear| frames.iter().filter(|frame| frame[ear] > 0.9 * LEVEL).count())
    };
    assert_eq!(drips(&mut booth), [0, 10]);
    let object = booth.place(model, None, Vec3::X * -5.0);
    assert_eq!(drips(&mut booth), [10, 10]);
    booth.harness.delete(object);
    assert_eq!(drips(&mut booth), [0, 10]);
}
