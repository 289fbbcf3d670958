//! A bad network between any number of clients and a server's two ports.

use std::collections::BTreeMap;
use std::net::{Ipv4Addr, SocketAddr, ToSocketAddrs, UdpSocket};
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use acdream::net::{MAX_DATAGRAM, bind_adjacent_ports};

pub struct Relay(Arc<Shared>);

struct Shared {
    /// What the clients take for the server's ports.
    near: [UdpSocket; 2],
    /// What the server takes for each client.
    far: Mutex<BTreeMap<SocketAddr, Arc<UdpSocket>>>,
    server: SocketAddr,
    loss: f32,
    cut: AtomicBool,
    /// On the way to the server, and to the clients.
    dropped: [AtomicUsize; 2],
    stopped: AtomicBool,
}

impl Relay {
    pub fn start(server: &str, loss: f32) -> Self {
        let shared = Arc::new(Shared {
            near: bind_adjacent_ports(0).unwrap(),
            far: Mutex::default(),
            server: server.to_socket_addrs().unwrap().find(SocketAddr::is_ipv4).unwrap(),
            loss,
            cut: AtomicBool::new(false),
            dropped: Default::default(),
            stopped: AtomicBool::new(false),
        });
        for port in [0, 1] {
            let shared = shared.clone();
            std::thread::spawn(move || shared.pass_to_server(port));
        }
        Self(shared)
    }

    pub fn address(&self) -> String {
        self.0.near[0].local_addr().unwrap().to_string()
    }

    /// While it is cut, nothing passes.
    pub fn set_cut(&self, cut: bool) {
        self.0.cut.store(cut, Ordering::Relaxed);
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
    fn pass_to_server(self: Arc<Self>, port: u16) {
        self.pass(&self.near[usize::from(port)], 0, port.into(), |datagram, client| {
            let far = self.far.lock().unwrap().entry(client).or_insert_with(|| self.open_far(client)).clone();
            far.send_to(datagram, (self.server.ip(), self.server.port() + port)).unwrap();
        });
    }

    fn open_far(self: &Arc<Self>, client: SocketAddr) -> Arc<UdpSocket> {
        let local = if self.server.ip().is_loopback() { Ipv4Addr::LOCALHOST } else { Ipv4Addr::UNSPECIFIED };
        let far = Arc::new(UdpSocket::bind((local, 0)).unwrap());
        let (shared, socket) = (self.clone(), far.clone());
        std::thread::spawn(move || {
            shared.pass(&socket, 1, 2, |datagram, from| {
                shared.near[usize::from(from.port() != shared.server.port())].send_to(datagram, client).unwrap();
            });
        });
        far
    }

    /// Hands on what arrives at a socket, but for what is lost. `way` is an index of `dropped`.
    fn pass(&self, socket: &UdpSocket, way: usize, seed: u64, hand_on: impl Fn(&[u8], SocketAddr)) {
        socket.set_read_timeout(Some(Duration::from_millis(200))).unwrap();
        let (mut random, mut buffer) = (fastrand::Rng::with_seed(seed), [0; MAX_DATAGRAM]);
        loop {
            match socket.recv_from(&mut buffer) {
                Ok(_) if self.cut.load(Ordering::Relaxed) || random.f32() < self.loss => {
                    self.dropped[way].fetch_add(1, Ordering::Relaxed);
                }
                Ok((size, from)) => hand_on(&buffer[..size], from),
                Err(_) if self.stopped.load(Ordering::Relaxed) => return,
                Err(_) => {}
            }
        }
    }
}
