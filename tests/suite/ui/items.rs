//! The panels of `ui::items`.

use acdream::codec::ObjectId;
use acdream::game::{self, items};
use acdream::protocol::*;
use winit::event::MouseButton;
use winit::keyboard::KeyCode;

use super::{Rig, World};
use crate::harness::Harness;
use crate::items::appraisal::fine_sword;
use crate::items::kit::*;

/// The inventory, a chest and the salvage tray are open.
fn furnished() -> Rig {
    let mut rig = Rig::new(Harness::empty_handed());
    let arrows = |key, size| thing(key).stack(size).fits(Slots::AMMUNITION);
    let ust = thing("Ust").of(ItemType::TINKERING_TOOL);
    rig.stock_pack([blade("Sword").iron(), thing("Cork"), arrows("Arrow", 30), arrows("Arrow#2", 80), ust]);
    rig.stock_pack([thing("Kit").used_on(ItemType::CREATURE), pack("Sack", 24), pack("Purse", 24)]);
    rig.put_on(thing("Helm").fits(Slots::HEAD), Slots::HEAD);
    rig.set_down(person("Crier"));
    rig.open_up(chest(), [thing("Gem")]);
    rig.type_line("/shortcut 1, cork");
    rig.type_line("/use ust");
    rig.key(KeyCode::F12);
    rig.sent.clear();
    rig
}

