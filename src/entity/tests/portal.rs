//! The player's teleports.

use super::player::RUN;
use super::stage::*;
use crate::space::heading_of;

fn logins(stage: &mut Stage) -> usize {
    stage.take_sent().iter().filter(|(_, action)| *action == MovementAction::LoginComplete).count()
}

#[test]
fn portal_space_waits_for_the_destination_and_the_world_then_lingers_and_fades() {
    let mut stage = Stage::with_player();
    stage.hold(RUN, 1.0);
    stage.take_sent();
    let teleport = stage.count(PLAYER, |last| &mut last.teleport).teleport;
    stage.send(ObjectMessage::PlayerTeleport { teleport });
    stage.run(10.0);
    assert_eq!(stage.entities.portal_space(), Some(PortalSpace::Waiting(Awaited::Destination)));
    stage.report(PLAYER, dungeon(), true);
    stage.run(10.0);
    assert_eq!(stage.entities.portal_space(), Some(PortalSpace::Waiting(Awaited::World)));
    assert_eq!(stage.position(PLAYER), dungeon());

    stage.load([DUNGEON]);
    stage.run(1.5);
    assert_eq!(stage.entities.portal_space(), Some(PortalSpace::Tunnel));
    stage.run(1.0);
    assert!(matches!(stage.entities.portal_space(), Some(PortalSpace::FadingOut(0.49..0.51))));
    stage.run(1.0);
    assert!(matches!(stage.entities.portal_space(), Some(PortalSpace::FadingIn(0.49..0.51))));
    stage.assert_drawn_at(PLAYER, dungeon());
    assert_eq!(stage.take_sent(), [], "keys do nothing, and no old position is sent");

    stage.run(0.6);
    assert_eq!(stage.take_sent()[0].1, MovementAction::LoginComplete);
    assert!(stage.saw(&Event::EnteredPortalSpace) && stage.saw(&Event::Arrived));
    assert_eq!(stage.mover(PLAYER).intent().forward.command, MotionCommand::RUN_FORWARD, "the held key counts again");
}

#[test]
fn arriving_outdoors_waits_for_the_neighbouring_landblocks() {
    let mut stage = Stage::bare(None);
    stage.load([TOWN]);
    stage.send(ObjectMessage::PlayerCreate { object: PLAYER });
    stage.create(creature(PLAYER, at(90.0, 5.0)));
    stage.run(10.0);
    assert_eq!(logins(&mut stage), 0);
    stage.load(TOWN.within(1).filter(|&id| id != TOWN));
    stage.run(10.0);
    assert_eq!(logins(&mut stage), 1);
}

#[test]
fn a_stale_announcement_is_ignored_and_a_second_teleport_starts_the_tunnel_again() {
    let mut stage = Stage::with_player();
    stage.teleport(PLAYER, at(80.0, 20.0));
    stage.run(3.5);
    stage.teleport(PLAYER, at(80.0, 40.0));
    stage.run(3.5);
    assert_eq!(logins(&mut stage), 0);
    stage.run(1.0);
    stage.send(ObjectMessage::PlayerTeleport { teleport: 1 });
    assert_eq!((logins(&mut stage), stage.entities.portal_space()), (1, None));
}

#[test]
fn r7_the_players_own_teleport_zeroes_velocity_and_arms_the_leash() {
    let mut stage = Stage::with_player();
    stage.hold(Controls { jump: true, ..RUN }, 0.5);
    stage.hold(RUN, 0.1);
    assert!(stage.body(PLAYER).velocity().length() > 1.0);
    stage.take_log();
    stage.teleport(PLAYER, above(at(80.0, 40.0), 5.0));
    assert_eq!((stage.body(PLAYER).velocity(), stage.leash_armings(PLAYER)), (Vec3::ZERO, 1));
    let log = stage.take_log();
    assert!(log.len() == 1 && log[0].ends_with("reason=teleport"), "{log:?}");
}

#[test]
fn a_destination_that_the_files_lack_does_not_hold_the_player_in_portal_space() {
    let mut stage = Stage::with_player();
    stage.teleport(PLAYER, place(0x0164_0100, [10.0, -10.0, 0.0]));
    stage.load([LandblockId(0x0164)]);
    stage.run(4.2);
    assert_eq!(logins(&mut stage), 1);
    assert!(stage.take_log()[0].starts_with("the DAT files have no place at 0x01640100"));
}

/// How far the player gets from where it arrives, by running straight away from `obstacle`.
fn escape(stage: &mut Stage, arrival: Position, obstacle: Position) -> f32 {
    stage.run(4.2);
    assert_near(stage.position(PLAYER), arrival, 5.0);
    let outwards = obstacle.offset_to(&stage.position(PLAYER));
    stage.entities.turn_player(heading_of(outwards));
    stage.hold(RUN, 4.0);
    stage.position(PLAYER).distance(&arrival)
}

#[test]
fn arriving_inside_a_lifestone_or_a_crowd_does_not_trap_the_player() {
    let spot = at(84.0, 30.0);
    for (scale, created_late) in [(1.0, false), (3.0, true), (12.0, false), (12.0, true)] {
        let mut stage = Stage::with_player();
        let mut stone = item(ITEM, Some(spot));
        (stone.physics.setup, stone.physics.scale) = (Some(DataId(0x0200_0001)), Some(scale));
        if created_late {
            stage.teleport(PLAYER, spot);
        }
        stage.create(stone);
        if !created_late {
            stage.teleport(PLAYER, spot);
        }
        let stone = stage.position(ITEM);
        assert!(escape(&mut stage, spot, stone) > 8.0, "inside a stone of scale {scale}");
        stage.run(0.5);
        assert_eq!(stage.body(ITEM).state(), SOLID, "it is solid again once the player is out");
    }
    for first in [0x5000_0100, 0x8000_0100] {
        let mut stage = Stage::with_player();
        (first..first + 30).for_each(|id| stage.create(creature(ObjectId(id), spot)));
        stage.teleport(PLAYER, spot);
        assert!(escape(&mut stage, spot, spot) > 8.0, "in a crowd from {first:X}");
    }
}
