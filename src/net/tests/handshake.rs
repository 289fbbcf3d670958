//! Getting in, being kept out, and leaving.

use super::*;
use crate::net::packet::build;

#[test]
fn an_acceptance_lost_to_the_password_check_is_soon_repeated() {
    let mut pair = Pair::<Strict>::new(1, Weather::CALM);
    pair.client.send(message("early"));
    pair.run(0.1);
    assert!(
        matches!(pair.events[..], [Event::Connected, Event::ServerTime(time), ..] if (time - GAME_TIME).abs() < 0.1)
    );
    assert_eq!(pair.server.heard(), [message("early")]);
}

#[test]
fn the_loss_of_any_step_is_made_good() {
    for (way, flag, count) in [
        (Way::ToServer, Flags::LOGIN_REQUEST, 1),
        (Way::ToClient, Flags::CONNECT_REQUEST, 1),
        (Way::ToServer, Flags::CONNECT_RESPONSE, 3),
        (Way::ToServer, Flags::CONNECT_RESPONSE, 12),
        (Way::ToClient, Flags::TIME_SYNC, 1),
    ] {
        let mut pair = Pair::<Strict>::new(1, Weather::CALM);
        pair.lose_next(way, flag, count);
        pair.run(8.0);
        assert_eq!(pair.events.first(), Some(&Event::Connected), "{count} of {flag:?}");
    }
}

#[test]
fn a_round_trip_longer_than_the_login_interval_still_connects() {
    for (delay, patience) in [(0.7, 10.0), (1.2, 12.0)] {
        let mut pair = Pair::<Strict>::new(1, Weather { delay: seconds(delay), ..Weather::CALM });
        pair.run(patience);
        assert_eq!(pair.events.first(), Some(&Event::Connected), "{delay}");
    }
}

#[test]
fn a_slow_look_up_of_the_account_is_not_spoilt_by_a_second_login() {
    let mut pair = Pair::<Strict>::new(1, Weather { delay: seconds(60.0), ..Weather::CALM });
    let logins = [1.9, 0.2, 1.0].map(|time| {
        pair.run(time);
        pair.datagrams
    });
    assert_eq!(logins, [1, 2, 3]);
}

#[test]
fn silence_names_the_port_that_is_silent() {
    let mut pair = Pair::<Strict>::new(1, Weather::OUTAGE);
    pair.run(10.0);
    assert_eq!(pair.events, [Event::Closed(Closed::Silent(FIRST_PORT))]);

    let mut pair = Pair::<Strict>::new(1, Weather::CALM);
    pair.lose_next(Way::ToServer, Flags::CONNECT_RESPONSE, usize::MAX);
    pair.run(30.1);
    assert_eq!(pair.events, [Event::Closed(Closed::SecondPortSilent(SECOND_PORT))]);
}

#[test]
fn a_refusal_arrives_once_in_any_weather() {
    for seed in 0..50 {
        let mut pair = Pair::<Ours>::new(seed, Weather::STORM);
        pair.server.refusal = Some(message("go away"));
        pair.run(41.0);
        assert_eq!(pair.events, [Event::Message(message("go away")), Event::Closed(Closed::Refused)], "seed {seed}");
    }
}

#[test]
fn a_refused_login_is_not_tried_again() {
    let mut pair = Pair::<Ours>::new(1, Weather::CALM);
    pair.server.refusal = Some(message("go away"));
    pair.run(41.0);
    assert_eq!(pair.server.other_events, [PeerEvent::Login(credentials()), PeerEvent::Closed]);
}

#[test]
fn a_refusal_with_no_offer_is_believed_without_its_key() {
    let mut pair = Pair::<Strict>::new(1, Weather::OUTAGE);
    let mut fragments = Vec::new();
    Fragment { sequence: 0, count: 1, index: 0, queue: 9, data: b"wrong version" }.append_to(&mut fragments);
    let refusal = build(Header::default(), &Sections::default(), &fragments, Some(0x1234_5678));
    pair.client.handle_datagram(pair.now, FIRST_PORT, refusal);
    pair.run(0.0);
    assert_eq!(pair.events, [Event::Message(message("wrong version"))]);
}

#[test]
fn the_words_of_a_boot_survive_their_loss() {
    let mut pair = Pair::<Ours>::connected(1);
    pair.lose_next(Way::ToClient, Flags::FRAGMENTS, 2);
    pair.server.listener.dismiss(pair.now, pair.server.peer.unwrap(), message("booted"));
    pair.run(2.0);
    assert_eq!(pair.heard_by_client(), [message("booted")]);
}

#[test]
fn closing_tells_the_server_even_if_a_datagram_is_lost() {
    let mut pair = Pair::<Ours>::connected(1);
    pair.lose_next(Way::ToServer, Flags::DISCONNECT, 1);
    pair.client.close();
    pair.run(0.1);
    assert_eq!(pair.server.other_events, [PeerEvent::Login(credentials()), PeerEvent::Connected, PeerEvent::Closed]);
    assert_eq!((pair.closed(), pair.client.deadline()), (None, None));
}

#[test]
fn a_disconnect_from_the_server_ends_the_connection() {
    let mut pair = Pair::<Ours>::connected(1);
    let header = Header { sequence: 2, flags: Flags::DISCONNECT, ..Header::default() };
    pair.client.handle_datagram(pair.now, SECOND_PORT, build(header, &Sections::default(), &[], None));
    pair.run(0.0);
    assert_eq!(pair.closed(), Some(&Closed::ByPeer));
}

#[test]
fn logins_that_cannot_be_sent_are_refused_at_once() {
    let start = |server, credentials| Connection::new(Instant::now(), server, &credentials, Probes::default()).err();
    assert_eq!(start(FIRST_PORT, Credentials { password: "x".repeat(255).into(), ..credentials() }), None);
    let long = Credentials { password: "x".repeat(256).into(), ..credentials() };
    assert_eq!(start(FIRST_PORT, long), Some(Closed::LoginTooLong));
    assert!(matches!(start(loopback(65_535), credentials()), Some(Closed::BadAddress { .. })));
}

#[test]
fn the_password_is_in_no_debug_output() {
    let mut pair = Pair::<Ours>::new(1, Weather::CALM);
    let login = pair.client.poll_transmit(pair.now).unwrap();
    assert!(login.datagram.ends_with(b"testpass"));
    let packet = Packet::parse(&login.datagram).unwrap();
    let printed = format!("{:?} {login:?} {packet:?} {:?}", credentials(), packet.sections);
    assert!(!printed.contains("testpass") && !printed.contains("116, 101, 115, 116, 112"), "{printed}");
}
