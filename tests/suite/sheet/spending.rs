//! Raising and training.

use acdream::game::sheet::Wait;
use acdream::protocol::*;
use strum::IntoEnumIterator;

use super::*;
use crate::stuck::{self, Case};

fn asked(harness: &mut Harness, line: &str) -> Vec<GameAction> {
    harness.type_line(line);
    harness.command(acdream::game::Command::Cancel);
    harness.take_actions()
}

#[test]
fn a_price_comes_from_the_stats_own_table_less_what_was_spent() {
    let mut harness = veteran();
    let cases = [
        ("/spend strength", PlayerAction::RaiseAttribute { attribute: Attribute(1), experience: 800 - 150 }),
        ("/spend COORD", PlayerAction::RaiseAttribute { attribute: Attribute(4), experience: 6400 - 2700 }),
        ("/spend strength 10", PlayerAction::RaiseAttribute { attribute: Attribute(1), experience: 133_100 - 150 }),
        ("/spend mana", PlayerAction::RaiseVital { vital: Vital(5), experience: 70_000 - 51_030 }),
        ("/spend run 2", PlayerAction::RaiseSkill { skill: Skill(24), experience: 131_820 - 79_860 }),
        ("/spend heavy weapons", PlayerAction::RaiseSkill { skill: Skill(44), experience: 68_600 - 54_925 }),
        ("/train healing", PlayerAction::TrainSkill { skill: Skill(21), credits: 6 }),
    ];
    for (line, action) in cases {
        assert_eq!(asked(&mut harness, line), [action.into()], "{line}");
    }
}

#[test]
fn ten_ranks_stop_at_the_top() {
    let mut harness = veteran();
    let mut at_rank = |ranks: u32| {
        let value = AttributeLevel { base: 10, ranks, experience: 100 * ranks.pow(3) };
        harness.receive(PropertyMessage::PrivateUpdateAttribute { sequence: 1, key: Attribute::FOCUS, value });
        harness.receive(PropertyMessage::PrivateUpdateInt64 { sequence: 1, key: Int64Property(2), value: 1 << 40 });
        asked(&mut harness, "/spend focus 10")
    };
    let experience = 100 * (190u32.pow(3) - 187u32.pow(3));
    assert_eq!(at_rank(187), [PlayerAction::RaiseAttribute { attribute: Attribute::FOCUS, experience }.into()]);
    assert_eq!(at_rank(190), []);
}

#[test]
fn what_the_server_would_ignore_is_refused_in_words() {
    let mut harness = veteran();
    let cases = [
        ("/spend self 10", "takes 388,000 experience, and you have 200,000"),
        ("/spend war magic", "must be trained"),
        ("/spend weapons", "Do you mean"),
        ("/spend luck", "There is no"),
        ("/spend run 0", "from 1 up"),
        ("/train war", "takes 12 skill credits, and you have 7"),
        ("/train run", "is trained already"),
    ];
    for (line, words) in cases {
        assert_eq!(asked(&mut harness, line), [], "{line}");
        assert!(harness.last_line().contains(words), "{line}: {}", harness.last_line());
    }
}

#[test]
fn a_second_price_is_not_paid_before_the_first_is_answered() {
    let mut harness = veteran();
    (0..2).for_each(|_| harness.type_line("/spend strength"));
    assert_eq!(harness.take_actions().len(), 1);
}

#[test]
fn spending_cannot_stick() {
    for wait in Wait::iter() {
        let case = match wait {
            Wait::Spend => Case {
                begin: |harness| {
                    let (key, value) = (Int64Property::AVAILABLE_EXPERIENCE, 1_000_000);
                    harness.receive(PropertyMessage::PrivateUpdateInt64 { sequence: 1, key, value });
                    harness.type_line("/spend focus");
                },
                grant: |harness| {
                    let value = AttributeLevel { base: 500, ranks: 1, experience: 110 };
                    harness.receive(PropertyMessage::PrivateUpdateAttribute {
                        sequence: 1,
                        key: Attribute::FOCUS,
                        value,
                    });
                },
                refuse: |harness| {
                    let text = "Your attempt to raise Focus has failed.".into();
                    harness.receive(ChatMessage::SystemChat { text, kind: ChatKind::BROADCAST });
                },
                succeeded: |harness| harness.game.figures().attribute(Attribute::FOCUS).base == 501,
            },
        };
        stuck::check(wait, &case);
    }
}
