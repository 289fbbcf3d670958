//! Objects arriving, changing and leaving.

use binrw::binrw;
use glam::{Quat, Vec3, Vec4};
use serde::Serialize;

use super::declare::messages;
use super::field::{bit, has, present, some_vector, vector_parts};
use super::{MovementUpdate, ObjectDescription, Origin, ReportSequences};
use crate::codec::{Appearance, DataId, ObjectId, PhysicsState};
use crate::space::Position;

messages! {
    /// `instance` says which life of the object is meant, and `sequence` counts the messages of that one kind.
    pub enum ObjectMessage on Object {
        0xF625 ObjDescEvent(Box<AppearanceUpdate>),
        0xF745 ObjectCreate(Box<ObjectDescription>),
        /// Names the object that is the player, just before it is created.
        0xF746 PlayerCreate { object: ObjectId },
        0xF747 ObjectDelete { object: ObjectId, instance: u16 + pad },
        0xF748 UpdatePosition(PositionUpdate),
        /// The child is now held at a holding location of the parent, posed by one of its own placement frames.
        0xF749 ParentEvent {
            parent: ObjectId,
            child: ObjectId,
            location: u32,
            placement: u32,
            parent_instance: u16,
            child_position: u16,
        },
        /// The object leaves the world for a container, and is not deleted.
        0xF74A PickupEvent { object: ObjectId, instance: u16, position: u16 },
        0xF74B SetState { object: ObjectId, state: PhysicsState, instance: u16, sequence: u16 },
        0xF74C MovementEvent(Box<MovementUpdate>),
        0xF74E VectorUpdate { object: ObjectId, velocity: Vec3, omega: Vec3, instance: u16, sequence: u16 },
        /// `sound` is a key of the object's sound table.
        0xF750 Sound { object: ObjectId, sound: u32, volume: f32 },
        0xF751 PlayerTeleport { teleport: u16 + pad },
        /// ACE has a writer for it, with no cell, but never calls it.
        0xF753 AutonomousPosition on Secure {
            object: ObjectId,
            origin: Vec3,
            rotation: Rotation,
            sequences: ReportSequences,
            contact: bool,
        },
        0xF754 PlayScriptId { object: ObjectId, script: DataId },
        /// `script` is a key of the object's script table, and `intensity` picks among that key's scripts.
        0xF755 PlayEffect { object: ObjectId, script: u32, intensity: f32 },
        0xF7DB ObjectUpdate(Box<ObjectDescription>),
    }
}

/// A quaternion as it is sent: w, x, y, z.
pub type Rotation = [f32; 4];

#[binrw]
#[derive(Debug, Clone, Default, PartialEq, Serialize)]
pub struct AppearanceUpdate {
    pub object: ObjectId,
    pub appearance: Appearance,
    pub instance: u16,
    pub sequence: u16,
}

#[binrw]
#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize)]
pub struct PositionUpdate {
    pub object: ObjectId,
    #[br(temp)]
    #[bw(calc = present![0x1 => velocity, 0x2 => placement] | bit(0x4, *grounded) | zero_parts(position) << 3)]
    flags: u32,
    #[br(args(flags >> 3), map = SparsePosition::expand)]
    #[bw(map = SparsePosition::of)]
    pub position: Position,
    #[br(if(has(flags, 0x1)), map = some_vector)]
    #[bw(map = vector_parts)]
    pub velocity: Option<Vec3>,
    #[br(if(has(flags, 0x2)))]
    pub placement: Option<u32>,
    /// ACE's can be stale.
    #[br(calc = has(flags, 0x4))]
    #[bw(ignore)]
    pub grounded: bool,
    pub sequences: PositionSequences,
}

#[binrw]
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize)]
pub struct PositionSequences {
    pub instance: u16,
    pub position: u16,
    pub teleport: u16,
    pub force_position: u16,
}

/// A position without those parts of its rotation that are zero.
#[binrw]
#[br(import(zero: u32))]
struct SparsePosition {
    origin: Origin,
    #[br(if(!has(zero, 0x1)))]
    w: Option<f32>,
    #[br(if(!has(zero, 0x2)))]
    x: Option<f32>,
    #[br(if(!has(zero, 0x4)))]
    y: Option<f32>,
    #[br(if(!has(zero, 0x8)))]
    z: Option<f32>,
}

impl SparsePosition {
    fn of(position: &Position) -> Self {
        let [x, y, z, w] = position.frame.rotation.to_array().map(|part| (part != 0.0).then_some(part));
        Self { origin: Origin { cell: position.cell, point: position.frame.origin }, w, x, y, z }
    }

    fn expand(self) -> Position {
        let rotation = Quat::from_array([self.x, self.y, self.z, self.w].map(Option::unwrap_or_default));
        Position::new(self.origin.cell, self.origin.point, rotation)
    }
}

/// A bit for each of w, x, y and z that is left out.
fn zero_parts(position: &Position) -> u32 {
    let [x, y, z, w] = position.frame.rotation.to_array();
    Vec4::new(w, x, y, z).cmpeq(Vec4::ZERO).bitmask()
}
