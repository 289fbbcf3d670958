//! `acdream decode`: prints the game messages in a packet capture.

mod capture;
mod frames;

use std::hint::black_box;
use std::io::{BufWriter, Write};
use std::net::SocketAddr;
use std::num::NonZeroU32;
use std::path::PathBuf;

use anyhow::Context;
use serde::Serialize;

pub use capture::{Capture, Direction, Stream};

use crate::protocol::{ClientMessage, Message, Opcode, ServerMessage, Unknown};

#[derive(clap::Args)]
pub struct Args {
    /// A pcap or pcapng file
    capture: PathBuf,
    /// Reassemble and decode N times and print once, to be timed from outside
    #[arg(long, value_name = "N", default_value = "1")]
    repeat: NonZeroU32,
}

pub fn run(args: Args) -> anyhow::Result<()> {
    let path = args.capture.display();
    let (capture, damage) = Capture::open(&args.capture).with_context(|| format!("cannot read {path}"))?;
    for _ in 1..args.repeat.get() {
        black_box(decode_all(&capture));
    }
    print_all(&capture)?;
    match damage {
        Some(cause) => Err(cause.context(format!("{path} is damaged or cut short after the messages printed"))),
        None => Ok(()),
    }
}

/// Does all the work of the command but the printing, and counts the bytes understood.
pub fn decode_all(capture: &Capture) -> usize {
    fn consumed<M: Message>(bytes: &[u8]) -> usize {
        let decoded = M::decode_prefix(bytes);
        black_box(&decoded).as_ref().map_or(0, |&(_, consumed)| consumed)
    }
    let mut total = 0;
    capture.for_each_message(|stream, _, bytes| match stream.direction {
        Direction::ToClient => total += consumed::<ServerMessage>(bytes),
        Direction::ToServer => total += consumed::<ClientMessage>(bytes),
    });
    total
}

fn print_all(capture: &Capture) -> std::io::Result<()> {
    let mut out = BufWriter::new(std::io::stdout().lock());
    let mut outcome = Ok(());
    capture.for_each_message(|stream, _, bytes| {
        if outcome.is_ok() {
            outcome = match stream.direction {
                Direction::ToClient => Line::of(stream, bytes, ServerMessage::unknown).print(&mut out),
                Direction::ToServer => Line::of(stream, bytes, ClientMessage::unknown).print(&mut out),
            };
        }
    });
    outcome.and(out.flush())
}

/// One line of output. It holds no raw bytes, since a password could be among them.
#[derive(Serialize)]
struct Line<M> {
    dir: Direction,
    opcode: Option<Opcode>,
    name: &'static str,
    length: usize,
    consumed: usize,
    fields: Fields<M>,
    client: SocketAddr,
    #[serde(skip_serializing_if = "Option::is_none")]
    error: Option<String>,
}

/// Always an object, even for a message that has no fields or could not be read.
#[derive(Serialize)]
struct Fields<M> {
    #[serde(flatten)]
    message: Option<M>,
}

impl<M: Message + Serialize> Line<M> {
    fn of(stream: Stream, bytes: &[u8], unknown: fn(&M) -> Option<&Unknown>) -> Self {
        let (name, consumed, message, error) = match M::decode_prefix(bytes) {
            Ok((message, taken)) => {
                let skipped = unknown(&message).map_or(0, |unknown| unknown.body.len());
                (message.name(), taken - skipped, Some(message), None)
            }
            Err(error) => (error.name, 0, None, Some(error.cause.to_string())),
        };
        let Stream { client, direction: dir } = stream;
        let opcode = Opcode::split_off(bytes).map(|(opcode, _)| opcode);
        Self { dir, opcode, name, length: bytes.len(), consumed, fields: Fields { message }, client, error }
    }

    fn print(&self, out: &mut impl Write) -> std::io::Result<()> {
        serde_json::to_writer(&mut *out, self)?;
        writeln!(out)
    }
}
