//! The appraisal of weapons and armour, and what it takes to use them.

use super::{Draft, bonus, change, rounded};
use crate::game::items::words;
use crate::game::number;
use crate::game::sheet::{Stat, heritage_name};
use crate::protocol::{Attribute, DataIdProperty, Skill, Slots, Vital, WeaponProfile};

/// In the order sent, each with its bit among the highlights.
const PROTECTIONS: [(&str, u16); 8] = [
    ("Slashing", 0x2),
    ("Piercing", 0x4),
    ("Bludgeoning", 0x8),
    ("Cold", 0x10),
    ("Fire", 0x20),
    ("Acid", 0x40),
    ("Nether", 0),
    ("Lightning", 0x80),
];

const RATINGS: &[(u32, &str)] = &[
    (370, "Damage"),
    (371, "Damage resistance"),
    (372, "Critical"),
    (373, "Critical resistance"),
    (374, "Critical damage"),
    (375, "Critical damage resistance"),
    (376, "Healing boost"),
    (377, "Nether resistance"),
    (378, "Life resistance"),
    (379, "Vitality"),
    (383, "PK damage"),
    (384, "PK damage resistance"),
    (388, "Overpower"),
    (389, "Overpower resistance"),
];

/// The attack types that strike twice or three times.
const MULTI_STRIKE: u32 = 0x79E0;

pub(super) fn describe(draft: &mut Draft) {
    draft.heading = "Weapon";
    if let Some(weapon) = &draft.appraisal.weapon {
        blows(draft, weapon);
    }
    bonuses(draft);
    powers(draft);
    armour(draft);
    draft.heading = "Ratings";
    draft.add_ints(RATINGS);
}

fn blows(draft: &mut Draft, weapon: &WeaponProfile) {
    let (highlights, slots) = (draft.appraisal.weapon_highlights, draft.weenie.valid_slots.unwrap_or_default());
    let changed = |bit| change(highlights, bit);
    let ammunition = draft.weenie.ammunition_type.filter(|&kind| kind != 0).map(u32::from);
    let launcher = ammunition.is_some() && slots != Slots::AMMUNITION;
    draft.add("Kind", draft.code(353).map(|kind| words::WEAPONS.name(kind)));
    draft.add("Skill", (weapon.skill.0 != 0).then(|| Stat::Skill(weapon.skill).name(draft.tables)));
    if launcher {
        draft.add_changed("Damage bonus", (weapon.max_damage > 0).then_some(weapon.max_damage), changed(0x8));
    } else {
        let least = rounded(f64::from(weapon.max_damage) * (1.0 - weapon.variance));
        draft.add_changed("Damage", Some(format!("{least} to {}", weapon.max_damage)), changed(0x8).or(changed(0x10)));
    }
    draft.add("Damage type", Some(words::DAMAGE.list(weapon.damage_type.bits())));
    draft.add_changed("Damage modifier", bonus(weapon.damage_multiplier), changed(0x20));
    draft.add("Ammunition", ammunition.map(|kind| words::AMMUNITION.list(kind)));
    if slots != Slots::AMMUNITION {
        let pace = match weapon.speed {
            ..=10 => "very fast",
            11..=30 => "fast",
            31..=49 => "average",
            50..=79 => "slow",
            80.. => "very slow",
        };
        draft.add_changed("Speed", Some(format!("{} ({pace})", weapon.speed)), changed(0x4));
    }
    let launch = (slots == Slots::MISSILE_WEAPON).then(|| format!("{} m/s", rounded(weapon.launch_speed)));
    draft.add("Launch speed", launch);
    draft.add_changed("Attack", bonus(weapon.attack_multiplier), changed(0x1));
}

fn bonuses(draft: &mut Draft) {
    let (weapon, resistances) = (draft.appraisal.weapon_highlights, draft.appraisal.resistance_highlights);
    draft.add_changed("Melee defence", draft.float(29).and_then(bonus), change(weapon, 0x2));
    draft.add("Missile defence", draft.float(149).and_then(bonus));
    draft.add("Magic defence", draft.float(150).and_then(bonus));
    let conversion = draft.float(144).and_then(|share| bonus(1.0 + share));
    draft.add_changed("Mana conversion", conversion, change(resistances, 0x1000));
    draft.add("Elemental damage", draft.code(204).map(|points| format!("+{points}")));
    let element = words::DAMAGE.list(draft.code(45).unwrap_or(0));
    let spells = draft.float(152).and_then(bonus).map(|bonus| format!("{bonus} {element}"));
    draft.add_changed("Spell damage", spells, change(resistances, 0x2000));
}

