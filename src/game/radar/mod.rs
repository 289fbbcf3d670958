//! Where the player is, what is around, and the way to a place that they have marked.

mod blip;
mod coordinates;

use std::fmt;

use glam::Vec2;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

pub use self::blip::{Blip, Colour, Shape, blips, range};
pub use self::coordinates::{Coordinates, world_metres};
use super::{Game, Line, Outcome, Query, Verb};
use crate::space::{Position, heading_of};

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Command {
    /// In [`world_metres`]. `None` takes the mark away.
    Mark(Option<Vec2>),
}

#[derive(Default)]
pub struct Radar {
    mark: Option<Vec2>,
}

/// The straight way to the mark.
#[derive(Debug, Clone, Copy, PartialEq, Serialize)]
pub struct Course {
    /// In degrees clockwise from north.
    pub bearing: f32,
    pub metres: f32,
}

impl Radar {
    pub fn mark(&self) -> Option<Coordinates> {
        self.mark.map(Coordinates::at)
    }
}

/// Where the player is on the surface: outdoors, or in a building that stands there. `None` in a dungeon.
pub fn surface_position(game: &Game) -> Option<Position> {
    let sees_sky = |at: &Position| game.entities.world().cell(at.cell).is_some_and(|cell| cell.record.seen_outside);
    game.entities.player()?.position().filter(|at| at.cell.is_outdoor() || sees_sky(at))
}

pub fn course(game: &Game) -> Option<Course> {
    let way = game.radar.mark? - world_metres(&surface_position(game)?);
    Some(Course { bearing: heading_of(way.extend(0.0)), metres: way.length() })
}

impl fmt::Display for Course {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        const POINTS: [&str; 8] =
            ["north", "north-east", "east", "south-east", "south", "south-west", "west", "north-west"];
        let point = POINTS[(self.bearing / 45.0).round() as usize % POINTS.len()];
        match self.metres {
            ..999.5 => write!(f, "{:.0} m {point}", self.metres),
            _ => write!(f, "{:.1} km {point}", self.metres / 1000.0),
        }
    }
}

pub(super) const VERBS: &[Verb] = &[
    Verb { names: &["loc"], usage: "", help: "show where you are", run: locate },
    Verb {
        names: &["mark"],
        usage: "[42.1N, 33.6E|here]",
        help: "mark a place on the map and the compass; with no place, take the mark away",
        run: mark,
    },
];

pub(super) const QUERIES: &[Query] = &[
    Query { name: "location", help: "the position, coordinates and heading, and the way to the mark", run: location },
    Query { name: "radar", help: "what the radar shows, nearest first", run: radar },
];

pub(super) fn obey(game: &mut Game, Command::Mark(place): Command) -> Outcome {
    if place.is_some_and(|place| !Coordinates::at(place).is_in_world()) {
        return Err("That is beyond the edge of the world.".into());
    }
    game.radar.mark = place;
    Ok(())
}

fn position(game: &Game) -> Outcome<Position> {
    Ok(game.entities.player().and_then(|player| player.position()).ok_or("You are not in the world.")?)
}

fn locate(game: &mut Game, _: &str) -> Outcome {
    game.outbox.show(Line::notice(format_args!("You are at {}", position(game)?)));
    Ok(())
}

fn mark(game: &mut Game, text: &str) -> Outcome {
    let place = match &*text.to_lowercase() {
        "" => None,
        "here" => Some(world_metres(&surface_position(game).ok_or("A dungeon is not on the map.")?)),
        _ => Some(text.parse::<Coordinates>()?.metres()),
    };
    obey(game, Command::Mark(place))?;
    game.outbox.show(Line::notice(match (game.radar.mark(), course(game)) {
        (None, _) => "There is no mark now.".to_owned(),
        (Some(place), Some(course)) if course.metres >= 1.0 => format!("Marked {place}, {course} of here."),
        (Some(place), _) => format!("Marked {place}."),
    }));
    Ok(())
}

fn location(game: &Game, _: &str) -> Outcome<Value> {
    let at = position(game)?;
    let written = |place: Coordinates| json!({ "text": place.to_string(), "north": place.north, "east": place.east });
    Ok(json!({
        "position": at,
        "heading": at.frame.heading(),
        "coordinates": Coordinates::of(&at).map(written),
        "mark": game.radar.mark().map(written),
        "course": course(game),
    }))
}

fn radar(game: &Game, _: &str) -> Outcome<Value> {
    let mut blips: Vec<_> = blips(game).collect();
    blips.sort_by(|a, b| a.offset.length().total_cmp(&b.offset.length()).then(a.object.cmp(&b.object)));
    let named = |blip: &Blip| {
        let mut value = json!(blip);
        value["name"] = json!(game.entities.get(blip.object).map(|object| object.name()));
        value
    };
    Ok(json!({ "range": range(position(game)?.cell), "blips": Value::from_iter(blips.iter().map(named)) }))
}
