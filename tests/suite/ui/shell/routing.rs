//! Each event has one consumer, and nothing stays held.

use std::time::Instant;

use acdream::codec::ObjectId;
use acdream::entity::Controls;
use acdream::game::Command;
use acdream::input::{Action, Button, Claims, Input, Intent, Keyboard, Keymap, Preset, Scope, Stimulus};
use acdream::protocol::*;
use egui::{Pos2, pos2, vec2};
use proptest::prelude::*;
use proptest::sample::select;
use winit::event::MouseButton::{Left, Middle, Right};
use winit::keyboard::KeyCode::{self, *};

use super::{camera, controls};
use crate::fight;
use crate::ui::{Rig, World};

const AT_REST: Controls = Controls { forward: 0, sidestep: 0, turn: 0, run: true, jump: false };

/// Few enough that they meet often.
fn buttons() -> Vec<Button> {
    let keys = [KeyW, KeyX, KeyA, KeyC, KeyS, Space, ShiftLeft, AltLeft, ControlLeft, End, Digit1, ArrowUp, F2, Escape];
    keys.map(Button::Key).into_iter().chain([Left, Right, Middle].map(Button::Mouse)).collect()
}

fn stimulus() -> impl Strategy<Value = Stimulus> {
    prop_oneof![
        6 => select(buttons()).prop_map(Stimulus::Press),
        5 => select(buttons()).prop_map(Stimulus::Release),
        1 => select(buttons()).prop_map(Stimulus::Repeat),
        2 => (0f32..50.0, 0f32..50.0).prop_map(|(x, y)| Stimulus::Moved(glam::vec2(x, y))),
        1 => Just(Stimulus::Wheel(1.0)),
        1 => Just(Stimulus::FocusLost),
    ]
}

fn claims() -> impl Strategy<Value = Claims> {
    let bound = [Scope::Anywhere, Scope::World, Scope::Weapon, Scope::Magic].map(Keyboard::Bound);
    let keyboard = select([&bound[..], &[Keyboard::Typing, Keyboard::Choosing]].concat());
    (keyboard, any::<bool>()).prop_map(|(keyboard, panels_have_pointer)| Claims { keyboard, panels_have_pointer })
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 96, failure_persistence: None, ..Default::default() })]

    #[test]
    fn random_events_have_one_consumer_and_leave_nothing_held(
        events in prop::collection::vec((stimulus(), claims()), 0..80),
        ending in prop_oneof![Just(vec![Stimulus::FocusLost]), Just(buttons().into_iter().map(Stimulus::Release).collect())],
        last_claims in claims(),
    ) {
        let (mut input, keymap, now) = (Input::default(), Keymap::default(), Instant::now());
        let (mut down, mut held, mut moving) = (Vec::new(), Vec::<Action>::new(), AT_REST);
        for (stimulus, claims) in events.into_iter().chain(ending.into_iter().map(|it| (it, last_claims))) {
            let was_free = !down.iter().any(|button| matches!(button, Button::Mouse(_)));
            let for_panels = input.handle(stimulus, claims, &keymap, now);
            let intents = input.take_intents();
            let for_play = intents.iter().any(|intent| !matches!(intent, Intent::Chose(_)));
            match stimulus {
                Stimulus::Press(button) if down.contains(&button) => {}
                Stimulus::Press(button) => {
                    down.push(button);
                    prop_assert!(!(for_panels && for_play), "{stimulus:?} had two consumers");
                    match button {
                        Button::Key(_) if claims.keyboard == Keyboard::Typing => prop_assert!(for_panels),
                        Button::Mouse(_) if claims.panels_have_pointer && was_free => prop_assert!(!for_play),
                        _ => {}
                    }
                }
                Stimulus::Wheel(_) => prop_assert_eq!((for_panels, for_play), (claims.panels_have_pointer, !claims.panels_have_pointer)),
                Stimulus::Release(button) => down.retain(|it| *it != button),
                Stimulus::FocusLost => down.clear(),
                _ => {}
            }
            for intent in intents {
                match intent {
                    Intent::Press(action) => held.push(action),
                    Intent::Release(action) => _ = held.remove(held.iter().position(|it| *it == action).expect("a press")),
                    Intent::Move(controls) => moving = controls,
                    _ => {}
                }
            }
        }
        prop_assert_eq!(moving, AT_REST);
        prop_assert!(held.iter().all(|action| *action <= Action::StepRight), "only the stop key ends a hold silently");
        prop_assert!(!input.is_looking() && input.orbit() == glam::Vec2::ZERO);
    }
}

