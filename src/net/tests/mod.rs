//! Two ends joined in memory, on a clock that jumps from one deadline to the next.

mod bad_input;
mod fuzz;
mod handshake;
mod recordings;
mod reliability;
mod strict;

use std::collections::BTreeMap;
use std::net::{Ipv4Addr, SocketAddr, SocketAddrV4};
use std::time::{Duration, Instant};

use bytes::Bytes;

use super::*;
use crate::probe::Probes;
use strict::Strict;

const FIRST_PORT: SocketAddr = loopback(9000);
const SECOND_PORT: SocketAddr = loopback(9001);
const CLIENT: SocketAddr = loopback(50_000);
const GAME_TIME: f64 = 1000.0;
/// For how long the client's router lets datagrams in from a port, after one went out to it.
const ROUTER_MEMORY: Duration = Duration::from_secs(30);

const fn loopback(port: u16) -> SocketAddr {
    SocketAddr::V4(SocketAddrV4::new(Ipv4Addr::LOCALHOST, port))
}

fn seconds(count: f64) -> Duration {
    Duration::from_secs_f64(count)
}

fn credentials() -> Credentials {
    Credentials { account: "testa".into(), password: "testpass".into() }
}

fn message(payload: impl Into<Bytes>) -> Message {
    Message { queue: 9, payload: payload.into() }
}

/// A server for one client.
trait Server {
    fn start(now: Instant, seed: u64) -> Self;
    fn receive(&mut self, now: Instant, port: Port, datagram: Bytes);
    fn say(&mut self, message: Message);
    fn next_deadline(&self) -> Option<Instant>;
    /// Runs its timers, and gives what it has to send.
    fn turn(&mut self, now: Instant) -> Vec<(Port, Bytes)>;
    fn heard(&self) -> &[Message];
}

/// Our own server role.
struct Ours {
    listener: Listener,
    peer: Option<PeerId>,
    heard: Vec<Message>,
    other_events: Vec<PeerEvent>,
    refusal: Option<Message>,
}

impl Server for Ours {
    fn start(now: Instant, seed: u64) -> Self {
        let listener = Listener::new(now, GAME_TIME, seed);
        Self { listener, peer: None, heard: Vec::new(), other_events: Vec::new(), refusal: None }
    }

    fn receive(&mut self, now: Instant, port: Port, datagram: Bytes) {
        self.listener.handle_datagram(now, port, CLIENT, datagram);
    }

    fn say(&mut self, message: Message) {
        self.listener.send(self.peer.unwrap(), message);
    }

    fn next_deadline(&self) -> Option<Instant> {
        self.listener.deadline()
    }

    fn turn(&mut self, now: Instant) -> Vec<(Port, Bytes)> {
        self.listener.handle_timeout(now);
        while let Some((peer, event)) = self.listener.poll_event() {
            self.peer = Some(peer);
            if let (PeerEvent::Login(_), Some(refusal)) = (&event, &self.refusal) {
                self.listener.dismiss(now, peer, refusal.clone());
            }
            match event {
                PeerEvent::Message(message) => self.heard.push(message),
                other => self.other_events.push(other),
            }
        }
        std::iter::from_fn(|| self.listener.poll_transmit(now)).map(|(port, sent)| (port, sent.datagram)).collect()
    }

    fn heard(&self) -> &[Message] {
        &self.heard
    }
}

/// What the network does to datagrams, in both directions alike.
#[derive(Clone, Copy)]
struct Weather {
    loss: f32,
    duplication: f32,
    delay: Duration,
    /// The most that is added to `delay`, which reorders datagrams.
    jitter: Duration,
}

impl Weather {
    const CALM: Self = Self { loss: 0.0, duplication: 0.0, delay: Duration::from_millis(5), jitter: Duration::ZERO };
    const STORM: Self = Self { loss: 0.2, duplication: 0.1, jitter: Duration::from_millis(150), ..Self::CALM };
    const OUTAGE: Self = Self { loss: 1.0, ..Self::CALM };
}

#[derive(Clone, Copy, PartialEq)]
enum Way {
    ToServer,
    ToClient,
}

type Filter = Box<dyn FnMut(Way, &Packet) -> bool>;

