//! Walks through the sandbox on the real physics.

use acdream::codec::ObjectId;
use acdream::content::World;
use acdream::entity::TICK;
use acdream::motion::{Controls, Mover, Repertoire};
use acdream::physics::{Body, BodyId, BodySpec, Physics};
use acdream::sandbox::world::{Behaviour, Look, Role, Spawn};
use acdream::space::{CellId, Position, heading_of, rotation_to_heading};
use glam::Vec3;

use super::SANDBOX;

const WALK: Controls = Controls { forward: 1, sidestep: 0, turn: 0, run: false, jump: false };
const RUN: Controls = Controls { run: true, ..WALK };
/// How near counts as there, in metres. It is more than half of any stride.
const NEAR: f32 = 0.25;

struct Walker {
    physics: Physics,
    body: BodyId,
    mover: Mover,
    /// Where it was after each tick.
    trail: Vec<Position>,
}

fn place(name: &str) -> Position {
    SANDBOX.1.places[name]
}

fn offset(position: Position, east: f32, north: f32) -> Position {
    Position::new(position.cell, position.frame.origin + Vec3::new(east, north, 0.0), position.frame.rotation)
}

fn physics_around(cell: CellId, radius: u8) -> Physics {
    let mut physics = Physics::default();
    let world = World::load(&SANDBOX.0, cell, radius).unwrap();
    world.landblocks().for_each(|landblock| physics.landblock_arrived(landblock.collision.clone()));
    physics
}

fn spawn(physics: &mut Physics, look: &Look, at: Position) -> BodyId {
    let spec =
        BodySpec::new(ObjectId(physics.len() as u32 + 1), SANDBOX.0.model(look.setup).unwrap().collision.clone());
    let body = physics.create(BodySpec { scale: look.scale, ..spec });
    physics.spawn(body, at).unwrap_or_else(|error| panic!("{error:?} at {at}"));
    body
}

/// Every spot that the server may put it in.
fn haunts(object: &Spawn) -> Vec<Position> {
    match &object.role {
        Role::Creature {
            behaviour: Behaviour::Wander { route: spots } | Behaviour::Teleport { spots, .. }, ..
        } => spots.clone(),
        _ => vec![object.position],
    }
}

impl Walker {
    fn new(at: Position, radius: u8) -> Self {
        let mut physics = physics_around(at.cell, radius);
        let body = spawn(&mut physics, &SANDBOX.1.player, at);
        let mut mover = Mover::default();
        mover.set_repertoire(Repertoire::load(&SANDBOX.0, SANDBOX.1.player.motion_table.unwrap()).unwrap());
        mover.find_footing(&physics[body]);
        let mut walker = Self { physics, body, mover, trail: vec![at] };
        walker.hold(RUN, 1.5);
        walker
    }

    fn hold(&mut self, keys: Controls, run_rate: f32) {
        self.mover.set_run_rate(run_rate);
        self.mover.intend(self.mover.interpret(keys));
    }

    fn tick(&mut self) {
        self.mover.step(&mut self.physics, self.body, TICK, None, |_| {});
        self.trail.push(self.position());
    }

    fn body(&self) -> &Body {
        &self.physics[self.body]
    }

    fn position(&self) -> Position {
        *self.body().position().unwrap()
    }

    /// Heads straight for `goal` for longer than a walk there should take, and says whether it arrived.
    fn reaches(&mut self, goal: Position) -> bool {
        for _ in 0..(self.position().distance(&goal) / 2.5 / TICK) as u32 + 10 {
            let way = self.position().offset_to(&goal);
            if way.truncate().length() < NEAR {
                return true;
            }
            self.physics.set_rotation(self.body, rotation_to_heading(heading_of(way)));
            self.tick();
        }
        false
    }

    fn visit(&mut self, goal: Position) {
        assert!(self.reaches(goal), "stuck at {} on the way to {goal}", self.position());
        assert!(self.body().on_walkable());
    }

