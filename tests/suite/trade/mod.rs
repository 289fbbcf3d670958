//! Vendors and secure trade, against messages in the order in which ACE sends them.

mod barter;
pub mod kit;
mod vendor;
mod waits;
