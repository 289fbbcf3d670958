//! The saved servers, as `servers.toml` holds them. Passwords are never among them.

use std::collections::BTreeSet;
use std::path::PathBuf;

use serde::{Deserialize, Serialize};

#[derive(Debug, Default, Clone, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Servers {
    /// The id of the one last played on.
    pub last: Option<String>,
    #[serde(rename = "server", deserialize_with = "with_unique_ids")]
    pub all: Vec<Server>,
}

#[derive(Debug, Default, Clone, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Server {
    /// The community list's, or else a random one. It stays when the name or the address changes.
    pub id: String,
    pub name: String,
    /// `HOST:PORT`.
    pub address: String,
    pub description: String,
    /// Such as "PvE, Stable".
    pub kind: String,
    /// Empty if it is not known.
    pub emulator: String,
    pub links: Vec<String>,
    pub dat_dir: Option<PathBuf>,
    #[serde(rename = "account")]
    pub accounts: Vec<Account>,
    #[serde(rename = "group")]
    pub groups: Vec<Group>,
}

#[derive(Debug, Default, Clone, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Account {
    pub name: String,
    /// The one last played.
    pub character: Option<String>,
    /// Whether the system's keyring has its password.
    pub remembered: bool,
    /// Lines to type on entering the world.
    pub logon: Vec<String>,
}

/// Accounts that start together.
#[derive(Debug, Default, Clone, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Group {
    pub name: String,
    pub accounts: Vec<String>,
}

/// An entry that was written or copied by hand may have no id, or another's.
fn with_unique_ids<'de, D: serde::Deserializer<'de>>(deserializer: D) -> Result<Vec<Server>, D::Error> {
    let (mut servers, mut taken) = (Vec::<Server>::deserialize(deserializer)?, BTreeSet::from([String::new()]));
    for (number, server) in servers.iter_mut().enumerate() {
        while !taken.insert(server.id.clone()) {
            server.id = format!("{}+{}-{number}", server.id, server.name);
        }
    }
    Ok(servers)
}

pub fn same_name(a: &str, b: &str) -> bool {
    a.trim().to_lowercase() == b.trim().to_lowercase()
}

/// The item that `is_it` picks out, which is added first if there is none.
fn find_or_add<T>(items: &mut Vec<T>, is_it: impl Fn(&T) -> bool, new: impl FnOnce() -> T) -> &mut T {
    let index = items.iter().position(is_it).unwrap_or(items.len());
    items.extend((index == items.len()).then(new));
    &mut items[index]
}

impl Servers {
    pub fn with_id(&self, id: &str) -> Option<&Server> {
        self.all.iter().find(|server| server.id == id)
    }

    /// The saved copy of a server, which is made if there is none.
    pub fn keep(&mut self, server: &Server) -> &mut Server {
        find_or_add(&mut self.all, |saved| saved.id == server.id, || server.clone())
    }

    /// Takes what describes a server, and keeps the player's own accounts and groups.
    pub fn describe(&mut self, server: Server) {
        let saved = self.keep(&server);
        // A remembered password must not follow the entry to another host.
        let same_host = same_name(&saved.address, &server.address);
        let Server { mut accounts, groups, .. } = std::mem::take(saved);
        accounts.iter_mut().for_each(|account| account.remembered &= same_host);
        *saved = Server { accounts, groups, ..server };
    }
}

impl Server {
    /// A new one, named after its address.
    pub fn at(address: &str) -> Self {
        Self {
            id: format!("{:016x}", fastrand::u64(..)),
            name: address.into(),
            address: address.into(),
            ..Self::default()
        }
    }

    pub fn is_ace(&self) -> bool {
        self.emulator.is_empty() || same_name(&self.emulator, "ACE")
    }

    pub fn account(&self, name: &str) -> Option<&Account> {
        self.accounts.iter().find(|account| same_name(&account.name, name))
    }

    pub fn keep_account(&mut self, name: &str) -> &mut Account {
        let new = || Account { name: name.into(), ..Account::default() };
        find_or_add(&mut self.accounts, |account| same_name(&account.name, name), new)
    }

    pub fn keep_group(&mut self, group: Group) {
        let name = group.name.clone();
        *find_or_add(&mut self.groups, |saved| same_name(&saved.name, &name), Group::default) = group;
    }
}