struct Pair<S> {
    now: Instant,
    client: Connection,
    server: S,
    weather: Weather,
    /// Says which datagrams to lose, on top of the weather.
    lose: Filter,
    random: fastrand::Rng,
    /// By arrival time, then in order of sending.
    on_the_wire: BTreeMap<(Instant, u64), (Way, Port, Bytes)>,
    datagrams: u64,
    /// By the server's port.
    last_sent: [Instant; 2],
    events: Vec<Event>,
}

impl<S: Server> Pair<S> {
    fn new(seed: u64, weather: Weather) -> Self {
        let now = Instant::now();
        Self {
            now,
            client: Connection::new(now, FIRST_PORT, &credentials(), Probes::default()).unwrap(),
            server: S::start(now, seed),
            weather,
            lose: Box::new(|_, _| false),
            random: fastrand::Rng::with_seed(seed),
            on_the_wire: BTreeMap::new(),
            datagrams: 0,
            last_sent: [now; 2],
            events: Vec::new(),
        }
    }

    fn connected(seed: u64) -> Self {
        let mut pair = Self::new(seed, Weather::CALM);
        pair.run(1.5);
        assert_eq!(pair.events[0], Event::Connected);
        pair
    }

    /// Loses the next `count` datagrams that go `way` with any of `flags`.
    fn lose_next(&mut self, way: Way, flags: Flags, mut count: usize) {
        self.lose = Box::new(move |going, packet| {
            let lost = count > 0 && going == way && packet.header.flags.intersects(flags);
            count -= usize::from(lost);
            lost
        });
    }

    fn run(&mut self, duration: f64) {
        let end = self.now + seconds(duration);
        loop {
            self.exchange();
            let arrival = self.on_the_wire.keys().next().map(|key| key.0);
            let next = [arrival, self.client.deadline(), self.server.next_deadline()].into_iter().flatten().min();
            match next {
                Some(next) if next <= end => self.now = self.now.max(next),
                _ => break self.now = end,
            }
            if let Some(entry) = self.on_the_wire.first_entry().filter(|entry| entry.key().0 <= self.now) {
                match entry.remove() {
                    (Way::ToServer, port, datagram) => self.server.receive(self.now, port, datagram),
                    (Way::ToClient, Port::First, datagram) => {
                        self.client.handle_datagram(self.now, FIRST_PORT, datagram)
                    }
                    (Way::ToClient, Port::Second, datagram) => {
                        self.client.handle_datagram(self.now, SECOND_PORT, datagram)
                    }
                }
            }
        }
    }

    fn exchange(&mut self) {
        self.client.handle_timeout(self.now);
        while let Some(Transmit { to, datagram }) = self.client.poll_transmit(self.now) {
            self.carry(Way::ToServer, if to == FIRST_PORT { Port::First } else { Port::Second }, datagram);
        }
        for (port, datagram) in self.server.turn(self.now) {
            self.carry(Way::ToClient, port, datagram);
        }
        self.events.extend(std::iter::from_fn(|| self.client.poll_event()));
    }

    fn carry(&mut self, way: Way, port: Port, datagram: Bytes) {
        assert!(datagram.len() <= 484, "no datagram of the original client is longer");
        match way {
            Way::ToServer => self.last_sent[port as usize] = self.now,
            Way::ToClient if self.now - self.last_sent[port as usize] > ROUTER_MEMORY => return,
            Way::ToClient => {}
        }
        if (self.lose)(way, &Packet::parse(&datagram).unwrap()) || self.random.f32() < self.weather.loss {
            return;
        }
        for _ in 0..=u8::from(self.random.f32() < self.weather.duplication) {
            let arrival = self.now + self.weather.delay + self.weather.jitter.mul_f32(self.random.f32());
            self.datagrams += 1;
            self.on_the_wire.insert((arrival, self.datagrams), (way, port, datagram.clone()));
        }
    }

    fn heard_by_client(&self) -> Vec<Message> {
        messages_among(&self.events)
    }

    fn qualities(&self) -> impl DoubleEndedIterator<Item = LinkQuality> {
        self.events.iter().filter_map(|event| if let Event::Quality(quality) = event { Some(*quality) } else { None })
    }

    fn quality(&self) -> LinkQuality {
        self.qualities().next_back().unwrap()
    }

    fn closed(&self) -> Option<&Closed> {
        if let Event::Closed(reason) = self.events.last()? { Some(reason) } else { None }
    }
}

fn messages_among(events: &[Event]) -> Vec<Message> {
    events
        .iter()
        .filter_map(|event| if let Event::Message(message) = event { Some(message.clone()) } else { None })
        .collect()
}
