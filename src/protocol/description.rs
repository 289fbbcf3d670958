//! What the server says of an object when it comes into view.

use std::io::{Read, Seek, SeekFrom, Write};

use binrw::{BinRead, BinResult, BinWrite, Endian, binrw};
use glam::Vec3;
use serde::Serialize;

use super::field::{as_word, has, is_set, present, some_vector, vector_parts, write_sized};
use super::{List, Movement, WeenieDescription};
use crate::codec::{Appearance, DataId, ObjectId, PhysicsState};
use crate::space::Position;

#[binrw]
#[derive(Debug, Clone, Default, PartialEq, Serialize)]
pub struct ObjectDescription {
    pub object: ObjectId,
    pub appearance: Appearance,
    pub physics: PhysicsDescription,
    pub weenie: WeenieDescription,
}

/// An object's body. One that is carried or held has no position.
#[binrw]
#[derive(Debug, Clone, Default, PartialEq, Serialize)]
pub struct PhysicsDescription {
    #[br(temp)]
    #[bw(calc = present![
        0x1 => setup, 0x2 => motion_table, 0x4 => velocity, 0x8 => acceleration, 0x10 => omega, 0x20 => parent,
        0x40 => children, 0x80 => scale, 0x100 => friction, 0x200 => elasticity, 0x800 => sound_table,
        0x1000 => script_table, 0x2000 => default_script, 0x4000 => default_script_intensity, 0x8000 => position,
        0x1_0000 => movement, 0x2_0000 => placement, 0x4_0000 => translucency,
    ])]
    flags: u32,
    pub state: PhysicsState,
    #[br(if(has(flags, 0x1_0000)), parse_with = InitialMovement::read)]
    pub movement: Option<InitialMovement>,
    /// Which of its model's placement frames poses it. It is not sent beside a movement.
    #[br(if(has(flags, 0x2_0000) && !has(flags, 0x1_0000)))]
    #[bw(if(movement.is_none()))]
    pub placement: Option<u32>,
    #[br(if(has(flags, 0x8000)))]
    pub position: Option<Position>,
    #[br(if(has(flags, 0x2)))]
    pub motion_table: Option<DataId>,
    #[br(if(has(flags, 0x800)))]
    pub sound_table: Option<DataId>,
    #[br(if(has(flags, 0x1000)))]
    pub script_table: Option<DataId>,
    #[br(if(has(flags, 0x1)))]
    pub setup: Option<DataId>,
    #[br(if(has(flags, 0x20)))]
    pub parent: Option<Attachment>,
    #[br(if(has(flags, 0x40)))]
    pub children: Option<List<Attachment>>,
    #[br(if(has(flags, 0x80)))]
    pub scale: Option<f32>,
    #[br(if(has(flags, 0x100)))]
    pub friction: Option<f32>,
    #[br(if(has(flags, 0x200)))]
    pub elasticity: Option<f32>,
    #[br(if(has(flags, 0x4_0000)))]
    pub translucency: Option<f32>,
    #[br(if(has(flags, 0x4)), map = some_vector)]
    #[bw(map = vector_parts)]
    pub velocity: Option<Vec3>,
    #[br(if(has(flags, 0x8)), map = some_vector)]
    #[bw(map = vector_parts)]
    pub acceleration: Option<Vec3>,
    #[br(if(has(flags, 0x10)), map = some_vector)]
    #[bw(map = vector_parts)]
    pub omega: Option<Vec3>,
    /// A key of the script table.
    #[br(if(has(flags, 0x2000)))]
    pub default_script: Option<u32>,
    #[br(if(has(flags, 0x4000)))]
    pub default_script_intensity: Option<f32>,
    #[brw(align_after = 4)]
    pub sequences: ObjectSequences,
}

/// The other object of a pair in which one holds the other.
#[binrw]
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize)]
pub struct Attachment {
    pub object: ObjectId,
    /// A holding location of the parent's model.
    pub location: u32,
}

/// The latest of each kind of message about an object, by which older ones are known.
#[binrw]
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize)]
pub struct ObjectSequences {
    pub position: u16,
    pub movement: u16,
    pub state: u16,
    pub vector: u16,
    pub teleport: u16,
    pub server_control: u16,
    pub force_position: u16,
    pub appearance: u16,
    pub instance: u16,
}

/// What an object is doing as it comes into view. The movement is sent behind its length, and a length of 0 is none.
#[derive(Debug, Clone, Default, PartialEq, Serialize)]
pub struct InitialMovement {
    pub movement: Movement,
    pub autonomous: bool,
}

impl InitialMovement {
    fn read(reader: &mut (impl Read + Seek), _: Endian, (): ()) -> BinResult<Option<Self>> {
        let length = u32::read_le(reader)?;
        if length == 0 {
            return Ok(None);
        }
        let end = reader.stream_position()? + u64::from(length);
        let movement = Movement::read_le(reader)?;
        reader.seek(SeekFrom::Start(end))?;
        Ok(Some(Self { movement, autonomous: is_set(u32::read_le(reader)?) }))
    }
}

impl BinWrite for InitialMovement {
    type Args<'a> = ();

    fn write_options<W: Write + Seek>(&self, writer: &mut W, _: Endian, (): ()) -> BinResult<()> {
        write_sized(writer, 0, |writer| self.movement.write_le(writer))?;
        as_word(&self.autonomous).write_le(writer)
    }
}
