//! Books, letters and signs.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::{Event, Wait};
use crate::codec::ObjectId;
use crate::game::{Game, Line, News, Outcome};
use crate::protocol::{self, BookAction, BookEvent, GameEvent};

#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct Book {
    pub object: ObjectId,
    pub title: String,
    pub pages: Vec<Page>,
    pub max_pages: usize,
    /// In characters.
    pub max_page_length: usize,
}

#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct Page {
    pub author: String,
    /// `None` until the server has sent it.
    pub text: Option<String>,
    /// The player wrote it, or anyone may.
    pub writable: bool,
}

/// Pages count from 0.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Edit {
    Add,
    Write { page: usize, text: String },
    Remove { page: usize },
}

impl Page {
    fn new(page: &protocol::Page, reader: ObjectId) -> Self {
        let (author, text) = (page.author_name.to_string(), page.text.as_ref().map(ToString::to_string));
        Self { author, text, writable: page.ignores_author || page.author == reader }
    }
}

impl fmt::Display for Book {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.title)?;
        let mut pages = self.pages.iter().zip(1..);
        pages.try_for_each(|(page, number)| write!(f, "\n[Page {number}]\n{}", page.text.as_deref().unwrap_or("")))
    }
}

pub(super) fn edit(game: &mut Game, edit: Edit) -> Outcome {
    let open = game.items.book.as_ref().ok_or("Open a book first.")?;
    let book = open.object;
    // A book on a hook is not known as an object, and can be written in where it hangs.
    if game.entities.get(book).is_some() {
        game.belongings().describe_owned(book)?;
    }
    let own = |page: usize| match open.pages.get(page) {
        Some(Page { writable: true, .. }) => Ok(page as u32),
        Some(_) => Err("Only its author can change that page."),
        None => Err("The book has no such page."),
    };
    let action = match edit {
        Edit::Add if open.pages.len() >= open.max_pages => return Err("The book has room for no more pages.".into()),
        Edit::Add => BookAction::BookAddPage { book },
        Edit::Write { text, .. } if text.chars().count() > open.max_page_length.min(u16::MAX.into()) => {
            return Err(format!("A page of this book holds {} characters at most.", open.max_page_length).into());
        }
        Edit::Write { page, text } => BookAction::BookModifyPage { book, page: own(page)?, text: text.into() },
        Edit::Remove { page } => BookAction::BookDeletePage { book, page: own(page)? },
    };
    game.outbox.ask(action, Wait::Book, Some(book));
    Ok(())
}

pub(super) fn hear(game: &mut Game, news: &News) {
    match *news {
        News::Event(GameEvent::Book(event)) => follow(game, event),
        News::Removed(object) => _ = game.items.book.take_if(|book| book.object == object),
        _ => {}
    }
}

fn follow(game: &mut Game, event: &BookEvent) {
    let reader = game.player_id();
    match *event {
        BookEvent::BookDataResponse(ref sent) => {
            game.outbox.answered(Wait::Book);
            game.items.book = Some(Book {
                object: sent.object,
                title: game.entities.get(sent.object).map_or("Book", |book| book.name()).into(),
                pages: sent.pages.iter().map(|page| Page::new(page, reader)).collect(),
                max_pages: sent.max_pages as usize,
                max_page_length: sent.max_page_length as usize,
            });
            read_on(game);
        }
        BookEvent::BookPageDataResponse { book, page, ref content } => {
            let open = game.items.book.as_mut().filter(|open| open.object == book && content.text.is_some());
            if let Some(kept) = open.and_then(|open| open.pages.get_mut(page as usize)) {
                *kept = Page::new(content, reader);
                game.outbox.answered(Wait::Book);
                read_on(game);
            }
        }
        BookEvent::BookAddPageResponse { book, success, .. }
        | BookEvent::BookModifyPageResponse { book, success, .. }
        | BookEvent::BookDeletePageResponse { book, success, .. } => match game.outbox.answered(Wait::Book) {
            // ACE says that any writing has worked, so only the book itself can tell.
            Some(_) if success && game.items.book.is_some() => {
                game.outbox.ask(BookAction::BookData { book }, Wait::Book, Some(book));
            }
            Some(_) if !success => game.outbox.show(Line::refusal("The server would not change that page.")),
            _ => {}
        },
    }
}

/// Asks for the next page that came without its text, or else announces the book.
fn read_on(game: &mut Game) {
    let Some(open) = &game.items.book else { return };
    let book = open.object;
    match open.pages.iter().position(|page| page.text.is_none()) {
        Some(page) => game.outbox.ask(BookAction::BookPageData { book, page: page as u32 }, Wait::Book, Some(book)),
        None => game.outbox.emit(Event::Book(open.clone())),
    }
}
