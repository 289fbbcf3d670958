//! Every message arrives once, in order and in bounded time, whatever the network does.

use super::*;

/// Mostly small, sometimes of several fragments, and sometimes of exactly a fragment or two.
fn random_message(random: &mut fastrand::Rng) -> Message {
    let length = match random.u8(..20) {
        0 => 448 * random.usize(1..3),
        1 => random.usize(449..3000),
        _ => random.usize(4..120),
    };
    let mut payload = vec![0; length];
    random.fill(&mut payload);
    Message { queue: random.u16(1..11), payload: payload.into() }
}

/// A minute of bursts and lulls from both ends, with the handshake in the storm too, and one outage.
fn play_through_a_storm<S: Server>(seed: u64) {
    let mut pair = Pair::<S>::new(seed, Weather::STORM);
    let mut random = fastrand::Rng::with_seed(!seed);
    while pair.events.is_empty() {
        pair.run(0.1);
    }
    let (mut up, mut down) = (Vec::new(), Vec::new());
    let outage = random.usize(..40);
    for round in 0..40 {
        for _ in 0..random.usize(..8) {
            up.push(random_message(&mut random));
            pair.client.send(up[up.len() - 1].clone());
        }
        for _ in 0..random.usize(..8) {
            down.push(random_message(&mut random));
            pair.server.say(down[down.len() - 1].clone());
        }
        pair.weather = if round == outage { Weather::OUTAGE } else { Weather::STORM };
        pair.run(random.f64() * if round == outage { 20.0 } else { 2.0 });
        assert_eq!(pair.closed(), None, "seed {seed}");
    }
    pair.weather = Weather::STORM;
    pair.run(20.0);
    assert!(pair.server.heard() == up, "seed {seed}: the server has {} of {}", pair.server.heard().len(), up.len());
    assert!(
        pair.heard_by_client() == down,
        "seed {seed}: the client has {} of {}",
        pair.heard_by_client().len(),
        down.len()
    );
}

#[test]
fn a_storm_loses_nothing_with_a_server_as_strict_as_ace() {
    (0..150).for_each(play_through_a_storm::<Strict>);
}

#[test]
fn a_storm_loses_nothing_with_our_own_server() {
    (0..50).for_each(play_through_a_storm::<Ours>);
}

#[test]
fn our_last_packet_before_a_silence_is_resent_unasked() {
    let mut pair = Pair::<Strict>::connected(1);
    pair.lose_next(Way::ToServer, Flags::FRAGMENTS, 1);
    pair.client.send(message("last words"));
    pair.run(0.5);
    assert_eq!(pair.server.heard(), [message("last words")]);
}

#[test]
fn the_servers_last_packet_is_missed_on_the_word_of_a_bare_ack() {
    let mut pair = Pair::<Strict>::connected(1);
    // With no echo getting through, nothing with a later sequence follows the lost packet.
    pair.lose = Box::new(|_, packet| {
        let flags = packet.header.flags;
        flags.contains(Flags::ECHO_REQUEST) || flags == Flags::FRAGMENTS | Flags::KEYED
    });
    pair.server.say(message("last words"));
    pair.run(2.1);
    assert_eq!(pair.heard_by_client(), [message("last words")]);
}

#[test]
fn a_flood_of_ours_never_outruns_aces_window() {
    let mut pair = Pair::<Strict>::connected(1);
    pair.weather = Weather::OUTAGE;
    let flood = Vec::from_iter((0..1000).map(|n| message(vec![n as u8; 440])));
    flood.iter().for_each(|message| pair.client.send(message.clone()));
    pair.run(3.0);
    let counters = pair.quality().counters;
    assert!(counters.sent - counters.resent < 256, "{counters:?}");
    pair.weather = Weather::CALM;
    pair.run(10.0);
    assert!(pair.server.heard() == flood);
}

#[test]
fn a_gap_wider_than_our_reach_is_caught_up() {
    let mut pair = Pair::<Strict>::connected(1);
    pair.lose_next(Way::ToClient, Flags::FRAGMENTS, 5000);
    let flood = Vec::from_iter((0..5000_u32).map(|n| message(n.to_le_bytes().to_vec())));
    flood.iter().for_each(|message| pair.server.say(message.clone()));
    pair.run(15.0);
    assert!(pair.heard_by_client() == flood);
}

