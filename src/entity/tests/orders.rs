//! What remote objects do when the server tells them to, and the hooks in their animations.

use std::sync::LazyLock;

use super::stage::*;
use crate::content::Library;
use crate::dat::Ramp;
use crate::sandbox::world::{Look, Population, Role, World};
use kit::Shown;

fn actor(stage: &mut Stage) {
    let mut description = creature(CREATURE, at(80.0, 20.0));
    description.physics.motion_table = Some(KIT);
    stage.create(description);
}

fn shows(stage: &Stage, shown: Shown) -> bool {
    kit::read(stage.mover(CREATURE).pose(0.0).unwrap()).0 == shown as u32
}

fn waving(stamp: u16) -> MovementKind {
    let actions = vec![MotionAction { command: kit::WAVE.index(), stamp, autonomous: false, speed: 1.0 }];
    MovementKind::Interpreted { state: InterpretedMotion { actions, ..Default::default() }, stick_to: None }
}

fn heading(stage: &Stage) -> f32 {
    stage.position(CREATURE).frame.heading()
}

fn going(to: Position, parameters: MoveParameters) -> MovementKind {
    MovementKind::MoveToPosition { origin: origin(to), parameters, run_rate: 2.0 }
}

#[test]
fn a_remote_runs_and_turns_at_the_speeds_it_is_sent() {
    let mut stage = Stage::with_player();
    actor(&mut stage);
    stage.order(CREATURE, doing(MotionCommand::RUN_FORWARD, 2.0));
    stage.run(1.2);
    assert!(shows(&stage, Shown::Run));
    assert_near(stage.position(CREATURE), at(80.0, 28.0), 0.3);

    let state = InterpretedMotion { turn: Some(0x0D), turn_speed: Some(-1.0), ..Default::default() };
    stage.order(CREATURE, MovementKind::Interpreted { state, stick_to: None });
    stage.run(1.0);
    assert!(shows(&stage, Shown::Turn) && (heading(&stage) - (360.0 - 1.5f32.to_degrees())).abs() < 8.0);
}

#[test]
fn an_action_plays_once_for_each_stamp() {
    let mut stage = Stage::with_player();
    actor(&mut stage);
    for (stamp, plays) in [(0x7FFF, true), (0x7FFF, false), (0, true), (0x7FF0, false)] {
        stage.order(CREATURE, waving(stamp));
        assert_eq!(shows(&stage, Shown::Wave), plays, "stamp {stamp}");
        stage.run(0.5);
    }
}

#[test]
fn a_chaser_turns_runs_follows_its_target_and_stops_at_its_side() {
    let mut stage = Stage::with_creature();
    stage.create(creature(OTHER, at(80.0, 60.0)));
    stage.order(CREATURE, going_to(OTHER));
    stage.run(1.0);
    assert_eq!(stage.mover(CREATURE).intent().forward.command, MotionCommand::RUN_FORWARD);
    stage.report(OTHER, at(90.0, 60.0), true);
    stage.run(9.0);
    let gap = stage.position(CREATURE).distance(&stage.position(OTHER)) - 2.0 * stage.body(OTHER).radius();
    assert!(gap <= 0.6 && !stage.mover(CREATURE).is_approaching(), "{gap}");
    assert_eq!(stage.mover(CREATURE).intent().forward.command, MotionCommand::READY);
}

#[test]
fn a_short_way_is_walked_and_ends_facing_the_final_heading() {
    let mut stage = Stage::with_creature();
    let flags = MoveParameters::default().flags & !0x400 | 0x40;
    stage.order(CREATURE, going(at(86.0, 20.0), MoveParameters { flags, heading: 200.0, ..Default::default() }));
    stage.run(1.7);
    assert!((heading(&stage) - 90.0).abs() < 0.01, "{}", heading(&stage));
    assert_eq!(stage.mover(CREATURE).intent().forward.command, MotionCommand::WALK_FORWARD);
    stage.run(5.0);
    assert_near(stage.position(CREATURE), at(86.0, 20.0), 0.6);
    assert!((heading(&stage) - 200.0).abs() < 0.01 && !stage.mover(CREATURE).is_approaching());
}

#[test]
fn a_move_away_ends_at_its_distance_and_a_long_charge_gives_up() {
    let away = MoveParameters { flags: 0x101, min_distance: 8.0, ..Default::default() };
    let charge = MoveParameters { flags: 0x213, fail_distance: 6.0, ..Default::default() };
    for (from, parameters) in [(at(80.0, 18.0), away), (at(80.0, 33.0), charge)] {
        let mut stage = Stage::with_creature();
        stage.order(CREATURE, going(from, parameters));
        stage.run(0.5);
        assert_eq!(stage.mover(CREATURE).intent().forward.command == MotionCommand::RUN_FORWARD, parameters == charge);
        stage.run(4.0);
        assert_near(stage.position(CREATURE), at(80.0, 26.5), 0.6);
    }
}

