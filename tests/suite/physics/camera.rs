//! The sweep from a player to the eye.

use acdream::geometry::Ball;
use acdream::physics::Role;
use acdream::space::{CellId, Position};
use glam::{Quat, Vec3};

use super::stage::*;

#[test]
fn the_eye_stops_at_a_closed_door_but_not_at_a_creature_or_an_open_one() {
    let (mut physics, player) = (field([]), outdoors(12.0, 12.0));
    let (pivot, eye) = (Vec3::new(12.0, 12.0, 1.5), Vec3::new(12.0, 9.0, 1.5));
    spawn(&mut physics, human(1, Role::Creature), outdoors(12.0, 11.0));
    let door = spawn(&mut physics, slab(2, [-1.0, -0.1, 0.0], [1.0, 0.1, 2.5]), outdoors(12.0, 9.9));
    assert!((physics.sweep_camera(&player, pivot, eye).frame.origin.y - 10.3).abs() < 0.002);
    physics.set_ethereal(door, true);
    assert!(physics.sweep_camera(&player, pivot, eye).frame.origin.abs_diff_eq(eye, 0.001));
}

#[test]
fn the_eye_stays_above_the_ground_and_takes_the_cell_that_it_ends_in() {
    let eye = field([]).sweep_camera(&outdoors(1.0, 12.0), Vec3::new(1.0, 12.0, 1.5), Vec3::new(-3.0, 12.0, -0.9));
    assert!(eye.cell == CellId(0x4F50_0039) && eye.frame.origin.abs_diff_eq(Vec3::new(191.0, 12.0, 0.3), 0.002));
}

#[test]
fn the_eye_follows_a_player_out_of_a_door_one_cell_behind() {
    let (physics, pivot) = (town(), Vec3::new(153.9, 17.6, 95.5));
    let eye = physics.sweep_camera(&at(CellId(0xA9B4_0031), 153.9, 17.6, 94.0), pivot, Vec3::new(155.3, 12.5, 95.7));
    assert_eq!(eye.cell, CellId(0xA9B4_0171));
}

#[test]
fn circling_a_player_in_the_cellar_the_eye_stays_inside_and_moves_smoothly() {
    let (physics, player) = (town(), at(CellId(0xA9B4_0174), 155.5, 10.5, 91.02));
    let pivot = player.frame.origin + Vec3::Z * 1.5;
    let eyes: Vec<_> = (0..=720)
        .map(|step| pivot + Quat::from_rotation_z((step as f32 / 2.0).to_radians()) * Vec3::new(0.0, -5.0, 2.5))
        .map(|wanted| physics.sweep_camera(&player, pivot, wanted))
        .collect();
    assert!(eyes.iter().all(|eye| eye.cell == player.cell && (1.0..5.0).contains(&eye.frame.origin.distance(pivot))));
    let cellar = LIBRARY.landblock(player.cell.landblock()).unwrap().unwrap().collision.clone();
    let walls = &cellar.get(player.cell).unwrap().room().unwrap().walls;
    let touches = |eye: &Position, radius| walls.obstructs(Ball { center: eye.frame.origin.into(), radius }, false);
    assert!(
        eyes.iter().all(|eye| !touches(eye, 0.3) && touches(eye, 0.302)),
        "the eye rests against the ceiling or a wall"
    );
    assert!(eyes.windows(2).all(|pair| pair[0].distance(&pair[1]) < 0.06));
}

#[test]
fn with_no_cell_for_the_pivot_the_eye_is_looked_up_or_else_put_at_the_player() {
    let (physics, player) = (town(), at(CellId(0x0163_0100), 10.0, -10.0, 0.0));
    let (nowhere, inside) = (Vec3::new(10.0, -10.0, 500.0), Vec3::new(11.0, -10.0, 1.0));
    assert_eq!(physics.sweep_camera(&player, nowhere, inside), at(player.cell, 11.0, -10.0, 1.0));
    assert_eq!(physics.sweep_camera(&player, nowhere, nowhere), player);
}
