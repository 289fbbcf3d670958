//! The client's end of a connection, from the login request to the disconnect.

use std::collections::VecDeque;
use std::net::SocketAddr;
use std::time::{Duration, Instant};

use bytes::Bytes;

use super::channel::{Channel, End, TIMEOUT};
use super::heartbeat::Heartbeat;
use super::login::LoginBody;
use super::outbox::Backlog;
use super::packet::{self, Flags, Header, Offer, Packet, Sections};
use super::timer::Timers;
use super::{Closed, Counters, Credentials, Dropped, Event, LinkQuality, Message};
use crate::probe;
use crate::probe::Probes;

/// ACE looks the account up before it makes an offer, and refuses a login that is repeated meanwhile. The original
/// client gives it this long.
const LOOKUP_PATIENCE: Duration = Duration::from_secs(2);
/// It gives ten tries in all.
const LOGIN_INTERVAL: Duration = Duration::from_millis(900);
/// A repeated login makes ACE discard a half-open connection, so after an offer we wait this long before trying one.
/// By then that connection is gone already, or its refusal was lost.
const OFFER_PATIENCE: Duration = Duration::from_secs(3);
/// ACE ignores an acceptance that comes while it checks the password, which the first one usually does.
/// So we repeat it soon, and then ever more slowly.
const FIRST_ACCEPT_INTERVAL: Duration = Duration::from_millis(40);
const LAST_ACCEPT_INTERVAL: Duration = Duration::from_millis(500);
const FIRST_PORT_PATIENCE: Duration = Duration::from_secs(10);
const SECOND_PORT_PATIENCE: Duration = Duration::from_secs(30);
const REPORT_INTERVAL: Duration = Duration::from_secs(1);
/// Two of ACE's acks and four echoes. With the interval between reports, a warning comes within 5 s.
const QUIET_AFTER: Duration = Duration::from_secs(4);
/// A router lets datagrams in from the second port only while it remembers one going out to it, and the most forgetful
/// do so for 30 s.
const KEEP_OPEN_INTERVAL: Duration = Duration::from_secs(12);
/// The command that does nothing, and its parameter.
const NO_OPERATION: [u32; 2] = [1, 0];
/// A disconnect is never acknowledged, and losing it keeps the account in use for a minute.
const DISCONNECT_COPIES: usize = 3;

/// A datagram to send.
#[derive(Clone)]
pub struct Transmit {
    pub to: SocketAddr,
    pub datagram: Bytes,
}

/// Never the bytes themselves, which may hold the password.
impl std::fmt::Debug for Transmit {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(f, "{} bytes to {}", self.datagram.len(), self.to)
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Timer {
    Login,
    Accept,
    GiveUp,
    Report,
    KeepOpen,
}

enum State {
    Asking,
    /// The server has made an offer, and has yet to show that our acceptance reached it.
    Accepting {
        offer: Offer,
        offered: Instant,
        channel: Channel,
    },
    Open {
        channel: Channel,
        heartbeat: Heartbeat,
    },
    Closed,
}

/// The client's end of a connection, with no socket and no clock.
///
/// Feed it with [`handle_datagram`](Self::handle_datagram) and [`send`](Self::send), and with
/// [`handle_timeout`](Self::handle_timeout) once the [`deadline`](Self::deadline) has passed. After any of those, drain
/// [`poll_transmit`](Self::poll_transmit) and [`poll_event`](Self::poll_event). Time must never go backwards.
pub struct Connection {
    /// We send everything here but the acceptance of the offer, and what keeps the second port open.
    first_port: SocketAddr,
    /// The server sends everything from here but its offer and its refusals.
    second_port: SocketAddr,
    started: Instant,
    login: Bytes,
    login_interval: Duration,
    state: State,
    /// Whether a message came during the handshake, which only a refusal does.
    refused: bool,
    /// Messages sent before the connection was open.
    early: Backlog,
    timers: Timers<Timer>,
    transmits: VecDeque<Transmit>,
    events: VecDeque<Event>,
    counters: Counters,
    probes: Probes,
}

impl Connection {
    pub fn new(now: Instant, server: SocketAddr, credentials: &Credentials, probes: Probes) -> Result<Self, Closed> {
        let no_second_port = || Closed::BadAddress { server: server.to_string(), cause: "the port is too high".into() };
        let mut second_port = server;
        second_port.set_port(server.port().checked_add(1).ok_or_else(no_second_port)?);
        let sections = Sections { login: Some(LoginBody::new(credentials)?), ..Sections::default() };
        let mut connection = Self {
            first_port: server,
            second_port,
            started: now,
            login: packet::build(Header::default(), &sections, &[], None),
            login_interval: LOGIN_INTERVAL,
            state: State::Asking,
            refused: false,
            early: Backlog::new(End::CLIENT_FIRST_MESSAGE),
            timers: Timers::new(),
            transmits: VecDeque::new(),
            events: VecDeque::new(),
            counters: Counters::default(),
            probes,
        };
        connection.timers.set(Timer::GiveUp, now + FIRST_PORT_PATIENCE);
        connection.send_login(now);
        connection.timers.set(Timer::Login, now + LOOKUP_PATIENCE);
        Ok(connection)
    }