fn powers(draft: &mut Draft) {
    let imbues = [179, 303, 304, 305, 306].into_iter().filter_map(|key| draft.code(key)).fold(0, |all, one| all | one);
    draft.add("Imbued with", Some(words::IMBUES.list(imbues)));
    draft.add("Slays", draft.code(166).map(|prey| words::CREATURES.name(prey)));
    draft.add("Cleaves", draft.code(292).map(|targets| format!("{targets} enemies")));
    draft.add("Cleaves resistance to", draft.float(157).and(draft.code(263)).map(|kind| words::DAMAGE.list(kind)));
    let powers = [(136, "Crushing Blow"), (147, "Biting Strike"), (155, "Armour Cleaving"), (159, "Magic Absorbing")];
    let powers = powers.into_iter().filter(|&(key, _)| draft.float(key).is_some()).map(|(_, name)| name);
    let multi_strike = draft.code(47).filter(|attacks| attacks & MULTI_STRIKE != 0).map(|_| "Multi-strike");
    draft.add("Powers", Some(powers.chain(multi_strike).collect::<Vec<_>>().join(", ")));
}

fn armour(draft: &mut Draft) {
    let highlights = draft.appraisal.armour_highlights;
    draft.heading = "Armour";
    draft.add_changed("Armour level", draft.int(28).map(number), change(highlights, 0x1));
    draft.add("Covers", draft.weenie.coverage.map(|coverage| words::COVERAGE.list(coverage)));
    let Some((level @ 1.., multipliers)) = draft.int(28).zip(draft.appraisal.protection) else { return };
    for ((damage, bit), multiplier) in PROTECTIONS.into_iter().zip(multipliers) {
        let text = format!("{:.0} (x{multiplier:.2})", level as f32 * multiplier);
        draft.add_changed(damage, Some(text), change(highlights, bit));
    }
}

pub(super) fn requirements(draft: &mut Draft) {
    let tables = draft.tables;
    let skill = |id| Stat::Skill(Skill(id)).name(tables);
    draft.heading = "Requires";
    for key in [158, 270, 273, 276] {
        let (subject, least) = (draft.code(key + 1).unwrap_or(0), draft.code(key + 2).unwrap_or(0));
        draft.add("To wield", draft.code(key).map(|kind| wield_requirement(draft, kind, subject, least)));
    }
    draft.add("To wield", draft.code(324).map(|heritage| heritage_name(tables, heritage)));
    draft.add("To activate", draft.code(109).map(|lore| format!("{} {lore}", skill(Skill::ARCANE_LORE.0))));
    let limits = [
        draft.code(176).map(Skill).map(Stat::Skill).zip(draft.code(115)),
        draft.code(257).map(Attribute).map(Stat::Attribute).zip(draft.code(258)),
        draft.code(259).map(Vital).map(Stat::Vital).zip(draft.code(260)),
    ];
    for limit in limits {
        draft.add("To activate", limit.map(|(stat, least)| format!("{} {least}", stat.name(tables))));
    }
    draft.add("To activate", draft.code(110).map(|rank| format!("Allegiance rank {rank}")));
    let speciality = draft.appraisal.data_ids.as_ref().and_then(|ids| ids.get(DataIdProperty(41)));
    draft.add("To activate", speciality.map(|id| format!("Specialised {}", skill(id.0))));
    let level = draft.code(367).map_or(String::new(), |least| format!(" {least}"));
    draft.add("To use", draft.code(366).map(|id| format!("{}{level}", skill(id))));
    draft.add("To use", draft.code(368).map(|id| format!("Specialised {}", skill(id))));
    draft.add("To use", draft.code(369).map(|least| format!("Level {least}")));
    draft.add("Lowest level", draft.code(86));
    draft.add("Highest level", draft.code(87));
}

fn wield_requirement(draft: &Draft, kind: u32, subject: u32, least: u32) -> String {
    let tables = draft.tables;
    let base = if kind.is_multiple_of(2) { "Base " } else { "" };
    match kind {
        1 | 2 => format!("{base}{} {least}", Stat::Skill(Skill(subject)).name(tables)),
        3 | 4 => format!("{base}{} {least}", Stat::Attribute(Attribute(subject)).name(tables)),
        5 | 6 => format!("{base}{} {least}", Stat::Vital(Vital(subject)).name(tables)),
        7 => format!("Level {least}"),
        8 => format!("{} {}", words::TRAINING.name(least), Stat::Skill(Skill(subject)).name(tables)),
        9 if (287..=289).contains(&subject) => format!("{} standing {least}", words::SOCIETIES.name(subject - 286)),
        11 => words::CREATURES.name(least).into(),
        12 => heritage_name(tables, least).into(),
        _ => format!("Property {subject} at {least}"),
    }
}
