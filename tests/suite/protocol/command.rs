//! `acdream decode`, as a user runs it.

use std::io::Write;
use std::net::{IpAddr, SocketAddr};
use std::process::Output;
use std::time::Duration;

use acdream::codec::{self, ObjectId};
use acdream::net::{Flags, Header};
use acdream::protocol::{ChatAction, ClientMessage, Message, ObjectMessage, OrderedAction};
use etherparse::PacketBuilder;
use pcap_file::DataLink;
use pcap_file::pcap::{PcapHeader, PcapPacket, PcapReader, PcapWriter};
use pcap_file::pcapng::PcapNgWriter;
use pcap_file::pcapng::blocks::enhanced_packet::EnhancedPacketBlock;
use pcap_file::pcapng::blocks::interface_description::InterfaceDescriptionBlock;
use serde_json::{Value, json};

use super::json_lines;
use crate::support;

const CLIENT: &str = "127.0.0.1:4000";
/// Above the client's port and far from the usual one, so that no port gives the roles away.
const SERVER: &str = "127.0.0.1:60000";

fn run(file: &[u8], options: &[&str]) -> Output {
    let mut capture = tempfile::NamedTempFile::new().unwrap();
    capture.write_all(file).unwrap();
    support::acdream().arg("decode").arg(capture.path()).args(options).output().unwrap()
}

fn printed(output: &Output) -> Vec<Value> {
    json_lines(str::from_utf8(&output.stdout).unwrap())
}

fn lines(file: &[u8]) -> Vec<Value> {
    let output = run(file, &[]);
    assert!(output.status.success(), "{output:?}");
    printed(&output)
}

fn recording(name: &str) -> Vec<u8> {
    std::fs::read(support::data(&format!("ace/captures/{name}.pcap"))).unwrap()
}

fn frames_of(file: &[u8]) -> Vec<Vec<u8>> {
    let mut reader = PcapReader::new(file).unwrap();
    std::iter::from_fn(|| Some(reader.next_packet()?.unwrap().data().to_vec())).collect()
}

fn pcap(datalink: DataLink, frames: &[Vec<u8>]) -> Vec<u8> {
    let mut writer = PcapWriter::with_header(Vec::new(), PcapHeader { datalink, ..PcapHeader::default() }).unwrap();
    for frame in frames {
        writer.write_packet(&PcapPacket::new(Duration::ZERO, frame.len() as u32, frame).unwrap()).unwrap();
    }
    writer.into_inner()
}

fn udp(from: &str, to: &str, payload: &[u8]) -> Vec<u8> {
    let [from, to] = [from, to].map(|address| address.parse::<SocketAddr>().unwrap());
    let builder = match (from.ip(), to.ip()) {
        (IpAddr::V4(from), IpAddr::V4(to)) => PacketBuilder::ipv4(from.octets(), to.octets(), 64),
        (IpAddr::V6(from), IpAddr::V6(to)) => PacketBuilder::ipv6(from.octets(), to.octets(), 64),
        _ => unreachable!("both ends have the same version"),
    };
    let mut packet = Vec::new();
    builder.udp(from.port(), to.port()).write(&mut packet, payload).unwrap();
    packet
}

/// An IP packet that holds one whole message.
fn carrying(from: &str, to: &str, sequence: u32, message: &[u8]) -> Vec<u8> {
    let size = 16 + message.len() as u16;
    let header = Header { flags: Flags::FRAGMENTS, size, ..Header::default() };
    let headers = codec::encode(&(header, [sequence, 0], [1, size, 0, 0])).unwrap();
    udp(from, to, &[&headers, message].concat())
}

fn talk(text: &str) -> Vec<u8> {
    let action = ChatAction::Talk { text: text.into() }.into();
    ClientMessage::from(OrderedAction { order: 1, action }).encode().unwrap()
}

#[test]
fn a_line_names_the_inner_message_and_the_outer_opcode() {
    let expected = json!({
        "dir": "c2s", "opcode": "0xF7B1", "name": "Talk", "length": 23, "consumed": 20,
        "fields": {"order": 1, "text": "\"é\"\n"}, "client": CLIENT,
    });
    let message = [talk("\"é\"\n"), vec![7; 3]].concat();
    assert_eq!(lines(&pcap(DataLink::RAW, &[carrying(CLIENT, SERVER, 1, &message)])), [expected]);
}

#[test]
fn pcapng_and_repeats_print_the_same_as_pcap() {
    let file = recording("2-two-players");
    let mut writer = PcapNgWriter::new(Vec::new()).unwrap();
    for link in [DataLink::ETHERNET, DataLink::RAW] {
        writer.write_pcapng_block(InterfaceDescriptionBlock::new(link, 0)).unwrap();
    }
    for (frame, interface_id) in frames_of(&file).iter().zip([0, 1].into_iter().cycle()) {
        let data = &frame[14 * interface_id as usize..];
        let (original_len, timestamp) = (data.len() as u32, Duration::ZERO);
        let block = EnhancedPacketBlock { interface_id, timestamp, original_len, data: data.into(), options: vec![] };
        writer.write_pcapng_block(block).unwrap();
    }
    let expected = lines(&file);
    assert!(expected.len() > 100 && expected.iter().all(|line| line["fields"].is_object()));
    assert_eq!(lines(&writer.into_inner()), expected);
    assert_eq!(printed(&run(&file, &["--repeat", "3"])), expected);
}

