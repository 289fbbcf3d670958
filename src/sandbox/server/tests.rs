//! The world's rules, on a virtual clock and with a population of their own.

use std::collections::BTreeMap;
use std::sync::{Arc, LazyLock};
use std::time::Instant;

use glam::{Quat, Vec3};

use super::accounts::Character;
use super::realm::{Realm, TICK};
use crate::codec::{DataId, MotionCommand, ObjectId, PhysicsState};
use crate::protocol::*;
use crate::sandbox::world::{Behaviour, Calling, Interior, Look, Population, Prowess, Role, Rules, Shop, Spawn, Stock};
use crate::space::{CellId, Position, rotation_to_heading};

const ANN: ObjectId = ObjectId(0x5000_0001);
const BOB: ObjectId = ObjectId(0x5000_0002);
/// The one object of each test's world.
const IT: ObjectId = ObjectId(0x8000_0001);
const DUNGEON: Position = Position::new(CellId(0x0163_0100), Vec3::new(10.0, -10.0, 0.0), Quat::IDENTITY);

/// The sandbox's rules, with nothing to choose at creation and nothing to carry.
static BARE: LazyLock<Arc<Rules>> = LazyLock::new(|| {
    let mut rules = Rules { creation: Default::default(), ..Rules::clone(&Population::build().unwrap().rules) };
    rules.lore.kit.clear();
    rules.lore.equipped.clear();
    rules.into()
});

fn outdoors(x: f32, y: f32) -> Position {
    Position::new(CellId(0xA9B4_0001), Vec3::new(x, y, 20.0), Quat::IDENTITY).to_outdoors().unwrap()
}

fn look() -> Look {
    Look {
        setup: DataId(0x0200_0001),
        motion_table: None,
        appearance: Default::default(),
        scale: 1.0,
        radius: 0.7,
        icon: DataId::NONE,
    }
}

fn creature(behaviour: Behaviour) -> Role {
    Role::Creature { behaviour, walk_speed: 2.0, run_speed: 5.0, wields: None, calling: None }
}

struct Stage(Realm);

impl Stage {
    /// Ann stands at (10, 10), and has read her mail.
    fn with(role: Role, position: Position) -> Self {
        let mut stage = Self::empty(role, position);
        stage.enter(ANN, "Ann");
        stage
    }

    fn empty(role: Role, position: Position) -> Self {
        let population = Population {
            start: outdoors(10.0, 10.0),
            start_time: 0.0,
            rules: BARE.clone(),
            player: look(),
            objects: vec![Spawn { name: "It".into(), look: look(), position, role }],
            places: BTreeMap::from([("dungeon".into(), DUNGEON)]),
            interiors: BTreeMap::from([(
                DUNGEON.cell,
                Interior { visible: vec![CellId(0x0163_0101)], seen_outside: false },
            )]),
        };
        Self(Realm::new(Instant::now(), population))
    }

    fn enter(&mut self, id: ObjectId, name: &str) -> Vec<ServerMessage> {
        self.0.enter(&Character { id, choices: NewCharacter::named(name), position: None, logins: 1 });
        self.act(id, MovementAction::LoginComplete);
        self.wait(0.2);
        let mail = self.mail(id);
        self.0.mail.clear();
        mail
    }

    fn with_two_players() -> Self {
        let mut stage = Self::with(Role::Fixture, DUNGEON);
        stage.enter(BOB, "Bob");
        stage
    }

    fn act(&mut self, id: ObjectId, action: impl Into<GameAction>) {
        self.0.act(id, action.into());
    }

    fn talk(&mut self, id: ObjectId, text: &str) {
        self.act(id, ChatAction::Talk { text: text.into() });
    }

    fn walk(&mut self, id: ObjectId, position: Position) {
        self.act(
            id,
            MovementAction::AutonomousPosition(PositionReport { position, contact: true, ..Default::default() }),
        );
    }

    fn press(&mut self, id: ObjectId, motion: RawMotion) {
        let state = MoveToState { motion, position: self.position(id), contact: true, ..Default::default() };
        self.act(id, MovementAction::MoveToState(state.into()));
    }

    fn teleport(&mut self, id: ObjectId, to: Position) {
        self.talk(id, &format!("@teleloc {to}"));
        self.act(id, MovementAction::LoginComplete);
    }

    fn wait(&mut self, seconds: f32) {
        (0..(seconds / TICK.as_secs_f32()).round() as u32).for_each(|_| self.0.advance(self.0.now + TICK));
    }

