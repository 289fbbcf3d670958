//! Puts what the server reveals of an object into words, once, for the panel, the terminal and scripts alike.

mod being;
mod gear;
mod thing;

use std::fmt;

use serde::Serialize;

use super::title;
use crate::codec::ObjectId;
use crate::game::{Tables, number};
use crate::protocol::{
    Appraisal, BoolProperty, FloatProperty, Highlights, IntProperty, StringProperty, WeenieDescription,
};

#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct Report {
    pub object: ObjectId,
    pub name: String,
    /// A failure reveals less.
    pub success: bool,
    pub sections: Vec<Section>,
    pub inscription: Option<Inscription>,
    /// The server's own figures, for scripts.
    pub raw: Appraisal,
}

#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct Section {
    /// Empty for the first, and for prose.
    pub heading: &'static str,
    pub entries: Vec<Entry>,
}

#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct Entry {
    /// Empty for prose.
    pub label: String,
    pub text: String,
    /// By an enchantment.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub changed: Option<Change>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Change {
    Improved,
    Worsened,
}

#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct Inscription {
    pub text: String,
    pub scribe: String,
}

impl Report {
    pub(super) fn new(appraisal: &Appraisal, weenie: &WeenieDescription, tables: &Tables) -> Self {
        let mut draft = Draft { appraisal, weenie, tables, heading: "", sections: Vec::new() };
        match &appraisal.creature {
            Some(profile) => being::describe(&mut draft, profile),
            None => thing::describe(&mut draft),
        }
        let scribe = draft.text(StringProperty::SCRIBE_NAME.0).unwrap_or_default().into();
        let inscription = draft.text(StringProperty::INSCRIPTION.0).map(|it| Inscription { text: it.into(), scribe });
        let Appraisal { object, success, .. } = *appraisal;
        let (name, sections) = (title(weenie).into_owned(), draft.sections);
        Self { object, name, success, sections, inscription, raw: appraisal.clone() }
    }
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}{}", self.name, if self.success { "" } else { " (you fail to assess it fully)" })?;
        for Section { heading, entries } in &self.sections {
            if !heading.is_empty() {
                write!(f, "\n[{heading}]")?;
            }
            for Entry { label, text, .. } in entries {
                write!(f, "\n{label}{}{text}", if label.is_empty() { "" } else { ": " })?;
            }
        }
        self.inscription.iter().try_for_each(|it| write!(f, "\nInscribed by {}: {}", it.scribe, it.text))
    }
}

/// Properties go by their numbers here, since each stands beside its label.
struct Draft<'a> {
    appraisal: &'a Appraisal,
    weenie: &'a WeenieDescription,
    tables: &'a Tables,
    /// A section with no entries is left out.
    heading: &'static str,
    sections: Vec<Section>,
}

/// Reading.
impl<'a> Draft<'a> {
    fn int(&self, key: u32) -> Option<i32> {
        self.appraisal.ints.as_ref()?.get(IntProperty(key)).copied()
    }

    /// An id, a mask or a count, for which 0 is as good as absent.
    fn code(&self, key: u32) -> Option<u32> {
        self.int(key).filter(|&value| value != 0).map(i32::cast_unsigned)
    }

    fn float(&self, key: u32) -> Option<f64> {
        self.appraisal.floats.as_ref()?.get(FloatProperty(key)).copied()
    }

    fn truth(&self, key: u32) -> Option<bool> {
        Some(self.appraisal.bools.as_ref()?.get(BoolProperty(key))?.0)
    }

    fn text(&self, key: u32) -> Option<&'a str> {
        Some(self.appraisal.strings.as_ref()?.get(StringProperty(key))?.trim()).filter(|text| !text.is_empty())
    }
}

/// Writing. What is absent or empty is left out.
impl Draft<'_> {
    fn add(&mut self, label: impl Into<String>, text: Option<impl ToString>) {
        self.add_changed(label, text, None);
    }

    fn add_changed(&mut self, label: impl Into<String>, text: Option<impl ToString>, changed: Option<Change>) {
        let Some(text) = text.map(|text| text.to_string()).filter(|text| !text.is_empty()) else { return };
        let entry = Entry { label: label.into(), text, changed };
        match self.sections.last_mut().filter(|section| section.heading == self.heading) {
            Some(section) => section.entries.push(entry),
            None => self.sections.push(Section { heading: self.heading, entries: vec![entry] }),
        }
    }

    fn add_ints(&mut self, labelled: &[(u32, &str)]) {
        labelled.iter().for_each(|&(key, label)| self.add(label, self.int(key).map(number)));
    }

    fn add_texts(&mut self, labelled: &[(u32, &str)]) {
        labelled.iter().for_each(|&(key, label)| self.add(label, self.text(key)));
    }
}

fn change(highlights: Option<Highlights>, bit: u16) -> Option<Change> {
    let highlights = highlights.filter(|highlights| highlights.changed & bit != 0)?;
    Some(if highlights.improved & bit != 0 { Change::Improved } else { Change::Worsened })
}

/// With one decimal, unless that is 0.
fn rounded(value: f64) -> f64 {
    (value * 10.0).round() / 10.0
}

/// 1.05 is "+5%", and 1 is nothing.
fn bonus(multiplier: f64) -> Option<String> {
    let percent = rounded((multiplier - 1.0) * 100.0);
    (percent != 0.0).then(|| format!("{percent:+}%"))
}

fn out_of(part: impl Into<i128>, whole: impl Into<i128>) -> String {
    format!("{} of {}", number(part), number(whole))
}
