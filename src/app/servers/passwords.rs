//! Passwords in the system's keyring. Each call can block, for as long as the keyring asks to be unlocked.

use anyhow::Context;
use keyring::Entry;

use crate::ui::start::{Account, Server};

/// By address, so that a password only ever goes to the host that it was typed for.
fn entry(address: &str, account: &str) -> keyring::Result<Entry> {
    Entry::new("acdream", &format!("{account}@{address}").to_lowercase())
}

pub fn remember(address: &str, account: &str, password: &str) -> anyhow::Result<()> {
    let stored = entry(address, account).and_then(|entry| entry.set_password(password));
    stored
        .with_context(|| format!("the system keyring did not take the password of {account}, so it is not remembered"))
}

pub fn recall(address: &str, account: &str) -> anyhow::Result<String> {
    let found = entry(address, account).and_then(|entry| entry.get_password());
    found.with_context(|| format!("the system keyring did not give the password of {account}"))
}

pub fn forget(server: &Server, account: &Account) -> anyhow::Result<()> {
    match account.remembered.then(|| entry(&server.address, &account.name)?.delete_credential()) {
        None | Some(Ok(()) | Err(keyring::Error::NoEntry)) => Ok(()),
        Some(Err(error)) => {
            Err(error).context("the system keyring did not delete the password; unlock it and try again")
        }
    }
}
