//! A script's side of the program: lines in, events out.

mod printer;

use std::io::{self, BufRead, Read};
use std::sync::mpsc::{self, Receiver, TryRecvError};
use std::thread;

pub use self::printer::{Format, Printer, harmless};
use super::Wake;
use super::party::{Party, Report};
use crate::game::Typed;

/// In bytes: more than the longest line that a game takes, so a line that is cut here is still refused.
const MAX_LINE: u64 = 1 << 16;

pub struct Console {
    /// `None` once its end has logged everybody out.
    lines: Option<Receiver<Typed>>,
    pub printer: Printer,
}

impl Console {
    pub fn open(format: Format, wake: Wake) -> io::Result<Self> {
        Ok(Self { lines: Some(read_lines(wake.clone())?), printer: Printer::start(format, wake)? })
    }

    /// Prints what happened, and then takes more lines, unless their answers would only pile up unread.
    pub fn serve(&mut self, party: &mut Party, reports: &[(usize, Report)]) -> io::Result<()> {
        for (member, report) in reports {
            self.printer.print(report, party.members()[*member].account(), party.members().len() > 1)?;
        }
        party.hold_lines(self.printer.is_behind()?);
        while let Some(lines) = self.lines.as_ref().filter(|_| party.has_room_for_lines()) {
            match lines.try_recv() {
                Ok(line) => party.queue(line),
                Err(TryRecvError::Disconnected) if party.is_idle() => {
                    // The server answers in order, so its reply to the logout comes after those to every line.
                    party.log_out();
                    self.lines = None;
                }
                Err(_) => break,
            }
        }
        Ok(())
    }
}

/// Reads only a little ahead of the game, so that a long script costs no memory.
fn read_lines(wake: Wake) -> io::Result<Receiver<Typed>> {
    let (sender, receiver) = mpsc::sync_channel(16);
    thread::Builder::new().name("input".into()).spawn(move || {
        let mut input = io::stdin().lock();
        while let Ok(Some(line)) = read_line(&mut input)
            && sender.send(line).is_ok()
        {
            wake();
        }
        drop(sender);
        wake();
    })?;
    Ok(receiver)
}

fn read_line(input: &mut impl BufRead) -> io::Result<Option<Typed>> {
    let mut line = Vec::new();
    if input.take(MAX_LINE).read_until(b'\n', &mut line)? as u64 == MAX_LINE && !line.ends_with(b"\n") {
        input.skip_until(b'\n')?;
    }
    Ok((!line.is_empty()).then(|| Typed::from(&*String::from_utf8_lossy(&line))))
}
