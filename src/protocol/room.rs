//! The chat rooms (general, trade, allegiance and so on), which once had a server and a format of their own.

use std::io::{Read, Seek, Write};

use binrw::{BinRead, BinResult, BinWrite, Endian, binrw};
use serde::Serialize;

use super::field::write_sized;
use crate::codec::{ObjectId, WideText, open_enum};

/// One call between a client and the chat server.
#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct RoomMessage {
    /// 1 addresses a room by name and 2 by id. A request uses 2; ACE's lines and answers use 1.
    pub method: u32,
    /// The old chat server's routing, which nothing reads.
    pub routing: [u32; 5],
    pub call: RoomCall,
}

#[binrw]
#[br(import(kind: u32))]
#[derive(Debug, Clone, PartialEq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum RoomCall {
    /// A line that someone said.
    #[br(pre_assert(kind == 1))]
    Heard { room: u32, sender_name: WideText, line: RoomLine },
    /// A line to say. The answer repeats `request`.
    #[br(pre_assert(kind == 3))]
    Say { request: u32, methods: [u32; 2], room: u32, line: RoomLine },
    #[br(pre_assert(kind == 5))]
    Answer { request: u32, methods: [u32; 2], result: u32 },
}

#[binrw]
#[derive(Debug, Clone, Default, PartialEq, Serialize)]
pub struct RoomLine {
    pub text: WideText,
    /// The magic is the size of the fields that are left.
    #[brw(magic = 12u32)]
    pub sender: ObjectId,
    pub result: u32,
    pub kind: RoomKind,
}

open_enum! {
    pub struct RoomKind(u32) {
        ALLEGIANCE = 1,
        GENERAL = 2,
        TRADE = 3,
        LOOKING_FOR_GROUP = 4,
        ROLEPLAY = 5,
        SOCIETY = 6,
        OLTHOI = 10,
    }
}

impl RoomMessage {
    /// A request to say a line in a room whose id came in `SetTurbineChatChannels`.
    pub fn say(request: u32, room: u32, line: RoomLine) -> Self {
        Self { method: 2, routing: [1, 0, 0, 0, 0], call: RoomCall::Say { request, methods: [2, 2], room, line } }
    }
}

impl BinRead for RoomMessage {
    type Args<'a> = ();

    fn read_options<R: Read + Seek>(reader: &mut R, _: Endian, (): ()) -> BinResult<Self> {
        let [_size, kind, method, routing @ .., _call_size] = <[u32; 9]>::read_le(reader)?;
        Ok(Self { method, routing, call: RoomCall::read_le_args(reader, (kind,))? })
    }
}

impl BinWrite for RoomMessage {
    type Args<'a> = ();

    fn write_options<W: Write + Seek>(&self, writer: &mut W, _: Endian, (): ()) -> BinResult<()> {
        // ACE overstates both sizes by 8 bytes, which is why they are not relied on when reading.
        let (kind, excess) = match self.call {
            RoomCall::Heard { .. } => (1u32, 8),
            RoomCall::Say { .. } => (3, 0),
            RoomCall::Answer { .. } => (5, 8),
        };
        write_sized(writer, excess, |writer| {
            (kind, self.method, self.routing).write_le(writer)?;
            write_sized(writer, excess, |writer| self.call.write_le(writer))
        })
    }
}
