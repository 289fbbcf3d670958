//! Which objects the radar shows, and as what.

use glam::Vec3;
use serde::Serialize;

use crate::codec::{ObjectId, PhysicsState};
use crate::entity::EntityView;
use crate::game::Game;
use crate::game::selection::Kind;
use crate::protocol::ObjectFlags;
use crate::space::CellId;

/// A blip this many metres above or below is dimmed.
const OTHER_LEVEL: f32 = 5.0;
/// The behaviours "when moving", "when attacking" and "always". The original shows all three all the time.
const SHOWN: std::ops::RangeInclusive<u8> = 2..=4;

#[derive(Debug, Clone, Copy, PartialEq, Serialize)]
pub struct Blip {
    pub object: ObjectId,
    /// Metres east, north and up from the player.
    pub offset: Vec3,
    pub colour: Colour,
    pub shape: Shape,
    pub dimmed: bool,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Colour {
    Blue,
    Gold,
    White,
    Purple,
    Red,
    Pink,
    Green,
    Yellow,
    Cyan,
    BrightGreen,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Shape {
    Plus,
    /// In the player's allegiance.
    Square,
    /// The leader of the player's fellowship.
    TriangleUp,
    /// Another fellow.
    TriangleDown,
    /// A player who can fight this one.
    Cross,
}

/// In metres over the ground, for a player in this cell.
pub fn range(cell: CellId) -> f32 {
    if cell.is_outdoor() { 75.0 } else { 25.0 }
}

pub fn blips(game: &Game) -> impl Iterator<Item = Blip> {
    let player = game.entities.player().filter(|_| game.entities.portal_space().is_none());
    let viewer = player.and_then(|player| Some((player, player.position()?)));
    viewer.into_iter().flat_map(move |(player, here)| {
        game.entities.iter().filter(move |&other| is_shown(other) && other.id() != player.id()).filter_map(
            move |other| {
                let offset = here.offset_to(&other.position()?);
                (offset.truncate().length() <= range(here.cell)).then(|| Blip {
                    object: other.id(),
                    offset,
                    colour: colour(game, other),
                    shape: shape(game, player, other),
                    dimmed: offset.z.abs() >= OTHER_LEVEL,
                })
            },
        )
    })
}

fn is_shown(object: EntityView) -> bool {
    object.weenie().radar_behaviour.is_some_and(|behaviour| SHOWN.contains(&behaviour))
        && !object.weenie().flags.contains(ObjectFlags::UI_HIDDEN)
        && !object.state().intersects(PhysicsState::HIDDEN | PhysicsState::NO_DRAW)
        && object.holder().is_none()
}

/// A colour that the server sends wins.
fn colour(game: &Game, object: EntityView) -> Colour {
    match object.weenie().radar_colour.unwrap_or(0) {
        1 => Colour::Blue,
        2 => Colour::Gold,
        3 => Colour::White,
        4 => Colour::Purple,
        5 => Colour::Red,
        6 => Colour::Pink,
        7 => Colour::Green,
        8 => Colour::Yellow,
        9 => Colour::Cyan,
        // The first is the original client's number, and the second is ACE's.
        10 | 0x10 => Colour::BrightGreen,
        _ => match Kind::of(object.weenie()) {
            Kind::Player => player_colour(game, object),
            Kind::Monster => Colour::Gold,
            Kind::Vendor | Kind::Npc | Kind::Pet => Colour::Yellow,
            Kind::Portal => Colour::Purple,
            Kind::Lifestone => Colour::Blue,
            _ => Colour::White,
        },
    }
}

fn player_colour(game: &Game, player: EntityView) -> Colour {
    let has = |flag| player.weenie().flags.contains(flag);
    match () {
        _ if game.society.is_fellow(player.id()) => Colour::BrightGreen,
        _ if has(ObjectFlags::ADMIN) && !has(ObjectFlags::HIDDEN_ADMIN) => Colour::Cyan,
        _ if has(ObjectFlags::PLAYER_KILLER) => Colour::Red,
        _ if has(ObjectFlags::PK_LITE) => Colour::Pink,
        _ if has(ObjectFlags::FREE_PK) => Colour::Gold,
        _ => Colour::White,
    }
}

fn shape(game: &Game, player: EntityView, other: EntityView) -> Shape {
    let shared = player.weenie().flags & other.weenie().flags;
    match () {
        _ if game.society.is_leader(other.id()) => Shape::TriangleUp,
        _ if game.society.is_fellow(other.id()) => Shape::TriangleDown,
        _ if game.society.is_ally(other) => Shape::Square,
        _ if shared.intersects(ObjectFlags::PLAYER_KILLER | ObjectFlags::PK_LITE) => Shape::Cross,
        _ => Shape::Plus,
    }
}
