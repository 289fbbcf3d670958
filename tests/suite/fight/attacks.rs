use acdream::entity::Controls;
use acdream::game::combat::{self, Command, Height, Mode};
use acdream::game::sheet::{Command::SetSwitch, Switch};

use super::*;

const CANCEL: GameAction = GameAction::Combat(CombatAction::CancelAttack);

fn done(harness: &mut Harness, repeats: bool) {
    let error = if repeats { WeenieError::NONE } else { WeenieError::ACTION_CANCELLED };
    harness.event(CombatEvent::AttackDone { error });
}

/// Between two swings at the rat.
fn repeating() -> Harness {
    let mut harness = fighting(CombatMode::MELEE);
    harness.type_line("/attack");
    harness.wait(0.6);
    done(&mut harness, true);
    assert_eq!(harness.take_actions(), [swing(RAT, AttackHeight::MEDIUM, 0.5)]);
    harness
}

#[test]
fn the_mode_suits_what_is_wielded_and_changes_when_the_server_says_so() {
    let table = [
        (ItemType::MELEE_WEAPON, Slots::TWO_HANDED, CombatMode::MELEE, Mode::Melee),
        (ItemType::MISSILE_WEAPON, Slots::MISSILE_WEAPON, CombatMode::MISSILE, Mode::Missile),
        (ItemType::MISSILE_WEAPON, Slots::AMMUNITION, CombatMode::MELEE, Mode::Melee),
        (ItemType::CASTER, Slots::HELD, CombatMode::MAGIC, Mode::Magic),
    ];
    for (item_type, slots, number, mode) in table {
        let mut harness = Harness::in_world();
        wield(&mut harness, thing("Arm", item_type, ObjectFlags::empty()), slots);
        harness.take_actions();
        harness.command(Command::Toggle);
        assert_eq!(harness.game.combat().mode(), Mode::Peace);
        set_mode(&mut harness, number);
        assert_eq!(harness.game.combat().mode(), mode);
        harness.command(Command::Toggle);
        let asked = [number, CombatMode::PEACE].map(|mode| CombatAction::ChangeCombatMode { mode }.into());
        assert_eq!(harness.take_actions(), asked);
    }
}

#[test]
fn what_the_server_would_warn_of_is_refused_in_words() {
    let mut harness = fighting(CombatMode::PEACE);
    let table = [
        ("/attack", "Enter melee or missile mode"),
        ("/combat magic", "Wield a wand"),
        ("/combat missile", "Wield a missile weapon"),
        ("/combat fiercely", "The modes are"),
        ("/power 101", "from 0 to 100"),
        ("/power NaN", "from 0 to 100"),
        ("/permit add", "/permit add NAME"),
        ("/corpse", "no corpse"),
    ];
    for (line, words) in table {
        harness.type_line(line);
        assert!(harness.last_line().contains(words), "{line}: {}", harness.last_line());
    }
    assert_eq!(harness.take_actions(), []);
}

#[test]
fn a_tap_charges_to_the_setting_before_it_strikes() {
    let mut harness = fighting(CombatMode::MISSILE);
    harness.type_line("/accuracy 75%");
    harness.type_line("/attack high");
    harness.wait(0.7);
    assert_eq!(harness.take_actions(), []);
    assert!((harness.game.combat().meter() - 0.7).abs() < 0.04);
    harness.wait(0.1);
    let shot = CombatAction::TargetedMissileAttack { target: RAT, height: AttackHeight::HIGH, accuracy: 0.75 };
    assert_eq!(harness.take_actions(), [shot.into()]);
}

#[test]
fn a_held_key_overcharges_one_blow() {
    let mut harness = fighting(CombatMode::MELEE);
    harness.command(Command::Press(Height::Low));
    harness.wait(9.0);
    assert_eq!(harness.take_actions(), []);
    harness.command(Command::Release);
    harness.wait(1.0);
    assert_eq!(harness.take_actions(), [1.0, 0.5].map(|power| swing(RAT, AttackHeight::LOW, power)));
    assert_eq!(harness.game.combat().opponent(), Some(RAT));
}

#[test]
fn repeats_are_the_servers_and_only_changes_are_sent() {
    let mut harness = repeating();
    harness.type_line("/attack");
    harness.event(CombatEvent::CombatCommenceAttack);
    harness.wait(6.0);
    done(&mut harness, true);
    assert_eq!(harness.take_actions(), []);

    harness.event(CombatEvent::CombatCommenceAttack);
    harness.command(Command::StepPower(3));
    done(&mut harness, true);
    harness.type_line("/attack low");
    assert_eq!(harness.take_actions(), [AttackHeight::MEDIUM, AttackHeight::LOW].map(|height| swing(RAT, height, 1.0)));
    done(&mut harness, false);
    assert_eq!(count(&harness, combat::Event::AttackEnded { target: RAT }), 1);
}

