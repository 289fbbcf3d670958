//! Entities in the invented physics world, with a make-believe server that numbers its messages properly.

use std::collections::BTreeMap;
use std::io::Write;
use std::path::Path;
use std::sync::{Arc, LazyLock, Mutex};

pub use glam::{Quat, Vec3};

pub use crate::codec::{DataId, MotionCommand, ObjectId, PhysicsState};
use crate::content::Library;
pub use crate::dat::{HookAction, HookDirection};
use crate::entity::script;
pub use crate::entity::*;
pub use crate::motion::tests::kit;
use crate::motion::{Mover, Repertoire};
pub use crate::physics::{Body, Presence};
use crate::probe::Probes;
pub use crate::protocol::*;
pub use crate::space::{CellId, LandblockId, Position, rotation_to_heading};

pub const PLAYER: ObjectId = ObjectId(0x5000_0001);
pub const CREATURE: ObjectId = ObjectId(0x8000_0001);
pub const OTHER: ObjectId = ObjectId(0x8000_0002);
pub const ITEM: ObjectId = ObjectId(0x8000_0003);
pub const TOWN: LandblockId = LandblockId(0xA9B4);
pub const DUNGEON: LandblockId = LandblockId(0x0163);
pub const SOLID: PhysicsState = PhysicsState::from_bits_retain(0x40_0408);
/// Stands for the motion tests' own table, which has actions and stances.
pub const KIT: DataId = DataId(0x0900_FFFF);

static PHYSICS_WORLD: LazyLock<Library> = LazyLock::new(|| {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/data/physics/dats");
    Library::new(crate::dat::Dats::open(&folder).unwrap()).unwrap()
});

pub fn place(cell: u32, [x, y, z]: [f32; 3]) -> Position {
    Position::new(CellId(cell), Vec3::new(x, y, z), Quat::IDENTITY)
}

/// On the flat ground of the town, facing north. It is open from 73 to 95 in x and from 1 to 70 in y.
pub fn at(x: f32, y: f32) -> Position {
    place(0xA9B4_0001, [x, y, 94.005]).to_outdoors().unwrap()
}

pub fn above(mut position: Position, metres: f32) -> Position {
    position.frame.origin.z += metres;
    position
}

pub fn dungeon() -> Position {
    place(0x0163_0100, [10.0, -10.0, 0.005])
}

/// So deep in the cottage's wall that no placement finds room.
pub fn inside_a_wall() -> Position {
    Position::new(CellId(0xA9B4_0031), Vec3::new(150.782, 8.323, 95.077), Quat::from_xyzw(0.0, 0.0, 0.90664, 0.421_905))
}

#[track_caller]
pub fn assert_near(got: Position, expected: Position, metres: f32) {
    assert!(got.distance(&expected) <= metres, "{got} is not within {metres} m of {expected}");
}

pub fn creature(object: ObjectId, position: Position) -> ObjectDescription {
    let physics = PhysicsDescription {
        state: SOLID,
        position: Some(position),
        setup: Some(DataId(0x0200_0001)),
        motion_table: Some(DataId(0x0900_0001)),
        ..Default::default()
    };
    let flags = if object.is_player() { ObjectFlags::PLAYER } else { ObjectFlags::ATTACKABLE };
    let weenie = WeenieDescription { item_type: ItemType::CREATURE, flags, ..Default::default() };
    ObjectDescription { object, physics, weenie, ..Default::default() }
}

/// A small ball with no motions.
pub fn item(object: ObjectId, position: Option<Position>) -> ObjectDescription {
    let physics = PhysicsDescription { state: SOLID, position, setup: Some(DataId(0x0200_0002)), ..Default::default() };
    ObjectDescription { object, physics, ..Default::default() }
}

pub fn doing(forward: MotionCommand, speed: f32) -> MovementKind {
    let state = InterpretedMotion { forward: Some(forward.index()), forward_speed: Some(speed), ..Default::default() };
    MovementKind::Interpreted { state, stick_to: None }
}

pub fn sticking_to(target: ObjectId) -> MovementKind {
    MovementKind::Interpreted { state: InterpretedMotion::default(), stick_to: Some(target) }
}

pub fn origin(position: Position) -> Origin {
    Origin { cell: position.cell, point: position.frame.origin }
}

pub fn going_to(target: ObjectId) -> MovementKind {
    MovementKind::MoveToObject { target, origin: origin(at(80.0, 5.0)), parameters: Default::default(), run_rate: 1.5 }
}

#[derive(Clone, Default)]
struct Log(Arc<Mutex<Vec<u8>>>);

impl Write for Log {
    fn write(&mut self, bytes: &[u8]) -> std::io::Result<usize> {
        self.0.lock().unwrap().write(bytes)
    }

