//! Fighting with weapons.

use super::WeenieError;
use super::declare::messages;
use crate::codec::{ObjectId, Text, flags, open_enum};

messages! {
    /// `fraction` and `health` are shares of the most health, from 0 to 1.
    pub enum CombatEvent on Interface {
        0x01A7 AttackDone { error: WeenieError },
        0x01AC VictimNotification { text: Text },
        0x01AD KillerNotification { text: Text },
        0x01B1 AttackerNotification {
            defender_name: Text,
            damage_type: DamageType,
            fraction: f64,
            damage: u32,
            critical: bool,
            conditions: AttackConditions,
        },
        0x01B2 DefenderNotification {
            attacker_name: Text,
            damage_type: DamageType,
            fraction: f64,
            damage: u32,
            part: BodyPart,
            critical: bool,
            conditions: AttackConditions,
        },
        0x01B3 EvasionAttackerNotification { defender_name: Text },
        0x01B4 EvasionDefenderNotification { attacker_name: Text },
        0x01B8 CombatCommenceAttack,
        0x01C0 UpdateHealth { object: ObjectId, health: f32 },
    }
}

messages! {
    /// `power` and `accuracy` run from 0 to 1.
    pub enum CombatAction on Action {
        0x0008 TargetedMeleeAttack { target: ObjectId, height: AttackHeight, power: f32 },
        0x000A TargetedMissileAttack { target: ObjectId, height: AttackHeight, accuracy: f32 },
        0x0053 ChangeCombatMode { mode: CombatMode },
        0x01B7 CancelAttack,
        /// Selects the object, whose health is then sent as it changes.
        0x01BF QueryHealth { object: ObjectId },
    }
}

open_enum! {
    pub struct CombatMode(u32) {
        PEACE = 1,
        MELEE = 2,
        MISSILE = 4,
        MAGIC = 8,
    }
}

open_enum! {
    pub struct AttackHeight(u32) {
        HIGH = 1,
        MEDIUM = 2,
        LOW = 3,
    }
}

open_enum! {
    pub struct BodyPart(u32) {
        HEAD = 0,
        CHEST = 1,
        ABDOMEN = 2,
        UPPER_ARM = 3,
        LOWER_ARM = 4,
        HAND = 5,
        UPPER_LEG = 6,
        LOWER_LEG = 7,
        FOOT = 8,
    }
}

flags! {
    pub struct DamageType(u32) {
        SLASHING = 0x1,
        PIERCING = 0x2,
        BLUDGEONING = 0x4,
        COLD = 0x8,
        FIRE = 0x10,
        ACID = 0x20,
        LIGHTNING = 0x40,
        HEALTH = 0x80,
        STAMINA = 0x100,
        MANA = 0x200,
        NETHER = 0x400,
    }
}

flags! {
    pub struct AttackConditions(u64) {
        CRITICAL_AVERTED = 0x1,
        RECKLESS = 0x2,
        SNEAK_ATTACK = 0x4,
        OVERPOWERING = 0x8,
    }
}
