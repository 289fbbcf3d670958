//! What is not a sound packet from the server is dropped and counted, and does no harm.

use std::io::Cursor;

use binrw::BinRead;
use proptest::prelude::*;

use super::*;
use crate::net::packet::{build, layout};

/// A packet that takes a sequence and needs no key.
fn plain(sequence: u32, fragments: &[Fragment]) -> Bytes {
    let mut bytes = Vec::new();
    fragments.iter().for_each(|fragment| fragment.append_to(&mut bytes));
    build(Header { sequence, ..Header::default() }, &Sections::default(), &bytes, None)
}

fn whole(sequence: u32, data: &[u8]) -> Fragment<'_> {
    Fragment { sequence, count: 1, index: 0, queue: 9, data }
}

/// A connection that has had the server's packet 2 and no message.
fn just_connected() -> Pair<Strict> {
    let mut pair = Pair::new(1, Weather::CALM);
    pair.run(0.1);
    pair
}

#[test]
fn each_kind_of_bad_datagram_is_counted_and_spoils_nothing() {
    let mut pair = just_connected();
    pair.server.say(message("real"));
    let (_, real) = pair.server.turn(pair.now).remove(0);
    let mut corrupt = real.to_vec();
    corrupt[37] ^= 1;
    let huge_count =
        build(Header { flags: Flags::RESEND_REQUEST, ..Header::default() }, &Sections::default(), &[0xFF; 8], None);
    for (from, datagram) in [
        (loopback(9002), real.clone()),
        (SocketAddr::from(([127, 0, 0, 2], 9001)), real.clone()),
        (SECOND_PORT, real.slice(..30)),
        (SECOND_PORT, huge_count),
        (SECOND_PORT, corrupt.into()),
        (SECOND_PORT, plain(u32::MAX, &[whole(0, b"fake")])),
        (SECOND_PORT, real.clone()),
        (SECOND_PORT, real),
    ] {
        pair.client.handle_datagram(pair.now, from, datagram);
    }
    pair.run(1.0);
    assert_eq!(pair.heard_by_client(), [message("real")]);
    let reasons =
        [Dropped::Stranger, Dropped::Malformed, Dropped::BadChecksum, Dropped::Unexpected, Dropped::Duplicate];
    assert_eq!(reasons.map(|reason| pair.quality().counters.dropped(reason)), [2, 2, 1, 1, 1]);
}

#[test]
fn bad_fragments_do_not_cost_the_rest_of_their_packet() {
    let mut pair = just_connected();
    pair.weather = Weather::OUTAGE;
    let impossible = Fragment { index: 7, ..whole(0, b"!") };
    let fragments = [whole(1, b"second"), impossible, whole(1, b"again"), whole(1 << 20, b"far"), whole(0, b"first")];
    pair.client.handle_datagram(pair.now, SECOND_PORT, plain(3, &fragments));
    pair.run(1.0);
    assert_eq!(pair.heard_by_client(), [message("first"), message("second")]);
    assert_eq!(pair.quality().counters.dropped(Dropped::BadFragment), 1);
}

#[test]
fn messages_cannot_pile_up_behind_one_that_never_comes() {
    let mut pair = just_connected();
    let taken = (1..20_000).take_while(|&n| {
        pair.client.handle_datagram(pair.now, SECOND_PORT, plain(n + 2, &[whole(n, &[0; 1024])]));
        !pair.client.is_closed()
    });
    assert_eq!(taken.count(), 16 * 1024);
    pair.run(0.0);
    assert_eq!(pair.closed(), Some(&Closed::Overflow));
}

#[test]
fn a_message_that_has_to_wait_does_not_keep_its_datagram() {
    let mut pair = just_connected();
    let datagram = plain(3, &[whole(5, b"."), whole(1, b"!")]);
    pair.client.handle_datagram(pair.now, SECOND_PORT, datagram.clone());
    assert!(datagram.is_unique());
    pair.client.handle_datagram(pair.now, SECOND_PORT, plain(4, &[whole(0, b"?")]));
    pair.run(0.0);
    assert_eq!(pair.heard_by_client(), [message("?"), message("!")]);
}

#[test]
fn the_largest_message_arrives_and_a_larger_one_ends_the_connection() {
    let mut pair = Pair::<Ours>::connected(1);
    let largest = message(vec![7; 896 * 1024]);
    pair.client.send(largest.clone());
    pair.run(10.0);
    assert!(pair.server.heard() == [largest]);
    pair.client.send(message(vec![7; 896 * 1024 + 1]));
    pair.run(0.0);
    assert_eq!(pair.closed(), Some(&Closed::Overflow));
}

#[test]
fn our_server_ignores_a_clients_id_from_another_address() {
    let mut pair = Pair::<Ours>::connected(1);
    let goodbye = build(Header { flags: Flags::DISCONNECT, ..Header::default() }, &Sections::default(), &[], None);
    for (from, last_event) in [(loopback(50_001), PeerEvent::Connected), (CLIENT, PeerEvent::Closed)] {
        pair.server.listener.handle_datagram(pair.now, Port::First, from, goodbye.clone());
        pair.run(0.0);
        assert_eq!(pair.server.other_events.last(), Some(&last_event));
    }
}

/// Words that are often at the edges of their range.
fn word() -> impl Strategy<Value = u32> {
    prop_oneof![0..8_u32, u32::MAX - 2.., Just(0x0001_0001), Just(0x0014_0001), any::<u32>()]
}

proptest! {
    /// The checksums hold, so that the packets get as far as a hostile server's would.
    #[test]
    fn no_packet_stops_either_end(packets in prop::collection::vec((word(), 0..28, 0..28, prop::collection::vec(word(), 0..9)), 1..12)) {
        let mut pair = Pair::<Ours>::connected(1);
        for (sequence, flag, other_flag, words) in packets {
            let flags = Flags::from_bits_retain(1_u32 << flag | 1_u32 << other_flag);
            let body = layout(&words);
            let datagram = match Sections::read_le_args(&mut Cursor::new(&body), (flags,)) {
                Ok(sections) if !flags.contains(Flags::FRAGMENTS) => {
                    build(Header { sequence, flags, ..Header::default() }, &sections, &[], None)
                }
                _ => build(Header { sequence, ..Header::default() }, &Sections::default(), &body, None),
            };
            pair.client.handle_datagram(pair.now, SECOND_PORT, datagram.clone());
            pair.server.receive(pair.now, Port::First, datagram);
            pair.run(0.3);
        }
        prop_assert_eq!(pair.client.deadline().is_none(), pair.closed().is_some());
    }
}
