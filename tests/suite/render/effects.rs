//! Particles, fades, animated static objects, lamps and portal space.

use acdream::codec::{DataId, ObjectId};
use acdream::dat::*;
use acdream::render::Scene as Frame3d;
use acdream::space::{CellId, Frame};
use glam::{Quat, Vec2, Vec3};

use super::kit::{Files, card, column, image, original, rising};
use super::objects::{SKY, STAND, assert_near, from_offset, from_south, halves, painted_card, two_tone};
use super::rig::*;

fn spark(files: &mut Files) -> DataId {
    let surface = marker(files, 1);
    files.model(&column(4, 0.1, 0.1), &[surface], None)
}

fn furnish(files: &mut Files, cell: u32, model: DataId, origin: [f32; 3]) {
    let mut record: EnvCell = original().read(CellId(cell)).unwrap();
    record.objects = vec![StaticObject { model, frame: Frame::at(origin.into()) }].into();
    files.put(DatFile::Cell, CellId(cell), &record);
}

#[test]
#[ignore = "needs a GPU"]
fn gpu_v4_particles_stay_in_their_cells() {
    let mut files = plain_world();
    let emitter = rising(spark(&mut files), 6.0);
    let fountain = files.fountain(&emitter);
    furnish(&mut files, 0xA9B4_0174, fountain, [154.5, 9.5, 91.1]);
    let mut rig = Rig::new(&files, SETTINGS);
    // They rise 12 m: through the room, its roof and into the sky.
    let sparks = [
        view(0xA9B4_0174, [157.5, 9.8, 92.0], [154.5, 9.5, 92.5]),
        view(0xA9B4_0171, [157.5, 9.8, 95.7], [154.5, 9.5, 95.0]),
        view(0xA9B4_0031, [153.6, 18.4, 95.0], [155.0, 10.0, 97.0]),
        view(0xA9B4_0031, [154.5, 14.0, 102.0], [154.5, 9.5, 101.0]),
    ];
    assert_eq!(sparks.map(|view| count(&rig.look(view), Shows::Marker(1)) > 0), [true, false, false, false]);
}

#[test]
#[ignore = "needs a GPU"]
fn gpu_v4_buildings_stop_outdoor_particles_except_at_doorways() {
    let mut files = plain_world();
    // Before the cottage's door, which lies along -Y.
    let path = Frame { origin: Vec3::new(153.66, 18.44, 94.0), rotation: Quat::from_rotation_z(0.267) };
    let point = |x, y, z| path.to_parent(Vec3::new(x, y, z)).to_array();
    let southwards = RandomVector { direction: path.rotation * Vec3::NEG_Y, min: 13.0, max: 13.0 };
    let emitter =
        ParticleEmitter { a: southwards, birth_rate: 0.02, max_particles: 128, ..rising(spark(&mut files), 0.0) };
    let fountain = files.fountain(&emitter);
    let mut rig = Rig::new(&files, SETTINGS);
    // They fly 26 m from the north: at the cottage's wall, in at its door, or over its roof.
    let mut sparks = |x, z| {
        rig.things.clear();
        rig.place(fountain, at(0xA9B4_0031, point(x, 3.0, z)));
        rig.look(from_south());
        rig.time += 2.0;
        let before_it = view(0xA9B4_0031, point(x + 3.0, 1.5, z), point(x, 1.5, z));
        let through_the_door = view(0xA9B4_0031, point(0.0, -1.0, 1.3), point(0.0, -8.0, 1.0));
        let behind_it = view(0xA9B4_0031, point(x + 3.0, -17.0, z), point(x, -17.0, z));
        [before_it, through_the_door, behind_it].map(|view| count(&rig.look(view), Shows::Marker(1)) > 0)
    };
    assert_eq!(sparks(2.0, 1.0), [true, false, false]);
    assert_eq!(sparks(0.0, 1.0), [true, true, false]);
    assert_eq!(sparks(2.0, 9.0), [true, false, true]);
}

