//! The report of `verify`, for people. It holds no paths, so that it is safe to post.

use std::io::{self, Write};

use crate::dat::{FileReport, Report, Tally};

/// Problems printed for each file. A ruined one has hundreds of thousands.
const SHOWN: usize = 20;

pub fn print(report: &Report, out: &mut impl Write) -> io::Result<()> {
    writeln!(out, "acdream {}", env!("CARGO_PKG_VERSION"))?;
    for FileReport { file, bytes, iteration, records, kinds, problems } in &report.files {
        writeln!(out, "\n{file}: {bytes} bytes, iteration {iteration}, {records} records")?;
        for (kind, &Tally { parsed, skipped, failed }) in kinds {
            let counts = [(parsed, "parsed"), (skipped, "not used"), (failed, "FAILED")];
            let counts =
                counts.iter().filter(|(count, _)| *count > 0).map(|(count, what)| format!(" {count:>7} {what}"));
            writeln!(out, "  {:16}{}", format!("{kind:?}"), counts.collect::<String>())?;
        }
        problems.iter().take(SHOWN).try_for_each(|problem| writeln!(out, "  problem: {problem}"))?;
        if problems.len() > SHOWN {
            writeln!(out, "  and {} more problems, which --json lists", problems.len() - SHOWN)?;
        }
    }
    writeln!(out)?;
    report.notes.iter().try_for_each(|note| writeln!(out, "note: {note}"))?;
    let records: usize = report.files.iter().map(|file| file.records).sum();
    writeln!(out, "{records} records, {} problems", report.problem_count())
}
