//! A small server on the real protocol, which says what ACE would say and in the same order.
//!
//! Like ACE it trusts its clients' movement, so it needs no physics and no DAT files. Nothing outlives the process.

mod accounts;
mod advancement;
mod appraisal;
mod arrival;
mod attack;
mod body;
mod carrying;
mod chat;
mod containers;
mod creature;
mod foe;
mod gate;
mod life;
mod magic;
mod movement;
mod realm;
mod sheet;
mod sight;
mod signs;
mod store;
mod thing;
mod using;
mod vendor;

use std::io;
use std::net::SocketAddr;
use std::thread::JoinHandle;
use std::time::Instant;

use tokio::net::UdpSocket;
use tokio::sync::oneshot;

use super::world::Population;
use crate::net::{Listener, Port, bind_adjacent_ports, receive_datagram};
use gate::Gate;

#[derive(Debug, thiserror::Error)]
pub enum StartError {
    #[error("cannot listen on UDP port {port} and the next ({cause}); stop what is using them, or choose another port")]
    Ports { port: u16, cause: io::Error },
    #[error("cannot start the sandbox server ({0}); close other programs and try again")]
    System(#[from] io::Error),
}

/// The server, on loopback and on a thread of its own. It stops when dropped.
pub struct Server {
    address: SocketAddr,
    running: Option<(oneshot::Sender<()>, JoinHandle<()>)>,
}

impl Server {
    /// Listens on `port` and the next, or with 0 on any free pair.
    pub fn start(port: u16, population: Population) -> Result<Self, StartError> {
        let sockets = bind_adjacent_ports(port).map_err(|cause| StartError::Ports { port, cause })?;
        let address = sockets[0].local_addr()?;
        let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
        let [first, second] = sockets.map(|socket| {
            let _context = runtime.enter();
            socket.set_nonblocking(true).and_then(|()| UdpSocket::from_std(socket))
        });
        let serving = serve([first?, second?], population);
        let (stop, stopped) = oneshot::channel();
        let thread = std::thread::Builder::new().name("sandbox".into()).spawn(move || {
            runtime.block_on(async {
                tokio::select! {
                    Err(error) = serving => tracing::error!("the sandbox server has lost its sockets: {error}"),
                    _ = stopped => {}
                }
            })
        })?;
        Ok(Self { address, running: Some((stop, thread)) })
    }

    /// The first of its two ports.
    pub fn address(&self) -> SocketAddr {
        self.address
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        if let Some((stop, thread)) = self.running.take() {
            drop(stop);
            thread.join().ok();
        }
    }
}

async fn serve(sockets: [UdpSocket; 2], population: Population) -> io::Result<()> {
    let mut listener = Listener::new(Instant::now(), population.start_time, fastrand::u64(..));
    let mut gate = Gate::new(Instant::now(), population);
    loop {
        let deadline = listener.deadline().into_iter().chain(gate.deadline()).min();
        let received = tokio::select! {
            received = receive_datagram(&sockets[0]) => Some((Port::First, received?)),
            received = receive_datagram(&sockets[1]) => Some((Port::Second, received?)),
            Some(()) = async { tokio::time::sleep_until(deadline?.into()).await; Some(()) } => None,
        };
        let now = Instant::now();
        match received {
            Some((port, (from, datagram))) => listener.handle_datagram(now, port, from, datagram),
            None => listener.handle_timeout(now),
        }
        gate.run(now, &mut listener);
        while let Some((port, transmit)) = listener.poll_transmit(now) {
            // A client that has gone is noticed by its silence.
            sockets[port as usize].send_to(&transmit.datagram, transmit.to).await.ok();
        }
    }
}

#[cfg(test)]
mod fuzz;
#[cfg(test)]
mod tests;
