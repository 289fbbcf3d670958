//! Bodies against each other: creatures, players, doors, missiles and houses.

use acdream::codec::{ObjectId, PhysicsState};
use acdream::geometry::{Cell, CellKind};
use acdream::physics::PlayerKind::{Impenetrable, Killer, KillerLite, Peaceful};
use acdream::physics::{BodyId, BodySpec, Collision, Drive, GroundChange, Physics, PlaceFlags, Role};
use acdream::space::{Frame, Position, rotation_to_heading};
use glam::{Quat, Vec3};

use super::stage::*;

/// Runs north from y = 6 to where y = 18 would be, along x = 12, and says whether it got there.
fn gets_through(physics: &mut Physics, id: BodyId) -> bool {
    physics.place(id, outdoors(12.0, 6.0), PlaceFlags::TELEPORT).unwrap();
    walk(physics, id, Vec3::Y * 4.0, 90);
    origin(physics, id).y > 17.9
}

fn door(physics: &mut Physics) -> BodyId {
    spawn(physics, slab(9, [-1.0, -0.1, 0.0], [1.0, 0.1, 2.5]), outdoors(12.0, 12.0))
}

fn meetings(physics: &mut Physics) -> Vec<Collision> {
    physics.drain_collisions().filter(|event| !matches!(event, Collision::Environment { .. })).collect()
}

#[test]
fn players_pass_through_each_other_unless_both_kill_alike_or_one_is_impenetrable() {
    let player = Role::Player;
    let solid = [(player(Killer), player(Killer)), (player(KillerLite), player(KillerLite))];
    let solid =
        solid.into_iter().chain([(player(Impenetrable), player(Peaceful)), (player(Peaceful), player(Impenetrable))]);
    let solid = solid.chain([
        (player(Peaceful), Role::Creature),
        (Role::Creature, player(Peaceful)),
        (Role::Creature, Role::Creature),
    ]);
    let open = [(Peaceful, Peaceful), (Killer, Peaceful), (Peaceful, Killer), (Killer, KillerLite)];
    let pairs = solid.map(|pair| (pair, false)).chain(open.map(|(a, b)| ((player(a), player(b)), true)));
    for ((mover, standing), passes) in pairs {
        let mut physics = field([]);
        spawn(&mut physics, human(1, standing), outdoors(12.0, 12.0));
        let id = physics.create(human(2, mover));
        assert_eq!(gets_through(&mut physics, id), passes, "{mover:?} into {standing:?}");
    }
}

#[test]
fn a_body_is_solid_only_where_it_now_is() {
    let mut physics = field([]);
    let other = spawn(&mut physics, human(1, Role::Creature), outdoors(4.0, 12.0));
    let id = physics.create(human(2, Role::Creature));
    assert!(gets_through(&mut physics, id));
    walk(&mut physics, other, Vec3::X * 4.0, 60);
    assert!(!gets_through(&mut physics, id));
    physics.leave_world(other);
    assert!(gets_through(&mut physics, id));
}

#[test]
fn a_long_move_meets_a_body_that_was_not_near_its_start() {
    let mut physics = field([]);
    spawn(&mut physics, human(1, Role::Creature), outdoors(12.0, 12.0));
    let id = physics.create(human(2, Role::Creature));
    for start in (0..60).map(|step| 8.0 + 0.05 * step as f32) {
        physics.place(id, outdoors(12.0, start), PlaceFlags::TELEPORT).unwrap();
        // Their spheres meet at y = 11.04.
        let end = physics.transition(id, &outdoors(12.0, 11.1)).unwrap();
        assert!(end.position.frame.origin.y < 11.05, "from y = {start}");
    }
}

#[test]
fn a_body_that_lies_down_takes_its_spheres_with_it() {
    let mut physics = field([]);
    door(&mut physics);
    let (id, mut beside) = (physics.create(human(1, Role::Creature)), outdoors(12.0, 10.5));
    beside.frame.origin.z = 1.0;
    assert!(physics.place(id, beside, PlaceFlags::PLACEMENT).is_ok());
    beside.frame.rotation = Quat::from_rotation_x(-std::f32::consts::FRAC_PI_2);
    assert!(physics.place(id, beside, PlaceFlags::PLACEMENT).is_err(), "its head is in the door");
}

#[test]
fn a_body_that_turns_as_it_moves_ends_up_turned() {
    let mut physics = field([]);
    let id = spawn(&mut physics, human(1, Role::Creature), outdoors(12.0, 6.0));
    let mut to = outdoors(12.0, 8.0);
    to.frame.rotation = rotation_to_heading(90.0);
    assert!(physics.transition(id, &to).unwrap().position.frame.rotation.abs_diff_eq(to.frame.rotation, 1e-5));
}

