//! What things are called, and which of them a player means. A name has its material in front, as the panels show it.

use std::borrow::Cow;

use super::{amount, words};
use crate::codec::ObjectId;
use crate::entity::EntityView;
use crate::game::{Game, Outcome};
use crate::protocol::WeenieDescription;

impl Game {
    /// As [`Game::find`], among what is carried or worn.
    pub(in crate::game) fn find_owned(&self, text: &str) -> Outcome<ObjectId> {
        self.find_owned_among(text, |_| true)
    }

    /// Of several with one whole name, the first in the packs is meant, and a worn one last.
    pub(in crate::game) fn find_owned_among(&self, text: &str, fits: impl Fn(ObjectId) -> bool) -> Outcome<ObjectId> {
        let belongings = self.belongings();
        let owned = belongings.owned().filter(|it| !text.trim().eq_ignore_ascii_case("me") && fits(it.id()));
        pick_by_name(text, owned.map(|it| (it.id(), it.weenie())))
            .unwrap_or_else(|| self.find_among(text, |it| belongings.owns(it.id()) && fits(it.id())))
    }

    /// As [`Game::find_among`], but the player's own things go by their materials too.
    pub(in crate::game) fn find_anywhere(&self, text: &str, fits: impl Fn(EntityView) -> bool) -> Outcome<ObjectId> {
        let owned = || self.find_owned_among(text, |object| self.entities.get(object).is_some_and(&fits));
        match self.find_among(text, &fits) {
            Ok(object) if self.belongings().owns(object) => owned(),
            found => found.or_else(|missing| owned().map_err(|_| missing)),
        }
    }
}

/// The first whose name is most like the text, or `None` if no name holds it. "Sword" is no choice between an Iron
/// Sword and a Steel Sword.
pub(in crate::game) fn pick_by_name<'a>(
    text: &str,
    things: impl Iterator<Item = (ObjectId, &'a WeenieDescription)>,
) -> Option<Outcome<ObjectId>> {
    let wanted = Some(text.trim().to_lowercase()).filter(|wanted| !wanted.is_empty())?;
    let found: Vec<_> = things.filter_map(|(id, weenie)| Some((likeness(weenie, &wanted)?, id, weenie))).collect();
    let &(best, first, weenie) = found.iter().min_by_key(|(likeness, ..)| *likeness)?;
    let name = full_name(weenie);
    let mut rivals = found.iter().filter(|(likeness, ..)| *likeness == best).map(|(.., weenie)| full_name(weenie));
    Some(match rivals.find(|other| !other.eq_ignore_ascii_case(&name)) {
        Some(other) => Err(format!("Do you mean {name} or {other}? Give more of the name.").into()),
        None => Ok(first),
    })
}

/// How much of a thing's name was typed, most first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Likeness {
    Whole,
    AllButMaterial,
    Part,
}

/// `wanted` is in lower case.
pub(super) fn likeness(weenie: &WeenieDescription, wanted: &str) -> Option<Likeness> {
    match full_name(weenie).to_lowercase() {
        name if name == wanted => Some(Likeness::Whole),
        _ if weenie.name.to_lowercase() == wanted => Some(Likeness::AllButMaterial),
        name => name.contains(wanted).then_some(Likeness::Part),
    }
}

/// Such as "Iron Sword" or "25 Arrows".
pub fn title(weenie: &WeenieDescription) -> Cow<'_, str> {
    title_of(weenie, amount(weenie))
}

/// The title of so many from the stack.
pub fn title_of(weenie: &WeenieDescription, amount: u32) -> Cow<'_, str> {
    let name = &weenie.name;
    match &weenie.plural_name {
        _ if amount == 1 => full_name(weenie),
        Some(plural) => format!("{amount} {plural}").into(),
        None if name.ends_with('s') => format!("{amount} {name}").into(),
        None if ["ch", "sh", "x"].iter().any(|end| name.ends_with(end)) => format!("{amount} {name}es").into(),
        None => format!("{amount} {name}s").into(),
    }
}

fn full_name(weenie: &WeenieDescription) -> Cow<'_, str> {
    match weenie.material.and_then(|material| words::MATERIALS.known(material)) {
        Some(material) if !weenie.name.contains(material) => format!("{material} {}", weenie.name).into(),
        _ => Cow::Borrowed(&weenie.name),
    }
}
