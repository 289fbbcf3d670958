//! What is heard, judged by the mixed samples.

mod booth;
#[cfg(target_os = "linux")]
mod device;
mod land;
mod objects;
mod sandbox;
mod waves;
