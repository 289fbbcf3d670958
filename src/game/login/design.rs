//! The choices for a new character, and the rules that the server holds them to.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};
use strum::EnumCount;

use super::{Feature, Tint, sentence};
use crate::dat::{Gender, Heritage, Template};
use crate::game::sheet::{Skill, Stat, Training};
use crate::game::{Outcome, Tables};
use crate::protocol::{NewCharacter, SKILL_COUNT};

pub const ATTRIBUTE_RANGE: RangeInclusive<u32> = 10..=100;

/// In characters.
pub const MAX_NAME: usize = 32;

/// ACE would store a `?` for ever in the place of any other, or not answer at all.
pub(super) const PLAIN_LETTERS: &str = "ACE garbles even Western European accents, so use only the letters A to Z";

pub(super) const NOTHING_OFFERED: &str = "The game files offer no such heritage, so the character cannot be made.";

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Design {
    pub name: String,
    pub heritage: u32,
    pub gender: u32,
    pub template: usize,
    /// One of [`Draft::towns`].
    pub town: u32,
    /// In the order of [`Stat::ATTRIBUTES`].
    pub attributes: [u32; 6],
    /// Any that is left out is untrained, unless training it is free.
    pub skills: BTreeMap<Skill, Training>,
    /// By [`Feature`]. Each wraps round at its number of choices, so that any heritage can take it over.
    pub picks: [usize; Feature::COUNT],
    /// By [`Tint`], from 0 to 1.
    pub shades: [f64; Tint::COUNT],
}

impl Design {
    /// With the first of every choice. `None` if the files offer nothing.
    pub fn new(tables: &Tables) -> Option<Self> {
        let mut design = Self { shades: [0.5; Tint::COUNT], ..Self::default() };
        design.set_heritage(tables, *tables.creation.heritages.keys().next()?);
        design.draft(tables).is_some().then_some(design)
    }

    /// What the new heritage also allows is kept.
    pub fn set_heritage(&mut self, tables: &Tables, id: u32) {
        let Some(heritage) = tables.creation.heritages.get(&id) else { return };
        let old = tables.creation.heritages.get(&std::mem::replace(&mut self.heritage, id));
        if !heritage.genders.contains_key(&self.gender) {
            self.gender = heritage.genders.keys().next().copied().unwrap_or(0);
        }
        self.town = towns(heritage).next().unwrap_or(0);
        let budget = |it: &Heritage| (it.attribute_credits, it.skill_credits, it.templates.len());
        if old.map(budget) != Some(budget(heritage)) {
            self.set_template(tables, self.professions(tables).first().copied().unwrap_or(0));
        }
    }

    pub fn set_template(&mut self, tables: &Tables, index: usize) {
        let heritage = tables.creation.heritages.get(&self.heritage);
        let Some(template) = heritage.and_then(|heritage| heritage.templates.get(index)) else { return };
        let trained = template.trained_skills.iter().map(|&skill| (Skill(skill), Training::TRAINED));
        let specialised = template.specialized_skills.iter().map(|&skill| (Skill(skill), Training::SPECIALISED));
        let Template { strength, endurance, coordination, quickness, focus, willpower, .. } = *template;
        (self.template, self.attributes) = (index, [strength, endurance, coordination, quickness, focus, willpower]);
        self.skills = trained.chain(specialised).collect();
    }

    /// The templates that can be played as they are. One of the others is usually a blank.
    fn professions(&self, tables: &Tables) -> Vec<usize> {
        let is_playable = |&index: &usize| {
            let mut design = self.clone();
            design.set_template(tables, index);
            design.draft(tables).is_some_and(|draft| draft.points_left() == 0 && draft.credits_left() >= 0)
        };
        (0..self.draft(tables).map_or(0, |draft| draft.heritage.templates.len())).filter(is_playable).collect()
    }

    /// Chooses a face and clothes.
    pub fn shuffle_looks(&mut self, seed: u64) {
        let mut dice = fastrand::Rng::with_seed(seed);
        self.picks.fill_with(|| dice.u16(..).into());
        self.shades.fill_with(|| f64::from(dice.u8(..=100)) / 100.0);
    }

    /// Chooses everything but the name, among the heritages that can wear clothes.
    pub fn shuffle(&mut self, tables: &Tables, seed: u64) {
        let mut dice = fastrand::Rng::with_seed(seed);
        let dressed = |heritage: &Heritage| heritage.genders.values().any(|gender| !gender.shirts.is_empty());
        let heritages: Vec<_> = tables.creation.heritages.iter().filter(|(_, it)| dressed(it)).collect();
        let Some((&id, heritage)) = dice.choice(heritages) else { return };
        self.set_heritage(tables, id);
        self.gender = dice.choice(heritage.genders.keys().copied()).unwrap_or(self.gender);
        self.town = dice.choice(towns(heritage).collect::<Vec<_>>()).unwrap_or(self.town);
        self.set_template(tables, dice.choice(self.professions(tables)).unwrap_or(self.template));
        self.shuffle_looks(dice.u64(..));
    }

    /// `None` if the files lack its heritage or its sex.
    pub fn draft<'a>(&'a self, tables: &'a Tables) -> Option<Draft<'a>> {
        let heritage = tables.creation.heritages.get(&self.heritage)?;
        Some(Draft { design: self, tables, heritage, gender: heritage.genders.get(&self.gender)? })
    }
}

/// A design, with the parts of the game files that it chooses from.
#[derive(Clone, Copy)]
pub struct Draft<'a> {
    pub design: &'a Design,
    pub tables: &'a Tables,
    pub heritage: &'a Heritage,
    pub gender: &'a Gender,
}

