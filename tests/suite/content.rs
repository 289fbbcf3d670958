//! Loading and streaming, on the physics world.

use std::sync::{Arc, mpsc};

use acdream::content::{Library, Loader, Step, Streaming, World};
use acdream::dat::Dats;
use acdream::space::{CellId, LandblockId};

use crate::support::data;

const TOWN: CellId = CellId(0xA9B4_0019);
const CELLAR: CellId = CellId(0xA9B4_0174);
const DUNGEON: CellId = CellId(0x0163_0100);

fn library() -> Library {
    Library::new(Dats::open(&data("physics/dats")).unwrap()).unwrap()
}

/// Does every step at once, and returns them.
fn settle(streaming: &mut Streaming, world: &mut World, library: &Library, at: CellId) -> Vec<Step> {
    std::iter::from_fn(|| {
        let step = streaming.next_step(at, world)?;
        match step {
            Step::Load(id) => world.insert(id, library.landblock(id).unwrap()),
            Step::Release(id) => world.remove(id),
        }
        Some(step)
    })
    .collect()
}

#[test]
fn a_town_has_its_buildings_and_cells() {
    let town = library().landblock(TOWN.landblock()).unwrap().unwrap();
    assert_eq!((town.outdoors.buildings.len(), town.cells().count()), (8, 118));
    assert!(town.outdoors.buildings.iter().any(|building| building.shell.position.cell == CellId(0xA9B4_0031)));
    assert!(!town.cell(CELLAR).unwrap().statics.is_empty());
}

#[test]
fn characters_share_one_copy_of_a_landblock() {
    let library = library();
    let [one, other] = [TOWN, CELLAR].map(|at| World::load(&library, at, 1).unwrap());
    assert!(Arc::ptr_eq(one.get(TOWN.landblock()).unwrap(), other.get(TOWN.landblock()).unwrap()));
}

#[test]
fn a_dungeon_loads_no_neighbours_but_a_cellar_does() {
    let library = library();
    let loads = |at| settle(&mut Streaming::new(1), &mut World::default(), &library, at).len();
    assert_eq!((loads(DUNGEON), loads(CELLAR)), (1, 9));
}

#[test]
fn landblocks_load_nearest_first_and_missing_ones_are_absent() {
    let mut world = World::default();
    let steps = settle(&mut Streaming::new(2), &mut world, &library(), TOWN);
    let distance = |step: &Step| match step {
        Step::Load(id) => id.coords().distance_squared(TOWN.landblock().coords()),
        Step::Release(id) => panic!("{id} was released"),
    };
    assert!(steps.iter().map(distance).is_sorted());
    assert_eq!((steps.len(), world.landblocks().count()), (25, 9));
    assert!(world.knows(LandblockId(0xABB4)) && !world.knows(LandblockId(0xACB4)));
}

#[test]
fn pacing_over_a_border_loads_nothing_twice_and_leaving_releases_all() {
    let (library, mut streaming, mut world) = (library(), Streaming::new(1), World::default());
    let east = CellId(0xAAB4_0001);
    let mut go = |at| settle(&mut streaming, &mut world, &library, at).len();
    assert_eq!([TOWN, east, TOWN, east, DUNGEON].map(&mut go), [9, 3, 0, 0, 13]);
    assert_eq!(world.landblocks().count(), 1);
}

#[test]
fn a_teleport_does_not_queue_behind_stale_loads() {
    let (mut streaming, world) = (Streaming::new(5), World::default());
    assert_eq!(std::iter::from_fn(|| streaming.next_step(TOWN, &world)).count(), 8);
    assert_eq!(streaming.next_step(DUNGEON, &world), Some(Step::Load(DUNGEON.landblock())));
}

#[test]
fn the_loader_wakes_its_owner_once_the_result_is_there() {
    let (wake, woken) = mpsc::channel();
    let loader = Loader::new(Arc::new(library()), Arc::new(move || wake.send(()).unwrap()));
    loader.spawn(|library| library.landblock(DUNGEON.landblock()).unwrap().unwrap().cells().count());
    woken.recv().unwrap();
    assert_eq!(loader.finished().collect::<Vec<_>>(), [24]);
}
