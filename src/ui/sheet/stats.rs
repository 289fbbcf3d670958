//! The pages for attributes and for skills, where experience is spent.

use std::cmp::Reverse;

use egui::{Align, Button, Label, Layout, RichText, ScrollArea, Ui, Vec2, vec2};

use super::effects::vitae_words;
use super::vitals::next_level;
use crate::game::sheet::{Attribute, Command, Figure, Skill, Stat, Training, gender_name, heritage_name, title_name};
use crate::game::{Game, Tables};
use crate::ui::widgets::{self, number};
use crate::ui::{Desk, Hue, theme};

const ROW_HEIGHT: f32 = 25.0;
const RAISE: Vec2 = vec2(38.0, 20.0);

pub(super) fn attributes(ui: &mut Ui, desk: &mut Desk, game: &Game) {
    let (sheet, tables) = (game.sheet(), game.tables());
    let title = sheet.title().map(|title| format!(", {}", title_name(tables, title))).unwrap_or_default();
    widgets::heading(ui, format!("{}{title}", game.character().unwrap_or_default()));
    let (heritage, gender) = (heritage_name(tables, sheet.heritage()), gender_name(sheet.gender()));
    widgets::fact(ui, format!("{gender} {heritage}"), format!("Level {}", sheet.level()));
    let (share, words) = next_level(game);
    widgets::bar(ui, vec2(ui.available_width(), 17.0), share, theme::BRASS, words);
    widgets::fact(ui, "Unspent experience", number(sheet.unspent_experience()));
    ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
        ui.spacing_mut().item_spacing.y = 1.0;
        for stat in Stat::attributes_and_vitals() {
            let size = vec2(ui.available_width(), ROW_HEIGHT);
            ui.allocate_ui_with_layout(size, Layout::left_to_right(Align::Center), |ui| row(ui, desk, game, stat));
        }
        ui.separator();
        particulars(ui, game);
    });
}

fn particulars(ui: &mut Ui, game: &Game) {
    let (sheet, figures) = (game.sheet(), game.figures());
    let burden =
        format!("{} of {} ({:.0}%)", number(sheet.burden()), number(figures.capacity()), 100.0 * figures.load());
    widgets::fact(ui, "Burden", burden);
    widgets::fact(ui, "Pyreals", number(sheet.pyreals()));
    widgets::fact(ui, "Total experience", number(sheet.experience()));
    if let Some((held, most)) = sheet.luminance() {
        widgets::fact(ui, "Luminance", format!("{} of {}", number(held), number(most)));
    }
    widgets::fact(ui, "Deaths", number(sheet.deaths()));
    if let Some(recovery) = figures.recovery() {
        widgets::note(ui, vitae_words(recovery));
    }
    for (place, (words, count)) in sheet.augmentations().enumerate() {
        if place == 0 {
            ui.add_space(6.0);
            widgets::heading(ui, "Augmentations");
        }
        widgets::fact(ui, words, number(count));
    }
}