impl<'a> Draft<'a> {
    pub fn heritages(self) -> impl Iterator<Item = (u32, &'a str)> {
        self.tables.creation.heritages.iter().map(|(&id, heritage)| (id, &*heritage.name))
    }

    pub fn sexes(self) -> impl Iterator<Item = (u32, &'a str)> {
        self.heritage.genders.iter().map(|(&id, gender)| (id, &*gender.name))
    }

    pub fn templates(self) -> impl Iterator<Item = (usize, &'a str)> {
        self.heritage.templates.iter().map(|template| &*template.name).enumerate()
    }

    /// The heritage's own comes first.
    pub fn towns(self) -> Vec<(u32, &'a str)> {
        let mut offered: Vec<(u32, &str)> = Vec::new();
        for town in towns(self.heritage) {
            let area = self.tables.creation.start_areas.get(town as usize);
            let is_new = offered.iter().all(|(other, _)| *other != town);
            offered.extend(area.filter(|_| is_new).map(|area| (town, &*area.name)));
        }
        offered
    }

    pub fn points_left(self) -> i64 {
        i64::from(self.heritage.attribute_credits) - self.design.attributes.map(i64::from).iter().sum::<i64>()
    }

    /// Those that a request has room for.
    pub fn skills(self) -> impl Iterator<Item = Skill> {
        self.tables.skills.skills.range(..SKILL_COUNT).map(|(&number, _)| Skill(number))
    }

    /// All the credits that this training takes. As ACE reads them, a heritage's own two costs add up.
    pub fn cost(self, skill: Skill, training: Training) -> i64 {
        let own = self.heritage.skill_costs.iter().find(|it| it.skill == skill.0);
        let own = own.map(|it| (it.trained, it.trained.saturating_add(it.specialized)));
        let usual = self.tables.skills.skills.get(&skill.0).map(|it| (it.trained_cost, it.specialized_cost));
        let (trained, specialised) = own.or(usual).unwrap_or_default();
        match training {
            Training::TRAINED => trained.into(),
            Training::SPECIALISED => specialised.into(),
            _ => 0,
        }
    }

    pub fn training(self, skill: Skill) -> Training {
        let least = if self.cost(skill, Training::TRAINED) == 0 { Training::TRAINED } else { Training::UNTRAINED };
        self.design.skills.get(&skill).map_or(least, |&chosen| chosen.clamp(least, Training::SPECIALISED))
    }

    pub fn credits_left(self) -> i64 {
        let spent: i64 = self.skills().map(|skill| self.cost(skill, self.training(skill))).sum();
        i64::from(self.heritage.skill_credits) - spent
    }

    /// What a stat will start at, before any gift of the heritage.
    pub fn value(self, stat: Stat) -> u32 {
        let attribute = |wanted: u32| {
            Stat::ATTRIBUTES.iter().position(|it| it.0 == wanted).map_or(0, |place| self.design.attributes[place])
        };
        let (training, bonus) = match stat {
            Stat::Attribute(wanted) => return attribute(wanted.0),
            Stat::Vital(_) => (Training::TRAINED, 0),
            Stat::Skill(skill) => match self.training(skill) {
                Training::SPECIALISED => (Training::SPECIALISED, 10),
                Training::TRAINED => (Training::TRAINED, 5),
                training => (training, 0),
            },
        };
        stat.formula(self.tables, training).map_or(0, |formula| formula.apply(attribute)).saturating_add(bonus)
    }

    /// Why the server would refuse it. To a choice that its files lack, ACE does not even answer.
    pub fn check(self) -> Outcome {
        let design = self.design;
        let (points, credits) = (self.points_left(), self.credits_left());
        if design.template >= self.heritage.templates.len() || self.towns().iter().all(|(it, _)| *it != design.town) {
            Err("The game files do not offer that template or town to this heritage.".into())
        } else if !design.attributes.iter().all(|value| ATTRIBUTE_RANGE.contains(value)) {
            Err("Each attribute must be from 10 to 100.".into())
        } else if points < 0 {
            Err(format!("The attributes take {} points too many.", -points).into())
        } else if credits < 0 {
            Err(format!("The skills take {} credits too many.", -credits).into())
        } else {
            check_name(&self.name())
        }
    }

    fn name(self) -> String {
        self.design.name.split_whitespace().collect::<Vec<_>>().join(" ")
    }

    pub(super) fn request(self) -> Outcome<NewCharacter> {
        self.check()?;
        let Design { heritage, gender, template, town, attributes, .. } = *self.design;
        let mut skills = vec![Training::INACTIVE; SKILL_COUNT as usize];
        self.skills().for_each(|skill| skills[skill.0 as usize] = self.training(skill));
        Ok(NewCharacter {
            heritage,
            gender,
            looks: self.looks(),
            template: template as u32,
            attributes,
            skills: skills.into(),
            start_area: town,
            ..NewCharacter::named(&self.name())
        })
    }
}

/// ACE takes any name, but one with a comma or a leading `+` could never be sent a tell.
fn check_name(name: &str) -> Outcome {
    let is_allowed = |letter: char| letter.is_alphabetic() || " '-".contains(letter);
    if name.is_empty() {
        Err("Give the character a name.".into())
    } else if name.chars().count() > MAX_NAME {
        Err(format!("A name can have {MAX_NAME} letters at most.").into())
    } else if !name.starts_with(char::is_alphabetic) || !name.chars().all(is_allowed) {
        Err("A name starts with a letter, and has only letters, spaces, hyphens and apostrophes.".into())
    } else if !name.is_ascii() {
        Err(sentence(PLAIN_LETTERS).into())
    } else {
        Ok(())
    }
}

fn towns(heritage: &Heritage) -> impl Iterator<Item = u32> {
    heritage.primary_start_areas.iter().chain(&heritage.secondary_start_areas).copied()
}
