use serde_json::json;

use super::*;

fn wound(damage_type: u32, fraction: f64, part: u32) -> CombatEvent {
    CombatEvent::DefenderNotification {
        attacker_name: "Rat".into(),
        damage_type: DamageType::from_bits_retain(damage_type),
        fraction,
        damage: 7,
        part: BodyPart(part),
        critical: false,
        conditions: AttackConditions::empty(),
    }
}

/// The verbs and their thresholds are those of ACE's `Strings.GetAttackVerb`.
#[test]
fn every_type_of_damage_has_its_verbs() {
    let table = [
        (0x1, "slashing ", ["scratches", "cuts", "slashes", "mangles"]),
        (0x2, "piercing ", ["nicks", "stabs", "impales", "gores"]),
        (0x4, "bludgeoning ", ["grazes", "bashes", "smashes", "crushes"]),
        (0x8, "cold ", ["numbs", "chills", "frosts", "freezes"]),
        (0x10, "fire ", ["singes", "scorches", "burns", "incinerates"]),
        (0x20, "acid ", ["blisters", "sears", "corrodes", "dissolves"]),
        (0x40, "lightning ", ["sparks", "shocks", "jolts", "blasts"]),
        (0x80, "health ", ["drains", "exhausts", "siphons", "depletes"]),
        (0x400, "nether ", ["scars", "twists", "withers", "eradicates"]),
        (0x3, "slashing/piercing ", ["hits"; 4]),
        (0x8000, "", ["hits"; 4]),
    ];
    let mut harness = Harness::in_world();
    for (bits, kind, verbs) in table {
        for (fraction, severity) in [(f64::NAN, 0), (0.1, 0), (0.11, 1), (0.25, 1), (0.26, 2), (0.5, 2), (0.51, 3)] {
            harness.event(wound(bits, fraction, 3));
            let verb = verbs[severity];
            assert_eq!(harness.last_line(), format!("Rat {verb} your upper arm for 7 points of {kind}damage!"));
        }
    }
    harness.event(wound(0x2, 0.0, 77));
    assert_eq!(harness.last_line(), "Rat nicks you for 7 points of piercing damage!");
}

#[test]
fn blows_are_told_in_words_and_in_json() {
    let mut harness = Harness::in_world();
    harness.event(CombatEvent::AttackerNotification {
        defender_name: "Wolf".into(),
        damage_type: DamageType::FIRE,
        fraction: 0.3,
        damage: 1,
        critical: true,
        conditions: AttackConditions::SNEAK_ATTACK,
    });
    assert_eq!(harness.last_line(), "Critical hit! Sneak attack! You burn Wolf for 1 point of fire damage!");
    let hit = json!({ "event": "hit", "target": "Wolf", "damage": 1, "damage_type": "fire", "critical": true });
    assert_eq!(json_of(&harness, "hit"), [hit]);
    harness.event(CombatEvent::EvasionAttackerNotification { defender_name: "Wolf".into() });
    assert_eq!(harness.last_line(), "Wolf evaded your attack.");
    harness.event(CombatEvent::EvasionDefenderNotification { attacker_name: "Rat".into() });
    assert_eq!(harness.last_line(), "You evaded Rat!");
}
