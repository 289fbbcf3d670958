//! The spell book, the spell bars, components, and casting.

mod bars;
mod book;
mod casting;
mod components;
mod formula;
mod typed;

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

pub use bars::{Bars, Move, TABS};
pub use book::{Filters, School, SpellId, level, listed, name};
pub use casting::{Ending, wand_spell};
pub use components::{Ingredient, MOST_WANTED, Shortfall, Stock, ingredients, shortfall, stock};
pub use formula::{Formula, for_account, with_focus};
pub(super) use typed::{QUERIES, VERBS};

use super::chat::Topic;
use super::{Game, Line, News, Outcome, Terms, items};
use crate::protocol::{GameEvent, MagicAction, MagicEvent, PlayerDescription, PlayerEvent};

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Command {
    /// At the selection, if it needs a target.
    Cast(SpellId),
    /// The spell that is built into the wielded caster.
    CastWand,
    /// The spell that is marked on the open bar, or the wand's if none is.
    CastChosen,
    /// Counted from 0, on the open bar.
    CastSlot(usize),
    /// Marks a place on the open bar. `None` marks the wand's spell.
    Choose(Option<usize>),
    StepSpell(Move),
    OpenTab(usize),
    StepTab(Move),
    /// A spell that is on that bar already moves. A place beyond the end is the end.
    AddToBar {
        spell: SpellId,
        tab: usize,
        place: usize,
    },
    RemoveFromBar {
        spell: SpellId,
        tab: usize,
    },
    SetFilters(Filters),
    /// It asks first.
    Forget(SpellId),
    ForgetNow(SpellId),
    /// How many of a component `/fillcomps` buys up to.
    Want {
        class: u32,
        amount: u32,
    },
}

#[derive(Debug, Clone, PartialEq, Serialize)]
#[serde(tag = "event", rename_all = "snake_case")]
pub enum Event {
    SpellLearnt { spell: SpellId, name: String },
    SpellForgotten { spell: SpellId, name: String },
    CastEnded { spell: SpellId, ending: Ending },
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, strum::EnumIter)]
pub enum Wait {
    Cast,
    Forget,
}

impl Wait {
    pub(super) fn terms(self) -> Terms {
        match self {
            Self::Cast => Terms { awaited: "finish the spell", seconds: 20 },
            Self::Forget => Terms { awaited: "erase the spell", seconds: 10 },
        }
    }
}

#[derive(Default)]
pub struct Magic {
    book: BTreeSet<SpellId>,
    /// Counts the changes to the book.
    edition: u32,
    filters: Filters,
    bars: Bars,
    /// By the component's class.
    wanted: BTreeMap<u32, u32>,
    cast: Option<casting::Cast>,
}

impl Magic {
    pub fn knows(&self, spell: SpellId) -> bool {
        self.book.contains(&spell)
    }

    pub fn known(&self) -> usize {
        self.book.len()
    }

    /// While it stays the same, so do the spells in the book.
    pub fn edition(&self) -> u32 {
        self.edition
    }

    pub fn filters(&self) -> Filters {
        self.filters
    }

    pub fn bars(&self) -> &Bars {
        &self.bars
    }

    pub fn casting(&self) -> Option<SpellId> {
        self.cast.map(|cast| cast.spell)
    }

    fn describe(&mut self, PlayerDescription { spells, options, .. }: &PlayerDescription) {
        self.book = spells.iter().flat_map(|spells| spells.iter()).map(|&(id, _)| SpellId(id)).collect();
        self.edition = self.edition.wrapping_add(1);
        // A new character can come with none set, which would hide its whole book.
        self.filters = options.spell_filters.filter(|&bits| bits != 0).map_or(Filters::ALL, Filters);
        self.bars = Bars::new(&options.spell_bars);
        self.wanted = options.wanted_components.iter().flat_map(|wanted| wanted.iter()).copied().collect();
    }

    fn check_known(&self, spell: SpellId) -> Outcome {
        if self.knows(spell) { Ok(()) } else { Err("You do not know that spell.".into()) }
    }
}

/// The server keeps the bars, the filters and the wanted amounts, and confirms no change to them.
pub(super) fn obey(game: &mut Game, command: Command) -> Outcome {
    let Game { magic, outbox, .. } = game;
    match command {
        Command::Cast(spell) => casting::cast(game, spell, None)?,
        Command::CastWand => casting::cast_wand(game, None)?,
        Command::CastChosen => casting::cast_chosen(game)?,
        Command::CastSlot(place) => {
            let spell = magic.bars.open().get(place).copied().ok_or("That place on the spell bar is empty.")?;
            magic.bars.choose(Some(place));
            casting::cast(game, spell, None)?;
        }
        Command::Choose(place) => magic.bars.choose(place),
        Command::StepSpell(step) => magic.bars.step_spell(step),
        Command::OpenTab(tab) => magic.bars.open_tab(tab)?,
        Command::StepTab(step) => magic.bars.step_tab(step),
        Command::AddToBar { spell, tab, place } => {
            magic.check_known(spell)?;
            magic.bars.add(spell, tab, place, outbox)?;
        }
        Command::RemoveFromBar { spell, tab } => magic.bars.remove(spell, tab, outbox),
        Command::SetFilters(filters) => {
            magic.filters = filters;
            outbox.act(MagicAction::SpellbookFilter { filters: filters.0 });
        }
        Command::Forget(spell) => {
            magic.check_known(spell)?;
            let question = format!("Erase {} from your spell book for good?", name(&game.tables, spell));
            items::ask_first(game, question, Command::ForgetNow(spell));
        }
        Command::ForgetNow(spell) => {
            magic.check_known(spell)?;
            outbox.ask(MagicAction::RemoveSpell { spell: spell.0 }, Wait::Forget, None);
        }
        Command::Want { class, amount } => components::want(game, class, amount)?,
    }
    Ok(())
}

pub(super) fn hear(game: &mut Game, news: &News) {
    match news {
        News::Event(GameEvent::Player(PlayerEvent::PlayerDescription(description))) => game.magic.describe(description),
        News::Event(GameEvent::Magic(MagicEvent::MagicUpdateSpell { spell })) => learn(game, SpellId(spell.id.into())),
        News::Event(GameEvent::Magic(MagicEvent::MagicRemoveSpell { spell })) => forget(game, SpellId(spell.id.into())),
        _ => casting::hear(game, news),
    }
}

/// The server says so in words itself.
fn learn(Game { magic, tables, outbox, .. }: &mut Game, spell: SpellId) {
    if magic.book.insert(spell) {
        magic.edition = magic.edition.wrapping_add(1);
        outbox.emit(Event::SpellLearnt { spell, name: name(tables, spell).into() });
    }
}

fn forget(Game { magic, tables, outbox, .. }: &mut Game, spell: SpellId) {
    outbox.answered(Wait::Forget);
    if magic.book.remove(&spell) {
        magic.edition = magic.edition.wrapping_add(1);
        // The server would leave it on the bars.
        (0..TABS).for_each(|tab| magic.bars.remove(spell, tab, outbox));
        let name = name(tables, spell).into_owned();
        outbox.show(Line::about(Topic::Magic, format_args!("You forget {name}.")));
        outbox.emit(Event::SpellForgotten { spell, name });
    }
}
