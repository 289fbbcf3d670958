//! A scrolling view of the lines that pass a filter.
//!
//! Wrapped lines differ in height, so nothing here knows the height of them all. The view hangs from the line at its
//! bottom edge and lays out upwards until it is full, and its scroll bar counts lines.

use std::collections::{BTreeSet, VecDeque};
use std::sync::Arc;

use egui::text::LayoutJob;
use egui::text_selection::LabelSelectionState;
use egui::{Color32, Galley, Rect, Response, Sense, Stroke, TextFormat, TextStyle, Ui, WidgetInfo, pos2, vec2};

use crate::game::chat::{Kept, Scrollback, Topic};
use crate::ui::theme;

/// In points.
const BAR_WIDTH: f32 = 8.0;
const SHORTEST_THUMB: f32 = 18.0;

/// The line at the bottom edge, by its place among those shown, and how many points of it are below that edge.
#[derive(Clone, Copy)]
struct Anchor {
    place: usize,
    below: f32,
}

/// How lines are to look.
pub struct Look<'a> {
    pub colour: &'a dyn Fn(Topic) -> Color32,
    /// What goes before a line that came at this server time.
    pub stamp: &'a dyn Fn(f64) -> Option<String>,
}

/// A line on screen.
pub struct Row<'a> {
    pub line: &'a Kept,
    pub response: Response,
    pub points_at_speaker: bool,
}

#[derive(Default)]
pub struct Log {
    topics: BTreeSet<Topic>,
    /// The numbers of the lines that pass the filter, of those before `next`.
    numbers: VecDeque<u64>,
    next: u64,
    /// With none, it follows the latest line.
    anchor: Option<Anchor>,
}

impl Log {
    /// Takes in what has come since the last call, and tells `on_new` of each line that passes.
    pub fn catch_up(&mut self, lines: &Scrollback, topics: &BTreeSet<Topic>, mut on_new: impl FnMut(Topic)) {
        if self.topics != *topics {
            *self = Self { topics: topics.clone(), ..Self::default() };
        }
        let kept = lines.numbers();
        let dropped = self.numbers.partition_point(|&number| number < kept.start);
        self.numbers.drain(..dropped);
        let moved = |anchor: Anchor| Anchor { place: anchor.place.saturating_sub(dropped), ..anchor };
        self.anchor = self.anchor.map(moved).filter(|_| !self.numbers.is_empty());
        for number in self.next.max(kept.start)..kept.end {
            if let Some(line) = lines.get(number).filter(|line| topics.contains(&line.topic)) {
                self.numbers.push_back(number);
                on_new(line.topic);
            }
        }
        self.next = kept.end;
    }

    pub fn follow(&mut self) {
        self.anchor = None;
    }

    /// Fills the space that is left, and calls `on_row` for each line in it.
    pub fn show(&mut self, ui: &mut Ui, lines: &Scrollback, look: &Look, mut on_row: impl FnMut(Row)) {
        let (id, whole) = ui.allocate_space(ui.available_size());
        let Some(last) = self.numbers.len().checked_sub(1) else { return };
        let (page, bar) = whole.split_left_right_at_x(whole.right() - BAR_WIDTH);
        let line_at = |place: usize| lines.get(self.numbers[place]);
        let lay_out = |place| Some(ui.painter().layout_job(job(ui, line_at(place)?, look, page.width() - 4.0)));
        let height = |place| lay_out(place).map_or(0.0, |galley| galley.size().y);

        let wheel = if ui.rect_contains_pointer(whole) { ui.input(|input| input.smooth_scroll_delta().y) } else { 0.0 };
        let grip = ui.interact(bar, id.with("bar"), Sense::CLICK | Sense::DRAG);
        let gripped = grip.interact_pointer_pos().map(|at| egui::remap_clamp(at.y, bar.y_range(), 0.0..=last as f32));
        let start = gripped.map(|place| Anchor { place: place.round() as usize, below: 0.0 }).or(self.anchor);
        let anchor = start.unwrap_or(Anchor { place: last, below: 0.0 }).scrolled(wheel, last, height);
        let gap = anchor.fill(page.height(), lay_out).1;
        let anchor = anchor.scrolled(-gap, last, height);
        let rows = anchor.fill(page.height(), lay_out).0;

        let mut clipped = ui.new_child(egui::UiBuilder::new().max_rect(page));
        clipped.shrink_clip_rect(page);
        let mut top = page.bottom() + anchor.below - rows.iter().map(|galley| galley.size().y).sum::<f32>();
        for (galley, place) in rows.iter().rev().zip(anchor.place + 1 - rows.len()..) {
            let rect = Rect::from_min_size(pos2(page.left(), top), vec2(page.width(), galley.size().y));
            let response = clipped.interact(rect, id.with(self.numbers[place]), Sense::CLICK | Sense::DRAG);
            line_at(place).into_iter().for_each(|line| on_row(show_row(&clipped, line, galley, &response)));
            top = rect.bottom();
        }
        self.anchor = Some(anchor).filter(|anchor| anchor.place < last || anchor.below > 0.0);
        if rows.len() <= last || self.anchor.is_some() {
            self.paint_bar(ui, bar, anchor.place + 1 - rows.len(), rows.len());
        }
    }

