//! What is around the player, and stepping through it from near to far.

use std::cmp::Ordering;
use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use crate::codec::{ObjectId, PhysicsState};
use crate::entity::EntityView;
use crate::game::{Game, radar};
use crate::protocol::{ItemType, ObjectFlags, WeenieDescription};

/// What an object is to a player.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, strum::EnumString)]
#[serde(rename_all = "snake_case")]
#[strum(ascii_case_insensitive)]
pub enum Kind {
    Player,
    Monster,
    Pet,
    Vendor,
    Npc,
    Corpse,
    Portal,
    Lifestone,
    Door,
    /// Anything else that cannot be picked up.
    Fixture,
    Item,
}

impl Kind {
    pub fn of(weenie: &WeenieDescription) -> Self {
        let (has, creature) = (|flag| weenie.flags.contains(flag), weenie.item_type.contains(ItemType::CREATURE));
        match () {
            _ if has(ObjectFlags::PLAYER) => Self::Player,
            _ if has(ObjectFlags::CORPSE) => Self::Corpse,
            _ if has(ObjectFlags::VENDOR) => Self::Vendor,
            _ if creature && weenie.pet_owner.is_some_and(|owner| owner != ObjectId::NONE) => Self::Pet,
            _ if creature && has(ObjectFlags::ATTACKABLE) => Self::Monster,
            _ if creature => Self::Npc,
            _ if has(ObjectFlags::PORTAL) => Self::Portal,
            _ if has(ObjectFlags::LIFESTONE) => Self::Lifestone,
            _ if has(ObjectFlags::DOOR) => Self::Door,
            _ if has(ObjectFlags::STUCK) => Self::Fixture,
            _ => Self::Item,
        }
    }

    pub fn is_creature(self) -> bool {
        matches!(self, Self::Player | Self::Monster | Self::Pet | Self::Vendor | Self::Npc)
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, strum::Display, strum::EnumString)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case", ascii_case_insensitive)]
pub enum Group {
    Monster,
    Player,
    /// Loose items, and also corpses, chests and doors.
    Item,
    Corpse,
    /// Whatever the radar shows.
    Blip,
    Fellow,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, strum::EnumString)]
#[serde(rename_all = "snake_case")]
#[strum(ascii_case_insensitive)]
pub enum Step {
    Nearest,
    /// Nearer than the selection, and round to the farthest.
    Previous,
    /// Farther than the selection, and round to the nearest.
    Next,
}

#[derive(Clone, Copy)]
pub(super) struct Neighbour<'a> {
    pub entity: EntityView<'a>,
    /// In metres.
    pub distance: f32,
}

impl Neighbour<'_> {
    /// The id settles ties, so that stepping visits each once.
    fn compare(&self, other: &Self) -> Ordering {
        self.distance.total_cmp(&other.distance).then(self.entity.id().cmp(&other.entity.id()))
    }
}

/// Everything that stands in the world within radar range, nearest first. Nothing hidden is given away.
pub(super) fn neighbours(game: &Game) -> Vec<Neighbour<'_>> {
    let Some((player, here)) = game.entities.player().and_then(|it| Some((it.id(), it.position()?))) else {
        return Vec::new();
    };
    let in_range = |entity: EntityView| {
        let offset = here.offset_to(&entity.position()?);
        (offset.truncate().length() <= radar::range(here.cell)).then(|| offset.length())
    };
    let others = game.entities.iter().filter(|&entity| entity.id() != player && is_selectable(entity));
    let mut found: Vec<_> =
        others.filter_map(|entity| Some(Neighbour { entity, distance: in_range(entity)? })).collect();
    found.sort_by(Neighbour::compare);
    found
}

pub(in crate::game) fn is_selectable(entity: EntityView) -> bool {
    entity.holder().is_none()
        && !entity.state().intersects(PhysicsState::HIDDEN | PhysicsState::NO_DRAW | PhysicsState::MISSILE)
        && !entity.weenie().flags.intersects(ObjectFlags::UI_HIDDEN | ObjectFlags::HIDDEN_ADMIN)
}

pub(in crate::game) fn step_through(game: &Game, group: Group, step: Step) -> Option<ObjectId> {
    let all = neighbours(game);
    let blips = (group == Group::Blip).then(|| radar::blips(game).map(|blip| blip.object));
    let blips: BTreeSet<_> = blips.into_iter().flatten().collect();
    let belongs = |&&Neighbour { entity, .. }: &&Neighbour| match (group, Kind::of(entity.weenie())) {
        (Group::Monster, kind) => kind == Kind::Monster && !game.selection.is_dying(entity),
        (Group::Player, kind) => kind == Kind::Player,
        (Group::Item, kind) => matches!(kind, Kind::Item | Kind::Corpse | Kind::Door | Kind::Fixture),
        (Group::Corpse, kind) => kind == Kind::Corpse,
        (Group::Blip, _) => blips.contains(&entity.id()),
        (Group::Fellow, _) => game.society.is_fellow(entity.id()),
    };
    let selected = all.iter().position(|it| Some(it.entity.id()) == game.selection.object);
    let (nearer, farther) = match (step, selected) {
        (Step::Nearest, _) | (_, None) => all.split_at(0),
        (Step::Previous, Some(index)) => all.split_at(index),
        (Step::Next, Some(index)) => all.split_at(index + 1),
    };
    let mut ring = farther.iter().chain(nearer).filter(belongs);
    let found = if step == Step::Previous { ring.next_back() } else { ring.next() };
    found.map(|neighbour| neighbour.entity.id())
}