#[test]
fn random_play_through_every_panel_and_screen_size_ends_at_rest() {
    let is_safe = |button: &Button| !matches!(button, Button::Key(KeyQ | KeyR | ShiftLeft | ShiftRight));
    let all: Vec<_> =
        Button::all().filter(is_safe).chain([Button::Mouse(Left); 30]).chain([Button::Mouse(Right); 8]).collect();
    for seed in 0..3 {
        let (mut rig, mut random, mut down) = (Rig::in_world(), fastrand::Rng::with_seed(seed), Vec::new());
        fight::face_monsters(&mut rig, CombatMode::MELEE);
        for _ in 0..300 {
            match random.u8(..40) {
                0 => rig.resize([0, 1, 640, 1280, 7680][random.usize(..5)], [0, 480, 800, 4320][random.usize(..4)]),
                1..=3 => rig.resize(1280, 800),
                4 => rig.focus(random.bool()),
                5 => fight::set_mode(
                    &mut rig,
                    [CombatMode::PEACE, CombatMode::MELEE, CombatMode::MAGIC][random.usize(..3)],
                ),
                6..=13 => rig.hover(pos2(random.f32() * 1280.0, random.f32() * 800.0)),
                14..=27 if !down.is_empty() => _ = rig.set_button(down.swap_remove(random.usize(..down.len())), false),
                _ => {
                    down.push(all[random.usize(..all.len())]);
                    rig.set_button(down[down.len() - 1], true);
                }
            }
            rig.frame();
        }
        down.into_iter().for_each(|button| _ = rig.set_button(button, false));
        assert_eq!(Controls { run: true, ..controls(&rig) }, AT_REST, "seed {seed}");
        assert_eq!(rig.shell.looking_from(), None);
    }
}

fn forward_after(rig: &mut Rig, key: KeyCode, is_down: bool) -> i8 {
    rig.set_button(Button::Key(key), is_down);
    controls(rig).forward
}

#[test]
fn the_later_of_two_opposing_keys_wins_until_it_is_released() {
    let mut rig = Rig::in_world();
    let steps = [(KeyW, true), (KeyX, true), (KeyX, false), (KeyW, false)];
    assert_eq!(steps.map(|(key, is_down)| forward_after(&mut rig, key, is_down)), [1, -1, 1, 0]);
}

#[test]
fn autorun_outlasts_turning_and_lost_focus_but_not_a_forward_key_or_stop() {
    let mut rig = Rig::in_world();
    rig.key(KeyQ);
    rig.key_down(KeyA);
    rig.focus(false);
    assert_eq!(controls(&rig), Controls { forward: 1, ..AT_REST });
    let steps = [(KeyS, true), (KeyQ, true), (KeyW, true), (KeyW, false)];
    assert_eq!(steps.map(|(key, is_down)| forward_after(&mut rig, key, is_down)), [0, 1, 1, 0]);
}

#[test]
fn typing_moves_nobody_even_before_the_next_frame() {
    let mut rig = Rig::in_world();
    rig.set_button(Button::Key(Enter), true);
    assert!(!rig.stimulate(Stimulus::Repeat(Button::Key(Enter)), egui::Event::Copy), "it would send the empty line");
    rig.set_button(Button::Key(Enter), false);
    rig.type_text("wax zc q");
    rig.type_text(" r1");
    rig.key(Enter);
    assert!(rig.take_commands().iter().all(|command| !matches!(command, Command::Hold(_))));
    assert_eq!(rig.take_actions(), [ChatAction::Talk { text: "wax zc q r1".into() }.into()]);
    rig.settle();
    assert_eq!(forward_after(&mut rig, KeyW, true), 1);
}

