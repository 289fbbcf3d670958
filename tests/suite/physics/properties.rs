//! What must hold however a body is played.

use acdream::geometry::{CellKind, Collider, Mesh, Round, terrain};
use acdream::physics::{BodyId, Physics, PlayerKind, Role};
use acdream::space::{CellId, Frame, Position, Sphere};
use glam::{Vec2, Vec3};

use super::stage::*;
use crate::allocations;

/// In the cottage, its cellar and its yard, on the mesa, by the lake, on the steep hill, and about the dungeon.
const STARTS: [(u32, [f32; 3]); 12] = [
    (0xA9B4_0171, [156.0, 11.3, 94.03]),
    (0xA9B4_0174, [155.5, 10.5, 91.03]),
    (0xA9B4_0031, [153.7, 18.4, 94.01]),
    (0xA9B4_002A, [134.0, 36.0, 94.01]),
    (0xA9B4_0032, [152.0, 46.0, 94.01]),
    (0xA9B4_000F, [40.0, 156.0, 0.0]),
    (0xA9B4_002F, [130.0, 150.0, 0.0]),
    (0xAAB3_001E, [80.0, 125.0, 0.0]),
    (0x0163_0100, [10.0, -10.0, 0.01]),
    (0x0163_0103, [36.5, -13.5, 0.01]),
    (0x0163_0107, [23.0, -30.0, -5.9]),
    (0xA9B4_0040, [191.0, 191.0, 0.0]),
];

/// How far a sphere may cut into a surface before it counts as inside, in metres.
const SKIN: f32 = 0.02;

fn in_mesh(mesh: &Mesh, sphere: &Sphere) -> bool {
    mesh.bsp.visit_near(&mut mesh.to_local((*sphere).into()), |polygon, ball| polygon.touches(ball))
}

fn in_collider(collider: &Collider, sphere: &Sphere) -> bool {
    match collider {
        Collider::Mesh(mesh) => in_mesh(mesh, sphere),
        Collider::Round(Round::Sphere(other)) => other.center.distance(sphere.center) < other.radius + sphere.radius,
        Collider::Round(Round::Cylinder(cylinder, _)) => {
            let offset = sphere.center - cylinder.base;
            offset.truncate().length() < cylinder.radius + sphere.radius && (0.0..cylinder.height).contains(&offset.z)
        }
    }
}

/// What is wrong with where a body is, judged from the landblock's data and not by a sweep.
fn fault(position: &Position) -> Option<&'static str> {
    let block = LIBRARY.landblock(position.cell.landblock()).unwrap().unwrap().collision.clone();
    let (cell, feet) = (block.get(position.cell).unwrap(), position.frame.origin);
    let spheres = [0.475, 1.35].map(|height| Sphere { center: feet + Vec3::Z * height, radius: 0.48 - SKIN });
    let walls: Vec<_> = match &cell.cell().kind {
        CellKind::Room(room) => vec![Collider::Mesh(room.walls.clone())],
        CellKind::Land(buildings) => {
            buildings.iter().flat_map(|building| &building.shell).map(|shell| shell.collider.clone()).collect()
        }
    };
    let ground = block.terrain.ground(position.cell, feet).filter(|_| position.cell.is_outdoor());
    if !cell.contains(spheres[0].center.into()) {
        Some("outside its cell")
    } else if spheres.iter().any(|sphere| walls.iter().any(|wall| in_collider(wall, sphere))) {
        Some("in a wall")
    } else if spheres
        .iter()
        .any(|sphere| cell.cell().fixtures.iter().any(|fixture| in_collider(&fixture.collider, sphere)))
    {
        Some("in a fixture")
    } else {
        let sunk = |plane: &_| {
            terrain::height_on(plane, feet) - feet.z - block.terrain.water_depth(position.cell, feet) / plane.normal.z
        };
        ground.filter(|plane| sunk(plane) > SKIN).map(|_| "under the ground")
    }
}

/// Twenty seconds of running and jumping, checked at every tick, and then ten of doing nothing.
fn play(physics: &mut Physics, id: BodyId, random: &mut fastrand::Rng) -> Result<(), String> {
    for bout in 0..40 {
        let velocity =
            (Vec2::from_angle(random.f32() * std::f32::consts::TAU) * (1.0 + 9.0 * random.f32())).extend(0.0);
        if physics[id].on_walkable() && random.u8(..4) == 0 {
            physics.jump(id, velocity.with_z(2.6 + 6.0 * random.f32()));
        }
        for _ in 0..15 {
            walk(physics, id, velocity, 1);
            let position = physics[id].position().unwrap();
            fault(position).map_or(Ok(()), |fault| Err(format!("{fault} at {position} in bout {bout}")))?;
        }
    }
    walk(physics, id, Vec3::ZERO, 300);
    let body = &physics[id];
    let hanging = !body.on_walkable() && body.achieved_velocity() == Vec3::ZERO;
    if hanging { Err(format!("hanging at {} with {:?}", body.position().unwrap(), body.kinetics())) } else { Ok(()) }
}

