//! The radar's panel.

use acdream::ui::{Hue, Palette};
use egui::{Color32, Pos2, vec2};

use super::*;
use crate::ui::Rig;

/// A blip 30 m away is this many points from the middle.
const OUT: f32 = 30.0 * 68.0 / 75.0;

fn is_at(rig: &mut Rig, point: Pos2, colour: Color32) -> bool {
    let pixel = rig.image().get_pixel(point.x as u32, point.y as u32).0;
    pixel.iter().zip(colour.to_array()).all(|(found, wanted)| found.abs_diff(wanted) < 20)
}

#[test]
fn the_radar_turns_with_the_player_and_a_click_selects_the_nearest_blip() {
    let mut rig = Rig::in_world();
    teleport(&mut rig, 1, place(0xA9B4_0019, [84.0, 7.1, 94.005], 90.0));
    rig.create(NEAR, monster("Rat"), Some(Vec3::X * 30.0));
    rig.create(OTHER, monster("Wasp"), Some(Vec3::new(30.0, 7.0, 0.0)));
    let ahead = rig.rect("Radar").center() - vec2(0.0, OUT);
    rig.hover(ahead);
    rig.idle(1.0);
    assert!(rig.shows("Rat") && rig.shows("42.0N, 33.5E"));

    // Facing east, north is to the left.
    for (point, selected) in [(ahead, NEAR), (ahead - vec2(5.0, 0.0), OTHER), (ahead + vec2(30.0, 0.0), OTHER)] {
        rig.click(point);
        assert_eq!(rig.game.selection().object(), Some(selected));
    }
    rig.click("42.0N, 33.5E");
    assert!(rig.shows("double-click a place"));
}

#[test]
fn blips_and_the_mark_take_their_colours_from_the_palette() {
    let mut rig = Rig::in_world();
    teleport(&mut rig, 1, place(0xA9B4_0019, [84.0, 7.1, 94.005], 0.0));
    rig.create(NEAR, WeenieDescription { radar_colour: Some(9), ..monster("Rat") }, Some(Vec3::X * 30.0));
    rig.type_line("/mark 20S 33.55E");
    assert!(rig.shows("14.9 km south"));
    let middle = rig.rect("Radar").center();
    for palette in [Palette::Standard, Palette::RedGreen] {
        rig.shell.desk.options.interface.palette = palette;
        assert!(is_at(&mut rig, middle + vec2(OUT, 0.0), palette.colour(Hue::Cyan)), "{palette:?}");
        assert!(is_at(&mut rig, middle + vec2(0.0, 68.0), palette.colour(Hue::Orange)), "{palette:?}");
    }
    assert!(!is_at(&mut rig, middle + vec2(OUT, 0.0), Palette::Standard.colour(Hue::Cyan)));
}
