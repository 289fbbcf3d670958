//! Windows, questions, lists and drags.

use std::cell::RefCell;
use std::rc::Rc;

use acdream::audio::Chime;
use acdream::codec::{DataId, ObjectId};
use acdream::game::{Command, items, login};
use acdream::protocol::WeenieDescription;
use acdream::ui::{Hue, Icon, Slot, Window, widgets};
use egui::{pos2, vec2};
use winit::keyboard::KeyCode::*;

use crate::fight;
use crate::ui::{Rig, World};

type Log<T> = Rc<RefCell<Vec<T>>>;

/// With a window that holds a pebble to drag and a long list. Returns what the pebble was dropped on.
pub fn with_pebble() -> (Rig, Log<Option<ObjectId>>) {
    let (mut rig, drops) = (Rig::in_world(), Log::default());
    let log = drops.clone();
    rig.host = Box::new(move |desk| {
        desk.dialog(Window::Salvage, "Pouch", |ui, desk| {
            widgets::heading(ui, "Contents");
            let icon = Some(Icon::from(DataId(0x0600_0001)));
            desk.slot(ui, Slot { icon, name: "Pebble", count: Some(25), key: Some("1"), ..Slot::default() })
                .dnd_set_drag_payload(7u8);
            widgets::bar(ui, vec2(240.0, 17.0), 0.7, desk.hue(Hue::Red), "70 / 100");
            widgets::rows(ui, "list", 22.0, 100_000, |ui, index| {
                widgets::row(ui, format!("Row {index}"), index == 2);
                ui.label(widgets::number(index as u32 * 999));
            });
        });
        log.borrow_mut().extend(desk.dropped_on_world::<u8>().map(|(_, object)| object));
    });
    (rig, drops)
}

#[test]
fn a_drag_drops_on_the_world_only_if_it_is_plainly_let_go_there() {
    let (mut rig, drops) = with_pebble();
    rig.drag("Pebble", World(Some(ObjectId(9))));
    rig.drag("Pebble", World(None));
    assert_eq!(drops.take(), [Some(ObjectId(9)), None]);

    let beside_window = rig.rect("Move Salvage").right_center() + vec2(4.0, 200.0);
    for miss in [beside_window, pos2(-30.0, 400.0), rig.rect("Row 3").center()] {
        rig.drag("Pebble", miss);
    }
    for interrupt in [|rig: &mut Rig| rig.key(Escape), |rig: &mut Rig| rig.focus(false)] {
        rig.press("Pebble");
        rig.hover(World(None));
        interrupt(&mut rig);
        rig.release(World(None));
    }
    assert_eq!(drops.take(), []);
    assert_eq!(rig.take_commands(), []);
}

#[test]
fn clicks_drags_and_refusals_chime() {
    let (mut rig, _) = with_pebble();
    rig.click("Row 3");
    rig.drag("Pebble", World(None));
    rig.type_line("/tell nobody");
    rig.frame();
    assert_eq!(rig.shell.take_chimes(), [Chime::Press, Chime::PickUp, Chime::Drop, Chime::Refusal]);
}

#[test]
fn a_long_list_lays_out_only_the_rows_on_screen() {
    let (mut rig, _) = with_pebble();
    let rows = |rig: &mut Rig| rig.labels().into_iter().filter(|label| label.starts_with("Row ")).collect::<Vec<_>>();
    assert!(rows(&mut rig).len() < 20);
    rig.picture("list");
    rig.scroll("Row 3", 2300.0);
    let shown = rows(&mut rig);
    assert!(shown.len() < 20 && shown.contains(&"Row 101".to_owned()), "{shown:?}");
}

#[test]
fn windows_open_by_key_and_escape_closes_the_one_in_front() {
    let mut rig = Rig::in_world();
    rig.picture("arrival");
    rig.key(F1);
    assert!(rig.shows("First steps"));
    rig.picture("help");
    rig.key(F11);
    assert!(rig.shows("View distance") && !rig.shows("First steps"), "they would have lain on each other");
    rig.picture("options");
    rig.drag("Move Options", pos2(800.0, 300.0));
    rig.key(F1);
    assert!(rig.shows("View distance") && rig.shows("First steps"));
    rig.key(Escape);
    assert!(rig.shows("View distance") && !rig.shows("First steps"));
    rig.click("Keys");
    rig.picture("keys");
    rig.click("Close Options");
    assert!(!rig.shows("Preset"));
    assert_eq!(rig.take_commands(), []);
}

#[test]
fn a_question_sends_its_command_only_on_yes() {
    let mut rig = Rig::in_world();
    let answers: [fn(&mut Rig); 3] = [|rig| rig.click("No"), |rig| rig.key(Escape), |rig| rig.click("Yes")];
    for answer in answers {
        assert_eq!(rig.take_commands(), []);
        rig.shell.desk.confirm("Sure?", Command::Note("Done".into()));
        assert!(rig.shows("Sure?"));
        answer(&mut rig);
        assert!(!rig.shows("Sure?"));
    }
    assert_eq!(rig.take_commands(), [Command::Note("Done".into())]);
}

