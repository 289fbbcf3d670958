//! What velocity and spin do to a body, where the recorded walks say nothing.

use std::sync::Arc;

use acdream::codec::PhysicsState;
use acdream::geometry::Block;
use acdream::geometry::terrain::{Cover, POINTS, POINTS_PER_SIDE, Terrain};
use acdream::physics::{BodyId, BodySpec, Physics, Role};
use glam::Vec3;

use super::stage::*;

/// A body that has been pushed east, down a slope of 14 degrees, and has gone on for a third of a second.
fn pushed_downhill(state: PhysicsState, speed: f32) -> (Physics, BodyId) {
    let heights = std::array::from_fn(|point| 48.0 - 6.0 * (point / POINTS_PER_SIDE) as f32);
    let mut physics = Physics::default();
    physics.landblock_arrived(Arc::new(Block::new(Terrain::new(HOME, heights, [Cover(0); POINTS]), [])));
    let id = spawn(&mut physics, BodySpec { state, ..human(1, Role::Thing) }, at(HOME.cell(1), 12.0, 12.0, 45.1));
    physics.set_velocity(id, Vec3::new(4.0, 0.0, -1.0).normalize() * speed);
    walk(&mut physics, id, Vec3::ZERO, 10);
    (physics, id)
}

#[test]
fn a_fast_sled_runs_on_and_faces_its_way_but_a_slow_one_stops() {
    let speed_east = |(physics, id): &(Physics, BodyId)| physics[*id].velocity().x;
    let sled = PhysicsState::GRAVITY | PhysicsState::SLEDDING;
    let fast = pushed_downhill(sled, 6.0);
    assert!(speed_east(&fast) > 6.0 && (fast.0[fast.1].position().unwrap().frame.heading() - 90.0).abs() < 0.1);
    assert!(speed_east(&pushed_downhill(sled, 1.0)) < 0.1);
    // 95% of the speed goes in a second, so 63% in a third of one.
    assert!((speed_east(&pushed_downhill(PhysicsState::GRAVITY, 6.0)) - 2.14).abs() < 0.02);
}

#[test]
fn a_body_spins_until_it_lands() {
    let mut physics = field([]);
    let id = spawn(&mut physics, ball(1, 0.3), at(HOME.cell(1), 12.0, 12.0, 5.0));
    let heading_after = |physics: &mut Physics, ticks| {
        walk(physics, id, Vec3::ZERO, ticks);
        physics[id].position().unwrap().frame.heading()
    };
    physics.set_omega(id, Vec3::NEG_Z * 90f32.to_radians());
    assert!((heading_after(&mut physics, 15) - 45.0).abs() < 0.01);
    let landed = heading_after(&mut physics, 45);
    assert!((85.0..100.0).contains(&landed) && heading_after(&mut physics, 30) == landed);
}

#[test]
fn a_hidden_body_does_not_fall() {
    let (mut physics, high) = (field([]), at(HOME.cell(1), 12.0, 12.0, 5.0));
    let id =
        spawn(&mut physics, BodySpec { state: PhysicsState::GRAVITY | PhysicsState::HIDDEN, ..ball(1, 0.3) }, high);
    walk(&mut physics, id, Vec3::ZERO, 30);
    assert_eq!((physics[id].position(), physics[id].velocity()), (Some(&high), Vec3::ZERO));
}
