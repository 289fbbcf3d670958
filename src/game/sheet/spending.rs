//! Spending experience and skill credits. The server ignores a request that does not add up, so each is checked here.

use serde::Serialize;

use super::names::maximum_of;
use super::{Figures, Skill, Stat, Training, Wait};
use crate::game::{Outbox, Outcome, number};
use crate::protocol::{ChatMessage, PlayerAction};

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
pub struct Price {
    /// Fewer than were asked for, if that reaches the top.
    pub ranks: u32,
    pub experience: u32,
}

impl Figures<'_> {
    /// `None` for a stat at its top, or a skill that is not trained.
    pub fn price(self, stat: Stat, ranks: u32) -> Option<Price> {
        let (sheet, tables) = (self.sheet, &self.tables.experience);
        let (totals, rank, spent) = match stat {
            Stat::Attribute(attribute) => {
                sheet.attributes.get(&attribute).map(|it| (&tables.attributes, it.ranks, it.experience))?
            }
            Stat::Vital(vital) => {
                sheet.vitals.get(&maximum_of(vital)).map(|it| (&tables.vitals, it.level.ranks, it.level.experience))?
            }
            Stat::Skill(skill) => {
                let level = sheet.skills.get(&skill).filter(|it| it.training >= Training::TRAINED)?;
                let specialised = level.training == Training::SPECIALISED;
                let totals = if specialised { &tables.specialized_skills } else { &tables.trained_skills };
                (totals, level.ranks.into(), level.experience)
            }
        };
        let ahead = totals.get(rank as usize + 1..)?;
        let ranks = ahead.len().min(ranks as usize);
        Some(Price { ranks: ranks as u32, experience: ahead[..ranks].last()?.saturating_sub(spent) })
    }

    /// In skill credits. `None` for a skill that is trained already, or that the files lack.
    pub fn training_cost(self, skill: Skill) -> Option<u32> {
        let listed = self.tables.skills.skills.get(&skill.0)?;
        listed.trained_cost.try_into().ok().filter(|_| self.sheet.training(skill) < Training::TRAINED)
    }

    pub(super) fn raising(self, stat: Stat, ranks: u32) -> Outcome<PlayerAction> {
        let name = stat.name(self.tables);
        if matches!(stat, Stat::Skill(skill) if self.sheet.training(skill) < Training::TRAINED) {
            return Err(format!("{name} must be trained before it can be raised.").into());
        }
        let experience = self.price(stat, ranks).ok_or_else(|| format!("{name} can go no higher."))?.experience;
        let unspent = self.sheet.unspent_experience();
        if u64::from(experience) > unspent {
            let (price, unspent) = (number(experience), number(unspent));
            return Err(format!("Raising {name} takes {price} experience, and you have {unspent}.").into());
        }
        Ok(match stat {
            Stat::Attribute(attribute) => PlayerAction::RaiseAttribute { attribute, experience },
            Stat::Vital(vital) => PlayerAction::RaiseVital { vital: maximum_of(vital), experience },
            Stat::Skill(skill) => PlayerAction::RaiseSkill { skill, experience },
        })
    }

    pub(super) fn training(self, skill: Skill) -> Outcome<PlayerAction> {
        let (name, held) = (Stat::Skill(skill).name(self.tables), self.sheet.skill_credits());
        let why =
            if self.sheet.training(skill) < Training::TRAINED { "cannot be trained" } else { "is trained already" };
        let credits = self.training_cost(skill).ok_or_else(|| format!("{name} {why}."))?;
        if credits > held {
            return Err(format!("Training {name} takes {credits} skill credits, and you have {held}.").into());
        }
        Ok(PlayerAction::TrainSkill { skill, credits })
    }
}

pub(super) fn spend(action: PlayerAction, outbox: &mut Outbox) -> Outcome {
    if outbox.awaits(Wait::Spend).is_some() {
        return Err("The server has not yet answered the last one.".into());
    }
    outbox.ask(action, Wait::Spend, None);
    Ok(())
}

/// ACE refuses only in words.
pub(super) fn hear_refusal(message: &ChatMessage, outbox: &mut Outbox) {
    if let ChatMessage::SystemChat { text, .. } = message
        && ["Your attempt to raise ", "Failed to train "].iter().any(|start| text.starts_with(start))
    {
        outbox.answered(Wait::Spend);
    }
}
