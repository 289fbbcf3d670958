//! Each option has an effect, and survives a restart.

use std::sync::Arc;
use std::time::Duration;

use acdream::app::Shell;
use acdream::app::settings::Folder;
use acdream::audio;
use acdream::game::Command;
use acdream::game::sheet::Switch;
use acdream::input::{Action, Stimulus};
use acdream::render::Settings;
use acdream::ui::{Hue, Options};
use egui::pos2;
use strum::IntoEnumIterator;
use winit::event::MouseButton;
use winit::keyboard::KeyCode::*;

use super::keymap::chord;
use super::{camera, controls, restarted};
use crate::harness::Harness;
use crate::ui::Rig;

fn at_page(page: &str) -> Rig {
    let mut rig = Rig::in_world();
    rig.key(F11);
    rig.click(page);
    rig
}

fn saved(rig: &Rig) -> Options {
    Shell::new(Folder::at(rig.folder.path()), |_| ()).desk.options.clone()
}

/// Uses one control in a fresh folder, and starts again.
fn after(page: &str, control: &str) -> Rig {
    let mut rig = at_page(page);
    rig.click(control);
    rig.key(F11);
    assert_ne!(rig.shell.desk.options, Options::default(), "{control}");
    restarted(rig)
}

#[test]
fn each_graphics_option_reaches_the_renderer() {
    let usual = Settings::default();
    let changes = [
        ("View distance: 2.3 km", Settings { view_distance: 12, ..usual }),
        ("Smooth edges: Off", Settings { samples: 1, ..usual }),
        ("Fine ground and water: Off", Settings { fine_ground: false, ..usual }),
        ("Field of view: 80°", Settings { field_of_view: 80.0, ..usual }),
    ];
    let graphics = |control| after("Graphics", control).shell.desk.options.graphics;
    for (control, settings) in changes {
        assert_eq!(graphics(control).settings(usual), settings);
    }
    assert_eq!(graphics("Frames a second: 30").frame_interval(), Duration::from_secs(1) / 30);
    assert_eq!(graphics("Frames a second: No limit").frame_interval(), Duration::ZERO);
    assert!(graphics("Fullscreen").fullscreen && graphics("Always day").always_day);
}

#[test]
fn each_interface_option_shows() {
    let mut usual = Rig::in_world();
    assert!(usual.shows("W runs") && !usual.shows(" fps"));
    assert!(!after("Interface", "Name the main keys on arrival").shows("W runs"));
    assert!(after("Interface", "Show the frame rate and the connection").shows(" fps"));
    assert_eq!(after("Interface", "Size: 125%").shell.desk.context().pixels_per_point(), 1.25);
    for palette in ["Colours: Red-green safe", "Colours: Blue-yellow safe"] {
        assert_ne!(after("Interface", palette).shell.desk.hue(Hue::Green), usual.shell.desk.hue(Hue::Green));
    }
    at_page("Interface").picture("interface");
}

#[test]
fn each_mouse_option_changes_what_a_drag_does() {
    let drag = |mut rig: Rig, button, down: f32| {
        rig.hover(pos2(640.0, 300.0));
        rig.mouse(button, true);
        rig.stimulate(Stimulus::Nudged(glam::vec2(40.0, down)), egui::Event::PointerGone);
        (rig.take_commands(), camera(&mut rig))
    };
    let swing = |rig, down| drag(rig, MouseButton::Right, down);
    assert_eq!(swing(after("Interface", "Invert up and down"), 20.0), swing(Rig::in_world(), -20.0));
    assert_ne!(swing(Rig::in_world(), 20.0), swing(Rig::in_world(), -20.0));
    assert_eq!(swing(after("Interface", "Right-dragging turns the character too"), 0.0).0, [Command::Turn(10.0)]);

    let mut rig = at_page("Interface");
    let rail = rig.rect("Looking speed");
    rig.drag(rail.center(), rail.right_center() + egui::vec2(90.0, 0.0));
    rig.key(F11);
    assert_eq!(drag(restarted(rig), MouseButton::Middle, 0.0).0, [Command::Turn(40.0)]);
}

