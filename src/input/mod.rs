//! Turns keys and the mouse into what the player intends, and decides which events are the panels' instead.

mod action;
mod chord;
mod import;
mod keymap;
mod keys;
mod mouse;
mod stimulus;

use std::time::Instant;

use glam::Vec2;
use winit::event::MouseButton;
use winit::keyboard::KeyCode;

pub use self::action::{Action, Scope, Section};
pub use self::chord::{Button, Chord, Modifiers};
pub use self::import::{Import, ImportError};
pub use self::keymap::{Keymap, Preset};
pub use self::stimulus::Stimulus;
use self::{keys::Keys, mouse::Mouse};
use crate::codec::ObjectId;
use crate::entity::Controls;

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Intent {
    Press(Action),
    Release(Action),
    /// How the character is to move from now on.
    Move(Controls),
    /// The mouse turns the view by so many pixels. If it steers, the character turns with it.
    Look {
        pixels: Vec2,
        steers: bool,
    },
    /// In steps; positive is nearer.
    Zoom(f32),
    /// On this pixel of the world.
    Click(Vec2),
    DoubleClick(Vec2),
    RightClick(Vec2),
    /// The answer to [`Keyboard::Choosing`]; `None` if the player backed out.
    Chose(Option<Chord>),
}

/// What a panel's owner is offered: a bound key, or a click on the world with the object under it.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Gesture {
    Press(Action),
    Release(Action),
    Click(Option<ObjectId>),
    DoubleClick(ObjectId),
    RightClick(ObjectId),
}

/// What a key that goes down now is for.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Keyboard {
    Bound(Scope),
    Typing,
    /// The player is picking a key for an action.
    Choosing,
}

/// Who has first claim on new presses. A release always reaches whoever had the press.
#[derive(Debug, Clone, Copy)]
pub struct Claims {
    pub keyboard: Keyboard,
    pub panels_have_pointer: bool,
}

pub struct Input {
    keys: Keys,
    mouse: Mouse,
    /// As last announced.
    controls: Controls,
    intents: Vec<Intent>,
}

impl Default for Input {
    fn default() -> Self {
        let keys = Keys::default();
        Self { controls: keys.controls(), keys, mouse: Mouse::default(), intents: Vec::new() }
    }
}

impl Input {
    /// Returns whether the panels are to see the event. What it means for play comes from [`Input::take_intents`].
    pub fn handle(&mut self, stimulus: Stimulus, claims: Claims, keymap: &Keymap, now: Instant) -> bool {
        match stimulus {
            Stimulus::Press(Button::Mouse(button @ (MouseButton::Left | MouseButton::Right))) => {
                return self.press_to_point(button, claims);
            }
            Stimulus::Release(Button::Mouse(button @ (MouseButton::Left | MouseButton::Right))) => {
                self.intents.extend(self.mouse.release(button, now));
            }
            Stimulus::Press(button) => return self.press(button, claims, keymap),
            Stimulus::Repeat(button) => return self.repeat(button),
            // Windows tells only of this key's release.
            Stimulus::Release(key @ Button::Key(KeyCode::PrintScreen)) if self.keys.meaning(key).is_none() => {
                self.press(key, claims, keymap);
                self.release(key, claims.keyboard);
            }
            Stimulus::Release(button) => self.release(button, claims.keyboard),
            Stimulus::Moved(pixel) => {
                let before = self.mouse.pointer.replace(pixel);
                self.look(pixel - before.unwrap_or(pixel));
            }
            Stimulus::Nudged(pixels) => self.look(pixels),
            Stimulus::Wheel(steps) if !claims.panels_have_pointer => {
                self.intents.push(Intent::Zoom(steps));
                return false;
            }
            Stimulus::Wheel(_) => {}
            Stimulus::FocusLost => self.release_all(),
        }
        true
    }

    pub fn take_intents(&mut self) -> Vec<Intent> {
        let mut controls = self.keys.controls();
        if self.mouse.runs() {
            controls.forward = 1;
        }
        if std::mem::replace(&mut self.controls, controls) != controls {
            self.intents.push(Intent::Move(controls));
        }
        std::mem::take(&mut self.intents)
    }

