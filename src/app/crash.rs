//! What is left behind when the program has a fault of its own.

use std::backtrace::Backtrace;
use std::fs::File;
use std::io::{self, Write};
use std::path::PathBuf;

use super::console::harmless;
use super::settings::Folder;

/// A panic then leaves a report. It has no arguments or variables in it, since those may hold a password.
pub fn report_panics(folder: Folder) {
    std::panic::set_hook(Box::new(move |panic| {
        let (os, arch, version) = (std::env::consts::OS, std::env::consts::ARCH, env!("CARGO_PKG_VERSION"));
        let summary = format!("acdream {version} on {os} {arch} {}", harmless(&without_quotes(&panic.to_string())));
        let report = new_report(&folder, ".txt").and_then(|(mut file, path)| {
            writeln!(file, "{summary}\n\n{}", Backtrace::force_capture())?;
            Ok(format!("Please send {} with a bug report.", path.display()))
        });
        _ = writeln!(io::stderr(), "{summary}\n{}", report.unwrap_or_else(|error| format!("No report: {error}")));
    }));
    // Without a handler a panic in a load ends the process at once, and nobody is logged out.
    _ = rayon::ThreadPoolBuilder::new().panic_handler(drop).build_global();
}

/// A new file in the folder of reports, named for the time.
pub fn new_report(folder: &Folder, suffix: &str) -> io::Result<(File, PathBuf)> {
    let reports = folder.path().join("reports");
    std::fs::create_dir_all(&reports)?;
    let prefix = jiff::ZonedDateTime::now().strftime("%F-%H%M%S-").to_string();
    Ok(tempfile::Builder::new().prefix(&prefix).suffix(suffix).rand_bytes(3).tempfile_in(reports)?.keep()?)
}

/// The standard library quotes the text that a bad slice was taken from, which may be a typed line.
fn without_quotes(message: &str) -> String {
    match message.split_once(['`', '"']) {
        Some((before, _)) => format!("{before}[...]"),
        None => message.to_owned(),
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_report_repeats_no_text_from_the_panic() {
        let message = "panicked at src/a.rs:1:2:\nbyte index 9 is out of bounds of `@passwd hunter2`";
        assert_eq!(super::without_quotes(message), "panicked at src/a.rs:1:2:\nbyte index 9 is out of bounds of [...]");
    }
}
