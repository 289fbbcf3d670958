//! Blows in words. The server sends only their numbers.

use serde::Serialize;

use super::Event;
use crate::game::chat::Topic;
use crate::game::{Line, Outbox};
use crate::protocol::{AttackConditions, BodyPart, CombatEvent, DamageType};

/// The shares of the victim's health above which each stronger verb is used.
const SEVERITIES: [f64; 3] = [0.1, 0.25, 0.5];

const VERBS: [(DamageType, [&str; 4]); 9] = [
    (DamageType::SLASHING, ["scratch", "cut", "slash", "mangle"]),
    (DamageType::PIERCING, ["nick", "stab", "impale", "gore"]),
    (DamageType::BLUDGEONING, ["graze", "bash", "smash", "crush"]),
    (DamageType::COLD, ["numb", "chill", "frost", "freeze"]),
    (DamageType::FIRE, ["singe", "scorch", "burn", "incinerate"]),
    (DamageType::ACID, ["blister", "sear", "corrode", "dissolve"]),
    (DamageType::LIGHTNING, ["spark", "shock", "jolt", "blast"]),
    (DamageType::HEALTH, ["drain", "exhaust", "siphon", "deplete"]),
    (DamageType::NETHER, ["scar", "twist", "wither", "eradicate"]),
];

const EXCLAMATIONS: [(AttackConditions, &str); 4] = [
    (AttackConditions::OVERPOWERING, "Overpower! "),
    (AttackConditions::SNEAK_ATTACK, "Sneak attack! "),
    (AttackConditions::RECKLESS, "Reckless! "),
    (AttackConditions::CRITICAL_AVERTED, "Critical hit averted! "),
];

#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct Blow {
    pub damage: u32,
    /// Such as `slashing`. Empty for a type that has no name.
    pub damage_type: String,
    pub critical: bool,
}

impl Blow {
    fn new(damage: u32, damage_type: DamageType, critical: bool) -> Self {
        let names: Vec<_> = damage_type.iter_names().map(|(name, _)| name.to_lowercase()).collect();
        Self { damage, damage_type: names.join("/"), critical }
    }

    /// `deed` is who did what to whom.
    fn sentence(&self, deed: &str, conditions: AttackConditions) -> String {
        let Self { damage, damage_type, critical } = self;
        let met = EXCLAMATIONS.iter().filter(|(condition, _)| conditions.contains(*condition)).map(|(_, text)| *text);
        let exclamations: String = critical.then_some("Critical hit! ").into_iter().chain(met).collect();
        let points = if *damage == 1 { "point" } else { "points" };
        let kind = format!("{damage_type} damage");
        format!("{exclamations}{deed} for {damage} {points} of {}!", kind.trim_start())
    }
}

fn verb(damage_type: DamageType, fraction: f64) -> &'static str {
    let severity = SEVERITIES.iter().filter(|&&least| fraction > least).count();
    VERBS.iter().find(|(kind, _)| *kind == damage_type).map_or("hit", |(_, verbs)| verbs[severity])
}

fn third_person(verb: &str) -> String {
    format!("{verb}{}", if verb.ends_with('h') { "es" } else { "s" })
}

fn part_name(part: BodyPart) -> Option<String> {
    part.name().map(|name| name.to_lowercase().replace('_', " "))
}

pub(super) fn report(event: &CombatEvent, outbox: &mut Outbox) {
    let (topic, sentence, event) = match *event {
        CombatEvent::AttackerNotification {
            ref defender_name,
            damage_type,
            fraction,
            damage,
            critical,
            conditions,
        } => {
            let (target, blow) = (defender_name.to_string(), Blow::new(damage, damage_type, critical));
            let deed = format!("You {} {target}", verb(damage_type, fraction));
            (Topic::Attack, blow.sentence(&deed, conditions), Event::Hit { target, blow })
        }
        CombatEvent::DefenderNotification {
            ref attacker_name,
            damage_type,
            fraction,
            damage,
            part,
            critical,
            conditions,
        } => {
            let (attacker, part) = (attacker_name.to_string(), part_name(part));
            let blow = Blow::new(damage, damage_type, critical);
            let victim = part.as_ref().map_or("you".into(), |part| format!("your {part}"));
            let deed = format!("{attacker} {} {victim}", third_person(verb(damage_type, fraction)));
            (Topic::Defence, blow.sentence(&deed, conditions), Event::Wounded { attacker, part, blow })
        }
        CombatEvent::EvasionAttackerNotification { ref defender_name } => {
            let target = defender_name.to_string();
            (Topic::Attack, format!("{target} evaded your attack."), Event::Missed { target })
        }
        CombatEvent::EvasionDefenderNotification { ref attacker_name } => {
            let attacker = attacker_name.to_string();
            (Topic::Defence, format!("You evaded {attacker}!"), Event::Evaded { attacker })
        }
        CombatEvent::KillerNotification { ref text } => {
            (Topic::Combat, text.to_string(), Event::Killed { text: text.to_string() })
        }
        CombatEvent::VictimNotification { ref text } => return outbox.show(Line::about(Topic::Combat, text)),
        CombatEvent::AttackDone { .. } | CombatEvent::CombatCommenceAttack | CombatEvent::UpdateHealth { .. } => return,
    };
    outbox.emit(event);
    outbox.show(Line::about(topic, sentence));
}
