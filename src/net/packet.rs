//! The layout of a datagram: a header, the optional sections that its flags announce, then fragments of messages.

use binrw::{BinRead, BinWrite, binrw};
use bytes::Bytes;

use super::login::LoginBody;
use crate::codec::{self, Counted, flags};

/// The size of receive buffers. ACE's datagrams are at most 484 bytes, save for a slip that can nearly double one.
pub const MAX_DATAGRAM: usize = 2048;
/// The most that we put after a header, as the original client does.
pub(super) const MAX_BODY: usize = 464;
pub(super) const HEADER_SIZE: usize = 20;
pub(super) const FRAGMENT_HEADER_SIZE: usize = 16;
pub(super) const MAX_FRAGMENT_DATA: usize = MAX_BODY - FRAGMENT_HEADER_SIZE;
/// Sequences 0 and 1 belong to the handshake.
pub(super) const FIRST_SEQUENCE: u32 = 2;

flags! {
    pub struct Flags(u32) {
        RESENT = 0x1,
        /// The checksum has an ISAAC key mixed in. Nothing is encrypted.
        KEYED = 0x2,
        FRAGMENTS = 0x4,
        SERVER_SWITCH = 0x100,
        LOGON_SERVER = 0x200,
        REFERRAL = 0x800,
        RESEND_REQUEST = 0x1000,
        RESEND_REJECTION = 0x2000,
        ACK = 0x4000,
        DISCONNECT = 0x8000,
        LOGIN_REQUEST = 0x1_0000,
        WORLD_LOGIN = 0x2_0000,
        CONNECT_REQUEST = 0x4_0000,
        CONNECT_RESPONSE = 0x8_0000,
        ERROR = 0x10_0000,
        ERROR_DISCONNECT = 0x20_0000,
        COMMAND = 0x40_0000,
        TIME_SYNC = 0x100_0000,
        ECHO_REQUEST = 0x200_0000,
        ECHO_RESPONSE = 0x400_0000,
        FLOW = 0x800_0000,
    }
}

impl Flags {
    pub(super) const ANY_DISCONNECT: Self = Self::DISCONNECT.union(Self::ERROR_DISCONNECT);

    /// Bare acks, resend requests and disconnects only repeat their sender's last sequence, and never fill it.
    pub(super) fn takes_sequence(self) -> bool {
        !(Self::RESENT | Self::ACK | Self::RESEND_REQUEST | Self::ERROR | Self::ANY_DISCONNECT).contains(self)
    }
}

#[binrw]
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Header {
    pub sequence: u32,
    pub flags: Flags,
    pub checksum: u32,
    /// From a client, the id that the server gave it.
    pub id: u16,
    /// The sender's clock, in seconds.
    pub time: u16,
    /// Of the body, in bytes.
    pub size: u16,
    pub iteration: u16,
}

impl Header {
    fn hash(self) -> u32 {
        hash(&layout(&Self { checksum: 0xBADD_70DD, ..self }))
    }
}

/// The server's offer of a connection.
#[binrw]
#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) struct Offer {
    pub time: f64,
    pub cookie: u64,
    pub client_id: u32,
    pub server_seed: u32,
    #[brw(pad_after = 4)]
    pub client_seed: u32,
}

#[binrw]
#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) struct EchoResponse {
    pub client_time: f32,
    /// The server's clock less `client_time`.
    pub lead: f32,
}