    fn position(&self, id: ObjectId) -> Position {
        self.0.things[&id].position
    }

    fn mail(&mut self, id: ObjectId) -> Vec<ServerMessage> {
        self.0.mail.extract_if(.., |(to, _)| *to == id).map(|(_, message)| message).collect()
    }

    fn names(&mut self, id: ObjectId) -> Vec<&'static str> {
        self.mail(id).iter().map(Message::name).collect()
    }
}

fn positions(mail: &[ServerMessage], of: ObjectId) -> Vec<&PositionUpdate> {
    let updates = mail.iter().filter_map(|message| match message {
        ServerMessage::Object(ObjectMessage::UpdatePosition(update)) if update.object == of => Some(update),
        _ => None,
    });
    updates.collect()
}

fn movements(mail: &[ServerMessage]) -> Vec<&MovementUpdate> {
    let updates = mail.iter().filter_map(|message| match message {
        ServerMessage::Object(ObjectMessage::MovementEvent(update)) => Some(&**update),
        _ => None,
    });
    updates.collect()
}

fn created(mail: &[ServerMessage]) -> Vec<&ObjectDescription> {
    let objects = mail.iter().filter_map(|message| match message {
        ServerMessage::Object(ObjectMessage::ObjectCreate(object)) => Some(&**object),
        _ => None,
    });
    objects.collect()
}

fn motion_of(movement: &Movement) -> &InterpretedMotion {
    let MovementKind::Interpreted { state, .. } = &movement.kind else { panic!("{movement:?}") };
    state
}

#[test]
fn a_player_enters_hidden_and_is_not_heeded_until_it_has_arrived() {
    let mut stage = Stage::empty(Role::Fixture, outdoors(20.0, 10.0));
    stage.0.enter(&Character { id: ANN, choices: NewCharacter::named("Ann"), position: None, logins: 3 });
    let mail = stage.mail(ANN);
    let [ann, it] = created(&mail)[..] else { panic!("{mail:?}") };
    assert_eq!(
        (ann.object, ann.physics.state.bits(), ann.physics.sequences.instance, it.object),
        (ANN, 0x40_4410, 3, IT)
    );

    stage.walk(ANN, outdoors(11.0, 10.0));
    stage.act(ANN, MovementAction::LoginComplete);
    let state = PhysicsState::from_bits_retain(0x40_0408);
    assert_eq!(stage.mail(ANN), [ObjectMessage::SetState { object: ANN, state, instance: 3, sequence: 1 }.into()]);
}

#[test]
fn a_wielded_item_follows_its_wielder_and_each_names_the_other() {
    let role = Role::Creature {
        behaviour: Behaviour::Stand,
        walk_speed: 1.0,
        run_speed: 1.0,
        wields: Some(look()),
        calling: None,
    };
    let mail = Stage::empty(role, outdoors(20.0, 10.0)).enter(ANN, "Ann");
    let [_, guard, sword] = created(&mail)[..] else { panic!("{mail:?}") };
    assert_eq!(guard.physics.children.as_ref().unwrap()[0].object, sword.object);
    assert_eq!((sword.physics.parent.as_ref().unwrap().object, sword.physics.position), (IT, None));
}

#[test]
fn keys_are_relayed_as_ace_interprets_them() {
    let mut stage = Stage::with_two_players();
    let (hold_key, forward) = (Some(HoldKey::RUN), Some(MotionCommand::WALK_FORWARD));
    stage.press(ANN, RawMotion { hold_key, forward, turn: Some(MotionCommand::TURN_LEFT), ..Default::default() });
    stage.press(ANN, RawMotion { forward: Some(MotionCommand::WALK_BACKWARDS), ..Default::default() });
    stage.press(ANN, RawMotion::default());
    let mail = stage.mail(BOB);
    assert_eq!(mail, stage.mail(ANN), "the player hears its own echo");

    let [running, backing, still] = movements(&mail)[..] else { panic!("{mail:?}") };
    assert_eq!((still.sequence, still.server_control, still.autonomous, still.movement.style), (3, 0, true, 0));
    let [running, backing, still] = [running, backing, still].map(|update| motion_of(&update.movement));
    assert_eq!((running.forward, running.turn, running.turn_speed), (Some(7), Some(0x0D), Some(-1.5)));
    assert!((running.forward_speed.unwrap() - 1.7857).abs() < 1e-3, "the run rate at a skill of 80");
    assert_eq!((backing.forward, backing.forward_speed), (Some(5), Some(-0.65)));
    assert_eq!(*still, InterpretedMotion::default());
}

