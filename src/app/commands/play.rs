//! `acdream play`, and `acdream` alone.

use std::io::IsTerminal;
use std::path::{Path, PathBuf};

use anyhow::{Context, anyhow, ensure};

use crate::app::console::Format;
use crate::app::dat_dir::DatDir;
use crate::app::journal::Journal;
use crate::app::party::Muster;
use crate::app::recovery::ACCOUNT_RELEASE;
use crate::app::servers::{self, Login, Manner, name};
use crate::app::settings::{Folder, safe_name};
use crate::app::sim::CaptureFile;
use crate::app::terminal;
use crate::app::window::{self, Afterwards, Graphics, Opening};
use crate::entity::PortalTiming;
use crate::game::Failure;
use crate::probe::Probes;
use crate::ui::start::{Group, Server, Servers, same_name};

#[derive(clap::Args, Default)]
#[command(after_help = "A password comes from ACDREAM_PASSWORD, the system keyring, or else a prompt.")]
#[command(group(clap::ArgGroup::new("lines").args(["headless", "script"])))]
pub struct Args {
    /// The server to play on, by address (the port defaults to 9000) or saved name [default: the built-in sandbox]
    #[arg(long, value_name = "HOST:PORT", requires = "account", value_parser = address_or_name)]
    server: Option<String>,
    /// Each one adds a character
    #[arg(long, value_name = "NAME", value_parser = name)]
    account: Vec<String>,
    /// The character to play, which is created if the account has none; one for each --account, in order
    #[arg(long, value_name = "NAME", value_parser = name)]
    character: Vec<String>,
    /// Play a saved group of accounts
    #[arg(long, value_name = "NAME", conflicts_with_all = ["server", "account", "character"])]
    group: Option<String>,
    /// Save the server and these accounts as a group
    #[arg(long, value_name = "NAME", requires = "server")]
    save_group: Option<String>,
    /// Save the server and accounts, with their passwords in the system keyring
    #[arg(long)]
    remember: bool,
    #[command(flatten)]
    dats: DatDir,
    /// Keep a recording for `acdream replay`, in a new file
    #[arg(long, value_name = "FILE")]
    record: Option<PathBuf>,
    /// End when the connection is lost
    #[arg(long)]
    no_reconnect: bool,
    /// Open no window: read chat lines from standard input, and log out when it ends
    #[arg(long)]
    headless: bool,
    /// Read lines and print events as --headless does, but with the window open
    #[arg(long)]
    script: bool,
    /// Let the lines choose or create the character
    #[arg(long, requires = "lines")]
    lobby: bool,
    /// Print each event as one line of JSON
    #[arg(long, requires = "lines")]
    json: bool,
    #[command(flatten)]
    graphics: Graphics,
}

impl Args {
    /// A mistake that no one option shows by itself.
    pub fn misuse(&self) -> Option<&'static str> {
        let is_repeated = |(n, a): (usize, &String)| self.account[..n].iter().any(|b| same_name(a, b));
        if self.account.iter().enumerate().any(is_repeated) {
            Some("an account is given twice, and a server lets each play only one character at a time")
        } else if !self.account.is_empty() && ![0, self.account.len()].contains(&self.character.len()) {
            Some("give one --character for each --account, or none")
        } else {
            None
        }
    }
}

/// `launched` is the password that a launcher gave.
pub fn run(args: Args, launched: Option<String>, folder: &Folder) -> anyhow::Result<()> {
    // A launcher shows no standard error, so the window has to say what went wrong.
    let afterwards = if launched.is_some() { Afterwards::StartOnFailure } else { Afterwards::Exit };
    let (muster, format) = (muster(&args, launched, folder), Format::of(args.json));
    let outcome = match muster {
        Ok(muster) if args.headless => terminal::play(muster, format, folder),
        Err(error) if args.headless || afterwards == Afterwards::Exit => return Err(error),
        muster => {
            let opening = muster.map_or_else(Opening::Failed, Opening::Play);
            window::run(&mut Some(opening), afterwards, args.graphics, args.script.then_some(format), folder)
        }
    };
    // Staying that long lets a script log in again at once.
    if (args.server.is_some() || args.group.is_some()) && server_holds_account(&outcome) {
        std::thread::sleep(ACCOUNT_RELEASE);
    }
    outcome
}

/// The saved servers, or with none the sandbox. Where there can be no window, the sandbox in the terminal.
pub fn run_default(graphics: Graphics, folder: &Folder) -> anyhow::Result<()> {
    let sandbox = || muster(&Args::default(), None, folder);
    let saved = servers::open(folder);
    let (opening, afterwards) = match saved.get().all.is_empty() && saved.problem().is_none() {
        true => (Opening::Play(sandbox()?), Afterwards::Exit),
        false => (Opening::Start, Afterwards::Start),
    };
    let mut opening = Some(opening);
    match (window::run(&mut opening, afterwards, graphics, None, folder), opening) {
        (Err(missing), Some(opening)) => {
            tracing::warn!("{missing}. Playing the sandbox here instead: /help lists the commands.");
            let muster = if let Opening::Play(muster) = opening { muster } else { sandbox()? };
            terminal::play(muster, Format::Sentences, folder)
        }
        (outcome, _) => outcome,
    }
}

