//! An original world and a loopback server, so that the client plays and tests with no game files.

pub mod server;
pub mod world;
