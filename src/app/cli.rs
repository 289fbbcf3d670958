//! The command line.

use std::io::Write;
use std::process::ExitCode;

use clap::error::ErrorKind;
use clap::{CommandFactory, Parser, Subcommand};

use super::commands::{dat, decode, export, play, replay, serve, servers, shot, sim};
use super::settings::Folder;
use super::window::Graphics;
use super::{console, crash, launcher, logging};

#[derive(Parser)]
#[command(
    version,
    about,
    args_conflicts_with_subcommands = true,
    after_help = "With no command, it opens the saved servers, or if there are none the built-in sandbox world.\n\
A launcher's flags log in at once: -a ACCOUNT -v PASSWORD -h HOST:PORT"
)]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    graphics: Graphics,
}

#[derive(Subcommand)]
enum Command {
    /// Play on a server, or in the sandbox
    Play(Box<play::Args>),
    /// Show, add to or import the list of servers
    Servers(servers::Args),
    /// Play a recording again, with no server
    Replay(replay::Args),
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
    let (cli, password) = parse();
    let folder = Folder::find();
    logging::start();
    crash::report_panics(folder.clone());
    match cli
        .command
        .map_or_else(|| play::run_default(cli.graphics, &folder), |command| run(command, password, &folder))
    {
        Ok(()) => ExitCode::SUCCESS,
        // The reader of our output, such as `head`, has all that it wants.
        Err(error) if error.downcast_ref().is_some_and(is_broken_pipe) => ExitCode::SUCCESS,
        Err(error) => {
            _ = writeln!(std::io::stderr(), "acdream: {}", console::harmless(&format!("{error:#}")));
            ExitCode::FAILURE
        }
    }
}

/// With the password, if a launcher gave one. Wrong usage ends the process.
fn parse() -> (Cli, Option<String>) {
    let (cli, password) = match launcher::read(&Vec::from_iter(std::env::args_os().skip(1))) {
        None => (Cli::parse(), None),
        // Clap would repeat a word that it does not know, and that may be part of an unquoted password.
        Some(Ok(launch)) => match Cli::try_parse_from(launch.arguments) {
            Ok(cli) => (cli, Some(launch.password)),
            Err(_) => misuse("a launcher's server, account or further option is wrong; see `acdream play --help`"),
        },
        Some(Err(why)) => misuse(why),
    };
    match &cli.command {
        Some(Command::Play(args)) if let Some(why) = args.misuse() => misuse(why),
        _ => (cli, password),
    }
}

fn misuse(why: &str) -> ! {
    Cli::command().error(ErrorKind::ValueValidation, why).exit()
}

fn run(command: Command, password: Option<String>, folder: &Folder) -> anyhow::Result<()> {
    match command {
        Command::Play(args) => play::run(*args, password, folder),
        Command::Servers(args) => servers::run(args, folder),
        Command::Replay(args) => replay::run(args, folder),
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