#[test]
fn a_jump_is_relayed_in_world_axes() {
    let mut stage = Stage::with_two_players();
    let facing_east = Position::new(CellId(0xA9B4_0001), Vec3::new(10.0, 10.0, 20.0), rotation_to_heading(90.0));
    stage.walk(ANN, facing_east);
    stage.act(ANN, MovementAction::Jump(Jump { velocity: Vec3::new(0.0, 3.0, 4.0), ..Default::default() }));
    let Some(ServerMessage::Object(ObjectMessage::VectorUpdate { velocity, .. })) = stage.mail(BOB).pop() else {
        panic!()
    };
    assert!(velocity.abs_diff_eq(Vec3::new(3.0, 0.0, 4.0), 1e-5), "{velocity}");
}

#[test]
fn a_player_who_rises_ten_metres_with_no_jump_is_put_back() {
    let mut stage = Stage::with_two_players();
    let ground = outdoors(11.0, 10.0);
    let hover = |stage: &mut Stage, height| {
        let position = Position::new(ground.cell, ground.frame.origin + Vec3::Z * height, Quat::IDENTITY);
        stage.act(ANN, MovementAction::AutonomousPosition(PositionReport { position, ..Default::default() }));
        let mail = stage.mail(ANN);
        let update = positions(&mail, ANN).pop().unwrap();
        (update.position == ground, update.sequences.force_position)
    };
    stage.walk(ANN, ground);
    assert_eq!([hover(&mut stage, 9.5), hover(&mut stage, 10.5)], [(false, 0), (true, 1)]);
    stage.act(ANN, MovementAction::Jump(Jump::default()));
    assert_eq!(hover(&mut stage, 10.5), (false, 1));
    stage.wait(1.2);
    assert_eq!(hover(&mut stage, 10.5), (true, 2));
}

#[test]
fn impossible_steps_are_not_passed_on() {
    let mut stage = Stage::with_two_players();
    stage.walk(ANN, outdoors(400.0, 10.0));
    stage.walk(ANN, Position::new(CellId(0xA9B4_0001), Vec3::NAN, Quat::IDENTITY));
    stage.act(ANN, MovementAction::Jump(Jump { velocity: Vec3::INFINITY, ..Default::default() }));
    assert_eq!(stage.mail(BOB), []);
}

#[test]
fn a_teleport_is_told_as_ace_tells_it() {
    let mut stage = Stage::with_two_players();
    stage.talk(ANN, "@teleloc 0x01630100 10 -10 0");
    assert_eq!(stage.names(BOB), ["UpdatePosition", "SetState", "UpdatePosition"]);
    let mail = stage.mail(ANN);
    assert_eq!((mail.len(), &mail[0]), (4, &ObjectMessage::PlayerTeleport { teleport: 1 }.into()));
    let updates =
        positions(&mail, ANN).into_iter().map(|it| (it.position, it.sequences.position, it.sequences.teleport));
    assert_eq!(Vec::from_iter(updates), [(DUNGEON, 1, 1), (DUNGEON, 2, 1)]);
    assert!(stage.0.things[&ANN].is_hidden());
}

#[test]
fn commands_are_read_as_people_type_them_or_answered_with_help() {
    for line in ["@TeleLoc 01630100  10 -10 0", "@teleloc 0x01630100 [10.0 -10.0 0.0] 2 0 0 0", "@telepoi Dungeon"] {
        let mut stage = Stage::with_two_players();
        stage.talk(ANN, line);
        assert_eq!(stage.position(ANN), DUNGEON, "{line}");
    }
    let mut stage = Stage::with_two_players();
    for line in ["@", "@é", "@acehelp", "@telepoi", "@teleloc 1 2", "@teleloc 0 1 2 3", "@teleloc A9B40001 NaN 2 3"] {
        stage.talk(ANN, line);
        assert_eq!((stage.names(ANN), stage.names(BOB)), (vec!["SystemChat"], vec![]), "{line}");
    }
}