    fn flush(&mut self) -> std::io::Result<()> {
        Ok(())
    }
}

pub struct Stage {
    pub entities: Entities,
    pub library: &'static Library,
    /// Every event but the loads, with its tick.
    pub events: Vec<(u64, Event)>,
    /// Loads that are being held back, if they are.
    pub held_loads: Option<Vec<AssetKey>>,
    pub kit: Arc<Repertoire>,
    /// What goes with the kit.
    pub scripts: Option<Arc<script::Scripts>>,
    /// The server's counters.
    pub counters: BTreeMap<ObjectId, ObjectSequences>,
    log: Log,
    _logging: tracing::subscriber::DefaultGuard,
}

impl Stage {
    /// No landblock has loaded.
    pub fn bare(library: Option<&'static Library>) -> Self {
        // While only one subscriber exists, `tracing` lets a thread that has none silence a log line for all.
        static SECOND: LazyLock<tracing::Dispatch> = LazyLock::new(|| tracing_subscriber::fmt().finish().into());
        LazyLock::force(&SECOND);
        let log = Log::default();
        let writer = log.clone();
        let plain = tracing_subscriber::fmt().without_time().with_level(false).with_target(false);
        let probes = Probes { cell: true, remote_teleport: true, ..Probes::default() };
        Self {
            entities: Entities::new(probes, PortalTiming::ORIGINAL),
            library: library.unwrap_or_else(|| &PHYSICS_WORLD),
            events: Vec::new(),
            held_loads: None,
            kit: kit::repertoire(&kit::table(), &[]),
            scripts: None,
            counters: BTreeMap::new(),
            log,
            _logging: tracing::subscriber::set_default(plain.with_writer(move || writer.clone()).finish()),
        }
    }

    /// The town and its neighbours, with no player.
    pub fn town() -> Self {
        let mut stage = Self::bare(None);
        stage.load(TOWN.within(1));
        stage
    }

    /// The player has arrived at (90, 5) in the town.
    pub fn with_player() -> Self {
        let mut stage = Self::town();
        stage.log_in(creature(PLAYER, at(90.0, 5.0)));
        stage
    }

    /// The same, with a creature standing at (80, 20).
    pub fn with_creature() -> Self {
        let mut stage = Self::with_player();
        stage.create(creature(CREATURE, at(80.0, 20.0)));
        stage
    }

    pub fn log_in(&mut self, player: ObjectDescription) {
        self.send(ObjectMessage::PlayerCreate { object: player.object });
        self.create(player);
        self.run(4.2);
        assert_eq!(self.entities.portal_space(), None);
        self.events.clear();
        self.take_log();
    }

    pub fn load(&mut self, landblocks: impl IntoIterator<Item = LandblockId>) {
        for id in landblocks {
            self.entities.add_landblock(id, self.library.landblock(id).unwrap());
        }
    }

    pub fn send(&mut self, message: ObjectMessage) {
        self.entities.receive(message);
        self.pump();
    }

    pub fn run(&mut self, seconds: f32) {
        (0..(seconds / TICK).round() as u32).for_each(|_| self.tick());
    }

    pub fn tick(&mut self) {
        self.entities.tick();
        self.pump();
    }

    fn pump(&mut self) {
        for event in self.entities.drain_events().collect::<Vec<_>>() {
            match (event, &mut self.held_loads) {
                (Event::Load(key), Some(held)) => held.push(key),
                (Event::Load(key), None) => self.provide(key),
                (event, _) => self.events.push((self.entities.now, event)),
            }
        }
    }

    fn provide(&mut self, key: AssetKey) {
        let assets = match key.motion_table {
            Some(KIT) => self.library.model(key.model).map(|model| Assets {
                model,
                repertoire: Some(self.kit.clone()),
                scripts: self.scripts.clone(),
            }),
            _ => Assets::load(self.library, key),
        };
        self.entities.provide(key, assets);
        self.pump();
    }

    pub fn finish_loads(&mut self) {
        self.held_loads.take().into_iter().flatten().for_each(|key| self.provide(key));
    }

    pub fn create(&mut self, description: ObjectDescription) {
        self.counters.insert(description.object, description.physics.sequences);
        self.send(ObjectMessage::ObjectCreate(Box::new(description)));
    }

    /// Raises one of an object's counters, and returns them all.
    pub fn count(&mut self, object: ObjectId, counter: fn(&mut ObjectSequences) -> &mut u16) -> ObjectSequences {
        let counters = self.counters.entry(object).or_default();
        *counter(counters) = counter(counters).wrapping_add(1);
        *counters
    }

