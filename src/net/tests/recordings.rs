//! Holds the wire format against traffic that others made: ACE's, and the original client's.

use std::path::{Path, PathBuf};

use etherparse::{SlicedPacket, TransportSlice};
use pcap_file::pcap::PcapReader;

use super::*;
use crate::net::isaac::KeyWindow;
use crate::net::login::LoginBody;
use crate::net::packet::{build, mark_resent};

struct Datagram {
    from: u16,
    to: u16,
    bytes: Bytes,
}

impl Datagram {
    /// The client's port, and which way this goes.
    fn stream(&self) -> (u16, bool) {
        if matches!(self.to, 9000 | 9001) { (self.from, true) } else { (self.to, false) }
    }
}

fn read(capture: &Path) -> Vec<Datagram> {
    let mut reader = PcapReader::new(std::fs::File::open(capture).unwrap()).unwrap();
    let mut datagrams = Vec::new();
    while let Some(frame) = reader.next_packet() {
        let frame = frame.unwrap();
        if let Some(TransportSlice::Udp(udp)) = SlicedPacket::from_ethernet(frame.data()).unwrap().transport {
            let bytes = Bytes::copy_from_slice(udp.payload());
            datagrams.push(Datagram { from: udp.source_port(), to: udp.destination_port(), bytes });
        }
    }
    datagrams
}

/// The lines of the list of messages that lies beside a capture.
fn listed(capture: &Path) -> Vec<serde_json::Value> {
    let text = std::fs::read_to_string(capture.with_extension("messages.jsonl")).unwrap();
    text.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

fn recordings_of_ace() -> [PathBuf; 3] {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/data/ace/captures");
    ["1-first-login", "2-two-players", "3-loss-and-correction"].map(|name| folder.join(name).with_extension("pcap"))
}

/// Checks every checksum, and that our writer gives the same bytes. Returns how many packets were keyed.
fn verify_and_rebuild(datagrams: &[Datagram]) -> usize {
    let (mut windows, mut first_copies) = (BTreeMap::new(), BTreeMap::new());
    for datagram in datagrams {
        let (packet, stream) = (Packet::parse(&datagram.bytes).unwrap(), datagram.stream());
        if let Some(offer) = packet.sections.offer {
            windows.insert((stream.0, true), KeyWindow::new(offer.client_seed));
            windows.insert((stream.0, false), KeyWindow::new(offer.server_seed));
        }
        let Header { sequence, flags, .. } = packet.header;
        let key = flags.contains(Flags::KEYED).then(|| packet.key());
        match (key, first_copies.get(&(stream, sequence))) {
            (None, _) => assert_eq!(packet.key(), 0, "{packet:?}"),
            (Some(_), Some(&first)) => assert_eq!(mark_resent(first), datagram.bytes, "{packet:?}"),
            (Some(key), None) => {
                assert!(windows.get_mut(&stream).unwrap().spend(key, sequence - 1), "{packet:?}");
                first_copies.insert((stream, sequence), &datagram.bytes[..]);
            }
        }
        let fragment_bytes: usize = packet.fragments().map(|fragment| 16 + fragment.data.len()).sum();
        let fragments = &datagram.bytes[datagram.bytes.len() - fragment_bytes..];
        assert!(build(packet.header, &packet.sections, fragments, key) == datagram.bytes, "{packet:?}");
    }
    first_copies.len()
}

fn reassemble(datagrams: &[Datagram]) -> Vec<Message> {
    let (mut streams, mut messages) = (BTreeMap::<_, Reassembler>::new(), Vec::new());
    for datagram in datagrams {
        let keep = |queue, payload: &[u8]| messages.push(Message { queue, payload: Bytes::copy_from_slice(payload) });
        streams.entry(datagram.stream()).or_default().push(&Packet::parse(&datagram.bytes).unwrap(), keep);
    }
    messages
}

fn as_message(line: &serde_json::Value) -> Message {
    let hex = line["hex"].as_str().unwrap();
    let payload = (0..hex.len()).step_by(2).map(|at| u8::from_str_radix(&hex[at..at + 2], 16).unwrap()).collect();
    Message { queue: line["queue"].as_u64().unwrap() as u16, payload }
}

#[test]
fn aces_checksums_hold_and_its_packets_are_rebuilt_exactly() {
    for capture in recordings_of_ace() {
        assert!(verify_and_rebuild(&read(&capture)) > 50);
    }
}

#[test]
fn the_reassembler_finds_each_recorded_message_once() {
    for capture in recordings_of_ace() {
        let expected = Vec::from_iter(listed(&capture).iter().map(as_message));
        assert!(reassemble(&read(&capture)) == expected, "{capture:?}");
    }
}

#[test]
fn the_reassembler_starts_afresh_when_a_port_is_used_again() {
    let [capture, ..] = recordings_of_ace();
    let twice = Vec::from_iter(read(&capture).into_iter().chain(read(&capture)));
    assert_eq!(reassemble(&twice).len(), 2 * listed(&capture).len());
}

#[test]
fn aces_side_of_a_session_comes_out_in_message_order() {
    let [capture, ..] = recordings_of_ace();
    let now = Instant::now();
    let mut client = Connection::new(now, FIRST_PORT, &credentials(), Probes::default()).unwrap();
    for datagram in read(&capture).into_iter().filter(|datagram| !datagram.stream().1) {
        client.handle_datagram(now, loopback(datagram.from), datagram.bytes);
    }
    let mut lines = Vec::from_iter(listed(&capture).into_iter().filter(|line| line["dir"] == "s2c"));
    assert!(!lines.is_sorted_by_key(|line| line["fragment_seq"].as_u64()), "ACE reorders them");
    lines.sort_by_key(|line| line["fragment_seq"].as_u64());
    let events = Vec::from_iter(std::iter::from_fn(|| client.poll_event()));
    assert!(messages_among(&events) == Vec::from_iter(lines.iter().map(as_message)));
}

#[test]
fn a_recorded_login_reads_as_its_credentials() {
    let [capture, ..] = recordings_of_ace();
    let recorded = Packet::parse(&read(&capture)[0].bytes).unwrap().sections.login.unwrap();
    assert_eq!(recorded.credentials(), Some(credentials()));
    assert_eq!(LoginBody::new(&credentials()).unwrap().credentials(), Some(credentials()));
}

#[test]
#[ignore = "needs ACDREAM_TEST_EXTERNAL"]
fn external_captures_of_the_original_client_verify_and_reassemble() {
    let folder = Path::new(&std::env::var_os("ACDREAM_TEST_EXTERNAL").unwrap()).join("captures");
    let whole =
        ["login-1", "login-2", "login-3", "login-4", "login-5", "login-6", "login-on-the-wire"].map(|name| vec![name]);
    let parts = vec!["session-part1-login", "session-part2-enter-world"];
    for names in whole.into_iter().chain([parts, vec!["equip-and-appraise"]]) {
        let captures = Vec::from_iter(names.iter().map(|name| folder.join(name).with_extension("pcap")));
        let datagrams = Vec::from_iter(captures.iter().flat_map(|capture| read(capture)));
        // A capture that starts after the handshake has no seeds to check against.
        if let Some(login) = Packet::parse(&datagrams[0].bytes).unwrap().sections.login {
            assert!(login.credentials().is_some() && verify_and_rebuild(&datagrams) > 0, "{names:?}");
        }
        let expected = captures.iter().flat_map(|capture| listed(capture)).map(|line| line["length"].as_u64().unwrap());
        assert!(reassemble(&datagrams).iter().map(|message| message.payload.len() as u64).eq(expected), "{names:?}");
    }
}
