//! The map window.

use std::time::{Duration, Instant};

use acdream::codec::DataId;
use acdream::dat::{self, DatFile, TerrainWord};
use acdream::game::radar::Coordinates;
use acdream::space::LandblockId;
use egui::{Pos2, vec2};
use image::RgbImage;
use winit::keyboard::KeyCode;

use super::*;
use crate::render::kit::Files;
use crate::render::rig::strip;
use crate::render::scenes::{self, Scenes};
use crate::ui::Rig;

fn await_map(rig: &mut Rig) {
    let deadline = Instant::now() + Duration::from_secs(120);
    while rig.shows("Drawing the map") {
        assert!(Instant::now() < deadline);
        std::thread::sleep(Duration::from_millis(20));
    }
}

fn with_map(harness: Harness) -> Rig {
    let mut rig = Rig::new(harness);
    rig.key(KeyCode::F10);
    await_map(&mut rig);
    rig
}

fn pixel(image: &RgbImage, at: Pos2) -> [u8; 3] {
    image.get_pixel(at.x as u32, at.y as u32).0
}

/// Finds the place at a point by marking it.
fn metres_at(rig: &mut Rig, point: Pos2) -> glam::Vec2 {
    rig.double_click(point);
    rig.settle();
    rig.game.radar().mark().unwrap().metres()
}

#[test]
fn the_world_is_drawn_from_its_terrain_with_north_up_and_the_player_on_it() {
    let mut files = Files::new();
    let mut region: dat::Region = files.library().dats().read(dat::Region::ID).unwrap();
    let [green, blue] = [0xFF00_A000, 0xFF00_00C8].map(|colour| files.texture(&strip(&[colour])));
    for paint in region.blending.textures.iter_mut() {
        paint.texture = if paint.terrain_type == 20 { blue } else { green };
    }
    files.put(DatFile::Portal, dat::Region::ID, &region);
    let sea = dat::Landblock { has_info: false, terrain: [TerrainWord::new(0, 20, 0); 81], heights: [0; 81] };
    files.put(DatFile::Cell, LandblockId(0xAAB5), &sea);
    let mut rig = with_map(Harness::in_world_on(&files.library()));

    // Three landblocks each way fill its height. The dungeon's, far away, is left out.
    let (chart, image) = (rig.rect("Chart"), rig.image());
    let block = chart.height() / 3.0;
    assert_eq!(pixel(&image, chart.center() + vec2(block, -block)), [0, 0, 200]);
    for way in [vec2(-block, -block), vec2(block, block)] {
        assert!(matches!(pixel(&image, chart.center() + way + vec2(9.0, 9.0)), [0, (60..), 0]));
    }
    let player = chart.center() + vec2(84.0 - 84.0, 84.0 - 7.1) * block / 192.0;
    assert_eq!(pixel(&image, player), [255; 3]);
    assert_eq!(Coordinates::at(metres_at(&mut rig, player)).to_string(), "42.0N, 33.5E");
}

#[test]
fn the_map_zooms_about_the_pointer_pans_and_finds_the_player_again() {
    let mut rig = with_map(Harness::in_world());
    let middle = rig.rect("Chart").center();
    let (pointer, beside) = (middle + vec2(0.0, -60.0), middle + vec2(50.0, -60.0));
    let span = |rig: &mut Rig| metres_at(rig, beside).distance(metres_at(rig, pointer));
    let (place, before) = (metres_at(&mut rig, pointer), span(&mut rig));
    rig.scroll(pointer, -120.0);
    assert!(metres_at(&mut rig, pointer).distance(place) < 1.0 && (span(&mut rig) - before / 2.0).abs() < 1.0);
    rig.click("−");
    assert!((span(&mut rig) - 0.8 * before).abs() < 1.0);
    rig.click("+");

    let place = metres_at(&mut rig, pointer);
    rig.drag(pointer, pointer + vec2(0.0, 30.0));
    assert!(metres_at(&mut rig, pointer + vec2(0.0, 30.0)).distance(place) < 1.0);
    rig.click("Find me");
    metres_at(&mut rig, middle);
    assert!(acdream::game::radar::course(&rig.game).unwrap().metres < 1.0);
    assert!(rig.take_actions().is_empty());
}

