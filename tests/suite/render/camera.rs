//! The chase camera, in the physics world.

use acdream::content::World;
use acdream::physics::Physics;
use acdream::render::{Camera, CameraMode};
use acdream::space::{CellId, Position, rotation_to_heading};
use glam::Vec3;

use super::kit::Files;
use super::rig::at;

pub fn town() -> Physics {
    let mut physics = Physics::default();
    let world = World::load(&Files::new().library(), CellId(0xA9B4_0001), 1).unwrap();
    world.landblocks().for_each(|block| physics.landblock_arrived(block.collision.clone()));
    physics
}

fn facing(mut position: Position, heading: f32) -> Position {
    position.frame.rotation = rotation_to_heading(heading);
    position
}

#[test]
fn the_eye_is_behind_and_above_the_player_in_each_mode() {
    let (physics, player) = (town(), facing(at(0xA9B4_0019, [84.0, 7.1, 94.0]), 90.0));
    let offset = |camera: &mut Camera| camera.follow(&physics, &player, 10.0).eye - player.frame.origin;
    let mut camera = Camera::default();
    assert!(offset(&mut camera).abs_diff_eq(Vec3::new(-2.75, 0.0, 2.325), 0.01));
    camera.orbit(90.0, 16.7);
    camera.zoom(-1.0);
    assert!(offset(&mut camera).abs_diff_eq(Vec3::new(0.0, 3.3, 1.5), 0.01));
    assert_eq!((camera.take_yaw(), camera.take_yaw(), camera.hides_player()), (90.0, 0.0, false));
    camera.toggle(CameraMode::FirstPerson);
    assert!(offset(&mut camera).abs_diff_eq(Vec3::Z * 1.5, 0.01) && camera.hides_player());
    camera.toggle(CameraMode::Overhead);
    assert!(offset(&mut camera).z > 40.0);
}

#[test]
fn a_wall_pushes_the_camera_in_at_once_and_it_backs_out_gently() {
    let (physics, mut camera) = (town(), Camera::default());
    camera.zoom(-20.0);
    let in_cellar = at(0xA9B4_0174, [156.5, 9.0, 91.03]);
    let view = camera.follow(&physics, &in_cellar, 10.0);
    assert!(view.cell == in_cellar.cell && view.eye.z < 94.0, "{view:?}");

    let outdoors = at(0xA9B4_0019, [84.0, 7.1, 94.0]);
    let distances: Vec<_> = (0..60)
        .map(|_| camera.follow(&physics, &outdoors, 1.0 / 60.0))
        .map(|view| {
            (view.eye + outdoors.cell.landblock().offset_to(view.cell.landblock())).distance(outdoors.frame.origin)
        })
        .collect();
    assert!(distances[0] < 12.0 && distances.is_sorted() && distances[59] > 29.0, "{distances:?}");
}