    fn visit_place(&mut self, name: &str) {
        self.visit(place(name));
        assert_eq!(self.position().cell, place(name).cell, "{name}");
        assert!(self.position().distance(&place(name)) < 2.0 * NEAR, "{name}");
    }
}

#[test]
fn the_player_moves_at_the_originals_speeds() {
    let sidestep = Controls { sidestep: 1, ..Controls::default() };
    let backwards = Controls { forward: -1, ..WALK };
    let mut walker = Walker::new(SANDBOX.1.start, 0);
    for (keys, expected) in [
        (WALK, Vec3::Y * 3.12),
        (RUN, Vec3::Y * 4.0 * 1.6),
        (backwards, Vec3::Y * -3.12 * 0.65),
        (sidestep, Vec3::X * 1.56),
    ] {
        walker.hold(keys, 1.6);
        (0..15).for_each(|_| walker.tick());
        let from = walker.position();
        (0..90).for_each(|_| walker.tick());
        let velocity = from.offset_to(&walker.position()) / (90.0 * TICK);
        assert!(velocity.abs_diff_eq(expected, 0.05), "{velocity} for {expected}");
    }
}

#[test]
fn the_start_faces_open_ground_and_the_cottage() {
    let start = SANDBOX.1.start;
    let ahead = start.frame.rotation * Vec3::Y;
    let mut walker = Walker::new(start, 1);
    walker.visit(offset(start, 60.0 * ahead.x, 60.0 * ahead.y));
    assert!(
        walker.trail.iter().all(|at| at.cell.is_outdoor() && start.offset_to(at).reject_from(ahead).length() < 0.02)
    );
    assert!(start.offset_to(&place("cottage_door")).angle_between(ahead) < 25_f32.to_radians());
    for object in &SANDBOX.1.objects {
        let reach = match object.role {
            Role::Creature { behaviour: Behaviour::Chase { range }, .. } => range,
            _ => 3.0,
        };
        let is_near = |spot: &Position| walker.trail.iter().any(|at| at.distance(spot) < reach);
        assert!(!haunts(object).iter().any(is_near), "{} can get in the way", object.name);
    }
}

#[test]
fn the_cottage_walk_changes_cell_once_at_each_threshold() {
    let mut walker = Walker::new(SANDBOX.1.start, 1);
    for (keys, run_rate) in [(WALK, 1.0), (RUN, 1.0), (RUN, 1.6), (RUN, 2.0)] {
        walker.hold(keys, run_rate);
        walker.visit_place("cottage_door");
        walker.trail.clear();
        walker.visit_place("cottage_cellar");
        let heights: Vec<f32> = walker.trail.iter().map(|at| at.frame.origin.z).collect();
        assert!(heights.windows(2).all(|step| step[1] < step[0] + 0.03), "the feet bounce: {heights:?}");
        assert!(walker.position().frame.origin.z < SANDBOX.1.start.frame.origin.z - 4.4);
        walker.visit_place("cottage_door");
        assert_eq!(walker.trail.windows(2).filter(|step| step[0].cell != step[1].cell).count(), 8);
    }
}

#[test]
fn the_cottages_walls_hold_from_both_sides() {
    let room = place("cottage_room");
    let around =
        (1..12).map(|hour| room.frame.rotation * rotation_to_heading(180.0 + 30.0 * hour as f32) * Vec3::Y * 9.5);
    let mut walker = Walker::new(room, 1);
    for outside in around.map(|way| offset(room, way.x, way.y)) {
        walker.physics.spawn(walker.body, room).unwrap();
        walker.reaches(outside);
        assert!(!walker.position().cell.is_outdoor(), "walked out towards {outside}");
        walker.physics.spawn(walker.body, outside.to_outdoors().unwrap()).unwrap();
        // A body can slide in by the door, or climb the roof. One that came through a wall is still in an outdoor cell.
        let arrived = walker.reaches(room) && walker.position().distance(&room) < 3.0;
        assert!(!arrived || walker.position().cell == room.cell, "walked in from {outside}");
    }
}

