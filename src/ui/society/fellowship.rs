//! The fellowship window.

use egui::{RichText, Ui, vec2};

use super::{act_on, field, on_the_right, selected_player, switch};
use crate::codec::ObjectId;
use crate::game::sheet::Switch;
use crate::game::society::{Fellow, Fellowship, FellowshipCommand};
use crate::game::{Game, selection};
use crate::ui::{Desk, Hue, theme, widgets};

/// In points.
const ROW_HEIGHT: f32 = 30.0;
const BAR: egui::Vec2 = vec2(64.0, 17.0);

#[derive(Default)]
pub struct Panel {
    name: String,
    /// A fellow can be chosen here while too far away to select.
    chosen: Option<ObjectId>,
}

impl Panel {
    pub fn show(&mut self, ui: &mut Ui, desk: &mut Desk, game: &Game) {
        let Some(fellowship) = game.society().fellowship() else { return self.show_forming(ui, desk, game) };
        widgets::heading(ui, &fellowship.name);
        let lock = if fellowship.locked { " A quest has locked it." } else { "" };
        widgets::note(ui, fellowship.sharing() + lock);
        self.show_buttons(ui, desk, game, fellowship);
        ui.separator();
        widgets::rows(ui, "fellows", ROW_HEIGHT, fellowship.fellows.len(), |ui, index| {
            let fellow = &fellowship.fellows[index];
            if widgets::row(ui, &fellow.name, self.chosen == Some(fellow.id)).clicked() {
                self.chosen = Some(fellow.id);
                if game.entities().get(fellow.id).is_some() {
                    desk.send(selection::Command::Select(Some(fellow.id)));
                }
            }
            show_fellow(ui, desk, fellow, fellow.id == fellowship.leader);
        });
    }

    fn show_forming(&mut self, ui: &mut Ui, desk: &mut Desk, game: &Game) {
        widgets::heading(ui, "Form a fellowship");
        widgets::note(ui, "Up to nine fellows share experience, and see each other's health.");
        if let Some(name) = field(ui, &mut self.name, "Its name", "Form") {
            desk.send(FellowshipCommand::Form(name));
        }
        [Switch::ShareExperience, Switch::ShareLoot].into_iter().for_each(|it| switch(ui, desk, game, it));
        ui.add_space(10.0);
        widgets::heading(ui, "Or join one");
        widgets::note(ui, "Its leader invites you.");
        [Switch::IgnoreFellowship, Switch::AcceptFellowship].into_iter().for_each(|it| switch(ui, desk, game, it));
    }

    fn show_buttons(&self, ui: &mut Ui, desk: &mut Desk, game: &Game, fellowship: &Fellowship) {
        let leads = game.entities().player().is_some_and(|player| player.id() == fellowship.leader);
        ui.horizontal_wrapped(|ui| {
            let stranger = selected_player(game).filter(|player| !game.society().is_fellow(player.id()));
            if (leads || fellowship.open)
                && let Some(player) = act_on(ui, "Recruit", stranger)
            {
                desk.send(FellowshipCommand::Recruit(player.id()));
            }
            if ui.button("Leave").clicked() {
                desk.send(FellowshipCommand::Leave);
            }
            if leads && ui.button("Disband").clicked() {
                desk.confirm("Disband the fellowship for everybody?", FellowshipCommand::Disband);
            }
        });
        if !leads {
            return;
        }
        ui.horizontal_wrapped(|ui| {
            let other = self.chosen.filter(|&id| id != fellowship.leader && game.society().is_fellow(id));
            let commands = [other.map(FellowshipCommand::HandOver), other.map(FellowshipCommand::Dismiss)];
            for (label, command) in ["Make leader", "Dismiss"].into_iter().zip(commands) {
                let response = ui.add_enabled(other.is_some(), egui::Button::new(label));
                let clicked = response.on_disabled_hover_text("Click a fellow below first.").clicked();
                command.filter(|_| clicked).into_iter().for_each(|command| desk.send(command));
            }
            if ui.checkbox(&mut { fellowship.open }, "Anybody may recruit").clicked() {
                desk.send(FellowshipCommand::Open(!fellowship.open));
            }
        });
    }
}

fn show_fellow(ui: &mut Ui, desk: &Desk, fellow: &Fellow, is_leader: bool) {
    on_the_right(ui, |ui| {
        ui.spacing_mut().item_spacing.x = 4.0;
        for (gauge, hue) in [(fellow.mana, Hue::Blue), (fellow.stamina, Hue::Gold), (fellow.health, Hue::Red)] {
            let share = gauge.current as f32 / gauge.maximum.max(1) as f32;
            widgets::bar(ui, BAR, share, desk.hue(hue), format!("{}/{}", gauge.current, gauge.maximum));
        }
        ui.label(RichText::new(fellow.level.to_string()).color(theme::FAINT)).on_hover_text("Level");
        ui.with_layout(egui::Layout::left_to_right(egui::Align::Center), |ui| {
            let name = if is_leader {
                RichText::new(format!("▲ {}", fellow.name)).color(theme::BRASS)
            } else {
                (&fellow.name).into()
            };
            ui.add(egui::Label::new(name).truncate().selectable(false));
        });
    });
}
