//! Keeps each object's description up to date, since the server sends the whole of it only once.

use super::Entities;
use crate::codec::{DataId, ObjectId, PackedId};
use crate::protocol::{IntProperty, ItemType, ObjectFlags, PropertyMessage, Slots, WeenieDescription};

impl Entities {
    /// Where a carried thing is does not follow from these: ACE zeroes its wielder even as it is wielded.
    pub fn receive_property(&mut self, message: &PropertyMessage) {
        use PropertyMessage as M;
        let object = match *message {
            M::PublicUpdateInt { object, .. }
            | M::PublicUpdateBool { object, .. }
            | M::PublicUpdateString { object, .. }
            | M::PublicUpdateDataId { object, .. }
            | M::PublicUpdateObjectId { object, .. } => object,
            _ => self.pilot.id.unwrap_or_default(),
        };
        let Some(weenie) = self.description(object) else { return };
        match *message {
            M::PublicUpdateInt { key, value, .. } | M::PrivateUpdateInt { key, value, .. } => match key {
                IntProperty::PLAYER_KILLER_STATUS => self.set_killer_status(object, value),
                _ => set_number(weenie, key.0, value as u32),
            },
            M::PublicUpdateBool { key, value, .. } | M::PrivateUpdateBool { key, value, .. } => {
                set_flag(weenie, key.0, value);
            }
            M::PublicUpdateString { key, ref value, .. } | M::PrivateUpdateString { key, ref value, .. } => {
                match key.0 {
                    1 => weenie.name = value.clone(),
                    20 => weenie.plural_name = Some(value.clone()),
                    _ => {}
                }
            }
            M::PublicUpdateDataId { key, value, .. } | M::PrivateUpdateDataId { key, value, .. } => {
                set_file(weenie, key.0, value);
            }
            M::PublicUpdateObjectId { key, value, .. } | M::PrivateUpdateObjectId { key, value, .. } => {
                set_relative(weenie, key.0, Some(value).filter(|&id| id != ObjectId::NONE));
            }
            _ => {}
        }
    }

    /// `value` is that of the whole stack. Its burden is not sent, and goes with its size.
    pub fn set_stack_size(&mut self, object: ObjectId, size: u32, value: u32) {
        let Some(weenie) = self.description(object) else { return };
        let before = u64::from(weenie.stack_size.unwrap_or(1).max(1));
        let narrow = |number: u64| u16::try_from(number).unwrap_or(u16::MAX);
        weenie.burden = weenie.burden.map(|burden| narrow(u64::from(burden) * u64::from(size) / before));
        (weenie.stack_size, weenie.value) = (Some(narrow(size.into())), Some(value));
    }

    /// For what the server drops with no delete: a thing that is used up or given away, or shut in a chest.
    pub fn forget(&mut self, object: ObjectId) {
        if let Some(index) = self.roster.find(object).filter(|&index| !self.is_player(index)) {
            self.remove(index);
        }
    }

    fn description(&mut self, object: ObjectId) -> Option<&mut WeenieDescription> {
        self.roster.find(object).map(|index| &mut *self.roster[index].weenie)
    }
}

fn set_number(weenie: &mut WeenieDescription, key: u32, value: u32) {
    let (word, byte) = (Some(value as u16), Some(value as u8));
    match key {
        1 => weenie.item_type = ItemType::from_bits_retain(value),
        4 => weenie.coverage = Some(value),
        5 => weenie.burden = word,
        6 => weenie.item_capacity = byte,
        7 => weenie.container_capacity = byte,
        9 => weenie.valid_slots = Some(Slots::from_bits_retain(value)),
        11 => weenie.max_stack_size = word,
        12 => weenie.stack_size = word,
        16 => weenie.usable = Some(value),
        18 => weenie.icon_effects = Some(value),
        19 => weenie.value = Some(value),
        91 => weenie.max_structure = word,
        92 => weenie.structure = word,
        95 => weenie.radar_colour = byte,
        131 => weenie.material = Some(value),
        133 => weenie.radar_behaviour = byte,
        151 => weenie.hook_type = word,
        _ => {}
    }
}

fn set_flag(weenie: &mut WeenieDescription, key: u32, on: bool) {
    match key {
        1 => weenie.flags.set(ObjectFlags::STUCK, on),
        19 => weenie.flags.set(ObjectFlags::ATTACKABLE, on),
        22 => weenie.flags.set(ObjectFlags::INSCRIBABLE, on),
        24 => weenie.flags.set(ObjectFlags::UI_HIDDEN, on),
        91 => weenie.flags.set(ObjectFlags::RETAINED, on),
        _ => {}
    }
}

fn set_file(weenie: &mut WeenieDescription, key: u32, file: DataId) {
    match key {
        8 => weenie.icon = file,
        50 => weenie.icon_overlay = file.some().map(PackedId),
        52 => weenie.icon_underlay = file.some().map(PackedId),
        _ => {}
    }
}

fn set_relative(weenie: &mut WeenieDescription, key: u32, other: Option<ObjectId>) {
    match key {
        26 => weenie.monarch = other,
        32 => weenie.house_owner = other,
        44 => weenie.pet_owner = other,
        _ => {}
    }
}
