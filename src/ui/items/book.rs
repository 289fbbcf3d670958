//! A book, open at one page.

use egui::{Align, Button, Label, Layout, RichText, ScrollArea, TextEdit, Ui};

use crate::codec::ObjectId;
use crate::game::Game;
use crate::game::items::{Book, Command, Edit, Shown};
use crate::ui::{Desk, Window, widgets};

#[derive(Default)]
pub struct Reader {
    book: Option<ObjectId>,
    page: usize,
    draft: Option<Draft>,
    /// The page that the player is being asked about. It goes with the book, so a Yes cannot tear another.
    tearing: Option<usize>,
}

/// It stays until the page changes, so that nothing is lost if the server says no.
struct Draft {
    original: String,
    text: String,
}

impl Reader {
    pub fn show(&mut self, desk: &mut Desk, game: &Game) {
        let book = game.items().book();
        if self.book != book.map(|book| book.object) {
            *self = Self { book: book.map(|book| book.object), ..Self::default() };
        }
        let Some(book) = book else { return };
        let closed = desk.dialog(Window::Book, &book.title, |ui, desk| {
            // A page that is being added is turned to before it is there.
            let page = self.page.min(book.pages.len().saturating_sub(1));
            self.turning(ui, book, page);
            self.tools(ui, desk, book, page);
            ui.separator();
            ScrollArea::vertical().id_salt(page).auto_shrink(false).show(ui, |ui| self.leaf(ui, book, page));
        });
        if let Some(page) = self.tearing
            && let Some(is_sure) = desk.question(&format!("Tear out page {}?", page + 1))
        {
            self.tearing = None;
            if is_sure {
                desk.send(Command::EditBook(Edit::Remove { page }));
            }
        }
        if closed {
            desk.send(Command::Close(Shown::Book));
        }
    }

    fn turning(&mut self, ui: &mut Ui, book: &Book, page: usize) {
        let (count, free) = (book.pages.len(), self.draft.is_none());
        ui.horizontal(|ui| {
            if ui.add_enabled(free && page > 0, Button::new("Previous")).clicked() {
                self.page = page - 1;
            }
            if ui.add_enabled(free && page + 1 < count, Button::new("Next")).clicked() {
                self.page = page + 1;
            }
            ui.label(if count == 0 { "No pages".into() } else { format!("Page {} of {count}", page + 1) });
            if let Some(author) = book.pages.get(page).map(|it| &it.author).filter(|author| !author.is_empty()) {
                ui.with_layout(Layout::right_to_left(Align::Center), |ui| widgets::note(ui, format!("by {author}")));
            }
        });
    }

    fn tools(&mut self, ui: &mut Ui, desk: &mut Desk, book: &Book, page: usize) {
        let own = book.pages.get(page).filter(|it| it.writable).and_then(|it| it.text.as_ref());
        self.draft.take_if(|draft| own != Some(&draft.original));
        ui.horizontal(|ui| {
            if let Some(draft) = &self.draft {
                if ui.add_enabled_ui(draft.text != draft.original, |ui| widgets::primary(ui, "Save")).inner.clicked() {
                    desk.send(Command::EditBook(Edit::Write { page, text: draft.text.clone() }));
                }
                self.draft.take_if(|_| ui.button("Discard").clicked());
                return;
            }
            if let Some(text) = own {
                if ui.button("Write").clicked() {
                    self.draft = Some(Draft { original: text.clone(), text: text.clone() });
                }
                if ui.button("Tear out").clicked() {
                    self.tearing = Some(page);
                }
            }
            if book.pages.len() < book.max_pages && ui.button("Add a page").clicked() {
                desk.send(Command::EditBook(Edit::Add));
                self.page = book.pages.len();
            }
        });
    }

    fn leaf(&mut self, ui: &mut Ui, book: &Book, page: usize) {
        match (&mut self.draft, book.pages.get(page).and_then(|it| it.text.as_ref())) {
            (Some(draft), _) => {
                let editor = TextEdit::multiline(&mut draft.text).hint_text("Write here").desired_rows(16);
                ui.add(editor.char_limit(book.max_page_length).desired_width(f32::INFINITY));
            }
            (None, Some(text)) => _ = ui.add(Label::new(RichText::new(text).size(15.5)).wrap()),
            (None, None) => {}
        }
    }
}
