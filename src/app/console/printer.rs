//! Standard output, on a thread of its own, so that a reader who stops reading cannot stop the game.

use std::io::{self, Write};
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::mpsc::{self, Sender};
use std::thread::{self, JoinHandle};

use serde::Serialize;

use crate::app::Wake;
use crate::app::party::Report;
use crate::game::Event;

/// In bytes unread. Past the first a script's lines wait, and past the second events are dropped.
const BEHIND: usize = 64 << 10;
const LIMIT: usize = 4 << 20;

#[derive(Clone, Copy)]
pub enum Format {
    Sentences,
    Json,
}

impl Format {
    pub fn of(json: bool) -> Self {
        if json { Self::Json } else { Self::Sentences }
    }
}

pub struct Printer {
    format: Format,
    lines: Sender<String>,
    unread: Arc<AtomicUsize>,
    dropped: u64,
    /// It ends only when writing fails.
    writer: Option<JoinHandle<io::Result<()>>>,
}

#[derive(Serialize)]
struct Labelled<'a, T> {
    #[serde(flatten)]
    event: T,
    account: &'a str,
}

impl Printer {
    /// `wake` is called when the reader has caught up.
    pub fn start(format: Format, wake: Wake) -> io::Result<Self> {
        let (lines, queue) = mpsc::channel::<String>();
        let unread = Arc::new(AtomicUsize::new(0));
        let counter = unread.clone();
        let writer = thread::Builder::new().name("output".into()).spawn(move || {
            queue.iter().try_for_each(|line| {
                io::stdout().write_all(line.as_bytes())?;
                if counter.fetch_sub(line.len(), Ordering::AcqRel) == line.len() {
                    wake();
                }
                Ok(())
            })
        })?;
        Ok(Self { format, lines, unread, dropped: 0, writer: Some(writer) })
    }

    /// With `named`, a sentence starts with the account. A character's last event is never dropped.
    pub fn print(&mut self, report: &Report, account: &str, named: bool) -> io::Result<()> {
        let is_last = matches!(report, Report::Game(Event::LoggedOut | Event::Disconnected { .. }));
        let room = if self.dropped == 0 { LIMIT } else { LIMIT / 2 };
        if self.unread.load(Ordering::Acquire) > room && !is_last {
            self.dropped += 1;
            return Ok(());
        }
        if let count @ 1.. = std::mem::take(&mut self.dropped) {
            let event = serde_json::json!({ "event": "events_dropped", "count": count });
            self.send(event, account, || Some(format!("{count} lines were dropped, since nothing was reading them.")))?;
        }
        self.send(report, account, || match report {
            _ if !named => report.sentence(),
            // The program's own last line gives only the first failure, and only once the others have gone too.
            Report::Game(Event::Disconnected { reason }) => Some(format!("[{account}] Disconnected: {reason}")),
            _ => report.sentence().map(|sentence| format!("[{account}] {sentence}")),
        })
    }

    /// Fails if the output has, as when its reader has gone.
    pub fn is_behind(&mut self) -> io::Result<bool> {
        self.unread().map(|unread| unread > BEHIND)
    }

    /// In bytes.
    pub fn unread(&mut self) -> io::Result<usize> {
        if let Some(writer) = self.writer.take_if(|writer| writer.is_finished()) {
            writer.join().unwrap_or(Ok(()))?;
        }
        Ok(self.unread.load(Ordering::Acquire))
    }

    fn send(&self, event: impl Serialize, account: &str, sentence: impl FnOnce() -> Option<String>) -> io::Result<()> {
        let text = match self.format {
            Format::Json => Some(serde_json::to_string(&Labelled { event, account })?),
            Format::Sentences => sentence().as_deref().map(harmless),
        };
        if let Some(text) = text {
            self.unread.fetch_add(text.len() + 1, Ordering::AcqRel);
            _ = self.lines.send(text + "\n");
        }
        Ok(())
    }
}

/// Other players' text must not move the cursor, or pass for a line of its own.
pub fn harmless(text: &str) -> String {
    let lines = text.lines().map(|line| line.replace(char::is_control, " "));
    lines.collect::<Vec<_>>().join("\n  ")
}

#[cfg(test)]
mod tests {
    #[test]
    fn text_cannot_steer_the_terminal() {
        assert_eq!(super::harmless("a\x1b[2J\rb\r\nLogged out."), "a [2J b\n  Logged out.");
    }
}