    pub fn send(&mut self, message: Message) {
        let backlog = match &mut self.state {
            State::Open { channel, .. } => &mut channel.backlog,
            _ => &mut self.early,
        };
        if let Err(reason) = backlog.push(message) {
            self.fail(reason);
        }
    }

    /// Ends the connection, with no event. What [`poll_transmit`](Self::poll_transmit) still gives tells the server.
    pub fn close(&mut self) {
        self.timers = Timers::new();
        if let State::Accepting { channel, .. } | State::Open { channel, .. } =
            std::mem::replace(&mut self.state, State::Closed)
        {
            let goodbye = Transmit { to: self.first_port, datagram: channel.disconnect() };
            self.transmits.extend(std::iter::repeat_n(goodbye, DISCONNECT_COPIES));
        }
    }

    pub fn is_closed(&self) -> bool {
        matches!(self.state, State::Closed)
    }

    pub fn handle_datagram(&mut self, now: Instant, from: SocketAddr, datagram: Bytes) {
        self.counters.received += 1;
        if let Err(reason) = self.receive(now, from, &datagram) {
            probe!(self.probes.net, "[net] drop from={from} size={} reason={reason:?}", datagram.len());
            self.counters.count_drop(reason);
        }
    }

    pub fn deadline(&self) -> Option<Instant> {
        let of_state = match &self.state {
            State::Open { channel, heartbeat } => [channel.deadline(), heartbeat.deadline()],
            _ => [None; 2],
        };
        of_state.into_iter().flatten().chain(self.timers.deadline()).min()
    }

    pub fn handle_timeout(&mut self, now: Instant) {
        while let Some(timer) = self.timers.pop_due(now) {
            match timer {
                Timer::Login if self.refused => {}
                Timer::Login => self.send_login(now),
                Timer::Accept => self.send_acceptance(now),
                Timer::GiveUp => self.fail(match self.state {
                    _ if self.refused => Closed::Refused,
                    State::Asking => Closed::Silent(self.first_port),
                    _ => Closed::SecondPortSilent(self.second_port),
                }),
                Timer::Report => self.report(now),
                Timer::KeepOpen => self.keep_open(now),
            }
        }
        if let State::Open { channel, heartbeat } = &mut self.state {
            channel.handle_timeout(now);
            heartbeat.handle_timeout(now, channel);
            self.deliver(now);
        }
    }

    pub fn poll_transmit(&mut self, now: Instant) -> Option<Transmit> {
        let transmit = self.transmits.pop_front().or_else(|| {
            let State::Open { channel, .. } = &mut self.state else { return None };
            Some(Transmit { to: self.first_port, datagram: channel.poll_transmit(now)? })
        })?;
        self.counters.sent += 1;
        if let Ok(packet) = Packet::parse(&transmit.datagram) {
            probe!(self.probes.net, "[net] send to={} {packet:?}", transmit.to);
            if packet.header.flags.contains(Flags::RESENT) {
                self.counters.resent += 1;
            } else if let (Some(_), State::Open { heartbeat, .. }) = (packet.fragments().next(), &mut self.state) {
                heartbeat.follow_message(now);
            }
        }
        Some(transmit)
    }

    pub fn poll_event(&mut self) -> Option<Event> {
        self.events.pop_front()
    }

    fn receive(&mut self, now: Instant, from: SocketAddr, datagram: &Bytes) -> Result<(), Dropped> {
        if from != self.first_port && from != self.second_port {
            return Err(Dropped::Stranger);
        }
        let packet = Packet::parse(datagram).map_err(|_| Dropped::Malformed)?;
        probe!(self.probes.net, "[net] recv from={from} {packet:?}");
        if let Some(offer) = packet.sections.offer {
            return self.take_offer(now, &packet, offer);
        }
        let channel = match &mut self.state {
            State::Asking => return self.take_unverifiable_refusal(datagram, &packet),
            State::Accepting { channel, .. } | State::Open { channel, .. } => channel,
            State::Closed => return Err(Dropped::Unexpected),
        };
        channel.admit(now, &packet)?;
        let fragments = channel.take_fragments(datagram, &packet);
        if from == self.second_port || packet.sections.time_sync.is_some() {
            self.open(now);
        }
        if let State::Open { channel, heartbeat } = &mut self.state {
            heartbeat.handle_packet(now, channel, &packet);
        }
        // A resent time is stale.
        let fresh = !packet.header.flags.contains(Flags::RESENT);
        self.events.extend(packet.sections.time_sync.filter(|time| fresh && time.is_finite()).map(Event::ServerTime));
        self.deliver(now);
        if packet.header.flags.intersects(Flags::ANY_DISCONNECT) {
            self.fail(Closed::ByPeer);
        }
        fragments
    }

