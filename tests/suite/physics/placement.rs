//! Committing a position, settling at spawn, and landblocks that come and go.

use std::sync::Arc;

use acdream::codec::PhysicsState;
use acdream::geometry::terrain::Terrain;
use acdream::geometry::{Block, Collider, Round};
use acdream::physics::{BodySpec, Physics, PlaceError, PlaceFlags, Placement, PlayerKind, Presence, Role};
use acdream::space::{CellId, LandblockId, Position, Sphere};
use glam::Vec3;

use super::stage::*;

fn bare(id: LandblockId) -> Arc<Block> {
    Arc::new(Block::new(Terrain::flat(id, 0.0), []))
}

#[test]
fn cell_and_origin_are_renamed_together_at_every_line_crossed() {
    let mut physics = field([]);
    let id = spawn(&mut physics, human(1, Role::Creature), outdoors(165.0, 2.0));
    let mut visited = Vec::new();
    for tick in 1..=200 {
        walk(&mut physics, id, Vec3::new(5.1, -0.7, 0.0), 1);
        let (position, time) = (physics[id].position().unwrap(), tick as f32 * TICK);
        let expected = outdoors(165.0 + 5.1 * time, 2.0 - 0.7 * time);
        assert!(position.cell == expected.cell && position.frame.origin.abs_diff_eq(expected.frame.origin, 0.01));
        visited.push(position.cell.0);
    }
    visited.dedup();
    assert_eq!(visited, [0x5050_0031, 0x5050_0039, 0x504F_0040, 0x514F_0008]);
}

#[test]
fn an_outdoor_id_is_renamed_but_never_into_a_room() {
    let mut physics = field([building(0x100), room(0x100, [4.0, 2.0, 0.0], [9.0, 8.0, 3.0], &[(Vec3::NEG_X, None)])]);
    let id = physics.create(human(1, Role::Creature));
    physics.set_pose(id, at(CellId(0x4F50_0022), 198.0, 5.0, 0.0));
    assert_eq!(physics[id].position(), Some(&at(HOME.cell(1), 6.0, 5.0, 0.0)));
}

/// A tray 0.7 m deep, and a body that hangs with its centre just over the rim, in the cell `above`.
fn settles_into_the_tray(mut physics: Physics, above: CellId) {
    let (tray, hanging) = (HOME.cell(0x100), at(above, 6.0, 5.0, 0.75));
    for role in [Role::Player(PlayerKind::Peaceful), Role::Creature] {
        let id = physics.create(BodySpec { role, ..ball(1, 0.3) });
        physics.place(id, hanging, PlaceFlags::SLIDE).unwrap();
        assert_eq!(physics[id].cell(), Some(above));
        assert_eq!(physics.transition(id, &at(above, 6.0, 5.0, 0.25)).unwrap().position.cell, tray);

        physics.spawn(id, hanging).unwrap();
        assert_eq!(physics[id].cell(), Some(tray));
        assert!(physics[id].on_walkable() && (origin(&physics, id).z - 0.3).abs() < 0.001);
        physics.remove(id);
    }
}

#[test]
fn a_new_body_with_an_outdoor_id_keeps_the_room_that_it_settles_in() {
    let tray = room(0x100, [4.0, 2.0, 0.3], [9.0, 8.0, 1.0], &[(Vec3::Z, None)]);
    settles_into_the_tray(field([building(0x100), tray]), HOME.cell(1));
}

#[test]
fn a_new_body_in_stacked_rooms_keeps_the_one_that_it_settles_in() {
    let tray = room(0x100, [4.0, 2.0, 0.3], [9.0, 8.0, 1.0], &[(Vec3::Z, Some(0x101))]);
    let loft = room(0x101, [4.0, 2.0, 1.0], [9.0, 8.0, 4.0], &[(Vec3::NEG_Z, Some(0x100))]);
    settles_into_the_tray(field([tray, loft]), HOME.cell(0x101));
}

#[test]
fn a_new_body_stays_put_with_no_floor_near_or_no_weight() {
    let weightless = BodySpec { state: PhysicsState::empty(), ..ball(1, 0.3) };
    for (spec, z) in [(ball(1, 0.3), 0.6), (weightless, 0.2)] {
        let (mut physics, hanging) = (field([]), at(HOME.cell(1), 6.0, 5.0, z));
        let id = spawn(&mut physics, spec, hanging);
        assert_eq!((physics[id].position(), physics[id].contact()), (Some(&hanging), None));
    }
}