#[test]
fn each_button_of_the_menu_does_what_it_says() {
    let mut rig = Rig::in_world();
    for name in ["Inventory", "Attributes", "Skills", "Spellbook", "Fellowship", "Allegiance", "Map", "Options", "Help"]
    {
        let window = Window::toggled_by(name.to_owned().try_into().unwrap()).unwrap();
        rig.click(&format!("Menu: {name}"));
        assert!(rig.shell.desk.is_open(window) && format!("{window:?}") == name);
    }
    rig.take_commands();
    rig.click("Menu: Servers");
    assert_eq!(rig.take_commands(), []);
    rig.click("Yes");
    assert_eq!(rig.take_commands(), [Command::Type("/servers".into())]);
    rig.click("Menu: Log out");
    assert!(rig.shows("go back to your characters?"));
}

#[test]
fn logging_out_by_key_asks_first() {
    let mut rig = Rig::in_world();
    rig.chord(ShiftRight, Escape);
    assert_eq!(rig.take_commands(), []);
    rig.click("Yes");
    assert_eq!(rig.take_commands(), [login::Command::Leave.into()]);
}

#[test]
fn what_the_pointer_rests_on_is_named() {
    let mut rig = Rig::in_world();
    fight::monster(&mut rig, fight::WOLF, "Timber Wolf", 5.0);
    rig.hover(World(Some(fight::WOLF)));
    assert!(!rig.shows("Timber Wolf"));
    rig.idle(0.6);
    assert!(rig.shows("Timber Wolf"));
    rig.hover("Menu: Help");
    rig.idle(0.6);
    assert!(!rig.shows("Timber Wolf"));
}

#[test]
fn numbers_and_times_read_as_players_write_them() {
    assert_eq!(
        [0, 999, 1000, -123, -1234, 191_226_310_247i64].map(widgets::number),
        ["0", "999", "1,000", "-123", "-1,234", "191,226,310,247"]
    );
    assert_eq!([-1.0, 0.2, 247.0, 3909.0].map(widgets::duration), ["0:00", "0:01", "4:07", "1:05:09"]);
}

#[test]
fn a_long_wait_is_named_and_escape_ends_it_before_it_closes_a_window() {
    let (mut rig, lever) = (Rig::in_world(), ObjectId(0x7000_0001));
    let fixed = acdream::protocol::ObjectFlags::STUCK;
    rig.create(
        lever,
        WeenieDescription { name: "Lever".into(), flags: fixed, ..Default::default() },
        Some(glam::Vec3::X),
    );
    rig.key(F1);
    rig.command(items::Command::Use(lever));
    rig.wait(4.0);
    assert!(!rig.shows("Waiting for the server"));
    rig.wait(4.0);
    assert!(rig.shows("Waiting for the server to") && rig.shows("Escape cancels"));
    rig.picture("waiting");
    rig.key(Escape);
    assert!(rig.game.waits().is_empty() && !rig.shows("Waiting for the server") && rig.shows("First steps"));
}

#[test]
fn a_refusal_shows_in_the_middle_of_the_screen_for_a_while() {
    let mut rig = Rig::in_world();
    rig.type_line("/tell nobody");
    let refusal = rig.last_line().to_owned();
    let count = |rig: &mut Rig| rig.labels().iter().filter(|label| **label == refusal).count();
    let (at_first, place) = (count(&mut rig), rig.rect(&refusal).center());
    assert!((place.x - 640.0).abs() < 2.0 && place.y < 400.0, "{place}");
    rig.picture("refusal");
    rig.idle(8.0);
    assert_eq!(count(&mut rig), at_first - 1);
}

#[test]
fn the_icons_kept_are_bounded_however_many_go_by() {
    let (mut rig, mut next) = (Rig::in_world(), 0);
    let is_texture = |id: &DataId| rig.library.dats().contains::<acdream::dat::Texture>(*id);
    let real = (0x0600_0000..0x0600_8000).map(DataId).find(is_texture).expect("the files have a texture");
    let first = Rc::new(std::cell::Cell::new(true));
    let (is_first, before) = (first.clone(), rig.textures.count());
    rig.host = Box::new(move |desk| {
        let painter = desk.context().debug_painter();
        let unheard_of = (next..next + 300).map(|n| DataId(0x06F0_0000 + n));
        let ids: Vec<_> = if is_first.get() { vec![real] } else { unheard_of.collect() };
        ids.into_iter().for_each(|id| desk.paint_icon(&painter, egui::Rect::ZERO, id.into()));
        next += 300;
    });
    rig.await_icons();
    let with_icon = rig.textures.count();
    assert!(with_icon > before);
    first.set(false);
    (0..8).for_each(|_| rig.frame());
    assert!(rig.textures.count() < with_icon, "the icon that is out of sight was let go");
}
