//! The lines that can be scrolled back to.

use std::collections::VecDeque;
use std::ops::Range;

use super::{Line, LineKind, Topic};

const MOST_LINES: usize = 10_000;

/// With no window the terminal has its own scrollback, and these serve only `/query chat`.
const MOST_LINES_UNSEEN: usize = 100;

/// In bytes. It comes into play only if lines average over 200.
const MOST_TEXT: usize = 2 << 20;

/// A line as it reads, in one allocation.
#[derive(Debug)]
pub struct Kept {
    pub text: Box<str>,
    /// The server's time when it came, in seconds.
    pub at: f64,
    pub kind: LineKind,
    pub topic: Topic,
    speaker: Range<u16>,
}

impl Kept {
    /// Where in the text the speaker's name stands. Empty if there is nobody to answer.
    pub fn speaker(&self) -> Range<usize> {
        self.speaker.start.into()..self.speaker.end.into()
    }
}

/// Lines are numbered from the first of the session, so a number goes on meaning one line while older ones drop out.
pub struct Scrollback {
    lines: VecDeque<Kept>,
    first: u64,
    most_lines: usize,
    text_bytes: usize,
}

impl Scrollback {
    pub(super) fn new(is_seen: bool) -> Self {
        let most_lines = if is_seen { MOST_LINES } else { MOST_LINES_UNSEEN };
        Self { lines: VecDeque::new(), first: 0, most_lines, text_bytes: 0 }
    }

    /// Oldest first.
    pub fn lines(&self) -> &VecDeque<Kept> {
        &self.lines
    }

    pub fn numbers(&self) -> Range<u64> {
        self.first..self.first + self.lines.len() as u64
    }

    pub fn get(&self, number: u64) -> Option<&Kept> {
        self.lines.get(usize::try_from(number.checked_sub(self.first)?).ok()?)
    }

    pub(super) fn push(&mut self, line: &Line, at: f64) {
        let (text, speaker) = line.render();
        self.text_bytes += text.len();
        while (self.lines.len() == self.most_lines || self.text_bytes > MOST_TEXT)
            && let Some(oldest) = self.lines.pop_front()
        {
            self.text_bytes -= oldest.text.len();
            self.first += 1;
        }
        let speaker = u16::try_from(speaker.end).map_or(0..0, |end| speaker.start as u16..end);
        self.lines.push_back(Kept { text: text.into(), at, kind: line.kind, topic: line.topic, speaker });
    }

    pub(super) fn clear(&mut self) {
        self.first = self.numbers().end;
        (self.lines, self.text_bytes) = Default::default();
    }
}