    /// Its thumb is bright while there are later lines to see.
    fn paint_bar(&self, ui: &Ui, bar: Rect, first_shown: usize, shown: usize) {
        let length = (bar.height() * shown as f32 / self.numbers.len() as f32).max(SHORTEST_THUMB).min(bar.height());
        let share = first_shown as f32 / (self.numbers.len() - shown).max(1) as f32;
        let thumb = Rect::from_min_size(bar.min + vec2(0.0, share * (bar.height() - length)), vec2(BAR_WIDTH, length));
        let colour = theme::BRASS.gamma_multiply(if self.anchor.is_some() { 1.0 } else { 0.4 });
        ui.painter().rect_filled(bar.shrink2(vec2(1.5, 0.0)), 3, Color32::from_black_alpha(90));
        ui.painter().rect_filled(thumb.shrink2(vec2(1.5, 0.0)), 3, colour);
    }

    /// Every line that passes the filter.
    pub fn text(&self, lines: &Scrollback) -> String {
        Vec::from_iter(self.numbers.iter().filter_map(|&number| Some(&*lines.get(number)?.text))).join("\n")
    }
}

impl Anchor {
    /// Towards older lines by so many points, or with a negative number towards newer ones.
    fn scrolled(self, points: f32, last: usize, height: impl Fn(usize) -> f32) -> Self {
        let (mut place, mut below) = (self.place, self.below + points);
        while below < 0.0 && place < last {
            place += 1;
            below += height(place);
        }
        while place > 0 && below >= height(place) {
            below -= height(place);
            place -= 1;
        }
        Self { place, below: below.max(0.0) }
    }

    /// The lines from this one upwards that reach into a page, and the gap above them if they run out.
    fn fill(self, page_height: f32, lay_out: impl Fn(usize) -> Option<Arc<Galley>>) -> (Vec<Arc<Galley>>, f32) {
        let mut gap = page_height + self.below;
        let rows = (0..=self.place).rev().map_while(|place| {
            let galley = (gap > 0.0).then(|| lay_out(place))??;
            gap -= galley.size().y;
            Some(galley)
        });
        (rows.collect(), gap.max(0.0))
    }
}

fn job(ui: &Ui, line: &Kept, look: &Look, width: f32) -> LayoutJob {
    let plain = TextFormat::simple(TextStyle::Body.resolve(ui.style()), (look.colour)(line.topic));
    let linked = TextFormat { underline: Stroke::new(1.0, plain.color.gamma_multiply(0.45)), ..plain.clone() };
    let speaker = line.speaker();
    let mut job = LayoutJob::default();
    job.wrap.max_width = width;
    if let Some(stamp) = (look.stamp)(line.at) {
        job.append(&stamp, 0.0, TextFormat { color: theme::FAINT, ..plain.clone() });
    }
    job.append(&line.text[..speaker.start], 0.0, plain.clone());
    job.append(&line.text[speaker.clone()], 0.0, linked);
    job.append(&line.text[speaker.end..], 0.0, plain);
    job
}

fn show_row<'a>(ui: &Ui, line: &'a Kept, galley: &Arc<Galley>, response: &Response) -> Row<'a> {
    let origin = response.rect.min;
    response.widget_info(|| WidgetInfo::labeled(egui::Role::Label, true, galley.text()));
    LabelSelectionState::label_text_selection(ui, response, origin, galley.clone(), theme::TEXT, Stroke::NONE);
    let points_at_speaker = response.hover_pos().is_some_and(|at| {
        let cursor = usize::from(galley.cursor_from_pos(at - origin).index);
        let byte = galley.text().char_indices().nth(cursor).map_or(usize::MAX, |(byte, _)| byte);
        byte.checked_sub(galley.text().len() - line.text.len()).is_some_and(|byte| line.speaker().contains(&byte))
    });
    Row { line, response: response.clone(), points_at_speaker }
}
