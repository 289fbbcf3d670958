use acdream::game::magic::{Command, Ending, Event::CastEnded};

use super::grimoire::*;
use super::*;

#[test]
fn each_kind_of_spell_goes_to_its_own_target() {
    let mut harness = mage();
    let corpse = thing("Corpse of Wolf", ItemType::CONTAINER, ObjectFlags::CORPSE);
    harness.create(ObjectId(0x8000_2005), corpse, Some(Vec3::X));
    let axe = crate::items::kit::blade("Axe").iron();
    let iron_axe = axe.id;
    harness.stock_pack([axe]);
    let table = [
        ("/cast cinder, wol", cast_at(WOLF, BOLT)),
        ("/cast cinder, iron axe", cast_at(iron_axe, BOLT)),
        ("/cast cinder", cast_at(RAT, BOLT)),
        ("/cast CINDER BOLT, wolf", cast_at(WOLF, BOLT)),
        ("/cast mend, wolf", cast_at(harness.player(), MEND)),
        ("/cast Dusk, Unending", MagicAction::CastUntargetedSpell { spell: RING.0 }.into()),
        ("/cast 9999", cast_at(RAT, UNKNOWN)),
        ("/cast wand", ItemAction::UseWithTarget { object: WEAPON, target: RAT }.into()),
    ];
    for (line, action) in table {
        harness.type_line(line);
        assert_eq!(harness.take_actions(), [action], "{line}");
        finish(&mut harness);
    }
}

#[test]
fn a_cast_that_cannot_work_is_refused_in_words_and_not_sent() {
    let mut harness = mage();
    harness.command(Select(None));
    let refuses = |harness: &mut Harness, line: &str, words: &str| {
        harness.take_actions();
        harness.type_line(line);
        assert!(harness.last_line().contains(words), "{line}: {}", harness.last_line());
        assert_eq!(harness.take_actions(), []);
    };
    refuses(&mut harness, "/cast cinder", "Select a target for Cinder Bolt.");
    refuses(&mut harness, "/cast 3000", "You do not know");
    refuses(&mut harness, "/cast nd", "Do you mean");
    refuses(&mut harness, "/cast", "Say which spell.");
    harness.command(Command::Cast(MEND));
    refuses(&mut harness, "/cast mend", "still casting");
    set_mode(&mut harness, CombatMode::PEACE);
    refuses(&mut harness, "/cast mend", "magic mode");
}

#[test]
fn a_fizzle_is_no_success_and_missing_components_are_named() {
    let mut harness = mage();
    harness.command(Command::Cast(BOLT));
    harness.event(ChatEvent::WeenieError { error: WeenieError(0x402) });
    finish(&mut harness);
    assert_eq!(count(&harness, CastEnded { spell: BOLT, ending: Ending::Fizzled }), 1);

    [COPPER_SCARAB, 5020, 5040].into_iter().for_each(|class| carry(&mut harness, class, 1));
    harness.command(Command::Cast(BOLT));
    harness.event(ItemEvent::UseDone { error: WeenieError(0x400) });
    assert_eq!(harness.last_line(), "For Cinder Bolt you lack: Powdered Slate, Elm Talisman.");
    assert_eq!(count(&harness, CastEnded { spell: BOLT, ending: Ending::Refused }), 1);
}

#[test]
fn a_spell_that_ace_drops_and_then_ends_with_no_error_is_no_success() {
    let failures: [(fn(&mut Harness), _); 3] = [
        (|it| it.event(ChatEvent::WeenieError { error: WeenieError(0x403) }), Ending::Refused),
        (|it| it.event(ChatEvent::TransientString { text: "Mend cannot be cast on Rat.".into() }), Ending::Refused),
        (
            |it| {
                let text = "Your movement disrupted spell casting!".into();
                it.receive(ChatMessage::SystemChat { text, kind: ChatKind::MAGIC });
            },
            Ending::Fizzled,
        ),
    ];
    for (fail, ending) in failures {
        let mut harness = mage();
        harness.command(Command::Cast(BOLT));
        fail(&mut harness);
        finish(&mut harness);
        assert_eq!(count(&harness, CastEnded { spell: BOLT, ending }), 1);
    }
}

#[test]
fn the_end_of_a_use_in_the_middle_of_a_cast_is_not_the_end_of_the_cast() {
    let mut harness = mage();
    harness.command(Command::Cast(BOLT));
    harness.type_line("/use door");
    harness.event(ItemEvent::UseDone { error: WeenieError::TOO_BUSY });
    assert_eq!((harness.game.magic().casting(), harness.game.waits().len()), (Some(BOLT), 1));
    finish(&mut harness);
    assert_eq!(count(&harness, CastEnded { spell: BOLT, ending: Ending::Finished }), 1);
}
