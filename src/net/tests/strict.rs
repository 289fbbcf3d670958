//! A server with each of the habits of ACE's that a client must work around. It shares only the packet layout and the
//! key generator with our own server role, and panics where ACE would hang up on a client.

use std::collections::{BTreeMap, BTreeSet};

use super::*;
use crate::net::isaac::Isaac;
use crate::net::packet::{EchoResponse, MAX_FRAGMENT_DATA, Offer, build};

const PASSWORD_CHECK: Duration = Duration::from_millis(20);
const KEY_SEARCH: usize = 256;

pub struct Strict {
    random: fastrand::Rng,
    session: Option<Session>,
    heard: Vec<Message>,
}

struct Session {
    offer: Offer,
    opened: Instant,
    port: Port,
    last_heard: Instant,
    next_ack: Instant,
    last_request: Option<Instant>,

    their_keys: Isaac,
    /// Keys that a search has passed over. Each shortens later searches.
    passed: BTreeSet<u32>,
    processed: u32,
    early: BTreeMap<u32, Bytes>,
    pieces: Vec<u8>,
    next_message_in: u32,
    /// The first echo, the drift of the last, and how many in a row have drifted further.
    drift: Option<((Instant, f32), f32, u32)>,

    keys: Isaac,
    sequence: u32,
    next_message_out: u32,
    /// Each packet as it would be resent.
    kept: BTreeMap<u32, Bytes>,
    outgoing: Vec<Bytes>,
}

impl Server for Strict {
    fn start(_: Instant, seed: u64) -> Self {
        Self { random: fastrand::Rng::with_seed(seed), session: None, heard: Vec::new() }
    }

    fn receive(&mut self, now: Instant, port: Port, datagram: Bytes) {
        let packet = Packet::parse(&datagram).unwrap();
        let is_login = port == Port::First && packet.sections.login.is_some();
        match &mut self.session {
            None if is_login => self.session = Some(Session::new(now, &mut self.random)),
            Some(session) if is_login && session.port == Port::First => self.session = None,
            Some(session) if port == Port::Second => {
                let checked = now >= session.opened + PASSWORD_CHECK;
                if checked && session.port == Port::First && packet.sections.cookie == Some(session.offer.cookie) {
                    session.port = Port::Second;
                    session.emit(Sections { time_sync: Some(GAME_TIME), ..Sections::default() }, &[], true);
                }
            }
            Some(session) if !is_login && u32::from(packet.header.id) == session.offer.client_id => {
                session.receive(now, &datagram, &mut self.heard);
            }
            _ => {}
        }
    }

    /// The last fragment of a long message goes first.
    fn say(&mut self, message: Message) {
        let session = self.session.as_mut().unwrap();
        let (sequence, count) = (session.next_message_out, message.payload.len().div_ceil(MAX_FRAGMENT_DATA) as u16);
        session.next_message_out += 1;
        for (index, data) in message.payload.chunks(MAX_FRAGMENT_DATA).enumerate().rev() {
            let mut bytes = Vec::new();
            Fragment { sequence, count, index: index as u16, queue: message.queue, data }.append_to(&mut bytes);
            session.emit(Sections::default(), &bytes, true);
        }
    }

    fn next_deadline(&self) -> Option<Instant> {
        self.session.as_ref().map(|session| session.next_ack)
    }

    fn turn(&mut self, now: Instant) -> Vec<(Port, Bytes)> {
        let Some(session) = &mut self.session else { return Vec::new() };
        if now >= session.next_ack {
            session.next_ack = now + seconds(2.0);
            session.emit_bare(Sections { ack: Some(session.processed), ..Sections::default() });
        }
        let sent = session.outgoing.drain(..).map(|datagram| (session.port, datagram)).collect();
        self.session.take_if(|session| now - session.last_heard > seconds(60.0));
        sent
    }

    fn heard(&self) -> &[Message] {
        &self.heard
    }
}

impl Session {
    fn new(now: Instant, random: &mut fastrand::Rng) -> Self {
        let (server_seed, client_seed) = (random.u32(..), random.u32(..));
        let offer = Offer { time: GAME_TIME, cookie: random.u64(..), client_id: 3, server_seed, client_seed };
        Self {
            offer,
            opened: now,
            port: Port::First,
            last_heard: now,
            next_ack: now + seconds(2.0),
            last_request: None,
            their_keys: Isaac::new(client_seed),
            passed: BTreeSet::new(),
            processed: 1,
            early: BTreeMap::new(),
            pieces: Vec::new(),
            next_message_in: 1,
            drift: None,
            keys: Isaac::new(server_seed),
            sequence: 1,
            next_message_out: 0,
            kept: BTreeMap::new(),
            outgoing: vec![build(
                Header::default(),
                &Sections { offer: Some(offer), ..Sections::default() },
                &[],
                None,
            )],
        }
    }