    pub fn release_all(&mut self) {
        self.mouse.release_all();
        self.intents.extend(self.keys.release_all().map(Intent::Release));
    }

    pub fn end_auto_run(&mut self) {
        self.keys.end_auto_run();
    }

    /// In pixels.
    pub fn pointer(&self) -> Option<Vec2> {
        self.mouse.pointer
    }

    /// Whether the mouse is turning the view, so that the pointer should hide and stay where it is.
    pub fn is_looking(&self) -> bool {
        self.steers() || self.mouse.swings_camera()
    }

    /// Which way the held keys swing the camera: right and up, each -1, 0 or 1.
    pub fn orbit(&self) -> Vec2 {
        let axis = |less, more| f32::from(self.keys.axis(less, more));
        Vec2::new(axis(Action::OrbitLeft, Action::OrbitRight), axis(Action::OrbitDown, Action::OrbitUp))
    }

    fn steers(&self) -> bool {
        self.keys.holds(Action::MouseLook) || self.mouse.runs()
    }

    /// The panels see a press on the world too, since that is what closes a menu or leaves a text box.
    fn press_to_point(&mut self, button: MouseButton, claims: Claims) -> bool {
        let is_worlds = self.mouse.is_held() || self.is_looking();
        if claims.keyboard == Keyboard::Choosing {
            self.intents.push(Intent::Chose(None));
        }
        if is_worlds || !claims.panels_have_pointer {
            self.mouse.press(button);
        }
        if self.mouse.runs() {
            self.keys.end_auto_run();
        }
        !is_worlds
    }

    fn press(&mut self, button: Button, claims: Claims, keymap: &Keymap) -> bool {
        // A second press means that the release was lost.
        self.intents.extend(self.keys.release(button).map(Intent::Release));
        let chord = self.keys.chord(button);
        let (action, typed) = match (claims.keyboard, button) {
            (Keyboard::Choosing, _) => {
                if button.modifier().is_empty() {
                    self.choose(chord);
                }
                (None, false)
            }
            (_, Button::Mouse(_)) if claims.panels_have_pointer => (None, true),
            (Keyboard::Typing, Button::Key(_)) => (None, true),
            (Keyboard::Typing, Button::Mouse(_)) => (keymap.action(chord, Scope::World), false),
            // Such shortcuts are the desktop's, but for the one with which macOS copies.
            (Keyboard::Bound(_), Button::Key(key)) if self.keys.holds_system_key() => (None, key == KeyCode::KeyC),
            (Keyboard::Bound(scope), _) => {
                let action = self.keys.camera_arrow(button).or_else(|| keymap.action(chord, scope));
                (action, action.is_none() && (scope == Scope::Anywhere || chord == Chord::COPY))
            }
        };
        self.keys.press(button, action, typed);
        self.intents.extend(action.map(Intent::Press));
        typed
    }

    fn repeat(&mut self, button: Button) -> bool {
        let (action, typed) = self.keys.meaning(button).unwrap_or_default();
        if let Some(zoom @ (Action::ZoomIn | Action::ZoomOut)) = action {
            self.intents.extend([Intent::Release(zoom), Intent::Press(zoom)]);
        }
        typed
    }

    fn release(&mut self, button: Button, keyboard: Keyboard) {
        // Only now is it plain that a modifier was meant as a key of its own.
        if keyboard == Keyboard::Choosing && !button.modifier().is_empty() && self.keys.meaning(button).is_some() {
            self.choose(self.keys.chord(button));
        }
        self.intents.extend(self.keys.release(button).map(Intent::Release));
    }

    fn choose(&mut self, chord: Chord) {
        let backs_out = chord.button == Button::Key(KeyCode::Escape) && chord.modifiers.is_empty();
        let can_be_bound = Button::all().any(|button| button == chord.button);
        self.intents.push(Intent::Chose((can_be_bound && !backs_out).then_some(chord)));
    }

    fn look(&mut self, pixels: Vec2) {
        self.mouse.travel(pixels);
        if self.is_looking() {
            self.intents.push(Intent::Look { pixels, steers: self.steers() });
        }
    }
}