#[test]
fn a_line_typed_within_one_frame_is_sent_or_dropped_whole() {
    let mut rig = Rig::in_world();
    for (text, ending) in [("never mind", Escape), ("first", Enter), ("second", Enter)] {
        rig.set_button(Button::Key(Enter), true);
        rig.set_button(Button::Key(Enter), false);
        rig.stimulate(Stimulus::Press(Button::Key(KeyW)), egui::Event::Text(text.into()));
        rig.key(ending);
        rig.settle();
    }
    assert_eq!(rig.take_actions(), ["first", "second"].map(|text| ChatAction::Talk { text: text.into() }.into()));
    assert_eq!(forward_after(&mut rig, KeyW, true), 1);
}

#[test]
fn using_panels_does_not_end_a_run_or_touch_the_world() {
    let mut rig = Rig::in_world();
    rig.key_down(KeyW);
    let before = (rig.take_commands().len(), camera(&mut rig));
    rig.click("Menu: Help");
    rig.double_click("Chat commands");
    rig.right_click("First steps");
    rig.scroll("First steps", 200.0);
    rig.drag("Move Help", pos2(700.0, 200.0));
    assert_eq!((controls(&rig).forward, rig.take_commands(), camera(&mut rig)), (1, vec![], before.1));
}

#[test]
fn a_click_selects_but_a_swing_of_the_camera_or_a_run_does_not() {
    let mut rig = Rig::in_world();
    fight::face_monsters(&mut rig, CombatMode::PEACE);
    let selected = |rig: &Rig| -> Option<ObjectId> { rig.game.selection().object() };
    rig.click(World(Some(fight::WOLF)));
    assert_eq!(selected(&rig), Some(fight::WOLF));
    rig.take_commands();

    let (start, at_first): (Pos2, _) = (crate::ui::Target::find(World(Some(fight::RAT)), &mut rig), camera(&mut rig));
    rig.hover(start);
    rig.mouse(Right, true);
    rig.hover(start + vec2(40.0, 0.0));
    assert!(rig.shell.looking_from().is_some() && camera(&mut rig) != at_first);
    rig.mouse(Right, false);
    assert_eq!((rig.take_commands(), rig.shell.looking_from()), (vec![], None));

    rig.mouse(Left, true);
    rig.mouse(Right, true);
    rig.hover(start + vec2(60.0, 0.0));
    rig.mouse(Left, false);
    rig.mouse(Right, false);
    let run = Command::Hold(Controls { forward: 1, ..AT_REST });
    assert_eq!(
        rig.take_commands(),
        [run, Command::Turn(15.0), Command::Hold(AT_REST)],
        "the way that the camera looks"
    );
    assert_eq!(selected(&rig), Some(fight::WOLF));
}

#[test]
fn the_middle_button_steers_with_the_pointer_held() {
    let mut rig = Rig::in_world();
    rig.hover(pos2(640.0, 300.0));
    rig.mouse(Middle, true);
    assert_eq!(rig.shell.looking_from(), Some(glam::vec2(640.0, 300.0)));
    rig.stimulate(Stimulus::Nudged(glam::vec2(-80.0, 0.0)), egui::Event::PointerGone);
    rig.mouse(Middle, false);
    assert_eq!((rig.take_commands(), rig.shell.looking_from()), (vec![Command::Turn(-20.0)], None));
}

