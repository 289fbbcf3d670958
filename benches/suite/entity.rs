//! Benchmarks of `entity`: one tick, by how many entities there are and what they are doing.

use std::path::Path;

use acdream::codec::{DataId, MotionCommand, ObjectId, PhysicsState};
use acdream::content::Library;
use acdream::dat::Dats;
use acdream::entity::{Assets, Entities, Event, PortalTiming};
use acdream::geometry::terrain;
use acdream::protocol::{
    InitialMovement, InterpretedMotion, ItemType, Movement, MovementKind, ObjectDescription, ObjectMessage,
};
use acdream::space::{CellId, LandblockId, Position};
use criterion::{BenchmarkId, Criterion, Throughput};
use glam::{Quat, Vec3};

const CENTRE: LandblockId = LandblockId(0xA9B4);
const PLAYER: ObjectId = ObjectId(0x5000_0001);
/// Metres between neighbours. The nine landblocks have room for 10,000 at this spacing, away from the player.
const SPACING: f32 = 4.5;

#[derive(Debug, Clone, Copy, PartialEq)]
enum Load {
    /// Creatures that run in circles.
    Running,
    /// Creatures that play their idle animation.
    Idle,
    /// Items that lie on the ground.
    Resting,
    /// Runners beyond 96 m. Only this load has a player, since without one nothing is far.
    Far,
}

pub fn benches(criterion: &mut Criterion) {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/data/physics/dats");
    let library = Library::new(Dats::open(&folder).unwrap()).unwrap();
    let mut group = criterion.benchmark_group("entity");
    for load in [Load::Running, Load::Idle, Load::Resting, Load::Far] {
        for count in [100, 1000, 10_000] {
            let (id, mut entities) = (BenchmarkId::new(format!("{load:?}").to_lowercase(), count), None);
            group.throughput(Throughput::Elements(count as u64)).bench_function(id, |bencher| {
                let entities = entities.get_or_insert_with(|| populate(&library, load, count));
                bencher.iter(|| {
                    entities.tick();
                    entities.drain_events().count()
                });
            });
        }
    }
}

/// Points of a grid on gentle, dry ground, in a shuffled order.
fn spots(entities: &Entities) -> Vec<Position> {
    let along = || (0..126).map(|n| n as f32 * SPACING - 187.0);
    let ground = |(x, y)| {
        let mut spot = Position::new(CENTRE.cell(1), Vec3::new(x, y, 0.0), Quat::IDENTITY).to_outdoors()?;
        let land = &entities.world().get(spot.cell.landblock())?.outdoors.terrain;
        let plane = land.ground(spot.cell, spot.frame.origin).filter(|plane| plane.normal.z > 0.8 && !land.is_sea())?;
        spot.frame.origin.z = terrain::height_on(&plane, spot.frame.origin) + 0.1;
        Some(spot)
    };
    let mut spots: Vec<_> = along().flat_map(|x| along().map(move |y| (x, y))).filter_map(ground).collect();
    fastrand::Rng::with_seed(1).shuffle(&mut spots);
    spots
}

fn describe(object: ObjectId, position: Position, load: Load) -> ObjectMessage {
    let mut description = ObjectDescription { object, ..Default::default() };
    let physics = &mut description.physics;
    (physics.position, physics.state) = (Some(position), PhysicsState::GRAVITY | PhysicsState::EDGE_SLIDE);
    physics.setup = Some(DataId(0x0200_0002));
    if load != Load::Resting {
        (physics.setup, physics.motion_table) = (Some(DataId(0x0200_0001)), Some(DataId(0x0900_0001)));
        description.weenie.item_type = ItemType::CREATURE;
    }
    if matches!(load, Load::Running | Load::Far) {
        let [forward, turn] = [MotionCommand::RUN_FORWARD, MotionCommand::TURN_RIGHT].map(|c| Some(c.index()));
        let state = InterpretedMotion { forward, turn, turn_speed: Some(2.0), ..Default::default() };
        let movement = Movement { kind: MovementKind::Interpreted { state, stick_to: None }, ..Default::default() };
        description.physics.movement = Some(InitialMovement { movement, autonomous: false });
    }
    ObjectMessage::ObjectCreate(Box::new(description))
}

fn populate(library: &Library, load: Load, count: usize) -> Entities {
    let mut entities = Entities::new(Default::default(), PortalTiming::INSTANT);
    CENTRE.within(1).for_each(|id| entities.add_landblock(id, library.landblock(id).unwrap()));
    let start = Position::new(CellId(0xA9B4_0019), Vec3::new(84.0, 7.1, 94.005), Quat::IDENTITY);
    if load == Load::Far {
        entities.receive(ObjectMessage::PlayerCreate { object: PLAYER });
        entities.receive(describe(PLAYER, start, Load::Idle));
    }
    let far_spots = spots(&entities).into_iter().filter(|spot| spot.distance(&start) > 100.0);
    for (spot, id) in far_spots.take(count).zip(0x8000_0001..) {
        entities.receive(describe(ObjectId(id), spot, load));
    }
    for event in entities.drain_events().collect::<Vec<_>>() {
        if let Event::Load(key) = event {
            entities.provide(key, Assets::load(library, key));
        }
    }
    (0..90).for_each(|_| entities.tick());
    assert_eq!(entities.figures(0.0).filter(|figure| figure.id != PLAYER).count(), count);
    entities
}
