//! The spells in force on the player, how they stack, and how long they have left.

use std::borrow::Cow;
use std::cmp::Ordering;
use std::collections::BTreeSet;

use bitflags::bitflags;

use super::{Event, Sheet};
use crate::game::magic::{self, SpellId};
use crate::game::{Line, Outbox, Tables, chat::Topic};
use crate::protocol::{self, Enchantment, LayeredSpell, MagicEvent};

const VITAE: u16 = 666;

/// An item's cooldown is sent as a spell with this added to its number.
const COOLDOWN: u16 = 0x8000;

/// Far more than any character has. Further ones are ignored.
const MAX_ENCHANTMENTS: usize = 2048;

bitflags! {
    /// What an enchantment changes, and how.
    #[derive(Clone, Copy)]
    pub(super) struct Kind: u32 {
        const ATTRIBUTE = 0x1;
        const VITAL = 0x2;
        const SKILL = 0x10;
        const ONE = 0x1000;
        const ALL = 0x2000;
        const MULTIPLIES = 0x4000;
        const ADDS = 0x8000;
        const ATTACK_SKILLS = 0x1_0000;
        const DEFENCE_SKILLS = 0x2_0000;
        const BENEFICIAL = 0x200_0000;
    }
}

/// In seconds.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Countdown {
    pub left: f64,
    pub whole: f64,
}

impl Countdown {
    /// 1 when it has just begun, and 0 when it is over.
    pub fn share(self) -> f32 {
        if self.left > 0.0 { (self.left / self.whole).min(1.0) as f32 } else { 0.0 }
    }
}

/// An enchantment, as the player sees it.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Effect {
    pub spell: u32,
    pub beneficial: bool,
    /// A stronger one of its category is in force, so it does nothing for now.
    pub surpassed: bool,
    /// `None` for one that lasts as long as its item is worn.
    pub time: Option<Countdown>,
}

impl Effect {
    pub fn name<'a>(&self, tables: &'a Tables) -> Cow<'a, str> {
        spell_name(tables, self.spell)
    }
}

fn spell_name(tables: &Tables, spell: u32) -> Cow<'_, str> {
    magic::name(tables, SpellId(spell))
}

/// Each has its `start` on the sheet's clock.
#[derive(Default)]
pub(super) struct Enchantments {
    /// By category, and in each the one that counts comes first.
    spells: Vec<Enchantment>,
    cooldowns: Vec<Enchantment>,
    vitae: Option<f32>,
}

impl Enchantments {
    pub fn of(sent: Option<&protocol::Enchantments>, now: f64) -> Self {
        let mut all = Self::default();
        if let Some(protocol::Enchantments { multiplying, adding, cooldowns, vitae }) = sent {
            let listed = [multiplying, adding, cooldowns].into_iter().flatten().flatten();
            listed.chain(vitae).for_each(|enchantment| all.add(enchantment, now));
        }
        all
    }

    pub fn hear(&mut self, event: &MagicEvent, now: f64, tables: &Tables, outbox: &mut Outbox) {
        use {MagicEvent as M, std::slice::from_ref};
        let (added, removed, expired): (&[_], &[_], _) = match event {
            M::MagicUpdateEnchantment(one) => (from_ref(one), &[], false),
            M::MagicUpdateMultipleEnchantments { enchantments } => (enchantments, &[], false),
            M::MagicRemoveEnchantment { spell } => (&[], from_ref(spell), true),
            M::MagicRemoveMultipleEnchantments { spells } => (&[], spells, true),
            M::MagicDispelEnchantment { spell } => (&[], from_ref(spell), false),
            M::MagicDispelMultipleEnchantments { spells } => (&[], spells, false),
            M::MagicPurgeEnchantments => (&[], &self.purged(|_| false), false),
            M::MagicPurgeBadEnchantments => (&[], &self.purged(is_beneficial), false),
            M::MagicRemoveSpell { .. } | M::MagicUpdateSpell { .. } => return,
        };
        for enchantment in added {
            self.add(enchantment, now);
            if enchantment.spell.id < COOLDOWN {
                let (spell, seconds) = (enchantment.spell.id.into(), countdown(enchantment, 0.0).map(|time| time.left));
                outbox.emit(Event::Enchanted { spell, name: spell_name(tables, spell).into(), seconds });
            }
        }
        for &layer in removed {
            if self.remove(layer) && layer.id < COOLDOWN {
                let name = spell_name(tables, layer.id.into());
                outbox.show(expired.then(|| Line::about(Topic::Magic, format_args!("{name} has expired."))));
                outbox.emit(Event::Disenchanted { spell: layer.id.into(), name: name.into() });
            }
        }
    }

