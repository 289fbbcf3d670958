//! The components that the player has, needs and wants. Formulas name them by key, and items by class.

use std::borrow::Cow;
use std::collections::BTreeMap;

use serde::Serialize;

use super::{School, SpellId, formula};
use crate::codec::DataId;
use crate::game::{Game, Outcome, items};
use crate::protocol::{IntProperty, MagicAction};

/// The most of one component that can be wanted, as in the original.
pub const MOST_WANTED: u32 = 5000;

/// One kind of component in a spell.
#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct Ingredient<'a> {
    pub name: Cow<'a, str>,
    pub needed: u32,
    pub carried: u32,
}

impl Ingredient<'_> {
    pub fn is_missing(&self) -> bool {
        self.carried < self.needed
    }
}

/// One kind of component in the game.
#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct Stock<'a> {
    pub class: u32,
    pub name: &'a str,
    #[serde(skip)]
    pub icon: DataId,
    /// As [`Component`](crate::dat::Component) numbers them.
    pub category: u32,
    pub carried: u32,
    pub wanted: u32,
}

impl Stock<'_> {
    /// Whether it is carried or wanted.
    pub fn is_kept(&self) -> bool {
        self.carried > 0 || self.wanted > 0
    }
}

#[derive(Debug, Clone, PartialEq)]
pub struct Shortfall {
    pub class: u32,
    pub name: String,
    pub category: u32,
    pub missing: u32,
}

fn class_of(game: &Game, component: u32) -> Option<u32> {
    game.tables.component_classes.0.client_ids.get(&component).map(|class| class.0)
}

/// The focus is an item, or an augmentation that stands for it.
fn has_focus(game: &Game, school: School) -> bool {
    let (class, augmentation) = match school {
        School::Creature => (15268, 294),
        School::Item => (15269, 295),
        School::Life => (15270, 296),
        School::War => (15271, 297),
        School::Void => (43173, 328),
    };
    game.sheet.count(IntProperty(augmentation)) > 0 || game.belongings().count(class) > 0
}

/// What it takes for this character to cast the spell. Empty for a spell that the files lack.
pub fn ingredients(game: &Game, spell: SpellId) -> Vec<Ingredient<'_>> {
    let Some(spell) = spell.look_up(&game.tables) else { return Vec::new() };
    let keys = match School::of(spell) {
        Some(school) if has_focus(game, school) => formula::with_focus(spell),
        _ => formula::for_account(spell, game.account()),
    };
    let first_uses = keys.iter().enumerate().filter(|&(place, key)| !keys[..place].contains(key));
    let ingredient = |(_, &key): (usize, &u32)| {
        let component = game.tables.components.components.get(&key);
        Ingredient {
            name: component.map_or_else(|| format!("Component {key}").into(), |it| it.name.as_str().into()),
            needed: keys.iter().filter(|&&other| other == key).count() as u32,
            carried: class_of(game, key).map_or(0, |class| game.belongings().count(class)),
        }
    };
    first_uses.map(ingredient).collect()
}

/// Every component that the files know, by category.
pub fn stock(game: &Game) -> Vec<Stock<'_>> {
    let mut carried = BTreeMap::<u32, u32>::new();
    for item in game.belongings().carried() {
        *carried.entry(item.weenie().class).or_default() += items::amount(item.weenie());
    }
    let components = game.tables.components.components.iter().filter_map(|(&key, component)| {
        let class = class_of(game, key)?;
        let [carried, wanted] = [&carried, &game.magic.wanted].map(|counts| counts.get(&class).copied().unwrap_or(0));
        Some(Stock {
            class,
            name: &component.name,
            icon: component.icon,
            category: component.category,
            carried,
            wanted,
        })
    });
    let mut stock: Vec<_> = components.collect();
    stock.sort_by_key(|stock| stock.category);
    stock
}

/// What must be bought to have every wanted amount.
pub fn shortfall(game: &Game) -> Vec<Shortfall> {
    let short = stock(game).into_iter().filter(|stock| stock.carried < stock.wanted);
    let shortfall = |Stock { class, name, category, carried, wanted, .. }: Stock| Shortfall {
        class,
        name: name.into(),
        category,
        missing: wanted - carried,
    };
    short.map(shortfall).collect()
}

pub(super) fn want(game: &mut Game, class: u32, amount: u32) -> Outcome {
    if amount > MOST_WANTED {
        return Err("You can want 5,000 of a component at most.".into());
    }
    if !stock(game).iter().any(|stock| stock.class == class) {
        return Err("That is not a spell component.".into());
    }
    game.magic.wanted.insert(class, amount);
    game.outbox.act(MagicAction::SetDesiredComponentLevel { class, amount });
    Ok(())
}
