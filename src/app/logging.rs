//! Logs and probe lines, on standard error.

use tracing::{Event, Level, Subscriber};
use tracing_subscriber::filter::Targets;
use tracing_subscriber::fmt::{FmtContext, FormatEvent, FormatFields, format::Writer};
use tracing_subscriber::prelude::*;
use tracing_subscriber::registry::LookupSpan;

use crate::probe;

pub fn start() {
    let shown = Targets::new().with_target(probe::TARGET, Level::INFO).with_target("acdream", Level::INFO);
    let lines =
        tracing_subscriber::fmt::layer().log_internal_errors(false).event_format(Line).with_writer(std::io::stderr);
    tracing_subscriber::registry().with(lines).with(shown).init();
}

/// Just the message, so that a probe line starts with its own tag.
struct Line;

impl<S: Subscriber + for<'a> LookupSpan<'a>, N: for<'a> FormatFields<'a> + 'static> FormatEvent<S, N> for Line {
    fn format_event(&self, context: &FmtContext<S, N>, mut writer: Writer, event: &Event) -> std::fmt::Result {
        if *event.metadata().level() <= Level::WARN {
            writer.write_str("warning: ")?;
        }
        context.format_fields(writer.by_ref(), event)?;
        writeln!(writer)
    }
}