#[test]
fn modifiers_change_what_a_turn_key_and_the_arrows_do() {
    let mut rig = Rig::in_world();
    let mut held_with = |modifier, key| {
        [modifier, key].into_iter().for_each(|key| rig.key_down(key));
        let before = camera(&mut rig);
        rig.shell.camera(0.1);
        let outcome = (controls(&rig), camera(&mut rig) != before);
        [modifier, key].into_iter().for_each(|key| rig.key_up(key));
        outcome
    };
    assert_eq!(held_with(AltLeft, KeyA), (Controls { sidestep: -1, ..AT_REST }, false));
    assert_eq!(held_with(ShiftLeft, KeyW), (Controls { forward: 1, run: false, ..AT_REST }, false));
    assert_eq!(held_with(ControlLeft, KeyW), (Controls { forward: 1, ..AT_REST }, false));
    assert_eq!(held_with(ControlLeft, KeyC), (AT_REST, false), "it copies");
    assert_eq!(held_with(F2, ArrowUp), (AT_REST, true));
    assert_eq!(held_with(F2, KeyW), (Controls { forward: 1, ..AT_REST }, false));
}

/// With its first key, in a scene where every action has something to act on.
#[test]
fn every_action_has_an_effect() {
    for preset in [Preset::Retail, Preset::Modern] {
        let mut rig = Rig::in_world();
        fight::face_monsters(&mut rig, CombatMode::PEACE);
        rig.shell.desk.options.keys = Keymap::of(preset);
        rig.hover(pos2(640.0, 300.0));
        let idle: Vec<_> =
            Action::all().filter(|&action| action != Action::Stop && !has_effect(&mut rig, action)).collect();
        assert_eq!(idle, [Action::OrbitWithArrows], "{preset:?}");
    }
}

fn has_effect(rig: &mut Rig, action: Action) -> bool {
    let mode = match action.section().scope {
        Scope::Weapon => CombatMode::MELEE,
        Scope::Magic => CombatMode::MAGIC,
        _ => CombatMode::PEACE,
    };
    fight::set_mode(rig, mode);
    rig.command(acdream::game::selection::Command::Select(Some(fight::RAT)));
    rig.shell.desk.clear();
    rig.shell.camera(0.0).orbit(7.0, 0.0);
    rig.frame();
    let state = |rig: &mut Rig| {
        let (desk, looking) = (&rig.shell.desk, rig.shell.looking_from());
        let panels = (
            desk.options.clone(),
            desk.layout.clone(),
            desk.context().text_edit_focused(),
            desk.covers(pos2(640.0, 340.0)),
        );
        (panels, looking, rig.orders.len(), rig.shell.take_screenshot_request(), format!("{:?}", rig.shell.camera(0.1)))
    };
    let (before, chord) = (state(rig), rig.shell.desk.options.keys.keys(action)[0]);
    let modifiers = [("Ctrl+", ControlLeft), ("Alt+", AltLeft), ("Shift+", ShiftRight)];
    for (_, key) in modifiers.into_iter().filter(|(name, _)| chord.to_string().contains(name)) {
        rig.set_button(Button::Key(key), true);
    }
    rig.set_button(chord.button, true);
    rig.frame();
    rig.frame();
    let changed = state(rig) != before;
    rig.focus(false);
    rig.focus(true);
    rig.shell.desk.layout = Default::default();
    changed
}

#[test]
fn the_desktops_shortcuts_do_nothing_and_print_screen_needs_only_its_release() {
    let intents = |stimuli: &[Stimulus]| {
        let claims = Claims { keyboard: Keyboard::Bound(Scope::World), panels_have_pointer: false };
        let (mut input, keymap) = (Input::default(), Keymap::default());
        stimuli.iter().for_each(|&stimulus| _ = input.handle(stimulus, claims, &keymap, Instant::now()));
        input.take_intents()
    };
    let (press, release) = (|key| Stimulus::Press(Button::Key(key)), |key| Stimulus::Release(Button::Key(key)));
    assert_ne!(intents(&[press(KeyR)]), []);
    assert_eq!(intents(&[press(SuperLeft), press(KeyR)]), []);

    let once = intents(&[press(PrintScreen), release(PrintScreen)]);
    assert_eq!(
        (&once, &once),
        (&intents(&[release(PrintScreen)]), &intents(&[press(NumpadMultiply), release(NumpadMultiply)]))
    );
}