#[test]
fn typed_coordinates_become_the_mark_and_a_mistake_is_explained() {
    let mut rig = with_map(Harness::in_world());
    rig.click("42.1N, 33.6E");
    rig.type_text("42.5n");
    rig.click("Mark");
    assert!(rig.shows("Write coordinates like") && rig.game.radar().mark().is_none());
    rig.click("42.5n");
    rig.type_text(" 33.1e");
    rig.key(KeyCode::Enter);
    assert!(rig.shows("42.5N, 33.1E is 156 m north-west") && !rig.shows("Write coordinates like"));
    rig.click("Clear");
    assert!(rig.game.radar().mark().is_none() && rig.take_actions().is_empty());
}

#[test]
fn a_dungeon_is_mapped_level_by_level_and_the_map_follows_the_player() {
    let mut rig = with_map(Harness::in_world_on(&Files::new().library()));
    rig.click("Indoors");
    assert!(rig.shows("In a dungeon or a building"));
    rig.click("World");
    teleport(&mut rig, 1, place(0x0163_0100, [10.0, -10.0, 0.005], 0.0));
    await_map(&mut rig);
    assert!(rig.shows("Level 1 of 5") && rig.shows("where you are"), "{:?}", rig.labels());
    let upper = rig.image();
    rig.click("Down");
    await_map(&mut rig);
    assert!(rig.shows("Level 2 of 5") && rig.shows("3 m below you"));
    let (chart, lower) = (rig.rect("Chart"), rig.image());
    let floor = |image: &RgbImage| {
        let floors = image.enumerate_pixels().filter(|(_, _, pixel)| pixel.0 == [112, 96, 70]);
        floors.map(|(x, y, _)| (x, y)).filter(|&(x, y)| chart.contains(Pos2::new(x as f32, y as f32))).collect()
    };
    assert!(lower.pixels().filter(|pixel| pixel.0 == [30, 33, 44]).count() > 10_000, "the other levels are faint");
    let [upper, lower]: [std::collections::BTreeSet<_>; 2] = [&upper, &lower].map(floor);
    assert!(upper.difference(&lower).count() > 2000 && lower.difference(&upper).count() > 300);

    // The cottage has a level of its own for the cellar, and no other building's rooms.
    teleport(&mut rig, 2, place(0xA9B4_0174, [156.5, 9.0, 91.03], 0.0));
    rig.click("Indoors");
    await_map(&mut rig);
    assert!(rig.shows("Level 2 of 2") && rig.shows("where you are"), "{:?}", rig.labels());
    teleport(&mut rig, 3, place(0xA9B4_0019, [84.0, 7.1, 94.005], 0.0));
    rig.click("World");
    await_map(&mut rig);
    assert!(rig.shows("double-click a place"));
}

#[test]
fn a_dungeon_of_four_thousand_cells_has_walls_and_doors_and_costs_a_frame_no_more_than_a_room() {
    let mut files = Files::new();
    scenes::dungeon(&mut files, &[DataId(0x0200_0002)], &[DataId(0x0800_0100)], &mut fastrand::Rng::with_seed(1));
    let mut rig = with_map(Harness::in_world_on(&files.library()));
    let mut cost_at = |count, position| {
        teleport(&mut rig, count, position);
        await_map(&mut rig);
        (crate::allocations::made_by(|| rig.frame()), rig.rect("Chart").center(), rig.image())
    };
    let (small, ..) = cost_at(1, place(0x0163_0100, [10.0, -10.0, 0.005], 0.0));
    let (large, middle, image) = cost_at(2, place(Scenes::room(32, 32).0, [320.0, 320.0, 0.005], 0.0));
    assert!(large <= small + 10, "{large} {small}");
    // A metre is four points. Rooms are 10 m square, with a door 4 m wide in the middle of each wall.
    let [door, wall] = [0.0, 14.0].map(|north| pixel(&image, middle + vec2(20.0, -north)));
    assert_eq!((door, wall), ([112, 96, 70], [236, 214, 160]));
}
