//! Settling, waiting for loads, sleeping and expiry.

use super::stage::*;
use crate::physics::{BodySpec, Physics};

/// Each wire position, and where the body must end: on an interior floor under an outdoor id, and under the id of
/// the cell below and of the cell above.
fn misnamed_spawns() -> [(Position, Position); 3] {
    [
        (0xA9B4_0031, [154.612, 15.571, 94.162], 0xA9B4_0170, 94.025),
        (0xA9B4_0174, [157.836, 13.352, 94.221], 0xA9B4_0171, 94.025),
        (0xA9B4_0171, [156.346, 12.533, 91.3], 0xA9B4_0174, 91.025),
    ]
    .map(|(wire, [x, y, z], cell, floor)| (place(wire, [x, y, z]), place(cell, [x, y, floor])))
}

#[test]
fn s4_the_player_and_a_remote_both_keep_the_cell_that_the_settle_resolved() {
    for (wire, settled) in misnamed_spawns() {
        let stage = Stage::town();
        let mut resolver = Physics::default();
        resolver.landblock_arrived(stage.entities.world().get(TOWN).unwrap().collision.clone());
        let shape = stage.library.model(DataId(0x0200_0001)).unwrap().collision.clone();
        let body = resolver.create(BodySpec::new(CREATURE, shape));
        resolver.spawn(body, wire).unwrap();
        assert_eq!(resolver[body].cell(), Some(settled.cell));

        for (object, landblock_is_late) in [(PLAYER, false), (PLAYER, true), (CREATURE, false), (CREATURE, true)] {
            let mut stage = if landblock_is_late { Stage::bare(None) } else { Stage::town() };
            stage.send(ObjectMessage::PlayerCreate { object: PLAYER });
            stage.create(creature(object, wire));
            if landblock_is_late {
                stage.load([TOWN]);
            }
            stage.assert_drawn_at(object, settled);
            assert!(stage.body(object).on_walkable());
        }
    }
}

#[test]
fn r14_loads_that_take_thirty_seconds_lose_nothing() {
    for models_first in [true, false] {
        let mut stage = Stage::bare(None);
        stage.held_loads = (!models_first).then(Vec::new);
        stage.send(ObjectMessage::PlayerCreate { object: PLAYER });
        stage.create(creature(PLAYER, at(90.0, 5.0)));
        stage.create(creature(CREATURE, above(at(90.0, 8.0), 0.3)));
        stage.run(30.0);
        assert_eq!((stage.position(CREATURE), stage.drawn(CREATURE, 0.0)), (above(at(90.0, 8.0), 0.3), None));
        assert_eq!(stage.entities.portal_space(), Some(PortalSpace::Waiting(Awaited::World)));

        stage.load(TOWN.within(1));
        stage.finish_loads();
        stage.assert_drawn_at(CREATURE, at(90.0, 8.0));
        stage.hold(Controls { forward: 1, ..Controls::default() }, 6.0);
        assert_near(stage.position(PLAYER), at(90.0, 7.0), 0.2);
    }
}

#[test]
fn r14_only_a_cell_that_the_files_lack_is_lost() {
    let mut stage = Stage::with_player();
    stage.create(creature(CREATURE, place(0xA9B4_0F00, [1.0; 3])));
    assert_eq!(stage.body(CREATURE).presence(), Presence::Lost);
    stage.run(24.9);
    assert!(stage.knows(CREATURE));
    stage.run(1.2);
    assert!(!stage.knows(CREATURE));
}

#[test]
fn an_object_is_forgotten_after_25_seconds_out_of_view_and_no_sooner() {
    let mut stage = Stage::with_creature();
    // With this many, the survey takes its full round to come to any one of them.
    (1..=30).for_each(|id| stage.create(item(ObjectId(id), None)));
    stage.load([DUNGEON]);
    stage.teleport(PLAYER, dungeon());
    stage.run(20.2);
    stage.teleport(PLAYER, at(90.0, 5.0));
    stage.tick();
    stage.teleport(PLAYER, dungeon());
    stage.entities.remove_landblock(TOWN);
    stage.run(25.0);
    assert!(stage.knows(CREATURE), "one tick in view starts the count again");
    stage.run(0.6);
    assert!(!stage.knows(CREATURE) && stage.saw(&Event::Removed(CREATURE)));
}

#[test]
fn the_view_is_nine_landblocks_outdoors_and_the_visible_list_in_a_dungeon() {
    let mut stage = Stage::with_player();
    stage.create(item(CREATURE, Some(place(0xAAB5_0040, [190.0, 190.0, 300.0]))));
    stage.create(item(OTHER, Some(place(0xABB4_0001, [1.0, 1.0, 300.0]))));
    stage.run(27.0);
    assert!(stage.knows(CREATURE) && !stage.knows(OTHER));

    stage.load([DUNGEON]);
    stage.teleport(PLAYER, dungeon());
    let block = stage.entities.world().get(DUNGEON).unwrap().clone();
    let visible = &block.cell(dungeon().cell).unwrap().record.visible_cells;
    let rooms = || block.cells().filter(|room| room.id != dungeon().cell);
    for room in rooms() {
        let mut marker = item(ObjectId(room.id.0), Some(Position { cell: room.id, frame: room.record.frame }));
        // With no model it stays in the cell that is named.
        marker.physics.setup = None;
        marker.physics.position = marker.physics.position.map(|position| above(position, 2.9));
        stage.create(marker);
    }
    stage.run(27.0);
    assert!(rooms().any(|room| visible.contains(&room.id.index())) && rooms().count() > visible.len());
    assert!(rooms().all(|room| stage.knows(ObjectId(room.id.0)) == visible.contains(&room.id.index())));
}

