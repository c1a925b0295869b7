//! Shows that a long run is alive. A short one, or one without a terminal, shows nothing.

use std::io::IsTerminal;
use std::sync::Arc;
use std::sync::mpsc::{RecvTimeoutError, Sender, channel};
use std::thread::JoinHandle;
use std::time::Duration;

use indicatif::{ProgressBar, ProgressDrawTarget, ProgressStyle};

const QUIET_FOR: Duration = Duration::from_millis(400);
const TICK: Duration = Duration::from_millis(80);

pub(crate) struct Progress {
    bar: ProgressBar,
    /// Dropping the sender stops the thread.
    ticker: Option<(Sender<()>, JoinHandle<()>)>,
}

impl Progress {
    pub fn start() -> Self {
        Self::styled("{spinner} {msg} {pos}/{len} documents, {elapsed}", "reading")
    }

    /// A bar for `total` things of one kind.
    pub fn through(total: usize, things: &'static str) -> Self {
        let progress = Self::styled("{bar:30} {pos}/{len} {msg}, {elapsed}, {eta} left", things);
        progress.bar.set_length(total as u64);
        progress
    }

    pub fn advance(&self) {
        self.bar.inc(1);
    }

    fn styled(template: &str, message: &'static str) -> Self {
        let bar = ProgressBar::hidden().with_message(message);
        let style = ProgressStyle::with_template(template);
        bar.set_style(style.unwrap_or_else(|_| ProgressStyle::default_spinner()));
        let ticker = std::io::stderr().is_terminal().then(|| {
            let ((stop, stopped), bar) = (channel(), bar.clone());
            let is_running =
                move |wait| stopped.recv_timeout(wait) == Err(RecvTimeoutError::Timeout);
            let thread = std::thread::spawn(move || {
                if is_running(QUIET_FOR) {
                    bar.set_draw_target(ProgressDrawTarget::stderr());
                    while is_running(TICK) {
                        bar.tick();
                    }
                }
            });
            (stop, thread)
        });
        Self { bar, ticker }
    }

    /// What the reader of a tree reports to.
    pub fn of_reading(&self) -> entailer_adapters::Progress {
        let bar = self.ticker.as_ref().map(|_| self.bar.clone());
        Arc::new(move |read, total| {
            crate::limits::note_progress(read, total);
            if let Some(bar) = &bar {
                bar.set_length(total as u64);
                bar.set_position(read as u64);
            }
        })
    }

    pub fn checking(&self) {
        self.bar.set_message("checking");
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        if let Some((stop, thread)) = self.ticker.take() {
            drop(stop);
            let _ = thread.join();
        }
        self.bar.finish_and_clear();
    }
}