#[derive(Debug, Clone, Copy, PartialEq)]
enum Onto {
    Widget(&'static str),
    Ground,
    Object(&'static str),
}

use Onto::{Ground, Object, Widget};

const TARGETS: [Onto; 17] = [
    Widget("Empty slot"),
    Widget("Cork"),
    Widget("80 Arrows"),
    Widget("Main pack"),
    Widget("Purse"),
    Widget("No pack"),
    Widget("Left hand"),
    Widget("Ammunition"),
    Widget("Yourself"),
    Widget("Shortcut 5"),
    Widget("Empty space"),
    Widget("Salvage tray"),
    Widget("Move Inventory"),
    Widget("Move Chat"),
    Ground,
    Object("Crier"),
    Object("Chest"),
];

/// Its label, the thing, how many are taken, and whether that is only part.
type Source = (&'static str, &'static str, u32, bool);

const SOURCES: [Source; 6] = [
    ("Iron Sword", "Sword", 1, false),
    ("30 Arrows", "Arrow", 30, false),
    ("The part", "Arrow", 15, true),
    ("Head", "Helm", 1, false),
    ("Sack", "Sack", 1, false),
    ("Gem", "Gem", 1, false),
];

/// What the drag should send, after a yes if it is onto the world.
fn expected((_, name, amount, part): Source, onto: Onto, me: ObjectId) -> Option<GameAction> {
    let (object, stack) = (id(name), id(name));
    let into = |container, place| match part {
        true => ItemAction::StackableSplitToContainer { stack, container, place, amount },
        false => put(name, container, place),
    };
    let on = |slots| if part { ItemAction::StackableSplitToWield { stack, slots, amount } } else { wield(name, slots) };
    let is_in_the_grid = !part && matches!(name, "Sword" | "Arrow");
    let action = match (name, onto) {
        (_, Widget("Salvage tray" | "Move Inventory" | "Move Chat")) => return None,
        ("Gem", Ground | Object(_) | Widget("Shortcut 5")) => return None,
        (_, Widget("Shortcut 5")) => {
            return Some(PlayerAction::AddShortcut(Shortcut { index: 4, object, ..Default::default() }).into());
        }
        (_, Ground) if part => ItemAction::StackableSplitTo3D { stack, amount },
        (_, Ground) => ItemAction::DropItem { object },
        (_, Object("Crier")) => ItemAction::GiveObjectRequest { target: id("Crier"), object, amount },
        (_, Object(_)) | ("Sack", Widget("Empty space")) => into(id("Chest"), 0),
        (_, Widget("Empty space")) => into(id("Chest"), (name != "Gem").into()),
        ("Sword", Widget("Left hand")) => on(Slots::SHIELD),
        ("Sword", Widget("Ammunition" | "Yourself")) => on(Slots::MELEE_WEAPON),
        ("Arrow", Widget("Left hand" | "Ammunition" | "Yourself")) => on(Slots::AMMUNITION),
        (_, Widget("Left hand" | "Ammunition" | "Yourself")) => return None,
        ("Sack", _) => into(me, 1),
        (_, Widget("No pack")) => return None,
        (_, Widget("Purse")) => into(id("Purse"), 0),
        (_, Widget("Main pack")) => into(me, 0),
        ("Arrow", Widget("80 Arrows")) => {
            ItemAction::StackableMerge { from: stack, to: id("Arrow#2"), amount: amount.min(20) }
        }
        (_, Widget("80 Arrows")) => into(me, 3),
        (_, Widget("Cork")) => into(me, 1),
        (_, Widget(_)) => into(me, if is_in_the_grid { 5 } else { 6 }),
    };
    Some(action.into())
}

fn drag(rig: &mut Rig, from: &str, onto: Onto) {
    match onto {
        Widget(label) => rig.drag(from, label),
        Ground => rig.drag(from, World(None)),
        Object(name) => rig.drag(from, World(Some(id(name)))),
    }
}

#[test]
fn every_drag_sends_exactly_what_it_means() {
    let mut rig = furnished();
    rig.click("30 Arrows");
    rig.key(KeyCode::KeyT);
    for (source, onto) in SOURCES.into_iter().flat_map(|source| TARGETS.map(|onto| (source, onto))) {
        let expected = expected(source, onto, rig.player());
        drag(&mut rig, source.0, onto);
        let asks = expected.is_some() && !matches!(onto, Widget(_));
        assert_eq!(rig.shows("Hold Ctrl"), asks, "{source:?} onto {onto:?}");
        if asks {
            rig.assert_silent();
            rig.click("Yes");
        }
        assert_eq!(rig.take_actions(), Vec::from_iter(expected), "{source:?} onto {onto:?}");
        rig.command(items::Command::SetShortcut { index: 4, object: None });
        rig.command(game::Command::Cancel);
        rig.sent.clear();
    }
}

#[test]
fn no_stray_drag_parts_with_anything() {
    let mut rig = furnished();
    drag(&mut rig, "Cork", Ground);
    rig.click("No");
    drag(&mut rig, "Cork", Object("Crier"));
    assert!(rig.shows("Give the Cork to Crier?"));
    rig.key(KeyCode::Escape);
    let interruptions: [fn(&mut Rig); 3] = [
        |rig| rig.key(KeyCode::Escape),
        |rig| [false, true].into_iter().for_each(|focus| rig.focus(focus)),
        |rig| [true, false].into_iter().for_each(|down| rig.mouse(MouseButton::Right, down)),
    ];
    for interrupt in interruptions {
        rig.press("Cork");
        rig.hover("Empty space");
        interrupt(&mut rig);
        rig.release(World(None));
        assert!(!rig.shows("Hold Ctrl"));
    }
    rig.assert_silent();

    rig.key_down(KeyCode::ControlLeft);
    drag(&mut rig, "Cork", Ground);
    rig.settle();
    rig.assert_sent([ItemAction::DropItem { object: id("Cork") }]);
}

#[test]
fn dragging_a_shortcut_moves_only_the_shortcut() {
    let mut rig = furnished();
    for onto in TARGETS.into_iter().filter(|onto| matches!(onto, Widget(label) if *label != "Shortcut 5")) {
        drag(&mut rig, "Shortcut 1", onto);
    }
    rig.assert_silent();
    drag(&mut rig, "Shortcut 1", Widget("Shortcut 11"));
    let added = PlayerAction::AddShortcut(Shortcut { index: 10, object: id("Cork"), ..Default::default() });
    rig.assert_sent([PlayerAction::RemoveShortcut { index: 0 }, added]);
    rig.double_click("Shortcut 11");
    rig.chord(KeyCode::AltLeft, KeyCode::Digit2);
    rig.assert_sent(vec![ItemAction::Use { object: id("Cork") }; 2]);
    drag(&mut rig, "Shortcut 11", Object("Crier"));
    rig.assert_sent([PlayerAction::RemoveShortcut { index: 10 }]);
}

#[test]
fn clicks_and_keys_do_the_plain_thing() {
    let (me, cork) = (Rig::in_world().player(), id("Cork"));
    let heal = |target| ItemAction::UseWithTarget { object: id("Kit"), target }.into();
    let split = ItemAction::StackableSplitToContainer { stack: id("Arrow"), container: me, place: 0, amount: 15 };
    let shortcut = PlayerAction::AddShortcut(Shortcut { index: 1, object: id("Kit"), ..Default::default() });
    type Gesture<'a> = &'a dyn Fn(&mut Rig);
    let cases: [(Gesture, GameAction); 16] = [
        (&|rig| rig.double_click("Iron Sword"), wield("Sword", Slots::MELEE_WEAPON).into()),
        (&|rig| rig.double_click("Head"), put("Helm", me, 0).into()),
        (&|rig| rig.double_click("Gem"), put("Gem", me, 0).into()),
        (&|rig| rig.double_click("Cork"), ItemAction::Use { object: cork }.into()),
        (&|rig| rig.right_click("Cork"), ItemAction::IdentifyObject { object: cork }.into()),
        (&|rig| rig.right_click(World(Some(id("Crier")))), ItemAction::IdentifyObject { object: id("Crier") }.into()),
        (&|rig| select_and_press(rig, "Cork", KeyCode::KeyE), ItemAction::IdentifyObject { object: cork }.into()),
        (&|rig| select_and_press(rig, "Cork", KeyCode::KeyR), ItemAction::Use { object: cork }.into()),
        (&|rig| select_and_press(rig, "Gem", KeyCode::KeyF), put("Gem", me, 0).into()),
        (&|rig| select_and_press(rig, "Kit", KeyCode::Digit0), shortcut.into()),
        (&|rig| rig.click("Take all"), put("Gem", me, 0).into()),
        (&|rig| rig.click("Close Container"), ItemAction::NoLongerViewingContents { container: id("Chest") }.into()),
        (&|rig| aim_kit(rig).click("Yourself"), heal(me)),
        (&|rig| aim_kit(rig).click(World(Some(id("Crier")))), heal(id("Crier"))),
        (
            &|rig| {
                select_and_press(rig, "30 Arrows", KeyCode::KeyT);
                rig.click("New stack");
            },
            split.into(),
        ),
        (
            &|rig| {
                ["Iron Sword", "Cork", "Iron Sword"].iter().for_each(|item| rig.drag(*item, "Salvage tray"));
                rig.click("Salvage 1");
            },
            ItemAction::CreateTinkeringTool { tool: id("Ust"), objects: vec![id("Sword")].into() }.into(),
        ),
    ];
    for (gesture, action) in cases {
        let mut rig = furnished();
        gesture(&mut rig);
        rig.settle();
        rig.assert_sent([action]);
    }
}

fn select_and_press(rig: &mut Rig, label: &str, key: KeyCode) {
    rig.click(label);
    rig.key(key);
}

fn aim_kit(rig: &mut Rig) -> &mut Rig {
    rig.double_click("Kit");
    rig
}

#[test]
fn a_double_click_on_the_target_of_an_item_does_not_use_the_target_too() {
    let on_crier: fn(&mut Rig) = |rig| rig.double_click(World(Some(id("Crier"))));
    for (gesture, target) in [(on_crier, "Crier"), (|rig| rig.double_click("Cork"), "Cork")] {
        let mut rig = furnished();
        aim_kit(&mut rig).take_commands();
        gesture(&mut rig);
        let used = items::Command::UseOn { object: id("Kit"), target: id(target) };
        assert_eq!(rig.take_commands(), [game::Command::from(used)]);
        rig.command(game::Command::Cancel);
        gesture(&mut rig);
        assert!(rig.take_commands().contains(&items::Command::Use(id(target)).into()));
    }
}

#[test]
fn the_servers_question_waits_behind_the_players_own() {
    let mut rig = Rig::in_world();
    rig.shell.desk.confirm("Mine?", acdream::game::Command::Cancel);
    rig.event(PlayerEvent::ConfirmationRequest {
        kind: Confirmation::AUGMENTATION,
        context: 1,
        text: "Theirs?".into(),
    });
    assert!(rig.labels().contains(&"Mine?".to_owned()));
    rig.click("Yes");
    assert!(rig.take_actions().is_empty() && rig.labels().contains(&"Theirs?".to_owned()));
}

#[test]
fn escape_ends_the_aiming_and_declines_the_servers_question() {
    let mut rig = furnished();
    aim_kit(&mut rig).key(KeyCode::Escape);
    rig.click("Cork");
    assert_eq!(rig.game.selection().object(), Some(id("Cork")));
    rig.assert_silent();
    let kind = Confirmation::CRAFT;
    for (context, accepted) in [(1, false), (2, true)] {
        rig.event(PlayerEvent::ConfirmationRequest { kind, context, text: "38 percent.".into() });
        rig.settle();
        if accepted {
            rig.click("Yes")
        } else {
            rig.key(KeyCode::Escape)
        }
        rig.settle();
        rig.assert_sent([PlayerAction::ConfirmationResponse { kind, context, accepted }]);
    }
}

#[test]
fn a_full_inventory_lays_out_only_what_shows_and_keeps_its_scroll() {
    let pebbles = |rig: &mut Rig| rig.labels().iter().filter(|label| label.starts_with("Pebble")).count();
    let mut rig = Rig::new(Harness::empty_handed());
    rig.stock_pack((0..7).map(|n| pack(&format!("Sack {n}"), 255)));
    rig.stock_pack((0..102).map(|n| thing(&format!("Pebble {n}"))));
    rig.stock(id("Sack 3"), (0..255).map(|n| thing(&format!("Pebble s{n}"))));
    rig.key(KeyCode::F12);
    let shown = pebbles(&mut rig);
    assert!((24..=56).contains(&shown), "{shown}");
    rig.click("Sack 3");
    assert_eq!(pebbles(&mut rig), shown);

    rig.scroll("Pebble s1", 400.0);
    let before = rig.rect("Pebble s90");
    rig.stock_pack([thing("Cork")]);
    rig.receive(ItemMessage::InventoryRemoveObject { object: id("Pebble s200") });
    assert_eq!(rig.rect("Pebble s90"), before);
    assert!(!rig.labels().contains(&"Pebble s1".into()));
}

#[test]
fn writing_keeps_its_focus_through_a_refresh() {
    let mut rig = Rig::new(Harness::empty_handed());
    let (me, diary) = (rig.player(), id("Diary"));
    rig.stock_pack([thing("Diary").flagged(ObjectFlags::INSCRIBABLE)]);
    let pages = [(ObjectId(9), Some("It rained.")), (me, Some(""))];
    rig.event(book(&pages));
    assert!(rig.shows("It rained.") && !rig.shows("Write"));
    ["Next", "Write", "Write here"].into_iter().for_each(|label| rig.click(label));
    rig.type_text("dry");
    rig.event(book(&pages));
    rig.type_text(" now");
    rig.click("Save");
    rig.assert_sent([BookAction::BookModifyPage { book: diary, page: 1, text: "dry now".into() }]);
    rig.event(book(&[pages[0], (me, Some("dry now"))]));
    ["Tear out", "Yes", "Add a page"].into_iter().for_each(|label| rig.click(label));
    rig.assert_sent([BookAction::BookDeletePage { book: diary, page: 1 }, BookAction::BookAddPage { book: diary }]);
    rig.event(book(&pages));
    ["Previous", "Next", "Tear out"].into_iter().for_each(|label| rig.click(label));
    rig.command(items::Command::Close(items::Shown::Book));
    assert!(!rig.shows("Tear out page"));

    let appraise = |rig: &mut Rig| {
        rig.wait(1.0);
        rig.command(items::Command::Examine(diary));
        rig.event(ItemEvent::IdentifyObjectResponse(
            Appraisal { object: diary, success: true, ..Default::default() }.into(),
        ));
        rig.sent.clear();
    };
    appraise(&mut rig);
    ["Inscribe", "Inscription"].into_iter().for_each(|label| rig.click(label));
    rig.type_text("mi");
    appraise(&mut rig);
    rig.type_text("ne");
    rig.click("Sign");
    rig.assert_sent([ItemAction::SetInscription { object: diary, text: "mine".into() }]);
}

#[test]
fn every_panel_shows_its_facts() {
    let mut rig = furnished();
    rig.drag("Iron Sword", "Salvage tray");
    rig.right_click("Iron Sword");
    rig.event(ItemEvent::IdentifyObjectResponse(
        Appraisal { object: id("Sword"), success: true, ..fine_sword() }.into(),
    ));
    for fact in ["Main pack: 6 of 102", "Burden", "0 pyreals", "1 inside", "Workmanship 5.0", "27.3 to 42"] {
        assert!(rig.shows(fact), "{fact}");
    }
    rig.picture("items-inventory");
    ["Close Examine", "Close Salvage"].into_iter().for_each(|label| rig.click(label));
    select_and_press(&mut rig, "30 Arrows", KeyCode::KeyT);
    let me = rig.player();
    rig.event(book(&[(me, Some(&"We came down to the ford at dusk, and found it held. ".repeat(7)))]));
    assert!(rig.shows("Split 30 Arrows") && rig.shows("Page 1 of 1"));
    rig.picture("items-book");
    drag(&mut rig, "The part", Ground);
    assert!(rig.shows("Drop the 15 Arrows on the ground?"));
    rig.picture("items-question");
}