#[test]
fn the_inns_door_bars_the_way_until_it_is_open() {
    let named = |name: &str| SANDBOX.1.objects.iter().find(|object| object.name == name).unwrap();
    let (door, mut walker) = (named("Inn Door"), Walker::new(place("inn_door"), 0));
    let leaf = spawn(&mut walker.physics, &door.look, door.position);
    let inside = door.position.frame.rotation * Vec3::Y * 3.0;
    let inside = offset(door.position, inside.x, inside.y);
    assert!(!walker.reaches(inside));
    walker.physics.set_ethereal(leaf, true);
    walker.visit(inside);
}

#[test]
fn the_whole_dungeon_can_be_walked() {
    let mut walker = Walker::new(place("dungeon"), 0);
    walker.visit_place("dungeon_hall");
    walker.visit_place("dungeon_crypt");
    walker.visit(offset(place("dungeon_crypt"), 28.0, 0.0));
    walker.visit_place("dungeon_cave");
    walker.visit_place("dungeon");
    let dungeon = SANDBOX.1.interiors.keys().filter(|cell| cell.landblock() == place("dungeon").cell.landblock());
    assert_eq!(dungeon.filter(|&&cell| walker.trail.iter().all(|at| at.cell != cell)).count(), 0);
}

#[test]
fn the_road_leads_to_the_lake() {
    let mut walker = Walker::new(offset(place("square"), 3.0, 0.0), 1);
    walker.visit(offset(place("square"), 3.0, 104.0));
    walker.visit_place("lake");
}

#[test]
fn the_sea_stops_a_walker_before_the_edge_of_the_map() {
    let start = SANDBOX.1.start.cell.landblock();
    let outermost = start.within(10).filter(|id| id.steps_to(start) >= 9);
    assert!(outermost.map(|id| SANDBOX.0.outdoors(id).unwrap().unwrap()).all(|outdoors| outdoors.terrain.is_sea()));

    let mut walker = Walker::new(SANDBOX.1.start, 5);
    assert!(!walker.reaches(offset(SANDBOX.1.start, 0.0, -1000.0)));
    let end = walker.position();
    assert!(walker.body().contact().unwrap().water, "stopped on dry land at {end}");
    assert!(end.cell.landblock().steps_to(start) < 5);
}

#[test]
fn every_creature_and_arrival_has_room_where_it_is_put() {
    let population = &SANDBOX.1;
    let creatures = population.objects.iter().filter(|object| matches!(object.role, Role::Creature { .. }));
    let spots = creatures.flat_map(|object| haunts(object).into_iter().map(move |at| (&object.name, &object.look, at)));
    let (mut island, mut dungeon) =
        (physics_around(population.start.cell, 1), physics_around(place("dungeon").cell, 0));
    for (name, look, at) in spots.chain(population.places.iter().map(|(name, &at)| (name, &population.player, at))) {
        let physics = if at.cell.landblock() == place("dungeon").cell.landblock() { &mut dungeon } else { &mut island };
        let body = spawn(physics, look, at);
        let settled = physics[body].position().unwrap();
        let same_room = settled.cell.interior_index() == at.cell.interior_index();
        assert!(same_room && settled.distance(&at) < 0.15, "{name} moved from {at} to {settled}");
        assert!(physics[body].on_walkable(), "{name} has no footing at {at}");
        physics.remove(body);
    }
}

#[test]
fn no_portal_sets_a_player_down_in_another() {
    let objects = SANDBOX.1.objects.iter();
    let portals: Vec<_> = objects
        .filter_map(|object| {
            if let Role::Portal { destination } = object.role { Some((object.position, destination)) } else { None }
        })
        .collect();
    assert!(portals.iter().any(|(from, to)| from.cell.is_outdoor() && !to.cell.is_outdoor()));
    assert!(portals.iter().any(|(from, to)| !from.cell.is_outdoor() && to.cell.is_outdoor()));
    assert!(portals.iter().all(|(_, arrival)| portals.iter().all(|(portal, _)| portal.distance(arrival) > 3.0)));
}
