//! Carries out what the start screen asks for. Whatever can block runs on a thread of its own.

use std::sync::mpsc::{self, Receiver, Sender};
use std::time::{Duration, Instant};

use anyhow::{Context, anyhow};

use super::dat_dir::DatDir;
use super::party::Muster;
use super::servers::{self, Login, Manner};
use super::settings::{Folder, Saved};
use crate::game::login::sentence;
use crate::ui::Desk;
use crate::ui::start::{self, News, Order, Server, Servers, Start};

/// Between two questions to the selected server about whether it is up.
const STATUS_INTERVAL: Duration = Duration::from_secs(30);

pub struct StartScreen {
    form: Start,
    saved: Saved<Servers>,
    news: News,
    folder: Folder,
    /// The address that was last asked about, and when.
    asked: Option<(String, Instant)>,
    /// A job that the player is waiting for is under way, so no other order is taken.
    busy: bool,
    sender: Sender<Finished>,
    finished: Receiver<Finished>,
}

enum Finished {
    Status { address: String, is_up: bool },
    Job(anyhow::Result<Done>),
}

enum Done {
    Ready(Muster),
    /// The saved file has changed.
    Saved(String),
}

impl StartScreen {
    /// `failure` is why play ended, if that is what leads here.
    pub fn open(folder: &Folder, failure: Option<&anyhow::Error>) -> Self {
        let (saved, (sender, finished)) = (servers::open(folder), mpsc::channel());
        let message = failure.map(|why| format!("{why:#}")).or(saved.problem().map(ToString::to_string));
        let news = News { is_up: None, message: message.map(|why| Err(sentence(&why))) };
        let (form, folder) = (Start::default(), folder.clone());
        let mut screen = Self { form, saved, news, folder, asked: None, busy: false, sender, finished };
        screen.select(screen.saved.get().last.clone());
        screen
    }

    pub fn show(&mut self, desk: &mut Desk) {
        let order = self.form.show(desk, self.saved.get(), &self.news).filter(|_| !self.busy);
        if let Some(Err(why)) = order.map(|order| self.obey(order)) {
            self.news.message = Some(Err(sentence(&format!("{why:#}"))));
        }
    }

    /// Returns the characters to play, once there are some.
    pub fn update(&mut self) -> Option<Muster> {
        self.ask_status();
        match self.finished.try_recv().ok()? {
            Finished::Status { address, is_up } => {
                let is_current = self.asked.as_ref().is_some_and(|(asked, _)| *asked == address);
                self.news.is_up = is_current.then_some(is_up).or(self.news.is_up);
            }
            Finished::Job(Ok(Done::Ready(muster))) => return Some(muster),
            Finished::Job(Ok(Done::Saved(message))) => {
                (self.saved, self.news.message, self.busy) = (servers::open(&self.folder), Some(Ok(message)), false);
                self.select(self.form.selected().map(str::to_owned));
            }
            Finished::Job(Err(why)) => {
                (self.news.message, self.busy) = (Some(Err(sentence(&format!("{why:#}")))), false)
            }
        }
        None
    }

    fn obey(&mut self, order: Order) -> anyhow::Result<()> {
        self.news.message = None;
        let folder = self.folder.clone();
        match order {
            Order::Play { server, logins, remember } => {
                let server = self.server(&server)?;
                self.begin("Logging in...", move || muster(&server, logins, remember, &folder).map(Done::Ready));
            }
            Order::Sandbox => self.begin("Building the sandbox...", || {
                servers::muster_in_sandbox(&[], None, Manner::in_window()).map(Done::Ready)
            }),
            Order::Save(server) => {
                let before = self.saved.get().clone();
                let id = servers::save(&mut self.saved, *server)?;
                std::thread::spawn(move || servers::forget_moved(&before, &servers::open(&folder)));
                self.select(Some(id));
            }
            Order::SaveGroup { server, group } => {
                let server = self.server(&server)?;
                self.saved.update(|servers| servers.keep(&server).keep_group(group.clone()))?;
            }
            Order::Import(source) => self.begin("Importing...", move || {
                let (list, mut saved) = (servers::read_list(&source)?, servers::open(&folder));
                let before = saved.get().clone();
                servers::merge(&mut saved, &list.servers)?;
                servers::forget_moved(&before, &saved);
                let flaw = list.flaw.map(|flaw| format!(" {}", sentence(&flaw))).unwrap_or_default();
                Ok(Done::Saved(format!("Servers imported: {}.{flaw}", list.servers.len())))
            }),
            Order::Remove(server) => {
                let server = self.server(&server)?;
                self.begin("Removing...", move || {
                    servers::remove(&mut servers::open(&folder), &server)?;
                    Ok(Done::Saved(format!("{} is removed.", server.name)))
                });
            }
            Order::Forget { server, account } => {
                let server = self.server(&server)?;
                self.begin("Forgetting...", move || {
                    servers::forget_account(&mut servers::open(&folder), &server, &account)?;
                    Ok(Done::Saved(format!("{account} is forgotten here. The server still has it.")))
                });
            }
        }
        Ok(())
    }

    fn server(&self, id: &str) -> anyhow::Result<Server> {
        self.saved.get().with_id(id).cloned().context("that server is no longer in the list")
    }

    fn select(&mut self, id: Option<String>) {
        let servers = self.saved.get();
        // A stranger's server is not selected unasked, since that sends it a packet.
        let only = servers.all.first().filter(|_| servers.all.len() == 1);
        self.form.select(id.and_then(|id| servers.with_id(&id)).or(only));
    }

    fn ask_status(&mut self) {
        let selected = self.form.selected().and_then(|id| self.saved.get().with_id(id));
        let Some(address) = selected.filter(|server| server.is_ace()).map(|server| &server.address) else { return };
        match &self.asked {
            Some((asked, when)) if asked == address && when.elapsed() < STATUS_INTERVAL => return,
            Some((asked, _)) if asked == address => {}
            _ => self.news.is_up = None,
        }
        let address = self.asked.insert((address.clone(), Instant::now())).0.clone();
        self.spawn(move || Finished::Status { is_up: servers::is_up(&address), address });
    }

    fn begin(&mut self, message: &str, job: impl FnOnce() -> anyhow::Result<Done> + Send + 'static) {
        (self.busy, self.news.message) = (true, Some(Ok(message.to_owned())));
        self.spawn(|| Finished::Job(job()));
    }

    fn spawn(&self, job: impl FnOnce() -> Finished + Send + 'static) {
        let sender = self.sender.clone();
        std::thread::spawn(move || _ = sender.send(job()));
    }
}

fn muster(server: &Server, logins: Vec<start::Login>, remember: bool, folder: &Folder) -> anyhow::Result<Muster> {
    let library = servers::files_for(server, &DatDir::default()).context("press Edit to choose the game files")?;
    let login = |start::Login { account, password }| {
        let typed = !password.is_empty();
        let password = match typed {
            true => password,
            false => servers::remembered_password(server, &account)
                .with_context(|| format!("type the password of {account}"))?
                .map_err(|why| anyhow!("{why:#}; type it"))?,
        };
        let character = server.account(&account).and_then(|account| account.character.clone());
        Ok(Login { account, character, recalled: true, password, remember: remember && typed })
    };
    let logins = logins.into_iter().map(login).collect::<anyhow::Result<_>>()?;
    servers::muster_on(server, &library, logins, Manner::in_window(), Some(folder))
}
