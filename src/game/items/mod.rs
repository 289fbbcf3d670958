//! What the character carries, wears and uses, and the questions that come of it.
//!
//! A thing's description is its entity's. Where it is, is the ledger's: a description's own `container` and `wielder`
//! are read once, when it is created. Both change only when the server says so.

mod appraisal;
mod belongings;
mod examining;
mod ledger;
mod moving;
mod naming;
mod plan;
mod queries;
mod question;
mod reading;
mod salvage;
mod shortcuts;
mod tracking;
mod using;
mod verbs;
mod wearing;
pub mod words;

use serde::{Deserialize, Serialize};

pub use appraisal::{Change, Entry, Inscription, Report, Section};
pub use belongings::{Belongings, amount, is_pack, stacking_room};
pub use examining::LONGEST_INSCRIPTION;
pub use ledger::Place;
pub use moving::Destination;
pub use naming::{title, title_of};
pub use question::Question;
pub use reading::{Book, Edit, Page};
pub use salvage::check_salvage;
pub use shortcuts::SHORTCUTS;
pub use using::is_magical;
pub use wearing::{MAIN_HAND, possible_slots};
pub(super) use {
    belongings::is_note, naming::pick_by_name, queries::QUERIES, question::ask_first, using::send_use, verbs::VERBS,
    verbs::counted,
};

use self::moving::Job;
use super::{Game, News, Outcome, Terms};
use crate::codec::ObjectId;
pub use crate::protocol::{ItemType, ObjectFlags, Slots, WeenieDescription};

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Command {
    /// Picks it up, equips it, starts to aim it or has the server use it, whichever suits.
    Use(ObjectId),
    UseSelected,
    UseSelectedOrNearest,
    UseOn {
        object: ObjectId,
        target: ObjectId,
    },
    /// With no question first, even if it destroys the target.
    UseOnUnasked {
        object: ObjectId,
        target: ObjectId,
    },
    /// With no amount, the whole stack.
    Move {
        object: ObjectId,
        amount: Option<u32>,
        to: Destination,
    },
    PickUpSelected,
    LootAll,
    Examine(ObjectId),
    ExamineSelected,
    /// No text rubs the inscription out.
    Inscribe {
        object: ObjectId,
        text: String,
    },
    GaugeMana(ObjectId),
    /// The one that is open.
    EditBook(Edit),
    Salvage(Vec<ObjectId>),
    Close(Shown),
    /// To the first question.
    Answer(bool),
    /// From 0. The second row starts at 9.
    Shortcut(usize),
    SetShortcut {
        index: usize,
        object: Option<ObjectId>,
    },
    /// Of the selection, in the first free place.
    MakeShortcut,
}

/// What stays up until it is closed.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Shown {
    Container,
    Appraisal,
    Book,
    Salvage,
    /// The choice of a target to use something on.
    Aim,
}

#[derive(Debug, Clone, PartialEq, Serialize)]
#[serde(tag = "event", rename_all = "snake_case")]
pub enum Event {
    ItemMoved {
        object: ObjectId,
        place: Place,
    },
    /// The player no longer has it.
    ItemGone {
        object: ObjectId,
    },
    MoveRefused {
        object: ObjectId,
    },
    ContainerOpened {
        container: ObjectId,
    },
    ContainerClosed {
        container: ObjectId,
    },
    Appraisal(Box<Report>),
    /// From 0 to 1, if it holds mana at all.
    ItemMana {
        object: ObjectId,
        mana: Option<f32>,
    },
    /// It was opened, or has changed.
    Book(Book),
    Salvaged {
        material: String,
        units: u32,
        workmanship: f64,
    },
    Question {
        kind: &'static str,
        text: String,
    },
    /// It was answered or withdrawn, and no other is waiting.
    QuestionOver,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, strum::EnumIter)]
pub enum Wait {
    Use,
    Move,
    Appraise,
    Mana,
    Book,
    Salvage,
}

