//! A player's attacks with a weapon, and whatever flies.

use glam::Vec3;

use super::body::MAIN_HAND;
use super::realm::Realm;
use super::sheet::REPEATS_ATTACKS;
use super::thing::Thing;
use super::using::Purpose;
use crate::codec::{DataId, MotionCommand, ObjectId};
use crate::protocol::{
    AttackHeight, Attribute, ChatEvent, CombatAction, CombatEvent, CombatMode, DamageType, MovementKind, ObjectMessage,
    Skill, Slots, TurnParameters, Vital, WeenieError,
};
use crate::sandbox::world::Weapon;
use crate::space::heading_of;

/// The widest gaps that a swing and a shot cross, in metres.
const MELEE_REACH: f32 = 4.0;
const MISSILE_RANGE: f32 = 40.0;
/// Seconds from the start of a swing or a shot to its blow, and from there to its end.
pub const WIND_UP: f32 = 0.5;
const FOLLOW_THROUGH: f32 = 0.4;
/// In metres a second.
const FLIGHT_SPEED: f32 = 22.0;
/// In degrees a second, as the motion table has it.
const TURN_SPEED: f32 = 86.0;
/// How far off its target, in degrees, a player may face without turning.
const FACING: f32 = 5.0;
const OUT_OF_RANGE: WeenieError = WeenieError(0x550);
const FISTS: Weapon = Weapon { damage: [2, 4], damage_type: DamageType::BLUDGEONING, skill: Skill::LIGHT_WEAPONS };

// The high ones. The middle and the low follow each.
pub const PUNCH: MotionCommand = MotionCommand(0x1000_0062);
const SLASH: MotionCommand = MotionCommand(0x1000_005B);
const AIM: MotionCommand = MotionCommand(0x4000_001E);

/// An attack with all its repeats.
#[derive(Clone, Copy)]
pub struct Attack {
    /// `None` once it has been called off, until the swing in progress is over.
    target: Option<ObjectId>,
    height: AttackHeight,
    /// Or accuracy, from 0 to 1.
    power: f32,
}

impl Realm {
    pub fn handle_combat(&mut self, id: ObjectId, action: CombatAction) {
        match action {
            CombatAction::ChangeCombatMode { mode } => self.enter_mode(id, mode),
            CombatAction::TargetedMeleeAttack { target, height, power }
            | CombatAction::TargetedMissileAttack { target, height, accuracy: power } => {
                let power = if power.is_finite() { power.clamp(0.0, 1.0) } else { 0.0 };
                let under_way = self.player(id).attack.replace(Attack { target: Some(target), height, power });
                if under_way.is_none() {
                    self.engage(id, target);
                }
            }
            CombatAction::CancelAttack => self.cancel_attack(id),
            CombatAction::QueryHealth { object } => self.tell_health(id, object),
        }
    }

    pub fn cancel_attack(&mut self, id: ObjectId) {
        let player = self.player(id);
        player.attack.iter_mut().for_each(|attack| attack.target = None);
        if player.errand.is_some_and(|errand| matches!(errand.purpose, Purpose::Attack)) {
            self.end_errand(id);
        }
    }

    pub fn end_attack(&mut self, id: ObjectId) {
        self.player(id).attack = None;
        self.notify(id, CombatEvent::AttackDone { error: WeenieError::ACTION_CANCELLED });
    }

    fn engage(&mut self, id: ObjectId, target: ObjectId) {
        match (self.players[&id].mode, self.things.get(&target)) {
            (_, Some(thing)) if !self.foes.contains_key(&target) => {
                let text = format!("You cannot attack {}.", thing.name()).into();
                self.notify(id, ChatEvent::TransientString { text });
            }
            (CombatMode::MELEE | CombatMode::MISSILE, Some(_)) if self.opponent(id).is_some() => {
                let turning = self.face(id, target);
                return self.after(id, turning, move |realm| realm.strike(id));
            }
            (CombatMode::MELEE, Some(_)) => return self.start_errand(id, target, Purpose::Attack),
            (CombatMode::MISSILE, Some(_)) => self.notify(id, ChatEvent::WeenieError { error: OUT_OF_RANGE }),
            _ => {}
        }
        self.end_attack(id);
    }

    /// Whom the player is attacking, if that is alive and within reach.
    fn opponent(&self, id: ObjectId) -> Option<ObjectId> {
        let player = &self.players[&id];
        let reach = match player.mode {
            CombatMode::MELEE => MELEE_REACH,
            CombatMode::MISSILE => MISSILE_RANGE,
            _ => return None,
        };
        let target = player.attack?.target.filter(|target| self.foes.contains_key(target))?;
        (self.things[&id].gap(&self.things[&target]) <= reach).then_some(target)
    }

