//! Surfaces, appearances, levels of detail and bad data, each on a card that stands against the sky.

use std::sync::Arc;

use acdream::codec::{Appearance, DataId, ObjectId, PackedId, PaletteSwap, PartSwap, TextureSwap};
use acdream::dat::{Color, DatFile, Facing, Paint, PixelFormat, Setup, SurfaceFlags as Flags, Texture};
use acdream::render::{GpuError, NO_OBJECTS, Scene, Viewpoint};
use acdream::space::{CellId, Position};
use glam::{UVec2, Vec2, Vec3};
use image::RgbImage;

use super::kit::{Files, card, column, image};
use super::rig::*;

/// High in the air, so that the blue sky is behind it.
pub const STAND: Position = Position::new(CellId(0xA9B4_0019), Vec3::new(84.0, 10.0, 400.0), glam::Quat::IDENTITY);
pub const SKY: [u8; 3] = [0, 0, 255];

pub fn from_offset(offset: Vec3) -> Viewpoint {
    Viewpoint::new(STAND.cell, STAND.frame.origin + offset, STAND.frame.origin)
}

/// From here a card of 2 m fills the middle of the picture.
pub fn from_south() -> Viewpoint {
    from_offset(Vec3::NEG_Y * 3.0)
}

/// The colours in the left and the right half of that card.
pub fn halves(image: &RgbImage) -> [[u8; 3]; 2] {
    [SIZE.x / 2 - 16, SIZE.x / 2 + 16].map(|x| image.get_pixel(x, SIZE.y / 2).0)
}

#[track_caller]
pub fn assert_near(found: [[u8; 3]; 2], expected: [[u8; 3]; 2]) {
    let near = found.as_flattened().iter().zip(expected.as_flattened()).all(|(a, b)| a.abs_diff(*b) <= 3);
    assert!(near, "{found:?} is not {expected:?}");
}

pub fn two_tone(files: &mut Files, [left, right]: [u32; 2]) -> DataId {
    files.texture(&strip(&[[left; 8], [right; 8]].concat()))
}

fn two_indices(files: &mut Files, [left, right]: [u16; 2], palette: DataId) -> DataId {
    let data = [[left; 8], [right; 8]].as_flattened().iter().flat_map(|index| index.to_le_bytes()).collect();
    files.texture(&Texture {
        width: 16,
        height: 1,
        format: PixelFormat::INDEX16,
        data,
        palette: Some(palette),
        category: 0,
    })
}

pub fn painted_card(files: &mut Files, flags: Flags, paint: Paint, translucency: f32) -> DataId {
    let surface = files.luminous(flags, paint, translucency);
    files.model(&[card(2.0)], &[surface], None)
}

fn show(rig: &mut Rig, model: DataId, appearance: Appearance) -> [[u8; 3]; 2] {
    rig.things.clear();
    rig.place(model, STAND).appearance = Arc::new(appearance);
    halves(&rig.look(from_south()))
}

