//! Many characters in one program.

use std::time::Duration;

use super::{Live, character_name};
use crate::party::outlasts_a_cut;
use crate::support::acdream;

#[test]
#[ignore = "needs a server, and takes three minutes"]
fn live_ten_characters_come_back_after_two_minutes_without_a_link() {
    let live = Live::from_env();
    let play = |relay: &str| {
        let mut command = acdream();
        command.args(["play", "--headless", "--json", "--server", relay, "--dat-dir"]).arg(&live.world.dat_dir);
        for account in (0..10).map(|number| format!("{}p{number}", live.account(0))) {
            command.args(["--account", &account, "--character", &character_name(&account)]);
        }
        command.env("ACDREAM_PASSWORD", &live.password);
        command
    };
    let delay = outlasts_a_cut(play, &live.server, 10, Duration::from_secs(120));
    println!("all were back {delay:.1?} after the link was");
}
