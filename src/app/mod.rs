//! The composition root: the command line, the game loop and its two hosts. It orders calls and holds no game logic.

mod cli;
mod commands;
mod dat_dir;
mod logging;
pub mod sim;

pub use cli::main;
pub use commands::decode;
