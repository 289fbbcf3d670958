//! Passwords in the system's keyring. Each call can block for up to a minute, while the keyring asks to be unlocked.

use std::sync::mpsc;
use std::time::Duration;

use anyhow::Context;
use keyring::Entry;

use crate::ui::start::{Account, Server};

/// A locked keyring would wait for ever, and may be asking on a screen that nobody is looking at.
const PATIENCE: Duration = Duration::from_secs(60);

/// By address, so that a password only ever goes to the host that it was typed for.
fn with_entry<T: Send + 'static>(
    address: &str,
    account: &str,
    act: impl FnOnce(Entry) -> keyring::Result<T> + Send + 'static,
) -> anyhow::Result<T> {
    let (user, (sender, answer)) = (format!("{account}@{address}").to_lowercase(), mpsc::channel());
    std::thread::spawn(move || _ = sender.send(Entry::new("acdream", &user).and_then(act)));
    Ok(answer.recv_timeout(PATIENCE).ok().context("it has not answered, and may be locked")??)
}

pub fn remember(address: &str, account: &str, password: String) -> anyhow::Result<()> {
    with_entry(address, account, move |entry| entry.set_password(&password))
        .with_context(|| format!("the system keyring did not take the password of {account}, so it is not remembered"))
}

pub fn recall(address: &str, account: &str) -> anyhow::Result<String> {
    with_entry(address, account, |entry| entry.get_password())
        .with_context(|| format!("the system keyring did not give the password of {account}"))
}

pub fn forget(server: &Server, account: &Account) -> anyhow::Result<()> {
    if !account.remembered {
        return Ok(());
    }
    let deleted = with_entry(&server.address, &account.name, |entry| match entry.delete_credential() {
        Err(keyring::Error::NoEntry) => Ok(()),
        outcome => outcome,
    });
    deleted.with_context(|| {
        let remedy = "unlock it and try again, or if there is none set `remembered = false` in servers.toml";
        format!("the system keyring did not delete the password of {}; {remedy}", account.name)
    })
}
