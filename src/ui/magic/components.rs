//! The components that are carried, and how many of each are wanted.

use egui::{Align, DragValue, Label, Layout, RichText, Ui, vec2};

use crate::game::Game;
use crate::game::magic::{self, Command, MOST_WANTED, Stock};
use crate::ui::{Desk, Hue, theme, widgets};

const ROW_HEIGHT: f32 = 28.0;
const ICON_SIDE: f32 = 24.0;
const COLUMN: egui::Vec2 = vec2(64.0, 20.0);

#[derive(Default)]
pub(super) struct Components {
    search: String,
    /// Also those that are neither carried nor wanted.
    all: bool,
    /// The class and amount while a number is being dragged. The server is told only where it ends.
    dragging: Option<(u32, u32)>,
}

impl Components {
    pub fn show(&mut self, ui: &mut Ui, desk: &mut Desk, game: &Game) {
        widgets::search(ui, &mut self.search);
        widgets::note(ui, "At a vendor, /fillcomps buys up to the amounts that you want.");
        ui.horizontal(|ui| {
            ui.checkbox(&mut self.all, "Show every component");
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                for heading in ["Wanted", "Carried"] {
                    ui.add_sized(COLUMN, Label::new(RichText::new(heading).color(theme::FAINT)));
                }
            });
        });
        let (search, mut stock) = (self.search.trim().to_lowercase(), magic::stock(game));
        let all = self.all || !search.is_empty();
        stock.retain(
            |it| if search.is_empty() { all || it.is_kept() } else { it.name.to_lowercase().contains(&search) },
        );
        if stock.is_empty() {
            widgets::note(ui, if all { "There is no such component." } else { "You carry no components." });
        }
        widgets::rows(ui, "components", ROW_HEIGHT, stock.len(), |ui, index| self.row(ui, desk, &stock[index]));
    }

    fn row(&mut self, ui: &mut Ui, desk: &mut Desk, stock: &Stock) {
        desk.icon(ui, stock.icon, ICON_SIDE);
        ui.label(stock.name);
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            let class = stock.class;
            let mut amount = self.dragging.take_if(|(dragged, _)| *dragged == class).map_or(stock.wanted, |it| it.1);
            let field = DragValue::new(&mut amount).range(0..=MOST_WANTED).clamp_existing_to_range(false);
            let field = ui.add_sized(COLUMN, field.update_while_editing(false));
            ui.ctx().accesskit_node_builder(field.id, |node| node.set_label(format!("{} wanted", stock.name)));
            if field.dragged() {
                self.dragging = Some((class, amount));
            } else if amount != stock.wanted {
                desk.send(Command::Want { class, amount });
            }
            let colour = if stock.carried < stock.wanted { desk.hue(Hue::Orange) } else { theme::TEXT };
            ui.add_sized(COLUMN, Label::new(RichText::new(widgets::number(stock.carried)).color(colour)));
        });
    }
}