#[test]
fn a_turn_faces_its_target_or_else_the_heading_that_came_with_it() {
    for (target, expected) in [(OTHER, 270.0), (ITEM, 135.0)] {
        let mut stage = Stage::with_creature();
        stage.create(creature(OTHER, at(75.0, 20.0)));
        stage.order(CREATURE, MovementKind::TurnToObject { target, heading: 135.0, parameters: Default::default() });
        stage.run(0.5);
        assert_eq!(heading(&stage) > 180.0, expected > 180.0, "it turns the shorter way");
        stage.run(2.0);
        assert!((heading(&stage) - expected).abs() < 0.01 && !stage.mover(CREATURE).is_approaching());
    }
}

#[test]
fn an_unknown_target_is_sought_where_it_was_and_a_deleted_one_ends_the_chase() {
    let mut stage = Stage::with_creature();
    stage.order(CREATURE, going_to(OTHER));
    stage.run(9.0);
    assert_near(stage.position(CREATURE), at(80.0, 5.0), 1.3);

    stage.create(creature(OTHER, at(80.0, 60.0)));
    stage.order(CREATURE, going_to(OTHER));
    stage.run(3.0);
    stage.delete(OTHER);
    stage.tick();
    assert_eq!(stage.mover(CREATURE).intent().forward.command, MotionCommand::READY);
}

#[test]
fn a_body_keeps_its_own_heading_while_it_catches_up_during_a_move() {
    let mut stage = Stage::with_creature();
    stage.order(CREATURE, going(at(80.0, 60.0), MoveParameters::default()));
    stage.run(0.5);
    let mut reported = at(80.0, 26.0);
    reported.frame.rotation = rotation_to_heading(90.0);
    stage.report(CREATURE, reported, true);
    stage.tick();
    assert!(heading(&stage) < 0.01);
    stage.order(CREATURE, MovementKind::default());
    stage.tick();
    assert!((heading(&stage) - 90.0).abs() < 0.01);
}

#[test]
fn a_sticky_chase_sticks_on_arrival_until_the_next_order() {
    let mut stage = Stage::with_creature();
    stage.create(creature(OTHER, at(80.0, 22.0)));
    let parameters = MoveParameters { flags: MoveParameters::default().flags | 0x80, ..Default::default() };
    stage.order(
        CREATURE,
        MovementKind::MoveToObject { target: OTHER, origin: origin(at(1.0, 1.0)), parameters, run_rate: 1.0 },
    );
    stage.run(0.7);
    assert!(stage.mover(CREATURE).is_stuck());
    let gap = stage.position(CREATURE).distance(&stage.position(OTHER)) - 2.0 * stage.body(OTHER).radius();
    assert!((gap - 0.3).abs() < 0.01, "{gap}");
    stage.order(CREATURE, MovementKind::default());
    assert!(!stage.mover(CREATURE).is_stuck());
}

#[test]
fn a_hold_on_a_target_ends_with_the_swing() {
    let mut stage = Stage::with_player();
    actor(&mut stage);
    let style = Some(MotionCommand::HAND_COMBAT.index());
    let guard = InterpretedMotion { style, ..Default::default() };
    stage.order(CREATURE, MovementKind::Interpreted { state: guard.clone(), stick_to: None });
    stage.run(0.5);
    let state = InterpretedMotion { forward: Some(kit::SWING.index()), ..guard };
    stage.order(CREATURE, MovementKind::Interpreted { state, stick_to: Some(PLAYER) });
    stage.run(0.3);
    assert!(shows(&stage, Shown::Swing) && stage.mover(CREATURE).is_stuck());
    stage.run(0.2);
    assert!(shows(&stage, Shown::Guard) && !stage.mover(CREATURE).is_stuck());
}

#[test]
fn hooks_change_state_or_are_passed_on() {
    let sound = HookAction::SoundTable { sound: 7 };
    let actions = [
        (0, HookAction::Scale { end: 2.0, seconds: 1.0 }),
        (0, HookAction::Transparent { ramp: Ramp { start: 0.2, end: 1.0, seconds: 1.0 } }),
        (1, HookAction::Ethereal { on: true.into() }),
        (2, sound),
        (3, HookAction::NoDraw { on: true.into() }),
        (6, HookAction::NoDraw { on: false.into() }),
    ];
    let mut stage = Stage::with_player();
    stage.kit =
        kit::repertoire(&kit::table(), &actions.map(|(at, action)| (Shown::Wave, at, HookDirection::BOTH, action)));
    actor(&mut stage);
    stage.order(CREATURE, waving(1));
    stage.run(0.2);
    assert!(stage.drawn(CREATURE, 0.0).is_none() && stage.body(CREATURE).state().contains(PhysicsState::ETHEREAL));
    stage.run(1.0 / 3.0);
    let figure = stage.entities.get(CREATURE).unwrap().figure(0.0).unwrap();
    assert!((figure.scale - 1.5).abs() < 0.02 && (figure.translucency - 0.6).abs() < 0.02, "{figure:?}");
    let passed_on: Vec<_> = stage.events.iter().filter(|(_, event)| matches!(event, Event::Hook { .. })).collect();
    assert!(passed_on.len() == 1 && stage.saw(&Event::Hook { object: CREATURE, action: sound }));
}