#[test]
fn speech_carries_96_metres_and_a_tell_anywhere() {
    let mut stage = Stage::with_two_players();
    for (x, heard) in [(105.0, vec!["HearSpeech"]), (107.0, vec![])] {
        stage.walk(BOB, outdoors(x, 10.0));
        stage.0.mail.clear();
        stage.talk(ANN, "hello");
        assert_eq!((stage.names(ANN), stage.names(BOB)), (vec!["HearSpeech"], heard));
    }
    for name in ["bob", "nobody"] {
        stage.act(ANN, ChatAction::Tell { text: "psst".into(), target_name: name.into() });
    }
    assert_eq!((stage.names(ANN), stage.names(BOB)), (vec!["SystemChat", "WeenieError"], vec!["Tell"]));
}

#[test]
fn an_object_is_first_sent_when_near_and_again_only_when_the_client_may_have_forgotten_it() {
    let mut stage = Stage::with(Role::Fixture, outdoors(130.0, 10.0));
    let mut visit = |to, seconds| {
        stage.teleport(ANN, to);
        stage.wait(seconds);
        let names = stage.names(ANN);
        assert!(!names.contains(&"ObjectDelete"));
        names.contains(&"ObjectCreate")
    };
    let (near, far) = (outdoors(18.0, 10.0), outdoors(17.0, 10.0));
    assert_eq!([visit(far, 1.0), visit(near, 1.0)], [false, true]);
    assert_eq!([visit(far, 60.0), visit(near, 1.0)], [false, false], "far is still in view");
    assert_eq!([visit(DUNGEON, 23.0), visit(near, 1.0)], [false, false]);
    assert_eq!([visit(DUNGEON, 24.4), visit(near, 1.0)], [false, true]);
}

#[test]
fn underground_a_player_sees_the_cells_on_its_cells_list() {
    for (cell, seen) in [(0x0163_0100, true), (0x0163_0101, true), (0x0163_0102, false)] {
        let mut stage = Stage::with(Role::Fixture, Position { cell: CellId(cell), ..DUNGEON });
        stage.teleport(ANN, DUNGEON);
        stage.wait(1.0);
        assert_eq!(stage.names(ANN).contains(&"ObjectCreate"), seen, "{cell:X}");
    }
}

#[test]
fn a_player_who_leaves_is_deleted_and_created_again_on_returning() {
    let mut stage = Stage::with_two_players();
    stage.0.leave(BOB);
    assert_eq!(stage.mail(ANN), [ObjectMessage::ObjectDelete { object: BOB, instance: 1 }.into()]);
    stage.0.enter(&Character { id: BOB, choices: NewCharacter::named("Bob"), position: None, logins: 2 });
    stage.wait(0.2);
    assert_eq!(stage.names(ANN), ["ObjectCreate"]);
}

#[test]
fn a_distant_door_opens_when_the_client_has_walked_to_it_and_shuts_by_itself() {
    let mut stage = Stage::with(Role::Door, outdoors(30.0, 10.0));
    stage.act(ANN, ItemAction::Use { object: IT });
    stage.wait(5.0);
    let mail = stage.mail(ANN);
    let ([walk], 1) = (&movements(&mail)[..], mail.len()) else { panic!("{mail:?}") };
    assert_eq!((walk.object, walk.autonomous, walk.server_control), (ANN, false, 1));
    assert!(matches!(walk.movement.kind, MovementKind::MoveToObject { target: IT, .. }));

    stage.walk(ANN, outdoors(27.5, 10.0));
    stage.wait(0.2);
    assert_eq!(stage.names(ANN), ["UpdatePosition", "MovementEvent", "SetState", "UseDone"]);
    let door_for_newcomer = |stage: &mut Stage| {
        let mail = stage.enter(BOB, "Bob");
        stage.0.leave(BOB);
        let door = &created(&mail).into_iter().find(|it| it.object == IT).unwrap().physics;
        (motion_of(&door.movement.as_ref().unwrap().movement).forward, door.state.bits())
    };
    assert_eq!(door_for_newcomer(&mut stage), (Some(0x0B), 0x1_001C));
    stage.wait(29.8);
    assert_eq!(door_for_newcomer(&mut stage), (Some(0x0C), 0x1_001C));
    stage.wait(1.0);
    assert_eq!(door_for_newcomer(&mut stage), (Some(0x0C), 0x1_0018));
}

#[test]
fn a_door_within_reach_is_faced_and_used_both_ways() {
    let mut stage = Stage::with(Role::Door, outdoors(12.0, 10.0));
    for command in [0x0B, 0x0C] {
        stage.act(ANN, ItemAction::Use { object: IT });
        stage.wait(2.0);
        let mail = stage.mail(ANN);
        let [turn, swing] = movements(&mail)[..] else { panic!("{mail:?}") };
        assert!(matches!(turn.movement.kind, MovementKind::TurnToObject { target: IT, .. }));
        assert_eq!(motion_of(&swing.movement).forward, Some(command));
    }
}

