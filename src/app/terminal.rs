//! The game loop without a window.

use std::io;
use std::sync::Arc;
use std::sync::mpsc::{self, Receiver};
use std::thread;
use std::time::Duration;

use super::console::{Console, Format, Printer};
use super::party::{Muster, Party, Report};
use super::replay::Replay;
use super::settings::Folder;
use super::{Wake, interrupt};

/// How often the output is looked at while it is awaited, in case it has failed.
const OUTPUT_POLL: Duration = Duration::from_millis(50);

pub fn play(muster: Muster, format: Format, folder: &Folder) -> anyhow::Result<()> {
    let wake = wake_this_thread();
    let interrupts = listen_for_interrupts(wake.clone())?;
    let mut party = Party::new(muster, folder, &wake);
    let mut console = Console::open(format, wake)?;
    let outcome = loop {
        let reports = party.update(drop);
        console.serve(&mut party, &reports)?;
        if let Some(outcome) = party.outcome() {
            break outcome;
        }
        match interrupts.try_recv() {
            Ok(()) => party.log_out(),
            Err(_) => thread::park_timeout(party.until_due()),
        }
    };
    await_reader(&mut console.printer, || interrupts.try_recv().is_ok())?;
    outcome
}

/// As fast as it will go, and as the reader takes it.
pub fn replay(mut replay: Replay, format: Format) -> anyhow::Result<()> {
    let mut printer = Printer::start(format, wake_this_thread())?;
    while let Some(events) = replay.update(drop) {
        events.into_iter().try_for_each(|event| printer.print(&Report::Game(event), replay.account(), false))?;
        while printer.is_behind()? {
            thread::park_timeout(OUTPUT_POLL);
        }
    }
    Ok(await_reader(&mut printer, || false)?)
}

pub fn await_reader(printer: &mut Printer, interrupted: impl Fn() -> bool) -> io::Result<()> {
    while printer.unread()? > 0 && !interrupted() {
        thread::park_timeout(OUTPUT_POLL);
    }
    Ok(())
}

pub fn wake_this_thread() -> Wake {
    let this_thread = thread::current();
    Arc::new(move || this_thread.unpark())
}

fn listen_for_interrupts(wake: Wake) -> io::Result<Receiver<()>> {
    let (sender, receiver) = mpsc::channel();
    interrupt::listen(move || {
        _ = sender.send(());
        wake();
    })?;
    Ok(receiver)
}
