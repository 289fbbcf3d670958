//! The allegiance window.

use egui::{RichText, Ui};

use super::{ROW_HEIGHT, act_on, command_button, field, on_the_right, person, selected_player, switch, type_line};
use crate::game::Game;
use crate::game::sheet::Switch;
use crate::game::society::{Allegiance, Command, Member};
use crate::ui::{Desk, theme, widgets};

#[derive(Default)]
pub struct Panel {
    message: String,
}

impl Panel {
    pub fn show(&mut self, ui: &mut Ui, desk: &mut Desk, game: &Game) {
        let Some(allegiance) = game.society().allegiance() else {
            widgets::heading(ui, "No allegiance");
            widgets::note(ui, "A vassal's deeds earn experience for their patron, at no cost to the vassal.");
            offer_oath(ui, desk, game);
            return switch(ui, desk, game, Switch::IgnoreAllegiance);
        };
        widgets::heading(ui, &allegiance.name);
        let Allegiance { size, followers, member: Member { rank, .. }, .. } = allegiance;
        widgets::note(ui, format!("Your rank: {rank}. Your followers: {followers}. Members: {size}."));
        allegiance.message.iter().for_each(|message| _ = ui.label(message));
        ui.horizontal_wrapped(|ui| {
            command_button(ui, desk, "Message of the day", "/motd");
            command_button(ui, desk, "Officers", "/allegiance officer list");
            command_button(ui, desk, "More", "/allegiance help");
        });
        if let Some(text) = field(ui, &mut self.message, "A new message of the day", "Set") {
            type_line(desk, format!("/motd set {text}"));
        }
        if allegiance.patron.is_none() {
            offer_oath(ui, desk, game);
        }
        ui.separator();
        show_tree(ui, desk, allegiance);
    }
}

fn offer_oath(ui: &mut Ui, desk: &mut Desk, game: &Game) {
    if let Some(patron) = act_on(ui, "Swear to", selected_player(game)) {
        desk.send(Command::Swear(patron.id()));
    }
}

#[derive(Clone, Copy, PartialEq, strum::Display)]
enum Tie {
    Monarch,
    Patron,
    You,
    Vassal,
}

fn show_tree(ui: &mut Ui, desk: &mut Desk, allegiance: &Allegiance) {
    let Allegiance { monarch, patron, member, vassals, .. } = allegiance;
    let is_apart = patron.as_ref().is_some_and(|patron| patron.id != monarch.id);
    let above = [is_apart.then_some((Tie::Monarch, monarch)), patron.as_ref().map(|patron| (Tie::Patron, patron))];
    let line: Vec<_> = above.into_iter().flatten().chain([(Tie::You, member)]).collect();
    widgets::rows(ui, "members", ROW_HEIGHT, line.len() + vassals.len(), |ui, index| {
        let (tie, member) = line.get(index).copied().unwrap_or_else(|| (Tie::Vassal, &vassals[index - line.len()]));
        ui.add_space(8.0 * index.min(line.len()) as f32);
        person(ui, desk, &member.name, member.online);
        let role = if member.id == monarch.id { Tie::Monarch } else { tie };
        let role = member.office.iter().fold(role.to_string().to_lowercase(), |role, office| role + ", " + office);
        ui.label(RichText::new(role).small().color(theme::BRASS));
        on_the_right(ui, |ui| show_standing(ui, desk, tie, member));
    });
}

fn show_standing(ui: &mut Ui, desk: &mut Desk, tie: Tie, member: &Member) {
    let can_break = matches!(tie, Tie::Patron | Tie::Vassal);
    if ui.add_visible(can_break, egui::Button::new("Break").small()).clicked() {
        desk.send(Command::Break(member.id));
    }
    let level = member.level.map(|level| format!("level {level}, ")).unwrap_or_default();
    ui.label(RichText::new(format!("{level}rank {}", member.rank)).small().color(theme::FAINT))
        .on_hover_text(format!("Experience passed up: {}", widgets::number(member.experience_given)));
}