#[test]
fn an_outage_before_the_first_echo_is_not_taken_for_a_speed_cheat() {
    let mut pair = Pair::<Strict>::new(1, Weather::CALM);
    pair.run(0.1);
    pair.weather = Weather::OUTAGE;
    pair.client.send(message("held up"));
    pair.run(40.0);
    pair.weather = Weather::CALM;
    pair.run(10.0);
    assert_eq!(pair.server.heard(), [message("held up")]);
}

#[test]
fn a_sleep_shorter_than_the_timeout_is_survived() {
    let mut pair = Pair::<Strict>::connected(1);
    pair.client.send(message("before"));
    pair.now += seconds(45.0);
    pair.client.send(message("after"));
    pair.run(3.0);
    assert_eq!(pair.server.heard(), [message("before"), message("after")]);
    assert_eq!((pair.closed(), pair.quality().quiet), (None, None));
}

#[test]
fn a_rejected_resend_costs_only_the_messages_in_that_packet() {
    let mut pair = Pair::<Strict>::connected(1);
    pair.lose_next(Way::ToClient, Flags::FRAGMENTS, 1);
    pair.server.say(message("gone"));
    pair.server.forget_sent_packets();
    pair.server.say(message("next"));
    pair.run(2.5);
    // The rejection took a sequence and no key, which this one's checksum has to survive.
    pair.server.say(message("later"));
    pair.run(0.1);
    assert_eq!(pair.heard_by_client(), [message("next"), message("later")]);
}

#[test]
fn an_idle_link_stays_up_and_keeps_the_game_time() {
    let mut pair = Pair::<Ours>::connected(1);
    let sent = pair.quality().counters.sent;
    pair.run(300.0);
    assert!(pair.qualities().all(|quality| quality.quiet.is_none() && quality.counters.resent == 0));
    assert!(pair.quality().counters.sent - sent <= 301 + 25, "one packet a second, and one in 12 s to the second port");
    let time =
        pair.events.iter().rev().find_map(|event| if let Event::ServerTime(time) = event { Some(time) } else { None });
    assert!((time.unwrap() - GAME_TIME - 300.0).abs() < 0.1, "{time:?}");
}

#[test]
fn round_trip_and_loss_are_measured() {
    for delay in [0.04, 0.45] {
        let mut pair = Pair::<Strict>::new(1, Weather { delay: seconds(delay), ..Weather::CALM });
        pair.run(20.0);
        assert_eq!((pair.quality().round_trip, pair.quality().loss), (Some(seconds(delay) * 2), 0.0));

        pair.weather.loss = 0.2;
        pair.run(600.0);
        let mean = pair.qualities().rev().take(500).map(|quality| quality.loss).sum::<f32>() / 500.0;
        assert!((0.15..0.25).contains(&mean), "{mean}");
        assert_eq!(pair.quality().round_trip, Some(seconds(delay) * 2), "resends are no part of a round trip");
    }
}

#[test]
fn a_link_that_fails_either_way_warns_within_six_seconds_and_ends_after_a_minute() {
    for failed in [Way::ToClient, Way::ToServer] {
        let mut pair = Pair::<Strict>::connected(1);
        pair.lose = Box::new(move |way, _| way == failed);
        pair.run(3.0);
        assert_eq!(pair.quality().quiet, None);
        pair.run(3.0);
        assert!(pair.quality().quiet.is_some());
        pair.run(53.0);
        assert_eq!(pair.closed(), None);
        pair.run(3.0);
        assert_eq!((pair.closed(), pair.client.deadline()), (Some(&Closed::TimedOut), None));
    }
}

#[test]
fn our_server_forgets_a_client_that_falls_silent() {
    let mut pair = Pair::<Ours>::connected(1);
    pair.weather = Weather::OUTAGE;
    pair.run(58.0);
    assert_eq!(pair.server.other_events.last(), Some(&PeerEvent::Connected));
    pair.run(5.0);
    assert_eq!(pair.server.other_events.last(), Some(&PeerEvent::Closed));
}
