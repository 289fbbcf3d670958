//! The pages for titles and for contracts.

use egui::{Align, Label, Layout, RichText, ScrollArea, Ui, vec2};

use super::order::Order;
use crate::game::Game;
use crate::game::radar::Coordinates;
use crate::game::sheet::{Command, Progress, Quest, title_name};
use crate::space::Position;
use crate::ui::{Desk, theme, widgets};

const ROW_HEIGHT: f32 = 25.0;

#[derive(Default)]
pub(super) struct Titles(Order<u32>);

impl Titles {
    pub fn show(&mut self, ui: &mut Ui, desk: &mut Desk, game: &Game) {
        let titles: Vec<_> = game.sheet().titles().collect();
        let order = self.0.of(&titles, |&title| title, |&title| title_name(game.tables(), title));
        widgets::note(ui, if titles.is_empty() { "You have no titles." } else { "Click a title to go by it." });
        widgets::rows(ui, "titles", ROW_HEIGHT, titles.len(), |ui, index| {
            let title = titles[order[index]];
            let (name, is_shown) = (title_name(game.tables(), title), game.sheet().title() == Some(title));
            if widgets::row(ui, &name, is_shown).clicked() && !is_shown {
                desk.send(Command::ShowTitle(title));
            }
            ui.add(Label::new(RichText::new(name).color(if is_shown { theme::BRASS } else { theme::TEXT })).truncate());
        });
    }
}

#[derive(Default)]
pub(super) struct Contracts {
    /// The one that is being read.
    selected: Option<u32>,
    order: Order<u32>,
}

impl Contracts {
    pub fn show(&mut self, ui: &mut Ui, desk: &mut Desk, game: &Game) {
        let quests: Vec<_> = game.figures().quests().collect();
        let order = self.order.of(&quests, |quest| quest.id, |quest| quest.name.clone());
        let first = order.first().map(|&place| &quests[place]);
        let Some(read) = quests.iter().find(|quest| Some(quest.id) == self.selected).or(first) else {
            return widgets::note(ui, "You have no contracts. Using one adds its quest here.");
        };
        let height = (0.45 * ui.available_height()).min((ROW_HEIGHT + 1.0) * quests.len() as f32 + 2.0);
        ui.allocate_ui(vec2(ui.available_width(), height), |ui| {
            widgets::rows(ui, "contracts", ROW_HEIGHT, quests.len(), |ui, index| {
                let quest = &quests[order[index]];
                if widgets::row(ui, &quest.name, quest.id == read.id).clicked() {
                    self.selected = Some(quest.id);
                }
                ui.add(Label::new(&*quest.name).truncate());
                ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                    ui.add_space(4.0);
                    ui.add(Label::new(RichText::new(quest.status()).color(theme::FAINT)).truncate());
                });
            });
        });
        ui.add_space(6.0);
        widgets::heading(ui, read.name.clone());
        ScrollArea::vertical().id_salt("terms").show(ui, |ui| terms(ui, desk, read));
    }
}

fn terms(ui: &mut Ui, desk: &mut Desk, quest: &Quest) {
    if let Some(terms) = quest.terms {
        ui.add(Label::new(&*terms.description).wrap());
        whereabouts(ui, "Starts with", &terms.start_npc, &terms.start_position);
        whereabouts(ui, "Takes place at", "", &terms.quest_position);
        whereabouts(ui, "Ends with", &terms.end_npc, &terms.end_position);
    }
    if let Some(seconds) = quest.seconds {
        let name = if quest.progress == Progress::Done { "Can be done again in" } else { "Time left" };
        widgets::fact(ui, name, widgets::duration(seconds));
    }
    ui.add_space(4.0);
    ui.with_layout(Layout::right_to_left(Align::Min), |ui| {
        if ui.button("Abandon").clicked() {
            desk.confirm(format!("Abandon the contract for {}?", quest.name), Command::AbandonContract(quest.id));
        }
    });
}

/// A contract with no such place has a cell of 0.
fn whereabouts(ui: &mut Ui, heading: &str, person: &str, place: &Position) {
    let coordinates = Coordinates::of(place).filter(|_| place.cell.0 != 0).map(|it| it.to_string());
    let parts: Vec<_> = [person].into_iter().chain(coordinates.as_deref()).filter(|it| !it.is_empty()).collect();
    if !parts.is_empty() {
        widgets::fact(ui, heading, parts.join(", "));
    }
}
