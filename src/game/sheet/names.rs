//! The words for stats, heritages and titles, and which of them a player means.

use std::borrow::Cow;

use serde::{Deserialize, Serialize};

use super::{Attribute, Skill, Vital};
use crate::game::{Outcome, Tables};

/// Something that experience can raise.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Stat {
    Attribute(Attribute),
    Vital(Vital),
    Skill(Skill),
}

impl Stat {
    /// In the order that players know, which is not that of their numbers.
    pub const ATTRIBUTES: [Attribute; 6] = [
        Attribute::STRENGTH,
        Attribute::ENDURANCE,
        Attribute::COORDINATION,
        Attribute::QUICKNESS,
        Attribute::FOCUS,
        Attribute::SELF,
    ];

    pub const VITALS: [Vital; 3] = [Vital::MAX_HEALTH, Vital::MAX_STAMINA, Vital::MAX_MANA];

    pub fn attributes_and_vitals() -> impl Iterator<Item = Self> {
        Self::ATTRIBUTES.map(Self::Attribute).into_iter().chain(Self::VITALS.map(Self::Vital))
    }

    pub fn name(self, tables: &Tables) -> Cow<'_, str> {
        let (known, kind, number) = match self {
            Self::Attribute(Attribute(number)) => {
                let names = ["Strength", "Endurance", "Quickness", "Coordination", "Focus", "Self"];
                (nth(&names, number), "Attribute", number)
            }
            Self::Vital(Vital(number)) => (nth(&["Health", "Stamina", "Mana"], number.div_ceil(2)), "Vital", number),
            Self::Skill(Skill(number)) => {
                let listed = tables.skills.skills.get(&number).map(|skill| &*skill.name);
                (listed.or(retired_skill(number)), "Skill", number)
            }
        };
        or_numbered(known, kind, number)
    }
}

/// A vital has one number for its maximum, and the next for its current value.
pub(super) fn maximum_of(vital: Vital) -> Vital {
    Vital(vital.0.saturating_sub(1) | 1)
}

/// The files no longer list these, but old items still ask for them.
fn retired_skill(number: u32) -> Option<&'static str> {
    match number {
        ..8 => nth(&["Axe", "Bow", "Crossbow", "Dagger", "Mace"], number),
        8.. => nth(&["Sling", "Spear", "Staff", "Sword", "Thrown Weapons", "Unarmed Combat"], number - 7),
    }
}

pub fn heritage_name(tables: &Tables, heritage: u32) -> Cow<'_, str> {
    or_numbered(tables.creation.heritages.get(&heritage).map(|it| &*it.name), "Heritage", heritage)
}

pub fn gender_name(gender: u32) -> &'static str {
    nth(&["Male", "Female"], gender).unwrap_or("")
}

pub fn title_name(tables: &Tables, title: u32) -> Cow<'_, str> {
    or_numbered(tables.title_keys.names.get(&title).and_then(|key| tables.titles.text(key)), "Title", title)
}

/// Counting from 1.
fn nth(names: &[&'static str], number: u32) -> Option<&'static str> {
    names.get((number as usize).checked_sub(1)?).copied()
}

/// Servers add things that the files lack.
pub(super) fn or_numbered<'a>(name: Option<&'a str>, kind: &str, number: u32) -> Cow<'a, str> {
    name.filter(|name| !name.is_empty()).map_or_else(|| format!("{kind} {number}").into(), Cow::from)
}

/// The one whose name is `text`, or else the only one whose name holds it. Letter case and punctuation do not count.
pub(in crate::game) fn choose<T, N: AsRef<str>>(
    kind: &str,
    text: &str,
    choices: impl IntoIterator<Item = (T, N)>,
) -> Outcome<T> {
    let plain = |name: &str| name.to_lowercase().replace(|letter: char| !letter.is_alphanumeric(), "");
    let wanted = plain(text);
    if wanted.is_empty() {
        return Err(format!("Say which {kind}.").into());
    }
    let mut found: Vec<_> = choices.into_iter().filter(|(_, name)| plain(name.as_ref()).contains(&wanted)).collect();
    match (found.iter().position(|(_, name)| plain(name.as_ref()) == wanted), &found[..]) {
        (None, []) => Err(format!("There is no {kind} named \"{text}\".").into()),
        (None, [(_, one), (_, other), ..]) => {
            Err(format!("Do you mean {} or {}? Give more of the name.", one.as_ref(), other.as_ref()).into())
        }
        (exact, _) => Ok(found.swap_remove(exact.unwrap_or(0)).0),
    }
}
