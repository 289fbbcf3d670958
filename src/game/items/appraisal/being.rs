//! The appraisal of a creature or a player.

use super::{Draft, change, out_of};
use crate::game::items::words;
use crate::game::sheet::{Stat, gender_name, heritage_name, title_name};
use crate::game::{duration, number};
use crate::protocol::{Attribute, CreatureProfile, ObjectFlags};

const RATINGS: &[(u32, &str)] = &[
    (307, "Damage"),
    (308, "Damage resistance"),
    (313, "Critical"),
    (315, "Critical resistance"),
    (314, "Critical damage"),
    (316, "Critical damage resistance"),
    (323, "Healing boost"),
    (331, "Nether resistance"),
    (350, "Damage over time resistance"),
    (351, "Life resistance"),
    (379, "Vitality"),
    (381, "PK damage"),
    (382, "PK damage resistance"),
    (386, "Overpower"),
    (387, "Overpower resistance"),
];

const BODY_PARTS: [&str; 9] =
    ["Head", "Chest", "Abdomen", "Upper arms", "Lower arms", "Hands", "Upper legs", "Lower legs", "Feet"];

/// ACE adds this to the level of a part whose armour takes no enchantments.
const UNENCHANTABLE: u32 = 9999;

pub(super) fn describe(draft: &mut Draft, profile: &CreatureProfile) {
    identity(draft);
    body(draft, profile);
    draft.heading = "Armour";
    for (part, level) in BODY_PARTS.into_iter().zip(draft.appraisal.armour_levels.into_iter().flatten()) {
        let fixed = level.checked_sub(UNENCHANTABLE).map(|level| format!("{level} (unenchantable)"));
        draft.add(part, (level > 0).then(|| fixed.unwrap_or(level.to_string())));
    }
    draft.heading = "Ratings";
    draft.add_ints(RATINGS);
    company(draft);
    draft.heading = "History";
    draft.add_texts(&[(43, "Arrived")]);
    draft.add("Time played", draft.int(125).map(|seconds| duration(seconds.into())));
    draft.add_ints(&[(43, "Deaths"), (262, "Titles"), (390, "Enlightenment"), (181, "Chess rank"), (192, "Fishing")]);
    draft.heading = "";
    draft.add("", draft.text(16).or(draft.text(15)));
}

fn identity(draft: &mut Draft) {
    let (tables, flags) = (draft.tables, draft.weenie.flags);
    draft.add_ints(&[(25, "Level")]);
    match draft.code(188) {
        Some(heritage) => {
            let gender = gender_name(draft.code(113).unwrap_or(0));
            draft.add("Kind", Some(format!("{gender} {}", heritage_name(tables, heritage)).trim()));
        }
        None => draft.add("Kind", draft.code(2).map(|kind| words::CREATURES.name(kind))),
    }
    draft.add("Title", draft.code(261).map(|title| title_name(tables, title)).or(draft.text(5).map(Into::into)));
    let status = match () {
        _ if flags.contains(ObjectFlags::PLAYER_KILLER) => "Player killer",
        _ if flags.contains(ObjectFlags::PK_LITE) => "Player killer lite",
        _ => "Not a player killer",
    };
    draft.add("Status", flags.contains(ObjectFlags::PLAYER).then_some(status));
}

/// The highlights have a bit for each attribute, and then one for each vital.
fn body(draft: &mut Draft, profile: &CreatureProfile) {
    let changed = |index: u32| change(profile.highlights, 1 << index);
    let Some(details) = profile.details else {
        let share = (u64::from(profile.health) * 100).checked_div(profile.max_health.into());
        return draft.add("Health", share.map(|percent| format!("{percent}%")));
    };
    draft.add_changed("Health", Some(out_of(profile.health, profile.max_health)), changed(6));
    draft.add_changed("Stamina", Some(out_of(details.stamina, details.max_stamina)), changed(7));
    draft.add_changed("Mana", Some(out_of(details.mana, details.max_mana)), changed(8));
    draft.heading = "Attributes";
    for attribute @ Attribute(id) in Stat::ATTRIBUTES {
        let value = number(details.attributes[id as usize - 1]);
        draft.add_changed(Stat::Attribute(attribute).name(draft.tables), Some(value), changed(id - 1));
    }
}

fn company(draft: &mut Draft) {
    draft.heading = "Company";
    draft.add_texts(&[(10, "Fellowship"), (47, "Allegiance"), (21, "Monarch"), (35, "Patron")]);
    draft.add("Allegiance rank", draft.code(30));
    draft.add_ints(&[(35, "Followers")]);
    let societies = draft.code(281).unwrap_or(0);
    for index in (0..3).filter(|index| societies >> index & 1 != 0) {
        let rank = match draft.int(287 + index).unwrap_or(0) {
            ..=100 => "Initiate",
            101..=300 => "Adept",
            301..=600 => "Knight",
            601..=1000 => "Lord",
            1001.. => "Master",
        };
        draft.add(words::SOCIETIES.name(index + 1), Some(rank));
    }
}