#[test]
fn a_new_target_is_attacked_once_the_old_attack_has_stopped() {
    let mut harness = repeating();
    harness.type_line("/attack wolf");
    harness.wait(1.0);
    assert_eq!(harness.take_actions(), [CombatAction::QueryHealth { object: WOLF }.into(), CANCEL]);
    done(&mut harness, false);
    harness.wait(0.6);
    assert_eq!(harness.take_actions(), [swing(WOLF, AttackHeight::MEDIUM, 0.5)]);
}

#[test]
fn moving_or_cancelling_stops_the_repeats_and_so_does_silence() {
    let walk = acdream::game::Command::Hold(Controls { forward: -1, ..Controls::default() });
    for command in [walk, acdream::game::Command::Cancel] {
        let mut harness = repeating();
        harness.command(command);
        harness.wait(0.5);
        assert_eq!(harness.take_actions(), [CANCEL]);
    }
    let mut harness = repeating();
    harness.wait(5.0);
    assert_eq!(harness.game.combat().opponent(), None);
}

#[test]
fn auto_target_picks_the_nearest_then_the_next_then_an_attacker() {
    for on in [true, false] {
        let mut harness = fighting(CombatMode::MELEE);
        harness.command(SetSwitch(Switch::AutoTarget, on));
        harness.command(Select(None));
        harness.command(Command::Press(Height::Low));
        assert_eq!(selected(&harness), on.then_some(RAT));

        harness.command(Select(Some(RAT)));
        harness.event(CombatEvent::UpdateHealth { object: RAT, health: 0.0 });
        harness.wait(0.1);
        assert_eq!(selected(&harness), Some(if on { WOLF } else { RAT }));

        harness.command(Select(None));
        let key = ObjectIdProperty::CURRENT_ATTACKER;
        harness.receive(PropertyMessage::PrivateUpdateObjectId { sequence: 1, key, value: WOLF });
        assert_eq!(selected(&harness), on.then_some(WOLF));
    }
}

#[test]
fn each_death_is_announced_once_with_or_without_a_notification() {
    let mut harness = Harness::in_world();
    let health = |value| PropertyMessage::PrivateUpdateCurrentVital { sequence: 1, key: Vital::HEALTH, value };
    harness.event(CombatEvent::VictimNotification { text: "A rat got you.".into() });
    harness.receive(health(0));
    assert_eq!((count(&harness, combat::Event::Died), harness.last_line()), (1, "A rat got you."));
    harness.receive(health(18));
    harness.receive(health(0));
    assert_eq!(count(&harness, combat::Event::Died), 2);

    let value = harness.game.entities().player().unwrap().position().unwrap();
    harness.receive(PropertyMessage::PrivateUpdatePosition { sequence: 1, key: PositionProperty(14), value });
    harness.type_line("/corpse");
    assert!(harness.last_line().contains("your corpse was at 42."), "{}", harness.last_line());
}

#[test]
fn dying_needs_a_yes() {
    let mut harness = Harness::in_world();
    harness.take_actions();
    ["/die", "/no", "/yes", "/die"].into_iter().for_each(|line| harness.type_line(line));
    assert_eq!(harness.take_actions(), []);
    harness.type_line("/yes");
    assert_eq!(harness.take_actions(), [PlayerAction::Suicide.into()]);
}

/// The numbers are those of ACE's `GameActionType`.
#[test]
fn each_recall_and_permission_sends_its_own_action() {
    let table = [
        ("/ls", 0x63),
        ("/mp", 0x28D),
        ("/hr", 0x262),
        ("/hom", 0x278),
        ("/alh", 0x2AB),
        ("/pka", 0x27),
        ("/pla", 0x26),
        ("/pklite", 0x28F),
        ("/permit add Old Wren", 0x219),
        ("/permit remove Old Wren", 0x21A),
        ("/consent clear", 0x216),
        ("/consent who", 0x217),
        ("/consent remove Old Wren", 0x218),
        ("/consent on", 0x5),
    ];
    let mut harness = Harness::in_world();
    for (line, action) in table {
        harness.sent.clear();
        harness.type_line(line);
        assert_eq!(harness.sent[0].encode().unwrap()[8..12], u32::to_le_bytes(action), "{line}");
    }
}
