//! Hostile requests from real connections, in memory and on a virtual clock, neither stop the server nor swell it.
//! `ACDREAM_TEST_SEEDS` makes the run longer.

use std::collections::BTreeSet;
use std::net::{Ipv4Addr, SocketAddr};
use std::time::{Duration, Instant};

use fastrand::Rng;

use super::gate::Gate;
use crate::codec::ObjectId;
use crate::net::{self, Connection, Credentials, Event, Listener, Port};
use crate::protocol::*;
use crate::sandbox::world::Population;

const PORT: u16 = 9000;
/// Of what one turn brings a client. Entering the world takes the most, at a tenth of this.
const MOST_BYTES: usize = 100_000;
const FLOATS: [f32; 7] = [f32::NAN, f32::INFINITY, f32::MAX, -f32::MAX, 1e19, -1.0, 1.0];

struct Client {
    address: SocketAddr,
    connection: Connection,
    /// The objects that it has been told of, latest last.
    known: Vec<ObjectId>,
    list: Option<CharacterList>,
}

struct Bench {
    now: Instant,
    listener: Listener,
    gate: Gate,
    clients: Vec<Client>,
    heard: BTreeSet<&'static str>,
}

impl Client {
    fn send(&mut self, payload: Vec<u8>) {
        self.connection.send(net::Message { queue: 3, payload: payload.into() });
    }

    fn act(&mut self, action: impl Into<GameAction>) {
        self.send(OrderedAction { order: 1, action: action.into() }.encode().unwrap());
    }

    /// As the latest of its characters that it can. One that is in the world is ignored.
    fn enter(&mut self) {
        let Some(CharacterList { characters, account, .. }) = self.list.clone() else { return };
        for entry in characters.iter().rev() {
            self.send(CharacterRequest::EnterWorld { character: entry.id, account: account.clone() }.encode().unwrap());
        }
        self.act(MovementAction::LoginComplete);
    }

    fn word(&self, random: &mut Rng) -> u32 {
        match random.u8(..12) {
            0..5 => random.choice(&self.known).map_or(0, |object| object.0),
            5..8 => random.u32(..10),
            8 => 1 << random.u32(..32),
            9 => random.choice(FLOATS).unwrap().to_bits(),
            10 => random.choice([u32::MAX, 0xFFFF, 0x7FF8_0000, 0xE940_0002]).unwrap(),
            _ => random.u32(..),
        }
    }

    /// Random words fit a layout only now and then, so it tries until they do.
    fn nonsense(&mut self, openings: &[Vec<u32>], random: &mut Rng) {
        let opening = random.choice(openings).unwrap();
        let mut attempts = (0..20).map(|_| {
            let words = Vec::from_iter(opening.iter().copied().chain((0..30).map(|_| self.word(random))));
            bytemuck::cast_slice(&words).to_vec()
        });
        let fitting = attempts.find(|bytes: &Vec<u8>| ClientMessage::decode(bytes).is_ok());
        self.send(fitting.unwrap_or_default());
    }

    /// Requests that make sense, so that the nonsense meets fights, shops and deaths.
    fn play(&mut self, population: &Population, random: &mut Rng) {
        let object = random.choice(&self.known).copied().unwrap_or_default();
        let mut position = random.choice(&population.objects).unwrap().position;
        if random.u8(..5) == 0 {
            position.frame.origin[random.usize(..3)] = random.choice(FLOATS).unwrap();
        }
        match random.u8(..10) {
            0 => self.act(ChatAction::Talk { text: format!("@teleloc {position}").into() }),
            1 => self.act(MovementAction::AutonomousPosition(PositionReport { position, ..Default::default() })),
            2 => self.act(CombatAction::ChangeCombatMode { mode: CombatMode(1 << random.u8(..4)) }),
            3 => {
                self.act(ItemAction::GetAndWieldItem { object, slots: Slots::from_bits_retain(1 << random.u8(20..26)) })
            }
            4 => self.act(MagicAction::CastTargetedSpell { target: object, spell: random.u32(2..10) }),
            5 => self.act(ItemAction::Use { object }),
            6 if random.u8(..10) == 0 => self.start_over(random),
            _ => {
                let (height, power) = (AttackHeight(self.word(random)), random.choice(FLOATS).unwrap());
                self.act(CombatAction::TargetedMeleeAttack { target: object, height, power });
            }
        }
        self.act(MovementAction::LoginComplete);
    }

    /// Logs out, and asks for a character that no creation screen could make.
    fn start_over(&mut self, random: &mut Rng) {
        let Some(account) = self.list.as_ref().map(|list| list.account.clone()) else { return };
        let mut character = NewCharacter::named(&random.u32(..).to_string().repeat(random.usize(..20)));
        let NewCharacter { heritage, gender, template, start_area, attributes: [strength, ..], looks, .. } =
            &mut character;
        for choice in [heritage, gender, template, start_area, strength, &mut looks.eyes, &mut looks.shirt.style] {
            *choice = if random.bool() { *choice } else { self.word(random) };
        }
        character.looks.shades = [random.choice(FLOATS).unwrap().into(); 6];
        character.skills = (0..random.u8(..)).map(|_| Training(self.word(random))).collect();
        self.send(CharacterRequest::CharacterLogOff { character: None }.encode().unwrap());
        let create = CharacterRequest::CharacterCreate { account: account.clone(), character: character.into() };
        // A deletion brings a new list.
        let delete = CharacterRequest::CharacterDelete { account, slot: random.u32(1..4) };
        [create, delete].iter().for_each(|request| self.send(request.encode().unwrap()));
    }
}

