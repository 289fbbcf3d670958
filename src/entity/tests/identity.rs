//! Sequences, instances, early updates and holders.

use super::stage::*;
use crate::codec::Appearance;
use crate::entity::sequence::is_newer;

const LIT: PhysicsState = SOLID.union(PhysicsState::LIGHTING_ON);

fn state_of(stage: &Stage, object: ObjectId) -> PhysicsState {
    stage.entities.get(object).unwrap().state()
}

fn instance(number: u16, position: Position) -> ObjectDescription {
    let mut description = creature(CREATURE, position);
    description.physics.sequences.instance = number;
    description
}

#[test]
fn newer_wraps_around_at_half_the_range() {
    let cases = [(1, 2), (2, 1), (7, 7), (0xFFFF, 0), (0, 0xFFFF), (0, 0x7FFF), (0, 0x8000), (0x8000, 0)];
    assert_eq!(cases.map(|(last, next)| is_newer(last, next)), [true, false, false, true, false, true, false, true]);
}

#[test]
fn a_newer_instance_replaces_an_older_is_dropped_and_an_equal_one_is_the_same_object() {
    let mut stage = Stage::with_player();
    stage.create(instance(0xFFFF, at(80.0, 20.0)));
    stage.create(instance(0, at(80.0, 30.0)));
    stage.create(instance(0xFFFF, at(80.0, 40.0)));
    let mut again = instance(0, at(80.0, 32.0));
    (again.physics.sequences.position, again.weenie.name) = (1, "Renamed".into());
    stage.create(again);
    let events: Vec<_> = stage.events.iter().map(|(_, event)| event.clone()).collect();
    assert_eq!(events, [Event::Created(CREATURE), Event::Removed(CREATURE), Event::Created(CREATURE)]);
    stage.assert_drawn_at(CREATURE, at(80.0, 30.0));
    assert_eq!(stage.mover(CREATURE).queued_positions(), 1, "a repeated create counts as grounded");
    assert_eq!(stage.entities.get(CREATURE).unwrap().name(), "Renamed");
}

#[test]
fn events_need_the_stored_instance_and_the_player_is_never_deleted() {
    let mut stage = Stage::with_player();
    stage.create(instance(5, at(80.0, 20.0)));
    for instance in [4, 6] {
        stage.send(ObjectMessage::SetState { object: CREATURE, state: LIT, instance, sequence: 1 });
        stage.send(ObjectMessage::ObjectDelete { object: CREATURE, instance });
        assert_eq!(state_of(&stage, CREATURE), SOLID);
    }
    stage.delete(CREATURE);
    stage.delete(PLAYER);
    assert!(!stage.knows(CREATURE) && stage.knows(PLAYER));
}

#[test]
fn state_vector_appearance_and_pickup_each_need_a_newer_number() {
    let mut stage = Stage::with_creature();
    let (object, instance) = (CREATURE, 0);
    let appearance = Appearance { base_palette: crate::codec::PackedId(DataId(0x0400_0001)), ..Default::default() };
    for sequence in [0, 1] {
        stage.send(ObjectMessage::SetState { object, state: LIT, instance, sequence });
        stage.send(ObjectMessage::VectorUpdate { object, velocity: Vec3::X, omega: Vec3::ZERO, instance, sequence });
        let update = AppearanceUpdate { object, appearance: appearance.clone(), instance, sequence };
        stage.send(ObjectMessage::ObjDescEvent(Box::new(update)));
        let dressed = **stage.entities.get(object).unwrap().figure(0.0).unwrap().appearance == appearance;
        let applied = [state_of(&stage, object) == LIT, stage.body(object).velocity() == Vec3::X, dressed];
        stage.send(ObjectMessage::PickupEvent { object, instance, position: sequence });
        assert_eq!((applied, stage.drawn(object, 0.0).is_none()), ([sequence == 1; 3], sequence == 1));
    }
    stage.report(CREATURE, at(80.0, 20.0), true);
    assert_eq!(stage.drawn(object, 0.0), None, "the pickup used up that position number");
}

#[test]
fn a_stale_teleport_leaves_the_position_number_unused() {
    let mut stage = Stage::with_creature();
    stage.teleport(CREATURE, at(80.0, 30.0));
    let fresh = stage.update(CREATURE, at(80.0, 33.0));
    let stale = PositionUpdate { sequences: PositionSequences { teleport: 0, ..fresh.sequences }, ..fresh };
    for (update, queued) in [(stale, 0), (fresh, 1)] {
        stage.send(ObjectMessage::UpdatePosition(update));
        assert_eq!(stage.mover(CREATURE).queued_positions(), queued);
    }
}

#[test]
fn a_movement_under_old_server_control_is_dropped_but_uses_up_its_number() {
    let mut stage = Stage::with_creature();
    stage.order(CREATURE, MovementKind::default());
    for (sequence, server_control, obeyed) in [(2, 0, false), (2, 1, false), (3, 1, true)] {
        let movement = Movement { kind: doing(MotionCommand::WALK_FORWARD, 1.0), ..Default::default() };
        let update = MovementUpdate { object: CREATURE, sequence, server_control, movement, ..Default::default() };
        stage.send(ObjectMessage::MovementEvent(Box::new(update)));
        assert_eq!(stage.mover(CREATURE).intent().forward.command == MotionCommand::WALK_FORWARD, obeyed);
    }
}

#[test]
fn an_update_waits_for_its_object_but_not_for_ever() {
    for (wait, expected) in [(20.0, LIT), (27.0, SOLID)] {
        let mut stage = Stage::with_player();
        stage.set_state(CREATURE, LIT);
        stage.run(wait);
        stage.create(creature(CREATURE, at(80.0, 20.0)));
        assert_eq!(state_of(&stage, CREATURE), expected);
    }
}

#[test]
fn an_item_that_is_picked_up_and_dropped_comes_back_by_a_second_create() {
    let mut stage = Stage::with_player();
    stage.create(item(ITEM, Some(at(80.0, 20.0))));
    stage.send(ObjectMessage::PickupEvent { object: ITEM, instance: 0, position: 1 });
    assert_eq!(stage.entities.get(ITEM).unwrap().position(), None);
    let mut dropped = item(ITEM, Some(at(85.0, 5.0)));
    dropped.physics.sequences.position = 1;
    stage.create(dropped);
    stage.assert_drawn_at(ITEM, at(85.0, 5.0));
}

#[test]
fn a_thousand_creates_in_one_stalled_frame_all_appear() {
    let mut stage = Stage::with_player();
    stage.held_loads = Some(Vec::new());
    let spot = |n: u32| at(74.5 + (n % 20) as f32, 20.5 + (n / 20) as f32);
    for n in 0..1000 {
        stage.create(item(ObjectId(0x8000_1000 + n), Some(spot(n))));
    }
    assert_eq!(stage.held_loads.as_ref().unwrap().len(), 1, "they share one load");
    stage.finish_loads();
    stage.tick();
    (0..1000).for_each(|n| stage.assert_drawn_at(ObjectId(0x8000_1000 + n), spot(n)));
}

#[test]
fn an_item_can_be_wielded_before_either_is_known() {
    let mut stage = Stage::with_player();
    stage.wield(CREATURE, ITEM);
    stage.create(item(ITEM, Some(at(75.0, 5.0))));
    assert_eq!(stage.entities.get(ITEM).unwrap().position(), None);
    stage.create(creature(CREATURE, at(80.0, 20.0)));
    assert_eq!(stage.position(ITEM), stage.position(CREATURE));
    assert_eq!(stage.body(ITEM).presence(), Presence::Outside, "it has no physics of its own");
}
