//! The saved servers: importing them, asking whether one is up, and logging in to one.

mod import;
mod logins;
mod passwords;

use std::time::{Duration, Instant};

pub use self::{import::read_list, logins::*, passwords::forget};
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
    let by_address = || servers.all.iter().find(|server| same_name(&server.address, &address));
    servers.all.iter().find(|server| same_name(&server.name, text)).or_else(by_address)
}

pub fn with_port(server: &str) -> Result<String, String> {
    match server.trim().rsplit_once(':') {
        _ if server.trim().is_empty() => Err("the address is empty".into()),
        None => Ok(format!("{}:{DEFAULT_PORT}", server.trim())),
        Some((_, port)) if port.parse::<u16>().is_ok() => Ok(server.trim().to_owned()),
        Some((_, port)) => Err(format!("{port:?} is not a port number")),
    }
}

/// Adds a server, or changes the one with its id. Returns the id.
pub fn save(saved: &mut Saved<Servers>, mut server: Server) -> anyhow::Result<String> {
    server.address = with_port(&server.address).map_err(|why| anyhow::anyhow!("{why}; give it as HOST:PORT"))?;
    server.name = Some(server.name.trim()).filter(|name| !name.is_empty()).unwrap_or(&server.address).to_owned();
    if server.id.is_empty() {
        server.id = Server::at(&server.address).id;
    }
    forget_if_moved(saved.get(), &server);
    saved.update(|servers| servers.describe(server.clone()))?;
    Ok(server.id)
}

/// Adds to the list what [`read_list`] gave. Each server keeps its folder.
pub fn merge(saved: &mut Saved<Servers>, list: &[Server]) -> anyhow::Result<()> {
    list.iter().for_each(|server| forget_if_moved(saved.get(), server));
    Ok(saved.update(|servers| {
        for server in list {
            let dat_dir = servers.with_id(&server.id).and_then(|saved| saved.dat_dir.clone());
            servers.describe(Server { dat_dir, ..server.clone() });
        }
    })?)
}

/// Passwords are kept by address, so those for the old one could never be found and deleted later.
fn forget_if_moved(servers: &Servers, new: &Server) {
    if let Some(old) = servers.with_id(&new.id).filter(|old| !same_name(&old.address, &new.address))
        && let Err(error) = old.accounts.iter().try_for_each(|account| forget(old, account))
    {
        tracing::warn!("{error:#}");
    }
}

pub fn remove(saved: &mut Saved<Servers>, server: &Server) -> anyhow::Result<()> {
    server.accounts.iter().try_for_each(|account| forget(server, account))?;
    Ok(saved.update(|servers| servers.all.retain(|other| other.id != server.id))?)
}

/// It blocks for up to a few seconds.
pub fn is_up(address: &str) -> bool {
    let Ok(driver) = Driver::new() else { return false };
    let link = driver.connect(address, Credentials::of_ping(), Default::default(), || ());
    let deadline = Instant::now() + STATUS_PATIENCE;
    let mut events = std::iter::from_fn(|| link.recv_timeout(deadline.saturating_duration_since(Instant::now())));
    events.any(|event| matches!(event, net::Event::Message(_) | net::Event::Connected))
}
