//! The saved servers: importing them, asking whether one is up, and logging in to one.

mod import;
mod logins;
mod passwords;
mod scribe;

use std::num::NonZeroU16;
use std::time::{Duration, Instant};

use self::passwords::forget;
pub use self::{import::read_list, logins::*};
use super::settings::{Folder, Saved, Stored};
use crate::net::{self, Credentials, Driver};
use crate::ui::start::{Server, Servers, same_name};

const DEFAULT_PORT: u16 = 9000;

/// Two repeats of the question, in case one is lost.
const STATUS_PATIENCE: Duration = Duration::from_millis(3500);

impl Stored for Servers {
    const VERSION: u32 = 1;
}

pub fn open(folder: &Folder) -> Saved<Servers> {
    folder.open("servers")
}

/// By name, or else by address.
pub fn find<'a>(servers: &'a Servers, text: &str) -> Option<&'a Server> {
    let address = with_port(text).unwrap_or_default();
    let by_address =
        || servers.all.iter().find(|server| with_port(&server.address).is_ok_and(|it| same_name(&it, &address)));
    servers.all.iter().find(|server| same_name(&server.name, text)).or_else(by_address)
}

/// As `HOST:PORT`, from an address as it was typed.
pub fn with_port(address: &str) -> Result<String, String> {
    let (host, port) = address.rsplit_once(':').map_or((address, None), |(host, port)| (host, Some(port.trim())));
    let host = host.trim();
    if host.is_empty() {
        return Err("the address is empty".into());
    }
    if address.contains('/') || host.contains(char::is_whitespace) {
        return Err(format!("{:?} is not an address such as play.example.org:9000", address.trim()));
    }
    let number = |port: &str| port.parse().map(NonZeroU16::get).map_err(|_| format!("{port:?} is not a port number"));
    Ok(format!("{host}:{}", port.map_or(Ok(DEFAULT_PORT), number)?))
}

/// Adds a server, or changes the one with its id. Returns the id.
pub fn save(saved: &mut Saved<Servers>, mut server: Server) -> anyhow::Result<String> {
    server.address = with_port(&server.address).map_err(|why| anyhow::anyhow!("{why}; give it as HOST:PORT"))?;
    server.name = Some(server.name.trim()).filter(|name| !name.is_empty()).unwrap_or(&server.address).to_owned();
    if server.id.is_empty() {
        server.id = Server::at(&server.address).id;
    }
    saved.update(|servers| servers.describe(server.clone()))?;
    Ok(server.id)
}

/// Adds to the list what [`read_list`] gave. Each server keeps its folder.
pub fn merge(saved: &mut Saved<Servers>, list: &[Server]) -> anyhow::Result<()> {
    Ok(saved.update(|servers| {
        for server in list {
            let dat_dir = servers.with_id(&server.id).and_then(|saved| saved.dat_dir.clone());
            servers.describe(Server { dat_dir, ..server.clone() });
        }
    })?)
}

/// For after a change. Passwords are kept by address, so those for an old one could never be found and deleted later.
/// It blocks while the keyring does.
pub fn forget_moved(before: &Servers, after: &Saved<Servers>) {
    let has_moved =
        |old: &&Server| after.get().with_id(&old.id).is_some_and(|new| !same_name(&old.address, &new.address));
    for old in before.all.iter().filter(|old| after.problem().is_none() && !old.accounts.is_empty()).filter(has_moved) {
        if let Err(error) = old.accounts.iter().try_for_each(|account| forget(old, account)) {
            tracing::warn!("{error:#}");
        }
    }
}

/// It blocks while the keyring does.
pub fn forget_account(saved: &mut Saved<Servers>, server: &Server, name: &str) -> anyhow::Result<()> {
    saved.check()?;
    server.account(name).map_or(Ok(()), |account| forget(server, account))?;
    Ok(saved.update(|servers| servers.keep(server).accounts.retain(|account| account.name != name))?)
}

/// It blocks while the keyring does.
pub fn remove(saved: &mut Saved<Servers>, server: &Server) -> anyhow::Result<()> {
    saved.check()?;
    server.accounts.iter().try_for_each(|account| forget(server, account))?;
    Ok(saved.update(|servers| servers.all.retain(|other| other.id != server.id))?)
}

/// It blocks for up to a few seconds.
pub fn is_up(address: &str) -> bool {
    let (Ok(driver), Ok(address)) = (Driver::new(), with_port(address)) else { return false };
    let link = driver.connect(&address, Credentials::of_ping(), Default::default(), || ());
    let deadline = Instant::now() + STATUS_PATIENCE;
    let mut events = std::iter::from_fn(|| link.recv_timeout(deadline.saturating_duration_since(Instant::now())));
    events.any(|event| matches!(event, net::Event::Message(_) | net::Event::Connected))
}
