//! The preview of one model, and what changes without a new renderer.

use acdream::codec::{Appearance, DataId, ObjectId, PackedId, PartSwap};
use acdream::dat::{Animation, AnimationFrame, Setup};
use acdream::render::{Framing, Portrait, Scene, Settings, time_of_day};
use acdream::space::Frame;
use glam::{UVec2, Vec2, Vec3};
use image::RgbImage;

use super::kit::{Files, card, column, rising};
use super::objects::{STAND, from_south};
use super::rig::*;

const PANEL: UVec2 = UVec2::new(60, 100);
const BODY: Shows = Shows::Marker(1);
const HEAD: Shows = Shows::Marker(2);
const NOSE: Shows = Shows::Marker(3);

/// A head on a body, and a nose that faces north and slides sideways as it rests.
fn doll(files: &mut Files, height: f32) -> DataId {
    let nose = card(0.06 * height).map(|corner| Vec3::new(-corner.x, 0.07 * height, corner.z + 0.94 * height));
    let head = column(8, 0.06 * height, 0.13 * height).into_iter();
    let head = head.map(|face| face.map(|corner| corner + Vec3::Z * 0.87 * height)).collect();
    let shapes = [(1, column(8, 0.12 * height, 0.85 * height)), (2, head), (3, vec![nose])];
    let parts = shapes.map(|(number, faces)| {
        let surface = marker(files, number);
        files.model(&faces, &[surface], None)
    });
    let frames = (0..60).map(|frame| {
        let parts = vec![Frame::IDENTITY, Frame::IDENTITY, Frame::at(Vec3::X * height * frame as f32 / 1000.0)];
        AnimationFrame { parts, ..Default::default() }
    });
    let default_animation = Some(files.add(0x03, &Animation { frames: frames.collect(), ..Default::default() }));
    files.add(0x02, &Setup { parts: parts.into(), default_animation, ..Default::default() })
}

fn portrait_of(model: DataId) -> Portrait {
    Portrait { model, motion_table: None, appearance: Appearance::default(), turn: 0.0, framing: Framing::Body }
}

impl Rig {
    fn draw_portrait(&mut self, portrait: &Portrait, seconds: f32) -> RgbImage {
        self.gpu.image(self.renderer.portrait(portrait, PANEL, seconds).texture()).unwrap()
    }

    /// Once it has loaded and the camera has come to rest, at the start of its animation.
    fn settled_portrait(&mut self, portrait: &Portrait) -> RgbImage {
        self.draw_portrait(portrait, 0.0);
        self.look(from_south());
        self.draw_portrait(portrait, 1.0);
        self.draw_portrait(portrait, 1.0)
    }
}

fn middle(image: &RgbImage, kind: Shows) -> Vec2 {
    pixels(image, kind).sum::<Vec2>() / count(image, kind) as f32
}

#[test]
#[ignore = "needs a GPU"]
fn gpu_a_portrait_frames_the_body_or_the_face_of_a_model_of_any_size() {
    let mut files = plain_world();
    let dolls = [0.5, 1.8, 6.0].map(|height| doll(&mut files, height));
    let mut rig = Rig::new(&files, SETTINGS);
    for doll in dolls {
        let whole = rig.settled_portrait(&portrait_of(doll));
        let rows: Vec<_> = [HEAD, BODY].iter().flat_map(|&kind| pixels(&whole, kind)).map(|pixel| pixel.y).collect();
        assert!((1.0..14.0).contains(&rows[0]) && (86.0..99.0).contains(rows.last().unwrap()), "{rows:?}");
        assert!(count(&whole, NOSE) > 0 && shows(&whole, 0, 0) == Shows::Hole);

        let face = rig.settled_portrait(&Portrait { framing: Framing::Face, ..portrait_of(doll) });
        assert!(count(&face, HEAD) > 8 * count(&whole, HEAD), "{}", count(&face, HEAD));
        assert!(middle(&face, HEAD).distance(PANEL.as_vec2() / 2.0) < 12.0, "{}", middle(&face, HEAD));
    }
}

