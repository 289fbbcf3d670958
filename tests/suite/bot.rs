//! The built program, driven as a bot drives it: a line at a time, by what comes back.

use std::io::{BufRead, BufReader, Write};
use std::process::{Child, Command};
use std::sync::mpsc::{self, Receiver};
use std::time::Duration;

use serde_json::Value;

use crate::play::start;

/// More than the longest wait, which is for a lost connection to time out and be tried again.
const PATIENCE: Duration = Duration::from_secs(150);

pub struct Bot {
    child: Child,
    incoming: Receiver<Value>,
    /// Every event so far, and how many of them have been waited past.
    pub events: Vec<Value>,
    read: usize,
}

impl Bot {
    pub fn start(command: &mut Command) -> Self {
        Self::of(start(command))
    }

    pub fn of(mut child: Child) -> Self {
        let ((sender, incoming), output) = (mpsc::channel(), BufReader::new(child.stdout.take().unwrap()));
        std::thread::spawn(move || {
            output.lines().try_for_each(|it| sender.send(serde_json::from_str(&it.unwrap()).unwrap()))
        });
        Self { child, incoming, events: Vec::new(), read: 0 }
    }

    pub fn send(&mut self, line: &str) {
        writeln!(self.child.stdin.as_mut().unwrap(), "{line}").unwrap();
    }

    /// The next event that is wanted.
    #[track_caller]
    pub fn until(&mut self, wanted: impl Fn(&Value) -> bool) -> Value {
        let deadline = std::time::Instant::now() + PATIENCE;
        loop {
            if self.read == self.events.len() {
                let event = self.incoming.recv_timeout(deadline.saturating_duration_since(std::time::Instant::now()));
                self.events
                    .push(event.unwrap_or_else(|why| panic!("{why} after {:#?}", self.events.last_chunk::<8>())));
            }
            self.read += 1;
            if wanted(&self.events[self.read - 1]) {
                return self.events[self.read - 1].clone();
            }
        }
    }

    /// The accounts of the next so many events of a kind, sorted.
    #[track_caller]
    pub fn await_each(&mut self, kind: &str, count: usize) -> Vec<String> {
        let account = |_| self.until(|event| event["event"] == kind)["account"].as_str().unwrap().to_owned();
        let mut accounts: Vec<_> = (0..count).map(account).collect();
        accounts.sort();
        accounts
    }

    #[track_caller]
    pub fn hear(&mut self, words: &str) -> Value {
        self.until(|event| event["text"].as_str().is_some_and(|text| text.contains(words)))
    }

    /// Ends its input, and returns its exit status once all its events are in.
    pub fn finish(&mut self) -> Option<i32> {
        self.child.stdin = None;
        self.events.extend(self.incoming.iter());
        self.child.wait().unwrap().code()
    }
}

impl Drop for Bot {
    fn drop(&mut self) {
        _ = self.child.kill();
        _ = self.child.wait();
    }
}