pub(super) fn skills(ui: &mut Ui, desk: &mut Desk, game: &Game) {
    enum Line {
        Heading(&'static str),
        Skill(Skill),
    }
    widgets::fact(ui, "Unspent experience", number(game.sheet().unspent_experience()));
    widgets::fact(ui, "Skill credits", number(game.sheet().skill_credits()));
    let mut skills: Vec<_> = game.figures().skills().map(|skill| (group(game, skill), skill)).collect();
    skills.sort_by_cached_key(|&((rank, _), skill)| (Reverse(rank), Stat::Skill(skill).name(game.tables())));
    let mut lines = Vec::new();
    for alike in skills.chunk_by(|a, b| a.0 == b.0) {
        let ((_, heading), _) = alike[0];
        lines.push(Line::Heading(heading));
        lines.extend(alike.iter().map(|&(_, skill)| Line::Skill(skill)));
    }
    widgets::rows(ui, "skills", ROW_HEIGHT, lines.len(), |ui, index| match lines[index] {
        Line::Heading(heading) => widgets::heading(ui, heading),
        Line::Skill(skill) => {
            skill_icon(ui, desk, game.tables(), skill);
            row(ui, desk, game, Stat::Skill(skill));
        }
    });
}

/// Its place in the list, from the bottom, and its heading.
fn group(game: &Game, skill: Skill) -> (u8, &'static str) {
    match game.sheet().training(skill) {
        Training::SPECIALISED => (3, "Specialized"),
        Training::TRAINED => (2, "Trained"),
        training if Stat::Skill(skill).formula(game.tables(), training).is_some() => (1, "Untrained"),
        _ => (0, "Unusable until trained"),
    }
}

pub(in crate::ui) fn skill_icon(ui: &mut Ui, desk: &mut Desk, tables: &Tables, skill: Skill) {
    desk.icon(ui, tables.skills.skills.get(&skill.0).map(|it| it.icon).unwrap_or_default(), 21.0);
}

fn row(ui: &mut Ui, desk: &mut Desk, game: &Game, stat: Stat) {
    ui.label(stat.name(game.tables())).on_hover_ui(|ui| explain(ui, game.tables(), stat));
    ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
        ui.add_space(3.0);
        match stat {
            Stat::Skill(skill) if game.sheet().training(skill) < Training::TRAINED => train(ui, desk, game, skill),
            _ => [10, 1].into_iter().for_each(|ranks| raise(ui, desk, game, stat, ranks)),
        }
        ui.add_space(4.0);
        let Figure { base, buffed } = game.figures().of(stat);
        if buffed == base {
            ui.label(number(base));
        } else {
            ui.label(RichText::new(number(buffed)).color(desk.hue(if buffed > base { Hue::Green } else { Hue::Red })));
            let change = format!("{base} {} {} =", if buffed > base { '+' } else { '−' }, buffed.abs_diff(base));
            ui.label(RichText::new(change).small().color(theme::FAINT));
        }
    });
}

fn raise(ui: &mut Ui, desk: &mut Desk, game: &Game, stat: Stat, ranks: u32) {
    let price = game.figures().price(stat, ranks);
    let is_affordable = price.is_some_and(|price| u64::from(price.experience) <= game.sheet().unspent_experience());
    let button = ui.add_enabled(is_affordable, Button::new(format!("+{ranks}")).min_size(RAISE));
    let button = button.accessible_name(format!("Raise {} by {ranks}", stat.name(game.tables())));
    let words = price.map_or("It can go no higher.".into(), |price| {
        format!("+{} for {} experience", price.ranks, number(price.experience))
    });
    if button.on_hover_text(&words).on_disabled_hover_text(&words).clicked() {
        desk.send(Command::Raise { stat, ranks });
    }
}

fn train(ui: &mut Ui, desk: &mut Desk, game: &Game, skill: Skill) {
    let Some(credits) = game.figures().training_cost(skill) else { return };
    let name = Stat::Skill(skill).name(game.tables());
    let button = Button::new(format!("Train ({credits})")).min_size(vec2(2.0 * RAISE.x + 6.0, RAISE.y));
    let button =
        ui.add_enabled(credits <= game.sheet().skill_credits(), button).accessible_name(format!("Train {name}"));
    if button.on_disabled_hover_text(format!("It takes {credits} skill credits.")).clicked() {
        desk.confirm(format!("Spend {credits} skill credits to train {name}?"), Command::Train(skill));
    }
}

/// What it is for, and what it comes from.
pub(in crate::ui) fn explain(ui: &mut Ui, tables: &Tables, stat: Stat) {
    ui.label(RichText::new(stat.name(tables)).color(theme::BRASS));
    if let Stat::Skill(skill) = stat
        && let Some(listed) = tables.skills.skills.get(&skill.0).filter(|it| !it.description.is_empty())
    {
        ui.add(Label::new(&*listed.description).wrap());
    }
    let Some(formula) = stat.formula(tables, Training::TRAINED).filter(|it| it.apply(|_| 1000) > 0) else { return };
    let sources = formula.attributes.iter().filter(|&&number| number != 0);
    let names: Vec<_> = sources.map(|&number| Stat::Attribute(Attribute(number)).name(tables)).collect();
    ui.weak(match (names.join(" + "), formula.divisor) {
        (sum, 1) => sum,
        (one, divisor) if names.len() == 1 => format!("{one} / {divisor}"),
        (sum, divisor) => format!("({sum}) / {divisor}"),
    });
}