impl Wait {
    pub(super) fn terms(self) -> Terms {
        match self {
            // ACE gives up a walk to an object after 15 s.
            Self::Use => Terms { awaited: "finish using it", seconds: 20 },
            Self::Move => Terms { awaited: "move the item", seconds: 20 },
            Self::Appraise => Terms { awaited: "appraise it", seconds: 10 },
            Self::Mana => Terms { awaited: "measure its mana", seconds: 10 },
            Self::Book => Terms { awaited: "send the book", seconds: 10 },
            Self::Salvage => Terms { awaited: "salvage it", seconds: 10 },
        }
    }
}

#[derive(Default)]
pub struct Items {
    ledger: ledger::Ledger,
    luggage: Option<tracking::Luggage>,
    strays: tracking::Strays,
    opened: Option<ObjectId>,
    moves: moving::Moves,
    aiming: Option<ObjectId>,
    examining: examining::Examining,
    book: Option<Book>,
    /// The tool that the player has taken up.
    salvaging: Option<ObjectId>,
    questions: question::Questions,
    shortcuts: shortcuts::Shortcuts,
}

impl Items {
    /// The thing whose target the player is to choose next.
    pub fn aiming(&self) -> Option<ObjectId> {
        self.aiming
    }

    pub fn report(&self) -> Option<&Report> {
        self.examining.report.as_deref()
    }

    pub fn book(&self) -> Option<&Book> {
        self.book.as_ref()
    }

    pub fn is_salvaging(&self) -> bool {
        self.salvaging.is_some()
    }

    pub fn question(&self) -> Option<&Question> {
        self.questions.first()
    }
}

pub(super) fn obey(game: &mut Game, command: Command) -> Outcome {
    let selected = game.selected().map(|object| object.id()).ok_or("Select something first.");
    match command {
        Command::Use(object) => using::use_object(game, object),
        Command::UseSelected | Command::UseSelectedOrNearest => match (selected, game.items.aiming) {
            (Ok(target), Some(object)) if target != object => using::use_on(game, object, target),
            (Ok(object), _) => using::use_object(game, object),
            _ if command == Command::UseSelected => Ok(()),
            _ => using::use_named(game, ""),
        },
        Command::UseOn { object, target } => using::use_on(game, object, target),
        Command::UseOnUnasked { object, target } => using::use_on_now(game, object, target),
        Command::Move { object, amount, to } => moving::request(game, [Job { object, amount, to }]),
        Command::PickUpSelected => {
            moving::request(game, [Job { object: selected?, amount: None, to: Destination::Packs }])
        }
        Command::LootAll => moving::loot_all(game),
        Command::Examine(object) => examining::examine(game, object),
        Command::ExamineSelected => examining::examine(game, selected?),
        Command::Inscribe { object, text } => examining::inscribe(game, object, &text),
        Command::GaugeMana(object) => examining::gauge_mana(game, object),
        Command::EditBook(edit) => reading::edit(game, edit),
        Command::Salvage(objects) => salvage::salvage(game, objects),
        Command::Close(shown) => {
            close(game, shown);
            Ok(())
        }
        Command::Answer(accepted) => question::answer(game, accepted),
        Command::Shortcut(index) => shortcuts::press(game, index),
        Command::SetShortcut { index, object } => shortcuts::set(game, index, object),
        Command::MakeShortcut => shortcuts::add(game, selected?),
    }
}

fn close(game: &mut Game, shown: Shown) {
    match shown {
        Shown::Container => tracking::close(game),
        Shown::Appraisal => game.items.examining.report = None,
        Shown::Aim => game.items.aiming = None,
        Shown::Book => game.items.book = None,
        Shown::Salvage => game.items.salvaging = None,
    }
}

pub(super) fn hear(game: &mut Game, news: &News) {
    // A move takes its answer first, while the thing that moved is still known.
    moving::hear(game, news);
    tracking::hear(game, news);
    using::hear(game, news);
    examining::hear(game, news);
    reading::hear(game, news);
    salvage::hear(game, news);
    shortcuts::hear(game, news);
    question::hear(game, news);
}
