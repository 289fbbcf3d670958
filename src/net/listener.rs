//! The server's end of any number of connections, with ACE's ports, sequences and cadence.

use std::collections::{BTreeMap, VecDeque};
use std::net::SocketAddr;
use std::time::{Duration, Instant};

use bytes::Bytes;

use super::channel::{Channel, End, TIMEOUT};
use super::packet::{self, EchoResponse, Flags, Header, Offer, Packet, Sections};
use super::timer::Timers;
use super::{Credentials, Message, Transmit};

/// Further logins get no answer.
const MAX_PEERS: u16 = 1024;
const ACK_INTERVAL: Duration = Duration::from_secs(2);
const TIME_SYNC_INTERVAL: Duration = Duration::from_secs(20);
/// How long a dismissed peer can still ask for our last words again.
const LINGER: Duration = Duration::from_secs(2);

/// One of a server's two adjacent ports.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Port {
    First,
    Second,
}

/// The client id in a peer's packets. It is reused after the peer's `Closed`.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct PeerId(u16);

#[derive(Debug, Clone, PartialEq)]
pub enum PeerEvent {
    /// To refuse it, [`Listener::dismiss`] the peer before handling another datagram.
    Login(Credentials),
    Connected,
    Message(Message),
    /// Always the last event, whoever ended the connection.
    Closed,
}

#[derive(Clone, Copy, PartialEq)]
enum Timer {
    Ack,
    TimeSync,
    Forget,
}

struct Peer {
    address: SocketAddr,
    offer: Offer,
    /// The port that we send from, which changes when the offer is accepted.
    port: Port,
    channel: Channel,
    timers: Timers<Timer>,
    /// An echo's sequence and stamp, kept until all before it has come, since its answer says as much.
    echo: Option<(u32, f32)>,
}

/// The server's counterpart of [`Connection`](super::Connection), driven in the same way.
pub struct Listener {
    /// A moment, and the game time in seconds at that moment.
    clock: (Instant, f64),
    random: fastrand::Rng,
    peers: BTreeMap<PeerId, Peer>,
    transmits: VecDeque<(Port, Transmit)>,
    events: VecDeque<(PeerId, PeerEvent)>,
}

impl Listener {
    /// `seed` decides the cookies and keys.
    pub fn new(now: Instant, game_time: f64, seed: u64) -> Self {
        Self {
            clock: (now, game_time),
            random: fastrand::Rng::with_seed(seed),
            peers: BTreeMap::new(),
            transmits: VecDeque::new(),
            events: VecDeque::new(),
        }
    }

    /// A peer that has fallen too far behind is dropped.
    pub fn send(&mut self, id: PeerId, message: Message) {
        if self.peers.get_mut(&id).is_some_and(|peer| peer.channel.backlog.push(message).is_err()) {
            self.forget(id);
        }
    }

    /// Ends a connection with `last_words`, and as ACE does, with no disconnect.
    pub fn dismiss(&mut self, now: Instant, id: PeerId, last_words: Message) {
        self.send(id, last_words);
        if let Some(peer) = self.peers.get_mut(&id) {
            peer.timers.set_at_latest(Timer::Forget, now + LINGER);
        }
    }

    pub fn handle_datagram(&mut self, now: Instant, port: Port, from: SocketAddr, datagram: Bytes) {
        let Ok(packet) = Packet::parse(&datagram) else { return };
        match (port, &packet.sections.login, packet.sections.cookie) {
            (Port::First, None, None) => self.receive(now, from, &datagram, &packet),
            _ if packet.key() != 0 => {}
            (Port::First, Some(login), _) => {
                login.credentials().into_iter().for_each(|who| self.log_in(now, from, who))
            }
            (Port::Second, _, Some(cookie)) => self.connect(now, from, cookie),
            _ => {}
        }
    }

    pub fn deadline(&self) -> Option<Instant> {
        self.peers.values().flat_map(|peer| [peer.timers.deadline(), peer.channel.deadline()]).flatten().min()
    }

    pub fn handle_timeout(&mut self, now: Instant) {
        let game_time = self.game_time(now);
        let mut gone = Vec::new();
        for (&id, peer) in &mut self.peers {
            peer.channel.handle_timeout(now);
            peer.deliver(now, id, &mut self.events);
            while let Some(timer) = peer.timers.pop_due(now) {
                match timer {
                    Timer::Ack if peer.channel.silence(now) < TIMEOUT => {
                        self.transmits.push_back(peer.acknowledge(now))
                    }
                    Timer::TimeSync => peer.sync_time(now, game_time),
                    Timer::Ack | Timer::Forget => gone.push(id),
                }
            }
        }
        gone.into_iter().for_each(|id| self.forget(id));
    }