#[test]
fn bodies_meet_across_a_landblock_border() {
    let mut physics = field([]);
    spawn(&mut physics, human(1, Role::Creature), outdoors(12.0, 192.3));
    let id = spawn(&mut physics, human(2, Role::Creature), outdoors(12.0, 188.0));
    walk(&mut physics, id, Vec3::Y * 4.0, 60);
    assert!((191.1..191.4).contains(&origin(&physics, id).y));
}

#[test]
fn a_new_body_slides_clear_of_one_that_is_already_there() {
    let mut physics = field([]);
    let ids = [1, 2].map(|object| spawn(&mut physics, human(object, Role::Creature), outdoors(12.0, 12.0)));
    assert!((0.959..1.4).contains(&origin(&physics, ids[0]).distance(origin(&physics, ids[1]))));
}

#[test]
fn a_door_blocks_until_it_turns_ethereal_or_swings_aside() {
    let mut physics = field([]);
    let (door, id) = (door(&mut physics), physics.create(human(2, Role::Player(Peaceful))));
    assert!(!gets_through(&mut physics, id));
    physics.set_ethereal(door, true);
    walk(&mut physics, id, Vec3::Y * 4.0, 15);
    assert!(origin(&physics, id).y > 13.0, "a player who leans on it goes through as it opens");
    physics.set_ethereal(door, false);
    assert!(!gets_through(&mut physics, id));
    physics.set_part_frames(door, &[Frame { origin: Vec3::new(-1.0, 1.0, 0.0), rotation: rotation_to_heading(90.0) }]);
    assert!(gets_through(&mut physics, id));
}

#[test]
fn a_door_shut_on_a_player_turns_solid_only_once_they_are_out() {
    let mut physics = field([]);
    let door = door(&mut physics);
    let shut = physics[door].state();
    physics.set_state(door, shut | PhysicsState::ETHEREAL);
    let id = spawn(&mut physics, human(2, Role::Player(Peaceful)), outdoors(12.0, 12.0));
    physics.set_state(door, shut);
    walk(&mut physics, door, Vec3::ZERO, 5);
    assert!(physics[door].state().contains(PhysicsState::ETHEREAL));
    walk(&mut physics, id, Vec3::Y * 4.0, 10);
    walk(&mut physics, door, Vec3::ZERO, 1);
    assert_eq!(physics[door].state(), shut);
}

#[test]
fn a_player_who_arrives_inside_a_solid_can_walk_out_but_not_back_in() {
    let mut physics = field([]);
    let stone = spawn(&mut physics, ball(1, 2.0), outdoors(12.0, 12.0));
    let id = physics.create(human(2, Role::Player(Peaceful)));
    physics.set_pose(id, outdoors(12.0, 12.0));
    physics.make_way_for(id);
    walk(&mut physics, id, Vec3::Y * 4.0, 45);
    walk(&mut physics, stone, Vec3::ZERO, 1);
    assert!(origin(&physics, id).y > 17.0 && !gets_through(&mut physics, id));
}

#[test]
fn passing_through_an_ethereal_body_is_one_collision_for_each_of_them() {
    let mut physics = field([]);
    let state = PhysicsState::ETHEREAL | PhysicsState::REPORT_COLLISIONS;
    let portal = spawn(&mut physics, BodySpec { state, ..ball(1, 1.0) }, outdoors(12.0, 12.0));
    let id = physics.create(human(2, Role::Player(Peaceful)));
    assert!(gets_through(&mut physics, id));
    let pairs = [(id, portal), (portal, id)];
    let began = pairs.map(|(body, other)| Collision::Began { body, other });
    assert_eq!(meetings(&mut physics), [began, pairs.map(|(body, other)| Collision::Ended { body, other })].concat());

    physics.set_state(portal, state | PhysicsState::IGNORE_COLLISIONS);
    assert!(gets_through(&mut physics, id) && meetings(&mut physics).is_empty());
}

#[test]
fn a_teleport_ends_the_collisions_that_a_body_is_in() {
    let mut physics = field([]);
    let other = spawn(&mut physics, human(1, Role::Creature), outdoors(12.0, 7.5));
    let id = spawn(&mut physics, human(2, Role::Creature), outdoors(12.0, 6.0));
    walk(&mut physics, id, Vec3::Y * 4.0, 10);
    assert_eq!(meetings(&mut physics).len(), 2);
    physics.end_collisions(id);
    assert_eq!(
        meetings(&mut physics),
        [Collision::Ended { body: id, other }, Collision::Ended { body: other, other: id }]
    );
}

/// Shoots north along x = 12 from y = 2, and returns the missile a second later.
fn shoot(physics: &mut Physics, target: Option<u32>) -> BodyId {
    use PhysicsState as State;
    let state = State::MISSILE | State::PATH_CLIPPED | State::ALIGN_PATH | State::INELASTIC | State::REPORT_COLLISIONS;
    let start = Position {
        frame: Frame { origin: Vec3::new(12.0, 2.0, 1.2), rotation: rotation_to_heading(90.0) },
        ..outdoors(12.0, 2.0)
    };
    let id = spawn(physics, BodySpec { state, ..ball(100, 0.1) }, start);
    physics.set_missile_target(id, target.map(ObjectId));
    physics.set_velocity(id, Vec3::Y * 500.0);
    walk(physics, id, Vec3::ZERO, 30);
    id
}