#[test]
#[ignore = "needs a GPU"]
fn gpu_surfaces_blend_and_cut_out_by_their_flags() {
    let mut files = plain_world();
    let fading = image(two_tone(&mut files, [0xFFC8_0000, 0x80C8_0000]));
    let palette = files.palette(|_| 0xFFC8_0000);
    let holed = image(two_indices(&mut files, [8, 7], palette));
    let (red, half) = ([200, 0, 0], [100, 0, 127]);
    let cases = [
        (Flags::IMAGE, fading, 0.5, [red, red]),
        (Flags::CLIP_MAP, fading, 0.0, [red, SKY]),
        (Flags::IMAGE, holed, 0.0, [red, red]),
        (Flags::CLIP_MAP, holed, 0.0, [red, SKY]),
        (Flags::IMAGE | Flags::ALPHA, fading, 0.0, [red, half]),
        (Flags::IMAGE | Flags::INVERSE_ALPHA, fading, 0.0, [SKY, half]),
        (Flags::IMAGE | Flags::ADDITIVE, fading, 0.0, [[200, 0, 255]; 2]),
        (Flags::IMAGE | Flags::ADDITIVE | Flags::ALPHA, fading, 0.0, [[200, 0, 255], [100, 0, 255]]),
        (Flags::CLIP_MAP | Flags::TRANSLUCENT, fading, 0.5, [half, [50, 0, 191]]),
        (Flags::SOLID | Flags::TRANSLUCENT, Paint::Color(Color::argb(0xFFC8_0000)), 0.5, [half, half]),
    ];
    let cards = cases
        .map(|(flags, paint, translucency, expected)| (painted_card(&mut files, flags, paint, translucency), expected));
    let mut rig = Rig::new(&files, SETTINGS);
    for (card, expected) in cards {
        assert_near(show(&mut rig, card, Appearance::default()), expected);
    }
    show(&mut rig, cards[0].0, Appearance::default());
    rig.things[0].translucency = 0.5;
    assert_near(halves(&rig.look(from_south())), [half, half]);
    assert_near(halves(&rig.look(from_offset(Vec3::Y * 3.0))), [SKY, SKY]);
}

#[test]
#[ignore = "needs a GPU"]
fn gpu_appearances_swap_parts_textures_and_colours() {
    let mut files = plain_world();
    let [base, dye, other] = [0xFF64_0000, 0xFF00_C800, 0xFF64_6464].map(|color| files.palette(|_| color));
    let (skin, cloth) = (two_indices(&mut files, [1031, 1032], base), two_tone(&mut files, [0xFFFF_FFFF, 0xFF20_2020]));
    let [body, robe] = [skin, cloth].map(|texture| painted_card(&mut files, Flags::IMAGE, image(texture), 0.0));
    let setup = files.add(0x02, &Setup { parts: vec![body], ..Default::default() });
    let tattoo = two_indices(&mut files, [1031, 1032], other);
    let mut rig = Rig::new(&files, SETTINGS);
    let dyed = |base, offset| Appearance {
        base_palette: PackedId(base),
        palettes: vec![PaletteSwap { palette: PackedId(dye), offset, length: 1 }],
        ..Default::default()
    };
    let retextured = |part| Appearance {
        textures: vec![TextureSwap { part, old: PackedId(skin), new: PackedId(cloth) }],
        ..dyed(base, 0)
    };
    let (plain, robed) = ([[100, 0, 0]; 2], [[255; 3], [32; 3]]);
    assert_near(show(&mut rig, setup, Appearance::default()), plain);
    assert_near(show(&mut rig, setup, dyed(base, 129)), [[100, 0, 0], [0, 200, 0]]);
    assert_near(show(&mut rig, setup, dyed(other, 129)), plain);
    let textures = vec![TextureSwap { part: 0, old: PackedId(skin), new: PackedId(tattoo) }];
    assert_near(show(&mut rig, setup, Appearance { textures, ..dyed(base, 129) }), [[100, 0, 0], [0, 200, 0]]);
    assert_near(show(&mut rig, setup, retextured(0)), robed);
    assert_near(show(&mut rig, setup, retextured(1)), plain);
    assert_near(
        show(
            &mut rig,
            setup,
            Appearance { parts: vec![PartSwap { part: 0, model: PackedId(robe) }], ..Default::default() },
        ),
        robed,
    );

    // A crowd in which no two are alike shares one texture, and leaves nothing behind.
    rig.things.clear();
    rig.look(from_south());
    let empty = rig.renderer.memory_use();
    (0..200).for_each(|offset| rig.place(setup, STAND).appearance = Arc::new(dyed(base, offset)));
    rig.look(from_south());
    assert_eq!(rig.renderer.memory_use().textures, empty.textures + 1);
    assert_near(show(&mut rig, setup, dyed(base, 128)), [[0, 200, 0], [100, 0, 0]]);
    rig.things.clear();
    rig.look(from_south());
    assert_eq!(rig.renderer.memory_use(), empty);
}

