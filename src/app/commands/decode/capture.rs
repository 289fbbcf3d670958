//! The game's packets in a capture, sorted into the two directions of each client's connection.

use std::collections::HashMap;
use std::net::SocketAddr;
use std::ops::Range;
use std::path::Path;

use super::frames::{Datagram, Frames};
use crate::net::{Flags, Packet, Reassembler};
use crate::protocol::{ClientMessage, Message, ServerMessage};

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, serde::Serialize)]
pub enum Direction {
    #[serde(rename = "c2s")]
    ToServer,
    #[serde(rename = "s2c")]
    ToClient,
}

/// One direction of one client's connection.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Stream {
    pub client: SocketAddr,
    pub direction: Direction,
}

pub struct Capture {
    /// Every packet, end to end.
    bytes: Vec<u8>,
    /// Each packet's place in `bytes`, and its index in `streams`.
    packets: Vec<(Range<usize>, usize)>,
    streams: Vec<Stream>,
}

impl Capture {
    /// A file that breaks off gives what came before, and what is wrong with the rest.
    pub fn open(path: &Path) -> anyhow::Result<(Self, Option<anyhow::Error>)> {
        let frames = Frames::new(std::fs::File::open(path)?)?;
        let (mut bytes, mut routes, mut roles) = (Vec::new(), Vec::new(), Roles::default());
        let outcome = frames.for_each_datagram(|Datagram { from, to, payload }| {
            if let Ok(packet) = Packet::parse(payload) {
                roles.observe(from, to, &packet);
                routes.push((bytes.len()..bytes.len() + payload.len(), from, to));
                bytes.extend(payload);
            }
        });
        if routes.is_empty() && outcome.is_ok() {
            tracing::warn!("the capture holds no game packets; capture the server's two UDP ports, unshortened");
        }

        let (mut streams, mut indices) = (Vec::new(), HashMap::new());
        let packets = Vec::from_iter(routes.into_iter().map(|(place, from, to)| {
            let (stream, server) = roles.stream(from, to);
            // The server's port is left out, as one connection uses two.
            let index = *indices.entry((stream, server.ip())).or_insert_with(|| {
                streams.push(stream);
                streams.len() - 1
            });
            (place, index)
        }));
        Ok((Self { bytes, packets, streams }, outcome.err()))
    }

    /// Calls `each` with the queue and the bytes of every message as it is completed. Resent ones come once.
    pub fn for_each_message(&self, mut each: impl FnMut(Stream, u16, &[u8])) {
        let mut reassemblers = Vec::from_iter(self.streams.iter().map(|_| Reassembler::default()));
        for (place, index) in &self.packets {
            if let Ok(packet) = &Packet::parse(&self.bytes[place.clone()]) {
                reassemblers[*index].push(packet, |queue, bytes| each(self.streams[*index], queue, bytes));
            }
        }
    }
}

/// Tells clients from servers by what they send, since a server may be on any port and the handshake may be missing.
#[derive(Default)]
struct Roles {
    /// Positive for a client, negative for a server.
    evidence: HashMap<SocketAddr, i64>,
}

impl Roles {
    fn observe(&mut self, from: SocketAddr, to: SocketAddr, packet: &Packet) {
        let flags = packet.header.flags;
        let mut evidence = i64::from(flags.intersects(Flags::LOGIN_REQUEST | Flags::CONNECT_RESPONSE))
            - i64::from(flags.contains(Flags::CONNECT_REQUEST));
        for start in packet.fragments().filter(|fragment| fragment.index == 0) {
            evidence += i64::from(ClientMessage::name_in(start.data).is_some());
            evidence -= i64::from(ServerMessage::name_in(start.data).is_some());
        }
        *self.evidence.entry(from).or_default() += evidence;
        *self.evidence.entry(to).or_default() -= evidence;
    }

    /// The stream that a packet between two observed addresses is part of, and its server.
    fn stream(&self, from: SocketAddr, to: SocketAddr) -> (Stream, SocketAddr) {
        // With nothing else to go by, a client has the higher port.
        let rank = |address: SocketAddr| (self.evidence[&address], address.port());
        if rank(from) > rank(to) {
            (Stream { client: from, direction: Direction::ToServer }, to)
        } else {
            (Stream { client: to, direction: Direction::ToClient }, from)
        }
    }
}