    /// Turns a player to a thing, and says how many seconds that takes.
    pub fn face(&mut self, id: ObjectId, target: ObjectId) -> f32 {
        let (from, to) = (self.things[&id].position, self.things[&target].position);
        let heading = heading_of(from.offset_to(&to));
        let angle = ((heading - from.frame.heading() + 180.0).rem_euclid(360.0) - 180.0).abs();
        if angle <= FACING {
            return 0.0;
        }
        let parameters = TurnParameters::default();
        self.change(id, |thing| thing.order(MovementKind::TurnToObject { target, heading, parameters }));
        angle / TURN_SPEED
    }

    /// One swing or shot.
    pub fn strike(&mut self, id: ObjectId) {
        let Some((target, Attack { height, power, .. })) = self.opponent(id).zip(self.players[&id].attack) else {
            return self.end_attack(id);
        };
        let wielded = self.store.wielded(id, MAIN_HAND).and_then(|(_, item)| item.goods.weapon);
        let weapon = wielded.unwrap_or(FISTS);
        self.adjust(id, Vital::STAMINA, -1 - (2.0 * power) as i32);
        if self.players[&id].mode == CombatMode::MISSILE {
            self.change(id, |thing| thing.hold(AIM));
            self.after(id, WIND_UP, move |realm| realm.loose(id, target, weapon, power));
        } else {
            let high = if wielded.is_some() { SLASH } else { PUNCH };
            self.change(id, |thing| thing.gesture(MotionCommand(high.0 + height.0.clamp(1, 3) - 1), Some(target)));
            let force = (0.5 + power) * self.might(id, Attribute::STRENGTH);
            self.after(id, WIND_UP, move |realm| realm.land_blow(id, target, weapon, force, 1.0));
        }
        self.after(id, WIND_UP + FOLLOW_THROUGH, move |realm| realm.repeat_attack(id));
    }

    /// ACE's factor on damage, for an attribute above 55.
    fn might(&self, id: ObjectId, attribute: Attribute) -> f32 {
        1.0 + 0.011 * self.sheets[&id].attribute(attribute).saturating_sub(55) as f32
    }

    fn repeat_attack(&mut self, id: ObjectId) {
        let repeats = self.sheets[&id].options.switches & REPEATS_ATTACKS != 0 && self.opponent(id).is_some();
        let Some(attack) = self.players[&id].attack.filter(|_| repeats) else { return self.end_attack(id) };
        self.notify(id, CombatEvent::AttackDone { error: WeenieError::NONE });
        // A full meter takes a second to fill.
        self.after(id, attack.power, move |realm| {
            if realm.opponent(id).is_some() {
                realm.notify(id, CombatEvent::CombatCommenceAttack);
            }
            realm.strike(id);
        });
    }

    fn loose(&mut self, id: ObjectId, target: ObjectId, bow: Weapon, accuracy: f32) {
        self.relax(id);
        let Some((arrows, item)) = self.store.wielded(id, Slots::AMMUNITION) else { return };
        let (model, force) = (item.goods.model.unwrap_or(self.rules.sack), self.might(id, Attribute::COORDINATION));
        self.launch(id, target, model, move |realm| realm.land_blow(id, target, bow, force, 0.6 + accuracy));
        self.use_up(id, arrows, 1);
        self.tell_load(id);
    }

    /// Ends a held gesture, unless death has.
    pub fn relax(&mut self, id: ObjectId) {
        if !self.sheets[&id].is_dead() {
            self.change(id, |thing| thing.hold(MotionCommand::READY));
        }
    }

    /// Sends a model flying straight from a player to a thing, through whatever is between.
    pub fn launch(
        &mut self,
        id: ObjectId,
        target: ObjectId,
        model: DataId,
        hit: impl FnOnce(&mut Self) + Send + 'static,
    ) {
        let object = self.new_id();
        let (shooter, Some(mark)) = (&self.things[&id], self.things.get(&target)) else { return };
        let way = shooter.position.offset_to(&mark.position) - Vec3::Z * 0.8;
        let missile = Thing::missile(object, model, shooter, way.normalize_or(Vec3::Y) * FLIGHT_SPEED);
        let (seconds, audience) = (way.length() / FLIGHT_SPEED, Vec::from_iter(self.audience(id)));
        audience.iter().for_each(|&viewer| missile.creates().for_each(|create| self.tell(viewer, create)));
        self.after(id, seconds, hit);
        self.after(object, seconds, move |realm| {
            audience
                .into_iter()
                .for_each(|viewer| realm.tell(viewer, ObjectMessage::ObjectDelete { object, instance: 0 }));
        });
    }
}
