//! Gathers all that a party needs before anything is sent: files, passwords and a network thread.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, anyhow, ensure};

use super::scribe::Scribe;
use super::{passwords, with_port};
use crate::app::dat_dir::{DatDir, open_library};
use crate::app::party::{Muster, Recruit};
use crate::app::settings::Folder;
use crate::app::{Plan, Records};
use crate::codec::{from_windows_1252, to_windows_1252};
use crate::content::Library;
use crate::dat::Dats;
use crate::entity::PortalTiming;
use crate::game::{Options, Typed};
use crate::net::{Credentials, Driver};
use crate::probe::Probes;
use crate::sandbox;
use crate::sandbox::world::{Population, World};
use crate::ui::start::Server;

/// Who plays in the sandbox, unless the player says. Its server lasts one run, so the password guards nothing.
const SANDBOX_ACCOUNT: &str = "wanderer";
const SANDBOX_PASSWORD: &str = "sandbox";

const WESTERN_ONLY: &str = "the game can only carry Western European (Windows-1252) letters";

/// One account to log in with.
pub struct Login {
    pub account: String,
    pub character: Option<String>,
    /// Whether that is only the one last played.
    pub recalled: bool,
    pub password: String,
    /// Whether to put the password into the keyring, once the server has accepted it.
    pub remember: bool,
}

/// How the characters are played.
#[derive(Clone, Copy)]
pub struct Manner {
    /// Whether somebody is there to choose a character.
    pub interactive: bool,
    /// Whether nothing is drawn or played aloud.
    pub headless: bool,
    pub portals: PortalTiming,
    pub probes: Probes,
}

impl Manner {
    pub fn in_window() -> Self {
        Self { interactive: true, headless: false, portals: PortalTiming::BRIEF, probes: Probes::from_env() }
    }

    fn recruit(
        self,
        plan: (&Driver, &Arc<Library>, &str),
        credentials: Credentials,
        character: Option<String>,
    ) -> Recruit {
        let (driver, library, server) = (plan.0.clone(), plan.1.clone(), plan.2.to_owned());
        let options = Options {
            character,
            recalled: false,
            lobby: false,
            interactive: self.interactive,
            portals: self.portals,
            probes: self.probes,
        };
        let plan = Plan { driver, server, credentials, library, own_files: false, options };
        Recruit { plan, records: Records::default(), logon: Vec::new(), reconnect: true, on_entry: Box::new(|_| ()) }
    }
}

/// On files that `sandbox export` wrote, or else on ones built in memory. It names each character after its account.
pub fn muster_in_sandbox(accounts: &[String], exported: Option<&Path>, manner: Manner) -> anyhow::Result<Muster> {
    let World { dats, population } = match exported {
        Some(folder) => World { dats: Dats::open(folder)?, population: Population::build()? },
        None if manner.headless => World::build_headless()?,
        None => World::build()?,
    };
    let library = open_library(dats)?;
    let (server, driver) = (sandbox::server::Server::start(0, population)?, Driver::new()?);
    let recruit = |account: &str| {
        let credentials = Credentials { account: account.to_owned(), password: SANDBOX_PASSWORD.into() };
        let mut recruit = manner.recruit((&driver, &library, &server.address().to_string()), credentials, None);
        recruit.plan.own_files = exported.is_none();
        recruit
    };
    let accounts = accounts.iter().map(String::as_str).chain(accounts.is_empty().then_some(SANDBOX_ACCOUNT));
    Ok(Muster { recruits: accounts.map(recruit).collect(), place: "sandbox".into(), sandbox: Some(server) })
}

/// The folder on the command line, then the server's own, then the defaults.
pub fn files_for(server: &Server, dats: &DatDir) -> anyhow::Result<Arc<Library>> {
    ensure!(server.is_ace(), "{} runs {}, and acdream plays only on ACE; choose another", server.name, server.emulator);
    let named: Option<PathBuf> = dats.named().or(server.dat_dir.as_deref()).map(Into::into);
    open_library(Dats::open(&named.map_or_else(|| dats.path(), Ok)?)?)
}

/// With a folder, each account that gets into the world is saved there, with its character.
pub fn muster_on(
    server: &Server,
    library: &Arc<Library>,
    logins: Vec<Login>,
    manner: Manner,
    folder: Option<&Folder>,
) -> anyhow::Result<Muster> {
    let address = with_port(&server.address).map_err(|why| anyhow!("{why}; correct it in the list of servers"))?;
    let driver = Driver::new()?;
    let recruit = |login: Login| {
        let account = name(&login.account).map_err(anyhow::Error::msg).context("the account name cannot be sent")?;
        ensure!(fits_the_wire(&login.password), "the password cannot be sent: {WESTERN_ONLY}; choose another");
        let saved = server.account(&account).cloned().unwrap_or_default();
        let credentials = Credentials { account, password: login.password.as_str().into() };
        let mut recruit = manner.recruit((&driver, library, &address), credentials, login.character.clone());
        recruit.plan.options.recalled = login.recalled;
        recruit.logon = saved.logon.into_iter().map(Typed::from).collect();
        if let Some(folder) = folder {
            let scribe = Scribe::start(folder.clone(), server.clone(), login);
            recruit.on_entry = Box::new(move |character| scribe.note_entry(character));
        }
        Ok(recruit)
    };
    let recruits = logins.into_iter().map(recruit).collect::<anyhow::Result<_>>()?;
    Ok(Muster { recruits, place: address, sandbox: None })
}

/// `None` if the account is not marked as having one, in which case the keyring is not asked.
pub fn remembered_password(server: &Server, account: &str) -> Option<anyhow::Result<String>> {
    server.account(account)?.remembered.then(|| passwords::recall(&server.address, account))
}

/// An account's or a character's.
pub fn name(text: &str) -> Result<String, &'static str> {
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
