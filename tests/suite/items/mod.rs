//! Carrying, wearing and using things, against messages in the order in which ACE sends them.

pub mod appraisal;
pub mod kit;
mod moving;
mod tracking;
mod using;
mod waits;