    /// The next position update, grounded. It is not sent.
    pub fn update(&mut self, object: ObjectId, to: Position) -> PositionUpdate {
        let ObjectSequences { instance, position, teleport, force_position, .. } =
            self.count(object, |last| &mut last.position);
        let sequences = PositionSequences { instance, position, teleport, force_position };
        PositionUpdate { object, position: to, grounded: true, sequences, ..Default::default() }
    }

    pub fn report(&mut self, object: ObjectId, to: Position, grounded: bool) {
        let update = PositionUpdate { grounded, ..self.update(object, to) };
        self.send(ObjectMessage::UpdatePosition(update));
    }

    pub fn teleport(&mut self, object: ObjectId, to: Position) {
        let teleport = self.count(object, |last| &mut last.teleport).teleport;
        if object == PLAYER {
            self.send(ObjectMessage::PlayerTeleport { teleport });
        }
        self.report(object, to, true);
    }

    pub fn order(&mut self, object: ObjectId, kind: MovementKind) {
        self.count(object, |last| &mut last.server_control);
        self.relay(object, Movement { kind, ..Default::default() }, false);
    }

    pub fn relay(&mut self, object: ObjectId, movement: Movement, autonomous: bool) {
        let ObjectSequences { instance, movement: sequence, server_control, .. } =
            self.count(object, |last| &mut last.movement);
        let update = MovementUpdate { object, instance, sequence, server_control, autonomous, movement };
        self.send(ObjectMessage::MovementEvent(Box::new(update)));
    }

    pub fn set_state(&mut self, object: ObjectId, state: PhysicsState) {
        let ObjectSequences { instance, state: sequence, .. } = self.count(object, |last| &mut last.state);
        self.send(ObjectMessage::SetState { object, state, instance, sequence });
    }

    pub fn launch(&mut self, object: ObjectId, velocity: Vec3) {
        let ObjectSequences { instance, vector: sequence, .. } = self.count(object, |last| &mut last.vector);
        self.send(ObjectMessage::VectorUpdate { object, velocity, omega: Vec3::ZERO, instance, sequence });
    }

    pub fn wield(&mut self, parent: ObjectId, child: ObjectId) {
        let child_position = self.count(child, |last| &mut last.position).position;
        let parent_instance = self.counters.entry(parent).or_default().instance;
        self.send(ObjectMessage::ParentEvent {
            parent,
            child,
            location: 1,
            placement: 1,
            parent_instance,
            child_position,
        });
    }

    pub fn delete(&mut self, object: ObjectId) {
        self.send(ObjectMessage::ObjectDelete { object, instance: self.counters[&object].instance });
    }

    pub fn hold(&mut self, controls: Controls, seconds: f32) {
        self.entities.set_controls(controls);
        self.run(seconds);
    }

    pub fn knows(&self, object: ObjectId) -> bool {
        self.entities.get(object).is_some()
    }

    pub fn body(&self, object: ObjectId) -> &Body {
        &self.entities.physics[self.entities.roster.get(object).unwrap().body]
    }

    pub fn mover(&self, object: ObjectId) -> &Mover {
        &self.entities.roster.get(object).unwrap().mover
    }

    pub fn leash_armings(&self, object: ObjectId) -> u32 {
        self.entities.roster.get(object).unwrap().leash_armings
    }

    pub fn position(&self, object: ObjectId) -> Position {
        self.entities.get(object).unwrap().position().unwrap()
    }

    pub fn drawn(&self, object: ObjectId, blend: f32) -> Option<Position> {
        Some(self.entities.get(object)?.figure(blend)?.position)
    }

    /// Asserts that it is drawn there for the whole of this tick, in that cell.
    #[track_caller]
    pub fn assert_drawn_at(&self, object: ObjectId, expected: Position) {
        for blend in [0.0, 0.5, 1.0] {
            let figure = self.entities.get(object).unwrap().figure(blend).expect("it is drawn");
            assert_near(figure.position, expected, 0.03);
            assert!(figure.position.cell == expected.cell && figure.cells.contains(&expected.cell), "{figure:?}");
        }
    }

    /// What has gone to the server since the last call, with the tick of each.
    pub fn take_sent(&mut self) -> Vec<(u64, MovementAction)> {
        let sent = self.events.extract_if(.., |(_, event)| matches!(event, Event::Send(_)));
        sent.filter_map(|(tick, event)| if let Event::Send(action) = event { Some((tick, action)) } else { None })
            .collect()
    }

    pub fn saw(&self, event: &Event) -> bool {
        self.events.iter().any(|(_, seen)| seen == event)
    }

    /// The lines logged since the last call.
    pub fn take_log(&mut self) -> Vec<String> {
        let bytes = std::mem::take(&mut *self.log.0.lock().unwrap());
        String::from_utf8(bytes).unwrap().lines().map(|line| line.trim().to_owned()).collect()
    }
}