#[test]
fn random_play_never_ends_in_a_solid_under_the_world_or_hanging_in_the_air() {
    let mut physics = town();
    // The last of these ends caught between a cliff and the wall that the same cliff makes.
    let failures = (0..240).chain([4457]).filter_map(|seed| {
        let (cell, [x, y, z]) = STARTS[seed as usize % STARTS.len()];
        let id = spawn(&mut physics, human(1, Role::Player(PlayerKind::Peaceful)), at(CellId(cell), x, y, z));
        let outcome = play(&mut physics, id, &mut fastrand::Rng::with_seed(seed));
        physics.remove(id);
        outcome.err().map(|fault| format!("seed {seed}: {fault}"))
    });
    assert_eq!(failures.collect::<Vec<_>>().join("\n"), "");
}

#[test]
fn a_milling_crowd_never_overlaps() {
    let (mut physics, mut random) = (field([]), fastrand::Rng::with_seed(7));
    let corner = |n: u32| outdoors(188.0 + 1.5 * (n % 6) as f32, 188.0 + 1.5 * (n / 6) as f32);
    let ids: Vec<_> = (0..36).map(|n| spawn(&mut physics, human(n, Role::Creature), corner(n))).collect();
    for _ in 0..200 {
        for &id in &ids {
            let inwards = physics[id].position().unwrap().offset_to(&outdoors(192.0, 192.0)).normalize_or_zero();
            walk(&mut physics, id, inwards * 3.0 + Vec3::new(random.f32() - 0.5, random.f32() - 0.5, 0.0) * 6.0, 1);
        }
        let apart = |a: BodyId, b: BodyId| {
            a == b || physics[a].position().unwrap().distance(physics[b].position().unwrap()) > 0.95
        };
        assert!(ids.iter().all(|&a| ids.iter().all(|&b| apart(a, b))));
    }
}

#[test]
fn absurd_input_leaves_a_body_where_it_can_be_played() {
    let mut physics = town();
    let start = at(CellId(0xA9B4_0019), 84.0, 7.1, 94.005);
    let id = spawn(&mut physics, human(1, Role::Creature), start);
    for absurd in [f32::NAN, f32::INFINITY, f32::MAX, -1e9, 0.0] {
        walk(&mut physics, id, Vec3::splat(absurd), 2);
        physics.set_omega(id, Vec3::splat(absurd));
        physics.set_scale(id, absurd);
        walk(&mut physics, id, Vec3::X, 2);
        _ = physics.spawn(id, start);
        physics.set_scale(id, 1.0);
        _ = physics.spawn(id, at(start.cell, absurd, absurd, absurd));
        physics.sweep_camera(&start, start.frame.origin, Vec3::splat(absurd));
        physics.set_omega(id, Vec3::ZERO);
        physics.set_velocity(id, Vec3::ZERO);
        physics.spawn(id, start).unwrap();
        walk(&mut physics, id, Vec3::X * 3.0, 10);
        assert!(origin(&physics, id).abs_diff_eq(Vec3::new(85.0, 7.1, 94.005), 0.001), "after {absurd}");
    }
}

#[test]
fn a_steady_tick_allocates_nothing() {
    let (mut physics, mut random) = (town(), fastrand::Rng::with_seed(3));
    let starts = STARTS.iter().cycle().take(4 * STARTS.len()).zip(1..);
    let ids: Vec<_> = starts
        .map(|(&(cell, [x, y, z]), n)| spawn(&mut physics, human(n, Role::Creature), at(CellId(cell), x, y, z)))
        .collect();
    let door =
        spawn(&mut physics, slab(99, [-1.0, -0.1, 0.0], [1.0, 0.1, 2.5]), at(CellId(0xA9B4_0031), 153.7, 17.0, 94.0));
    let mut bout = || {
        for &id in &ids {
            let velocity = Vec3::new(random.f32() - 0.5, random.f32() - 0.5, random.f32() / 2.0) * 12.0;
            if physics[id].on_walkable() && random.bool() {
                physics.jump(id, velocity);
            }
            walk(&mut physics, id, velocity.with_z(0.0), 10);
            let position = physics[id].position().unwrap();
            physics.sweep_camera(position, position.frame.origin + Vec3::Z, position.frame.origin + velocity);
            physics.drain_collisions().for_each(drop);
        }
        physics.set_part_frames(door, &[Frame::at(Vec3::X * random.f32())]);
    };
    assert!(allocations::made_by(|| (0..5).for_each(|_| bout())) > 0, "the first bouts size the reused lists");
    assert_eq!(allocations::made_by(|| (0..20).for_each(|_| bout())), 0);
}
