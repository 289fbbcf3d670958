//! Which object a player means by a word.

use super::login::plain_name;
use super::{Game, Outcome};
use crate::codec::ObjectId;
use crate::entity::EntityView;

impl Game {
    /// `NONE` outside the world.
    pub(super) fn player_id(&self) -> ObjectId {
        self.entities.player().map_or(ObjectId::NONE, EntityView::id)
    }

    pub(super) fn find(&self, text: &str) -> Outcome<ObjectId> {
        self.find_among(text, |_| true)
    }

    /// The text is a hex id, `me`, nothing for the selection, or a name in any letter case. Part of a name will do if
    /// only one name holds it, since a guess could sell the wrong thing. Of several with one name, the nearest is meant.
    pub(super) fn find_among(&self, text: &str, fits: impl Fn(EntityView) -> bool) -> Outcome<ObjectId> {
        let text = text.trim();
        let object = match &*text.to_lowercase() {
            "" => self.selected().ok_or("Select something first, or give its name.")?,
            "me" => self.entities.player().ok_or("You are not in the world.")?,
            id if id.starts_with("0x") => {
                let known = id.parse().ok().and_then(|id| self.entities.get(id));
                known.ok_or_else(|| format!("Nothing here has the id {text}."))?
            }
            name => return self.find_named(name, fits),
        };
        if fits(object) { Ok(object.id()) } else { Err(format!("That cannot be done with {}.", object.name()).into()) }
    }

    fn find_named(&self, wanted: &str, fits: impl Fn(EntityView) -> bool) -> Outcome<ObjectId> {
        let plain = |object: &EntityView| plain_name(object.name());
        let wanted = &plain_name(wanted);
        let named = self.entities.iter().filter(|it| plain(it).contains(wanted));
        let mut found: Vec<_> = named.filter(|&it| fits(it) && !self.is_stray(it)).collect();
        if found.iter().any(|object| plain(object) == *wanted) {
            found.retain(|object| plain(object) == *wanted);
        }
        if let Some(other) = found.iter().find(|other| plain(other) != plain(&found[0])) {
            return Err(format!("Do you mean {} or {}? Give more of the name.", found[0].name(), other.name()).into());
        }
        // What is in a pack has no position, and is nearest of all.
        let here = self.entities.player().and_then(EntityView::position);
        let distance = |object: &EntityView| here.zip(object.position()).map_or(0.0, |(a, b)| a.distance(&b));
        let nearest = found.iter().min_by(|a, b| distance(a).total_cmp(&distance(b)).then(a.id().cmp(&b.id())));
        Ok(nearest.ok_or_else(|| format!("There is no \"{wanted}\" here for that."))?.id())
    }
}
