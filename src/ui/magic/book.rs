//! The spell book: search, filters, the list, and the picked spell.

use egui::{Align, Button, Label, Layout, PointerButton, RichText, ScrollArea, Ui, vec2};
use strum::IntoEnumIterator;

use super::{Dragged, NUMERALS, details, icon};
use crate::game::Game;
use crate::game::magic::{self, Command, Filters, School, SpellId};
use crate::render::Memo;
use crate::ui::{Desk, theme, widgets};

const ROW_HEIGHT: f32 = 28.0;
const ICON_SIDE: f32 = 24.0;
/// What the picked spell takes from the bottom of the list, with its buttons, and without.
const FOOT_HEIGHT: f32 = 172.0;
const DETAILS_HEIGHT: f32 = 132.0;

#[derive(Default)]
pub(super) struct Book {
    search: String,
    picked: Option<SpellId>,
    /// For an edition of the book, its filters and the search.
    listed: Memo<(u32, Filters, String), Vec<SpellId>>,
}

impl Book {
    pub fn show(&mut self, ui: &mut Ui, desk: &mut Desk, game: &Game) {
        if game.magic().known() == 0 {
            widgets::note(ui, "You know no spells yet. Read a scroll to learn one.");
            return;
        }
        widgets::search(ui, &mut self.search);
        filters(ui, desk, game);
        let request = (game.magic().edition(), game.magic().filters(), self.search.clone());
        let listed = self.listed.get(request, |(_, filters, search)| magic::listed(game, *filters, search));
        let picked = self.picked.filter(|&spell| game.magic().knows(spell));
        let foot = if picked.is_some() { FOOT_HEIGHT } else { ROW_HEIGHT };
        let list = vec2(ui.available_width(), (ui.available_height() - foot).max(ROW_HEIGHT));
        ui.allocate_ui(list, |ui| {
            widgets::rows(ui, "spells", ROW_HEIGHT, listed.len(), |ui, index| {
                row(ui, desk, game, listed[index], &mut self.picked)
            });
        });
        match picked {
            Some(spell) => describe(ui, desk, game, spell),
            None => {
                let (listed, known) =
                    (widgets::number(listed.len() as u64), widgets::number(game.magic().known() as u64));
                widgets::note(ui, format!("{listed} of {known} spells. Drag one to the bar, or double-click it."));
            }
        }
    }
}

fn row(ui: &mut Ui, desk: &mut Desk, game: &Game, spell: SpellId, picked: &mut Option<SpellId>) {
    let name = magic::name(game.tables(), spell);
    let row = widgets::row(ui, &name, *picked == Some(spell));
    desk.icon(ui, icon(game, spell), ICON_SIDE);
    ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
        ui.add_space(6.0);
        let rank = spell.look_up(game.tables()).map(details::rank).unwrap_or_default();
        ui.label(RichText::new(rank).color(theme::FAINT));
        ui.with_layout(Layout::left_to_right(Align::Center), |ui| ui.add(Label::new(&*name).truncate()));
    });
    widgets::drag(&row, Dragged { spell, tab: None });
    if row.dragged_by(PointerButton::Primary) {
        desk.paint_at_pointer(icon(game, spell));
    }
    if row.clicked() {
        *picked = Some(spell);
    }
    if row.double_clicked() {
        desk.send(add_to_open_bar(game, spell));
    }
}

fn add_to_open_bar(game: &Game, spell: SpellId) -> Command {
    Command::AddToBar { spell, tab: game.magic().bars().tab(), place: usize::MAX }
}

fn filters(ui: &mut Ui, desk: &mut Desk, game: &Game) {
    let current = game.magic().filters();
    let mut toggle = |ui: &mut Ui, label: String, filter| {
        if ui.add(Button::new(label).small().selected(current.contains(filter))).clicked() {
            desk.send(Command::SetFilters(current.toggled(filter)));
        }
    };
    ui.horizontal_wrapped(|ui| {
        School::iter().for_each(|school| toggle(ui, school.to_string(), Filters::school(school)));
    });
    ui.horizontal_wrapped(|ui| {
        ui.label(RichText::new("Level").color(theme::FAINT));
        (1..).zip(NUMERALS).for_each(|(level, numeral)| toggle(ui, numeral.into(), Filters::level(level)));
    });
}

fn describe(ui: &mut Ui, desk: &mut Desk, game: &Game, spell: SpellId) {
    ui.separator();
    let text = ScrollArea::vertical().id_salt("spell").max_height(DETAILS_HEIGHT).auto_shrink(false);
    text.show(ui, |ui| details::show(ui, desk, game, spell));
    ui.horizontal(|ui| {
        let offers = [
            ("Cast it", Command::Cast(spell)),
            ("Add to bar", add_to_open_bar(game, spell)),
            ("Forget", Command::Forget(spell)),
        ];
        for (label, command) in offers {
            if ui.button(label).clicked() {
                desk.send(command);
            }
        }
    });
}