#[test]
fn a_capture_may_start_anywhere() {
    let file = recording("2-two-players");
    let (frames, whole) = (frames_of(&file), lines(&file));
    for start in [25, 70, 130] {
        let late = lines(&pcap(DataLink::ETHERNET, &frames[start..]));
        assert!(late.len() > 20 && whole.ends_with(&late), "from frame {start}");
    }
}

#[test]
fn each_client_has_its_own_sequences_and_other_traffic_is_ignored() {
    let created = ObjectMessage::PlayerCreate { object: ObjectId(1) }.encode().unwrap();
    let frames = [
        carrying(CLIENT, SERVER, 5, &talk("one")),
        udp(CLIENT, "127.0.0.1:53", b"this is no packet of the game, only other traffic"),
        carrying("127.0.0.2:4000", SERVER, 5, &talk("two")),
        carrying("[::1]:4000", "[::1]:9000", 5, &talk("three")),
        carrying("127.0.0.1:60001", CLIENT, 5, &created),
        carrying(SERVER, CLIENT, 5, &created),
    ];
    let found = lines(&pcap(DataLink::RAW, &frames));
    let routes = Value::from_iter(found.iter().map(|line| json!([line["dir"], line["client"]])));
    assert_eq!(routes, json!([["c2s", CLIENT], ["c2s", "127.0.0.2:4000"], ["c2s", "[::1]:4000"], ["s2c", CLIENT]]));
}

#[test]
fn every_usual_link_layer_is_read() {
    let packet = carrying(CLIENT, SERVER, 1, &talk("hello"));
    let mut with_no_length = packet.clone();
    with_no_length[2..4].fill(0);
    let ethernet = |tail: &[u8]| [&[0; 12], tail].concat();
    for (link, header, packet) in [
        (DataLink::ETHERNET, ethernet(&[0x08, 0]), &with_no_length),
        (DataLink::ETHERNET, ethernet(&[0x81, 0, 0, 7, 0x08, 0]), &packet),
        (DataLink::NULL, vec![2, 0, 0, 0], &packet),
        (DataLink::LINUX_SLL, vec![0; 16], &packet),
        (DataLink::LINUX_SLL2, vec![0; 20], &packet),
    ] {
        assert_eq!(lines(&pcap(link, &[[&header[..], packet].concat()]))[0]["fields"]["text"], "hello", "{link:?}");
    }
}

#[test]
fn no_password_is_printed() {
    let secret = talk("@passwd testpass testpass2");
    let mut unknown = secret.clone();
    unknown[8] = 0xEE;
    let messages = [&secret[..], &secret[..secret.len() - 4], &unknown];
    let frames = Vec::from_iter((1..).zip(messages).map(|(sequence, bytes)| carrying(CLIENT, SERVER, sequence, bytes)));
    for file in [pcap(DataLink::RAW, &frames), recording("1-first-login")] {
        assert!(file.windows(8).any(|bytes| bytes == b"testpass"));
        let output = run(&file, &[]);
        assert!(printed(&output).iter().any(|line| line["name"] == "Talk") && output.stderr.is_empty());
        let text = String::from_utf8(output.stdout).unwrap();
        assert!(["testpass", "7465737470617373", "116,101,115,116"].iter().all(|form| !text.contains(form)), "{text}");
    }
}

#[test]
fn unknown_and_broken_messages_get_a_line_each() {
    let hello = talk("hello");
    let messages: [&[u8]; 4] = [&[0x34, 0x12, 0, 0, 9, 9], &hello[..15], &[1], &hello];
    let frames = Vec::from_iter((1..).zip(messages).map(|(sequence, bytes)| carrying(CLIENT, SERVER, sequence, bytes)));
    let found = lines(&pcap(DataLink::RAW, &frames));
    let summary = found.iter().map(|line| json!([line["opcode"], line["name"], line["consumed"], line["error"]]));
    let expected = json!([
        ["0x1234", "Unknown", 4, null],
        ["0xF7B1", "Talk", 0, "the data ends early at byte 15"],
        [null, "Unknown", 0, "the data ends early at byte 1"],
        ["0xF7B1", "Talk", 20, null],
    ]);
    assert_eq!(Value::from_iter(summary), expected);
}

#[test]
fn a_bad_file_gets_one_line_and_keeps_what_came_before() {
    let file = recording("1-first-login");
    for (file, cause, prints) in [
        (&file[..file.len() / 2], "cut short", true),
        (&b""[..], "not a pcap or pcapng file", false),
        (&[b'x'; 100][..], "not a pcap or pcapng file", false),
    ] {
        let output = run(file, &[]);
        let complaint = String::from_utf8_lossy(&output.stderr);
        assert_eq!((output.status.code(), complaint.lines().count()), (Some(1), 1), "{complaint}");
        assert!(complaint.contains(cause), "{complaint}");
        assert_eq!(!output.stdout.is_empty(), prints);
    }
}
