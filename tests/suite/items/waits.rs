//! None of the waits for an item can stick.

use acdream::game::Event;
use acdream::game::items::{self, Wait};
use acdream::protocol::*;
use strum::IntoEnumIterator;

use super::kit::*;
use crate::harness::Harness;
use crate::stuck::{Case, check};

fn with_sword(harness: &mut Harness, line: &str) {
    harness.stock_pack([blade("Sword").iron(), thing("Ust").of(ItemType::TINKERING_TOOL)]);
    harness.type_line(line);
}

fn appraisal(success: bool) -> ItemEvent {
    ItemEvent::IdentifyObjectResponse(Appraisal { object: id("Sword"), success, ..Default::default() }.into())
}

fn salvage(unsuitable: &[&str], salvage: &[Salvage]) -> ItemEvent {
    let (unsuitable, salvage) = (unsuitable.iter().map(|name| id(name)).collect(), salvage.to_vec().into());
    ItemEvent::SalvageOperationsResult { skill: Skill::SALVAGING, unsuitable, salvage, bonus_percent: 0 }
}

fn case(wait: Wait) -> Case {
    match wait {
        Wait::Use => Case {
            begin: |it| it.type_line("/use door"),
            grant: |it| {
                it.event(ItemEvent::UseDone { error: WeenieError::NONE });
                it.receive(ChatMessage::SystemChat { text: "Used.".into(), kind: ChatKind::BROADCAST });
            },
            refuse: |it| it.event(ItemEvent::UseDone { error: WeenieError::TOO_BUSY }),
            succeeded: |it| it.last_line() == "Used.",
        },
        Wait::Move => Case {
            begin: |it| with_sword(it, "/equip sword"),
            grant: |it| it.event(ItemEvent::WieldObject { object: id("Sword"), slots: Slots::MELEE_WEAPON }),
            refuse: |it| {
                it.event(ItemEvent::InventoryServerSaveFailed { object: id("Sword"), error: WeenieError::NONE })
            },
            succeeded: |it| it.game.belongings().is_worn(id("Sword")),
        },
        Wait::Appraise => Case {
            begin: |it| with_sword(it, "/examine sword"),
            grant: |it| it.event(appraisal(true)),
            refuse: |it| it.event(appraisal(false)),
            succeeded: |it| it.game.items().report().is_some(),
        },
        Wait::Mana => Case {
            begin: |it| with_sword(it, "/mana sword"),
            grant: |it| it.event(ItemEvent::QueryItemManaResponse { object: id("Sword"), mana: 0.25, success: true }),
            refuse: |it| it.event(ItemEvent::QueryItemManaResponse { object: id("Sword"), mana: 0.0, success: false }),
            succeeded: |it| it.last_line() == "The Sword has 25% of its mana.",
        },
        Wait::Book => Case {
            begin: |it| {
                it.stock_pack([thing("Diary")]);
                it.event(book(&[]));
                it.type_line("/addpage");
            },
            grant: |it| {
                it.event(BookEvent::BookAddPageResponse { book: id("Diary"), page: 0, success: true });
                it.event(book(&[(it.player(), Some(""))]));
            },
            refuse: |it| it.event(BookEvent::BookAddPageResponse { book: id("Diary"), page: 0, success: false }),
            succeeded: |it| it.game.items().book().is_some_and(|book| book.pages.len() == 1),
        },
        Wait::Salvage => Case {
            begin: |it| with_sword(it, "/salvage sword"),
            grant: |it| it.event(salvage(&[], &[Salvage { material: 61, workmanship: 5.0, units: 3 }])),
            refuse: |it| it.event(salvage(&["Sword"], &[])),
            succeeded: |it| it.events.iter().any(|it| matches!(it, Event::Items(items::Event::Salvaged { .. }))),
        },
    }
}

#[test]
fn no_wait_for_an_item_can_stick() {
    Wait::iter().for_each(|wait| check(wait, &case(wait)));
}
