//! Reads a file that may have been edited by hand.
//!
//! A word that the parser objects to is tried again in lower case. No other is touched, so the player's own text keeps its case.

use std::ops::Range;

use toml::Spanned;
use toml::de::{DeTable, DeValue, Deserializer};

use super::{Fault, Stored};

/// In bytes, over all the tries at one file.
const MOST_PARSED: usize = 16 << 20;

/// The parser's names for types, and a player's.
const PLAIN_WORDS: [(&str, &str); 5] = [
    ("expected u16", "expected a whole number from 0 to 65535"),
    ("expected i16", "expected a whole number from -32768 to 32767"),
    ("expected f32", "expected a number"),
    ("expected a boolean", "expected true or false"),
    ("expected a sequence", "expected a list in [ ]"),
];

enum Objection {
    At(Range<usize>, String),
    Newer(u32),
}

pub fn read<T: Stored>(mut text: String) -> Result<T, Fault> {
    let mut tries = MOST_PARSED / text.len().max(1);
    loop {
        match parse(&text) {
            Ok(value) => return Ok(value),
            Err(Objection::Newer(version)) => return Err(Fault::Newer(version)),
            Err(Objection::At(span, _)) if tries > 0 && respell(&mut text, &span) => tries -= 1,
            Err(Objection::At(span, what)) => return Err(mistake(&text, span.start, what)),
        }
    }
}

/// A file written by hand may leave the version out.
fn parse<T: Stored>(text: &str) -> Result<T, Objection> {
    let refused = |error: toml::de::Error| Objection::At(error.span().unwrap_or_default(), error.message().into());
    let mut table = DeTable::parse(text).map_err(refused)?;
    if let Some(version) = table.get_mut().remove("version") {
        match text[version.span()].parse() {
            Ok(number) if number > T::VERSION => return Err(Objection::Newer(number)),
            Ok(_) => {}
            Err(_) => return Err(Objection::At(version.span(), "the version is no number".into())),
        }
    }
    // NaN differs from itself, so a value that held one would seem to need saving for ever.
    if let Some(span) = table.get_ref().values().find_map(find_nan) {
        return Err(Objection::At(span, "nan is no number".into()));
    }
    T::deserialize(Deserializer::from(table)).map_err(refused)
}

fn find_nan(value: &Spanned<DeValue>) -> Option<Range<usize>> {
    match value.get_ref() {
        DeValue::Float(number) => number.as_str().ends_with("nan").then(|| value.span()),
        DeValue::Array(values) => values.iter().find_map(find_nan),
        DeValue::Table(table) => table.values().find_map(find_nan),
        _ => None,
    }
}

/// Makes `View-Distance` into `view_distance`. Returns whether that is a change.
fn respell(text: &mut String, span: &Range<usize>) -> bool {
    let word = text.get(span.clone()).unwrap_or_default();
    let bare = word.trim_matches(['"', '\'']);
    let is_name = bare.starts_with(|c: char| c.is_ascii_alphabetic())
        && bare.chars().all(|c| c.is_ascii_alphanumeric() || "_- ".contains(c));
    let usual = word.to_ascii_lowercase().replace(['-', ' '], "_");
    let is_change = is_name && usual != word;
    if is_change {
        text.replace_range(span.clone(), &usual);
    }
    is_change
}

/// The line itself is not repeated, in case a password has been written there.
fn mistake(text: &str, at: usize, what: String) -> Fault {
    let before = &text[..text.floor_char_boundary(at)];
    let what = PLAIN_WORDS.iter().fold(what, |what, (theirs, ours)| what.replace(theirs, ours));
    let mut what = what.trim_end_matches(['.', '\n']).replace(char::is_control, " ");
    if before.rsplit('\n').next().is_some_and(|line| line.contains(":\\")) {
        what += r"; in a path, write / for each \";
    }
    Fault::Mistake { line: 1 + before.matches('\n').count(), what }
}
