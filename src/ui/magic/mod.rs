//! The spell book, the components and the spell bar, and the keys for casting.

mod bar;
mod book;
mod components;
mod details;

use super::{Desk, Icon, Window};
use crate::game::Game;
use crate::game::combat::Mode;
use crate::game::magic::{Command, Move, SpellId};
use crate::input::{Action, Gesture};

/// A spell under the pointer.
#[derive(Clone, Copy)]
struct Dragged {
    spell: SpellId,
    /// The bar that it was lifted from. `None` from the book.
    tab: Option<usize>,
}

#[derive(Default)]
pub struct Panels {
    book: book::Book,
    components: components::Components,
    bar: bar::SpellBar,
}

impl Panels {
    pub fn show(&mut self, desk: &mut Desk, game: &Game) {
        desk.window(Window::Spellbook, |ui, desk| self.book.show(ui, desk, game));
        desk.window(Window::Components, |ui, desk| self.components.show(ui, desk, game));
        if shows_bar(desk, game) {
            self.bar.show(desk, game);
        }
    }

    pub fn act(&mut self, gesture: Gesture, desk: &mut Desk, _: &Game) -> bool {
        let Gesture::Press(action) = gesture else { return false };
        desk.send(match action {
            Action::Cast => Command::CastChosen,
            Action::CastSlot(place) => Command::CastSlot(place.into()),
            Action::FirstSpell => Command::StepSpell(Move::First),
            Action::PreviousSpell => Command::StepSpell(Move::Previous),
            Action::NextSpell => Command::StepSpell(Move::Next),
            Action::LastSpell => Command::StepSpell(Move::Last),
            Action::FirstSpellTab => Command::StepTab(Move::First),
            Action::PreviousSpellTab => Command::StepTab(Move::Previous),
            Action::NextSpellTab => Command::StepTab(Move::Next),
            Action::LastSpellTab => Command::StepTab(Move::Last),
            _ => return false,
        });
        true
    }
}

/// It also shows beside the open book, so that it can be filled without a wand in hand.
pub(super) fn shows_bar(desk: &Desk, game: &Game) -> bool {
    let mode = game.combat().mode();
    mode == Mode::Magic || mode == Mode::Peace && desk.is_open(Window::Spellbook)
}

const NUMERALS: [&str; 8] = ["I", "II", "III", "IV", "V", "VI", "VII", "VIII"];

/// A spell that the files lack has the placeholder.
fn icon(game: &Game, spell: SpellId) -> Icon {
    spell.look_up(game.tables()).map(|spell| spell.icon).unwrap_or_default().into()
}
