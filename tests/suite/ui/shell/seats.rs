//! Each character has a layout and panels of their own.

use acdream::app::Seat;
use acdream::game::Command;
use egui::{Rect, pos2, vec2};
use winit::keyboard::KeyCode::*;

use super::{camera, controls, restarted};
use crate::harness::Harness;
use crate::ui::Rig;

/// Turns to `other`, which becomes the game that was left.
fn switch(rig: &mut Rig, other: &mut Harness, id: u64) {
    let seat = Seat { id, server: format!("server {id}"), library: other.library.clone() };
    for command in rig.shell.watch(Some(seat), Some(&rig.harness.game)) {
        rig.harness.command(command);
    }
    std::mem::swap(&mut rig.harness, other);
    rig.settle();
}

fn help_bar(rig: &mut Rig) -> Rect {
    rig.rect("Move Help")
}

#[test]
fn switching_character_releases_keys_and_carries_nothing_over() {
    let (mut rig, mut other) = (Rig::in_world(), Harness::in_world());
    let at_first = camera(&mut rig);
    rig.key(NumpadSubtract);
    rig.key(F1);
    rig.key_down(KeyW);
    rig.key(Enter);
    rig.type_text("a secret");
    rig.shell.desk.confirm("Sure?", Command::LogOut);

    switch(&mut rig, &mut other, 1);
    assert_eq!(other.game.entities().controls().forward, 0);
    assert!(!rig.shows("First steps") && !rig.shows("Sure?") && camera(&mut rig) == at_first);
    rig.sent.clear();
    rig.key(Enter);
    rig.key(Enter);
    rig.key_up(KeyW);
    assert_eq!((rig.take_actions(), controls(&rig).forward), (vec![], 0));

    switch(&mut rig, &mut other, 0);
    assert!(rig.shows("First steps") && camera(&mut rig) != at_first);
}

#[test]
fn a_layout_and_a_panels_preferences_come_back_for_the_same_character_only() {
    let mut rig = Rig::in_world();
    rig.key(F1);
    let (before, menu) = (help_bar(&mut rig), rig.rect("Menu: Inventory"));
    rig.drag("Move Help", before.center() + vec2(100.0, 50.0));
    let grip = rig.rect("Resize Help").center();
    rig.drag(grip, grip + vec2(40.0, -30.0));
    rig.drag(menu.left_center() - vec2(6.5, 0.0), menu.left_center() - vec2(6.5, 20.0));
    rig.shell.desk.remember("test", &["a", "b"]);
    rig.frame();

    let mut rig = restarted(rig);
    assert_eq!(
        help_bar(&mut rig),
        Rect::from_min_size(before.min + vec2(100.0, 50.0), before.size() + vec2(40.0, 0.0))
    );
    assert!((rig.rect("Menu: Inventory").top() - menu.top() + 20.0).abs() < 1.0);
    assert_eq!(rig.shell.desk.recall::<Vec<String>>("test").unwrap(), ["a", "b"]);

    switch(&mut rig, &mut Harness::in_world(), 1);
    rig.key(F1);
    assert_eq!((help_bar(&mut rig), rig.shell.desk.recall::<Vec<String>>("test")), (before, None));
}

#[test]
fn an_admin_keeps_the_layout_of_the_first_session_once_the_name_has_its_plus() {
    let mut rig = Rig::in_world();
    rig.shell.desk.remember("test", &7);
    rig.frame();
    let mut later = Harness::greeted(Some("Alpha"), false, &["+Alpha"]);
    later.hear_first_login();
    assert_eq!((rig.game.character(), later.game.character()), (Some("Alpha"), Some("+Alpha")));
    assert_eq!(Rig::in_folder(later, rig.folder).shell.desk.recall("test"), Some(7));
}

#[test]
fn preferences_that_a_panel_cannot_read_are_reported_and_kept() {
    let mut rig = Rig::in_world();
    rig.shell.desk.remember("test", &"words");
    assert_eq!(rig.shell.desk.recall::<u32>("test"), None);
    rig.shell.desk.remember("test", &7);
    rig.frame();
    assert!(rig.last_line().contains("[panels.test]"));
    assert_eq!(restarted(rig).shell.desk.recall::<String>("test").unwrap(), "words");
}

#[test]
fn layouts_are_saved_loaded_and_locked_by_command() {
    let mut rig = Rig::in_world();
    rig.key(F1);
    rig.drag("Move Help", pos2(700.0, 200.0));
    let saved = help_bar(&mut rig);
    rig.type_line("/saveui ../Raid Night");
    rig.drag("Move Help", pos2(500.0, 250.0));
    assert_ne!(help_bar(&mut rig), saved);
    rig.type_line("/loadui other");
    rig.settle();
    assert!(rig.last_line().starts_with("No layout has that name"));
    rig.type_line("/loadui ../raid night");
    assert_eq!(help_bar(&mut rig), saved);
    std::fs::write(rig.folder.path().join("layouts/bad.toml"), "locked = 3").unwrap();
    rig.type_line("/loadui bad");
    assert_eq!(help_bar(&mut rig), saved);

    rig.type_line("/lockui");
    rig.drag("Move Help", pos2(500.0, 250.0));
    assert!(help_bar(&mut rig) == saved && !rig.shows("Resize Help"));
}

#[test]
fn a_window_cannot_be_lost_off_the_screen() {
    let mut rig = Rig::in_world();
    rig.key(F1);
    rig.drag("Move Help", pos2(1279.0, 799.0));
    for (width, height) in [(1280, 800), (800, 600), (320, 240)] {
        rig.resize(width, height);
        let screen = rig.shell.desk.context().content_rect();
        assert!(screen.expand(0.5).contains_rect(rig.rect("Close Help").union(rig.rect("Resize Help"))), "{width}");
    }
}