impl Bench {
    fn new(population: &Population, seed: u64) -> Self {
        let now = Instant::now();
        let (listener, gate) = (Listener::new(now, 0.0, seed), Gate::new(now, population.clone()));
        Self { now, listener, gate, clients: Vec::new(), heard: BTreeSet::new() }
    }

    fn join(&mut self, account: &str) {
        let address = |port| SocketAddr::from((Ipv4Addr::LOCALHOST, port));
        let credentials = Credentials { account: account.into(), password: "fuzz".into() };
        let connection = Connection::new(self.now, address(PORT), &credentials, Default::default()).unwrap();
        let address = address(50_000 + self.clients.len() as u16);
        self.clients.push(Client { address, connection, known: Vec::new(), list: None });
        (0..3).for_each(|_| self.turn(0));
        self.clients.last_mut().unwrap().enter();
        self.turn(0);
    }

    fn turn(&mut self, milliseconds: u64) {
        self.now += Duration::from_millis(milliseconds);
        let Self { now, ref mut listener, ref mut gate, ref mut clients, ref mut heard } = *self;
        for Client { address, connection, .. } in clients.iter_mut() {
            connection.handle_timeout(now);
            while let Some(sent) = connection.poll_transmit(now) {
                let port = if sent.to.port() == PORT { Port::First } else { Port::Second };
                listener.handle_datagram(now, port, *address, sent.datagram);
            }
        }
        listener.handle_timeout(now);
        gate.run(now, listener);
        while let Some((port, sent)) = listener.poll_transmit(now) {
            let client = clients.iter_mut().find(|client| client.address == sent.to).unwrap();
            client.connection.handle_datagram(now, (Ipv4Addr::LOCALHOST, PORT + port as u16).into(), sent.datagram);
        }
        for client in clients {
            let mut bytes = 0;
            while let Some(event) = client.connection.poll_event() {
                let Event::Message(message) = event else { continue };
                bytes += message.payload.len();
                let message = ServerMessage::decode(&message.payload).unwrap();
                heard.insert(message.name());
                match message {
                    ServerMessage::Object(ObjectMessage::ObjectCreate(it)) if !client.known.contains(&it.object) => {
                        client.known.push(it.object);
                    }
                    ServerMessage::Event(OrderedEvent {
                        event: GameEvent::Trade(TradeEvent::ApproachVendor(it)),
                        ..
                    }) => {
                        client.known.extend(it.wares.first().map(|ware| ware.object));
                    }
                    ServerMessage::Login(LoginMessage::CharacterList(list)) => {
                        client.list = Some(list);
                        client.enter();
                    }
                    _ => {}
                }
            }
            assert!(bytes < MOST_BYTES && !client.connection.is_closed(), "{bytes} bytes");
        }
    }
}

/// The start of each kind of request, but for the one that ends a connection. Those that are served are the likelier.
fn openings() -> Vec<Vec<u32>> {
    let known = |opening: &Vec<u32>| ClientMessage::name_in(bytemuck::cast_slice(opening)).is_some();
    let requests = (0xF600..0xF800).filter(|&opcode| opcode != 0xF7E6).map(|opcode| vec![opcode]).filter(known);
    let kinds = (0..0x400).chain(0xF600..0xF800).map(Opcode).flat_map(|kind| {
        let served = [
            ItemAction::name_of,
            CombatAction::name_of,
            MagicAction::name_of,
            TradeAction::name_of,
            MovementAction::name_of,
        ];
        let copies = served.iter().filter_map(|name_of| name_of(kind, &[])).count() * 4;
        std::iter::repeat_n(vec![0xF7B1, 1, kind.0], copies + GameAction::name_of(kind, &[]).iter().count())
    });
    requests.chain(kinds).collect()
}

#[test]
fn no_request_stops_or_swells_the_server() {
    let (population, openings, mut heard) = (Population::build().unwrap(), openings(), BTreeSet::new());
    for seed in 0..std::env::var("ACDREAM_TEST_SEEDS").map_or(4, |seeds| seeds.parse().unwrap()) {
        let (mut bench, mut random) = (Bench::new(&population, seed), Rng::with_seed(seed));
        ["ann", "bob"].into_iter().for_each(|account| bench.join(account));
        for _ in 0..1500 {
            let client = random.choice(&mut bench.clients).unwrap();
            (0..3).for_each(|_| client.nonsense(&openings, &mut random));
            client.play(&population, &mut random);
            bench.turn(random.u64(..400));
        }
        bench.join("newcomer");
        // Ids count up, so those of the newcomer's kit tell how many things were ever made.
        let made = bench.clients[2].known.iter().filter(|it| it.0 >> 28 == 8).map(|it| it.0 & 0xFFF_FFFF).max();
        assert!(made.is_some_and(|made| made < 2000), "seed {seed}: {made:?}");
        heard.append(&mut bench.heard);
    }
    let reached = ["VictimNotification", "WieldObject", "SetStackSize", "ViewContents", "CharacterCreateResponse"];
    assert!(reached.iter().all(|name| heard.contains(name)), "the nonsense did not get far: {heard:?}");
}
