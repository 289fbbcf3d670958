//! The window under real key presses, watched by a second player on the same sandbox server.

use std::process::{Child, Command};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use acdream::content::Library;
use acdream::dat::Dats;
use acdream::game::LineKind;

use crate::player::Player;
use crate::sandbox_server::{self, POPULATION};
use crate::support::acdream;

/// Ends the program even if the test fails.
pub struct Running(pub Child);

impl Drop for Running {
    fn drop(&mut self) {
        _ = self.0.kill();
        _ = self.0.wait();
    }
}

/// A window that opens takes the keyboard from any other, so tests that open one take turns.
pub fn one_window_at_a_time() -> MutexGuard<'static, ()> {
    static TURN: Mutex<()> = Mutex::new(());
    TURN.lock().unwrap_or_else(PoisonError::into_inner)
}

#[track_caller]
pub fn xdotool(arguments: &[&str]) {
    assert!(Command::new("xdotool").args(arguments).status().expect("xdotool is installed").success());
}

#[test]
#[ignore = "needs a GPU, an X display and xdotool"]
fn gpu_keys_move_the_player_but_typing_them_does_not() {
    let _turn = one_window_at_a_time();
    let (server, files) = (sandbox_server::start(), tempfile::tempdir().unwrap());
    let address = server.address().to_string();
    assert!(acdream().args(["sandbox", "export"]).arg(files.path()).output().unwrap().status.success());
    let library = Arc::new(Library::new(Dats::open(files.path()).unwrap()).unwrap());
    let mut watcher = Player::log_in(&address, ("watcher", "secret"), None, &library).unwrap();

    let mut play = acdream();
    play.args(["play", "--account", "keys", "--server", &address, "--dat-dir"]).arg(files.path());
    let mut window = Running(play.env("ACDREAM_PASSWORD", "secret").env_remove("WAYLAND_DISPLAY").spawn().unwrap());
    let id = watcher.until("the other player to show", |watcher| {
        watcher.entities().iter().find(|entity| entity.name() == "Keys" && entity.figure(1.0).is_some()).map(|e| e.id())
    });
    xdotool(&["search", "--sync", "--name", "^Keys - acdream$", "windowfocus", "--sync"]);

    let start = watcher.sees(id).unwrap();
    xdotool(&["key", "Return", "type", "--delay", "100", "wax zc q"]);
    xdotool(&["key", "Return"]);
    assert_eq!(watcher.hear("wax zc q").kind, LineKind::Speech);
    assert_eq!(watcher.sees(id), Some(start));

    xdotool(&["sleep", "2", "keydown", "w"]);
    watcher
        .until("a run along the road", |watcher| (watcher.sees(id)?.distance(&POPULATION.start) > 10.0).then_some(()));
    xdotool(&["keyup", "w", "key", "Return", "type", "/logout"]);
    xdotool(&["key", "Return"]);
    let status = watcher.until("the window to close", |_| window.0.try_wait().unwrap());
    assert!(status.success());
}
