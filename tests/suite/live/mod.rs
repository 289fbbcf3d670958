//! Tests that play on a real server, which the `ACDREAM_TEST_*` variables name. `docs/testing.md` has the set-up.

mod evening;
mod fight;
mod first_walk;
mod items;
mod network;
mod party;
mod radar;
mod sheet;
mod society;
mod trade;
mod travel;

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use acdream::content::Library;
use acdream::dat::Dats;
use acdream::game::Failure;
use acdream::space::{CellId, Position};
use glam::{Quat, Vec3};
use serde::Deserialize;

use crate::player::Player;
use crate::support::data;

/// ACE holds an account for 2 s after its connection ends.
const ACCOUNT_RELEASE: Duration = Duration::from_millis(2500);

/// The file that describes the server's world.
#[derive(Deserialize)]
pub struct World {
    dat_dir: PathBuf,
    pub classes: BTreeMap<String, u32>,
    pub cottage: Cottage,
    travel: travel::Places,
}

#[derive(Deserialize)]
pub struct Cottage {
    start: CellId,
    pub cellar: CellId,
    route: Vec<Vec3>,
}

impl Cottage {
    pub fn route(&self) -> Vec<Position> {
        self.route.iter().map(|&point| Position::new(self.start, point, Quat::IDENTITY)).collect()
    }
}

pub struct Live {
    pub world: World,
    pub server: String,
    pub password: String,
    pub library: Arc<Library>,
    user: String,
    /// The tests share two accounts, so they take turns.
    _turn: MutexGuard<'static, ()>,
}

impl Live {
    pub fn from_env() -> Self {
        static TURN: Mutex<()> = Mutex::new(());
        let variable = |name| std::env::var(name).unwrap_or_else(|_| panic!("the live tests need {name}"));
        let file = std::env::var_os("ACDREAM_TEST_WORLD").map_or_else(|| data("live.toml"), PathBuf::from);
        // Another file need only hold the sections that differ.
        let sections = |file: &PathBuf| std::fs::read_to_string(file).unwrap().parse::<toml::Table>().unwrap();
        let both: toml::Table = sections(&data("live.toml")).into_iter().chain(sections(&file)).collect();
        let mut world: World = both.try_into().unwrap();
        world.dat_dir = file.with_file_name("").join(&world.dat_dir);
        Self {
            server: format!("{}:{}", variable("ACDREAM_TEST_HOST"), variable("ACDREAM_TEST_PORT")),
            user: variable("ACDREAM_TEST_USER"),
            password: variable("ACDREAM_TEST_PASS"),
            library: Arc::new(Library::new(Dats::open(&world.dat_dir).unwrap()).unwrap()),
            world,
            _turn: TURN.lock().unwrap_or_else(PoisonError::into_inner),
        }
    }

    /// The named account for 0, and a second one beside it for 1.
    pub fn account(&self, which: usize) -> String {
        format!("{}{}", self.user, ["", "b"][which])
    }

    /// As the account's first character, which is created if there is none.
    pub fn log_in(&self, which: usize) -> Player {
        let account = self.account(which);
        let mut character = None;
        for _ in 0..5 {
            match Player::log_in(&self.server, (&account, &self.password), character.as_deref(), &self.library) {
                Ok(player) => return player,
                Err(Failure::NoCharacters(_)) => character = Some(character_name(&account)),
                Err(Failure::SeveralCharacters(names)) => character = names.into_iter().next(),
                Err(Failure::Refused(_)) => {}
                Err(failure) => panic!("{failure}"),
            }
            std::thread::sleep(ACCOUNT_RELEASE);
        }
        panic!("{account} stayed in use");
    }
}

/// Names are letters only, and unique on the server.
fn character_name(account: &str) -> String {
    let hash = crc32fast::hash(account.as_bytes()).to_le_bytes();
    format!("Tester {}", String::from_iter(hash.map(|byte| char::from(b'a' + byte % 26))))
}
