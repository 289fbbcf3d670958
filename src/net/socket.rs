//! What the drivers of both ends need of a socket.

use std::io::{self, ErrorKind};
use std::net::{Ipv4Addr, SocketAddr, UdpSocket};

use bytes::Bytes;

use super::MAX_DATAGRAM;

/// Windows fails a receive for what is only one datagram lost: one that was longer than the buffer (10040), or news
/// that an earlier one of ours ran out of hops (10052) or found its port shut (10054).
const MERE_LOSSES: [i32; 3] = [10040, 10052, 10054];
/// How many free ports are tried for one whose neighbour is free too.
const PAIR_ATTEMPTS: usize = 64;

/// Binds a server's two ports on loopback: `port` and the next, or with 0 any such pair.
pub fn bind_adjacent_ports(port: u16) -> io::Result<[UdpSocket; 2]> {
    let bind_pair = || {
        let first = UdpSocket::bind((Ipv4Addr::LOCALHOST, port))?;
        let next = first.local_addr()?.port().checked_add(1).ok_or(ErrorKind::AddrNotAvailable)?;
        Ok([first, UdpSocket::bind((Ipv4Addr::LOCALHOST, next))?])
    };
    let retries = if port == 0 { PAIR_ATTEMPTS } else { 0 };
    (0..retries).fold(bind_pair(), |pair, _| pair.or_else(|_| bind_pair()))
}

/// Waits for a datagram and says who sent it. It can be cancelled without losing one.
pub async fn receive_datagram(socket: &tokio::net::UdpSocket) -> io::Result<(SocketAddr, Bytes)> {
    let mut buffer = [0; MAX_DATAGRAM];
    loop {
        match socket.recv_from(&mut buffer).await {
            Ok((size, from)) => return Ok((from, Bytes::copy_from_slice(&buffer[..size]))),
            Err(error) if error.raw_os_error().is_some_and(|code| MERE_LOSSES.contains(&code)) => {}
            Err(error) => return Err(error),
        }
    }
}
