//! What the client says of its own movement, and where it asks to be taken.

use binrw::binrw;
use glam::Vec3;
use serde::Serialize;

use super::MotionAction;
use super::declare::messages;
use super::field::{bytes_left, has, if_any_left, present};
use crate::codec::{MotionCommand, Text, open_enum, read_exactly};
use crate::space::Position;

messages! {
    pub enum MovementAction on Action {
        0x0026 TeleToPklArena,
        0x0027 TeleToPkArena,
        0x0063 TeleToLifestone,
        /// Leaves portal space. It is due after entering the world and after every teleport.
        0x00A1 LoginComplete,
        /// An admin's click on the map.
        0x00D6 AdvocateTeleport { target_name: Text, position: Position },
        0x0262 TeleToHouse,
        0x0278 TeleToMansion,
        0x028D TeleToMarketplace,
        0x02AB RecallAllegianceHometown,
        0xF61B Jump(Jump),
        0xF61C MoveToState(Box<MoveToState>),
        0xF753 AutonomousPosition(PositionReport),
    }
}

/// The latest that the client has heard of each. ACE checks none of them.
#[binrw]
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize)]
pub struct ReportSequences {
    pub instance: u16,
    pub server_control: u16,
    pub teleport: u16,
    pub force_position: u16,
}

#[binrw]
#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize)]
pub struct PositionReport {
    pub position: Position,
    pub sequences: ReportSequences,
    /// Whether the player stands on walkable ground.
    #[br(map = |byte: u8| byte != 0)]
    #[bw(map = |&contact| u8::from(contact))]
    #[brw(align_after = 4)]
    pub contact: bool,
}

/// A change in the movement keys.
#[binrw]
#[derive(Debug, Clone, Default, PartialEq, Serialize)]
pub struct MoveToState {
    pub motion: RawMotion,
    pub position: Position,
    pub sequences: ReportSequences,
    #[br(temp)]
    #[bw(calc = u8::from(*contact) | u8::from(*standing_long_jump) << 1)]
    #[brw(align_after = 4)]
    flags: u8,
    #[br(calc = flags & 0x1 != 0)]
    #[bw(ignore)]
    pub contact: bool,
    #[br(calc = flags & 0x2 != 0)]
    #[bw(ignore)]
    pub standing_long_jump: bool,
}

open_enum! {
    pub struct HoldKey(u32) {
        /// For one command: do as the whole motion's key says.
        INHERIT = 0,
        NONE = 1,
        RUN = 2,
    }
}

/// The commands as the keys give them. Running is walking forward with the run key held.
#[binrw]
#[derive(Debug, Clone, Default, PartialEq, Serialize)]
pub struct RawMotion {
    #[br(temp)]
    #[bw(calc = (actions.len() as u32) << 11 | present![
        0x1 => hold_key, 0x2 => style, 0x4 => forward, 0x8 => forward_hold_key, 0x10 => forward_speed,
        0x20 => sidestep, 0x40 => sidestep_hold_key, 0x80 => sidestep_speed, 0x100 => turn, 0x200 => turn_hold_key,
        0x400 => turn_speed,
    ])]
    flags: u32,
    #[br(if(has(flags, 0x1)))]
    pub hold_key: Option<HoldKey>,
    #[br(if(has(flags, 0x2)))]
    pub style: Option<MotionCommand>,
    #[br(if(has(flags, 0x4)))]
    pub forward: Option<MotionCommand>,
    #[br(if(has(flags, 0x8)))]
    pub forward_hold_key: Option<HoldKey>,
    #[br(if(has(flags, 0x10)))]
    pub forward_speed: Option<f32>,
    #[br(if(has(flags, 0x20)))]
    pub sidestep: Option<MotionCommand>,
    #[br(if(has(flags, 0x40)))]
    pub sidestep_hold_key: Option<HoldKey>,
    #[br(if(has(flags, 0x80)))]
    pub sidestep_speed: Option<f32>,
    #[br(if(has(flags, 0x100)))]
    pub turn: Option<MotionCommand>,
    #[br(if(has(flags, 0x200)))]
    pub turn_hold_key: Option<HoldKey>,
    #[br(if(has(flags, 0x400)))]
    pub turn_speed: Option<f32>,
    #[br(parse_with = read_exactly, args(flags >> 11))]
    pub actions: Vec<MotionAction>,
}

/// The bytes of a position and the sequences.
const LONG_JUMP_TAIL: u64 = 40;

/// The original client sends a position before the sequences. ACE expects none, but reads 8 bytes beyond them and uses
/// neither, so it takes both forms.
#[binrw]
#[br(stream = reader)]
#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize)]
pub struct Jump {
    /// The charge, from 0 to 1.
    pub extent: f32,
    /// In metres a second along the body's own axes.
    #[br(map = Vec3::from_array)]
    #[bw(map = Vec3::to_array)]
    pub velocity: Vec3,
    #[br(if(bytes_left(reader)? >= LONG_JUMP_TAIL))]
    pub position: Option<Position>,
    pub sequences: ReportSequences,
    #[br(temp, if(position.is_none()), parse_with = if_any_left)]
    #[bw(calc = position.is_none().then_some(0))]
    _unused: Option<u64>,
}
