//! What a character has become: its figures, spells and settings. It lasts for the run of the server.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use crate::dat::{self, Formula, Gender, Heritage};
use crate::protocol::{
    Attribute, AttributeLevel, Attributes, BoolProperty, Enchantment, Enchantments, Int64Property, IntProperty,
    NewCharacter, PlayerDescription, PlayerOptions, PositionProperty, Properties, Skill, SkillLevel, StringProperty,
    Table, Training, Truth, Vital, VitalLevel,
};
use crate::sandbox::world::Rules;
use crate::space::Position;

pub const VITALS: [Vital; 3] = [Vital::HEALTH, Vital::STAMINA, Vital::MANA];
/// The bit among the switches for repeating attacks.
pub const REPEATS_ATTACKS: u32 = 0x2;
/// The server's class of an ordinary player.
const CREATURE_WEENIE: u32 = 10;
/// ACE's two words of switches for a new character.
const FIRST_SWITCHES: [u32; 2] = [0x50C4_A54A, 0x0094_8700];
const NEEDS_COMPONENTS: BoolProperty = BoolProperty(68);
/// The value beside each spell of a player's book.
const KNOWN: f32 = 2.0;

// Bits of an enchantment's effect, for what it changes.
const ON_ATTRIBUTE: u32 = 0x1;
const ON_VITAL: u32 = 0x2;
const ON_SKILL: u32 = 0x10;
const ON_ARMOUR: u32 = 0x80;

pub struct Sheet {
    rules: Arc<Rules>,
    pub choices: NewCharacter,
    pub attributes: BTreeMap<Attribute, AttributeLevel>,
    /// By the plain names, as in `VITALS`.
    pub vitals: BTreeMap<Vital, VitalLevel>,
    pub skills: BTreeMap<Skill, SkillLevel>,
    pub experience: u64,
    pub unspent: u64,
    pub credits: u32,
    pub spells: BTreeSet<u32>,
    pub enchantments: Vec<Enchantment>,
    pub options: PlayerOptions,
    pub lifestone: Position,
}

/// The name of a vital's maximum, from its plain name.
pub fn greatest(vital: Vital) -> Vital {
    Vital(vital.0 - 1)
}

impl Sheet {
    /// `start` serves if the chosen area is not on offer.
    pub fn new(rules: &Arc<Rules>, choices: &NewCharacter, start: Position) -> Self {
        let order = [1, 2, 4, 3, 5, 6].map(Attribute);
        let levels = choices.attributes.map(|base| AttributeLevel { base: base.clamp(10, 100), ..Default::default() });
        let skills = (0..).map(Skill).zip(&choices.skills).filter(|(_, training)| **training != Training::INACTIVE);
        let [switches, more_switches] = FIRST_SWITCHES;
        let mut options = PlayerOptions { switches, more_switches: Some(more_switches), ..PlayerOptions::default() };
        options.spell_bars[0] = rules.lore.spells.clone().into();
        let area = rules.creation.start_areas.get(choices.start_area as usize);
        let mut sheet = Self {
            rules: rules.clone(),
            choices: choices.clone(),
            attributes: order.into_iter().zip(levels).collect(),
            vitals: VITALS.map(|vital| (vital, VitalLevel::default())).into(),
            skills: skills.map(|(skill, &training)| (skill, SkillLevel { training, ..Default::default() })).collect(),
            experience: 0,
            unspent: 0,
            credits: 0,
            spells: rules.lore.spells.iter().copied().collect(),
            enchantments: Vec::new(),
            options,
            lifestone: area.and_then(|area| area.positions.first().copied()).unwrap_or(start),
        };
        let spent = sheet.skills.iter().map(|(&skill, level)| sheet.cost(skill, level.training)).sum();
        sheet.credits = sheet.heritage().map_or(0, |heritage| heritage.skill_credits.saturating_sub(spent));
        for vital in VITALS {
            sheet.set(vital, u32::MAX);
        }
        sheet
    }

    fn heritage(&self) -> Option<&Heritage> {
        self.rules.creation.heritages.get(&self.choices.heritage)
    }

    pub fn gender(&self) -> Option<&Gender> {
        self.heritage()?.genders.get(&self.choices.gender)
    }

    pub fn template(&self) -> Option<&dat::Template> {
        self.heritage()?.templates.get(self.choices.template as usize)
    }

    /// In credits, at creation.
    fn cost(&self, skill: Skill, training: Training) -> u32 {
        let own = self.heritage().and_then(|heritage| heritage.skill_costs.iter().find(|cost| cost.skill == skill.0));
        let usual = self.rules.skills.skills.get(&skill.0).map(|it| (it.trained_cost, it.specialized_cost));
        let costs = own.map(|cost| (cost.trained, cost.trained + cost.specialized)).or(usual);
        match (training, costs) {
            (Training::TRAINED, Some((cost, _))) | (Training::SPECIALISED, Some((_, cost))) => cost.cast_unsigned(),
            _ => 0,
        }
    }

