//! What a server needs to bring the world to life.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::rules::{Calling, Rules, Stock};
use crate::codec::{Appearance, DataId};
use crate::space::{CellId, Position};

#[derive(Debug, Clone, PartialEq)]
pub struct Population {
    pub start: Position,
    /// The server's clock when it starts, in seconds.
    pub start_time: f64,
    pub rules: Arc<Rules>,
    pub player: Look,
    pub objects: Vec<Spawn>,
    /// Spots on the ground, by name.
    pub places: BTreeMap<String, Position>,
    pub interiors: BTreeMap<CellId, Interior>,
}

/// What can be seen from an interior cell, as the files state it.
#[derive(Debug, Clone, PartialEq)]
pub struct Interior {
    pub visible: Vec<CellId>,
    pub seen_outside: bool,
}

#[derive(Debug, Clone, PartialEq)]
pub struct Look {
    pub setup: DataId,
    pub motion_table: Option<DataId>,
    pub appearance: Appearance,
    pub scale: f32,
    /// The setup's, before scaling.
    pub radius: f32,
    pub icon: DataId,
}

#[derive(Debug, Clone, PartialEq)]
pub struct Spawn {
    pub name: String,
    pub look: Look,
    pub position: Position,
    pub role: Role,
}

#[derive(Debug, Clone, PartialEq)]
pub enum Role {
    Fixture,
    Door,
    Lifestone,
    Chest(Stock),
    Portal {
        destination: Position,
    },
    Creature {
        behaviour: Behaviour,
        /// What its cycles cover at speed 1, in metres a second.
        walk_speed: f32,
        run_speed: f32,
        /// Held in the right hand.
        wields: Option<Look>,
        calling: Option<Calling>,
    },
}

#[derive(Debug, Clone, PartialEq)]
pub enum Behaviour {
    Stand,
    /// A closed loop of points on the ground, each facing the next and close enough to walk straight to it.
    Wander {
        route: Vec<Position>,
    },
    /// Runs at a player who comes within `range` metres of its home, or who attacks it. The ground must be level.
    Chase {
        range: f32,
    },
    Teleport {
        spots: Vec<Position>,
        seconds: f32,
    },
}
