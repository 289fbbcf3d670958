//! The values that the server never sends, and expects the client to work out as it does itself.
//!
//! The arithmetic is in `f32` and in the server's order, since a value that ends in a half must round the same way.

use serde::Serialize;

use super::augmentations::{ENLIGHTENMENT, JACK_OF_ALL_TRADES, SPECIALIST, WORLD_AURA, mastery};
use super::enchantments::Kind;
use super::names::maximum_of;
use super::{Attribute, Sheet, Skill, Stat, Training, Vital};
use crate::dat::Formula;
use crate::game::{Game, Tables};
use crate::motion::{self, Abilities};
use crate::protocol::{AttributeLevel, IntProperty};

const GEAR_HEALTH: IntProperty = IntProperty(379);
const VITAE_EXPERIENCE: IntProperty = IntProperty(129);
const LEVEL_AT_DEATH: IntProperty = IntProperty(139);

/// The `min_level` of a skill that can be used untrained.
const USABLE_UNTRAINED: u32 = 1;

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize)]
pub struct Figure {
    /// With no enchantments or vitae, nor the augmentations that the server adds after them.
    pub base: u32,
    pub buffed: u32,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize)]
pub struct Gauge {
    pub current: u32,
    pub maximum: u32,
}

/// The state of a vitae penalty.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
pub struct Recovery {
    pub percent: u32,
    /// What must be earned to take one off `percent`.
    pub experience: u64,
}

#[derive(Clone, Copy)]
pub struct Figures<'a> {
    pub(super) sheet: &'a Sheet,
    pub(super) tables: &'a Tables,
}

impl Game {
    pub fn figures(&self) -> Figures<'_> {
        Figures { sheet: &self.sheet, tables: &self.tables }
    }
}

