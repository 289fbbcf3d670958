//! Runs connections on real sockets and the real clock, on a thread of their own, so that a stalled frame costs no link.

use std::io;
use std::net::{Ipv4Addr, Ipv6Addr, SocketAddr};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, mpsc};
use std::time::{Duration, Instant};

use tokio::net::UdpSocket;
use tokio::runtime;
use tokio::sync::mpsc::{UnboundedReceiver, UnboundedSender, unbounded_channel};
use tokio::sync::oneshot;

use super::{Closed, Connection, Credentials, Event, Message, receive_datagram};
use crate::probe::Probes;

/// The most that may wait for a game loop that has stopped reading.
const MAX_UNREAD_BYTES: usize = 64 << 20;
/// Closing takes one turn of the driver's thread. This bounds the wait if that thread is stuck.
const CLOSE_PATIENCE: Duration = Duration::from_secs(2);

/// A background thread that serves any number of links. It ends when the last clone and the last link are dropped.
#[derive(Clone)]
pub struct Driver {
    runtime: runtime::Handle,
    _alive: Arc<oneshot::Sender<()>>,
}

impl Driver {
    pub fn new() -> io::Result<Self> {
        let runtime = runtime::Builder::new_current_thread().enable_all().build()?;
        let (alive, dropped) = oneshot::channel();
        let driver = Self { runtime: runtime.handle().clone(), _alive: Arc::new(alive) };
        std::thread::Builder::new().name("net".into()).spawn(move || runtime.block_on(dropped))?;
        Ok(driver)
    }

    /// Starts to log in to `server`, given as `HOST:PORT`. Every failure arrives as [`Event::Closed`].
    /// `wake` is called on the driver's thread whenever there are new events.
    pub fn connect(
        &self,
        server: &str,
        credentials: Credentials,
        probes: Probes,
        wake: impl Fn() + Send + 'static,
    ) -> Link {
        let (outgoing, mut messages) = unbounded_channel();
        let (sender, events) = mpsc::channel();
        let unread_bytes = Arc::new(AtomicUsize::new(0));
        let mut sink = Sink { sender, unread_bytes: unread_bytes.clone(), wake: Box::new(wake) };
        let (closing, closed) = oneshot::channel();
        let server = server.to_owned();
        self.runtime.spawn(async move {
            if let Err(reason) = run(&server, &credentials, probes, &mut messages, closed, &mut sink).await {
                sink.deliver([Event::Closed(reason)]);
            }
        });
        Link { outgoing, closing: Some(closing), events, unread_bytes, _driver: self.clone() }
    }
}

/// The game loop's handle on a connection. Dropping it sends what is waiting, and then the disconnect.
pub struct Link {
    outgoing: UnboundedSender<Message>,
    /// Dropped to tell the task to finish.
    closing: Option<oneshot::Sender<()>>,
    events: mpsc::Receiver<Event>,
    unread_bytes: Arc<AtomicUsize>,
    _driver: Driver,
}

impl Link {
    /// Messages wait for the handshake, and are discarded once the connection has closed.
    pub fn send(&self, message: Message) {
        self.outgoing.send(message).ok();
    }

    pub fn try_recv(&self) -> Option<Event> {
        self.events.try_recv().ok().inspect(|event| self.count_read(event))
    }

    pub fn recv_timeout(&self, timeout: Duration) -> Option<Event> {
        self.events.recv_timeout(timeout).ok().inspect(|event| self.count_read(event))
    }

    fn count_read(&self, event: &Event) {
        self.unread_bytes.fetch_sub(weight(event), Ordering::Relaxed);
    }
}

impl Drop for Link {
    fn drop(&mut self) {
        self.closing = None;
        // The task hangs up on us when it is done.
        let deadline = Instant::now() + CLOSE_PATIENCE;
        while self.events.recv_timeout(deadline.saturating_duration_since(Instant::now())).is_ok() {}
    }
}

