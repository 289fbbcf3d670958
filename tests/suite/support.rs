//! What tests of several modules share.

use std::path::{Path, PathBuf};
use std::process::Command;

/// A path under `tests/data`.
pub fn data(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/data").join(path)
}

/// A path in other projects' published test data, which is never copied into this one.
pub fn external(path: &str) -> PathBuf {
    let root = std::env::var_os("ACDREAM_TEST_EXTERNAL").expect("ACDREAM_TEST_EXTERNAL names the external test data");
    Path::new(&root).join(path)
}

/// The built program, unaffected by the caller's own `ACDREAM_*` variables.
pub fn acdream() -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_acdream"));
    for (name, _) in std::env::vars_os().filter(|(name, _)| name.to_string_lossy().starts_with("ACDREAM_")) {
        command.env_remove(name);
    }
    let settings = Path::new(env!("CARGO_TARGET_TMPDIR")).join(format!("config-{}", fastrand::u64(..)));
    command.env("ACDREAM_CONFIG_DIR", settings);
    // A window must not play through the speakers of whoever runs the tests.
    command.env("PULSE_SERVER", "unix:/nonexistent");
    command
}
