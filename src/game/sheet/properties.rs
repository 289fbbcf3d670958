//! The player's numbered properties. Those that have no name here are kept too.

use std::collections::BTreeMap;

use super::Sheet;
use crate::codec::ObjectId;
use crate::protocol::{self, Int64Property, IntProperty, PositionProperty, PropertyMessage, Table};
use crate::space::Position;

const DEATHS: IntProperty = IntProperty(43);

#[derive(Default)]
pub(super) struct Properties {
    ints: BTreeMap<IntProperty, i32>,
    int64s: BTreeMap<Int64Property, i64>,
    positions: BTreeMap<PositionProperty, Position>,
}

impl Properties {
    pub fn of(sent: &protocol::Properties) -> Self {
        Self {
            ints: entries(&sent.ints).collect(),
            int64s: entries(&sent.int64s).collect(),
            positions: entries(&sent.positions).collect(),
        }
    }

    pub fn update(&mut self, message: &PropertyMessage) {
        match *message {
            PropertyMessage::PrivateUpdateInt { key, value, .. } => _ = self.ints.insert(key, value),
            PropertyMessage::PrivateUpdateInt64 { key, value, .. } => _ = self.int64s.insert(key, value),
            PropertyMessage::PrivateUpdatePosition { key, value, .. } => _ = self.positions.insert(key, value),
            _ => {}
        }
    }
}

/// ACE sends some changes to the player's own properties in the form that is meant for onlookers.
pub(super) fn made_private(message: &PropertyMessage, player: Option<ObjectId>) -> Option<PropertyMessage> {
    use PropertyMessage as M;
    let (object, private) = match *message {
        M::PublicUpdateInt { sequence, object, key, value } => (object, M::PrivateUpdateInt { sequence, key, value }),
        M::PublicUpdateInt64 { sequence, object, key, value } => {
            (object, M::PrivateUpdateInt64 { sequence, key, value })
        }
        M::PublicUpdateVital { sequence, object, key, value } => {
            (object, M::PrivateUpdateVital { sequence, key, value })
        }
        _ => return None,
    };
    (Some(object) == player).then_some(private)
}

fn entries<K: Copy, V: Copy>(table: &Option<Table<K, V>>) -> impl Iterator<Item = (K, V)> {
    table.iter().flat_map(Table::iter).copied()
}

impl Sheet {
    pub fn int(&self, key: IntProperty) -> Option<i32> {
        self.properties.ints.get(&key).copied()
    }

    /// 0 if it is absent or negative.
    pub fn count(&self, key: IntProperty) -> u32 {
        self.int(key).map_or(0, |value| value.max(0) as u32)
    }

    /// 0 if it is absent or negative.
    fn int64(&self, key: Int64Property) -> u64 {
        self.properties.int64s.get(&key).map_or(0, |&value| value.max(0) as u64)
    }

    pub fn position(&self, key: PositionProperty) -> Option<Position> {
        self.properties.positions.get(&key).copied()
    }

    pub fn level(&self) -> u32 {
        self.count(IntProperty::LEVEL)
    }

    pub fn heritage(&self) -> u32 {
        self.count(IntProperty::HERITAGE)
    }

    pub fn gender(&self) -> u32 {
        self.count(IntProperty::GENDER)
    }

    pub fn deaths(&self) -> u32 {
        self.count(DEATHS)
    }

    pub fn pyreals(&self) -> u32 {
        self.count(IntProperty::PYREALS)
    }

    pub fn burden(&self) -> u32 {
        self.count(IntProperty::BURDEN)
    }

    pub fn skill_credits(&self) -> u32 {
        self.count(IntProperty::SKILL_CREDITS)
    }

    /// All that was ever earned.
    pub fn experience(&self) -> u64 {
        self.int64(Int64Property::TOTAL_EXPERIENCE)
    }

    pub fn unspent_experience(&self) -> u64 {
        self.int64(Int64Property::AVAILABLE_EXPERIENCE)
    }

    /// What is held, and the most that can be. `None` until the character can earn any.
    pub fn luminance(&self) -> Option<(u64, u64)> {
        let most = self.int64(Int64Property::MAX_LUMINANCE);
        (most > 0).then(|| (self.int64(Int64Property::AVAILABLE_LUMINANCE), most))
    }
}