#[test]
fn a_missile_flies_point_first_at_no_more_than_the_top_speed() {
    let mut physics = field([]);
    let id = shoot(&mut physics, None);
    let frame = physics[id].position().unwrap().frame;
    assert!(frame.origin.abs_diff_eq(Vec3::new(12.0, 52.0, 1.2), 0.01) && frame.heading() < 0.01);
}

#[test]
fn a_missile_passes_bystanders_and_stops_at_its_target_or_a_thin_wall() {
    for (target, stops_at) in [(None, 5.0), (Some(2), 9.0), (Some(77), 12.0)] {
        let mut physics = field([]);
        let state = PhysicsState::ETHEREAL;
        spawn(&mut physics, BodySpec { state, ..ball(3, 1.0) }, outdoors(12.0, 3.5));
        let [first, second] =
            [1, 2].map(|n| spawn(&mut physics, human(n, Role::Creature), outdoors(12.0, 1.0 + 4.0 * n as f32)));
        let other = [(None, first), (Some(2), second), (Some(77), door(&mut physics))]
            .into_iter()
            .find(|(t, _)| *t == target)
            .unwrap()
            .1;
        let id = shoot(&mut physics, target);
        assert!((0.15..0.8).contains(&(stops_at - origin(&physics, id).y)), "{target:?}: {}", origin(&physics, id));
        assert!(physics[id].velocity() == Vec3::ZERO && !physics[id].state().contains(PhysicsState::MISSILE));
        assert_eq!(meetings(&mut physics)[0], Collision::Began { body: id, other });
    }
}

#[test]
fn a_house_keeps_out_players_who_are_not_its_guests() {
    let lawn = Cell { barrier: Some(ObjectId(7)), ..Cell::new(HOME.cell(2), CellKind::Land(Vec::new())) };
    let mut physics = field([lawn]);
    let enters = |physics: &mut Physics, object, role| {
        let id = spawn(physics, human(object, role), outdoors(8.0, 20.0));
        walk(physics, id, Vec3::new(2.0, 4.0, 0.0), 60);
        let end = origin(physics, id);
        physics.remove(id);
        (end.y > 24.0, end.x > 10.7)
    };
    assert!(!enters(&mut physics, 1, Role::Player(Peaceful)).0, "the house is not known yet");
    let house = physics.create(ball(7, 0.1));
    assert!(enters(&mut physics, 1, Role::Player(Peaceful)).0);
    physics.set_guests(house, Some(vec![ObjectId(1)]));
    assert!(enters(&mut physics, 1, Role::Player(Peaceful)).0 && enters(&mut physics, 3, Role::Creature).0);
    assert_eq!(enters(&mut physics, 2, Role::Player(Peaceful)), (false, true), "a stranger slides along it");
}

#[test]
fn walking_off_a_ledge_takes_on_the_launch_velocity_and_reports_the_landing() {
    let mut physics = field([]);
    spawn(&mut physics, slab(1, [-2.0, -2.0, 0.0], [2.0, 2.0, 3.0]), outdoors(12.0, 12.0));
    let state = PhysicsState::GRAVITY | PhysicsState::REPORT_COLLISIONS;
    let id = spawn(&mut physics, BodySpec { state, ..human(2, Role::Creature) }, at(HOME.cell(1), 12.0, 12.0, 3.1));
    let mut step = || {
        let offset = physics[id].root_motion(Frame::at(Vec3::Y * 4.0 * TICK));
        physics
            .step(id, TICK, Drive { offset, launch: Some(Vec3::Y * 4.0) })
            .map(|change| (change, origin(&physics, id).y))
    };
    let [(left, from), (landed, to), ..] = (0..60).filter_map(|_| step()).collect::<Vec<_>>()[..] else { panic!() };
    assert_eq!((left, landed), (GroundChange::Left, GroundChange::Landed));
    assert!((2.5..3.3).contains(&(to - from)), "a fall of three metres takes three quarters of a second");
    let hard = |event| matches!(event, Collision::Environment { body, velocity } if body == id && velocity.z < -6.5);
    assert!(physics.drain_collisions().any(hard));
}

#[test]
fn frozen_and_distant_bodies_are_left_alone() {
    let (mut physics, high) = (field([]), at(HOME.cell(1), 12.0, 12.0, 9.0));
    let id =
        spawn(&mut physics, BodySpec { state: PhysicsState::GRAVITY | PhysicsState::FROZEN, ..ball(1, 0.3) }, high);
    walk(&mut physics, id, Vec3::ZERO, 10);
    assert_eq!(physics[id].position(), Some(&high));
    assert!(!physics[id].sleeps(&outdoors(-83.0, 12.0)) && physics[id].sleeps(&outdoors(-84.0, 12.0)));
}
