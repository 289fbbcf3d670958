//! The UDP connection: reliable, ordered messages whose meaning it does not know.
//!
//! [`Connection`] (the client) and [`Listener`] (the server) are plain values with no socket and no clock, built on one
//! reliable channel. [`Driver`] runs connections on real sockets, and [`Reassembler`] reads captured traffic.
//! `docs/network.md` has the wire format, the timers and the limits.

mod arrivals;
mod assembler;
mod channel;
mod connection;
mod driver;
mod heartbeat;
mod inbox;
mod isaac;
mod listener;
mod login;
mod outbox;
mod packet;
mod quality;
mod socket;
mod timer;

use std::net::SocketAddr;

use bytes::Bytes;

pub use assembler::Reassembler;
pub use connection::{Connection, Transmit};
pub use driver::{Driver, Link};
pub use listener::{Listener, PeerEvent, PeerId, Port};
pub use login::{Credentials, Password};
pub use packet::{Flags, Fragment, Header, MAX_DATAGRAM, Malformed, Packet, Sections};
pub use quality::{Counters, Dropped, LinkQuality};
pub use socket::{bind_adjacent_ports, receive_datagram};

/// One whole game message.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Message {
    pub queue: u16,
    pub payload: Bytes,
}

#[derive(Debug, Clone, PartialEq)]
pub enum Event {
    /// The handshake is over.
    Connected,
    /// Each comes once, in the order sent. A server that refuses a login says why in one, before any `Connected`.
    Message(Message),
    /// The game's clock at this moment, in seconds.
    ServerTime(f64),
    Quality(LinkQuality),
    /// Always the last event.
    Closed(Closed),
}

/// Why a connection ended without being asked to.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum Closed {
    #[error("cannot find the server {server:?} ({cause}); give it as HOST:PORT, such as 127.0.0.1:9000")]
    BadAddress { server: String, cause: String },
    #[error("cannot use the network ({0}); check this computer's connection and firewall")]
    Socket(String),
    #[error("the account name or the password is longer than 255 characters; check them")]
    LoginTooLong,
    #[error("no answer from {0}; check the address and port, and that the server is running")]
    Silent(SocketAddr),
    #[error("the server answered, but not on its second port, {0}; check that no firewall blocks that UDP port")]
    SecondPortSilent(SocketAddr),
    #[error("the server refused the login; check the account name and password")]
    Refused,
    #[error("the server stopped answering; check your connection and log in again")]
    TimedOut,
    #[error("the server closed the connection; log in again")]
    ByPeer,
    #[error("more data piled up than the connection can hold; log in again")]
    Overflow,
}

#[cfg(test)]
mod tests;
