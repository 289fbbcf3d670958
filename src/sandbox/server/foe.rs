//! Creatures that can be fought: blows both ways, their deaths and corpses, and their return.

use std::time::{Duration, Instant};

use super::attack::{PUNCH, WIND_UP};
use super::containers::Container;
use super::realm::Realm;
use super::signs::Sound;
use super::thing::Thing;
use crate::codec::{MotionCommand, ObjectId, Text};
use crate::protocol::{AttackConditions, BodyPart, CombatEvent, DamageType, Skill, Vital};
use crate::sandbox::world::{Prowess, Spawn, Weapon};

const BETWEEN_BLOWS: Duration = Duration::from_millis(2400);
/// In seconds, as are the next two.
const DYING: f32 = 1.2;
const CORPSE_LASTS: f32 = 120.0;
const RETURNS_AFTER: f32 = 30.0;
/// The armour level that halves a blow, on ACE.
const HALVING_ARMOUR: f32 = 200.0 / 3.0;

/// One that is alive.
pub struct Foe {
    pub prowess: Prowess,
    pub health: u32,
    /// The last player to attack it.
    pub grudge: Option<ObjectId>,
    next_blow: Instant,
    spawn: Spawn,
}

impl Foe {
    pub fn new(now: Instant, prowess: Prowess, spawn: Spawn) -> Self {
        Self { health: prowess.health, prowess, grudge: None, next_blow: now, spawn }
    }
}

impl Realm {
    /// ACE's odds: even at equal skills, and 82% at 50 above.
    fn prevails(&mut self, skill: f32, difficulty: u32) -> bool {
        self.random.f32() * (1.0 + (0.03 * (difficulty as f32 - skill)).exp()) < 1.0
    }

    pub fn tell_health(&mut self, id: ObjectId, object: ObjectId) {
        let health = match (self.foes.get(&object), self.sheets.get(&object)) {
            (Some(foe), _) => foe.health as f32 / foe.prowess.health as f32,
            (_, Some(sheet)) => sheet.current(Vital::HEALTH) as f32 / sheet.maximum(Vital::HEALTH) as f32,
            _ if self.things.get(&object).is_some_and(Thing::is_creature) => 1.0,
            _ => return,
        };
        self.notify(id, CombatEvent::UpdateHealth { object, health });
    }

    /// `force` multiplies the weapon's damage, and `aim` the player's skill.
    pub fn land_blow(&mut self, id: ObjectId, target: ObjectId, weapon: Weapon, force: f32, aim: f32) {
        let Some(foe) = self.foes.get_mut(&target) else { return };
        foe.grudge = Some(id);
        let (defence, full, defender_name) = (foe.prowess.skill, foe.prowess.health, Text::from(&*foe.spawn.name));
        if !self.prevails(self.sheets[&id].skill(weapon.skill) as f32 * aim, defence) {
            return self.notify(id, CombatEvent::EvasionAttackerNotification { defender_name });
        }
        let damage = (self.roll(weapon.damage) as f32 * force).round() as u32;
        if self.wound(id, target, damage) {
            let (damage_type, fraction) = (weapon.damage_type, f64::from(damage) / f64::from(full));
            let (critical, conditions) = (false, AttackConditions::empty());
            self.notify(
                id,
                CombatEvent::AttackerNotification {
                    defender_name,
                    damage_type,
                    fraction,
                    damage,
                    critical,
                    conditions,
                },
            );
        }
    }

    /// Says whether the foe lives on. As with ACE, the blow that kills is told of only as the kill.
    pub fn wound(&mut self, id: ObjectId, target: ObjectId, damage: u32) -> bool {
        let Some(foe) = self.foes.get_mut(&target) else { return false };
        (foe.health, foe.grudge) = (foe.health.saturating_sub(damage), Some(id));
        let lives = foe.health > 0;
        self.tell_health(id, target);
        self.sound(target, Sound::Hit);
        if !lives {
            self.slay(id, target);
        }
        lives
    }

    fn slay(&mut self, id: ObjectId, target: ObjectId) {
        let Some(Foe { prowess, spawn, .. }) = self.foes.remove(&target) else { return };
        self.creatures.remove(&target);
        self.notify(id, CombatEvent::KillerNotification { text: format!("You kill the {}!", spawn.name).into() });
        self.earn(id, prowess.experience);
        self.change(target, |thing| thing.hold(MotionCommand::DEAD));
        self.after(ObjectId::NONE, RETURNS_AFTER, move |realm| realm.spawn(spawn));
        self.after(target, DYING, move |realm| {
            let (corpse, Some(body)) = (realm.new_id(), realm.remove(target)) else { return };
            realm.things.insert(corpse, body.into_corpse(corpse));
            realm.containers.insert(corpse, Container::Corpse);
            realm.stock(corpse, &prowess.loot);
            realm.after(corpse, CORPSE_LASTS, move |realm| realm.remove_corpse(corpse));
        });
    }

    /// Call it while a creature is beside its quarry. One that is no foe only stands there.
    pub fn harry(&mut self, attacker: ObjectId, id: ObjectId) {
        let now = self.now;
        let Some(foe) = self.foes.get_mut(&attacker).filter(|foe| foe.next_blow <= now) else { return };
        foe.next_blow = now + BETWEEN_BLOWS;
        self.change(attacker, |thing| thing.gesture(PUNCH, Some(id)));
        self.after(id, WIND_UP, move |realm| realm.suffer_blow(id, attacker));
    }

    fn suffer_blow(&mut self, id: ObjectId, attacker: ObjectId) {
        let sheet = &self.sheets[&id];
        let Some(foe) = self.foes.get(&attacker).filter(|_| !sheet.is_dead()) else { return };
        let (skill, span, attacker_name) = (foe.prowess.skill, foe.prowess.damage, Text::from(&*foe.spawn.name));
        let (health, full) = (sheet.current(Vital::HEALTH), sheet.maximum(Vital::HEALTH));
        let defence = sheet.skill(Skill::MELEE_DEFENSE);
        if !self.prevails(skill as f32, defence) {
            return self.notify(id, CombatEvent::EvasionDefenderNotification { attacker_name });
        }
        let damage = (self.roll(span) as f32 / (1.0 + self.armour(id) as f32 / HALVING_ARMOUR)).round() as u32;
        if damage >= health {
            return self.die(id, format!("The {attacker_name} has killed you!"));
        }
        self.adjust(id, Vital::HEALTH, -damage.cast_signed());
        let part = BodyPart(self.roll([BodyPart::HEAD.0, BodyPart::FOOT.0]));
        let (damage_type, fraction) = (DamageType::SLASHING, f64::from(damage) / f64::from(full));
        let (critical, conditions) = (false, AttackConditions::empty());
        self.notify(
            id,
            CombatEvent::DefenderNotification {
                attacker_name,
                damage_type,
                fraction,
                damage,
                part,
                critical,
                conditions,
            },
        );
        self.sound(id, Sound::Wound);
    }
}
