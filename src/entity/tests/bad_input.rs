//! Each bad update costs one line in the log, and play goes on.

use super::stage::*;

#[track_caller]
fn assert_refused(stage: &mut Stage, reason: &str) {
    let log = stage.take_log();
    assert!(log.len() == 1 && log[0].contains(reason), "{log:?}");
    stage.run(0.5);
    stage.assert_drawn_at(CREATURE, at(80.0, 20.0));
}

#[test]
fn r11_an_invalid_position_never_reaches_physics_or_uses_up_a_number() {
    let turned = |rotation| Position::new(at(1.0, 1.0).cell, Vec3::ONE, rotation);
    let bad = [
        place(0, [1.0; 3]),
        place(0xA9B4_0041, [1.0; 3]),
        place(0xA9B4_FFFE, [1.0; 3]),
        place(0xA9B4_0001, [f32::NAN, 1.0, 1.0]),
        place(0xA9B4_0001, [1.0, 1.0, 1e30]),
        turned(Quat::from_xyzw(0.0, 0.0, 0.0, 1.01)),
        turned(Quat::NAN),
    ];
    let mut stage = Stage::with_creature();
    for position in bad {
        stage.teleport(CREATURE, position);
        assert_refused(&mut stage, "is not a valid position");
    }
    stage.counters.remove(&CREATURE);
    stage.report(CREATURE, at(80.0, 22.0), true);
    assert_eq!(stage.mover(CREATURE).queued_positions(), 1);
}

#[test]
fn absurd_speeds_and_unknown_motions_are_refused() {
    let mut stage = Stage::with_creature();
    for bad in [f32::NAN, f32::INFINITY, 1e9] {
        stage.launch(CREATURE, Vec3::splat(bad));
        assert_refused(&mut stage, "is not a possible velocity");
        let update = PositionUpdate { velocity: Some(Vec3::splat(bad)), ..stage.update(CREATURE, at(80.0, 25.0)) };
        stage.send(ObjectMessage::UpdatePosition(update));
        assert_refused(&mut stage, "is not a possible velocity");
        stage.order(CREATURE, doing(MotionCommand::RUN_FORWARD, bad));
        assert_refused(&mut stage, "is not a possible speed");
    }
    stage.order(CREATURE, doing(MotionCommand(0x0FFF), 1.0));
    assert_refused(&mut stage, "0x0FFF is not a known motion");
    let parameters = TurnParameters { heading: f32::NAN, ..Default::default() };
    stage.order(CREATURE, MovementKind::TurnToHeading { parameters });
    assert_refused(&mut stage, "not a number");
}

#[test]
fn a_loop_of_holders_is_refused() {
    let mut stage = Stage::with_creature();
    stage.create(item(ITEM, None));
    stage.create(item(OTHER, None));
    stage.wield(CREATURE, ITEM);
    stage.wield(ITEM, OTHER);
    for holder in [CREATURE, ITEM, OTHER] {
        stage.wield(holder, CREATURE);
        assert_refused(&mut stage, "would make a loop");
    }
}

#[test]
fn an_unknown_model_is_a_placeholder_and_an_unknown_motion_table_stands_still() {
    let mut stage = Stage::with_creature();
    for object in [ITEM, OTHER] {
        let mut description = item(object, Some(at(90.0, 7.0)));
        description.physics.setup = Some(DataId(0x0200_FFFF));
        stage.create(description);
        stage.assert_drawn_at(object, at(90.0, 7.0));
    }
    assert_refused(&mut stage, "objects with model 0x0200FFFF show as placeholders");

    let mut description = creature(ObjectId(9), at(85.0, 20.0));
    description.physics.motion_table = Some(DataId(0x0900_FFFE));
    stage.create(description);
    stage.order(ObjectId(9), doing(MotionCommand::RUN_FORWARD, 1.0));
    stage.run(1.0);
    stage.assert_drawn_at(ObjectId(9), at(85.0, 20.0));
}

#[test]
fn a_description_is_used_as_far_as_it_makes_sense() {
    let mut stage = Stage::with_player();
    let mut description = creature(CREATURE, at(80.0, 20.0));
    let physics = &mut description.physics;
    (physics.scale, physics.friction, physics.translucency) = (Some(f32::NAN), Some(-3.0), Some(f32::INFINITY));
    physics.position.as_mut().unwrap().frame.rotation = Quat::from_xyzw(0.0, 0.0, 0.0, 0.9);
    physics.velocity = Some(Vec3::NAN);
    stage.create(description);
    assert_refused(&mut stage, "is not a possible velocity");

    stage.create(item(ITEM, Some(place(0, [1.0; 3]))));
    assert_refused(&mut stage, "is not a valid position");
    assert_eq!(stage.entities.get(ITEM).unwrap().position(), None);
}
