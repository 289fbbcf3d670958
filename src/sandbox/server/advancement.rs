//! Earning and spending experience, and the settings that are kept with a character.

use super::realm::{Realm, UNCOUNTED};
use super::sheet::{REPEATS_ATTACKS, Sheet, VITALS, greatest};
use super::signs::{LEVEL_UP, Sound};
use crate::codec::ObjectId;
use crate::dat::ExperienceTable;
use crate::protocol::{ChatKind, PlayerAction, PlayerEvent, PropertyMessage, Skill, Training};

/// The number of the option that `REPEATS_ATTACKS` holds.
const REPEAT_OPTION: u32 = 0;
const SHORTCUTS: u32 = 18;

impl Realm {
    pub fn handle_player(&mut self, id: ObjectId, action: PlayerAction) {
        let sheet = self.sheet(id);
        match action {
            PlayerAction::PingRequest => self.notify(id, PlayerEvent::PingResponse),
            PlayerAction::RaiseAttribute { experience, .. }
            | PlayerAction::RaiseVital { experience, .. }
            | PlayerAction::RaiseSkill { experience, .. } => self.raise(id, &action, experience),
            PlayerAction::TrainSkill { skill, credits } => self.train(id, skill, credits),
            PlayerAction::AddShortcut(shortcut) if shortcut.index < SHORTCUTS => {
                let shortcuts = &mut sheet.options.shortcuts.get_or_insert_default().0;
                shortcuts.retain(|kept| kept.index != shortcut.index);
                shortcuts.push(shortcut);
            }
            PlayerAction::RemoveShortcut { index } => {
                sheet.options.shortcuts.get_or_insert_default().0.retain(|kept| kept.index != index);
            }
            PlayerAction::SetSingleCharacterOption { option: REPEAT_OPTION, on } => {
                sheet.options.switches = sheet.options.switches & !REPEATS_ATTACKS | (REPEATS_ATTACKS * u32::from(on));
            }
            PlayerAction::SetSingleCharacterOption { .. } | PlayerAction::SetCharacterOptions(_) => {}
            PlayerAction::Suicide if !sheet.is_dead() => self.die(id, "You give up your life.".into()),
            _ => self.decline(id),
        }
    }

    pub fn earn(&mut self, id: ObjectId, experience: u64) {
        let sheet = self.sheet(id);
        let before = sheet.level();
        sheet.experience += experience;
        sheet.unspent += experience;
        let level = sheet.level();
        self.tell_experience(id);
        if level > before {
            let credits: u32 = self.rules.experience.skill_credits[before + 1..=level].iter().sum();
            let sheet = self.sheet(id);
            sheet.credits += credits;
            let ([new_level, ..], credits) = (sheet.identity(), sheet.credit_count());
            self.tell_ints(id, [new_level, credits]);
            self.effect(id, LEVEL_UP);
            self.inform(id, ChatKind::ADVANCEMENT, format!("You are now level {level}!"));
            if !self.sheets[&id].is_dead() {
                VITALS.into_iter().for_each(|vital| _ = self.adjust(id, vital, i32::MAX));
            }
        }
    }

    fn tell_experience(&mut self, id: ObjectId) {
        for (key, value) in self.sheets[&id].experience_totals() {
            self.tell(id, PropertyMessage::PrivateUpdateInt64 { sequence: UNCOUNTED, key, value });
        }
    }

    fn raise(&mut self, id: ObjectId, action: &PlayerAction, experience: u32) {
        let rules = self.rules.clone();
        let sheet = self.sheet(id);
        let affordable = u64::from(experience) <= sheet.unspent;
        let Some(update) = affordable.then(|| spend(sheet, &rules.experience, action)).flatten() else {
            return self.inform(id, ChatKind::BROADCAST, "Your attempt to raise it has failed.");
        };
        sheet.unspent -= u64::from(experience);
        self.tell_experience(id);
        self.tell(id, update);
        self.sound(id, Sound::Raise);
    }

    fn train(&mut self, id: ObjectId, key: Skill, credits: u32) {
        let cost = self.rules.skills.skills.get(&key.0).map(|skill| skill.trained_cost.cast_unsigned());
        let sheet = self.sheet(id);
        let pays = cost == Some(credits) && credits <= sheet.credits;
        let Some(level) = sheet.skills.get_mut(&key).filter(|level| pays && level.training == Training::UNTRAINED)
        else {
            return self.inform(id, ChatKind::ADVANCEMENT, "Failed to train that skill!");
        };
        level.training = Training::TRAINED;
        let value = *level;
        sheet.credits -= credits;
        let credits = sheet.credit_count();
        self.tell(id, PropertyMessage::PrivateUpdateSkill { sequence: UNCOUNTED, key, value });
        self.tell_ints(id, [credits]);
    }
}

/// Gives the message that tells of the new level, or `None` if it cannot be raised by so much.
fn spend(sheet: &mut Sheet, costs: &ExperienceTable, action: &PlayerAction) -> Option<PropertyMessage> {
    let sequence = UNCOUNTED;
    match *action {
        PlayerAction::RaiseAttribute { attribute: key, experience } => {
            let level = sheet.attributes.get_mut(&key)?;
            level.ranks = invest(&mut level.experience, experience, &costs.attributes)?;
            Some(PropertyMessage::PrivateUpdateAttribute { sequence, key, value: *level })
        }
        PlayerAction::RaiseVital { vital: key, experience } => {
            let (_, vital) = sheet.vitals.iter_mut().find(|(vital, _)| greatest(**vital) == key)?;
            vital.level.ranks = invest(&mut vital.level.experience, experience, &costs.vitals)?;
            Some(PropertyMessage::PrivateUpdateVital { sequence, key, value: *vital })
        }
        PlayerAction::RaiseSkill { skill: key, experience } => {
            let level = sheet.skills.get_mut(&key)?;
            let costs = match level.training {
                Training::TRAINED => &costs.trained_skills,
                Training::SPECIALISED => &costs.specialized_skills,
                _ => return None,
            };
            level.ranks = invest(&mut level.experience, experience, costs)? as u16;
            Some(PropertyMessage::PrivateUpdateSkill { sequence, key, value: *level })
        }
        _ => None,
    }
}

/// Gives the ranks that the new total buys.
fn invest(spent: &mut u32, more: u32, totals: &[u32]) -> Option<u32> {
    *spent = spent.checked_add(more).filter(|total| Some(total) <= totals.last())?;
    Some(totals.partition_point(|total| *total <= *spent) as u32 - 1)
}