static SANDBOX: LazyLock<(Library, Population)> = LazyLock::new(|| {
    let world = World::build().unwrap();
    (Library::new(world.dats).unwrap(), world.population)
});

fn looking(look: &Look, mut description: ObjectDescription) -> ObjectDescription {
    (description.physics.setup, description.physics.motion_table) = (Some(look.setup), look.motion_table);
    description
}

fn sandbox_around(position: Position) -> Stage {
    let mut stage = Stage::bare(Some(&SANDBOX.0));
    stage.load(position.cell.landblock().within(1));
    stage
}

#[test]
fn a_door_blocks_the_way_until_it_has_opened() {
    let door = SANDBOX.1.objects.iter().find(|spawn| matches!(spawn.role, Role::Door)).unwrap();
    let mut stage = sandbox_around(door.position);
    let mut description = looking(&door.look, item(ITEM, Some(door.position)));
    description.physics.state = PhysicsState::HAS_PHYSICS_BSP | PhysicsState::REPORT_COLLISIONS;
    stage.create(description);
    let mut before = door.position;
    before.frame.origin = before.frame.to_parent(Vec3::new(0.0, -1.5, 0.1));
    stage.log_in(looking(&SANDBOX.1.player, creature(PLAYER, before)));
    let beyond = |stage: &Stage| door.position.frame.to_local(stage.position(PLAYER).frame.origin).y;
    stage.entities.set_abilities(Abilities { run_skill: 800, ..Abilities::default() });
    for sidestep in [0, 1, -1, -1, 1] {
        stage.hold(Controls { forward: 1, sidestep, run: true, ..Controls::default() }, 0.1);
        stage.hold(Controls { forward: 1, run: true, ..Controls::default() }, 1.0);
        assert!(beyond(&stage) < 0.0, "pushing at it is not being trapped in it");
    }
    stage.teleport(PLAYER, before);
    stage.hold(Controls { forward: 1, ..Controls::default() }, 5.0);
    stage.order(ITEM, doing(MotionCommand::ON, 1.0));
    stage.run(2.5);
    assert!(beyond(&stage) > 1.0, "{}", beyond(&stage));

    stage.teleport(PLAYER, before);
    stage.set_state(ITEM, PhysicsState::HAS_PHYSICS_BSP);
    stage.run(6.0);
    assert!(beyond(&stage) > 1.0, "even if it is solid, its leaf has swung out of the way");
}

#[test]
fn a_wielded_item_is_drawn_in_a_moving_hand_and_hides_with_its_holder() {
    let armed = SANDBOX.1.objects.iter().find_map(|spawn| match &spawn.role {
        Role::Creature { wields: Some(weapon), .. } => Some((spawn, weapon)),
        _ => None,
    });
    let (wielder, weapon) = armed.unwrap();
    let mut stage = sandbox_around(wielder.position);
    stage.create(looking(&wielder.look, creature(CREATURE, wielder.position)));
    stage.create(looking(weapon, item(ITEM, None)));
    stage.wield(CREATURE, ITEM);
    stage.order(CREATURE, doing(MotionCommand::WALK_FORWARD, 1.0));
    let mut grips = Vec::new();
    for _ in 0..3 {
        stage.run(0.2);
        let [holder, held] = [CREATURE, ITEM].map(|object| stage.drawn(object, 0.5).unwrap());
        grips.push(holder.frame.to_local(held.frame.origin));
        assert_eq!(held.cell, holder.cell);
    }
    assert!(grips.iter().all(|grip| grip.x > 0.1 && (0.3..2.0).contains(&grip.z)), "{grips:?}");
    assert!(grips[0].distance(grips[2]) > 0.02, "{grips:?}");
    stage.set_state(CREATURE, SOLID | PhysicsState::HIDDEN);
    assert_eq!(stage.drawn(ITEM, 0.5), None);
}

#[test]
fn a_models_own_script_table_is_loaded_and_played() {
    let (hide, unhide, population) = (0x74, 0x75, &SANDBOX.1);
    let mut stage = sandbox_around(population.start);
    stage.create(looking(&population.player, creature(CREATURE, population.start)));
    for (script, translucency) in [(hide, 1.0), (unhide, 0.0)] {
        stage.send(ObjectMessage::PlayEffect { object: CREATURE, script, intensity: 1.0 });
        stage.run(3.0);
        assert_eq!(stage.entities.get(CREATURE).unwrap().figure(0.0).unwrap().translucency, translucency);
    }
}
