//! Places on the map, as players write them: `42.1N, 33.6E`.

use std::fmt;
use std::str::FromStr;

use glam::Vec2;
use serde::Serialize;

use crate::game::Refusal;
use crate::space::{BLOCK_SIZE, CELL_SIZE, CellId, Position};

/// Metres in one unit.
const UNIT: f32 = 240.0;
/// Units from the middle of the world to each edge.
const EDGE: f32 = 102.0;

/// South and west are negative.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Coordinates {
    pub north: f32,
    pub east: f32,
}

/// Metres east and north of the world's south-west corner, indoors too.
pub fn world_metres(position: &Position) -> Vec2 {
    position.cell.landblock().coords().as_vec2() * BLOCK_SIZE + position.frame.origin.truncate()
}

impl Coordinates {
    /// `None` indoors.
    pub fn of(position: &Position) -> Option<Self> {
        position.cell.is_outdoor().then(|| Self::at(world_metres(position)))
    }

    /// Of the middle of an outdoor cell.
    pub fn of_cell(cell: CellId) -> Option<Self> {
        cell.is_outdoor().then(|| Self::at((cell.coords().as_vec2() + 0.5) * CELL_SIZE))
    }

    /// Of a point so many metres from the world's south-west corner.
    pub fn at(metres: Vec2) -> Self {
        Self { north: metres.y / UNIT - EDGE, east: metres.x / UNIT - EDGE }
    }

    pub fn metres(self) -> Vec2 {
        (Vec2::new(self.east, self.north) + EDGE) * UNIT
    }

    pub fn is_in_world(self) -> bool {
        self.north.abs() <= EDGE && self.east.abs() <= EDGE
    }
}

/// Tenths are cut short and not rounded, as in the server's messages.
impl fmt::Display for Coordinates {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        // A typed 42.1 is stored a hair below that.
        let [north, east] = [self.north, self.east].map(|units| (units.abs() * 10.0 + 2e-4).floor() / 10.0);
        let side = |units: f32, [plus, minus]: [char; 2]| if units.is_sign_positive() { plus } else { minus };
        write!(f, "{north:.1}{}, {east:.1}{}", side(self.north, ['N', 'S']), side(self.east, ['E', 'W']))
    }
}

impl Serialize for Coordinates {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

/// In either order and any letter case, with or without a comma, spaces and brackets.
impl FromStr for Coordinates {
    type Err = Refusal;

    fn from_str(text: &str) -> Result<Self, Refusal> {
        let is_filler = |c: char| c.is_whitespace() || ",()[]".contains(c);
        let text = text.trim_end_matches(|c| is_filler(c) || c == '.').to_ascii_uppercase();
        let half = |piece: &str| {
            let side = piece.chars().next_back()?;
            let digits = piece.strip_suffix(side)?.trim_matches(is_filler);
            let units: f32 = digits.parse().ok().filter(|_| digits.starts_with(|c| !"+-".contains(c)))?;
            Some((side, if "SW".contains(side) { -units } else { units }))
        };
        let halves: Vec<_> = text.split_inclusive(char::is_alphabetic).take(3).map(half).collect();
        let place = match halves[..] {
            [Some(('N' | 'S', north)), Some(('E' | 'W', east))]
            | [Some(('E' | 'W', east)), Some(('N' | 'S', north))] => Self { north, east },
            _ => return Err("Write coordinates like 42.1N, 33.6E.".into()),
        };
        place.is_in_world().then_some(place).ok_or("The world ends at 102 in each direction.".into())
    }
}
