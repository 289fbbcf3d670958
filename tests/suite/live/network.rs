//! The connection alone, with no game behind it.

use std::time::{Duration, Instant};

use acdream::net::Credentials;

use super::Live;
use crate::net::{chat_through_loss, refusals_reach_the_caller};

/// The server, and an account for one test alone, so that it need not hold up the others.
fn own_account(suffix: &str) -> (String, Credentials) {
    let live = Live::from_env();
    (live.server.clone(), Credentials { account: live.account(0) + suffix, password: live.password.as_str().into() })
}

#[test]
#[ignore = "needs a server, and takes ten minutes"]
fn live_ten_minutes_of_loss_cost_no_chat_line() {
    let ((server, credentials), end) = (own_account("loss"), Instant::now() + Duration::from_secs(600));
    println!("{}", chat_through_loss(&server, credentials, |_| Instant::now() < end, Duration::from_secs(3)));
}

#[test]
#[ignore = "needs a server"]
fn live_refusals_reach_the_caller() {
    let (server, credentials) = own_account("refused");
    refusals_reach_the_caller(&server, credentials);
}
