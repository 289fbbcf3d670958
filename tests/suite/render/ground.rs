//! The ground's detail texture, and water.

use acdream::codec::DataId;
use acdream::dat::{DatFile, Landblock, Region, TerrainWord};
use acdream::render::Settings;
use acdream::space::LandblockId;
use image::RgbImage;

use super::rig::*;

const FLAT: LandblockId = LandblockId(0x5050);

/// A level landblock of one terrain type, painted mid-green, with a detail texture of dark and light stripes.
fn flat_land(kind: u8, detail: Option<DataId>, fine_ground: bool) -> Rig {
    let mut files = plain_world();
    let mut region: Region = files.library().dats().read(Region::ID).unwrap();
    let green = files.texture(&strip(&[0xFF40_8040]));
    region.blending.textures.iter_mut().for_each(|paint| paint.texture = green);
    let stripes = files.texture(&strip(&[[0x6000_0000; 4], [0x6080_8080; 4]].concat()));
    region.blending.textures[0].detail_texture = detail.unwrap_or(stripes);
    files.put(DatFile::Portal, Region::ID, &region);
    let terrain = [TerrainWord::new(0, kind, 0); 81];
    files.put(DatFile::Cell, FLAT, &Landblock { has_info: false, terrain, heights: [0; 81] });
    Rig::new(&files, Settings { fine_ground, ..SETTINGS })
}

fn from_above(rig: &mut Rig, height: f32) -> RgbImage {
    rig.look(view(FLAT.cell(0x25).0, [96.0, 96.0, height], [96.0, 96.01, 0.0]))
}

/// The mean of the green channel, and its range.
fn greens(image: &RgbImage) -> (f32, u8) {
    let all = || image.pixels().map(|pixel| pixel[1]);
    (all().map(f32::from).sum::<f32>() / all().len() as f32, all().max().unwrap() - all().min().unwrap())
}

#[test]
#[ignore = "needs a GPU"]
fn gpu_near_ground_gains_grain_but_keeps_its_colour() {
    let (mut plain, mut fine) = (flat_land(1, None, false), flat_land(1, None, true));
    let [(plain_mean, plain_range), (mean, range)] = [&mut plain, &mut fine].map(|rig| greens(&from_above(rig, 8.0)));
    assert!(plain_range < 2 && range > 25 && (mean - plain_mean).abs() < 3.0, "{plain_mean} {mean} {range}");
    assert!(from_above(&mut fine, 51.0) == from_above(&mut plain, 51.0));
    assert!(from_above(&mut flat_land(1, Some(DataId(0x0500_9999)), true), 8.0) == from_above(&mut plain, 8.0));
}

#[test]
#[ignore = "needs a GPU"]
fn gpu_water_ripples_and_land_keeps_still() {
    let moves = |kind, fine_ground| {
        let mut rig = flat_land(kind, None, fine_ground);
        let across = view(FLAT.cell(0x25).0, [96.0, 96.0, 2.0], [96.0, 106.0, 0.0]);
        let before = rig.look(across);
        rig.time += 0.7;
        before.iter().zip(rig.look(across).iter()).filter(|(a, b)| a.abs_diff(**b) > 4).count() > 500
    };
    assert_eq!([moves(17, true), moves(17, false), moves(15, true), moves(21, true)], [true, false, false, false]);
}