/// Declares the optional sections in wire order, each with the flag that announces it.
macro_rules! sections {
    ($($(#[$meta:meta])* $flag:ident => $name:ident: $layout:ty,)*) => {
        #[derive(Debug, Clone, Default, PartialEq, BinRead, BinWrite)]
        #[br(import(flags: Flags))]
        pub struct Sections {
            $($(#[$meta])* #[br(if(flags.contains(Flags::$flag)))] pub(super) $name: Option<$layout>,)*
        }

        impl Sections {
            pub(super) fn flags(&self) -> Flags {
                Flags::empty() $(| if self.$name.is_some() { Flags::$flag } else { Flags::empty() })*
            }
        }
    };
}

// Those of plain bytes are unused by ACE, and are here so that what follows them can be found.
sections! {
    SERVER_SWITCH => server_switch: [u8; 8],
    LOGON_SERVER => logon_server: [u8; 16],
    REFERRAL => referral: [u8; 32],
    RESEND_REQUEST => resend_request: Counted<u32, u32>,
    RESEND_REJECTION => resend_rejection: Counted<u32, u32>,
    /// The last sequence that has arrived with all before it.
    ACK => ack: u32,
    LOGIN_REQUEST => login: LoginBody,
    WORLD_LOGIN => world_login: [u8; 8],
    CONNECT_REQUEST => offer: Offer,
    CONNECT_RESPONSE => cookie: u64,
    ERROR => error: [u8; 8],
    ERROR_DISCONNECT => fatal_error: [u8; 8],
    COMMAND => command: [u32; 2],
    /// Game time, in seconds.
    TIME_SYNC => time_sync: f64,
    /// The client's clock, in seconds.
    ECHO_REQUEST => echo_request: f32,
    ECHO_RESPONSE => echo_response: EchoResponse,
    FLOW => flow: [u8; 6],
}

#[binrw]
struct FragmentHeader {
    sequence: u32,
    #[bw(calc = 0x8000_0000)]
    _id: u32,
    count: u16,
    /// With this header.
    size: u16,
    index: u16,
    queue: u16,
}

/// A piece of a message.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Fragment<'a> {
    /// Of the message. One counter serves all queues.
    pub sequence: u32,
    pub count: u16,
    pub index: u16,
    pub queue: u16,
    pub data: &'a [u8],
}

impl<'a> Fragment<'a> {
    /// Takes one fragment off the front of `bytes`.
    #[inline]
    fn split_off(bytes: &mut &'a [u8]) -> Option<Self> {
        let header = bytes.first_chunk::<FRAGMENT_HEADER_SIZE>()?;
        let (FragmentHeader { sequence, count, size, index, queue }, _) = codec::decode(header).ok()?;
        let (whole, rest) = bytes.split_at_checked(size.into())?;
        let data = whole.get(FRAGMENT_HEADER_SIZE..)?;
        *bytes = rest;
        Some(Self { sequence, count, index, queue, data })
    }

    pub(super) fn append_to(self, bytes: &mut Vec<u8>) {
        let Self { sequence, count, index, queue, data } = self;
        let size = (FRAGMENT_HEADER_SIZE + data.len()) as u16;
        bytes.extend(layout(&FragmentHeader { sequence, count, size, index, queue }));
        bytes.extend(data);
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
pub enum Malformed {
    #[error("the datagram is shorter than its header says")]
    Short,
    #[error("a section that the header announces is cut short")]
    Section,
    #[error("a fragment does not fit its packet")]
    Fragment,
}

/// A datagram whose parts all fit. Its checksum has not been looked at.
pub struct Packet<'a> {
    pub header: Header,
    pub sections: Sections,
    section_bytes: &'a [u8],
    fragment_bytes: &'a [u8],
}

impl<'a> Packet<'a> {
    pub fn parse(datagram: &'a [u8]) -> Result<Self, Malformed> {
        let (header, rest) = datagram.split_first_chunk::<HEADER_SIZE>().ok_or(Malformed::Short)?;
        let (header, _) = codec::decode::<Header>(header).map_err(|_| Malformed::Short)?;
        let body = rest.get(..header.size.into()).ok_or(Malformed::Short)?;

        let mut cursor = std::io::Cursor::new(body);
        let sections = Sections::read_le_args(&mut cursor, (header.flags,)).map_err(|_| Malformed::Section)?;
        let (section_bytes, rest) = body.split_at_checked(cursor.position() as usize).ok_or(Malformed::Section)?;

        let fragment_bytes = if header.flags.contains(Flags::FRAGMENTS) { rest } else { &[] };
        let mut unread = fragment_bytes;
        while !unread.is_empty() {
            Fragment::split_off(&mut unread).ok_or(Malformed::Fragment)?;
        }
        Ok(Self { header, sections, section_bytes, fragment_bytes })
    }

    pub fn fragments(&self) -> impl Iterator<Item = Fragment<'a>> + use<'a> {
        let mut unread = self.fragment_bytes;
        std::iter::from_fn(move || Fragment::split_off(&mut unread))
    }

    /// The key that makes the checksum hold, which for a sound packet that is not keyed is 0.
    pub(super) fn key(&self) -> u32 {
        self.header.checksum.wrapping_sub(self.header.hash()) ^ body_hash(self.section_bytes, self.fragment_bytes)
    }
}

/// One line, for probes.
impl std::fmt::Debug for Packet<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(f, "seq={} size={} flags=", self.header.sequence, self.header.size)?;
        bitflags::parser::to_writer(&self.header.flags, &mut *f)?;
        if let Some(ack) = self.sections.ack {
            write!(f, " ack={ack}")?;
        }
        if let Some(sequences) = self.sections.resend_request.as_ref().or(self.sections.resend_rejection.as_ref()) {
            write!(f, " packets={sequences:?}")?;
        }
        self.fragments().try_for_each(|part| write!(f, " message={}:{}/{}", part.sequence, part.index, part.count))
    }
}

/// Completes `header` with the flags, size and checksum of this body, and lays all of it out.
pub(super) fn build(mut header: Header, sections: &Sections, fragments: &[u8], key: Option<u32>) -> Bytes {
    let section_bytes = layout(sections);
    header.flags |= sections.flags();
    header.flags.set(Flags::FRAGMENTS, !fragments.is_empty());
    header.flags.set(Flags::KEYED, key.is_some());
    header.size = (section_bytes.len() + fragments.len()) as u16;
    header.checksum = header.hash().wrapping_add(body_hash(&section_bytes, fragments) ^ key.unwrap_or(0));
    [&layout(&header), &section_bytes, fragments].concat().into()
}

/// One of our own datagrams again, flagged as such. It keeps its key, so only the header's share of the sum changes.
pub(super) fn mark_resent(datagram: &[u8]) -> Bytes {
    let (first, _) = codec::decode::<Header>(datagram).expect("we built this datagram");
    let mut header = Header { flags: first.flags | Flags::RESENT, ..first };
    header.checksum = first.checksum.wrapping_sub(first.hash()).wrapping_add(header.hash());
    [&layout(&header), &datagram[HEADER_SIZE..]].concat().into()
}

pub(super) fn layout<T: for<'a> BinWrite<Args<'a> = ()>>(value: &T) -> Vec<u8> {
    codec::encode(value).expect("no list in a packet can outgrow its count")
}

fn body_hash(sections: &[u8], mut fragments: &[u8]) -> u32 {
    let mut sum = hash(sections);
    // A fragment's header is whole words, so hashing it with its data gives the sum of their separate hashes.
    while let (start, Some(_)) = (fragments, Fragment::split_off(&mut fragments)) {
        sum = sum.wrapping_add(hash(&start[..start.len() - fragments.len()]));
    }
    sum
}

/// The length shifted up 16 bits, plus the little-endian words, plus any bytes left over as a big-endian word.
fn hash(block: &[u8]) -> u32 {
    let (words, rest) = block.as_chunks();
    let mut last = [0; 4];
    last[..rest.len()].copy_from_slice(rest);
    let start = ((block.len() as u32) << 16).wrapping_add(u32::from_be_bytes(last));
    words.iter().fold(start, |sum, &word| sum.wrapping_add(u32::from_le_bytes(word)))
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The recordings cannot show this, because the odd bytes of their blocks are all zero.
    #[test]
    fn bytes_left_over_are_hashed_from_the_top_down() {
        assert_eq!(hash(&[1, 0, 0, 0, 0xA0, 0xB0, 0xC0]), (7 << 16) + 1 + 0xA0B0_C000);
    }
}