#[test]
fn each_sound_option_changes_its_own_setting() {
    let usual = audio::Settings::default();
    let changes = [
        ("All sound", audio::Settings { volume: 0.5, ..usual }),
        ("Effects", audio::Settings { effects: 0.5, ..usual }),
        ("Surroundings", audio::Settings { ambient: 0.5, ..usual }),
        ("Interface sounds", audio::Settings { interface: 0.5, ..usual }),
        ("Be silent while another window is in front", audio::Settings { mute_unfocused: false, ..usual }),
        ("Show captions for sounds", audio::Settings { captions: true, ..usual }),
    ];
    for (control, settings) in changes {
        assert_eq!(after("Sound", control).shell.desk.options.sound, settings);
    }
}

#[test]
fn flags_hold_for_one_run_unless_the_player_changes_that_option() {
    let folder = Arc::new(tempfile::tempdir().unwrap());
    let flags = |options: &mut Options| (options.graphics.frame_cap, options.graphics.msaa) = (Some(5), Some(true));
    let mut rig = Rig::with_shell(Harness::in_world(), folder.clone(), Shell::new(Folder::at(folder.path()), flags));
    rig.key(F11);
    rig.click("Smooth edges: Off");
    let (now, saved) = (rig.shell.desk.options.graphics, saved(&rig).graphics);
    assert_eq!(
        [(now.frame_cap, now.msaa), (saved.frame_cap, saved.msaa)],
        [(Some(5), Some(false)), (None, Some(false))]
    );
}

#[test]
fn a_key_is_changed_added_and_removed_by_pressing_it() {
    let mut rig = at_page("Keys");
    rig.click("Forward: W");
    rig.key(Escape);
    assert!(rig.shell.desk.options == Options::default() && rig.shows("Forward: W"), "it backs out, and no more");
    rig.click("Forward: W");
    rig.key(KeyE);
    assert!(rig.shows("E was taken from “Examine”"));
    rig.click("Forward: +");
    rig.chord(ControlLeft, KeyK);
    rig.click("Forward: +");
    rig.key(ShiftRight);
    rig.right_click("Forward: Up");
    assert_eq!(rig.take_commands(), []);

    let mut rig = restarted(rig);
    assert_eq!(rig.shell.desk.options.keys.keys(Action::Forward), ["E", "Ctrl+K", "ShiftRight"].map(chord));
    rig.key_down(KeyW);
    assert_eq!(controls(&rig).forward, 0);
    rig.key_down(KeyE);
    assert_eq!(controls(&rig).forward, 1);
    rig.click("Keys");
    rig.click("Undo all my changes");
    assert_eq!(saved(&rig), Options::default());
}

#[test]
fn the_modern_preset_backs_up_on_s() {
    let mut rig = after("Keys", "Preset: Modern");
    rig.key_down(KeyS);
    assert_eq!(controls(&rig).forward, -1);
}

#[test]
fn each_binding_survives_a_restart_alone() {
    let mut rig = Rig::in_world();
    for action in Action::all() {
        rig.shell.desk.options = Options::default();
        rig.shell.desk.options.keys.bind(action, chord("Alt+F13"));
        rig.frame();
        assert_eq!(saved(&rig), rig.shell.desk.options);
    }
}

#[test]
fn each_of_the_servers_options_sends_one_message() {
    let mut rig = at_page("Character");
    rig.picture("character-options");
    for switch in Switch::iter() {
        let beyond = rig.rect(switch.label()).center().y - 400.0;
        if beyond > 150.0 {
            rig.scroll(pos2(500.0, 400.0), beyond);
        }
        let was_on = rig.game.sheet().is_on(switch);
        rig.click(switch.label());
        assert_eq!((rig.game.sheet().is_on(switch), rig.take_actions().len()), (!was_on, 1), "{switch:?}");
    }
}

#[test]
fn commands_switch_the_frame_rate_and_daylight() {
    let mut rig = Rig::in_world();
    rig.type_line("/framerate");
    rig.type_line("/day");
    assert!(rig.shows(" fps") && saved(&rig).graphics.always_day);
}

#[test]
fn a_mistake_in_the_file_is_shown_and_play_goes_on_without_touching_it() {
    let (folder, text) = (Arc::new(tempfile::tempdir().unwrap()), "[mouse]\ninvert = 3\n");
    std::fs::write(folder.path().join("options.toml"), text).unwrap();
    let mut rig = Rig::in_folder(Harness::in_world(), folder.clone());
    assert!(rig.shows("options.toml, line 2") && rig.last_line().contains("options.toml, line 2"));
    rig.type_line("/framerate");
    assert!(rig.shows(" fps"));
    assert_eq!(std::fs::read_to_string(folder.path().join("options.toml")).unwrap(), text);
}
