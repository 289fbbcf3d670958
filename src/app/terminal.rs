//! The game loop without a window: lines in, events out.

use std::io::{self, BufRead, Write};
use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, TryRecvError};
use std::thread;

use super::{Client, Plan, Wake, interrupt};
use crate::game::{Command, Event, Typed};

#[derive(Clone, Copy)]
pub enum Format {
    Sentences,
    Json,
}

pub fn run(plan: Plan, format: Format) -> anyhow::Result<()> {
    let this_thread = thread::current();
    let wake: Wake = Arc::new(move || this_thread.unpark());
    let interrupts = listen_for_interrupts(wake.clone())?;
    let lines = read_lines(wake.clone())?;
    let account = plan.credentials.account.clone();
    let mut client = Client::connect(plan, wake);
    loop {
        for event in client.update(drop) {
            print(&event, &account, format)?;
            match event {
                Event::LoggedOut => return Ok(()),
                Event::Disconnected { reason } => return Err(reason.into()),
                _ => {}
            }
        }
        match interrupts.try_recv().ok().or_else(|| next_command(&client, &lines)) {
            Some(command) => client.command(command),
            None => thread::park_timeout(client.game().until_next_tick()),
        }
    }
}

/// The server answers in order, so at the end of input its reply to the logout comes after those to every line.
fn next_command(client: &Client, lines: &Receiver<Typed>) -> Option<Command> {
    match client.game().is_caught_up().then(|| lines.try_recv())? {
        Ok(line) => Some(Command::Type(line)),
        Err(TryRecvError::Disconnected) => Some(Command::LogOut),
        Err(TryRecvError::Empty) => None,
    }
}

fn listen_for_interrupts(wake: Wake) -> io::Result<Receiver<Command>> {
    let (sender, receiver) = mpsc::channel();
    interrupt::listen(move || {
        _ = sender.send(Command::LogOut);
        wake();
    })?;
    Ok(receiver)
}

/// Reads only a little ahead of the game, so that a long script costs no memory.
fn read_lines(wake: Wake) -> io::Result<Receiver<Typed>> {
    let (sender, receiver) = mpsc::sync_channel(16);
    thread::Builder::new().name("input".into()).spawn(move || {
        for line in io::stdin().lock().split(b'\n').map_while(Result::ok) {
            if sender.send(Typed::from(&*String::from_utf8_lossy(&line))).is_err() {
                break;
            }
            wake();
        }
        drop(sender);
        wake();
    })?;
    Ok(receiver)
}

fn print(event: &Event, account: &str, format: Format) -> io::Result<()> {
    #[derive(serde::Serialize)]
    struct Labelled<'a> {
        #[serde(flatten)]
        event: &'a Event,
        account: &'a str,
    }
    let text = match format {
        Format::Json => Some(serde_json::to_string(&Labelled { event, account })?),
        Format::Sentences => event.sentence().as_deref().map(harmless),
    };
    text.map_or(Ok(()), |text| writeln!(io::stdout(), "{text}"))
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
