//! Damaged and random packets whose checksums hold, at every stage of a connection, neither stop nor flood either end.
//! `ACDREAM_TEST_SEEDS` makes the run longer.

use fastrand::Rng;

use super::*;
use crate::net::packet::{HEADER_SIZE, build, layout};

/// A full window of the server's, with a little to spare.
const MOST_SENT_AT_ONCE: usize = 5000;

fn word(random: &mut Rng) -> u32 {
    match random.u8(..8) {
        0..3 => random.u32(..40),
        3 => u32::MAX - random.u32(..3),
        4 => random.choice([0x0001_0001, 0x0014_0001, 0x0014_0002, 0x0010_0800, 0x7FF8_0000, 0x7F80_0000]).unwrap(),
        5 => 1 << random.u32(..32),
        6 => random.u32(4000..4200),
        _ => random.u32(..),
    }
}

/// Changes a few words, and makes the checksum hold again with the same key. `None` if no packet is left.
fn damage(datagram: &[u8], random: &mut Rng) -> Option<Bytes> {
    let original = Packet::parse(datagram).ok()?;
    let (mut header, mut body) = (original.header, datagram[HEADER_SIZE..].to_vec());
    for _ in 0..random.u8(1..4) {
        match random.u8(..6) {
            0 => header.sequence = word(random),
            1 => header.sequence = header.sequence.wrapping_add(random.u32(..9)).wrapping_sub(4),
            2 => {
                header.flags.toggle(Flags::from_bits_retain(1 << random.u32(..28)));
                body.extend(layout(&[(); 8].map(|()| word(random))));
            }
            _ => random.choice(body.as_chunks_mut().0).into_iter().for_each(|at| *at = word(random).to_le_bytes()),
        }
    }
    header.size = body.len() as u16;
    let bytes = [layout(&header), body].concat();
    let packet = Packet::parse(&bytes).ok()?;
    let mut fragments = Vec::new();
    packet.fragments().for_each(|fragment| fragment.append_to(&mut fragments));
    let key = header.flags.contains(Flags::KEYED).then(|| original.key());
    Some(build(header, &packet.sections, &fragments, key))
}

/// Gives each end what the other has sent, and a damaged copy of some of it.
fn exchange(pair: &mut Pair<Ours>, random: &mut Rng, share: f32) {
    let now = pair.now;
    let mut spoil = |datagram: Bytes| {
        let damaged = (random.f32() < share).then(|| damage(&datagram, random)).flatten();
        damaged.into_iter().chain((random.u8(..10) > 0).then_some(datagram))
    };
    pair.client.handle_timeout(now);
    let sent = Vec::from_iter(std::iter::from_fn(|| pair.client.poll_transmit(now)).take(MOST_SENT_AT_ONCE));
    assert!(sent.len() < MOST_SENT_AT_ONCE && pair.client.deadline().is_none_or(|deadline| deadline > now));
    for Transmit { to, datagram } in sent {
        let port = if to == FIRST_PORT { Port::First } else { Port::Second };
        spoil(datagram).for_each(|datagram| pair.server.receive(now, port, datagram));
    }
    let sent = pair.server.turn(now);
    assert!(sent.len() < MOST_SENT_AT_ONCE && pair.server.next_deadline().is_none_or(|deadline| deadline > now));
    for (port, datagram) in sent {
        for datagram in spoil(datagram) {
            pair.client.handle_datagram(now, if port == Port::First { FIRST_PORT } else { SECOND_PORT }, datagram);
        }
    }
    pair.events.extend(std::iter::from_fn(|| pair.client.poll_event()));
}

#[test]
fn damaged_traffic_stops_neither_end_and_both_let_go_afterwards() {
    let (seeds, mut delivered) = (std::env::var("ACDREAM_TEST_SEEDS").map_or(150, |seeds| seeds.parse().unwrap()), 0);
    for seed in 0..seeds {
        let (mut pair, mut random) = (Pair::<Ours>::new(seed, Weather::OUTAGE), Rng::with_seed(seed));
        let share = random.choice([0.02, 0.2, 0.9]).unwrap();
        for _ in 0..150 {
            let news = message(vec![7; random.choice([0, 4, 448, 1000]).unwrap()]);
            pair.client.send(news.clone());
            pair.server.peer.into_iter().for_each(|peer| pair.server.listener.send(peer, news.clone()));
            exchange(&mut pair, &mut random, share);
            pair.now += seconds(random.choice([0.0, 0.01, 0.03, 0.3, 1.0]).unwrap());
        }
        delivered += pair.heard_by_client().len() + pair.server.heard().len();
        pair.now += seconds(61.0);
        pair.run(65.0);
        assert!(pair.closed().is_some(), "seed {seed}");
        assert_eq!((pair.client.deadline(), pair.server.next_deadline()), (None, None), "seed {seed}");
    }
    assert!(delivered as u64 > 20 * seeds, "only {delivered} messages got through, so little was tried");
}
