use std::collections::BTreeSet;
use std::io::Cursor;

use super::*;
use crate::dat::{EnvCell, GfxObj, Landblock, LandblockInfo, SpellTable};
use crate::space::LandblockId;

/// The original's files in miniature.
const SMALL: &str = r#"
language_records = 5
high_res = { bytes = 900_000, images = { a8r8g8b8 = 1, a8 = 30 } }
[portal]
records = 1500
bytes = 14_000_000
counts = { mesh = 400, surface = 200 }
images = { a8 = 60 }
vertices_and_polygons = 60_000
cell_shapes = 0
spells = 40
[cell]
landblocks = 500
infos = 30
hamlets = 10
buildings = 35
house = "house"
interior_cells = 900
uncounted_cells = 20
maze_sizes = [4, 30, 90]
largest_maze = ["0x0003", 200]
"#;

#[test]
fn a_budget_lands_on_its_total_with_a_mix_of_weights() {
    let choices = [1, 4, 16, 64, 256].map(|weight| (weight, weight));
    let mut budget = Budget::new(1000, 30_000);
    let picked: Vec<i64> = (0..1000).map(|_| *budget.pick(&choices)).collect();
    assert!((29_700..=30_000).contains(&picked.iter().sum::<i64>()));
    assert_eq!(picked.into_iter().collect::<BTreeSet<_>>().len(), choices.len());
}

#[test]
fn padding_meets_its_census_and_joins_its_mazes_both_ways() {
    let (census, description): (Census, _) = (toml::from_str(SMALL).unwrap(), Description::built_in().unwrap());
    let padding = census.prepare(&description, Built::whole(&description).unwrap()).unwrap();
    let mut counts = [0; 4];
    let files = DatFile::ALL.map(|file| {
        let written = padding.write(file, Cursor::new(Vec::new()), &mut || counts[file as usize] += 1);
        (file, written.unwrap().into_inner())
    });
    assert_eq!(counts[DatFile::Cell as usize], 500 + 30 + 900 + 1);
    assert_eq!(counts[DatFile::Language as usize], 5);
    assert_eq!(counts[DatFile::HighRes as usize], 32);
    assert!(files[DatFile::Portal as usize].1.len().abs_diff(14_000_000) < 300_000);

    let dats = Dats::from_bytes(files).unwrap();
    assert_eq!(dats.read::<SpellTable>(SpellTable::ID).unwrap().spells.len(), 40);
    assert!(
        dats.read::<GfxObj>(DataId(0x0100_0000 + 400)).is_ok() && !dats.contains::<GfxObj>(DataId(0x0100_0000 + 401))
    );
    let maze = LandblockId(0x0003);
    assert!(dats.read::<Landblock>(maze).unwrap().has_info);
    assert_eq!(dats.read::<LandblockInfo>(maze).unwrap().cell_count, 200);
    for index in 0x100..0x100 + 200 {
        let cell: EnvCell = dats.read(maze.cell(index)).unwrap();
        assert!(!cell.portals.is_empty());
        for portal in &cell.portals {
            let other: EnvCell = dats.read(maze.cell(portal.other_cell)).unwrap();
            assert_eq!(other.portals[usize::from(portal.other_portal)].other_cell, index);
            assert_eq!(other.frame.origin.distance(cell.frame.origin), 10.0);
            assert!(cell.visible_cells.contains(&portal.other_cell));
        }
    }
}

#[test]
fn the_retail_census_adds_up_to_the_published_totals() {
    assert_eq!(Census::retail().unwrap().records(), 79_694 + 805_348 + 2_295 + 118);
}
