//! Loading and streaming, on the physics world.

use std::sync::{Arc, mpsc};

use acdream::codec::DataId;
use acdream::content::{Library, Loader, Step, Streaming, Timeline, World};
use acdream::dat::{
    Cylinder, DatFile, Dats, EnvCell, Hook, HookAction, HookDirection, LandblockInfo, PhysicsScript, Region,
    ScriptStep, Setup, StaticObject,
};
use acdream::space::{CellId, Frame, LandblockId};
use glam::Vec3;

use crate::render::kit::{Files, original};

const TOWN: CellId = CellId(0xA9B4_0019);
const CELLAR: CellId = CellId(0xA9B4_0174);
const DUNGEON: CellId = CellId(0x0163_0100);

fn library() -> Library {
    Library::new(original()).unwrap()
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

#[test]
fn files_with_no_usable_region_are_refused_with_a_remedy() {
    let mut files = Files::new();
    files.records.get_mut(&(DatFile::Portal, Region::ID)).unwrap().truncate(2000);
    let dats = Dats::from_bytes([(DatFile::Portal, files.bytes(DatFile::Portal))]).unwrap();
    let message = Library::new(dats).err().unwrap().to_string();
    assert!(message.starts_with("client_portal.dat: record 0x13000000") && message.contains("end-of-retail"));
}

#[test]
fn empty_records_and_objects_with_no_model_count_as_absent() {
    let mut files = Files::new();
    files.records.get_mut(&(DatFile::Cell, DataId(0x0163_FFFF))).unwrap().clear();
    files.records.get_mut(&(DatFile::Cell, DataId(TOWN.0 & !0xFFFF | 0x100))).unwrap().clear();
    let cellar = EnvCell { objects: vec![StaticObject::default()].into(), ..original().read(CELLAR).unwrap() };
    files.put(DatFile::Cell, CELLAR, &cellar);
    let library = files.library();
    assert!(library.landblock(DUNGEON.landblock()).unwrap().is_none());
    assert!(!library.dats().contains::<EnvCell>(TOWN.landblock().cell(0x100)));
    assert!(library.landblock(TOWN.landblock()).unwrap().unwrap().cell(CELLAR).unwrap().statics.is_empty());
}

#[test]
fn objects_that_would_multiply_into_gigabytes_are_not_made_solid() {
    let overhangs = |cylinders| {
        let mut files = Files::new();
        // It overhangs the landblock's corner, and so stands in four cells.
        let cylinder = Cylinder { base: Vec3::ZERO, radius: 3.0, height: 1.0 };
        let model = files.add(0x02, &Setup { cylinders: vec![cylinder; cylinders].into(), ..Default::default() });
        let objects = vec![StaticObject { model, frame: Frame::at(Vec3::ONE) }].into();
        files.put(DatFile::Cell, TOWN.landblock(), &LandblockInfo { objects, ..Default::default() });
        files.library().landblock(TOWN.landblock()).unwrap().unwrap().collision.overhangs().len()
    };
    assert_eq!([overhangs(2), overhangs(250_001)], [6, 0]);
}

#[test]
fn only_a_script_that_leads_back_to_itself_repeats() {
    let [outer, inner] = [0x3300_7000, 0x3300_7001].map(DataId);
    let call = |script| HookAction::CallScript { script, pause: 0.0 };
    let timeline = |outer_steps: &[(f64, HookAction)], inner_steps: &[_]| {
        let mut files = Files::new();
        for (id, steps) in [(outer, outer_steps), (inner, inner_steps)] {
            let step = |&(start, action)| ScriptStep { start, hook: Hook { direction: HookDirection::BOTH, action } };
            files.put(DatFile::Portal, id, &PhysicsScript { steps: steps.iter().map(step).collect() });
        }
        let Timeline { steps, period, repeats_from } = Timeline::of_script(&files.library(), outer);
        (Vec::from_iter(steps.iter().map(|&(time, _)| time)), period.map(|period| (repeats_from, period)))
    };
    let mark = (0.5, HookAction::NoOp);
    assert_eq!(timeline(&[(0.0, call(inner)), (2.0, call(inner))], &[mark]), (vec![0.5, 2.5], None));
    assert_eq!(timeline(&[(1.0, call(inner))], &[mark, (2.0, call(outer))]), (vec![1.5], Some((0.0, 3.0))));
    let twice = timeline(&[(1.0, call(inner)), (2.0, call(inner))], &[mark, (4.0, call(inner))]);
    assert_eq!(twice, (vec![1.5, 2.5], Some((1.0, 4.0))));
    assert_eq!(timeline(&[(0.0, call(inner)); 100], &[mark]).0.len(), 15);
}
