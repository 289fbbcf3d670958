//! Which keys do what: a preset, and the player's changes to it.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use serde::{Deserialize, Serialize};

use super::{Action, Chord, Modifiers, Scope};

type Bindings = BTreeMap<Action, Vec<Chord>>;

#[derive(Deserialize)]
struct Presets {
    retail: Bindings,
    /// Only where it differs.
    modern: Bindings,
}

static PRESETS: LazyLock<Presets> =
    LazyLock::new(|| toml::from_str(include_str!("../../assets/keys.toml")).expect("the presets are well formed"));

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Preset {
    #[default]
    Retail,
    Modern,
}

impl Preset {
    fn keys(self, action: Action) -> &'static [Chord] {
        let own = PRESETS.modern.get(&action).filter(|_| self == Self::Modern);
        own.or(PRESETS.retail.get(&action)).map_or(&[], Vec::as_slice)
    }
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Keymap {
    pub preset: Preset,
    /// Each takes the place of all the preset's keys for its action.
    changes: Bindings,
}

impl Keymap {
    pub fn of(preset: Preset) -> Self {
        Self { preset, changes: Bindings::new() }
    }

    pub fn keys(&self, action: Action) -> &[Chord] {
        self.changes.get(&action).map_or(self.preset.keys(action), Vec::as_slice)
    }

    /// Gives an action one more key. Returns the action that had to give it up.
    pub fn bind(&mut self, action: Action, chord: Chord) -> Option<Action> {
        let loser = self.free(chord, action.section().scope).filter(|&loser| loser != action);
        self.set(action, [self.keys(action), &[chord]].concat());
        loser
    }

    pub fn unbind(&mut self, action: Action, chord: Chord) {
        self.set(action, self.keys(action).iter().copied().filter(|&key| key != chord).collect());
    }

    /// Takes a key from whatever would vie for it with an action of this scope.
    pub(super) fn free(&mut self, chord: Chord, scope: Scope) -> Option<Action> {
        let vies = |action: &Action| action.section().scope.stance() == scope.stance();
        let holders: Vec<_> = Action::all().filter(vies).filter(|&action| self.keys(action).contains(&chord)).collect();
        holders.iter().for_each(|&holder| self.unbind(holder, chord));
        holders.first().copied()
    }

    pub(super) fn set(&mut self, action: Action, keys: Vec<Chord>) {
        if keys == self.preset.keys(action) {
            self.changes.remove(&action);
        } else {
            self.changes.insert(action, keys);
        }
    }

    /// What a press means. Of the bindings that fit, the one that names most of the held modifiers wins; then a stance's
    /// own; then one that the player chose.
    pub fn action(&self, pressed: Chord, now: Scope) -> Option<Action> {
        let bindings = Action::all().flat_map(|action| self.keys(action).iter().map(move |&chord| (action, chord)));
        let fitting =
            bindings.filter(|&(action, chord)| action.section().scope.applies_in(now) && fits(action, chord, pressed));
        let rank = |&(action, chord): &(Action, Chord)| {
            let is_stances = action.section().scope.stance().is_some();
            (chord.modifiers.bits().count_ones(), is_stances, self.changes.contains_key(&action))
        };
        fitting.max_by_key(rank).map(|(action, _)| action)
    }
}

/// Shift is held to walk, so it never gets in the way. Nor does any modifier get in the way of moving.
fn fits(action: Action, bound: Chord, pressed: Chord) -> bool {
    let spare = if action.is_movement() && pressed != Chord::COPY { Modifiers::all() } else { Modifiers::SHIFT };
    bound.button == pressed.button
        && pressed.modifiers.contains(bound.modifiers)
        && spare.contains(pressed.modifiers - bound.modifiers)
}
