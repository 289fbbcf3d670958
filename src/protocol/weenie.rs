//! What an object is in the game, as anyone who sees it may know. The original calls this side of it its weenie.

use binrw::binrw;
use serde::Serialize;

use super::field::{bit, has, present};
use super::{Restrictions, Slots};
use crate::codec::{DataId, ObjectId, PackedId, Text, flags};

pub type PackedIcon = PackedId<0x0600_0000>;

/// The bit among the object's flags that says a second word of presence flags follows.
const HAS_SECOND: u32 = 0x400_0000;

#[binrw]
#[derive(Debug, Clone, Default, PartialEq, Serialize)]
pub struct WeenieDescription {
    #[br(temp)]
    #[bw(calc = present![
        0x1 => plural_name, 0x2 => item_capacity, 0x4 => container_capacity, 0x8 => value, 0x10 => usable,
        0x20 => use_radius, 0x40 => monarch, 0x80 => icon_effects, 0x100 => ammunition_type, 0x200 => combat_use,
        0x400 => structure, 0x800 => max_structure, 0x1000 => stack_size, 0x2000 => max_stack_size,
        0x4000 => container, 0x8000 => wielder, 0x1_0000 => valid_slots, 0x2_0000 => wielded_slots,
        0x4_0000 => coverage, 0x8_0000 => target_type, 0x10_0000 => radar_colour, 0x20_0000 => burden,
        0x40_0000 => spell, 0x80_0000 => radar_behaviour, 0x100_0000 => workmanship, 0x200_0000 => house_owner,
        0x400_0000 => restrictions, 0x800_0000 => script, 0x1000_0000 => hook_type, 0x2000_0000 => hook_item_types,
        0x4000_0000 => icon_overlay, 0x8000_0000 => material,
    ])]
    first: u32,
    pub name: Text,
    /// The id of its template in the server's database.
    #[br(map = |PackedId::<0>(class)| class.0)]
    #[bw(map = |&class| PackedId::<0>(DataId(class)))]
    pub class: u32,
    #[br(map = |icon: PackedIcon| icon.0)]
    #[bw(map = |&icon| -> PackedIcon { PackedId(icon) })]
    pub icon: DataId,
    pub item_type: ItemType,
    #[br(temp)]
    #[bw(calc = flags.bits() & !HAS_SECOND | bit(HAS_SECOND, self.second_presence() != 0))]
    #[brw(align_after = 4)]
    sent_flags: u32,
    #[br(calc = ObjectFlags::from_bits_retain(sent_flags & !HAS_SECOND))]
    #[bw(ignore)]
    pub flags: ObjectFlags,
    #[br(temp)]
    #[bw(calc = self.second_presence())]
    #[brw(if(has(sent_flags, HAS_SECOND)))]
    second: u32,
    #[br(if(has(first, 0x1)))]
    pub plural_name: Option<Text>,
    #[br(if(has(first, 0x2)))]
    pub item_capacity: Option<u8>,
    #[br(if(has(first, 0x4)))]
    pub container_capacity: Option<u8>,
    #[br(if(has(first, 0x100)))]
    pub ammunition_type: Option<u16>,
    /// In pyreals.
    #[br(if(has(first, 0x8)))]
    pub value: Option<u32>,
    /// Where it can be used from in the low half, and what on in the high half.
    #[br(if(has(first, 0x10)))]
    pub usable: Option<u32>,
    #[br(if(has(first, 0x20)))]
    pub use_radius: Option<f32>,
    #[br(if(has(first, 0x8_0000)))]
    pub target_type: Option<ItemType>,
    #[br(if(has(first, 0x80)))]
    pub icon_effects: Option<u32>,
    #[br(if(has(first, 0x200)))]
    pub combat_use: Option<u8>,
    /// The uses that are left.
    #[br(if(has(first, 0x400)))]
    pub structure: Option<u16>,
    #[br(if(has(first, 0x800)))]
    pub max_structure: Option<u16>,
    #[br(if(has(first, 0x1000)))]
    pub stack_size: Option<u16>,
    #[br(if(has(first, 0x2000)))]
    pub max_stack_size: Option<u16>,
    #[br(if(has(first, 0x4000)))]
    pub container: Option<ObjectId>,
    #[br(if(has(first, 0x8000)))]
    pub wielder: Option<ObjectId>,
    #[br(if(has(first, 0x1_0000)))]
    pub valid_slots: Option<Slots>,
    #[br(if(has(first, 0x2_0000)))]
    pub wielded_slots: Option<Slots>,
    /// The parts of the body that it clothes.
    #[br(if(has(first, 0x4_0000)))]
    pub coverage: Option<u32>,
    #[br(if(has(first, 0x10_0000)))]
    pub radar_colour: Option<u8>,
    #[br(if(has(first, 0x80_0000)))]
    pub radar_behaviour: Option<u8>,
    #[br(if(has(first, 0x800_0000)))]
    pub script: Option<u16>,
    #[br(if(has(first, 0x100_0000)))]
    pub workmanship: Option<f32>,
    #[br(if(has(first, 0x20_0000)))]
    pub burden: Option<u16>,
    #[br(if(has(first, 0x40_0000)))]
    pub spell: Option<u16>,
    #[br(if(has(first, 0x200_0000)))]
    pub house_owner: Option<ObjectId>,
    #[br(if(has(first, 0x400_0000)))]
    pub restrictions: Option<Restrictions>,
    #[br(if(has(first, 0x2000_0000)))]
    pub hook_item_types: Option<ItemType>,
    #[br(if(has(first, 0x40)))]
    pub monarch: Option<ObjectId>,
    #[br(if(has(first, 0x1000_0000)))]
    pub hook_type: Option<u16>,
    #[br(if(has(first, 0x4000_0000)))]
    pub icon_overlay: Option<PackedIcon>,
    #[br(if(has(second, 0x1)))]
    pub icon_underlay: Option<PackedIcon>,
    #[br(if(has(first, 0x8000_0000)))]
    pub material: Option<u32>,
    #[br(if(has(second, 0x2)))]
    pub cooldown: Option<u32>,
    #[br(if(has(second, 0x4)))]
    pub cooldown_seconds: Option<f64>,
    #[br(if(has(second, 0x8)))]
    pub pet_owner: Option<ObjectId>,
    #[br(temp)]
    #[bw(calc = ())]
    #[brw(align_before = 4)]
    _end: (),
}

