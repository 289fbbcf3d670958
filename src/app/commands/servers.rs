//! `acdream servers`.

use std::io::Write;
use std::path::PathBuf;

use anyhow::Context;

use crate::app::console::harmless;
use crate::app::servers;
use crate::app::settings::{Folder, Saved};
use crate::app::window::{self, Afterwards, Graphics, Opening};
use crate::ui::start::{Server, Servers, same_name};

#[derive(clap::Args)]
#[command(
    after_help = "With no command, it opens the server list in a window.",
    args_conflicts_with_subcommands = true
)]
pub struct Args {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    graphics: Graphics,
}

#[derive(clap::Subcommand)]
enum Command {
    /// Print each saved server's name, address, emulator and accounts
    List,
    /// Save a server, or change the one of that name
    Add {
        name: String,
        #[arg(value_name = "HOST:PORT", value_parser = servers::with_port)]
        address: String,
        /// The folder of this server's game files
        #[arg(long, value_name = "DIR")]
        dat_dir: Option<PathBuf>,
    },
    /// Forget a server, and its accounts' passwords
    Remove { name: String },
    /// Add the servers of a Servers.xml file
    Import {
        #[arg(value_name = "FILE_OR_URL")]
        source: String,
    },
}

pub fn run(args: Args, folder: &Folder) -> anyhow::Result<()> {
    let Some(command) = args.command else {
        return window::run(&mut Some(Opening::Start), Afterwards::Start, args.graphics, None, folder);
    };
    let mut saved = servers::open(folder);
    let before = saved.get().clone();
    let outcome = obey(command, &mut saved);
    servers::forget_moved(&before, &saved);
    outcome
}

fn obey(command: Command, saved: &mut Saved<Servers>) -> anyhow::Result<()> {
    match command {
        Command::List => {
            saved.get().all.iter().try_for_each(print)?;
            Ok(saved.check()?)
        }
        Command::Add { name, address, dat_dir } => {
            let old = saved.get().all.iter().find(|old| same_name(&old.name, &name)).cloned().unwrap_or_default();
            let dat_dir = dat_dir.map(std::path::absolute).transpose()?.or(old.dat_dir);
            servers::save(saved, Server { name, address, dat_dir, ..old }).map(drop)
        }
        Command::Remove { name } => {
            saved.check()?;
            let server = servers::find(saved.get(), &name).cloned();
            servers::remove(saved, &server.context("no saved server has that name; see `acdream servers list`")?)
        }
        Command::Import { source } => {
            let list = servers::read_list(&source)?;
            servers::merge(saved, &list.servers)?;
            list.flaw.inspect(|flaw| tracing::warn!("{}", harmless(flaw)));
            Ok(list.servers.iter().try_for_each(print)?)
        }
    }
}

fn print(server: &Server) -> std::io::Result<()> {
    let accounts: Vec<_> = server.accounts.iter().map(|account| &*account.name).collect();
    let columns = [&server.name, &server.address, &server.emulator, &accounts.join(", ")].map(|text| harmless(text));
    writeln!(std::io::stdout(), "{}", columns.join("\t"))
}