/// Where a task puts its events.
struct Sink {
    sender: mpsc::Sender<Event>,
    unread_bytes: Arc<AtomicUsize>,
    wake: Box<dyn Fn() + Send>,
}

impl Sink {
    fn deliver(&mut self, events: impl IntoIterator<Item = Event>) {
        let mut any = false;
        for event in events {
            self.unread_bytes.fetch_add(weight(&event), Ordering::Relaxed);
            any |= self.sender.send(event).is_ok();
        }
        if any {
            (self.wake)();
        }
    }

    fn overflows(&self) -> bool {
        self.unread_bytes.load(Ordering::Relaxed) > MAX_UNREAD_BYTES
    }
}

fn weight(event: &Event) -> usize {
    size_of::<Event>() + if let Event::Message(message) = event { message.payload.len() } else { 0 }
}

async fn run(
    server: &str,
    credentials: &Credentials,
    probes: Probes,
    messages: &mut UnboundedReceiver<Message>,
    mut closed: oneshot::Receiver<()>,
    sink: &mut Sink,
) -> Result<(), Closed> {
    let server = tokio::select! {
        address = resolve(server) => address?,
        _ = &mut closed => return Ok(()),
    };
    let socket = UdpSocket::bind(local_address(server)).await.map_err(|error| Closed::Socket(error.to_string()))?;
    let mut connection = Connection::new(Instant::now(), server, credentials, probes)?;
    let outcome = loop {
        flush(&mut connection, &socket).await;
        sink.deliver(std::iter::from_fn(|| connection.poll_event()));
        let Some(deadline) = connection.deadline() else { return Ok(()) };
        if sink.overflows() {
            break Err(Closed::Overflow);
        }
        tokio::select! {
            received = receive_datagram(&socket) => match received {
                Ok((from, datagram)) => connection.handle_datagram(Instant::now(), from, datagram),
                Err(error) => break Err(Closed::Socket(error.to_string())),
            },
            Some(message) = messages.recv() => {
                connection.send(message);
                take_waiting(messages, &mut connection);
            }
            () = tokio::time::sleep_until(deadline.into()) => connection.handle_timeout(Instant::now()),
            _ = &mut closed => break Ok(()),
        }
    };
    take_waiting(messages, &mut connection);
    flush(&mut connection, &socket).await;
    connection.close();
    flush(&mut connection, &socket).await;
    outcome
}

/// Taking them all at once lets the messages of one frame share packets.
fn take_waiting(messages: &mut UnboundedReceiver<Message>, connection: &mut Connection) {
    while let Ok(message) = messages.try_recv() {
        connection.send(message);
    }
}

async fn flush(connection: &mut Connection, socket: &UdpSocket) {
    while let Some(transmit) = connection.poll_transmit(Instant::now()) {
        // A network that is down for a moment is only more loss.
        socket.send_to(&transmit.datagram, transmit.to).await.ok();
    }
}

/// IPv4 comes first, because ACE listens on nothing else.
async fn resolve(server: &str) -> Result<SocketAddr, Closed> {
    let bad = |cause: String| Closed::BadAddress { server: server.to_owned(), cause };
    let addresses = tokio::net::lookup_host(server.trim()).await.map_err(|error| bad(error.to_string()))?;
    addresses.min_by_key(SocketAddr::is_ipv6).ok_or_else(|| bad("it has no address".into()))
}

/// Playing on this computer opens no port to any other.
fn local_address(server: SocketAddr) -> SocketAddr {
    match (server.is_ipv4(), server.ip().is_loopback()) {
        (true, true) => (Ipv4Addr::LOCALHOST, 0).into(),
        (true, false) => (Ipv4Addr::UNSPECIFIED, 0).into(),
        (false, true) => (Ipv6Addr::LOCALHOST, 0).into(),
        (false, false) => (Ipv6Addr::UNSPECIFIED, 0).into(),
    }
}
