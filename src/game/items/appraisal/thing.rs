//! The appraisal of anything that is not alive.

use super::{Draft, gear, out_of, rounded};
use crate::game::items::words;
use crate::game::sheet::Stat;
use crate::game::{duration, magic, number};
use crate::protocol::{Int64Property, ObjectFlags, Vital};

/// It marks a spell that was cast on the thing, and is not its own.
const CAST_ON: u32 = 0x8000_0000;

pub(super) fn describe(draft: &mut Draft) {
    making(draft);
    traits(draft);
    gear::describe(draft);
    uses(draft);
    magic(draft);
    draft.heading = "Passage";
    draft.add_texts(&[(38, "Leads to")]);
    draft.add("Limits", draft.code(111).map(|limits| words::PORTAL_LIMITS.list(limits)));
    gear::requirements(draft);
    draft.heading = "";
    draft.add("", draft.text(16).or(draft.text(15)));
    draft.add("", draft.text(14));
}

fn making(draft: &mut Draft) {
    draft.add_ints(&[(19, "Value"), (5, "Burden")]);
    draft.add("Material", draft.code(131).map(|material| words::MATERIALS.name(material)));
    // A bag of salvage holds the sum over the items that went into it.
    let workmanship = draft.code(105).map(|sum| match draft.code(170) {
        Some(items) => format!("{:.2}, from {items} items", f64::from(sum) / f64::from(items)),
        None => format!("{sum} ({})", words::WORKMANSHIP.name(sum)),
    });
    draft.add("Workmanship", workmanship);
    let gems = draft.code(177).zip(draft.code(178));
    draft.add("Set with", gems.map(|(count, gem)| format!("{count} {}", words::MATERIALS.name(gem))));
    draft.add_ints(&[(171, "Times tinkered"), (17, "Rare number")]);
    draft.add_texts(&[(25, "Made by"), (39, "Last tinkered by"), (40, "Imbued by"), (52, "Plating")]);
    draft.add("Set", draft.code(265).map(words::equipment_set));
    growth(draft);
    draft.add("Lasts for", draft.int(268).map(|seconds| duration(seconds.into())));
}

/// Cloaks and aetheria gain levels.
fn growth(draft: &mut Draft) {
    let experience = |key| Some(*draft.appraisal.int64s.as_ref()?.get(Int64Property(key))?);
    let (Some(most), Some(base @ 1..)) = (draft.code(319), experience(5)) else { return };
    let earned = experience(4).unwrap_or(0).max(0);
    let steps = earned / base;
    let level = match draft.code(320) {
        Some(1) => steps,
        Some(3) => (steps - 1).max(steps.min(1)),
        // Each level costs twice what the one before did.
        _ => steps.saturating_add(1).ilog2().into(),
    };
    draft.add("Item level", Some(out_of(level.min(most.into()), most)));
    draft.add("Item experience", Some(number(earned)));
}

fn traits(draft: &mut Draft) {
    let is = |key| draft.truth(key) == Some(true);
    let traits = [
        (draft.code(114).is_some(), "Attuned"),
        (draft.int(33).is_some_and(|bond| bond > 0), "Bonded"),
        (draft.int(33) == Some(-1), "Dropped on death"),
        (draft.int(33) == Some(-2), "Destroyed on death"),
        (is(91), "Retained"),
        (draft.truth(69) == Some(false), "Cannot be sold"),
        (draft.code(279).is_some(), "Unique"),
        (draft.int(36).is_some_and(|resistance| resistance >= 9999), "Unenchantable"),
        (is(99), "Ivoryable"),
        (is(100), "Dyeable"),
        (is(130), "Left-handed"),
        (is(85), "Only its owner can wield it"),
        (is(94), "Only its owner can activate it"),
        (is(108), "Shares the timer of rares"),
    ];
    let held: Vec<_> = traits.into_iter().filter_map(|(holds, name)| holds.then_some(name)).collect();
    draft.add("Properties", Some(held.join(", ")));
}

fn uses(draft: &mut Draft) {
    let weenie = draft.weenie;
    draft.heading = "Use";
    if weenie.flags.contains(ObjectFlags::HEALER) {
        draft.add("Healing skill", draft.int(90).map(|boost| format!("{boost:+}")));
        draft.add("Restores", draft.float(100).map(|share| format!("{}%", rounded(share * 100.0))));
    } else if let Some((vital, boost)) = draft.code(89).zip(draft.int(90)) {
        let vital = Stat::Vital(Vital(vital)).name(draft.tables);
        draft.add(if boost < 0 { "Drains" } else { "Restores" }, Some(format!("{} {vital}", boost.unsigned_abs())));
    }
    let left = draft.int(92).or(weenie.structure.map(i32::from)).zip(draft.int(91));
    let unlimited = (draft.truth(63) == Some(true)).then(|| "Unlimited".into());
    let label = if weenie.material.is_some() { "Units" } else { "Uses left" };
    draft.add(label, unlimited.or(left.map(|(left, most)| out_of(left, most))));
    draft.add("Cooldown", draft.float(167).map(duration));
    draft.add("Efficiency", draft.float(87).map(|share| format!("{}%", rounded(share * 100.0))));
    draft.add("Chance to break", draft.float(137).map(|chance| format!("{}%", rounded(chance * 100.0))));
    draft.add("Holds", weenie.item_capacity.filter(|&items| items > 0).map(|items| format!("{items} items")));
    draft.add("Pages written", draft.int(174).zip(draft.int(175)).map(|(pages, most)| out_of(pages, most)));
    draft.add("Lock", draft.truth(3).map(|locked| if locked { "Locked" } else { "Unlocked" }));
    draft.add_ints(&[(38, "Lock difficulty"), (193, "Keys")]);
    draft.add("Chance to pick", draft.int(173).map(|percent| format!("{percent}%")));
    let cost = draft.appraisal.int64s.as_ref().and_then(|table| table.get(Int64Property(3)));
    draft.add("Experience cost", cost.copied().map(number));
}

fn magic(draft: &mut Draft) {
    draft.heading = "Magic";
    let mana = draft.int(107).map(|mana| draft.int(108).map_or(number(mana), |most| out_of(mana, most)));
    draft.add("Mana", mana);
    let rate = draft.float(5).filter(|&rate| rate != 0.0);
    draft.add("Mana drain", rate.map(|rate| format!("1 every {:.0} s", rate.abs().recip())));
    draft.add_ints(&[(117, "Mana per use"), (106, "Spellcraft")]);
    draft.add("When struck", (draft.code(352) == Some(2)).then_some("May absorb 200 damage"));
    for (heading, mark) in [("Spells", 0), ("Enchantments", CAST_ON)] {
        draft.heading = heading;
        for spell in draft.appraisal.spells.iter().flatten().filter(|&spell| spell & CAST_ON == mark) {
            let spell = magic::SpellId(spell & !CAST_ON);
            let name = magic::name(draft.tables, spell);
            match spell.look_up(draft.tables).map(|spell| &*spell.description).filter(|text| !text.is_empty()) {
                Some(description) => draft.add("", Some(format!("{name}: {description}"))),
                None => draft.add("", Some(name)),
            }
        }
    }
}
