//! The `[vis]` and `[frame]` probes.

use std::time::{Duration, Instant};

use super::Stats;
use super::view::Sight;
use crate::probe;
use crate::probe::Probes;
use crate::space::CellId;

pub struct Reporter {
    probes: Probes,
    /// The root cell, the visible cells and whether the outside showed.
    last_sight: Option<(CellId, Vec<CellId>, bool)>,
    /// The frames since `since`.
    frames: Vec<Stats>,
    since: Instant,
}

impl Reporter {
    pub fn new(probes: Probes) -> Self {
        Self { probes, last_sight: None, frames: Vec::new(), since: Instant::now() }
    }

    pub fn frame(&mut self, root: CellId, sight: &Sight, stats: &Stats) {
        if self.probes.vis {
            self.report_sight(root, sight, stats.outside_drawn);
        }
        if self.probes.frame {
            self.report_times(stats);
        }
    }

    fn report_sight(&mut self, root: CellId, sight: &Sight, outside: bool) {
        let mut cells: Vec<_> = sight.cells().iter().map(|seen| seen.cell).collect();
        cells.sort_unstable();
        let now = (root, cells, outside);
        if self.last_sight.as_ref() != Some(&now) {
            let cells = now.1.iter().map(CellId::to_string).collect::<Vec<_>>().join(",");
            probe!(self.probes.vis, "[vis] root={root} cells=[{cells}] outside={outside}");
            self.last_sight = Some(now);
        }
    }

    /// One line for the first frame, and then one a second.
    fn report_times(&mut self, stats: &Stats) {
        let is_first = self.frames.capacity() == 0;
        self.frames.push(*stats);
        let elapsed = self.since.elapsed();
        if !is_first && elapsed < Duration::from_secs(1) {
            return;
        }
        let count = self.frames.len();
        let mut milliseconds = |time: fn(&Stats) -> Duration| {
            self.frames.sort_unstable_by_key(time);
            [count / 2, count * 99 / 100].map(|rank| time(&self.frames[rank]).as_secs_f64() * 1e3)
        };
        let ([own, own_p99], [driver, driver_p99]) = (milliseconds(|s| s.own_time), milliseconds(|s| s.driver_time));
        probe!(
            self.probes.frame,
            "[frame] fps={:.1} own_ms={own:.3} own_p99_ms={own_p99:.3} driver_ms={driver:.3} \
             driver_p99_ms={driver_p99:.3} draw_calls={} indirect_draws={} cells={}",
            count as f64 / elapsed.as_secs_f64(),
            stats.draw_calls,
            stats.indirect_draws,
            stats.cells_drawn,
        );
        self.frames.clear();
        self.since = Instant::now();
    }
}