    fn add(&mut self, sent: &Enchantment, now: f64) {
        if sent.spell.id == VITAE {
            return self.vitae = Some(sent.amount);
        }
        self.remove(sent.spell);
        let new = Enchantment { start: now + sent.start, ..*sent };
        let list = if new.spell.id < COOLDOWN { &mut self.spells } else { &mut self.cooldowns };
        if list.len() < MAX_ENCHANTMENTS {
            list.insert(list.partition_point(|old| precedence(old, &new).is_lt()), new);
        }
    }

    /// Returns whether there was one. The server gives vitae one layer when it expires, and another when dispelled.
    fn remove(&mut self, spell: LayeredSpell) -> bool {
        let list = match spell.id {
            VITAE => return self.vitae.take().is_some(),
            ..COOLDOWN => &mut self.spells,
            COOLDOWN.. => &mut self.cooldowns,
        };
        list.iter().position(|it| it.spell == spell).map(|index| list.remove(index)).is_some()
    }

    /// What death takes. The server spares worn items' spells, and with them every other casting of the same spell.
    fn purged(&self, spared: fn(&Enchantment) -> bool) -> Vec<LayeredSpell> {
        let stays = |it: &&Enchantment| it.duration < 0.0 || spared(it);
        let staying: BTreeSet<_> = self.spells.iter().filter(stays).map(|it| it.spell.id).collect();
        self.spells.iter().map(|it| it.spell).filter(|spell| !staying.contains(&spell.id)).collect()
    }

    /// The amounts of those that change the stat numbered `key`, whether alone or with all of its kind.
    pub fn on(&self, kind: Kind, key: u32) -> impl Iterator<Item = f32> {
        self.strongest(move |it| has(it, kind | Kind::ONE) && it.key == key || has(it, kind | Kind::ALL) && it.key == 0)
    }

    /// What is added to every skill of a group.
    pub fn on_skills(&self, group: Kind) -> f32 {
        let kind = group | Kind::SKILL | Kind::ADDS;
        self.strongest(|it| has(it, kind) && it.key == 0).sum::<f32>().round_ties_even()
    }

    fn strongest(&self, applies: impl Fn(&Enchantment) -> bool) -> impl Iterator<Item = f32> {
        ranked(self.spells.iter().filter(move |it| applies(it))).filter(|(_, first)| *first).map(|(it, _)| it.amount)
    }
}

/// With whether each is the first of its category.
fn ranked<'a>(spells: impl Iterator<Item = &'a Enchantment>) -> impl Iterator<Item = (&'a Enchantment, bool)> {
    spells.scan(None, |last, it| Some((it, last.replace(it.category) != Some(it.category))))
}

/// In a category the most powerful counts, and of equals the latest. An equipment set's spell goes before other
/// equals, and of two such the higher number.
fn precedence(a: &Enchantment, b: &Enchantment) -> Ordering {
    let strength = |it: &Enchantment| (it.power, it.equipment_set.is_some_and(|set| set != 0).then_some(it.spell.id));
    a.category.cmp(&b.category).then(strength(b).cmp(&strength(a))).then(b.start.total_cmp(&a.start))
}

fn has(enchantment: &Enchantment, kind: Kind) -> bool {
    Kind::from_bits_retain(enchantment.effect).contains(kind)
}

fn is_beneficial(enchantment: &Enchantment) -> bool {
    has(enchantment, Kind::BENEFICIAL)
}

/// At 0 it is still in force, until the server says otherwise.
fn countdown(&Enchantment { start, duration, .. }: &Enchantment, now: f64) -> Option<Countdown> {
    (duration >= 0.0).then(|| Countdown { left: (start + duration - now).max(0.0), whole: duration })
}

impl Sheet {
    /// By category, with the one that counts first.
    pub fn effects(&self) -> impl Iterator<Item = Effect> {
        ranked(self.enchantments.spells.iter()).map(|(it, first)| Effect {
            spell: it.spell.id.into(),
            beneficial: is_beneficial(it),
            surpassed: !first,
            time: countdown(it, self.now()),
        })
    }

    /// What dying has left of vitals and skills: 1 is no penalty.
    pub fn vitae(&self) -> f32 {
        self.enchantments.vitae.unwrap_or(1.0)
    }

    /// The number of each cooldown that is running, with its time.
    pub fn cooldowns(&self) -> impl Iterator<Item = (u32, Countdown)> {
        let timed = |it: &Enchantment| Some(((it.spell.id - COOLDOWN).into(), countdown(it, self.now())?));
        self.enchantments.cooldowns.iter().filter_map(timed).filter(|(_, time)| time.left > 0.0)
    }

    /// How long until the items that share this cooldown can be used again.
    pub fn cooldown(&self, number: u32) -> Option<Countdown> {
        self.cooldowns().find(|(other, _)| *other == number).map(|(_, time)| time)
    }
}