    /// A key is spent before the sequence is looked at, and the first packet to claim a sequence keeps it.
    fn receive(&mut self, now: Instant, datagram: &Bytes, heard: &mut Vec<Message>) {
        let packet = Packet::parse(datagram).unwrap();
        let Header { sequence, flags, .. } = packet.header;
        if !(if flags.contains(Flags::KEYED) { self.spend(packet.key()) } else { packet.key() == 0 }) {
            return;
        }
        if let Some(wanted) = packet.sections.resend_request.filter(|_| !flags.contains(Flags::KEYED)) {
            return self.resend(&wanted);
        }
        self.last_heard = now;
        if sequence > self.processed {
            self.early.entry(sequence).or_insert(datagram.clone());
        }
        if sequence >= self.processed + 3 && self.last_request.is_none_or(|then| now - then > seconds(1.0)) {
            assert!(sequence - self.processed <= 258, "ACE hangs up on a gap this wide");
            self.last_request = Some(now);
            let missing = (self.processed + 1..sequence).filter(|other| !self.early.contains_key(other)).take(115);
            self.emit_bare(Sections { resend_request: Some(missing.collect()), ..Sections::default() });
        }
        while let Some(next) = self.early.remove(&(self.processed + 1)) {
            self.process(now, &Packet::parse(&next).unwrap(), heard);
        }
    }

    fn spend(&mut self, key: u32) -> bool {
        while !self.passed.contains(&key) && self.passed.len() <= KEY_SEARCH {
            self.passed.insert(self.their_keys.draw());
        }
        self.passed.remove(&key)
    }

    fn process(&mut self, now: Instant, packet: &Packet, heard: &mut Vec<Message>) {
        if let Some(client_time) = packet.sections.echo_request {
            self.check_clock(now, client_time);
            let echo_response = Some(EchoResponse { client_time, lead: 0.0 });
            self.emit(Sections { echo_response, ..Sections::default() }, &[], true);
        }
        self.kept = self.kept.split_off(&packet.sections.ack.unwrap_or(0));
        for fragment in packet.fragments() {
            assert_eq!(fragment.sequence, self.next_message_in, "ACE would hold back every later message");
            self.pieces.extend(fragment.data);
            if fragment.index + 1 == fragment.count {
                heard.push(Message { queue: fragment.queue, payload: std::mem::take(&mut self.pieces).into() });
                self.next_message_in += 1;
            }
        }
        if packet.header.flags != Flags::ACK {
            self.processed += 1;
        }
    }

    fn check_clock(&mut self, now: Instant, client_time: f32) {
        let ((then, first), last_drift, strikes) = self.drift.get_or_insert(((now, client_time), 0.0, 0));
        let drift = ((now - *then).as_secs_f32() - (client_time - *first)).abs();
        (*last_drift, *strikes) =
            if drift > 2.0 && drift > *last_drift + 0.01 { (drift, *strikes + 1) } else { (0.0, 0) };
        assert!(*strikes < 10, "ACE logs the player off as a speed cheat");
    }

    fn resend(&mut self, wanted: &[u32]) {
        self.outgoing.extend(wanted.iter().filter_map(|sequence| self.kept.get(sequence).cloned()));
        let gone = Vec::from_iter(wanted.iter().copied().filter(|sequence| !self.kept.contains_key(sequence)));
        if !gone.is_empty() {
            self.emit(Sections { resend_rejection: Some(gone.into()), ..Sections::default() }, &[], false);
        }
    }

    fn emit(&mut self, sections: Sections, fragments: &[u8], keyed: bool) {
        self.sequence += 1;
        let (header, key) = (Header { sequence: self.sequence, ..Header::default() }, keyed.then(|| self.keys.draw()));
        self.outgoing.push(build(header, &sections, fragments, key));
        self.kept.insert(self.sequence, build(Header { flags: Flags::RESENT, ..header }, &sections, fragments, key));
    }

    fn emit_bare(&mut self, sections: Sections) {
        self.outgoing.push(build(Header { sequence: self.sequence, ..Header::default() }, &sections, &[], None));
    }
}

impl Strict {
    /// As ACE does with packets that are two minutes old.
    pub fn forget_sent_packets(&mut self) {
        self.session.as_mut().unwrap().kept.clear();
    }
}
