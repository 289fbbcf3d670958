//! What no outside test can cause: a fault in acdream itself.

use super::*;
use crate::app::servers::{Manner, muster_in_sandbox};
use crate::app::terminal::wake_this_thread;
use crate::entity::PortalTiming;

/// Turns the loop until `done` says so.
fn play_until(party: &mut Party, done: impl Fn(&Party) -> bool) {
    let deadline = Instant::now() + Duration::from_secs(120);
    while !done(party) {
        assert!(Instant::now() < deadline, "it never happened");
        std::thread::park_timeout(party.until_due());
        party.update(drop);
    }
}

fn players_seen_by(member: &Member) -> usize {
    member.game().map_or(0, |game| game.entities().iter().filter(|it| it.id().is_player()).count())
}

#[test]
fn a_fault_logs_out_one_character_and_leaves_a_recording_with_no_password() {
    let (home, accounts) = (tempfile::tempdir().unwrap(), ["ann", "bea"].map(String::from));
    let manner =
        Manner { interactive: false, headless: true, portals: PortalTiming::INSTANT, probes: Default::default() };
    let muster = muster_in_sandbox(&accounts, None, manner).unwrap();
    let mut party = Party::new(muster, &Folder::at(home.path()), &wake_this_thread());
    play_until(&mut party, |party| party.has_room_for_lines() && players_seen_by(&party.members[1]) == 2);
    for line in ["@passwd hunter2 swordfish", "a harmless remark"] {
        party.command(0, Command::Type(line.into()));
    }

    party.members[0].guard(|_| panic!("on purpose"));
    play_until(&mut party, |party| players_seen_by(&party.members[1]) == 1);
    let Standing::Gone(Err(Failure::Crashed(said))) = party.members[0].standing() else { panic!("it plays on") };
    assert!(matches!(party.members[1].standing(), Standing::Playing));

    let report = home.path().join("reports").read_dir().unwrap().next().unwrap().unwrap().path();
    assert!(said.contains(report.to_str().unwrap()), "{said}");
    let recorded = String::from_utf8_lossy(&std::fs::read(report).unwrap()).into_owned();
    assert!(recorded.contains("a harmless remark") && !recorded.contains("hunter2") && !recorded.contains("swordfish"));
}
