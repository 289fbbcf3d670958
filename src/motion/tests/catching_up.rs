use glam::{Quat, Vec3};

use crate::codec::ObjectId;
use crate::motion::interpolation::{Correction, Interpolation};
use crate::motion::sticky::Sticky;
use crate::motion::{Extent, Leash};
use crate::space::{CellId, Position};

const DT: f32 = 1.0 / 30.0;

fn outdoors(y: f32) -> Position {
    Position::new(CellId(0xA9B4_0001), Vec3::Y * y, Quat::IDENTITY)
}

fn indoors(y: f32) -> Position {
    Position { cell: CellId(0xA9B4_0100), ..outdoors(y) }
}

fn queue_of(nodes: &[f32]) -> Interpolation {
    let mut queue = Interpolation::default();
    nodes.iter().for_each(|&y| assert_eq!(queue.push(&outdoors(0.0), outdoors(y)), None));
    queue
}

/// Steps a body that gets nowhere, and returns the step and the node of its blip.
fn blocked(mut queue: Interpolation, stuck: bool) -> Option<(usize, f32)> {
    (0..100).find_map(|step| match queue.step(&outdoors(0.0), None, stuck, DT) {
        Some(Correction::Blip(node)) => Some((step, node.frame.origin.y)),
        _ => None,
    })
}

#[test]
fn the_queue_holds_twenty_nodes_and_merges_near_ones() {
    assert_eq!(queue_of(&[1.0, 2.0, 2.04]).len(), 2);
    let mut full = queue_of(&(1..=25).map(|n| n as f32).collect::<Vec<_>>());
    assert_eq!(full.len(), 20);
    assert_eq!(full.step(&outdoors(6.0), None, false, DT), None, "the oldest that is left is reached");
    assert!(matches!(full.push(&outdoors(6.0), outdoors(6.04)), Some(Correction::Step(s)) if s.origin == Vec3::ZERO));
    assert_eq!(full.len(), 0);
}

#[test]
fn catching_up_is_twice_the_top_speed() {
    for (top_speed, expected) in [(Some(6.0), 12.0), (None, 7.5)] {
        let Some(Correction::Step(step)) = queue_of(&[5.0]).step(&outdoors(0.0), top_speed, false, DT) else {
            panic!()
        };
        assert!(step.origin.abs_diff_eq(Vec3::Y * expected * DT, 1e-5));
    }
}

#[test]
fn a_distant_node_blips_at_once() {
    let blips = |body, node| matches!(Interpolation::default().push(&body, node), Some(Correction::Blip(_)));
    assert_eq!([99.0, 101.0].map(|y| blips(outdoors(0.0), outdoors(y))), [false, true]);
    assert_eq!([19.0, 21.0].map(|y| blips(indoors(0.0), indoors(y))), [false, true]);
    assert_eq!(queue_of(&[90.0, 180.0]).len(), 2, "it is measured from the tail");
}

#[test]
fn a_blocked_body_blips_at_its_last_node_or_its_fourth_failure() {
    assert_eq!(blocked(queue_of(&[1.0]), false), Some((5, 1.0)));
    assert_eq!(blocked(queue_of(&[1.0, 2.0, 3.0, 4.0, 5.0, 6.0]), false), Some((23, 6.0)));
    assert_eq!(blocked(queue_of(&[0.15]), false), None, "that is near enough");
    assert_eq!(blocked(queue_of(&[1.0]), true), None, "a stuck body need make no progress");
}

#[test]
fn the_leash_brakes_between_its_start_and_its_end() {
    let share = |body: Position, anchor, contact| Leash::new(&anchor, &body).brake(Vec3::X, contact).x;
    assert_eq!([10.0, 30.0, 50.0, 60.0].map(|y| share(outdoors(0.0), outdoors(y), true)), [1.0, 0.5, 0.0, 0.0]);
    assert_eq!([5.0, 12.5, 20.0].map(|y| share(indoors(0.0), indoors(y), true)), [1.0, 0.5, 0.0]);
    assert_eq!(share(outdoors(0.0), outdoors(60.0), false), 1.0);
}

#[test]
fn every_step_pays_out_the_leash() {
    let mut leash = Leash::new(&outdoors(0.0), &outdoors(4.0));
    (0..41).for_each(|step| _ = leash.brake(Vec3::X * if step % 2 == 0 { 1.0 } else { -1.0 }, false));
    assert_eq!((leash.paid_out, leash.is_taut()), (45.0, false));
    leash.brake(Vec3::X, false);
    assert!(leash.is_taut());
}

#[test]
fn sticking_closes_to_a_gap_on_the_level_for_one_second() {
    let at = |origin| Extent {
        position: Position::new(CellId(0xA9B4_0001), origin, Quat::IDENTITY),
        radius: 0.5,
        height: 2.0,
    };
    let mut sticky = Sticky::new(ObjectId(1));
    let mut step = |to, top_speed| sticky.step(&at(Vec3::ZERO), &at(to), top_speed, DT);
    let near = step(Vec3::new(1.5, 0.0, 3.0), None).unwrap();
    assert!(near.origin.abs_diff_eq(Vec3::X * 0.2, 1e-5) && (near.heading() - 90.0).abs() < 1e-3);
    assert!(step(Vec3::Y, None).unwrap().origin.abs_diff_eq(Vec3::Y * -0.3, 1e-5));
    assert!(step(Vec3::Y * 9.0, Some(6.0)).unwrap().origin.abs_diff_eq(Vec3::Y, 1e-5));
    assert!((27..=28).contains(&(0..99).take_while(|_| step(Vec3::Y, None).is_some()).count()));
}
