//! Tests of `protocol`.

use acdream::protocol::{ClientMessage, Message, ServerMessage};
use serde_json::Value;

use crate::support;

fn assert_exact<M: Message>(bytes: &[u8], queue: u64) {
    let (message, consumed) = M::decode_prefix(bytes).unwrap();
    let name = message.name();
    assert_ne!(name, "Unknown");
    assert_eq!((consumed, message.queue() as u64), (bytes.len(), queue), "{name}");
    assert_eq!(message.encode().unwrap(), bytes, "{name}");
}

#[test]
fn recordings_of_ace_decode_and_encode_back() {
    for name in ["1-first-login", "2-two-players", "3-loss-and-correction"] {
        for line in
            std::fs::read_to_string(support::data(&format!("ace/captures/{name}.messages.jsonl"))).unwrap().lines()
        {
            let line: Value = serde_json::from_str(line).unwrap();
            let hex = line["hex"].as_str().unwrap();
            let bytes: Vec<u8> =
                (0..hex.len()).step_by(2).map(|at| u8::from_str_radix(&hex[at..at + 2], 16).unwrap()).collect();
            let check =
                if line["dir"] == "s2c" { assert_exact::<ServerMessage> } else { assert_exact::<ClientMessage> };
            check(&bytes, line["queue"].as_u64().unwrap());
        }
    }
}
