//! What the server says that an object is doing.
//!
//! Commands and styles come as the low half of a `MotionCommand`. Headings are in degrees clockwise from north.

use binrw::binrw;
use glam::Vec3;
use serde::Serialize;

use super::field::{bit, has, present};
use crate::codec::{ObjectId, read_exactly};
use crate::space::CellId;

#[binrw]
#[derive(Debug, Clone, Default, PartialEq, Serialize)]
pub struct MovementUpdate {
    pub object: ObjectId,
    pub instance: u16,
    pub sequence: u16,
    /// Rises with each movement that is not autonomous.
    pub server_control: u16,
    /// Whether it only relays what the object's own player reported.
    #[br(map = |byte: u8| byte != 0)]
    #[bw(map = |&autonomous| u8::from(autonomous))]
    #[brw(align_after = 4)]
    pub autonomous: bool,
    pub movement: Movement,
}

#[binrw]
#[derive(Debug, Clone, Default, PartialEq, Serialize)]
pub struct Movement {
    #[br(temp)]
    #[bw(calc = kind.number())]
    number: u8,
    #[br(temp)]
    #[bw(calc = u8::from(kind.is_sticky()) | u8::from(*standing_long_jump) << 1)]
    flags: u8,
    /// A jump is being charged from a standstill, so the keys give its direction and move nothing.
    #[br(calc = flags & 0x2 != 0)]
    #[bw(ignore)]
    pub standing_long_jump: bool,
    /// ACE sends 0 when it relays a report that named none.
    pub style: u16,
    #[br(args(number, flags & 0x1 != 0))]
    pub kind: MovementKind,
}

#[binrw]
#[br(import(number: u8, sticky: bool))]
#[derive(Debug, Clone, PartialEq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum MovementKind {
    #[br(pre_assert(number == 0))]
    Interpreted {
        state: InterpretedMotion,
        #[br(if(sticky))]
        stick_to: Option<ObjectId>,
    },
    /// `origin` is where to go if the target is not known.
    #[br(pre_assert(number == 6))]
    MoveToObject { target: ObjectId, origin: Origin, parameters: MoveParameters, run_rate: f32 },
    #[br(pre_assert(number == 7))]
    MoveToPosition { origin: Origin, parameters: MoveParameters, run_rate: f32 },
    /// `heading` is the way to face if the target is not known.
    #[br(pre_assert(number == 8))]
    TurnToObject { target: ObjectId, heading: f32, parameters: TurnParameters },
    #[br(pre_assert(number == 9))]
    TurnToHeading { parameters: TurnParameters },
    /// The other kinds are internal to a client, and carry nothing.
    #[br(pre_assert(!matches!(number, 0 | 6..=9)))]
    Other {
        #[br(calc = number)]
        #[bw(ignore)]
        kind: u8,
    },
}

impl MovementKind {
    fn number(&self) -> u8 {
        match self {
            Self::Interpreted { .. } => 0,
            Self::MoveToObject { .. } => 6,
            Self::MoveToPosition { .. } => 7,
            Self::TurnToObject { .. } => 8,
            Self::TurnToHeading { .. } => 9,
            Self::Other { kind } => *kind,
        }
    }

    fn is_sticky(&self) -> bool {
        matches!(self, Self::Interpreted { stick_to: Some(_), .. })
    }
}

impl Default for MovementKind {
    fn default() -> Self {
        Self::Interpreted { state: InterpretedMotion::default(), stick_to: None }
    }
}

/// The commands in force once keys have been turned into animations. A speed that is left out is 1.
#[binrw]
#[derive(Debug, Clone, Default, PartialEq, Serialize)]
pub struct InterpretedMotion {
    #[br(temp)]
    #[bw(calc = (actions.len() as u32) << 7 | present![
        0x1 => style, 0x2 => forward, 0x4 => forward_speed, 0x8 => sidestep, 0x10 => sidestep_speed, 0x20 => turn,
        0x40 => turn_speed,
    ])]
    flags: u32,
    #[br(if(has(flags, 0x1)))]
    pub style: Option<u16>,
    #[br(if(has(flags, 0x2)))]
    pub forward: Option<u16>,
    #[br(if(has(flags, 0x8)))]
    pub sidestep: Option<u16>,
    #[br(if(has(flags, 0x20)))]
    pub turn: Option<u16>,
    #[br(if(has(flags, 0x4)))]
    pub forward_speed: Option<f32>,
    #[br(if(has(flags, 0x10)))]
    pub sidestep_speed: Option<f32>,
    #[br(if(has(flags, 0x40)))]
    pub turn_speed: Option<f32>,
    #[br(parse_with = read_exactly, args(flags >> 7))]
    #[brw(align_after = 4)]
    pub actions: Vec<MotionAction>,
}

/// A motion that plays once, such as an emote.
#[binrw]
#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize)]
pub struct MotionAction {
    pub command: u16,
    #[br(temp)]
    #[bw(calc = stamp & 0x7FFF | bit(0x8000, *autonomous) as u16)]
    packed: u16,
    /// Counts an object's actions in 15 bits, so that a repeat is not played twice.
    #[br(calc = packed & 0x7FFF)]
    #[bw(ignore)]
    pub stamp: u16,
    #[br(calc = packed & 0x8000 != 0)]
    #[bw(ignore)]
    pub autonomous: bool,
    pub speed: f32,
}

/// A position with no rotation.
#[binrw]
#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize)]
pub struct Origin {
    pub cell: CellId,
    #[br(map = Vec3::from_array)]
    #[bw(map = Vec3::to_array)]
    pub point: Vec3,
}

/// How to go to a place. Distances are in metres.
#[binrw]
#[derive(Debug, Clone, Copy, PartialEq, Serialize)]
pub struct MoveParameters {
    pub flags: u32,
    pub distance_to_object: f32,
    pub min_distance: f32,
    pub fail_distance: f32,
    pub speed: f32,
    pub walk_run_threshold: f32,
    pub heading: f32,
}

/// ACE's: walk or run up to the target's edge, and stop there.
impl Default for MoveParameters {
    fn default() -> Self {
        Self {
            flags: 0x1_EE0F,
            distance_to_object: 0.6,
            min_distance: 0.0,
            fail_distance: f32::MAX,
            speed: 1.0,
            walk_run_threshold: 15.0,
            heading: 0.0,
        }
    }
}

#[binrw]
#[derive(Debug, Clone, Copy, PartialEq, Serialize)]
pub struct TurnParameters {
    pub flags: u32,
    pub speed: f32,
    pub heading: f32,
}

impl Default for TurnParameters {
    fn default() -> Self {
        let MoveParameters { flags, speed, heading, .. } = MoveParameters::default();
        Self { flags, speed, heading }
    }
}