    pub fn level(&self) -> usize {
        self.rules.experience.levels.partition_point(|&needed| needed <= self.experience) - 1
    }

    pub fn attribute(&self, attribute: Attribute) -> u32 {
        let level = self.attributes.get(&attribute);
        level.map_or(0, |level| level.base + level.ranks + self.bonus(ON_ATTRIBUTE, attribute.0))
    }

    pub fn skill(&self, skill: Skill) -> u32 {
        let innate = self.rules.skills.skills.get(&skill.0).map_or(0, |it| self.innate(it.formula));
        innate + self.skills.get(&skill).map_or(0, |level| level.ranks.into()) + self.bonus(ON_SKILL, skill.0)
    }

    pub fn maximum(&self, vital: Vital) -> u32 {
        let formula = match vital {
            Vital::HEALTH => self.rules.vitals.health,
            Vital::STAMINA => self.rules.vitals.stamina,
            _ => self.rules.vitals.mana,
        };
        self.innate(formula) + self.vitals[&vital].level.ranks + self.bonus(ON_VITAL, greatest(vital).0)
    }

    pub fn current(&self, vital: Vital) -> u32 {
        self.vitals[&vital].current
    }

    /// Gives the value that it took, which is at most the maximum.
    pub fn set(&mut self, vital: Vital, value: u32) -> u32 {
        let value = value.min(self.maximum(vital));
        self.vitals.entry(vital).or_default().current = value;
        value
    }

    pub fn is_dead(&self) -> bool {
        self.current(Vital::HEALTH) == 0
    }

    pub fn magic_armour(&self) -> u32 {
        self.bonus(ON_ARMOUR, 0)
    }

    fn innate(&self, formula: Formula) -> u32 {
        formula.apply(|number| self.attribute(Attribute(number)))
    }

    fn bonus(&self, kind: u32, key: u32) -> u32 {
        let bearing = self.enchantments.iter().filter(|it| it.effect & kind != 0 && it.key == key);
        bearing.map(|it| it.amount as u32).sum()
    }

    /// All but the lists of belongings. `load` is the burden and the pyreals.
    pub fn describe(&self, load: [(IntProperty, i32); 2]) -> PlayerDescription {
        let [strength, endurance, quickness, coordination, focus, self_] =
            [1, 2, 3, 4, 5, 6].map(|number| self.attributes.get(&Attribute(number)).copied());
        let [health, stamina, mana] = VITALS.map(|vital| self.vitals.get(&vital).copied());
        let attributes =
            Attributes { strength, endurance, quickness, coordination, focus, self_, health, stamina, mana };
        PlayerDescription {
            properties: Properties {
                weenie_type: CREATURE_WEENIE,
                ints: Some(self.identity().into_iter().chain(load).chain([self.credit_count()]).collect()),
                int64s: Some(self.experience_totals().into_iter().collect()),
                bools: Some(Table::from_iter([(NEEDS_COMPONENTS, Truth(false))])),
                strings: Some(Table::from_iter([(StringProperty::NAME, self.choices.name.clone())])),
                positions: Some(Table::from_iter([(PositionProperty::SANCTUARY, self.lifestone)])),
                ..Properties::default()
            },
            has_health: true,
            attributes: Some(attributes),
            skills: Some(self.skills.clone().into_iter().collect()),
            spells: Some(self.spells.iter().map(|&spell| (spell, KNOWN)).collect()),
            enchantments: Some(Enchantments { adding: Some(self.enchantments.clone().into()), ..Default::default() }),
            options: self.options.clone(),
            ..PlayerDescription::default()
        }
    }

    pub fn identity(&self) -> [(IntProperty, i32); 3] {
        [
            (IntProperty::LEVEL, self.level() as i32),
            (IntProperty::GENDER, self.choices.gender.cast_signed()),
            (IntProperty::HERITAGE, self.choices.heritage.cast_signed()),
        ]
    }

    pub fn credit_count(&self) -> (IntProperty, i32) {
        (IntProperty::SKILL_CREDITS, self.credits.cast_signed())
    }

    pub fn experience_totals(&self) -> [(Int64Property, i64); 2] {
        [
            (Int64Property::TOTAL_EXPERIENCE, self.experience.cast_signed()),
            (Int64Property::AVAILABLE_EXPERIENCE, self.unspent.cast_signed()),
        ]
    }
}