#[test]
#[ignore = "needs a GPU"]
fn gpu_a_sky_objects_script_starts_when_it_rises_and_follows_the_eye() {
    let mut files = plain_world();
    let mut region: Region = files.library().dats().read(Region::ID).unwrap();
    let surface = marker(&mut files, 1);
    let curtain = files.model(&[card(90.0).map(|corner| corner + Vec3::Y * 500.0)], &[surface], None);
    let model = Some(files.fountain(&ParticleEmitter { total_seconds: 60.0, ..rising(curtain, 1.0) }));
    for group in region.sky.as_mut().unwrap().day_groups.iter_mut() {
        group.objects = vec![SkyObject { model, begin_time: 0.5, end_time: 0.6, ..Default::default() }].into();
        group.keyframes.iter_mut().for_each(|key| key.overrides.clear());
    }
    files.put(DatFile::Portal, Region::ID, &region);
    let mut rig = Rig::new(&files, SETTINGS);
    let noon = rig.time;
    let areas = [(-30.0, 3.0), (30.0, 3.0), (30.0, 150.0), (90.0, 3.0)].map(|(seconds, metres)| {
        rig.time = noon + seconds;
        count(&rig.look(from_offset(Vec3::NEG_Y * metres)), Shows::Marker(1))
    });
    assert!(matches!(areas, [0, near @ (100..), far, 0] if near == far), "{areas:?}");
}

#[test]
#[ignore = "needs a GPU"]
fn gpu_hooks_start_and_stop_particles() {
    let mut files = plain_world();
    let emitter = rising(spark(&mut files), 0.5);
    let (start, nothing) = (files.spawn(&emitter, 7), files.add(0x02, &Setup::default()));
    let mut rig = Rig::new(&files, SETTINGS);
    rig.place(nothing, STAND);
    // How many pixels above the middle the lowest and the highest spark are, some seconds after a hook.
    let mut span_after = |hook: Option<HookAction>, seconds| {
        hook.into_iter().for_each(|hook| rig.renderer.play(ObjectId(0), hook));
        rig.look(from_south());
        rig.time += seconds;
        let heights: Vec<_> =
            pixels(&rig.look(from_south()), Shows::Marker(1)).map(|pixel| 48 - pixel.y as i32).collect();
        heights.iter().min().zip(heights.iter().max()).map(|(low, high)| [low / 5, high / 5])
    };
    // A metre is 28 pixels, or between 5 and 6 of these steps.
    assert_eq!(span_after(None, 1.0), None);
    assert_eq!(span_after(Some(start), 1.05), Some([0, 3]));
    assert_eq!(span_after(Some(HookAction::StopParticle { handle: 7 }), 0.8), Some([2, 5]));
    assert_eq!(span_after(None, 1.3), None);
    assert!(span_after(Some(start), 1.0).is_some());
    assert_eq!(span_after(Some(HookAction::DestroyParticle { handle: 7 }), 0.0), None);
}

#[test]
#[ignore = "needs a GPU"]
fn gpu_hooks_fade_parts_and_scroll_textures() {
    let mut files = plain_world();
    let paint = image(two_tone(&mut files, [0xFFC8_0000, 0xFF00_C800]));
    let flag = painted_card(&mut files, SurfaceFlags::IMAGE, paint, 0.0);
    let mut rig = Rig::new(&files, SETTINGS);
    rig.place(flag, STAND);
    let mut after = |hook, seconds| {
        rig.renderer.play(ObjectId(0), hook);
        rig.look(from_south());
        rig.time += seconds;
        halves(&rig.look(from_south()))
    };
    let fade = |part| HookAction::TransparentPart { part, ramp: Ramp { start: 0.0, end: 1.0, seconds: 4.0 } };
    assert_near(after(HookAction::TextureVelocity { velocity: Vec2::X }, 0.5), [[0, 200, 0], [200, 0, 0]]);
    assert_near(after(fade(1), 2.0), [[0, 200, 0], [200, 0, 0]]);
    assert_near(after(fade(0), 2.0), [[0, 100, 127], [100, 0, 127]]);
    assert_near(after(HookAction::NoOp, 9.0), [SKY; 2]);
}

#[test]
#[ignore = "needs a GPU"]
fn gpu_a_static_object_plays_its_own_animation() {
    // One part rises and falls back in two seconds. The other circles once in that time.
    let half_turn = HookAction::SetOmega { omega: Vec3::Z * std::f32::consts::PI / 30.0 };
    let rising = (0..60)
        .map(|frame| AnimationFrame { parts: vec![Frame::at(Vec3::Z * frame as f32 / 60.0)], ..Default::default() });
    let hooks = vec![Hook { direction: HookDirection::BOTH, action: half_turn }].into();
    for frames in [rising.collect(), vec![AnimationFrame { parts: vec![Frame::at(Vec3::X)], hooks }]] {
        let mut files = plain_world();
        let parts = vec![spark(&mut files)];
        let default_animation = Some(files.add(0x03, &Animation { frames, ..Default::default() }));
        let model = files.add(0x02, &Setup { parts, default_animation, ..Default::default() });
        furnish(&mut files, 0xA9B4_0174, model, [155.0, 9.5, 91.5]);
        let mut rig = Rig::new(&files, SETTINGS);
        let [first, second, third] = [(); 3].map(|()| {
            rig.time += 1.0;
            let image = rig.look(view(0xA9B4_0174, [157.5, 9.8, 93.0], [155.0, 9.5, 91.8]));
            pixels(&image, Shows::Marker(1)).next().unwrap()
        });
        assert!(first.distance(third) < 2.0 && first.distance(second) > 8.0, "{first} {second} {third}");
    }
}