#[test]
fn a_use_always_ends() {
    let mut stage = Stage::with(Role::Door, outdoors(30.0, 10.0));
    stage.act(ANN, ItemAction::Use { object: ObjectId(0x8000_0999) });
    assert_eq!(stage.names(ANN), ["UseDone"]);

    stage.act(ANN, ItemAction::Use { object: IT });
    stage.wait(14.8);
    assert_eq!(stage.names(ANN), ["MovementEvent"]);
    stage.wait(0.2);
    assert_eq!(stage.names(ANN), ["UseDone"]);

    stage.act(ANN, ItemAction::Use { object: IT });
    stage.press(ANN, RawMotion::default());
    assert_eq!(stage.names(ANN), ["MovementEvent", "UseDone", "MovementEvent", "UpdatePosition"]);
}

#[test]
fn a_portal_takes_whoever_passes_through_it_between_two_reports() {
    let mut stage = Stage::with(Role::Portal { destination: DUNGEON }, outdoors(20.0, 13.0));
    for beside in [outdoors(25.0, 10.0), outdoors(25.0, 13.0), outdoors(23.0, 13.0)] {
        stage.walk(ANN, beside);
        assert_eq!(stage.position(ANN), beside);
    }
    stage.walk(ANN, outdoors(16.0, 13.0));
    assert_eq!(stage.position(ANN), DUNGEON);
}

#[test]
fn using_a_portal_walks_the_player_into_it() {
    let mut stage = Stage::with(Role::Portal { destination: DUNGEON }, outdoors(20.0, 10.0));
    stage.act(ANN, ItemAction::Use { object: IT });
    let mail = stage.mail(ANN);
    let MovementKind::MoveToPosition { origin, .. } = &movements(&mail)[0].movement.kind else { panic!("{mail:?}") };
    stage.walk(ANN, Position::new(origin.cell, origin.point, Quat::IDENTITY));
    assert_eq!((stage.position(ANN), stage.names(ANN).pop()), (DUNGEON, Some("UseDone")));
}

#[test]
fn a_wanderer_keeps_its_pace_and_its_cell_across_a_landblock_border() {
    let route = [(-1.0, 10.0), (0.7, 10.0), (2.0, 10.0), (0.5, 10.0)].map(|(x, y)| outdoors(x, y)).to_vec();
    let mut stage = Stage::with(creature(Behaviour::Wander { route: route.clone() }), route[0]);
    stage.wait(2.8);
    let mail = stage.mail(ANN);
    let path = positions(&mail, IT);
    assert!(path.iter().all(|update| update.position.to_outdoors() == Some(update.position)));
    assert!(path.windows(2).all(|pair| pair[0].position.distance(&pair[1].position) < 0.401));
    assert!(path.len() == 14 && stage.position(IT).distance(&route[0]) < 1e-3, "a lap of 6 m takes 3 s");
}

#[test]
fn a_chaser_runs_up_to_a_player_on_its_ground_and_then_goes_home() {
    let home = outdoors(40.0, 10.0);
    let mut stage = Stage::with(creature(Behaviour::Chase { range: 14.0 }), home);
    stage.wait(2.0);
    assert_eq!(stage.mail(ANN), []);

    stage.walk(ANN, outdoors(27.0, 10.0));
    stage.wait(4.0);
    let mail = stage.mail(ANN);
    let [chase] = movements(&mail)[..] else { panic!("{mail:?}") };
    assert!(matches!(chase.movement.kind, MovementKind::MoveToObject { target: ANN, .. }));
    assert!((stage.0.things[&IT].gap(&stage.0.things[&ANN]) - 0.6).abs() < 1e-3);
    assert_eq!(stage.position(IT).frame.heading().round(), 270.0);

    stage.walk(ANN, outdoors(25.0, 10.0));
    stage.wait(4.0);
    assert!(matches!(movements(&stage.mail(ANN))[0].movement.kind, MovementKind::MoveToPosition { .. }));
    assert!(stage.position(IT).distance(&home) < 1e-3);
}

