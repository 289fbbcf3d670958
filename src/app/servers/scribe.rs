//! Saves what a successful login has shown to be right, off the game's thread, since a keyring may ask to be unlocked.

use std::sync::mpsc::{self, Receiver, Sender};
use std::time::Duration;

use super::{Login, passwords};
use crate::app::settings::Folder;
use crate::ui::start::{Account, Server};

/// How long leaving the game waits for the saving.
const PATIENCE: Duration = Duration::from_secs(5);

pub struct Scribe {
    /// The name of each character that enters the world.
    entries: Option<Sender<String>>,
    /// Nothing is sent. The thread hangs up when it is done.
    done: Receiver<()>,
}

impl Scribe {
    pub fn start(folder: Folder, server: Server, login: Login) -> Self {
        let ((entries, entered), (working, done)) = (mpsc::channel::<String>(), mpsc::channel());
        let mut password = login.remember.then_some(login.password);
        std::thread::spawn(move || {
            for character in entered {
                if let Err(error) = save_entry(&folder, &server, &login.account, character, password.take()) {
                    tracing::warn!("{error:#}");
                }
            }
            drop(working);
        });
        Self { entries: Some(entries), done }
    }

    pub fn note_entry(&self, character: &str) {
        self.entries.iter().for_each(|entries| _ = entries.send(character.to_owned()));
    }
}

impl Drop for Scribe {
    fn drop(&mut self) {
        self.entries = None;
        _ = self.done.recv_timeout(PATIENCE);
    }
}

/// The account comes first, so that no password is in the keyring without an entry by which to delete it.
fn save_entry(
    folder: &Folder,
    server: &Server,
    account: &str,
    character: String,
    password: Option<String>,
) -> anyhow::Result<()> {
    let save = |change: &dyn Fn(&mut Account)| {
        super::open(folder).update(|servers| {
            servers.last = Some(server.id.clone());
            change(servers.keep(server).keep_account(account));
        })
    };
    save(&|account| account.character = Some(character.clone()))?;
    if let Some(password) = password {
        passwords::remember(&server.address, account, password)?;
        save(&|account| account.remembered = true)?;
    }
    Ok(())
}