    /// The next datagram, and the port to send it from.
    pub fn poll_transmit(&mut self, now: Instant) -> Option<(Port, Transmit)> {
        if self.transmits.is_empty() {
            for peer in self.peers.values_mut() {
                while let Some(datagram) = peer.channel.poll_transmit(now) {
                    self.transmits.push_back(peer.addressed(datagram));
                }
            }
        }
        self.transmits.pop_front()
    }

    pub fn poll_event(&mut self) -> Option<(PeerId, PeerEvent)> {
        self.events.pop_front()
    }

    fn game_time(&self, now: Instant) -> f64 {
        self.clock.1 + (now - self.clock.0).as_secs_f64()
    }

    fn log_in(&mut self, now: Instant, from: SocketAddr, credentials: Credentials) {
        if let Some(peer) = self.peers.values().find(|peer| peer.address == from) {
            self.transmits.extend((peer.port == Port::First).then(|| peer.offer()));
            return;
        }
        let Some(id) = (0..MAX_PEERS).map(PeerId).find(|id| !self.peers.contains_key(id)) else { return };
        let offer = Offer {
            time: self.game_time(now),
            cookie: self.random.u64(..),
            client_id: id.0.into(),
            server_seed: self.random.u32(..),
            client_seed: self.random.u32(..),
        };
        let channel = Channel::new(now, End::server(&offer), End::client(&offer));
        let mut peer = Peer { address: from, offer, port: Port::First, channel, timers: Timers::new(), echo: None };
        peer.timers.set(Timer::Ack, now + ACK_INTERVAL);
        self.transmits.push_back(peer.offer());
        self.peers.insert(id, peer);
        self.events.push_back((id, PeerEvent::Login(credentials)));
    }

    fn connect(&mut self, now: Instant, from: SocketAddr, cookie: u64) {
        let game_time = self.game_time(now);
        if let Some((&id, peer)) = self.peers.iter_mut().find(|(_, peer)| peer.address == from)
            && (peer.offer.cookie, peer.port, peer.is_dismissed()) == (cookie, Port::First, false)
        {
            peer.port = Port::Second;
            peer.sync_time(now, game_time);
            self.events.push_back((id, PeerEvent::Connected));
        }
    }

    fn receive(&mut self, now: Instant, from: SocketAddr, datagram: &Bytes, packet: &Packet) {
        let (id, game_time) = (PeerId(packet.header.id), self.game_time(now));
        let Some(peer) = self.peers.get_mut(&id).filter(|peer| peer.address == from) else { return };
        if peer.channel.admit(now, packet).is_err() {
            return;
        }
        peer.channel.take_fragments(datagram, packet).ok();
        peer.answer_echo(packet, game_time);
        peer.deliver(now, id, &mut self.events);
        if peer.channel.overflows() || packet.header.flags.intersects(Flags::ANY_DISCONNECT) {
            self.forget(id);
        }
    }

    fn forget(&mut self, id: PeerId) {
        self.events.extend(self.peers.remove(&id).map(|_| (id, PeerEvent::Closed)));
    }
}

impl Peer {
    fn is_dismissed(&self) -> bool {
        self.timers.is_set(Timer::Forget)
    }

    fn addressed(&self, datagram: Bytes) -> (Port, Transmit) {
        (self.port, Transmit { to: self.address, datagram })
    }

    fn offer(&self) -> (Port, Transmit) {
        let header = Header { id: End::SERVER_ID, iteration: 1, ..Header::default() };
        self.addressed(packet::build(header, &Sections { offer: Some(self.offer), ..Sections::default() }, &[], None))
    }

    fn acknowledge(&mut self, now: Instant) -> (Port, Transmit) {
        self.timers.set(Timer::Ack, now + ACK_INTERVAL);
        self.addressed(
            self.channel.bare(&Sections { ack: Some(self.channel.arrivals.through()), ..Sections::default() }),
        )
    }

    fn sync_time(&mut self, now: Instant, game_time: f64) {
        self.timers.set(Timer::TimeSync, now + TIME_SYNC_INTERVAL);
        self.channel.staged.time_sync = Some(game_time);
    }

    fn answer_echo(&mut self, packet: &Packet, game_time: f64) {
        let through = self.channel.arrivals.through();
        let echoes = [self.echo.take(), packet.sections.echo_request.map(|stamp| (packet.header.sequence, stamp))];
        let echoes = echoes.into_iter().flatten();
        self.echo = echoes.clone().find(|&(sequence, _)| sequence > through);
        if let Some((_, client_time)) = echoes.filter(|&(sequence, _)| sequence <= through).max_by_key(|echo| echo.0) {
            self.channel.staged.echo_response =
                Some(EchoResponse { client_time, lead: game_time as f32 - client_time });
        }
    }

    fn deliver(&mut self, now: Instant, id: PeerId, events: &mut VecDeque<(PeerId, PeerEvent)>) {
        let heeded = self.port == Port::Second && !self.is_dismissed();
        while let Some(message) = self.channel.pop_message(now) {
            events.extend(heeded.then_some((id, PeerEvent::Message(message))));
        }
    }
}
