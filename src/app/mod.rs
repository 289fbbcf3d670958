//! The composition root: the command line, the game loop and its two hosts. It orders calls and holds no game logic.
//!
//! [`Client`] is the loop's body, wiring one game to the network and the load pool. A `party` is several of them, kept
//! connected. `window` and `terminal` each turn that loop, and `commands` holds what each word of the command line does.

mod cli;
mod client;
mod commands;
mod console;
mod crash;
mod dat_dir;
mod interrupt;
mod journal;
mod launcher;
mod logging;
mod party;
mod recovery;
mod replay;
mod servers;
pub mod settings;
mod shell;
pub mod sim;
mod start;
mod terminal;
mod window;

pub use cli::main;
pub use client::{Client, Plan, Records, Wake};
pub use commands::decode;
pub use replay::Replay;
pub use shell::{Order, Seat, Shell, Watched};
pub use start::StartScreen;