#[test]
fn r9_an_object_last_heard_of_in_view_is_kept() {
    let mut stage = Stage::with_creature();
    stage.load([DUNGEON]);
    stage.teleport(PLAYER, dungeon());
    stage.report(CREATURE, dungeon(), false);
    stage.run(27.0);
    assert!(stage.knows(CREATURE));
}

#[test]
fn packed_and_held_items_do_not_expire_until_their_holder_has() {
    let mut stage = Stage::with_creature();
    stage.create(item(OTHER, None));
    stage.create(item(ITEM, None));
    stage.wield(CREATURE, ITEM);
    stage.teleport(PLAYER, dungeon());
    stage.run(27.0);
    assert_eq!([CREATURE, ITEM, OTHER].map(|object| stage.knows(object)), [false, true, true]);
    stage.run(27.0);
    assert_eq!([ITEM, OTHER].map(|object| stage.knows(object)), [false, true]);
}

/// Of the next thirty.
fn awake_ticks(stage: &mut Stage, object: ObjectId) -> usize {
    let awake_after_a_tick = |_: &u32| {
        stage.tick();
        stage.entities.roster.is_awake(object)
    };
    (0..30).filter(awake_after_a_tick).count()
}

#[test]
fn far_and_resting_entities_sleep_and_wake_when_needed() {
    let mut stage = Stage::with_creature();
    stage.create(item(ITEM, Some(above(at(85.0, 5.0), 3.0))));
    stage.run(2.0);
    assert_near(stage.position(ITEM), at(85.0, 5.0), 0.02);
    assert!(awake_ticks(&mut stage, ITEM) <= 15, "only the survey wakes it");
    assert!(awake_ticks(&mut stage, CREATURE) <= 15, "nor does an idle loop keep it awake");

    stage.teleport(PLAYER, at(188.0, 3.0));
    stage.order(CREATURE, doing(MotionCommand::WALK_FORWARD, 1.0));
    assert_eq!(awake_ticks(&mut stage, CREATURE), 0);
    stage.assert_drawn_at(CREATURE, at(80.0, 20.0));
    stage.teleport(PLAYER, at(90.0, 5.0));
    stage.run(1.0);
    assert!(stage.position(CREATURE).frame.origin.y > 22.5);
}

/// The kit's creature, with a hook on its idle loop or without.
fn idler(hook: Option<HookAction>) -> Stage {
    let mut stage = Stage::with_player();
    let hooks = Vec::from_iter(hook.map(|action| (kit::Shown::Idle, 3, HookDirection::BOTH, action)));
    stage.kit = kit::repertoire(&kit::table(), &hooks);
    (1..=30).for_each(|id| stage.create(item(ObjectId(id), None)));
    let mut description = creature(CREATURE, at(80.0, 20.0));
    description.physics.motion_table = Some(KIT);
    stage.create(description);
    stage
}

#[test]
fn a_sleeping_idler_is_posed_as_one_that_is_stepped_and_one_with_hooks_stays_awake() {
    let [mut asleep, mut awake] = [None, Some(HookAction::SoundTable { sound: 1 })].map(idler);
    assert!(awake_ticks(&mut asleep, CREATURE) <= 3);
    assert_eq!(awake_ticks(&mut awake, CREATURE), 30);
    for tick in 0..100 {
        let [got, expected] = [&mut asleep, &mut awake].map(|stage| {
            stage.tick();
            if tick == 50 {
                stage.order(CREATURE, doing(MotionCommand::RUN_FORWARD, 1.0));
            }
            let figure = stage.entities.get(CREATURE).unwrap().figure(0.5).unwrap();
            figure.part(0).origin + figure.position.frame.origin
        });
        assert!(got.abs_diff_eq(expected, 0.01), "{got} is not {expected} at tick {tick}");
    }
}

#[test]
fn a_sealed_room_is_out_of_view_from_the_ground_above_it() {
    let mut stage = Stage::town();
    stage.load([DUNGEON]);
    stage.entities.add_landblock(LandblockId(0x0164), None);
    stage.send(ObjectMessage::PlayerCreate { object: PLAYER });
    stage.create(creature(PLAYER, place(0x0164_0001, [1.0; 3])));
    stage.create(item(ITEM, Some(dungeon())));
    stage.run(26.0);
    assert!(!stage.knows(ITEM));
}

#[test]
fn a_corpse_is_not_pushed_aside() {
    let mut stage = Stage::with_creature();
    let mut corpse = item(ITEM, Some(at(80.1, 20.0)));
    corpse.weenie.flags = ObjectFlags::CORPSE;
    stage.create(corpse);
    stage.assert_drawn_at(ITEM, at(80.1, 20.0));
}