    fn send_login(&mut self, now: Instant) {
        self.transmits.push_back(Transmit { to: self.first_port, datagram: self.login.clone() });
        self.timers.set(Timer::Login, now + self.login_interval);
    }

    fn take_offer(&mut self, now: Instant, packet: &Packet, offer: Offer) -> Result<(), Dropped> {
        match &self.state {
            _ if packet.key() != 0 => return Err(Dropped::BadChecksum),
            _ if !offer.time.is_finite() => return Err(Dropped::Malformed),
            _ if self.refused => return Err(Dropped::Unexpected),
            State::Asking => {
                // On a slow link, logins that follow each other too closely would undo every offer.
                self.login_interval = ((now - self.started) * 3 / 2).clamp(LOGIN_INTERVAL, OFFER_PATIENCE);
                self.timers.set(Timer::GiveUp, now + SECOND_PORT_PATIENCE);
            }
            State::Accepting { offer: earlier, .. } if earlier.cookie != offer.cookie => {}
            _ => return Err(Dropped::Duplicate),
        }
        let channel = Channel::new(now, End::client(&offer), End::server(&offer));
        self.state = State::Accepting { offer, offered: now, channel };
        self.timers.set(Timer::Login, now + OFFER_PATIENCE);
        self.send_acceptance(now);
        Ok(())
    }

    fn send_acceptance(&mut self, now: Instant) {
        if let (State::Accepting { offer, offered, channel }, false) = (&self.state, self.refused) {
            let sections = Sections { cookie: Some(offer.cookie), ..Sections::default() };
            self.transmits.push_back(Transmit { to: self.second_port, datagram: channel.bare(&sections) });
            self.timers.set(Timer::Accept, now + (now - *offered).clamp(FIRST_ACCEPT_INTERVAL, LAST_ACCEPT_INTERVAL));
        }
    }

    /// ACE refuses some logins without an offer, and so with a key that we cannot know.
    fn take_unverifiable_refusal(&mut self, datagram: &Bytes, packet: &Packet) -> Result<(), Dropped> {
        let whole = packet.fragments().find(|fragment| fragment.count == 1 && !self.refused);
        let fragment = whole.ok_or(Dropped::Unexpected)?;
        self.events
            .push_back(Event::Message(Message { queue: fragment.queue, payload: datagram.slice_ref(fragment.data) }));
        self.refused = true;
        Ok(())
    }

    fn open(&mut self, now: Instant) {
        self.state = match std::mem::replace(&mut self.state, State::Closed) {
            State::Accepting { offer, offered, mut channel } => {
                std::mem::swap(&mut channel.backlog, &mut self.early);
                self.timers = Timers::new();
                self.timers.set(Timer::Report, now + REPORT_INTERVAL);
                self.timers.set(Timer::KeepOpen, now + KEEP_OPEN_INTERVAL);
                self.events.extend([Event::Connected, Event::ServerTime(offer.time + (now - offered).as_secs_f64())]);
                State::Open { channel, heartbeat: Heartbeat::new(now) }
            }
            other => other,
        }
    }

    /// ACE ignores this packet, as long as it has no client id.
    fn keep_open(&mut self, now: Instant) {
        let sections = Sections { command: Some(NO_OPERATION), ..Sections::default() };
        let datagram = packet::build(Header::default(), &sections, &[], None);
        self.transmits.push_back(Transmit { to: self.second_port, datagram });
        self.timers.set(Timer::KeepOpen, now + KEEP_OPEN_INTERVAL);
    }

    fn deliver(&mut self, now: Instant) {
        let in_handshake = matches!(self.state, State::Accepting { .. });
        let (State::Accepting { channel, .. } | State::Open { channel, .. }) = &mut self.state else { return };
        while let Some(message) = channel.pop_message(now) {
            self.refused |= in_handshake;
            self.events.push_back(Event::Message(message));
        }
        if channel.overflows() {
            self.fail(Closed::Overflow);
        }
    }

    fn report(&mut self, now: Instant) {
        let State::Open { channel, .. } = &self.state else { return };
        let silence = channel.silence(now);
        if silence >= TIMEOUT {
            return self.fail(Closed::TimedOut);
        }
        self.events.push_back(Event::Quality(LinkQuality {
            round_trip: channel.round_trip.smoothed(),
            loss: channel.loss(),
            quiet: (silence >= QUIET_AFTER).then_some(silence),
            counters: self.counters,
        }));
        self.timers.set(Timer::Report, now + REPORT_INTERVAL);
    }

    fn fail(&mut self, reason: Closed) {
        if !self.is_closed() {
            self.close();
            self.events.push_back(Event::Closed(reason));
        }
    }
}
