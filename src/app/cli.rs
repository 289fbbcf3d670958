//! The command line.

use std::io::Write;
use std::process::ExitCode;

use clap::{Parser, Subcommand};

use super::commands::{dat, decode, export, play, serve, shot, sim};
use super::{logging, terminal};

#[derive(Parser)]
#[command(version, about, after_help = "With no command, it opens the built-in sandbox world.")]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
}

#[derive(Subcommand)]
enum Command {
    /// Play on a server, or in the sandbox
    Play(play::Args),
    /// Serve or export the built-in world
    #[command(subcommand)]
    Sandbox(Sandbox),
    /// Check, list, show or export the records of the game files
    Dat(dat::Args),
    /// Run physics cases
    Sim(sim::Args),
    /// Print the game messages in a packet capture
    Decode(decode::Args),
    /// Draw one frame to a PNG file, with no window
    Shot(shot::Args),
}

#[derive(Subcommand)]
enum Sandbox {
    /// Run the sandbox server alone, on loopback
    Serve(serve::Args),
    /// Write the sandbox's game files to a folder
    Export(export::Args),
}

pub fn main() -> ExitCode {
    let cli = Cli::parse();
    logging::start();
    match cli.command.map_or_else(play::run_default, run) {
        Ok(()) => ExitCode::SUCCESS,
        // The reader of our output, such as `head`, has all that it wants.
        Err(error) if error.downcast_ref().is_some_and(is_broken_pipe) => ExitCode::SUCCESS,
        Err(error) => {
            _ = writeln!(std::io::stderr(), "acdream: {}", terminal::harmless(&format!("{error:#}")));
            ExitCode::FAILURE
        }
    }
}

fn run(command: Command) -> anyhow::Result<()> {
    match command {
        Command::Play(args) => play::run(args),
        Command::Sandbox(Sandbox::Serve(args)) => serve::run(args),
        Command::Sandbox(Sandbox::Export(args)) => export::run(args),
        Command::Dat(args) => dat::run(args),
        Command::Sim(args) => sim::run(args),
        Command::Decode(args) => decode::run(args),
        Command::Shot(args) => shot::run(args),
    }
}

fn is_broken_pipe(error: &std::io::Error) -> bool {
    error.kind() == std::io::ErrorKind::BrokenPipe
}
