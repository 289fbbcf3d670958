//! The lasting improvements that gems, luminance and enlightenment give. Each is a property that counts them.

use super::{Sheet, Skill};
use crate::protocol::IntProperty;

pub(super) const ENLIGHTENMENT: IntProperty = IntProperty(390);
pub(super) const JACK_OF_ALL_TRADES: IntProperty = IntProperty(326);
pub(super) const SPECIALIST: IntProperty = IntProperty(344);
pub(super) const WORLD_AURA: IntProperty = IntProperty(365);
const MELEE_MASTERY: IntProperty = IntProperty(300);
const MISSILE_MASTERY: IntProperty = IntProperty(301);
const MAGIC_MASTERY: IntProperty = IntProperty(302);

/// What each one does.
const AUGMENTATIONS: &[(u32, &str)] = &[
    (ENLIGHTENMENT.0, "Enlightenment"),
    (218, "Innate Strength"),
    (219, "Innate Endurance"),
    (220, "Innate Coordination"),
    (221, "Innate Quickness"),
    (222, "Innate Focus"),
    (223, "Innate Self"),
    (JACK_OF_ALL_TRADES.0, "All skills +5"),
    (MELEE_MASTERY.0, "Melee skills +10"),
    (MISSILE_MASTERY.0, "Missile skill +10"),
    (MAGIC_MASTERY.0, "Magic skills +10"),
    (224, "Specialized Salvaging"),
    (225, "Specialized Item Tinkering"),
    (226, "Specialized Armor Tinkering"),
    (227, "Specialized Magic Item Tinkering"),
    (228, "Specialized Weapon Tinkering"),
    (229, "Another pack slot"),
    (IntProperty::CARRYING_AUGMENTATIONS.0, "Carrying capacity"),
    (231, "Fewer items lost on death"),
    (232, "Spells outlast death"),
    (233, "Protection from critical hits"),
    (234, "More experience"),
    (235, "More salvage"),
    (236, "Better odds of imbuing"),
    (237, "Faster recovery lying down"),
    (238, "Longer spells"),
    (240, "Slashing resistance"),
    (241, "Piercing resistance"),
    (242, "Bludgeoning resistance"),
    (243, "Acid resistance"),
    (244, "Fire resistance"),
    (245, "Cold resistance"),
    (246, "Lightning resistance"),
    (294, "Creature magic needs no focus"),
    (295, "Item magic needs no focus"),
    (296, "Life magic needs no focus"),
    (297, "War magic needs no focus"),
    (328, "Void magic needs no focus"),
    (298, "More critical hits"),
    (299, "Harder critical hits"),
    (309, "More damage dealt"),
    (310, "Less damage taken"),
    (333, "Aura: damage"),
    (334, "Aura: damage reduction"),
    (335, "Aura: critical damage"),
    (336, "Aura: critical damage reduction"),
    (337, "Aura: strength of surges"),
    (338, "Aura: chance of surges"),
    (339, "Aura: items use less mana"),
    (340, "Aura: items gain more mana"),
    (341, "Aura: vitality"),
    (342, "Aura: healing"),
    (343, "Aura: crafting"),
    (SPECIALIST.0, "Aura: specialized skills +2"),
    (WORLD_AURA.0, "Aura: all skills +1"),
];

impl Sheet {
    /// Those that the character has, and how many of each.
    pub fn augmentations(&self) -> impl Iterator<Item = (&'static str, u32)> {
        let counted = AUGMENTATIONS.iter().map(|&(key, words)| (words, self.count(IntProperty(key))));
        counted.filter(|(_, count)| *count > 0)
    }
}

/// The augmentation that raises a skill along with the others of its way of fighting.
pub(super) fn mastery(skill: Skill) -> Option<IntProperty> {
    use Skill as S;
    match skill {
        S::HEAVY_WEAPONS | S::LIGHT_WEAPONS | S::FINESSE_WEAPONS | S::TWO_HANDED_COMBAT | S::DUAL_WIELD => {
            Some(MELEE_MASTERY)
        }
        S::MISSILE_WEAPONS => Some(MISSILE_MASTERY),
        S::CREATURE_ENCHANTMENT | S::ITEM_ENCHANTMENT | S::LIFE_MAGIC | S::WAR_MAGIC | S::VOID_MAGIC => {
            Some(MAGIC_MASTERY)
        }
        _ => None,
    }
}
