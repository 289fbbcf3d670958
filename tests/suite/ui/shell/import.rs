//! The original client's `.keymap` files.

use acdream::input::{Action, Import, ImportError, Scope};
use winit::keyboard::KeyCode::*;

use super::keymap::chord;
use super::{controls, restarted};
use crate::ui::Rig;

/// Invented, in the layout of the original's, with Ctrl and Alt the other way round in its masks.
const FILE: &str = r#"#Asheron's Call: Throne of Destiny Keymap File
"User Defined Keymap" [ 00000000-0000-0000-0000-000000000000 ]

Devices
[
  Keyboard [ GUID_SysKeyboard ]
  Mouse [ GUID_SysMouse ]
]

MetaKeys
[
  1 [ 0 DIK_LSHIFT ]
  2 [ 0 DIK_LMENU ]
  3 [ 0 DIK_RCONTROL ]
  5 [ 1 DIMOFS_BUTTON3 ]
]

Bindings
[
  EditControls
  [
    EscapeKey [ "" [ 0 DIK_F9 ] ]
  ]

  MovementCommands
  [
    MovementForward [ "" [ 0 DIK_E ] ]
    MovementForward [ "" [ 0 DIK_UPARROW ] ]
    MovementForward [ "" [ 3 DIJOFS_Y AxisNegative ] ]
    MovementJump [ "" [ 1 DIMOFS_BUTTON4 ] ]
    MovementRunLock [ "" [ 0 DIK_NUMPADSTAR ] 0x00000002 ]
    MovementStop [ "" [ 0 DIK_J ] 0x00000010 ]
    DoNothing [ "" [ 0 DIK_G ] ]
  ]

  ToggleChatEntry

  QuickslotCommands
  [
    UseQuickSlot_14 [ "" [ 0 DIK_GRAVE ] 0x00000005 ]
    UseQuickSlot_1 [ "" [ 0 DIK_1 ] ]
  ]

  MagicCombat
  [
    UseSpellSlot_2 [ "" [ 0 DIK_1 ] ]
    DoNothing [ "" [ 0 DIK_H ] ]
  ]

  Emotes
  [
    YMCA [ "" [ 0 DIK_Y ] ]
    BowDeep [ "" [ 0 DIK_E ] ]
  ]

  CameraAlternateControls
  [
    CameraRotateUp [ "" [ 0 DIK_UPARROW ] ]
  ]
]
"#;

#[test]
fn a_file_replaces_the_keys_that_it_speaks_of_and_leaves_the_rest() {
    let Import { keymap, skipped, .. } = Import::read(FILE).unwrap();
    let meaning = |key, now| keymap.action(chord(key), now).map_or("nothing".into(), |action| action.to_string());
    let expected = [
        ("E", "forward"),
        ("Up", "forward"),
        ("W", "nothing"),
        ("MouseForward", "jump"),
        ("Alt+NumpadMultiply", "auto_run"),
        ("Ctrl+Shift+`", "shortcut_14"),
        ("1", "shortcut_1"),
        ("G", "nothing"),
        ("Y", "nothing"),
        ("H", "crouch"),
        ("S", "stop"),
        ("F9", "skills"),
    ];
    assert_eq!(
        expected.map(|(key, _)| (key, meaning(key, Scope::World))),
        expected.map(|(key, it)| (key, it.to_owned()))
    );
    assert_eq!((meaning("1", Scope::Magic), keymap.keys(Action::Examine), skipped), ("cast_slot_2".into(), &[][..], 4));
}

#[test]
fn a_file_reads_the_same_however_it_was_saved() {
    let variants = [
        FILE.replace('\n', "\r\n"),
        format!("\u{FEFF}{FILE}"),
        FILE.to_lowercase(),
        FILE.replace("[ ", "[").replace("  ", "\t"),
    ];
    for variant in variants {
        assert_eq!(Import::read(&variant).unwrap().keymap, Import::read(FILE).unwrap().keymap);
    }
}

#[test]
fn a_broken_file_is_refused_at_its_line_and_no_part_of_one_panics() {
    assert_eq!(Import::read("version = 1").unwrap_err(), ImportError::NoBindings);
    assert_eq!(Import::read(&FILE.replace("[ 0 DIK_G ]", "")).unwrap_err(), ImportError::Line(33));
    (0..FILE.len()).step_by(23).for_each(|length| _ = Import::read(&FILE[..length]));
}

#[test]
fn every_name_in_the_table_means_something_here() {
    let table = std::fs::read_to_string(concat!(env!("CARGO_MANIFEST_DIR"), "/assets/keymap-names.txt")).unwrap();
    for (theirs, ours) in table.lines().filter(|line| !line.starts_with('#')).filter_map(|line| line.split_once(' ')) {
        let number = if ours.ends_with('_') { "1" } else { "" };
        let (action, key) =
            if theirs.starts_with("DI") { ("USE".into(), theirs) } else { (format!("{theirs}{number}"), "DIK_F13") };
        assert_eq!(Import::read(&format!("Bindings\n{action} [ \"\" [ 0 {key} ] ]")).unwrap().skipped, 0, "{theirs}");
    }
}

#[test]
fn the_options_window_imports_a_file_or_says_why_not() {
    let mut rig = Rig::in_world();
    let path = rig.folder.path().join("my own.keymap");
    rig.key(F11);
    rig.click("Keys");
    rig.click("Key map file");
    rig.paste(&format!("\"{}\"", path.display()));
    rig.click("Import");
    assert!(rig.shows("was not imported"));
    std::fs::write(path, FILE).unwrap();
    rig.click("Import");
    assert!(rig.shows("Imported, but for 4 "));
    let mut rig = restarted(rig);
    rig.key_down(KeyE);
    assert_eq!(controls(&rig).forward, 1);
}
