//! Every message of every capture, against the notes that another decoder made of it.

use std::path::Path;

use acdream::app::decode::{Capture, Direction};
use acdream::protocol::Opcode;
use serde_json::Value;

use super::{decode_exactly, direction_of, key_fields, read_json_lines};
use crate::support;

fn check_message(direction: Direction, bytes: &[u8], notes: &Value, key_fields: &Value) -> u16 {
    let decoded = decode_exactly(direction, bytes);
    assert_eq!(direction, direction_of(notes), "{notes}");
    assert_eq!(notes["opcode"], Opcode::split_off(bytes).unwrap().0.to_string(), "{notes}");
    assert_eq!(notes["length"], bytes.len(), "{notes}");
    key_fields::check(decoded.name, &decoded.fields, key_fields);
    decoded.queue
}

/// Checks each capture in a folder, and counts their messages. `key` is where the notes keep their key fields.
fn check_folder(folder: &Path, key: &str) -> usize {
    let paths = std::fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    let mut count = 0;
    for path in paths.filter(|path| path.extension().is_some_and(|extension| extension == "pcap")) {
        let mut notes = read_json_lines(&path.with_extension("messages.jsonl")).into_iter();
        let (capture, damage) = Capture::open(&path).unwrap();
        assert!(damage.is_none());
        capture.for_each_message(|stream, queue, bytes| {
            let notes = notes.next().expect("no more messages than notes");
            assert_eq!(check_message(stream.direction, bytes, &notes, &notes[key]), queue, "{notes}");
            assert!(notes.get("client_port").is_none_or(|port| port == stream.client.port()), "{notes}");
            count += 1;
        });
        assert_eq!(notes.next(), None);
    }
    count
}

#[test]
fn recordings_of_ace_decode_and_encode_back() {
    assert_eq!(check_folder(&support::data("ace/captures"), "key"), 445);
}

#[test]
#[ignore = "needs ACDREAM_TEST_EXTERNAL"]
fn external_captures_of_the_original_client_decode_and_encode_back() {
    assert_eq!(check_folder(&support::external("captures"), "fields"), 2308);
}

#[test]
#[ignore = "needs ACDREAM_TEST_EXTERNAL"]
fn external_messages_from_shoushi_decode_and_encode_back() {
    let all_notes = read_json_lines(&support::external("holtburger-gpl/shoushi.messages.jsonl"));
    let file = std::fs::read(support::external("holtburger-gpl/shoushi.bin")).unwrap();
    let mut rest = &file[..];
    for notes in &all_notes {
        let (length, after) = rest.split_first_chunk().unwrap();
        let bytes;
        (bytes, rest) = after.split_at(u32::from_le_bytes(*length) as usize);
        check_message(Direction::ToClient, bytes, notes, &notes["fields"]);
    }
    assert_eq!((all_notes.len(), rest.len()), (407, 0));
}
