//! The lines that can be scrolled back to.

use std::collections::VecDeque;
use std::ops::Range;

use super::{Line, LineKind, Topic, is_same_name};
use crate::game::Game;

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
        let speaker = u16::try_from(speaker.end).map_or(0..0, |end| speaker.start as u16..end);
        self.add(Kept { text: text.into(), at, kind: line.kind, topic: line.topic, speaker });
    }

    fn add(&mut self, line: Kept) {
        self.text_bytes += line.text.len();
        while (self.lines.len() == self.most_lines || self.text_bytes > MOST_TEXT)
            && let Some(oldest) = self.lines.pop_front()
        {
            self.text_bytes -= oldest.text.len();
            self.first += 1;
        }
        self.lines.push_back(line);
    }

    /// Leaves it empty, and numbering on.
    pub(super) fn take(&mut self) -> VecDeque<Kept> {
        (self.first, self.text_bytes) = (self.numbers().end, 0);
        std::mem::take(&mut self.lines)
    }
}

/// A character's lines, on their way from a lost connection to the next, so that no unread tell is lost with it.
pub struct Transcript {
    character: String,
    lines: VecDeque<Kept>,
}

impl Game {
    /// A game that never reached the world hands on what it was given.
    pub fn take_transcript(&mut self) -> Option<Transcript> {
        let character = self.character().map(str::to_owned);
        let chat = &mut self.chat;
        chat.inherited.take().or_else(|| Some(Transcript { character: character?, lines: chat.scrollback.take() }))
    }

    /// Its lines come back if the same character enters the world.
    pub fn inherit(&mut self, transcript: Option<Transcript>) {
        self.chat.inherited = transcript;
    }

    pub(super) fn resume_transcript(&mut self) {
        let Some(Transcript { character, lines }) = self.chat.inherited.take() else { return };
        if self.character().is_some_and(|name| is_same_name(name, &character)) {
            let since = self.chat.scrollback.take();
            lines.into_iter().chain(since).for_each(|line| self.chat.scrollback.add(line));
        }
    }
}
