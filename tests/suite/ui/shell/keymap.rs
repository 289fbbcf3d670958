//! Presets, and the player's changes to them.

use acdream::input::{Action, Button, Chord, Keymap, Modifiers, Preset, Scope};
use proptest::prelude::*;
use proptest::sample::select;

pub fn chord(text: &str) -> Chord {
    text.parse().unwrap()
}

fn own_scope(action: Action) -> Scope {
    Some(action.section().scope).filter(|&scope| scope != Scope::Anywhere).unwrap_or(Scope::World)
}

fn every_key_does_what_it_is_bound_to(keymap: &Keymap) {
    for action in Action::all() {
        for &key in keymap.keys(action) {
            assert_eq!(keymap.action(key, own_scope(action)), Some(action), "{key} in {:?}", keymap.preset);
        }
    }
}

#[test]
fn each_preset_binds_every_action_off_the_keypad_and_runs_on_w() {
    for keymap in [Preset::Retail, Preset::Modern].map(Keymap::of) {
        every_key_does_what_it_is_bound_to(&keymap);
        assert_eq!(keymap.action(chord("W"), Scope::World), Some(Action::Forward));
        for action in Action::all() {
            assert!(keymap.keys(action).iter().any(|key| !key.to_string().contains("Numpad")), "{action}");
        }
    }
}

#[test]
fn the_keys_of_the_first_release_still_work() {
    let released = "W forward Up forward X backward Down backward A turn_left Left turn_left D turn_right Right turn_right \
        Z step_left C step_right ShiftLeft walk Q auto_run S stop Space jump R use Enter open_chat Tab open_chat \
        Numpad4 orbit_left Numpad6 orbit_right Numpad8 orbit_up Numpad2 orbit_down NumpadSubtract zoom_in \
        NumpadAdd zoom_out Numpad0 reset_camera NumpadDecimal first_person Numpad5 look_down NumpadEnter overhead \
        NumpadMultiply screenshot PrintScreen screenshot MouseMiddle mouse_look";
    for pair in released.split_whitespace().collect::<Vec<_>>().chunks(2) {
        assert_eq!(Keymap::default().action(chord(pair[0]), Scope::World).unwrap().to_string(), pair[1]);
    }
}

#[test]
fn a_stance_borrows_keys_and_the_lobby_has_only_the_general_ones() {
    let meanings = |key| {
        [Scope::Anywhere, Scope::World, Scope::Weapon, Scope::Magic]
            .map(|now| Keymap::default().action(chord(key), now))
    };
    let shortcut = Some(Action::Shortcut(0));
    assert_eq!(meanings("End"), [None, None, Some(Action::AttackMiddle), Some(Action::Cast)]);
    assert_eq!(meanings("1"), [None, shortcut, shortcut, Some(Action::CastSlot(0))]);
    assert_eq!(meanings("Ctrl+1"), [None, shortcut, shortcut, shortcut]);
    assert_eq!(meanings("F11"), [Some(Action::Options); 4]);
    assert_eq!(meanings("Alt+F4"), [None; 4]);
}

#[test]
fn a_key_that_the_player_chose_beats_the_presets() {
    let keymap: Keymap = toml::from_str("[changes]\n' Forward' = [' ctrl + KEYK', 'space']").unwrap();
    assert_eq!(keymap.keys(Action::Forward), [chord("Ctrl+K"), chord("Space")]);
    assert_eq!(keymap.action(chord("Space"), Scope::World), Some(Action::Forward));
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 24, failure_persistence: None, ..Default::default() })]

    #[test]
    fn any_changes_round_trip_and_never_leave_one_key_with_two_jobs(
        preset in select(vec![Preset::Retail, Preset::Modern]),
        changes in prop::collection::vec((select(Action::all().collect::<Vec<_>>()), select(Button::all().collect::<Vec<_>>()), 0u8..16), 0..40),
    ) {
        let mut keymap = Keymap::of(preset);
        for (action, button, modifiers) in changes {
            let key = Chord { modifiers: Modifiers::from_bits(modifiers).unwrap_or_default(), button };
            keymap.bind(action, key);
            prop_assert!(keymap.keys(action).contains(&key));
        }
        every_key_does_what_it_is_bound_to(&keymap);
        prop_assert_eq!(toml::from_str::<Keymap>(&toml::to_string(&keymap).unwrap()).unwrap(), keymap);
    }
}
