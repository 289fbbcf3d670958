//! Tests of `protocol` and of `acdream decode`.

mod captures;
mod command;
mod key_fields;
mod layouts;

use std::path::Path;

use acdream::app::decode::Direction;
use acdream::protocol::{ClientMessage, Message, MessageError, ServerMessage};
use serde_json::Value;

/// What became of a message, whichever side sent it.
#[derive(Debug, PartialEq)]
struct Decoded {
    name: &'static str,
    queue: u16,
    consumed: usize,
    fields: Value,
    encoded: Vec<u8>,
}

fn decode(direction: Direction, bytes: &[u8]) -> Result<Decoded, MessageError> {
    fn decode_as<M: Message + serde::Serialize>(bytes: &[u8]) -> Result<Decoded, MessageError> {
        let (message, consumed) = M::decode_prefix(bytes)?;
        let (fields, encoded) = (serde_json::to_value(&message).unwrap(), message.encode().unwrap());
        Ok(Decoded { name: message.name(), queue: message.queue() as u16, consumed, fields, encoded })
    }
    match direction {
        Direction::ToClient => decode_as::<ServerMessage>(bytes),
        Direction::ToServer => decode_as::<ClientMessage>(bytes),
    }
}

/// Decodes a message that must be known, be read to its last byte, and encode to the same bytes.
fn decode_exactly(direction: Direction, bytes: &[u8]) -> Decoded {
    let decoded = decode(direction, bytes).unwrap();
    assert_ne!(decoded.name, "Unknown", "{bytes:02x?}");
    assert_eq!(decoded.consumed, bytes.len(), "{}", decoded.name);
    assert_eq!(decoded.encoded, bytes, "{}", decoded.name);
    decoded
}

fn json_lines(text: &str) -> Vec<Value> {
    text.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

fn read_json_lines(path: &Path) -> Vec<Value> {
    json_lines(&std::fs::read_to_string(path).unwrap())
}

fn direction_of(line: &Value) -> Direction {
    if line["dir"] == "s2c" { Direction::ToClient } else { Direction::ToServer }
}

fn bytes_of(line: &Value) -> Vec<u8> {
    let hex = line["hex"].as_str().unwrap();
    (0..hex.len()).step_by(2).map(|at| u8::from_str_radix(&hex[at..at + 2], 16).unwrap()).collect()
}
