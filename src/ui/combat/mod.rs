//! The target and the attack bar, and the keys for selecting and fighting.

mod attack_bar;
mod target;

use egui::Ui;

use super::Desk;
use crate::game::combat::{self, Height, Mode};
use crate::game::selection::{self, Group, Step};
use crate::game::{Command, Game};
use crate::input::{Action, Gesture};

#[derive(Default)]
pub struct Panels {
    attack_bar: attack_bar::AttackBar,
    /// Of several attack keys that are down, the last one pressed strikes the blow.
    held: Option<Height>,
}

impl Panels {
    pub fn show(&mut self, desk: &mut Desk, game: &Game) {
        target::show(desk, game);
        self.attack_bar.show(desk, game);
    }

    pub fn act(&mut self, gesture: Gesture, desk: &mut Desk, game: &Game) -> bool {
        let command = match gesture {
            Gesture::Click(object) => Some(selection::Command::Select(object).into()),
            Gesture::Press(action) => {
                self.held = height_of(action).or(self.held);
                command_of(action, game)
            }
            Gesture::Release(action) => {
                self.held.take_if(|held| height_of(action) == Some(*held)).map(|_| combat::Command::Release.into())
            }
            _ => None,
        };
        command.map(|command| desk.send(command)).is_some()
    }
}

const ATTACKS: [(Height, Action, &str); 3] = [
    (Height::Low, Action::AttackLow, "Low"),
    (Height::Middle, Action::AttackMiddle, "Middle"),
    (Height::High, Action::AttackHigh, "High"),
];

fn height_of(action: Action) -> Option<Height> {
    ATTACKS.iter().find(|attack| attack.1 == action).map(|attack| attack.0)
}

fn command_of(action: Action, game: &Game) -> Option<Command> {
    let cycle = |group, step| selection::Command::Cycle { group, step }.into();
    Some(match action {
        Action::ToggleCombat => combat::Command::Toggle.into(),
        Action::LowerPower => combat::Command::StepPower(-1).into(),
        Action::RaisePower => combat::Command::StepPower(1).into(),
        Action::SelectSelf => selection::Command::Select(Some(game.entities().player()?.id())).into(),
        Action::PreviousSelection => selection::Command::Previous.into(),
        Action::LastAttacker => selection::Command::LastAttacker.into(),
        Action::NearestMonster => cycle(Group::Monster, Step::Nearest),
        Action::PreviousMonster => cycle(Group::Monster, Step::Previous),
        Action::NextMonster => cycle(Group::Monster, Step::Next),
        Action::NearestPlayer => cycle(Group::Player, Step::Nearest),
        Action::PreviousPlayer => cycle(Group::Player, Step::Previous),
        Action::NextPlayer => cycle(Group::Player, Step::Next),
        Action::NearestItem => cycle(Group::Item, Step::Nearest),
        Action::PreviousItem => cycle(Group::Item, Step::Previous),
        Action::NextItem => cycle(Group::Item, Step::Next),
        Action::NearestBlip => cycle(Group::Blip, Step::Nearest),
        Action::PreviousBlip => cycle(Group::Blip, Step::Previous),
        Action::NextBlip => cycle(Group::Blip, Step::Next),
        Action::PreviousFellow => cycle(Group::Fellow, Step::Previous),
        Action::NextFellow => cycle(Group::Fellow, Step::Next),
        _ => combat::Command::Press(height_of(action)?).into(),
    })
}

/// The width of the attack bar and of the spell bar, which take turns in one place.
pub(super) const BAR_WIDTH: f32 = 380.0;

/// A button that does what a key does, and names the key when the pointer rests on it.
pub(super) fn key_button(ui: &mut Ui, desk: &Desk, button: egui::Button, action: Action) -> egui::Response {
    ui.add(button).on_hover_ui(|ui| {
        ui.label(desk.key_for(action).map_or("It has no key.".into(), |key| format!("Key: {key}")));
    })
}

/// Into combat, or out of it.
pub(super) fn mode_button(ui: &mut Ui, desk: &mut Desk, game: &Game) {
    let label = if game.combat().mode() == Mode::Peace { "Combat" } else { "Peace" };
    if key_button(ui, desk, egui::Button::new(label).small(), Action::ToggleCombat).clicked() {
        desk.send(combat::Command::Toggle);
    }
}