#[test]
fn a_refused_placement_changes_nothing_but_a_refused_spawn_still_appears() {
    let mut physics = field([]);
    spawn(&mut physics, slab(1, [-6.0, -6.0, 0.0], [6.0, 6.0, 5.0]), outdoors(12.0, 12.0));
    let id = spawn(&mut physics, human(2, Role::Creature), outdoors(40.0, 12.0));
    let before = *physics[id].position().unwrap();
    assert_eq!(physics.place(id, outdoors(12.0, 12.0), PlaceFlags::TELEPORT), Err(PlaceError::Collided));
    assert_eq!(
        physics.place(id, at(HOME.cell(1), f32::NAN, 0.0, 0.0), PlaceFlags::SLIDE),
        Err(PlaceError::NoValidPosition)
    );
    assert_eq!(physics[id].position(), Some(&before));

    assert_eq!(physics.spawn(id, outdoors(12.0, 12.0)), Err(PlaceError::NoValidPosition));
    assert_eq!(physics[id].cell(), Some(HOME.cell(1)));
}

#[test]
fn a_body_waits_for_its_landblock_and_settles_when_it_comes() {
    let (mut physics, hanging) = (Physics::default(), at(HOME.cell(1), 6.0, 5.0, 0.4));
    let id = physics.create(ball(1, 0.3));
    assert_eq!(physics.spawn(id, hanging), Ok(Placement::Waiting));
    walk(&mut physics, id, Vec3::X, 900);
    assert_eq!((physics[id].presence(), physics[id].position()), (Presence::Waiting, Some(&hanging)));

    physics.landblock_arrived(bare(HOME));
    assert!(physics[id].on_walkable() && physics[id].cells() == [HOME.cell(1)]);
    physics.landblock_left(HOME);
    assert!(physics[id].presence() == Presence::Waiting && physics[id].cells().is_empty());
    physics.landblock_arrived(bare(HOME));
    assert_eq!(physics[id].cell(), Some(HOME.cell(1)));
}

#[test]
fn only_a_cell_that_does_not_exist_loses_a_body() {
    let mut physics = field([]);
    let id = physics.create(ball(1, 0.3));
    assert_eq!(physics.spawn(id, at(HOME.cell(0x123), 1.0, 1.0, 0.0)), Ok(Placement::Lost));
    assert_eq!(physics.spawn(id, at(CellId(0x1111_0100), 1.0, 1.0, 0.0)), Ok(Placement::Waiting));
    physics.landblock_absent(LandblockId(0x1111));
    assert_eq!(physics[id].presence(), Presence::Lost);
}

#[test]
fn a_jump_at_a_landblock_that_is_not_loaded_comes_down_short_of_it() {
    let mut physics = Physics::default();
    physics.landblock_arrived(bare(HOME));
    let id = spawn(&mut physics, human(1, Role::Creature), outdoors(190.0, 12.0));
    physics.jump(id, Vec3::new(8.0, 0.0, 5.0));
    walk(&mut physics, id, Vec3::X * 4.0, 90);
    assert!(physics[id].on_walkable() && physics[id].cell() == Some(HOME.cell(0x39)));
}

#[test]
fn a_fixture_that_overhangs_its_landblock_is_solid_next_door_while_that_is_held() {
    let (mut physics, mut block) = (field([]), Block::new(Terrain::flat(HOME, 0.0), []));
    let boulder = Collider::Round(Round::Sphere(Sphere { center: Vec3::new(191.0, 12.0, 0.5), radius: 4.0 }));
    let start: Position = outdoors(199.0, 12.0);
    block.add_fixture(start.cell, boulder);
    physics.landblock_arrived(Arc::new(block));
    let id = spawn(&mut physics, human(1, Role::Creature), start);
    walk(&mut physics, id, Vec3::NEG_X * 3.0, 60);
    assert!(origin(&physics, id).x > 3.4);
    physics.landblock_left(HOME);
    walk(&mut physics, id, Vec3::new(-3.0, 0.0, 0.0), 20);
    assert!(origin(&physics, id).x < 2.0);
}