fn server_holds_account(outcome: &anyhow::Result<()>) -> bool {
    let was_let_in = |failure: &Failure| !matches!(failure, Failure::Connection(_) | Failure::Interrupted);
    outcome.as_ref().err().is_none_or(|error| error.downcast_ref().is_some_and(was_let_in))
}

fn muster(args: &Args, launched: Option<String>, folder: &Folder) -> anyhow::Result<Muster> {
    let capture = CaptureFile::from_env()?;
    let manner = Manner {
        interactive: args.lobby || !args.headless,
        headless: args.headless,
        portals: if args.headless { PortalTiming::INSTANT } else { PortalTiming::BRIEF },
        probes: Probes::from_env(),
    };
    let mut muster = if args.server.is_some() || args.group.is_some() {
        muster_on_server(args, launched, manner, folder)?
    } else {
        let accounts = if args.account.is_empty() { &args.character } else { &args.account };
        servers::muster_in_sandbox(accounts, args.dats.named(), manner)?
    };
    muster.recruits[0].plan.options.probes.capture_resolve = capture.is_some();
    muster.recruits[0].records.capture = capture;
    for (number, recruit) in muster.recruits.iter_mut().enumerate() {
        let path =
            |path: &PathBuf| if number == 0 { path.clone() } else { beside(path, &recruit.plan.credentials.account) };
        recruit.records.recording = args.record.as_ref().map(|file| Journal::create(&path(file))).transpose()?;
        (recruit.plan.options.lobby, recruit.reconnect) = (args.lobby, !args.no_reconnect);
    }
    Ok(muster)
}

fn muster_on_server(args: &Args, launched: Option<String>, manner: Manner, folder: &Folder) -> anyhow::Result<Muster> {
    let mut saved = servers::open(folder);
    saved.problem().inspect(|problem| tracing::warn!("{problem}"));
    let (server, accounts) = destination(args, saved.get())?;
    let library = servers::files_for(&server, &args.dats)?;
    let login = |(number, account): (usize, &String)| {
        let last_played = server.account(account).filter(|_| args.group.is_some()).and_then(|it| it.character.clone());
        let password = launched.clone().map_or_else(|| password(&server, account), Ok)?;
        let character = args.character.get(number).cloned().or(last_played);
        Ok(Login {
            account: account.clone(),
            character,
            recalled: args.group.is_some(),
            password,
            remember: args.remember,
        })
    };
    let logins = accounts.iter().enumerate().map(login).collect::<anyhow::Result<_>>()?;
    if let Some(name) = &args.save_group {
        let group = Group { name: name.trim().to_owned(), accounts };
        saved.update(|servers| servers.keep(&server).keep_group(group.clone()))?;
    }
    let is_kept = args.remember || args.group.is_some() || args.save_group.is_some();
    servers::muster_on(&server, &library, logins, manner, is_kept.then_some(folder))
}

/// The server, and the accounts to play on it.
fn destination(args: &Args, saved: &Servers) -> anyhow::Result<(Server, Vec<String>)> {
    if let Some(text) = &args.server {
        let unsaved = || match servers::with_port(text) {
            Ok(address) => Ok(Server::at(&address)),
            Err(why) => Err(anyhow!("no saved server has that name, and {why}; see `acdream servers list`")),
        };
        return Ok((servers::find(saved, text).cloned().map_or_else(unsaved, Ok)?, args.account.clone()));
    }
    let name = args.group.as_deref().unwrap_or_default();
    let groups = saved.all.iter().flat_map(|server| server.groups.iter().map(move |group| (server, group)));
    let mut found = groups.filter(|(_, group)| same_name(&group.name, name) && !group.accounts.is_empty());
    let (server, group) =
        found.next().with_context(|| format!("no group is named {name:?}; save one with --save-group"))?;
    ensure!(found.next().is_none(), "several servers have a group named {name:?}; rename one in servers.toml");
    Ok((server.clone(), group.accounts.clone()))
}

fn password(server: &Server, account: &str) -> anyhow::Result<String> {
    let remembered =
        || servers::remembered_password(server, account)?.inspect_err(|why| tracing::warn!("{why:#}")).ok();
    let password = match std::env::var("ACDREAM_PASSWORD").ok().filter(|it| !it.is_empty()).or_else(remembered) {
        Some(password) => password,
        None if std::io::stdin().is_terminal() => rpassword::prompt_password(format!("Password for {account}: "))?,
        None => String::new(),
    };
    let remedy = "set ACDREAM_PASSWORD, or run acdream in a terminal to be asked";
    ensure!(!password.is_empty(), "there is no password for {account}; {remedy}");
    Ok(password)
}

/// `evening.acrec` gives `evening-wren.acrec`.
fn beside(path: &Path, account: &str) -> PathBuf {
    let stem = path.file_stem().unwrap_or_default().to_string_lossy();
    path.with_file_name(format!("{stem}-{}", safe_name(account)))
        .with_added_extension(path.extension().unwrap_or_default())
}

/// Several words can only be a name.
fn address_or_name(text: &str) -> Result<String, String> {
    let text = text.trim();
    if text.contains(' ') { Ok(text.to_owned()) } else { servers::with_port(text).map(|_| text.to_owned()) }
}