impl Figures<'_> {
    pub fn of(self, stat: Stat) -> Figure {
        match stat {
            Stat::Attribute(attribute) => self.attribute(attribute),
            Stat::Vital(vital) => self.maximum(vital),
            Stat::Skill(skill) => self.skill(skill),
        }
    }

    pub fn attribute(self, attribute: Attribute) -> Figure {
        let Some(base) = self.sheet.attributes.get(&attribute).map(total) else { return Figure::default() };
        let scaled = base as f32 * self.factor(Kind::ATTRIBUTE, attribute.0);
        Figure { base, buffed: at_least(10, base, scaled + self.whole_bonus(Kind::ATTRIBUTE, attribute.0)) }
    }

    pub fn maximum(self, vital: Vital) -> Figure {
        let (vital, sheet) = (maximum_of(vital), self.sheet);
        let for_health = self.each(2, ENLIGHTENMENT).saturating_add(sheet.count(GEAR_HEALTH));
        let extra = if vital == Vital::MAX_HEALTH { for_health } else { 0 };
        let formula = Stat::Vital(vital).formula(self.tables, Training::TRAINED);
        let bought = sheet.vitals.get(&vital).map_or(0, |it| total(&it.level));
        let Figure { base, buffed } = self.innate(formula, bought.saturating_add(extra));
        let scaled = buffed as f32 * self.factor(Kind::VITAL, vital.0) * sheet.vitae();
        let bonus: f32 = sheet.enchantments.on(Kind::VITAL | Kind::ADDS, vital.0).sum();
        Figure { base, buffed: at_least(5, buffed, scaled + bonus) }
    }

    pub fn vital(self, vital: Vital) -> Gauge {
        let current = self.sheet.vitals.get(&maximum_of(vital)).map_or(0, |it| it.current);
        Gauge { current, maximum: self.maximum(vital).buffed }
    }

    pub fn skill(self, skill: Skill) -> Figure {
        let level = self.sheet.skills.get(&skill).copied().unwrap_or_default();
        let learnt = [
            level.base,
            level.ranks.into(),
            self.each(1, WORLD_AURA),
            mastery(skill).map_or(0, |augmentation| self.each(10, augmentation)),
            self.each((level.training >= Training::TRAINED).into(), ENLIGHTENMENT),
        ];
        let formula = Stat::Skill(skill).formula(self.tables, level.training);
        let Figure { base, buffed } = self.innate(formula, learnt.into_iter().fold(0, u32::saturating_add));

        let scaled = buffed as f32 * self.factor(Kind::SKILL, skill.0) * self.sheet.vitae();
        let specialist = self.each(if level.training == Training::SPECIALISED { 2 } else { 0 }, SPECIALIST);
        let augmented = scaled + self.each(5, JACK_OF_ALL_TRADES).saturating_add(specialist) as f32;
        let with_group = group(skill).map_or(0.0, |group| self.sheet.enchantments.on_skills(group));
        Figure { base, buffed: (augmented + (self.whole_bonus(Kind::SKILL, skill.0) + with_group)).round() as u32 }
    }

    /// Every skill that the files list, or that the server says is trained.
    pub fn skills(self) -> impl Iterator<Item = Skill> {
        let Self { sheet, tables } = self;
        let unlisted = sheet.skills.keys().copied().filter(|skill| !tables.skills.skills.contains_key(&skill.0));
        let listed = tables.skills.skills.keys().map(|&number| Skill(number));
        listed.chain(unlisted.filter(|&skill| sheet.training(skill) >= Training::TRAINED))
    }

    /// The burden that can be carried with no penalty.
    pub fn capacity(self) -> u32 {
        let strength = self.attribute(Attribute::STRENGTH).buffed;
        motion::capacity(strength, self.sheet.count(IntProperty::CARRYING_AUGMENTATIONS))
    }

    /// The burden as a share of the capacity.
    pub fn load(self) -> f32 {
        motion::load(self.sheet.burden(), self.capacity())
    }

    /// With no stamina left, a character runs and jumps as one with no skill does.
    pub fn abilities(self) -> Abilities {
        let exhausted = self.sheet.vitals.get(&Vital::MAX_STAMINA).is_some_and(|stamina| stamina.current == 0);
        let skill = |skill| if exhausted { 0 } else { self.skill(skill).buffed };
        Abilities { run_skill: skill(Skill::RUN), jump_skill: skill(Skill::JUMP), load: self.load() }
    }

    /// The experience earned since this level was reached, and all that the next one takes. `None` at the top.
    pub fn level_progress(self) -> Option<(u64, u64)> {
        let [this, next] = *self.tables.experience.levels.get(self.sheet.level() as usize..)?.first_chunk()?;
        let span = next.saturating_sub(this);
        Some((self.sheet.experience().saturating_sub(this).min(span), span))
    }

    pub fn recovery(self) -> Option<Recovery> {
        let (vitae, level) = (f64::from(self.sheet.vitae()), f64::from(self.sheet.count(LEVEL_AT_DEATH)));
        let step = ((2.5 * level.powf(2.5) + 20.0) * vitae.powi(5)).round() as u64;
        let percent = (100.0 * (1.0 - vitae)).round() as u32;
        let experience = step.saturating_sub(self.sheet.count(VITAE_EXPERIENCE).into());
        (percent > 0).then_some(Recovery { percent, experience })
    }

    /// What the attributes give, plus `extra`.
    fn innate(self, formula: Option<Formula>, extra: u32) -> Figure {
        let value = |of: fn(Figure) -> u32| {
            formula.map_or(0, |formula| formula.apply(|it| of(self.attribute(Attribute(it))))).saturating_add(extra)
        };
        Figure { base: value(|it| it.base), buffed: value(|it| it.buffed) }
    }

    fn factor(self, kind: Kind, key: u32) -> f32 {
        self.sheet.enchantments.on(kind | Kind::MULTIPLIES, key).product()
    }

    /// Each spell's fraction is dropped.
    fn whole_bonus(self, kind: Kind, key: u32) -> f32 {
        self.sheet.enchantments.on(kind | Kind::ADDS, key).map(f32::trunc).sum()
    }

    fn each(self, points: u32, augmentation: IntProperty) -> u32 {
        self.sheet.count(augmentation).saturating_mul(points)
    }
}

impl Stat {
    /// How attributes add to it. `None` for an attribute, or a skill that cannot be used with this training.
    pub fn formula(self, tables: &Tables, training: Training) -> Option<Formula> {
        let needed = |min_level| if min_level == USABLE_UNTRAINED { Training::UNTRAINED } else { Training::TRAINED };
        match self {
            Self::Vital(Vital::MAX_HEALTH) => Some(tables.vitals.health),
            Self::Vital(Vital::MAX_STAMINA) => Some(tables.vitals.stamina),
            Self::Vital(Vital::MAX_MANA) => Some(tables.vitals.mana),
            Self::Skill(Skill(number)) => {
                tables.skills.skills.get(&number).filter(|it| training >= needed(it.min_level)).map(|it| it.formula)
            }
            _ => None,
        }
    }
}

fn total(level: &AttributeLevel) -> u32 {
    level.base.saturating_add(level.ranks)
}

/// Spells cannot take a value under `floor`, unless it was there already.
fn at_least(floor: u32, before: u32, after: f32) -> u32 {
    (after.round() as u32).max(if before < floor { 1 } else { floor })
}

/// Dirty fighting weakens these together.
fn group(skill: Skill) -> Option<Kind> {
    match skill {
        Skill::MELEE_DEFENSE | Skill::MISSILE_DEFENSE | Skill::MAGIC_DEFENSE | Skill::SHIELD => {
            Some(Kind::DEFENCE_SKILLS)
        }
        Skill::CREATURE_ENCHANTMENT | Skill::ITEM_ENCHANTMENT => None,
        _ => mastery(skill).map(|_| Kind::ATTACK_SKILLS),
    }
}
