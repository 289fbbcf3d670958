//! One file for each command: its options, and the calls that it makes.

pub mod dat;
pub mod decode;
pub mod export;
pub mod play;
pub mod replay;
pub mod serve;
pub mod servers;
pub mod shot;
pub mod sim;