#[test]
#[ignore = "needs a GPU"]
fn gpu_detail_follows_distance_and_billboards_turn() {
    let mut files = plain_world();
    let [near, far] = [1, 2].map(|number| {
        let surface = marker(&mut files, number);
        Some(files.model(&[card(20.0)], &[surface], None))
    });
    let tables = [
        files.degrade(&[(near, Facing::FIXED, 10.0), (far, Facing::FIXED, 50.0), (None, Facing::FIXED, 99.0)]),
        files.degrade(&[(near, Facing::VIEWER, 99.0)]),
        files.degrade(&[(near, Facing::ABOUT_Z, 99.0)]),
        files.degrade(&[(near, Facing::FIXED, 0.0), (None, Facing::FIXED, 99.0)]),
    ];
    let unused = marker(&mut files, 9);
    let [graded, sprite, upright, for_editors] = tables.map(|table| files.model(&[card(20.0)], &[unused], Some(table)));
    let mut rig = Rig::new(&files, SETTINGS);
    let mut areas = |model, offset: [f32; 3]| {
        rig.things.clear();
        rig.place(model, STAND);
        let image = rig.look(from_offset(offset.into()));
        [1, 2].map(|number| count(&image, Shows::Marker(number)))
    };
    let by_distance = [59.0, 61.0, 101.0].map(|distance| areas(graded, [0.0, -distance, 0.0]).map(|area| area > 0));
    assert_eq!(by_distance, [[true, false], [false, true], [false, false]]);
    assert_eq!(areas(for_editors, [0.0, -40.0, 0.0]), [0, 0]);
    let square = areas(graded, [0.0, -50.0, 0.0]);
    assert_eq!([areas(sprite, [0.0, 30.0, 40.0]), areas(upright, [50.0, 0.0, 0.0])], [square; 2]);
    assert!(areas(upright, [0.0, 30.0, 40.0])[0] < square[0] * 7 / 10);

    rig.things.clear();
    rig.place(graded, STAND).scale = 2.0;
    assert!(count(&rig.look(from_offset(Vec3::NEG_Y * 119.0)), Shows::Marker(1)) > 0);
}

#[test]
#[ignore = "needs a GPU"]
fn gpu_what_is_missing_or_broken_shows_as_chequers() {
    let mut files = plain_world();
    let short = files.texture(&Texture { width: 64, height: 64, ..strip(&[0]) });
    let huge = files.texture(&Texture { width: u32::MAX, height: u32::MAX, ..strip(&[0]) });
    let empty = files.texture(&strip(&[]));
    let mut models = [short, huge, empty, DataId(0x0500_9999)]
        .map(|id| painted_card(&mut files, Flags::IMAGE, image(id), 0.0))
        .to_vec();
    models.push(files.model(&[card(2.0)], &[DataId(0x0800_9999)], None));
    let truncated = files.model(&[card(2.0)], &[DataId::NONE], None);
    files.records.get_mut(&(DatFile::Portal, truncated)).unwrap().truncate(30);
    models.extend(
        [truncated, DataId(0x0100_9999)]
            .map(|part| files.add(0x02, &Setup { parts: vec![part], ..Default::default() })),
    );
    let mut rig = Rig::new(&files, SETTINGS);
    for model in models {
        rig.things.clear();
        rig.place(model, STAND);
        assert!(magenta(&rig.look(from_south())) > 20, "{model}");
    }
}

#[test]
#[ignore = "needs a GPU"]
fn gpu_textures_that_overflow_their_array_keep_their_colours() {
    let mut files = plain_world();
    let square = Texture { width: 32, height: 32, ..strip(&[0xFF00_0000; 32 * 32]) };
    let surface = |_| {
        let paint = image(files.texture(&square));
        files.luminous(Flags::IMAGE, paint, 0.0)
    };
    let tiny: Vec<_> = (0..2100).map(surface).collect();
    let ballast = files.model(&vec![card(0.001); tiny.len()], &tiny, None);
    let texture = two_tone(&mut files, [0xFFFF_0000, 0xFF00_FF00]);
    let latecomer = painted_card(&mut files, Flags::IMAGE, image(texture), 0.0);
    let mut rig = Rig::new(&files, SETTINGS);
    rig.place(ballast, STAND);
    rig.look(from_south());
    rig.place(latecomer, STAND);
    assert_near(halves(&rig.look(from_south())), [[255, 0, 0], [0, 255, 0]]);
    assert!(rig.renderer.memory_use().textures > 2100);
}

