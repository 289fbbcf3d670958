//! Diagnostic switches. Each client owns its own copy, so parallel tests cannot disturb each other.

use std::time::Duration;

/// Which families of probe line are on.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Probes {
    pub cell: bool,
    pub remote_teleport: bool,
    pub vis: bool,
    pub resolve: bool,
    pub net: bool,
    pub stream: bool,
    pub frame: bool,
    /// Physics keeps each sweep for the host, which writes them to the file that `ACDREAM_CAPTURE_RESOLVE` names.
    pub capture_resolve: bool,
}

impl Probes {
    /// Reads the `ACDREAM_PROBE_*` variables; `1` turns one on.
    pub fn from_env() -> Self {
        let on = |name| std::env::var(format!("ACDREAM_PROBE_{name}")).is_ok_and(|value| value.trim() == "1");
        Self {
            cell: on("CELL"),
            remote_teleport: on("REMOTE_TELEPORT"),
            vis: on("VIS"),
            resolve: on("RESOLVE"),
            net: on("NET"),
            stream: on("STREAM"),
            frame: on("FRAME"),
            capture_resolve: false,
        }
    }
}

/// The CPU time that this thread has used, which leaves out its waits and the turns of other threads.
#[cfg(target_os = "linux")]
pub fn thread_time() -> Duration {
    rustix::time::clock_gettime(rustix::time::ClockId::ThreadCPUTime).try_into().unwrap_or_default()
}

/// Elsewhere the wall clock stands in for it.
#[cfg(not(target_os = "linux"))]
pub fn thread_time() -> Duration {
    static START: std::sync::LazyLock<std::time::Instant> = std::sync::LazyLock::new(std::time::Instant::now);
    START.elapsed()
}

/// The `tracing` target of probe lines, which the application prints bare.
pub const TARGET: &str = "probe";

/// `probe!(probes.cell, "[cell-transit] ...")` logs one line if the switch is on, and else costs one branch.
#[macro_export]
macro_rules! probe {
    ($switch:expr, $($line:tt)+) => {
        if $switch {
            tracing::info!(target: $crate::probe::TARGET, $($line)+);
        }
    };
}
