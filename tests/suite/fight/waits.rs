use acdream::game::{combat, magic};
use strum::IntoEnumIterator;

use super::*;
use crate::stuck::{Case, check};

/// The recorded character knows it.
const SPELL: u16 = 6;

fn too_busy(harness: &mut Harness) {
    harness.event(ChatEvent::WeenieError { error: WeenieError::TOO_BUSY });
}

fn arrive(harness: &mut Harness) {
    let player = harness.game.entities().player().unwrap();
    let sequences = PositionSequences { instance: 1, position: 100, teleport: 1, force_position: 0 };
    let (object, position) = (player.id(), player.position().unwrap());
    let update = PositionUpdate { object, position, velocity: None, placement: None, grounded: true, sequences };
    harness.receive(ObjectMessage::PlayerTeleport { teleport: 1 });
    harness.receive(ObjectMessage::UpdatePosition(update));
    harness.wait(1.0);
}

#[test]
fn fighting_cannot_stick() {
    for wait in combat::Wait::iter() {
        let case = match wait {
            combat::Wait::Stance => Case {
                begin: |harness| harness.type_line("/combat"),
                grant: |harness| set_mode(harness, CombatMode::MELEE),
                refuse: |harness| set_mode(harness, CombatMode::PEACE),
                succeeded: |harness| harness.game.combat().mode() == combat::Mode::Melee,
            },
            combat::Wait::Attack => Case {
                begin: |harness| {
                    face_monsters(harness, CombatMode::MELEE);
                    harness.type_line("/attack");
                    harness.wait(1.0);
                    assert_eq!(harness.take_actions(), [swing(RAT, AttackHeight::MEDIUM, 0.5)]);
                },
                grant: |harness| harness.event(CombatEvent::AttackDone { error: WeenieError::NONE }),
                refuse: |harness| {
                    too_busy(harness);
                    harness.event(CombatEvent::AttackDone { error: WeenieError::ACTION_CANCELLED });
                },
                // The meter refills for the next swing.
                succeeded: |harness| harness.game.combat().opponent().is_some() && harness.game.combat().meter() < 0.5,
            },
            combat::Wait::Recall => Case {
                begin: |harness| harness.type_line("/lifestone"),
                grant: arrive,
                refuse: too_busy,
                succeeded: |harness| !json_of(harness, "teleported").is_empty(),
            },
        };
        check(wait, &case);
    }
}

#[test]
fn magic_cannot_stick() {
    for wait in magic::Wait::iter() {
        let case = match wait {
            magic::Wait::Cast => Case {
                begin: |harness| {
                    face_monsters(harness, CombatMode::MAGIC);
                    harness.type_line(&format!("/cast {SPELL}"));
                },
                grant: grimoire::finish,
                refuse: |harness| harness.event(ItemEvent::UseDone { error: WeenieError::TOO_BUSY }),
                succeeded: |harness| json_of(harness, "cast_ended").iter().any(|it| it["ending"] == "finished"),
            },
            magic::Wait::Forget => Case {
                begin: |harness| harness.command(magic::Command::ForgetNow(magic::SpellId(SPELL.into()))),
                grant: |harness| {
                    harness.event(MagicEvent::MagicRemoveSpell { spell: LayeredSpell { id: SPELL, layer: 0 } })
                },
                // The server's only refusal is silence.
                refuse: |harness| harness.wait(10.0),
                succeeded: |harness| !harness.game.magic().knows(magic::SpellId(SPELL.into())),
            },
        };
        check(wait, &case);
    }
}
