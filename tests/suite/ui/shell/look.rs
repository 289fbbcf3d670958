//! The plan of the screen, its scale, and its colours.

use acdream::ui::theme::{self, SMALLEST_SCREEN, automatic_scale};
use acdream::ui::{Hud, Hue, Palette, Window};
use egui::{Color32, Pos2, Rect, Rgba, vec2};
use glam::{Mat3, Vec3};
use strum::IntoEnumIterator;

#[test]
fn what_is_used_together_does_not_collide_on_the_smallest_screen() {
    let huds = [Hud::Vitals, Hud::Party, Hud::Target, Hud::Effects, Hud::Radar, Hud::Combat, Hud::Shortcuts, Hud::Menu];
    for middle in [&[Window::Vendor, Window::Examine, Window::Container][..], &[Window::Map]] {
        let windows = [Window::Chat, Window::Inventory].iter().chain(middle).map(|window| window.site());
        let sites: Vec<_> = windows.chain(huds.map(Hud::site)).collect();
        let rects: Vec<_> = sites.iter().map(|it| it.on(Rect::from_min_size(Pos2::ZERO, SMALLEST_SCREEN))).collect();
        for (index, rect) in rects.iter().enumerate() {
            assert_eq!(rects[..index].iter().find(|other| other.intersects(*rect)), None, "{rect:?}");
        }
    }
}

#[test]
fn the_scale_grows_with_the_window_and_always_leaves_room_for_the_plan() {
    let sizes =
        [vec2(1280.0, 720.0), vec2(1280.0, 800.0), vec2(1920.0, 1080.0), vec2(2560.0, 1440.0), vec2(3840.0, 2160.0)];
    assert_eq!(sizes.map(|size| automatic_scale(size, 1.0)), [0.9, 1.0, 1.2, 1.45, 2.0]);
    assert_eq!(sizes.map(|size| automatic_scale(size, 2.5)), [0.9, 1.0, 1.35, 1.8, 2.5]);
    assert_eq!(automatic_scale(vec2(0.0, 0.0), 1.0), 0.5);
}

/// How linear colour looks to each kind of dichromat, row by row (Machado, Oliveira and Fernandes, 2009).
const PROTANOPIA: [f32; 9] = [0.152, 1.053, -0.205, 0.115, 0.786, 0.099, -0.004, -0.048, 1.052];
const DEUTERANOPIA: [f32; 9] = [0.367, 0.861, -0.228, 0.280, 0.673, 0.047, -0.012, 0.043, 0.969];
const TRITANOPIA: [f32; 9] = [1.256, -0.077, -0.179, -0.078, 0.931, 0.148, 0.005, 0.691, 0.304];

/// In CIELAB, where a distance of 2 can just be seen.
fn as_seen(colour: Color32, vision: [f32; 9]) -> Vec3 {
    let by_rows = |numbers: [f32; 9]| Mat3::from_cols_array(&numbers).transpose();
    let seen = (by_rows(vision) * Vec3::from_slice(&Rgba::from(colour).to_array())).clamp(Vec3::ZERO, Vec3::ONE);
    let Vec3 { x, y, z } =
        (by_rows([0.434, 0.376, 0.190, 0.213, 0.715, 0.072, 0.018, 0.109, 0.873]) * seen).powf(1.0 / 3.0);
    Vec3::new(116.0 * y - 16.0, 500.0 * (x - y), 200.0 * (y - z))
}

fn least_distance(palette: Palette, vision: [f32; 9]) -> f32 {
    let seen: Vec<_> = Hue::iter().map(|hue| as_seen(palette.colour(hue), vision)).collect();
    (0..seen.len())
        .flat_map(|a| (0..a).map(move |b| (a, b)))
        .map(|(a, b)| seen[a].distance(seen[b]))
        .fold(f32::MAX, f32::min)
}

#[test]
fn a_colour_blind_palette_keeps_all_hues_apart_for_the_eyes_that_it_is_for() {
    for (palette, vision) in
        [(Palette::RedGreen, PROTANOPIA), (Palette::RedGreen, DEUTERANOPIA), (Palette::BlueYellow, TRITANOPIA)]
    {
        let (own, standard) = (least_distance(palette, vision), least_distance(Palette::Standard, vision));
        assert!(own > 15.0 && own > standard, "{palette:?}: {own} against {standard}");
    }
}

#[test]
fn every_colour_of_text_can_be_read_on_a_window() {
    let light =
        |colour: Color32| Vec3::from_slice(&Rgba::from(colour).to_array()).dot(Vec3::new(0.213, 0.715, 0.072)) + 0.05;
    let hues = [Palette::Standard, Palette::RedGreen, Palette::BlueYellow]
        .map(|it| Hue::iter().map(move |hue| it.colour(hue)));
    for colour in hues.into_iter().flatten().chain([theme::TEXT, theme::FAINT, theme::BRASS]) {
        assert!(light(colour) / light(theme::frame().fill) > 4.5, "{colour:?}");
    }
}
