//! The character's attributes, skills and burden, which set how fast it runs and how high it jumps.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::{Game, News, Outcome, Query, Terms, Verb};
use crate::dat::SkillTable;
use crate::motion::{self, Abilities};
use crate::protocol::{
    Attribute, AttributeLevel, GameEvent, IntProperty, PlayerDescription, PlayerEvent, PropertyMessage, Skill,
    SkillLevel,
};

#[derive(Default)]
pub struct Sheet {
    attributes: BTreeMap<Attribute, AttributeLevel>,
    skills: BTreeMap<Skill, SkillLevel>,
    ints: BTreeMap<IntProperty, i32>,
}

impl Sheet {
    fn describe(&mut self, description: &PlayerDescription) {
        let levels = description.attributes.iter().flat_map(|all| {
            [
                (Attribute::STRENGTH, all.strength),
                (Attribute::ENDURANCE, all.endurance),
                (Attribute::QUICKNESS, all.quickness),
                (Attribute::COORDINATION, all.coordination),
                (Attribute::FOCUS, all.focus),
                (Attribute::SELF, all.self_),
            ]
        });
        self.attributes = levels.filter_map(|(attribute, level)| Some((attribute, level?))).collect();
        self.skills = description.skills.iter().flat_map(|skills| skills.iter()).copied().collect();
        self.ints = description.properties.ints.iter().flat_map(|ints| ints.iter()).copied().collect();
    }

    fn update(&mut self, message: &PropertyMessage) {
        match *message {
            PropertyMessage::PrivateUpdateAttribute { key, value, .. } => _ = self.attributes.insert(key, value),
            PropertyMessage::PrivateUpdateSkill { key, value, .. } => _ = self.skills.insert(key, value),
            PropertyMessage::PrivateUpdateInt { key, value, .. } => _ = self.ints.insert(key, value),
            _ => {}
        }
    }

    fn abilities(&self, formulas: &SkillTable) -> Abilities {
        let int = |key| self.ints.get(&key).map_or(0, |&value| value.max(0) as u32);
        let strength = self.attribute(Attribute::STRENGTH);
        Abilities {
            run_skill: self.skill(Skill::RUN, formulas),
            jump_skill: self.skill(Skill::JUMP, formulas),
            load: motion::load(int(IntProperty::BURDEN), strength, int(IntProperty::CARRYING_AUGMENTATIONS)),
        }
    }

    fn attribute(&self, attribute: Attribute) -> u32 {
        self.attributes.get(&attribute).map_or(0, |level| level.base.saturating_add(level.ranks))
    }

    /// Before enchantments and vitae.
    fn skill(&self, skill: Skill, formulas: &SkillTable) -> u32 {
        let learnt = self.skills.get(&skill).map_or(0, |level| level.base.saturating_add(level.ranks.into()));
        let formula = formulas.skills.get(&skill.0).map(|skill| skill.formula);
        // As on the server, the first weight only switches the formula on.
        let innate = formula.filter(|formula| formula.weights[0] != 0 && formula.divisor > 0).map_or(0, |formula| {
            let sum: f64 = formula.attributes.iter().map(|&id| f64::from(self.attribute(Attribute(id)))).sum();
            (sum / f64::from(formula.divisor)).round() as u32
        });
        learnt.saturating_add(innate)
    }
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Command {}

#[derive(Debug, Clone, PartialEq, Serialize)]
#[serde(tag = "event", rename_all = "snake_case")]
pub enum Event {}

#[derive(Debug, Clone, Copy, PartialEq, Eq, strum::EnumIter)]
pub enum Wait {}

impl Wait {
    pub(super) fn terms(self) -> Terms {
        match self {}
    }
}

pub(super) const VERBS: &[Verb] = &[];

pub(super) const QUERIES: &[Query] = &[];

pub(super) fn obey(_: &mut Game, command: Command) -> Outcome {
    match command {}
}

pub(super) fn hear(game: &mut Game, news: &News) {
    match news {
        News::Property(message) => game.sheet.update(message),
        News::Event(GameEvent::Player(PlayerEvent::PlayerDescription(description))) => game.sheet.describe(description),
        _ => return,
    }
    game.entities.set_abilities(game.sheet.abilities(&game.tables.skills));
}
