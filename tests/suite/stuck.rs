//! No waiting state can stick: each is put through everything that can befall it.
//!
//! A system's test matches on its own `Wait`, so a new one does not compile until it has a [`Case`].

use acdream::game::{Command, Stage, Wait};
use acdream::protocol::*;

use crate::harness::Harness;

/// No wait may be longer, in seconds.
const BOUND: f64 = 60.0;

type Mishap<'a> = &'a dyn Fn(&mut Harness);

pub struct Case {
    /// Sets the scene and starts the wait. It is run again afterwards, to show that the player can try again.
    pub begin: fn(&mut Harness),
    /// The server says yes.
    pub grant: fn(&mut Harness),
    /// The server says no.
    pub refuse: fn(&mut Harness),
    /// Whether the client believes that it worked.
    pub succeeded: fn(&Harness) -> bool,
}

pub fn check(wait: impl Into<Wait>, case: &Case) {
    let wait = wait.into();
    let awaits = |harness: &Harness| harness.game.waits().iter().any(|pending| pending.wait == wait);
    let begin = || {
        let mut harness = Harness::in_world();
        (case.begin)(&mut harness);
        assert!(awaits(&harness), "{wait:?} did not begin");
        harness
    };

    let mut granted = begin();
    for _ in ["the answer", "its duplicate"] {
        (case.grant)(&mut granted);
        assert!(!awaits(&granted) && (case.succeeded)(&granted), "{wait:?} when granted");
    }

    let mishaps: [(&str, Mishap); 7] = [
        ("refusal", &|harness| (0..2).for_each(|_| (case.refuse)(harness))),
        ("cancel", &|harness| harness.command(Command::Cancel)),
        ("silence", &|harness| harness.wait(BOUND)),
        ("deletion", &delete_subjects),
        ("teleport", &|harness| harness.receive(ObjectMessage::PlayerTeleport { teleport: 1 })),
        ("death", &die),
        ("disconnect", &|harness| harness.game.connection_lost("the link is cut".into())),
    ];
    for (name, mishap) in mishaps {
        let mut harness = begin();
        harness.events.clear();
        mishap(&mut harness);
        assert!(!awaits(&harness) && !(case.succeeded)(&harness), "{wait:?} after {name}");
        if matches!(name, "refusal" | "silence") {
            assert_ne!(harness.last_line(), "", "{wait:?} ended in {name} without a word");
        }
        if matches!(name, "refusal" | "cancel" | "silence") && harness.game.stage() == Stage::Playing {
            (case.begin)(&mut harness);
            assert!(awaits(&harness), "{wait:?} cannot be tried again after {name}");
        }
        harness.wait(BOUND);
        assert!(harness.game.waits().is_empty(), "{wait:?} left {:?} after {name}", harness.game.waits());
    }
}

/// A wait with no subject is left to run out.
fn delete_subjects(harness: &mut Harness) {
    let subjects: Vec<_> = harness.game.waits().iter().filter_map(|pending| pending.subject).collect();
    subjects.iter().for_each(|&subject| harness.delete(subject));
    if subjects.is_empty() {
        harness.wait(BOUND);
    }
}

fn die(harness: &mut Harness) {
    harness.receive(PropertyMessage::PrivateUpdateCurrentVital { sequence: 200, key: Vital::HEALTH, value: 0 });
    harness.event(CombatEvent::VictimNotification { text: "You died!".into() });
    harness.receive(ObjectMessage::PlayerTeleport { teleport: 1 });
}