#[test]
#[ignore = "needs a GPU"]
fn gpu_lamps_light_interiors_only() {
    let mut files = plain_world();
    let light = Light { color: Color::argb(0xFFFF_0000), intensity: 100.0, falloff: 8.0, ..Default::default() };
    let lamp = files.add(0x02, &Setup { lights: [(0, light)].into(), ..Default::default() });
    let surface = files.add(
        0x08,
        &Surface {
            flags: SurfaceFlags::SOLID,
            paint: Paint::Color(Color::argb(!0)),
            translucency: 0.0,
            luminosity: 0.0,
            diffuse: 1.0,
        },
    );
    let board = files.model(&[card(2.0)], &[surface], None);
    furnish(&mut files, 0xA9B4_0174, lamp, [155.5, 9.5, 92.5]);
    let mut rig = Rig::new(&files, SETTINGS);
    let redness = |rig: &mut Rig, view| {
        rig.look(view).pixels().map(|pixel| i32::from(pixel[0]) - i32::from(pixel[1])).sum::<i32>() / 12_288
    };
    let in_dungeon = view(0x0163_0100, [10.0, -10.0, 1.5], [10.0, -7.0, 1.5]);
    assert!(redness(&mut rig, view(0xA9B4_0174, [157.5, 9.8, 92.0], [154.5, 9.5, 93.0])) > 20);

    for (view, place, lights) in [(in_dungeon, at(0x0163_0100, [10.0, -9.0, 1.5]), true), (from_south(), STAND, false)]
    {
        rig.things.clear();
        rig.place(board, place).lift = Vec3::Y;
        let unlit = redness(&mut rig, view);
        rig.place(lamp, place);
        assert_eq!(redness(&mut rig, view) > unlit + 5, lights);
    }
}

#[test]
#[ignore = "needs a GPU"]
fn gpu_sky_layers_keep_their_order_and_far_land_fades_into_them() {
    let mut files = plain_world();
    let mut region: Region = files.library().dats().read(Region::ID).unwrap();
    let layers = [(0xFFC8_0000, 0.0), (0xFFC8_C8C8, 0.5)].map(|(color, translucency)| {
        let flags = SurfaceFlags::SOLID | SurfaceFlags::TRANSLUCENT;
        let surface = files.luminous(flags, Paint::Color(Color::argb(color)), translucency);
        let model = Some(files.model(&[card(9.0).map(|corner| corner + Vec3::Y)], &[surface], None));
        SkyObject { model, ..Default::default() }
    });
    for group in region.sky.as_mut().unwrap().day_groups.iter_mut() {
        group.objects = layers.into_iter().collect();
        group.keyframes.iter_mut().for_each(|key| (key.fog_mode, key.fog_start, key.fog_end) = (1, 10.0, 50.0));
        group.keyframes.iter_mut().for_each(|key| key.overrides.clear());
    }
    files.put(DatFile::Portal, Region::ID, &region);
    // The mesa fills the middle of this view, beyond the end of the fog.
    let image = Rig::new(&files, SETTINGS).look(view(0xA9B4_0003, [24.0, 60.0, 106.0], [24.0, 156.0, 106.0]));
    assert_near(halves(&image), [[200, 100, 100]; 2]);
    assert_eq!(shows(&image, SIZE.x / 2, SIZE.y - 1), Shows::Ground);
}

#[test]
#[ignore = "needs a GPU"]
fn gpu_portal_space_moves_and_hides_the_world() {
    let mut rig = Rig::new(&plain_world(), SETTINGS);
    let town = view(0xA9B4_0032, [150.0, 27.0, 97.0], [156.0, 11.0, 95.0]);
    let mut draw = |view, time, veil| rig.capture(SIZE, &Frame3d { veil, ..Frame3d::new(view, time) }).image;
    let (world, tunnel, between) = (draw(town, 5.0, 0.0), draw(town, 5.0, 1.0), draw(town, 5.0, 0.5));
    assert!(draw(from_south(), 5.0, 1.0) == tunnel && draw(town, 5.5, 1.0) != tunnel);
    assert!(
        world.iter().zip(tunnel.iter()).zip(between.iter()).all(|((a, b), mixed)| a.midpoint(*b).abs_diff(*mixed) <= 2)
    );
}