#[test]
#[ignore = "needs a GPU"]
fn gpu_odd_sizes_and_numbers_are_survived() {
    let mut rig = Rig::new(&Files::new(), SETTINGS);
    let scene = Scene::new(from_south(), rig.time);
    for size in [UVec2::ONE, UVec2::new(7680, 2), UVec2::new(3, 4320)] {
        assert_eq!(UVec2::from(rig.capture(size, &scene).image.dimensions()), size);
    }
    for size in [UVec2::ZERO, UVec2::splat(1 << 20)] {
        assert!(matches!(rig.renderer.capture(size, &scene, || NO_OBJECTS), Err(GpuError::Size { .. })));
    }
    let before = rig.look(scene.viewpoint);
    for n in [f32::NAN, f32::INFINITY, 1e30, 0.0] {
        rig.place(DataId(0x0200_0001), at(0xA9B4_0171, [n; 3])).scale = n;
        for cell in [0xA9B4_0171, 0xA9B4_0001, 0xA9B4_FFFF, 0xFFFF_0001, 0] {
            rig.capture(
                SIZE,
                &Scene { selected: Some(ObjectId(0)), ..Scene::new(view(cell, [n; 3], [1.0, n, 1.0]), n.into()) },
            );
            rig.renderer.pick(Vec2::splat(n));
        }
    }
    assert!(rig.look(scene.viewpoint) == before);
}

#[test]
#[ignore = "needs a GPU"]
fn gpu_a_lost_device_is_an_error_and_not_a_crash() {
    let mut rig = Rig::new(&Files::new(), SETTINGS);
    rig.look(from_south());
    rig.gpu.device.destroy();
    let elsewhere = Scene::new(view(0x0163_0103, [36.5, -13.5, 2.5], [42.0, -7.0, 0.5]), rig.time);
    assert!(matches!(rig.renderer.capture(SIZE, &elsewhere, || NO_OBJECTS), Err(GpuError::Failed(_))));
    assert!(rig.gpu.is_lost());
}

#[test]
#[ignore = "needs a GPU"]
fn gpu_a_click_picks_the_nearest_object_that_no_wall_hides() {
    let mut files = plain_world();
    let surface = marker(&mut files, 1);
    let body = files.model(&column(4, 0.3, 1.5), &[surface], None);
    let mut rig = Rig::new(&files, SETTINGS);
    for (cell, origin) in
        [(0xA9B4_0031, [159.0, 1.0, 94.0]), (0xA9B4_0032, [159.0, 25.0, 94.0]), (0xA9B4_0031, [159.0, 22.6, 94.0])]
    {
        rig.place(body, at(cell, origin));
    }
    let (view, middle) = (view(0xA9B4_0032, [159.0, 28.4, 95.0], [159.0, 1.0, 95.0]), SIZE.as_vec2() / 2.0);
    let plain = rig.look(view);
    assert_eq!([middle, Vec2::ONE].map(|pixel| rig.renderer.pick(pixel)), [Some(ObjectId(1)), None]);

    let marked = rig.capture(SIZE, &Scene { selected: Some(ObjectId(1)), ..Scene::new(view, rig.time) }).image;
    let gold = |image: &RgbImage| image.pixels().filter(|pixel| pixel.0 == [255, 209, 64]).count();
    assert!(gold(&plain) == 0 && gold(&marked) >= 4, "{}", gold(&marked));

    // The one that is left stands behind the cottage.
    rig.things.truncate(1);
    assert_eq!((count(&rig.look(view), Shows::Marker(1)), rig.renderer.pick(middle)), (0, None));
}