#[test]
fn a_teleporter_raises_its_teleport_sequence_with_each_hop() {
    let spots = vec![outdoors(20.0, 20.0), outdoors(25.0, 20.0)];
    let mut stage = Stage::with(creature(Behaviour::Teleport { spots: spots.clone(), seconds: 3.0 }), spots[0]);
    stage.wait(9.0);
    let mail = stage.mail(ANN);
    let hops =
        Vec::from_iter(positions(&mail, IT).into_iter().map(|update| (update.position, update.sequences.teleport)));
    assert_eq!(hops, [(spots[1], 1), (spots[0], 2), (spots[1], 3)]);
}

fn goods(name: &str) -> Stock {
    Stock::from([(name.to_owned(), 1)])
}

fn with_calling(calling: Calling) -> Stage {
    let (behaviour, calling) = (Behaviour::Chase { range: 0.0 }, Some(calling));
    let role = Role::Creature { behaviour, walk_speed: 2.0, run_speed: 5.0, wields: None, calling };
    Stage::with(role, outdoors(10.0, 12.0))
}

#[test]
fn a_foe_waits_to_be_struck_and_when_slain_leaves_a_corpse_and_returns() {
    let prowess = Prowess { level: 1, health: 1, damage: [1, 1], skill: 0, experience: 1, loot: goods("apple") };
    let mut stage = with_calling(Calling::Foe(prowess));
    stage.wait(10.0);
    assert_eq!(stage.mail(ANN), []);

    stage.act(ANN, CombatAction::ChangeCombatMode { mode: CombatMode::MELEE });
    stage.act(ANN, CombatAction::TargetedMeleeAttack { target: IT, height: AttackHeight::LOW, power: 1.0 });
    let mut appear = |seconds| {
        stage.wait(seconds);
        Vec::from_iter(created(&stage.mail(ANN)).into_iter().map(|it| it.weenie.name.to_string()))
    };
    assert_eq!([appear(20.0), appear(30.0)], [["Corpse of It"], ["It"]]);
}

#[test]
fn a_vendor_rounds_as_ace_does_and_sells_only_what_is_paid_for() {
    let mut stage = with_calling(Calling::Vendor(Shop { pays: 0.5, asks: 1.5, wares: goods("apple") }));
    stage.0.stock(ANN, &goods("potion"));
    let [apple, potion] = [IT, ANN].map(|holder| stage.0.store.contents(holder).next().unwrap().object);
    let mut deal = |action| {
        stage.act(ANN, action);
        let names = stage.names(ANN);
        assert_eq!(names.last(), Some(&"UseDone"));
        (stage.0.pyreals(ANN), names.contains(&"ApproachVendor"))
    };
    let lot = |object, amount| List::from(vec![Lot { amount, object }]);
    let sell = || TradeAction::Sell { vendor: IT, lots: lot(potion, 1) };
    let buy = |amount| TradeAction::Buy { vendor: IT, lots: lot(apple, amount), currency: None };
    let deals = [deal(sell()), deal(sell()), deal(buy(u32::MAX)), deal(buy(3)), deal(buy(1))];
    assert_eq!(deals, [(10, true), (10, false), (10, false), (10, false), (5, true)]);
}

#[test]
fn a_move_that_cannot_be_made_is_refused_and_changes_nothing() {
    let mut stage = Stage::with_two_players();
    stage.0.stock(ANN, &Stock::from([("apple".into(), 5), ("pack".into(), 1)]));
    stage.0.stock(BOB, &goods("sword"));
    let owned = |stage: &Stage, id| Vec::from_iter(stage.0.store.all(id).map(|(object, item)| (object, item.amount)));
    let before = [ANN, BOB].map(|id| owned(&stage, id));
    let (apples, pack, sword) = (before[0][0].0, before[0][1].0, before[1][0].0);
    for action in [
        ItemAction::PutItemInContainer { object: sword, container: ANN, place: 0 },
        ItemAction::PutItemInContainer { object: apples, container: BOB, place: 0 },
        ItemAction::PutItemInContainer { object: pack, container: pack, place: 0 },
        ItemAction::GetAndWieldItem { object: apples, slots: Slots::HEAD },
        ItemAction::StackableSplitTo3D { stack: apples, amount: 6 },
        ItemAction::StackableMerge { from: apples, to: apples, amount: 1 },
    ] {
        stage.act(ANN, action.clone());
        assert_eq!(stage.names(ANN), ["InventoryServerSaveFailed"], "{action:?}");
    }
    assert_eq!([ANN, BOB].map(|id| owned(&stage, id)), before);
}
