//! The components of a spell. Each account has its own tapers, and a focus replaces most of the rest.

use std::num::Wrapping;

use smallvec::SmallVec;

use crate::dat::{Spell, name_hash};

/// Keys of the component table, in order. A key can be there twice.
pub type Formula = SmallVec<[u32; 8]>;

type Word = Wrapping<u32>;

/// The coloured tapers are the twelve keys from red on.
const RED_TAPER: u32 = 63;
const COLOURS: u32 = 12;
const PRISMATIC_TAPER: u32 = 188;
const CHORIZITE: u32 = 111;

/// An account's hash is taken modulo this, for the first of its seeds.
const SEED_MODULUS: u32 = 0x13_D573;

pub(super) struct Scarab {
    pub level: u32,
    /// How many prismatic tapers a focus needs, when the formula starts with it.
    tapers: usize,
}

pub(super) fn scarab(component: u32) -> Option<Scarab> {
    let (level, tapers) = match component {
        // Lead, iron and copper; silver; gold and pyreal.
        1..=3 => (component, component as usize),
        4 => (4, 3),
        5..=6 => (component, 4),
        // Diamond; platinum and dark; mana.
        110 => (6, 3),
        112 | 192 => (7, 4),
        193 => (8, 4),
        _ => return None,
    };
    Some(Scarab { level, tapers })
}

fn plain(spell: &Spell) -> Formula {
    spell.formula.into_iter().filter(|&component| component != 0).collect()
}

/// For a caster who has the focus of the spell's school.
pub fn with_focus(spell: &Spell) -> Formula {
    let plain = plain(spell);
    let tapers = plain.first().copied().and_then(scarab).map_or(0, |scarab| scarab.tapers);
    let kept = plain.into_iter().filter(|&component| scarab(component).is_some() || component == CHORIZITE);
    kept.chain(std::iter::repeat_n(PRISMATIC_TAPER, tapers)).collect()
}

/// `account` is the name as the server spells it. A formula too short for its rule is left as it is.
pub fn for_account(spell: &Spell, account: &str) -> Formula {
    let (mut formula, hash) = (plain(spell), name_hash(account));
    let keys = std::array::from_fn(|place| Wrapping(formula.get(place).copied().unwrap_or(0)));
    let seed = Wrapping(hash % SEED_MODULUS);
    let numbers = match (spell.formula_version, formula.len()) {
        (1, length @ 6..) => by_roles(keys, length, seed),
        (2, 8) => by_products(keys, seed),
        (3, 7..) => by_residues(keys, hash),
        _ => [None; 3],
    };
    for (place, number) in [1, 3, 6].into_iter().zip(numbers) {
        if let Some(Wrapping(number)) = number {
            formula[place] = RED_TAPER + number % COLOURS;
        }
    }
    formula
}

/// The numbers that pick the colours of the tapers in the second, fourth and seventh places.
type Numbers = [Option<Word>; 3];

fn times(factor: u32, word: Word) -> Word {
    Wrapping(factor) * word
}

fn quotient(seed: Word, divisor: Word) -> Option<Word> {
    seed.0.checked_div(divisor.0).map(Wrapping)
}

/// Five components have roles, and a taper comes between them for each place beyond five.
fn by_roles(keys: [Word; 8], length: usize, seed: Word) -> Numbers {
    let places = if length == 6 { [0, 2, 3, 4, 5] } else { [0, 2, 4, 5, length - 1] };
    let roles @ [scarab, herb, powder, potion, talisman] = places.map(|place| keys[place]);
    let sum: Word = roles.into_iter().sum();
    let second = quotient(seed, scarab + powder + potion).map(|share| (sum + powder + potion) * share);
    let third = quotient(seed, scarab + talisman).map(|share| (sum + talisman) * share);
    [Some(sum + herb), second.filter(|_| length > 6), third.filter(|_| length > 7)]
}

fn by_products([a, b, c, _, e, f, _, h]: [Word; 8], seed: Word) -> Numbers {
    let third = quotient(seed, b * h + times(2, e)).map(|share| (times(3, a * c) + e + times(2, f) + h) * share);
    [None, Some(times(3, a) + b + c + times(2, e * f) + h), third]
}

fn by_residues(keys: [Word; 8], hash: u32) -> Numbers {
    let moduli = [(0, SEED_MODULUS), (1, 0x4_AEFD), (2, 0x9_6A7F), (4, 0x10_0A03), (5, 0xE_B2EF), (7, 0x12_1E7D)];
    let [a, b, c, e, f, h] = moduli.map(|(place, modulus)| keys[place].0.wrapping_add(hash % modulus) % COLOURS);
    let sum = a + b + c + e + f + h;
    let second = sum + a * b + c * f + e * h;
    let third = sum + 5 * a * b + 11 * c * f + e * h * (a * b * c * f + 7) + hash % 0x6_5039;
    [None, Some(Wrapping(second)), Some(Wrapping(third))]
}
