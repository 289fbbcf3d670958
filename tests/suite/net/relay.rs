//! A bad network between one client and a server's two ports.

use std::net::{Ipv4Addr, SocketAddr, ToSocketAddrs, UdpSocket};
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::sync::{Arc, OnceLock};
use std::time::Duration;

use acdream::net::{MAX_DATAGRAM, bind_adjacent_ports};

pub struct Relay(Arc<Shared>);

struct Shared {
    /// What the client takes for the server's ports.
    near: [UdpSocket; 2],
    /// What the server takes for the client.
    far: UdpSocket,
    server: SocketAddr,
    client: OnceLock<SocketAddr>,
    loss: f32,
    /// On the way to the server, and to the client.
    dropped: [AtomicUsize; 2],
    stopped: AtomicBool,
}

impl Relay {
    pub fn start(server: &str, loss: f32) -> Self {
        let server = server.to_socket_addrs().unwrap().find(SocketAddr::is_ipv4).unwrap();
        let local = if server.ip().is_loopback() { Ipv4Addr::LOCALHOST } else { Ipv4Addr::UNSPECIFIED };
        let shared = Arc::new(Shared {
            near: bind_adjacent_ports(0).unwrap(),
            far: UdpSocket::bind((local, 0)).unwrap(),
            server,
            client: OnceLock::new(),
            loss,
            dropped: Default::default(),
            stopped: AtomicBool::new(false),
        });
        for port in [Some(0), Some(1), None] {
            let shared = shared.clone();
            std::thread::spawn(move || shared.forward(port));
        }
        Self(shared)
    }

    pub fn address(&self) -> String {
        self.0.near[0].local_addr().unwrap().to_string()
    }

    pub fn dropped(&self) -> [usize; 2] {
        self.0.dropped.each_ref().map(|count| count.load(Ordering::Relaxed))
    }
}

impl Drop for Relay {
    fn drop(&mut self) {
        self.0.stopped.store(true, Ordering::Relaxed);
    }
}

impl Shared {
    /// Passes on what arrives at one of the near ports, or with `None` at the far one.
    fn forward(&self, near_port: Option<u16>) {
        let socket = near_port.map_or(&self.far, |port| &self.near[usize::from(port)]);
        socket.set_read_timeout(Some(Duration::from_millis(200))).unwrap();
        let mut random = fastrand::Rng::with_seed(near_port.map_or(2, u64::from));
        let mut buffer = [0; MAX_DATAGRAM];
        loop {
            let (size, from) = match socket.recv_from(&mut buffer) {
                Ok(received) => received,
                Err(_) if self.stopped.load(Ordering::Relaxed) => return,
                Err(_) => continue,
            };
            let (exit, to) = match near_port {
                Some(port) => {
                    self.client.get_or_init(|| from);
                    (&self.far, SocketAddr::new(self.server.ip(), self.server.port() + port))
                }
                None => (&self.near[usize::from(from.port() != self.server.port())], *self.client.wait()),
            };
            if random.f32() < self.loss {
                self.dropped[usize::from(near_port.is_none())].fetch_add(1, Ordering::Relaxed);
            } else {
                exit.send_to(&buffer[..size], to).unwrap();
            }
        }
    }
}
