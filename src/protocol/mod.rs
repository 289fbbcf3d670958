//! The game's messages, each declared once for both reading and writing.
//!
//! [`ServerMessage`] and [`ClientMessage`] are what a connection carries. They sort messages by subject, and each
//! subject's file holds its tables: one row for each message, with its opcode, name and fields.

mod allegiance;
mod appraisal;
mod book;
mod chat;
mod chat_line;
mod chess;
mod combat;
mod creation;
mod declare;
mod description;
mod envelope;
mod fellowship;
mod field;
mod house;
mod item;
mod login;
mod magic;
mod message;
mod movement;
mod object;
mod options;
mod patch;
mod player;
mod property;
mod report;
mod room;
mod social;
mod stats;
mod trade;
mod typed_text;
mod weenie;

pub use field::{List, Table};
pub use {
    allegiance::*, appraisal::*, book::*, chat::*, chat_line::*, chess::*, combat::*, creation::*, description::*,
    envelope::*, fellowship::*, house::*, item::*, login::*, magic::*, message::*, movement::*, object::*, options::*,
    patch::*, player::*, property::*, report::*, room::*, social::*, stats::*, trade::*, weenie::*,
};

#[cfg(test)]
mod tests;
