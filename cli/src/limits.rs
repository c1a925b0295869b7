//! The limits on a whole run. Past one, it stops and says how far it got.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::mpsc::{RecvTimeoutError, channel};
use std::time::{Duration, Instant};

use clap::Args;
use entailer_report::{Consistency, Details, Judgement, LogicReport, Target};

use crate::args::{self, Format};
use crate::{interrupt, output};

const TIME: Duration = Duration::from_secs(600);
const MEMORY: u64 = 8_000_000_000;
const TICK: Duration = Duration::from_millis(20);
const UNKNOWN: u8 = 3;

/// How many files have been read, and of how many.
static READ: [AtomicUsize; 2] = [const { AtomicUsize::new(0) }; 2];

#[derive(Debug, Args)]
#[group(id = "limits")]
pub(crate) struct Flags {
    /// Stop the run after this long, with exit code 3 [default: 10min for one tree]
    #[arg(long, global = true, value_name = "TIME", value_parser = args::duration)]
    max_time: Option<Duration>,
    /// Stop the run once it holds this much, such as 500MB, with exit code 3 [default: 8GB]
    #[arg(long, global = true, value_name = "SIZE", value_parser = args::size)]
    max_memory: Option<u64>,
}

/// How a command ends, which sets its limits where the user gives none.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Run {
    /// With a report on one tree, of this tier.
    Report(u8),
    /// After one job of some other kind.
    Job,
    /// After as many trees, commits or requests as it is given.
    Batch,
    /// When the user stops it.
    Service,
}

pub(crate) fn note_progress(read: usize, total: usize) {
    READ[0].store(read, Relaxed);
    READ[1].store(total, Relaxed);
}

#[derive(Clone, Copy)]
pub(crate) struct Limits {
    time: Option<Duration>,
    memory: Option<u64>,
    run: Run,
    format: Format,
}

impl Flags {
    pub fn for_a(&self, run: Run, format: Format) -> Limits {
        let time = self.max_time.or(run.is_single().then_some(TIME));
        Limits {
            time,
            memory: self.max_memory.or((run != Run::Service).then_some(MEMORY)),
            run,
            format,
        }
    }
}

impl Run {
    fn is_single(self) -> bool {
        matches!(self, Self::Report(_) | Self::Job)
    }
}

impl Limits {
    /// Does `work`, unless it passes a limit first. Then the process ends.
    pub fn enforce<T>(self, work: impl FnOnce() -> T) -> T {
        let (start, (_working, done)) = (Instant::now(), channel::<()>());
        let guard = move || {
            while done.recv_timeout(TICK) == Err(RecvTimeoutError::Timeout) {
                self.passed(start).into_iter().for_each(|limit| self.stop(&limit));
            }
        };
        if self.time.is_some() || self.memory.is_some() {
            std::thread::spawn(guard);
        }
        work()
    }

    fn passed(self, start: Instant) -> Option<String> {
        let held = || memory_stats::memory_stats().map_or(0, |it| it.physical_mem as u64);
        let late =
            self.time.filter(|it| start.elapsed() > *it).map(|it| format!("--max-time {it:?}"));
        let large = self
            .memory
            .filter(|it| held() > *it)
            .map(|it| format!("--max-memory {}MB", it / 1_000_000));
        late.or(large)
    }

    fn stop(self, limit: &str) {
        let _alone = std::io::stdout().lock();
        // The work is done, and may only be waiting for a pager.
        if output::has_begun() && self.run.is_single() {
            return;
        }
        let left = match READ.each_ref().map(|it| it.load(Relaxed)) {
            [_, 0] => "nothing had been decided".to_owned(),
            [read, total] if read < total => format!(
                "{} of {total} files were still to be read, and nothing had been decided",
                total - read
            ),
            [_, total] => {
                format!("all {total} files had been read, and their claims were still undecided")
            }
        };
        let reason = format!("the run was stopped at {limit}: {left}");
        let _halted = interrupt::halt();
        output::complain(&format!("UNKNOWN: {reason}"));
        // In any other format, a report without findings would pass for a clean one.
        if let (Run::Report(tier), Format::Json) = (self.run, self.format) {
            let judgement = Judgement::Unknown { reason, consistency: Consistency::Unknown };
            let report = LogicReport::new(judgement, Details::new(Target { tier, uri: None }));
            _ = report.map(|it| output::json(&it));
        }
        std::process::exit(UNKNOWN.into());
    }
}
