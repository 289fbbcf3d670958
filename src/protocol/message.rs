//! What every table of messages can do.

use std::io::{Read, Seek, Write};

use binrw::{BinRead, BinResult, BinWrite, Endian};

use crate::codec;

/// The first word of a message, or the word that gives the type of a game event or action.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Opcode(pub u32);

impl Opcode {
    /// A message's opcode and its body.
    pub fn split_off(message: &[u8]) -> Option<(Self, &[u8])> {
        message.split_first_chunk().map(|(opcode, body)| (Self(u32::from_le_bytes(*opcode)), body))
    }
}

/// Four digits, as opcodes are always written: `0xF7B0`.
impl std::fmt::Display for Opcode {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(f, "0x{:04X}", self.0)
    }
}

impl serde::Serialize for Opcode {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

/// The queue that a message's fragments name. ACE ignores the client's choice, and sends its own queues in turn.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[repr(u16)]
pub enum Queue {
    Control = 2,
    Action = 3,
    Login = 4,
    Patch = 5,
    Secure = 7,
    Interface = 9,
    Object = 10,
}

/// A message whose opcode is known, but whose bytes or values do not fit its layout.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("message {name}: {cause}")]
pub struct MessageError {
    pub name: &'static str,
    pub cause: codec::Error,
}

/// A set of messages that an opcode tells apart.
pub trait Message: Sized {
    fn opcode(&self) -> Opcode;

    /// For a game event or action, the name of what is inside.
    fn name(&self) -> &'static str;

    fn queue(&self) -> Queue;

    /// The name that a message would have, or `None` if this set has no layout for the opcode.
    fn name_of(opcode: Opcode, body: &[u8]) -> Option<&'static str>;

    /// The same for a whole message, or the start of one.
    fn name_in(bytes: &[u8]) -> Option<&'static str> {
        Opcode::split_off(bytes).and_then(|(opcode, body)| Self::name_of(opcode, body))
    }

    /// Reads what follows the opcode.
    fn read_body<R: Read + Seek>(opcode: Opcode, reader: &mut R) -> BinResult<Self>;

    /// Writes what follows the opcode.
    fn write_body<W: Write + Seek>(&self, writer: &mut W) -> BinResult<()>;

    /// Reads a message. Bytes after its last field are ignored, as ACE and the original client ignore them.
    #[inline]
    fn decode(bytes: &[u8]) -> Result<Self, MessageError> {
        Self::decode_prefix(bytes).map(|(message, _)| message)
    }

    /// Reads a message, and says how many bytes it took.
    #[inline]
    fn decode_prefix(bytes: &[u8]) -> Result<(Self, usize), MessageError> {
        match codec::decode(bytes) {
            Ok((WithOpcode(message), length)) => Ok((message, length)),
            Err(cause) => Err(MessageError { name: Self::name_in(bytes).unwrap_or(UNKNOWN), cause }),
        }
    }

    /// Fails only for a value that its layout cannot hold, such as 65,536 characters of text.
    fn encode(&self) -> Result<Vec<u8>, MessageError> {
        codec::encode(&WithOpcode(self)).map_err(|cause| MessageError { name: self.name(), cause })
    }
}

pub(super) const UNKNOWN: &str = "Unknown";

/// The layout of a whole message: its opcode, then its body.
pub(super) struct WithOpcode<M>(pub M);

impl<M: Message> BinRead for WithOpcode<M> {
    type Args<'a> = ();

    #[inline]
    fn read_options<R: Read + Seek>(reader: &mut R, _: Endian, (): ()) -> BinResult<Self> {
        M::read_body(Opcode(u32::read_le(reader)?), reader).map(Self)
    }
}

impl<M: Message> BinWrite for WithOpcode<&M> {
    type Args<'a> = ();

    fn write_options<W: Write + Seek>(&self, writer: &mut W, _: Endian, (): ()) -> BinResult<()> {
        self.0.opcode().0.write_le(writer)?;
        self.0.write_body(writer)
    }
}

/// A message with no layout here. Custom servers send some; the caller logs the opcode once and skips it.
#[derive(Clone, PartialEq, serde::Serialize)]
pub struct Unknown {
    pub opcode: Opcode,
    /// Never shown, since nobody knows what secrets it holds.
    #[serde(skip)]
    pub body: Vec<u8>,
}

impl std::fmt::Debug for Unknown {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(f, "{} with {} bytes", self.opcode, self.body.len())
    }
}
