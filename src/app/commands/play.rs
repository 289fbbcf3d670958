//! `acdream play`, and `acdream` alone.

use std::io::IsTerminal;
use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context, bail};

use crate::app::Plan;
use crate::app::dat_dir::DatDir;
use crate::app::sim::CaptureFile;
use crate::app::terminal::{self, Format};
use crate::app::window::{self, Graphics};
use crate::codec::{from_windows_1252, to_windows_1252};
use crate::content::Library;
use crate::dat::Dats;
use crate::entity::PortalTiming;
use crate::game::{Failure, Options};
use crate::net::{Credentials, Driver, Password};
use crate::probe::Probes;
use crate::sandbox::server::Server;
use crate::sandbox::world::World;

const DEFAULT_PORT: u16 = 9000;

/// ACE refuses an account for 2 s after its connection ends. Staying that long lets a script log in again at once.
const ACCOUNT_RELEASE: Duration = Duration::from_millis(2200);

/// Who plays in the sandbox, unless the player says. Its server lasts one run, so the password guards nothing.
const SANDBOX_ACCOUNT: &str = "wanderer";
const SANDBOX_PASSWORD: &str = "sandbox";

const WESTERN_ONLY: &str = "the game can only carry Western European (Windows-1252) letters";

#[derive(clap::Args, Default)]
#[command(after_help = "The password comes from ACDREAM_PASSWORD, or else from a prompt.")]
pub struct Args {
    /// The server to play on; the port defaults to 9000 [default: the built-in sandbox]
    #[arg(long, value_name = "HOST:PORT", requires = "account", value_parser = with_port)]
    server: Option<String>,
    #[arg(long, value_name = "NAME", value_parser = name)]
    account: Option<String>,
    /// The character to play, which is created if the account has none
    #[arg(long, value_name = "NAME", value_parser = name)]
    character: Option<String>,
    #[command(flatten)]
    dats: DatDir,
    /// Open no window: read chat lines from standard input, and log out when it ends
    #[arg(long)]
    headless: bool,
    /// Print each event as one line of JSON
    #[arg(long, requires = "headless")]
    json: bool,
    #[command(flatten)]
    graphics: Graphics,
}

pub fn run(args: Args) -> anyhow::Result<()> {
    let (plan, _sandbox) = prepare(&args)?;
    let outcome = match (args.headless, args.json) {
        (false, _) => window::run(&mut Some(plan), args.graphics),
        (true, false) => terminal::run(plan, Format::Sentences),
        (true, true) => terminal::run(plan, Format::Json),
    };
    if args.server.is_some() && server_holds_account(&outcome) {
        std::thread::sleep(ACCOUNT_RELEASE);
    }
    outcome
}

fn server_holds_account(outcome: &anyhow::Result<()>) -> bool {
    let was_let_in = |failure: &Failure| !matches!(failure, Failure::Connection(_) | Failure::Interrupted);
    outcome.as_ref().err().is_none_or(|error| error.downcast_ref().is_some_and(was_let_in))
}

/// The sandbox, in a window if there can be one.
pub fn run_default() -> anyhow::Result<()> {
    let (plan, _sandbox) = prepare(&Args::default())?;
    let mut plan = Some(plan);
    match (window::run(&mut plan, Graphics::default()), plan) {
        (Err(missing), Some(plan)) => {
            tracing::warn!("{missing}. Playing the sandbox here instead: /help lists the commands.");
            terminal::run(plan, Format::Sentences)
        }
        (outcome, _) => outcome,
    }
}

/// The sandbox's server, if one is returned, runs until it is dropped.
fn prepare(args: &Args) -> anyhow::Result<(Plan, Option<Server>)> {
    let account = args.account.as_ref().or(args.character.as_ref()).map_or(SANDBOX_ACCOUNT, String::as_str);
    let (dats, server, password, sandbox) = match &args.server {
        Some(server) => (Dats::open(&args.dats.path()?)?, server.clone(), password(account)?, None),
        None => {
            let (dats, sandbox) = start_sandbox(args.dats.named())?;
            (dats, sandbox.address().to_string(), SANDBOX_PASSWORD.into(), Some(sandbox))
        }
    };
    let capture = CaptureFile::from_env()?;
    let options = Options {
        // The sandbox makes its one character itself, and names it after the account.
        character: args.character.clone().filter(|_| sandbox.is_none()),
        interactive: !args.headless,
        portals: if args.headless { PortalTiming::INSTANT } else { PortalTiming::BRIEF },
        probes: Probes { capture_resolve: capture.is_some(), ..Probes::from_env() },
    };
    let library = Library::new(dats).context("the game files are incomplete; check them with `acdream dat verify`")?;
    let credentials = Credentials { account: account.to_owned(), password };
    Ok((Plan { driver: Driver::new()?, server, credentials, library: Arc::new(library), options, capture }, sandbox))
}

/// On files that `sandbox export` wrote, or else on ones built in memory.
fn start_sandbox(exported: Option<&Path>) -> anyhow::Result<(Dats, Server)> {
    let World { dats, population } = World::build()?;
    let dats = exported.map_or(Ok(dats), Dats::open)?;
    Ok((dats, Server::start(0, population)?))
}

fn password(account: &str) -> anyhow::Result<Password> {
    let password = match std::env::var("ACDREAM_PASSWORD") {
        Ok(password) => password,
        Err(_) if std::io::stdin().is_terminal() => rpassword::prompt_password(format!("Password for {account}: "))?,
        Err(_) => String::new(),
    };
    if password.is_empty() {
        bail!("there is no password for {account}; set ACDREAM_PASSWORD, or run acdream in a terminal to be asked");
    }
    if !fits_the_wire(&password) {
        bail!("the password cannot be sent: {WESTERN_ONLY}; choose another");
    }
    Ok(password.into())
}

fn with_port(server: &str) -> Result<String, String> {
    match server.trim().rsplit_once(':') {
        None => Ok(format!("{}:{DEFAULT_PORT}", server.trim())),
        Some((_, port)) if port.parse::<u16>().is_ok() => Ok(server.trim().to_owned()),
        Some((_, port)) => Err(format!("{port:?} is not a port number")),
    }
}

fn name(text: &str) -> Result<String, &'static str> {
    match text.trim() {
        "" => Err("it is empty"),
        name if fits_the_wire(name) => Ok(name.to_owned()),
        _ => Err(WESTERN_ONLY),
    }
}

/// Any other character would become `?`, so that different names or passwords would be the same to the server.
fn fits_the_wire(text: &str) -> bool {
    from_windows_1252(&to_windows_1252(text)) == text
}
