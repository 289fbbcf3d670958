//! Words for the notices that the server sends as a number, and perhaps a name.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use super::{Line, Topic};
use crate::protocol::WeenieError;

/// Each number's row, from its mark on.
static ROWS: LazyLock<BTreeMap<u32, &str>> = LazyLock::new(|| {
    let rows = include_str!("../../../assets/notices.txt").lines().filter_map(|row| row.split_once(' '));
    rows.filter_map(|(number, row)| Some((u32::from_str_radix(number, 16).ok()?, row))).collect()
});

impl Line {
    /// `None` for a notice that is not meant to be read, such as the one that ends every attack.
    pub fn of_error(WeenieError(number): WeenieError, subject: &str) -> Option<Self> {
        let Some(row) = ROWS.get(&number) else {
            return Some(Self::system(&format!("The server sent notice {number:#06X}. {subject}")));
        };
        let (mark, sentence) = row.split_once(' ')?;
        let topic = if mark == "!" { Topic::Refusal } else { Topic::Broadcast };
        Some(Self::about(topic, fill(sentence, subject.trim())))
    }
}

fn fill(sentence: &str, subject: &str) -> String {
    match sentence.split_once('{').and_then(|(before, rest)| Some((before, rest.split_once('}')?))) {
        Some((before, (stand_in, after))) => {
            [before, if subject.is_empty() { stand_in } else { subject }, after].concat()
        }
        None => sentence.to_owned(),
    }
}
