//! The open spell bar, a page at a time, under its eight tabs.

use egui::{Align, Button, Label, Layout, Response, RichText, Role, Ui, WidgetInfo, vec2};

use super::{Dragged, details, icon};
use crate::game::Game;
use crate::game::magic::{self, Command, SpellId, TABS};
use crate::input::Action;
use crate::ui::combat::{BAR_WIDTH, key_button, mode_button};
use crate::ui::{Desk, Hud, Slot, theme, widgets};

/// As many as there are keys for, so the first page is what the keys cast.
const PAGE: usize = 9;
const WAND_MARK: &str = "\u{F0D0}";
const TAB_WIDTH: f32 = 26.0;

#[derive(Default)]
pub(super) struct SpellBar {
    page: usize,
    /// The tab and the marked spell at the last frame. The page follows when they change.
    followed: (usize, Option<SpellId>),
}

impl SpellBar {
    pub fn show(&mut self, desk: &mut Desk, game: &Game) {
        let bars = game.magic().bars();
        if std::mem::replace(&mut self.followed, (bars.tab(), bars.chosen())) != self.followed {
            self.page = bars.open().iter().position(|&spell| Some(spell) == bars.chosen()).unwrap_or(0) / PAGE;
        }
        desk.hud(Hud::Combat, |ui, desk| {
            ui.set_width(BAR_WIDTH);
            ui.spacing_mut().item_spacing.x = 2.0;
            ui.horizontal(|ui| tabs(ui, desk, game));
            ui.horizontal(|ui| self.slots(ui, desk, game));
            ui.horizontal(|ui| ui.with_layout(Layout::right_to_left(Align::Center), |ui| self.foot(ui, desk, game)));
        });
        if let Some((dragged, _)) = desk.dropped_on_world::<Dragged>()
            && let Dragged { spell, tab: Some(tab) } = *dragged
        {
            desk.send(Command::RemoveFromBar { spell, tab });
        }
    }

    fn slots(&self, ui: &mut Ui, desk: &mut Desk, game: &Game) {
        let bars = game.magic().bars();
        if let Some((_, spell)) = magic::wand_spell(game) {
            let slot = spell_slot(ui, desk, game, spell, Some(WAND_MARK), bars.chosen().is_none());
            choose_or_cast(&slot, desk, None);
        }
        for place in (self.page * PAGE..).take(PAGE) {
            let key = (place < PAGE).then(|| desk.key_for(Action::CastSlot(place as u8))).flatten();
            let slot = match bars.open().get(place) {
                Some(&spell) => {
                    let slot = spell_slot(ui, desk, game, spell, key.as_deref(), bars.chosen() == Some(spell));
                    widgets::drag(&slot, Dragged { spell, tab: Some(bars.tab()) });
                    choose_or_cast(&slot, desk, Some(place));
                    slot
                }
                None => {
                    let name = format!("Empty spell slot {}", place + 1);
                    desk.slot(ui, Slot { name: &name, key: key.as_deref(), ..Slot::default() })
                }
            };
            take_drop(&slot, desk, bars.tab(), place);
        }
    }

    fn foot(&mut self, ui: &mut Ui, desk: &mut Desk, game: &Game) {
        let bars = game.magic().bars();
        if key_button(ui, desk, Button::new("Cast").small(), Action::Cast).clicked() {
            desk.send(Command::CastChosen);
        }
        // A full last page is followed by an empty one, to drop on.
        let pages = bars.open().len() / PAGE + 1;
        self.page %= pages;
        if pages > 1 && ui.small_button(format!("Page {} of {pages}", self.page + 1)).clicked() {
            self.page = (self.page + 1) % pages;
        }
        let name = |spell| magic::name(game.tables(), spell);
        let text = match (game.magic().casting(), bars.chosen().or(magic::wand_spell(game).map(|(_, spell)| spell))) {
            (Some(spell), _) => RichText::new(format!("Casting {}…", name(spell))).color(theme::BRASS),
            (None, Some(spell)) => RichText::new(format!("Ready: {}", name(spell))),
            (None, None) => RichText::new("Drag spells here from the spell book.").color(theme::FAINT),
        };
        ui.with_layout(Layout::left_to_right(Align::Center), |ui| ui.add(Label::new(text).truncate()));
    }
}

fn tabs(ui: &mut Ui, desk: &mut Desk, game: &Game) {
    for tab in 0..TABS {
        let button = Button::new((tab + 1).to_string()).small().min_size(vec2(TAB_WIDTH, 0.0));
        let response = ui.add(button.selected(tab == game.magic().bars().tab()));
        response.widget_info(|| WidgetInfo::labeled(Role::Button, true, format!("Spell bar {}", tab + 1)));
        if response.clicked() {
            desk.send(Command::OpenTab(tab));
        }
        take_drop(&response, desk, tab, usize::MAX);
    }
    ui.with_layout(Layout::right_to_left(Align::Center), |ui| mode_button(ui, desk, game));
}

fn spell_slot(
    ui: &mut Ui,
    desk: &mut Desk,
    game: &Game,
    spell: SpellId,
    key: Option<&str>,
    selected: bool,
) -> Response {
    let name = magic::name(game.tables(), spell);
    let slot = Slot { icon: Some(icon(game, spell)), name: &name, key, selected, ..Slot::default() };
    desk.slot(ui, slot).on_hover_ui(|ui| details::show(ui, desk, game, spell))
}

fn choose_or_cast(slot: &Response, desk: &mut Desk, place: Option<usize>) {
    if slot.clicked() {
        desk.send(Command::Choose(place));
    }
    if slot.double_clicked() {
        desk.send(Command::CastChosen);
    }
}

/// A spell that is dropped on another bar's tab is copied there.
fn take_drop(target: &Response, desk: &mut Desk, tab: usize, place: usize) {
    if let Some(dragged) = widgets::dropped::<Dragged>(target) {
        desk.send(Command::AddToBar { spell: dragged.spell, tab, place });
    }
}
