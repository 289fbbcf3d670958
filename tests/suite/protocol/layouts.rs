//! Every layout, against bytes that ACE's own code laid out.
//!
//! `tests/data/ace/layouts.jsonl` has a line for each of ACE's message writers, called with a different value for each
//! argument, and for each of its handlers, given a different value each time it read one. `ace` names the writer or
//! handler. `fields` is model-labelled: each value was matched with the name that it has in ACE.

use std::collections::BTreeSet;
use std::sync::LazyLock;

use acdream::app::decode::Direction;
use acdream::protocol::{ClientMessage, GameAction, GameEvent, Message, Opcode, ServerMessage};
use proptest::prelude::*;
use proptest::sample::Index;
use serde_json::{Value, json};

use super::{bytes_of, decode, decode_exactly, direction_of, read_json_lines};
use crate::support;

/// Those lines, and the first recording for the one request whose handler needs a running world: `CharacterCreate`.
static SAMPLES: LazyLock<Vec<(Direction, Vec<u8>)>> = LazyLock::new(|| {
    let lines = ["ace/layouts.jsonl", "ace/captures/1-first-login.messages.jsonl"].map(support::data);
    lines.iter().flat_map(|path| read_json_lines(path)).map(|line| (direction_of(&line), bytes_of(&line))).collect()
});

fn without_nulls(value: Value) -> Value {
    match value {
        Value::Object(fields) => fields
            .into_iter()
            .filter(|(_, value)| !value.is_null())
            .map(|(key, value)| (key, without_nulls(value)))
            .collect(),
        Value::Array(items) => items.into_iter().map(without_nulls).collect(),
        // The file has an f32's shortest digits.
        Value::Number(number) if number.is_f64() => number.as_f64().map(|number| number as f32).into(),
        other => other,
    }
}

#[test]
fn all_that_ace_writes_and_reads_has_its_fields_and_encodes_back() {
    for line in read_json_lines(&support::data("ace/layouts.jsonl")) {
        let decoded = decode_exactly(direction_of(&line), &bytes_of(&line));
        let fields = if decoded.fields.is_null() { json!({}) } else { decoded.fields };
        assert_eq!(line["name"], decoded.name);
        assert_eq!(without_nulls(fields), without_nulls(line["fields"].clone()), "{}", line["ace"]);
        assert!(line.get("queue").is_none_or(|queue| queue == decoded.queue), "{}", line["ace"]);
    }
}

fn names_in<M: Message>() -> Vec<&'static str> {
    let names = (0..=0xFFFF).filter_map(|opcode| M::name_of(Opcode(opcode), &[]));
    names.filter(|name| !["GameEvent", "GameAction"].contains(name)).collect()
}

#[test]
fn every_layout_has_a_sample() {
    let unsampled = |direction: Direction, mut names: Vec<&'static str>| {
        for (_, bytes) in SAMPLES.iter().filter(|sample| sample.0 == direction) {
            let name = decode(direction, bytes).unwrap().name;
            names.retain(|&other| other != name);
        }
        names
    };
    let (messages, events) = (names_in::<ServerMessage>(), names_in::<GameEvent>());
    let (requests, actions) = (names_in::<ClientMessage>(), names_in::<GameAction>());
    assert_eq!([messages.len(), events.len(), requests.len(), actions.len()], [61, 94, 13, 149]);
    // ACE has an opcode for it, but no writer.
    assert_eq!(unsampled(Direction::ToClient, [messages, events].concat()), ["PlayScriptId"]);
    assert_eq!(unsampled(Direction::ToServer, [requests, actions].concat()), [""; 0]);
}

#[test]
fn a_message_cut_short_is_refused_unless_only_padding_or_an_optional_end_is_missing() {
    let mut with_optional_end = BTreeSet::new();
    for (direction, bytes) in SAMPLES.iter() {
        for cut in 0..bytes.len() {
            let Ok(decoded) = decode(*direction, &bytes[..cut]) else { continue };
            assert!(bytes.starts_with(&decoded.encoded) && decoded.consumed == cut, "{} cut to {cut}", decoded.name);
            if cut + 3 < bytes.len() {
                with_optional_end.insert(decoded.name);
            }
        }
    }
    let expected = [
        "AccountBanned",
        "AccountBoot",
        "ChannelIndex",
        "CharacterLogOff",
        "FellowshipFullUpdate",
        "DddInterrogationResponse",
        "Jump",
    ];
    assert_eq!(with_optional_end, expected.into());
}

#[test]
fn a_huge_count_in_any_place_is_survived() {
    let mut refused = 0;
    for (direction, bytes) in SAMPLES.iter() {
        for at in (4..bytes.len().saturating_sub(3)).step_by(4) {
            let mut bytes = bytes.clone();
            bytes[at..at + 4].fill(0xFF);
            refused += usize::from(decode(*direction, &bytes).is_err());
        }
    }
    assert!(refused > 500, "only {refused} of those words were counts, lengths or flags");
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 4096, failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn whatever_is_read_from_damaged_bytes_can_be_written_and_read_again(
        sample: Index,
        damage in prop::collection::vec(any::<(Index, u8)>(), 1..4),
    ) {
        let (direction, mut bytes) = sample.get(&SAMPLES).clone();
        for (at, byte) in damage {
            *at.get_mut(&mut bytes) = byte;
        }
        if let Ok(first) = decode(direction, &bytes) {
            let second = decode(direction, &first.encoded).unwrap();
            prop_assert_eq!(second.encoded, first.encoded);
        }
    }
}
