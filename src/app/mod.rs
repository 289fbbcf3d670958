//! The composition root: the command line, the game loop and its two hosts. It orders calls and holds no game logic.
//!
//! [`Client`] is the loop's body, wiring one game to the network and the load pool. `window` and `terminal` each turn
//! that loop, and `commands` holds what each word of the command line does.

mod cli;
mod client;
mod commands;
mod dat_dir;
mod interrupt;
mod logging;
pub mod settings;
mod shell;
pub mod sim;
mod terminal;
mod window;

pub use cli::main;
pub use client::{Client, Plan, Wake};
pub use commands::decode;
pub use shell::{Order, Seat, Shell, Watched};
