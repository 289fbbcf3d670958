//! One spell, described: in the book, and when the pointer rests on the bar.

use egui::{RichText, Ui, vec2};

use crate::dat::Spell;
use crate::game::Game;
use crate::game::magic::{self, School, SpellId};
use crate::ui::{Desk, Hue, theme, widgets};

pub(super) fn show(ui: &mut Ui, desk: &mut Desk, game: &Game, id: SpellId) {
    ui.label(RichText::new(magic::name(game.tables(), id)).font(theme::title(15.0)).color(theme::BRASS));
    let Some(spell) = id.look_up(game.tables()) else {
        widgets::note(ui, "Your game files do not describe this spell. It can still be cast.");
        return;
    };
    widgets::note(ui, figures(spell));
    ui.label(&spell.description);
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().interact_size.y = 0.0;
        ui.spacing_mut().item_spacing = vec2(12.0, 0.0);
        for ingredient in magic::ingredients(game, id) {
            let count = if ingredient.needed > 1 { format!(" x{}", ingredient.needed) } else { String::new() };
            let (remark, colour) =
                if ingredient.is_missing() { (" (missing)", desk.hue(Hue::Red)) } else { ("", theme::FAINT) };
            let text = RichText::new(format!("{}{count}{remark}", ingredient.name)).small().color(colour);
            ui.add(egui::Label::new(text).extend());
        }
    });
}

/// Such as "War IV".
pub(super) fn rank(spell: &Spell) -> String {
    let level = magic::level(spell).map(|level| super::NUMERALS[level as usize - 1].to_owned());
    School::of(spell).map(|school| school.to_string()).into_iter().chain(level).collect::<Vec<_>>().join(" ")
}

fn figures(spell: &Spell) -> String {
    let lasts =
        spell.enchantment.filter(|it| it.seconds > 0.0).map(|it| format!("lasts {}", widgets::duration(it.seconds)));
    let always = [rank(spell), format!("{} mana", spell.mana), format!("difficulty {}", spell.power)];
    always.into_iter().filter(|part| !part.is_empty()).chain(lasts).collect::<Vec<_>>().join(", ")
}