impl WeenieDescription {
    fn second_presence(&self) -> u32 {
        let Self { icon_underlay, cooldown, cooldown_seconds, pet_owner, .. } = self;
        present![0x1 => icon_underlay, 0x2 => cooldown, 0x4 => cooldown_seconds, 0x8 => pet_owner]
    }
}

flags! {
    pub struct ObjectFlags(u32) {
        OPENABLE = 0x1,
        INSCRIBABLE = 0x2,
        STUCK = 0x4,
        PLAYER = 0x8,
        ATTACKABLE = 0x10,
        PLAYER_KILLER = 0x20,
        HIDDEN_ADMIN = 0x40,
        UI_HIDDEN = 0x80,
        BOOK = 0x100,
        VENDOR = 0x200,
        PK_SWITCH = 0x400,
        NPK_SWITCH = 0x800,
        DOOR = 0x1000,
        CORPSE = 0x2000,
        LIFESTONE = 0x4000,
        FOOD = 0x8000,
        HEALER = 0x1_0000,
        LOCKPICK = 0x2_0000,
        PORTAL = 0x4_0000,
        ADMIN = 0x10_0000,
        FREE_PK = 0x20_0000,
        IGNORES_HOUSE_BARRIERS = 0x40_0000,
        NEEDS_PACK_SLOT = 0x80_0000,
        RETAINED = 0x100_0000,
        PK_LITE = 0x200_0000,
        BINDSTONE = 0x800_0000,
        VOLATILE_RARE = 0x1000_0000,
        WIELD_ON_USE = 0x2000_0000,
        WIELD_LEFT = 0x4000_0000,
    }
}

flags! {
    pub struct ItemType(u32) {
        MELEE_WEAPON = 0x1,
        ARMOUR = 0x2,
        CLOTHING = 0x4,
        JEWELLERY = 0x8,
        CREATURE = 0x10,
        FOOD = 0x20,
        MONEY = 0x40,
        MISCELLANEOUS = 0x80,
        MISSILE_WEAPON = 0x100,
        CONTAINER = 0x200,
        USELESS = 0x400,
        GEM = 0x800,
        SPELL_COMPONENT = 0x1000,
        WRITABLE = 0x2000,
        KEY = 0x4000,
        CASTER = 0x8000,
        PORTAL = 0x1_0000,
        LOCKABLE = 0x2_0000,
        TRADE_NOTE = 0x4_0000,
        MANA_STONE = 0x8_0000,
        SERVICE = 0x10_0000,
        MAGIC_WIELDABLE = 0x20_0000,
        COOKING_BASE = 0x40_0000,
        ALCHEMY_BASE = 0x80_0000,
        FLETCHING_BASE = 0x200_0000,
        ALCHEMY_INTERMEDIATE = 0x400_0000,
        FLETCHING_INTERMEDIATE = 0x800_0000,
        LIFESTONE = 0x1000_0000,
        TINKERING_TOOL = 0x2000_0000,
        TINKERING_MATERIAL = 0x4000_0000,
        GAME_BOARD = 0x8000_0000,
    }
}