#[test]
#[ignore = "needs a GPU"]
fn gpu_a_portrait_turns_breathes_and_changes_clothes_without_a_blank_frame() {
    let mut files = plain_world();
    let (doll, cloth) = (doll(&mut files, 1.8), marker(&mut files, 4));
    let robe = PackedId(files.model(&column(8, 0.2, 1.5), &[cloth], None));
    let mut rig = Rig::new(&files, SETTINGS);
    let face = Portrait { framing: Framing::Face, ..portrait_of(doll) };
    let ahead = middle(&rig.settled_portrait(&face), NOSE);
    assert!(middle(&rig.draw_portrait(&Portrait { turn: 40.0, ..face.clone() }, 0.0), NOSE).x > ahead.x + 8.0);
    assert_eq!(count(&rig.draw_portrait(&Portrait { turn: 180.0, ..face.clone() }, 0.0), NOSE), 0);
    assert!(middle(&rig.draw_portrait(&face, 1.0), NOSE).x < ahead.x - 5.0);

    let appearance = Appearance { parts: vec![PartSwap { part: 0, model: robe }], ..Default::default() };
    let robed = Portrait { appearance, ..face };
    assert!(count(&rig.draw_portrait(&robed, 0.0), BODY) > 0);
    let changed = rig.settled_portrait(&robed);
    assert!(count(&changed, BODY) == 0 && count(&changed, Shows::Marker(4)) > 0);

    assert!(magenta(&rig.settled_portrait(&portrait_of(DataId(0x0200_9999)))) > 100);
    for size in [UVec2::ZERO, UVec2::new(1 << 20, 1)] {
        rig.renderer.portrait(&Portrait { turn: f32::NAN, ..robed.clone() }, size, f32::NAN);
        rig.gpu.finish().unwrap();
    }
}

#[test]
#[ignore = "needs a GPU"]
fn gpu_another_characters_world_inherits_no_effects_and_no_picks() {
    let mut files = plain_world();
    let [body, spark] = [(1, 1.0), (2, 0.3)].map(|(number, side)| {
        let surface = marker(&mut files, number);
        files.model(&[card(side)], &[surface], None)
    });
    let start = files.spawn(&rising(spark, 1.0), 0);
    let mut rig = Rig::new(&files, SETTINGS);
    rig.place(body, STAND);
    let sparks_later = |rig: &mut Rig| {
        rig.look(from_south());
        rig.time += 1.5;
        count(&rig.look(from_south()), Shows::Marker(2))
    };
    rig.renderer.play(ObjectId(0), start);
    assert!(sparks_later(&mut rig) > 0 && rig.renderer.pick(SIZE.as_vec2() / 2.0).is_some());

    rig.renderer.play(ObjectId(0), start);
    rig.renderer.forget_world();
    assert_eq!((rig.renderer.pick(SIZE.as_vec2() / 2.0), sparks_later(&mut rig)), (None, 0));
}

#[test]
#[ignore = "needs a GPU"]
fn gpu_changed_settings_draw_what_a_new_renderer_would() {
    let (files, town) = (Files::new(), view(0xA9B3_0040, [190.0, 172.0, 135.0], [100.0, 272.0, 94.0]));
    let mut rig = Rig::new(&files, SETTINGS);
    let before = rig.look(town);
    let other = Settings { view_distance: 1, samples: 4, field_of_view: 90.0, fine_ground: true, ..SETTINGS };
    rig.renderer.set_settings(other);
    assert!(rig.look(town) == Rig::new(&files, other).look(town));
    rig.renderer.set_settings(SETTINGS);
    assert!(rig.look(town) == before);

    let midnight = Scene::new(town, time_of_day(&rig.library.region().calendar, 0.0));
    let light = |image: &RgbImage| image.iter().map(|&channel| f32::from(channel)).sum::<f32>();
    let [night, day] = [false, true].map(|always_day| rig.capture(SIZE, &Scene { always_day, ..midnight }).image);
    assert!(light(&night) < 0.7 * light(&before) && light(&day) > 0.9 * light(&before));
}
